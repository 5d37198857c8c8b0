"""The lesson for this box and this many players."""

from companion.game.editions import EDITIONS
from companion.game.views import RulesView
from companion.host.conversation import asking, speaking
from companion.host.dialogue import Line
from companion.host.turn import Turn
from companion.languages import phrases
from companion.languages.words import Phrase


def teach(turn: Turn) -> None:
    dialogue = turn.dialogue
    speaking.make_way_for_reply(turn)
    dialogue.lesson = pages(turn.view.rules) + _how_to_report(turn)
    dialogue.lessons += 1
    dialogue.coaching = True
    if turn.scene.voiced:
        for page, words in enumerate(dialogue.lesson):
            turn.add(Line((words,), "lesson", page=page))
    speaking.drop(turn, "phase")
    dialogue.prompted = None
    asking.again(turn)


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
    if rules.decoys > 1:
        return page("decoy_three")
    return page("decoy")


def scoring(rules: RulesView) -> tuple[Phrase, ...]:
    if rules.trap:
        return (page("party_score"), page("party_trap"))
    prize = 4 if rules.lone_finder else 3
    return (page("some", prize), page("all_or_none"), bonus(rules))


def bonus(rules: RulesView) -> Phrase:
    key = "team_bonus" if rules.pairs else "bonus"
    if rules.bonus_cap:
        return page(f"{key}_cap", rules.bonus_cap)
    return page(key)


def goal(rules: RulesView) -> Phrase:
    if rules.target and EDITIONS[rules.edition].reshuffles:
        return page("target", rules.target)
    if rules.target:
        return page("target_or_deck", rules.target)
    if rules.rounds:
        return page("rounds", rules.rounds)
    return page("turns", rules.turns)


def _how_to_report(turn: Turn) -> tuple[Phrase, ...]:
    view = turn.view
    by_number = view.rules.trap or view.settings.by_number
    if by_number or not turn.scene.hears or not turn.only_dials:
        return ()
    example = phrases.examples(turn.language)["report"]
    return (Phrase("narration.lesson.report", {"wake": turn.scene.wake, "words": example}),)
