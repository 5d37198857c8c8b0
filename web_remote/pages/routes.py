"""The pages. All but the front door and the words are behind the table code."""

import json
from typing import Any

from flask import Blueprint, Response, abort, g, jsonify, redirect, request
from markupsafe import Markup
from werkzeug import Response as BaseResponse

from web_remote.drawing import qr, rendering
from web_remote.drawing.replies import page, reader_language, standalone, table_language
from web_remote.guards import Guards
from web_remote.history import routes
from web_remote.pages import card
from web_remote.pages import rules as rules_page
from web_remote.picture_protocol import StoredPictures
from web_remote.protocol import Companion, Json, Refused

#: Words that only the server fills in, which a phone need not load.
_SERVER_ONLY = frozenset(
    {"home", "rules", "history", "card", "award", "note", "finale", "say", "wake", "report"}
)


def blueprint(companion: Companion, guards: Guards, pictures: StoredPictures) -> Blueprint:
    pages = Blueprint("pages", __name__)
    pages.register_blueprint(routes.blueprint(companion, pictures))

    @pages.url_value_preprocessor
    def take_code(_endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.table_code = values.pop("code", None) if values else None

    @pages.before_request
    def check_code() -> None:
        if g.table_code is not None:
            guards.admit(request, g.table_code)

    @pages.errorhandler(Refused)
    def turn_away(refused: Refused) -> Response:
        language = reader_language(companion)
        if refused.code == "too_many_guesses" and request.endpoint == "pages.phone":
            # A seated phone has its token, and must not be locked out by someone else's guesses.
            return _screen(companion, "phone.html", language, 429)
        return page(companion, "home.html", refused.status, problem=companion.explain(refused, language))

    @pages.get("/")
    def home() -> BaseResponse:
        typed = "".join(request.args.get("code", "").split())
        if not typed:
            return page(companion, "home.html", problem=None)
        guards.admit(request, typed)
        screen = "table" if "table" in request.args else "join"
        return redirect(f"/{screen}/{companion.invitation().code}")

    @pages.get("/words/<language>")
    def words(language: str) -> Response:
        if language not in companion.languages():
            abort(404)
        return jsonify(_script_words(companion, language))

    @pages.get("/join/<code>", strict_slashes=False)
    def phone() -> Response:
        return _screen(companion, "phone.html", reader_language(companion))

    @pages.get("/table/<code>", strict_slashes=False)
    def table() -> Response:
        join_qr = Markup(qr.svg(companion.invitation().url))
        return _screen(companion, "table.html", table_language(companion), join_qr=join_qr)

    @pages.get("/qr/<code>")
    def qr_code() -> Response:
        return Response(qr.svg(companion.invitation().url), mimetype="image/svg+xml")

    @pages.get("/rules/<code>")
    def rules() -> Response:
        language = reader_language(companion)
        html = rules_page.render(
            json.loads(companion.view(None, language)),
            companion.words(language),
            language,
            spoken=companion.words(table_language(companion)),
            code=companion.invitation().code,
        )
        return Response(html)

    @pages.route("/card/<code>", methods=["GET", "POST"])
    def lid_card() -> Response:
        network = request.form.get("network", "")
        wifi = None
        bad_wifi = False
        if request.method == "POST":
            try:
                wifi = card.WifiLogin(network, request.form.get("password", ""))
            except card.WifiError:
                bad_wifi = True
        language = reader_language(companion)
        html = card.render(
            companion.invitation(),
            companion.words(language),
            language,
            wifi,
            spoken=companion.words(table_language(companion)),
            served=True,
            bad_wifi=bad_wifi,
            network=network,
        )
        return standalone(html, 400 if bad_wifi else 200)

    return pages


def _script_words(companion: Companion, language: str) -> Json:
    return {key: value for key, value in companion.words(language).items() if key not in _SERVER_ONLY}


def _screen(
    companion: Companion, template: str, language: str, status: int = 200, **context: object
) -> Response:
    """A page that its script draws. It comes with the words that the script needs first."""
    languages = {}
    for other, name in sorted(companion.languages().items()):
        spoken = companion.words(other)
        languages[other] = {"name": name, "cue": spoken["clue"]["cue"], "wake": spoken["wake"]}
    first_words = _script_words(companion, language)
    # The Wi-Fi sheet fetches the rest of its words when it is opened.
    first_words["wifi"] = {key: first_words["wifi"][key] for key in ("title", "offer")}
    boot = {"language": language, "languages": languages, "words": first_words}
    html = rendering.render(template, companion.words(language), language, boot=boot, **context)
    return Response(html, status)
