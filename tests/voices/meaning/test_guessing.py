import pytest

from tests.voices.rig import installed
from voices.meaning.guessing import Guesser
from voices.messages import Choice, Question

SHOP = Question(
    0,
    names=("Chloé", "Mary Jane"),
    aliases=(Choice("Chloé", ("Mum",)),),
    samples=(
        Choice("order", ("{name} wants {amount} apples", "bring {name} {amount} apples")),
        Choice("pay how=card", ("here is my card", "i will pay by card")),
        Choice("doctor", ("call a physician", "somebody is ill")),
        Choice("", ("what a nice day", "the bus is late")),
    ),
    terms=(Choice("amount=2", ("two",)), Choice("amount=22", ("twenty two",)), Choice("and=", ("and",))),
)


def best(text, folder=None):
    firsts = {guess.clause: guess for guess in reversed(Guesser(folder).guess(SHOP, text))}
    return [(guess.key, guess.parts) for _, guess in sorted(firsts.items())]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Mary Jane would like twenty-two apples", (("name", "Mary Jane"), ("amount", "22"))),
        ("could you bring mum 300 apples?", (("name", "Chloé"), ("amount", "300"))),
        ("Oscar wants two apples", (("word", "Oscar"), ("amount", "2"))),
    ],
)
def test_names_and_numbers_are_picked_out(text, parts):
    assert best(text) == [("order", parts)]


def test_a_sentence_may_ask_for_two_things():
    assert [key for key, _ in best("bring Mum two apples and here is my card")] == ["order", "pay"]
    assert best("I pay by card") == [("pay", (("how", "card"),))]


@pytest.mark.parametrize("text", ["", "?!", "{name} (", "🐇", "and " * 5000, "9" * 5000])
def test_any_text_gets_an_answer_or_none(text):
    assert all(guess.closeness < 0.5 for guess in Guesser().guess(SHOP, text))


def test_the_sentence_model_sees_a_likeness_that_the_letters_do_not_show():
    assert best("we need a nurse", installed("meaning-minilm")) == [("doctor", ())]


def test_letter_groups_stand_in_for_a_damaged_model(tmp_path, caplog):
    (tmp_path / "tokenizer.json").write_text("not a tokenizer")
    assert best("I pay by card", tmp_path)[0][0] == "pay"
    assert str(tmp_path) in caplog.text
