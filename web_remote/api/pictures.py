"""The routes under /api/pictures."""

from flask import Blueprint, Response, jsonify, request

from web_remote.api import game
from web_remote.guards import Guards
from web_remote.picture_protocol import Pictures, Size
from web_remote.protocol import Companion, Refused

_PICTURE = "/<string(length=16):set_id>/<int(max=99):slot>"


def blueprint(pictures: Pictures, companion: Companion, guards: Guards) -> Blueprint:
    routes = Blueprint("pictures", __name__, url_prefix="/api/pictures")

    @routes.post("/photo")
    def photo() -> Response:
        token = guards.asker(request)
        step = request.args.get("step", type=int)
        if step is None:
            raise Refused(400, "bad_field", field="step")
        # Never parsed as a form, which would put a large photo in a file.
        found = pictures.find_cards(token, step, request.args.get("round", type=int), request.get_data())
        if not found["cards"]:
            # No refusal, since the cards can still be marked by hand.
            found["message"] = companion.explain(
                Refused(200, "no_cards_found"), game.language_asked(companion)
            )
        return jsonify(found)

    @routes.post("/card")
    def card() -> Response:
        return jsonify(pictures.find_card(guards.asker(request), game.json_body()))

    @routes.post("/show")
    def show() -> Response:
        return jsonify(pictures.show(guards.asker(request), game.json_body()))

    @routes.post("/renumber")
    def renumber() -> Response:
        return jsonify(pictures.renumber(guards.asker(request), game.json_body()))

    @routes.post("/remove")
    def remove() -> Response:
        pictures.remove(guards.asker(request), game.json_body())
        return jsonify({})

    @routes.get(f"{_PICTURE}.webp", defaults={"size": "large"})
    @routes.get(f"{_PICTURE}-small.webp", defaults={"size": "small"})
    def picture(set_id: str, slot: int, size: Size) -> Response:
        guards.asker(request)
        webp = pictures.picture(set_id, slot, size)
        if webp is None:
            raise Refused(404, "not_found")
        return Response(webp, mimetype="image/webp")

    return routes
