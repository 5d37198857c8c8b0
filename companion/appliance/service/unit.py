"""The text of the systemd user unit."""

from collections.abc import Mapping, Sequence

from companion.appliance.steps import ServiceError

NAME = "dixit-companion.service"


def text(command: Sequence[str], environment: Mapping[str, str]) -> str:
    program, *arguments = map(_quote, command)
    # systemd expands variables in a command's arguments, and nowhere else.
    start = " ".join([program, *(argument.replace("$", "$$") for argument in arguments)])
    variables = " ".join(_quote(f"{name}={value}") for name, value in environment.items())
    # A user unit cannot wait for the network or for a sound card, so the program waits for both itself.
    return f"""\
[Unit]
Description=Dixit Companion
After=pipewire-pulse.service wireplumber.service pulseaudio.service
StartLimitIntervalSec=0

[Service]
ExecStart={start}
Environment={variables}
Restart=on-failure
RestartSec=3
KillMode=mixed
TimeoutStopSec=5
UMask=0077
LimitCORE=0

[Install]
WantedBy=default.target
"""


def _quote(word: str) -> str:
    if not word.isprintable():
        raise ServiceError(f"{word!r} holds a control character, which a systemd unit cannot.")
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'
