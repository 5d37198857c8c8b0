"""The whole program at a friend's house, with a mock NetworkManager."""

import json
import os
import time
from contextlib import closing
from unittest import mock

import psutil
import pytest

from companion.appliance.network import addresses
from companion.appliance.wifi.keeper import JoinNetwork, Wifi, WifiTiming
from companion.cli.joining import address_watch
from companion.game import actions
from companion.live.session import Session, Surroundings
from companion.table.table import Table
from tests.appliance.house import ENTERPRISE, House, router
from tests.running import Running, game_of, wait_for
from tests.sound_card import SoundCard
from voices.setup import SoundSetup

PASSWORD, GUESS = "open sesame 123", "a wrong guess 456"
ODD_NAME = b"<b>{name}\x1b[2J\xff"
API = "/api/wifi?code=TEST"


@pytest.fixture
def house():
    with House() as house:
        house.has(router("Home", PASSWORD), router(ODD_NAME, PASSWORD), router("Office", flags=ENTERPRISE))
        house.install_hotspot()
        yield house


def settled(table, mode):
    return wait_for(lambda: (wifi := table.call(API))["mode"] == mode and wifi)


def appliance(folder, house):
    """Just before the hotspot comes up, when the radio can still see."""
    house.scan()
    return Running(folder, "--appliance", env=house.env)


def test_a_game_survives_a_wrong_password_and_a_move_and_no_password_gets_out(tmp_path, house):
    with appliance(tmp_path, house) as table:
        table.until(lambda view: view["status"]["invitation"]["wifi"])
        house.activate(house.hotspot)
        listed = settled(table, "hotspot")["in_range"]
        assert [one["name"] for one in listed] == ["Home", "<b>{name}\ufffd[2J\ufffd", "Office"]
        ana, _, _ = table.seat("Ana", "Ben", "Mia")
        ana.act("start", storyteller=ana.seat)
        table.play_round()
        game, shown = game_of(table.view()), []

        join = {"do": "join", "id": ODD_NAME.hex()}
        status, refusal = table.request(API, join | {"password": PASSWORD})
        assert (status, refusal["error"]) == (403, "seat_needed")
        shown.append(table.call("/api/wifi", join | {"password": GUESS}, ana.token))
        shown.append(settled(table, "hotspot"))
        assert shown[-1]["failure"]["reason"] == "password" and house.on == "Dixit"

        shown.append(table.call("/api/wifi", join | {"password": PASSWORD}, ana.token))
        shown.append(settled(table, "joined"))
        with table.stream(ana.token) as stream:
            shown.append(stream.next())
        wait_for(lambda: house.profiles[0][1:] == (PASSWORD, True))
        assert game_of(table.view()) == game
        assert psutil.Process(table.process.pid).children() == []
    kept = b"".join(path.read_bytes() for path in table.data_dir.iterdir()).decode("latin-1")
    for place in (json.dumps(shown), table.output, kept):
        assert PASSWORD not in place and GUESS not in place
    assert not any(secret in table.output for secret in ("\x1b[2J", "TEST", "Ana", "a long way home"))


def test_requests_that_cannot_work_are_refused_with_the_cause_and_change_nothing(tmp_path, house):
    home, office = b"Home".hex(), b"Office".hex()
    with appliance(tmp_path, house) as table:
        table.until(lambda view: view["status"]["invitation"]["wifi"])
        for body, error in [
            ({"do": "join", "id": home, "password": "short"}, "wifi_password"),
            ({"do": "join", "id": home, "password": "x" * 64}, "wifi_password"),
            ({"do": "join", "id": home, "password": "with a \0 in it"}, "wifi_password"),
            ({"do": "join", "id": home, "password": 12345678}, "bad_field"),
            ({"do": "join", "id": home}, "wifi_password"),
            ({"do": "join", "id": office, "password": PASSWORD}, "wifi_unsupported"),
            ({"do": "join", "id": "Home"}, "bad_field"),
            ({"do": "join", "name": "ë" * 17}, "wifi_name"),
            ({"do": "join", "name": ""}, "wifi_name"),
            ({"do": "join"}, "bad_field"),
            ({"do": "forget", "name": "Dixit"}, "wifi_unknown"),
            ({"do": "reboot"}, "bad_field"),
        ]:
            assert table.request(API, body)[1]["error"] == error, body
        assert table.request("/api/wifi", {"do": "scan"})[0] == 401
        assert table.request("/api/wifi?code=NOPE")[0] == 403
    assert house.profiles == [] and set(house.activations) <= {"Dixit"}


def test_only_an_appliance_lets_a_phone_near_its_wifi(tmp_path, house):
    with Running(tmp_path, env=house.env) as table:
        for body in (None, {"do": "join", "name": "Home", "password": PASSWORD}):
            status, refusal = table.request(API, body)
            assert (status, refusal["error"]) == (403, "no_wifi_setup")
        assert table.view()["status"]["invitation"]["wifi"] is None
    assert house.activations == []


def test_the_narrator_says_what_to_do_why_it_failed_and_the_new_address(tmp_path, house, monkeypatch):
    leases = {"Dixit": ["10.42.0.1"], "Home": ["192.168.1.23"], "": []}
    monkeypatch.setattr(addresses, "ranked", lambda: leases[house.on])
    monkeypatch.setattr(address_watch, "Announcer", lambda port: mock.Mock(announced=False))
    house.activate(house.hotspot)
    wifi, said = Wifi(WifiTiming(poll=0.02, reply=0, search=0.1, looks=(0, 0.05))), []
    sound = SoundSetup(None, voice="system", models=tmp_path)
    with (
        SoundCard() as card,
        mock.patch.dict(os.environ, card.env | house.env),
        closing(Table(tmp_path, "TEST")) as table,
    ):
        session = Session(table, Surroundings(sound, shut_down=lambda: None, wifi=wifi))
        # Each line is noted as it is queued, so that nobody need sit through them.
        prepare = session.sound_control.sound.prepare
        session.sound_control.sound.prepare = lambda text, *how: (said.append(text), prepare(text, *how))
        door = address_watch.AddressWatch(session, mock.Mock(), "0.0.0.0", 8000, None)

        def hears(*parts):
            def heard():
                door.refresh()
                return all(part in " ".join(said) for part in parts)

            wait_for(heard, 60, what=lambda: f"{parts} in {said}")
            said.clear()

        session.start()
        wifi.start()
        try:
            hears("Join my own Wi-Fi, Dixit", "open 10 dot 42 dot 0 dot 1")
            wait_for(lambda: wifi.ask(JoinNetwork(b"Home", GUESS)), 60)
            hears("That was not the password for Home.", "Join my own Wi-Fi")
            wait_for(lambda: wifi.ask(JoinNetwork(b"Home", PASSWORD)))
            hears("I am now on the Wi-Fi Home.", "open 192 dot 168 dot 1 dot 23")
            with session.locked():
                session.apply(actions.AddPlayer("Ana"))
            door.refresh()
            house.has()
            hears("I have lost the Wi-Fi Home.", "open 10 dot 42")
            # Someone has just sat down, so the hotspot is not taken down to look for the router.
            before = house.activations
            time.sleep(0.5)
            assert house.activations == before
        finally:
            wifi.stop()
            session.stop()
