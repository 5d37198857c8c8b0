"""Measures the finding of cards on generated scenes. The first run downloads some Debian packages."""

import io
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import click
import cv2
import platformdirs
from PIL import Image

from benchmarks.hearing.trial import Trial
from benchmarks.pictures import accuracy, art, scenes
from benchmarks.pictures.art import Art
from companion.pictures.vision import finding

_FIRST_HELD_OUT_SEED = 1000
_CACHE = platformdirs.user_cache_path("dixit-companion") / "benchmark-art"


def found(pictures: Art, seeds: range, kinds: tuple[str, ...]) -> Iterator[str]:
    yield "| Scene | Cards | Within 3% | By contours | Not a card | Scenes upright and in order |"
    yield "|---|---|---|---|---|---|"
    for kind in kinds:
        total = Counter[str]()
        for seed in seeds:
            total.update(accuracy.judge(scenes.scene(seed, kind, 4 + seed % 9, pictures)))
        shares = " | ".join(f"{total[name] / total['cards']:.1%}" for name in ("found", "peer"))
        in_order = "" if kind == "scattered" else f"{total['in_order']} of {total['scenes']}"
        yield f"| {kind} | {total['cards']} | {shares} | {total['wrong']} | {in_order} |"


def imagined(pictures: Art, seeds: range) -> Iterator[str]:
    tables = [accuracy.judge(scenes.scene(seed, "busy", 0, pictures))["wrong"] > 0 for seed in seeds]
    yield f"Tables with only clutter in which a card was seen: {sum(tables)} of {len(tables)}"
    others = [bool(finding.find(picture, 6)) for picture in pictures.pictures]
    yield f"Paintings and photographs in which a card was seen: {sum(others)} of {len(others)}"


def cost(pictures: Art, seeds: range) -> Iterator[str]:
    """The whole photo process, from its start, on what a browser sends and on a camera's own file."""
    trial = Trial(recogniser=None, part="report", room="clean")
    trial.yardstick()
    jpegs = [scenes.scene(seeds[0], kind, 12, pictures).jpeg for kind in scenes.KINDS]
    for side in (2048, 4032):
        yardsticks, megabytes = [], []
        for jpeg in jpegs:
            command = [sys.executable, "-m", "benchmarks.pictures.cost"]
            seconds, memory = map(
                float, subprocess.check_output(command, input=_enlarged(jpeg, side)).split()
            )
            yardsticks.append(seconds / trial.yardstick())
            megabytes.append(memory)
        times = f"median {median(yardsticks):.2f}, most {max(yardsticks):.2f} yardsticks"
        yield f"Twelve cards at {side} pixels: {times}; at most {max(megabytes):.0f} MB"


def _enlarged(jpeg: bytes, side: int) -> bytes:
    image, file = Image.open(io.BytesIO(jpeg)), io.BytesIO()
    image.resize([length * side // max(image.size) for length in image.size]).save(file, "JPEG", quality=90)
    return file.getvalue()


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice([*scenes.KINDS, "empty", "cost"]))
@click.option("--scenes", "count", default=36, show_default=True, help="Scenes of each kind.")
@click.option("--tuning", is_flag=True, help="Use the seeds and pictures that the finder was tuned on.")
@click.option("--art", "folder", default=_CACHE, type=Path, help="Where the packages are unpacked.")
def main(parts: tuple[str, ...], count: int, tuning: bool, folder: Path) -> None:
    cv2.setNumThreads(0)
    parts = parts or (*scenes.KINDS, "empty", "cost")
    pictures = art.packaged(folder, held_out=not tuning)
    first = 0 if tuning else _FIRST_HELD_OUT_SEED
    seeds = range(first, first + count)
    kinds = tuple(part for part in parts if part in scenes.KINDS)
    reports = []
    if kinds:
        reports.append(found(pictures, seeds, kinds))
    if "empty" in parts:
        reports.append(imagined(pictures, seeds))
    if "cost" in parts:
        reports.append(cost(pictures, seeds))
    for report in reports:
        for line in report:
            click.echo(line)


if __name__ == "__main__":
    main()
