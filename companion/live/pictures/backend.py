"""Pictures as the web side knows them: `web_remote.picture_protocol.Pictures`.

A photo is worked on outside the session's lock, so that no ballot waits for it. Whether it still belongs to
the round is checked again afterwards.
"""

import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta, Struct

from companion.game import actions
from companion.game.refusal import Forbidden, Malformed, Refusal
from companion.game.state import Game
from companion.host.signals import News
from companion.languages.words import Name, Phrase
from companion.live.pictures.deals import Deal, Deals
from companion.live.pictures.held_photos import HeldPhoto, HeldPhotos
from companion.live.session import Session
from companion.live.web import backend, requests
from companion.pictures import messages, photos
from companion.pictures.messages import Corners, PhotoError, Point
from companion.table import pictures
from companion.table.picture_archive import PictureArchive
from web_remote.protocol import Json, Refused

#: One photo is worked on at a time, and the others wait.
MOST_AT_ONCE = 3
_PHOTO_STATUS = {"photo_too_large": 413, "photo_too_many_pixels": 413, "photo_failed": 503}
_Crops = list[tuple[bytes, bytes]]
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


class _Renumbering(Struct, frozen=True):
    id: str
    order: Annotated[tuple[int, ...], Meta(max_length=messages.MOST_CARDS)]


class PictureBackend:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._archive = PictureArchive(session.table.path.parent, session.suspect_damage)
        self._held = HeldPhotos()
        self._places = threading.Semaphore(MOST_AT_ONCE)
        self._working = threading.Lock()
        self._deals = Deals(session.table.game)
        session.subscribe(lambda: self._deals.update(session.table.game))

    def find_cards(self, token: str | None, step: int, round: int | None, photo: bytes) -> Json:
        with _refusing():
            with self._session.locked():
                self._check_allowed(token)
                deal = self._deal_at(step, round)
                slots = self._deals.slots(deal)
            with self._work():
                found = photos.find(photo, slots)
            key = self._held.hold(HeldPhoto(photo, deal, token))
        size = {"width": found.width, "height": found.height}
        return {"photo": key, "slots": slots, "cards": found.cards} | size

    def find_card(self, token: str | None, request: Json) -> Json:
        with _refusing():
            asked = requests.read(request, _Pointing)
            photo = self._photo(token, asked.photo)
            with self._work():
                return {"card": photos.find_at(photo.data, asked.point, asked.cards)}

    def show(self, token: str | None, request: Json) -> Json:
        with _refusing():
            asked = requests.read(request, _Showing)
            photo = self._photo(token, asked.photo, len(asked.cards))
            with self._work():
                crops = [(crop.large, crop.small) for crop in photos.crop(photo.data, asked.cards)]
            with self._session.locked():
                self._photo(token, asked.photo, len(crops))
                set_id = self._store(token, photo.deal.round, crops)
            self._held.forget(asked.photo)
        return {"id": set_id}

    def renumber(self, token: str | None, request: Json) -> Json:
        with _refusing(), self._session.locked():
            asked = requests.read(request, _Renumbering)
            self._check_allowed(token)
            round = self._round_of(asked.id)
            crops = self._crops(asked.id)
            in_turn = tuple(range(1, len(crops) + 1))
            if tuple(sorted(asked.order)) != in_turn:
                raise Malformed("wrong_card_count", count=len(crops))
            if asked.order == in_turn:
                return {"id": asked.id}
            return {"id": self._store(token, round, [crops[slot - 1] for slot in asked.order])}

    def remove(self, token: str | None, request: Json) -> None:
        with _refusing(), self._session.locked():
            asked = requests.read(request, _Removing)
            self._check_allowed(token)
            table = self._session.table
            round = self._round_of(asked.id)
            table.write(lambda db: pictures.delete_round(db, table.game.id, round))
            if deal := self._in_play(round):
                deal.lost_pictures = True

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

    def _deal_at(self, step: int, round: int | None) -> Deal:
        deal = self._deals.at(step, round)
        if deal is None:
            raise Refusal("no_photo_now" if step == self._session.table.game.step else "stale")
        self._check_deal(deal)
        return deal

    def _check_deal(self, deal: Deal) -> None:
        if deal not in (self._deals.in_play, self._deals.scored):
            raise Refusal("stale")
        if deal is self._deals.in_play and self._session.table.game.phase == "clue":
            raise Refusal("no_photo_now")

    def _photo(self, token: str | None, key: str, cards: int | None = None) -> HeldPhoto:
        with self._session.locked():
            self._check_allowed(token)
            photo = self._held.get(key)
            self._check_deal(photo.deal)
            slots = self._deals.slots(photo.deal)
        if cards not in (None, slots):
            raise Malformed("wrong_card_count", count=slots)
        return photo

    def _in_play(self, round: int) -> Deal | None:
        deal = self._deals.in_play
        return deal if deal and deal.round == round else None

    def _round_of(self, set_id: str) -> int:
        for round, other in self._session.table.pictures.items():
            if other == set_id:
                return round
        raise Refusal("stale")

    def _crops(self, set_id: str) -> _Crops:
        crops: _Crops = []
        while (large := self.picture(set_id, len(crops) + 1, "large")) and (
            small := self.picture(set_id, len(crops) + 1, "small")
        ):
            crops.append((large, small))
        return crops

    def _store(self, token: str | None, round: int, crops: _Crops) -> str:
        """In one transaction, so that a refusal changes nothing."""
        table = self._session.table
        deal = self._in_play(round)
        replaces = deal and (deal.lost_pictures or round in table.pictures)

        def save(db: sqlite3.Connection, game: Game) -> None:
            if deal and game.phase == "clue":
                # Too few are left to vote, so laying the cards out has dealt the round again.
                raise Refusal("no_photo_now")
            pictures.save(db, game.id, round, crops)

        if deal and (table.game.layout or table.game.phase == "cards"):
            # The photo says that the cards are down, and from then on no join changes the slots.
            down = actions.WereDown(yes=True) if table.game.layout else actions.LayOut()
            self._session.apply(down, token=token, also=save)
        else:
            table.write(lambda db: save(db, table.game))
        if replaces:
            self._warn_voters(token)
        return table.pictures[round]

    def _warn_voters(self, token: str | None) -> None:
        """A locked phone lies face down, so the narrator says it too."""
        view = self._session.view
        held = self._session.table.tokens.of(token)
        locked = [one for one in view.players if one.ready and not one.dial]
        names = tuple(Name(one.name, one.say) for one in locked if not (held and one.seat == held.seat))
        if view.phase == "ballot" and names:
            words = Phrase("narration.pictures.changed", {"names": names})
            self._session.tell(News("pictures", words=(words,)))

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
        with backend.refusing():
            yield
    except PhotoError as error:
        raise Refused(_PHOTO_STATUS.get(error.code, 400), error.code, limit=error.limit) from None
