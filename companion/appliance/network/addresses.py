"""The addresses at which phones may reach this machine, found without sending anything."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import ifaddr

from companion.appliance.wifi import hotspot

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]|podman|cni|flannel|tun|tap|utun|wg|zt|ppp|ipsec|bridge\d)"
    r"|vpn|tailscale|wireguard|zerotier|nordlynx|wintun|tap-windows|virtualbox|vmware|hyper-v|vethernet|wsl",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|ap\d|uap\d)|wi-?fi|wireless|802\.11", re.IGNORECASE)
#: In the order in which homes use them. Containers favour the last.
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
#: Mesh VPNs take their addresses from here.
_SHARED = IPv4Network("100.64.0.0/10")


def ranked() -> list[str]:
    """This machine's IPv4 addresses, likeliest first. Empty while it is on no network."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        return []
    return rank(
        (adapter.nice_name, ip.ip)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not _is_down(adapter.name)
    )


def rank(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Order the addresses of (interface, address) pairs, and leave out loopback."""
    pairs = [(name, IPv4Address(address)) for name, address in interfaces]
    usable = [
        (name, address) for name, address in pairs if not (address.is_loopback or address.is_unspecified)
    ]
    usable.sort(key=lambda pair: _drawbacks(*pair))
    return list(dict.fromkeys(str(address) for _, address in usable))


def _drawbacks(name: str, address: IPv4Address) -> tuple[int, ...]:
    """The worst first."""
    homes = [index for index, network in enumerate(_HOME_NETWORKS) if address in network]
    virtual = bool(_VIRTUAL.search(name)) or address in _SHARED
    # A phone on the hotspot reaches the cable's address too, but not the other way round.
    own_hotspot = str(address) == hotspot.ADDRESS
    wired = not _WIRELESS.search(name)
    return virtual, address.is_link_local, own_hotspot, not homes, wired, min(homes, default=0)


def _is_down(interface: str) -> bool:
    """Linux keeps the address of an interface whose cable is out."""
    try:
        state = (Path("/sys/class/net") / interface / "operstate").read_text()
    except OSError:
        return False
    return state.strip() in ("down", "lowerlayerdown")
