"""How long the story takes to say, and what it adds to an action.

python -m benchmarks.story
"""

import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import click

from benchmarks.storage import fill
from companion.host.state.dialogue import Line
from tests.evening import Evening
from tests.host.narration.nights import Night
from tests.voices.rig import installed
from voices.formats import clip_seconds
from voices.messages import Speech
from voices.runtime.parts import parts_of
from voices.speaking.piper_voice import PiperVoice

_NAMES = ("Emma", "Noah", "Grandpa", "Sophie", "Oliver")
#: The tests and the wording were made with seeds below this.
_FIRST_SEED = 1000


def spoken_lengths(games: int) -> Iterator[str]:
    voice = PiperVoice(installed("piper-en_US-ljspeech-medium"))

    def seconds(night: Night, lines: list[Line]) -> float:
        speeches = (Speech(0, night.text(line), "en", line.chime, line.speed) for line in lines)
        parts = (part for speech in speeches for part in parts_of(speech))
        clips = (p if isinstance(p, bytes) else voice.speak(p.text, p.language, p.speed) for p in parts)
        return sum(map(clip_seconds, clips))

    lengths = defaultdict(list)
    for seed in range(_FIRST_SEED, _FIRST_SEED + games):
        night = Night(seed, names=_NAMES, spoken=bool(seed % 2), back=True)
        what = "a reveal of spoken votes" if night.spoken else "a reveal with phones"
        lengths[what] += [seconds(night, entry.reveal) for entry in night.ledger]
        lengths["a finale"].append(seconds(night, night.finale))
    for what, all in lengths.items():
        yield f"{what}: median {statistics.median(all):.1f} s, longest {max(all):.1f} s, of {len(all)}"


def action_costs(folder: Path, talk: str) -> str:
    """Processor time of the start, and of the ballot that ends a one-round game."""
    starts, endings = [], []
    with Evening(folder, talk=talk, rounds=1) as evening:
        names = [f"Regular {number}" for number in range(5)]
        evening.seat(*names)
        for _ in range(15):
            began = time.process_time()
            evening.act(names[0], "start", storyteller=evening.seat_of(names[0]))
            starts.append(time.process_time() - began)
            assert ("last time" in evening.said()) == (talk != "brief")
            for card, name in enumerate(names, 1):
                began = time.process_time()
                evening.act(name, "ballot", cards=[card], votes=[card - 1] if card > 1 else [])
            endings.append(time.process_time() - began)
            evening.act(names[0], "rematch")
    start, ending = (
        f"{statistics.median(t) * 1000:.0f} ms (longest {max(t) * 1000:.0f})" for t in (starts, endings)
    )
    return f"the start takes {start}, the last ballot {ending}"


@click.command()
@click.option("--games", default=4, show_default=True, help="Five-player games to say aloud.")
@click.option("--stored", default=1000, show_default=True, help="Games behind the greeting.")
def main(games: int, stored: int) -> None:
    for line in spoken_lengths(games):
        click.echo(line)
    # The peer is the same program with nothing to tell.
    for count, talk in product((20, stored), ("brief", "normal")):
        with tempfile.TemporaryDirectory() as name:
            click.echo(f"{count} games, talk {talk}: {action_costs(fill(Path(name), count), talk)}")


if __name__ == "__main__":
    main()
