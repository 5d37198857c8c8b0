"""The votes that one wording of a report stands for. What it leaves open is never guessed."""

from dataclasses import dataclass, field
from typing import Literal

from companion.game.state import Seat
from companion.host.dialogue import AskKind, Sheet
from companion.host.votes.report_clauses import Clause, Named, Parts, clauses_of
from companion.host.votes.roster import Roster

#: Why a report cannot be true of the round.
FlawKind = Literal["teller_votes", "own_card", "not_playing", "too_many", "other_teller", "miscount"]
_GROUPS = ("everyone", "nobody", "rest", "nobody_else", "two", "three", "four")
_COUNTS = {"two": 2, "three": 3, "four": 4}


@dataclass(frozen=True)
class Context:
    roster: Roster
    #: What earlier pieces of the report have settled.
    sheet: Sheet = field(default_factory=Sheet)
    #: The question that is being answered, and whom it is about.
    asked: AskKind | None = None
    about: Seat | None = None


@dataclass
class Said:
    """What one utterance adds to the sheet."""

    votes: dict[Seat, tuple[Seat, ...]] = field(default_factory=dict)
    missed: set[Seat] = field(default_factory=set)
    absent: set[Seat] = field(default_factory=set)
    doubtful: set[Seat] = field(default_factory=set)
    flaw: tuple[FlawKind, Seat] | None = None
    #: Whether it was put as a correction, and whether it names the storyteller.
    fix: bool = False
    names_teller: bool = False


def votes_of(parts: Parts, context: Context) -> Said:
    clauses = clauses_of(parts, context.roster.most_votes, finders_asked=context.asked == "found")
    if context.about and clauses:
        _doubt_the_first_name(clauses[0], context)
    return _Interpreter(context, clauses).read()


def _doubt_the_first_name(clause: Clause, context: Context) -> None:
    """In "Mia, and Leo picked Ben's", the first name may be the answer about someone else."""
    if not clause.leads or len(clause.voters) < 2:
        return
    named = {context.roster.voter_named(person.name) for person in clause.voters}
    if context.about not in named:
        clause.unclear.append(clause.voters.pop(0))


class _Interpreter:
    def __init__(self, context: Context, clauses: list[Clause]) -> None:
        self._context = context
        self._roster = context.roster
        self._clauses = clauses
        self._said = Said(fix=bool(clauses) and "fix" in clauses[0].marks)
        self._speaker = self._find_speaker()
        #: Whether someone was meant who cannot be placed, so that "the rest" is not known either.
        self._someone_unknown = False
        #: Those of whom it was said whose card they did not pick. The right one may follow.
        self._denied: set[Seat] = set()
        #: Voters with a vote that was given as an extra one, and how it was put.
        self._extra: dict[Seat, str] = {}

    def read(self) -> Said:
        groups: list[tuple[Clause, str, list[Seat]]] = []
        subjects: list[Seat] = [self._context.about] if self._context.about else []
        card = "teller"
        owners: list[Seat] = []
        for clause in self._clauses:
            if "teller" in clause.marks:
                self._check_teller(clause.marks["teller"])
                continue
            card, owners = self._card(clause, card, owners, subjects)
            subjects = self._subjects(clause, subjects)
            self._said.doubtful.update(self._voters(clause.unclear))
            for voter in subjects:
                self._book(voter, card, self._owners_for(voter, card, owners, subjects), clause)
            if clause.marks.get("who") in _GROUPS:
                groups.append((clause, card, owners))
            # Whom a "he" or a "who" in the next clause would mean.
            if clause.excepted:
                subjects = self._voters(clause.excepted)
            elif "owner_first" in clause.marks:
                subjects = [seat for seat in map(self._roster.voter, owners) if seat]
        # "Everyone found it, but Leo picked Mia's": those who are named come before any group.
        for clause, card, owners in groups:
            self._book_exceptions(clause, card, owners)
        for clause, card, owners in sorted(groups, key=lambda group: group[0].marks["who"] != "everyone"):
            self._book_group(clause, card, owners)
        self._book_non_finders()
        self._book_other_finders()
        self._doubt_contradictions(groups)
        return self._tidied()

    def _find_speaker(self) -> Seat | None:
        """Who "I" is: the one who was asked, or the only voter who is not named."""
        if not any("me" in clause.marks for clause in self._clauses):
            return None
        named = {
            self._roster.voter_named(person.name)
            for clause in self._clauses
            for person in clause.voters + clause.unclear
        }
        if self._context.about and self._context.about not in named:
            return self._context.about
        if any(clause.marks.get("who") in _GROUPS for clause in self._clauses):
            return None
        left = [seat for seat in self._roster.voters if seat not in named and not self._settled(seat)]
        return left[0] if len(left) == 1 else None

    def _card(
        self, clause: Clause, earlier: str, earlier_owners: list[Seat], subjects: list[Seat]
    ) -> tuple[str, list[Seat]]:
        """The kind of card that the clause is about, and its owners. It may lean on the clause before."""
        card = "mine" if "mine" in clause.marks else clause.marks.get("card", "named")
        owners = [self._owner(person.name) for person in clause.owners]
        about_finding = earlier in ("teller", "missed") and not earlier_owners
        match card:
            case "same" if clause is not self._clauses[0]:
                return earlier, earlier_owners
            case "same" | "did" if about_finding and self._context.asked != "whose":
                return "teller", []
            case "didnt" if about_finding:
                return "missed", []
            case "theirs" if len(subjects) == 1:
                return "named", list(subjects)
            case "pronoun" if len(subjects) == 1 and clause.marks.get("who") in _GROUPS:
                return "named", list(subjects)
            case "mine" if self._speaker:
                return "named", [self._speaker, *owners]
            case "same" | "did" | "didnt" | "theirs" | "mine" | "pronoun" | "unknown":
                return "unknown", []
        if owners == [self._roster.teller] and card == "named":
            return "teller", []
        return card, owners

    def _subjects(self, clause: Clause, earlier: list[Seat]) -> list[Seat]:
        subjects = self._voters(clause.voters)
        who = clause.marks.get("who")
        if "they" in clause.marks:
            subjects += earlier
            self._someone_unknown |= not earlier
        if "me" in clause.marks:
            if self._speaker and who not in _GROUPS:
                subjects.append(self._speaker)
            else:
                self._someone_unknown = True
        return list(dict.fromkeys(subjects))

    def _owners_for(self, voter: Seat, card: str, owners: list[Seat], subjects: list[Seat]) -> list[Seat]:
        match card:
            case "each_other" if len(subjects) == 2:
                return [other for other in subjects if other != voter]
            case "each_other":
                return []
            case "own":
                return [voter]
            case "teller":
                return [self._roster.teller, *owners]
        return owners

    def _book(self, voter: Seat, card: str, owners: list[Seat], clause: Clause) -> None:
        said, roster = self._said, self._roster
        if card == "none":
            said.absent.add(voter)
            return
        if card == "missed" and not owners:
            said.missed.add(voter)
            return
        if "extra" in clause.marks and roster.most_votes > 1:
            self._extra[voter] = clause.marks["extra"]
        chosen = tuple(dict.fromkeys((*self._standing(voter, clause), *owners)))
        if not owners or not set(owners) <= set(roster.playing):
            said.doubtful.add(voter)
            if "not" in clause.marks:
                self._denied.add(voter)
        elif voter in chosen and voter not in roster.partners:
            self._flawed("own_card", voter)
        elif len(chosen) > roster.most_votes:
            self._flawed("too_many", voter)
        else:
            said.votes[voter] = chosen
            said.doubtful -= self._denied & {voter}

    def _standing(self, voter: Seat, clause: Clause) -> tuple[Seat, ...]:
        """The votes that this clause adds to."""
        if "fix" in clause.marks:
            return ()
        if voter in self._said.votes:
            return self._said.votes[voter]
        adds = "extra" in clause.marks or self._context.asked == "seconds"
        if adds and self._roster.most_votes > 1:
            return self._context.sheet.votes.get(voter, ())[:1]
        return ()

    def _book_exceptions(self, clause: Clause, card: str, owners: list[Seat]) -> None:
        for voter in self._voters(clause.excepted):
            if clause.marks["who"] in ("nobody", "nobody_else"):
                self._book(voter, card, self._owners_for(voter, card, owners, []), clause)
            elif card == "teller":
                self._said.missed.add(voter)
            elif card == "missed":
                self._book(voter, "teller", [self._roster.teller], clause)

    def _book_group(self, clause: Clause, card: str, owners: list[Seat]) -> None:
        who = clause.marks["who"]
        if not self._may_infer():
            return
        left_out = self._voters(clause.excepted)
        members = [seat for seat in self._unmentioned() if seat not in left_out]
        if who == "everyone" and card == "teller":
            members += [seat for seat in self._extra if seat not in left_out]
        if who not in ("everyone", "nobody"):
            doubtful = self._context.sheet.doubtful
            members = [seat for seat in members if not self._settled(seat) and seat not in doubtful]
        if who in ("nobody", "nobody_else"):
            if card == "teller":
                self._said.missed.update(members)
            return
        if card == "teller":
            missed = set(self._said.missed)
            if who != "everyone":
                missed |= self._context.sheet.missed
            members = [seat for seat in members if seat not in missed]
        members = [seat for seat in members if seat not in owners]
        if len(members) != _COUNTS.get(who, len(members)):
            self._said.flaw = ("miscount", self._roster.teller)
            return
        for voter in members:
            self._book(voter, card, self._owners_for(voter, card, owners, members), clause)

    def _book_non_finders(self) -> None:
        """After "only Ben found it", or an answer to "Who found it?", the others did not."""
        said = self._said
        teller = self._roster.teller
        only = any("only" in c.marks and c.marks.get("card") == "teller" for c in self._clauses)
        found = any(teller in owners for owners in said.votes.values())
        if found and (only or self._context.asked == "found") and self._may_infer():
            said.missed.update(seat for seat in self._unmentioned() if not self._settled(seat))

    def _book_other_finders(self) -> None:
        """After "only Leo got it wrong", the others found it."""
        said = self._said
        only = [c for c in self._clauses if "only" in c.marks and c.marks.get("card") == "missed"]
        if only and said.missed and self._may_infer():
            for voter in self._unmentioned():
                if voter not in said.missed and not self._settled(voter):
                    self._book(voter, "teller", [self._roster.teller], only[0])

    def _doubt_contradictions(self, groups: list[tuple[Clause, str, list[Seat]]]) -> None:
        """In "Nobody found it, Ben picked that", something was misheard, unless it is put as a correction."""
        for clause, card, owners in groups:
            if clause.marks["who"] != "nobody":
                continue
            later = self._clauses[self._clauses.index(clause) + 1 :]
            if any(other.marks.keys() & {"only", "fix"} for other in later):
                continue
            excepted = self._voters(clause.excepted)
            for voter, chosen in self._said.votes.items():
                unchosen = self._owners_for(voter, card, owners, [])
                if voter not in excepted and set(chosen) & set(unchosen):
                    self._said.doubtful.add(voter)

    def _tidied(self) -> Said:
        said, roster = self._said, self._roster
        for voter in said.missed & said.votes.keys():
            if roster.teller in said.votes[voter]:
                self._flawed("too_many", voter)
        for voter, how in self._extra.items():
            if how == "second" and len(said.votes.get(voter, ())) < 2:
                said.doubtful.add(voter)
        said.votes = {voter: owners for voter, owners in said.votes.items() if voter not in said.doubtful}
        said.missed -= said.votes.keys() | said.doubtful
        return said

    def _may_infer(self) -> bool:
        """Whether anything follows for those who were not named."""
        return not (self._said.flaw or self._someone_unknown)

    def _unmentioned(self) -> list[Seat]:
        said = self._said
        mentioned = said.votes.keys() | said.absent | said.doubtful
        return [seat for seat in self._roster.voters if seat not in mentioned]

    def _settled(self, seat: Seat) -> bool:
        return seat in self._context.sheet.votes or seat in self._context.sheet.absent

    def _voters(self, people: list[Named]) -> list[Seat]:
        voters = []
        for person in people:
            seat = self._owner(person.name)
            voter = self._roster.voter(seat)
            if voter:
                voters.append(voter)
            elif seat in self._roster.playing:
                self._said.flaw = ("teller_votes", seat)
        return voters

    def _owner(self, name: str) -> Seat:
        seat = self._roster.seats.get(name, "")
        if seat not in self._roster.playing:
            self._said.flaw = ("not_playing", seat)
        return seat

    def _check_teller(self, name: str) -> None:
        self._said.names_teller = True
        if self._roster.seats.get(name) != self._roster.teller:
            self._said.flaw = ("other_teller", self._roster.teller)

    def _flawed(self, kind: FlawKind, voter: Seat) -> None:
        self._said.flaw = (kind, voter)
        self._said.doubtful.add(voter)
