"""The real D-Bus calls, against a mock NetworkManager, with the waits cut short."""

import time
from dataclasses import replace

import pytest

from companion.appliance.wifi import switching
from companion.appliance.wifi.hotspot import Hotspot
from companion.appliance.wifi.keeper import Forget, JoinNetwork, Scan, Wifi, WifiOutcome, WifiTiming
from tests.appliance.house import ENTERPRISE, PSK, SAE, House, router
from tests.running import wait_for

NEVER = 1e9
QUICK = WifiTiming(poll=0.02, reply=0, search=0.1, trial=NEVER, looks=(0, NEVER), visit=NEVER)
HOME = router("Home", "open sesame")


@pytest.fixture
def house(monkeypatch):
    with House() as house:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", house.env["DBUS_SYSTEM_BUS_ADDRESS"])
        yield house


@pytest.fixture
def start(house):
    started = []

    def start(hold=0, **timing):
        started.append(wifi := Wifi(replace(QUICK, **timing)))
        wifi.hold(hold)
        wifi.start()
        return wifi

    yield start
    for wifi in started:
        wifi.stop()


def settled(wifi, mode, holds=lambda state: True):
    def reached():
        state = wifi.state
        return state if state and state.mode == mode and holds(state) else None

    return wait_for(reached, what=lambda: f"{mode}; it is {wifi.state}")


def visiting(house, start, *routers, **timing):
    """A companion that has come up as a hotspot in a strange house, and has looked around."""
    house.has(*routers)
    house.activate(house.install_hotspot())
    wifi = start(**timing)
    settled(wifi, "hotspot", lambda state: state.in_range)
    return wifi


def at_home(house, start, *others, **timing):
    house.has(HOME, *others)
    house.install_hotspot()
    house.activate(house.remember("Home", "open sesame"))
    wifi = start(**timing)
    settled(wifi, "joined")
    return wifi


def test_the_hotspot_lists_what_it_saw_before_it_came_up(house, start):
    wifi = visiting(
        house,
        start,
        router("Mesh", "password", strength=30),
        router("Mesh", "password", strength=80, flags=PSK | SAE),
        router("Café", strength=50),
        router("Office", flags=ENTERPRISE, strength=40),
        router("New", "pass", flags=SAE, strength=20),
        router("Secret", "password", hidden=True),
    )
    assert house.on == "Dixit"
    assert [(one.ssid.decode(), one.security, one.strength) for one in wifi.state.in_range] == [
        ("Mesh", "wpa-psk", 80),
        ("Café", "open", 50),
        ("Office", "unsupported", 40),
        ("New", "sae", 20),
    ]
    house.has(HOME)
    assert wifi.ask(Scan())
    assert [one.ssid for one in settled(wifi, "hotspot").in_range] == [b"Home"]


@pytest.mark.parametrize(
    ("there", "security"),
    [
        (router(b'caf\xe9 "$(x)"; \n', " spaces \\ and ü "), "wpa-psk"),
        (router("Open"), None),
        (router("New", "pass", flags=SAE), "sae"),
        (router("Secret", "password", hidden=True), "wpa-psk"),
    ],
)
def test_a_network_is_joined_and_saved_once_a_phone_has_followed(house, start, there, security):
    wifi, ssid = visiting(house, start, there, HOME), bytes.fromhex(there["ssid"])
    name, password = ssid.decode(errors="replace"), there["password"] or None
    wifi.note_visit()
    assert wifi.ask(JoinNetwork(ssid, there["password"]))
    assert settled(wifi, "joined").network == ssid
    assert wifi.outcomes() == [WifiOutcome(ssid, None)]
    assert (house.on, house.last_security, house.profiles) == (name, security, [(name, password, False)])
    wifi.note_visit()
    wait_for(lambda: house.profiles == [(name, password, True)])


@pytest.mark.parametrize(
    ("now", "password", "reason"),
    [
        ([HOME], "not the password", "password"),
        ([], "open sesame", "not_found"),
        ([HOME | {"dhcp": "refuses"}], "open sesame", "no_address"),
        ([HOME | {"dhcp": "hangs"}], "open sesame", "no_address"),
    ],
)
def test_a_failure_brings_the_hotspot_back_with_the_reason(house, start, monkeypatch, now, password, reason):
    monkeypatch.setattr(switching, "JOIN_SECONDS", 2)
    wifi = visiting(house, start, HOME)
    house.has(*now)
    assert wifi.ask(JoinNetwork(b"Home", password))
    assert settled(wifi, "hotspot").failure == WifiOutcome(b"Home", reason)
    assert (house.on, house.profiles, wifi.outcomes()) == ("Dixit", [], [WifiOutcome(b"Home", reason)])


def test_the_time_limits_add_up_to_less_than_a_minute():
    usual, back = WifiTiming(), switching.RETURN_SECONDS
    attempt = usual.poll + usual.reply + switching.SCAN_SECONDS + switching.JOIN_SECONDS
    assert attempt + back < 60
    # NetworkManager takes up to 30 seconds to give a network up.
    assert 30 + usual.poll + usual.search + back < 60


def test_a_wrong_password_for_another_network_leaves_it_where_it_was(house, start):
    wifi = at_home(house, start, router("Next door", "their password"))
    wifi.ask(JoinNetwork(b"Next door", "a bad guess"))
    assert settled(wifi, "joined").failure == WifiOutcome(b"Next door", "password")
    assert (house.on, house.profiles) == ("Home", [("Home", "open sesame", True)])


def test_a_changed_password_replaces_the_old_one_only_once_it_works(house, start):
    house.remember("Home", "the old password")
    wifi = visiting(house, start, HOME)
    for password in ("", "a bad guess"):
        wifi.ask(JoinNetwork(b"Home", password))
        assert settled(wifi, "hotspot").failure == WifiOutcome(b"Home", "password")
        assert house.profiles == [("Home", "the old password", True)]
    wifi.ask(JoinNetwork(b"Home", "open sesame"))
    settled(wifi, "joined")
    wifi.note_visit()
    wait_for(lambda: house.profiles == [("Home", "open sesame", True)])


def test_a_network_on_which_no_phone_arrives_is_left(house, start):
    wifi = visiting(house, start, router("Guests"), trial=0.2)
    wifi.ask(JoinNetwork(b"Guests", ""))
    settled(wifi, "hotspot", lambda state: state.failure)
    assert wifi.outcomes() == [WifiOutcome(b"Guests", None), WifiOutcome(b"Guests", "unreachable")]
    assert house.profiles == []


def test_the_home_network_is_not_on_trial_again_after_a_boot(house, start):
    house.has(HOME)
    house.install_hotspot()
    house.activate(house.remember_as_netplan_does("Home", "open sesame"))
    settled(start(trial=0), "joined")
    time.sleep(0.5)
    assert (house.on, [name for name, *_ in house.profiles]) == ("Home", ["Home"])


def test_the_hotspot_is_on_a_channel_that_every_country_allows():
    assert "\nchannel=6\n" in Hotspot().profile()


def test_after_a_router_reboot_the_hotspot_gives_way_but_not_during_a_game(house, start):
    wifi = at_home(house, start, hold=NEVER, looks=(0.05,))
    house.has()
    assert settled(wifi, "hotspot").failure == WifiOutcome(b"Home", "vanished")
    house.has(HOME)
    time.sleep(0.5)
    assert house.activations == ["Home", "Dixit"]
    wifi.hold(0)
    assert settled(wifi, "joined").failure is None
    assert wifi.outcomes() == [WifiOutcome(b"Home", "vanished"), WifiOutcome(b"Home", None)]


def test_the_hotspot_stays_up_for_a_guest_who_has_just_connected(house, start):
    house.has(HOME)
    house.remember("Home", "open sesame")
    house.activate(house.install_hotspot())
    wifi = start(hold=NEVER)
    wifi.note_visit()
    wifi.hold(0)
    settled(wifi, "hotspot")
    time.sleep(0.5)
    assert house.activations == ["Dixit"]


def test_forgetting_the_network_that_it_is_on_brings_the_hotspot(house, start):
    wifi = at_home(house, start)
    assert wifi.state.known == (b"Home",)
    wifi.ask(Forget(b"Home"))
    state = settled(wifi, "hotspot")
    assert (state.known, state.failure, house.profiles, wifi.outcomes()) == ((), None, [], [])


def test_one_request_is_served_at_a_time(house, start):
    wifi = visiting(house, start, HOME, reply=NEVER / 1000)
    assert [wifi.ask(JoinNetwork(b"Home", "open sesame")), wifi.ask(Scan())] == [True, False]
    assert (wifi.state.mode, wifi.state.network) == ("switching", b"Home")


def test_without_the_permission_it_says_so_and_stays_a_hotspot(house, start):
    wifi = visiting(house, start, HOME)
    house.forbid()
    wifi.ask(JoinNetwork(b"Home", "open sesame"))
    assert settled(wifi, "hotspot").failure == WifiOutcome(b"Home", "not_allowed")


def test_a_radio_that_is_off_is_reported_and_left_alone(house, start):
    house.install_hotspot()
    house.switch_radio(False)
    wifi = start()
    settled(wifi, "off")
    assert not wifi.ask(Scan()) and house.activations == []
    house.switch_radio(True)
    settled(wifi, "hotspot")


def test_without_the_hotspots_profile_the_network_is_not_touched(house, start):
    house.has(HOME)
    house.remember("Home", "open sesame")
    wifi = start()
    time.sleep(0.5)
    assert wifi.state is None and not wifi.ask(Forget(b"Home"))
    assert house.activations == [] and len(house.profiles) == 1


def test_a_network_that_its_owner_joins_only_on_request_is_left_alone(house, start):
    house.remember("Home", "open sesame", automatic=False)
    wifi = visiting(house, start, HOME)
    assert (wifi.state.known, house.activations) == ((b"Home",), ["Dixit", "Dixit"])


def test_a_password_is_not_shown_when_its_holder_is_printed():
    printed = repr([JoinNetwork(b"Home", "open sesame"), Hotspot(password="open sesame")])
    assert "sesame" not in printed
