"""The JSON routes."""

import json
from typing import Any

from flask import Blueprint, Response, jsonify, request

from web_remote.guards import Guards
from web_remote.protocol import Companion, Json, Refused
from web_remote.server.streams import SUBSCRIBE, Subscriber

DEEPEST_NESTING = 8


def language_asked(companion: Companion) -> str:
    """The best of the request's languages, or else the table's."""
    known = list(companion.languages())
    return request.accept_languages.best_match(known, default=known[0])


def blueprint(companion: Companion, guards: Guards) -> Blueprint:
    api = Blueprint("api", __name__, url_prefix="/api")

    def view_for(token: str | None) -> Response:
        return Response(companion.view(token, language_asked(companion)), mimetype="application/json")

    @api.post("/join")
    def join() -> Response:
        body = json_body()
        guards.admit(request, body.get("code"))
        return jsonify(companion.join(body))

    @api.post("/reclaim")
    def reclaim() -> tuple[Response, int]:
        body = json_body()
        guards.admit(request, body.get("code"))
        granted = companion.reclaim(body)
        if granted:
            return jsonify(granted), 200
        return jsonify(waiting=True), 202

    @api.get("/view")
    def view() -> Response:
        return view_for(guards.asker(request))

    @api.get("/events")
    def events() -> Response:
        subscriber = Subscriber(guards.asker(request), language_asked(companion), request.remote_addr or "")
        if request.method == "GET":
            request.environ[SUBSCRIBE](subscriber)
        # The server writes the events itself, so that no stream holds a worker.
        return Response(iter(()), mimetype="text/event-stream")

    @api.post("/act")
    def act() -> Response:
        token = guards.asker(request)
        companion.act(token, json_body())
        # Leaving the lobby, or clearing the table, ends the very token that asked for it.
        if token and not companion.seat_of(token):
            token = None
        return view_for(token)

    @api.get("/regulars")
    def regulars() -> Response:
        guards.asker(request)
        return jsonify(regulars=companion.regulars())

    @api.get("/history")
    def history() -> Response:
        guards.asker(request)
        return jsonify(companion.history())

    @api.get("/voice/<int:line>")
    def voice(line: int) -> Response:
        guards.asker(request)
        recording = companion.recording(line)
        if recording is None:
            raise Refused(404, "not_found")
        return Response(recording, mimetype="audio/wav")

    @api.get("/wifi")
    def wifi() -> Response:
        guards.asker(request)
        return jsonify(companion.wifi())

    @api.post("/wifi")
    def change_wifi() -> Response:
        return jsonify(companion.change_wifi(guards.asker(request), json_body()))

    return api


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
