"""Who is in and who is out, and in which order they sit."""

from dataclasses import replace

from companion.game import actions
from companion.game.state import Seat
from companion.host.commands import seating, spoken_names
from companion.host.state.request import Request
from companion.host.turn import Turn
from companion.host.votes import reporting
from companion.languages.words import Series


def sit_out(turn: Turn, seat: Seat) -> None:
    """Between games there is no round to miss, and this is how a name is taken off the list."""
    player = turn.view.player(seat)
    if not turn.in_play:
        turn.act(actions.Leave(seat))
    elif player and player.away:
        turn.say("people.sat_out", "aside", name=turn.name(seat))
    else:
        turn.act(actions.SitOut(seat))


def come_back(turn: Turn, seat: Seat) -> None:
    player = turn.view.player(seat)
    if player and not player.away:
        turn.say("answer.playing", "aside", name=turn.name(seat))
    else:
        turn.act(actions.ComeBack(seat))


def skip(turn: Turn, request: Request) -> None:
    for seat in request.seats(turn.view):
        _skip(turn, seat, without=bool(request.value("without")))


def _skip(turn: Turn, seat: Seat, *, without: bool) -> None:
    """Do without their vote if that is what the table waits for. Else "without" them means sitting out."""
    view = turn.view
    reporting_now = turn.by_report and (turn.draft.begun or (view.phase == "cards" and not without))
    voting = view.phase in ("ballot", "check", "open")
    if reporting_now and view.storyteller not in (None, seat):
        reporting.leave_out(turn, seat)
    elif voting and (seat in view.waiting_for or not without):
        turn.act(actions.Skip(seat))
    elif without:
        sit_out(turn, seat)
    elif view.phase == "clue" and seat == view.storyteller:
        seats = [player.seat for player in view.players if player.playing]
        turn.act(actions.Storyteller(seats[(seats.index(seat) + 1) % len(seats)]))
    else:
        _then(turn, Request("sit_out", (("name", turn.name(seat).shown),), sure=False))


def only(turn: Turn, request: Request) -> None:
    """These play, and nobody else."""
    seats = _seats(turn, request)
    if seats is None:
        return
    for player in turn.view.players:
        if player.seat in seats and player.away:
            come_back(turn, player.seat)
        elif player.seat not in seats and not (player.away and turn.in_play):
            sit_out(turn, player.seat)
    if None in seats:
        _then(turn, replace(request, key="introduce"))
    elif not turn.acting:
        seating.who_plays(turn)


def order(turn: Turn, request: Request) -> None:
    """Newcomers are seated first. Whoever is not named comes last."""
    seats = _seats(turn, request)
    if seats is None:
        return
    seated = [player.seat for player in turn.view.players]
    if None in seats:
        seating.add(turn, request)
        if turn.acting and seated:
            _then(turn, request)
        return
    arranged = tuple(dict.fromkeys(seat for seat in (*seats, *seated) if seat))
    read_back = turn.phrase("answer.order", names=Series(turn.names(arranged)))
    if list(arranged) == seated:
        turn.add_words([read_back], "aside")
    else:
        turn.dialogue.on_success = (read_back,)
        turn.act(actions.Arrange(arranged))


def _seats(turn: Turn, request: Request) -> list[Seat | None] | None:
    """None stands for a newcomer. There is no list if the request has been dealt with."""
    people = spoken_names.at_the_table(turn, request)
    if not people or seating.opens_a_new_game(turn):
        seating.add(turn, request)
        return None
    if any(person.is_speaker for person in people):
        turn.say("answer.who_is_me", "aside")
        return None
    seats = {player.name: player.seat for player in turn.view.players}
    return [seats.get(person.name) for person in people]


def _then(turn: Turn, request: Request) -> None:
    turn.dialogue.requests = (request, *turn.dialogue.requests)
