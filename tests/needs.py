"""The one gate for whatever a test needs besides Python packages. `--quick` runs those that never meet it."""

import os
import shutil

import pytest

#: Set from the command line, in `conftest.py`.
quick = False


def need(what, present=True):
    """Without it the test is skipped. In CI, whose set-up installs everything, it fails."""
    if quick or not present:
        (pytest.fail if os.environ.get("CI") and not quick else pytest.skip)(f"it needs {what}")


def program(*names):
    """The path of a program, under any of its names."""
    found = next(filter(None, map(shutil.which, names)), None)
    need(names[0], found)
    return found
