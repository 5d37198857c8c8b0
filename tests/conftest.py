import os
from pathlib import Path

import pytest
from hypothesis import settings

SHARED = Path(__file__).resolve().parents[2] / "shared"
# No test may reach this machine's own NetworkManager.
os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = f"unix:path={Path(__file__).parent / 'no-bus'}"

settings.register_profile("quick", max_examples=60, derandomize=True, database=None, deadline=None)
settings.register_profile("long", max_examples=2000, derandomize=False, database=None, deadline=None)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    """Whole games are played in real time, so they begin first and the rest runs beside them."""
    items.sort(key=lambda item: item.path.parent.name != "end_to_end")


@pytest.fixture(scope="session")
def shared():
    """The outside test data, which lies beside the checkout."""
    if not (SHARED / "audio").is_dir():
        reason = "the outside test data (../shared) is absent"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return SHARED


@pytest.fixture(scope="module")
def browser():
    from tests.browser.browsers import chromium

    with chromium() as browser:
        yield browser
