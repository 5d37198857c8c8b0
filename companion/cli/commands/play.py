"""The `play` command."""

import threading
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from companion.appliance import power
from companion.appliance.awake import Awake
from companion.appliance.wifi.keeper import Wifi
from companion.cli import config, options, wiring
from companion.cli.downloads import fetch_for
from companion.cli.joining.address_watch import AddressWatch
from companion.cli.joining.invitation import EVERY_ADDRESS
from companion.cli.terminal import Terminal
from companion.game import actions
from companion.game.editions import EDITIONS
from companion.game.refusal import Refusal
from companion.host.signals import News
from companion.languages import words
from companion.languages.catalogue import languages
from companion.live.session import Session, Surroundings
from companion.live.storage_news import damage_report
from companion.table.database import StorageError
from companion.table.table import Table
from voices.models.choice import Engine, Voice
from voices.models.effort import Effort
from voices.setup import SoundSetup

_ADDRESS_CHECK_SECONDS = 2
#: Long enough to say good night.
_FAREWELL_SECONDS = 5
#: With no action for this long, nobody is playing, and the machine may sleep.
_DESERTED_SECONDS = 3600


@click.command()
@click.option("--host", type=options.ADDRESS, default=EVERY_ADDRESS, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="N")
@click.option("--address", type=options.ADDRESS, help="The address for the QR code, if the guess is wrong.")
@click.option("--code", type=options.CODE, help="The table code. It is kept between runs.")
@options.data_dir
@click.option("--new", is_flag=True, help="Start a new game, even if one is unfinished.")
@click.option("--rules", type=click.Choice(list(EDITIONS), case_sensitive=False), help="The box.")
@click.option("--lang", type=click.Choice(languages(), case_sensitive=False), help="What is spoken.")
@options.engine
@options.effort
@click.option(
    "--model", type=click.Path(exists=True, file_okay=False, path_type=Path), help="A recogniser of your own."
)
@options.voice
@click.option("--mic", type=options.DEVICE, help="Part of a microphone's name, or none.")
@click.option("--speaker", type=options.DEVICE, help="Part of a loudspeaker's name, or none.")
@click.option("--wake", type=options.WAKE, help='What comes before a command, in place of "hey rabbit".')
@click.option(
    "--lead-in",
    type=options.SECONDS,
    default=0.0,
    help="Seconds of silence before each line, for a Bluetooth speaker that swallows the first word.",
)
@click.option(
    "--echo",
    type=options.SECONDS,
    default=0.0,
    help="Seconds not to listen after each line, for a speaker that plays late.",
)
@click.option("--appliance", is_flag=True, help="Say the address; allow shutting down and Wi-Fi set-up.")
@config.option
def play(
    host: str,
    port: int,
    address: str | None,
    code: str | None,
    data_dir: Path,
    new: bool,
    rules: str | None,
    lang: str | None,
    engine: Engine,
    model: Path | None,
    voice: Voice,
    mic: str | None,
    speaker: str | None,
    wake: str | None,
    lead_in: float,
    echo: float,
    appliance: bool,
    effort: Effort,
) -> None:
    """Host a game. An unfinished one is resumed."""
    with ExitStack() as running:
        terminal = running.enter_context(closing(Terminal(appliance)))
        # First of all, so that a port in use leaves the saved game as it was.
        listener = running.enter_context(closing(wiring.claim_port(host, port)))
        with options.plainly(StorageError):
            table = running.enter_context(closing(Table(data_dir, code and code.upper())))
        if table.salvaged:
            terminal.show(words.render(damage_report(table.salvaged), "en"))
            terminal.show(f"The damaged file has been moved to {table.set_aside}.")
        elif table.skipped:
            terminal.show(f"Game {table.skipped} cannot be read, so a new one is open. The others are safe.")
        _prepare(table, new, {"rules": rules, "language": lang}, terminal)
        settings = table.game.settings
        microphone = options.device(mic, settings.microphone)
        loudspeaker = options.device(speaker, settings.speaker)
        setup = SoundSetup(
            microphone,
            loudspeaker,
            engine,
            voice,
            settings.language,
            lead_in,
            echo,
            recogniser_folder=model,
            effort=effort,
        )

        def switch_off() -> None:
            threading.Timer(_FAREWELL_SECONDS, _shut_down, (session, terminal)).start()

        stopping = wiring.stop_on_signals()
        surroundings = Surroundings(setup, wake, observe=wiring.health_printer(terminal))
        if appliance:
            surroundings = replace(surroundings, shut_down=switch_off, wifi=Wifi())
        session = Session(table, surroundings)
        address_watch = AddressWatch(session, terminal, host, listener.getsockname()[1], address)
        running.callback(address_watch.close)
        address_watch.refresh()
        wiring.print_captions(session, terminal)
        running.enter_context(wiring.serving(session, listener))
        if (microphone, loudspeaker) != (None, None):
            threading.Thread(target=_fetch_models, args=(setup, terminal), name="models", daemon=True).start()
        if session.wifi:
            running.callback(session.wifi.stop)
            session.wifi.start()
        awake = running.enter_context(closing(Awake()))
        while not stopping.wait(_ADDRESS_CHECK_SECONDS):
            address_watch.refresh()
            awake.hold(_is_in_play(table))


def _is_in_play(table: Table) -> bool:
    game = table.game
    return bool(game.seated) and not game.ending and time.time() - table.touched < _DESERTED_SECONDS


def _prepare(table: Table, new: bool, chosen: dict[str, Any], terminal: Terminal) -> None:
    """Clear the table if need be, and take on the settings from the command line."""
    game = table.game
    changes = {
        key: value for key, value in chosen.items() if value not in (None, getattr(game.settings, key))
    }
    try:
        if new and game.players:
            table.apply(actions.NewGame())
        if changes:
            table.apply(actions.Configure(changes))
    except Refusal as refusal:
        sentence = words.render(words.Phrase(f"refusals.{refusal.code}", refusal.details), "en")
        if "rules" not in changes:
            raise click.ClickException(sentence) from None
        # They may come from the settings file, and the service must still start.
        terminal.show(f"{sentence} The game in play goes on by its own rules. Use --new for a new game.")
        _prepare(table, False, chosen | {"rules": None}, terminal)


def _fetch_models(setup: SoundSetup, terminal: Terminal) -> None:
    """The phones can play meanwhile. The sound system notices a new model by itself."""
    hear = setup.microphone is not None and setup.recogniser_folder is None
    speak = setup.speaker is not None
    fetch_for(setup.language, setup.engine, setup.voice, hear, speak, effort=setup.effort, say=terminal.show)


def _shut_down(session: Session, terminal: Terminal) -> None:
    try:
        power.shut_down()
    except power.PowerError as error:
        terminal.show(str(error))
        with session.locked():
            session.tell(News("no_power"))
