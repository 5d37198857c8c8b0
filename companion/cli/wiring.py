"""The one place where the parts are put together."""

import errno
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

from companion.appliance import limits
from companion.cli.terminal import Terminal, inert, line_for
from companion.languages.words import sentences
from companion.live.pictures.backend import PictureBackend
from companion.live.session import Session
from companion.live.web.backend import WebBackend
from voices.heard import Heard
from voices.messages import Health, Report
from web_remote.app import create_app
from web_remote.server.running import Server


def claim_port(host: str, port: int) -> socket.socket:
    """Bind the port now, to serve on it later. Until then a connection is refused, not kept waiting."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        # On Windows this option would let two programs share the port.
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except (OSError, UnicodeError) as error:
        listener.close()
        raise click.ClickException(_why_not(error, host, port)) from None
    return listener


@contextmanager
def serving(session: Session, listener: socket.socket) -> Iterator[None]:
    """Run the game night, and serve its pages."""
    backend = WebBackend(session)
    limits.allow_many_connections()
    with ExitStack() as running:
        running.callback(session.stop)
        session.start()
        server = Server(create_app(backend, PictureBackend(session)), backend, listener)
        running.callback(server.stop)
        try:
            server.open()
        except OSError as error:
            raise click.ClickException(_why_not(error, *listener.getsockname()[:2])) from None
        yield


def print_captions(session: Session, terminal: Terminal, prefix: str = "") -> None:
    shown = session.snapshot.caption

    def changed() -> None:
        nonlocal shown
        if (caption := session.snapshot.caption) is not shown:
            shown = caption
            terminal.confide(prefix + inert(sentences(caption, session.view.settings.language)))

    session.subscribe(changed)


def health_printer(terminal: Terminal) -> Callable[[Report], None]:
    told: dict[str, str] = {}

    def show(report: Report) -> None:
        if isinstance(report, Health) and report.detail and told.get(report.part) != report.detail:
            told[report.part] = report.detail
            terminal.show(f"[{report.part}] {inert(report.detail)}")
        line = line_for(report) if isinstance(report, Heard) else None
        if line:
            terminal.confide(line)

    return show


def stop_on_signals() -> threading.Event:
    stopping = threading.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        # Under `nohup` the game is meant to outlive its terminal.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda *_: stopping.set())
    return stopping


def _why_not(error: Exception, host: str, port: int) -> str:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return f"Port {port} is already in use. Stop the program that has it, or choose another with --port."
    if isinstance(error, PermissionError):
        return f"This user may not open port {port}. Choose one above 1023 with --port."
    return f"{host} is not an address of this machine. Leave out --host to use them all."
