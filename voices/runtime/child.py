"""A child process that is started again whenever it crashes or hangs."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import time
from asyncio.subprocess import Process
from collections.abc import Callable
from contextlib import suppress

from voices import wire
from voices.messages import Health, Worker
from voices.timeouts import timeout

_log = logging.getLogger(__name__)

_LOADING_SECONDS = 90
_SILENT_SECONDS = {"microphone": 4, "speaker": 4, "recogniser": 20, "voice": 15}
#: The wait before each new try, while tries keep failing.
_BACKOFF_SECONDS = (0.2, 1, 2, 5, 15, 30)
#: A child that lived for this long was no failed try.
_SETTLED_SECONDS = 20
_DYING_SECONDS = 0.3
_ENVIRONMENT = {
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
}


class Child:
    """Runs `voices.workers.PART`. `receive` gets its messages, and a `Health` at each change of state."""

    def __init__(self, part: Worker, receive: Callable[[object], None]) -> None:
        self.health = Health(part, "off")
        #: What it was started with, or `None` while it is not wanted.
        self.setup: object = None
        self._part = part
        self._receive = receive
        self._task: asyncio.Task[None] | None = None
        self._pipe: asyncio.StreamWriter | None = None
        # The last process must have let go of its device before the next opens it.
        self._one_at_a_time = asyncio.Lock()

    @property
    def working(self) -> bool:
        return self.health.state in ("ok", "behind")

    @property
    def starting(self) -> bool:
        return self.health.state == "starting"

    def run(self, setup: object) -> None:
        """Have it running with `setup`."""
        if self._task and setup == self.setup:
            return
        self.suspend()
        self.setup = setup
        self._task = asyncio.create_task(self._keep_alive())
        self._report(Health(self._part, "starting"))

    def stop(self, missing: str = "") -> None:
        """End it, because it is not wanted or because what it needs is `missing`."""
        self.suspend()
        self.setup = None
        self._report(Health(self._part, "missing" if missing else "off", missing))

    def suspend(self) -> None:
        """End it for now. The next `run` starts it again."""
        if self._task:
            self._task.cancel()
        self._task = None
        self._pipe = None

    def send(self, message: object) -> None:
        """Never blocks. A child that is not running gets nothing."""
        if self._pipe and not self._pipe.is_closing():
            self._pipe.write(wire.pack(message))

    async def _keep_alive(self) -> None:
        failures = 0
        while True:
            born = time.monotonic()
            async with self._one_at_a_time:
                cause = await self._run_once()
            # A child that gave its own reason knew better.
            if self.health.state not in ("missing", "failed"):
                detail = f"The {self._part} {cause}, and is being started again."
                self._report(Health(self._part, "failed", detail))
            if time.monotonic() - born > _SETTLED_SECONDS:
                failures = 0
            await asyncio.sleep(_BACKOFF_SECONDS[failures])
            failures = min(failures + 1, len(_BACKOFF_SECONDS) - 1)

    async def _run_once(self) -> str:
        """Returns what became of the process."""
        try:
            process = await _spawn(self._part)
        except OSError as error:
            return f"could not be started ({error})"
        try:
            self._pipe = process.stdin
            self.send(self.setup)
            self._take(await _read(process, _LOADING_SECONDS))
            while True:
                self._take(await _read(process, _SILENT_SECONDS[self._part]))
        except TimeoutError:
            return "stopped answering"
        except (EOFError, OSError, pickle.UnpicklingError):
            return "stopped unexpectedly"
        finally:
            self._pipe = None
            await _kill(process)

    def _take(self, message: object) -> None:
        if isinstance(message, Health):
            self._report(message)
        else:
            self._pass_on(message)

    def _report(self, health: Health) -> None:
        if health != self.health:
            self.health = health
            self._pass_on(health)

    def _pass_on(self, message: object) -> None:
        try:
            self._receive(message)
        except Exception:
            # It must not end the task that keeps the child alive.
            _log.exception("A fault in the sound system")


async def _spawn(part: Worker) -> Process:
    # ALSA and the engines chatter. What matters comes back as a `Health`.
    errors = None if os.environ.get("DIXIT_SOUND_LOG") else subprocess.DEVNULL
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "voices.workers", part),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        env=os.environ | _ENVIRONMENT,
        # Out of reach of the terminal's Ctrl-C, which is for the parent to act on.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


async def _read(process: Process, seconds: float) -> object:
    assert process.stdout
    # A read from a full buffer never yields, and would miss that the last message has ended this child.
    await asyncio.sleep(0)
    async with asyncio.timeout(timeout(seconds)):
        (size,) = wire.HEADER.unpack(await process.stdout.readexactly(wire.HEADER.size))
        return pickle.loads(await process.stdout.readexactly(size))


async def _kill(process: Process) -> None:
    """A child keeps nothing that is worth a gentler end."""
    has_gone = process.stdout and process.stdout.at_eof()
    if not has_gone:
        with suppress(ProcessLookupError):
            process.kill()
    with suppress(TimeoutError):
        await asyncio.wait_for(process.communicate(), _DYING_SECONDS)
