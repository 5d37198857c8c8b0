"""Requests in people's own words, with letter groups alone to guess by."""

from pathlib import Path

import pytest

from benchmarks.requests import cases
from companion.cli.commands.expectations import expectation
from companion.host.commands import dispatch
from companion.languages import samples
from companion.languages.catalogue import catalogue, languages
from tests.evening import GUESSER
from voices.guess import Guess
from voices.heard import Match, OtherWords, Part, Said
from voices.hearing.grammar.pieces import words_of
from voices.hearing.turns import replies

FAMILY = ("Sarah", "Mike", "Emma", "Ben", "Grandma")


@pytest.fixture
def lobby(evening):
    evening.seat(*FAMILY, dials=FAMILY)
    return evening


@pytest.fixture
def game(lobby):
    """Emma has 4, Sarah and Mike 3, Ben 1 and Grandma none. Mike tells next."""
    ask(lobby, "Sarah goes first")
    ask(lobby, "Mike and Emma found it, Ben picked Emma's and Grandma picked Ben's")
    return lobby


def ask(evening, words):
    return evening.say(f"{evening.session.wake}, {words}")


def said(words, question):
    return replies.with_guesses(replies.said_of(words_of(words), question, called=True), question, GUESSER)


def names(evening):
    return [player.name for player in evening.session.view.players if not player.away]


def test_a_guess_answers_a_question_at_once(game):
    assert ask(game, "how many has Emma got so far?") == "Emma hops 4, to 4."


def test_a_guess_asks_with_the_name_and_number_before_it_changes_anything(game):
    assert ask(game, "I reckon Ben deserves two more points") == "Shall I give Ben 2 points?"
    assert game.scores["Ben"] == 1
    game.say("yes")
    assert game.scores["Ben"] == 3


def test_an_offer_that_is_turned_down_or_left_unanswered_changes_nothing(game):
    assert ask(game, "Grandma needs a little rest") == "Shall Grandma sit out?"
    assert game.say("no") == "All right."
    ask(game, "Grandma needs a little rest")
    game.wait(25)
    game.say("yes")
    assert names(game) == list(FAMILY)


def test_no_tricky_sentence_changes_the_game_unasked(game):
    before = game.table.game
    harmless = [case for case in cases.read("tricky") if (case.situation, case.meant) == ("play", "none")]
    assert len(harmless) > 25
    for case in harmless:
        assert game.say(case.words) and game.table.game == before, case.words


def test_what_is_said_back(game):
    expected = {
        "Ben isn't sitting out": "Ben is playing.",
        "don't give Ben three points": "All right, nothing changes.",
        "give Ben three points, never mind": "All right, nothing changes.",
        "give Ben three points, never mind, who's last?": "Grandma, with 0.",
        "do not end the game": "All right, nothing changes.",
        "give Ben three points, oh, never mind": "All right, nothing changes.",
        "Mike is dead": "Is Mike also called Dad?",
        "give Ken three points": "Shall I give Ben 3 points?",
        "give Ben three points, no, two": "Shall I give Ben 2 points?",
        "give Oscar three points": (
            "There's no Oscar at this table. I have Sarah, Mike, Emma, Ben and Grandma."
        ),
        "skip Emma": "Shall Emma sit out?",
        "play to 500": "That has to be from 1 to 200.",
        "thank you": "You're welcome.",
        "good night": "Good night! Everything is saved.",
        "change the language": "My language is chosen on a phone, under Menu, then Settings.",
        "who's second?": "Sarah and Mike are level, on 3.",
        "who's last?": "Grandma, with 0.",
        "who won?": "Nobody has won yet. Emma leads, with 4.",
        "which round is it?": "This is round 2. The game ends at 30 points.",
        "how much longer?": "About 7 more rounds. Emma needs 26 more.",
        "why did I get nothing?": "Grandma got nothing: no right guess, and no vote on their card.",
    }
    before = game.table.game
    assert {words: ask(game, words) for words in expected} == expected
    assert game.table.game == before


def test_a_name_that_was_only_nearly_heard_is_asked_about(game):
    parts = (Part("name", "Ben", "near"), Part("amount", "3"))
    match = Match("give_points", parts, "give Ben three points", "near")
    game.sound.tell(Said(game.sound.question.id, (match,), called=True))
    assert game.said() == "Shall I give Ben 3 points?"


def test_words_that_mean_nothing_here_get_something_to_say_with_this_tables_names(game):
    replies = [ask(game, "bananas are in season") for _ in range(3)]
    assert len(set(replies)) == 3 and all("You could say" in reply for reply in replies)
    assert "Sarah and Emma found it" in replies[1]


def test_two_commands_in_a_sentence_both_count_and_the_second_meets_the_first_done(game):
    assert ask(game, "give Ben five points and who's last?").endswith("Grandma, with 0.")
    assert ask(game, "give Grandma nine points and who's last?").endswith("Sarah and Mike are level, on 3.")


def test_the_second_command_waits_for_the_answer_about_the_first(game):
    assert ask(game, "end the game and who won?") == "End the game now?"
    assert game.say("yes").endswith("Emma won, with 4.")


def test_a_dash_before_a_number_may_be_a_minus_and_is_asked_about(game):
    assert ask(game, "give Ben - one").endswith("?")
    assert game.scores["Ben"] == 1


def test_each_person_gets_their_own_points(game):
    ask(game, "give Ben and Grandma two points and Emma one")
    ask(game, "give Sarah minus three")
    ask(game, "give Mike -1")
    assert game.scores == {"Sarah": 0, "Mike": 2, "Emma": 5, "Ben": 3, "Grandma": 2}


@pytest.mark.parametrize(
    ("sentences", "settings"),
    [
        (["we've got Dixit Odyssey"], {"rules": "odyssey"}),
        (["play eight rounds"], {"rounds": 8}),
        (["play eight rounds", "play to twenty"], {"rounds": 0, "target": 20}),
        (["play eight rounds", "two turns each"], {"rounds": 0, "turns": 2}),
        (["a short game"], {"target": 15}),
        (["cap the bonus at three"], {"bonus_cap": 3}),
        (["the deck has 168 cards"], {"deck": 168}),
        (["use the four point rule"], {"lone_finder": True}),
    ],
)
def test_the_rules_are_chosen_by_voice(lobby, sentences, settings):
    for sentence in sentences:
        if ask(lobby, sentence).endswith("?"):
            lobby.say("yes")
    assert lobby.view()["settings"].items() >= settings.items()
    assert names(lobby) == list(FAMILY)


def test_the_last_round_ends_this_game_and_not_the_next(game):
    assert ask(game, "make this the last round") == "This is the last round."
    game.clue("the moon")
    ask(game, "everybody found it")
    assert ask(game, "who won?") == "Emma won, with 6."
    ask(game, "play again")
    assert ask(game, "how much longer?") == "The game ends at 30 points."


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("it's just Sarah, Mike and Emma tonight", ["Sarah", "Mike", "Emma"]),
        ("it's just Sarah, Noah and Emma", ["Sarah", "Emma", "Noah"]),
        ("remove Ben and Grandma", ["Sarah", "Mike", "Emma"]),
        ("so it's me, Emma, then Grandma, Mike and Sarah", ["Ben", "Emma", "Grandma", "Mike", "Sarah"]),
        ("the order is Ben, Noah, then Sarah", ["Ben", "Noah", "Sarah", "Mike", "Emma", "Grandma"]),
        ("so it's me, Emma, then Mike", list(FAMILY)),
    ],
)
def test_the_table_says_who_plays_and_where(lobby, words, expected):
    assert ask(lobby, words)
    assert names(lobby) == expected


def test_me_is_never_seated(evening):
    reply = ask(evening, "so it's me, Sarah, then Mike and Emma")
    assert names(evening) == ["Sarah", "Mike", "Emma"] and reply.endswith("tell me your name too.")


def test_the_game_carries_on_without_the_storyteller(game):
    ask(game, "carry on without Mike")
    assert "Mike" not in names(game) and game.view()["storyteller"] == game.seat_of("Emma")


@pytest.mark.parametrize("words", ["Mike is Dad", "call Mike Dad"])
def test_a_second_name_stands_beside_the_first(game, words):
    assert ask(game, words) == "Mike is Dad too."
    ask(game, "give Dad two points")
    assert game.scores["Mike"] == 5


def test_what_is_merely_said_of_a_player_is_no_second_name(game):
    assert "also called" not in ask(game, "Mike is cheating")
    assert ask(game, "Mike is Irish") == "Is Mike also called Irish?"


@pytest.mark.parametrize(
    ("language", "words", "offer"),
    [
        ("fr", "je trouve que Ben mérite deux points", "Je donne 2 points à Ben ?"),
        ("de", "ich finde, Ben verdient zwei Punkte", "Soll ich Ben 2 Punkte geben?"),
        ("es", "creo que Ben merece dos puntos", "¿Doy 2 puntos a Ben?"),
    ],
)
def test_every_language_goes_by_the_meaning(open_evening, language, words, offer):
    evening = open_evening(language=language)
    evening.begin(*FAMILY, dials=FAMILY)
    assert ask(evening, words) == offer


@pytest.mark.parametrize("language", languages())
def test_every_sample_is_of_something_that_is_done_or_replied_to(language):
    keys = {choice.key.split()[0] for choice in samples.of(language) if choice.key}
    replies = catalogue(language, "narration")["reply"].keys()
    assert keys - {*dispatch.ANSWERS, *dispatch.CHANGES, *replies} == set()
    assert {*dispatch.ANSWERS, *dispatch.CHANGES} - keys == {"spell"}


def test_every_sentence_of_the_released_manual_is_still_taken_at_once(evening):
    players = ("Ana", "Ben", "Mia", "Leo", "Grandpa", "Maya")
    evening.begin(*players, dials=players)
    question, command = evening.sound.question, expectation("command", names=players)
    lines = (Path(__file__).parent / "released_sentences.txt").read_text(encoding="utf-8").splitlines()[1:]
    meant = {sentence: key for key, sentence in (line.split(" | ") for line in lines)}
    assert {words: command.gist([said(words, question)]) for words in meant} == meant


@pytest.mark.parametrize(
    ("words", "obeyed", "asked"),
    [
        ("give Ben three points", "give_points", None),
        ("how many has Ben got so far?", "position", None),
        ("I reckon Ben deserves two more points", None, "give_points"),
        ("bananas are in season", None, None),
    ],
)
def test_hear_tells_what_is_obeyed_from_what_is_asked_about(words, obeyed, asked):
    command = expectation("command", names=FAMILY)
    heard = [said(words, command.question)]
    assert (command.gist(heard), command.asks(heard)) == (obeyed, asked)


@pytest.mark.parametrize("dials", [FAMILY, FAMILY[3:]])
def test_no_guess_changes_anything_or_goes_unanswered_in_any_phase(evening, dials):
    parts = (
        ("name", "Ben"),
        ("name", "Emma"),
        ("word", "Noah"),
        ("amount", "2"),
        ("colour", "red"),
        ("box", "classic"),
    )

    def guess_everything():
        before = evening.table.game
        for key in dispatch.CHANGES:
            guesses = (Guess(key, 1, parts),)
            evening.hear(Said, pieces=(OtherWords("some words"),), called=True, guesses=guesses)
            assert evening.said() and evening.table.game == before, (key, before.phase)

    evening.seat(*FAMILY, dials=dials)
    guess_everything()
    ask(evening, "Sarah goes first")
    guess_everything()
    evening.clue("the moon")
    guess_everything()
    ask(evening, "the cards are down")
    guess_everything()
    ask(evening, "end the game")
    evening.say("yes")
    guess_everything()


@pytest.mark.parametrize("words", ["this is Taking Ages", "we're Sitting Mike, Ben", "I'm Starving"])
def test_a_capital_alone_seats_nobody(lobby, words):
    assert ask(lobby, words)
    assert names(lobby) == list(FAMILY)


def test_in_mid_game_a_newcomer_is_seated_after_a_yes(game):
    assert ask(game, "I'm Noah") == "Shall I add Noah?"
    game.say("yes")
    assert "Noah" in names(game)


def test_one_doubtful_command_casts_doubt_on_the_other(game):
    assert ask(game, "this is the last~ round. This is the last round") == "Shall this be the last round?"
