"""Runs a command with a network, or mounts, of its own."""

import os
import subprocess

from tests.needs import need, program


def isolated(*command):
    """The words that run `command` where the only network is its own loopback."""
    return [*_unshared("--net", "ip link set lo up"), *map(str, command)]


def with_own_mounts(mount):
    """The words to put before a command, so that it alone sees what the shell line `mount` does."""
    return _unshared("--mount", mount)


def _unshared(kind, setup):
    as_root = [] if hasattr(os, "geteuid") and os.geteuid() == 0 else ["--map-root-user"]
    words = [program("unshare"), kind, *as_root, "sh", "-c", f'{setup} && exec "$@"', "sh"]
    need(
        f"leave to run `unshare {kind}`", not subprocess.run([*words, "true"], capture_output=True).returncode
    )
    return words
