import configparser
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from companion.appliance.service import permissions, unit
from companion.cli.commands import service as command
from tests.appliance.house import House
from tests.appliance.stand_ins import StandIns
from tests.needs import need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the service is for Linux")

ANALYZE = shutil.which("systemd-analyze")


@pytest.fixture(autouse=True)
def system(tmp_path, monkeypatch):
    """An ordinary user of a fresh machine. The download and the doctor have tests of their own."""
    system = StandIns(tmp_path, monkeypatch)
    system.fetched, system.well = [], True
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "my 100% home"))
    system.unit = tmp_path / "my 100% home/systemd/user/dixit-companion.service"
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(permissions, "user", lambda: "ana")
    monkeypatch.setattr(command, "fetch_for", lambda *words, **_: system.fetched.append(words))
    monkeypatch.setattr(command, "examine", lambda options: system.well)
    return system


def run(*words):
    return CliRunner().invoke(command.service, words, catch_exceptions=False)


def test_install_fetches_the_models_and_starts_the_appliance_at_boot(system):
    assert run("install", "--lang", "EN", "--mic", "Jabra").exit_code == 0
    assert system.fetched == [("en", "auto", "auto", True, True)]
    text = system.unit.read_text()
    assert 'dixit-companion" "play" "--appliance" "--lang=en" "--mic=Jabra"\n' in text
    assert "Restart=on-failure" in text and "WantedBy=default.target" in text
    calls = system.calls()
    assert calls[:2] == ["sudo loginctl enable-linger ana", "sudo gpasswd --add ana audio"]
    assert calls[-2:] == [
        f"systemctl --user {verb} dixit-companion.service" for verb in ("enable", "restart")
    ]
    assert 'subject.user == "ana"' in system.fed()


def test_systemd_finds_nothing_wrong_with_the_unit(system, tmp_path):
    need("systemd-analyze", ANALYZE)
    run("install", "--speaker", 'Ana\'s "50%" $peaker \\ ; one')
    environment = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path), "SYSTEMD_LOG_TARGET": "console"}
    verify = [ANALYZE, "--user", "--man=no", "verify", shutil.copy(system.unit, tmp_path)]
    result = subprocess.run(verify, env=environment, capture_output=True, text=True)
    assert result.returncode == 0 and "dixit-companion" not in result.stderr
    dump = subprocess.run(
        verify, env=environment | {"SYSTEMD_LOG_LEVEL": "debug"}, capture_output=True, text=True
    )
    assert f"Environment: XDG_CONFIG_HOME={tmp_path}/my 100% home\n" in dump.stdout
    assert r'''"--speaker=Ana's \"50%\" \$\$peaker \\ ; one"''' in dump.stdout


def test_a_new_line_cannot_add_to_the_unit(system):
    result = run("install", "--mic", "x\rExecStartPost=/bin/true")
    assert result.exit_code == 1 and "control character" in result.stderr
    assert not system.unit.exists() and system.calls() == []


def test_uninstall_takes_back_each_step(system):
    run("install", "--hotspot")
    written = [call.split()[-1] for call in system.calls() if call.startswith("sudo install")]
    assert run("uninstall").exit_code == 0
    calls = system.calls()
    assert calls[0] == f"systemctl --user disable --now {unit.NAME}" and not system.unit.exists()
    assert {"sudo loginctl disable-linger ana", "sudo gpasswd --delete ana audio"} < set(calls)
    assert len(written) == 3 and all(f"sudo rm -f {path}" in calls for path in written)
    assert "No service is installed" in run("uninstall").output and system.calls() == []


def test_uninstall_leaves_what_the_user_had_before(system, monkeypatch):
    monkeypatch.setattr(permissions, "held", lambda: {"linger", "audio"})
    run("install")
    run("uninstall")
    assert not [call for call in system.calls() if "linger" in call or "gpasswd" in call]


def test_the_hotspot_gives_way_to_known_networks_and_its_password_is_in_no_command(system, monkeypatch):
    monkeypatch.setattr(permissions, "held", lambda: {"power", "wifi"})
    result = run("install", "--hotspot-name", "Zoë; table", "--hotspot-password", "eight rabbits")
    profile = configparser.ConfigParser()
    profile.read_string(system.fed())
    assert (profile["wifi"]["mode"], profile["ipv4"]["method"]) == ("ap", "shared")
    assert profile["connection"].getint("autoconnect-priority") < 0
    assert bytes(map(int, profile["wifi"]["ssid"].split(";")[:-1])).decode() == "Zoë; table"
    assert profile["wifi-security"]["psk"] == "eight\\srabbits"
    assert "eight rabbits" in result.output and "rabbits" not in " ".join(system.calls())


def test_installing_again_keeps_the_hotspot_unless_told_not_to(system):
    assert "--hotspot" in run("install").output
    run("install", "--hotspot")
    system.calls()
    run("install")
    assert [call.split()[2] for call in system.calls()] == ["stop", "daemon-reload", "enable", "restart"]
    run("install", "--no-hotspot")
    assert any(call.startswith("sudo rm -f /etc/NetworkManager") for call in system.calls())


@pytest.mark.parametrize("words", [("--hotspot-password", "short"), ("--hotspot-name", "ë" * 17)])
def test_a_hotspot_that_wifi_would_not_allow_is_refused_first(system, words):
    result = run("install", *words)
    assert result.exit_code == 1 and "must be" in result.stderr
    assert system.calls() == system.fetched == []


def test_a_failed_doctor_does_not_stop_the_install(system):
    system.well = False
    assert "all the same" in run("install").output and system.unit.exists()


def test_a_refused_step_is_named_and_is_tried_again_next_time(system):
    system.answer("sudo", "ana is not in the sudoers file")
    result = run("install")
    assert (
        result.exit_code == 1 and "cannot yet start at boot" in result.output and "sudoers" in result.output
    )
    system.answer("sudo")
    system.calls()
    assert run("install").exit_code == 0 and "sudo loginctl enable-linger ana" in system.calls()


def test_a_dry_run_changes_nothing(system):
    assert "# sudo loginctl enable-linger ana" in run("install", "--dry-run", "--hotspot").output
    assert not system.unit.exists() and system.calls() == system.fetched == []


def test_without_systemd_it_says_what_to_do_instead(system):
    (system.folder / "systemctl").unlink()
    result = run("install")
    assert result.exit_code == 1 and "dixit-companion play" in result.stderr


def test_under_sudo_it_does_not_install_for_root(system, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setenv("SUDO_USER", "ana")
    assert "without sudo" in run("install").stderr and system.calls() == []


@pytest.fixture
def house(system, monkeypatch):
    with monkeypatch.context() as real:
        real.setenv("PATH", os.defpath)
        real.setattr(os, "geteuid", os.getuid)
        house = House().__enter__()
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", house.env["DBUS_SYSTEM_BUS_ADDRESS"])
    # The bus checks who is calling.
    monkeypatch.setattr("jeepney.auth.os", SimpleNamespace(geteuid=os.getuid))
    yield house
    house.__exit__()


def test_with_a_hotspot_the_service_may_change_the_wifi_and_the_card_stays_valid(system, house):
    first = run("install", "--hotspot")
    assert first.exit_code == 0 and "card --address 10.42.0.1 --port=8000 --wifi=Dixit" in first.output
    assert "org.freedesktop.NetworkManager.settings.modify.system" in system.fed()
    system.calls()
    assert run("install", "--hotspot").exit_code == 0
    assert not [call for call in system.calls() if call.startswith("sudo")]
    run("install", "--no-hotspot")
    assert "sudo rm -f /etc/polkit-1/rules.d/48-dixit-companion-wifi.rules" in system.calls()


def test_a_pi_whose_radio_is_off_needs_its_country_and_success_is_not_taken_on_trust(system, house):
    system.answer("raspi-config")
    house.switch_radio(False)
    refused = run("install", "--hotspot")
    assert refused.exit_code == 1 and "--country GB" in refused.stderr and system.calls() == []

    still_off = run("install", "--hotspot", "--country", "fr")
    assert {"sudo raspi-config nonint do_wifi_country FR", "sudo nmcli radio wifi on"} < set(system.calls())
    assert still_off.exit_code == 1 and "radio is switched off" in still_off.stderr

    house.switch_radio(True)
    assert run("install", "--hotspot").exit_code == 0


def test_without_networkmanager_running_the_hotspot_is_not_called_a_success(system):
    result = run("install", "--hotspot")
    assert result.exit_code == 1 and "cannot appear yet" in result.stderr and system.unit.exists()


def test_only_root_can_read_the_hotspots_password(system):
    run("install", "--hotspot")
    [written] = [call for call in system.calls() if call.endswith(".nmconnection")]
    assert written.startswith("sudo install -D -m 600 ")


def test_systemd_does_not_take_a_dollar_in_an_option_for_a_variable(system):
    run("install", "--mic", "$HOME")
    assert '"--mic=$$HOME"' in system.unit.read_text()
