"""How long the narrator takes, as the length of what the real voices make of its lines."""

import random

import pytest

from companion.languages.catalogue import languages
from tests.evening import Evening
from tests.voices.rig import installed
from voices.formats import clip_seconds
from voices.runtime.parts import parts_of
from voices.speaking.piper_voice import PiperVoice
from voices.speaking.system_voice import SystemVoice

NAMES = (
    "Alexandra", "Ben", "Christopher", "Dorothea", "Emmanuel", "Francesca",
    "Gran", "Henrietta", "Isabella", "Jean-Baptiste", "Konstantin", "Leo",
)  # fmt: skip
VOICES = [("piper", "en"), *(("system", language) for language in languages())]


@pytest.fixture(scope="module", params=VOICES, ids="-".join)
def narrator(request):
    kind, language = request.param
    voice = PiperVoice(installed("piper-en_US-ljspeech-medium")) if kind == "piper" else SystemVoice()

    def seconds(speeches):
        parts = [part for speech in speeches for part in parts_of(speech)]
        clips = [p if isinstance(p, bytes) else voice.speak(p.text, p.language, p.speed) for p in parts]
        return sum(map(clip_seconds, clips))

    return language, seconds


@pytest.mark.parametrize("players", [4, 6, 8, 12])
def test_the_reveal_takes_at_most_twelve_seconds(tmp_path, narrator, players):
    language, seconds = narrator
    luck, names = random.Random(players), NAMES[:players]
    with Evening(tmp_path, rules="odyssey", language=language, talk="chatty") as evening:
        evening.begin(*names)
        for teller in names[:2]:
            for card, name in enumerate(names, 1):
                others = [slot for slot in range(1, players + 1) if slot != card]
                evening.said()
                evening.act(
                    name, "ballot", cards=[card], votes=[] if name == teller else [luck.choice(others)]
                )
            reveal = []
            while evening.view()["status"]["beat"]:
                reveal.append(evening.finish_line())
            assert 3 < seconds(reveal) <= 12


@pytest.mark.parametrize(("rules", "players"), [("classic", 3), ("odyssey", 8), ("party", 6), ("team", 8)])
def test_the_lesson_takes_under_a_minute(tmp_path, narrator, rules, players):
    language, seconds = narrator
    with Evening(tmp_path, rules=rules, language=language) as evening:
        evening.seat(*NAMES[:players])
        evening.said()
        evening.act("Ben", "teach")
        assert 15 < seconds(evening.speeches()) < 60
