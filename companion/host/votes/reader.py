"""Folds one utterance into the round's sheet, a clause at a time. What it leaves open is never guessed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from companion.game.state import Seat
from companion.host.votes import asides, duo
from companion.host.votes.clauses import Clause, Named, clauses_of
from companion.host.votes.roster import Roster
from companion.host.votes.sheet import Latest, Sheet
from voices.heard import OtherWords, Piece, Sureness, weakest

#: Why a report cannot be true of the round.
FlawKind = Literal["teller_votes", "own_card", "not_playing", "too_many", "other_teller", "miscount"]
_COUNTS = {"two": 2, "three": 3, "four": 4}


@dataclass(frozen=True)
class Context:
    roster: Roster
    language: str
    sheet: Sheet = field(default_factory=Sheet)
    #: The question that is being answered, and whom it is about.
    asked: str | None = None
    about: Seat | None = None
    #: Who is speaking, where they have said so.
    speaker: Seat | None = None
    #: Whether the sheet is that of the round that was scored last.
    scored: bool = False


@dataclass
class Reading:
    sheet: Sheet
    #: The voters of whom it says anything, new or not.
    concerns: set[Seat] = field(default_factory=set)
    flaw: tuple[FlawKind, Seat] | None = None
    #: Whether it was put as a correction, and whether it names the storyteller.
    fix: bool = False
    names_teller: bool = False
    #: Whether it ends by taking everything back, and whether it only asks.
    withdrawn: bool = False
    is_question: bool = False
    #: Names that are nobody's at the table, and whether an "I" or a "mine" could not be placed.
    strangers: list[str] = field(default_factory=list)
    needs_speaker: bool = False


def read(pieces: Sequence[Piece], context: Context) -> Reading:
    said = clauses_of(pieces, context.roster, finders_asked=context.asked == "found")
    said = list(_of_this_round(_joined_up(said, context.language), context.scored))
    clauses = [clause for clause in said if isinstance(clause, Clause)]
    if clauses and all(clause.is_question for clause in clauses):
        return Reading(context.sheet, is_question=True)
    is_told = not context.roster.mutual or duo.put_names_in(
        clauses, context.roster, context.speaker, context.about
    )
    if context.about and clauses:
        _doubt_the_first_name(clauses[0], context)
    # What follows for those who are not named depends on all of it, so that is found out first.
    trial = _Fold(said, context, inference="sure")
    reading = (trial if trial.inference == "sure" else _Fold(said, context, trial.inference)).reading
    reading.needs_speaker |= not is_told
    return reading


def _joined_up(said: list[Clause | OtherWords], language: str) -> list[Clause | OtherWords]:
    """A last "no, wait" belongs to the clause that follows it, and so does a "maybe"."""
    kept: list[Clause | OtherWords] = []
    for item in said:
        before = kept[-1] if kept else None
        if isinstance(item, Clause) and isinstance(before, Clause) and before.is_only_oops:
            item.marks["oops"] = before.marks["oops"]
            kept.pop()
        elif (
            isinstance(item, Clause)
            and isinstance(before, OtherWords)
            and asides.read(before, language).hedges
        ):
            item.doubt()
        kept.append(item)
    return kept


def _of_this_round(said: list[Clause | OtherWords], scored: bool) -> Iterator[Clause | OtherWords]:
    """ "Last round" and "this time" hold until the other is said."""
    own = round = "last" if scored else "this"
    for item in said:
        round = item.marks.get("round", round) if isinstance(item, Clause) else round
        if round == own or not isinstance(item, Clause):
            yield item


def _doubt_the_first_name(clause: Clause, context: Context) -> None:
    """In "Mia, and Leo picked Ben's", the first name may be the answer about someone else."""
    named = {context.roster.voter_named(person.name) for person in clause.voters}
    if clause.leads and len(clause.voters) > 1 and context.about not in named:
        clause.unclear.append(clause.voters.pop(0))


class _Fold:
    def __init__(self, said: list[Clause | OtherWords], context: Context, inference: Sureness) -> None:
        #: How sure it is who "the rest" are.
        self.inference = inference
        self._context, self._roster, self._sheet = context, context.roster, context.sheet
        self._clauses = [clause for clause in said if isinstance(clause, Clause)]
        self._asides = [
            asides.read(words, context.language) for words in said if isinstance(words, OtherWords)
        ]
        self._speaker = context.speaker or self._find_speaker()
        #: Those with a vote that was given as an extra one, and how it was put.
        self._extra: dict[Seat, str] = {}
        #: Those who have been named so far, and the cards that nobody is said to have chosen.
        self._named: set[Seat] = set()
        self._unchosen: set[Seat] = set()
        self._subjects = [context.about] if context.about else []
        first = self._clauses[0].marks if self._clauses else {}
        self.reading = Reading(context.sheet, fix=bool(first.keys() & {"fix", "oops"}))
        # The first name of "... and Mia found it" may have been lost.
        is_headless = first.get("link") == "and" and not (context.sheet.latest or context.about)
        if is_headless or any(aside.tells_of_votes for aside in self._asides):
            self._infer_at_most("near")
        for index, item in enumerate(said):
            if isinstance(item, Clause):
                self._take(item, [later for later in said[index + 1 :] if isinstance(later, Clause)])
            elif len(said) == 1:
                self._doubt_whom_it_names()
            elif index:
                self._hear_aside(asides.read(item, context.language))
        self._close()

    def _take(self, clause: Clause, later: list[Clause]) -> None:
        marks = clause.marks
        self.reading.withdrawn = False
        if clause.is_question:
            clause.doubt()
        if "withdraw" in marks:
            self._withdraw(marks["withdraw"], later)
        elif "teller" in marks:
            self.reading.names_teller = True
            if self._roster.seats.get(marks["teller"]) != self._roster.teller:
                self._flawed("other_teller", self._roster.teller)
        elif clause.is_only_oops:
            self._sheet = self._sheet.to_confirm(*self._latest.voters)
        elif "aside" not in marks:
            self._take_votes(clause, later)

    def _take_votes(self, clause: Clause, later: list[Clause]) -> None:
        card, owners, sureness = self._card(clause)
        voters, who = self._voters_of(clause), clause.marks.get("who")
        excepted = self._voters(clause.excepted)
        if "oops" in clause.marks:
            self._correct(clause, {*voters, *excepted}, card, owners)
        for voter in self._voters(clause.unclear):
            self._write(voter, self._sheet.with_doubt(voter))
        if self._has_lost_a_name(clause, card, owners, voters):
            self._infer_at_most("unsure")
            card, owners = "teller", [self._roster.teller]
            voters = {} if "they" in clause.marks else voters
        for voter, own in voters.items():
            chosen = _owners_for(voter, card, owners, list(voters))
            self._book(voter, card, chosen, weakest((sureness, own)), clause)
        self._named |= {*voters, *excepted}
        denied = who in ("nobody", "nobody_else") or ("leans" in clause.marks and self._latest.denied)
        members = self._members(clause, card, owners, later) if who else []
        for voter in members:
            self._book_member(voter, card, _owners_for(voter, card, owners, members), sureness, clause)
        for voter, own in excepted.items():
            self._book_exception(voter, card, owners, weakest((sureness, own)), clause, denied)
        if denied and who:
            self._unchosen.update(owners)
        if "only" in clause.marks or (self._context.asked == "found" and card == "teller"):
            self._book_the_others(card, sureness, clause, later)
        concerned = (*voters, *members, *excepted)
        self._sheet = replace(
            self._sheet, latest=Latest(concerned, card, tuple(owners), denied, bool(who), sureness == "sure")
        )
        # Whom a "he" or a "who" in the next clause would mean.
        by_owner = [
            seat for seat in map(self._roster.voter, owners) if seat and "owner_first" in clause.marks
        ]
        self._subjects = list(excepted) or by_owner or list(voters)

    def _has_lost_a_name(self, clause: Clause, card: str, owners: list[Seat], voters: Iterable[Seat]) -> bool:
        """With one vote each, "Mia found it and picked Ben's" was said of two people."""
        if self._roster.most_votes > 1 or clause.marks.keys() & {"oops", "fix"}:
            return False
        has_just_voted = any(
            voter in self._sheet.votes and voter in self.reading.concerns for voter in voters
        )
        goes_on = "they" in clause.marks and card in ("teller", "named") and has_just_voted
        return goes_on or (clause.marks.get("card") == "teller" and len(owners) > 1)

    # Who, and which card

    @property
    def _latest(self) -> Latest:
        return self._sheet.latest or Latest(owners=(self._roster.teller,))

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
        left = [seat for seat in self._sheet.missing(self._roster) if seat not in named]
        return left[0] if len(left) == 1 else None

    def _card(self, clause: Clause) -> tuple[str, list[Seat], Sureness]:
        """The kind of card that the clause is about, and its owners. It may lean on the clause before."""
        teller, latest = self._roster.teller, self._latest
        card = "mine" if "mine" in clause.marks else clause.marks.get("card", "named")
        owners = [self._seat(person) for person in clause.owners]
        sureness = weakest((clause.sureness, *(person.sureness for person in clause.owners)))
        is_first = clause is self._clauses[0]
        about_finding = latest.card in ("teller", "missed")
        if "leans" in clause.marks:
            card = "same" if self._sheet.latest else "unknown"
        match card:
            case "same" if self._sheet.latest:
                # Several may speak up, and not only whoever was asked.
                if (is_first and "me" in clause.marks) or not latest.sure:
                    sureness = weakest((sureness, "near"))
                card = "missed" if latest.denied and "leans" not in clause.marks else latest.card
                return card, list(latest.owners), sureness
            case "same" | "did" if about_finding and not (is_first and self._context.asked == "whose"):
                return "teller", [teller], sureness
            case "didnt" if about_finding:
                return "missed", [], sureness
            case "theirs" if len(self._subjects) == 1:
                owners = list(self._subjects)
            case "pronoun" if len(self._subjects) == 1 and "who" in clause.marks:
                owners = list(self._subjects)
            case "mine" if self._speaker:
                owners.append(self._speaker)
            case "teller":
                owners = list(dict.fromkeys((teller, *owners)))
            case "same" | "did" | "didnt" | "theirs" | "mine" | "pronoun" | "unknown":
                self.reading.needs_speaker |= card == "mine"
                return "unknown", [], sureness
            case "missed" | "none" | "own" | "each_other" if not owners:
                return card, [], sureness
        if not all(owners):
            return "unknown", [], sureness
        return "teller" if owners == [teller] else "named", [seat for seat in owners if seat], sureness

    def _voters_of(self, clause: Clause) -> dict[Seat, Sureness]:
        voters = self._voters(clause.voters)
        if "they" in clause.marks:
            # One who was only nearly caught is no surer for being called "he".
            is_answer = clause is self._clauses[0]
            voters |= {
                s: "near" if s in self._sheet.nearly and not is_answer else "sure" for s in self._subjects
            }
            if not self._subjects:
                self._infer_at_most("unsure")
        if "me" in clause.marks:
            speaker = self._speaker and self._roster.voter(self._speaker)
            if speaker and "who" in clause.marks:
                clause.excepted.append(Named(self._roster.name_of(speaker)))
            elif speaker:
                voters[speaker] = "sure"
            else:
                self.reading.needs_speaker |= self._speaker is None
                self._infer_at_most("unsure")
        return voters

    def _voters(self, people: Iterable[Named]) -> dict[Seat, Sureness]:
        voters: dict[Seat, Sureness] = {}
        for person in people:
            seat = self._seat(person)
            voter = self._roster.voter(seat or "")
            self._infer_at_most(person.sureness if voter else "unsure")
            if voter:
                voters[voter] = person.sureness
            elif seat:
                self._flawed("teller_votes", seat)
        return voters

    def _seat(self, person: Named) -> Seat:
        """Empty for one who has no card on the table, and where the sound does not bear the name out."""
        seat = self._roster.seats.get(person.name, "")
        if person.sureness == "sure" and not seat and person.name not in self.reading.strangers:
            self.reading.strangers.append(person.name)
        if person.sureness == "unsure" or not seat:
            return ""
        if seat not in self._roster.playing:
            self._flawed("not_playing", seat)
            return ""
        return seat

    def _members(self, clause: Clause, card: str, owners: list[Seat], later: list[Clause]) -> list[Seat]:
        """Those who are named come before any group, as in "Everyone found it, but Leo picked Mia's"."""
        who, sheet = clause.marks["who"], self._sheet
        if self.inference == "unsure":
            return []
        members = [s for s in self._unnamed(clause, later) if s not in owners or self._roster.mutual]
        if who not in ("everyone", "nobody"):
            left_out = sheet.spoken_of - (set() if card == "teller" else sheet.missed)
            members = [seat for seat in members if seat not in left_out]
        if len(members) != _COUNTS.get(who, len(members)):
            self._flawed("miscount", self._roster.teller)
            return []
        return members

    def _unnamed(self, clause: Clause, later: list[Clause]) -> list[Seat]:
        named = self._named - self._extra.keys()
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
        open_to = self._sheet.missed if clause.marks.get("card") != "teller" else set()
        left_out = {self._roster.voter_named(person.name) for person in clause.excepted}
        return [seat for seat in self._roster.voters if seat not in (named - open_to) | left_out]

    # Writing it down

    def _book(self, voter: Seat, card: str, owners: list[Seat], sureness: Sureness, clause: Clause) -> None:
        sheet, roster = self._sheet, self._roster
        if card == "teller" and roster.mutual:
            owners = [roster.sought_by(voter)]
        if "extra" in clause.marks and roster.most_votes > 1:
            self._extra[voter] = clause.marks["extra"]
        chosen = tuple(dict.fromkeys((*self._standing(voter, clause), *owners)))
        contradicts = self._unchosen & set(owners) and not clause.marks.keys() & {"only", "fix", "oops"}
        if card == "missed" and sureness != "unsure":
            sheet = sheet.with_miss(voter, roster, sure=sureness == "sure")
        elif card == "none" and sureness == "sure":
            sheet = sheet.with_absence(voter)
        elif not owners or sureness == "unsure":
            sheet = sheet.with_doubt(voter)
        elif voter in chosen and voter not in roster.partners:
            self._flawed("own_card", voter)
            sheet = sheet.with_doubt(voter)
        elif len(chosen) > roster.most_votes:
            self._flawed("too_many", voter)
            sheet = sheet.with_doubt(voter)
        else:
            is_sure = (
                sureness == "sure"
                and not contradicts
                and (len(chosen) == len(owners) or voter in sheet.votes)
            )
            sheet = sheet.with_vote(voter, chosen, sure=is_sure)
        self._write(voter, sheet)

    def _standing(self, voter: Seat, clause: Clause) -> tuple[Seat, ...]:
        """The votes that this clause adds to. With one vote each, the last word stands."""
        if self._roster.most_votes == 1 or clause.marks.keys() & {"fix", "oops"}:
            return ()
        earlier = self._sheet.votes.get(voter) or self._sheet.nearly.get(voter, ())
        if voter in self.reading.concerns:
            return earlier
        return earlier[:1] if "extra" in clause.marks or self._context.asked == "seconds" else ()

    def _book_member(
        self, voter: Seat, card: str, owners: list[Seat], sureness: Sureness, clause: Clause
    ) -> None:
        sureness = self._inferred(voter, sureness)
        if clause.marks["who"] not in ("nobody", "nobody_else"):
            self._book(voter, card, owners, sureness, clause)
        elif card == "teller":
            self._book(voter, "missed", [], sureness, clause)

    def _book_exception(
        self, voter: Seat, card: str, owners: list[Seat], sureness: Sureness, clause: Clause, denied: bool
    ) -> None:
        if denied:
            self._book(voter, card, _owners_for(voter, card, owners, []), sureness, clause)
        elif card == "teller":
            self._book(voter, "missed", [], sureness, clause)
        elif card == "missed":
            self._book(voter, "teller", [self._roster.teller], sureness, clause)
        elif voter in self._latest.voters:
            self._write(voter, self._sheet.with_doubt(voter))

    def _book_the_others(self, card: str, sureness: Sureness, clause: Clause, later: list[Clause]) -> None:
        """After "only Ben found it" the others did not, and after "only Leo got it wrong" they did."""
        if card not in ("teller", "missed") or self.inference == "unsure" or "who" in clause.marks:
            return
        corrects = "only" in clause.marks and self.reading.fix
        for voter in self._unnamed(clause, later):
            if corrects or voter not in self._sheet.spoken_of:
                opposite = ("missed", []) if card == "teller" else ("teller", [self._roster.teller])
                self._book(voter, *opposite, self._inferred(voter, sureness), clause)

    def _inferred(self, voter: Seat, sureness: Sureness) -> Sureness:
        """Whoever the other words name is asked about."""
        is_named = any(voter in map(self._roster.voter_named, aside.names) for aside in self._asides)
        return weakest((sureness, self.inference, "near" if is_named else "sure"))

    def _write(self, voter: Seat, sheet: Sheet) -> None:
        self._sheet = sheet
        self.reading.concerns.add(voter)

    # Second thoughts

    def _correct(self, clause: Clause, voters: set[Seat], card: str, owners: list[Seat]) -> None:
        """ "No, wait" withdraws the clause before it, unless what follows only singles someone out."""
        latest = self._latest
        if (card, tuple(owners)) == (latest.card, latest.owners) and not latest.denied:
            adds = clause.marks.keys() & {"extra", "leans"} or clause.marks.get("card") == "same"
            if "instead" in clause.marks or not adds:
                self._take_back(latest.voters)
        elif "who" in clause.marks:
            self._take_back(latest.voters)
        elif voters.isdisjoint(latest.voters) and not latest.of_many:
            self._sheet = self._sheet.to_confirm(*latest.voters)
            self.reading.concerns.update(latest.voters)

    def _withdraw(self, what: str, later: list[Clause]) -> None:
        if what == "all" or not later:
            self._take_back(self._roster.voters)
            self._sheet = Sheet() if self._context.sheet.latest else self._context.sheet
            self.reading.withdrawn, self.reading.concerns = True, set()
            return
        latest = self._latest
        self._take_back(latest.voters)
        # Unless it is said anew, more than that clause may have been meant.
        named = {self._roster.voter_named(person.name) for person in later[0].voters}
        if named.isdisjoint(latest.voters) and self._card(later[0])[1] != list(latest.owners):
            self._sheet = self._sheet.to_confirm(*self.reading.concerns)

    def _take_back(self, voters: Iterable[Seat]) -> None:
        """A vote that stood before this utterance stands again."""
        for voter in voters:
            earlier = self._context.sheet.votes.get(voter) if voter in self.reading.concerns else None
            sheet = self._sheet.without(voter)
            self._write(voter, sheet.with_vote(voter, earlier) if earlier else sheet)
            self._named.discard(voter)
        self._unchosen.clear()

    def _doubt_whom_it_names(self) -> None:
        named = {self._roster.voter_named(name) for aside in self._asides for name in aside.names}
        for voter in named.intersection(self._latest.voters) if len(self._latest.voters) > 2 else ():
            self._write(voter or "", self._sheet.to_confirm(voter or ""))

    def _hear_aside(self, aside: asides.Aside) -> None:
        """Unread words that may take something back leave it to be asked."""
        named = [seat for seat in map(self._roster.voter_named, aside.subjects) if seat]
        doubted = [*(self._latest.voters if aside.objects else ()), *(named if aside.tells_of_votes else ())]
        self._sheet = self._sheet.to_confirm(*doubted)
        self._subjects = []

    def _close(self) -> None:
        for voter, how in self._extra.items():
            if how == "second" and len(self._sheet.votes.get(voter, ())) < 2:
                self._sheet = self._sheet.with_doubt(voter)
        # Whoever the other words name is not one of "the rest" later either.
        named = {self._roster.voter_named(name) for aside in self._asides for name in aside.names}
        for voter in (
            set(self._roster.voters) & named - self._sheet.spoken_of if self.reading.concerns else ()
        ):
            self._sheet = self._sheet.with_doubt(voter)
        self.reading.sheet = self._sheet

    def _infer_at_most(self, sureness: Sureness) -> None:
        self.inference = weakest((self.inference, sureness))

    def _flawed(self, kind: FlawKind, seat: Seat) -> None:
        self.reading.flaw = (kind, seat)
        self._infer_at_most("unsure")


def _owners_for(voter: Seat, card: str, owners: list[Seat], voters: list[Seat]) -> list[Seat]:
    if card == "each_other":
        return [other for other in voters if other != voter] if len(voters) == 2 else []
    return [voter] if card == "own" else owners
