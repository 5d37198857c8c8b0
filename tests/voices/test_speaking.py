from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.needs import program
from tests.sound_card import SoundCard
from tests.voices.rig import Rig, alike, installed, transcript
from voices.formats import clip_seconds
from voices.messages import Ended, Speech, Started
from voices.speaking import chimes, piper_halves, samples, text
from voices.speaking.piper_voice import PiperVoice
from voices.speaking.system_voice import SystemVoice

PIPER = "piper-en_US-ljspeech-medium"
LINES = ("It is time to vote.", "Everyone found the card.", "Welcome to the table.")


@pytest.fixture(scope="module", params=["piper", "system"])
def voice(request):
    program("espeak-ng")
    return PiperVoice(installed(PIPER)) if request.param == "piper" else SystemVoice()


@pytest.mark.parametrize(("voice", "name"), [("piper", PIPER), ("system", "the system's voice")])
def test_consecutive_lines_come_out_of_the_speaker_in_order(voice, name):
    installed(PIPER)
    with SoundCard() as card, Rig(card.env, microphone=None, voice=voice) as rig:
        rig.becomes("ok", "speaker", "voice")
        assert rig.health["voice"].detail == name
        with card.recording() as tape:
            for id, line in enumerate(LINES):
                rig.sound.say(Speech(id, line, speed=0.85))
            rig.until(Ended, speech=2)
        assert rig.since(Started | Ended) == [kind(id) for id in range(3) for kind in (Started, Ended)]
    assert alike(heard := transcript(tape.samples), " ".join(LINES)), heard


def test_the_systems_voice_stands_in_for_a_damaged_piper_voice(tmp_path):
    for name in ("voice.onnx", "voice.onnx.json"):
        (tmp_path / name).write_text("{}")
    with Rig({}, microphone=None, speaker=None, voice_folder=tmp_path) as rig:
        rig.sound.use_screen(True)
        rig.becomes("ok", "voice")
        assert rig.health["voice"].detail.startswith(
            f"the system's voice, because {tmp_path.name} will not load"
        )
        assert len(rig.sound.recording(rig.begin("Time to vote."))) > 20_000


@pytest.mark.parametrize(
    "markup",
    ["[[ a ]] rabbit", "［［ a ］］ rabbit", "[\u200b[ a ]] rabbit", "<a> rabbit", "\x01a\x00 rabbit"],
)
def test_markup_in_a_name_is_read_as_words(markup):
    assert text.plain(markup) == "a rabbit"


def test_a_clue_cannot_command_the_voice(voice):
    # Given raw, Piper takes the first for phonemes, and espeak the second for a change of speed.
    for command in ("[[seventy seven]]", "\x01450S", '<break time="60s"/>'):
        words = "".join(letter if letter.isalnum() or letter in '="/' else " " for letter in command)
        said, meant = (voice.speak(text.plain(f"{start} far away"), "en", 1.0) for start in (command, words))
        assert clip_seconds(said) == pytest.approx(clip_seconds(meant), rel=0.35)


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("[]<>［﹤\u200b\x01 a."))
def test_no_text_keeps_markup_or_control_characters(anything):
    for piece in text.split(text.plain(anything)):
        assert piece.isprintable() and not set(piece) & set("[]<>{}\\")


def test_names_in_any_script_survive_and_emoji_do_not():
    assert text.plain("Zoë 🐇, 美咲 & Ωmega's 5€") == "Zoë , 美咲 & Ωmega's 5€"
    assert text.split(text.plain("🐇🐇")) == []


def test_a_line_is_split_into_sentences_but_not_at_an_initial():
    pieces = text.split("The clue is J. R. Tolkien. Hand Ana a card. " + "long " * 100)
    assert pieces[:2] == ["The clue is J. R. Tolkien.", "Hand Ana a card."]
    assert max(map(len, pieces)) <= 200


def test_a_line_that_opens_with_a_long_list_can_begin_before_the_list_is_made():
    long, short = (
        "Ben, Leo, Oliver, Grandpa, Sarah, Tom and Jack found it.",
        "Ben, Mia, Tom and Leo found it.",
    )
    assert text.split(f"{long} {long}") == [
        "Ben, Leo, Oliver,",
        "Grandpa, Sarah, Tom and Jack found it.",
        long,
    ]
    assert text.split(short) == [short]


def test_a_faster_line_is_shorter(voice):
    slow, fast = (clip_seconds(voice.speak(" ".join(LINES), "en", speed)) for speed in (0.8, 1.4))
    assert fast < 0.8 * slow


def test_a_sentence_made_a_piece_at_a_time_is_the_sentence_made_whole(monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    [weights] = installed(PIPER).glob("*.onnx")
    first, vocoder = piper_halves.sessions_for(weights, onnxruntime.InferenceSession)
    phonemes = np.random.default_rng(0).integers(14, 40, (1, 90))
    without_chance = np.array([0, 1, 0], np.float32)
    inputs = {"input": phonemes, "input_lengths": np.array([90]), "scales": without_chance}
    whole = onnxruntime.InferenceSession(weights).run(None, inputs)[0].ravel()
    frames = first.run(None, inputs)[0][0]
    in_pieces = np.concatenate(list(piper_halves.sounds_of(frames, vocoder, 22050)))
    assert len(whole) > 2 * 22050
    assert (in_pieces - whole).std() < whole.std() / 20
    monkeypatch.setattr(piper_halves, "_AT_ONCE", 10**6)
    seams = in_pieces - next(piper_halves.sounds_of(frames, vocoder, 22050))
    assert np.abs(seams).max() < np.abs(whole).max() / 1000


@pytest.mark.parametrize(("slowness", "first"), [(0.1, 1), (0.6, 1), (1, 5), (3, 9)])
def test_a_sentence_begins_as_soon_as_the_rest_can_keep_up(monkeypatch, slowness, first):
    """Ten pieces, each made in `slowness` times its own length."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(piper_halves, "time", clock)
    monkeypatch.setattr(piper_halves, "_AT_ONCE", 32)

    def run(_, inputs):
        clock.now += slowness * 32 * 256 / 22050
        return [np.ones(inputs["frames"].shape[2] * 256, np.float32)]

    vocoder = SimpleNamespace(get_inputs=lambda: [SimpleNamespace(name="frames")], run=run)
    sounds = [(clock.now, len(sound)) for sound in piper_halves.sounds_of(np.ones((4, 320)), vocoder, 22050)]
    times, lengths = np.transpose(sounds)
    assert lengths[0] <= first * 32 * 256 and lengths.sum() == 320 * 256
    assert (times[1:] <= times[0] + np.cumsum(lengths)[:-1] / 22050).all()


@pytest.mark.parametrize("rate", [16000, 22050])
def test_a_clip_made_in_pieces_is_the_clip_made_whole(rate):
    word = np.sin(np.arange(rate // 3, dtype=np.float32) / 9) / 2
    sound = np.concatenate([np.pad(word, rate // 2), np.pad(word / 2, (0, rate))])
    pieces = list(samples.clip_in_pieces(np.array_split(sound, 17), rate, peak=0.5))
    joined, whole = (
        np.frombuffer(clip, np.int16) for clip in (b"".join(pieces), samples.to_clip(sound, rate))
    )
    assert len(pieces) > 4 and joined == pytest.approx(whole, abs=2)


def test_a_piece_that_is_louder_than_expected_does_not_clip():
    word = np.sin(np.arange(8000, dtype=np.float32) / 9) * np.hanning(8000).astype(np.float32)
    clip = b"".join(samples.clip_in_pieces([word / 4, word], 22050, peak=0.2))
    assert np.abs(np.frombuffer(clip, np.int16)).max() / 32768 == pytest.approx(0.85, abs=0.01)


def test_a_voice_that_cannot_be_cut_is_run_whole_and_nothing_is_left_beside_it(tmp_path):
    (weights := tmp_path / "voice.onnx").write_bytes(b"of another build")
    assert piper_halves.sessions_for(weights, Path.read_bytes) == (b"of another build", None)
    assert list(tmp_path.iterdir()) == [weights]


def test_the_systems_voice_has_an_accent_for_each_language():
    program("espeak-ng")
    voice = SystemVoice()
    lengths = {len(voice.speak("97, 1984.", language, 1.0)) for language in ("en", "fr", "de", "es")}
    assert len(lengths) == 4 and min(lengths) > 20_000


def test_no_line_is_cancelled_because_espeak_calls_itself_busy(monkeypatch):
    """pyttsx3's engine does that, and on a busy machine the line is then lost."""
    program("espeak-ng")
    voice, cancelled = SystemVoice(), []
    monkeypatch.setattr("pyttsx3.drivers._espeak.IsPlaying", lambda: 1)
    monkeypatch.setattr("pyttsx3.drivers._espeak.Cancel", lambda: cancelled.append(True))
    assert all(clip_seconds(voice.speak(line, "en", 1)) > 0.8 for line in LINES)
    assert not cancelled


@pytest.mark.parametrize("chime", ["listening", "heard", "drum_roll", "fanfare"])
def test_a_chime_is_short_and_does_not_click(chime):
    sound = np.frombuffer(chimes.clip(chime), np.int16) / 32768
    assert 0.1 < clip_seconds(chimes.clip(chime)) < 1.3
    assert 0.1 < np.abs(sound).max() < 0.6 and np.abs(sound[[0, -1]]).max() < 0.002
