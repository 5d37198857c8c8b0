"""Typed reports, through the graph that the recogniser searches. The sentences are model-written.

Ana is the storyteller and red; Ben is blue, Mia yellow, Opa green and Leo white. Votes are in initials:
"BA OM" says that Ben chose Ana's card and Opa chose Mia's. A voter who is left out must be asked about.
"""

from pathlib import Path

import pytest

from companion.host.votes import round_by_ear
from tests.evening import as_heard
from voices.hearing.turns.replies import said_of

FIVE = ("Ana", "Ben", "Mia", "Opa", "Leo")
SEVEN = (*FIVE, "Tom", "Zoe")
USUAL = "BA MA OM LB"

ENGLISH = {
    "Ben and Mia found it, Opa picked Mia's, and white went for Ben's": USUAL,
    "Opa fell for Mia's card. Leo voted for Ben. Mia and Ben got it right.": USUAL,
    "Ben found it, so did Mia, green chose yellow's and the white rabbit went with blue": USUAL,
    "Okay, so this round Ben and Mia guessed correctly, Opa thought it was Mia's and Leo Ben's": USUAL,
    "Mia fooled Opa, Ben fooled Leo, and the rest found it": USUAL,
    "Ben found it and fooled Leo. Mia found it and fooled Opa.": USUAL,
    "Mia fooled Opa and found it, Ben tricked Leo and got it": USUAL,
    "Everyone found it except Opa and Leo. Opa picked Mia's, Leo picked Ben's.": USUAL,
    "Ben voted for Ana's card, Mia too, Opa's vote went to Mia, Leo was fooled by Ben": USUAL,
    "Mia got Opa's vote, Ben got a vote from Leo, and both the others were right": USUAL,
    "Ben and I found it, Opa picked mine and Leo picked Ben's": USUAL,
    "Ben and Mia found my card, Opa took Mia's and Leo took Ben's, that's it": USUAL,
    "It was found by Ben and Mia, Mia's card was picked by Opa, and Leo went for Ben's": USUAL,
    "Ben and Mia found it, Opa picked Leo's, sorry, Mia's, and Leo picked Ben's": USUAL,
    "Ben and Leo, sorry, Mia found it, Opa on Mia's, Leo on Ben's": USUAL,
    "Ben and Mia picked the storyteller's card, Opa didn't, he picked Mia's, Leo guessed Ben's": USUAL,
    "Everybody got it": "BA MA OA LA",
    "We all found it": "BA MA OA LA",
    "Everyone but Ben found it": "MA OA LA",
    "Everybody guessed right apart from Ben, who picked Leo's": "BL MA OA LA",
    "Everyone found it but Ben and Leo picked Mia's": "BM MA OA LM",
    "Nobody found it": "",
    "Nobody got it. Mia picked Ben's and everyone else picked Mia's": "BM MB OM LM",
    "No one found it, Ben and Mia picked each other's, Opa and Leo both fell for Mia's": "BM MB OM LM",
    "Only Mia found it, the rest went for Mia's": "BM MA OM LM",
    "Nobody but Leo found it": "LA",
    "No one got it. Ben picked that and the rest picked him": "MB OB LB",
    "Nobody picked Mia's, Ben found it and Leo picked Mia's": "BA",
    "Nobody found it, only Leo got it": "LA",
    "Leo was the only one who found it and he fooled everyone else": "BL ML OL LA",
    "Mia's card fooled Ben, Opa and Leo, and Mia found it": "BM MA OM LM",
    "Mia fooled Leo, Ben and Opa found it": "BA OA LM",
    "Leo picked Mia and Ben and Opa found it": "BA OA LM",
    "Leo didn't pick Ben's, he picked Mia's": "LM",
    "Only Leo got it wrong. He chose Mia's": "BA MA OA LM",
    "Just Ben got it right, and the other three all went for his card": "BA MB OB LB",
    "Three found it: Ben, Mia and Opa. Leo picked Opa's": "BA MA OA LO",
    # What is not said, or may mean two things, is left to be asked.
    "Mia fooled Leo and Ben and Opa found it": "OA LM",
    "Ben and Mia didn't find it": "",
    "Ben found it, Mia didn't": "BA",
    "Mia got two votes, Opa and Leo, and Ben found it": "BA",
    "Ben didn't pick Mia's": "",
    "Nobody picked Mia's": "",
    "Did Ben find it?": "",
    "I found it and the rest picked Mia's": "",
    "Ben found it and Leo picked hers": "BA",
    "Ben picked Ben's and Mia found it": "MA",
    "Ben picked Mia's and Leo's": "",
    "Ana and Ben found it, the rest picked Mia's": "BA",
    "Ben found it, the other two picked Leo's, Leo picked Ben's": "BA ML OL LB",
    "Ben found it, the other two found it": "BA",
}
FRENCH = {
    "Mia et Ben ont trouvé, Opa a choisi celle de Mia, et le blanc a voté pour Ben": USUAL,
    "Mia et Ben l'ont trouvée, Opa s'est fait avoir par Mia et Léo a pris la carte du bleu": USUAL,
    "Mia a piégé Opa, Ben a eu Léo, et les autres ont trouvé la bonne carte": USUAL,
    "Ben a voté pour la carte d'Ana, Mia aussi, Opa pour Mia et Léo celle de Ben": USUAL,
    "Moi et Ben on a trouvé, Opa est tombé sur la mienne, Léo a misé sur Ben": USUAL,
    "Tout le monde a trouvé": "BA MA OA LA",
    "On a tous trouvé": "BA MA OA LA",
    "Tout le monde a trouvé sauf Ben, qui a voté pour Léo": "BL MA OA LA",
    "Personne n'a trouvé, Mia a voté pour Ben et les autres ont choisi celle de Mia": "BM MB OM LM",
    "Il n'y a que Mia qui a trouvé": "MA",
    "Ben et Mia n'ont pas trouvé": "",
}
GERMAN = {
    "Ben und Mia haben sie gefunden, Opa hat Mias Karte gewählt, und Weiß hat für Ben gestimmt": USUAL,
    "Ben und Mia lagen richtig, der Opa ist auf Mia reingefallen und Leo hat die von Ben genommen": USUAL,
    "Mia hat Opa reingelegt, Ben hat Leo getäuscht, die anderen haben es erraten": USUAL,
    "Gefunden haben sie Ben und Mia, Opa hat auf Mia getippt und Leo auf Ben": USUAL,
    "Ben hatte recht, Mia auch, der grüne Hase wählte Mias, Bens Karte hat Leo gewählt": USUAL,
    "Alle haben sie gefunden": "BA MA OA LA",
    "Alle außer Ben lagen richtig, Ben hat sich für Leos Karte entschieden": "BL MA OA LA",
    "Keiner hat sie gefunden, Mia hat Bens genommen und der Rest hat Mias gewählt": "BM MB OM LM",
    "Nur Mia hat richtig geraten": "MA",
    "Ben und Mia haben sie nicht gefunden": "",
}
SPANISH = {
    "Ben y Mia acertaron, Opa votó la de Mia, y el blanco eligió la carta de Ben": USUAL,
    "Acertaron Ben y Mia, Opa votó a Mia y Leo al azul": USUAL,
    "La han encontrado Ben y Mia y Opa ha votado por Mia y Leo picó con la de Ben": USUAL,
    "Mia engañó a Opa, Ben engañó a Leo y los demás la adivinaron": USUAL,
    "Ben la encontró, Mia también, el verde cayó en la de Mia, Leo escogió la del azul": USUAL,
    "Todos han acertado": "BA MA OA LA",
    "Acertaron todos menos Ben, que votó a Leo": "BL MA OA LA",
    "No acertó nadie, Mia votó a Ben y el resto votó la de Mia": "BM MB OM LM",
    "Solo acertó Mia": "MA",
    "Ben y Mia no acertaron": "",
}
SECOND_VOTES = {
    "Ben picked Mia's and Leo's, the rest found it": "BML MA OA LA TA ZA",
    "Ben found it and also picked Mia's, Leo and Tom picked Zoe's": "BAM LZ TZ",
    "Everyone found it, and Tom also voted for Ben": "BA MA OA LA TAB ZA",
    "Ben and Mia found it, Ben's second vote was for Leo": "BAL MA",
    "Ben found it with his second vote": "",
}
THREE_PLAYERS = {
    "Only Ben found it": "BA MB",
    "They both found it": "BA MA",
    "Neither of them got it": "BM MB",
    "Ben found it": "BA",
}


def taken(language, names, text):
    said = said_of(as_heard(text), round_by_ear.question(language, names), called=True)
    votes = round_by_ear.votes_taken(language, names, [said])
    return " ".join(voter[0] + "".join(sorted(o[0] for o in owners)) for voter, owners in votes.items())


def as_people_talk():
    """With asides, second thoughts, guesses and strangers. A row has a language, the votes and the words."""
    rows = (
        line.split("\t") for line in Path(__file__).with_name("wordings.tsv").read_text("utf-8").splitlines()
    )
    return [pytest.param(language, FIVE, text, votes, id=text) for language, votes, text in rows]


def cases(language, names, table):
    return [pytest.param(language, names, text, votes, id=text) for text, votes in table.items()]


@pytest.mark.parametrize(
    ("language", "names", "text", "votes"),
    [
        *as_people_talk(),
        *cases("en", FIVE, ENGLISH),
        *cases("fr", FIVE, FRENCH),
        *cases("de", FIVE, GERMAN),
        *cases("es", FIVE, SPANISH),
        *cases("en", SEVEN, SECOND_VOTES),
        *cases("en", FIVE[:3], THREE_PLAYERS),
    ],
)
def test_a_report_gives_the_votes_that_were_said_and_no_others(language, names, text, votes):
    expected = " ".join(vote[0] + "".join(sorted(vote[1:])) for vote in votes.split())
    assert taken(language, names, text) == expected
