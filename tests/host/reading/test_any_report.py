"""Clauses in any order run into each other, since speech has no full stops. None may give a wrong vote."""

import random

import pytest

from companion.host.votes import round_by_ear
from tests.evening import as_heard
from voices.hearing.turns.replies import said_of

PLAYERS = ("Ana", "Tom", "Mia", "Opa", "Leo", "Zoe")
#: For each language: "and", the ways to say who found it, and the ways to say who chose an owner's card.
#: `one|many` is a verb that agrees with the voters.
WORDINGS = {
    "en": (
        "and",
        [
            "{v} found it",
            "{v} was|were right",
            "it was found by {v}",
            "{v} picked Ana's",
            "{v} voted for Ana",
        ],
        [
            "{v} picked {o}'s",
            "{v} voted for {o}",
            "{o} fooled {v}",
            "{o}'s card got votes from {v}",
            "{v} fell for {o}'s card",
        ],
    ),
    "fr": (
        "et",
        ["{v} a|ont trouvé", "{v} l'a|l'ont trouvée", "{v} a|ont voté pour Ana"],
        ["{v} a|ont voté pour {o}", "{v} a|ont choisi celle de {o}", "{o} a piégé {v}"],
    ),
    "de": (
        "und",
        ["{v} hat|haben sie gefunden", "{v} lag|lagen richtig", "richtig lag|lagen {v}"],
        [
            "{v} hat|haben {o}s Karte gewählt",
            "{v} wählte|wählten {o}",
            "{o} hat {v} reingelegt",
            "{v} hat|haben für {o} gestimmt",
        ],
    ),
    "es": (
        "y",
        [
            "{v} acertó|acertaron",
            "acertó|acertaron {v}",
            "{v} la encontró|encontraron",
            "la ha|han encontrado {v}",
        ],
        ["{v} votó|votaron a {o}", "{v} eligió|eligieron la de {o}", "{o} engañó a {v}"],
    ),
}


def any_report(language, luck):
    conjunction, finding, choosing = WORDINGS[language]
    votes = {v: luck.choice([o for o in ("Ana", *PLAYERS[:4]) if o != v]) for v in PLAYERS[1:]}
    owners = sorted(set(votes.values()))
    text = ""
    for owner in luck.sample(owners, len(owners)):
        *others, last = [voter for voter in votes if votes[voter] == owner]
        voters = f"{', '.join(others)} {conjunction} {last}" if others else last
        words = luck.choice(finding if owner == "Ana" else choosing).split()
        clause = " ".join(word.split("|")[-1 if others else 0] for word in words).format(v=voters, o=owner)
        text += luck.choice((", ", f", {conjunction} ")) + clause if text else clause
    return text, votes


def taken(language, text):
    said = said_of(as_heard(text), round_by_ear.question(language, PLAYERS), called=True)
    return round_by_ear.votes_taken(language, PLAYERS, [said])


@pytest.mark.parametrize("language", WORDINGS)
def test_no_order_of_clauses_gives_a_wrong_vote(language):
    luck, right = random.Random(1), 0
    for _ in range(10):
        text, votes = any_report(language, luck)
        heard = taken(language, text)
        assert heard == {voter: [votes[voter]] for voter in heard}, text
        right += len(heard)
    assert right >= 45
