"""In Duo two people say "I" and "she". This puts their names in, where the sentence tells them."""

from companion.game.state import Seat
from companion.host.reading.clauses import Clause, Named
from companion.host.reading.roster import Roster

_PRONOUNS = {"me", "other"}


def put_names_in(clauses: list[Clause], roster: Roster, speaker: Seat | None, about: Seat | None) -> bool:
    """Says whether that could be done. If not, the clauses with a pronoun are left with no voter."""
    if about and len(clauses) == 1 and not speaker:
        # "I did" and "she did" both answer "Did Mia find it?".
        speaker = about if "me" in clauses[0].marks else roster.sought_by(about)
    speaker = speaker or _speaker(clauses, roster)
    is_told = speaker is not None or not any(clause.marks.keys() & _PRONOUNS for clause in clauses)
    for clause in clauses:
        for pronoun in clause.marks.keys() & _PRONOUNS:
            del clause.marks[pronoun]
            if speaker:
                seat = speaker if pronoun == "me" else roster.sought_by(speaker)
                clause.voters.append(Named(roster.name_of(seat)))
            else:
                clause.marks.pop("only", None)
        if _seeks_another_card(clause, roster):
            clause.marks["card"] = "unknown"
    return is_told


def _speaker(clauses: list[Clause], roster: Roster) -> Seat | None:
    """Or whoever makes the pronouns fit, as in "Ben got it, but she didn't"."""
    mine = [clause for clause in clauses if "me" in clause.marks]
    theirs = [clause for clause in clauses if "other" in clause.marks]
    named = _seats([person.name for clause in clauses for person in clause.voters], roster)
    not_speaking = _seats([clause.marks.get("sought", "") for clause in mine], roster)
    speaking = _seats([clause.marks.get("sought", "") for clause in theirs], roster)
    if mine:
        not_speaking |= named
    elif not any("whose" in clause.marks for clause in clauses):
        speaking |= named
    speaking |= set(map(roster.sought_by, not_speaking))
    if not speaking and mine and theirs and _say_the_same(mine + theirs):
        return roster.teller
    return speaking.pop() if len(speaking) == 1 else None


def _say_the_same(clauses: list[Clause]) -> bool:
    """Then it does not matter which of them is "I"."""
    results = {clause.marks.get("card") for clause in clauses} - {"same"}
    takes_back = any(clause.marks.keys() & {"oops", "only"} for clause in clauses[1:])
    return not takes_back and (results <= {"teller", "did"} or results <= {"missed", "didnt"})


def _seats(names: list[str], roster: Roster) -> set[Seat]:
    return {seat for seat in map(roster.voter_named, names) if seat}


def _seeks_another_card(clause: Clause, roster: Roster) -> bool:
    """Such as a stranger's, or the voter's own."""
    name = clause.marks.get("sought")
    return name is not None and (name not in roster.seats or name in [voter.name for voter in clause.voters])
