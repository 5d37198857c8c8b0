"""Telling the table what the appliance's Wi-Fi is doing, and the Wi-Fi when the table is in use."""

from collections.abc import Sequence

from companion.appliance.wifi import hotspot
from companion.appliance.wifi.keeper import Wifi, WifiState
from companion.host.signals import News
from companion.languages.words import Phrase
from companion.live.session import Session
from companion.live.web.wifi import sentence

#: How long after its last action a game, or a lobby or an ending, counts as being played.
_GAME_SECONDS = 30 * 60
_LOBBY_SECONDS = 5 * 60


class WifiNews:
    def __init__(self, session: Session, wifi: Wifi) -> None:
        self._session = session
        self._wifi = wifi
        self._game = session.snapshot.game

    def hold_while_playing(self) -> None:
        snapshot = self._session.snapshot
        if snapshot.game is not self._game:
            self._game = snapshot.game
            if snapshot.view.phase in ("lobby", "finished"):
                self._wifi.hold(_LOBBY_SECONDS)
            else:
                self._wifi.hold(_GAME_SECONDS)

    def tell(self, state: WifiState | None, hosts: Sequence[str]) -> bool:
        """Inside `Session.locked`. Returns whether the way to join should be said again."""
        outcomes = self._wifi.outcomes()
        for outcome in outcomes:
            self._session.tell(News("wifi", words=(sentence(outcome.reason or "joined", outcome.ssid),)))
        before = self._session.wifi_advice
        self._session.wifi_advice = _advice(state, hosts)
        return bool(outcomes) or self._session.wifi_advice not in (before, ())


def _advice(state: WifiState | None, hosts: Sequence[str]) -> tuple[Phrase, ...]:
    """With a cable in, the phones need neither the hotspot nor the radio."""
    if state is None:
        return ()
    if state.mode == "hotspot" and hosts and hosts[0] == hotspot.ADDRESS:
        return (sentence("hotspot", state.hotspot),)
    if state.mode == "off" and not hosts:
        return (Phrase("narration.wifi.off"),)
    return ()
