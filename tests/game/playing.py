"""A game with no server around it, played by name."""

from contextlib import contextmanager

import pytest

from companion.game import actions, rules
from companion.game.refusal import Refusal
from companion.game.state import Game
from companion.game.views import private_view, public_view

NAMES = ("Ana", "Ben", "Mia", "Theo", "Lucy", "Omar", "Nora", "Felix", "Ivy", "Hugo", "Zoe", "Sam")


class Play:
    """The first `players` of `NAMES` sit down, with phones unless they are in `dials`, and Ana tells."""

    def __init__(self, players=4, dials=(), start=True, **settings):
        self.game, self.events = Game(), ()
        self.do(actions.Configure(settings))
        for name in NAMES[:players]:
            self.do((actions.AddPlayer if name in dials else actions.Join)(name))
        if start:
            self.do(actions.Start(self.seat("Ana")))

    def do(self, action, by=None):
        self.game, self.events = rules.apply(self.game, action, by and self.seat(by))

    @contextmanager
    def refuses(self, code):
        before = self.game
        with pytest.raises(Refusal) as refused:
            yield
        assert refused.value.code == code
        assert self.game == before

    def seat(self, name):
        if name in ("deck", "rabbit"):
            return name
        return next(player.seat for player in self.game.players if player.name == name)

    def name(self, seat):
        return self.game.player(seat).name

    @property
    def view(self):
        return public_view(self.game)

    def you(self, name):
        return private_view(self.game, self.seat(name))

    @property
    def told(self):
        return [event.kind for event in self.events]

    @property
    def teller(self):
        return self.name(self.view.storyteller)

    @property
    def scores(self):
        return {player.name: player.score for player in self.view.players}

    @property
    def asked(self):
        return [(self.name(gap.seat), gap.part) for gap in self.view.open.missing]

    def ballots(self, **ballots):
        """For each name: its card, then its vote, then its trap. Any of the first two may be a tuple."""
        for name, ballot in ballots.items():
            cards, votes, trap = (*ballot, None, None)[:3]
            self.do(actions.CastBallot(_slots(cards), _slots(votes), trap), name)

    def enter(self, name, card=None, vote=None, trap=None):
        cards, votes = (None if given is None else _slots(given) for given in (card, vote))
        self.do(actions.Enter((actions.Entry(self.seat(name), cards, votes, trap),)))

    def tell(self, kind=actions.Tally, **chose):
        """For each voter's name: whose card they chose, or a list of two."""
        owners = {name: [whose] if isinstance(whose, str) else whose for name, whose in chose.items()}
        self.do(kind({self.seat(name): tuple(map(self.seat, whose)) for name, whose in owners.items()}))

    def round(self, finders=1):
        """The first `finders` after the storyteller find the card; the rest fall for the first decoy."""
        seats = self.game.round.seats
        first = seats.index(self.view.storyteller)
        teller, *voters = map(self.name, seats[first:] + seats[:first])
        each = self.view.rules.decoys
        cast = {teller: (1,)}
        for index, voter in enumerate(voters):
            cards = tuple(range(2 + index * each, 2 + (index + 1) * each))
            cast[voter] = (cards, 1 if index < finders else 2 if index else 2 + each)
        self.ballots(**cast)


def _slots(given):
    return () if given is None else given if isinstance(given, tuple) else (given,)
