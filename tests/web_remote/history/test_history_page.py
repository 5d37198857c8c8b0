"""The list of past games."""

import re
import sqlite3
from contextlib import closing

from companion.live.pictures.backend import PictureBackend
from tests.evening import Evening
from web_remote.app import create_app
from web_remote.history.routes import GAMES_ON_A_PAGE


def play_again(evening: Evening, times: int) -> None:
    for _ in range(times):
        evening.act("Ana", "end")
        evening.act("Ana", "rematch")
        evening.act("Ana", "start", storyteller=evening.seat_of("Ana"))
        evening.ballots(Ana=[1], Ben=[2, 1], Mia=[3, 2], Leo=[4, 2])


def client(evening: Evening):
    return create_app(evening.backend, PictureBackend(evening.session)).test_client()


def history(evening: Evening, query: str = "") -> str:
    reply = client(evening).get(f"/history/TEST{query}")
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


def test_a_second_tap_on_delete_or_on_its_undo_lands_on_the_list(evening):
    play_again(evening, 2)
    game, browser = evening.view()["game"] - 1, client(evening)
    assert "Delete this game?" in browser.get(f"/history/TEST/{game}/delete").text
    for button, deleted in (("delete", True), ("delete", True), ("restore", False), ("restore", False)):
        page = browser.post(f"/history/TEST/{game}/{button}", follow_redirects=True)
        assert page.status_code == 200
        assert (game not in games_on(page.text), "Bring it back" in page.text) == (deleted, deleted)
    assert "ten minutes" in browser.post("/history/TEST/99/restore").text


def test_regulars_are_split_merged_and_forgotten_from_their_pages_after_a_question(evening):
    play_again(evening, 1)
    browser, game = client(evening), evening.view()["game"]

    def people():
        return sorted((one["name"], one["person"]) for one in evening.backend.history()["records"])

    (_, ana), *others = people()
    page = f"/history/TEST/people/{ana}"
    assert "Ben fooled Ana 0" in browser.get(page).text
    assert "Choose some of their games" in browser.post(page).text
    browser.post(page, data={"game": game})
    assert len(people()) == 5
    [merge] = re.findall(r'href="([^"&]*merge[^"&]*)', browser.get(page).text)
    assert "Are Ana and Ana the same person?" in browser.get(merge).text and len(people()) == 5
    browser.post(merge)
    forget = f"/history/TEST/people/{people()[0][1]}/forget"
    assert "Forget Ana?" in browser.get(forget).text and len(people()) == 4
    assert [browser.post(forget).status_code for _ in range(2)] == [303, 303] and people() == others


def test_an_unfinished_game_is_taken_up_from_the_list_and_a_finished_one_links_to_bg_stats(evening):
    play_again(evening, 1)
    game = evening.view()["game"]
    assert "take-up" not in history(evening)
    evening.act("Ana", "new_game")
    assert history(evening).count("createPlay.html?data=") == history(evening).count("take-up") == 1
    assert client(evening).post(f"/history/TEST/{game}/take-up").location.startswith("/join/TEST")
    assert (evening.view()["game"], evening.view()["round"]) == (game, 2)
