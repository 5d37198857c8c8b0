"""From one round to the next: who plays, and who tells."""

from typing import get_args

from msgspec.structs import replace

from companion.game import deck, endings, owners, standings, teams
from companion.game.duties import players_short
from companion.game.editions import edition_of, rules_for, slots_for
from companion.game.events import Move
from companion.game.state import Chore, Game, Layout, Round, Scored, Seat


def deal(game: Game, move: Move, storyteller: Seat | None) -> Game:
    """Begin the next round. If `storyteller` is not playing, the turn passes clockwise."""
    before = game.round
    if before is None and game.history:
        before = game.history[-1].round
    game = replace(game, step=game.step + 1, ending=None, record=None, layout=None)
    game, round = _lay_table(game, move, storyteller, before)
    move.tell("round", round.storyteller, number=round.number)
    return replace(game, round=round)


def deal_next(game: Game, move: Move) -> Game:
    """Begin the round that follows the last scored one."""
    return deal(game, move, next_to_tell(game))


def next_to_tell(game: Game) -> Seat | None:
    return _next_storyteller(game, game.history[-1].round.storyteller, teams.playing(game))


def reseat(game: Game, move: Move) -> Game:
    """Fit the round to the players and rules of the moment, unless its cards are known to be down.

    Once the clue is given they may be down without anyone having said so, and the table is asked. A clue
    may also have gone unnoted; that shows, and the table is asked, if the next news is that they are down.
    """
    old = game.round
    if old is None or old.cards_down or game.ending:
        return game
    layout = game.layout
    if layout is None and not players_short(old):
        layout = Layout(old, game.teams, game.pairings, game.hands, game.discards)
    game = _refit(game, old, move)
    assert game.round is not None
    if layout is None or _same_cards(layout.round, game.round):
        return replace(game, layout=None)
    if old.phase == "clue" and set(layout.round.seats) == set(game.round.seats):
        return replace(game, layout=None)
    if old.phase == "cards" and not _same_cards(old, game.round):
        move.tell("cards_question")
    return replace(game, layout=layout)


def score(game: Game, round: Round, move: Move) -> Game:
    game = deck.discard_played(game, round)
    return move_on(replace(game, history=(*game.history, scored(round, move)), fixes=()), move)


def scored(round: Round, move: Move, part: str = "") -> Scored:
    round = owners.resolved(round)
    kept = replace(round, clashing=(), confirmed={}, shown={}, veiled=(), chores=())
    result = Scored(kept, edition_of(round).score(round))
    points = {seat: result.points(seat) for seat in round.seats}
    move.tell("scored", round.storyteller, number=round.number, points=points, part=part)
    return result


def replay(game: Game, round: Round, move: Move) -> Game:
    """Throw the round away and deal it again. Later rounds that an undo was holding move up."""
    move.tell("replayed", round.storyteller, number=round.number)
    if round.correcting:
        later = [undone.scored for undone in reversed(game.undone[:-1])]
        moved_up = [replace(s, round=replace(s.round, number=s.round.number - 1)) for s in later]
        game = replace(game, history=(*game.history, *moved_up), undone=(), fixes=())
        game = standings.without_round(game, round.number)
    return deal(deck.discard_played(game, round), move, round.storyteller)


def move_on(game: Game, move: Move) -> Game:
    """Go on from the last scored round.

    A round that an undo interrupted starts again. Its cards are still on the table, so none is discarded.
    """
    undone = game.undone[-1] if game.undone else None
    following = undone.interrupted if undone else None
    game = replace(game, undone=game.undone[:-1])
    if following and following.correcting:
        move.tell("open", number=following.number)
        return replace(game, round=following, step=game.step + 1)
    game = teams.levelled(game)
    ending = endings.reached(game)
    if ending:
        return endings.finish(replace(game, round=following if ending == "agreed" else None), ending, move)
    if undone and following and undone.scored.round.storyteller == game.history[-1].round.storyteller:
        return deal(replace(game, round=following), move, following.storyteller)
    return deal_next(game, move)


def _refit(game: Game, old: Round, move: Move) -> Game:
    if old.storyteller in old.seats and old.storyteller not in teams.playing(game):
        return deal(game, move, old.storyteller)
    game, new = _lay_table(game, move, old.storyteller, old)
    if (new.rules, new.slots, players_short(new)) != (old.rules, old.slots, players_short(old)):
        move.tell("reseated")
    return replace(game, round=replace(new, phase=old.phase, clue=old.clue, mimed=old.mimed))


def _same_cards(one: Round, other: Round) -> bool:
    """Whether the same people would have put the same cards on the table."""
    same_people = set(one.seats) == set(other.seats) and one.storyteller == other.storyteller
    return same_people and one.slots == other.slots


def _lay_table(game: Game, move: Move, storyteller: Seat | None, before: Round | None) -> tuple[Game, Round]:
    known = game.teams
    game = teams.paired(game)
    for pair in game.teams:
        if before and pair not in known:
            move.tell("paired", seats=pair, number=standings.scores(game)[pair[0]])
    seats = teams.playing(game)
    if storyteller is not None and storyteller not in seats:
        storyteller = _next_storyteller(game, storyteller, seats)
    rules = rules_for(game.settings, len(seats))
    pairs = tuple(team for team in game.teams if team[0] in seats)
    round = Round(len(game.history) + 1, rules, seats, slots_for(rules, len(seats)), storyteller, pairs)
    if players_short(round):
        return game, replace(round, chores=_chores(before, move))
    if before and (before.rules.hand != rules.hand or players_short(before)):
        move.tell("hand_size", number=rules.hand)
    game = deck.refill(game, round, move)
    last = not edition_of(round).reshuffles and game.pile <= round.slots
    return game, replace(round, last=last, chores=_chores(before, move))


def _chores(before: Round | None, move: Move) -> tuple[Chore, ...]:
    """What has just come up, and what a round that is laid again had left to do."""
    due = {event.kind for event in move.events}
    left = before.chores if before and not before.cards_down else ()
    return tuple(chore for chore in get_args(Chore) if chore in due or chore in left)


def _next_storyteller(game: Game, after: Seat | None, playing: tuple[Seat, ...]) -> Seat | None:
    order = [player.seat for player in game.players]
    start = order.index(after) + 1 if after in order else 0
    able = endings.with_turns_left(game, playing) or playing
    return next((seat for seat in order[start:] + order[:start] if seat in able), after)
