"""What storing costs: bytes written, actions beside many stored games and their readers, and exports.

python -m benchmarks.storage
"""

import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.request import urlopen

import click
import psutil

from benchmarks.web import games
from benchmarks.web.programs import CODE, running
from companion.game import actions
from companion.live.session import Session, Surroundings
from companion.table.database import FILE_NAME
from companion.table.game_rows import as_text
from companion.table.table import Table
from voices.setup import SoundSetup

_READERS = 8
_DIFFERENT_GAMES = 20


def written(folder: Path) -> Iterator[str]:
    """Twelve phones play 100 rounds. The peer stores the whole game at each action, and nothing else."""
    costs: list[int] = []
    peer_cost = 0
    with closing(Table(folder)) as table, closing(sqlite3.connect(folder / "peer")) as peer:
        peer.executescript("PRAGMA journal_mode = WAL; CREATE TABLE game AS SELECT '' AS state")

        def act(action: actions.Action, token: str) -> None:
            nonlocal peer_cost
            start = _bytes_written()
            table.apply(action, token=token, seq=len(costs))
            middle = _bytes_written()
            with peer:
                peer.execute("UPDATE game SET state = ?", (as_text(table.game),))
            costs.append(middle - start)
            peer_cost += _bytes_written() - middle

        table.apply(actions.Configure({"rules": "odyssey", "rounds": 100}))
        tokens = {f"s{number}": table.token_for(None) for number in range(1, 13)}
        for seat, token in tokens.items():
            table.apply(actions.Join(f"Player {seat}"), grant=token)
        table.apply(actions.Start("s1"))
        while round := table.game.round:
            act(actions.Clue("a long way home"), tokens[round.storyteller or ""])
            for slot, (seat, token) in enumerate(tokens.items(), 1):
                votes = () if seat == round.storyteller else (slot % 12 + 1,)
                act(actions.CastBallot((slot,), votes), token)
    tenth = len(costs) // 10
    first, last = (statistics.mean(part) / 1000 for part in (costs[:tenth], costs[-tenth:]))
    yield f"100 rounds wrote {sum(costs) / 1e6:.0f} MB, and the peer {peer_cost / 1e6:.0f} MB"
    yield f"an action wrote {first:.0f} kB in the first ten rounds and {last:.0f} kB in the last ten"


def beside_readers(folder: Path) -> Iterator[str]:
    for path in (None, f"/api/history?code={CODE}", f"/history/{CODE}", f"/export/{CODE}/games.json"):
        with running(folder) as program:
            table, done = games.FullTable(program), threading.Event()
            url = f"http://127.0.0.1:{program.port}{path}"
            readers = [
                threading.Thread(target=_read, args=(url, done)) for _ in range(_READERS if path else 0)
            ]
            for reader in readers:
                reader.start()
            waits = []
            for _ in range(60):
                start = time.perf_counter()
                table.move()
                waits.append((time.perf_counter() - start) * 1000)
                time.sleep(0.05)
            done.set()
            for reader in readers:
                reader.join()
        beside = f"beside {_READERS} readers of {path}" if path else "alone"
        yield f"an action {beside}: median {statistics.median(waits):.0f} ms, longest {max(waits):.0f} ms"


def remembering(folders: dict[int, Path]) -> Iterator[str]:
    """Five regulars play ten short games, through the host, beside each number of stored games in turn."""
    costs: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as opened:
        tables = {count: opened.enter_context(closing(Table(folder))) for count, folder in folders.items()}
        sessions = {
            count: Session(table, Surroundings(SoundSetup(None, None))) for count, table in tables.items()
        }
        for _ in range(10):
            for count, session in sessions.items():
                for name, action in _short_game(session.table):
                    start = time.process_time()
                    with session.locked():
                        session.apply(action)
                    costs[name][count].append((time.process_time() - start) * 1000)
    for name, by_count in costs.items():
        medians = (
            f"{statistics.median(times):.1f} ms with {count} games" for count, times in by_count.items()
        )
        yield f"processor time for {name}: {', '.join(medians)}"


def _short_game(table: Table) -> Iterator[tuple[str, actions.Action]]:
    for number in range(5):
        yield "a regular's arrival", actions.AddPlayer(f"Regular {number}")
    teller, *voters = (player.seat for player in table.game.players)
    yield "the start, with its greeting", actions.Start(teller)
    yield "a clue", actions.Clue("a long way home")
    yield "a scored round", actions.Tally(dict.fromkeys(voters, (teller,)))
    yield "the ending, with its finale", actions.End()
    yield "a new game", actions.NewGame()


def exported(folder: Path) -> Iterator[str]:
    for kind in ("json", "csv"):
        output = folder / f"all.{kind}"
        command = [sys.executable, "-m", "companion", "export", "--data-dir", folder, "-o", output]
        _, status, used = os.wait4(subprocess.Popen(command).pid, 0)
        assert status == 0
        size, seconds = output.stat().st_size / 1e6, used.ru_utime + used.ru_stime
        memory = used.ru_maxrss / 1000
        yield f"{kind}: {size:.0f} MB in {seconds:.0f} s of processor time, with {memory:.0f} MB of memory"


def fill(folder: Path, count: int) -> Path:
    """A few games are played, and copied until there are that many."""
    games.store(folder, _DIFFERENT_GAMES)
    copies = (
        "INSERT INTO games SELECT :id, started, touched, json_set(state, '$.id', :id),"
        " deleted, seconds, rounds FROM games WHERE id = :of",
        "INSERT INTO appearances SELECT :id, seat, person, result, score, found, fooled"
        " FROM appearances WHERE game = :of",
    )
    lobby = count + 1
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        db.execute(
            "UPDATE games SET id = ?1, state = json_set(state, '$.id', ?1) WHERE id > ?2",
            (lobby, _DIFFERENT_GAMES),
        )
        db.execute("DELETE FROM actions WHERE game > ?", (_DIFFERENT_GAMES,))
        db.execute("UPDATE meta SET value = ? WHERE key IN ('in_play', 'newest')", (lobby,))
        for copy in copies:
            ids = range(_DIFFERENT_GAMES + 1, lobby)
            db.executemany(copy, ({"id": id, "of": id % _DIFFERENT_GAMES + 1} for id in ids))
    return folder


def _bytes_written() -> int:
    return int(psutil.Process().io_counters().write_chars)


def _read(url: str, done: threading.Event) -> None:
    while not done.is_set():
        with urlopen(url, timeout=120) as response:
            while response.read(65536) and not done.is_set():
                pass


@click.command()
@click.option("--stored", default=1000, show_default=True, help="Games behind the history.")
@click.option("--export", default=10_000, show_default=True, help="Games to export.")
def main(stored: int, export: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for line in written(folder / "long"):
            click.echo(line)
        for line in remembering(
            {count: fill(folder / str(count), count) for count in (_DIFFERENT_GAMES, stored)}
        ):
            click.echo(line)
        for line in beside_readers(fill(folder / "stored", stored)):
            click.echo(f"{stored} games, {line}")
        for line in exported(fill(folder / "export", export)):
            click.echo(f"{export} games as {line}")


if __name__ == "__main__":
    main()
