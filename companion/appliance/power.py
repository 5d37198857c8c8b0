"""Switches the machine off."""

import subprocess
import sys

_SECONDS = 15
#: Tried in order. None may ask for a password, since nobody is at a keyboard.
_COMMANDS = {
    "linux": (("systemctl", "--no-ask-password", "poweroff"), ("sudo", "-n", "systemctl", "poweroff")),
    "darwin": (("osascript", "-e", 'tell application "System Events" to shut down'),),
    "win32": (("shutdown", "/s", "/t", "0"),),
}


class PowerError(Exception):
    """The machine would not switch off. The message names the cause."""


def shut_down() -> None:
    """Ask the system to power off, and return once it has agreed. It then ends this program too."""
    causes = []
    for command in _COMMANDS.get(sys.platform, ()):
        try:
            result = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS, check=False
            )
        except (OSError, subprocess.TimeoutExpired):
            causes.append(f"{command[0]} is missing or does not answer")
            continue
        if result.returncode == 0:
            return
        causes.append(result.stderr.decode(errors="replace").strip().rstrip(".") or f"{command[0]} refused")
    cause = "; ".join(causes) or "this system is not supported"
    message = f"The machine could not be shut down ({cause})."
    if sys.platform == "linux":
        message += " `dixit-companion service install` gives it the permission."
    raise PowerError(message)
