"""The addresses at which a table can be joined."""

from collections.abc import Sequence
from pathlib import Path

from companion.appliance.network import addresses, mdns
from companion.table.archive import Archive
from companion.table.table import Table
from web_remote.protocol import Invitation

EVERY_ADDRESS = "0.0.0.0"


def reachable(host: str, advertised: str | None = None) -> list[str]:
    """Where phones may find a server that is bound to `host`, likeliest first."""
    found = [host]
    if host in (EVERY_ADDRESS, "::", ""):
        found = addresses.ranked()
    if advertised:
        found = [advertised, *found]
    return list(dict.fromkeys(found))


def invitation(code: str, port: int, hosts: Sequence[str], name: str | None = None) -> Invitation:
    def url(host: str) -> str:
        if ":" in host:
            host = f"[{host}]"
        return f"http://{host}:{port}/join/{code}"

    best, *others = hosts or ["localhost"]
    named_url = url(name) if name else None
    return Invitation(code, url(best), named_url, tuple(map(url, others)))


def table_url(invitation: Invitation) -> str:
    """Where the shared screen is."""
    return invitation.url.replace("/join/", "/table/")


def stored_invitation(data_dir: Path, port: int, advertised: str | None = None) -> Invitation:
    """The invitation that `play` gives, whether or not it is running. May raise `StorageError`."""
    code = Archive(data_dir).code()
    if code is None:
        table = Table(data_dir)
        code = table.code
        table.close()
    return invitation(code, port, reachable(EVERY_ADDRESS, advertised), mdns.NAME)
