import pytest

from tests.game.playing import NAMES
from voices.heard import Dictation
from voices.messages import Health


def play_round(evening, votes=None):
    """Each player's card is on their own number. By default the next player finds the storyteller's."""
    names = list(evening.scores)
    teller = next(i for i, name in enumerate(names) if evening.seat_of(name) == evening.view()["storyteller"])
    finder = (teller + 1) % len(names)
    for index, name in enumerate(names):
        vote = (votes or {}).get(name, teller + 1 if index == finder else finder + 1)
        evening.act(name, "ballot", cards=[index + 1], votes=[] if index == teller else [vote])


def test_each_phase_is_narrated_and_every_line_is_a_caption(evening):
    assert "Ana, you're the storyteller." in evening.begin("Ana", "Ben", "Mia", "Theo")
    evening.act("Ana", "clue", text="A long way home")
    assert evening.view()["caption"] == evening.sound.playing.text == "“A long way home”."
    assert evening.said().endswith("Hand Ana a card. Ana, shuffle and lay them on 1 to 4.")
    evening.act("Ben", "lay_out")
    assert evening.said() == evening.view()["caption"] == "Time to vote."


def test_the_reveal_is_a_story_that_unfolds_on_the_screens_and_ends_with_the_rabbits(phones):
    play_round(phones)
    beats = []
    while beat := phones.view()["status"]["beat"]:
        speech = phones.finish_line()
        beats.append((beat, speech.chime or speech.text))
    assert beats == [
        ("drum", "drum_roll"),
        ("card", "Ana's card was number 1."),
        ("votes", "Only Ben found it. Ben fooled Mia and Theo."),
        ("moves", "Ben hops to 5, Ana to 3."),
    ]


def test_an_eager_next_clue_never_drops_the_rabbit_moves(phones):
    play_round(phones)
    phones.act("Ben", "speak")
    assert phones.sound.playing is None and phones.sound.question.dictation
    phones.hear(Dictation, text="the moon")
    assert "Ben hops to 5, Ana to 3. “the moon”." in phones.said()


def test_a_line_that_events_have_overtaken_is_dropped(phones):
    phones.act("Ana", "clue", text="the moon")
    phones.act("Ben", "lay_out")
    said = phones.said()
    assert "Time to vote." in said and "Hand Ana a card" not in said


def test_a_tap_cuts_the_narration_and_leaves_it_as_a_caption(phones):
    play_round(phones)
    phones.act("Mia", "hush")
    assert phones.sound.playing is None
    assert "Ben hops to 5" in phones.view()["caption"]


def test_with_no_speaker_the_whole_reveal_is_one_caption_in_each_phones_language(open_evening):
    evening = open_evening(voiced=False, hears=False)
    evening.begin("Ana", "Ben", "Mia", "Theo")
    play_round(evening)
    assert evening.view()["caption"].startswith("Ana's card was number 1. Only Ben found it.")
    assert "Karte" in evening.view("Ben", "de")["caption"]
    assert evening.speeches() == []


def test_a_doubtful_clue_is_shown_with_a_chime_but_not_read_back(phones):
    phones.hear(Dictation, text="a lawn way", confident=False)
    assert (phones.sound.playing.chime, phones.sound.playing.text) == ("heard", "")
    assert phones.view()["clue"] == "a lawn way"


def test_a_hummed_clue_has_no_words_and_is_played_back_until_the_round_ends(phones):
    phones.clue("")
    assert (phones.view()["clue"], phones.view()["mimed"]) == (None, True)
    phones.sound.calls.clear()
    phones.act("Ben", "repeat_clue")
    assert phones.sound.playing.replay and ("forget",) not in phones.sound.calls
    play_round(phones)
    assert ("forget",) in phones.sound.calls


def test_a_clue_heard_for_a_round_that_is_over_is_ignored(phones):
    question = phones.sound.question
    play_round(phones)
    phones.sound.question = question
    phones.hear(Dictation, text="too late")
    assert phones.view()["clue"] is None


def test_a_straggler_is_named_once(phones):
    phones.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 1))
    phones.said()
    assert phones.wait(25) == "Waiting for Theo."
    assert phones.wait(120) == ""


def test_reminders_can_be_switched_off(phones):
    phones.act("Ana", "configure", settings={"reminders": False})
    assert phones.wait(120) == ""


def test_the_narrator_gets_briefer_as_the_table_learns(phones):
    lengths = []
    for _ in range(4):
        phones.said()
        phones.clue("the moon")
        lengths.append(len(phones.view()["caption"]))
        play_round(phones)
    assert max(lengths[2:]) < min(lengths[:2]) / 2


def test_a_name_is_said_as_its_owner_asks_and_shown_as_typed(evening):
    evening.backend.join({"name": "Siobhán", "say": "Shivawn"})
    assert (evening.said(), evening.view()["caption"]) == ("Welcome, Shivawn.", "Welcome, Siobhán.")


def test_a_name_is_never_read_as_a_template(evening):
    evening.seat("{name} {0.__class__}")
    assert evening.view()["caption"] == "Welcome, {name} {0.__class__}."


@pytest.mark.parametrize(
    ("box", "players", "taught", "left_out"),
    [
        ("standard", 3, "each hand in two cards", "up to"),
        ("classic", 4, "or with the last card", "two cards"),
        ("odyssey", 6, "up to 3", "vote for two"),
        ("odyssey", 7, "vote for two cards", "trap"),
        ("party", 6, "a trap", "never your own"),
        ("team", 6, "share a score", "30 points"),
    ],
)
def test_the_lesson_fits_the_box_and_the_players(open_evening, box, players, taught, left_out):
    evening = open_evening(rules=box)
    evening.seat(*NAMES[:players])
    lesson = evening.command("teach")
    assert taught in lesson and left_out not in lesson


def test_only_the_first_round_after_the_lesson_is_coached(evening):
    evening.command("teach")
    assert "only some will get" in evening.begin("Ana", "Ben", "Mia", "Theo")
    play_round(evening)
    assert "only some will get" not in evening.said() and not evening.view()["status"]["coaching"]


def test_the_narrator_says_what_to_do_with_the_cards_when_people_come_and_go(phones):
    phones.act("Theo", "leave")
    assert "Their cards go on the discard pile. From now on, hands have 7 cards" in phones.said()
    phones.act("Ana", "lay_out")
    phones.act("Ana", "were_down", yes=False)
    phones.seat("Lucy")
    assert "Lucy plays from the next round." in phones.said()


def test_an_undo_by_tap_is_announced_with_who_did_it(phones):
    play_round(phones)
    phones.act("Mia", "undo")
    assert phones.said().endswith("Mia has reopened round 1.")


def test_an_appliance_says_its_address_and_code_aloud(open_evening):
    evening = open_evening(appliance=True)
    evening.restart()
    assert "192 dot 0 dot 2 dot 7, colon, 8000 on your phone. The table code is T, E, S, T." in evening.said()


def test_a_player_may_give_clues_in_their_own_language(phones):
    phones.act("Ana", "profile", language="fr")
    assert (phones.sound.question.language, phones.sound.question.dictation_language) == ("en", "fr")
    assert "lune" not in phones.clue("la lune")
    assert phones.view()["clue"] == "la lune"


def test_the_reveal_says_back_a_vote_that_was_given_beside_phones(evening):
    evening.begin("Ana", "Ben", "Mia", "Theo", dials=["Theo"])
    evening.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 2))
    evening.act("Ana", "dials_set")
    evening.act("Ana", "enter", entries=[{"seat": evening.seat_of("Theo"), "cards": [4], "votes": [3]}])
    evening.act("Ana", "score")
    assert "Only Ben found it. Theo picked Mia's." in evening.said()


def test_someone_who_sat_out_takes_up_the_hand_that_they_kept(evening):
    evening.begin(*NAMES[:5])
    evening.act("Theo", "sit_out")
    evening.act("Mia", "leave")
    evening.said()
    evening.act("Theo", "come_back")
    assert "Theo, pick your cards up again." in evening.said()
    evening.seat("Mia")
    assert "Mia needs a hand of 6 cards." in evening.said()


@pytest.mark.parametrize("voiced", [True, False])
def test_the_lesson_follows_a_newcomer_and_outlasts_a_change_of_seats(open_evening, voiced):
    evening = open_evening(voiced=voiced)
    evening.seat("Ana", "Ben", "Mia")
    evening.act("Ana", "teach")
    assert "7 cards" in evening.view()["status"]["lesson"]["lines"][0]
    evening.seat("Theo")
    evening.act("Ana", "arrange", seats=[evening.seat_of(name) for name in ("Ben", "Ana", "Mia", "Theo")])
    lines = " ".join(evening.view()["status"]["lesson"]["lines"])
    assert "6 cards" in lines and "two cards" not in lines
    if voiced:
        said = evening.said()
        assert "Everyone holds 6 cards." in said and "two cards" not in said


def test_the_coaching_outlasts_a_restart(evening):
    evening.command("teach")
    evening.begin("Ana", "Ben", "Mia", "Theo")
    evening.restart()
    assert "only some will get" in evening.said()


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        ("Anna", "Hannah", True),
        ("Grandma", "Grandpa", True),
        ("Catherine", "Kathryn", True),
        ("Ana", "Mia", False),
    ],
)
def test_names_that_sound_alike_are_pointed_out_at_seating_with_their_colours(evening, first, second, alike):
    evening.seat(first, second)
    warning = f"{first} and {second} sound alike to me. You can call them red and blue."
    assert evening.said().endswith(warning) == alike
    evening.seat("Ben")
    assert "alike" not in evening.said()


def test_a_voice_that_is_ready_late_welcomes_nobody_back_who_never_left(open_evening):
    evening = open_evening(voiced=False)
    evening.begin(*NAMES[:4])
    for part in ("speaker", "voice"):
        evening.sound.tell(Health(part, "ok"))
    assert evening.said().startswith("Your story, Ana.")


def test_a_game_that_was_left_in_play_is_welcomed_back(evening):
    evening.begin(*NAMES[:4])
    evening.restart()
    assert "Welcome back. We were in round 1." in evening.said()
