"""Routers, and a mock NetworkManager on a message bus of its own. No radio is involved."""

import json
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from companion.appliance.wifi import hotspot
from companion.appliance.wifi.network_manager import profile_settings
from companion.appliance.wifi.networks import guess_security
from tests.needs import need
from tests.running import wait_for

SYSTEM_PYTHON = "/usr/bin/python3"
PSK, ENTERPRISE, SAE = 0x100, 0x200, 0x400
_NAME, _ROOT = "org.freedesktop.NetworkManager", "/org/freedesktop/NetworkManager"
_MOCK = ("/org/freedesktop", "org.freedesktop.DBus.Mock")


def router(name, password="", *, flags=None, strength=60, hidden=False, dhcp="works"):
    ssid = name if isinstance(name, bytes) else name.encode()
    usual = PSK if password else 0
    details = {
        "flags": usual if flags is None else flags,
        "strength": strength,
        "hidden": hidden,
        "dhcp": dhcp,
    }
    return {"ssid": ssid.hex(), "password": password, **details}


@contextmanager
def mock_bus(kind, *arguments):
    """A SYSTEM or SESSION bus with python-dbusmock on it. Yields the environment that leads there."""
    need("python3-dbusmock", Path("/usr/lib/python3/dist-packages/dbusmock").exists())
    with ExitStack() as stack:

        def start(command, **options):
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.terminate)
            return process

        address = f"unix:path={stack.enter_context(TemporaryDirectory())}/bus"
        env = {f"DBUS_{kind}_BUS_ADDRESS": address}
        daemon = ["dbus-daemon", "--session", "--nofork", "--print-address", f"--address={address}"]
        start(daemon, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout.readline()
        mock = [SYSTEM_PYTHON, "-B", "-m", "dbusmock", f"--{kind.lower()}", *arguments]
        start(mock, stdout=subprocess.DEVNULL, env=env)
        yield env


class House:
    """`env` points a program at it."""

    def __enter__(self):
        with ExitStack() as stack:
            template = Path(__file__).with_name("radio_template.py")
            self.env = stack.enter_context(mock_bus("SYSTEM", "--template", template))
            [address] = self.env.values()
            self._bus = stack.enter_context(open_dbus_connection(address, auth_timeout=30))
            wait_for(self._answers)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def has(self, *routers):
        self._call(*_MOCK, "SetAir", "s", json.dumps({"routers": routers}))

    def forbid(self):
        self._call(*_MOCK, "SetAir", "s", json.dumps({"allowed": False}))

    def switch_radio(self, on):
        self._call(*_MOCK, "SetProperty", "sssv", _ROOT, _NAME, "WirelessEnabled", ("b", on))

    def install_hotspot(self):
        settings = profile_settings(b"Dixit", "wpa-psk", "the hotspot's own", False)
        settings["connection"] |= {"id": ("s", "dixit-companion-hotspot"), "uuid": ("s", hotspot.UUID)}
        settings["802-11-wireless"]["mode"] = ("s", "ap")
        self.hotspot = self._add(settings)
        return self.hotspot

    def scan(self):
        self._call(f"{_ROOT}/Devices/wlan0", f"{_NAME}.Device.Wireless", "RequestScan", "a{sv}", {})

    def remember(self, name, password, automatic=True):
        settings = profile_settings(name.encode(), guess_security(password), password, False)
        settings["connection"]["id"] = ("s", "preconfigured")
        settings["connection"]["autoconnect"] = ("b", automatic)
        return self._add(settings)

    def remember_as_netplan_does(self, name, password):
        """One that a phone added before the last boot. It is saved, but under /run, so is called unsaved."""
        settings = profile_settings(name.encode(), "wpa-psk", password, False)
        return self._add(settings, "AddConnectionUnsaved")

    def activate(self, profile):
        self._call(_ROOT, _NAME, "ActivateConnection", "ooo", profile, f"{_ROOT}/Devices/wlan0", "/")

    @property
    def on(self):
        """The name of the network that the radio is on, or is."""
        return _text(self._describe()["on"])

    @property
    def activations(self):
        return [_text(ssid) for ssid in self._describe()["activations"]]

    @property
    def profiles(self):
        """Name, password and whether it is on disk, for all but the hotspot."""
        found = [(_text(one["ssid"]), one["password"], one["saved"]) for one in self._describe()["profiles"]]
        return [profile for profile in found if profile[0] != "Dixit"]

    @property
    def last_security(self):
        return self._describe()["profiles"][-1]["security"]

    def _add(self, settings, method="AddConnection"):
        return self._call(f"{_ROOT}/Settings", f"{_NAME}.Settings", method, "a{sa{sv}}", settings)[0]

    def _describe(self):
        return json.loads(self._call(*_MOCK, "Describe")[0])

    def _answers(self):
        with suppress(DBusErrorResponse):
            return self._describe()

    def _call(self, path, interface, method, signature=None, *body):
        message = new_method_call(DBusAddress(path, _NAME, interface), method, signature, body)
        return unwrap_msg(self._bus.send_and_get_reply(message, timeout=30))


def _text(ssid):
    return bytes.fromhex(ssid).decode(errors="replace")
