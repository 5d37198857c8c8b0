"""What is said about each thing that happens."""

from itertools import groupby

from companion.game.events import Event
from companion.host.conversation import speaking
from companion.host.narration import (
    arrivals,
    clues,
    duo,
    examples,
    finale,
    greeting,
    lesson,
    prompts,
    quotes,
    remarks,
    reveal,
    sand_glass,
)
from companion.host.signals import Happened
from companion.host.state.dialogue import Line
from companion.host.turn import Turn

#: Events that need only their name said, and the line for each.
_PLAIN = {
    "renamed": "people.renamed",
    "pronounced": "people.pronounced",
    "to_dial": "people.to_dial",
    "to_phone": "people.to_phone",
    "moved": "people.moved",
    "skipped": "people.skipped",
    "paused": "setting.paused",
    "resumed": "setting.resumed",
    "storyteller_changed": "round.storyteller_changed",
}
#: The same, for what holds only until the next step.
_FOR_THE_STEP = {
    "lots_drawn": "round.lots_drawn",
    "clash": "check.again",
    "redone": "mend.redone",
}
_HOUSE_RULES = ("target", "rounds", "turns", "deck", "bonus_cap", "lone_finder")
_ENDS_A_ROUND = {"round", "scored", "undone", "redone", "finished", "lobby", "clue_dropped"}


def announce(turn: Turn, happened: Happened) -> None:
    dialogue = turn.dialogue
    kinds = {event.kind for event in happened.events}
    amended = any(event.part == "amended" for event in happened.events)
    if kinds & _ENDS_A_ROUND and not amended:
        turn.effects.append("forget")
    lesson.follow(turn, happened)
    quotes.note(turn, happened)
    if happened.own:
        if not (kinds or dialogue.on_success):
            turn.say("confirm.dropped", "aside")
        turn.add_words(dialogue.on_success, "aside")
        dialogue.on_success = ()
    arrivals.tell(turn, happened)
    for event in happened.events:
        if event.kind in _PLAIN:
            turn.say(_PLAIN[event.kind], name=turn.name(event.seat))
        elif event.kind in _FOR_THE_STEP:
            turn.say(_FOR_THE_STEP[event.kind], "step", name=turn.name(event.seat), number=event.number or 0)
        elif event.kind == "scored" and amended:
            reveal.tell_change(turn, happened.before)
        elif event.kind == "scored":
            _scored(turn)
        elif event.kind == "clue":
            clues.announce(turn, happened)
        elif event.kind != "corrected" or "scored" not in kinds:
            for tell in (_tell_of_cards, _tell_of_corrections, _tell_of_settings):
                tell(turn, event)
    adjusted = [event for event in happened.events if event.kind == "adjusted" and event.seat]
    _tell_of_scores(turn, adjusted)
    if "finished" in kinds:
        _finished(turn, happened)
    parts = {event.part for event in happened.events if event.kind == "configured"}
    if parts.intersection(_HOUSE_RULES) and turn.view.phase != "lobby" and not happened.own:
        turn.say("setting.goal")
    if amended and any(line and line.scope == "phase" for line in (dialogue.speaking, *dialogue.queue)):
        # A remark that waits may be untrue now, and whose turn it is must follow the change.
        speaking.drop(turn, "phase")
        dialogue.prompted = None


def _tell_of_scores(turn: Turn, adjusted: list[Event]) -> None:
    if adjusted and turn.view.rabbit_score is not None:
        turn.add_words([duo.standing(turn)], "game")
        return
    for score, events in groupby(adjusted, key=lambda event: event.number or 0):
        turn.say("mend.adjusted", names=tuple(turn.name(event.seat) for event in events), number=score)


def _scored(turn: Turn) -> None:
    dialogue, view = turn.dialogue, turn.view
    lesson.close(turn)
    # Whatever has not been said by now would only delay the reveal.
    dialogue.queue = dialogue.announced = ()
    turn.added.clear()
    reveal.tell(turn)
    if view.phase == "clue" and view.last_round and view.last_round.edition == "party":
        turn.say("round.pass_hands", "step")
    elif view.phase == "clue" and dialogue.coaching:
        turn.say("coach.draw", "phase")
    dialogue.coaching = False
    dialogue.rounds_heard += 1


def _tell_of_cards(turn: Turn, event: Event) -> None:
    view = turn.view
    match event.kind:
        case "started":
            turn.say("round.started", "step", count=view.rules.hand)
            turn.add_words(arrivals.teams(turn), "step")
            greeting.greet(turn)
        case "lobby":
            turn.say("lobby.again" if view.players else "lobby.open", "step")
        case "round" if view.final_round:
            turn.say("round.last", "step")
        case "hand_size":
            arrivals.unless_cards_were_down(turn, turn.phrase("round.hand_size", count=event.number or 0))
        case "reshuffle":
            arrivals.unless_cards_were_down(turn, turn.phrase("round.reshuffle"))
        case "clue_dropped":
            turn.say("clue.dropped", "clue")
            if turn.scene.hears:
                turn.add(Line((prompts.how_to_tell(turn),), "clue"))
            turn.dialogue.prompted = turn.mark("phase")


def _tell_of_corrections(turn: Turn, event: Event) -> None:
    entry = turn.entry(event.seat)
    match event.kind:
        case "undone" if event.part == "blank":
            # The report went on after the drum roll, so the round has yet to be told.
            turn.dialogue.rounds_heard -= 1
            remarks.take_back(turn, event.number)
        case "undone":
            key = "mend.undone_by" if event.by else "mend.undone"
            turn.say(key, "step", name=turn.name(event.by), number=event.number or 0)
            if turn.scene.hears and event.by is None:
                change = examples.at_this_table(turn, "change_vote")
                score = examples.at_this_table(turn, "score_round")
                turn.say("mend.how", "step", wake=turn.scene.wake, change=change, score=score)
        case "replayed":
            turn.say("mend.replayed", "step")
        case "corrected" if entry and event.part in ("cards", "votes", "trap"):
            slots = getattr(entry, event.part)
            part = event.part if slots else "unknown"
            turn.say(f"mend.{part}", "step", name=turn.name(event.seat), slots=slots or 0)


def _finished(turn: Turn, happened: Happened) -> None:
    if turn.view.ending in ("deck", "agreed"):
        turn.say(f"end.{turn.view.ending}", "step")
    finale.tell(turn, happened)


def _tell_of_settings(turn: Turn, event: Event) -> None:
    settings = turn.view.settings
    match event.kind, event.part:
        case "rules_changed", _:
            key = "setting.rules" if turn.view.rules.edition == settings.rules else "setting.rules_next"
            turn.say(key, "settings", edition=turn.phrase(f"edition.{settings.rules}"))
        case "configured", "volume" | "speed":
            turn.say("setting.volume", "settings")
        case "configured", "language":
            turn.say("setting.language", "settings", language=turn.phrase(f"languages.{settings.language}"))
        case "configured", "by_number" if settings.by_number:
            turn.say("setting.by_number", "settings")
        case "configured", "by_number":
            turn.say("setting.by_report", "settings")
        case "configured", "timer":
            sand_glass.tell_setting(turn)
        case "configured", "talk":
            if settings.talk == "brief":
                finale.cut_short(turn)
            turn.say(f"setting.talk_{settings.talk}", "settings")
        case "configured", "muted" if settings.muted:
            turn.say("setting.muted", "settings")
        case "configured", "muted":
            turn.say("setting.unmuted", "settings")
