import os
from pathlib import Path

import msgspec
import pytest
from hypothesis import settings

from tests import needs
from voices.models import effort, machine
from voices.models.store import ModelStore

SHARED = Path(__file__).resolve().parents[2] / "shared"
_GIVE_WAY = 10
# No test may reach this machine's own NetworkManager.
os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = f"unix:path={Path(__file__).parent / 'no-bus'}"

settings.register_profile("quick", max_examples=60, derandomize=True, database=None, deadline=None)
settings.register_profile("long", max_examples=2000, derandomize=False, database=None, deadline=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="only what needs nothing but Python, and is not slow"
    )


def pytest_configure(config):
    needs.quick = config.getoption("quick")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow"):
        needs.need("time")
    # A sound stream that is kept waiting loses samples, and the tests say each thing only once.
    if not _is_in_real_time(item) and hasattr(os, "nice"):
        os.nice(max(_GIVE_WAY - os.nice(0), 0))


def pytest_collection_modifyitems(items):
    """What happens in real time begins first, since a process that has given way cannot take it back."""
    items.sort(key=lambda item: not _is_in_real_time(item))


def _is_in_real_time(item):
    return item.path.parent.name == "end_to_end" or hasattr(item.module, "SoundCard")


@pytest.fixture(scope="session", autouse=True)
def own_store(tmp_path_factory):
    """Links to the installed models, so that no test changes the real store."""
    store, root = ModelStore(), tmp_path_factory.mktemp("models")
    for name in [] if needs.quick else store.installed():
        (root / name).symlink_to(store.root / name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DIXIT_MODELS", str(root))
        yield root


@pytest.fixture(autouse=True)
def medium_effort(own_store):
    """Timed beside other tests, the machine would get `--effort auto` another level in each run."""
    timing = effort.Timing(machine.description(), "whisper-tiny.en", effort.Check(4, 4, 0.4), "medium")
    (own_store / ".effort.json").write_bytes(msgspec.json.encode(timing))


@pytest.fixture(scope="session")
def shared():
    """The outside test data, which lies beside the checkout. Where it is, all of it must be."""
    needs.need("the outside test data")
    if not SHARED.is_dir():
        pytest.skip("the outside test data (../shared) is absent")
    return SHARED


@pytest.fixture(scope="module")
def browser():
    from tests.browser.browsers import chromium

    with chromium() as browser:
        yield browser
