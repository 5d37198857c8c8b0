"""Measures the program with no audio, on loopback, beside a bare Flask route on Uvicorn."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

import click
import numpy as np
import psutil

from benchmarks.web import crowding, games
from benchmarks.web.audience import Audience, open_stream
from benchmarks.web.programs import CODE, Program, running

_SCREENS = 30
_ABANDONED = 500
_STARTS = 15
_CROWDED_MOVES = 100
_BURSTS = 6
_BODY = {"action": "ballot", "cards": [1], "votes": [2], "step": 1, "seq": 1}
#: A measure's name, our figure, and the peer's.
Row = tuple[str, str, str]


def spread(folder: Path, moves: int) -> Iterator[Row]:
    with running(folder) as ours, running(None) as bare, ExitStack() as abandoned:
        table = games.FullTable(ours)
        yield "action to all 12 seats and 30 screens, median / p99", *_watched(ours, bare, table, moves)
        for _ in range(_ABANDONED):
            abandoned.enter_context(open_stream(ours.port, CODE))
        yield f"the same after {_ABANDONED} abandoned streams", *_watched(ours, bare, table, moves)
        yield "peak memory by then (RSS)", _peak_memory(ours), _peak_memory(bare)
        yield "SIGTERM to exit, with streams open", *(f"{_timed(_stopper(p)):.2f} s" for p in (ours, bare))


def _watched(ours: Program, bare: Program, table: games.FullTable, moves: int) -> tuple[str, str]:
    tokens = [*table.tokens.values(), *[None] * _SCREENS]
    seen, plain = [], []
    with closing(Audience([open_stream(ours.port, CODE, token) for token in tokens])) as audience:
        for _ in range(moves):
            start = time.perf_counter()
            seen.append(audience.sees(table.move()["version"]) - start)
            time.sleep(0.01)
            plain.append(_timed(lambda: bare.call("/api/act", _BODY)))
    return _percentiles(seen), _percentiles(plain)


def ageing(folder: Path, moves: int, stored: int) -> Iterator[Row]:
    """The runs take turns, so that a slow moment of the machine falls on all alike."""
    folders = (folder / "empty", folder / "full", None)
    games.store(folder / "full", stored)
    starts = [[_ready_seconds(data_dir) for data_dir in folders] for _ in range(_STARTS)]
    empty, full, bare = map(median, zip(*starts, strict=True))
    yield "start to first answer", f"{empty:.2f} s", f"{bare:.2f} s"
    yield f"the same with {stored} stored games", f"{full:.2f} s = {full / empty:.2f}×", ""
    with running(folders[0]) as young, running(folders[1]) as old:
        tables = games.FullTable(young), games.FullTable(old)
        times = [[_timed(table.move) for table in tables] for _ in range(moves)]
    empty, full = map(median, zip(*times, strict=True))
    yield "an action, with no screens, median", f"{empty * 1000:.1f} ms", ""
    yield f"the same with {stored} stored games", f"{full * 1000:.1f} ms = {full / empty:.2f}×", ""


def crowded(folder: Path) -> Iterator[Row]:
    """`folder` holds the stored games."""
    with running(folder) as ours:
        table = games.FullTable(ours)
        with crowding.flood_of_pages(ours):
            times = []
            for _ in range(_CROWDED_MOVES):
                time.sleep(0.1)
                times.append(_timed(table.move))
        yield f"an action while {crowding.READERS} connections ask for pages", _percentiles(times), ""
        with crowding.unread_exports(ours):
            time.sleep(1)
            seconds = _timed(lambda: ours.call(f"/api/regulars?code={CODE}"))
        yield f"the regulars behind {crowding.READERS} unread exports", f"{seconds * 1000:.0f} ms", ""
        while table.move()["phase"] != "cards":
            pass
        for _ in range(_BURSTS):
            crowding.burst_of_uploads(ours, list(table.tokens.values()))
        left = psutil.Process(ours.process.pid).memory_info().rss / 1e6
        name = f"memory after {_BURSTS} bursts of {crowding.UPLOADS} uploads of 24 MB / at the peak"
        yield name, f"{left:.0f} / {_peak_memory(ours)}", ""


def _ready_seconds(data_dir: Path | None) -> float:
    with running(data_dir) as program:
        return program.ready_seconds


def _stopper(program: Program) -> Callable[[], object]:
    return lambda: (program.process.terminate(), program.process.wait())


def _timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _percentiles(seconds: list[float]) -> str:
    return "{:.1f} / {:.1f} ms".format(*np.percentile(seconds, (50, 99)) * 1000)


def _peak_memory(program: Program) -> str:
    parent = psutil.Process(program.process.pid)
    statuses = [Path(f"/proc/{p.pid}/status").read_text() for p in (parent, *parent.children(recursive=True))]
    return f"{sum(int(status.split('VmHWM:')[1].split()[0]) for status in statuses) * 1024 / 1e6:.0f} MB"


@click.command(help=__doc__)
@click.option("--moves", default=1000, show_default=True, help="Actions for each figure.")
@click.option("--stored", default=1000, show_default=True, help="Games to store first.")
def main(moves: int, stored: int) -> None:
    click.echo("| | Companion | Bare route |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for rows in (spread(root / "live", moves), ageing(root, moves, stored), crowded(root / "full")):
            for row in rows:
                click.echo(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
