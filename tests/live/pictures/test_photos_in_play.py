"""What becomes of a photo while the game goes on."""

import sqlite3

import pytest

from companion.game.refusal import Refusal
from companion.live.pictures import held_photos
from companion.live.pictures.backend import PictureBackend
from companion.live.pictures.deals import Deal
from companion.live.pictures.held_photos import HeldPhoto, HeldPhotos
from companion.pictures import photos
from companion.pictures.messages import Crop, Found
from companion.table import pictures
from tests.evening import Evening
from tests.game.playing import NAMES
from web_remote.protocol import Refused

CARD = ((0, 0), (80, 0), (80, 120), (0, 120))


@pytest.mark.parametrize(("count", "size"), [(held_photos.MOST_PHOTOS + 1, 1), (2, 16_000_000)])
def test_past_a_limit_the_oldest_photo_is_forgotten(count, size):
    held = HeldPhotos()
    oldest, *others = [held.hold(HeldPhoto(bytes(size), Deal(1, 1), None)) for _ in range(count)]
    with pytest.raises(Refusal, match="photo_gone"):
        held.get(oldest)
    for key in others:
        assert len(held.get(key).data) == size
        held.forget(key)


@pytest.fixture(autouse=True)
def no_vision(monkeypatch):
    """Each picture is the photo's bytes and its slot."""
    monkeypatch.setattr(photos, "find", lambda photo, count: Found(800, 600, [CARD] * count))
    monkeypatch.setattr(
        photos,
        "crop",
        lambda photo, cards: [Crop(b"%s%d" % (photo, n + 1), b"small") for n in range(len(cards))],
    )


class Photographer:
    def __init__(self, evening, token=None):
        self.evening, self.token = evening, token or evening.tokens["Ana"]
        self.backend = PictureBackend(evening.session)

    def send(self, photo=b"a", step=None, round=None):
        found = self.backend.find_cards(self.token, step or self.evening.table.game.step, round, photo)
        return {"photo": found["photo"], "cards": found["cards"]}

    def show(self, sent=None):
        return self.backend.show(self.token, sent or self.send())["id"]

    def renumber(self, set_id, *order):
        return self.backend.renumber(self.token, {"id": set_id, "order": order})["id"]

    def pictures(self, round):
        return [self.backend.picture(self.evening.table.pictures[round], n, "large") for n in (1, 2, 3, 4)]


@pytest.fixture
def evening(tmp_path):
    """Four players, with the clue given."""
    with Evening(tmp_path, voiced=False, hears=False) as evening:
        evening.begin(*NAMES[:4])
        evening.act("Ana", "clue", text="Rain")
        yield evening


def vote(evening):
    evening.ballots(**dict(zip(NAMES, ([1], [2, 1], [3, 2], [4, 2]), strict=False)))


@pytest.mark.parametrize(("meanwhile", "error"), [("replay", "stale"), ("leave", "not_playing")])
def test_a_photo_is_checked_again_once_its_cards_are_cut_out(evening, monkeypatch, meanwhile, error):
    def crop(photo, cards):
        evening.act("Ben", meanwhile)
        return [Crop(b"large", b"small")] * len(cards)

    monkeypatch.setattr(photos, "crop", crop)
    evening.act("Ana", "lay_out")
    with pytest.raises(Refused, match=error):
        Photographer(evening, evening.tokens["Ben"]).show()
    assert evening.table.pictures == {}


def test_pictures_that_cannot_be_stored_leave_the_phase_as_it_was(evening, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError

    monkeypatch.setattr(pictures, "save", fail)
    before = evening.table.game
    with pytest.raises(Refused, match="disk_failed"):
        Photographer(evening).show()
    assert evening.table.game == before and evening.view()["phase"] == "cards"


@pytest.mark.parametrize("answered", [False, True])
def test_a_photo_from_before_a_join_says_that_the_cards_were_down(evening, answered):
    ana = Photographer(evening)
    sent = ana.send()
    evening.act("Ana", "add_player", name="Zoe")
    if answered:
        evening.act("Ben", "were_down", yes=True)
    ana.show(sent)
    view = evening.view()
    assert (view["phase"], view["slots"], view["cards_question"]) == ("ballot", 4, None)
    assert ana.pictures(1) == [b"a1", b"a2", b"a3", b"a4"]


def test_a_photo_lacks_the_card_of_a_newcomer_who_plays(evening):
    ana = Photographer(evening)
    sent = ana.send()
    evening.act("Ana", "add_player", name="Zoe")
    evening.act("Ben", "were_down", yes=False)
    with pytest.raises(Refused, match="wrong_card_count"):
        ana.show(sent)
    assert evening.view()["phase"] == "cards"


@pytest.mark.parametrize("replayed", [False, True])
def test_after_a_restart_a_photo_finds_its_round_unless_that_was_dealt_again(evening, replayed):
    step = evening.table.game.step
    if replayed:
        evening.act("Ana", "replay")
    vote(evening)
    afresh = Photographer(evening)
    if replayed:
        with pytest.raises(Refused, match="stale"):
            afresh.send(step=step, round=1)
    else:
        afresh.show(afresh.send(step=step, round=1))
        assert list(evening.table.pictures) == [1]


def test_numbers_are_mended_with_no_photo_and_change_no_score(evening):
    ana = Photographer(evening)
    first = ana.show()
    vote(evening)
    scored = evening.table.game
    for order in ((1, 2, 3), (1, 1, 2, 3), (0, 1, 2, 3)):
        with pytest.raises(Refused, match="wrong_card_count"):
            ana.renumber(first, *order)
    ana.renumber(first, 2, 3, 4, 1)
    assert ana.pictures(1) == [b"a2", b"a3", b"a4", b"a1"] and evening.table.game == scored
    with pytest.raises(Refused, match="stale"):
        ana.renumber(first, 2, 3, 4, 1)


@pytest.mark.parametrize("how", ["photo", "numbers", "removal"])
def test_those_who_voted_by_other_pictures_are_told_and_keep_their_ballots(evening, how):
    ana = Photographer(evening)
    evening.ballots(Ben=[2, 1])
    first = ana.show()
    assert "pictures have changed" not in evening.view()["caption"]
    if how == "removal":
        ana.backend.remove(ana.token, {"id": first})
    if how == "numbers":
        ana.renumber(first, 4, 3, 2, 1)
    else:
        ana.show()
    assert "The pictures have changed. Ben, look again" in evening.view()["caption"]
    assert [player["ready"] for player in evening.view()["players"]] == [False, True, False, False]
