"""Choosing one true remark for a round. No subject comes up twice in a game."""

from collections import Counter
from dataclasses import replace
from typing import get_args

from companion.game.remarks import Remark, RemarkKind, remarks
from companion.game.story import Story
from companion.host.turn import Turn
from companion.languages.words import Phrase

_BEST_FIRST = get_args(RemarkKind)
#: These are left out just after another remark, or once heard often, unless the table wants more talk.
_SMALL: tuple[RemarkKind, ...] = ("kindred", "streak", "lead", "level")
_OFTEN = 2


def make(turn: Turn) -> Phrase | None:
    """Match point comes first, and then the kind that the table has heard least."""
    story, talk = turn.scene.story, turn.view.settings.talk
    if story is None or story.ending or talk == "brief":
        return None
    played = len(story.rounds)
    made = _made(turn, story)
    subjects = {remark.subject for _, remark in made}
    uses = Counter(remark.kind for _, remark in made)
    stale = {remark.kind for round, remark in made if round == played - 1} - {"match_point"}
    if talk == "normal":
        stale |= {kind for kind in _SMALL if stale or uses[kind] >= _OFTEN}
    fresh = [
        remark
        for remark in remarks(story, played)
        if remark.subject not in subjects and remark.kind not in stale
    ]
    if not fresh:
        return None
    best = min(
        fresh, key=lambda r: (r.kind != "match_point", uses[r.kind], _BEST_FIRST.index(r.kind), -r.count)
    )
    turn.dialogue.told = replace(turn.dialogue.told, remarks=(*made, (played, best)))
    return _in_words(turn, best, story.game + uses[best.kind])


def take_back(turn: Turn, round: int | None) -> None:
    told = turn.dialogue.told
    if told.remarks:
        turn.dialogue.told = replace(told, remarks=tuple(made for made in told.remarks if made[0] != round))


def _made(turn: Turn, story: Story) -> tuple[tuple[int, Remark], ...]:
    """After a restart, whatever could have been said counts as said."""
    made = turn.dialogue.told.remarks
    if made is None:
        made = tuple(
            (played, remark) for played in range(1, len(story.rounds)) for remark in remarks(story, played)
        )
        turn.dialogue.told = replace(turn.dialogue.told, remarks=made)
    return made


def _in_words(turn: Turn, remark: Remark, variant: int) -> Phrase:
    times = turn.phrase("remark.twice" if remark.count == 2 else "remark.times", number=remark.count)
    names, other = turn.names(remark.seats), turn.name(remark.of)
    words = turn.phrase(f"remark.{remark.kind}", names=names, other=other, number=remark.count, times=times)
    return replace(words, variant=variant)
