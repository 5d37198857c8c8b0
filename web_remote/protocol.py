"""What the web side needs from the program behind it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from web_remote.words import Words

Json = dict[str, Any]


class Refused(Exception):
    """A request that was turned down. `Companion.explain` makes the sentence."""

    def __init__(self, status: int, code: str, **details: Any) -> None:
        super().__init__(code)
        self.status = status
        self.code = code
        self.details = details


@dataclass(frozen=True)
class Invitation:
    code: str
    #: What the QR code holds.
    url: str
    #: The same page under the `.local` name, where one is announced.
    named_url: str | None = None
    #: The same page on this machine's other addresses.
    other_urls: tuple[str, ...] = ()
    #: On an appliance whose Wi-Fi a phone can change: `hotspot`, `joined`, `searching` or `off`.
    wifi: str | None = None


class Companion(Protocol):
    """A `token` of `None` stands for someone who has shown only the table code."""

    def invitation(self) -> Invitation: ...

    def languages(self) -> Mapping[str, str]:
        """Each language's own name, by its code. The table's language comes first."""

    def words(self, language: str) -> Words:
        """The language's `pages/`, plus `locale`, `wake` and `say`: an example of each command."""

    def explain(self, refused: Refused, language: str) -> str: ...

    def seat_of(self, token: str) -> str | None: ...

    def join(self, request: Json) -> Json: ...

    def reclaim(self, request: Json) -> Json | None:
        """The token and seat, or `None` while another player has yet to agree.

        With `cancel`, the request is withdrawn.
        """

    def act(self, token: str | None, request: Json) -> None: ...

    def view(self, token: str | None, language: str) -> bytes:
        """The view as JSON. Never waits."""

    def on_change(self, wake: Callable[[], None]) -> None:
        """Call `wake` after every change of any view."""

    def watching(self, token: str | None) -> AbstractContextManager[None]:
        """Open for as long as an event stream is."""

    def regulars(self) -> list[Json]:
        """Those who have played here and are not seated, latest first."""

    def history(self) -> Json:
        """`games`, newest first; `records`, one for each regular; any `unreadable` games' numbers."""

    def story(self, game: int) -> Json | None:
        """A game's story, with its `date`, `finale` and `bg_stats`."""

    def export_stream(self, kind: Literal["json", "csv"], game: int | None = None) -> Iterator[bytes]:
        """The export as a file, a game at a time. CSV begins with a byte-order mark."""

    def restorable(self) -> Sequence[int]:
        """The games whose deletion can still be taken back."""

    def bg_stats(self, game: Json) -> str | None:
        """The link that opens one of the history's `games` in BG Stats, if it is finished."""

    def recording(self, line: int) -> bytes | None:
        """A line of narration as a WAV file, for a screen that stands in as the loudspeaker."""

    def wifi(self) -> Json:
        """An appliance's network, those in range and those that it knows."""

    def change_wifi(self, token: str | None, request: Json) -> Json: ...
