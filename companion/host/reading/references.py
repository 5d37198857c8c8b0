"""Whom a clause means, and which card: by name, or by "I", "she", "it" and "the same"."""

from collections.abc import Iterable

from companion.game.state import Seat
from companion.host.reading.clauses import Clause, Named
from companion.host.reading.context import Context, Reading
from voices.heard import Sureness, weakest


class References:
    def __init__(self, clauses: list[Clause], context: Context, reading: Reading) -> None:
        self._clauses, self._context, self._roster, self._reading = clauses, context, context.roster, reading
        self._speaker = context.speaker or self._find_speaker()
        #: Whom a "he" or a "who" would mean.
        self.subjects = [context.about] if context.about else []

    def _find_speaker(self) -> Seat | None:
        """Who "I" is: the one who was asked, or the only voter who is not named."""
        if not any("me" in clause.marks for clause in self._clauses):
            return None
        people = [person for clause in self._clauses for person in clause.voters + clause.unclear]
        named = {self._roster.voter_named(person.name) for person in people}
        if self._context.about and self._context.about not in named:
            return self._context.about
        in_doubt = None in named or any(person.sureness != "sure" for person in people)
        if in_doubt or any("who" in clause.marks for clause in self._clauses):
            return None
        left = [seat for seat in self._reading.sheet.missing(self._roster) if seat not in named]
        return left[0] if len(left) == 1 else None

    def card(self, clause: Clause) -> tuple[str, list[Seat], Sureness]:
        """The kind of card that the clause is about, and its owners. It may lean on the clause before."""
        teller, latest = self._roster.teller, self._reading.latest(self._roster)
        card = "mine" if "mine" in clause.marks else clause.marks.get("card", "named")
        owners = [self._seat(person) for person in clause.owners]
        sureness = weakest((clause.sureness, *(person.sureness for person in clause.owners)))
        is_first = clause is self._clauses[0]
        wants_an_owner = is_first and self._context.asked == "whose" and not self._roster.mutual
        about_finding = latest.card in ("teller", "missed") or self._roster.mutual
        if "leans" in clause.marks:
            card = "same" if self._reading.sheet.latest else "unknown"
        match card:
            case "same" if self._reading.sheet.latest:
                # Several may speak up, and not only whoever was asked.
                if (is_first and "me" in clause.marks) or not latest.sure:
                    sureness = weakest((sureness, "near"))
                card = "missed" if latest.denied and "leans" not in clause.marks else latest.card
                return card, list(latest.owners), sureness
            case "same" | "did" if about_finding and not wants_an_owner:
                return "teller", [teller], sureness
            case "didnt" if about_finding:
                return "missed", [], sureness
            case "theirs" if len(self.subjects) == 1:
                owners = list(self.subjects)
            case "pronoun" if len(self.subjects) == 1 and "who" in clause.marks:
                owners = list(self.subjects)
            case "mine" if self._speaker:
                owners.append(self._speaker)
            case "teller":
                owners = list(dict.fromkeys((teller, *owners)))
            case "same" | "did" | "didnt" | "theirs" | "mine" | "pronoun" | "unknown":
                self._reading.needs_speaker |= card == "mine"
                return "unknown", [], sureness
            case "missed" | "none" | "own" | "each_other" if not owners:
                return card, [], sureness
        if not all(owners):
            return "unknown", [], sureness
        return "teller" if owners == [teller] else "named", [seat for seat in owners if seat], sureness

    def take_both_for_they(self, clause: Clause) -> None:
        """After "Mia and Leo missed", "they both" are not the two who are left."""
        missed = [seat for seat in self.subjects if seat in self._reading.sheet.missed]
        if clause.marks.get("who") == "two" and "others" not in clause.marks and len(missed) == 2:
            del clause.marks["who"]
            clause.marks["they"] = "yes"

    def voters_of(self, clause: Clause) -> dict[Seat, Sureness]:
        voters = self.voters(clause.voters)
        if "they" in clause.marks:
            # One who was only nearly caught is no surer for being called "he".
            is_answer = clause is self._clauses[0]
            voters |= {
                s: "near" if s in self._reading.sheet.nearly and not is_answer else "sure"
                for s in self.subjects
            }
            if not self.subjects:
                self._reading.infer_at_most("unsure")
        if "me" in clause.marks:
            speaker = self._speaker and self._roster.voter(self._speaker)
            if speaker and "who" in clause.marks:
                clause.excepted.append(Named(self._roster.name_of(speaker)))
            elif speaker:
                voters[speaker] = "sure"
            else:
                self._reading.needs_speaker |= self._speaker is None
                self._reading.infer_at_most("unsure")
        return voters

    def voters(self, people: Iterable[Named]) -> dict[Seat, Sureness]:
        voters: dict[Seat, Sureness] = {}
        for person in people:
            seat = self._seat(person)
            voter = self._roster.voter(seat or "")
            self._reading.infer_at_most(person.sureness if voter else "unsure")
            if voter:
                voters[voter] = person.sureness
            elif seat:
                self._reading.flawed("teller_votes", seat)
        return voters

    def _seat(self, person: Named) -> Seat:
        """Empty for one who has no card on the table, and where the sound does not bear the name out."""
        seat = self._roster.seats.get(person.name, "")
        if person.sureness == "sure" and not seat and person.name not in self._reading.strangers:
            self._reading.strangers.append(person.name)
        if person.sureness == "unsure" or not seat:
            return ""
        if seat not in self._roster.playing:
            self._reading.flawed("not_playing", seat)
            return ""
        return seat

    def has_lost_a_name(self, clause: Clause, card: str, owners: list[Seat], voters: Iterable[Seat]) -> bool:
        """With one vote each, "Mia found it and picked Ben's" was said of two people."""
        if self._roster.most_votes > 1 or clause.marks.keys() & {"oops", "fix"}:
            return False
        has_just_voted = any(
            voter in self._reading.sheet.votes and voter in self._reading.concerns for voter in voters
        )
        goes_on = "they" in clause.marks and card in ("teller", "named") and has_just_voted
        return goes_on or (clause.marks.get("card") == "teller" and len(owners) > 1)
