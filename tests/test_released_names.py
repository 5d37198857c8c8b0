"""Every name, parameter, command and flag that outside scripts rely on is still there."""

import inspect
import pkgutil
import re

import click

from companion.cli.main import main


def python_name_exists(line):
    name, parameter = re.fullmatch(r"([\w.]+)(?:\((\w+)\))?", line).groups()
    try:
        found = pkgutil.resolve_name(name)
    except AttributeError:
        # A field, or an attribute that each instance sets.
        owner, _, attribute = name.rpartition(".")
        source = inspect.getsource(pkgutil.resolve_name(owner))
        return bool(re.search(rf"\b{attribute}\b", source))
    return parameter is None or parameter in inspect.signature(found).parameters


def command_exists(line):
    command = main
    for word in line.split()[1:]:
        if word.startswith("-"):
            return any(word in (*option.opts, *option.secondary_opts) for option in command.params)
        command = command.get_command(click.Context(command), word)
        if command is None:
            return False
    return True


def test_nothing_that_was_released_is_gone(shared):
    lines = (shared / "released.txt").read_text(encoding="utf-8").splitlines()
    exists = {True: command_exists, False: python_name_exists}
    assert len(lines) > 800
    assert [line for line in lines if not exists[line.startswith("dixit-companion")](line)] == []
