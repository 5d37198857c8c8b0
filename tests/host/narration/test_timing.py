"""How long the narrator takes, as the length of what the real voices make of its lines."""

from functools import cache

import pytest

from companion.languages.catalogue import languages
from tests.evening import Evening
from tests.game.playing import NAMES as SHORT_NAMES
from tests.host.narration.nights import Night
from tests.needs import program
from tests.voices.rig import installed
from voices.formats import clip_seconds
from voices.messages import Speech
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
    program("espeak-ng")
    voice = PiperVoice(installed("piper-en_US-ljspeech-medium")) if kind == "piper" else SystemVoice()

    @cache
    def length(text, language, speed):
        return clip_seconds(voice.speak(text, language, speed))

    def seconds(speeches):
        parts = [part for speech in speeches for part in parts_of(speech)]
        return sum(
            clip_seconds(p) if isinstance(p, bytes) else length(p.text, p.language, p.speed) for p in parts
        )

    return language, seconds


def speeches(night, lines):
    return [Speech(0, night.text(line), night.language, line.chime, line.speed) for line in lines]


def longest(night, rounds):
    """Synthesis is slow, so only the rounds with the most to say are timed."""
    return sorted(rounds, key=lambda lines: sum(len(night.text(line)) / line.speed for line in lines))[-2:]


@pytest.mark.parametrize(("spoken", "names"), [(True, SHORT_NAMES), (True, NAMES), (False, NAMES)])
def test_a_reveal_for_five_takes_at_most_ten_seconds_with_its_remark(narrator, spoken, names):
    language, seconds = narrator
    night = Night(1, names=names, spoken=spoken, language=language, talk="chatty")
    for lines in longest(night, [entry.reveal for entry in night.ledger]):
        assert 3 < seconds(speeches(night, lines)) <= 10


def test_a_reveal_for_two_takes_at_most_ten_seconds(narrator):
    language, seconds = narrator
    night = Night(1, "duo", 2, language=language, talk="chatty")
    for lines in longest(night, [entry.reveal for entry in night.ledger]):
        assert 3 < seconds(speeches(night, lines)) <= 10


@pytest.mark.parametrize("players", [6, 8, 12])
def test_a_reveal_for_more_takes_at_most_twelve_seconds(narrator, players):
    language, seconds = narrator
    night = Night(players, "odyssey", players, names=NAMES, language=language, talk="chatty", rounds=3)
    for lines in longest(night, [[line for line in entry.lines if line.beat] for entry in night.ledger]):
        assert 3 < seconds(speeches(night, lines)) <= 12


@pytest.mark.parametrize("players", [5, 12])
def test_the_finale_takes_about_half_a_minute(narrator, players):
    language, seconds = narrator
    night = Night(players, "odyssey", players, back=True, language=language)
    assert 15 < seconds(speeches(night, night.finale)) <= 33


@pytest.mark.parametrize(
    ("rules", "players"), [("classic", 3), ("odyssey", 8), ("party", 6), ("team", 8), ("duo", 2)]
)
def test_the_lesson_takes_under_a_minute(tmp_path, narrator, rules, players):
    language, seconds = narrator
    with Evening(tmp_path, rules=rules, language=language) as evening:
        evening.seat(*NAMES[:players])
        evening.said()
        evening.act("Ben", "teach")
        assert 15 < seconds(evening.speeches()) < 60
