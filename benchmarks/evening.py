"""Measures the whole program through the test sound card, over many games, beside stock faster-whisper.

Times run from just before a sound is handed to the sound server to just after the result has arrived, so
the server's own delay counts against the program.
"""

import itertools
import multiprocessing
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median

import click
import numpy as np
import psutil

from benchmarks.hearing import corpus, script, synthetic, wordless
from tests.end_to_end.talk import Talk
from tests.running import Running
from tests.sound_card import SoundCard
from voices.hearing.audio.tape import RATE, Samples
from voices.models.store import ModelStore

_GIVE_UP_SECONDS = 5


class Meter:
    """A process with all its children."""

    def __init__(self, pid: int) -> None:
        self._root, self._peak = psutil.Process(pid), 0.0
        threading.Thread(target=self._watch, daemon=True).start()

    def peak_megabytes(self) -> float:
        """The highest PSS since the last call."""
        peak, self._peak = self._peak, 0.0
        return peak

    def cpu_share(self, work: Callable[[], object]) -> float:
        start, used = time.monotonic(), self._cpu_seconds()
        work()
        return (self._cpu_seconds() - used) / (time.monotonic() - start)

    def _family(self) -> list[psutil.Process]:
        return [self._root, *self._root.children(recursive=True)]

    def _cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._family())

    def _watch(self) -> None:
        while self._root.is_running():
            with suppress(psutil.Error):
                self._peak = max(self._peak, sum(p.memory_full_info().pss for p in self._family()) / 1e6)
            time.sleep(0.25)


def clue_wait(table: Running, card: SoundCard, clue: Samples) -> float | None:
    """From the last word to the clue's arrival on a stream, if it is caught."""
    with table.stream(table.phones[0].token) as stream:
        last_word = time.monotonic() + np.flatnonzero(clue)[-1] / RATE
        player = card.play(clue, wait=False)
        stream.socket.settimeout(len(clue) / RATE + _GIVE_UP_SECONDS)
        try:
            while stream.next()["clue"] is None:
                pass
        except TimeoutError:
            return None
        wait = time.monotonic() - last_word
    player.wait()
    return wait


def reveal_wait(table: Running, card: SoundCard, talk: Talk, finders: int) -> float:
    """From the last ballot to the first sound in the room."""
    seats = [phone.seat for phone in table.phones]
    first = seats.index(table.view()["storyteller"])
    teller, *voters = table.phones[first:] + table.phones[:first]
    teller.act("ballot", cards=[1], votes=[])
    ballots = [{"cards": [2 + n], "votes": [1 if n < finders else 2 if n else 3]} for n in range(len(voters))]
    for voter, ballot in zip(voters[:-1], ballots, strict=False):
        voter.act("ballot", **ballot)
    step = talk.lull()["step"]
    with card.recording() as tape:
        start = time.monotonic()
        table.call("/api/act", {"action": "ballot", "step": step, **ballots[-1]}, voters[-1].token)
        while not (np.abs(tape.samples) > 0.003).any() and time.monotonic() - start < _GIVE_UP_SECONDS:
            time.sleep(0.002)
        return time.monotonic() - start


def _peer(clues: list[Samples], times: "multiprocessing.Queue[float]") -> None:
    from faster_whisper import WhisperModel

    model = WhisperModel(str(ModelStore().get("whisper-base")), device="cpu", compute_type="int8")
    for clue in clues:
        start = time.monotonic()
        list(model.transcribe(clue, language="en")[0])
        times.put(time.monotonic() - start)


@click.command(help=__doc__)
@click.option("--games", default=10, show_default=True)
@click.option("--target", default=15, show_default=True, help="The score that ends each game.")
@click.option("--effort", default="auto", type=click.Choice(["auto", "low", "medium", "high"]))
@click.option("--listen", default=60, show_default=True, help="Seconds of silence, and of talk.")
def main(games: int, target: int, effort: str, listen: int) -> None:
    voices = synthetic.VOICES["report"]
    clues = [synthetic.say(f"My clue is {clue}.", v) for clue in script.CLUES["report"] for v in voices]
    chatter = np.concatenate([r.samples for r in corpus.recorded("chatter", "report", "read_")])
    hiss = np.concatenate([wordless.hiss(seed) for seed in range(30)])
    heard, revealed, peaks = [], [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        SoundCard() as card,
        Running(Path(folder), "--effort", effort, sound=True, env=card.env) as table,
    ):
        meter, talk = Meter(table.process.pid), Talk(table, card)
        first, *_ = table.seat("Ana", "Ben", "Mia", "Oliver")
        first.act("configure", settings={"target": target, "reminders": False})
        first.act("start", storyteller=first.seat)
        for name, sound in (("silence", hiss), ("constant talk", chatter)):
            talk.lull()
            share = meter.cpu_share(lambda s=sound: card.play(np.resize(s, listen * RATE)))
            click.echo(f"CPU in {name}, all processes: {share:.1%} of one core")
        rounds = enumerate(itertools.cycle(clues))
        for _ in range(games):
            while talk.lull()["phase"] != "finished":
                turn, clue = next(rounds)
                heard.append(clue_wait(table, card, clue))
                revealed.append(reveal_wait(table, card, talk, finders=turn % 4))
            peaks.append(meter.peak_megabytes())
            first.act("rematch")
            first.act("start", storyteller=first.seat)

    caught = [wait for wait in heard if wait is not None]
    click.echo(f"Rounds: {len(heard)}; clues caught: {len(caught)}")
    for name, waits in (("Last word to the phones", caught), ("Last ballot to the first sound", revealed)):
        click.echo(f"{name}: median {median(waits):.2f} s, slowest tenth {np.percentile(waits, 90):.2f} s")
    click.echo(f"Peak PSS in each game: {', '.join(f'{peak:.0f}' for peak in peaks)} MB")

    context = multiprocessing.get_context("spawn")
    times = context.Queue()
    peer = context.Process(target=_peer, args=(clues[:20], times))
    peer.start()
    meter, seconds = Meter(peer.pid), median(times.get() for _ in clues[:20])
    peer.join()
    click.echo(
        f"The peer alone, with no voice: {seconds:.2f} s a clue, peak PSS {meter.peak_megabytes():.0f} MB"
    )


if __name__ == "__main__":
    main()
