"""What a program asks of the sound system, and what it is told back. Plain data, safe to import anywhere."""

from dataclasses import dataclass
from typing import Literal

from voices.heard import Heard


@dataclass(frozen=True)
class Choice:
    """One meaning, and the ways to say it.

    Each phrase is a template, as `voices.hearing.grammar.templates` describes. Its slots are `{name}` (one of
    `Question.names`), `{number}` (one of `Question.numbers`), `{word}` (any word) and `{text}` (any words).
    """

    key: str
    phrases: tuple[str, ...]
    #: Typical words, for an engine that hears best what it expects. `{names}` and `{owners}` list names.
    hint: str = ""


@dataclass(frozen=True)
class Question:
    """Everything worth hearing just now. All other sound is ignored."""

    id: int
    language: str = "en"
    #: Opens the way to `commands`; empty for none.
    wake: str = ""
    commands: tuple[Choice, ...] = ()
    #: Taken with no wake phrase, because they were asked for.
    answers: tuple[Choice, ...] = ()
    #: Words that announce free speech, such as "my clue is".
    lead_ins: tuple[str, ...] = ()
    #: Whether the next utterance is free speech even with no lead-in.
    dictation: bool = False
    #: The language of free speech, and lead-ins in it, where it is not `language`.
    dictation_language: str | None = None
    names: tuple[str, ...] = ()
    #: Each key is a number in digits.
    numbers: tuple[Choice, ...] = ()
    #: Talk that sounds like the wake phrase or a lead-in, and must not pass for one.
    near_misses: tuple[str, ...] = ()
    #: Short replies that are not on offer, such as too high a number. They match with no key.
    wrong_answers: tuple[str, ...] = ()
    #: Words that people exclaim, such as "wow". They are no answer, however like one they sound.
    interjections: tuple[str, ...] = ()
    #: False where nobody was asked anything: then nothing is an attempt to answer.
    prompted: bool = True
    #: Words that may surround a phrase and change nothing, such as "please".
    fillers: tuple[str, ...] = ()
    #: Sounds of thinking, such as "um". They are no part of free speech.
    hesitations: tuple[str, ...] = ()
    #: Words that seldom end a sentence, such as "the". A pause after one is a pause for thought.
    dangling: tuple[str, ...] = ()
    #: Other phrases that stand for one of `names`, which is the key: "the green rabbit".
    aliases: tuple[Choice, ...] = ()
    #: How one of `names`, which is the key, is said. These are plain words, and are heard by their sound.
    pronunciations: tuple[Choice, ...] = ()
    #: Names that a free slot is likely to hold. They are heard by sound, and reported in this spelling.
    vocabulary: tuple[str, ...] = ()
    #: The language's numbers, on offer or not, so that any phrase may have one in digits.
    numerals: tuple[Choice, ...] = ()
    #: Whether a dictation may be followed by a `revision`.
    revise: bool = False
    #: Those of `lead_ins` that also turn up in other talk. They count only at the start of a sentence.
    common_lead_ins: tuple[str, ...] = ()
    #: Small words on which a meaning turns, such as "not". Each has to be borne out by its own sound.
    deciding: tuple[str, ...] = ()
    #: Those of them that turn a sentence into its opposite.
    negations: tuple[str, ...] = ()
    #: Common words that people go by, such as "grandma". If nobody here does, they are strangers' names.
    callings: tuple[str, ...] = ()
    #: Plain sentences for each meaning, for words that fit no phrase.
    samples: tuple[Choice, ...] = ()
    #: The words that fill the samples' slots. Each key is "role=value".
    terms: tuple[Choice, ...] = ()


Chime = Literal["listening", "heard", "drum_roll", "fanfare"]


@dataclass(frozen=True)
class Speech:
    """One thing to play: the chime if there is one, then the text or the remembered voice."""

    id: int
    text: str = ""
    language: str = "en"
    chime: Chime | None = None
    #: 1.2 is a fifth faster than usual.
    speed: float = 1.0
    #: Play the last dictation in the speaker's own voice; `text` stands in where none is remembered.
    replay: bool = False


@dataclass(frozen=True)
class Started:
    """The first sound of a `Speech` is leaving the loudspeaker."""

    speech: int


@dataclass(frozen=True)
class Ended:
    """A `Speech` is over. Each gets exactly one, whether it was played, cut or lost to a fault."""

    speech: int


Worker = Literal["microphone", "speaker", "recogniser", "voice"]


@dataclass(frozen=True)
class Health:
    """A part's state has changed. `off` means that it was not asked for; `behind`, that audio was dropped."""

    part: Worker
    state: Literal["off", "starting", "ok", "missing", "failed", "behind"]
    #: For the terminal, in English: what is in use, or what is wrong and how to mend it.
    detail: str = ""


@dataclass(frozen=True)
class Level:
    """How loud the microphone is, from 0 to 1. Sent a few times a second while the meter is on."""

    value: float
    #: What is wrong with the speech that it has picked up lately.
    trouble: Literal["quiet", "clipping"] | None = None


@dataclass(frozen=True)
class Devices:
    """The devices that can be chosen, by name. Sent at the start and when they change."""

    microphones: tuple[str, ...]
    speakers: tuple[str, ...]


@dataclass(frozen=True)
class Echo:
    """How far the narrator's voice rises above the room's noise in the microphone. Sent as it changes."""

    decibels: float
    #: Whether the device keeps it out by itself, as a speakerphone does.
    cancelled: bool


Report = Heard | Started | Ended | Health | Level | Devices | Echo
