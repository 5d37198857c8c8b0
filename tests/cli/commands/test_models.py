import pytest
from click.testing import CliRunner

from companion.cli import downloads
from companion.cli.commands import models as command
from tests.voices.models.shop import MEANING, VOSK, WHISPER, open_shop, piper, zipped
from voices.models import choice, effort, machine
from voices.models.store import ModelStore

VOICE = "piper-en_US-test-medium"


@pytest.fixture
def shop():
    with open_shop() as shop:
        yield shop


@pytest.fixture(autouse=True)
def store(shop, tmp_path, monkeypatch):
    stock = {"whisper-base": WHISPER, "whisper-tiny": WHISPER, "vosk-en": VOSK, VOICE: piper(VOICE[6:])}
    store = ModelStore(tmp_path / "store", [shop.offer(name, files) for name, files in stock.items()])
    monkeypatch.setattr(command, "ModelStore", lambda: store)
    monkeypatch.setattr(downloads, "ModelStore", lambda: store)
    monkeypatch.setattr(effort, "spoken_check", lambda *_: None)
    monkeypatch.setattr(machine, "is_small", lambda: False)
    return store


def run(*words):
    return CliRunner().invoke(command.models, words, catch_exceptions=False)


def withdraw(shop, prefix):
    whole = shop.stock
    shop.stock = {path: content for path, content in whole.items() if not path.startswith(f"/{prefix}")}
    return whole


def test_the_first_run_fetches_and_the_second_asks_for_nothing(shop, store, capsys):
    assert command.fetch_for("en")
    assert store.installed() == [VOICE, "whisper-base", "whisper-tiny"]
    plan, *rest = capsys.readouterr().err.splitlines()
    assert all(f"{name} (1 MB)" in plan for name in store.installed()) and str(store.root) in plan
    assert "Took whisper-base" in rest[-1]
    shop.asked.clear()
    assert command.fetch_for("en")
    assert shop.asked == [] and capsys.readouterr() == ("", "")


def test_a_set_up_that_was_cut_short_listens_with_what_it_has_and_goes_on_later(shop, store):
    whole = withdraw(shop, "whisper-base")
    assert command.fetch_for("fr", speak=False)
    assert store.installed() == ["whisper-tiny"]
    shop.stock = whole
    command.fetch_for("fr", speak=False)
    assert store.installed() == ["whisper-base", "whisper-tiny"]


def test_the_sentence_model_is_fetched_too_and_nothing_waits_for_it(shop, store):
    store.catalogue["meaning-minilm"] = shop.offer("meaning-minilm", MEANING)
    whole = withdraw(shop, "meaning")
    assert command.fetch_for("en", speak=False) and "whisper-base" in store.installed()
    shop.stock = whole
    command.fetch_for("en", speak=False)
    assert choice.recognisers(store, "en")[0].meaning == store.root / "meaning-minilm"


def test_models_that_an_earlier_release_installed_need_no_download(shop, store):
    store.get("whisper-base")
    shop.asked.clear()
    assert command.fetch_for("en", speak=False) and command.fetch_for("de", speak=False)
    assert shop.asked == []


def test_the_other_engine_stands_in_until_models_get_is_run(shop, store, capsys):
    whole = withdraw(shop, "whisper")
    assert command.fetch_for("en", speak=False)
    assert "Took vosk-en" in capsys.readouterr().err
    shop.stock, shop.asked = whole, []
    assert command.fetch_for("en", speak=False) and shop.asked == []
    assert run("get").exit_code == 0
    assert "whisper-base" in store.installed()


def test_a_voice_that_cannot_be_had_is_not_asked_for_at_every_start(shop, capsys):
    withdraw(shop, "piper")
    assert command.fetch_for("en")
    assert "The system's voice stands in" in capsys.readouterr().err
    shop.asked.clear()
    command.fetch_for("en")
    assert shop.asked == []


def test_with_no_source_it_says_what_to_run_and_raises_nothing(shop, capsys):
    withdraw(shop, "")
    assert not command.fetch_for("en")
    assert "dixit-companion models get whisper-base.en" in capsys.readouterr().err
    assert run("get").exit_code == 1


def test_with_neither_device_nothing_is_fetched(shop, store):
    assert command.fetch_for("en", hear=False, speak=False)
    assert shop.asked == [] and not store.root.exists()


def test_models_can_be_got_imported_listed_and_removed(tmp_path):
    (tmp_path / "vosk-model-small-es-0.42.zip").write_bytes(zipped(VOSK, inside=""))
    run("get", "whisper-tiny")
    run("import", str(tmp_path / "vosk-model-small-es-0.42.zip"))

    def installed():
        return [line.split()[0] for line in run("list").output.splitlines() if line.endswith("installed")]

    assert installed() == ["whisper-tiny", "vosk-es"]
    run("remove", "whisper-tiny")
    assert installed() == ["vosk-es"]


@pytest.mark.parametrize("words", [("get", "whisper-huge"), ("import", "absent.zip"), ("remove", "vosk-en")])
def test_a_mistake_gets_a_sentence_that_names_it(words):
    result = run(*words)
    assert result.exit_code == 1 and words[1] in result.stderr
