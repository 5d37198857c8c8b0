"""Word errors in real French, German and Spanish sentences, beside stock faster-whisper base."""

import click
from faster_whisper import WhisperModel

from benchmarks.hearing.trial import Trial
from benchmarks.hearing.word_errors import word_errors
from companion.cli.commands.expectations import expectation
from voices.hearing import engines
from voices.models import choice
from voices.models.effort import Effort
from voices.models.store import ModelStore


@click.command(help=__doc__)
@click.option("--part", default="report", show_default=True, type=click.Choice(["tune", "report", "all"]))
@click.option("--room", default="living", show_default=True, type=click.Choice(["clean", "living"]))
@click.option("--effort", default="medium", show_default=True, type=click.Choice(["low", "medium", "high"]))
@click.option("--verbose", is_flag=True, help="Show each sentence in which the peer does better.")
def main(part: str, room: str, effort: Effort, verbose: bool) -> None:
    store = ModelStore()
    peer = WhisperModel(str(store.get("whisper-base")), device="cpu", compute_type="int8", cpu_threads=1)
    click.echo(f"| effort {effort}, part {part}, {room} | ours | the peer's |\n|---|---|---|")
    ours, peers = {}, {}
    for language in ("fr", "de", "es"):
        recogniser = engines.load(choice.recognisers(store, language, "whisper", None, effort)[0])
        trial = Trial(recogniser, part, room, verbose, language=language)
        for recording, samples in trial.recorded("abroad", language):
            our = recording.transcript, str(trial.gist(expectation("clue", language), samples) or "")
            their = our[0], " ".join(piece.text for piece in peer.transcribe(samples, language=language)[0])
            trial.check(word_errors([our]) <= word_errors([their]), recording.name, (*our, their[1]))
            for name in (language, "all"):
                ours.setdefault(name, []).append(our)
                peers.setdefault(name, []).append(their)
    for name in ("fr", "de", "es", "all"):
        click.echo(f"| {name} | {word_errors(ours[name]):.1%} | {word_errors(peers[name]):.1%} |")


if __name__ == "__main__":
    main()
