"""The real program and `wakepy`, against a mock of GNOME's session on a message bus of its own."""

from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection

from tests.appliance.house import mock_bus
from tests.running import Running, wait_for

NAME, PATH = "org.gnome.SessionManager", "/org/gnome/SessionManager"
SUSPEND = 4


def test_the_machine_is_kept_awake_while_a_game_is_in_play_and_no_longer(tmp_path):
    with mock_bus("SESSION", NAME, PATH, NAME) as env, open_dbus_connection(*env.values()) as bus:

        def mock(method, signature=None, *body):
            address = DBusAddress(PATH, NAME, "org.freedesktop.DBus.Mock")
            return bus.send_and_get_reply(new_method_call(address, method, signature, body)).body

        def calls():
            return [(name, arguments[-1][1]) for _, name, arguments in mock("GetCalls")[0]]

        wait_for(lambda: not mock("AddMethod", "sssss", NAME, "Inhibit", "susu", "u", "ret = 7"))
        mock("AddMethod", "sssss", NAME, "Uninhibit", "u", "", "")
        with Running(tmp_path, env=env) as table:
            ana, *_ = table.seat("Ana", "Ben", "Mia")
            ana.act("start", storyteller=ana.seat)
            assert wait_for(calls) == [("Inhibit", SUSPEND)]
            ana.act("end")
            wait_for(lambda: calls()[1:] == [("Uninhibit", 7)])
