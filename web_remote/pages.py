"""The pages. All but the front door and the words are behind the table code."""

import json
import math
from collections.abc import Callable
from typing import Any, Literal

from flask import Blueprint, Response, abort, g, jsonify, redirect, request
from markupsafe import Markup
from werkzeug import Response as BaseResponse

from web_remote import card, keepsake, qr, rendering, rules_page
from web_remote.picture_protocol import StoredPictures
from web_remote.protocol import Companion, Json, Refused
from web_remote.story_pictures import StoryPictures

#: Words that only the server fills in, which a phone need not load.
_SERVER_ONLY = frozenset({"home", "rules", "history", "card", "award", "note", "say", "wake", "report"})
_GAMES_ON_A_PAGE = 30
_GAME = "<int(max=999999999):game>"


def blueprint(
    companion: Companion, admit: Callable[[str], None], pictures: StoredPictures | None = None
) -> Blueprint:
    """`admit` raises `Refused` unless it is given the table code."""
    pages = Blueprint("pages", __name__)

    def language() -> str:
        known = list(companion.languages())
        wishes = (request.args.get("lang", ""), *request.accept_languages.values())
        return next((code for wish in wishes if (code := wish.lower().split("-")[0]) in known), known[0])

    def table_language() -> str:
        return next(iter(companion.languages()))

    def script_words(code: str) -> Json:
        return {key: value for key, value in companion.words(code).items() if key not in _SERVER_ONLY}

    def page(template: str, status: int = 200, /, **context: object) -> Response:
        code = language()
        return _private(Response(rendering.render(template, companion.words(code), code, **context), status))

    def screen(template: str, code: str, status: int = 200, **context: object) -> Response:
        languages = {
            other: {
                "name": name,
                "cue": (spoken := companion.words(other))["clue"]["cue"],
                "wake": spoken["wake"],
            }
            for other, name in sorted(companion.languages().items())
        }
        first_words = script_words(code)
        # The Wi-Fi sheet fetches the rest of its words when it is opened.
        first_words["wifi"] = {key: first_words["wifi"][key] for key in ("title", "offer")}
        boot = {"language": code, "languages": languages, "words": first_words}
        html = rendering.render(template, companion.words(code), code, boot=boot, **context)
        return _private(Response(html, status))

    @pages.url_value_preprocessor
    def take_code(_endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.table_code = values.pop("code", None) if values else None

    @pages.before_request
    def check_code() -> None:
        if g.table_code is not None:
            admit(g.table_code)

    @pages.errorhandler(Refused)
    def turn_away(refused: Refused) -> Response:
        if refused.status == 429 and request.endpoint == "pages.phone":
            # A seated phone has its token, and must not be locked out by someone else's guesses.
            return screen("phone.html", language(), 429)
        return page("home.html", refused.status, problem=companion.explain(refused, language()))

    @pages.get("/")
    def home() -> BaseResponse:
        typed = "".join(request.args.get("code", "").split())
        if not typed:
            return page("home.html", problem=None)
        admit(typed)
        return redirect(f"/{'table' if 'table' in request.args else 'join'}/{companion.invitation().code}")

    @pages.get("/words/<name>")
    def words(name: str) -> Response:
        return jsonify(script_words(name)) if name in companion.languages() else abort(404)

    @pages.get("/join/<code>", strict_slashes=False)
    def phone() -> Response:
        return screen("phone.html", language())

    @pages.get("/table/<code>", strict_slashes=False)
    def table() -> Response:
        return screen("table.html", table_language(), join_qr=Markup(qr.svg(companion.invitation().url)))

    @pages.get("/qr/<code>")
    def qr_code() -> Response:
        return _private(Response(qr.svg(companion.invitation().url), mimetype="image/svg+xml"))

    @pages.get("/rules/<code>")
    def rules() -> Response:
        code = language()
        html = rules_page.render(
            json.loads(companion.view(None, code)),
            companion.words(code),
            code,
            spoken=companion.words(table_language()),
            code=companion.invitation().code,
        )
        return _private(Response(html))

    @pages.get("/history/<code>")
    def history() -> Response:
        past = companion.history()
        last_page = max(1, math.ceil(len(past["games"]) / _GAMES_ON_A_PAGE))
        number = min(max(1, request.args.get("page", 1, type=int)), last_page)
        return page(
            "history.html",
            code=companion.invitation().code,
            games=past["games"][(number - 1) * _GAMES_ON_A_PAGE : number * _GAMES_ON_A_PAGE],
            records=past["records"] if number == 1 else [],
            unreadable=past["unreadable"],
            page=number,
            older=number < last_page,
        )

    @pages.route(f"/history/<code>/{_GAME}/delete", methods=["GET", "POST"])
    def delete(game: int) -> BaseResponse:
        code = companion.invitation().code
        listed = next((one for one in companion.history()["games"] if one["game"] == game), None)
        if listed is None:
            return page("home.html", 404, problem=companion.words(language())["history"]["no_such_game"])
        if request.method != "POST":
            return page("delete.html", code=code, game=listed, problem=None)
        try:
            companion.delete(game)
        except Refused as refused:
            problem = companion.explain(refused, language())
            return page("delete.html", refused.status, code=code, game=listed, problem=problem)
        return redirect(f"/history/{code}?lang={language()}", 303)

    @pages.get(f"/story/<code>/{_GAME}")
    def story(game: int) -> Response:
        code, told = language(), companion.story(game) or abort(404)
        linked = StoryPictures(told, pictures, companion.invitation().code)
        html = keepsake.render(told, companion.words(code), code, whole_page=False, pictures=linked)
        return _private(Response(html))

    @pages.get(f"/keepsake/<code>/{_GAME}")
    def whole_story(game: int) -> Response:
        code = language()
        if (told := companion.story(game)) is None:
            return page("home.html", 404, problem=companion.words(code)["history"]["no_such_game"])
        embedded = StoryPictures(told, pictures)
        response = _standalone(keepsake.render(told, companion.words(code), code, pictures=embedded))
        return (
            _download(response, f"dixit-{told['date'][:10]}-{game}.html")
            if "save" in request.args
            else response
        )

    @pages.get("/export/<code>/games.<any(json, csv):kind>")
    @pages.get(f"/export/<code>/game-{_GAME}.<any(json, csv):kind>")
    def export(kind: Literal["json", "csv"], game: int | None = None) -> Response:
        mimetype = "application/json" if kind == "json" else "text/csv"
        response = _private(Response(companion.export_stream(kind, game), mimetype=mimetype))
        return _download(response, f"dixit-{'games' if game is None else f'game-{game}'}.{kind}")

    @pages.route("/card/<code>", methods=["GET", "POST"])
    def lid_card() -> Response:
        code, wifi, bad = language(), None, False
        if request.method == "POST":
            try:
                wifi = card.WifiLogin(request.form.get("network", ""), request.form.get("password", ""))
            except card.WifiError:
                bad = True
        spoken = companion.words(table_language())
        html = card.render(
            companion.invitation(),
            companion.words(code),
            code,
            wifi,
            spoken=spoken,
            served=True,
            bad_wifi=bad,
            network=request.form.get("network", ""),
        )
        return _standalone(html, 400 if bad else 200)

    return pages


def _private(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response


def _standalone(html: str, status: int = 200) -> Response:
    return _private(Response(html, status, {"Content-Security-Policy": rendering.standalone_policy(html)}))


def _download(response: Response, name: str) -> Response:
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
