"""Folds one utterance into the round's sheet, a clause at a time. What it leaves open is never guessed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from companion.game.state import Seat
from companion.host.reading import asides, duo
from companion.host.reading.booking import Booking, owners_for
from companion.host.reading.clauses import Clause, clauses_of
from companion.host.reading.context import Context, Reading
from companion.host.reading.references import References
from companion.host.reading.sheet import Latest, Sheet
from voices.heard import OtherWords, Piece, Sureness, weakest


def read(pieces: Sequence[Piece], context: Context) -> Reading:
    said = clauses_of(pieces, context.roster, finders_asked=context.asked == "found")
    said = list(_of_this_round(_joined_up(said, context.language), context.scored))
    clauses = [clause for clause in said if isinstance(clause, Clause)]
    if _only_asks(clauses):
        return Reading(context.sheet, is_question=True)
    is_told = not context.roster.mutual or duo.put_names_in(
        clauses, context.roster, context.speaker, context.about
    )
    if context.about and clauses:
        _doubt_the_first_name(clauses[0], context)
    # What follows for those who are not named depends on all of it, so that is found out first.
    reading = _Fold(said, context, inference="sure").reading
    if reading.inference != "sure":
        reading = _Fold(said, context, reading.inference).reading
    reading.needs_speaker |= not is_told
    return reading


def _only_asks(clauses: list[Clause]) -> bool:
    """A voice may also rise at the end of a list, or of an afterthought. Those are put back to the table."""
    return len(clauses) == 1 and clauses[0].is_question and not clauses[0].marks.keys() & {"leans", "oops"}


def _joined_up(said: list[Clause | OtherWords], language: str) -> list[Clause | OtherWords]:
    """A last "no, wait" belongs to the clause that follows it, and so does a "maybe"."""
    kept: list[Clause | OtherWords] = []
    for item in said:
        before = kept[-1] if kept else None
        if isinstance(item, Clause) and isinstance(before, Clause) and before.is_only_oops:
            item.marks["oops"] = before.marks["oops"]
            kept.pop()
        elif isinstance(item, Clause) and isinstance(before, OtherWords):
            aside = asides.read(before, language)
            if aside.hedges:
                item.doubt()
            if aside.lacks_a_name and item.leads and "link" not in item.marks and len(item.voters) > 1:
                item.unclear.append(item.voters.pop(0))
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


def _doubt_further_finders(later: list[Clause]) -> None:
    """After "only Ben found it", another who found it was misheard, unless that is put as a correction."""
    for clause in takewhile(lambda clause: not clause.marks.keys() & {"oops", "fix", "withdraw"}, later):
        if clause.marks.get("card") == "teller" and clause.voters and "extra" not in clause.marks:
            clause.doubt()


class _Fold:
    def __init__(self, said: list[Clause | OtherWords], context: Context, inference: Sureness) -> None:
        self._context, self._roster = context, context.roster
        clauses = [clause for clause in said if isinstance(clause, Clause)]
        self._asides = [
            asides.read(words, context.language) for words in said if isinstance(words, OtherWords)
        ]
        first = clauses[0].marks if clauses else {}
        self.reading = Reading(context.sheet, fix=bool(first.keys() & {"fix", "oops"}), inference=inference)
        self._who = References(clauses, context, self.reading)
        self._pad = Booking(context, self.reading, self._asides)
        # The first name of "... and Mia found it" may have been lost.
        is_headless = first.get("link") == "and" and not (context.sheet.latest or context.about)
        # "The rest" may take in someone whose name was misheard a moment ago.
        follows_a_doubt = first.get("link") == "and" and bool(context.sheet.nearly or context.sheet.doubtful)
        if is_headless or follows_a_doubt or any(aside.tells_of_votes for aside in self._asides):
            self.reading.infer_at_most("near")
        each_aside = iter(self._asides)
        for index, item in enumerate(said):
            if isinstance(item, Clause):
                self._take(item, [later for later in said[index + 1 :] if isinstance(later, Clause)])
                continue
            aside = next(each_aside)
            if index or (aside.objects and aside.names and not clauses):
                self._hear_aside(aside)
            elif len(said) == 1:
                self._doubt_whom_it_names()
        self._close()
        self._doubt_the_group()
        self._doubt_a_list_that_was_cut(clauses)

    @property
    def _latest(self) -> Latest:
        return self.reading.latest(self._roster)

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
                self.reading.flawed("other_teller", self._roster.teller)
        elif clause.is_only_oops:
            self.reading.sheet = self.reading.sheet.to_confirm(*self._latest.voters)
        elif "aside" not in marks:
            self._take_votes(clause, later)

    def _take_votes(self, clause: Clause, later: list[Clause]) -> None:
        self._who.take_both_for_they(clause)
        card, owners, sureness = self._who.card(clause)
        voters, who = self._who.voters_of(clause), clause.marks.get("who")
        excepted = self._who.voters(clause.excepted)
        if "oops" in clause.marks:
            self._correct(clause, {*voters, *excepted}, card, owners)
        for voter in self._who.voters(clause.unclear):
            self.reading.write(voter, self.reading.sheet.with_doubt(voter))
        if self._who.has_lost_a_name(clause, card, owners, voters):
            self.reading.infer_at_most("unsure")
            card, owners = "teller", [self._roster.teller]
            voters = {} if "they" in clause.marks else voters
        for voter, own in voters.items():
            chosen = owners_for(voter, card, owners, list(voters))
            self._pad.book(voter, card, chosen, weakest((sureness, own)), clause)
        self._pad.named |= {*voters, *excepted}
        denied = who in ("nobody", "nobody_else") or ("leans" in clause.marks and self._latest.denied)
        members = self._pad.members(clause, card, owners, later) if who else []
        for voter in members:
            self._pad.book_member(voter, card, owners_for(voter, card, owners, members), sureness, clause)
        for voter, own in excepted.items():
            self._pad.book_exception(voter, card, owners, weakest((sureness, own)), clause, denied)
        if denied and who:
            self._pad.unchosen.update(owners)
        if "only" in clause.marks and card == "teller":
            _doubt_further_finders(later)
        if "only" in clause.marks or (self._context.asked == "found" and card == "teller"):
            self._pad.book_the_others(card, sureness, clause, later)
        concerned = (*voters, *members, *excepted)
        self.reading.sheet = replace(
            self.reading.sheet,
            latest=Latest(concerned, card, tuple(owners), denied, bool(who), sureness == "sure"),
        )
        by_owner = [
            seat for seat in map(self._roster.voter, owners) if seat and "owner_first" in clause.marks
        ]
        self._who.subjects = list(excepted) or by_owner or list(voters)

    def _correct(self, clause: Clause, voters: set[Seat], card: str, owners: list[Seat]) -> None:
        """ "No, wait" withdraws the clause before it, unless what follows only singles someone out."""
        latest = self._latest
        if (card, tuple(owners)) == (latest.card, latest.owners) and not latest.denied:
            adds = clause.marks.keys() & {"extra", "leans"} or clause.marks.get("card") == "same"
            if "instead" in clause.marks or not adds:
                self._pad.take_back(latest.voters)
        elif "who" in clause.marks:
            self._pad.take_back(latest.voters)
        elif voters.isdisjoint(latest.voters) and not latest.of_many:
            self.reading.sheet = self.reading.sheet.to_confirm(*latest.voters)
            self.reading.concerns.update(latest.voters)

    def _withdraw(self, what: str, later: list[Clause]) -> None:
        if what == "all" or not later:
            self._pad.take_back(self._roster.voters)
            self.reading.sheet = Sheet() if self._context.sheet.latest else self._context.sheet
            self.reading.withdrawn, self.reading.concerns = True, set()
            return
        latest = self._latest
        self._pad.take_back(latest.voters)
        # Unless it is said anew, more than that clause may have been meant.
        named = {self._roster.voter_named(person.name) for person in later[0].voters}
        if named.isdisjoint(latest.voters) and self._who.card(later[0])[1] != list(latest.owners):
            self.reading.sheet = self.reading.sheet.to_confirm(*self.reading.concerns)

    def _doubt_whom_it_names(self) -> None:
        named = {self._roster.voter_named(name) for aside in self._asides for name in aside.names}
        for voter in named.intersection(self._latest.voters) if len(self._latest.voters) > 2 else ():
            self.reading.write(voter or "", self.reading.sheet.to_confirm(voter or ""))

    def _hear_aside(self, aside: asides.Aside) -> None:
        """Unread words that may take something back leave it to be asked."""
        named = [seat for seat in map(self._roster.voter_named, aside.subjects) if seat]
        doubted = [
            *(self._latest.voters if aside.objects else ()),
            *(named if aside.tells_of_votes else ()),
        ]
        self.reading.sheet = self.reading.sheet.to_confirm(*doubted)
        self._who.subjects = []

    def _close(self) -> None:
        for voter, how in self._pad.extra.items():
            if how == "second" and len(self.reading.sheet.votes.get(voter, ())) < 2:
                self.reading.sheet = self.reading.sheet.with_doubt(voter)
        # Whoever the other words name is not one of "the rest" later either.
        named = {self._roster.voter_named(name) for aside in self._asides for name in aside.names}
        for voter in (
            set(self._roster.voters) & named - self.reading.sheet.spoken_of if self.reading.concerns else ()
        ):
            self.reading.sheet = self.reading.sheet.with_doubt(voter)

    def _doubt_the_group(self) -> None:
        """If an afterthought to "everyone found it" was only half made out, it may be about any of them."""
        before, sheet = self._context.sheet, self.reading.sheet
        # Not so "..., Leo", which names nobody's card and leaves no doubt of whom it speaks.
        if any(aside.names and not (aside.names_a_card or aside.objects) for aside in self._asides):
            return
        if before.latest and before.latest.of_many and not self._context.about:
            group = set(before.latest.voters) & before.votes.keys()
            if self.reading.inference != "sure" or group & (sheet.doubtful | sheet.nearly.keys()):
                self.reading.sheet = sheet.to_confirm(*group - self.reading.concerns)

    def _doubt_a_list_that_was_cut(self, clauses: list[Clause]) -> None:
        """After "Ben and Mia got it", a plain "Mia picked Leo's" shows that the first ending was made up."""
        latest, first = self._context.sheet.latest, clauses[0] if clauses else None
        if (
            not (latest and first and first.voters)
            or latest.of_many
            or self._context.about
            or self.reading.fix
        ):
            return
        is_the_last = self._roster.voter_named(first.voters[0].name) in latest.voters[-1:]
        if is_the_last and first.owners and latest.card == "teller" and self._roster.most_votes == 1:
            self.reading.sheet = self.reading.sheet.to_confirm(*set(latest.voters) - self.reading.concerns)
