"""Who may do what, and when a request comes too late. Everything here runs inside `Session.locked`."""

from typing import Any

from companion.game import actions
from companion.game.refusal import Forbidden, Refusal
from companion.game.state import Seat
from companion.host.signals import Button, Declined
from companion.live.session import Session
from companion.live.web import past_games, requests, seating
from companion.table.tokens import Holder

_FOR_ANY_SCREEN = {"add_player", "were_down", "hush", "teach", "screen_speaker", *past_games.ACTIONS}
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
    *past_games.ACTIONS,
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
    with session.table.told_time(token or "", envelope.now):
        if isinstance(action, actions.AddPlayer) and seat is None:
            seating.clear_if_left(session, action)
        if action is not None:
            _apply(session, action, token, envelope.seq)
        elif name == "speak":
            _speak(session, token, seat)
        elif name in past_games.ACTIONS:
            past_games.act(session, name, requests.read(request, requests.ButtonFields))
        else:
            _press(session, token, name, requests.read(request, requests.ButtonFields))


def _apply(session: Session, action: actions.Action, token: str | None, seq: int | None) -> None:
    try:
        session.apply(action, token=token, seq=seq)
    except Refusal as refusal:
        # What could be played instead is for the whole table to decide, so the narrator offers it.
        if "instead" in refusal.details:
            session.tell(Declined(action, refusal))
        raise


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
