"""A person is not a spelling."""

import json
import time
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.game import actions
from tests.evening import Evening
from tests.table.playing import begin, everything_in, later, play_game, play_round
from web_remote.protocol import Refused


@pytest.fixture
def evening(tmp_path):
    with Evening(tmp_path) as evening:
        yield evening


def records(evening, figure="games"):
    return sorted((record["name"], record[figure]) for record in evening.backend.history()["records"])


def person(evening, name):
    return next(one["person"] for one in evening.backend.history()["records"] if one["name"] == name)


def offered(evening):
    return sorted(regular["name"] for regular in evening.backend.regulars())


def test_a_rename_keeps_the_record_and_a_finished_game_keeps_the_name(evening):
    play_game(table := evening.table, "Ana", "Ben", "Mia")
    table.apply(actions.Rematch())
    table.apply(actions.Start("s1"))
    table.apply(actions.Profile("s2", name="Benjamin"))
    play_round(table)
    table.apply(actions.NewGame())
    assert records(evening) == [("Ana", 2), ("Benjamin", 2), ("Mia", 2)]
    assert [game["players"][1]["name"] for game in evening.backend.history()["games"]] == ["Benjamin", "Ben"]
    assert offered(evening) == ["Ana", "Benjamin", "Mia"]


def test_a_name_typed_without_its_accent_is_the_same_person_unless_she_is_here(evening):
    play_game(evening.table, "Chloé", "Ben", "Mia")
    play_game(evening.table, "chloe", "Ben", "Mia")
    assert records(evening) == [("Ben", 2), ("Chloé", 2), ("Mia", 2)]
    play_game(evening.table, "Chloé", "Chloe", "Mia")
    play_game(evening.table, "Chloe", "Ben", "Mia")
    assert records(evening) == [("Ben", 3), ("Chloe", 2), ("Chloé", 3), ("Mia", 4)]


def test_a_typo_that_is_put_right_leaves_no_regular_behind(evening):
    play_game(table := evening.table)
    begin(table, "Ana", "Ben", "Mai")
    table.apply(actions.Profile(table.game.players[2].seat, name="Mia"))
    play_round(table)
    table.apply(actions.NewGame())
    assert records(evening) == [("Ana", 2), ("Ben", 2), ("Mia", 2)]
    assert offered(evening) == ["Ana", "Ben", "Mia"]


def test_a_regular_comes_back_with_their_rabbit_and_other_names(evening):
    play_game(table := evening.table, "Ana", "Ben", actions.AddPlayer("Mike", "teal", "Myke"))
    table.apply(actions.Profile("s3", aliases=("Dad",)))
    begin(table, "Dad", "Ana", "Mike")
    assert table.game.players[2].aliases == ()
    evening.restart()
    begin(evening.table, "Mike", "Ana", "Ben")
    mike = evening.table.game.players[0]
    assert (mike.colour, mike.say, mike.aliases) == ("teal", "Myke", ("Dad",))


def test_two_people_of_one_name_are_kept_apart_at_the_door_or_afterwards(evening):
    first = play_game(table := evening.table)
    mia = person(evening, "Mia")
    play_game(table)
    play_game(table, "Ana", "Ben", actions.AddPlayer("Mia", person=0))
    assert records(evening) == [("Ana", 3), ("Ben", 3), ("Mia", 1), ("Mia", 2)]
    with pytest.raises(Refused, match="namesake"):
        evening.backend.join({"name": "Mia", "person": mia})
    evening.act(None, "split_person", person=mia, games=[first])
    assert records(evening) == [("Ana", 3), ("Ben", 3), *[("Mia", 1)] * 3]
    with pytest.raises(Refused, match="choose_some_games"):
        evening.act(None, "split_person", person=mia, games=[first])


def test_two_regulars_are_merged_unless_they_have_played_together(evening):
    play_game(evening.table, "Ana", "Ben", "Mike")
    play_game(evening.table, "Dad", "Ana", "Ben")
    evening.act(None, "merge_people", person=person(evening, "Dad"), into=person(evening, "Mike"))
    assert records(evening) == [("Ana", 2), ("Ben", 2), ("Mike", 2)]
    assert evening.session.memory.past.seats["s4"].wins == 1
    for other in ("Ana", "Mike"):
        with pytest.raises(Refused, match="played_together"):
            evening.act(None, "merge_people", person=person(evening, other), into=person(evening, "Mike"))


def test_a_forgotten_regular_leaves_the_lists_and_their_games_stand(evening):
    play_game(evening.table, "Ana", "Ben", "Mia")
    evening.table.apply(actions.Profile("s3", aliases=("Pumpkin",)))
    evening.table.apply(actions.NewGame())
    evening.act(None, "forget_person", person=person(evening, "Mia"))
    assert (offered(evening), records(evening)) == (["Ana", "Ben"], [("Ana", 1), ("Ben", 1)])
    assert evening.backend.history()["games"][0]["winners"] == ["Ben", "Mia"]
    assert b"Pumpkin" not in everything_in(evening.folder)


def test_records_count_time_rivals_and_abandoned_games(evening):
    begin(table := evening.table, "Ana", "Ben", "Mia", "Leo")
    with later(300):
        table.apply(actions.Tally({"s2": ("s1",), "s3": ("s2",), "s4": ("s2",)}))
    with later(5000):
        table.apply(actions.End())
    begin(table, "Ana", "Ben", "Mia")
    play_round(table)
    assert records(evening, "abandoned")[0] == ("Ana", 0)
    table.apply(actions.NewGame())
    ben = evening.backend.history()["records"][0]
    figures = ("name", "games", "wins", "lost", "abandoned", "minutes", "fooled")
    assert [ben[figure] for figure in figures] == ["Ben", 2, 1, 0, 1, 5, 2]
    rivals = {one["name"]: (one["games"], one["ahead"], one["fooled"]) for one in ben["head_to_head"]}
    assert rivals == {"Ana": (1, 1, 0), "Mia": (1, 1, 1), "Leo": (1, 1, 1)}
    assert records(evening, "lost")[0] == ("Ana", 1)


def test_the_narrator_remembers_earlier_games_but_not_this_one_or_a_deleted_one(evening):
    games = [
        play_game(evening.table, *names) for names in [("Ben", "Ana", "Mia"), *[("Ana", "Ben", "Mia")] * 2]
    ]
    with later(3 * 86400):
        play_game(evening.table, "Ben", "Ana", "Leo")
        evening.act(None, "hush")
        past = evening.table.past()
    ben, ana = past.seats.values()
    assert (ben.games, ben.wins, ben.streak, ben.best_score, ben.best_found) == (3, 2, 2, 2, 1)
    assert (ana.wins, ana.streak, [other.name for other in past.others]) == (1, 0, ["Mia"])
    assert (ben.last.game, ben.last.days_ago, set(ben.last.winners)) == (games[2], 3, {"Ben", "Mia"})
    evening.act(None, "delete_game", game=games[2])
    assert evening.session.memory.past.seats["s10"].streak == 1


@pytest.mark.parametrize("night", ["passes", "the companion is switched off"])
@pytest.mark.parametrize("left", ["an ending", "a rematch lobby", "a deleted ending"])
def test_the_next_evening_is_one_tap_for_every_regular(evening, left, night):
    play_game(evening.table)
    game = play_game(evening.table)
    if left == "a rematch lobby":
        evening.act(None, "rematch")
    elif left == "a deleted ending":
        evening.act(None, "delete_game", game=game)
    if night != "passes":
        evening.restart()
    with later(20 * 3600 * (night == "passes")):
        evening.wait(1)
        regulars = evening.backend.regulars()
        for regular in regulars:
            evening.backend.join(regular)
    assert list(evening.scores) == ["Ana", "Ben", "Mia"] and evening.view()["phase"] == "lobby"
    assert list(evening.table.regulars_here.values()) == [regular["person"] for regular in regulars]


def test_a_rematch_lobby_in_use_outlasts_a_restart(evening):
    play_game(evening.table)
    evening.act(None, "rematch")
    evening.seat("Leo")
    evening.restart()
    evening.seat("Zoe")
    assert len(evening.scores) == 5


def test_a_refused_request_does_not_date_the_game(evening):
    begin(evening.table)
    with pytest.raises(Refused, match="name_taken"):
        evening.backend.join({"name": "Ana", "now": 4e9})
    with pytest.raises(Refused, match="not_over"):
        evening.act(None, "rematch", now=4e9)
    play_round(evening.table)
    assert evening.backend.history()["games"][0]["date"][:4] == time.strftime("%Y")


def test_the_link_to_bg_stats_holds_the_play_in_its_makers_format(evening):
    with later(1.9e9 - time.time()):
        begin(evening.table, "Ana", "B&n #1 +?", "美咲")
    with later(1.9e9 + 600 - time.time()):
        play_round(evening.table)
        assert evening.backend.story(2)["bg_stats"] is None
        evening.table.apply(actions.End())
    link = urlsplit(evening.backend.story(2)["bg_stats"])
    assert link[:3] == ("https", "app.bgstatsapp.com", "/createPlay.html")
    play = json.loads(parse_qs(link.query)["data"][0])
    assert (play["playDate"], play["durationMin"], play["game"]["bggId"]) == (
        "2030-03-17 17:56:40",
        10,
        39856,
    )
    fields = ("name", "score", "rank", "winner", "startPlayer")
    assert [[player[field] for field in fields] for player in play["players"]] == [
        ["Ana", 0, 3, False, True],
        ["B&n #1 +?", 2, 1, True, False],
        ["美咲", 2, 1, True, False],
    ]
    play_game(evening.table, "Ana", "Leo", "Zoe")
    again = json.loads(parse_qs(urlsplit(evening.backend.story(3)["bg_stats"]).query)["data"][0])
    assert again["players"][0]["sourcePlayerId"] == play["players"][0]["sourcePlayerId"]
    assert again["sourcePlayId"] != play["sourcePlayId"]
