"""What is said when people come and go, and what to do with their cards."""

from companion.game.state import Colour, Seat
from companion.game.views import CardsQuestion
from companion.host.narration import like_names
from companion.host.signals import Happened
from companion.host.turn import Turn
from companion.languages.words import Phrase

_NAMING = ("joined", "renamed", "pronounced")


def tell(turn: Turn, happened: Happened) -> None:
    view = turn.view
    joined = [event.seat for event in happened.events if event.kind == "joined" and event.seat]
    if joined:
        key = "people.joined" if len(joined) == 1 else "people.all_joined"
        turn.say(key, name=turn.name(joined[0]))
    if joined and happened.own:
        _tell_colours(turn, happened)
    for event in happened.events:
        if event.kind in ("joined", "renamed"):
            turn.dialogue.newest = event.seat
        match event.kind:
            case "joined":
                _arrived(turn, event.seat)
            case "came_back":
                turn.say("people.came_back", name=turn.name(event.seat))
                kept_hand = any(p.seat == event.seat for p in happened.before.players)
                _arrived(turn, event.seat, kept_hand=kept_hand)
            case "sat_out" | "left" if view.player(event.seat):
                _gone(turn, event.seat, for_good=event.kind == "left")
            case "left":
                turn.say("people.left", name=turn.written(event.name))
            case "arranged" if view.phase != "lobby":
                turn.say("people.arranged", "step")
            case "paired":
                turn.say("people.paired", names=turn.names(event.seats), number=event.number or 0)
    like_names.warn(turn, [event.seat for event in happened.events if event.kind in _NAMING and event.seat])
    if happened.before.cards_question and not view.cards_question:
        _answered(turn, happened.before.cards_question, happened)


def teams(turn: Turn) -> list[Phrase]:
    seats = [player.seat for player in turn.view.players]
    pairs = tuple(
        turn.phrase("round.team", first=turn.name(player.seat), second=turn.name(player.partner))
        for index, player in enumerate(turn.view.players)
        if player.partner in seats[index:]
    )
    if not pairs:
        return []
    return [turn.phrase("round.teams", teams=pairs)]


def unless_cards_were_down(turn: Turn, words: Phrase) -> None:
    if turn.view.cards_question:
        turn.dialogue.withheld += (words,)
    else:
        turn.add_words([words], "step")


def _tell_colours(turn: Turn, happened: Happened) -> None:
    """People will go by their colours, so they have to know them."""
    before = {player.seat: player.colour for player in happened.before.players}
    colours = {p.seat: p.colour for p in turn.view.players if before.get(p.seat) != p.colour}
    turn.add_words([colours_in_words(turn, colours)], "game")


def _arrived(turn: Turn, seat: Seat | None, *, kept_hand: bool = False) -> None:
    view = turn.view
    player = view.player(seat)
    name = turn.name(seat)
    if player is None or not turn.in_play:
        return
    if player.playing:
        key = "people.take_up_cards" if kept_hand else "people.take_cards"
        unless_cards_were_down(turn, turn.phrase(key, name=name, count=view.rules.hand))
    elif view.rules.pairs and player.partner is None:
        turn.say("people.no_partner", name=name)
    else:
        turn.say("people.next_round", name=name)


def _gone(turn: Turn, seat: Seat | None, *, for_good: bool) -> None:
    if for_good:
        news, advice = "people.left", "people.discard_hand"
    else:
        news, advice = "people.sat_out", "people.keep_cards"
    turn.say(news, name=turn.name(seat))
    if turn.in_play:
        turn.say(advice)
    player = turn.view.player(seat)
    if player and player.playing and turn.view.phase in ("ballot", "check", "open"):
        turn.say("people.card_stays", "step")


def _answered(turn: Turn, question: CardsQuestion, happened: Happened) -> None:
    view = turn.view
    withheld = turn.dialogue.withheld
    turn.dialogue.withheld = ()
    if view.round != happened.before.round or not turn.in_play:
        return
    playing = {player.seat for player in view.players + view.gone if player.playing}
    if playing == {player.seat for player in happened.before.players if player.playing}:
        turn.add_words(withheld, "step")
        return
    for seat in question.joined:
        turn.say("people.next_round", name=turn.name(seat))
    if playing.intersection(question.gone):
        turn.say("people.card_stays", "step")


def colours_in_words(turn: Turn, colours: dict[Seat, Colour]) -> Phrase:
    rabbits = tuple(
        turn.phrase("people.rabbit", name=turn.name(seat), colour=turn.phrase(f"colour.{colour}"))
        for seat, colour in colours.items()
    )
    return turn.phrase("people.rabbits", rabbits=rabbits)
