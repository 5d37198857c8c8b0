"""The demo's table with no phones. Whatever the companion cannot make out is tapped in, and said to be."""

from collections.abc import Sequence

from companion.cli.demo_phones import INSIGHT
from companion.cli.demo_table import DemoTable
from companion.game import actions
from companion.game.state import Seat
from companion.host.votes import roster
from companion.languages import phrases
from companion.languages.words import Phrase, Value, render, sentences

#: How often a vote is said before it is tapped in.
_TRIES = 3


def play(demo: DemoTable, names: Sequence[str]) -> None:
    _sit_down(demo, names)
    at_once = 0
    while demo.view.phase != "finished":
        demo.pause(5)
        unheard = demo.give_clue(_name(demo, demo.view.storyteller))
        if unheard:
            _do(demo, actions.Clue(unheard))
        demo.pause(2)
        if demo.view.rules.trap:
            at_once += _give_numbers(demo)
        else:
            at_once += _report(demo)
    demo.close()
    demo.terminal.show(f"Rounds scored right from one sentence: {at_once} of {demo.view.round}")


def _sit_down(demo: DemoTable, names: Sequence[str]) -> None:
    _call(demo, names[0], f"{render(_phrase('demo.we_are', names=tuple(names)), demo.language)}.")
    if len(demo.view.players) != len(names):
        leaving = (actions.Leave(player.seat) for player in demo.view.players)
        _tap(demo, "the names", *leaving, *map(actions.AddPlayer, names))
    first = demo.view.players[0]
    _call(demo, first.name, f"{phrases.examples(demo.language)['start']}.")
    if demo.view.phase == "lobby":
        _tap(demo, "the start", actions.Start())
    if demo.view.storyteller is None:
        _do(demo, actions.Storyteller(first.seat))


def _report(demo: DemoTable) -> bool:
    """Whether the first sentence was enough."""
    view = demo.view
    assert view.storyteller is not None
    voters = roster.of_round(view, view.storyteller)
    speaker = _name(demo, view.storyteller)
    chosen = {voter: _guess(demo, voter, voters) for voter in voters.voters}
    untold = chosen
    tries = 0
    while not _is_scored(demo, view.round) and tries < _TRIES:
        _call(demo, speaker, _in_words(demo, untold, voters.teller))
        known = demo.session.dialogue.draft.sheet.votes
        untold = {seat: owner for seat, owner in chosen.items() if seat not in known} or chosen
        tries += 1
        pending = demo.session.dialogue.pending
        if pending and pending.ask.kind == "seconds":
            _call(demo, speaker, f"{render(_phrase('demo.no'), demo.language)}.")
    votes: dict[Seat, tuple[Seat, ...]] = {voter: (owner,) for voter, owner in chosen.items()}
    if not _is_scored(demo, view.round):
        _tap(demo, "the votes", actions.Tally(votes))
        return False
    assert demo.view.last_round is not None
    taken = roster.votes_in(demo.view.last_round, voters)
    if any(list(map(voters.side, taken[seat])) != [voters.side(chosen[seat])] for seat in chosen):
        _tap(demo, "a correction", actions.Amend(votes))
        return False
    return tries == 1


def _guess(demo: DemoTable, voter: Seat, voters: roster.Roster) -> Seat:
    if demo.luck.random() < INSIGHT:
        return voters.teller
    return demo.luck.choice(voters.decoys_for(voter))


def _give_numbers(demo: DemoTable) -> bool:
    """Party goes by the numbers on the dials."""
    view = demo.view
    slots = {player.seat: demo.luck.randint(1, view.slots) for player in view.players}
    trap = demo.luck.randint(1, view.slots)
    told = [_phrase("mend.votes", name=_name(demo, seat), slots=slot) for seat, slot in slots.items()]
    _call(
        demo,
        _name(demo, view.storyteller),
        sentences([*told, _phrase("mend.trap", slots=trap)], demo.language),
    )
    traps = {view.storyteller: trap}
    entries = tuple(actions.Entry(seat, votes=(slot,), trap=traps.get(seat)) for seat, slot in slots.items())
    if demo.view.open and not demo.view.open.missing:
        demo.wait_for(lambda: _is_scored(demo, view.round))
    last = demo.view.last_round
    if last and last.round == view.round:
        right = last.trap == trap and all(result.votes == (slots[result.seat],) for result in last.results)
        if not right:
            _tap(demo, "a correction", actions.Amend(entries=entries))
        return right
    opening = () if demo.view.open else (actions.LayOut(),)
    _tap(demo, "the numbers", *opening, actions.Enter(entries, score=True))
    return False


def _in_words(demo: DemoTable, chosen: dict[Seat, Seat], teller: Seat) -> str:
    """As the narrator would put it, which is also a way to report."""
    clauses = []
    for owner in sorted(dict.fromkeys(chosen.values()), key=lambda owner: owner != teller):
        names = tuple(_name(demo, voter) for voter in chosen if chosen[voter] == owner)
        key = "reveal.found_it" if owner == teller else "reveal.picked"
        clauses.append(render(_phrase(key, names=names, name=_name(demo, owner)), demo.language).rstrip("."))
    return f"{', '.join(clauses)}."


def _call(demo: DemoTable, speaker: str, text: str) -> None:
    """The companion answers whatever follows its wake phrase."""
    session = demo.session
    caption = session.snapshot.caption
    demo.say(speaker, f"{session.wake.capitalize()}, {text}", lambda: session.snapshot.caption is not caption)
    demo.pause(0)


def _tap(demo: DemoTable, what: str, *taps: actions.Action) -> None:
    demo.terminal.show(f"That did not come through, so someone taps in {what}.")
    _do(demo, *taps)


def _do(demo: DemoTable, *steps: actions.Action) -> None:
    with demo.session.locked():
        for action in steps:
            demo.session.apply(action)


def _is_scored(demo: DemoTable, round: int) -> bool:
    last = demo.view.last_round
    return last is not None and last.round == round


def _name(demo: DemoTable, seat: Seat | None) -> str:
    player = demo.view.player(seat)
    return player.name if player else ""


def _phrase(key: str, **params: Value) -> Phrase:
    return Phrase(f"narration.{key}", params)
