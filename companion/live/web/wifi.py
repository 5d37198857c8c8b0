"""What a phone may see of the appliance's Wi-Fi, and ask of it. A password only ever goes in."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.appliance.wifi import networks
from companion.appliance.wifi.keeper import BeHotspot, Forget, JoinNetwork, Request, Scan, Wifi, WifiState
from companion.appliance.wifi.networks import name_of
from companion.game.refusal import Forbidden, Malformed, Refusal
from companion.host.signals import News
from companion.languages.words import Phrase
from companion.live.session import Session
from companion.live.web import requests
from web_remote.protocol import Json

_Id = Annotated[str, Meta(pattern=rf"\A([0-9a-f]{{2}}){{1,{networks.LONGEST_NAME}}}\Z")]


class _Asked(Struct, frozen=True):
    do: Literal["join", "forget", "scan", "hotspot"]
    #: A network from the list. A name need not be text, so this is its bytes in hexadecimal.
    id: _Id | None = None
    #: A network that was typed in.
    name: str | None = None
    password: str = ""


def describe(session: Session) -> Json:
    _, state = _available(session)
    listed = [
        _named(network.ssid) | {"security": network.security, "strength": network.strength}
        for network in state.in_range
    ]
    joined = _named(state.network) if state.network else None
    failure = None
    if state.failure:
        failure = _named(state.failure.ssid) | {"reason": state.failure.reason}
    return {
        "mode": state.mode,
        "hotspot": name_of(state.hotspot),
        "network": joined,
        "in_range": listed,
        "known": [_named(ssid) for ssid in state.known],
        "failure": failure,
        "exposed": state.exposed,
    }


def change(session: Session, token: str | None, body: Json) -> Json:
    """Runs inside `Session.locked`, and returns before the radio has begun."""
    wifi, state = _available(session)
    _check_allowed(session, token)
    request = _request(requests.read(body, _Asked), state)
    if state.mode == "off":
        raise Refusal("wifi_off")
    if not wifi.ask(request):
        raise Refusal("wifi_busy")
    if isinstance(request, JoinNetwork | Forget):
        key = "joining" if isinstance(request, JoinNetwork) else "forgetting"
        session.tell(News("wifi", words=(sentence(key, request.ssid),)))
    return describe(session)


def note_visit(session: Session) -> None:
    if session.wifi:
        session.wifi.note_visit()


def sentence(key: str, ssid: bytes) -> Phrase:
    return Phrase(f"narration.wifi.{key}", {"name": name_of(ssid)})


def _available(session: Session) -> tuple[Wifi, WifiState]:
    state = session.wifi.state if session.wifi else None
    if session.wifi is None or state is None:
        raise Forbidden("no_wifi_setup")
    return session.wifi, state


def _check_allowed(session: Session, token: str | None) -> None:
    """The table code is enough, until there are phones in a game that a change would cut off."""
    under_way = session.view.phase not in ("lobby", "finished") and not session.snapshot.status.idle
    if under_way and not session.view.code_steers and session.table.tokens.of(token) is None:
        raise Forbidden("seat_needed")


def _request(asked: _Asked, state: WifiState) -> Request:
    if asked.do == "scan":
        return Scan()
    if asked.do == "hotspot":
        return BeHotspot()
    if asked.password and state.exposed:
        raise Refusal("wifi_exposed")
    ssid = _ssid(asked)
    if asked.do == "forget":
        if ssid not in state.known:
            raise Refusal("wifi_unknown")
        return Forget(ssid)
    if ssid in state.known and not asked.password:
        return JoinNetwork(ssid, "")
    guess = networks.guess_security(asked.password)
    security = next((network.security for network in state.in_range if network.ssid == ssid), guess)
    if security == "unsupported":
        raise Refusal("wifi_unsupported")
    if not networks.could_open(security, asked.password):
        raise Malformed("wifi_password")
    return JoinNetwork(ssid, asked.password)


def _ssid(asked: _Asked) -> bytes:
    if asked.id:
        return bytes.fromhex(asked.id)
    name = requests.given(asked.name, "name")
    if not (name.isprintable() and 1 <= len(name.encode()) <= networks.LONGEST_NAME):
        raise Malformed("wifi_name")
    return name.encode()


def _named(ssid: bytes) -> Json:
    return {"id": ssid.hex(), "name": name_of(ssid)}
