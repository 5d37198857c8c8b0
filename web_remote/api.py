"""The JSON routes."""

import json
from typing import Any
from urllib.parse import urlsplit

from flask import Blueprint, Response, jsonify, request

from web_remote.guards import Guards
from web_remote.protocol import ChangesWifi, Companion, Json, Refused
from web_remote.streams import SUBSCRIBE, Subscriber

DEEPEST_NESTING = 8


def language_asked(companion: Companion) -> str:
    """The best of the request's languages, or else the table's."""
    known = list(companion.languages())
    return request.accept_languages.best_match(known, default=known[0])


def admit(guards: Guards, code: object) -> None:
    if code is None:
        raise Refused(401, "no_pass")
    if not isinstance(code, str):
        raise Refused(400, "bad_field", field="code")
    guards.admit(code, request.remote_addr or "")


def asker(companion: Companion, guards: Guards) -> str | None:
    """The seat's token, or `None` for someone who has the table code."""
    token = _bearer()
    if token is None:
        admit(guards, request.args.get("code"))
    elif companion.seat_of(token) is None:
        raise Refused(401, "bad_token")
    return token


def blueprint(companion: Companion, guards: Guards) -> Blueprint:
    api = Blueprint("api", __name__, url_prefix="/api")

    def view_for(token: str | None) -> Response:
        return Response(companion.view(token, language_asked(companion)), mimetype="application/json")

    @api.before_request
    def pace_and_check_origin() -> None:
        seat = companion.seat_of(_bearer() or "")
        guards.pace(seat or request.remote_addr or "")
        if request.method == "POST" and _from_another_site():
            raise Refused(403, "other_site")

    @api.post("/join")
    def join() -> Response:
        body = json_body()
        admit(guards, body.get("code"))
        return jsonify(companion.join(body))

    @api.post("/reclaim")
    def reclaim() -> tuple[Response, int]:
        body = json_body()
        admit(guards, body.get("code"))
        granted = companion.reclaim(body)
        if granted:
            return jsonify(granted), 200
        return jsonify(waiting=True), 202

    @api.get("/view")
    def view() -> Response:
        return view_for(asker(companion, guards))

    @api.get("/events")
    def events() -> Response:
        subscriber = Subscriber(
            asker(companion, guards), language_asked(companion), request.remote_addr or ""
        )
        if request.method == "GET":
            request.environ[SUBSCRIBE](subscriber)
        # The server writes the events itself, so that no stream holds a worker.
        return Response(iter(()), mimetype="text/event-stream")

    @api.post("/act")
    def act() -> Response:
        token = asker(companion, guards)
        companion.act(token, json_body())
        # Leaving the lobby, or clearing the table, ends the very token that asked for it.
        if token and not companion.seat_of(token):
            token = None
        return view_for(token)

    @api.get("/regulars")
    def regulars() -> Response:
        asker(companion, guards)
        return jsonify(regulars=companion.regulars())

    @api.get("/history")
    def history() -> Response:
        asker(companion, guards)
        return jsonify(companion.history())

    @api.get("/voice/<int:line>")
    def voice(line: int) -> Response:
        asker(companion, guards)
        recording = companion.recording(line)
        if recording is None:
            raise Refused(404, "not_found")
        return Response(recording, mimetype="audio/wav")

    if isinstance(companion, ChangesWifi):

        @api.get("/wifi")
        def wifi() -> Response:
            asker(companion, guards)
            return jsonify(companion.wifi())

        @api.post("/wifi")
        def change_wifi() -> Response:
            return jsonify(companion.change_wifi(asker(companion, guards), json_body()))

    return api


def _bearer() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    return token.strip()


def _from_another_site() -> bool:
    origin = request.headers.get("Origin")
    if origin == "null":
        # Some browsers hide even our own origin. Another site cannot send JSON without asking first.
        return not request.is_json or request.headers.get("Sec-Fetch-Site") == "cross-site"
    try:
        return origin is not None and urlsplit(origin).netloc != request.headers.get("Host")
    except ValueError:
        return True


def json_body() -> Json:
    try:
        body = json.loads(request.get_data())
    except RecursionError:
        raise Refused(400, "too_deep", limit=DEEPEST_NESTING) from None
    except ValueError:
        raise Refused(400, "bad_json") from None
    if _deeper_than(DEEPEST_NESTING, body):
        raise Refused(400, "too_deep", limit=DEEPEST_NESTING)
    if not isinstance(body, dict):
        raise Refused(400, "bad_json")
    return body


def _deeper_than(levels: int, value: Any) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_deeper_than(levels - 1, item) for item in items)
