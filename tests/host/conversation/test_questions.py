import re

import pytest

from companion.languages.catalogue import catalogue
from companion.languages.words import Phrase
from tests.game.playing import NAMES
from voices.heard import Dictation, Revision
from voices.messages import Level


@pytest.fixture
def second_round(phones):
    phones.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 2), Theo=(4, 2))
    phones.said()
    return phones


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("where does the blue rabbit go?", "Ben hops 5, to 5."),
        ("where's Mia?", "Mia is on 0."),
        ("where do I go?", "Ben hops to 5, Ana to 3."),
        ("how many points does Ben need?", "Ben needs 25 more."),
        ("who found it?", "Ben found it. Mia and Theo picked Ben's."),
        ("say that again", "Ben hops to 5, Ana to 3. Your story, Ben."),
        ("stop", "All right."),
    ],
)
def test_the_last_round_is_explained(second_round, question, reply):
    assert second_round.say(f"Hey rabbit, {question}") == reply


def test_a_miss_or_a_setting_is_not_what_is_said_again(second_round):
    second_round.say("Hey rabbit, bananas")
    second_round.say("Hey rabbit, slower")
    assert second_round.say("Hey rabbit, say that again").startswith("Ben hops to 5")


def test_slower_and_faster_change_the_voice(phones):
    speeds = []
    for command in ("slower", "faster", "speed up"):
        phones.utter(f"Hey rabbit, {command}")
        speeds += [speech.speed for speech in phones.speeches()]
    assert speeds == [0.85, 1.0, 1.15]


def test_stop_is_never_start(evening):
    evening.seat(*NAMES[:4])
    evening.say("Hey rabbit, stop")
    assert evening.view()["phase"] == "lobby"


@pytest.mark.parametrize(
    ("settings", "players", "question", "reply"),
    [
        ({}, 4, "can I vote for my own card?", "Nobody may"),
        ({"rules": "party"}, 6, "can I vote for my own card?", "In Party you may"),
        ({"rules": "party"}, 6, "what if everyone finds it?", "voted as you did"),
        ({"target": 8}, 4, "how do you win?", "ends at 8 points"),
        ({"lone_finder": True}, 3, "how does scoring work?", "get 4 points"),
        ({}, 3, "how many cards each?", "7 cards"),
        ({"rules": "odyssey"}, 7, "can I vote twice?", "You may vote for two"),
        ({"rules": "odyssey"}, 6, "can I vote twice?", "One vote each"),
        ({"rules": "classic"}, 4, "what if the deck runs out?", "last card is drawn"),
    ],
)
def test_the_rules_are_answered_for_this_box(open_evening, settings, players, question, reply):
    evening = open_evening(**settings)
    evening.begin(*NAMES[:players])
    assert reply in evening.say(f"Hey rabbit, {question}")


@pytest.mark.parametrize("box", ["standard", "classic", "odyssey", "party", "team"])
def test_each_rule_question_has_an_answer_in_each_box(open_evening, box):
    evening = open_evening(rules=box)
    evening.begin(*NAMES[:6])
    topics = set(re.findall(r"\{topic=(\w+)\}", str(catalogue("en", "listening"))))
    replies = {topic: evening.command("rule", topic=topic) for topic in topics}
    assert all(replies.values()) and list(replies.values()).count(replies["scoring"]) == 1


def test_why_the_partner_of_a_skipped_storyteller_got_nothing(open_evening):
    evening = open_evening(rules="team")
    evening.begin(*NAMES[:6], dials=NAMES)
    evening.act(None, "lay_out")
    evening.act(None, "skip", seat=evening.seat_of("Ana"))
    evening.say("Hey rabbit, everyone found it")
    assert evening.say("Hey rabbit, why did Theo get nothing?").endswith("because everyone found the card.")


def test_a_line_that_cannot_be_worded_leaves_the_views_standing(phones):
    with phones.session.locked():
        phones.session.dialogue.caption = (Phrase("narration.no.such_key"),)
    assert (phones.view()["caption"], phones.view("Ben")["round"]) == ("", 1)


def guess(evening, text):
    evening.hear(Dictation, text=text, revising=True)
    return evening.said()


def revise(evening, *texts, confident=True):
    evening.sound.tell(Revision(Dictation(evening.sound.question.id, texts[0], confident, texts)))
    return evening.said()


def test_a_quick_guess_is_shown_and_only_its_revision_is_read_aloud(phones):
    assert "noon" not in guess(phones, "the noon") and phones.view()["clue"] == "the noon"
    assert revise(phones, "the moon", "the mood") == "“the moon”."
    assert (phones.view()["clue"], phones.view()["status"]["clue_readings"]) == ("the moon", ["the mood"])
    phones.act("Ana", "clue", text="the mood")
    assert phones.view()["status"]["clue_readings"] == ["the moon"]


def test_a_doubtful_revision_is_not_read_aloud(phones):
    guess(phones, "the noon")
    assert revise(phones, "the moon", confident=False) == "" and phones.view()["clue"] == "the moon"


@pytest.mark.parametrize("first", ["the noon", "the moon"])
def test_a_revision_is_not_read_over_someone_who_has_begun_to_talk(phones, first):
    guess(phones, first)
    phones.sound.tell(Revision(Dictation(phones.sound.question.id, "the moon"), talking=True))
    assert (phones.said(), phones.view()["clue"]) == ("", "the moon")


def test_a_revision_never_replaces_what_was_typed(phones):
    guess(phones, "the noon")
    phones.act("Ana", "clue", text="La Lune")
    revise(phones, "the moon")
    assert (phones.view()["clue"], phones.view()["status"]["clue_readings"]) == ("La Lune", [])


def test_a_revision_is_not_the_next_rounds_clue(phones):
    guess(phones, "the noon")
    phones.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 2), Theo=(4, 2))
    phones.sound.tell(Revision(Dictation(phones.sound.question.id, "the moon")))
    assert phones.view()["clue"] is None


def test_trouble_with_the_microphone_is_shown(phones):
    phones.sound.tell(Level(0.01, "quiet"))
    assert phones.view()["status"]["microphone_trouble"] == "quiet"


def test_the_language_is_named_rightly_on_a_phone_in_another(phones):
    phones.act("Ana", "configure", settings={"language": "fr"})
    assert phones.view("Ben", "de")["caption"] == "Wir spielen auf Französisch."


def test_party_says_every_round_to_pass_the_hands_and_names_its_last(open_evening):
    evening = open_evening(rules="party", talk="brief")
    evening.begin(*NAMES[:6])
    said = []
    for teller in NAMES[:5]:
        for name in NAMES[:6]:
            evening.act(name, "ballot", votes=[1], trap=2 if name == teller else None)
        said.append(evening.said())
    assert all("pass your hand" in round for round in said)
    assert ["last round" in round for round in said] == [False] * 4 + [True]


def test_a_new_pair_is_announced(open_evening):
    evening = open_evening(rules="team")
    evening.begin(*NAMES[:6])
    evening.act("Lucy", "leave")
    evening.seat("Zoe")
    assert "Ben and Zoe are a team now" in evening.said()


def test_with_no_voice_the_lesson_stays_until_the_game_moves_on(open_evening):
    evening = open_evening(voiced=False, hears=False)
    evening.seat(*NAMES[:4])
    evening.act("Ana", "teach")
    evening.wait(120)
    assert evening.view()["status"]["lesson"]["id"] == 1
    evening.act("Ana", "start")
    assert evening.view()["status"]["lesson"] is None


def test_a_table_with_no_phones_is_taught_the_report(evening):
    evening.seat(*NAMES[:4], dials=NAMES)
    assert "Ana and Ben found it" in evening.say("Hey rabbit, we're new")


def test_a_confirmation_can_be_said_again(phones):
    phones.say("Hey rabbit, end the game")
    assert phones.say("Hey rabbit, say that again") == "End the game now?"
    phones.say("Yes")
    assert phones.view()["phase"] == "finished"


def test_someone_who_repeats_the_clue_does_not_replace_it(phones):
    assert "the clue is" in phones.sound.question.lead_ins
    phones.clue("the moon")
    assert {"my clue is", "the clue is"} & set(phones.sound.question.lead_ins) == {"my clue is"}
