"""One line, as a game starts, for those who have played here before."""

from collections import Counter

from companion.game.past import Career
from companion.game.state import Seat
from companion.host.narration import duo
from companion.host.turn import Turn
from companion.languages.words import Phrase

#: From how many days on each unit is used, and how many days it has.
_UNITS = (("years", 548, 365), ("months", 56, 30), ("weeks", 14, 7), ("days", 2, 1))
_MOST_NAMED = 4


def greet(turn: Turn) -> None:
    careers = turn.scene.past.seats
    back = {player.seat: careers[player.seat] for player in turn.view.players if player.seat in careers}
    if turn.view.settings.talk == "brief":
        return
    if turn.view.rules.rabbit:
        turn.add_words((turn.phrase("duo.challenge"), *duo.record(turn)), "step")
    elif back:
        turn.add_words((*_last_time(turn, back), *_streak(turn, back)), "step")


def _last_time(turn: Turn, back: dict[Seat, Career]) -> list[Phrase]:
    """Of the game that was the last for most of them."""
    shared = Counter(career.last.game for career in back.values())
    game = max(shared, key=lambda game: (shared[game], game))
    seats = [seat for seat, career in back.items() if career.last.game == game]
    last = back[seats[0]].last
    if len(seats) < len(turn.view.players):
        key = "greeting.some" if len(seats) <= _MOST_NAMED else "greeting.many"
        words = [turn.phrase(key, names=turn.names(seats))]
    else:
        rematch = turn.dialogue.rounds_heard and not last.days_ago
        words = [turn.phrase("greeting.again" if rematch else "greeting.all")]
    winners = tuple(map(turn.written, last.winners))
    # A box's clock stops while it is off, so "today" could be last week, and is never said.
    if last.days_ago and winners:
        words.append(turn.phrase("greeting.when_won", when=_ago(turn, last.days_ago), names=winners))
    elif last.days_ago:
        words.append(turn.phrase("greeting.when", when=_ago(turn, last.days_ago)))
    elif winners:
        words.append(turn.phrase("greeting.won", names=winners))
    return words


def _ago(turn: Turn, days: int) -> Phrase:
    for unit, least, length in _UNITS:
        if days >= least:
            return turn.phrase(f"ago.{unit}", number=round(days / length))
    return turn.phrase("ago.yesterday")


def _streak(turn: Turn, back: dict[Seat, Career]) -> list[Phrase]:
    longest = max(career.streak for career in back.values())
    if longest < 2:
        return []
    seats = (seat for seat, career in back.items() if career.streak == longest)
    return [turn.phrase("greeting.streak", names=turn.names(seats), number=longest)]
