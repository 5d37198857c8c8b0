"""A NetworkManager profile that makes this machine the table's Wi-Fi when it finds no other."""

import secrets
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from companion.appliance.steps import Command, ServiceError, Step, delete, write

ADDRESS = "10.42.0.1"
UUID = "6f1d1c0e-7b54-4c0a-9d17-d1c17c0a9a10"
#: What the service must be allowed, to move between the hotspot and a house's Wi-Fi.
POLKIT_ACTIONS = tuple(
    f"org.freedesktop.NetworkManager.{action}"
    for action in ("network-control", "settings.modify.system", "wifi.scan", "wifi.share.protected")
)

_PROFILE = Path("/etc/NetworkManager/system-connections/dixit-companion-hotspot.nmconnection")
_RELOAD = Command(("nmcli", "connection", "reload"))
#: None can be taken for another on a printed card.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def available() -> bool:
    return shutil.which("nmcli") is not None


def needs_country() -> bool:
    """Raspberry Pi OS keeps the radio off until it knows which channels are allowed."""
    return shutil.which("raspi-config") is not None


def radio_step(country: str | None) -> Step:
    """It is never taken back: the machine may be on its Wi-Fi by then."""
    commands = [Command(("nmcli", "radio", "wifi", "on"))]
    if country and needs_country():
        commands.insert(0, Command(("raspi-config", "nonint", "do_wifi_country", country)))
    return Step("radio", "use its Wi-Fi radio", tuple(commands), ())


def new_password() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(10))


@dataclass(frozen=True)
class Hotspot:
    name: str = "Dixit"
    password: str = field(default_factory=new_password, repr=False)

    def __post_init__(self) -> None:
        if not self.name.isprintable() or not 1 <= len(self.name.encode()) <= 32:
            raise ServiceError("A hotspot's name must be 1 to 32 bytes of printable text.")
        if not (self.password.isascii() and self.password.isprintable() and 8 <= len(self.password) <= 63):
            raise ServiceError("A hotspot's password must be 8 to 63 plain letters, digits or signs.")

    def profile(self) -> str:
        # As numbers, any name survives the file's own quoting.
        ssid = "".join(f"{byte};" for byte in self.name.encode())
        psk = self.password.replace("\\", "\\\\").replace(" ", "\\s")
        # The lowest priority lets every known network go first. A Pi's radio fails with pmf on.
        # Left to choose, NetworkManager may take channel 13, which American phones cannot see.
        return f"""\
[connection]
id=dixit-companion-hotspot
uuid={UUID}
type=wifi
autoconnect=true
autoconnect-priority=-999

[wifi]
mode=ap
band=bg
channel=6
ssid={ssid}

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk={psk}

[ipv4]
method=shared
address1={ADDRESS}/24

[ipv6]
method=disabled
"""

    def step(self) -> Step:
        return Step(
            "hotspot",
            "be a hotspot when no known Wi-Fi is in range",
            (write(_PROFILE, self.profile(), "600"), _RELOAD),
            (delete(_PROFILE), _RELOAD),
        )
