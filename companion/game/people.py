"""Who is at the table: arriving, leaving, and changing name, seat or phone, in any phase."""

from msgspec.structs import replace

from companion.game import actions, ballots, deck, duties, rounds, switching
from companion.game.editions import EDITIONS, edition_of, switched
from companion.game.events import Move
from companion.game.refusal import Forbidden, Refusal
from companion.game.state import COLOURS, Ballot, Colour, Game, Player, Round, Seat
from companion.game.text import clean_name, name_key

#: Counting those who have left.
MOST_EVER_SEATED = 50


def add(game: Game, action: actions.AddPlayer, move: Move) -> Game:
    name = clean_name(action.name)
    say = _pronunciation(action.say)
    known = _named(game, name)
    if known and known.presence != "left":
        raise Refusal("name_taken", name=known.name, seat=known.seat)
    game = _make_room(game, move, odyssey=action.odyssey, ordinary=action.ordinary)
    dial = not isinstance(action, actions.Join)
    if known and known in game.players:
        colour = _free_colour(game, action.colour or known.colour)
        back = replace(known, presence="here", dial=dial, colour=colour, aliases=_free(game, known.aliases))
        game = _with(_veiled(game, known.seat), back)
        move.tell("came_back", known.seat)
        return fit_round_to_players(_without_alias(game, name), move)
    if len(game.players) >= MOST_EVER_SEATED:
        raise Refusal("table_full", count=MOST_EVER_SEATED)
    seat = f"s{game.seats_given + 1}"
    free = _free(game, _aliases(action.aliases, name))
    player = Player(seat, name, _free_colour(game, action.colour), say, dial=dial, aliases=free)
    game = _without_alias(game, name)
    move.tell("joined", player.seat)
    game = replace(game, players=(*game.players, player), seats_given=game.seats_given + 1)
    return fit_round_to_players(game, move)


def profile(game: Game, action: actions.Profile, move: Move) -> Game:
    player = game.player(action.seat or move.by)
    only_aliases = action.aliases is not None and action == actions.Profile(
        action.seat, aliases=action.aliases
    )
    if player.seat != move.by and not player.dial and not only_aliases:
        raise Forbidden("not_your_seat")
    if action.name is not None:
        player = _renamed(game, player, clean_name(action.name), move)
    if action.colour not in (None, player.colour):
        if _free_colour(game, action.colour) != action.colour:
            raise Refusal("colour_taken")
        player = replace(player, colour=action.colour)
    if action.say is not None:
        player = replace(player, say=_pronunciation(action.say))
        if player.say != game.player(player.seat).say:
            move.tell("pronounced", player.seat)
    if action.language is not None:
        player = replace(player, language=action.language)
    if action.aliases is not None:
        player = _aliased(game, player, action.aliases, move)
    return _without_alias(_with(game, player), player.name)


def arrange(game: Game, action: actions.Arrange, move: Move) -> Game:
    if sorted(action.seats) != sorted(player.seat for player in game.seated):
        raise Refusal("bad_order")
    # Those who have left keep their places.
    players = list(game.players)
    places = [place for place, player in enumerate(players) if player.presence != "left"]
    for place, seat in zip(places, action.seats, strict=True):
        players[place] = game.player(seat)
    move.tell("arranged")
    return fit_round_to_players(replace(game, players=tuple(players)), move)


def use_dial(game: Game, action: actions.UseDial, move: Move) -> Game:
    player = _seated(game, action.seat or move.by)
    if player.dial:
        return game
    move.tell("to_dial", player.seat)
    return fit_round_to_players(_with(game, replace(player, dial=True)), move)


def use_phone(game: Game, action: actions.UsePhone, move: Move) -> Game:
    player = _seated(game, move.by)
    if not player.dial:
        return game
    move.tell("to_phone", player.seat)
    return _with(game, replace(player, dial=False))


def move_seat(game: Game, action: actions.MoveSeat, move: Move) -> Game:
    player = _seated(game, action.seat)
    move.tell("moved", player.seat)
    return _with(_veiled(game, player.seat), replace(player, dial=False))


def sit_out(game: Game, action: actions.SitOut, move: Move) -> Game:
    player = _seated(game, action.seat or move.by)
    if player.presence == "away":
        return game
    move.tell("sat_out", player.seat)
    return fit_round_to_players(_with(game, replace(player, presence="away")), move)


def leave(game: Game, action: actions.Leave, move: Move) -> Game:
    player = _seated(game, action.seat or move.by)
    move.tell("left", player.seat, name=player.name)
    if game.phase == "lobby":
        others = tuple(other for other in game.players if other is not player)
        fixes = tuple(fix for fix in game.fixes if player.seat not in fix.scores)
        return replace(game, players=others, fixes=fixes)
    game = _with(game, replace(player, presence="left"))
    return fit_round_to_players(deck.discard_hand(game, player.seat), move)


def come_back(game: Game, action: actions.ComeBack, move: Move) -> Game:
    player = game.player(action.seat or move.by)
    if player.presence == "here":
        return game
    if player.presence == "left":
        game = _make_room(game, move)
        player = replace(player, colour=_free_colour(game, player.colour))
        player = replace(player, aliases=_free(game, player.aliases))
        game = _without_alias(game, player.name)
    move.tell("came_back", player.seat)
    return fit_round_to_players(_with(game, replace(player, presence="here")), move)


def skip(game: Game, action: actions.Skip, move: Move) -> Game:
    round = duties.current(game, "ballot", "check", "open")
    player = game.player(action.seat)
    if player.seat in round.absent or player.seat not in ballots.waiting_for(game, round):
        raise Refusal("not_waited_for", name=player.name)
    move.tell("skipped", player.seat)
    return ballots.settle(game, _absent(round, player.seat), move)


def fit_round_to_players(game: Game, move: Move) -> Game:
    """Bring the round in line with who is here."""
    round = game.round
    if round is None or round.correcting or game.ending:
        return game
    if not round.cards_down:
        return rounds.reseat(game, move)
    round = with_absences(game, round)
    if round.storyteller is None and len(round.seats) - len(round.absent) < min(3, edition_of(round).fewest):
        return rounds.replay(game, round, move)
    return ballots.settle(game, round, move)


def with_absences(game: Game, round: Round) -> Round:
    for seat in round.seats:
        if game.player(seat).presence != "here" and seat not in round.absent:
            round = _absent(round, seat)
    return round


def _absent(round: Round, seat: Seat) -> Round:
    """Their vote counts, as does what they gave in public. A secret claim could no longer be checked."""
    shown = round.shown.get(seat, Ballot())
    kept = replace(shown, votes=round.confirmed.get(seat, round.ballot(seat)).votes)
    round = replace(ballots.without(round, (seat,)), absent=(*round.absent, seat))
    if kept != Ballot():
        round = replace(round, ballots=round.ballots | {seat: kept})
    if shown != Ballot():
        round = replace(round, shown=round.shown | {seat: shown})
    return round


def _veiled(game: Game, seat: Seat) -> Game:
    """Hide the seat's ballot from its next phone, in a round that an undo is holding too."""

    def veil(round: Round | None) -> Round | None:
        if round is None or round.correcting or seat not in round.ballots:
            return round
        confirmed = {other: ballot for other, ballot in round.confirmed.items() if other != seat}
        return replace(round, veiled=tuple(dict.fromkeys((*round.veiled, seat))), confirmed=confirmed)

    undone = tuple(replace(undo, interrupted=veil(undo.interrupted)) for undo in game.undone)
    return replace(game, round=veil(game.round), undone=undone)


def _make_room(game: Game, move: Move, *, odyssey: bool = False, ordinary: bool = False) -> Game:
    edition = EDITIONS[game.settings.rules]
    if edition.rabbit and len(game.seated) >= edition.most:
        if not ordinary:
            raise Refusal("duo_full")
        game = switching.with_settings(game, switched(game.settings, "standard"), move, afresh=True)
        move.tell("rules_changed", part="standard")
    most = EDITIONS[game.settings.rules].most
    if len(game.seated) >= EDITIONS["odyssey"].most:
        raise Refusal("table_full", count=most)
    if len(game.seated) >= most:
        if not odyssey:
            raise Refusal("box_full", count=most)
        move.tell("rules_changed", part="odyssey")
        game = replace(game, settings=switched(game.settings, "odyssey"))
    if game.phase not in ("lobby", "finished"):
        deck.check_size(game.settings, len(game.seated) + 1)
    return game


def _seated(game: Game, seat: Seat | None) -> Player:
    player = game.player(seat)
    if player.presence == "left":
        raise Refusal("not_playing", name=player.name)
    return player


def _named(game: Game, name: str) -> Player | None:
    return next((player for player in game.players if name_key(player.name) == name_key(name)), None)


def _renamed(game: Game, player: Player, name: str, move: Move) -> Player:
    if name == player.name:
        return player
    other = _named(game, name)
    if other and other.seat != player.seat:
        raise Refusal("name_taken", name=other.name, seat=other.seat)
    move.tell("renamed", player.seat, name=player.name)
    return replace(player, name=name, say="")


def _called(game: Game, name: str) -> Player | None:
    """Who at the table answers to this name, as their first or a second one."""
    return next((p for p in game.seated if name_key(name) in map(name_key, (p.name, *p.aliases))), None)


def _free(game: Game, aliases: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(alias for alias in aliases if _called(game, alias) is None)


def _aliased(game: Game, player: Player, wanted: tuple[str, ...], move: Move) -> Player:
    aliases = _aliases(wanted, player.name)
    for alias in aliases:
        other = _called(game, alias)
        if other and other.seat != player.seat:
            raise Refusal("alias_taken", alias=alias, name=other.name)
        if alias not in player.aliases:
            move.tell("aliased", player.seat, name=alias)
    return replace(player, aliases=aliases)


def _aliases(wanted: tuple[str, ...], name: str) -> tuple[str, ...]:
    if len(wanted) > actions.MOST_ALIASES:
        raise Refusal("too_many_aliases", count=actions.MOST_ALIASES)
    distinct = {name_key(alias): clean_name(alias) for alias in wanted if alias.strip()}
    return tuple(alias for key, alias in distinct.items() if key != name_key(name))


def _without_alias(game: Game, name: str) -> Game:
    """At one table a name means one person, and someone's first name outranks a second one."""
    for player in game.players:
        kept = _aliases(player.aliases, name)
        if kept != player.aliases:
            game = _with(game, replace(player, aliases=kept))
    return game


def _pronunciation(say: str) -> str:
    if not say.strip():
        return ""
    return clean_name(say)


def _free_colour(game: Game, wish: Colour | None) -> Colour:
    free = [colour for colour in COLOURS if all(player.colour != colour for player in game.seated)]
    if not free:
        raise Refusal("colour_taken")
    return wish if wish in free else free[0]


def _with(game: Game, player: Player) -> Game:
    by_seat = {other.seat: other for other in game.players}
    by_seat[player.seat] = player
    return replace(game, players=tuple(by_seat.values()))
