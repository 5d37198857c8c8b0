"""Every action, seat change, undo and restart, in any order, late and repeated too."""

import json
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest import mock

import msgspec
import pytest
from hypothesis import HealthCheck, Phase, event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from companion.game import actions, rules
from companion.game.standings import scores
from companion.game.state import Ballot
from companion.game.story import story
from companion.game.views import private_view, public_view
from companion.languages import phrases
from companion.languages.catalogue import languages
from tests.evening import Evening
from tests.game.playing import NAMES
from tests.game.recount import recount
from web_remote.protocol import Refused

BOXES = {"standard": (3, 8), "classic": (3, 6), "odyssey": (3, 12), "party": (6, 9), "team": (6, 8)}
BOXES["duo"] = (2, 2)
PLAIN = (
    "start", "lay_out", "drop_clue", "swap", "dials_set", "score", "undo", "redo", "replay", "pause",
    "resume", "use_phone", "hush", "teach", "speak", "repeat_clue", "take_back",
)  # fmt: skip
FOR_A_SEAT = ("storyteller", "use_dial", "sit_out", "leave", "come_back", "come_back", "skip")
BY_HAND = ("adjust", "amend", "take_back")
REOPENING = (*BY_HAND, "undo", "resume")
dice = st.randoms(use_true_random=True)


class AnyEvening(RuleBasedStateMachine):
    @initialize(box=st.sampled_from(list(BOXES)), luck=dice)
    def sit_down(self, box, luck):
        self.stack = ExitStack()
        self.stack.enter_context(mock.patch("secrets.randbits", luck.getrandbits))
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        options = {"rules": box, "target": luck.choice((8, 30)), "language": luck.choice(languages())}
        self.evening = self.stack.enter_context(Evening(folder, voiced=luck.random() < 0.7, **options))
        names = NAMES[: luck.choice(range(BOXES[box][0], BOXES[box][1] + 1, 2 if box == "team" else 1))]
        share = luck.choice((0, 0.2, 1))
        self.evening.begin(*names, dials=[name for name in names if luck.random() < share])
        self.seq, self.sent, self.steps, self.version = 0, [], [], 0

    def teardown(self):
        if hasattr(self, "stack"):
            self.stack.close()

    @property
    def game(self):
        return self.evening.table.game

    def phones(self):
        held = ((self.evening.backend.seat_of(token), token) for token in self.evening.tokens.values())
        return {seat: token for seat, token in held if seat}

    def anyone(self, luck):
        return luck.choice([player.seat for player in self.game.players] or ["s1"])

    def send(self, by, action, /, **fields):
        """Whether it was accepted. Someone with no phone borrows one, if there is any."""
        phones, before, self.seq = self.phones(), self.game, self.seq + 1
        token = phones.get(by) or next(iter(phones.values()), None)
        request = {"action": action, "step": before.step, "seq": self.seq, **fields}
        locked = {seat: private_view(before, seat).votes for seat in phones if seat != by}
        try:
            self.evening.backend.act(token, request)
        except Refused as refused:
            assert self.game == before
            assert self.evening.backend.explain(refused, before.settings.language)
            return False
        if token and self.game != before:
            self.sent.append((token, request))
        self.check_the_change(before, action)
        if action in ("ballot", "score") and len(self.game.history) > len(before.history):
            event(f"scored in {before.settings.rules}")
            for result in public_view(self.game).last_round.results:
                assert result.votes == (locked.get(result.seat) or result.votes)
        return True

    def check_the_change(self, before, action):
        after = self.game
        if after.id != before.id:
            return
        if before.ending and action not in REOPENING:
            assert story(after) == story(before)
        # Only a replay throws a scored round away, and only the one that is being corrected.
        dropped = action == "replay" and bool(before.undone)
        assert len(after.history + after.undone) >= len(before.history + before.undone) - dropped
        if action in BY_HAND or before.undone or after.undone or before.teams != after.teams:
            return
        had, has = recounted(before), recounted(after)
        for player in before.players if before.phase != "lobby" else ():
            seat = player.seat
            assert scores(after).get(seat, 0) - scores(before).get(seat, 0) == has[seat] - had[seat]

    @rule(luck=dice, slips=st.sampled_from((0, 0, 0.2)))
    def play_on(self, luck, slips):
        """Do what the table is waiting for, some of the way or all of it."""
        for _ in range(luck.choice((1, 3, 40, 40))):
            view, played = self.evening.view(), len(self.game.history)
            if view["phase"] in ("lobby", "finished") or view["short"]:
                return
            seat = next(iter(view["waiting_for"]), None)
            if view["storyteller"] is None:
                self.send(None, "storyteller", seat=self.anyone(luck))
            elif view["phase"] in ("clue", "cards"):
                self.send(view["storyteller"], "lay_out")
            elif view["phase"] != "open":
                self.send(seat, "ballot", **self.choices(seat, luck, slips))
            elif seat is None:
                self.send(None, "score")
            else:
                part = view["open"]["missing"][0]["part"]
                self.send(
                    None, "enter", entries=[{"seat": seat, part: self.choices(seat, luck, slips)[part]}]
                )
            if len(self.game.history) > played:
                return

    def perhaps_play_on(self, luck):
        """Hypothesis leaves some rules out of each run, and no run should stay in its first round."""
        if luck.random() < 0.5:
            self.play_on(luck, 0.1)

    def choices(self, seat, luck, slips):
        round, you = self.game.round, private_view(self.game, seat)
        slots = range(1, round.slots + 1)
        taken = {
            card for other in round.seats if other != seat for card in private_view(self.game, other).cards
        }
        free = [slot for slot in slots if slot not in taken or luck.random() < slips]
        gives = luck.random() < 0.5 if you.duty.either else bool(you.duty.cards)
        cards = luck.sample(free if len(free) >= you.duty.cards else slots, you.duty.cards) * gives
        many = 0 if not you.duty.votes or (you.duty.either and gives) else luck.randint(1, you.duty.votes)
        votes = luck.sample([slot for slot in slots if slot not in cards], many)
        if round.phase == "check" and you.votes and not set(you.votes) & set(cards):
            votes = list(you.votes)
        return {"cards": cards, "votes": votes, "trap": luck.choice(slots) if you.duty.trap else None}

    @rule(action=st.sampled_from(PLAIN), luck=dice)
    def tap(self, action, luck):
        self.perhaps_play_on(luck)
        self.send(self.anyone(luck), action)

    @rule(action=st.sampled_from(FOR_A_SEAT), luck=dice)
    def tap_for_someone(self, action, luck):
        self.perhaps_play_on(luck)
        self.send(self.anyone(luck), action, seat=self.anyone(luck))

    @rule(luck=dice)
    def give_numbers_that_may_be_wrong(self, luck):
        def slots():
            return luck.sample(range(1, 7), luck.choice((0, 1, 1, 1, 2)))

        seat, seats = self.anyone(luck), [player.seat for player in self.game.seated]
        self.send(seat, luck.choice(("ballot", "confirm")), cards=slots(), votes=slots())
        self.send(
            seat, "enter", entries=[{"seat": self.anyone(luck), luck.choice(("cards", "votes")): slots()}]
        )
        view = self.evening.session.view
        voters = [voter for voter in seats if voter != view.storyteller or view.rules.mutual]
        owners = [*seats, self.anyone(luck), *["deck"] * bool(view.rules.deck_cards)]
        self.send(seat, "tally", voted_for={voter: [luck.choice(owners)] for voter in voters})
        self.send(seat, "amend", voted_for={self.anyone(luck): [luck.choice(owners)]})

    @rule(luck=dice, yes=st.booleans())
    def come_or_go_after_the_clue(self, luck, yes):
        self.send(self.evening.session.view.storyteller, "clue", text="the moon")
        before = self.game.round
        self.come_or_go(luck)
        if self.evening.session.view.cards_question and self.send(None, "were_down", yes=yes):
            assert self.evening.session.view.cards_question is None
            event(f"the cards were down: {yes}")
            if yes and self.game.round.cards_down and not self.asked_before:
                assert (self.game.round.seats, self.game.round.slots) == (before.seats, before.slots)

    def come_or_go(self, luck):
        self.asked_before = self.game.layout is not None
        if luck.random() < 0.5:
            self.send(None, "add_player", name=luck.choice(NAMES))
        else:
            self.send(None, luck.choice(("leave", "sit_out")), seat=self.anyone(luck))

    @precondition(lambda self: self.game.teams)
    @rule(luck=dice)
    def substitute(self, luck):
        self.play_on(luck, 0)
        self.send(None, "leave", seat=self.anyone(luck))
        self.send(None, "add_player", name=luck.choice(NAMES) + " C")
        self.play_on(luck, 0)

    @rule(luck=dice)
    def end_and_linger(self, luck):
        """Whatever follows the ending, and a correction that changes nothing, leave the result as it was."""
        self.play_on(luck, 0)
        self.send(None, "end")
        if not self.game.ending or not self.game.history:
            return
        told = story(self.game)
        self.come_or_go(luck)
        self.send(self.anyone(luck), "profile", name=luck.choice(NAMES) + " D")
        self.send(None, "configure", settings={"rules": luck.choice(list(BOXES)), "target": 200})
        if luck.random() < 0.3:
            self.restart()
        if self.send(None, "undo"):
            assert self.send(None, luck.choice(("redo", "end")))
        now = story(self.game)
        assert (now.players, now.winners, now.edition) == (told.players, told.winners, told.edition)
        self.send(None, "resume")

    @rule(luck=dice)
    def change_something(self, luck):
        seats = [player.seat for player in self.game.seated]
        action, fields = luck.choice(
            [
                ("clue", {"text": luck.choice((None, "the moon"))}),
                ("arrange", {"seats": luck.sample(seats, len(seats))}),
                ("profile", {"name": luck.choice(NAMES) + luck.choice(("", " B"))}),
                (
                    "configure",
                    {"settings": {"rules": luck.choice(list(BOXES))}, "afresh": luck.random() < 0.5},
                ),
                ("configure", {"settings": {"timer": luck.choice((0, 2))}}),
                ("add_player", {"name": luck.choice(NAMES), "ordinary": True}),
                ("add_player", {"name": luck.choice(NAMES), "odyssey": luck.random() < 0.5}),
                ("end", {}),
            ]
        )
        self.send(self.anyone(luck), action, **fields)

    @precondition(lambda self: self.game.ending)
    @rule(action=st.sampled_from(("rematch", "rematch", "undo", "new_game")), luck=dice)
    def after_the_end(self, action, luck):
        self.send(self.anyone(luck), action)
        self.send(self.anyone(luck), "start")

    @rule(name=st.sampled_from(NAMES))
    def arrive(self, name):
        with suppress(Refused):
            self.evening.seat(name)

    @rule(luck=dice)
    def move_to_another_phone(self, luck):
        seat, self.seq = self.anyone(luck), self.seq + 1
        request, old = {"seat": seat, "key": str(self.seq)}, self.phones().get(seat)
        with suppress(Refused):
            if self.evening.backend.reclaim(request) or self.send(self.anyone(luck), "allow", seat=seat):
                self.evening.tokens[request["key"]] = self.evening.backend.reclaim(request)["token"]
                assert not (old and self.evening.backend.seat_of(old))
                if self.game.phase in ("ballot", "check"):
                    assert self.evening.view(request["key"])["you"]["votes"] == []

    @rule(luck=dice, score=st.integers(0, 20))
    def adjust(self, luck, score):
        seat = self.anyone(luck)
        if self.send(seat, "adjust", seat=seat, score=score):
            assert self.evening.session.view.player(seat).score == score

    @rule(luck=dice)
    def speak(self, luck):
        evening, names = self.evening, [player.name for player in self.game.seated] or [None]
        evening.wait(luck.choice((0, 3, 20)))
        if (answers := evening.sound.question.answers) and luck.random() < 0.8:
            key = luck.choice(answers).key
            number = luck.randint(1, len(evening.sound.question.numbers))
            evening.answer(
                key, name=luck.choice(names), number=number if key in ("number", "correction") else None
            )
        else:
            key = luck.choice([key for key in phrases.examples("en") if key != "clue"])
            evening.command(key, name=luck.choice(names), text=luck.choice(NAMES))

    @precondition(lambda self: self.sent)
    @rule(luck=dice)
    def a_request_arrives_again(self, luck):
        (token, request), before = luck.choice(self.sent), self.game
        if request["step"] != before.step and luck.random() < 0.5:
            request = request | {"seq": None}
        if request["action"] != "allow":
            with suppress(Refused):
                self.evening.backend.act(token, request)
        assert self.game == before

    @rule()
    def restart(self):
        before, phones = self.game, self.phones()
        self.evening.restart()
        assert (self.game, self.phones()) == (before, phones)

    @invariant()
    def scores_equal_an_independent_recount(self):
        """`check_the_change` follows the games in which a score was set by hand or shared."""
        game, totals = self.game, recounted(self.game)
        if not game.adjustments and not any(pairing.played for pairing in game.pairings):
            assert {p.seat: scores(game)[p.seat] for p in game.players} == {
                p.seat: totals[p.seat] for p in game.players
            }
            assert scores(game).get("rabbit", 0) == totals["rabbit"]

    @invariant()
    def partners_share_a_score_and_none_is_negative(self):
        view = self.evening.session.view
        for player in view.players:
            assert player.score >= 0
            assert player.partner is None or view.player(player.partner).score == player.score

    @invariant()
    def the_history_holds_the_game_as_it_is(self):
        stored = self.evening.backend.story(self.game.id)
        if self.game.history:
            added = {key: stored[key] for key in ("date", "finale", "bg_stats")}
            assert stored == added | json.loads(msgspec.json.encode(story(self.game)))
        else:
            assert stored is None

    @invariant()
    def step_and_version_never_go_back(self):
        view = self.evening.view()
        assert view["version"] >= self.version and view["step"] >= max(self.steps, default=0)
        self.version, self.steps = view["version"], [view["step"]]

    @invariant()
    def no_view_depends_on_another_seats_secrets(self):
        game, round = self.game, self.game.round
        if round is None or round.correcting or not round.seats:
            return

        def turned(slots):
            return tuple(slot % round.slots + 1 for slot in slots)

        def scrambled(ballots, but):
            return ballots | {
                seat: Ballot(turned(ballot.cards), turned(ballot.votes), ballot.trap and ballot.trap + 1)
                for seat, ballot in ballots.items()
                if seat != but and ballot != round.shown.get(seat)
            }

        for seat in round.seats:
            other = replace(
                round, ballots=scrambled(round.ballots, seat), confirmed=scrambled(round.confirmed, seat)
            )
            assert private_view(replace(game, round=other), seat) == private_view(game, seat)
        assert public_view(replace(game, round=other)) == public_view(game)

    @invariant()
    def with_three_present_the_round_can_be_scored_or_replayed(self):
        game = self.game
        if game.round and not game.ending and sum(player.presence == "here" for player in game.players) >= 3:
            assert {"scored", "replayed"} & _finish(game)


def recounted(game):
    totals = Counter()
    for round in story(game).rounds:
        cards = {result.seat: result.cards for result in round.results}
        votes = {result.seat: result.votes for result in round.results}
        claims = [card for slots in cards.values() for card in slots]
        assert len(claims) == len(set(claims)) and sum(map(bool, votes.values())) >= 2
        teams = {tuple(sorted((r.seat, r.partner))) for r in round.results if r.partner}
        points = recount(round.edition, list(cards), round.storyteller, cards, votes, round.trap, teams)
        assert points == {result.seat: result.points for result in round.results}
        assert all(bool(result.points) != bool(result.why) for result in round.results)
        if round.edition == "duo":
            # Whoever takes a place in the pair takes its score.
            won = points[round.storyteller]
            points = {player.seat: won for player in (game.record or game).players} | {"rabbit": 1 - won}
        totals.update(points)
    return totals


def _finish(game):
    """Finish the round aloud, on a copy, without asking for a replay. Returns all that happened."""
    happened = set()

    def do(action):
        nonlocal game
        game, events = rules.apply(game, action)
        happened.update(event.kind for event in events)

    if public_view(game).short:
        do(actions.Configure({"rules": "odyssey"}))
    for _ in range(100):
        if {"scored", "replayed"} & happened:
            break
        view, round = public_view(game), game.round
        if view.storyteller is None:
            do(actions.Storyteller(next(p.seat for p in view.players if p.playing and not p.away)))
        elif view.phase in ("clue", "cards"):
            do(actions.LayOut())
        elif view.phase != "open":
            do(actions.UseDial(view.waiting_for[0]))
        elif view.open.missing or view.open.clashing:
            seat, part = next(((gap.seat, gap.part) for gap in view.open.missing), None) or (
                view.open.clashing[0],
                "cards",
            )
            taken = {card for other in round.seats if other != seat for card in round.ballot(other).cards}
            free = tuple(slot for slot in range(1, round.slots + 1) if slot not in taken)
            numbers = {"cards": free[: private_view(game, seat).duty.cards], "votes": (1,), "trap": 1}
            do(actions.Enter((actions.Entry(seat, **{part: numbers[part]}),)))
        else:
            do(actions.Score())
    return happened


TestAnyEvening = AnyEvening.TestCase
TestAnyEvening.pytestmark = [pytest.mark.slow]
TestAnyEvening.settings = settings(
    settings.default,
    stateful_step_count=60,
    phases=(Phase.generate,),
    suppress_health_check=list(HealthCheck),
)
