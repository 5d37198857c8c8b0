"""Who may see what. A view lists what is allowed; nothing is ever copied from the state wholesale.

`public_view` reads no claim or vote of the round in play, except those in `Round.shown`.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.game import duties, layouts, teams
from companion.game.ballots import to_confirm, waiting_for
from companion.game.duties import Duty, Missing
from companion.game.editions import EDITIONS, rules_for, smaller_edition, target_of, turns_each
from companion.game.endings import as_recorded, is_last, winners
from companion.game.reveal import Reveal, reveal
from companion.game.settings import EditionName, Settings
from companion.game.standings import scores
from companion.game.state import (
    RABBIT,
    Ballot,
    Chore,
    Colour,
    Ending,
    Game,
    Phase,
    Player,
    Round,
    Seat,
    partner_in,
)
from companion.game.story import Story, story
from companion.game.tallies import may_tally, may_tell_owners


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
    #: Who answers for this seat's one card and one vote: in Team a pair, but for the storyteller's.
    side: tuple[Seat, ...] = ()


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
    #: The storyteller votes too, and each looks for the other's card.
    mutual: bool = False
    #: How many cards come from the draw pile. Their owner is `deck`.
    deck_cards: int = 0
    #: The players share one score, against the rabbit's.
    rabbit: bool = False


class OpenEntry(Struct, frozen=True):
    seat: Seat
    duty: Duty
    cards: tuple[int, ...]
    votes: tuple[int, ...]
    trap: int | None
    unknown: bool
    #: A vote that was told by whose card, beside phones.
    voted_for: tuple[Seat, ...] = ()


class OpenView(Struct, frozen=True):
    correcting: bool
    #: False while dials have yet to be set; ask that before anything in `missing`.
    dials_set: bool
    numbered: bool
    missing: tuple[Missing, ...]
    #: For each seat in the round, what has been given in public.
    entries: tuple[OpenEntry, ...]
    clashing: tuple[Seat, ...]
    #: Beside phones: the voters whose votes a `Tally` may give. Then those of them that are still unknown.
    by_owner: tuple[Seat, ...] = ()
    unknown_votes: tuple[Seat, ...] = ()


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
    #: What the table has to do now, beside playing. After `corrected`, the rabbits need checking.
    chores: tuple[Chore | Literal["corrected"], ...] = ()
    #: If one of these is skipped or goes, the round is played again.
    indispensable: tuple[Seat, ...] = ()
    #: Latecomers who have yet to say where they sit.
    latecomers: tuple[Seat, ...] = ()
    #: What each seat had to give in the last round, for correcting it.
    last_duties: dict[Seat, Duty] = {}
    #: `None` unless the game is against the rabbit.
    rabbit_score: int | None = None
    #: The edition that those who are here could play, while they are too few for this one.
    instead: EditionName | None = None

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
    can_swap: bool = False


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
        last_duties=_last_duties(game),
        rabbit_score=now.get(RABBIT),
        instead=smaller_edition(game.settings, len(game.seated)),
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
        short=_short(round, here),
        open=_open(game, round),
        chores=_chores(game, round),
        indispensable=duties.indispensable(round),
        latecomers=_latecomers(game),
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
        can_swap=round.phase == "ballot" and seat in round.roles,
    )


def _last_duties(game: Game) -> dict[Seat, Duty]:
    rounds = [scored.round for scored in game.history[-1:]]
    return {seat: duties.duty(round, seat) for round in rounds for seat in round.seats}


def _short(round: Round, here: int) -> int:
    """In Team, half a pair is made whole by one more player."""
    short = duties.players_short(round)
    return short - min(max(0, here - len(round.seats)), short // 2)


def _chores(game: Game, round: Round) -> tuple[Chore | Literal["corrected"], ...]:
    if round.cards_down:
        return ("corrected",) if _last_fix(game) == "amended" else ()
    put_back = any(note.kind == "redone" and note.number == len(game.history) for note in game.notes)
    if game.history and (put_back or game.history[-1].round.correcting):
        return ("corrected", *round.chores)
    return round.chores


def _latecomers(game: Game) -> tuple[Seat, ...]:
    late: list[Seat | None] = []
    for note in game.notes:
        if note.kind == "joined":
            late.append(note.seat)
        elif note.kind == "arranged":
            late = [seat for seat in late if seat != note.by] if note.by in late else []
    new = (player.seat for player in game.seated if player.seat in late)
    return tuple(seat for seat in new if not any(seat in scored.round.seats for scored in game.history))


def _cards_question(game: Game) -> CardsQuestion | None:
    if game.layout is None or game.phase == "clue":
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
    players = as_recorded(game).seated if game.ending else game.seated
    if game.ending:
        # Whoever has taken a phone since then steers from it.
        players = tuple(game.player(player.seat) for player in players)
    elif game.layout:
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
    side: tuple[Seat, ...] = (seat,)
    if round:
        partner = round.partner(seat)
        if partner and round.storyteller not in (seat, partner):
            side = (seat, partner)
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
        side=side,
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
        mutual=edition.mutual,
        deck_cards=edition.deck_cards,
        rabbit=edition.rabbit,
    )


def _open(game: Game, round: Round) -> OpenView | None:
    if round.phase != "open":
        return None
    clashing = duties.clashing(round) if round.correcting else ()
    missing = duties.missing(round)
    shown = {seat: round.shown.get(seat, Ballot()) for seat in round.seats}
    by_owner: tuple[Seat, ...] = ()
    if may_tell_owners(game, round):
        voters = (seat for seat in round.seats if duties.duty(round, seat).votes)
        by_owner = tuple(seat for seat in voters if not duties.voted_in_secret(round, seat))
    return OpenView(
        correcting=round.correcting,
        dials_set=round.dials_set or all(gap.part == "cards" for gap in missing),
        numbered=round.numbered,
        missing=missing,
        entries=tuple(
            OpenEntry(
                seat,
                duties.duty(round, seat),
                b.cards,
                b.votes,
                b.trap,
                seat in round.unknown,
                round.chose.get(seat, ()),
            )
            for seat, b in shown.items()
        ),
        clashing=clashing,
        by_owner=by_owner,
        unknown_votes=tuple(gap.seat for gap in missing if gap.part == "votes"),
    )
