"""Which card stands beside what in a story."""

import base64
import random

import msgspec
import pytest
from PIL import Image

from companion.game.finale import finale
from companion.game.past import Past
from companion.game.story import story
from companion.languages import words
from companion.pictures import photos
from tests import coloured_cards
from tests.game.playing import NAMES, Play
from web_remote.history import keepsake
from web_remote.history.story_pictures import StoryPictures


class Labelled:
    """Each picture is its own round and slot."""

    def __init__(self, *rounds):
        self._rounds = rounds

    def sets(self, game):
        return {round: str(round) for round in self._rounds}

    def picture(self, set_id, slot, size):
        return f"{set_id}.{slot}".encode()


def told(play):
    whole = msgspec.structs.asdict(story(play.game)) | {"finale": finale(story(play.game), Past())}
    return msgspec.json.decode(msgspec.json.encode(whole)) | {"date": "2026-01-01"}


def labels(pictures):
    return [base64.b64decode(picture.src.partition(",")[2]).decode() for picture in pictures]


def awards(play, stored):
    pictures = StoryPictures(told(play), stored)
    return {award["kind"]: labels(pictures.earned(award)) for award in told(play)["awards"]}


def test_each_award_gets_the_card_that_did_most_for_it_among_those_photographed():
    play = Play(5)
    play.ballots(Ana=(3,), Ben=(1, 3), Mia=(2, 3), Theo=(4, 2), Lucy=(5, 1))
    play.ballots(Ben=(5,), Mia=(4, 5), Theo=(1, 4), Lucy=(2, 4), Ana=(3, 4))
    assert awards(play, Labelled(1, 2)) == {
        "bluffer": ["2.4"],
        "detective": ["2.5"],
        "storyteller": ["1.3", "2.5"],
    }
    assert awards(play, Labelled(1)) == {"bluffer": ["1.2"], "detective": ["1.3"], "storyteller": ["1.3"]}


def test_with_three_players_the_bluffer_gets_the_decoy_that_was_chosen():
    play = Play(3)
    play.ballots(Ana=(1,), Ben=((2, 5), 1), Mia=((3, 4), 5))
    assert awards(play, Labelled(1))["bluffer"] == ["1.5"]
    pictures = StoryPictures(told(play), Labelled(1))
    assert labels(pictures.played(told(play)["rounds"][0], play.seat("Ben"))) == ["1.2", "1.5"]


def test_in_party_no_card_is_anyones():
    play = Play(6, rules="party")
    play.ballots(Ana=((), 2, 6), Ben=((), 2), Mia=((), 1), Theo=((), 3), Lucy=((), 4), Omar=((), 6))
    [round] = told(play)["rounds"]
    pictures = StoryPictures(told(play), Labelled(1))
    assert labels(pictures.told(round)) == []
    assert labels(pictures.unowned(round)) == [f"1.{slot}" for slot in range(1, 7)]
    assert awards(play, Labelled(1)) == {"crowd_pleaser": ["1.2"]}


@pytest.mark.parametrize("players", [6, 12])
@pytest.mark.slow
def test_the_busiest_cards_keep_a_round_under_300_kb_and_fifteen_rounds_under_3_mb(players):
    noise = Image.frombytes("RGB", (440, 460), random.Random(1).randbytes(440 * 460 * 3))
    photo = coloured_cards.encoded(noise.resize((1320, 1380)), quality=95)
    crops = photos.crop(photo, [[(0, 0), (800, 0), (800, 1200), (0, 1200)]] * players)
    assert 150_000 < sum(len(crop.large) for crop in crops) <= 290_000

    class Busy(Labelled):
        def picture(self, set_id, slot, size):
            return getattr(crops[slot - 1], size)

    play = Play(players, rules="odyssey", target=99)
    for _ in range(15):
        finder, *others = (name for name in NAMES[:players] if name != play.teller)
        fooled = {name: (slot, 2) for slot, name in enumerate(others, 3)}
        play.ballots(**{play.teller: (1,), finder: (2, 1)}, **fooled)
    pictures = StoryPictures(told(play), Busy(*range(1, 16)))
    html = keepsake.render(told(play), words.page_words("en"), "en", pictures=pictures)
    assert html.count("<img") >= 15 * (players + 1)
    assert len(html.encode()) <= 3_000_000


def test_a_moment_of_the_finale_shows_the_card_that_it_speaks_of():
    play = Play(5, rounds=2)
    play.ballots(Ana=(3,), Ben=(1, 3), Mia=(2, 3), Theo=(4, 2), Lucy=(5, 1))
    play.ballots(Ben=(5,), Mia=(4, 5), Theo=(1, 4), Lucy=(2, 4), Ana=(3, 4))
    pictures = StoryPictures(told(play), Labelled(1, 2))
    shown = {moment["kind"]: labels(pictures.shown_with(moment)) for moment in told(play)["finale"]}
    assert (shown["winner"], shown["lone_clue"], shown["top_bluffer"]) == ([], ["2.5"], ["2.4"])
