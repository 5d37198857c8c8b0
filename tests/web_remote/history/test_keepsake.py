import re

import pytest

from companion.game import actions
from companion.languages import words
from companion.languages.catalogue import languages
from tests.game.playing import Play
from tests.web_remote.history.test_story_pictures import told
from web_remote.history import keepsake


def page(play, language="en", **options):
    return keepsake.render(told(play), words.page_words(language), language, **options).partition("<body>")[2]


def text(html):
    return " ".join(re.sub(r"<[^>]+>", "", html).split())


@pytest.mark.parametrize("language", languages())
def test_the_finale_is_there_in_writing_and_a_clue_stays_text(language):
    play = Play(rounds=1)
    play.do(actions.Clue("<b>{names}</b>"))
    play.round()
    moments = page(play, language).partition('class="moments"')[2].partition("</ol>")[0]
    assert all(name in moments for name in play.scores) and "&lt;b&gt;{names}&lt;/b&gt;" in moments


def test_a_note_of_an_undo_names_one_round():
    play = Play()
    play.round()
    play.do(actions.Undo())
    play.do(actions.Redo())
    assert "corrections Round 1 was undone. Round 1 was put back." in text(page(play))


def test_a_leaver_is_told_apart_from_the_newcomer_who_has_their_rabbit():
    play = Play(5)
    play.round()
    play.do(actions.Leave(play.seat("Ben")))
    play.do(actions.Join("Omar", "blue"))
    assert sorted(re.findall(r'<g class="(blue[^"]*)"><polyline', page(play))) == ["blue", "blue handed-on"]


def test_only_a_served_page_has_a_way_back():
    play = Play()
    play.round()
    assert 'href="/history/TEST"' in page(play, back="/history/TEST") and "<a " not in page(play)
