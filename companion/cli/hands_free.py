"""The demo's table with no phones. Whatever the companion cannot make out is tapped in, and said to be."""

from collections.abc import Sequence

from companion.cli.rehearsal import INSIGHT
from companion.cli.stage import Stage
from companion.game import actions
from companion.game.state import Seat
from companion.host import roster
from companion.languages import phrases
from companion.languages.words import Phrase, Value, render, sentences

#: How often a vote is said before it is tapped in.
_TRIES = 3


def play(stage: Stage, names: Sequence[str]) -> None:
    _sit_down(stage, names)
    at_once = 0
    while stage.view.phase != "finished":
        stage.pause(5)
        if unheard := stage.give_clue(_name(stage, stage.view.storyteller)):
            _do(stage, actions.Clue(unheard))
        stage.pause(2)
        at_once += _give_numbers(stage) if stage.view.rules.trap else _report(stage)
    stage.close()
    stage.terminal.show(f"Rounds scored right from one sentence: {at_once} of {stage.view.round}")


def _sit_down(stage: Stage, names: Sequence[str]) -> None:
    _call(stage, names[0], f"{render(_phrase('demo.we_are', names=tuple(names)), stage.language)}.")
    if len(stage.view.players) != len(names):
        leaving = (actions.Leave(player.seat) for player in stage.view.players)
        _tap(stage, "the names", *leaving, *map(actions.AddPlayer, names))
    first = stage.view.players[0]
    _call(stage, first.name, f"{phrases.examples(stage.language)['start']}.")
    if stage.view.phase == "lobby":
        _tap(stage, "the start", actions.Start())
    if stage.view.storyteller is None:
        _do(stage, actions.Storyteller(first.seat))


def _report(stage: Stage) -> bool:
    """Whether the first sentence was enough."""
    view = stage.view
    assert view.storyteller is not None
    voters, speaker = roster.of_round(view, view.storyteller), _name(stage, view.storyteller)
    chosen = {
        voter: voters.teller if stage.luck.random() < INSIGHT else stage.luck.choice(voters.decoys_for(voter))
        for voter in voters.voters
    }
    untold, tries = chosen, 0
    while not _is_scored(stage, view.round) and tries < _TRIES:
        _call(stage, speaker, _in_words(stage, untold, voters.teller))
        known = stage.night.dialogue.draft.sheet.votes
        untold, tries = (
            {seat: owner for seat, owner in chosen.items() if seat not in known} or chosen,
            tries + 1,
        )
        if (pending := stage.night.dialogue.pending) and pending.ask.kind == "seconds":
            _call(stage, speaker, f"{render(_phrase('demo.no'), stage.language)}.")
    votes: dict[Seat, tuple[Seat, ...]] = {voter: (owner,) for voter, owner in chosen.items()}
    if not _is_scored(stage, view.round):
        _tap(stage, "the votes", actions.Tally(votes))
        return False
    assert stage.view.last_round is not None
    taken = roster.votes_in(stage.view.last_round, voters)
    if any(list(map(voters.side, taken[seat])) != [voters.side(chosen[seat])] for seat in chosen):
        _tap(stage, "a correction", actions.Amend(votes))
        return False
    return tries == 1


def _give_numbers(stage: Stage) -> bool:
    """Party goes by the numbers on the dials."""
    view = stage.view
    slots = {player.seat: stage.luck.randint(1, view.slots) for player in view.players}
    trap = stage.luck.randint(1, view.slots)
    told = [_phrase("mend.votes", name=_name(stage, seat), slots=slot) for seat, slot in slots.items()]
    _call(
        stage,
        _name(stage, view.storyteller),
        sentences([*told, _phrase("mend.trap", slots=trap)], stage.language),
    )
    entries = tuple(
        actions.Entry(seat, votes=(slot,), trap=trap if seat == view.storyteller else None)
        for seat, slot in slots.items()
    )
    if stage.view.open and not stage.view.open.missing:
        stage.wait_for(lambda: _is_scored(stage, view.round))
    if (last := stage.view.last_round) and last.round == view.round:
        right = last.trap == trap and all(result.votes == (slots[result.seat],) for result in last.results)
        if not right:
            _tap(stage, "a correction", actions.Amend(entries=entries))
        return right
    opening = () if stage.view.open else (actions.LayOut(),)
    _tap(stage, "the numbers", *opening, actions.Enter(entries, score=True))
    return False


def _in_words(stage: Stage, chosen: dict[Seat, Seat], teller: Seat) -> str:
    """As the narrator would put it, which is also a way to report."""
    clauses = []
    for owner in sorted(dict.fromkeys(chosen.values()), key=lambda owner: owner != teller):
        names = tuple(_name(stage, voter) for voter in chosen if chosen[voter] == owner)
        key = "reveal.found_it" if owner == teller else "reveal.picked"
        clauses.append(
            render(_phrase(key, names=names, name=_name(stage, owner)), stage.language).rstrip(".")
        )
    return f"{', '.join(clauses)}."


def _call(stage: Stage, speaker: str, text: str) -> None:
    """The companion answers whatever follows its wake phrase."""
    night = stage.night
    caption = night.snapshot.caption
    stage.say(speaker, f"{night.wake.capitalize()}, {text}", lambda: night.snapshot.caption is not caption)
    stage.pause(0)


def _tap(stage: Stage, what: str, *taps: actions.Action) -> None:
    stage.terminal.show(f"That did not come through, so someone taps in {what}.")
    _do(stage, *taps)


def _do(stage: Stage, *steps: actions.Action) -> None:
    with stage.night.turn():
        for action in steps:
            stage.night.apply(action)


def _is_scored(stage: Stage, round: int) -> bool:
    last = stage.view.last_round
    return last is not None and last.round == round


def _name(stage: Stage, seat: Seat | None) -> str:
    player = stage.view.player(seat)
    return player.name if player else ""


def _phrase(key: str, **params: Value) -> Phrase:
    return Phrase(f"narration.{key}", params)
