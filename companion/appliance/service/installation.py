"""Puts the service on a Linux machine, and takes off again exactly what it put there."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from platformdirs import user_config_path

from companion.appliance.service import permissions, unit
from companion.appliance.steps import Command, ServiceError, Step
from companion.appliance.wifi.hotspot import Hotspot


class Installation:
    """What stops the whole is a `ServiceError`. A step that fails is told to `say`, and counted."""

    def __init__(self, say: Callable[[str], None]) -> None:
        if sys.platform != "linux" or not shutil.which("systemctl"):
            raise ServiceError("The service needs Linux with systemd. Here, run `dixit-companion play`.")
        if os.geteuid() == 0 and os.environ.get("SUDO_USER", "root") != "root":
            raise ServiceError("Run this without sudo: the service is your own, and asks when it needs root.")
        self.unit_file = user_config_path("systemd") / "user" / unit.NAME
        self.failures = 0
        self._say = say
        #: Holds an empty file for each step that was done here.
        self._receipts = user_config_path("dixit-companion") / "service"

    def has(self, step: str) -> bool:
        return (self._receipts / step).exists()

    def steps(self, with_wifi: bool) -> list[Step]:
        """The permissions that are left to get as root."""
        held = permissions.held()
        wanted = permissions.steps()
        if with_wifi:
            wanted.append(permissions.wifi_step())
        return [step for step in wanted if step.name not in held and not self.has(step.name)]

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Frees the port and the sound card of an earlier installation."""
        installed = self.unit_file.exists()
        if installed:
            with suppress(ServiceError):
                _systemctl("stop", unit.NAME)
        try:
            yield
        except BaseException:
            if installed:
                with suppress(ServiceError):
                    _systemctl("start", unit.NAME)
            raise

    def install(self, text: str, steps: list[Step]) -> None:
        with _file_errors():
            self.unit_file.parent.mkdir(parents=True, exist_ok=True)
            self.unit_file.write_text(text, encoding="utf-8")
            self._say(f"Wrote {self.unit_file}.")
            for step in steps:
                if self._run(step.do, f"The companion cannot yet {step.gain}"):
                    self._record(step)
                    self._say(f"The companion can now {step.gain}.")
        try:
            _systemctl("daemon-reload")
            _systemctl("enable", unit.NAME)
            _systemctl("restart", unit.NAME)
        except ServiceError as error:
            raise ServiceError(
                f"The service is not running: {error}. Log in as this user, not through su, and try again."
            ) from error

    def drop_hotspot(self) -> None:
        self._undo(permissions.wifi_step())
        self._undo(Hotspot().step())

    def uninstall(self) -> bool:
        """Returns whether there was anything to take off."""
        possible = (*permissions.steps(), permissions.wifi_step(), Hotspot().step())
        steps = [step for step in possible if self.has(step.name)]
        installed = self.unit_file.exists()
        if installed:
            stop = Command(("systemctl", "--user", "disable", "--now", unit.NAME), root=False)
            self._run((stop,), "The service may still be running")
            with _file_errors():
                (self.unit_file.parent / "default.target.wants" / unit.NAME).unlink(missing_ok=True)
                self.unit_file.unlink()
            with suppress(ServiceError):
                _systemctl("daemon-reload")
        # The hotspot goes last, since this may be typed over it.
        for step in steps:
            self._undo(step)
        return installed or bool(steps)

    def _record(self, step: Step) -> None:
        if step.undo:
            self._receipts.mkdir(parents=True, exist_ok=True)
            (self._receipts / step.name).touch()

    def _undo(self, step: Step) -> None:
        if self.has(step.name) and self._run(step.undo, f"The companion can still {step.gain}"):
            with _file_errors():
                (self._receipts / step.name).unlink()

    def _run(self, commands: tuple[Command, ...], loss: str) -> bool:
        try:
            for command in commands:
                command.run()
        except ServiceError as error:
            self.failures += 1
            self._say(f"{loss}: {error}.")
            return False
        return True


def _systemctl(*words: str) -> None:
    Command(("systemctl", "--user", *words), root=False).run()


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ServiceError(f"{error.filename} cannot be changed ({error.strerror}).") from error
