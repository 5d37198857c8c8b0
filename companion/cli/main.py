"""The `dixit-companion` command. With no subcommand it plays."""

import sys
from importlib import import_module

import click

_COMMANDS = (
    "play",
    "demo",
    "hear",
    "see",
    "doctor",
    "models",
    "history",
    "export",
    "backup",
    "restore",
    "card",
    "service",
)


class _Commands(click.Group):
    """Each command is imported only when it is wanted, so that `play` starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"companion.cli.commands.{cmd_name}"), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["play", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dixit-companion")
def main() -> None:
    """A narrator and scorekeeper for the board game Dixit. With no command, it plays."""
    for stream in (sys.stdout, sys.stderr):
        # A name in another script must not stop the program on a terminal that cannot show it.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
