"""What a Linux user needs so that their service can do its work while nobody is logged in."""

import json
import os
from pathlib import Path

from companion.appliance.steps import Command, Step, delete, write
from companion.appliance.wifi import hotspot

_LINGERING = Path("/var/lib/systemd/linger")
_POWER_RULE = Path("/etc/polkit-1/rules.d/50-dixit-companion.rules")
_WIFI_RULE = Path("/etc/polkit-1/rules.d/48-dixit-companion-wifi.rules")
_POWER_OFF = ("org.freedesktop.login1.power-off", "org.freedesktop.login1.power-off-multiple-sessions")


def user() -> str:
    import pwd  # Not on Windows, where the `service` command must still load.

    return pwd.getpwuid(os.getuid()).pw_name


def steps() -> list[Step]:
    name = user()
    return [
        Step(
            "linger",
            "start at boot with nobody logged in",
            (Command(("loginctl", "enable-linger", name)),),
            (Command(("loginctl", "disable-linger", name)),),
        ),
        Step(
            "audio",
            "use sound cards with nobody logged in, from the next boot",
            (Command(("gpasswd", "--add", name, "audio")),),
            (Command(("gpasswd", "--delete", name, "audio")),),
        ),
        _polkit_step("power", "shut this machine down", _POWER_RULE, _POWER_OFF),
    ]


def wifi_step() -> Step:
    return _polkit_step("wifi", "change its Wi-Fi when a phone asks", _WIFI_RULE, hotspot.POLKIT_ACTIONS)


def _polkit_step(name: str, gain: str, path: Path, actions: tuple[str, ...]) -> Step:
    rule = (
        "polkit.addRule(function (action, subject) {\n"
        f"    var allowed = {json.dumps(actions)};\n"
        f"    if (subject.user == {json.dumps(user())} && allowed.indexOf(action.id) >= 0) {{\n"
        "        return polkit.Result.YES;\n"
        "    }\n"
        "});\n"
    )
    return Step(name, gain, (write(path, rule, "644"),), (delete(path),))


def held() -> set[str]:
    """The steps whose gain the user already has, and so must keep after an uninstall."""
    import grp

    name = user()
    members = [group.gr_mem for group in grp.getgrall() if group.gr_name == "audio"]
    has = {
        "linger": (_LINGERING / name).exists(),
        "audio": os.geteuid() == 0 or not members or name in members[0],
        "power": os.geteuid() == 0,
        "wifi": os.geteuid() == 0,
    }
    return {step for step, there in has.items() if there}
