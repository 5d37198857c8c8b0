"""The real command, a real sound server and real browsers."""

import io
import re
from dataclasses import replace

from PIL import Image

from companion.languages import phrases
from tests.browser.browsers import scanned
from tests.browser.phone import Phone
from tests.browser.room import Room
from tests.end_to_end.talk import Talk
from tests.running import Running
from tests.speakers import spoken
from tests.voices.rig import installed
from voices.hearing import engines
from voices.hearing.audio.activity import FRAME
from voices.hearing.audio.ear import Ear
from voices.hearing.audio.tape import Clip
from voices.hearing.grammar.phrases import answers_of
from voices.hearing.grammar.pieces import text_of, with_values
from voices.messages import Choice
from voices.models.choice import Pick

# Piper never says a line the same way twice, so names and numbers are heard by their sound.
REVEAL = (
    "{name}'s card was number {number} only {name} found it "
    "{name} fooled {name} and {name} {name} hops to {number} {name} to {number}"
)
HALVES = {" ": (255, 255), "▀": (0, 255), "▄": (255, 0), "█": (0, 0)}


def photographed(output):
    """The terminal's QR code, as a PNG."""
    lines = re.findall(r"\x1b\[38;5;16;48;5;231m(.*)\x1b\[0m", output)
    pixels = bytes(HALVES[cell][half] for line in lines for half in (0, 1) for cell in line)
    image = Image.frombytes("L", (len(lines[0]), 2 * len(lines)), pixels)
    image.resize((8 * image.width, 8 * image.height), Image.NEAREST).save(picture := io.BytesIO(), "PNG")
    return picture.getvalue()


def told_in(samples):
    """The names and numbers of a reveal, in order. Any other speech gives its transcript."""
    question = phrases.question(0, "en", names=("Ana", "Ben", "Mia", "Theo"), answers=("number",))
    grammar = answers_of(replace(question, answers=(Choice("reveal", (REVEAL,)),)))
    # The drum roll comes first, and is no part of the speech.
    speech = [frame.speech for frame in Ear().frames(samples, None)]
    first = next(index for index in range(len(speech)) if all(speech[index : index + 8]))
    samples = samples[max(first - 14, 0) * FRAME :]
    words = engines.load(Pick("whisper", installed("whisper-base.en"))).listen(Clip(samples), grammar)
    return " ".join(word.value for word in with_values(words, grammar) if word.value) or text_of(words)


def test_a_family_scans_speaks_taps_and_plays_to_thirty(browser, card, tmp_path):
    with (
        Running(tmp_path, sound=True, env=card.env) as table,
        Room(browser, table) as room,
    ):
        talk, tv = Talk(table, card), room.tv()
        tv.on("lobby")
        [url] = scanned(photographed(table.output))
        assert scanned(tv.page.locator("img.qr").screenshot()) == [url]
        room.screens += (phones := [Phone(browser, url).join(name) for name in ("Ana", "Ben", "Mia", "Theo")])
        ana, ben, mia, theo = phones
        ana.start()
        ana.take_the_turn()

        talk.lull()
        ana.tap("Speak")
        ben.sees("Listening for the clue")
        card.play(spoken("You must have thought me so silly."))
        for phone in phones:
            phone.sees_clue("thought me so silly")
        tv.sees("thought me so silly")

        ana.vote([3])
        ben.vote([1], [3])
        mia.vote([2], [1])
        theo.pick(4, 1)
        talk.lull()
        with card.recording() as tape:
            theo.lock()
            table.until(lambda view: view["status"]["beat"] == "drum")
            assert tv.page.locator(".turned").count() < 4
            table.until(lambda view: view["status"]["beat"] == "votes")
            tv.sees("Ben found it")
            table.until(lambda view: not view["status"]["beat"])
        assert told_in(tape.samples) == "Ana 3 Ben Ben Mia Theo Ben 5 Ana 3"
        assert room.scores == [3, 5, 0, 0]

        # From here on Ben finds every card, and whoever else is not telling falls for his.
        round = 1
        while table.view()["phase"] != "finished":
            teller, round = phones[round % 4], round + 1
            for phone in phones:
                phone.sees_round(round)
            teller.tell(f"Clue number {round}")
            for card_, phone in enumerate(phones, 1):
                vote = phones.index(teller) + 1 if phone is ben else 2
                phone.vote([card_], [] if phone is teller else [vote])
            table.until(lambda view, round=round: view["last_round"]["round"] == round)
        for screen in (*phones, tv):
            screen.sees("Ben wins!")
        assert room.scores == [10, 30, 10, 10]
