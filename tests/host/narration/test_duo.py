"""Duo as the table hears it, and as it is remembered."""

import csv
import json

import pytest

from companion.languages.catalogue import catalogue, languages
from web_remote.protocol import Refused

BOTH = ("Ana", "Ben")


def play(evening, outcomes):
    """A `w` is a round that both find, and an `l` one that Ben misses. Returns what the last one brought."""
    for outcome in outcomes:
        evening.said()
        evening.ballots(Ana=(1, 2), Ben=(2, 1 if outcome == "w" else 5))
    return evening.said()


def again(evening):
    evening.act("Ana", "rematch")
    evening.said()
    evening.act("Ana", "start", storyteller="s1")
    return evening.said()


def test_two_who_start_by_a_tap_are_offered_duo_aloud_and_on_the_screens(evening):
    evening.seat(*BOTH)
    with pytest.raises(Refused):
        evening.act("Ana", "start")
    assert "Two can play Duo" in evening.said()
    assert "Two can play Duo" in evening.view()["status"]["question"]
    evening.act("Ben", "agree", yes=True)
    assert "Deal 6 cards each. It's the two of you against me." in evening.said()
    assert (evening.view()["rules"]["edition"], evening.view()["phase"]) == ("duo", "clue")


def test_a_third_who_is_added_by_voice_is_offered_the_ordinary_game(open_evening):
    evening = open_evening(rules="duo")
    evening.begin(*BOTH)
    play(evening, "w")
    assert "put this game away" in evening.say("Hey rabbit, add Mia")
    evening.say("No")
    assert evening.scores == {"Ana": 1, "Ben": 1}
    evening.say("Hey rabbit, add Mia")
    evening.say("Yes")
    assert (evening.view()["rules"]["edition"], evening.scores) == (
        "standard",
        {"Ana": 0, "Ben": 0, "Mia": 0},
    )
    assert evening.view()["status"]["unfinished"] == 1


def test_the_rabbit_tells_each_round_and_its_own_part_in_it(open_evening):
    evening = open_evening(rules="duo")
    evening.begin(*BOTH)
    told = play(evening, "l")
    assert "Ana played 1, and Ben 2. Ana got it, but Ben missed." in told
    assert "That one's mine. You have 0, and I have 1." in told
    assert "We have 1 each." in play(evening, "w")
    assert "One more, and you have me." in play(evening, "wwww")
    assert "The next point wins!" in play(evening, "llll")
    told = play(evening, "w")
    assert "You win, 6 to 5." in told and "Ben found Ana's card 6 times." in told
    assert evening.view()["winners"] == ["s1", "s2"]


def test_corrections_are_told_with_both_scores(open_evening):
    evening = open_evening(rules="duo")
    evening.begin(*BOTH)
    play(evening, "w")
    evening.act("Ana", "amend", voted_for={"s2": ["deck"]})
    assert "Changed. Ana got it, but Ben missed. You have 0, and I have 1." in evening.said()
    evening.act("Ana", "adjust", seat="rabbit", score=4)
    assert evening.said() == "You have 0, and I have 4."
    assert "Ben got it" not in evening.command("last_votes")


@pytest.mark.parametrize("language", languages())
def test_the_report_that_is_taught_is_understood(open_evening, language):
    evening = open_evening(rules="duo", language=language)
    evening.begin(*BOTH, dials=BOTH)
    example = catalogue(language, "pages")["rules"]["duo_report"]
    assert example in evening.command("teach")
    evening.clue("the moon")
    evening.say(f"{evening.session.wake}, {example}.")
    assert evening.scores == {"Ana": 1, "Ben": 1}


def test_the_pairs_record_is_kept_apart_from_their_other_records(open_evening):
    evening = open_evening(rules="duo", target=2)
    evening.begin(*BOTH)
    assert "I win, 2 to 1!" in play(evening, "lwl")
    assert "it's 0 to you and 1 to me." in again(evening)
    assert "it's 1 to you and 1 to me." in play(evening, "ww")
    evening.restart()
    assert evening.command("games_won", name="Ana") == "In games won, it's 1 to you and 1 to me."
    history = evening.backend.history()
    assert [(pair["games"], pair["wins"], pair["lost"]) for pair in history["pairs"]] == [(2, 1, 1)]
    assert [(record["games"], record["wins"], record["best"]) for record in history["records"]] == [
        (0, 0, 0)
    ] * 2
    assert [(game["winners"], game["rabbit_score"]) for game in history["games"]] == [
        (["Ana", "Ben"], 0),
        ([], 2),
    ]


def test_a_game_that_is_stopped_with_the_rabbit_ahead_has_its_finale_too(open_evening):
    evening = open_evening(rules="duo")
    evening.begin(*BOTH)
    play(evening, "l")
    evening.act("Ana", "end")
    assert "I win, 1 to 0! Thank you for the game. Ana found Ben's card once." in evening.said()


def test_the_exports_name_the_deck_and_have_the_rabbits_score(open_evening):
    evening = open_evening(rules="duo")
    evening.begin(*BOTH)
    play(evening, "l")
    rows = csv.DictReader(b"".join(evening.backend.export_stream("csv")).decode("utf-8-sig").splitlines())
    assert [(row["player"], row["voted_for"], row["found"], row["score"]) for row in rows] == [
        ("Ana", "Ben", "1", "0"),
        ("Ben", "deck", "0", "0"),
        ("rabbit", "", "0", "1"),
    ]
    (game,) = json.loads(b"".join(evening.backend.export_stream("json")))["games"]
    assert (game["rabbit_score"], game["rounds"][0]["results"][1]["voted_for"]) == (1, ["deck"])
