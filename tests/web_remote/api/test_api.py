"""The HTTP interface, against the real process."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.running import Refused, Running, game_of, wait_for


@pytest.fixture
def table(tmp_path):
    with Running(tmp_path) as table:
        yield table


@pytest.fixture(scope="module")
def voting(tmp_path_factory):
    """A table in mid-vote, which nothing may change."""
    with Running(tmp_path_factory.mktemp("voting")) as table:
        ana, ben, *_ = table.seat("Ana", "Ben", "Mia", "Theo")
        ana.act("start", storyteller=ana.seat)
        table.play_round()
        ben.act("ballot", cards=[1], votes=[])
        before = [phone.view() for phone in table.phones]
        yield table
        assert [phone.view() for phone in table.phones] == before


def begun(table, *names):
    phones = table.seat(*names or ("Ana", "Ben", "Mia", "Theo"))
    phones[0].act("start", storyteller=phones[0].seat)
    return phones


def test_a_script_that_knows_only_the_public_interface_plays_to_a_winner(table):
    begun(table)
    while (view := table.play_round())["phase"] != "finished":
        assert view["last_round"] and not view["winners"] and view["caption"]
    best = max(player["score"] for player in view["players"])
    assert best >= 30 and view["winners"] == [p["seat"] for p in view["players"] if p["score"] == best]
    assert {"seat", "name", "colour", "score", "ready"} <= set(view["players"][0])
    assert {"seat", "cards", "votes"} <= set(view["you"]) and "you" not in table.view()


def test_a_stream_gives_the_view_at_once_and_then_every_change(table):
    ana = table.join("Ana")
    with table.stream(ana.token) as phone, table.stream() as screen:
        assert phone.next() == ana.view() and screen.next() == table.view()
        table.join("Ben")
        mine, public = phone.next(), screen.next()
    assert mine.pop("you")["seat"] == ana.seat and mine == public and len(public["players"]) == 2


def test_the_same_key_gets_the_same_seat_and_the_code_may_be_in_any_case(table):
    first = table.call("/api/join", {"code": "test", "name": "Ana", "key": "k1"})
    assert table.call("/api/join", {"code": " Test ", "name": "Ana", "key": "k1"}) == first
    assert len(table.view()["players"]) == 1


def test_a_ninth_player_is_offered_odyssey_and_the_scores_stay(table):
    begun(table, *"ABCDEFGH")
    scores = [player["score"] for player in table.play_round()["players"]]
    with pytest.raises(Refused, match=r"409.*box_full.*Odyssey seats twelve"):
        table.join("I")
    view = table.join("I", odyssey=True).view()
    assert view["settings"]["rules"] == "odyssey" and [p["score"] for p in view["players"]] == [*scores, 0]


@pytest.mark.parametrize(
    ("request_", "status", "error"),
    [
        ({"action": "ballot", "cards": [2], "votes": [2]}, 409, "own_card"),
        ({"action": "ballot", "cards": [2], "votes": [5]}, 409, "no_such_slot"),
        ({"action": "ballot", "cards": [2], "votes": [1], "step": 2}, 409, "stale"),
        ({"action": "clue", "text": "not my turn"}, 409, "not_storyteller"),
        ({"action": "confirm", "cards": [2]}, 409, "in_ballot"),
        ({"action": "profile", "seat": "s2", "name": "Fool"}, 403, "not_your_seat"),
        ({"action": "ballot", "cards": "2", "votes": [1]}, 400, "bad_field"),
        ({"action": "ballot", "cards": [True], "votes": [1]}, 400, "bad_field"),
        ({"action": "ballot", "cards": [2], "votes": [1], "step": "3"}, 400, "bad_field"),
        ({"action": "configure", "settings": {"target": 0}}, 400, "bad_setting"),
        ({"action": "join", "name": "Eve"}, 400, "unknown_action"),
    ],
)
def test_a_bad_action_is_refused_with_a_sentence(voting, request_, status, error):
    with pytest.raises(Refused) as refused:
        voting.phones[0].act(**request_)
    assert (refused.value.status, refused.value.error) == (status, error)
    assert re.fullmatch(r"[A-Z][^{}]+\.", refused.value.message)


@pytest.mark.parametrize(
    ("body", "status", "error"),
    [
        (b"{", 400, "bad_json"),
        (b"[]", 400, "bad_json"),
        (b"\xff\xfe\x00", 400, "bad_json"),
        (b"[" * 4500 + b"]" * 4500, 400, "too_deep"),
        (b" " * 20_000, 413, "too_large"),
        ({"code": "TEST", "name": " ana "}, 409, "name_taken"),
        ({"code": "TEST", "name": " "}, 400, "name_empty"),
        ({"code": "TEST", "name": "x" * 61}, 400, "name_too_long"),
        ({"code": "TEST", "name": "\x1b[2J"}, 400, "control_characters"),
        ({"code": "TEST", "name": "\ud800"}, 400, "control_characters"),
        ({"code": "NOPE", "name": "Eve"}, 403, "wrong_code"),
        ({"name": "Eve"}, 401, "no_pass"),
    ],
    ids=lambda value: str(value)[:20].encode("ascii", "replace").decode(),
)
def test_a_bad_join_is_refused(voting, body, status, error):
    found, answer = voting.request("/api/join", body)
    assert (found, answer["error"]) == (status, error)


@pytest.mark.parametrize("path", ["view", "events", "history", "regulars", "voice/1"])
def test_nothing_is_shown_without_the_code_or_a_token(voting, path):
    assert voting.request(f"/api/{path}")[0] == 401
    assert voting.request(f"/api/{path}?code=TEST", token="made-up")[0] == 401


def test_the_code_alone_cannot_vote_or_undo(voting):
    for action, fields in (("ballot", {"cards": [2], "votes": [1]}), ("undo", {}), ("end", {})):
        with pytest.raises(Refused, match=r"403.*seat_needed"):
            voting.act(action, **fields)


def test_another_site_cannot_act_for_a_seat(voting):
    body = {"action": "end", "step": voting.view()["step"]}
    status, answer = voting.request("/api/act", body, voting.phones[0].token, {"Origin": "http://other.test"})
    assert (status, answer["error"]) == (403, "other_site")


def test_a_refusal_comes_in_the_phones_own_language(voting):
    english, french = (
        voting.request("/api/view", headers={"Accept-Language": language})[1] for language in ("xx", "fr-CH")
    )
    assert english["error"] == french["error"] and "Scan the" in english["message"] != french["message"]


def test_a_seat_named_in_a_ballot_is_ignored(table):
    _, ben, mia, _ = begun(table)
    ben.act("ballot", seat=mia.seat, cards=[2], votes=[1])
    assert (ben.view()["you"]["cards"], mia.view()["you"]["cards"]) == ([2], [])


def test_a_late_ballot_does_not_replace_a_newer_one(table):
    _, ben, *_ = begun(table)
    newer = ben.act("ballot", cards=[2], votes=[3], seq=8)
    assert ben.act("ballot", cards=[2], votes=[1], seq=7) == newer


def test_people_pressing_undo_at_once_undo_one_round(table):
    phones = begun(table)
    after_one = table.play_round()
    step = table.play_round()["step"]
    with ThreadPoolExecutor(4) as pool:
        request = {"action": "undo", "step": step}
        statuses = list(pool.map(lambda phone: table.request("/api/act", request, phone.token)[0], phones))
    assert sorted(statuses) == [200, 409, 409, 409]
    assert [p["score"] for p in table.view()["players"]] == [p["score"] for p in after_one["players"]]


def test_a_dead_phones_seat_moves_once_another_player_agrees(table):
    ana, ben, *_ = begun(table)
    ben.act("ballot", cards=[2], votes=[3])
    asking = {"code": "TEST", "seat": ben.seat, "key": "the new phone"}
    assert table.request("/api/reclaim", asking)[0] == 202
    assert ana.view()["status"]["reclaims"] == [ben.seat]
    with table.stream(ben.token) as old:
        assert "Ben" in ana.act("allow", seat=ben.seat)["caption"]
        wait_for(lambda: old.next() is None)
    view = table.call("/api/view", token=table.call("/api/reclaim", asking)["token"])
    assert (view["you"]["seat"], view["you"]["cards"], view["you"]["votes"]) == (ben.seat, [], [])
    assert table.request("/api/view", token=ben.token)[0] == 401


def test_a_seat_stays_where_it_is_if_the_table_says_no(table):
    ana, ben, *_ = begun(table)
    before, asking = game_of(ben.view()), {"code": "TEST", "seat": ben.seat, "key": "a prankster"}
    table.request("/api/reclaim", asking)
    ana.act("deny", seat=ben.seat)
    assert table.request("/api/reclaim", asking)[1]["error"] == "reclaim_denied"
    assert game_of(ben.view()) == before


def test_with_no_other_phone_the_code_is_enough_to_move_a_seat(table):
    ana = table.join("Ana")
    assert table.call("/api/reclaim", {"code": "TEST", "seat": ana.seat, "key": "k"})["seat"] == ana.seat
    assert table.request("/api/view", token=ana.token)[0] == 401
