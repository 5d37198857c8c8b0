"""Who may see what. A view lists what is allowed; nothing is ever copied from the state wholesale.

`public_view` reads no claim or vote of the round in play, except those in `Round.shown`.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.game import duties, layouts, teams
from companion.game.ballots import to_confirm, waiting_for
from companion.game.duties import Duty, Missing
from companion.game.editions import EDITIONS, rules_for, target_of, turns_each
from companion.game.endings import is_last, winners
from companion.game.reveal import Reveal, reveal
from companion.game.settings import EditionName, Settings
from companion.game.standings import scores
from companion.game.state import Ballot, Colour, Ending, Game, Phase, Player, Round, Seat, partner_in
from companion.game.story import Story, story
from companion.game.tallies import may_tally


class PlayerView(Struct, frozen=True):
    seat: Seat
    name: str
    colour: Colour
    score: int
    #: Has done what this phase asks.
    ready: bool
    dial: bool
    away: bool
    #: Has a place in this round: false for a late arrival, or half of a broken pair.
    playing: bool
    skipped: bool
    partner: Seat | None
    say: str
    language: str
    aliases: tuple[str, ...] = ()


class RulesView(Struct, frozen=True):
    """The rules of this round or, in the lobby, of the first."""

    edition: EditionName
    fewest: int
    most: int
    hand: int
    decoys: int
    most_votes: int
    bonus_cap: int
    lone_finder: bool
    trap: bool
    pairs: bool
    draws_lots: bool
    #: One of these three ends the game.
    target: int | None
    rounds: int
    turns: int


class OpenEntry(Struct, frozen=True):
    seat: Seat
    duty: Duty
    cards: tuple[int, ...]
    votes: tuple[int, ...]
    trap: int | None
    unknown: bool


class OpenView(Struct, frozen=True):
    correcting: bool
    #: False while dials have yet to be set; ask that before anything in `missing`.
    dials_set: bool
    numbered: bool
    missing: tuple[Missing, ...]
    #: For each seat in the round, what has been given in public.
    entries: tuple[OpenEntry, ...]
    clashing: tuple[Seat, ...]


class CardsQuestion(Struct, frozen=True):
    """The change after the clue about which the table is asked: were the cards already down?"""

    joined: tuple[Seat, ...]
    gone: tuple[Seat, ...]
    #: How many cards there are if they were.
    slots: int


class View(Struct, frozen=True):
    game: int
    step: int
    phase: Phase
    round: int
    storyteller: Seat | None
    clue: str | None
    mimed: bool
    slots: int
    players: tuple[PlayerView, ...]
    #: Those who have left, whom `last_round` may still name.
    gone: tuple[PlayerView, ...]
    waiting_for: tuple[Seat, ...]
    #: How many more players are needed before play can start or go on.
    short: int
    open: OpenView | None
    last_round: Reveal | None
    winners: tuple[Seat, ...]
    ending: Ending | None
    story: Story | None
    rules: RulesView
    settings: Settings
    pile: int
    final_round: bool
    paused: bool
    can_undo: bool
    can_redo: bool
    can_tally: bool
    cards_question: CardsQuestion | None = None
    #: What `TakeBack` would take back.
    last_fix: Literal["adjusted", "amended"] | None = None
    #: The scored rounds that wait behind the one that is being corrected.
    later_rounds: tuple[int, ...] = ()
    #: Whether the table code alone may do all that a voice could, since no phone has a part in the round.
    code_steers: bool = False

    def player(self, seat: Seat | None) -> PlayerView | None:
        return next((player for player in self.players + self.gone if player.seat == seat), None)


class You(Struct, frozen=True):
    seat: Seat
    cards: tuple[int, ...] = ()
    votes: tuple[int, ...] = ()
    trap: int | None = None
    duty: Duty = Duty()
    #: In `check`: whether this seat has a claim to confirm, and whether that claim is in the clash.
    confirms: bool = False
    clash: bool = False
    #: The ballot was made on another phone, so it is not shown.
    veiled: bool = False
    left: bool = False
    #: In `check`: the votes as they became final.
    cast: tuple[int, ...] = ()


def public_view(game: Game) -> View:
    if game.phase == "lobby":
        game = teams.paired(game)
    round = game.round_in_play
    waiting = waiting_for(game, round) if round else ()
    here = sum(player.presence == "here" for player in game.players)
    rules = _rules(game, round, here)
    now = scores(game)
    players = [(p.presence, _player(game, round, p, now[p.seat], waiting)) for p in game.players]
    last_round = reveal(game.history[-1]) if game.history else None
    view = View(
        game=game.id,
        step=game.step,
        phase=game.phase,
        round=len(game.history),
        storyteller=None,
        clue=None,
        mimed=False,
        slots=0,
        players=tuple(view for presence, view in players if presence != "left"),
        gone=tuple(view for presence, view in players if presence == "left"),
        waiting_for=waiting,
        short=0,
        open=None,
        last_round=last_round,
        winners=winners(game),
        ending=game.ending,
        story=None,
        rules=rules,
        settings=game.settings,
        pile=game.pile,
        final_round=False,
        paused=game.paused,
        can_undo=bool(game.history or game.ending),
        can_redo=False,
        can_tally=False,
        cards_question=_cards_question(game),
        last_fix=_last_fix(game),
        later_rounds=tuple(undone.scored.round.number for undone in reversed(game.undone[:-1])),
        code_steers=_code_steers(game, round),
    )
    if game.ending:
        return replace(view, story=story(game))
    if round is None:
        return replace(view, short=max(0, rules.fewest - here))
    return replace(
        view,
        round=round.number,
        storyteller=round.storyteller,
        clue=round.clue,
        mimed=round.mimed,
        slots=round.slots,
        short=duties.players_short(round),
        open=_open(round),
        final_round=is_last(game, round),
        can_redo=bool(game.undone),
        can_tally=may_tally(game, round),
    )


def private_view(game: Game, seat: Seat) -> You:
    """What one seat knows beyond the public view."""
    round = game.round_in_play
    left = game.player(seat).presence == "left"
    if round is None:
        return You(seat, left=left)
    new_phone = seat in round.veiled
    veiled = new_phone and seat in round.ballots and seat not in round.confirmed
    ballot = Ballot() if veiled else round.confirmed.get(seat, round.ballot(seat))
    cast: tuple[int, ...] = ()
    if round.phase == "check" and not new_phone:
        cast = round.ballot(seat).votes
    return You(
        seat=seat,
        cards=ballot.cards,
        votes=ballot.votes,
        trap=ballot.trap,
        duty=duties.duty(round, seat),
        confirms=round.phase == "check" and seat in to_confirm(game, round),
        clash=seat in round.clashing and seat in round.ballots and not new_phone,
        veiled=veiled,
        left=left,
        cast=cast,
    )


def _cards_question(game: Game) -> CardsQuestion | None:
    if game.layout is None:
        return None
    joined, gone = layouts.changes(game)
    return CardsQuestion(joined, gone, game.layout.round.slots)


def _last_fix(game: Game) -> Literal["adjusted", "amended"] | None:
    if not game.fixes:
        return None
    if game.fixes[-1].round:
        return "amended"
    return "adjusted"


def _code_steers(game: Game, round: Round | None) -> bool:
    """A guest's phone takes nothing from a scorekeeper whose round is, or may be, on the table."""
    players = game.seated
    if game.layout:
        players = tuple(player for player in players if player.seat in game.layout.round.seats)
    elif round and round.cards_down:
        players = tuple(player for player in players if player.seat in round.seats)
    return all(player.dial for player in players)


def _player(
    game: Game, round: Round | None, player: Player, score: int, waiting: tuple[Seat, ...]
) -> PlayerView:
    seat = player.seat
    playing = player.presence == "here"
    skipped = asked = False
    if round:
        playing = seat in round.seats
        skipped = seat in round.absent
        locked = seat in round.ballots and not skipped
        asked = locked or round.phase == "open"
    return PlayerView(
        seat=seat,
        name=player.name,
        colour=player.colour,
        score=score,
        ready=playing and asked and seat not in waiting,
        dial=player.dial,
        away=player.presence != "here",
        playing=playing,
        skipped=skipped,
        partner=partner_in(game.teams, seat),
        say=player.say,
        language=player.language,
        aliases=player.aliases,
    )


def _rules(game: Game, round: Round | None, here: int) -> RulesView:
    rules = round.rules if round else rules_for(game.settings, here)
    edition = EDITIONS[rules.edition]
    return RulesView(
        edition=rules.edition,
        fewest=edition.fewest,
        most=edition.most,
        hand=rules.hand,
        decoys=rules.decoys,
        most_votes=rules.most_votes,
        bonus_cap=rules.bonus_cap,
        lone_finder=rules.lone_finder,
        trap=edition.trap,
        pairs=edition.pairs,
        draws_lots=edition.draws_lots,
        target=target_of(game.settings),
        rounds=game.settings.rounds,
        turns=turns_each(game.settings),
    )


def _open(round: Round) -> OpenView | None:
    if round.phase != "open":
        return None
    clashing = duties.clashing(round) if round.correcting else ()
    missing = duties.missing(round)
    shown = {seat: round.shown.get(seat, Ballot()) for seat in round.seats}
    return OpenView(
        correcting=round.correcting,
        dials_set=round.dials_set or all(gap.part == "cards" for gap in missing),
        numbered=round.numbered,
        missing=missing,
        entries=tuple(
            OpenEntry(seat, duties.duty(round, seat), b.cards, b.votes, b.trap, seat in round.unknown)
            for seat, b in shown.items()
        ),
        clashing=clashing,
    )
