"""Who may do what, and when a request comes too late. Everything here runs inside `Session.locked`."""

from typing import Any

from companion.game import actions
from companion.game.refusal import Forbidden, Refusal
from companion.game.state import Seat
from companion.host.signals import Button
from companion.live import requests, seating
from companion.live.session import Session
from companion.table.archive import Archive
from companion.table.tokens import Holder

_FOR_ANY_SCREEN = {"add_player", "were_down", "hush", "teach", "screen_speaker", "delete_game"}
_ONLY_FOR_A_SEAT = {"ballot", "confirm", "swap", "use_phone", "allow", "deny"}
_NOT_GAME_ACTIONS = {
    "repeat_clue",
    "hush",
    "teach",
    "agree",
    "allow",
    "deny",
    "sound_check",
    "screen_speaker",
    "delete_game",
}


def act(session: Session, token: str | None, request: dict[str, Any]) -> None:
    envelope = requests.read(request, requests.Envelope)
    name = envelope.action
    action = None
    if name not in _NOT_GAME_ACTIONS:
        if name != "speak":
            action = requests.action(name, request)
        requests.given(envelope.step, "step")
    held = session.table.tokens.of(token)
    if token is not None and held is None:
        raise Forbidden("bad_token")
    if held and _is_a_retry(held, envelope.seq):
        return
    seat = held.seat if held else None
    _check_allowed(session, seat, name)
    if name not in _NOT_GAME_ACTIONS and envelope.step != session.view.step:
        raise Refusal("stale")
    if envelope.now is not None:
        session.table.note_clock(token or "", envelope.now)
    if isinstance(action, actions.AddPlayer) and seat is None:
        seating.clear_if_left(session, action)
    if action is not None:
        session.apply(action, token=token, seq=envelope.seq)
    elif name == "speak":
        _speak(session, token, seat)
    else:
        _press(session, token, name, requests.read(request, requests.ButtonFields))


def delete_game(session: Session, id: int) -> None:
    """The game whose ending is on the screens gives way to a lobby with the same players."""
    table = session.table
    unreadable: list[int] = []
    if not list(Archive(table.path.parent).games(id, unreadable.append)) and not unreadable:
        raise Refusal("no_such_game")
    if id == table.game.id:
        if not table.game.ending:
            raise Refusal("game_in_play")
        session.apply(actions.Rematch())
    table.delete(id)


def _is_a_retry(held: Holder, seq: int | None) -> bool:
    if held.seq is None or seq is None:
        return False
    return seq <= held.seq


def _check_allowed(session: Session, seat: Seat | None, name: str) -> None:
    game = session.table.game
    if seat is not None:
        player = game.player(seat)
        if player.presence == "left" and name != "come_back":
            raise Refusal("not_playing", name=player.name)
        return
    # With no phone at the table, a shared screen is as good as a voice.
    no_phones = session.view.code_steers and name not in _ONLY_FOR_A_SEAT
    offered = name in ("new_game", "rematch") and session.table.idle
    if not (no_phones or offered or name in _FOR_ANY_SCREEN):
        raise Forbidden("seat_needed")


def _speak(session: Session, token: str | None, seat: Seat | None) -> None:
    view = session.view
    if view.phase == "lobby":
        raise Refusal("not_started")
    if view.phase == "finished":
        raise Refusal("game_over")
    if not session.sound_control.hears or view.settings.muted:
        raise Refusal("no_microphone")
    teller = view.player(view.storyteller)
    if teller and seat not in (None, teller.seat) and not teller.dial:
        raise Refusal("not_storyteller", name=teller.name)
    if teller is None and seat is not None:
        session.apply(actions.Storyteller(), token=token)
    session.tell(Button("speak"))


def _press(session: Session, token: str | None, name: str, fields: requests.ButtonFields) -> None:
    match name:
        case "repeat_clue" | "hush" | "teach":
            session.tell(Button(name))
        case "agree":
            yes = requests.given(fields.yes, "yes")
            if session.dialogue.confirmation is None:
                raise Refusal("nothing_to_agree")
            session.tell(Button("yes" if yes else "no"))
        case "allow":
            seat = requests.given(fields.seat, "seat")
            session.apply(actions.MoveSeat(seat), token=token, grant=session.reclaims.token_asking_for(seat))
            session.reclaims.settle(seat)
        case "deny":
            session.reclaims.deny(requests.given(fields.seat, "seat"))
        case "sound_check":
            session.sound_control.show_meter()
            session.tell(Button("sound_check"))
        case "screen_speaker":
            session.sound_control.use_screen(requests.given(fields.on, "on"))
        case "delete_game":
            delete_game(session, requests.given(fields.game, "game"))
