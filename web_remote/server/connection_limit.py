"""A limit on open connections that a crowd from one place cannot turn against everyone else."""

from collections.abc import Callable

HangUp = Callable[[], None]


class ConnectionLimit:
    """Each connection is known by the call that ends it. Over the limit, the largest crowd's oldest goes."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._crowds: dict[str, dict[HangUp, None]] = {}

    def add(self, address: str, hang_up: HangUp) -> None:
        self._crowds.setdefault(address, {})[hang_up] = None
        if sum(map(len, self._crowds.values())) > self._limit:
            self._end_oldest(max(self._crowds, key=lambda other: len(self._crowds[other])))

    def remove(self, address: str, hang_up: HangUp) -> None:
        crowd = self._crowds.get(address, {})
        crowd.pop(hang_up, None)
        if not crowd:
            self._crowds.pop(address, None)

    def end_all(self) -> None:
        while self._crowds:
            self._end_oldest(next(iter(self._crowds)))

    def _end_oldest(self, address: str) -> None:
        hang_up = next(iter(self._crowds[address]))
        self.remove(address, hang_up)
        hang_up()
