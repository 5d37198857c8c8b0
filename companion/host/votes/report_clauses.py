"""Splits what was heard of a report into clauses. en/listening/votes.toml explains its parts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

Parts = Sequence[tuple[str, str]]


@dataclass
class Named:
    name: str
    #: Whether "and" came before it.
    joined: bool = False


@dataclass
class Clause:
    """Who chose which card, in the speaker's own terms."""

    voters: list[Named] = field(default_factory=list)
    excepted: list[Named] = field(default_factory=list)
    owners: list[Named] = field(default_factory=list)
    #: Those who may belong to this clause or to the next.
    unclear: list[Named] = field(default_factory=list)
    marks: dict[str, str] = field(default_factory=dict)
    #: Whether it starts with its voters' names, and the list of names that it ends with.
    leads: bool = False
    tail: list[Named] | None = None


def clauses_of(parts: Parts, most_votes: int, *, finders_asked: bool = False) -> list[Clause]:
    clauses = list(_split(parts))
    for before, after in pairwise(clauses):
        if before.tail and after.leads:
            _share_names(before, after, most_votes)
    for before, after in pairwise(clauses):
        # "Mia got two votes, Leo and Tom, and Ben found it."
        if "counted" in before.marks and after.leads and not _is_usual(after.voters):
            _keep_only_the_last(after)
    return [
        part
        for index, clause in enumerate(clauses)
        for part in _with_bare_names(clause, finders_asked and index == 0)
    ]


def _split(parts: Parts) -> Iterable[Clause]:
    clause = Clause()
    joined = started = False
    for role, value in parts:
        lists = {"voter": clause.voters, "except": clause.excepted, "owner": clause.owners}
        if role == "end":
            yield clause
            clause = Clause()
            joined = started = False
            continue
        if role == "join" and value == "and":
            joined = True
            continue
        if role in lists:
            clause.leads |= role == "voter" and not started
            lists[role].append(Named(value, joined))
            clause.tail = lists[role]
        elif role == "retract":
            joined = _retract(clause, value)
            continue
        else:
            clause.marks[role] = value
            clause.tail = None
        joined = False
        started = True


def _retract(clause: Clause, what: str) -> bool:
    """ "Ben, sorry, Mia": the speaker takes back what came last. Says whether "and" came before that."""
    if what == "voter":
        return bool(clause.voters) and clause.voters.pop().joined
    clause.owners.clear()
    clause.marks.pop("card", None)
    return False


def _share_names(before: Clause, after: Clause, most_votes: int) -> None:
    """ "Mia fooled Leo and Ben and Tom found it": speech does not show where one list of names ends."""
    assert before.tail is not None
    run = before.tail + after.voters
    cuts = list(range(1, len(run)))
    of_owners = before.tail is before.owners
    if of_owners:
        cuts = cuts[:most_votes]
    if after.marks.get("subject") == "one":
        cuts = cuts[-1:]
    usual = [cut for cut in cuts if _is_usual(run[:cut]) and _is_usual(run[cut:])]
    cuts = usual or cuts
    first, last = cuts[0], cuts[-1]
    before.tail[:] = run[:first]
    before.unclear += run[first:last]
    after.voters[:] = run[last:]
    if of_owners and first != last:
        before.owners.clear()
        before.marks["card"] = "unknown"


def _with_bare_names(clause: Clause, finders_asked: bool) -> list[Clause]:
    """ "Ben and Mia, Leo picked Tom's" begins with names that have no verb. They answer "Who found it?"."""
    voters = clause.voters
    all_finders = finders_asked and clause.marks.get("card") == "teller"
    if all_finders or not clause.leads or _is_usual(voters):
        return [clause]
    ends = [index for index in range(2, len(voters)) if voters[index - 1].joined and not voters[index].joined]
    if ends and finders_asked:
        clause.voters = voters[ends[0] :]
        return [Clause(voters[: ends[0]], marks={"card": "teller"}), clause]
    if ends or finders_asked:
        _keep_only_the_last(clause)
    return [clause]


def _keep_only_the_last(clause: Clause) -> None:
    clause.unclear += clause.voters[:-1]
    clause.voters = clause.voters[-1:]


def _is_usual(names: list[Named]) -> bool:
    """One name, or several with a single "and" before the last."""
    gaps = [named.joined for named in names[1:]]
    return not gaps or (gaps[-1] and not any(gaps[:-1]))
