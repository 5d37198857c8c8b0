"""Now and then, one true remark about the game so far."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from companion.game.reveal import Reveal
from companion.game.state import Seat
from companion.game.story import Story
from companion.host.turn import Turn
from companion.languages.words import Value

#: What a finder earns in one round.
_REACH = 3
_RUN = 3

_Remark = tuple[str, dict[str, Value]]


def remark(turn: Turn, story: Story) -> None:
    talk = turn.view.settings.talk
    played = turn.dialogue.rounds_heard
    remarked_last_round = played > 0 and turn.dialogue.last_remark == played - 1
    if talk == "brief" or (talk == "normal" and remarked_last_round):
        return
    for find in (_in_reach, _fooled_again, _new_leader, _streak):
        for key, params in find(turn, story):
            turn.say(f"remark.{key}", "phase", **params)
            turn.dialogue.last_remark = played
            return


def _in_reach(turn: Turn, story: Story) -> Iterator[_Remark]:
    for player in sorted(story.players, key=lambda player: -player.score):
        if story.target and not player.left and player.race[-2] < story.target - _REACH <= player.score:
            yield "in_reach", {"name": turn.name(player.seat), "count": story.target - player.score}


def _fooled_again(turn: Turn, story: Story) -> Iterator[_Remark]:
    for voter in story.rounds[-1].results:
        for owner in filter(None, voter.voted_for):
            run = _fooled_run(story, voter.seat, owner)
            if run >= _RUN:
                yield "fooled_again", {"name": turn.name(voter.seat), "other": turn.name(owner), "count": run}


def _new_leader(turn: Turn, story: Story) -> Iterator[_Remark]:
    def leaders(round: int) -> list[Seat]:
        scores = {player.seat: player.race[round] for player in story.players if not player.left}
        return [seat for seat, score in scores.items() if score == max(scores.values())]

    now = leaders(-1)
    if len(story.rounds) > 1 and len(now) == 1 and now[0] not in leaders(-2):
        yield "lead", {"name": turn.name(now[0])}


def _streak(turn: Turn, story: Story) -> Iterator[_Remark]:
    for seat in story.rounds[-1].finders:
        run = _found_run(story, seat)
        if run % _RUN == 0:
            yield "streak", {"name": turn.name(seat), "count": run}


def _fooled_run(story: Story, voter: Seat, owner: Seat) -> int:
    def fooled(round: Reveal) -> bool:
        result = round.result(voter)
        if result is None or owner in (round.storyteller, voter, result.partner):
            return False
        return owner in result.voted_for

    return _run(story.rounds, fooled)


def _found_run(story: Story, seat: Seat) -> int:
    """A round as the storyteller does not break the run."""
    guessed = tuple(round for round in story.rounds if round.storyteller != seat)
    return _run(guessed, lambda round: seat in round.finders)


def _run(rounds: tuple[Reveal, ...], holds: Callable[[Reveal], bool]) -> int:
    return sum(1 for _ in takewhile(holds, reversed(rounds)))
