"""`script/setup`, with stand-ins for all that could install anything."""

import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def set_up(tmp_path):
    root, tools = Path(__file__).parents[2], tmp_path / "bin"
    for folder in (tools, tmp_path / "script"):
        folder.mkdir()
    for name in ("script/setup", "requirements.lock", "requirements-dev.lock", "pyproject.toml"):
        shutil.copy(root / name, tmp_path / name)
    for name in ("dirname", "cat", "cksum", "grep", "env"):
        (tools / name).symlink_to(shutil.which(name))

    def run(system, machine, bits, others=None, *words):
        uname = f'[ "$1" = -m ] && echo {machine} || echo {system}'
        for name, line in {"uname": uname, "getconf": f"echo {bits}", **(others or {})}.items():
            (tools / name).write_text(f"#!/bin/sh\n{line}\n")
            (tools / name).chmod(0o755)
        result = subprocess.run(
            [tmp_path / "script/setup", *words], env={"PATH": tools}, capture_output=True, text=True
        )
        assert result.returncode == 1 and not (tmp_path / ".venv").exists()
        return result.stderr

    return run


@pytest.mark.parametrize(("system", "machine", "bits"), [("Darwin", "x86_64", 64), ("Linux", "aarch64", 32)])
def test_it_says_what_is_supported_before_it_installs_anything(set_up, system, machine, bits):
    said = set_up(system, machine, bits)
    assert "built only for 64-bit Linux" in said and f"This is {bits}-bit {system} on {machine}." in said


def test_it_names_what_it_will_install_first_and_reaches_pipewire_without_removing_anything(set_up):
    tools = {"id": "echo 0", "pipewire": "", "dpkg-query": "", "apt-get": 'echo "CALLED $*" >&2'}
    plan, _, install = set_up("Linux", "aarch64", 64, tools).split("CALLED")
    assert "libasound2-plugins" in plan and "Python packages of requirements.lock" in plan
    assert "--no-remove" in install and "libasound2-plugins" in install and "pipewire-alsa" not in install


def test_the_quick_set_up_leaves_the_system_alone(set_up):
    tools = dict.fromkeys(("sudo", "apt-get", "dpkg-query"), 'echo "CALLED $*" >&2')
    said = set_up("Linux", "x86_64", 64, tools, "quick")
    assert "requirements-dev.lock" in said and "CALLED" not in said and "model" not in said
