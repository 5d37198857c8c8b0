"""Keeping the way in up to date: the QR code, the screens and the `.local` name follow the address."""

from dataclasses import replace
from ipaddress import IPv4Address

from companion.appliance.network.mdns import Announcer
from companion.cli.joining.invitation import invitation, reachable, table_url
from companion.cli.joining.wifi_news import WifiNews
from companion.cli.terminal import Terminal
from companion.host.signals import News
from companion.live.session import Session
from web_remote.drawing import qr
from web_remote.protocol import Invitation


class AddressWatch:
    def __init__(
        self, session: Session, terminal: Terminal, host: str, port: int, advertised: str | None
    ) -> None:
        self._session = session
        self._terminal = terminal
        self._host = host
        self._port = port
        self._advertised = advertised
        self._announcer = Announcer(port)
        self._shown = Invitation("", "")
        self._wifi_news = WifiNews(session, session.wifi) if session.wifi else None

    def refresh(self) -> None:
        hosts = reachable(self._host, self._advertised)
        bound = reachable(self._host)
        wifi = self._session.wifi.state if self._session.wifi else None
        if self._wifi_news:
            self._wifi_news.hold_while_playing()
        if wifi and wifi.mode == "switching":
            # The addresses come and go meanwhile, and only where it ends up is worth telling.
            return
        self._announcer.update([host for host in hosts if host in bound and _on_a_network(host)])
        name = self._announcer.name if self._announcer.announced else None
        now = invitation(self._session.table.code, self._port, hosts, name)
        if wifi:
            now = replace(now, wifi=wifi.mode)
        with self._session.locked():
            repeat = self._wifi_news and self._wifi_news.tell(wifi, hosts)
            self._session.invite(now)
            if repeat and now.url == self._shown.url:
                self._session.tell(News("address"))
        if now.url != self._shown.url:
            self._terminal.confide(_banner(now, connected=bool(hosts)))
            if self._terminal.logged:
                self._terminal.show(f"Serving on port {self._port}. The card command prints the way in.")
        elif now.named_url and now.named_url != self._shown.named_url:
            self._terminal.confide(f"Also at:       {now.named_url}")
        self._shown = now

    def close(self) -> None:
        self._announcer.stop()


def _on_a_network(host: str) -> bool:
    try:
        return not IPv4Address(host).is_loopback
    except ValueError:
        return False


def _banner(way_in: Invitation, *, connected: bool) -> str:
    lines = [
        qr.terminal(way_in.url),
        f"Scan to join:  {way_in.url}",
        f"Table code:    {way_in.code}",
        f"Shared screen: {table_url(way_in)}",
    ]
    if way_in.other_urls:
        lines.append(f"If phones cannot reach it, try: {', '.join(way_in.other_urls)} (see --address)")
    if not connected:
        lines.append("This machine is on no network, so phones cannot join yet. Waiting for an address.")
    return "\n".join([*lines, "Press Ctrl-C to stop. The game is saved as you play.", ""])
