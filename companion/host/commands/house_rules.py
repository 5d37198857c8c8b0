"""Choosing the box, the length of the game and the house rules by voice."""

from companion.game import actions, limits
from companion.game.settings import Settings
from companion.host.narration import lesson
from companion.host.state.request import Request
from companion.host.turn import Turn
from companion.languages.words import Phrase

NUMBERS = {
    "set_target": "target",
    "set_rounds": "rounds",
    "set_turns": "turns",
    "set_cap": "bonus_cap",
    "set_deck": "deck",
}
_SHORT_TARGET = 15
#: In mid-game, a short game still leaves the leader about two rounds to go.
_SHORT_RUN_IN = 5


def set_box(turn: Turn, request: Request) -> None:
    box = request.value("box")
    if box == turn.view.settings.rules:
        turn.say("setting.rules", "aside", edition=turn.phrase(f"edition.{box}"))
    else:
        turn.act(actions.Configure({"rules": box}))


def set_number(turn: Turn, request: Request) -> None:
    setting, number = NUMBERS[request.key], int(request.value("amount"))
    bounds = limits.range_of(Settings, setting)
    # No rounds or turns at all is the setting's way to say "by the target".
    low = 1 if setting in ("rounds", "turns") else bounds["low"]
    if low <= number <= bounds["high"]:
        _set(turn, setting, number)
    else:
        turn.say("house.range", "aside", low=low, high=bounds["high"])


def short_game(turn: Turn) -> None:
    view = turn.view
    lead = max(player.score for player in view.players) if turn.in_play and view.players else 0
    target = max(_SHORT_TARGET, lead + _SHORT_RUN_IN)
    if view.rules.trap or view.rules.pairs:
        _set(turn, "turns", 1)
    else:
        _set(turn, "target", min(target, view.rules.target or target))


def lone_finder(turn: Turn, request: Request) -> None:
    on = bool(request.value("on"))
    _configure(turn, {"lone_finder": on}, turn.phrase("house.lone_finder" if on else "house.no_lone_finder"))


def last_round(turn: Turn) -> None:
    if turn.view.final_round:
        turn.say("round.last", "step")
    else:
        turn.dialogue.on_success = (turn.phrase("round.last"),)
        turn.act(actions.LastRound())


def _set(turn: Turn, setting: str, number: int) -> None:
    """A game has one way to end, so choosing one clears the others."""
    rules = turn.view.rules
    if setting == "target" and (rules.trap or rules.pairs):
        turn.say("house.no_target", "aside")
    elif setting in ("target", "rounds", "turns"):
        others = {other: 0 for other in ("rounds", "turns") if other != setting}
        _configure(turn, {setting: number, **others}, lesson.page(setting, number))
    else:
        key = f"house.{setting}" if number else "house.no_bonus_cap"
        _configure(turn, {setting: number}, turn.phrase(key, count=number))


def _configure(turn: Turn, settings: dict[str, int], read_back: Phrase) -> None:
    if all(getattr(turn.view.settings, setting) == value for setting, value in settings.items()):
        turn.add_words([read_back], "aside")
    else:
        turn.dialogue.on_success = (read_back,)
        turn.act(actions.Configure(settings))
