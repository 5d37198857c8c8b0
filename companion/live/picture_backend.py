"""Pictures as the web side knows them: `web_remote.picture_protocol.Pictures`.

A photo is worked on outside the session's lock, so that no ballot waits for it. Whether it still belongs to
the round is checked again afterwards.
"""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta, Struct

from companion.game import actions
from companion.game.refusal import Forbidden, Malformed, Refusal
from companion.live import requests, web_backend
from companion.live.deals import Deal, Deals
from companion.live.held_photos import HeldPhoto, HeldPhotos
from companion.live.picture_status import photo_wanted
from companion.live.session import Session
from companion.pictures import messages, photos
from companion.pictures.messages import Corners, PhotoError, Point
from companion.table import pictures
from companion.table.picture_archive import PictureArchive
from web_remote.protocol import Json, Refused

#: One photo is worked on at a time, and the others wait.
MOST_AT_ONCE = 3
_PHOTO_STATUS = {"photo_too_large": 413, "photo_too_many_pixels": 413, "photo_failed": 503}
_Cards = Annotated[tuple[Corners, ...], Meta(max_length=messages.MOST_CARDS)]


class _Pointing(Struct, frozen=True):
    photo: str
    point: Point
    cards: _Cards = ()


class _Showing(Struct, frozen=True):
    photo: str
    cards: _Cards


class _Removing(Struct, frozen=True):
    id: str


class PictureBackend:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._archive = PictureArchive(session.table.path.parent)
        self._held = HeldPhotos()
        self._places = threading.Semaphore(MOST_AT_ONCE)
        self._working = threading.Lock()
        self._deals = Deals()
        self._deals.update(session.table.game)
        session.subscribe(lambda: self._deals.update(session.table.game))

    def find_cards(self, token: str | None, step: int, photo: bytes) -> Json:
        with _refusing():
            with self._session.locked():
                self._check_allowed(token)
                deal = self._deal_at(step)
            with self._work():
                found = photos.find(photo, deal.slots)
            key = self._held.hold(HeldPhoto(photo, deal, token))
        size = {"width": found.width, "height": found.height}
        return {"photo": key, "slots": deal.slots, "cards": found.cards} | size

    def find_card(self, token: str | None, request: Json) -> Json:
        with _refusing():
            asked = requests.read(request, _Pointing)
            photo = self._photo(token, asked.photo)
            with self._work():
                return {"card": photos.find_at(photo.data, asked.point, asked.cards)}

    def show(self, token: str | None, request: Json) -> Json:
        with _refusing():
            asked = requests.read(request, _Showing)
            photo = self._photo(token, asked.photo)
            if len(asked.cards) != photo.deal.slots:
                raise Malformed("wrong_card_count", count=photo.deal.slots)
            with self._work():
                crops = [(crop.large, crop.small) for crop in photos.crop(photo.data, asked.cards)]
            with self._session.locked():
                set_id = self._store(token, photo.deal, crops)
            self._held.forget(asked.photo)
        return {"id": set_id}

    def remove(self, token: str | None, request: Json) -> None:
        with _refusing(), self._session.locked():
            asked = requests.read(request, _Removing)
            self._check_allowed(token)
            table = self._session.table
            rounds = {set_id: round for round, set_id in table.pictures.items()}
            if asked.id not in rounds:
                raise Refusal("stale")
            table.write(lambda db: pictures.delete_round(db, table.game.id, rounds[asked.id]))

    def sets(self, game: int) -> Mapping[int, str]:
        with _refusing():
            return self._archive.sets(game)

    def picture(self, set_id: str, slot: int, size: pictures.Size) -> bytes | None:
        with _refusing():
            return self._archive.picture(set_id, slot, size)

    def _check_allowed(self, token: str | None) -> None:
        if token is None:
            if not self._session.view.code_steers:
                raise Forbidden("seat_needed")
            return
        held = self._session.table.tokens.of(token)
        if held is None:
            raise Forbidden("bad_token")
        player = self._session.table.game.player(held.seat)
        if player.presence == "left":
            raise Refusal("not_playing", name=player.name)

    def _deal_at(self, step: int) -> Deal:
        game = self._session.table.game
        deal = self._deals.in_play
        current_steps = deal.steps if deal else {game.step}
        if step not in current_steps:
            raise Refusal("stale")
        if deal is None or not photo_wanted(game):
            raise Refusal("no_photo_now")
        return deal

    def _check_deal(self, deal: Deal) -> None:
        if deal is self._deals.scored:
            return
        if deal is not self._deals.in_play:
            raise Refusal("stale")
        if not photo_wanted(self._session.table.game):
            raise Refusal("no_photo_now")

    def _photo(self, token: str | None, key: str) -> HeldPhoto:
        with self._session.locked():
            self._check_allowed(token)
            photo = self._held.get(key)
            self._check_deal(photo.deal)
        return photo

    def _store(self, token: str | None, deal: Deal, crops: list[tuple[bytes, bytes]]) -> str:
        self._check_allowed(token)
        self._check_deal(deal)
        table = self._session.table
        if deal is self._deals.in_play and table.game.phase == "cards":
            # The photo says that the cards are down, and from then on no join changes the slots.
            self._session.apply(actions.LayOut(), token=token)
        table.write(lambda db: pictures.save(db, deal.game, deal.round, crops))
        return table.pictures[deal.round]

    @contextmanager
    def _work(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Refused(429, "photo_busy")
        try:
            with self._working:
                yield
        finally:
            self._places.release()


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        with web_backend.refusing():
            yield
    except PhotoError as error:
        raise Refused(_PHOTO_STATUS.get(error.code, 400), error.code, limit=error.limit) from None
