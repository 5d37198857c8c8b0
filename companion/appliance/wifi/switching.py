"""The changes that are made to the radio, each of which waits until it is done."""

from companion.appliance.wifi.network_manager import Radio
from companion.appliance.wifi.networks import JoinFailure, Network, SavedNetwork, guess_security

#: With a second for the phone's answer, a failed attempt has the hotspot back in under a minute.
SCAN_SECONDS = 8.0
JOIN_SECONDS = 30.0
RETURN_SECONDS = 10.0


def current(radio: Radio) -> SavedNetwork | None:
    path = radio.connected_profile()
    return next((profile for profile in radio.profiles() if profile.path == path), None)


def in_range(radio: Radio) -> tuple[Network, ...]:
    own = [profile.ssid for profile in radio.profiles() if profile.hotspot]
    return tuple(network for network in radio.in_range() if network.ssid not in own)


def scan(radio: Radio) -> tuple[Network, ...]:
    """Takes the hotspot down, since the radio cannot look while it is one."""
    profile = current(radio)
    if profile and profile.hotspot:
        radio.disconnect()
    radio.scan(SCAN_SECONDS)
    return in_range(radio)


def join(radio: Radio, ssid: bytes, password: str, seen: Network | None) -> JoinFailure | None:
    """With no password, one that is kept is used. A failure leaves what was kept as it was."""
    kept = _named(radio, ssid)
    if kept and not password:
        reason = radio.connect(kept[-1].path, JOIN_SECONDS)
    else:
        security = seen.security if seen else guess_security(password)
        path = radio.add(ssid, security, password, hidden=seen is None)
        reason = radio.connect(path, JOIN_SECONDS)
        if reason:
            radio.delete(path)
    if reason == "failed" and seen is None:
        return "not_found"
    return reason


def join_a_known_one(radio: Radio, networks: tuple[Network, ...]) -> None:
    """Only the strongest is tried, so that the hotspot is not away for more than a minute."""
    for network in networks:
        for profile in _named(radio, network.ssid):
            if profile.automatic:
                radio.connect(profile.path, JOIN_SECONDS)
                return


def become_hotspot(radio: Radio) -> None:
    for profile in radio.profiles():
        if profile.hotspot:
            radio.connect(profile.path, RETURN_SECONDS)


def keep(radio: Radio, trial: SavedNetwork) -> None:
    """Save a profile, in place of any with an older password."""
    radio.save(trial.path)
    for older in _named(radio, trial.ssid):
        if older.path != trial.path:
            radio.delete(older.path)


def forget(radio: Radio, ssid: bytes) -> None:
    for profile in _named(radio, ssid):
        radio.delete(profile.path)


def recover(radio: Radio, left: SavedNetwork | None) -> None:
    """If the radio is on no network, go back to the one that it left, or else to the hotspot."""
    profiles = radio.profiles()
    earlier = [profile for profile in profiles if profile == left and not profile.hotspot]
    hotspots = [profile for profile in profiles if profile.hotspot]
    for profile in earlier + hotspots:
        if current(radio) is None:
            radio.connect(profile.path, RETURN_SECONDS)


def _named(radio: Radio, ssid: bytes) -> list[SavedNetwork]:
    return [profile for profile in radio.profiles() if profile.ssid == ssid and not profile.hotspot]
