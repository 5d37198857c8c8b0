"""A child process that is started again whenever it crashes or hangs."""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from voices.messages import Health, Worker
from voices.runtime.loop import Loop
from voices.timeouts import timeout

_LOADING_SECONDS = 90
_SILENT_SECONDS = {"microphone": 4, "speaker": 4, "recogniser": 20, "voice": 15}
#: The wait before each new try, while tries keep failing.
_BACKOFF_SECONDS = (0.2, 1, 2, 5, 15, 30)
_SETTLED_SECONDS = 20
_ENVIRONMENT = {
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
}


class Child:
    """Runs `voices.workers.PART`. `receive` gets its messages, and a `Health` at each change of state."""

    def __init__(self, part: Worker, loop: Loop, receive: Callable[[object], None]) -> None:
        self.health = Health(part, "off")
        #: What it was started with, or `None` while it is not wanted.
        self.setup: object = None
        self._loop, self._receive = loop, receive
        self._process: _Process | None = None
        self._failures = 0
        self._tries = 0
        self._suspended = False

    @property
    def working(self) -> bool:
        return self.health.state in ("ok", "behind")

    def run(self, setup: object) -> None:
        """Have it running with `setup`."""
        if setup != self.setup or self._suspended:
            self.setup, self._suspended, self._failures = setup, False, 0
            self._spawn()
            if self._process:
                self._report(Health(self.health.part, "starting"))

    def stop(self, missing: str = "") -> None:
        """End it, because it is not wanted or because what it needs is `missing`."""
        self.setup = None
        self._end()
        self._report(Health(self.health.part, "missing" if missing else "off", missing))

    def suspend(self) -> None:
        """End it for now. The next `run` starts it again."""
        if self.setup is not None:
            self._suspended = True
            self._end()

    def send(self, message: object) -> None:
        """Never blocks. A child that is not running gets nothing."""
        if self._process:
            self._process.outbox.put(message)

    def _spawn(self) -> None:
        self._end()
        try:
            process = self._process = _Process(self.health.part)
        except OSError as error:
            self._fail(f"could not be started ({error})")
            return
        process.outbox.put(self.setup)
        process.listen(lambda message: self._loop.post(partial(self._take, process, message)))
        self._watch(process)

    def _take(self, process: "_Process", message: object) -> None:
        if process is not self._process:
            return
        process.loaded = True
        if message is None:
            self._fail("stopped unexpectedly")
        elif isinstance(message, Health):
            self._report(message)
        else:
            self._receive(message)

    def _watch(self, process: "_Process") -> None:
        if process is not self._process:
            return
        limit = timeout(_SILENT_SECONDS[self.health.part] if process.loaded else _LOADING_SECONDS)
        if time.monotonic() - process.last_word > limit:
            self._fail("stopped answering")
        else:
            self._loop.after(1, partial(self._watch, process))

    def _fail(self, what: str) -> None:
        if self._process and time.monotonic() - self._process.born > _SETTLED_SECONDS:
            self._failures = 0
        self._end()
        # A child that gave its own reason knew better.
        if self.health.state not in ("missing", "failed"):
            part = self.health.part
            self._report(Health(part, "failed", f"The {part} {what}, and is being started again."))
        tries = self._tries
        delay = _BACKOFF_SECONDS[min(self._failures, len(_BACKOFF_SECONDS) - 1)]
        self._failures += 1
        self._loop.after(
            delay, lambda: self._spawn() if tries == self._tries and self.setup is not None else None
        )

    def _end(self) -> None:
        self._tries += 1
        if self._process:
            self._process.end()
            self._process = None

    def _report(self, health: Health) -> None:
        if health != self.health:
            self.health = health
            self._receive(health)


class _Process:
    """One life of a child, with a thread for each pipe, so that a hung child holds up nobody."""

    def __init__(self, part: Worker) -> None:
        self.born = self.last_word = time.monotonic()
        self.loaded = False
        self.outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "voices.workers", part],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # ALSA and the engines chatter. What matters comes back as a `Health`.
            stderr=None if os.environ.get("DIXIT_SOUND_LOG") else subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            # Out of reach of the terminal's Ctrl-C, which is for the parent to act on.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        threading.Thread(target=self._write, name=f"to {part}", daemon=True).start()

    def listen(self, deliver: Callable[[object], None]) -> None:
        """Deliver each message, and then `None`."""
        threading.Thread(target=self._read, args=(deliver,), daemon=True).start()

    def end(self) -> None:
        # A child keeps nothing that is worth a gentler end.
        self._popen.kill()
        self.outbox.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(0.15)

    def _write(self) -> None:
        assert self._popen.stdin
        with suppress(OSError), self._popen.stdin as pipe:
            while (message := self.outbox.get()) is not None:
                pipe.write(pickle.dumps(message))
                pipe.flush()

    def _read(self, deliver: Callable[[object], None]) -> None:
        assert self._popen.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._popen.stdout as pipe:
            while True:
                message = pickle.load(pipe)
                self.last_word = time.monotonic()
                deliver(message)
        deliver(None)
        self._popen.wait()
