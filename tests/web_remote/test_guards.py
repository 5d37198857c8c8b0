"""What the app turns away, and what it keeps to itself."""

import json
import re
from unittest.mock import Mock

import pytest
from flask.testing import FlaskClient

from companion.live.pictures.backend import PictureBackend
from web_remote.api.game import DEEPEST_NESTING
from web_remote.app import create_app
from web_remote.guards import GUESSES_A_MINUTE


@pytest.fixture
def client(evening) -> FlaskClient:
    return create_app(evening.backend, PictureBackend(evening.session)).test_client()


def paths_with_a_code(client: FlaskClient, code: str, game: int, method: str = "GET") -> list[str]:
    """Every page that has the code in its path, so that a new one is tested without being named."""
    rules = [rule for rule in client.application.url_map.iter_rules() if method in rule.methods]
    return [filled(rule.rule, code, game) + "?into=2" for rule in rules if "<code>" in rule.rule]


def filled(rule: str, code: str, game: int) -> str:
    values = {"code": code, "game": str(game), "person": "1", "kind": "csv"}
    return re.sub(r"<(?:[^>]*:)?(\w+)>", lambda match: values[match[1]], rule)


@pytest.mark.parametrize(("method", "least"), [("GET", 11), ("POST", 5)])
def test_every_page_needs_the_table_code(evening, client, method, least):
    paths = paths_with_a_code(client, "NOPE", evening.view()["game"], method)
    assert len(paths) >= least
    for number, path in enumerate(paths):
        # Each from an address of its own, to stay under the limit on guesses.
        reply = client.open(path, method=method, environ_base={"REMOTE_ADDR": f"127.0.1.{number}"})
        assert (path, reply.status_code) == (path, 403)
        assert "TEST" not in reply.text and "Rain" not in reply.text


def test_a_wrong_code_deletes_no_game(evening, client):
    game = evening.view()["game"]
    evening.act("Ana", "end")
    assert client.post(f"/history/NOPE/{game}/delete").status_code == 403
    assert len(evening.backend.history()["games"]) == 1


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "null"])
def test_another_sites_form_is_refused_on_every_route(evening, client, origin):
    game = evening.view()["game"]
    evening.act("Ana", "end")
    posts = [rule.rule for rule in client.application.url_map.iter_rules() if "POST" in rule.methods]
    for path in (filled(rule, "TEST", game) for rule in posts):
        assert (path, client.post(f"{path}?code=TEST", headers={"Origin": origin}).status_code) == (path, 403)
    assert len(posts) > 8 and len(evening.backend.history()["games"]) == 1


def test_no_page_and_no_view_may_be_cached(evening, client):
    for path in ("/api/view?code=TEST", *paths_with_a_code(client, "TEST", evening.view()["game"])):
        reply = client.get(path, follow_redirects=True)
        assert (path, reply.status_code, reply.headers.get("Cache-Control")) == (path, 200, "no-store")


def test_after_too_many_guesses_even_the_right_code_is_refused(client):
    for _ in range(GUESSES_A_MINUTE):
        assert client.get("/api/view?code=NOPE").status_code == 403
    assert client.get("/api/view?code=TEST").json["error"] == "too_many_guesses"


def test_json_may_be_nested_up_to_the_limit(client):
    def join(levels):
        padding = json.loads("[" * (levels - 1) + "]" * (levels - 1))
        return client.post("/api/join", json={"code": "TEST", "name": "Eve", "padding": padding}).json

    assert join(DEEPEST_NESTING + 1)["error"] == "too_deep"
    assert "token" in join(DEEPEST_NESTING)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Content-Type": "application/json"}, 200),
        ({"Content-Type": "text/plain"}, 403),
        ({"Content-Type": "application/json", "Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_a_hidden_origin_is_let_in_only_with_what_another_site_cannot_send(client, headers, status):
    body = json.dumps({"code": "TEST", "name": "Eve"})
    assert client.post("/api/join", data=body, headers={"Origin": "null"} | headers).status_code == status


def test_a_fault_is_logged_without_its_message_or_the_code(evening, client, caplog):
    secret = "Ben voted for 3"
    evening.backend.view = Mock(side_effect=ValueError(secret))
    reply = client.get("/api/view?code=TEST")
    assert (reply.status_code, reply.json["error"]) == (500, "server_error")
    assert "ValueError" in caplog.text
    assert secret not in caplog.text + reply.text and "TEST" not in caplog.text
