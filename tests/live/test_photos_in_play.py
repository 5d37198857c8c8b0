"""What becomes of a photo while the game goes on."""

import pytest

from companion.game.refusal import Refusal
from companion.live import held_photos
from companion.live.deals import Deal
from companion.live.held_photos import HeldPhoto, HeldPhotos
from companion.live.picture_backend import PictureBackend
from companion.pictures import photos
from companion.pictures.messages import Crop, Found
from tests.evening import Evening
from tests.game.playing import NAMES
from web_remote.protocol import Refused

CARD = ((0, 0), (80, 0), (80, 120), (0, 120))


@pytest.mark.parametrize(("count", "size"), [(held_photos.MOST_PHOTOS + 1, 1), (2, 16_000_000)])
def test_past_a_limit_the_oldest_photo_is_forgotten(count, size):
    held = HeldPhotos()
    oldest, *others = [held.hold(HeldPhoto(bytes(size), Deal(1, 1, 4), None)) for _ in range(count)]
    with pytest.raises(Refusal, match="photo_gone"):
        held.get(oldest)
    for key in others:
        assert len(held.get(key).data) == size
        held.forget(key)


@pytest.mark.parametrize(("meanwhile", "error"), [("replay", "stale"), ("leave", "not_playing")])
def test_a_photo_is_checked_again_once_its_cards_are_cut_out(tmp_path, monkeypatch, meanwhile, error):
    def crop(photo, cards):
        evening.act("Ben", meanwhile)
        return [Crop(b"large", b"small")] * len(cards)

    monkeypatch.setattr(photos, "find", lambda photo, count: Found(800, 600, [CARD] * count))
    monkeypatch.setattr(photos, "crop", crop)
    with Evening(tmp_path) as evening:
        evening.begin(*NAMES[:4])
        backend = PictureBackend(evening.session)
        evening.act("Ana", "lay_out")
        ben = evening.tokens["Ben"]
        found = backend.find_cards(ben, evening.view()["step"], b"a photo")
        with pytest.raises(Refused, match=error):
            backend.show(ben, {"photo": found["photo"], "cards": found["cards"]})
        assert evening.table.pictures == {}
