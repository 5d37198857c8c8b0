import re
from contextlib import closing, suppress

import numpy as np
import pytest

from companion.game import actions
from companion.languages import phrases
from companion.table.table import Table
from tests.end_to_end.talk import Talk
from tests.running import Running, wait_for
from tests.speakers import recorded, spoken

#: These run in real time beside other tests, which leaves no room for the largest model.
EFFORT = ("--effort", "medium")
NUMBERS = (None, "one", "two", "three", "four", "five")
#: Each round's clue and report.
ROUNDS = (
    ("A long way home", "Hey rabbit, Peter found it, and Sarah and David both picked Peter's."),
    ("Monday morning", "Hey rabbit, Sarah went for Lucy's card, and everybody else got it right."),
)


def person_saying(shared, number, turn):
    """Someone else at each turn, and at each attempt."""
    takes = sorted((shared / "audio/digits").glob(f"sc_{NUMBERS[number]}_*"))
    return lambda attempt: recorded(takes[(7 * turn + attempt) % len(takes)])


def scores(view):
    return {player["name"]: player["score"] for player in view["players"]}


def test_four_players_with_no_phone_and_no_screen_in_a_noisy_living_room(card, shared, tmp_path):
    with closing(Table(tmp_path / "data")) as last_time:
        last_time.apply(actions.Configure({"target": 7}))
    dishes = recorded(shared / "audio/noise/kitchen_dishes.flac")
    card.play(np.tile(dishes, 6) * 0.01 / dishes.std(), wait=False)

    with Running(tmp_path, *EFFORT, sound=True, env=card.env) as table:
        talk = Talk(table, card, room=recorded(shared / "audio/rooms/openair_living_room.flac"))
        view = talk.say("Hey rabbit, we are Lucy, Peter, Sarah and David.", lambda view: view["players"])
        assert list(scores(view)) == ["Lucy", "Peter", "Sarah", "David"]
        talk.say("Hey rabbit, start the game.", lambda view: view["round"])

        for number, (clue, report) in enumerate(ROUNDS, 1):
            view = talk.say(f"My clue is {clue}.", lambda view: view["clue"])
            table.until(lambda view, c=clue: view["clue"].lower().endswith(c.split()[-1]))
            talk.say("It was Lucy.", lambda view: view["storyteller"])
            view = talk.say(report, lambda view, n=number: (view["last_round"] or {}).get("round") == n)

        assert view["phase"] == "finished"
        assert scores(view) == {"Lucy": 7, "Peter": 8, "Sarah": 0, "David": 3}
        table.until(lambda view: "Peter wins with 8" in view["caption"], 60)


def test_the_narrator_stops_when_it_is_told_to(card, tmp_path):
    with Running(tmp_path, *EFFORT, sound=True, env=card.env) as table:
        ana, *_ = table.seat("Ana", "Ben", "Mia")
        Talk(table, card).lull()
        ana.act("teach")
        table.until(lambda view: "storyteller picks" in view["caption"], 60)
        for attempt in range(2):
            card.play(spoken("Hey rabbit, stop.", attempt=attempt))
            with suppress(AssertionError):
                wait_for(lambda: "[heard] stop" in table.output, 10)
                break
        assert re.findall(r"\[heard\] (\w+)", table.output) == ["stop"]
        table.until(lambda view: view["status"]["line"] is None)


def test_phones_vote_in_secret_and_a_dial_answers_aloud(card, shared, tmp_path):
    with Running(tmp_path, *EFFORT, sound=True, env=card.env) as table:
        ana, ben, mia = table.seat("Ana", "Ben", "Mia")
        ana.act("add_player", name="Gran")
        ana.act("start", storyteller=ana.seat)
        talk = Talk(table, card)
        ana.act("clue", text=None)
        for phone, mine, votes in ((ana, 2, []), (ben, 1, [4]), (mia, 3, [2])):
            phone.act("ballot", cards=[mine], votes=votes)
        talk.say("Yes, they are.", lambda view: view["open"]["dials_set"])
        talk.answer("Gran", "votes", 3, person_saying(shared, 3, 0))
        talk.say("No, it was two.", lambda view: view["open"]["entries"][-1]["votes"] == [2])
        talk.answer("Gran", "cards", 4, person_saying(shared, 4, 1))
        view = table.until(lambda view: view["last_round"], 60)
        assert scores(view) == {"Ana": 3, "Ben": 0, "Mia": 3, "Gran": 4}

        ana.act("hush")
        talk.say("Hey rabbit, undo the last round.", lambda view: view["status"]["confirm"] == "undo")
        assert set(scores(talk.say("Yes, do it.", lambda view: view["open"])).values()) == {0}


# eSpeak is hard to follow in these languages, so it has the sentences that it says most clearly.
# None of its French commands is sure in two tries, so there the first ballot says that the cards are down.
# The numbers are real people's, and need the largest model.
@pytest.mark.parametrize(
    ("language", "cards_down", "ready"),
    [
        ("fr", None, "Tout le monde est prêt."),
        ("de", "Die Karten liegen auf dem Tisch", "Ja."),
        ("es", "Las cartas están en la mesa", "Estamos listos."),
    ],
    ids=["fr", "de", "es"],
)
def test_a_round_by_voice_in_each_other_language(card, shared, tmp_path, language, cards_down, ready):
    def person(number):
        return lambda attempt: recorded(shared / f"audio/answers/{language}_{number}.flac")

    said, wake = phrases.examples(language), phrases.default_wake(language)
    options = ("--effort", "high", "--lang", language, "--voice", "system")
    with Running(tmp_path, *options, sound=True, env=card.env) as table:
        ana, ben, mia = table.seat("Ana", "Ben", "Mia")
        ana.act("add_player", name="Leo")
        ana.act("start", storyteller=ana.seat)
        ana.act("hush")
        talk = Talk(table, card, language)
        talk.say(said["clue"], lambda view: view["clue"])
        if cards_down:
            talk.say(f"{wake}, {cards_down}", lambda view: view["phase"] == "ballot")
        for phone, mine, votes in ((ana, 1, []), (ben, 4, [2]), (mia, 3, [4])):
            phone.act("ballot", cards=[mine], votes=votes)
        talk.say(ready, lambda view: view["open"]["dials_set"])
        talk.answer("Leo", "votes", 1, person(1))
        talk.answer("Leo", "cards", 2, person(2))
        assert scores(table.until(lambda view: view["last_round"], 60)) == {
            "Ana": 3,
            "Ben": 1,
            "Mia": 0,
            "Leo": 4,
        }
