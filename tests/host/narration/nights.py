"""Seeded games, told by the real rules and narrator, beside a ledger that shares nothing with either."""

import random
from dataclasses import dataclass, field

from companion.game import actions
from companion.game.past import Career, LastGame, Past
from companion.game.story import story
from companion.host.narration import announcements
from companion.host.signals import Happened
from companion.host.state.dialogue import Dialogue, Scene
from companion.host.turn import Turn
from companion.languages.words import sentences
from tests.game.chance import random_round
from tests.game.playing import NAMES, Play
from tests.game.recount import recount

CLUES = (
    "a long way home", "Monday", "the last day of summer", "oops", "when nobody is looking", "Alice",
    "too good to be true", "breakfast with a giant", "after the storm", "freedom", "lost in the library",
)  # fmt: skip


@dataclass
class Entry:
    """One round in the ledger, by name."""

    teller: str
    clue: str | None
    #: For each voter: the slots that they chose, and whose cards those were.
    slots: dict
    chose: dict
    points: dict
    totals: dict
    lines: list = field(default_factory=list)

    @property
    def finders(self):
        return [voter for voter, owners in self.chose.items() if self.teller in owners]

    @property
    def reveal(self):
        return [
            line
            for line in self.lines
            if line.beat or (".remark." in line.words[0].key and not line.deferred)
        ]


class Night:
    """With `spoken` the votes are reported. Before the round `restart` the narrator forgets everything."""

    def __init__(
        self, seed, box="standard", players=5, *, names=NAMES, spoken=False, back=False, restart=0, **settings
    ):
        self.luck, self.box, self.names = random.Random(seed), box, names[:players]
        self.spoken, self.ledger = spoken, []
        self.play = Play(0, start=False, rules=box, **settings)
        for name in self.names:
            self.play.do((actions.AddPlayer if spoken else actions.Join)(name))
        self.language = self.play.game.settings.language
        self.careers = {name: self._career(name) for name in self.names if back and self.luck.random() < 0.9}
        self.past = Past({self.play.seat(name): career for name, career in self.careers.items()})
        self.dialogue = Dialogue()
        self.opening = self._narrate(lambda: self.play.do(actions.Start(self.play.seat(names[0]))))
        self.teams = [tuple(map(self.play.name, pair)) for pair in self.play.game.teams]
        while not self.play.game.ending:
            if len(self.ledger) + 1 == restart:
                self.dialogue = Dialogue()
            self._round()

    @property
    def finale(self):
        return [line for line in self.ledger[-1].lines if line.moment is not None]

    def text(self, *lines):
        return " ".join(sentences(line.words, self.language, aloud=True) for line in lines if not line.silent)

    def side(self, name):
        return next((set(pair) for pair in self.teams if name in pair), {name})

    def _career(self, name):
        games = self.luck.randint(1, 9)
        wins = self.luck.randint(0, games // 2)
        bests = (self.luck.randint(*span) for span in ((24, 36), (3, 9), (4, 11)))
        return Career(name, LastGame(7, 6, ("Ana",)), games, wins, wins if name == "Ana" else 0, *bests)

    def _round(self):
        play, luck = self.play, self.luck
        teller = play.name(play.game.round.storyteller)
        clue = CLUES[len(self.ledger) % len(CLUES)] if luck.random() < 0.8 else None
        self._narrate(lambda: play.do(actions.Clue(clue)))
        cards, votes, trap = random_round(luck, self.box, self.names, teller, self.teams)
        owner = {slot: name for name, slots in cards.items() for slot in slots}
        if self.box == "duo":
            owner = dict.fromkeys(range(1, 7), "deck") | owner
        votes = {name: slots for name, slots in votes.items() if slots}
        chose = {name: [owner[slot] for slot in slots if slot in owner] for name, slots in votes.items()}
        points = recount(self.box, self.names, teller, cards, votes, trap, self.teams)
        before = self.ledger[-1].totals if self.ledger else dict.fromkeys(self.names, 0)
        entry = Entry(teller, clue, votes, chose, points, {n: before[n] + points[n] for n in self.names})
        ballots = {n: (cards[n], votes.get(n), trap if n == teller else None) for n in self.names}
        entry.lines = self._narrate(lambda: play.tell(**chose) if self.spoken else play.ballots(**ballots))
        self.ledger.append(entry)

    def _narrate(self, act):
        before = self.play.view
        act()
        scene = Scene(self.play.view, voiced=True, past=self.past, story=story(self.play.game))
        turn = Turn(self.dialogue, scene)
        announcements.announce(turn, Happened(self.play.events, before))
        return turn.added
