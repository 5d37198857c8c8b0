"""NetworkManager's Wi-Fi radio, over D-Bus, where a password is in no command line."""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from jeepney import AuthenticationError, DBusAddress, DBusErrorResponse, MatchRule, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from companion.appliance.wifi import hotspot
from companion.appliance.wifi.networks import JoinFailure, Network, SavedNetwork, Security

_NAME = "org.freedesktop.NetworkManager"
_ROOT = "/org/freedesktop/NetworkManager"
_DEVICE = f"{_NAME}.Device"
_WIRELESS = f"{_NAME}.Device.Wireless"
_PROFILE = f"{_NAME}.Settings.Connection"
_NOTHING = "/"
_ANSWER_SECONDS = 5
_POLL_SECONDS = 0.1
_PROTECTED = ("wpa-psk", "sae", "wpa-eap", "wpa-eap-suite-b-192")

# The numbers are those of NetworkManager's nm-dbus-interface.h.
_WIFI_DEVICE = 2
_UNMANAGED = 10
_DISCONNECTED = 30
_NEED_AUTH = 60
_IP_CONFIG = 70
_ACTIVATED = 100
_FAILED = 120
_PRIVACY = 0x1
_PSK = 0x100
_ENTERPRISE = 0x200
_SAE = 0x400
_OWE = 0x800
_WPS_OFF = 1
_NO_SECRETS = 7
_HANDSHAKE_BROKEN = 8
_REASONS: dict[int, JoinFailure] = {
    5: "no_address",
    _NO_SECRETS: "password",
    _HANDSHAKE_BROKEN: "password",
    15: "no_address",
    16: "no_address",
    17: "no_address",
    53: "not_found",
}


class NetworkError(Exception):
    """NetworkManager is absent, or refused. The message never quotes what it was sent."""


class NotAllowed(NetworkError):
    """This user may not change the network."""


@contextmanager
def radio() -> Iterator["Radio"]:
    """The first Wi-Fi radio that NetworkManager runs."""
    try:
        bus = open_dbus_connection("SYSTEM")
    except (OSError, AuthenticationError) as error:
        raise NetworkError("the system's message bus does not answer") from error
    with bus:
        yield Radio(bus)


class Radio:
    """Everything here may raise `NetworkError`."""

    def __init__(self, bus: Any) -> None:
        self._bus = bus
        self._device = self._find_device()

    def is_on(self) -> bool:
        switches = self._properties(_ROOT, _NAME)
        return bool(switches["WirelessEnabled"] and switches["WirelessHardwareEnabled"])

    def lacking_permissions(self) -> list[str]:
        [answers] = self._call(_ROOT, _NAME, "GetPermissions")
        return [action for action in hotspot.POLKIT_ACTIONS if answers.get(action, "yes") != "yes"]

    def connected_profile(self) -> str | None:
        """The path of the profile that is up, with an address."""
        device = self._properties(self._device, _DEVICE)
        if device["State"] != _ACTIVATED:
            return None
        active = self._properties(device["ActiveConnection"], f"{_NAME}.Connection.Active")
        return str(active["Connection"])

    def profiles(self) -> list[SavedNetwork]:
        [paths] = self._call(f"{_ROOT}/Settings", f"{_NAME}.Settings", "ListConnections")
        found = []
        for path in paths:
            # Another user's profile cannot be read.
            with suppress(NotAllowed):
                found.append(self._profile(path))
        return [profile for profile in found if profile]

    def in_range(self) -> list[Network]:
        """From the last scan, strongest first, and each name once. A hotspot soon has none but itself."""
        [paths] = self._call(self._device, _WIRELESS, "GetAccessPoints")
        found = []
        for path in paths:
            # An access point can drop off the list at any moment.
            with suppress(NetworkError):
                point = self._properties(path, f"{_NAME}.AccessPoint")
                found.append(Network(bytes(point["Ssid"]), _security(point), point["Strength"]))
        strongest: dict[bytes, Network] = {}
        for network in sorted(found, key=lambda network: -network.strength):
            if network.ssid.strip(b"\0"):
                strongest.setdefault(network.ssid, network)
        return list(strongest.values())

    def scan(self, seconds: float) -> None:
        """Wait for a fresh list. NetworkManager does not scan while it is a hotspot."""
        deadline = time.monotonic() + seconds
        before = self._last_scan()
        asked = False
        while self._last_scan() == before and time.monotonic() < deadline:
            # It refuses while the radio is changing over.
            with suppress(NetworkError):
                if not asked:
                    self._call(self._device, _WIRELESS, "RequestScan", "a{sv}", {})
                asked = True
            time.sleep(_POLL_SECONDS)

    def add(self, ssid: bytes, security: Security, password: str, hidden: bool) -> str:
        """A profile that is on trial, and its path. It is gone at the next boot, unless it is saved."""
        settings = profile_settings(ssid, security, password, hidden)
        [path] = self._call(
            f"{_ROOT}/Settings", f"{_NAME}.Settings", "AddConnectionUnsaved", "a{sa{sv}}", settings
        )
        return str(path)

    def save(self, path: str) -> None:
        self._call(path, _PROFILE, "Save")

    def delete(self, path: str) -> None:
        self._call(path, _PROFILE, "Delete")

    def disconnect(self) -> None:
        active = self._properties(self._device, _DEVICE)["ActiveConnection"]
        if active != _NOTHING:
            self._call(_ROOT, _NAME, "DeactivateConnection", "o", active)

    def connect(self, path: str, seconds: float) -> JoinFailure | None:
        """Bring a profile up, or say why it did not come up."""
        deadline = time.monotonic() + seconds
        # The reason for a failure is only in a signal: the device's own is reset at once.
        rule = MatchRule(type="signal", interface=_DEVICE, member="StateChanged", path=self._device)
        self._send(message_bus.AddMatch(rule))
        state = _DISCONNECTED
        with self._bus.filter(rule, bufsize=100) as changes:
            self._call(_ROOT, _NAME, "ActivateConnection", "ooo", path, self._device, _NOTHING)
            while time.monotonic() < deadline:
                try:
                    state, _, why = self._bus.recv_until_filtered(changes, timeout=_POLL_SECONDS).body
                except TimeoutError:
                    if self._is_up(path):
                        return None
                    continue
                except OSError as error:
                    raise NetworkError("the system's message bus has gone") from error
                if state == _FAILED:
                    return _REASONS.get(why, "failed")
                # On a desktop, NetworkManager would now wait for someone to type the password again.
                if (state, why) == (_NEED_AUTH, _HANDSHAKE_BROKEN):
                    return "password"
        if state == _IP_CONFIG:
            return "no_address"
        return "failed"

    def _is_up(self, path: str) -> bool:
        try:
            return self.connected_profile() == path
        except NetworkError:  # The earlier connection went between two questions.
            return False

    def _last_scan(self) -> object:
        return self._properties(self._device, _WIRELESS).get("LastScan")

    def _find_device(self) -> str:
        [paths] = self._call(_ROOT, _NAME, "GetDevices")
        for path in paths:
            device = self._properties(path, _DEVICE)
            if device["DeviceType"] == _WIFI_DEVICE and device["State"] > _UNMANAGED:
                return str(path)
        raise NetworkError("NetworkManager has no Wi-Fi radio")

    def _profile(self, path: str) -> SavedNetwork | None:
        [settings] = self._call(path, _PROFILE, "GetSettings")
        general = _values(settings["connection"])
        wifi = _values(settings.get("802-11-wireless", {}))
        is_hotspot = general["uuid"] == hotspot.UUID
        is_client = "ssid" in wifi and wifi.get("mode", "infrastructure") == "infrastructure"
        if not (is_hotspot or is_client):
            return None
        protected = _values(settings.get("802-11-wireless-security", {})).get("key-mgmt") in _PROTECTED
        automatic = general.get("autoconnect", True)
        return SavedNetwork(path, bytes(wifi["ssid"]), is_hotspot, automatic, protected)

    def _properties(self, path: str, interface: str) -> dict[str, Any]:
        [found] = self._call(path, "org.freedesktop.DBus.Properties", "GetAll", "s", interface)
        return _values(found)

    def _call(self, path: str, interface: str, method: str, signature: str = "", *body: object) -> Any:
        address = DBusAddress(path, _NAME, interface)
        return self._send(new_method_call(address, method, signature or None, body))

    def _send(self, message: Any) -> Any:
        try:
            return unwrap_msg(self._bus.send_and_get_reply(message, timeout=_ANSWER_SECONDS))
        except OSError as error:
            raise NetworkError("NetworkManager does not answer") from error
        except DBusErrorResponse as error:
            if error.name.endswith(("PermissionDenied", "AccessDenied")):
                raise NotAllowed("this user may not change the network") from None
            if error.name.endswith(("ServiceUnknown", "NameHasNoOwner")):
                raise NetworkError("NetworkManager is not running") from None
            raise NetworkError(f"NetworkManager answered {error.name}") from None


def profile_settings(
    ssid: bytes, security: Security, password: str, hidden: bool
) -> dict[str, dict[str, tuple[str, object]]]:
    """As D-Bus carries them: each value with its type."""
    identity = str(uuid.uuid4())
    settings: dict[str, dict[str, tuple[str, object]]] = {
        "connection": {
            "id": ("s", f"dixit-companion-wifi-{identity[:8]}"),
            "uuid": ("s", identity),
            "type": ("s", "802-11-wireless"),
        },
        "802-11-wireless": {"ssid": ("ay", ssid), "mode": ("s", "infrastructure"), "hidden": ("b", hidden)},
        # The QR code holds an IPv4 address, so without one the network is of no use.
        "ipv4": {"method": ("s", "auto"), "may-fail": ("b", False)},
        "ipv6": {"method": ("s", "auto")},
    }
    if security != "open":
        # With WPS on, a wrong password is followed by a wait for the router's button.
        settings["802-11-wireless-security"] = {"key-mgmt": ("s", security), "wps-method": ("u", _WPS_OFF)}
    if security in ("wpa-psk", "sae"):
        settings["802-11-wireless-security"]["psk"] = ("s", password)
    return settings


def _security(point: dict[str, Any]) -> Security:
    offered = point["WpaFlags"] | point["RsnFlags"]
    # Where a router offers both, WPA2 is the one that every Pi can do.
    if offered & _PSK:
        return "wpa-psk"
    if offered & _SAE:
        return "sae"
    if offered & _OWE:
        return "owe"
    if offered & _ENTERPRISE or point["Flags"] & _PRIVACY:
        return "unsupported"
    return "open"


def _values(variants: dict[str, tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, (_, value) in variants.items()}
