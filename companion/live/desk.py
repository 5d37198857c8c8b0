"""The game night as the web side knows it: `web_remote.protocol.Companion`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Literal, TypeVar

from companion.game.refusal import Forbidden, Malformed, Refusal, sentence_key
from companion.game.text import name_key
from companion.languages import words
from companion.live import acting, seating
from companion.live.night import Night
from companion.table import export, records
from companion.table.archive import Archive, Unreadable
from companion.table.database import StorageError
from companion.table.table import Unsaved
from web_remote.protocol import Invitation, Json, Refused

_STATUS = {Malformed: 400, Forbidden: 403, Unsaved: 503}
_T = TypeVar("_T")


class Desk:
    def __init__(self, night: Night) -> None:
        self._night = night
        self._archive = Archive(night.table.path.parent)

    def invitation(self) -> Invitation:
        return self._night.snapshot.status.invitation

    def languages(self) -> Mapping[str, str]:
        spoken = self._night.snapshot.view.settings.language
        return {code: words.own_name(code) for code in (spoken, *words.languages())}

    def words(self, language: str) -> Json:
        spoken = self._night.snapshot.view.settings.language
        return words.page_words(language, spoken) | {"wake": self._night.wake}

    def explain(self, refused: Refused, language: str) -> str:
        return words.render(
            words.Phrase(sentence_key(refused.code, refused.details), refused.details), language
        )

    def seat_of(self, token: str) -> str | None:
        held = self._night.snapshot.passes.of(token)
        if held:
            self._night.reclaims.seen(held.seat)
        return held.seat if held else None

    def join(self, request: Json) -> Json:
        with self._turn():
            return seating.join(self._night, request)

    def reclaim(self, request: Json) -> Json | None:
        with self._turn():
            return seating.reclaim(self._night, request)

    def act(self, token: str | None, request: Json) -> None:
        with self._turn():
            acting.act(self._night, token, request)

    def view(self, token: str | None, language: str) -> bytes:
        snapshot = self._night.snapshot
        held = snapshot.passes.of(token)
        if token is not None and held is None:
            raise Refused(401, "bad_token")
        return snapshot.encode(held, language)

    def on_change(self, wake: Callable[[], None]) -> None:
        self._night.subscribe(wake)

    def watching(self, token: str | None) -> AbstractContextManager[None]:
        held = self._night.snapshot.passes.of(token)
        return self._night.reclaims.watching(held.seat) if held else nullcontext()

    def regulars(self) -> list[Json]:
        seated = {name_key(player.name) for player in self._night.snapshot.view.players}
        return [
            known for known in self._read(self._archive.regulars) if name_key(known["name"]) not in seated
        ]

    def history(self) -> Json:
        return self._read(lambda: records.history(self._archive.games()))

    def story(self, game: int) -> Json | None:
        past = self._read(lambda: list(self._archive.games(game)))
        return past[0].as_json() if past else None

    def export(self, kind: Literal["json", "csv"], game: int | None = None) -> str:
        write = export.as_json if kind == "json" else export.as_csv
        return self._read(lambda: write(self._archive.games(game)))

    def recording(self, line: int) -> bytes | None:
        return self._night.audio.sound.recording(line)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        try:
            with self._night.turn():
                yield
        except Refusal as refusal:
            raise Refused(_STATUS.get(type(refusal), 409), refusal.code, **refusal.details) from None

    def _read(self, read: Callable[[], _T]) -> _T:
        try:
            return read()
        except Unreadable:
            with self._turn():
                self._night.table.recover()
            raise Refused(503, "history_damaged") from None
        except StorageError:
            raise Refused(503, "history_unreadable") from None
