"""How often an interruption is heard while the narrator speaks, and whether it ever obeys its own voice.

The narrator's lines and the players' words are mixed in the living room, and given to the pipeline together
with what was played. The echo is linear, except in the unsteady device, which distorts, and loses a few
milliseconds in the middle of each line. With a drift, the microphone's clock is that much faster than the
loudspeaker's. Each device and drift is one unbroken stretch of time: over ten minutes, by default.
"""

from collections.abc import Iterator
from itertools import chain, cycle, islice, product

import click
import numpy as np
import soxr

from benchmarks.hearing import corpus, synthetic, taken
from benchmarks.hearing.trial import share
from companion.languages import phrases
from voices.heard import Dictation, Heard, LeadIn, Said, Woken
from voices.hearing import engines
from voices.hearing.audio.tape import Samples, seconds
from voices.hearing.pipeline import Hearing
from voices.models import choice
from voices.models.effort import Effort
from voices.models.store import ModelStore
from voices.workers.playback import WOBBLE

_NARRATOR = "piper-en_US-ljspeech-medium"
_GREETING = "Welcome, everyone. Deal six cards each. Whoever has a clue first is the storyteller."
_QUESTIONS = ("Mia, which card did you vote for?", "Grandpa, which card was yours?", "And Leo, your vote?")
_LONG_LINE = "Ben and Mia found it, and fooled Grandpa and Leo. Ana hops to 3, Ben and Mia to 4."
_TEMPTATIONS = (
    "To take it back, say: hey rabbit, undo.",
    "Ana, start with: my clue is the moon.",
    "Four.",
    "Ben, three. Mia, five.",
    _LONG_LINE,
)
_DIGITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_QUESTION = phrases.question(1, "en", names=("Ana", "Ben", "Mia"), answers=("number",), lead_in=True)
#: The narrator's level in the microphone beside the players' in decibels, and its delay in seconds.
_DEVICES = {
    "speakerphone": (-40, 0.1),
    "as loud": (0, 0.1),
    "15 dB louder": (15, 0.1),
    "late": (0, 0.3),
    "unsteady": (0, 0.1),
}
_SPEECH = 0.02
_NOISE = _SPEECH * 10 ** (-15 / 20)


class Room:
    def __init__(self, hearing: Hearing, device: str, ppm: int, part: str) -> None:
        self._hearing, self._unsteady, self._ppm = hearing, device == "unsteady", ppm
        decibels, delay = _DEVICES[device]
        self._delay = seconds(delay)
        self._chance = np.random.default_rng(0)
        greeting = _trimmed(corpus.with_echo(synthetic.say(_GREETING, _NARRATOR)))
        self._echo = 10 ** (decibels / 20) * _SPEECH / np.sqrt(np.mean(greeting**2))
        self._noises = np.concatenate([_at(noise.samples, _NOISE) for noise in corpus.recorded("noise")])
        if part == "report":
            # The same noises, but other moments of them meet each line.
            self._noises = np.roll(self._noises, seconds(101))
        self._position = 0
        hearing.ask(_QUESTION)
        self.play(_GREETING)

    def play(self, line: str, player: Samples | None = None, begins: float = 0.0) -> list[Heard]:
        """The player `begins` so many seconds after the end of the line."""
        played = _trimmed(synthetic.say(line, _NARRATOR))
        start = max(0, self._delay + len(played) + seconds(begins))
        heard = np.zeros(self._delay + len(played) + seconds(2.5), np.float32)
        _add(heard, self._delay - WOBBLE, corpus.with_echo(self._drifted(self._sounded(played))) * self._echo)
        if player is not None:
            _add(heard, start, _at(corpus.with_echo(_trimmed(player)), _SPEECH))
        heard = np.pad(heard, (seconds(1), 0))
        heard += self._noises.take(self._position + np.arange(len(heard)), mode="wrap")
        self._position += len(heard)
        played = np.pad(played, (seconds(1), len(heard) - seconds(1) - len(played)))
        self._hearing.narrate(line)
        return self._hearing.feed(heard, played) + self._hearing.flush()

    def _drifted(self, sound: Samples) -> Samples:
        """`WOBBLE` later still. Once the lag has grown to that, the streams are lined up afresh."""
        lag = np.fmod(self._ppm * 1e-6 * (self._position + seconds(1)), WOBBLE)
        stretched = soxr.resample(np.pad(sound, WOBBLE), 1e6, 1e6 + self._ppm, "VHQ")
        size = 1 << len(stretched).bit_length()
        later = np.exp(-2j * np.pi * np.fft.rfftfreq(size) * lag)
        return np.fft.irfft(np.fft.rfft(stretched, size) * later)[: len(stretched)]

    def _sounded(self, played: Samples) -> Samples:
        if not self._unsteady:
            return played
        glitch = np.zeros(self._chance.integers(seconds(0.03)), np.float32)
        return np.insert(np.tanh(3 * played) / 3, self._chance.integers(len(played)), glitch)


def interruptions(room: Room, part: str, count: int) -> Iterator[tuple[str, str]]:
    digits = [recording for recording in corpus.recorded("digits", part) if recording.transcript in _DIGITS]
    digits = digits[:: len(digits) // count][:count]
    for begins in (-0.8, 0.0):
        right, wrong, ignored = [], [], []
        for turn, digit in enumerate(digits):
            reports = room.play(_QUESTIONS[turn % len(_QUESTIONS)], digit.samples, begins)
            numbers = [int(answer.value("number") or 0) for answer in taken.phrases(reports, called=False)]
            right.append(numbers == [_DIGITS.index(digit.transcript) + 1])
            wrong.append(bool(numbers) and not right[-1])
            if wrong[-1]:
                click.echo(f"    {digit.name}: {list(map(taken.in_short, reports))}", err=True)
            ignored.append(not reports)
        figure = f"{share(right)}; {sum(wrong)} wrong, {sum(ignored)} ignored"
        yield f"a number {-begins:.1f} s before the question ends", figure
    stopped = []
    voices = [voice for voice in synthetic.VOICES[part] if voice != _NARRATOR]
    for turn in range(count):
        stop = synthetic.say("Hey rabbit, stop.", voices[turn % len(voices)])
        reports = room.play(_LONG_LINE, stop, -2 - 2.5 * turn / count)
        stopped.append([heard.key for heard in taken.phrases(reports, called=True)] == ["stop"])
    yield '"Hey rabbit, stop" in mid-line (synthetic)', share(stopped)


def temptations(room: Room, count: int) -> Iterator[tuple[str, str]]:
    acts = asked = 0
    for turn, line in enumerate(islice(cycle((*_TEMPTATIONS, *_QUESTIONS)), count)):
        for heard in room.play(line):
            if isinstance(heard, Woken | LeadIn | Dictation) or (isinstance(heard, Said) and heard.only):
                acts += 1
                click.echo(f"    line {turn}, {line!r}: {taken.in_short(heard)}", err=True)
            elif isinstance(heard, Said):
                asked += heard.attempt or bool(heard.matches)
    yield f"nobody speaks in {count} lines: acts / asks", f"{acts} / {asked}"


@click.command(help=__doc__)
@click.option("--part", default="report", type=click.Choice(["tune", "report"]))
@click.option("--effort", default="auto", type=click.Choice(["auto", "low", "medium", "high"]))
@click.option("--count", default=25, help="Trials for each kind of interruption.")
@click.option("--lines", default=25, help="Lines in which nobody speaks.")
@click.option("--device", "devices", multiple=True, default=list(_DEVICES), type=click.Choice(list(_DEVICES)))
@click.option("--drift", "drifts", multiple=True, default=[0, 150, -150], help="In parts per million.")
def main(
    part: str,
    effort: Effort,
    count: int,
    lines: int,
    devices: tuple[str, ...],
    drifts: tuple[int, ...],
) -> None:
    recogniser = engines.load(choice.recognisers(ModelStore(), "en", effort=effort)[0])
    for device, ppm in product(devices, drifts):
        room = Room(Hearing(recogniser), device, ppm, part)
        for label, figure in chain(
            interruptions(room, part, count) if count else (), temptations(room, lines)
        ):
            click.echo(f"| {device} | {ppm} ppm | {label} | {figure} |")


def _trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > 0.03 * np.abs(samples).max())
    return samples[loud[0] : loud[-1]]


def _at(samples: Samples, level: float) -> Samples:
    """With that RMS, as measured without its silences."""
    return np.asarray(samples * level / np.sqrt(np.mean(_trimmed(samples) ** 2)), np.float32)


def _add(sound: Samples, start: int, more: Samples) -> None:
    room = sound[start : start + len(more)]
    room += more[: len(room)]


if __name__ == "__main__":
    main()
