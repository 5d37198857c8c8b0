"""The list of past games."""

import re
import sqlite3
from contextlib import closing

from tests.evening import Evening
from web_remote.app import create_app
from web_remote.history_pages import GAMES_ON_A_PAGE


def play_again(evening: Evening, times: int) -> None:
    for _ in range(times):
        evening.act("Ana", "end")
        evening.act("Ana", "rematch")
        evening.act("Ana", "start", storyteller=evening.seat_of("Ana"))
        evening.ballots(Ana=[1], Ben=[2, 1], Mia=[3, 2], Leo=[4, 2])


def history(evening: Evening, query: str = "") -> str:
    reply = create_app(evening.backend).test_client().get(f"/history/TEST{query}")
    assert reply.status_code == 200
    return reply.text


def games_on(html: str) -> list[int]:
    return [int(game) for game in re.findall(r"/history/TEST/(\d+)/delete", html)]


def links_on(html: str) -> dict[str, int]:
    return {label: int(page) for page, label in re.findall(r'href="\?page=(\d+)[^>]*>(\w+)', html)}


def test_the_pages_list_every_game_once_newest_first_and_link_to_each_other(evening):
    play_again(evening, 2 * GAMES_ON_A_PAGE)
    newest = evening.view()["game"]
    pages = [history(evening), history(evening, "?page=2"), history(evening, "?page=3")]
    assert [len(games_on(page)) for page in pages] == [GAMES_ON_A_PAGE, GAMES_ON_A_PAGE, 1]
    assert games_on("".join(pages)) == [newest - back for back in range(2 * GAMES_ON_A_PAGE + 1)]
    assert [links_on(page) for page in pages] == [{"Older": 2}, {"Newer": 1, "Older": 3}, {"Newer": 2}]
    assert ["Regulars" in page for page in pages] == [True, False, False]
    for asked, given in (("0", 0), ("-1", 0), ("two", 0), ("99", 2)):
        assert history(evening, f"?page={asked}") == pages[given]


def test_one_full_page_offers_no_other(evening):
    play_again(evening, GAMES_ON_A_PAGE - 1)
    page = history(evening)
    assert len(games_on(page)) == GAMES_ON_A_PAGE and links_on(page) == {}


def test_games_that_cannot_be_read_are_counted_and_the_rest_are_listed(evening):
    first = evening.view()["game"]
    play_again(evening, 3)
    assert "cannot be read" not in history(evening)
    for game, notice in ((first, "1 stored game cannot"), (first + 1, "2 stored games cannot")):
        with closing(sqlite3.connect(evening.folder / "games.sqlite3")) as db, db:
            db.execute("UPDATE games SET state = 'not a game' WHERE id = ?", (game,))
        evening.restart()
        assert notice in history(evening)
    assert games_on(history(evening)) == [first + 3, first + 2]
