"""Vosk in English, whose model cannot be had for tests: what its two decoders give is scripted.

Each word takes 0.3 s. "_" is a silence, "a+b" share the time of one, and "ben?" has a low confidence.
"""

import pytest

from companion.host.votes import round_by_ear
from companion.languages import phrases
from tests.speakers import silence
from voices.hearing.audio.tape import Clip, seconds
from voices.hearing.grammar.phrases import answers_of, commands_of
from voices.hearing.turns import replies
from voices.hearing.turns.cues import cues_of
from voices.hearing.vosk.decoding import Timed
from voices.hearing.vosk.engine import VoskRecogniser

NAMES = ("Ana", "Ben", "Mia", "Leo", "Grandpa")
ROUND = round_by_ear.question("en", NAMES)
NUMBER = phrases.question(1, "en", answers=("number",))
COMMAND = phrases.question(1, "en", names=NAMES)
CLIP = Clip(silence(8))
WORD = seconds(0.3)


class Scripted:
    position = 0

    def __init__(self, open, forced=None):
        self._open, self._forced = timed(open), timed(open if forced is None else forced)

    def open(self, clip, start):
        ready = clip.end if clip.whole else clip.end - seconds(2.7)
        return [word for word in self._open if start <= word.middle and word.end <= ready]

    def forced(self, clip, start, grammar):
        return [word for word in self._forced if start <= word.middle < clip.end]


def timed(script):
    found = []
    for place, slot in enumerate(script.split()):
        texts = slot.split("+")
        length = WORD // len(texts)
        for start, text in zip(range(place * WORD, place * WORD + WORD, length), texts, strict=True):
            found.append(Timed(text.rstrip("?"), start, start + length, 0.3 if "?" in text else 1.0))
    return [word for word in found if word.text != "_"]


def said(question, open, forced=None, called=False):
    grammar = commands_of(question) if called else answers_of(question)
    return replies.said_of(
        VoskRecogniser(Scripted(open, forced)).listen(CLIP, grammar), question, called=called
    )


def votes(open, forced=None):
    taken = round_by_ear.votes_taken("en", NAMES, [said(ROUND, open, forced)])
    return {voter: owner for voter, [owner] in taken.items()}


def test_what_both_decoders_heard_is_booked():
    assert votes("ben and mia found it _ leo picked mia's and grandpa picked ben's") == {
        "Ben": "Ana",
        "Mia": "Ana",
        "Leo": "Mia",
        "Grandpa": "Ben",
    }


@pytest.mark.parametrize("gap", ["", "_"])
def test_a_name_that_is_said_twice_is_kept_twice(gap):
    heard = votes(f"everybody found it except leo {gap} leo picked ben's")
    assert heard == {"Ben": "Ana", "Mia": "Ana", "Grandpa": "Ana", "Leo": "Ben"}


def test_a_name_that_is_drawn_out_is_kept_once():
    assert said(ROUND, "leo picked ben's", "leo+leo picked ben's").text == "Leo picked Ben's"


@pytest.mark.parametrize("open", ["jen", "oliver", "the", "_", "[unk]", "leo", "ben?", "grandma"])
@pytest.mark.parametrize("forced", ["ben", "grandpa"])
def test_a_name_that_only_the_grammar_is_sure_of_is_not_booked(open, forced):
    rest = "picked mia's _ _ _ mia found it"
    assert votes(f"{open} {rest}", f"{forced} {rest}") == {"Mia": "Ana"}


def test_a_name_that_only_the_open_transcript_has_is_not_booked():
    assert votes("leo found it", "[unk] found it") == {}


def test_a_name_that_was_nearly_caught_is_offered():
    [match] = said(ROUND, "bend found it", "ben found it").matches
    assert [(part.value, part.sureness) for part in match.parts if part.role == "voter"] == [("Ben", "near")]


def test_the_grammar_mends_a_word_that_decides_nothing():
    assert votes("leo pick anna's", "leo picked ana's") == {"Leo": "Ana"}


def test_a_verb_on_which_the_two_differ_is_asked_about():
    assert votes("leo tricked mia", "leo picked mia") == {}


def test_a_colour_stands_for_a_name():
    assert votes("blue found it") == {"Ben": "Ana"}


@pytest.mark.parametrize("open", ["put that down", "[unk] [unk] [unk]", "_ _ _"])
def test_nothing_joins_across_what_the_grammar_does_not_know(open):
    heard = votes(f"leo {open} and mia picked ben's", "leo [unk] [unk] [unk] and mia picked ben's")
    assert heard == {"Mia": "Ben"}


def test_an_aside_that_is_pressed_into_the_grammar_gives_no_vote():
    heard = votes(
        "ben found it _ way too easy _ mia picked ben's", "ben found it _ leo found it _ mia picked ben's"
    )
    assert heard == {"Ben": "Ana", "Mia": "Ben"}


@pytest.mark.parametrize(
    ("open", "forced"),
    [("ben did not find it", "ben did _ find it"), ("ben didn't find it", "ben did find it")],
)
def test_a_not_that_the_grammar_drops_still_counts(open, forced):
    assert "not" in said(ROUND, open, forced).text.replace("n't", " not") and votes(open, forced) == {}


@pytest.mark.parametrize(
    ("open", "forced", "number"),
    [("for", "four", "4"), ("free", "three", None), ("sixteen", "six", None), ("huh", "three", None)],
)
def test_a_number_is_taken_only_where_both_have_it(open, forced, number):
    only = said(NUMBER, open, forced).only
    assert (only and only.value("number")) == number


def test_new_names_are_heard_though_they_have_no_capitals():
    [match] = said(
        COMMAND, "we are oliver lucy and peter", "we are [unk] [unk] and [unk]", called=True
    ).matches
    assert (match.key, match.text) == ("introduce", "we are Oliver Lucy and Peter")


def test_the_word_that_it_gives_for_a_noise_is_no_clue():
    assert VoskRecogniser(Scripted("the")).transcribe(CLIP, "en").text == ""


@pytest.mark.parametrize(
    ("text", "wakes"),
    [
        ("a rabbit what's the score", True),
        ("hey robert what's the score", False),
        ("a rabbit is on it", False),
    ],
)
def test_a_muffled_wake_phrase_counts_before_a_command(text, wakes):
    assert (VoskRecogniser(Scripted(text)).spot(CLIP, cues_of(COMMAND)) is not None) == wakes


@pytest.mark.parametrize("before", range(8, 14))
def test_a_wake_phrase_in_running_talk_is_spotted_though_its_words_come_late(before):
    vosk = VoskRecogniser(Scripted("talk " * before + "hey rabbit" + " talk" * 30))
    looks = (Clip(silence(3), seconds(1.6 * look), whole=False) for look in range(6))
    spots = [spot for clip in looks if (spot := vosk.spot(clip, cues_of(COMMAND))) and spot.followed]
    assert [spot.start for spot in spots] == [before * WORD]
