"""A child's end of the pipes to its parent, without which it does not go on living."""

import ctypes
import os
import pickle
import queue
import signal
import sys
import threading
import time

from voices.wire import HEADER, Pulse, pack

_PULSE_SECONDS = 1.0
_PR_SET_PDEATHSIG = 1


class Link:
    def __init__(self) -> None:
        _bind_to_parent()
        self._in, self._out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        # Libraries print, and that must not land among the messages.
        os.dup2(2, 1)
        # On Windows, loading numpy looks at the standard input, and hangs if a thread is reading that pipe.
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.close(nothing)
        self._inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._last_word = 0.0
        threading.Thread(target=self._read, daemon=True).start()
        self.setup = self._inbox.get()

    @property
    def idle(self) -> bool:
        """Whether no message is waiting."""
        return self._inbox.empty()

    def send(self, message: object) -> None:
        """From the main thread only: it is that thread's pulse which the parent wants."""
        self._out.write(pack(message))
        self._out.flush()
        self._last_word = time.monotonic()

    def post(self, message: object) -> None:
        """From any thread, to come out of `receive`."""
        self._inbox.put(message)

    def receive(self) -> object:
        """The next message, or `None` after a second without one."""
        if time.monotonic() - self._last_word > _PULSE_SECONDS:
            self.send(Pulse())
        try:
            return self._inbox.get(timeout=_PULSE_SECONDS)
        except queue.Empty:
            return None

    def _read(self) -> None:
        try:
            while True:
                (size,) = HEADER.unpack(self._in.read(HEADER.size))
                self._inbox.put(pickle.loads(self._in.read(size)))
        finally:
            os._exit(0)


def _bind_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        # A core dump would put the microphone's audio on disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        # The end of the pipe goes unnoticed while a library hangs with the interpreter's lock.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
