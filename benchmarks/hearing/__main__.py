"""Measures hearing through the product's own pipeline, beside stock faster-whisper base."""

from collections import defaultdict
from pathlib import Path

import click

from benchmarks.hearing import accuracy, closed, cost, rounds
from benchmarks.hearing.trial import Measure, Trial
from voices.hearing import engines
from voices.models import choice
from voices.models.effort import Effort
from voices.models.store import ModelStore

_MEASURES: dict[str, Measure] = {
    measure.__name__: measure
    for measure in (
        accuracy.sentences,
        accuracy.learners,
        accuracy.words,
        accuracy.digits,
        accuracy.asked,
        accuracy.after_a_lull,
        accuracy.strays,
        accuracy.wake,
        accuracy.clues,
        accuracy.commands,
        accuracy.answers,
        accuracy.near_misses,
        accuracy.chatter,
        accuracy.chatter_computer,
        accuracy.no_words,
        accuracy.examples,
        closed.orders,
        closed.orders_with_an_aside,
        closed.orders_off_the_menu,
        closed.no_orders,
        closed.children,
        closed.french,
        closed.natural_numbers,
        closed.numbers,
        closed.refusals,
        closed.talk_as_answers,
        rounds.rounds,
        rounds.like_strangers,
        cost.yardsticks,
        cost.speed,
        cost.wait,
        cost.load,
    )
}
_IN_ANY_LANGUAGE = ("numbers", "natural_numbers", "french", "examples", "rounds")


@click.command(help=f"{__doc__}\n\nMeasures, all by default: {', '.join(_MEASURES)}.")
@click.argument("measures", nargs=-1, type=click.Choice(list(_MEASURES)), metavar="[MEASURE]...")
@click.option("--part", default="report", show_default=True, type=click.Choice(["tune", "report", "all"]))
@click.option(
    "--room",
    "rooms",
    multiple=True,
    default=["clean", "living"],
    type=click.Choice(["clean", "living", "kitchen"]),
)
@click.option(
    "--effort",
    "efforts",
    multiple=True,
    default=["low", "medium", "high"],
    type=click.Choice(["low", "medium", "high"]),
)
@click.option("--lang", default="en", help=f"Another language has only {', '.join(_IN_ANY_LANGUAGE)}.")
@click.option("--quieter", default=0.0, help="Turn the microphone down by so many decibels.")
@click.option("--every", default=1, help="Take only every so manyth recording.")
@click.option("--model", type=click.Path(path_type=Path), help="This one, and not the effort's own.")
@click.option("--verbose", is_flag=True, help="Show each mistake.")
def main(
    measures: tuple[str, ...],
    part: str,
    rooms: tuple[str, ...],
    efforts: tuple[Effort, ...],
    lang: str,
    quieter: float,
    every: int,
    model: Path | None,
    verbose: bool,
) -> None:
    store = ModelStore()
    for effort in efforts:
        for name in [] if model else choice.lacking(store, lang, effort=effort):
            store.get(name)
        picks = choice.recognisers(store, lang, "auto", model, effort)
        if not picks:
            raise click.ClickException(choice.why_no_recogniser(lang, "auto", model))
        recogniser = engines.load(picks[0])
        trials = [Trial(recogniser, part, room, verbose, quieter, every, lang) for room in rooms]
        click.echo(f"\n| effort {effort}, part {part} | {' | '.join(rooms)} |\n|---|{'---|' * len(rooms)}")
        for name in measures or (_MEASURES if lang == "en" else _IN_ANY_LANGUAGE):
            rows = defaultdict(list)
            for trial in trials:
                for label, figure in _MEASURES[name](trial):
                    rows[label].append(figure)
            for label, figures in rows.items():
                click.echo(f"| {label} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
