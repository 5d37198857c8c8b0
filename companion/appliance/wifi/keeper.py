"""Keeps an appliance within reach of the phones: on the house's Wi-Fi, or else as a hotspot."""

import logging
import queue
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal

from companion.appliance.wifi import network_manager, switching
from companion.appliance.wifi.network_manager import NetworkError, NotAllowed, Radio
from companion.appliance.wifi.networks import JoinFailure, Network, SavedNetwork

_log = logging.getLogger(__name__)

#: `searching`: the network has gone, and may yet return. `switching`: the radio is busy with a change.
Mode = Literal["off", "searching", "switching", "hotspot", "joined"]


@dataclass(frozen=True)
class WifiTiming:
    """In seconds."""

    poll: float = 2
    #: For the phone to get its answer before the network goes.
    reply: float = 1
    #: How long NetworkManager may try by itself. It takes up to 30 s to notice that a network has gone.
    search: float = 16
    #: How long a new network has to prove that phones can reach the companion on it.
    trial: float = 300
    #: The pauses between looks for a known network. The last is repeated.
    looks: tuple[float, ...] = (10, 180, 180, 600)
    #: How long the hotspot is left alone after a screen has connected.
    visit: float = 300


@dataclass(frozen=True)
class WifiOutcome:
    ssid: bytes
    #: `None` if the network was joined.
    reason: JoinFailure | None


@dataclass(frozen=True)
class WifiState:
    mode: Mode
    hotspot: bytes
    #: The network that is joined, or being joined.
    network: bytes | None = None
    in_range: tuple[Network, ...] = ()
    known: tuple[bytes, ...] = ()
    failure: WifiOutcome | None = None
    #: Whether it is on an open network, where a password that a phone sent could be read by anyone near.
    exposed: bool = False


@dataclass(frozen=True, repr=False)
class JoinNetwork:
    ssid: bytes
    #: Empty for an open network, or to use the one that is kept.
    password: str


@dataclass(frozen=True)
class Forget:
    ssid: bytes


@dataclass(frozen=True)
class Scan:
    pass


@dataclass(frozen=True)
class BeHotspot:
    pass


Request = JoinNetwork | Forget | Scan | BeHotspot


class Wifi:
    """Works on a thread of its own, and changes nothing on a machine that lacks the hotspot's profile."""

    def __init__(self, timing: WifiTiming | None = None) -> None:
        self._timing = timing or WifiTiming()
        self._stopping = threading.Event()
        self._wake = threading.Event()
        self._thread = threading.Thread(target=self._run, name="wifi", daemon=True)
        self._asking = threading.Lock()
        self._request: Request | None = None
        self._outcomes: queue.SimpleQueue[WifiOutcome] = queue.SimpleQueue()
        self._visited = self._held_until = float("-inf")
        # The rest is written by the thread alone.
        self._state: WifiState | None = None
        self._connected_at = self._looked_at = self._joined_at = time.monotonic()
        self._looks = 0
        self._last_joined: bytes | None = None
        # Only what this run has added is ever on trial. NetworkManager's own "Unsaved" does not tell:
        # it is set for every profile under /run, and netplan keeps the saved ones there too.
        self._on_trial: set[SavedNetwork] = set()

    @property
    def state(self) -> WifiState | None:
        """`None` where the Wi-Fi is not the companion's to change."""
        request = self._request
        state = self._state
        if state is None or request is None:
            return state
        joining = request.ssid if isinstance(request, JoinNetwork) else None
        return replace(state, mode="switching", network=joining, failure=None)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._wake.set()
        self._thread.join(1)

    def ask(self, request: Request) -> bool:
        """Returns at once, with whether the request was taken. One is served at a time."""
        with self._asking:
            state = self.state
            if state is None or state.mode in ("switching", "off"):
                return False
            self._request = request
            self._wake.set()
            return True

    def note_visit(self) -> None:
        """A screen has reached the companion."""
        self._visited = time.monotonic()

    def hold(self, seconds: float) -> None:
        """Do not take the hotspot down unasked for this long from now."""
        self._held_until = time.monotonic() + seconds

    def outcomes(self) -> list[WifiOutcome]:
        """Those since this was last called."""
        return [self._outcomes.get() for _ in range(self._outcomes.qsize())]

    def _run(self) -> None:
        while not self._stopping.is_set():
            request = self._request
            try:
                with network_manager.radio() as radio:
                    if request:
                        self._serve(radio, request)
                    else:
                        self._tend(radio)
            except NetworkError as error:
                # NetworkManager may start after the companion, or restart.
                _log.info("Wi-Fi: %s", error)
                if request:
                    ssid = request.ssid if isinstance(request, JoinNetwork | Forget) else b""
                    reason: JoinFailure = "not_allowed" if isinstance(error, NotAllowed) else "failed"
                    self._report(ssid, reason)
            if request:
                self._request = None
            self._wake.wait(self._timing.poll)
            self._wake.clear()

    def _serve(self, radio: Radio, request: Request) -> None:
        self._stopping.wait(self._timing.reply)
        self._update(failure=None)
        with self._switch(radio):
            if isinstance(request, Forget):
                switching.forget(radio, request.ssid)
                if request.ssid == self._last_joined:
                    self._last_joined = None
                return
            networks = self._scan(radio)
            if isinstance(request, JoinNetwork):
                self._join(radio, request, networks)
            elif isinstance(request, BeHotspot):
                switching.become_hotspot(radio)
                self._last_joined = None
                # The phone needs time to follow.
                self.note_visit()

    def _join(self, radio: Radio, request: JoinNetwork, networks: tuple[Network, ...]) -> None:
        seen = next((network for network in networks if network.ssid == request.ssid), None)
        before = radio.profiles()
        if reason := switching.join(radio, request.ssid, request.password, seen):
            self._report(request.ssid, reason)
            return
        self._last_joined = None
        joined = switching.current(radio)
        if joined and joined not in before:
            self._on_trial.add(joined)

    def _tend(self, radio: Radio) -> None:
        current = self._observe(radio)
        if self._state is None or self._state.mode == "off":
            self._connected_at = time.monotonic()
        elif current is None and time.monotonic() - self._connected_at > self._timing.search:
            with self._switch(radio):
                _log.info("Wi-Fi: no network came up by itself")
        elif current and current.hotspot and self._look_is_due():
            self._looks += 1
            with self._switch(radio):
                switching.join_a_known_one(radio, self._scan(radio))
        elif current and current in self._on_trial:
            self._judge_trial(radio, current)

    def _judge_trial(self, radio: Radio, trial: SavedNetwork) -> None:
        """A guest network may keep its devices apart, and nobody could then get in to undo the choice."""
        if self._visited > self._joined_at:
            switching.keep(radio, trial)
            self._on_trial.remove(trial)
        elif time.monotonic() - self._joined_at > self._timing.trial:
            with self._switch(radio):
                radio.delete(trial.path)
                self._on_trial.remove(trial)
                self._last_joined = None
                self._report(trial.ssid, "unreachable")

    def _look_is_due(self) -> bool:
        now = time.monotonic()
        in_use = now < self._held_until or now - self._visited < self._timing.visit
        # The first look also makes the list for the phones. Later ones are only for known networks.
        worthwhile = self._looks == 0 or bool(self._state and self._state.known)
        pause = self._timing.looks[min(self._looks, len(self._timing.looks) - 1)]
        return worthwhile and not in_use and now - self._looked_at > pause

    @contextmanager
    def _switch(self, radio: Radio) -> Iterator[None]:
        """Whatever is done inside, the radio is put on some network afterwards."""
        left = switching.current(radio)
        self._update(mode="switching")
        try:
            yield
        finally:
            try:
                switching.recover(radio, left)
                self._observe(radio)
            except NetworkError:
                self._update(mode="searching", network=None)
                raise
            finally:
                self._connected_at = self._looked_at = time.monotonic()

    def _scan(self, radio: Radio) -> tuple[Network, ...]:
        networks = switching.scan(radio)
        self._update(in_range=networks)
        return networks

    def _observe(self, radio: Radio) -> SavedNetwork | None:
        """Bring the state up to date, and return the profile that is up."""
        profiles = radio.profiles()
        hotspots = [profile.ssid for profile in profiles if profile.hotspot]
        if not hotspots:
            self._state = None
            return None
        path = radio.connected_profile()
        current = next((profile for profile in profiles if profile.path == path), None)
        mode = _mode(current) if radio.is_on() else "off"
        joined = current.ssid if current and mode == "joined" else None
        known = tuple(dict.fromkeys(profile.ssid for profile in profiles if not profile.hotspot))
        if current:
            self._connected_at = time.monotonic()
        self._note_move(mode, joined)
        state = self._state or WifiState(mode, hotspots[0])
        # As a hotspot, or on its way to being one, the radio sees nothing. The list from before is kept.
        if mode == "searching" or not state.in_range:
            state = replace(state, in_range=switching.in_range(radio) or state.in_range)
        exposed = current is not None and not current.protected
        self._state = replace(
            state, mode=mode, hotspot=hotspots[0], network=joined, known=known, exposed=exposed
        )
        return current

    def _note_move(self, mode: Mode, joined: bytes | None) -> None:
        """Also covers the moves that NetworkManager makes by itself."""
        if mode == "hotspot" and self._last_joined:
            self._report(self._last_joined, "vanished")
            self._last_joined = None
            self._looks = 1
            self._looked_at = time.monotonic()
        elif joined and joined != self._last_joined:
            # The network that it was on from the start is no news.
            if self._state:
                self._report(joined, None)
            self._last_joined = joined
            self._joined_at = time.monotonic()

    def _report(self, ssid: bytes, reason: JoinFailure | None) -> None:
        outcome = WifiOutcome(ssid, reason)
        failure = outcome if reason else None
        self._update(failure=failure)
        self._outcomes.put(outcome)

    def _update(self, **changes: Any) -> None:
        if self._state:
            self._state = replace(self._state, **changes)


def _mode(current: SavedNetwork | None) -> Mode:
    if current is None:
        return "searching"
    if current.hotspot:
        return "hotspot"
    return "joined"
