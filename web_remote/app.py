"""The Flask app: the pages and the API, with the headers and refusals that they share."""

import logging
import traceback
from pathlib import PurePosixPath

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException

from web_remote import api, limits, pages, picture_routes
from web_remote.compression import compress
from web_remote.gateway import REFUSAL
from web_remote.guards import Guards
from web_remote.picture_protocol import Pictures
from web_remote.protocol import Companion, Refused

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "media-src 'self' blob:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
#: A page's own headers govern its scripts and styles, and on many small files the bytes add up.
_IDLE_ON_SCRIPTS = ("Content-Security-Policy", "Referrer-Policy", "Content-Disposition", "Last-Modified")
#: Python asks Windows' registry, which may call a script plain text, and then no browser runs it.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HTTP_ERRORS = {404: "not_found", 405: "wrong_method", 413: "too_large"}
_log = logging.getLogger(__name__)


def create_app(companion: Companion, pictures: Pictures | None = None) -> Flask:
    app = Flask(__name__, static_folder="static")
    app.before_request(_apply_limits)
    guards = Guards(companion)
    api_routes = api.blueprint(companion, guards)
    if pictures:
        api_routes.register_blueprint(picture_routes.blueprint(pictures, companion, guards))
    app.register_blueprint(api_routes)
    app.register_blueprint(
        pages.blueprint(companion, lambda code: guards.admit(code, request.remote_addr or ""), pictures)
    )

    @app.errorhandler(Refused)
    def refuse(refused: Refused) -> Response:
        message = companion.explain(refused, api.language_asked(companion))
        body = {"error": refused.code, "message": message}
        if "seat" in refused.details:
            body["seat"] = refused.details["seat"]
        response = jsonify(body)
        response.status_code = refused.status
        if refused.status == 429:
            response.headers["Retry-After"] = "6" if refused.code == "too_many_guesses" else "1"
        return response

    @app.errorhandler(HTTPException)
    def refuse_plainly(error: HTTPException) -> Response:
        status = error.code or 400
        code = _HTTP_ERRORS.get(status, "bad_request")
        return refuse(Refused(status, code, limit=request.max_content_length))

    @app.errorhandler(Exception)
    def own_fault(error: Exception) -> Response:
        # Where it happened, but not the message or the path, which might hold a vote or the code.
        _log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
        return refuse(Refused(500, "server_error"))

    app.after_request(_finish)
    return app


def _apply_limits() -> None:
    request.max_content_length = limits.for_route(request.method, request.path).largest_body
    if REFUSAL in request.environ:
        raise request.environ[REFUSAL]


def _finish(response: Response) -> Response:
    suffix = PurePosixPath(request.path).suffix
    if request.endpoint == "static" and response.status_code < 400 and suffix in _STATIC_TYPES:
        response.mimetype = _STATIC_TYPES[suffix]
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    is_source = request.endpoint == "static" and response.mimetype in ("text/css", "text/javascript")
    if is_source:
        for name in _IDLE_ON_SCRIPTS:
            response.headers.remove(name)
    if request.accept_encodings["gzip"]:
        compress(response, is_source=is_source)
    return response
