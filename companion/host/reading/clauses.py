"""Splits what was heard of a report into clauses. en/listening/votes.toml explains its parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from companion.host.reading.roster import Roster
from voices.heard import SIGN, Match, OtherWords, Piece, Sureness, weakest

KEYS = ("report", "fix", "finders", "owner")
#: These are mere names, which come up in any talk.
BARE_KEYS = ("finders", "owner")


@dataclass
class Named:
    name: str
    sureness: Sureness = "sure"
    #: Whether "and" or a sign came before it, and the sign that came after it.
    joined: bool = False
    set_off: bool = False
    sign: str = ""


@dataclass
class Clause:
    """Who chose which card, in the speaker's own terms."""

    voters: list[Named] = field(default_factory=list)
    excepted: list[Named] = field(default_factory=list)
    owners: list[Named] = field(default_factory=list)
    #: Those who may belong to this clause or to the next.
    unclear: list[Named] = field(default_factory=list)
    marks: dict[str, str] = field(default_factory=dict)
    #: Of its words other than names.
    sureness: Sureness = "sure"
    is_question: bool = False
    #: Whether it starts with its voters' names, and the list of names that it ends with.
    leads: bool = False
    tail: list[Named] | None = None

    @property
    def is_only_oops(self) -> bool:
        return self.marks.keys() - {"link"} == {"oops"} and not (self.voters or self.excepted)

    def doubt(self) -> None:
        self.sureness = weakest((self.sureness, "near"))


def clauses_of(pieces: Sequence[Piece], roster: Roster, *, finders_asked: bool) -> list[Clause | OtherWords]:
    """Nothing joins across other words."""
    found: list[Clause | OtherWords] = []
    for index, piece in enumerate(pieces):
        if isinstance(piece, OtherWords):
            found.append(piece)
        elif not _counts(piece, pieces[:index], pieces[index + 1 :]):
            names = (part.value for part in piece.parts if part.role in ("voter", "owner", "name", "about"))
            found.append(OtherWords(piece.text, tuple(names)))
        else:
            clauses = list(_split(piece))
            _doubt_the_edges(clauses, piece, pieces[:index], pieces[index + 1 :])
            found += _words_taken_for_a_name(clauses, roster)
            found += _with_names_shared(clauses, roster.most_votes, finders_asked and not found)
    _doubt_a_name_throughout([clause for clause in found if isinstance(clause, Clause)])
    return found


def _doubt_a_name_throughout(clauses: list[Clause]) -> None:
    """A stranger's name that is said twice may pass for a player's once."""
    people = [person for clause in clauses for person in (*clause.voters, *clause.excepted, *clause.owners)]
    for name in {person.name for person in people if person.sureness == "near"}:
        own = [person for person in people if person.name == name]
        if 2 * sum(person.sureness == "sure" for person in own) <= len(own):
            for person in own:
                person.sureness = weakest((person.sureness, "near"))


def _counts(match: Match, before: Sequence[Piece], after: Sequence[Piece]) -> bool:
    if match.key in BARE_KEYS:
        follows_a_clause = any(isinstance(piece, Match) and piece.key in KEYS for piece in before)
        return not (match.open_start or match.open_end or follows_a_clause)
    return match.key in KEYS or bool(match.values("withdraw"))


def _split(match: Match) -> Iterator[Clause]:
    """Words that lead to no clause, such as a last "no, wait", are one with no voters."""
    clause = Clause()
    sentence: list[Clause] = []
    last: Named | None = None
    joined, previous = False, ""
    for part in match.parts:
        role, value, set_off, previous = part.role, part.value, previous == SIGN, part.role
        lists = {"voter": clause.voters, "except": clause.excepted, "owner": clause.owners}
        if role == SIGN:
            if last:
                last.sign = value
            if value == "?":
                for asked in sentence or [clause]:
                    asked.is_question = True
            if value != ",":
                sentence = []
        elif role in lists:
            if role == "except" and _may_end_the_last(clause, sentence):
                lists[role] = sentence[-1].excepted
            clause.leads |= role == "voter" and clause.marks.keys() <= {"link", "oops", "round"} and not last
            last = Named(value, part.sureness, joined, set_off)
            lists[role].append(last)
            clause.tail, joined = lists[role], False
            clause.leads &= bool(clause.voters)
            continue
        else:
            clause.sureness = weakest((clause.sureness, part.sureness))
            joined = _take_mark(clause, role, value, joined)
            if role == "end":
                _doubt_the_wording(clause)
                yield clause
                sentence.append(clause)
                clause = Clause()
                continue
        last = last if role == "gapped" else None
    if clause.marks.keys() & {"oops", "withdraw"}:
        yield clause


def _may_end_the_last(clause: Clause, sentence: list[Clause]) -> bool:
    """In "Everyone found it except Leo, nobody picked Mia's", the exception does not begin a clause."""
    return bool(sentence) and "who" in sentence[-1].marks and clause.marks.keys() <= {"link"}


def _take_mark(clause: Clause, role: str, value: str, joined: bool) -> bool:
    """Says whether the next name comes after an "and"."""
    if role == "join":
        if not (clause.voters or clause.owners or clause.excepted):
            clause.marks["link"] = value
        return value == "and"
    if (role, value) == ("retract", "voter"):
        return bool(clause.voters) and clause.voters.pop().joined
    if role == "retract":
        clause.owners.clear()
        clause.marks.pop("card", None)
    if role != "end":
        clause.marks[role] = value
        clause.tail = None
    return False


def _doubt_the_wording(clause: Clause) -> None:
    """A covered name passes for "it" in "went for it"."""
    if "vague" in clause.marks or ("gapped" in clause.marks and any(v.sign == "." for v in clause.voters)):
        clause.doubt()
    # In "Leo voted for ..., Mia and Ben found it", the name that was wanted is missing.
    if (
        clause.owners
        and clause.tail is clause.owners
        and clause.owners[0].set_off
        and "retract" not in clause.marks
    ):
        clause.doubt()
    if clause.marks.get("not") in [owner.name for owner in clause.owners]:
        clause.owners, clause.marks["card"] = [], "unknown"


def _doubt_the_edges(
    clauses: list[Clause], match: Match, before: Sequence[Piece], after: Sequence[Piece]
) -> None:
    """Words that run into a clause may change it: "I bet Ben found it", "Ben found it hard"."""
    if not clauses:
        return
    first, last = clauses[0], clauses[-1]
    ends_with_a_link = [part.role for part in match.parts if part.role != SIGN][-1] == "join"
    is_linked = bool(first.marks.keys() & {"link", "oops"})
    # In "Well done, Leo, and Mia found it" and "Leo, sit down", Leo is only spoken to.
    goes_on = bool(before) and not before[-1].text.endswith((".", "!", "?"))
    if goes_on and not is_linked and first.leads and first.voters[0].sign and len(first.voters) > 1:
        first.unclear.append(first.voters.pop(0))
    elif match.open_start and not is_linked:
        first.doubt()
    # A list of names with a pause in it passes for "Ivy, Kim's", and two names alone for "Ivy Kim's".
    goes_on_alike = len(clauses) > 1 and "gapped" in clauses[1].marks
    if "gapped" in first.marks and (first.owners[0].set_off or len(clauses) == 1) and not goes_on_alike:
        first.unclear += first.owners
        first.doubt()
    if match.open_end and not ends_with_a_link:
        last.doubt()
    is_addressed = after and isinstance(after[0], OtherWords) and not match.text.endswith((".", "!"))
    if match.key in BARE_KEYS and last.tail and (goes_on or is_addressed):
        last.doubt()


def _words_taken_for_a_name(clauses: list[Clause], roster: Roster) -> Iterator[OtherWords]:
    """Any word has a capital at the start of a sentence: "Maybe Ben found it"."""
    voters = clauses[0].voters if clauses and clauses[0].leads else []
    if (
        len(voters) > 1
        and voters[0].name not in roster.seats
        and not (_is_usual(voters) and _is_parted(voters))
    ):
        word = voters.pop(0)
        if not word.sign and voters[0].sign and len(voters) > 1:
            clauses[0].unclear.append(voters.pop(0))
        elif not word.sign:
            clauses[0].doubt()
        yield OtherWords(word.name + word.sign)


def _with_names_shared(clauses: list[Clause], most_votes: int, finders_asked: bool) -> Iterator[Clause]:
    for before, after in pairwise(clauses):
        if before.tail and after.leads and "oops" not in after.marks:
            _share_names(before, after, most_votes)
    for before, after in pairwise(clauses):
        # "Mia got two votes, Leo and Tom, and Ben found it."
        if "counted" in before.marks and after.leads and not _is_usual(after.voters):
            _keep_only_the_last(after)
    if clauses and (finders_asked or "only" in clauses[0].marks):
        _doubt_a_bare_finder(clauses)
    # So may "Everyone except Ben", where the "he" of "he picked Tom's" is lost.
    if clauses and finders_asked and clauses[0].excepted and clauses[0].owners:
        clauses[0].doubt()
    for index, clause in enumerate(clauses):
        yield from _with_bare_names(clause, finders_asked and index == 0)


def _doubt_a_bare_finder(clauses: list[Clause]) -> None:
    """In "Just Ben, Mia and Leo picked Tom's", Ben may be the answer to "Who found it?"."""
    first = clauses[0]
    tells_who_found = any(clause.marks.get("card") == "teller" or "who" in clause.marks for clause in clauses)
    if not tells_who_found and first.owners and len(first.voters) > 1 and first.voters[0].sign:
        first.voters[0].sureness = weakest((first.voters[0].sureness, "near"))


def _share_names(before: Clause, after: Clause, most_votes: int) -> None:
    """ "Mia fooled Leo and Ben and Tom found it": speech may not show where one list of names ends."""
    assert before.tail is not None
    run = before.tail + after.voters
    cuts = list(range(1, len(run)))
    of_owners = before.tail is before.owners
    if of_owners:
        cuts = cuts[:most_votes]
    if after.marks.get("subject") == "one":
        cuts = cuts[-1:]
    cuts = [cut for cut in cuts if run[cut - 1].sign == "."] or cuts
    cuts = [cut for cut in cuts if _is_usual(run[:cut]) and _is_usual(run[cut:])] or cuts
    cuts = [cut for cut in cuts if run[cut - 1].sign] or cuts
    first, last = cuts[0], cuts[-1]
    before.tail[:] = run[:first]
    before.unclear += run[first:last]
    after.voters[:] = run[last:]
    # Or is it "Leo picked Ben's, sorry: Mia and Tom found it"?
    if of_owners and (first != last or ("retract" in before.marks and not run[first - 1].sign)):
        before.unclear += before.owners if "retract" in before.marks else []
        before.owners.clear()
        before.marks["card"] = "unknown"


def _with_bare_names(clause: Clause, finders_asked: bool) -> list[Clause]:
    """ "Ben and Mia, Leo picked Tom's" begins with names that have no verb. They answer "Who found it?"."""
    voters = clause.voters
    all_finders = finders_asked and clause.marks.get("card") == "teller"
    if all_finders or not clause.leads:
        return [clause]
    if clause.marks.get("subject") == "one" and not finders_asked:
        _keep_only_the_last(clause)
    elif not _is_usual(voters):
        ends = [
            index for index in range(2, len(voters)) if voters[index - 1].joined and not voters[index].joined
        ]
        if ends and finders_asked:
            clause.voters = voters[ends[0] :]
            return [Clause(voters[: ends[0]], marks={"card": "teller"}), clause]
        # "Leo, Ben found it" may be said to Leo.
        if ends or finders_asked or (len(voters) == 2 and voters[0].sign):
            _keep_only_the_last(clause)
    return [clause]


def _keep_only_the_last(clause: Clause) -> None:
    clause.unclear += clause.voters[:-1]
    clause.voters = clause.voters[-1:]


def _is_parted(names: list[Named]) -> bool:
    return bool(names[0].sign) or names[1].joined


def _is_usual(names: list[Named]) -> bool:
    """One name, or several with a single "and" before the last."""
    gaps = [named.joined for named in names[1:]]
    return not gaps or (gaps[-1] and not any(gaps[:-1]))
