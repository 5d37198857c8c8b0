"""Past games: the list, each one's story, and the exports. They nest in the pages, behind the table code."""

import math
from typing import Literal

from flask import Blueprint, Response, abort, request

from web_remote.drawing.replies import download, page, reader_language, standalone
from web_remote.history import forms, keepsake
from web_remote.history.story_pictures import StoryPictures
from web_remote.picture_protocol import StoredPictures
from web_remote.protocol import Companion

GAMES_ON_A_PAGE = 30
_GAME = f"<{forms.NUMBER}:game>"
_EXPORT_TYPES = {"json": "application/json", "csv": "text/csv"}


def blueprint(companion: Companion, pictures: StoredPictures) -> Blueprint:
    routes = Blueprint("history", __name__)
    routes.register_blueprint(forms.blueprint(companion))

    def no_such_game() -> Response:
        words = companion.words(reader_language(companion))
        return page(companion, "home.html", 404, problem=words["history"]["no_such_game"])

    @routes.get("/history/<code>")
    def history() -> Response:
        past = companion.history()
        last_page = max(1, math.ceil(len(past["games"]) / GAMES_ON_A_PAGE))
        asked = request.args.get("page", 1, type=int)
        number = min(max(1, asked), last_page)
        first = (number - 1) * GAMES_ON_A_PAGE
        return page(
            companion,
            "history.html",
            code=companion.invitation().code,
            games=past["games"][first : first + GAMES_ON_A_PAGE],
            records=past["records"] if number == 1 else [],
            pairs=past["pairs"] if number == 1 else [],
            unreadable=past["unreadable"],
            restorable=companion.restorable(),
            bg_stats=companion.bg_stats,
            page=number,
            older=number < last_page,
        )

    @routes.get(f"/story/<code>/{_GAME}")
    def story(game: int) -> Response:
        told = companion.story(game)
        if told is None:
            abort(404)
        language = reader_language(companion)
        linked = StoryPictures(told, pictures, companion.invitation().code)
        html = keepsake.render(told, companion.words(language), language, whole_page=False, pictures=linked)
        return Response(html)

    @routes.get(f"/keepsake/<code>/{_GAME}")
    def whole_story(game: int) -> Response:
        told = companion.story(game)
        if told is None:
            return no_such_game()
        language = reader_language(companion)
        embedded = StoryPictures(told, pictures)
        back = None if "save" in request.args else f"/history/{companion.invitation().code}?lang={language}"
        response = standalone(
            keepsake.render(told, companion.words(language), language, pictures=embedded, back=back)
        )
        if "save" in request.args:
            return download(response, f"dixit-{told['date'][:10]}-{game}.html")
        return response

    @routes.get("/export/<code>/games.<any(json, csv):kind>")
    @routes.get(f"/export/<code>/game-{_GAME}.<any(json, csv):kind>")
    def export(kind: Literal["json", "csv"], game: int | None = None) -> Response:
        response = Response(companion.export_stream(kind, game), mimetype=_EXPORT_TYPES[kind])
        name = "games" if game is None else f"game-{game}"
        return download(response, f"dixit-{name}.{kind}")

    return routes
