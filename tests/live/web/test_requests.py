"""Seat requests, the lone scorekeeper, limits, and an ending that has been left."""

import time
from unittest import mock

import pytest

from companion.languages.catalogue import languages
from tests.evening import Evening
from tests.game.playing import NAMES
from web_remote.protocol import Refused


@pytest.fixture
def evening(tmp_path):
    with Evening(tmp_path, voiced=False, hears=False) as evening:
        yield evening


def refusal(call, *arguments, **fields):
    with pytest.raises(Refused) as refused:
        call(*arguments, **fields)
    return refused.value


@pytest.mark.parametrize("how", ["cancels", "joins", "asks for another"])
def test_a_seat_request_ends_when_its_phone_does_something_else(evening, how):
    evening.begin(*NAMES[:4])
    ben, mia = evening.seat_of("Ben"), evening.seat_of("Mia")
    assert evening.backend.reclaim({"seat": ben, "key": "new"}) is None
    if how == "joins":
        evening.backend.join({"name": "Lucy", "key": "new"})
    else:
        evening.backend.reclaim(
            {"seat": ben if how == "cancels" else mia, "key": "new", "cancel": how == "cancels"}
        )
    assert ben not in evening.view()["status"]["reclaims"]
    assert refusal(evening.act, "Ana", "allow", seat=ben).code == "no_reclaim"
    assert evening.view("Ben")["you"]["seat"] == ben


def test_a_key_that_holds_one_seat_may_ask_for_another(evening):
    evening.begin(*NAMES[:4])
    own = evening.backend.join({"name": "Lucy", "key": "mine"})
    request = {"seat": evening.seat_of("Ben"), "key": "mine"}
    assert evening.backend.reclaim(request) is None
    evening.act("Ana", "allow", seat=request["seat"])
    assert evening.backend.reclaim(request)["seat"] == request["seat"]
    assert evening.backend.seat_of(own["token"]) == own["seat"]


def test_a_guests_phone_leaves_the_scorekeeper_their_round(evening):
    evening.begin(*NAMES[:3], dials=NAMES)
    evening.act(None, "lay_out")
    evening.seat("Theo")
    ana, ben, mia = map(evening.seat_of, NAMES[:3])
    evening.act(None, "tally", voted_for={ben: [ana], mia: [ben]})
    assert (evening.scores["Ben"], evening.view()["code_steers"]) == (4, False)
    assert refusal(evening.act, None, "lay_out").code == "seat_needed"


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    ("action", "fields", "limit"),
    [
        ("configure", {"settings": {"target": 250}}, "200"),
        ("configure", {"settings": {"deck": 39}}, "40"),
        ("configure", {"settings": {"speaker": "x" * 201}}, "200"),
        ("adjust", {"seat": "s1", "score": 1000}, "999"),
        ("arrange", {"seats": ["s1"] * 13}, "12"),
        ("add_player", {"name": "x" * 61}, "60"),
    ],
)
def test_a_refusal_past_a_limit_names_it(evening, action, fields, limit, language):
    refused = refusal(evening.act, None, action, **fields)
    assert refused.status == 400 and limit in evening.backend.explain(refused, language)


@pytest.fixture
def ended(evening):
    """Nine have played one round, in which everyone found the card."""
    evening.act(None, "configure", settings={"rules": "odyssey", "rounds": 1})
    evening.begin(*NAMES[:9])
    evening.ballots(Ana=(1,), **{name: (card, 1) for card, name in enumerate(NAMES[1:9], 2)})
    return evening


def test_the_last_game_can_be_corrected_after_a_restart(ended):
    ended.restart()
    ended.act("Ben", "undo")
    ended.act("Ben", "enter", entries=[{"seat": ended.seat_of("Mia"), "votes": [2]}], score=True)
    assert ended.backend.history()["games"][0]["winners"] == ["Ben"]


def test_an_ending_left_overnight_offers_a_new_game_and_all_the_regulars(ended):
    assert (ended.view()["status"]["idle"], ended.backend.regulars()) == (False, [])
    with mock.patch("companion.table.table.time", **{"time.return_value": time.time() + 7 * 3600}):
        ended.wait(1)
        assert ended.view()["status"]["idle"]
        assert {regular["name"] for regular in ended.backend.regulars()} == set(NAMES[:9])
        assert refusal(ended.backend.join, {"name": " "}).code == "name_empty" and ended.view()["ending"]
        ended.seat("Mia")
    assert (ended.view()["phase"], list(ended.scores)) == ("lobby", ["Mia"])


def test_a_guest_at_the_ending_is_in_neither_the_history_nor_the_regulars(ended):
    before = ended.backend.history()
    ended.seat("Sam")
    ended.act("Ben", "leave")
    ended.act("Ana", "new_game")
    assert ended.backend.history() == before
    assert "Sam" not in [regular["name"] for regular in ended.backend.regulars()]


def test_a_game_ended_before_any_round_is_not_in_the_history(evening):
    evening.begin(*NAMES[:3])
    evening.act("Ana", "end")
    assert evening.backend.history() == {"games": [], "records": [], "pairs": [], "unreadable": []}


def test_deleting_the_game_on_the_ending_opens_its_rematch(ended):
    ended.act(None, "delete_game", game=1)
    assert (ended.view("Ana")["phase"], ended.backend.history()["games"]) == ("lobby", [])
    assert refusal(ended.act, None, "delete_game", game=1).status == 404


def test_a_game_in_play_is_not_deleted(ended):
    ended.act("Ana", "configure", settings={"rounds": 2})
    ended.act("Ana", "rematch")
    ended.act("Ana", "start", storyteller=ended.seat_of("Ana"))
    ended.ballots(Ana=(1,), **{name: (card, 1) for card, name in enumerate(NAMES[1:9], 2)})
    assert refusal(ended.act, None, "delete_game", game=2).code == "game_in_play"


@pytest.mark.parametrize(
    ("leads", "lead"),
    [((30, 30, 30), 30), ((0, 0, -400), 0), ((30, 30, 900), 30), ((0, 900, None), 0), ((None, None, 30), 30)],
    ids=["all ahead", "one behind", "one far ahead", "one against one", "only one says"],
)
def test_a_game_is_dated_by_most_of_the_phones(evening, leads, lead):
    """`leads` are in days. The phones first tell the time after the start."""
    now = 1.9e9
    with mock.patch("companion.table.table.time", **{"time.return_value": now}):
        evening.begin(*NAMES[:3])
        for name, cards, votes, days in zip(
            NAMES, ([1], [2, 3], [4, 5]), ([], [1], [2]), leads, strict=False
        ):
            evening.act(
                name, "ballot", cards=cards, votes=votes, now=None if days is None else now + days * 86400
            )
    dated = evening.backend.history()["games"][0]["date"]
    assert dated[:10] == time.strftime("%Y-%m-%d", time.localtime(now + lead * 86400))


def test_the_code_alone_cannot_agree_to_a_seat_moving_even_while_it_steers(evening):
    evening.begin(*NAMES[:3], dials=NAMES)
    evening.act(None, "lay_out")
    evening.seat("Theo")
    theo = evening.seat_of("Theo")
    with evening.backend.watching(evening.tokens["Theo"]):
        assert evening.backend.reclaim({"seat": theo, "key": "new"}) is None
    assert evening.view()["code_steers"]
    assert refusal(evening.act, None, "allow", seat=theo).code == "seat_needed"


def test_after_a_restart_the_phones_get_time_to_come_back_before_a_seat_moves_unasked(evening):
    evening.begin(*NAMES[:4])
    evening.restart()
    request = {"seat": evening.seat_of("Ben"), "key": "new"}
    assert evening.backend.reclaim(request) is None
    evening.wait(10)
    assert evening.backend.reclaim(request)["seat"] == request["seat"]


def test_a_second_phone_cannot_take_over_the_request_that_the_table_is_asked_about(evening):
    evening.begin(*NAMES[:4])
    ben = evening.seat_of("Ben")
    evening.backend.reclaim({"seat": ben, "key": "first"})
    assert refusal(evening.backend.reclaim, {"seat": ben, "key": "second"}).code == "reclaim_pending"
    evening.act("Ana", "allow", seat=ben)
    assert evening.backend.reclaim({"seat": ben, "key": "first"})["seat"] == ben
