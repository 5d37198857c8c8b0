"""From any state, restarts included, a table with only voices can finish the round."""

import random
from contextlib import suppress

import pytest

from companion.languages import phrases
from tests.evening import Evening
from tests.game.playing import NAMES
from web_remote.protocol import Refused

BOXES = {"standard": (3, 4, 5), "classic": (4,), "odyssey": (5, 7), "party": (6, 7), "team": (6, 8)}
TAPS = ("lay_out", "dials_set", "undo", "redo", "replay", "pause", "hush", "teach", "score", "drop_clue")
TAPS_FOR_A_SEAT = ("skip", "sit_out", "come_back", "storyteller")
TALK = (
    "ready", "yes", "no", "not yet", "three", "no, two", "{a}", "{a}'s", "the cards are down", "I don't know",
    "no, {a} picked {b}'s", "{a} voted for two", "nobody",
)  # fmt: skip
CALLS = (
    "{a} found it", "{a} picked {b}'s", "everyone found it", "nobody found it", "{a} didn't vote", "stop",
    "change {a}'s vote", "change {a}'s card", "undo", "{a} voted for one and played two", "skip {a}",
    "add Zoe", "we're ready", "end the game", "score the round", "say that again", "bananas",
)  # fmt: skip


def stir(evening, luck):
    """Anything that people, screens and the power supply can do."""
    players = evening.session.view.players
    a, b = luck.sample(players, 2)
    with suppress(Refused):
        match luck.choice(
            ("tap", "seat", "enter", "talk", "call", "call", "answer", "clue", "time", "restart")
        ):
            case "tap":
                evening.act(None, luck.choice(TAPS))
            case "seat":
                evening.act(None, luck.choice(TAPS_FOR_A_SEAT), seat=a.seat)
            case "enter":
                evening.act(None, "enter", entries=[{"seat": a.seat, luck.choice(("votes", "cards")): [2]}])
            case "talk":
                evening.utter(luck.choice(TALK).format(a=a.name, b=b.name))
            case "call":
                evening.utter(f"Hey rabbit, {luck.choice(CALLS)}".format(a=a.name, b=b.name))
            case "answer":
                evening.said()
                reply(evening, luck)
            case "clue" if evening.sound.question.lead_ins:
                evening.clue("the moon")
            case "time":
                evening.wait(luck.choice((3, 50)))
            case "restart":
                evening.restart()


def reply(evening, luck):
    """What a table would say next, going by the question that it was asked and by what lies before it."""
    view, pending = evening.session.view, evening.session.dialogue.pending
    ask = pending and pending.ask
    wake = "Hey rabbit, " if pending and pending.resting else ""
    playing = [player for player in view.players if player.playing]
    if ask is None:
        if view.paused:
            words = "carry on"
        elif view.short:
            words = f"{next(player.name for player in view.players if player.away)} is back"
        elif view.open and not view.open.missing:
            words = "replay the round" if view.open.clashing else "score the round"
        else:
            words = "we're ready"
        evening.say(f"Hey rabbit, {words}")
    elif ask.kind == "whose":
        others = [player for player in playing if player.seat != ask.seat]
        evening.say(f"{wake}{luck.choice(others).name}'s")
    elif ask.kind == "number":
        entries = view.open.entries if view.open else ()
        taken = {*ask.given, *(card for entry in entries if ask.part == "cards" for card in entry.cards)}
        evening.say(str(luck.choice([slot for slot in range(1, view.slots + 1) if slot not in taken] or [1])))
    elif ask.kind == "score" and view.open.clashing:
        evening.say("Hey rabbit, replay the round")
    else:
        name = luck.choice(playing).name
        words = {"who": name, "wrong": name, "found": "nobody", "seconds": "no", "dials": "ready"}
        evening.say(wake + words.get(ask.kind, "yes"))


@pytest.mark.parametrize("seed", range(10))
def test_voices_alone_finish_the_round(tmp_path, seed):
    luck = random.Random(seed)
    box = list(BOXES)[seed % len(BOXES)]
    with Evening(tmp_path, rules=box, by_number=luck.random() < 0.3, target=200, turns=10) as evening:
        evening.seat(*NAMES[: luck.choice(BOXES[box])], dials=NAMES)
        evening.say(f"Hey rabbit, {phrases.examples('en')['start']}")
        for _ in range(3):
            for _ in range(luck.randint(1, 12)):
                stir(evening, luck)
            evening.said()
            scored = len(evening.table.game.history)
            for _ in range(60):
                if len(evening.table.game.history) > scored or evening.session.view.phase == "finished":
                    break
                reply(evening, luck)
            else:
                pytest.fail(f"stuck at {evening.session.dialogue.pending}: {evening.view()['caption']}")
