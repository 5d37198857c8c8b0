"""Keeps the machine from going to sleep. To it, a table that never touches its keyboard is idle."""

from contextlib import ExitStack


class Awake:
    """For one thread: Windows ties the request to the thread that made it."""

    def __init__(self) -> None:
        self._held: ExitStack | None = None

    def hold(self, wanted: bool) -> None:
        if not wanted:
            self.close()
        elif self._held is None:
            from wakepy import keep  # Slow to import, and not needed to start.

            self._held = ExitStack()
            # A machine with no desktop has nobody to ask, and does not sleep.
            self._held.enter_context(keep.running(on_fail="pass"))

    def close(self) -> None:
        if self._held:
            self._held.close()
            self._held = None
