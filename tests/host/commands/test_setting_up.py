import pytest

from companion.languages import speakable


def seated(evening):
    return [(player["name"], player["colour"]) for player in evening.view()["players"]]


def names(evening):
    return [name for name, _ in seated(evening)]


def test_one_sentence_seats_everyone_and_tells_them_their_colours(evening):
    said = evening.say("Hey rabbit, we are Ana, Ben, Mia and grandpa")
    assert said == "Welcome! Ana is red, Ben is blue, Mia is yellow and Grandpa is green."
    assert evening.say("Hey rabbit, who's playing?") == said.removeprefix("Welcome! ")


@pytest.mark.parametrize(
    ("language", "words", "expected"),
    [
        ("en", "I'm Mia", ["Mia"]),
        ("en", "add Ben and Mary Jane", ["Ben", "Mary Jane"]),
        ("en", "the players are Uncle Bob and Mia", ["Uncle Bob", "Mia"]),
        ("en", "we are Laura, Auntie, Dylan and Mr. Ed", ["Laura", "Auntie", "Dylan", "Mr Ed"]),
        ("en", "we are Will, May and Ming", ["Will", "May", "Ming"]),
        ("fr", "nous sommes Clément, Hugo et Léa", ["Clément", "Hugo", "Léa"]),
        ("es", "somos Sol, Victoria y Pablo", ["Sol", "Victoria", "Pablo"]),
        ("en", "we're Grandpa Joe, Jean-Luc, and Ben", ["Grandpa Joe", "Jean-Luc", "Ben"]),
        ("en", "we are Ana, Mia Theo and Ben", ["Ana", "Mia", "Theo", "Ben"]),
        ("en", "Tom, Zoe and Sam are playing", ["Tom", "Zoe", "Sam"]),
        ("en", "we are DAD, TJ and Mia", ["Dad", "TJ", "Mia"]),
        ("en", "we are going to bed", []),
        ("en", "I'm hungry", []),
        ("en", "I'm new", []),
        ("fr", "nous sommes Chloé, Hugo et Mamie", ["Chloé", "Hugo", "Mamie"]),
        ("de", "wir sind Jörg, die Oma und Lena", ["Jörg", "Oma", "Lena"]),
        ("es", "somos Pablo, el abuelo e Inés", ["Pablo", "Abuelo", "Inés"]),
    ],
)
def test_names_are_taken_as_people_give_them(open_evening, language, words, expected):
    evening = open_evening(language=language)
    assert evening.say(f"{evening.session.wake}, {words}")
    assert names(evening) == expected


def test_names_whose_spelling_is_in_doubt_are_seated_all_the_same(evening):
    evening.say("Hey rabbit, we are Ana and Ben")
    assert names(evening) == ["Ana", "Ben"]


def test_nobody_is_seated_twice(evening):
    evening.say("Hey rabbit, I'm Mia")
    assert evening.say("Hey rabbit, I'm Mia") == "Mia is at the table already."
    evening.say("Hey rabbit, we are Mia and Ben")
    assert names(evening) == ["Mia", "Ben"]


def test_whoever_holds_a_wanted_colour_swaps(evening):
    evening.say("Hey rabbit, we are Ana, Ben and Mia")
    assert evening.say("Hey rabbit, Mia is red") == "Mia is red and Ana is yellow."
    evening.say("Hey rabbit, Ana is green, Ben is white and Mia blue")
    assert seated(evening) == [("Ana", "green"), ("Ben", "white"), ("Mia", "blue")]


def test_someone_can_simply_be_their_colour(evening):
    evening.say("Hey rabbit, I'm Ana")
    evening.say("Hey rabbit, I'm red")
    assert seated(evening) == [("Ana", "blue"), ("Red", "red")]
    evening.say("Hey rabbit, call Ana green")
    assert seated(evening)[0] == ("Green", "green")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("rename Maya to Mia", "Mia"),
        ("no, it's Mia, not Maya", "Mia"),
        ("Maya is spelled M-I-A", "Mia"),
        ("it's spelled A, double N, A.", "Anna"),
        ("it's spelled the usual way", "Maya"),
    ],
)
def test_a_name_is_corrected_or_spelled(evening, words, name):
    evening.say("Hey rabbit, we are Tom and Maya")
    assert evening.say(f"Hey rabbit, {words}")
    assert names(evening) == ["Tom", name]


def test_a_regular_is_known_by_sound_and_keeps_their_colour(evening):
    evening.act(None, "add_player", name="Siobhán", say="Shivawn", colour="teal")
    evening.begin("Ben", "Mia", dials=("Ben", "Mia"))
    evening.say("Hey rabbit, everyone found it")
    evening.act(None, "new_game")
    evening.say("Hey rabbit, we are Siobhan and Tom")
    assert seated(evening) == [("Siobhán", "teal"), ("Tom", "red")]
    assert evening.view()["players"][0]["say"] == "Shivawn"


def test_a_full_box_offers_odyssey_and_then_seats_the_rest(evening):
    evening.say("Hey rabbit, we are Al, Bo, Cy, Di, Ed, Flo, Gus, Hal, Ivy and Jo")
    evening.say("Yes")
    assert len(names(evening)) == 10


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("MIA", "Mia"),
        ("JJ", "JJ"),
        ("Henry VIII", "Henry the eighth"),
        ("Malcolm X", "Malcolm X"),
        ("Dr. Who", "Doctor Who"),
        ("Наташа", "Natasha"),
        ("李明", "Liming"),
        ("さくら", "sakura"),
        ("Mia 🐰", "Mia"),
        ("Zoë-Anne", "Zoë-Anne"),
        ("محمد", None),
        ("🦄🦄", None),
        ("★", None),
    ],
)
def test_a_name_is_said_as_a_person_would(name, said):
    assert speakable.spoken(name, "en") == said


def test_a_name_that_cannot_be_said_or_told_from_another_goes_by_colour(evening):
    evening.seat("🦄", "Mia", "Mia 🐰")
    assert evening.said() == "Welcome, red. Hello, Mia. yellow is here."
