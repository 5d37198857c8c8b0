"""The lesson for this box and this many players."""

from itertools import zip_longest

from companion.game.editions import EDITIONS
from companion.game.views import RulesView
from companion.host.conversation import asking, speaking
from companion.host.narration import examples
from companion.host.signals import Happened
from companion.host.state.dialogue import Dialogue, Line, Scene
from companion.host.turn import Turn
from companion.languages.words import Phrase, in_edition

#: With no voice, the lesson stays to be read until one of these.
_MOVING_ON = {"started", "clue", "cards_down", "scored", "undone", "finished", "lobby"}


def teach(turn: Turn) -> None:
    dialogue = turn.dialogue
    speaking.make_way_for_reply(turn)
    dialogue.lesson = lines(turn.scene)
    dialogue.lessons += 1
    dialogue.coaching = True
    _say_from(turn, 0)
    speaking.drop(turn, "phase")
    dialogue.prompted = None
    asking.again(turn)


def lines(scene: Scene) -> tuple[Phrase, ...]:
    return pages(scene.view.rules) + _how_to_report(scene)


def follow(turn: Turn, happened: Happened) -> None:
    """When a newcomer or a setting changes the rules, the voice goes back to the first page that differs."""
    dialogue = turn.dialogue
    if not turn.scene.voiced and any(event.kind in _MOVING_ON for event in happened.events):
        close(turn)
    old, new = dialogue.lesson, lines(turn.scene)
    if not old or new == old:
        return
    dialogue.lesson = new
    changed = next(page for page, (was, now) in enumerate(zip_longest(old, new)) if was != now)
    unsaid = [line.page for line in (dialogue.speaking, *dialogue.queue) if line and line.page is not None]
    speaking.drop(turn, "lesson")
    _say_from(turn, min([changed, *unsaid]))


def _say_from(turn: Turn, first: int) -> None:
    if turn.scene.voiced:
        for page, words in enumerate(turn.dialogue.lesson[first:], first):
            turn.add(Line((words,), "lesson", page=page))


def close(turn: Turn) -> None:
    turn.dialogue.lesson = ()


def close_if_over(turn: Turn) -> None:
    """With no voice it stays to be read, until the game moves on."""
    dialogue = turn.dialogue
    lines = (dialogue.speaking, *dialogue.queue)
    if turn.scene.voiced and not any(line and line.page is not None for line in lines):
        close(turn)


def pages(rules: RulesView) -> tuple[Phrase, ...]:
    hands = page("hands", rules.hand)
    if rules.trap:
        playing = [hands, page("party_tell"), handing_in(rules)]
    elif rules.mutual:
        playing = [page("duo_together"), hands, page("tell"), handing_in(rules), page("duo_vote")]
    elif rules.pairs:
        playing = [page("team_pairs"), hands, page("tell"), handing_in(rules), page("team_vote")]
    else:
        playing = [hands, page("tell"), handing_in(rules), page("vote")]
    if rules.most_votes > 1:
        playing.append(page("second_vote"))
    return (*playing, *scoring(rules), goal(rules))


def page(key: str, count: int = 0) -> Phrase:
    return Phrase(f"narration.lesson.{key}", {"count": count})


def handing_in(rules: RulesView) -> Phrase:
    if rules.trap:
        return page("party_play")
    if rules.pairs:
        return page("team_decoy")
    if rules.deck_cards:
        return page("duo_decoy", rules.deck_cards)
    if rules.decoys > 1:
        return page("decoy_three")
    return page("decoy")


def scoring(rules: RulesView) -> tuple[Phrase, ...]:
    if rules.trap:
        return (page("party_score"), page("party_trap"))
    if rules.rabbit:
        return (page("duo_score"),)
    prize = 4 if rules.lone_finder else 3
    return (page("some", prize), page("all_or_none"), bonus(rules))


def bonus(rules: RulesView) -> Phrase:
    key = "team_bonus" if rules.pairs else "bonus"
    if rules.bonus_cap:
        return page(f"{key}_cap", rules.bonus_cap)
    return page(key)


def goal(rules: RulesView) -> Phrase:
    if rules.target and rules.rabbit:
        return page("duo_target", rules.target)
    if rules.target and EDITIONS[rules.edition].reshuffles:
        return page("target", rules.target)
    if rules.target:
        return page("target_or_deck", rules.target)
    if rules.rounds:
        return page("rounds", rules.rounds)
    return page("turns", rules.turns)


def _how_to_report(scene: Scene) -> tuple[Phrase, ...]:
    view = scene.view
    by_number = view.rules.trap or view.settings.by_number
    if by_number or not scene.hears or not all(player.dial for player in view.players):
        return ()
    if view.rules.mutual:
        return (Phrase(in_edition("coach.report", view.rules.edition), {"wake": scene.wake}),)
    example = examples.at_this_table(Turn(Dialogue(), scene), "report")
    return (Phrase("narration.lesson.report", {"wake": scene.wake, "words": example}),)
