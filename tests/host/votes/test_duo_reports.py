"""A couple with no phones tells the rabbit who found whose card. Ana is the storyteller."""

import pytest

from tests.evening import Evening

BOTH, ANA, BEN, NEITHER = {"Ana", "Ben"}, {"Ana"}, {"Ben"}, set()
WAKE = {"en": "Hey rabbit", "fr": "Salut lapin", "de": "Hallo Hase", "es": "Hola conejo"}


def couple(folder, language="en"):
    evening = Evening(folder, rules="duo", language=language)
    evening.__enter__()
    evening.begin("Ana", "Ben", dials=("Ana", "Ben"))
    evening.clue("the moon")
    return evening


@pytest.fixture
def table(tmp_path):
    evening = couple(tmp_path)
    yield evening
    evening.__exit__()


def finders(table):
    view = table.session.view
    return view.last_round and {view.player(seat).name for seat in view.last_round.finders}


@pytest.mark.parametrize(
    ("language", "report", "found"),
    [
        ("en", "We both got it", BOTH),
        ("en", "We found each other's", BOTH),
        ("en", "I got hers and she got mine", BOTH),
        ("en", "I got it, and so did he", BOTH),
        ("en", "Ana and Ben both guessed right", BOTH),
        ("en", "Neither of us got it", NEITHER),
        ("en", "We both missed", NEITHER),
        ("en", "I missed it, and she did too", NEITHER),
        ("en", "Only Ben found it", BEN),
        ("en", "Ana found it, but Ben didn't", ANA),
        ("en", "Ben got hers, but she missed his", BEN),
        ("en", "I got Ana's but she missed mine", BEN),
        ("en", "Ana found mine, but I picked one from the deck", ANA),
        ("en", "Ben picked Ana's card, and Ana picked the wrong one", BEN),
        ("en", "We both got it, no wait, Ana missed", BEN),
        ("en", "We both got it, that was a lovely picture", BOTH),
        ("fr", "On a trouvé tous les deux", BOTH),
        ("fr", "Personne n'a trouvé", NEITHER),
        ("fr", "J'ai trouvé celle de Ben, mais il a raté la mienne", ANA),
        ("fr", "Ben a trouvé, mais pas Ana", BEN),
        ("de", "Wir haben beide richtig geraten", BOTH),
        ("de", "Keiner hat sie gefunden", NEITHER),
        ("de", "Ich habe Anas Karte gefunden, aber sie lag daneben", BEN),
        ("es", "Acertamos los dos", BOTH),
        ("es", "Ninguno acertó", NEITHER),
        ("es", "Ana acertó, pero yo no", ANA),
    ],
)
def test_one_sentence_scores_the_round(tmp_path, language, report, found):
    table = couple(tmp_path, language)
    table.say(f"{WAKE[language]}, {report}")
    assert finders(table) == found
    assert (table.scores["Ana"], table.session.view.rabbit_score) == ((1, 0) if found == BOTH else (0, 1))
    table.__exit__()


@pytest.mark.parametrize(
    ("report", "question", "answer", "found"),
    [
        ("I got hers but she missed mine", "Who said that?", "Ben", BEN),
        ("She found mine, I didn't", "Who said that?", "It's Ben", ANA),
        ("Only one of us got it", "Who found it?", "Ana", ANA),
        ("The rabbit gets this one", "Who found it?", "Neither of us", NEITHER),
        ("Ben found it", "Did Ana find it?", "No", BEN),
        ("Ben found it", "Did Ana find it?", "I did", BOTH),
        ("Ben missed", "Did Ana find it?", "Yes", ANA),
        ("Ben found it, Ana picked Ana's", "Did Ana find it?", "She didn't", BEN),
        ("Ben found it, Ana~ missed", "Did Ana find it?", "No", BEN),
    ],
)
def test_what_a_sentence_leaves_open_is_asked(table, report, question, answer, found):
    assert table.say(f"Hey rabbit, {report}") == question
    assert finders(table) is None
    table.say(answer)
    assert finders(table) == found


def test_a_question_scores_nothing(table):
    table.say("Hey rabbit, we both got it?")
    assert finders(table) is None


@pytest.mark.parametrize(
    ("report", "fix", "found"),
    [("We both got it", "no, Ben missed", ANA), ("Only Ben got it", "sorry, Ana found it too", BOTH)],
)
def test_a_scored_round_is_put_right_in_one_sentence(table, report, fix, found):
    table.say(f"Hey rabbit, {report}")
    table.pass_time(15)
    table.say(f"Hey rabbit, {fix}")
    assert finders(table) == found
    assert table.session.view.rabbit_score == (found != BOTH)
