"""The `service` command."""

import os
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from companion.appliance.service import unit
from companion.appliance.service.installation import Installation
from companion.appliance.steps import ServiceError, Step
from companion.appliance.wifi import hotspot as hotspots
from companion.appliance.wifi.hotspot import Hotspot
from companion.cli.commands.doctor import checked_options, examine, sound_setup
from companion.cli.downloads import fetch_for
from companion.cli.options import COUNTRY, plainly
from companion.doctor import wifi_check
from voices.models.store import ModelStore

#: The service must find the same games and settings as the command line does.
_INHERITED = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "DIXIT_CONFIG", "DIXIT_PATIENCE")


@click.group()
def service() -> None:
    """Start the companion at boot, on a Raspberry Pi or any Linux with systemd."""


@service.command()
@checked_options
@click.option("--hotspot/--no-hotspot", default=None, help="Be a hotspot when no known Wi-Fi is in range.")
@click.option("--hotspot-name", help="The hotspot's network name.  [default: Dixit]")
@click.option("--hotspot-password", help="The hotspot's password.  [default: a new random one]")
@click.option("--country", type=COUNTRY, help="Where it is used. A Pi's Wi-Fi stays off until it knows.")
@click.option("--dry-run", is_flag=True, help="Print the unit and what would be run as root; change nothing.")
def install(
    hotspot: bool | None,
    hotspot_name: str | None,
    hotspot_password: str | None,
    dry_run: bool,
    country: str | None,
    **options: Any,
) -> None:
    """Fetch the models, run the doctor, and start the companion now and at every boot.

    The options of `play` that are given here are passed on to it.
    """
    with plainly(ServiceError):
        installation = Installation(click.echo)
        text = unit.text([_program(), "play", "--appliance", *_given(options)], _environment())
        if hotspot is None and (hotspot_name or hotspot_password or _offer_hotspot(installation, dry_run)):
            hotspot = True
        with_wifi = installation.has("hotspot") if hotspot is None else hotspot
        steps = installation.steps(with_wifi)
        # The printed card holds the password, so a hotspot that is there already is kept.
        is_new = hotspot and (hotspot_name or hotspot_password or not installation.has("hotspot"))
        network = None
        if is_new:
            network = _hotspot(hotspot_name, hotspot_password)
        if country or (with_wifi and wifi_check.radio_is_off()):
            steps.append(_radio_step(country))
        if network:
            steps.append(network.step())
        if dry_run:
            commands = [f"# {command}" for step in steps for command in step.do]
            click.echo("\n".join([f"# {installation.unit_file}", text, *commands]))
            return
        setup = sound_setup(options)
        hear = setup.microphone is not None and setup.recogniser_folder is None
        speak = setup.speaker is not None
        fetch_for(setup.language, setup.engine, setup.voice, hear, speak, again=True, effort=setup.effort)
        with installation.paused():
            if not examine(options):
                click.echo("Installing all the same: devices, models and a network are picked up later.")
            if network:
                click.echo(_about(network, options["port"]))
            elif hotspot:
                click.echo("The hotspot keeps its name and password. --hotspot-password sets another.")
            elif hotspot is False:
                installation.drop_hotspot()
            installation.install(text, steps)
    click.echo("The service is started. Its log: journalctl --user-unit dixit-companion")
    if installation.failures:
        raise click.ClickException("Some steps failed, as said above. Run this again to retry them.")
    cause = with_wifi and wifi_check.why_no_hotspot()
    if cause:
        raise click.ClickException(f"The hotspot cannot appear yet: {cause}.")


@service.command()
def uninstall() -> None:
    """Stop the service and take back what `install` changed. Games and models stay."""
    with plainly(ServiceError):
        installation = Installation(click.echo)
        found = installation.uninstall()
    if installation.failures:
        raise click.ClickException("Some steps failed, as said above. Run this again to retry them.")
    if found:
        click.echo("The service is removed. Games and models are kept.")
    else:
        click.echo("No service is installed.")


def _program() -> str:
    """Of this very installation, since a service has no PATH to speak of."""
    beside = shutil.which("dixit-companion", path=sysconfig.get_path("scripts"))
    found = beside or shutil.which("dixit-companion")
    if found:
        return str(Path(found).absolute())
    raise ServiceError("The dixit-companion command cannot be found. Install the package, then try again.")


def _given(options: dict[str, Any]) -> list[str]:
    source = click.get_current_context().get_parameter_source
    flags = []
    for name, value in options.items():
        if source(name) is not ParameterSource.COMMANDLINE:
            continue
        if isinstance(value, Path):
            # The service starts in another folder.
            value = value.absolute()
        flags.append(f"--{name.replace('_', '-')}={value}")
    return flags


def _environment() -> dict[str, str]:
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    return {"PYTHONUNBUFFERED": "1", "DIXIT_MODELS": str(ModelStore().root), **inherited}


def _offer_hotspot(installation: Installation, dry_run: bool) -> bool:
    if dry_run or not hotspots.available() or installation.has("hotspot"):
        return False
    if not sys.stdin.isatty():
        click.echo("To take it to another house, or play with no router, run this again with --hotspot.")
        return False
    click.echo(
        "Where it knows no Wi-Fi, this machine can be a hotspot: to play on, or to choose a Wi-Fi from."
    )
    return click.confirm("Set that up?", default=True)


def _radio_step(country: str | None) -> Step:
    if country is None and hotspots.needs_country():
        why = "This Pi's Wi-Fi stays off until it knows its country"
        if not sys.stdin.isatty():
            raise ServiceError(f"{why}. Run this again with its two letters, such as --country GB.")
        country = click.prompt(f"{why}. Its two letters, such as GB", type=COUNTRY)
    return hotspots.radio_step(country and country.upper())


def _about(network: Hotspot, port: int) -> str:
    card = [
        "dixit-companion",
        "card",
        "--address",
        hotspots.ADDRESS,
        f"--port={port}",
        f"--wifi={network.name}",
    ]
    return (
        f"The hotspot is {network.name!r}, with the password {network.password}. "
        f"On it, the companion is at http://{hotspots.ADDRESS}:{port}/.\n"
        f"For a card that guests can scan, run: {shlex.join(card)}"
    )


def _hotspot(name: str | None, password: str | None) -> Hotspot:
    network = Hotspot(name or Hotspot.name, password or hotspots.new_password())
    if not hotspots.available():
        raise ServiceError("A hotspot needs NetworkManager, and `nmcli` is not installed.")
    return network
