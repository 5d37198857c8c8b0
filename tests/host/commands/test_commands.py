import pytest

from companion.languages import phrases
from companion.languages.catalogue import languages
from tests.game.playing import NAMES
from voices.heard import Dictation, Said, Woken

COMMANDS = [choice.key for choice in phrases.question(0, "en").commands]


@pytest.fixture
def second_round(phones):
    phones.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 2), Theo=(4, 2))
    phones.clue("the moon")
    return phones


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("phase", ["lobby", "clue", "cards", "ballot", "check", "open", "finished"])
def test_every_command_gets_a_spoken_reply_in_every_phase(tmp_path, open_evening, language, phase):
    evening = open_evening(language=language)
    evening.seat(*NAMES[:4])
    for reached, step in {
        "lobby": lambda: evening.act("Ana", "start", storyteller="s1"),
        "clue": lambda: evening.act("Ana", "clue", text="the moon"),
        "cards": lambda: evening.ballots(Ana=(1,), Ben=(2, 1)),
        "ballot": lambda: evening.ballots(Mia=(3, 2), Theo=(3, 2)),
        "check": lambda: [
            evening.act(n, "confirm", cards=[c]) for n, c in zip(NAMES, (1, 2, 3, 3), strict=False)
        ],
        "open": lambda: evening.act("Ana", "end"),
    }.items():
        if reached == phase:
            break
        step()
    assert evening.view()["phase"] == phase
    evening.said()
    session, table = evening.session, evening.table
    moment = (table.game, table.tokens, session.view, session.dialogue, evening.sound.question)
    unanswered = []
    for key in COMMANDS:
        table.game, table.tokens, session.view, session.dialogue, evening.sound.question = moment
        if not evening.command(key, name="Mia", text="Lucy"):
            unanswered.append(key)
    assert unanswered == []


def test_the_wake_phrase_rings_a_chime_and_shows_a_sign(phones):
    phones.hear(Woken)
    assert phones.sound.calls[-1] == ("chime", "listening")
    assert phones.view()["status"]["listening"] == "command"
    phones.hear(Said, called=True)
    assert (phones.said(), phones.view()["status"]["listening"]) == ("Sorry, I didn't get that.", "idle")


def test_any_phone_can_mute_it(phones):
    question = phones.sound.question
    phones.act("Theo", "configure", settings={"muted": True})
    assert (phones.sound.question, phones.view()["status"]["listening"]) == (None, "muted")
    phones.sound.tell(Dictation(question.id, text="already on its way"))
    assert phones.view()["clue"] is None


@pytest.mark.parametrize(
    ("key", "name", "reply"),
    [
        ("score", None, "Ben has 5. Ana has 3. Mia and Theo have 0."),
        ("whose_turn", None, "Ben is the storyteller."),
        ("waiting_for", None, "Waiting for the cards to be laid out."),
        ("repeat_clue", None, "The clue is: “the moon”."),
        ("why_points", "Ben", "Ben got 5 points: 3 for finding the card and 2 for fooling Mia and Theo."),
        ("why_points", "Mia", "Mia got nothing: no right guess, and no vote on their card."),
        ("position", None, "I need a player's name with that. You could say: Where does Ana go?"),
    ],
)
def test_questions_are_answered_from_the_game(second_round, key, name, reply):
    assert second_round.command(key, name=name) == reply


def test_thats_not_my_clue_takes_it_away(second_round):
    second_round.command("wrong_clue")
    assert (second_round.view()["phase"], second_round.view()["clue"]) == ("clue", None)


def test_undo_warns_of_the_round_begun_asks_for_a_yes_and_can_be_undone(second_round):
    assert second_round.command("undo") == "That discards this round. Undo the last one?"
    assert second_round.scores["Ben"] == 5
    second_round.answer("yes")
    assert second_round.scores["Ben"] == 0
    second_round.command("redo")
    assert (second_round.scores["Ben"], second_round.view()["clue"]) == (5, "the moon")


def test_a_no_or_silence_leaves_the_game_running(phones):
    phones.command("end_game")
    assert phones.answer("no") == "All right."
    phones.command("end_game")
    phones.wait(21)
    assert (phones.view()["phase"], phones.view()["status"]["confirm"]) == ("clue", None)


def test_by_a_setting_only_a_tap_confirms(phones):
    phones.act("Ana", "configure", settings={"confirm": "tap"})
    assert phones.command("end_game") == "End the game now? Tap to confirm."
    assert phones.sound.question.answers == ()
    phones.act("Ben", "agree", yes=True)
    assert phones.view()["phase"] == "finished"


def test_no_clue_is_listened_for_in_a_pause(phones):
    phones.command("pause")
    assert phones.sound.question.lead_ins == () and phones.wait(120) == ""
    phones.command("resume")
    assert phones.sound.question.lead_ins


def test_quieter_never_makes_it_silent(phones):
    for _ in range(8):
        phones.command("quieter")
    assert phones.view()["settings"]["volume"] == 10
    assert ("set_volume", 0.1) in phones.sound.calls


def test_a_ninth_player_by_voice_is_offered_odyssey(evening):
    evening.begin(*NAMES[:8])
    assert "Switch to Odyssey" in evening.command("add_player", text="Ivy")
    evening.answer("yes")
    assert (evening.view()["rules"]["edition"], evening.view()["slots"]) == ("odyssey", 9)


def test_an_appliance_shuts_down_only_after_a_yes(open_evening):
    evening = open_evening(appliance=True)
    assert evening.command("shut_down") == "Switch off?"
    evening.shut_down.assert_not_called()
    assert evening.answer("yes").startswith("Good night.")
    evening.shut_down.assert_called_once()


@pytest.mark.parametrize(
    ("command", "question"),
    [
        ("score the round", "Who found it?"),
        ("skip Theo", "Whose card did Ben pick?"),
        ("change Ben's vote", "Whose card did Ben pick?"),
    ],
)
def test_a_command_whose_reply_is_a_question_ends_a_pause(evening, command, question):
    names = ("Ana", "Ben", "Mia", "Theo")
    evening.begin(*names, dials=names)
    evening.clue("the moon")
    evening.say("Hey rabbit, we're ready")
    evening.say("Hey rabbit, pause")
    evening.say("Hey rabbit, what's the score?")
    assert evening.view()["paused"]
    assert evening.say(f"Hey rabbit, {command}").endswith(question)
    assert not evening.view()["paused"]


def test_a_yes_does_not_undo_a_round_that_was_scored_since_the_question(phones):
    ballots = {"Ana": (1,), "Ben": (2, 1), "Mia": (3, 2), "Theo": (4, 2)}
    phones.ballots(**ballots)
    phones.command("undo")
    assert phones.view()["status"]["confirm"] == "undo"
    phones.ballots(**ballots | {"Ana": (1, 2), "Ben": (2,)})
    phones.say("Yes")
    view = phones.view()
    assert (view["round"], view["status"]["confirm"]) == (3, None)
