"""An outside program's own `Companion`, which has only what the first release asked of one."""

from typing import Any

import pytest
from flask.testing import FlaskClient

from companion.live.web_backend import WebBackend
from web_remote.app import create_app
from web_remote.protocol import Companion, Json

PASSED_ON = {
    *("invitation", "languages", "words", "explain", "seat_of", "join", "reclaim", "act", "view"),
    *("on_change", "watching", "regulars", "export", "recording"),
}
NOTE_FIELDS = ("kind", "round", "by", "seat", "number")


class FirstRelease:
    def __init__(self, backend: WebBackend) -> None:
        self._backend = backend
        for name in PASSED_ON:
            setattr(self, name, getattr(backend, name))

    def history(self) -> Json:
        past = self._backend.history()
        return {"games": past["games"], "records": past["records"]}

    def story(self, game: int) -> Json | None:
        story = self._backend.story(game)
        if story is None:
            return None
        return story | {"notes": [{key: note[key] for key in NOTE_FIELDS} for note in story["notes"]]}


@pytest.fixture
def client(evening) -> FlaskClient:
    companion: Any = FirstRelease(evening.backend)
    return create_app(companion).test_client()


def test_the_protocol_asks_for_no_more_than_it_did():
    assert {name for name in vars(Companion) if not name.startswith("_")} == {*PASSED_ON, "history", "story"}


def test_every_released_page_and_export_is_served(evening, client):
    evening.act("Ana", "adjust", seat=evening.seat_of("Leo"), score=9)
    game = evening.view()["game"]
    expected = {
        "/join/TEST": "phone/main.js",
        "/table/TEST": "table/main.js",
        "/rules/TEST": "reaches 30",
        "/card/TEST": "Things you can say",
        "/history/TEST": "An unfinished game",
        f"/story/TEST/{game}": "Rain",
        f"/keepsake/TEST/{game}": "score was set to 9",
        "/export/TEST/games.csv": "Rain",
        f"/export/TEST/game-{game}.json": "Rain",
        "/api/view?code=TEST": "Rain",
    }
    assert [path for path, text in expected.items() if text not in client.get(path).text] == []


def test_what_it_cannot_do_is_not_offered(evening, client):
    assert "/delete" not in client.get("/history/TEST").text
    assert client.post(f"/history/TEST/{evening.view()['game']}/delete").status_code == 404
    assert client.get("/api/wifi?code=TEST").status_code == 404
