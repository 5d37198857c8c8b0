"""The benchmark's sentences, and how each is judged: by what a game does and says.

A sentence is right if the game, with a yes to any offer, ends up as a twin does that was handed the meaning.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.game.editions import EDITIONS
from companion.game.state import COLOURS
from companion.languages import phrases
from tests.evening import Evening
from voices.heard import Match, Part, Said

PLAYERS = ("Sarah", "Mike", "Emma", "Ben", "Grandma")
#: Says a sentence, which may begin with the wake phrase, to an evening.
Speaker = Callable[[Evening, str], None]
_IN_THEIR_OWN_WORDS = ("clue", "report")
_LEAD_IN = "My clue is "


@dataclass(frozen=True)
class Case:
    situation: str
    meant: str
    words: str
    language: str = "en"
    #: The lines of a script that come before it.
    earlier: tuple["Case", ...] = ()


@dataclass(frozen=True)
class Outcome:
    #: Whether the game changed with no question, and whether it offered to.
    changed: bool
    offered: bool
    said: str
    #: After a yes to each offer.
    game: object


def read(name: str, language: str = "en") -> list[Case]:
    wake = f"{phrases.default_wake(language).capitalize()}, "
    return [Case(situation, meant, wake + words, language) for situation, meant, words in _rows(name)]


def evening() -> list[Case]:
    """Each line is tried on the evening as it should have gone until then."""
    cases: list[Case] = []
    for meant, words in _rows("evening"):
        cases.append(Case("empty", meant, words.replace("! ", "Hey rabbit, "), earlier=tuple(cases)))
    return cases


def outcome(case: Case, speaker: Speaker) -> Outcome:
    with _before(case) as table:
        before = _state(table)
        speaker(table, case.words)
        said = table.said()
        changed, offered = _state(table) != before, table.session.dialogue.confirmation is not None
        said += _agree(table)
        return Outcome(changed, offered, said, _state(table))


def is_right(case: Case, heard: Outcome) -> bool:
    for meant in case.meant.split(" / "):
        ideal = outcome(case, lambda table, words, meant=meant: _mean(table, meant, words))
        sentences = re.split(r"(?<=[.?!]) ", heard.said)
        # "Why did I get nothing?" is rightly answered by a part of everyone's points.
        same_answer = bool(heard.said) and all(sentence in ideal.said for sentence in sentences)
        if heard.game == ideal.game and (ideal.changed or ideal.offered or same_answer):
            return True
    return False


def as_text(table: Evening, words: str) -> None:
    if words.startswith(_LEAD_IN):
        table.clue(words.removeprefix(_LEAD_IN))
    else:
        table.utter(words)


def _rows(name: str) -> list[list[str]]:
    lines = (Path(__file__).parent / "sentences" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines if not line.startswith("#")]


@contextmanager
def _before(case: Case) -> Iterator[Evening]:
    with TemporaryDirectory() as folder, Evening(Path(folder), language=case.language) as table:
        _arrange(table, case.situation)
        for line in case.earlier:
            _mean(table, line.meant, line.words)
            _agree(table)
        table.wait(10)
        yield table


def _arrange(table: Evening, situation: str) -> None:
    if situation == "empty":
        return
    table.seat(*PLAYERS, dials=PLAYERS)
    if situation == "lobby":
        return
    sarah, mike, emma, ben, grandma = map(table.seat_of, PLAYERS)
    table.act(None, "start", storyteller=sarah)
    table.act(None, "tally", voted_for={mike: [sarah], emma: [sarah], ben: [emma], grandma: [ben]})
    match situation:
        case "clue":
            table.act(None, "clue", text="1984")
        case "away":
            table.act(None, "sit_out", seat=emma)
        case "paused":
            table.act(None, "pause")
        case "over":
            table.act(None, "end")


def _mean(table: Evening, meant: str, words: str) -> None:
    if meant in _IN_THEIR_OWN_WORDS:
        as_text(table, words)
        return
    seated = [player.name for player in table.session.view.players]
    matches = []
    for key, *values in (request.split() for request in meant.split(" ; ")):
        parts = tuple(Part(_role(key, value, seated), value) for value in values)
        matches.append(Match(key, parts, ", ".join(values)))
    table.sound.tell(Said(table.sound.question.id, tuple(matches), called=True))


def _role(key: str, value: str, seated: list[str]) -> str:
    if key in ("rule", "place"):
        return {"rule": "topic"}.get(key, key)
    kinds = {"name": seated, "colour": COLOURS, "box": EDITIONS}
    other = "amount" if value.isdecimal() else "text"
    return next((role for role, values in kinds.items() if value in values), other)


def _agree(table: Evening) -> str:
    said = table.said()
    while table.session.dialogue.confirmation:
        table.act(None, "agree", yes=True)
        said += f" {table.said()}"
    return said


def _state(table: Evening) -> object:
    view = table.session.view
    players = [(p.name, p.aliases, p.colour, p.score, p.away, p.dial) for p in view.players]
    round = (view.game, view.round, view.phase, view.storyteller, view.final_round, view.paused, view.mimed)
    clue = re.sub(r"\W", "", view.clue or "").casefold()
    return players, round, clue, view.settings, table.session.dialogue.draft.sheet
