"""Changing past games and regulars from *Past games*. Whatever throws something away asks first."""

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from web_remote.drawing.replies import page, reader_language
from web_remote.protocol import Companion, Json, Refused

NUMBER = "int(max=999999999)"


def blueprint(companion: Companion) -> Blueprint:
    routes = Blueprint("forms", __name__, url_prefix="/history/<code>")
    both = ["GET", "POST"]

    def to(path: str) -> Response:
        return redirect(f"/{path}/{companion.invitation().code}?lang={reader_language(companion)}", 303)

    def listed(kind: str, key: str, number: int | None) -> Json:
        """What is gone by now was most likely changed by the first of two taps, so the list is shown."""
        found: Json | None = next((one for one in companion.history()[kind] if one[key] == number), None)
        return found or abort(to("history"))

    def form(template: str, action: Json, then: str = "history", **context: object) -> Response:
        status, problem = 200, None
        if request.method == "POST":
            try:
                companion.act(None, action)
                return to(then)
            except Refused as refused:
                if refused.code in ("no_such_game", "no_such_person"):
                    return to(then)
                status, problem = refused.status, companion.explain(refused, reader_language(companion))
        code = companion.invitation().code
        return page(companion, template, status, code=code, problem=problem, **context)

    @routes.route(f"/<{NUMBER}:game>/delete", methods=both)
    def delete(game: int) -> Response:
        action = {"action": "delete_game", "game": game}
        return form("confirm.html", action, question="delete", game=listed("games", "game", game))

    @routes.post(f"/<{NUMBER}:game>/restore")
    def restore(game: int) -> Response:
        if any(one["game"] == game for one in companion.history()["games"]):
            return to("history")
        return form("confirm.html", {"action": "restore_game", "game": game}, question="restore")

    @routes.route(f"/<{NUMBER}:game>/take-up", methods=both)
    def take_up(game: int) -> Response:
        past = listed("games", "game", game)
        if past["in_play"]:
            return to("join")
        return form(
            "confirm.html", {"action": "take_up", "game": game}, "join", question="take_up", game=past
        )

    @routes.route(f"/people/<{NUMBER}:person>", methods=both)
    def regular(person: int) -> Response:
        record, past = listed("records", "person", person), companion.history()
        games = [game for game in past["games"] if any(one["person"] == person for one in game["players"])]
        met = {one["person"] for game in games for one in game["players"]} | {person}
        chosen = request.form.getlist("game", type=int)
        if chosen and not any(game["game"] in chosen for game in games):
            return to("history")
        return form(
            "regular.html",
            {"action": "split_person", "person": person, "games": chosen},
            record=record,
            games=games,
            pairs=[pair for pair in past["pairs"] if any(one["person"] == person for one in pair["players"])],
            strangers=[other for other in past["records"] if other["person"] not in met],
        )

    @routes.route(f"/people/<{NUMBER}:person>/merge", methods=both)
    def merge(person: int) -> Response:
        into = request.args.get("into", type=int)
        records = [listed("records", "person", number) for number in (person, into)]
        action = {"action": "merge_people", "person": person, "into": into}
        return form("confirm.html", action, question="merge", records=records)

    @routes.route(f"/people/<{NUMBER}:person>/forget", methods=both)
    def forget(person: int) -> Response:
        records = [listed("records", "person", person)]
        return form(
            "confirm.html", {"action": "forget_person", "person": person}, question="forget", records=records
        )

    return routes
