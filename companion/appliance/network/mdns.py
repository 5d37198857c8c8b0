"""Answers to a `.local` name, which stays the same when the router hands out another address."""

import logging
import queue
import threading
from collections.abc import Sequence
from contextlib import ExitStack

_log = logging.getLogger(__name__)

#: The name of the first companion on a network. The next is `dixit-2.local`, and so on.
NAME = "dixit.local"

_SERVICE = "_http._tcp.local."
_MOST_COMPANIONS = 9
_RETRY_SECONDS = 30
_GOODBYE_SECONDS = 0.5


class Announcer:
    """Sends nothing until it is given an address. No method raises, and only `stop` waits."""

    def __init__(self, port: int) -> None:
        #: Changes only where another companion turns out to have it.
        self.name = NAME
        #: Whether the network is being answered just now.
        self.announced = False
        self._port = port
        self._addresses: tuple[str, ...] = ()
        self._changes: queue.SimpleQueue[tuple[str, ...] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="mdns", daemon=True)
        self._thread.start()

    def update(self, addresses: Sequence[str]) -> None:
        """Announce the first of these IPv4 addresses, on its own network. Free if nothing has changed."""
        # A phone that was also told of a container's or a VPN's address might try that one.
        best = tuple(addresses[:1])
        if best != self._addresses:
            self._addresses = best
            self._changes.put(best)

    def stop(self) -> None:
        self._changes.put(None)
        self._thread.join(_GOODBYE_SECONDS)

    def _run(self) -> None:
        addresses: tuple[str, ...] | None = ()
        while addresses is not None:
            with ExitStack() as announcement:
                self.announced = bool(addresses) and self._announce(addresses, announcement)
                failed = addresses and not self.announced
                retry_after = _RETRY_SECONDS if failed else None
                try:
                    addresses = self._changes.get(timeout=retry_after)
                except queue.Empty:
                    continue
                self.announced = False

    def _announce(self, addresses: tuple[str, ...], announcement: ExitStack) -> bool:
        # Slow to import, and the table must not wait for it.
        import zeroconf

        try:
            responder = announcement.enter_context(zeroconf.Zeroconf(interfaces=list(addresses)))
            for number in range(1, _MOST_COMPANIONS + 1):
                host = NAME.removesuffix(".local")
                if number > 1:
                    host += f"-{number}"
                # The library defends only a service's name, so the host takes the same one.
                service = zeroconf.ServiceInfo(
                    _SERVICE,
                    f"{host}.{_SERVICE}",
                    self._port,
                    properties={"path": "/"},
                    server=f"{host}.local.",
                    parsed_addresses=list(addresses),
                )
                try:
                    responder.register_service(service)
                except zeroconf.NonUniqueNameException:
                    continue
                self.name = f"{host}.local"
                return True
        except (OSError, RuntimeError, ValueError, zeroconf.Error) as error:
            _log.info("%s cannot be announced: %s", self.name, error)
        return False
