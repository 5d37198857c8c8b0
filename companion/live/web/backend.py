"""The session as the web side knows it: `web_remote.protocol.Companion`."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain, islice
from typing import Literal

from companion.game.refusal import Forbidden, Malformed, Refusal, sentence_key
from companion.languages import words
from companion.languages.catalogue import languages
from companion.languages.wording import Wording
from companion.live.session import Session
from companion.live.web import dispatch, seating, wifi
from companion.table import bg_stats, export, records
from companion.table.archive import Archive
from companion.table.database import StorageError
from companion.table.table import Unsaved
from web_remote.protocol import Invitation, Json, Refused

_STATUS = {Malformed: 400, Forbidden: 403, Unsaved: 503}
_GAMES_A_PIECE = 5


class WebBackend:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._archive = Archive(session.table.path.parent, session.suspect_damage)
        self._history = records.History(self._archive)
        self._exporting = threading.Lock()

    def invitation(self) -> Invitation:
        return self._session.snapshot.status.invitation

    def languages(self) -> Mapping[str, str]:
        spoken = self._session.snapshot.view.settings.language
        return {code: words.own_name(code) for code in (spoken, *languages())}

    def words(self, language: str) -> Wording:
        spoken = self._session.snapshot.view.settings.language
        return words.page_words(language, spoken, self._session.wake)

    def explain(self, refused: Refused, language: str) -> str:
        return words.render(
            words.Phrase(sentence_key(refused.code, refused.details), refused.details), language
        )

    def seat_of(self, token: str) -> str | None:
        held = self._session.snapshot.tokens.of(token)
        if held is None:
            return None
        self._session.reclaims.seen(held.seat)
        return held.seat

    def join(self, request: Json) -> Json:
        with self._locked():
            return seating.join(self._session, request)

    def reclaim(self, request: Json) -> Json | None:
        with self._locked():
            return seating.reclaim(self._session, request)

    def act(self, token: str | None, request: Json) -> None:
        with self._locked():
            dispatch.act(self._session, token, request)

    def view(self, token: str | None, language: str) -> bytes:
        snapshot = self._session.snapshot
        held = snapshot.tokens.of(token)
        if token is not None and held is None:
            raise Refused(401, "bad_token")
        return snapshot.encode(held, language)

    def on_change(self, wake: Callable[[], None]) -> None:
        self._session.subscribe(wake)

    def watching(self, token: str | None) -> AbstractContextManager[None]:
        wifi.note_visit(self._session)
        held = self._session.snapshot.tokens.of(token)
        if held is None:
            return nullcontext()
        return self._session.reclaims.watching(held.seat)

    def regulars(self) -> list[Json]:
        table = self._session.table
        with self._locked():
            # Whoever joins a table that has been left begins a new game, where no seat is taken.
            taken = set() if table.deserted else {player.seat for player in table.game.seated}
            taken -= seating.unheld(table.game, table.tokens)
            seated = {person for seat, person in table.regulars_here.items() if seat in taken}
        with self._reading():
            return [known for known in self._archive.regulars() if known["person"] not in seated]

    def history(self) -> Json:
        with self._reading():
            return self._history.read()

    def restorable(self) -> Sequence[int]:
        return self._session.table.restorable

    def bg_stats(self, game: Json) -> str | None:
        return bg_stats.link(game, self._session.table.name)

    def story(self, game: int) -> Json | None:
        with self._reading():
            past = next(self._archive.games(game, _refuse_unreadable), None)
            if past is None:
                return None
            people, before = self._archive.company(past)
        link = self.bg_stats(records.in_brief(records.summary(past), people))
        return past.with_finale(before) | {"bg_stats": link}

    def export_stream(self, kind: Literal["json", "csv"], game: int | None = None) -> Iterator[bytes]:
        unreadable: list[int] = []
        skipped = _refuse_unreadable if game else unreadable.append
        past = self._archive.games(game, skipped)
        # The first game is read now, while a refusal can still be the answer.
        with self._reading():
            past = chain(list(islice(past, 1)), past)
        if kind == "json":
            return self._in_turns(export.json_pieces(past, unreadable))
        return self._in_turns(chain([export.BYTE_ORDER_MARK], export.csv_pieces(past)))

    def recording(self, line: int) -> bytes | None:
        return self._session.sound_control.sound.recording(line)

    def wifi(self) -> Json:
        with self._locked():
            return wifi.describe(self._session)

    def change_wifi(self, token: str | None, request: Json) -> Json:
        with self._locked():
            return wifi.change(self._session, token, request)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with refusing(), self._session.locked():
            yield

    def _in_turns(self, pieces: Iterator[str]) -> Iterator[bytes]:
        """However many exports there are, a ballot shares the interpreter with only one."""
        while True:
            with self._exporting:
                text = "".join(islice(pieces, _GAMES_A_PIECE))
            if not text:
                return
            yield text.encode()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        if not self._session.table.path.exists():
            with self._locked():
                self._session.table.keep_file()
        with refusing():
            yield


@contextmanager
def refusing() -> Iterator[None]:
    """Turn a refusal of the rules or the disk into one of the web's."""
    try:
        yield
    except Refusal as refusal:
        status = (
            404
            if refusal.code in ("no_such_game", "no_such_person", "cannot_restore")
            else _STATUS.get(type(refusal), 409)
        )
        raise Refused(status, refusal.code, **refusal.details) from None
    except StorageError:
        raise Refused(503, "history_unreadable") from None


def _refuse_unreadable(game: int) -> None:
    raise Refused(503, "game_unreadable")
