"""The recognition engines: all that the rest of the program knows of each. Safe to import anywhere."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

EffortLevel = Literal["low", "medium", "high"]


@dataclass(frozen=True)
class Lineup:
    """The models that work together. For each job, the names that will do, best first."""

    main: tuple[str, ...]
    #: A smaller one, which sifts table talk so that the main one mostly rests.
    scout: tuple[str, ...] = ()
    #: A larger one, which settles doubts and revises free speech.
    expert: tuple[str, ...] = ()
    #: Whether it is asked about short answers alone, as on a machine on which it is slow.
    sparing: bool = False
    #: One for the languages that the main one does not know.
    polyglot: tuple[str, ...] = ()


@dataclass(frozen=True)
class EngineInfo:
    #: Its `load(pick)` gives a `Recogniser`.
    module: str
    #: The files that mark a folder as one of its models, for each layout that these come in.
    layouts: tuple[tuple[str, ...], ...]
    #: Finds, in the name of a model that someone brings, what follows "ENGINE-" in the store.
    naming: str
    example: str
    lineup: Callable[[str, EffortLevel], Lineup]
    #: The system package that it cannot start without.
    needs: str = ""


def _whisper_lineup(language: str, level: EffortLevel) -> Lineup:
    def sized(*sizes: str) -> tuple[str, ...]:
        endings = (".en", "") if language == "en" else ("",)
        return tuple(f"whisper-{size}{ending}" for size in sizes for ending in endings)

    if level == "low":
        polyglot = "whisper-tiny", "whisper-base"
        return Lineup(sized("tiny", "base", "small"), expert=sized("base"), sparing=True, polyglot=polyglot)
    return Lineup(
        main=sized("base", "small", "tiny"),
        scout=sized("tiny"),
        # Outside English, base mishears a third of lone numbers.
        expert=sized("small") if level == "high" or language != "en" else (),
        sparing=level != "high",
        polyglot=("whisper-base", "whisper-tiny"),
    )


#: In the order of preference, on a machine that keeps up with the first.
ENGINES = {
    "whisper": EngineInfo(
        module="voices.hearing.whisper.engine",
        layouts=(("model.bin", "config.json", "tokenizer.json"),),
        naming=r"\b((?:tiny|base|small)(?:\.en)?)\b",
        example="whisper-base",
        lineup=_whisper_lineup,
    ),
    "vosk": EngineInfo(
        module="voices.hearing.vosk.engine",
        layouts=(("am/final.mdl", "conf/mfcc.conf"), ("final.mdl", "mfcc.conf")),
        naming=r"vosk-(?:model-)?(?:small-)?([a-z]{2})\b",
        example="vosk-en",
        lineup=lambda language, level: Lineup((f"vosk-{language}",)),
        needs="libatomic1",
    ),
}
