"""A printable card for the lid of the box."""

import re
from dataclasses import dataclass, field

from markupsafe import Markup

from web_remote.drawing import qr, rendering
from web_remote.protocol import Invitation
from web_remote.words import Words

#: What tells a card from any other file.
MARK = '<article class="paper lid">'


class WifiError(ValueError):
    """No Wi-Fi network could have this name or password."""


@dataclass(frozen=True)
class WifiLogin:
    name: str
    #: Empty for an open network.
    password: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if not (self.name.isprintable() and 1 <= len(self.name.encode()) <= 32):
            raise WifiError("A Wi-Fi name has 1 to 32 bytes of printable text.")
        if self.password and not (self.password.isprintable() and 8 <= len(self.password.encode()) <= 64):
            raise WifiError("A Wi-Fi password has 8 to 64 bytes of printable text.")


def render(
    invitation: Invitation,
    words: Words,
    language: str,
    wifi: WifiLogin | None = None,
    *,
    spoken: Words | None = None,
    served: bool = False,
    bad_wifi: bool = False,
    network: str = "",
) -> str:
    """One HTML file. `spoken` is the words of the table's language, where that is not the card's.

    If `served`, it also has a Print button and a form for the Wi-Fi, which do not print.
    `network` is the name that was last typed there.
    """
    return rendering.render(
        "card.html",
        words,
        language,
        invitation=invitation,
        spoken=spoken or words,
        join_qr=Markup(qr.svg(invitation.url)),
        wifi=wifi,
        wifi_qr=wifi and Markup(qr.svg(_wifi_text(wifi))),
        served=served,
        bad_wifi=bad_wifi,
        network=network,
    )


def _wifi_text(wifi: WifiLogin) -> str:
    name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (wifi.name, wifi.password))
    if not password:
        return f"WIFI:T:nopass;S:{name};;"
    return f"WIFI:T:WPA;S:{name};P:{password};;"
