"""The ending aloud. Each moment is a line of its own, so that it can be cut short and a screen can follow."""

from dataclasses import replace

from companion.game.finale import Moment, finale
from companion.game.story import Story
from companion.host.narration import duo, pace, quotes
from companion.host.signals import Happened
from companion.host.state.dialogue import Line
from companion.host.turn import Turn
from companion.languages.words import Phrase, Value

#: Half a minute, less the fanfare and the gaps between the lines.
_SECONDS = 28.0


def tell(turn: Turn, happened: Happened) -> None:
    view = turn.view
    story = view.story
    if story is None or not story.rounds:
        return
    winner, *moments = finale(story, turn.scene.past)
    result = turn.phrase("end.winners", names=turn.names(winner.seats), number=winner.count)
    result = duo.result(turn, story) if story.rabbit_race else replace(result, variant=story.game - 1)
    before = happened.before
    old_news = before.ending and (before.winners, before.last_round) == (view.winners, view.last_round)
    # With no voice the screens have it in writing, and it would be too much for a caption.
    if old_news or view.settings.talk == "brief" or not turn.scene.voiced:
        turn.add(Line((result,), "step", chime="fanfare"))
        return
    words = [in_words(turn, story, moment) for moment in moments]
    speed = pace.speed(pace.seconds((result, *words), turn.language) / _SECONDS, pace.BRISK)
    turn.add(Line((result,), "step", chime="fanfare", moment=0))
    for place, sentence in enumerate(words, 1):
        turn.add(Line((sentence,), "step", speed=speed, moment=place))


def cut_short(turn: Turn) -> None:
    dialogue = turn.dialogue
    dialogue.queue = tuple(line for line in dialogue.queue if not line.moment)


def in_words(turn: Turn, story: Story, moment: Moment) -> Phrase:
    """In the keepsake's own sentences."""
    if moment.kind == "duo_record":
        return turn.phrase("duo.record", ours=moment.count, its=moment.against)
    kind: str = moment.kind
    params: dict[str, Value] = {
        "names": turn.names(moment.seats),
        "other": turn.name(moment.of),
        "count": moment.count,
        "round": moment.round or 0,
    }
    if moment.round and kind in ("clue", "lone_clue"):
        clue = quotes.of(turn, story.rounds[moment.round - 1])
        if clue:
            kind, params["clue"] = f"{kind}_quoted", clue
    return Phrase(f"pages.finale.{kind}", params)
