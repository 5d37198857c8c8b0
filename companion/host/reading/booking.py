"""Writes votes on the sheet: of those who are named, of groups, and of their exceptions."""

from collections.abc import Iterable

from companion.game.state import Seat
from companion.host.reading import asides
from companion.host.reading.clauses import Clause
from companion.host.reading.context import Context, Reading
from voices.heard import Sureness, weakest

_COUNTS = {"two": 2, "three": 3, "four": 4}


class Booking:
    def __init__(self, context: Context, reading: Reading, others: list[asides.Aside]) -> None:
        self._context, self._roster, self._reading, self._asides = context, context.roster, reading, others
        #: Those with a vote that was given as an extra one, and how it was put.
        self.extra: dict[Seat, str] = {}
        #: Those who have been named so far, and the cards that nobody is said to have chosen.
        self.named: set[Seat] = set()
        self.unchosen: set[Seat] = set()

    def members(self, clause: Clause, card: str, owners: list[Seat], later: list[Clause]) -> list[Seat]:
        """Those who are named come before any group, as in "Everyone found it, but Leo picked Mia's"."""
        who, sheet = clause.marks["who"], self._reading.sheet
        if self._reading.inference == "unsure":
            return []
        members = [s for s in self._unnamed(clause, later) if s not in owners or self._roster.mutual]
        if who not in ("everyone", "nobody"):
            left_out = sheet.spoken_of - (set() if card == "teller" else sheet.missed)
            members = [seat for seat in members if seat not in left_out]
        if len(members) != _COUNTS.get(who, len(members)):
            self._reading.flawed("miscount", self._roster.teller)
            return []
        return members

    def _unnamed(self, clause: Clause, later: list[Clause]) -> list[Seat]:
        named = self.named - self.extra.keys()
        if "oops" in clause.marks:
            named = {
                self._roster.voter_named(person.name) or "" for person in clause.voters + clause.excepted
            }
        named |= {
            self._roster.voter_named(person.name) or ""
            for other in later
            if "extra" not in other.marks or self._roster.most_votes == 1
            for person in other.voters + other.unclear
        }
        # One who has merely missed has yet to be given a card.
        open_to = self._reading.sheet.missed if clause.marks.get("card") != "teller" else set()
        left_out = {self._roster.voter_named(person.name) for person in clause.excepted}
        return [seat for seat in self._roster.voters if seat not in (named - open_to) | left_out]

    def book(self, voter: Seat, card: str, owners: list[Seat], sureness: Sureness, clause: Clause) -> None:
        sheet, roster = self._reading.sheet, self._roster
        if card == "teller" and roster.mutual:
            owners = [roster.sought_by(voter)]
        if "extra" in clause.marks and roster.most_votes > 1:
            self.extra[voter] = clause.marks["extra"]
        chosen = tuple(dict.fromkeys((*self._standing(voter, clause), *owners)))
        contradicts = self.unchosen & set(owners) and not clause.marks.keys() & {"only", "fix", "oops"}
        if card == "missed" and sureness != "unsure":
            sheet = sheet.with_miss(voter, roster, sure=sureness == "sure")
        elif card == "none" and sureness == "sure":
            sheet = sheet.with_absence(voter)
        elif not owners or sureness == "unsure":
            sheet = sheet.with_doubt(voter)
        elif voter in chosen and voter not in roster.partners:
            self._reading.flawed("own_card", voter)
            sheet = sheet.with_doubt(voter)
        elif len(chosen) > roster.most_votes:
            self._reading.flawed("too_many", voter)
            sheet = sheet.with_doubt(voter)
        else:
            is_sure = (
                sureness == "sure"
                and not contradicts
                and (len(chosen) == len(owners) or voter in sheet.votes)
            )
            sheet = sheet.with_vote(voter, chosen, sure=is_sure)
        self._reading.write(voter, sheet)

    def _standing(self, voter: Seat, clause: Clause) -> tuple[Seat, ...]:
        """The votes that this clause adds to. With one vote each, the last word stands."""
        if self._roster.most_votes == 1 or clause.marks.keys() & {"fix", "oops"}:
            return ()
        earlier = self._reading.sheet.votes.get(voter) or self._reading.sheet.nearly.get(voter, ())
        if voter in self._reading.concerns:
            return earlier
        return earlier[:1] if "extra" in clause.marks or self._context.asked == "seconds" else ()

    def book_member(
        self, voter: Seat, card: str, owners: list[Seat], sureness: Sureness, clause: Clause
    ) -> None:
        sureness = self._inferred(voter, sureness)
        if clause.marks["who"] not in ("nobody", "nobody_else"):
            self.book(voter, card, owners, sureness, clause)
        elif card == "teller":
            self.book(voter, "missed", [], sureness, clause)

    def book_exception(
        self, voter: Seat, card: str, owners: list[Seat], sureness: Sureness, clause: Clause, denied: bool
    ) -> None:
        if denied:
            self.book(voter, card, owners_for(voter, card, owners, []), sureness, clause)
        elif card == "teller":
            self.book(voter, "missed", [], sureness, clause)
        elif card == "missed":
            self.book(voter, "teller", [self._roster.teller], sureness, clause)
        elif voter in self._reading.latest(self._roster).voters:
            self._reading.write(voter, self._reading.sheet.with_doubt(voter))

    def book_the_others(self, card: str, sureness: Sureness, clause: Clause, later: list[Clause]) -> None:
        """After "only Ben found it" the others did not, and after "only Leo got it wrong" they did."""
        if card not in ("teller", "missed") or self._reading.inference == "unsure" or "who" in clause.marks:
            return
        corrects = "only" in clause.marks and self._reading.fix
        for voter in self._unnamed(clause, later):
            if corrects or voter not in self._reading.sheet.spoken_of:
                opposite = ("missed", []) if card == "teller" else ("teller", [self._roster.teller])
                self.book(voter, *opposite, self._inferred(voter, sureness), clause)

    def _inferred(self, voter: Seat, sureness: Sureness) -> Sureness:
        """Whoever the other words name is asked about."""
        is_named = any(voter in map(self._roster.voter_named, aside.names) for aside in self._asides)
        return weakest((sureness, self._reading.inference, "near" if is_named else "sure"))

    def take_back(self, voters: Iterable[Seat]) -> None:
        """A vote that stood before this utterance stands again."""
        for voter in voters:
            earlier = self._context.sheet.votes.get(voter) if voter in self._reading.concerns else None
            sheet = self._reading.sheet.without(voter)
            self._reading.write(voter, sheet.with_vote(voter, earlier) if earlier else sheet)
            self.named.discard(voter)
        self.unchosen.clear()


def owners_for(voter: Seat, card: str, owners: list[Seat], voters: list[Seat]) -> list[Seat]:
    if card == "each_other":
        return [other for other in voters if other != voter] if len(voters) == 2 else []
    return [voter] if card == "own" else owners
