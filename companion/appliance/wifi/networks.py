"""What a Wi-Fi network is to the companion, and which passwords could open it."""

import re
from dataclasses import dataclass
from typing import Literal

#: `unsupported` is WEP, or a network that wants a user name.
Security = Literal["open", "owe", "wpa-psk", "sae", "unsupported"]
#: Why the companion is not on a network.
JoinFailure = Literal[
    "password", "not_found", "no_address", "failed", "vanished", "unreachable", "not_allowed"
]

LONGEST_NAME = 32
LONGEST_PASSWORD = 128


@dataclass(frozen=True)
class Network:
    """One that is in range."""

    #: Its name, which can be any bytes.
    ssid: bytes
    security: Security
    #: From 0 to 100.
    strength: int


@dataclass(frozen=True)
class SavedNetwork:
    """A Wi-Fi connection that NetworkManager keeps."""

    path: str
    ssid: bytes
    #: The companion's own hotspot.
    hotspot: bool
    #: Whether it may be joined without being asked for.
    automatic: bool
    #: Whether it takes a password to get on it. Otherwise anyone near can read what phones send.
    protected: bool


def name_of(ssid: bytes) -> str:
    """Fit to be shown or said. Any neighbour can choose a name, so nothing unprintable is left in it."""
    text = ssid.decode(errors="replace")
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in text)


def guess_security(password: str) -> Security:
    """For a network that is hidden or out of range."""
    return "wpa-psk" if password else "open"


def could_open(security: Security, password: str) -> bool:
    size = len(password.encode(errors="replace"))
    if not password.isprintable():
        return False
    if security == "wpa-psk":
        is_raw_key = re.fullmatch("[0-9A-Fa-f]{64}", password) is not None
        return is_raw_key or 8 <= size <= 63
    if security == "sae":
        return 1 <= size <= LONGEST_PASSWORD
    return security != "unsupported"
