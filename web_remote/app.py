"""The Flask app: the pages and the API, with the headers and refusals that they share."""

import logging
import traceback
from pathlib import PurePosixPath

import rcssmin
import rjsmin
from flask import Flask, Response, jsonify, request
from flask_compress import Compress
from werkzeug.exceptions import HTTPException

from web_remote import limits
from web_remote.api import game
from web_remote.api import pictures as picture_routes
from web_remote.guards import Guards, from_another_site
from web_remote.pages import routes
from web_remote.picture_protocol import Pictures
from web_remote.protocol import Companion, Refused
from web_remote.server.gateway import REFUSAL

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "media-src 'self' blob:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # With none at all, a browser hides the origin of our own forms, and they pass for another site's.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
#: A page's own headers govern its scripts and styles, and on many small files the bytes add up.
_IDLE_ON_SCRIPTS = ("Content-Security-Policy", "Referrer-Policy", "Content-Disposition", "Last-Modified")
#: Python asks Windows' registry, which may call a script plain text, and then no browser runs it.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
#: Comments and layout would be a fifth of the phone page's first load, even compressed.
_MINIFIERS = {"text/javascript": rjsmin.jsmin, "text/css": rcssmin.cssmin}
_RETRY_SECONDS = {"too_many_guesses": 60, "too_many_requests": limits.BURST_SECONDS}
_HTTP_ERRORS = {404: "not_found", 405: "wrong_method", 413: "too_large"}
_log = logging.getLogger(__name__)


def create_app(companion: Companion, pictures: Pictures) -> Flask:
    app = Flask(__name__, static_folder="static")
    # On plain HTTP a browser takes only gzip. An event stream or an export must not wait in a compressor.
    app.config.update(COMPRESS_ALGORITHM="gzip", COMPRESS_STREAMS=False)
    Compress(app)
    app.before_request(_check)
    guards = app.extensions["guards"] = Guards(companion)
    app.register_blueprint(game.blueprint(companion, guards))
    app.register_blueprint(picture_routes.blueprint(pictures, companion, guards))
    app.register_blueprint(routes.blueprint(companion, guards, pictures))

    @app.errorhandler(Refused)
    def refuse(refused: Refused) -> Response:
        message = companion.explain(refused, game.language_asked(companion))
        body = {"error": refused.code, "message": message}
        if "seat" in refused.details:
            body["seat"] = refused.details["seat"]
        response = jsonify(body)
        response.status_code = refused.status
        if refused.status == 429:
            response.headers["Retry-After"] = str(_RETRY_SECONDS.get(refused.code, 1))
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


def _check() -> None:
    request.max_content_length = limits.for_route(request.method, request.path).largest_body
    if REFUSAL in request.environ:
        raise request.environ[REFUSAL]
    if request.method == "POST" and from_another_site(request):
        raise Refused(403, "other_site")


def _finish(response: Response) -> Response:
    suffix = PurePosixPath(request.path).suffix
    if request.endpoint == "static" and response.status_code < 400 and suffix in _STATIC_TYPES:
        response.mimetype = _STATIC_TYPES[suffix]
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if request.endpoint == "static" and response.mimetype in _MINIFIERS:
        for name in _IDLE_ON_SCRIPTS:
            response.headers.remove(name)
        if response.status_code == 200:
            response.direct_passthrough = False
            response.set_data(_MINIFIERS[response.mimetype](response.get_data()))
    return response
