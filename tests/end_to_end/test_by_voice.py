import re
from contextlib import closing

import pytest

from companion.game import actions
from companion.languages import phrases
from companion.table.table import Table
from tests.end_to_end import living_room
from tests.end_to_end.talk import Talk
from tests.running import Running, wait_for
from tests.speakers import spoken

#: Each round's clue and report.
ROUNDS = (
    ("A long way home", "Hey rabbit, Peter found it, and Sarah and David both picked Peter's."),
    ("Monday morning", "Hey rabbit, Sarah went for Lucy's card, and everybody else got it right."),
)


def scores(view):
    return {player["name"]: player["score"] for player in view["players"]}


def test_four_players_with_no_phone_and_no_screen_in_a_noisy_living_room(card, tmp_path):
    with closing(Table(tmp_path / "data")) as last_time:
        last_time.apply(actions.Configure({"target": 7}))
    card.play(living_room.washing_up(240), wait=False)

    with Running(tmp_path, sound=True, env=card.env) as table:
        talk = Talk(table, card, echo=living_room.echo())
        view = talk.say(
            "Hey rabbit, we are Lucy, Peter, Sarah and David.", until=lambda view: view["players"]
        )
        assert list(scores(view)) == ["Lucy", "Peter", "Sarah", "David"]
        talk.say("Hey rabbit, start the game.", until=lambda view: view["round"])

        for number, (clue, report) in enumerate(ROUNDS, 1):
            view = talk.say(f"My clue is {clue}.", until=lambda view: view["clue"])
            table.until(lambda view, c=clue: view["clue"].lower().endswith(c.split()[-1]))
            if number == 1:
                talk.reply("It was Lucy.", name="Lucy", until=lambda view: view["storyteller"])
            view = talk.say(report, until=lambda view, n=number: (view["last_round"] or {}).get("round") == n)

        assert view["phase"] == "finished"
        assert scores(view) == {"Lucy": 7, "Peter": 8, "Sarah": 0, "David": 3}
        table.until(lambda view: "Peter wins with 8" in view["caption"], 60)


def test_a_report_with_an_aside_a_pause_and_a_correction_is_scored_as_it_was_meant(card, tmp_path):
    with closing(Table(tmp_path / "data")) as last_time:
        for name in ("Lucy", "Peter", "Sarah", "David"):
            last_time.apply(actions.AddPlayer(name))
    card.play(living_room.washing_up(120), wait=False)

    with Running(tmp_path, sound=True, env=card.env) as table:
        talk = Talk(table, card, echo=living_room.echo())
        table.act("start", storyteller=table.view()["players"][0]["seat"])
        table.act("hush")
        talk.say("Okay, my clue is a long way home.", until=lambda view: view["clue"])
        view = talk.say(
            "Hey rabbit, Peter found it, that was way too easy, and Sarah picked Peter's.",
            1.0,
            "David picked Peter's, no wait, David picked Sarah's.",
            until=lambda view: view["last_round"],
        )
        assert scores(view) == {"Lucy": 3, "Peter": 4, "Sarah": 1, "David": 0}


def test_the_narrator_stops_when_it_is_told_to(card, tmp_path):
    with Running(tmp_path, sound=True, env=card.env) as table:
        ana, *_ = table.seat("Ana", "Ben", "Mia")
        Talk(table, card).lull()
        ana.act("teach")
        table.until(lambda view: "storyteller picks" in view["caption"], 60)
        card.play(spoken("Hey rabbit, stop."))
        wait_for(lambda: "[heard] stop" in table.output, what=lambda: f"it stop: {table.output[-2000:]}")
        assert re.findall(r"\[heard\] (\w+)", table.output) == ["stop"]
        table.until(lambda view: view["status"]["line"] is None)


def test_phones_vote_in_secret_and_a_dial_answers_aloud(card, tmp_path):
    with Running(tmp_path, sound=True, env=card.env) as table:
        ana, ben, mia = table.seat("Ana", "Ben", "Mia")
        ana.act("add_player", name="Gran")
        ana.act("start", storyteller=ana.seat)
        talk = Talk(table, card)
        ana.act("clue", text=None)
        for phone, mine, votes in ((ana, 2, []), (ben, 1, [4]), (mia, 3, [2])):
            phone.act("ballot", cards=[mine], votes=votes)
        talk.say("Yes, they are.", until=lambda view: view["open"]["dials_set"])
        talk.answer("Gran", "votes", 3, "Three.")
        talk.reply(
            "No, it was two.", number=2, until=lambda view: view["open"]["entries"][-1]["votes"] == [2]
        )
        talk.answer("Gran", "cards", 4, "Four.")
        view = table.until(lambda view: view["last_round"], 60)
        assert scores(view) == {"Ana": 3, "Ben": 0, "Mia": 3, "Gran": 4}

        ana.act("hush")
        talk.say("Hey rabbit, undo the last round.", until=lambda view: view["status"]["confirm"] == "undo")
        assert set(scores(talk.say("Yes, do it.", until=lambda view: view["open"])).values()) == {0}


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        (
            "fr",
            (
                "Mon indice est le chemin du retour.",
                "les cartes sont sur la table.",
                "Oui, c'est bon.",
                "J'ai voté pour la deux.",
            ),
        ),
        (
            "de",
            (
                "Mein Hinweis ist der lange Heimweg.",
                "die Karten liegen auf dem Tisch.",
                "Wir sind fertig.",
                "Nummer zwei.",
            ),
        ),
        (
            "es",
            (
                "Mi pista es el camino a casa.",
                "las cartas están en la mesa.",
                "Estamos listos.",
                "La número dos.",
            ),
        ),
    ],
    ids=["fr", "de", "es"],
)
def test_a_round_by_voice_in_each_other_language(card, tmp_path, language, lines):
    clue, cards_down, ready, two = lines
    options = ("--lang", language, "--voice", "system")
    with Running(tmp_path, *options, sound=True, env=card.env) as table:
        ana, ben, mia = table.seat("Ana", "Ben", "Mia")
        ana.act("add_player", name="Leo")
        ana.act("start", storyteller=ana.seat)
        ana.act("hush")
        talk = Talk(table, card, language)
        talk.say(clue, until=lambda view: view["clue"])
        talk.say(
            f"{phrases.default_wake(language)}, {cards_down}", until=lambda view: view["phase"] == "ballot"
        )
        for phone, mine, votes in ((ana, 2, []), (ben, 1, [4]), (mia, 3, [1])):
            phone.act("ballot", cards=[mine], votes=votes)
        talk.say(ready, until=lambda view: view["open"]["dials_set"])
        talk.answer("Leo", "votes", 2, two)
        leo = table.view()["players"][-1]["seat"]
        ana.act("enter", entries=[{"seat": leo, "cards": [4]}], score=True)
        view = table.until(lambda view: view["last_round"], 60)
        assert scores(view) == {"Ana": 3, "Ben": 1, "Mia": 0, "Leo": 4}
