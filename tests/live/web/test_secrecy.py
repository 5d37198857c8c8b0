"""Twin tables play the same round with different secrets. Whatever differs between them has leaked."""

import random

import pytest

from companion.table.table import Table
from tests.evening import Evening
from tests.game.chance import TABLES, random_round
from tests.game.playing import NAMES
from web_remote.protocol import Refused

QUESTIONS = ("score", "whose_turn", "waiting_for", "why_points", "repeat_clue", "change_vote", "help")


@pytest.fixture(autouse=True)
def twins_get_the_same_tokens(monkeypatch):
    """`status.seating` is made from the tokens, which are otherwise random."""
    monkeypatch.setattr(Table, "token_for", lambda table, key: key or f"token {table.game.seats_given}")


def everything_but_other_seats(evening, watcher):
    """All that reaches the watcher's phone, the table screen, the loudspeaker and the exports."""
    evening.speeches()
    public, own = evening.view(), evening.view(watcher)
    exported = [line.split(b",")[2:] for line in b"".join(evening.backend.export_stream("csv")).splitlines()]
    return public, own, evening.sound.calls, exported


def attempt(evening, name, action, **fields):
    try:
        return evening.act(name, action, **fields)
    except Refused as refused:
        return refused.code, refused.details


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
@pytest.mark.parametrize(("box", "count"), TABLES)
def test_until_the_votes_are_final_nothing_depends_on_another_players_secrets(tmp_path, box, count, seed):
    luck, names = random.Random(f"{box} {count} {seed}"), NAMES[:count]
    teams = tuple(zip(names[: count // 2], names[count // 2 :], strict=True)) if box == "team" else ()
    watcher, straggler = luck.sample(names, 2)
    cards, votes, _ = random_round(luck, box, names, "Ana", teams)
    with Evening(tmp_path / "a", rules=box) as one, Evening(tmp_path / "b", rules=box) as other:
        twins = (one, other)
        for twin in twins:
            twin.begin(*names)
        slots = range(1, one.view()["slots"] + 1)

        def secret(name):
            """Any ballot of the right shape: claims may clash, and be changed."""
            picked = luck.sample(slots, len(cards[name]) + 2)
            many = luck.randint(1, one.view()["rules"]["most_votes"]) if votes[name] else 0
            trap = luck.choice(slots) if box == "party" and name == "Ana" else None
            return {"cards": picked[2:], "votes": picked[:many], "trap": trap}

        for name in luck.choices([name for name in names if name != straggler], k=2 * count):
            ballots = [secret(name)] * 2 if name == watcher else [secret(name), secret(name)]
            probe = {"cards": luck.sample(slots, 1), "votes": luck.sample(slots, 1)}
            question, about, seconds = luck.choice(QUESTIONS), luck.choice(names), luck.choice((0, 0, 25))
            replies = []
            for twin, ballot in zip(twins, ballots, strict=True):
                twin.act(name, "ballot", **ballot)
                twin.command(question, name=about)
                entry = {"seat": twin.seat_of(about), "cards": probe["cards"]}
                replies.append(
                    [
                        attempt(twin, watcher, "enter", entries=[entry]),
                        attempt(twin, watcher, "confirm", cards=probe["cards"]),
                        attempt(twin, watcher, "score"),
                        None if teams else attempt(twin, watcher, "ballot", **probe),
                    ]
                )
            for twin in (one, other) * bool(seconds):
                twin.wait(seconds / 2)
            one.wait(0.5), other.wait(0.5)
            assert replies[0] == replies[1]
            assert one.view()["phase"] == "ballot"
            assert everything_but_other_seats(one, watcher) == everything_but_other_seats(other, watcher)


@pytest.mark.parametrize("seed", range(40))
def test_a_check_tells_a_seat_only_that_there_was_a_clash_and_whether_it_is_in_it(tmp_path, seed):
    luck = random.Random(seed)
    names = NAMES[: luck.randint(4, 8)]
    slots, watcher, involved = range(1, len(names) + 1), luck.choice(names), seed % 2 == 0
    own = luck.sample(slots, 2)

    def clashing_ballots():
        while True:
            ballots = {name: luck.sample(slots, 2) for name in names} | {watcher: own}
            claims = [card for card, _ in ballots.values()]
            if len(set(claims)) < len(claims) and (claims.count(own[0]) > 1) == involved:
                return ballots | {"Ana": ballots["Ana"][:1]}

    with Evening(tmp_path / "a") as one, Evening(tmp_path / "b") as other:
        for twin in (one, other):
            twin.begin(*names)
            twin.ballots(**clashing_ballots())
        assert (one.view()["phase"], one.view(watcher)["you"]["clash"]) == ("check", involved)
        for name in luck.sample([name for name in names if name != watcher], len(names) - 1):
            assert everything_but_other_seats(one, watcher) == everything_but_other_seats(other, watcher)
            for twin in (one, other):
                allowed = [slot for slot in slots if slot not in twin.view(name)["you"]["votes"]]
                twin.act(name, "confirm", cards=[luck.choice(allowed)])
        assert everything_but_other_seats(one, watcher) == everything_but_other_seats(other, watcher)


def test_dial_players_learn_nothing_of_the_phones_before_they_have_voted(tmp_path):
    with Evening(tmp_path / "a") as one, Evening(tmp_path / "b") as other:
        for twin, (first, second, third) in ((one, (1, 2, 3)), (other, (4, 3, 5))):
            twin.begin(*NAMES[:5], dials=["Theo", "Lucy"])
            twin.ballots(Ana=(first,), Ben=(second, third), Mia=(third, first))
            twin.answer("yes")
            twin.answer(1)
            # A card given early must not be tested against the phones' claims.
            twin.act("Ana", "enter", entries=[{"seat": twin.seat_of("Theo"), "cards": [2]}])
        assert everything_but_other_seats(one, None) == everything_but_other_seats(other, None)


@pytest.mark.parametrize("going", ["leave", "sit_out"])
def test_a_leavers_vote_is_kept_but_stays_secret(tmp_path, going):
    with Evening(tmp_path / "a") as one, Evening(tmp_path / "b") as other:
        for twin, ballot in ((one, (2, 1)), (other, (4, 3))):
            twin.begin(*NAMES[:4])
            twin.ballots(Ben=ballot)
            twin.act("Ben", going)
            twin.ballots(Ana=(1,), Mia=(3, 2), Theo=(4, 2))
        assert one.view()["phase"] == "open"
        assert everything_but_other_seats(one, "Mia") == everything_but_other_seats(other, "Mia")
