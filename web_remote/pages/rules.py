"""The rules page, for this table's box and house rules."""

from web_remote.drawing import rendering
from web_remote.protocol import Json
from web_remote.words import Words


def render(view: Json, t: Words, language: str, *, spoken: Words, code: str) -> str:
    """`spoken` is the words of the table's language."""
    rules = view["rules"]
    topics = [(t("rules.points.title"), _points(t, rules)), (t("rules.end.title"), _end(t, rules))]
    if rules["rabbit"]:
        topics.append((t("box.duo"), t("rules.boxes.duo")[-1:]))
    elif not rules["trap"]:
        topics.append((t("rules.advice.title"), t("rules.advice.lines")))
    if rules["fewest"] == 3:
        topics.append((t("rules.three.title"), t("rules.three.lines")))
    dials = [t("rules.dials.by_number")]
    if not rules["trap"]:
        said = spoken("rules.duo_report") if rules["mutual"] else spoken["report"]
        dials += [t("rules.dials.report"), t("card.quote", wake=spoken["wake"], said=said)]
    topics.append((t("rules.dials.title"), dials))
    steps = _steps(t, rules)
    return rendering.render(
        "rules.html", t, language, rules=rules, steps=steps, topics=topics, spoken=spoken, code=code
    )


def _steps(t: Words, rules: Json) -> list[str]:
    keys = ["hands", "tell", "give", "lay", "vote", "next"]
    if rules["trap"]:
        keys = ["hands", "tell_party", "give_party", "lay", "vote_party", "next", "pass_hands"]
    elif rules["pairs"]:
        keys = ["hands", "tell", "give_team", "lay", "vote_team", "next"]
    elif rules["mutual"]:
        keys = ["hands", "tell", "give_duo", "lay", "vote_duo", "next"]
    counts = {"give": rules["decoys"]}
    return [t(f"rules.steps.{key}", count=counts.get(key, rules["hand"])) for key in keys]


def _points(t: Words, rules: Json) -> list[str]:
    if rules["trap"]:
        return [t("rules.points.party")]
    if rules["rabbit"]:
        return [t("rules.points.duo")]
    applies = {
        "pairs": rules["pairs"],
        "some": True,
        "lone_finder": rules["lone_finder"],
        "all_or_none": True,
        "decoy": True,
        "cap": rules["bonus_cap"],
        "second_vote": rules["edition"] == "odyssey",
    }
    return [t(f"rules.points.{key}", count=rules["bonus_cap"]) for key in applies if applies[key]]


def _end(t: Words, rules: Json) -> list[str]:
    lines = [t(f"rules.end.{way}", count=rules[way]) for way in ("target", "rounds", "turns") if rules[way]]
    if rules["edition"] == "classic":
        lines += t("rules.boxes.classic")
    return [*lines, t("rules.end.duo" if rules["rabbit"] else "rules.end.winner")]
