"""The `demo` command."""

import random
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import click

from companion.cli import options, wiring
from companion.cli.demo import dials, phones
from companion.cli.demo.table import DemoTable
from companion.cli.downloads import fetch_for
from companion.cli.joining.invitation import EVERY_ADDRESS, invitation, reachable, table_url
from companion.cli.terminal import Terminal
from companion.game import actions
from companion.game.editions import EDITIONS
from companion.game.settings import EditionName
from companion.languages.catalogue import languages
from companion.live.session import Session, Surroundings
from companion.table.database import StorageError
from companion.table.table import Table
from voices.models.choice import Engine, Voice
from voices.models.effort import Effort
from voices.setup import SoundSetup


@click.command()
@click.option("--host", type=options.ADDRESS, default="127.0.0.1", help="0.0.0.0 to watch on another device.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="A free one by default.")
@click.option("--code", type=options.CODE, default="DEMO")
@click.option("--data-dir", type=click.Path(file_okay=False, path_type=Path), help="Keep the game here.")
@click.option("--rules", type=click.Choice(list(EDITIONS), case_sensitive=False), default="standard")
@click.option(
    "--players", type=click.IntRange(2, 12), help="Four by default, or the nearest that the box allows."
)
@click.option("--rounds", type=click.IntRange(1, 100), help="Stop after this many rounds.")
@click.option("--lang", type=click.Choice(languages(), case_sensitive=False), default="en")
@options.engine
@options.effort
@options.voice
@click.option("--speaker", type=options.DEVICE, default="", help="Part of a loudspeaker's name, or none.")
@click.option("--mic", hidden=True, expose_value=False)
@click.option("--pace", type=options.SECONDS, help="Seconds between moves: 1 in a terminal, else 0.")
@click.option("--seed", type=int, help="Play the same game again.")
@click.option(
    "--dials", "hands_free", is_flag=True, help="Play with no phones: the names and the votes are spoken too."
)
def demo(
    host: str,
    port: int,
    code: str,
    data_dir: Path | None,
    rules: EditionName,
    players: int | None,
    rounds: int | None,
    lang: str,
    engine: Engine,
    voice: Voice,
    speaker: str,
    pace: float | None,
    seed: int | None,
    effort: Effort,
    hands_free: bool,
) -> None:
    """Play a whole game with simulated players. What they say is synthesised, and then really recognised."""
    edition = EDITIONS[rules]
    names = phones.NAMES[: players or min(max(4, edition.fewest), edition.most)]
    if not edition.fewest <= len(names) <= edition.most or (edition.pairs and len(names) % 2):
        raise click.UsageError(f"--rules {rules} cannot be played by {len(names)}.")
    fetch_for(lang, engine, voice, effort=effort)
    setup = SoundSetup(None, options.device(speaker), engine, voice, lang, overhear=True, effort=effort)
    with ExitStack() as running:
        terminal = running.enter_context(closing(Terminal()))
        listener = running.enter_context(closing(wiring.claim_port(host, port)))
        folder = data_dir or Path(running.enter_context(tempfile.TemporaryDirectory(prefix="dixit-demo-")))
        with options.plainly(StorageError):
            table = running.enter_context(closing(Table(folder, code.upper())))
        if table.game.players:
            raise click.ClickException(f"{folder} holds a game already. Give the demo a folder of its own.")
        table.apply(actions.Configure({"rules": rules, "language": lang, "rounds": rounds or 0}))
        session = Session(table, Surroundings(setup, observe=wiring.health_printer(terminal)))
        port = listener.getsockname()[1]
        way_in = invitation(table.code, port, reachable(host))
        session.invite(way_in)
        terminal.show(f"Watch it at {table_url(way_in)}")
        wiring.print_captions(session, terminal, "Narrator: ")
        if pace is None:
            pace = float(sys.stdout.isatty())
        demo_table = DemoTable(session, terminal, wiring.stop_on_signals(), pace, random.Random(seed))
        running.enter_context(wiring.serving(session, listener))
        demo_table.open()
        if hands_free:
            dials.play(demo_table, names)
        else:
            own_address = "127.0.0.1" if host == EVERY_ADDRESS else host
            phones.play(demo_table, names, own_address, port)
