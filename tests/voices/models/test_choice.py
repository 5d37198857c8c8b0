import pytest

from tests.voices.models.shop import MEANING, VOSK, WHISPER, lay_out, piper
from voices.models import choice, effort, machine
from voices.models.store import ModelStore


@pytest.fixture
def store(tmp_path):
    for name, files in {"whisper-base": WHISPER, "whisper-tiny": WHISPER, "vosk-fr": VOSK}.items():
        lay_out(tmp_path / name, files)
    return ModelStore(tmp_path)


@pytest.mark.parametrize(
    ("board", "gigabytes", "small"),
    [
        ("Raspberry Pi 4 Model B Rev 1.4\0", 8, True),
        ("Raspberry Pi 400 Rev 1.0\0", 4, True),
        ("Raspberry Pi Compute Module 4 Rev 1.0\0", 4, True),
        ("Raspberry Pi Zero 2 W Rev 1.0\0", 0.5, True),
        ("Raspberry Pi 5 Model B Rev 1.0\0", 4, False),
        ("Raspberry Pi 5 Model B Rev 1.1\0", 1, True),
        ("Raspberry Pi 500 Rev 1.0\0", 8, False),
        ("", 8, False),
        ("", 1, True),
    ],
)
def test_a_pi_4_or_less_counts_as_small(board, gigabytes, small):
    assert machine.is_small(board, gigabytes * 1e9) == small


@pytest.mark.parametrize(
    ("small", "language", "engine", "best"),
    [
        (False, "fr", "auto", "whisper-base"),
        (False, "fr", "vosk", "vosk-fr"),
        (True, "fr", "auto", "whisper-tiny"),
        (True, "fr", "whisper", "whisper-tiny"),
        (True, "de", "auto", "whisper-tiny"),
        (False, "de", "vosk", None),
    ],
)
def test_the_model_suits_the_machine_and_the_language(store, monkeypatch, small, language, engine, best):
    monkeypatch.setattr(machine, "is_small", lambda: small)
    assert next((pick.folder.name for pick in choice.recognisers(store, language, engine)), None) == best


def test_tiny_scouts_for_a_larger_whisper_but_not_for_itself(store):
    scouts = {pick.folder.name: pick.scout for pick in choice.recognisers(store, "en", "whisper")}
    assert scouts == {"whisper-base": store.path("whisper-tiny"), "whisper-tiny": None}


def test_any_folder_with_a_model_will_do(store, tmp_path_factory):
    folder = lay_out(tmp_path_factory.mktemp("mine"), VOSK)
    assert choice.recognisers(store, "en", folder=folder) == [choice.Pick("vosk", folder)]


@pytest.mark.parametrize("language", ["en", "fr", "de", "es"])
def test_each_language_has_a_vosk_model_and_a_voice_of_its_own(store, language):
    (vosk,) = choice.wanted_recognisers(language, "vosk")
    assert all(f"-small-{language}-" in url for url in store.catalogue[vosk].files[0].urls)
    assert choice.wanted_voice(store, language).startswith(f"piper-{language}_")


def test_a_voice_that_was_brought_is_used_unless_the_default_is_there(store):
    for voice in ("en_GB-cori-high", "en_US-ljspeech-medium", "fr_FR-tom-medium"):
        lay_out(store.root / f"piper-{voice}", piper(voice))
    voices = {language: folder.name for language, folder in choice.piper_voices(store).items()}
    assert voices == {"en": "piper-en_US-ljspeech-medium", "fr": "piper-fr_FR-tom-medium"}
    assert choice.piper_voices(store, "system") == {}


def timed(store, monkeypatch, seconds, right=4, gigabytes=8):
    monkeypatch.setattr(effort, "spoken_check", lambda *_: effort.Check(right, 4, seconds))
    monkeypatch.setattr(machine, "memory_size", lambda: gigabytes * 1e9)
    return effort.measure(store.root, store.path("whisper-tiny"), "en", None)


@pytest.mark.parametrize(
    ("seconds", "gigabytes", "level"),
    [(0.1, 8, "high"), (0.1, 2, "medium"), (0.4, 8, "medium"), (1.2, 4, "low"), (0.1, 1, "low")],
)
def test_auto_takes_the_effort_that_the_machine_was_timed_at(store, monkeypatch, seconds, gigabytes, level):
    assert level in timed(store, monkeypatch, seconds, gigabytes=gigabytes).summary
    assert effort.level_of("auto", store.root) == level
    assert effort.level_of("low", store.root) == "low"


@pytest.mark.parametrize(("seconds", "right"), [(3.0, 4), (0.1, 0)])
def test_vosk_serves_where_whisper_is_too_slow_or_understands_nothing(store, monkeypatch, seconds, right):
    timed(store, monkeypatch, seconds, right)
    assert [pick.folder.name for pick in choice.recognisers(store, "fr")][:2] == ["vosk-fr", "whisper-tiny"]


def test_a_timing_from_another_machine_is_not_trusted(store, monkeypatch):
    timed(store, monkeypatch, 0.1)
    monkeypatch.setattr(machine, "description", lambda: "Raspberry Pi 4 Model B")
    assert effort.remembered(store.root) is None


def test_english_takes_its_own_models_and_no_other_language_does(store):
    for name in ("whisper-tiny.en", "whisper-base.en", "whisper-small.en"):
        lay_out(store.root / name, WHISPER | {"config.json": b'{"lang_ids": []}'})
    names = ("whisper-base.en", "whisper-tiny.en", "whisper-small.en", "whisper-base")
    assert choice.recognisers(store, "en", effort="high")[0] == choice.Pick(
        "whisper", *map(store.path, names)
    )
    assert choice.recognisers(store, "en", effort="medium")[0].expert is None
    assert not any(pick.folder.suffix == ".en" for pick in choice.recognisers(store, "de", effort="high"))


@pytest.mark.parametrize("folder", ["whisper-base.en", "faster-whisper-base"])
def test_an_english_model_is_never_installed_over_the_one_for_all_languages(store, tmp_path_factory, folder):
    brought = lay_out(
        tmp_path_factory.mktemp("stick") / folder, WHISPER | {"config.json": b'{"lang_ids": []}'}
    )
    assert store.add(brought) == "whisper-base.en"


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("level", ["low", "medium", "high"])
def test_a_first_run_has_its_main_model_and_its_voice_within_550_megabytes(tmp_path, language, level):
    store = ModelStore(tmp_path)
    names = choice.lacking(store, language, effort=level)
    main = choice.wanted_recognisers(language, effort=level)[0]
    needed = [*names[: names.index(main) + 1], choice.wanted_voice(store, language)]
    assert sum(store.catalogue[name].megabytes for name in needed) <= 550
    assert any(name in names for name in ("whisper-tiny", "whisper-base")), (
        "another language must work offline"
    )


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_largest_first_run_downloads_under_1800_megabytes(tmp_path, language):
    store = ModelStore(tmp_path)
    names = [*choice.lacking(store, language, effort="high"), choice.wanted_voice(store, language)]
    assert sum(store.catalogue[name].megabytes for name in names) < 1800


def test_an_english_set_up_hears_french_too_and_says_how_to_hear_it_better(tmp_path):
    store = ModelStore(tmp_path)
    for name in choice.lacking(store, "en", effort="high"):
        lay_out(tmp_path / name, WHISPER if name.startswith("whisper") else MEANING)
    assert choice.how_to_hear_better(store, "en", "auto", "high") == ""
    assert choice.recognisers(store, "fr", effort="high")[0].folder.name == "whisper-base"
    advice = choice.how_to_hear_better(store, "fr", "auto", "high")
    assert "`dixit-companion models get whisper-tiny whisper-small` (1123 MB)" in advice
