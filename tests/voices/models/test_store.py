import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.voices.models.shop import VOSK, WHISPER, lay_out, open_shop, piper, zipped
from voices.models.catalogue import StoreError
from voices.models.store import ModelStore

ZIP = "/vosk-en/vosk-en.zip"


@pytest.fixture
def shop():
    with open_shop() as shop:
        yield shop


@pytest.fixture
def store(shop, tmp_path):
    return ModelStore(tmp_path / "store", [shop.offer("vosk-en", VOSK)])


def weights(store, name="vosk-en"):
    return (store.path(name) / "am/final.mdl").read_bytes()


def test_a_model_is_downloaded_once_with_progress_that_reaches_the_end(shop, store):
    progress = []
    store.get("vosk-en", lambda done, total: progress.append((done, total)))
    store.get("vosk-en")
    assert weights(store) == VOSK["am/final.mdl"]
    assert shop.asked == [(ZIP, 0)]
    assert len(progress) > 3 and progress == sorted(progress, key=lambda pair: pair[0])
    assert progress[-1] == (len(shop.stock[ZIP]),) * 2


def test_a_download_that_breaks_off_carries_on_from_there(shop, store):
    shop.breaks = [150_000, 300_000]
    store.get("vosk-en")
    first, second, third = (start for _, start in shop.asked)
    assert first == 0 < second < third
    assert weights(store) == VOSK["am/final.mdl"]


def test_a_broken_download_installs_nothing_and_resumes_next_time(shop, store):
    shop.breaks = [150_000, 0]
    with pytest.raises(StoreError, match="broke off"):
        store.get("vosk-en")
    assert store.installed() == [] and not (store.root / "vosk-en").exists()
    store.get("vosk-en")
    assert shop.asked[-1][1] > 0
    assert weights(store) == VOSK["am/final.mdl"]


def test_a_server_that_cannot_resume_is_read_from_the_start(shop, store):
    shop.breaks, shop.resumes = [150_000], False
    store.get("vosk-en")
    assert weights(store) == VOSK["am/final.mdl"]


@pytest.mark.parametrize(
    "wrong", [b"<html>Log in to this Wi-Fi</html>", bytes(3_000_000)], ids=["portal", "endless"]
)
def test_other_bytes_than_expected_are_thrown_away(shop, store, wrong):
    right, shop.stock[ZIP] = shop.stock[ZIP], wrong
    with pytest.raises(StoreError, match="not the expected"):
        store.get("vosk-en")
    assert store.installed() == []
    shop.stock[ZIP] = right
    assert store.get("vosk-en").is_dir()


def test_a_voices_settings_may_be_rewritten_but_must_be_settings(shop, tmp_path):
    voice = "fr_FR-siwis-medium"
    store = ModelStore(tmp_path, [shop.offer(name := f"piper-{voice}", piper(voice))])
    path = f"/{name}/{voice}.onnx.json"
    rewritten = shop.stock[path].replace(b"{", b'{"hop_length": 256, ', 1)
    for wrong in (b"<html>Sign in to this Wi-Fi</html>", b"{}", rewritten[:-1]):
        shop.stock[path] = wrong
        with pytest.raises(StoreError, match="is not the expected"):
            store.get(name)
    shop.stock[path] = rewritten
    assert (store.get(name) / f"{voice}.onnx.json").read_bytes() == rewritten


def test_the_second_source_is_tried_when_the_first_refuses(shop, store):
    model = store.catalogue["vosk-en"]
    file = replace(model.files[0], urls=(f"{shop.url}/gone", *model.files[0].urls))
    ModelStore(store.root, [replace(model, files=(file,))]).get("vosk-en")
    assert [path for path, _ in shop.asked] == ["/gone", ZIP]
    assert store.installed() == ["vosk-en"]


def test_several_at_once_make_one_download(shop, store):
    stores = [ModelStore(store.root, store.catalogue.values()) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert {path.name for path in pool.map(lambda each: each.get("vosk-en"), stores)} == {"vosk-en"}
    assert len(shop.asked) == 1


def test_an_unknown_name_is_answered_with_the_known_ones(store):
    with pytest.raises(StoreError, match=r"no model called 'vosk-xx'.*vosk-en"):
        store.get("vosk-xx")


def test_a_store_that_cannot_be_written_says_so(store):
    store.root.write_text("a file in the way")
    assert store.installed() == []
    with pytest.raises(StoreError, match="vosk-en could not be downloaded"):
        store.get("vosk-en")


@pytest.mark.parametrize(
    ("folder", "files", "name"),
    [
        ("vosk-model-small-fr-0.22", VOSK, "vosk-fr"),
        ("faster-whisper-small", WHISPER, "whisper-small"),
        ("downloads", piper("de_DE-thorsten-medium"), "piper-de_DE-thorsten-medium"),
    ],
)
@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
def test_an_import_takes_its_name_from_the_model(store, tmp_path, folder, files, name, packed):
    source = lay_out(tmp_path / folder, files)
    if packed:
        source = lay_out(tmp_path, {"my model.zip": zipped(files, f"{folder}/")}) / "my model.zip"
    assert store.add(source) == name
    assert all((store.path(name) / file).read_bytes() == content for file, content in files.items())


def test_an_import_that_cannot_be_named_asks_for_a_name(store, tmp_path):
    source = lay_out(tmp_path / "mine", VOSK)
    with pytest.raises(StoreError, match="give it one"):
        store.add(source)
    assert store.add(source, "vosk-de") == "vosk-de"


def with_link():
    link = zipfile.ZipInfo("model/link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped(VOSK | {link: b"../../.."})


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (zipped(VOSK | {"../../../../escaped": b"x"}), "outside its folder"),
        (zipped(VOSK | {"..\\..\\escaped": b"x"}), "outside its folder"),
        (zipped({"/escaped": b"x"}, inside=""), "outside its folder"),
        (zipped({"C:/escaped": b"x"}, inside=""), "outside its folder"),
        (with_link(), "outside its folder"),
        (zipped(VOSK | {"zeros": bytes(30_000_000)}, compression=zipfile.ZIP_DEFLATED), "times its size"),
        (zipped({f"{number}": b"" for number in range(2001)}), "over the limit"),
        (zipped(VOSK)[:-200], "damaged"),
        (zipped(VOSK).replace(b"frequency", b"FREQUENCY"), "damaged"),
        (zipped({"holiday.jpg": b"x"}), "holds no Whisper, Vosk or Piper model"),
        (b"", "not a zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_and_the_installed_model_stays(store, tmp_path, archive, cause):
    store.get("vosk-en")
    (tmp_path / "bad.zip").write_bytes(archive)
    with pytest.raises(StoreError, match=cause):
        store.add(tmp_path / "bad.zip", "vosk-en")
    assert weights(store) == VOSK["am/final.mdl"]
    assert not list(tmp_path.rglob("*escaped"))


@pytest.mark.parametrize("name", ["../vosk-en", "vosk-en/../..", "whisper-base", ".work"])
def test_a_name_cannot_leave_the_store_or_belie_the_engine(store, tmp_path, name):
    with pytest.raises(StoreError, match="its name must be"):
        store.add(lay_out(tmp_path / "mine", VOSK), name)
    with pytest.raises(StoreError, match="No model called"):
        store.remove(name)


def test_whisper_weights_that_will_not_convert_install_nothing(store, tmp_path):
    source = lay_out(tmp_path / "whisper-base", {"model.safetensors": b"junk", "config.json": b"{}"})
    with pytest.raises(StoreError, match="does not hold a whole Whisper model"):
        store.add(source)
    assert store.installed() == []


def test_removing_takes_unfinished_downloads_too(shop, store):
    shop.breaks = [150_000, 0]
    with pytest.raises(StoreError):
        store.get("vosk-en")
    store.remove("vosk-en")
    assert not any(path.is_file() and path.stat().st_size for path in store.root.rglob("*"))
