"""What the web side needs from the program behind it, to take and show pictures of the cards."""

from collections.abc import Mapping
from typing import Literal, Protocol

from web_remote.protocol import Json

Size = Literal["large", "small"]


class StoredPictures(Protocol):
    def sets(self, game: int) -> Mapping[int, str]:
        """The id of each round's pictures, by the round's number."""

    def picture(self, set_id: str, slot: int, size: Size) -> bytes | None:
        """A WebP file."""


class Pictures(StoredPictures, Protocol):
    """A `token` of `None` stands for someone who has shown only the table code."""

    def find_cards(self, token: str | None, step: int, round: int | None, photo: bytes) -> Json:
        """Hold the photo in memory, and say where its cards are."""

    def find_card(self, token: str | None, request: Json) -> Json:
        """The card at a point of a photo that is being held."""

    def show(self, token: str | None, request: Json) -> Json:
        """Store the cards of a photo that is being held, and forget the photo."""

    def renumber(self, token: str | None, request: Json) -> Json:
        """Put stored pictures in another order."""

    def remove(self, token: str | None, request: Json) -> None: ...
