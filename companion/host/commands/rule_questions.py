"""The common questions about the rules, answered for this box and these house rules."""

from companion.game.editions import EDITIONS
from companion.host.narration import arrivals, lesson
from companion.host.turn import Turn
from companion.languages.words import Phrase


def answer(turn: Turn, topic: str) -> None:
    words = _of_scoring(turn, topic) or _of_voting(turn, topic) or _of_the_game(turn, topic)
    turn.add_words(words or lesson.scoring(turn.view.rules), "step")


def _of_scoring(turn: Turn, topic: str) -> tuple[Phrase, ...]:
    rules = turn.view.rules
    if topic in ("all_or_none", "bonus") and rules.rabbit:
        return lesson.scoring(rules)
    if topic in ("all_or_none", "bonus") and rules.trap:
        return (lesson.page("party_score"),)
    match topic:
        case "scoring":
            return lesson.scoring(rules)
        case "all_or_none":
            return (lesson.page("all_or_none"), lesson.bonus(rules))
        case "bonus":
            return (lesson.bonus(rules),)
        case "goal":
            return (lesson.goal(rules), turn.phrase("rule.winner"))
        case "tie":
            return (turn.phrase("rule.tie"),)
    return ()


def _of_voting(turn: Turn, topic: str) -> tuple[Phrase, ...]:
    rules = turn.view.rules
    match topic:
        case "own_card" | "teller_votes" if rules.trap:
            return (turn.phrase(f"rule.{topic}_party"),)
        case "own_card" if rules.pairs:
            return (turn.phrase("rule.own_card_team"),)
        case "own_card" | "teller_votes":
            return (turn.phrase(f"rule.{topic}"),)
        case "change_vote":
            return (turn.phrase("rule.change_vote"),)
        case "second_vote" if rules.most_votes > 1:
            return (lesson.page("second_vote"),)
        case "second_vote":
            return (turn.phrase("rule.one_vote"),)
        case "trap" if rules.trap:
            return (lesson.page("party_trap"),)
        case "trap":
            return (turn.phrase("rule.no_trap"),)
    return ()


def _of_the_game(turn: Turn, topic: str) -> tuple[Phrase, ...]:
    rules = turn.view.rules
    match topic:
        case "hand":
            return (lesson.page("hands", rules.hand),)
        case "teller" if rules.trap:
            return (lesson.page("party_tell"),)
        case "teller":
            return (lesson.page("tell"),)
        case "decoys":
            return (lesson.handing_in(rules),)
        case "draw" if rules.trap:
            return (turn.phrase("round.pass_hands"),)
        case "draw":
            return (turn.phrase("rule.draw", count=rules.hand),)
        case "deck" if EDITIONS[rules.edition].reshuffles:
            return (turn.phrase("rule.reshuffle"),)
        case "deck":
            return (turn.phrase("rule.deck_ends"),)
        case "clue" if rules.trap:
            return (turn.phrase("rule.clue"), turn.phrase("coach.clue_party"))
        case "clue":
            return (turn.phrase("rule.clue"), turn.phrase("rule.good_clue"))
        case "order" if rules.draws_lots:
            return (turn.phrase("rule.first_by_lot"), turn.phrase("rule.order"))
        case "order":
            return (turn.phrase("round.anyone"), turn.phrase("rule.order"))
        case "players":
            return (turn.phrase("rule.players", fewest=rules.fewest, most=rules.most),)
        case "teams" if rules.pairs:
            return (lesson.page("team_pairs"), *arrivals.teams(turn))
        case "teams":
            return (turn.phrase("rule.no_teams"),)
        case "round":
            return (turn.phrase("rule.round", number=max(1, turn.view.round)), lesson.goal(rules))
    return ()
