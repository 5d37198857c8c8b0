"""Who may do what, and when a request comes too late. Everything here runs inside `Night.turn`."""

from typing import Any

from companion.game import actions
from companion.game.refusal import Forbidden, Refusal
from companion.game.state import Seat
from companion.host.signals import Cue
from companion.live import requests, seating
from companion.live.night import Night
from companion.table.archive import Archive

_FOR_ANY_SCREEN = {"add_player", "were_down", "hush", "teach", "screen_speaker", "delete_game"}
_ONLY_FOR_A_SEAT = {"ballot", "confirm", "swap", "use_phone", "allow", "deny"}
_CUES = {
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


def act(night: Night, token: str | None, request: dict[str, Any]) -> None:
    envelope = requests.read(request, requests.Envelope)
    name = envelope.action
    action = None if name in _CUES or name == "speak" else requests.action(name, request)
    if name not in _CUES:
        requests.given(envelope.step, "step")
    held = night.table.passes.of(token)
    if token is not None and held is None:
        raise Forbidden("bad_token")
    if held and held.seq is not None and envelope.seq is not None and envelope.seq <= held.seq:
        return
    seat = held.seat if held else None
    _check_allowed(night, seat, name)
    if name not in _CUES and envelope.step != night.view.step:
        raise Refusal("stale")
    if envelope.now is not None:
        night.table.note_clock(token or "", envelope.now)
    if isinstance(action, actions.AddPlayer) and seat is None:
        seating.clear_if_left(night, action)
    if action is not None:
        night.apply(action, token=token, seq=envelope.seq)
    elif name == "speak":
        _speak(night, token, seat)
    else:
        _cue(night, token, name, requests.read(request, requests.Cueing))


def delete_game(night: Night, id: int) -> None:
    """The game whose ending is on the screens gives way to a lobby with the same players."""
    table = night.table
    unreadable: list[int] = []
    if not list(Archive(table.path.parent).games(id, unreadable.append)) and not unreadable:
        raise Refusal("no_such_game")
    if id == table.game.id:
        if not table.game.ending:
            raise Refusal("game_in_play")
        night.apply(actions.Rematch())
    table.delete(id)


def _check_allowed(night: Night, seat: Seat | None, name: str) -> None:
    game = night.table.game
    if seat is not None:
        player = game.player(seat)
        if player.presence == "left" and name != "come_back":
            raise Refusal("not_playing", name=player.name)
        return
    # With no phone at the table, a shared screen is as good as a voice.
    no_phones = night.view.code_steers and name not in _ONLY_FOR_A_SEAT
    offered = name in ("new_game", "rematch") and night.table.idle
    if not (no_phones or offered or name in _FOR_ANY_SCREEN):
        raise Forbidden("seat_needed")


def _speak(night: Night, token: str | None, seat: Seat | None) -> None:
    view = night.view
    if view.phase in ("lobby", "finished"):
        raise Refusal("not_started" if view.phase == "lobby" else "game_over")
    if not night.audio.hears or view.settings.muted:
        raise Refusal("no_microphone")
    teller = view.player(view.storyteller)
    if teller and seat not in (None, teller.seat) and not teller.dial:
        raise Refusal("not_storyteller", name=teller.name)
    if teller is None and seat is not None:
        night.apply(actions.Storyteller(), token=token)
    night.tell(Cue("speak"))


def _cue(night: Night, token: str | None, name: str, fields: requests.Cueing) -> None:
    match name:
        case "repeat_clue" | "hush" | "teach":
            night.tell(Cue(name))
        case "agree":
            yes = requests.given(fields.yes, "yes")
            if night.dialogue.confirmation is None:
                raise Refusal("nothing_to_agree")
            night.tell(Cue("yes" if yes else "no"))
        case "allow":
            seat = requests.given(fields.seat, "seat")
            night.apply(actions.MoveSeat(seat), token=token, grant=night.reclaims.token_asking_for(seat))
            night.reclaims.settle(seat)
        case "deny":
            night.reclaims.deny(requests.given(fields.seat, "seat"))
        case "sound_check":
            night.audio.show_meter()
            night.tell(Cue("sound_check"))
        case "screen_speaker":
            night.audio.use_screen(requests.given(fields.on, "on"))
        case "delete_game":
            delete_game(night, requests.given(fields.game, "game"))
