"""Answers to questions about the game so far, and about earlier ones."""

from companion.game import finale
from companion.game.past import Career
from companion.game.story import feats, foremost
from companion.game.text import name_key
from companion.host.narration import duo
from companion.host.narration.finale import in_words
from companion.host.turn import Turn


def most_fooled(turn: Turn) -> None:
    story = turn.scene.story
    if story is None or not story.rounds:
        turn.say("answer.no_round", "reveal")
    elif lured := feats(story.rounds)["bluffer"]:
        turn.say("recall.most_fooled", "reveal", names=turn.names(foremost(lured)), count=max(lured.values()))
    else:
        turn.say("recall.none_fooled", "reveal")


def best_clue(turn: Turn) -> None:
    story = turn.scene.story
    if story is None or not story.rounds:
        turn.say("answer.no_round", "reveal")
    elif moment := finale.best_clue(story):
        turn.add_words([in_words(turn, story, moment)], "reveal")
    else:
        turn.say("recall.no_best_clue", "reveal")


def games_won(turn: Turn, name: str) -> None:
    """Of a player or of any regular. The game in play counts once it is finished."""
    past, story = turn.scene.past, turn.view.story
    seat = next(
        (p.seat for p in turn.view.players + turn.view.gone if name_key(p.name) == name_key(name)), None
    )
    career: Career | None
    if seat:
        called, career = turn.name(seat), past.seats.get(seat)
    else:
        career = next((other for other in past.others if name_key(other.name) == name_key(name)), None)
        if career is None:
            turn.say("answer.who", "aside")
            return
        called = turn.written(career.name)
    games, wins = (career.games, career.wins) if career else (0, 0)
    together = duo.record(turn) if seat else []
    if (
        story
        and story.winners
        and not story.rabbit_race
        and any(player.seat == seat for player in story.players)
    ):
        games, wins = games + 1, wins + (seat in story.winners)
    turn.add_words(together, "game")
    if not games and not together:
        turn.say("recall.no_games", name=called)
    elif games and not wins:
        turn.say("recall.no_wins", name=called, count=games)
    elif games:
        turn.say("recall.wins", name=called, count=wins, number=games)
