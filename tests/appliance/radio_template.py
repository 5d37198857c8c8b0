"""python-dbusmock's NetworkManager, run by the system's Python, with the habits of a radio added.

The stock template accepts any password and always sees every network. Here a router has a password, a failure
is reported as NetworkManager's nm-device-wifi.c reports it, and a hotspot sees nothing and cannot scan.
"""

import json

import dbus
import dbusmock
from dbusmock.templates import networkmanager as stock
from dbusmock.templates.networkmanager import *  # noqa: F403

DEVICE = "/org/freedesktop/NetworkManager/Devices/wlan0"
NO_SECRETS, HANDSHAKE_BROKEN, NO_LEASE, NO_SSID = 7, 8, 5, 53
PREPARE, DISCONNECTED, NEED_AUTH, IP_CONFIG, FAILED = 40, 30, 60, 70, 120
air = {"routers": [], "allowed": True, "activations": []}


def load(mock, parameters):
    stock.load(mock, parameters)
    manager = dbusmock.get_object(stock.MANAGER_OBJ)
    manager.activate_connection = activate
    manager.deactivate_connection = deactivate
    manager.permissions = permissions
    manager.AddMethod(stock.MANAGER_IFACE, "GetPermissions", "", "a{ss}", "ret = self.permissions()")
    settings = dbusmock.get_object(stock.SETTINGS_OBJ)
    settings.add_unsaved = add_unsaved
    code = "ret = self.add_unsaved(self, args[0])"
    settings.AddMethod(stock.SETTINGS_IFACE, "AddConnectionUnsaved", "a{sa{sv}}", "o", code)
    stock.AddWiFiDevice(mock, "wlan0", "wlan0", DISCONNECTED)
    device().scan = scan
    device().AddProperty(stock.WIRELESS_DEVICE_IFACE, "LastScan", dbus.Int64(-1))
    device().AddMethod(stock.WIRELESS_DEVICE_IFACE, "RequestScan", "a{sv}", "", "self.scan()")


def device():
    return dbusmock.get_object(DEVICE)


def permissions():
    return {"org.freedesktop.NetworkManager.network-control": "yes" if air["allowed"] else "auth"}


def check_allowed():
    if not air["allowed"]:
        raise dbus.DBusException("Not authorized", name=f"{stock.MANAGER_IFACE}.PermissionDenied")


def active_settings():
    active = device().Get(stock.DEVICE_IFACE, "ActiveConnection")
    if active == "/":
        return None
    path = dbusmock.get_object(active).Get(stock.ACTIVE_CONNECTION_IFACE, "Connection")
    return dbusmock.get_object(path).settings["802-11-wireless"]


def show(routers):
    for path in list(device().access_points):
        stock.RemoveAccessPoint(device(), DEVICE, path)
    for number, router in enumerate(routers):
        details = ("00:00:00:00:00:01", 2, 2412, 54000, router["strength"], router["flags"])
        path = stock.AddAccessPoint(device(), DEVICE, f"ap{number}", "", *details)
        ssid = dbus.ByteArray(b"" if router["hidden"] else bytes.fromhex(router["ssid"]))
        dbusmock.get_object(path).Set(stock.ACCESS_POINT_IFACE, "Ssid", ssid)


def scan():
    if (active_settings() or {}).get("mode") == "ap":
        raise dbus.DBusException("Scanning not allowed", name=f"{stock.DEVICE_IFACE}.NotAllowed")
    show(air["routers"])
    last = device().Get(stock.WIRELESS_DEVICE_IFACE, "LastScan")
    device().Set(stock.WIRELESS_DEVICE_IFACE, "LastScan", dbus.Int64(last + 1))


def add_unsaved(self, settings):
    check_allowed()
    path = self.SettingsAddConnection(settings)
    profile = dbusmock.get_object(path)
    profile.Set(stock.CSETTINGS_IFACE, "Unsaved", True)
    save = f"self.Set('{stock.CSETTINGS_IFACE}', 'Unsaved', False)"
    profile.AddMethod(stock.CSETTINGS_IFACE, "Save", "", "", save)
    return path


def drop():
    active = device().Get(stock.DEVICE_IFACE, "ActiveConnection")
    if active != "/":
        stock.deactivate_connection(dbusmock.get_object(stock.MANAGER_OBJ), active)


def deactivate(_self, _active):
    check_allowed()
    drop()


def pass_through(*changes):
    for state, reason in changes:
        device().EmitSignal(stock.DEVICE_IFACE, "StateChanged", "uuu", [state, 0, reason])


def router_for(wifi):
    ssid = bytes(wifi["ssid"]).hex()
    found = [router for router in air["routers"] if router["ssid"] == ssid]
    return next((router for router in found if wifi.get("hidden") or not router["hidden"]), None)


def activate(self, path, device_path, specific):
    check_allowed()
    settings = dbusmock.get_object(path).settings
    wifi = settings["802-11-wireless"]
    air["activations"].append(bytes(wifi["ssid"]).hex())
    drop()
    pass_through((PREPARE, 0))
    router = router_for(wifi)
    if wifi["mode"] == "ap":
        show([])
    elif router is None:
        return fail((FAILED, NO_SSID))
    elif router["password"] != settings.get("802-11-wireless-security", {}).get("psk", ""):
        return fail((NEED_AUTH, HANDSHAKE_BROKEN), (FAILED, NO_SECRETS))
    elif router["dhcp"] == "refuses":
        return fail((IP_CONFIG, 0), (FAILED, NO_LEASE))
    elif router["dhcp"] == "hangs":
        pass_through((IP_CONFIG, 0))
        return dbus.ObjectPath("/")
    return stock.activate_connection(self, path, device_path, specific)


def fail(*changes):
    pass_through(*changes, (DISCONNECTED, 0))
    return dbus.ObjectPath("/")


@dbus.service.method(dbusmock.MOCK_IFACE, in_signature="s", out_signature="")
def SetAir(_self, changes):
    air.update(json.loads(changes))
    wifi = active_settings()
    if wifi and wifi["mode"] != "ap" and router_for(wifi) is None:
        drop()


@dbus.service.method(dbusmock.MOCK_IFACE, in_signature="", out_signature="s")
def Describe(_self):
    profiles = []
    for path in dbusmock.get_object(stock.SETTINGS_OBJ).ListConnections():
        profile = dbusmock.get_object(path)
        security = profile.settings.get("802-11-wireless-security", {})
        profiles.append(
            {
                "ssid": bytes(profile.settings["802-11-wireless"]["ssid"]).hex(),
                "security": security.get("key-mgmt"),
                "password": security.get("psk"),
                "saved": not profile.Get(stock.CSETTINGS_IFACE, "Unsaved"),
            }
        )
    on = bytes((active_settings() or {"ssid": b""})["ssid"]).hex()
    return json.dumps({"on": on, "profiles": profiles, "activations": air["activations"]})
