"""What each spoken command does. Those that change the game make the same action as a tap."""

from collections.abc import Callable

from companion.game import actions
from companion.game.state import Seat
from companion.host.commands import answers, rule_questions, seating
from companion.host.conversation import asking, confirming, drafts, speaking
from companion.host.dialogue import ConfirmationKind
from companion.host.narration import clues, lesson, news
from companion.host.turn import Turn
from companion.host.votes import fixes, reporting
from voices.heard import Match, Said

#: For each setting that is turned by voice: its step, and its lowest and highest value.
#: A spoken "quieter" must leave the answer to "louder" audible.
_RANGES = {"volume": (15, 10, 100), "speed": (15, 70, 130)}

_ACTIONS: dict[str, actions.Action] = {
    "wrong_clue": actions.DropClue(),
    "mime": actions.Clue(None),
    "redo": actions.Redo(),
    "pause": actions.Pause(),
}
_FOR_A_PLAYER: dict[str, Callable[[Seat], actions.Action]] = {
    "use_dial": actions.UseDial,
    "skip": actions.Skip,
    "sit_out": actions.SitOut,
    "come_back": actions.ComeBack,
    "storyteller": actions.Storyteller,
}
_ABOUT_A_PLAYER: dict[str, Callable[[Turn, Seat], None]] = {
    "why_points": answers.why_points,
    "position": answers.position,
    "change_vote": lambda turn, seat: fixes.ask_for(turn, seat, "votes"),
    "change_card": lambda turn, seat: fixes.ask_for(turn, seat, "cards"),
}
_WITH_THEIR_WORDS: dict[str, Callable[[Turn, Match], None]] = {
    "introduce": seating.add,
    "add_player": seating.add,
    "rename": seating.rename,
    "spell": seating.rename,
    "set_colour": seating.set_colours,
    "rule": lambda turn, said: rule_questions.answer(turn, "".join(said.values("topic"))),
    "undo": lambda turn, said: _undo(turn, whole_round=bool(said.values("what"))),
}


def heard(turn: Turn, said: Said) -> None:
    command = said.only
    if command is None:
        turn.say("answer.missed", "aside")
        return
    if command.key not in ("repeat", "slower", "faster", "louder", "quieter"):
        turn.dialogue.confirmation = None
    obey(turn, command)


def take_up(turn: Turn) -> None:
    """Nothing waits, since a sentence holds one command."""


def obey(turn: Turn, heard: Match) -> None:
    key = heard.key
    seat = turn.seat_named(heard.value("name"))
    if key in _ACTIONS:
        turn.act(_ACTIONS[key])
    elif key in _OTHERS:
        _OTHERS[key](turn)
    elif key in _WITH_THEIR_WORDS:
        _WITH_THEIR_WORDS[key](turn, heard)
    elif key == "needs":
        answers.needs(turn, seat)
    elif seat is None:
        turn.say("answer.who", "aside")
    else:
        _for_a_player(turn, heard, seat)


def stop(turn: Turn) -> None:
    """Whatever is cut short stays on the screens, and "say that again" brings it back."""
    was_talking = speaking.has_more_to_say(turn)
    turn.dialogue.confirmation = None
    speaking.hush(turn)
    lesson.close(turn)
    asking.rest(turn)
    if not was_talking:
        turn.say("confirm.dropped", "aside")


def _for_a_player(turn: Turn, heard: Match, seat: Seat) -> None:
    key = heard.key
    view = turn.view
    reporting_now = turn.by_report and (turn.draft.begun or view.phase == "cards")
    if key == "sit_out" and view.phase == "lobby":
        # This is how a misheard name is taken off the list.
        turn.act(actions.Leave(seat))
    elif key == "storyteller" and view.phase == "lobby":
        turn.act(actions.Start(seat))
    elif key == "skip" and reporting_now and view.storyteller:
        reporting.leave_out(turn, seat)
    elif key in _FOR_A_PLAYER:
        turn.act(_FOR_A_PLAYER[key](seat))
    elif key in _ABOUT_A_PLAYER:
        _ABOUT_A_PLAYER[key](turn, seat)
    else:
        _points(turn, heard)


def _points(turn: Turn, heard: Match) -> None:
    """ "Give Ben three points", "take two from Ben" and "Ben is on twelve"."""
    names = heard.values("name")
    amounts = heard.values("amount")
    players = [player for player in turn.view.players if player.name in names]
    if not players or not amounts:
        turn.say("answer.missed", "aside")
        return
    amount = int(amounts[0])
    for player in players:
        scores = {"give_points": player.score + amount, "take_points": max(0, player.score - amount)}
        score = min(actions.HIGHEST_SCORE, scores.get(heard.key, amount))
        if score == player.score:
            turn.say("answer.position", "aside", name=turn.name(player.seat), number=score)
        else:
            turn.act(actions.Adjust(player.seat, score))


def _cards_down(turn: Turn) -> None:
    if turn.view.cards_question:
        turn.act(actions.WereDown(True))
    else:
        turn.act(actions.LayOut())


def _ready(turn: Turn) -> None:
    view = turn.view
    if view.paused or not turn.in_play:
        _start(turn)
    elif view.cards_question:
        asking.again(turn)
    elif view.phase in ("ballot", "check") or view.short:
        answers.waiting_for(turn)
    else:
        reporting.begin(turn)


def _score_round(turn: Turn) -> None:
    as_it_stands = turn.correcting and not turn.draft.has_votes
    if as_it_stands or not turn.by_report:
        turn.act(actions.Score())
        return
    turn.draft.begun = True
    if turn.ask and turn.ask.kind == "seconds":
        turn.draft.seconds_known = True


def _repeat(turn: Turn) -> None:
    """Lines that the request itself interrupted are part of what is repeated."""
    turn.dialogue.queue = tuple(
        line for line in turn.dialogue.queue if line.beat is None and line.scope not in ("phase", "clue")
    )
    turn.replying = False
    answers.repeat(turn)


def _start(turn: Turn) -> None:
    if turn.view.phase == "finished":
        _play_again(turn)
    elif turn.view.paused:
        _resume(turn)
    else:
        turn.act(actions.Start())


def _resume(turn: Turn) -> None:
    if turn.view.paused or not turn.in_play:
        turn.act(actions.Resume())
    else:
        turn.say("setting.resumed", "step")
        turn.dialogue.prompted = None


def _play_again(turn: Turn) -> None:
    if turn.view.phase == "lobby":
        turn.act(actions.Start())
    elif turn.view.phase == "finished":
        turn.act(actions.Rematch())
    else:
        confirming.ask(turn, "end", actions.End(), actions.Rematch())


def _undo(turn: Turn, *, whole_round: bool) -> None:
    """A bare "undo" takes back the latest thing that was said: a report so far, a fix, or else the round."""
    if turn.draft.has_votes and not whole_round:
        drafts.forget_report(turn)
        turn.say("report.forgotten", "aside")
    elif turn.view.last_fix and not whole_round:
        turn.act(actions.TakeBack())
    elif turn.view.can_undo:
        confirming.ask(turn, "undo", actions.Undo())
    else:
        turn.act(actions.Undo())


def _confirm_in_play(turn: Turn, kind: ConfirmationKind, action: actions.Action) -> None:
    """With no round in play there is nothing to lose, and the rules say why not."""
    if turn.in_play:
        confirming.ask(turn, kind, action)
    else:
        turn.act(action)


def _shut_down(turn: Turn) -> None:
    if turn.scene.appliance:
        confirming.ask(turn, "shut_down")
    else:
        turn.say("answer.not_appliance", "step")


def _adjust(turn: Turn, setting: str, direction: int) -> None:
    step, lowest, highest = _RANGES[setting]
    now = getattr(turn.view.settings, setting)
    value = min(highest, max(lowest, now + direction * step))
    if (value - now) * direction <= 0:
        turn.say("setting.volume_limit", "aside")
    else:
        turn.act(actions.Configure({setting: value}))


def _set_talk(turn: Turn, talk: str) -> None:
    if talk == turn.view.settings.talk:
        turn.say(f"setting.talk_{talk}", "step")
    else:
        turn.act(actions.Configure({"talk": talk}))


_OTHERS: dict[str, Callable[[Turn], None]] = {
    "start": _start,
    "resume": _resume,
    "play_again": _play_again,
    "ready": _ready,
    "cards_down": _cards_down,
    "score_round": _score_round,
    "repeat": _repeat,
    "moves": answers.moves,
    "last_votes": answers.votes,
    "players": seating.who_plays,
    "end_game": lambda turn: _confirm_in_play(turn, "end", actions.End()),
    "replay_round": lambda turn: _confirm_in_play(turn, "replay", actions.Replay()),
    "shut_down": _shut_down,
    "louder": lambda turn: _adjust(turn, "volume", 1),
    "quieter": lambda turn: _adjust(turn, "volume", -1),
    "faster": lambda turn: _adjust(turn, "speed", 1),
    "slower": lambda turn: _adjust(turn, "speed", -1),
    "brief": lambda turn: _set_talk(turn, "brief"),
    "chatty": lambda turn: _set_talk(turn, "chatty"),
    "repeat_clue": clues.repeat,
    "score": answers.scores,
    "whose_turn": answers.whose_turn,
    "waiting_for": answers.waiting_for,
    "help": answers.help,
    "ideas": lambda turn: turn.say("answer.idea", "phase"),
    "how_to_join": news.how_to_join,
    "teach": lesson.teach,
}
