"""Which requests make sense just now, and what to suggest."""

from companion.host.state.request import Request
from companion.host.turn import Turn

_IN_PLAY = ("end_game", "last_round", "replay_round", "score_round", "report")
_SETTING_UP = ("set_box", "set_deck", "set_cap", "lone_finder", "only", "order", "introduce")


def makes_sense(turn: Turn, request: Request) -> bool:
    view = turn.view
    away = any(player.away for player in view.players + view.gone if player.name in request.values("name"))
    match request.key:
        case "come_back":
            return away or bool(request.values("not"))
        case "sit_out":
            return not away
        case "add_player" | "introduce" if not request.values("word") + request.values("text"):
            return False
        case "winner":
            return view.phase == "finished"
        case key if key in _SETTING_UP:
            return not turn.in_play
    return is_possible(turn, request)


def is_far_fetched(turn: Turn, request: Request) -> bool:
    """In mid-game, "this is" and "I'm" are followed by all sorts of words, and seldom by a newcomer."""
    known = [player.name for player in turn.view.players + turn.view.gone]
    known += [regular.name for regular in turn.scene.regulars]
    strangers = [name for name in request.values("word") if name not in known]
    return turn.in_play and request.key == "introduce" and bool(strangers)


def is_possible(turn: Turn, request: Request) -> bool:
    view = turn.view
    match request.key:
        case "start":
            return not turn.in_play or view.paused
        case "resume":
            return view.paused or view.ending == "agreed"
        case "pause":
            return turn.in_play and not view.paused
        case "cards_down" | "mime":
            return view.phase in ("clue", "cards")
        case "repeat_clue" | "wrong_clue":
            return view.clue is not None or view.mimed
        case "undo":
            return view.can_undo or view.last_fix is not None or turn.draft.has_votes
        case "redo":
            return view.can_redo
        case "why_points" | "last_votes" | "moves":
            return view.last_round is not None
        case "storyteller" | "remaining":
            return view.phase != "finished"
        case "shut_down":
            return turn.scene.appliance
        case "change_vote" | "change_card" | "give_points" | "take_points" | "set_score":
            return view.phase != "lobby"
    return turn.in_play or request.key not in _IN_PLAY


def suggestions(turn: Turn) -> tuple[str, ...]:
    """The few commands that are of most use, the likeliest first."""
    view = turn.view
    if view.paused:
        return ("resume", "score", "end_game")
    if view.phase == "lobby" and view.short:
        return ("introduce", "teach", "how_to_join")
    if turn.by_report and view.phase == "clue":
        return ("score", "report", "repeat", "undo")
    if turn.by_report:
        return ("report", "repeat", "score", "undo")
    return {
        "lobby": ("start", "teach", "short_game", "players"),
        "open": ("change_vote", "score_round", "replay_round"),
        "finished": ("play_again", "score", "undo"),
    }.get(view.phase, ("score", "repeat_clue", "cards_down", "undo", "pause"))
