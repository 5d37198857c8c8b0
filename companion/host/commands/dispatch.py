"""What each spoken request does. Those that change the game make the same action as a tap."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

from companion.game import actions
from companion.game.state import Seat
from companion.host.commands import (
    answers,
    duo,
    house_rules,
    moments,
    offers,
    points,
    presence,
    rule_questions,
    seating,
    standings,
    steering,
    timing,
    understanding,
)
from companion.host.conversation import asking, confirming, speaking
from companion.host.narration import clues, lesson, news, recollections
from companion.host.signals import Act
from companion.host.state.request import Request
from companion.host.turn import Turn
from companion.host.votes import fixes
from voices.heard import Said

Handler = Callable[[Turn, Request], None]

#: These leave a confirmation standing, to be asked again.
_BESIDE_THE_POINT = ("repeat", "slower", "faster", "louder", "quieter", understanding.OTHER_TALK)


def heard(turn: Turn, said: Said) -> None:
    """The wake phrase was said, so there is always an act, an answer or a question."""
    if not said.pieces:
        turn.say("answer.missed", "aside")
        return
    turn.dialogue.requests = understood(turn, said)
    if any(request.key not in _BESIDE_THE_POINT for request in turn.dialogue.requests):
        turn.dialogue.confirmation = None
    take_up(turn)


def understood(turn: Turn, said: Said) -> tuple[Request, ...]:
    setting = understanding.Setting(
        turn.language,
        [player.name for player in turn.view.players + turn.view.gone],
        [regular.name for regular in turn.scene.regulars],
        lambda request: moments.makes_sense(turn, request),
    )
    requests = (
        timing.never_points(r, said.text, turn.language) for r in understanding.requests(said, setting)
    )
    return tuple(replace(r, sure=False) if moments.is_far_fetched(turn, r) else r for r in requests)


def take_up(turn: Turn) -> None:
    """Each request waits until the one before it is stored or answered, and so meets the game as it is."""
    dialogue = turn.dialogue
    while dialogue.requests and not turn.acting:
        request, dialogue.requests = dialogue.requests[0], dialogue.requests[1:]
        standing = dialogue.confirmation
        obey(turn, request)
        if dialogue.confirmation and dialogue.confirmation is not standing:
            dialogue.confirmation = replace(dialogue.confirmation, rest=dialogue.requests)
            dialogue.requests = ()


def obey(turn: Turn, request: Request) -> None:
    if role := understanding.lacking(request):
        answers.lacks(turn, request, role)
    elif request.key in duo.ANSWERS and turn.view.rabbit_score is not None:
        duo.ANSWERS[request.key](turn)
    elif request.key in ANSWERS:
        ANSWERS[request.key](turn, request)
    elif request.key not in CHANGES:
        answers.reply(turn, request.key)
    elif request.sure:
        CHANGES[request.key](turn, request)
    else:
        _offer(turn, request)


def stop(turn: Turn) -> None:
    """Whatever is cut short stays on the screens, and "say that again" brings it back."""
    was_talking = speaking.has_more_to_say(turn)
    turn.dialogue.confirmation = None
    speaking.hush(turn)
    lesson.close(turn)
    asking.rest(turn)
    if not was_talking:
        turn.say("confirm.dropped", "aside")


def _offer(turn: Turn, request: Request) -> None:
    """A guess is tried on a copy first. If it would change anything, the table is asked."""
    trial = Turn(replace(turn.dialogue, draft=copy(turn.draft), on_success=()), turn.scene)
    CHANGES[request.key](trial, request)
    acts = [effect.action for effect in trial.effects if isinstance(effect, Act)]
    if not acts and trial.draft.sheet == turn.draft.sheet:
        CHANGES[request.key](turn, request)
    elif moments.is_possible(turn, request):
        confirming.offer(turn, request, offers.words(trial, request, acts))
    else:
        answers.reply(turn, "not_now")


def _bare(handler: Callable[[Turn], None]) -> Handler:
    return lambda turn, _: handler(turn)


def _act(action: actions.Action) -> Handler:
    return lambda turn, _: turn.act(action)


def _each(handler: Callable[[Turn, Seat], None]) -> Handler:
    def for_each(turn: Turn, request: Request) -> None:
        for seat in request.seats(turn.view):
            handler(turn, seat)

    return for_each


#: These change nothing, so a guess is enough.
ANSWERS: dict[str, Handler] = {
    "score": _bare(standings.scores),
    "place": standings.place,
    "winner": _bare(standings.winner),
    "position": _each(standings.position),
    "needs": standings.needs,
    "remaining": _bare(standings.remaining),
    "why_points": answers.why_points,
    "whose_turn": _bare(answers.whose_turn),
    "waiting_for": _bare(answers.waiting_for),
    "moves": _bare(answers.moves),
    "last_votes": _bare(answers.votes),
    "players": _bare(seating.who_plays),
    "repeat": _bare(answers.repeat),
    "repeat_clue": _bare(clues.repeat),
    "help": _bare(answers.help),
    "ideas": lambda turn, _: turn.say("answer.idea", "phase"),
    "how_to_join": _bare(news.how_to_join),
    "teach": _bare(lesson.teach),
    "rule": lambda turn, request: rule_questions.answer(turn, request.value("topic")),
    "most_fooled": _bare(recollections.most_fooled),
    "best_clue": _bare(recollections.best_clue),
    "games_won": lambda turn, request: recollections.games_won(
        turn, request.value("name") or request.value("text") or request.value("word")
    ),
    "two_players": _bare(duo.play_with_two),
    "stop_timer": _bare(timing.stop_timer),
    "stop": _bare(stop),
    **dict.fromkeys(("thanks", "hello", "goodnight"), lambda turn, request: answers.reply(turn, request.key)),
}

CHANGES: dict[str, Handler] = {
    "start": _bare(steering.start),
    "pause": _act(actions.Pause()),
    "resume": _bare(steering.resume),
    "end_game": _bare(steering.end_game),
    "play_again": _bare(steering.play_again),
    "shut_down": _bare(steering.shut_down),
    "storyteller": steering.storyteller,
    "wrong_clue": _act(actions.DropClue()),
    "mime": _act(actions.Clue(None)),
    "cards_down": _bare(steering.cards_down),
    "ready": _bare(steering.ready),
    "score_round": _bare(steering.score_round),
    "replay_round": _bare(steering.replay_round),
    "undo": steering.undo,
    "redo": _act(actions.Redo()),
    "change_vote": _each(lambda turn, seat: fixes.ask_for(turn, seat, "votes")),
    "change_card": _each(lambda turn, seat: fixes.ask_for(turn, seat, "cards")),
    **dict.fromkeys(("give_points", "take_points", "set_score"), points.change),
    **dict.fromkeys(("introduce", "add_player"), seating.add),
    **dict.fromkeys(("rename", "spell"), seating.rename),
    "alias": seating.alias,
    "set_colour": seating.set_colours,
    "use_dial": _each(lambda turn, seat: turn.act(actions.UseDial(seat))),
    "sit_out": _each(presence.sit_out),
    "come_back": _each(presence.come_back),
    "skip": presence.skip,
    "only": presence.only,
    "order": presence.order,
    "give_time": timing.give_time,
    "set_timer": timing.set_timer,
    "set_box": house_rules.set_box,
    **dict.fromkeys(house_rules.NUMBERS, house_rules.set_number),
    "short_game": _bare(house_rules.short_game),
    "last_round": _bare(house_rules.last_round),
    "lone_finder": house_rules.lone_finder,
    **dict.fromkeys(steering.KNOBS, steering.turn_knob),
    **dict.fromkeys(("brief", "chatty"), steering.set_talk),
}
