"""All that is said of 200 games, against a recount from each game's own ledger."""

from collections import Counter
from typing import get_args

import pytest

from companion.game.finale import MomentKind
from companion.game.remarks import RemarkKind
from companion.languages.catalogue import languages
from tests.game.chance import TABLES
from tests.host.narration.nights import Night

SMALL = [("standard", players) for players in (3, 4, 5, 5)]
RIVALS = [table for table in TABLES if table[0] != "duo"]
DUO_REMARKS = {"decider", "pair_close", "rabbit_close", "pair_run"}


@pytest.fixture(scope="module")
def nights():
    def night(seed):
        box, players = RIVALS[seed // 2 % len(RIVALS)] if seed % 2 else SMALL[seed // 2 % len(SMALL)]
        return Night(
            seed,
            box,
            players,
            spoken=box != "party" and players < 7 and seed % 3 == 0,
            back=seed % 5 < 2,
            restart=7 if seed % 7 == 0 else 0,
            language=languages()[seed // 8 % len(languages())],
            talk="chatty" if seed % 11 < 3 else "normal",
            target=9 if seed % 13 == 0 else 30,
        )

    return [night(seed) for seed in range(200)]


def told(lines, section):
    """Each sentence of that section: its kind, whom it names, the other player, and the rest."""
    for words in (words for line in lines for words in line.words):
        _, own_section, kind = words.key.split(".")
        if own_section == section:
            names = [name.shown for name in words.params.get("names", ())]
            other = words.params.get("other")
            yield kind, names, other and other.shown, words.params


def leaders(entry):
    return {name for name, total in entry.totals.items() if total == max(entry.totals.values())}


def behind(entry, name):
    return max(entry.totals.values()) - entry.totals[name]


def remark_holds(night, rounds, kind, names, other, number):
    name, last = names[0], rounds[-1]
    found = [name in entry.finders for entry in rounds if name in entry.chose]
    newly_ahead = leaders(last) == set(names) and len(rounds) > 1 and leaders(rounds[-2]) != set(names)
    match kind:
        case "match_point":
            return 0 < number <= 3 and {last.totals[n] + number for n in names} == {
                night.play.game.settings.target
            }
        case "comeback":
            return newly_ahead and number == max(behind(entry, name) for entry in rounds) >= 5
        case "lead":
            return newly_ahead and set(names) <= night.side(name)
        case "level":
            return newly_ahead and len(names) == 2 and set(names) != night.side(name)
        case "fooled_again":
            fell = [other in entry.chose.get(name, ()) and other != entry.teller for entry in rounds]
            return fell[-1] and sum(fell) == number >= 3 and other not in night.side(name)
        case "kindred":
            looks = [
                (e, reader) for e in rounds for reader in names if e.teller in names and reader in e.chose
            ]
            return {reader for _, reader in looks} == set(names) and all(r in e.finders for e, r in looks)
        case "stumped":
            return not last.finders and number == sum(e.teller == name and not e.finders for e in rounds)
        case "first_find":
            return name in last.finders and sum(found) == 1
        case "streak":
            return name in last.finders and all(found[-number:]) and not any(found[-number - 1 : -number])


def test_every_remark_is_true_and_none_comes_twice_in_the_same_words(nights):
    kinds = Counter()
    for seed, night in enumerate(nights):
        for played, entry in enumerate(night.ledger, 1):
            for kind, names, other, params in told(entry.lines, "remark"):
                kinds[kind] += 1
                assert remark_holds(night, night.ledger[:played], kind, names, other, params["number"]), seed
        lines = [line for entry in night.ledger for line in entry.lines]
        texts = [night.text(line) for line in lines if ".remark." in line.words[0].key or line.moment]
        assert len(set(texts)) == len(texts), seed
    assert kinds.keys() == set(get_args(RemarkKind)) - DUO_REMARKS and kinds.total() > 500


def recounted(night):
    counts = {kind: Counter() for kind in ("detective", "bluffer", "storyteller", "crowd_pleaser")}
    for entry in night.ledger:
        if night.box == "party":
            counts["crowd_pleaser"].update(name for name, points in entry.points.items() if points)
            continue
        counts["detective"].update(entry.finders)
        counts["storyteller"][entry.teller] += 0 < len(entry.finders) < len(entry.chose)
        for voter, owners in entry.chose.items():
            counts["bluffer"].update(o for o in owners if o != entry.teller and o not in night.side(voter))
    return counts


def moment_holds(night, kind, names, other, params):
    ledger, counts, name = night.ledger, recounted(night), names[0]
    count, round, final = params["count"], params["round"], night.ledger[-1].totals
    career = night.careers.get(name)
    grade, _, feat = kind.partition("_")

    def bests(name):
        was = night.careers[name]
        now = (final[name], counts["bluffer"][name], counts["detective"][name])
        before = (was.best_score, was.best_fooled, was.best_found)
        return {k: n for k, n, b in zip(("score", "bluffer", "detective"), now, before, strict=True) if n > b}

    if kind in ("all_the_way", "turn", "comeback", "last_gasp"):
        ahead = [
            min(e.totals[n] for n in names) > max(t for n, t in e.totals.items() if n not in names)
            for e in ledger
        ]
        gap = max(min(behind(entry, n) for n in names) for entry in ledger)
        own = {"all_the_way": round == 1, "comeback": count == gap, "last_gasp": round == len(ledger)}
        return all(ahead[round - 1 :]) and not any(ahead[round - 2 : round - 1]) and own.get(kind, True)
    if "clue" in kind:
        entry = ledger[round - 1]
        worked = night.box == "party" or 0 < len(entry.finders) < len(entry.chose)
        quoted = "clue" not in params or params["clue"].shown == entry.clue
        return entry.teller == name and worked and quoted and (grade != "lone" or entry.finders == [other])
    if kind in counts:
        return counts[kind][name] == count > 0
    match grade, feat:
        case "first", _:
            return name in leaders(ledger[-1]) and career.wins == 0
        case "wins", _:
            return name in leaders(ledger[-1]) and count == career.streak + 1
        case "best", _:
            return bests(name)[feat] == count
        case "top", _:
            return [n for n in night.names if counts[feat][n] >= count] == names and counts[feat][
                name
            ] == count
        case "all", "best":
            return all(map(bests, names))
        case "all", _:
            return min(counts[feat][n] for n in names) == count > 0
        case "pair", _:
            return set(names) == night.side(name) and sum(counts[feat][n] for n in names) == count
        case "mind", _:
            return count == sum(entry.teller == other and name in entry.finders for entry in ledger)
        case "lone", _:
            return (ledger[round - 1].teller, ledger[round - 1].finders) == (other, names)
        case "big", _:
            return ledger[round - 1].points[name] == count
    return kind == "company"


def test_every_finale_is_true_and_leaves_nobody_out(nights):
    kinds = Counter()
    for seed, night in enumerate(nights):
        last = night.ledger[-1]
        [(winners, score)] = [
            (n, p["number"]) for kind, n, _, p in told(last.lines, "end") if kind == "winners"
        ]
        assert (set(winners), score) == (leaders(last), max(last.totals.values()))
        praised = set()
        for kind, names, other, params in told(last.lines, "finale"):
            kinds[kind.removesuffix("_quoted")] += 1
            assert moment_holds(night, kind, names, other, params), (seed, kind)
            if "clue" not in kind and kind not in ("all_the_way", "turn", "comeback", "last_gasp"):
                praised.update(names)
        assert praised == set(night.names), seed
    assert len(kinds) > 0.8 * sum(not kind.startswith("duo_") for kind in get_args(MomentKind))


def test_all_that_the_rabbit_says_of_its_own_games_is_true():
    heard = set()
    for seed in range(40):
        night = Night(
            seed, "duo", 2, spoken=seed % 2 == 0, language=languages()[seed // 2 % len(languages())]
        )
        results, gap = "", 0
        for played, entry in enumerate(night.ledger, 1):
            ours, its = entry.totals["Ana"], played - entry.totals["Ana"]
            results, gap = results + "lw"[entry.points["Ana"]], max(gap, its - ours)
            found = [name for name, owners in entry.chose.items() if owners != ["deck"]]
            assert night.text(*entry.lines)
            for kind, _, _, params in told(entry.lines, "duo"):
                assert (params.get("ours", ours), params.get("its", its)) == (ours, its)
                assert {"neither": 0, "one": 1, "both": 2}.get(kind, len(found)) == len(found)
                assert kind != "one" or [params["name"].shown] == found
                assert {"won": ours, "lost": its}.get(kind, 6) == 6
            for kind, _, _, params in told(entry.lines, "remark"):
                heard.add(kind)
                run = len(results) - len(results.rstrip("w"))
                claims = {"decider": ours == its == 5, "pair_close": ours == 5, "rabbit_close": its == 5}
                assert claims.get(kind, params["number"] == run >= 3), seed
        for kind, names, _, params in told(night.finale, "finale"):
            finds = sum(entry.chose[names[0]] != ["deck"] for entry in night.ledger)
            counts = {"duo_comeback": gap, "duo_run": max(map(len, results.split("l"))), "duo_reader": finds}
            assert counts.get(kind, 0) == params["count"], (seed, kind)
    assert heard == DUO_REMARKS


def test_a_reveal_says_every_spoken_vote_back(nights):
    for night in (night for night in nights if night.spoken and not night.teams):
        colours = {f"narration.colour.{player.colour}": player.name for player in night.play.game.players}

        def named(called, colours=colours):
            return [getattr(one, "shown", None) or colours[one.key] for one in called]

        for entry in night.ledger:
            said = {}
            for words in (words for line in entry.lines if line.beat == "votes" for words in line.words):
                if "everyone" in words.key:
                    said = {voter: [entry.teller] for voter in night.names if voter != entry.teller}
                for voter in named(words.params.get("names", ())):
                    said[voter] = named(words.params["name"]) if "picked" in words.key else [entry.teller]
            assert said == entry.chose
