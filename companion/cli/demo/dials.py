"""The demo's table with no phones. Its players answer the companion's questions, and tap as a last resort."""

from collections.abc import Callable, Sequence

from companion.cli.demo.phones import INSIGHT, MUTUAL_INSIGHT
from companion.cli.demo.table import DemoTable
from companion.game import actions
from companion.game.state import Seat
from companion.host.reading import roster
from companion.host.state.dialogue import Ask
from companion.languages import phrases
from companion.languages.words import Phrase, Value, render, sentences

#: How often a sentence is said before it is tapped in, and how many questions are answered about it.
_TRIES, _ANSWERS = 3, 12

#: What a player replies to a question, or `None` if it has nothing to do with what they said.
_Reply = Callable[[Ask], str | None]


def play(demo: DemoTable, names: Sequence[str]) -> None:
    _sit_down(demo, names)
    at_once = 0
    while demo.view.phase != "finished":
        demo.pause(5)
        _tell(demo)
        demo.pause(2)
        before = demo.answers + demo.repeats + demo.taps
        if demo.view.rules.trap:
            _give_numbers(demo)
        else:
            _report(demo)
        at_once += before == demo.answers + demo.repeats + demo.taps
    demo.close()
    demo.terminal.show(f"Rounds scored right from one sentence: {at_once} of {demo.view.round}")
    demo.terminal.show(f"Questions answered: {demo.answers}. Repeats: {demo.repeats}. Taps: {demo.taps}.")


def _sit_down(demo: DemoTable, names: Sequence[str]) -> None:
    agree = _agreeing(demo)
    we_are = _say(demo, "demo.we_are", names=tuple(names))
    _get_across(demo, names[0], we_are, agree, lambda: bool(demo.view.players))
    if len(demo.view.players) != len(names):
        leaving = (actions.Leave(player.seat) for player in demo.view.players)
        _tap(demo, "the names", *leaving, *map(actions.AddPlayer, names))
    start = phrases.examples(demo.language)["start"]
    if not _get_across(demo, demo.view.players[0].name, start, agree, lambda: demo.view.phase != "lobby"):
        _tap(demo, "the start", actions.Start())


def _tell(demo: DemoTable) -> None:
    """In the first round the companion has to ask whose clue that was."""
    teller = demo.view.storyteller or demo.view.players[0].seat
    name = _name(demo, teller)
    if unheard := demo.give_clue(name):
        _tap(demo, "the clue", actions.Clue(unheard))
    demo.pause(0)
    if demo.view.storyteller is None:
        told_by = _say(demo, "answer.turn", name=name)
        _get_across(demo, name, told_by, _agreeing(demo), lambda: demo.view.storyteller is not None)
    if demo.view.storyteller != teller:
        _tap(demo, "the storyteller", actions.Storyteller(teller))


def _report(demo: DemoTable) -> None:
    view = demo.view
    assert view.storyteller is not None
    voters = roster.of_round(view, view.storyteller)
    speaker = _name(demo, view.storyteller)
    chosen = {voter: _guess(demo, voter, voters) for voter in voters.voters}

    def is_right(seat: Seat, owners: Sequence[Seat]) -> bool:
        return list(map(voters.side, owners)) == [voters.side(chosen[voters.voter(seat) or seat])]

    def reply(ask: Ask) -> str | None:
        match ask.kind:
            case "nearly":
                return _yes_or_no(demo, all(is_right(seat, ask.owners) for seat in ask.seats))
            case "all_nearly":
                pairs = zip(ask.seats, ask.owners, strict=True)
                return _yes_or_no(demo, all(is_right(seat, (owner,)) for seat, owner in pairs))
            case "whose" if ask.seat in chosen:
                return _in_words(demo, {ask.seat: chosen[ask.seat]}, voters)
            case "found":
                return _in_words(demo, chosen, voters)
            case "speaker" | "who":
                return speaker
            case "seconds" | "which_round" | "confirm" | "dials" | "score":
                return _yes_or_no(demo, ask.kind in ("dials", "score"))
        return None

    votes: dict[Seat, tuple[Seat, ...]] = {voter: (owner,) for voter, owner in chosen.items()}
    report = _in_words(demo, chosen, voters)
    if not _get_across(demo, speaker, report, reply, lambda: _is_scored(demo, view.round)):
        _tap(demo, "the votes", actions.Tally(votes))
        return
    assert demo.view.last_round is not None
    taken = roster.votes_in(demo.view.last_round, voters)
    if not all(is_right(seat, taken[seat]) for seat in chosen):
        _tap(demo, "a correction", actions.Amend(votes))


def _guess(demo: DemoTable, voter: Seat, voters: roster.Roster) -> Seat:
    if demo.luck.random() < (MUTUAL_INSIGHT if voters.mutual else INSIGHT):
        return voters.sought_by(voter)
    return demo.luck.choice(voters.decoys_for(voter))


def _give_numbers(demo: DemoTable) -> None:
    """Party goes by the numbers on the dials."""
    view = demo.view
    slots = {player.seat: demo.luck.randint(1, view.slots) for player in view.players}
    trap = demo.luck.randint(1, view.slots)
    told = {seat: _phrase("mend.votes", name=_name(demo, seat), slots=slot) for seat, slot in slots.items()}
    trapped = _phrase("mend.trap", slots=trap)

    def reply(ask: Ask) -> str | None:
        if ask.kind == "number" and ask.seat:
            return render(trapped if ask.part == "trap" else told[ask.seat], demo.language)
        return _yes_or_no(demo, True) if ask.kind in ("dials", "review", "score") else None

    def is_in() -> bool:
        if demo.view.open and not demo.view.open.missing:
            demo.wait_for(lambda: _is_scored(demo, view.round))
        return _is_scored(demo, view.round)

    traps = {view.storyteller: trap}
    entries = tuple(actions.Entry(seat, votes=(slot,), trap=traps.get(seat)) for seat, slot in slots.items())
    numbers = sentences([*told.values(), trapped], demo.language)
    if not _get_across(demo, _name(demo, view.storyteller), numbers, reply, is_in):
        opening = () if demo.view.open else (actions.LayOut(),)
        _tap(demo, "the numbers", *opening, actions.Enter(entries, score=True))
        return
    last = demo.view.last_round
    assert last is not None
    if last.trap != trap or any(result.votes != (slots[result.seat],) for result in last.results):
        _tap(demo, "a correction", actions.Amend(entries=entries))


def _in_words(demo: DemoTable, chosen: dict[Seat, Seat], voters: roster.Roster) -> str:
    """As the narrator would put it, which is also a way to report."""
    if voters.mutual:
        found = {voter: owner == voters.sought_by(voter) for voter, owner in chosen.items()}
        if sum(found.values()) == 2:
            return render(Phrase("pages.rules.duo_report"), demo.language)
        keys = {voter: "duo.found" if right else "duo.missed" for voter, right in found.items()}
        return ", ".join(_say(demo, key, name=_name(demo, voter)) for voter, key in keys.items())
    clauses = []
    for owner in sorted(dict.fromkeys(chosen.values()), key=lambda owner: owner != voters.teller):
        names = tuple(_name(demo, voter) for voter in chosen if chosen[voter] == owner)
        key = "reveal.found_it" if owner == voters.teller else "reveal.picked"
        clauses.append(_say(demo, key, names=names, name=_name(demo, owner)))
    return ", ".join(clauses)


def _get_across(demo: DemoTable, speaker: str, text: str, reply: _Reply, done: Callable[[], bool]) -> bool:
    """Say it, answer what the companion asks, and say it again only if it asks nothing."""
    for attempt in range(_TRIES):
        demo.repeats += bool(attempt)
        _speak(demo, speaker, f"{demo.session.wake.capitalize()}, {text}")
        asked: list[object] = []
        while not done() and len(asked) < _ANSWERS:
            pending = demo.session.dialogue.pending
            if pending is None or pending.resting:
                break
            question = pending.nearly or pending.ask
            # Only a name is ever given alone, and it is the speaker's own.
            answer = (
                _yes_or_no(demo, speaker in pending.nearly.values("name"))
                if pending.nearly
                else reply(pending.ask)
            )
            if not answer or asked.count(question) > 1:
                break
            demo.repeats += question in asked
            demo.answers += question not in asked
            asked.append(question)
            _speak(demo, speaker, answer)
        if done():
            return True
    return False


def _speak(demo: DemoTable, speaker: str, text: str) -> None:
    """Waits for the companion's answer, which may be only an act, and for it to finish."""

    def state() -> tuple[object, ...]:
        # Under the lock, since a response is made in several steps.
        with demo.session.locked():
            return demo.session.dialogue.speech, id(demo.session.dialogue.caption), demo.view

    before = state()
    demo.say(speaker, f"{text.rstrip('.')}.", lambda: state() != before)
    demo.pause(0)


def _tap(demo: DemoTable, what: str, *taps: actions.Action) -> None:
    demo.terminal.show(f"That did not come through, so someone taps in {what}.")
    demo.taps += 1
    with demo.session.locked():
        for action in taps:
            demo.session.apply(action)


def _agreeing(demo: DemoTable) -> _Reply:
    return lambda ask: _yes_or_no(demo, True) if ask.kind == "confirm" else None


def _yes_or_no(demo: DemoTable, yes: bool) -> str:
    return _say(demo, "demo.yes" if yes else "demo.no")


def _say(demo: DemoTable, key: str, **params: Value) -> str:
    return render(_phrase(key, **params), demo.language).rstrip(".")


def _is_scored(demo: DemoTable, round: int) -> bool:
    last = demo.view.last_round
    return last is not None and last.round == round


def _name(demo: DemoTable, seat: Seat | None) -> str:
    player = demo.view.player(seat)
    return player.name if player else ""


def _phrase(key: str, **params: Value) -> Phrase:
    return Phrase(f"narration.{key}", params)
