"""Setting up by voice: who plays, what they are called, and which rabbit is theirs."""

from typing import cast

from companion.game import actions
from companion.game.state import COLOURS, Colour, Seat
from companion.game.text import name_key
from companion.host.commands import spoken_names
from companion.host.dialogue import Regular
from companion.host.turn import Turn
from companion.languages.catalogue import catalogue
from companion.languages.words import Phrase, Series
from voices.heard import Match

KEYS = ("introduce", "add_player")


def add(turn: Turn, reading: Match) -> None:
    view = turn.view
    people = spoken_names.people_in(reading, turn.language, [regular.name for regular in turn.scene.regulars])
    seated = {name_key(player.name): player.seat for player in view.players}
    if turn.scene.idle and view.phase == "finished" and people:
        turn.act(actions.NewGame())
        seated = {}
    known = [seated[name_key(person.name)] for person in people if name_key(person.name) in seated]
    new = [person for person in people if name_key(person.name) not in seated]
    # In mid-game, "I'm bored" is far likelier than a newcomer of that name.
    unlikely = turn.in_play and reading.key == "introduce" and not all(person.capital for person in new)
    if not people or unlikely:
        turn.say("people.name_missed", "aside")
    elif new:
        _seat(turn, new)
    elif len(known) == 1 and people[0].colour:
        _recolour(turn, {known[0]: people[0].colour})
    elif len(known) == 1 and view.storyteller is None and view.phase in ("cards", "ballot"):
        turn.act(actions.Storyteller(known[0]))
    else:
        turn.say("people.already", "step", names=turn.names(known))


def rename(turn: Turn, reading: Match) -> None:
    """With no player named, it is whoever was seated last."""
    seat = turn.seat_named(next(iter(reading.values("name")), None)) or turn.dialogue.newest
    text = next(iter(reading.values("text")), "")
    if reading.key == "spell":
        name = spoken_names.spelled(text, turn.language)
    else:
        name = spoken_names.tidy(text, turn.language)
    player = turn.view.player(seat)
    if player is None:
        turn.say("answer.who", "aside")
    elif name is None:
        turn.say("people.name_missed", "aside")
    elif name == player.name:
        turn.say("people.spelling", "step", name=turn.name(seat), letters=Series(tuple(name.upper())))
    else:
        turn.act(actions.Profile(player.seat, name=name))
        colour = _colour_called(turn, name)
        if colour and colour != player.colour:
            _recolour(turn, {player.seat: colour})


def give_alias(turn: Turn, seat: Seat, name: str) -> None:
    player = turn.view.player(seat)
    assert player is not None
    turn.act(actions.Profile(seat, aliases=(*player.aliases, name)))


def set_colours(turn: Turn, reading: Match) -> None:
    """ "Mia is green, and Ben is blue"."""
    seats = map(turn.seat_named, reading.values("name"))
    colours = cast(list[Colour], reading.values("colour"))
    wishes = {seat: colour for seat, colour in zip(seats, colours, strict=False) if seat}
    if wishes:
        _recolour(turn, wishes)
    else:
        turn.say("answer.who", "aside")


def who_plays(turn: Turn) -> None:
    players = turn.view.players
    if players:
        turn.add_words([colours_in_words(turn, {p.seat: p.colour for p in players})], "step")
    else:
        turn.say("people.nobody", "step")


def colours_in_words(turn: Turn, colours: dict[Seat, Colour]) -> Phrase:
    rabbits = tuple(
        turn.phrase("people.rabbit", name=turn.name(seat), colour=turn.phrase(f"colour.{colour}"))
        for seat, colour in colours.items()
    )
    return turn.phrase("people.rabbits", rabbits=rabbits)


def _seat(turn: Turn, people: list[spoken_names.Person]) -> None:
    regulars = {name_key(regular.name): regular for regular in turn.scene.regulars}
    wishes = [person.colour or _colour_called(turn, person.name) for person in people]
    # The only act that comes before is a new game, which frees every colour.
    holders = {} if turn.acting else {player.colour: player for player in turn.view.players}
    spare = [colour for colour in COLOURS if colour not in holders and colour not in wishes]
    for wanted in filter(None, wishes):
        holder = holders.get(wanted)
        if holder and holder.dial and spare:
            turn.act(actions.Profile(holder.seat, colour=spare.pop(0)))
    for person, wish in zip(people, wishes, strict=True):
        known = regulars.get(name_key(person.name), Regular(person.name))
        usual = known.colour if known.colour in spare else None
        colour = wish or usual or next(iter(spare), None)
        spare = [other for other in spare if other != colour]
        turn.act(actions.AddPlayer(known.name, colour, known.say))


def _recolour(turn: Turn, wishes: dict[Seat, Colour]) -> None:
    """Colours are handed out unasked, so whoever holds a wanted one swaps."""
    before = {player.seat: player.colour for player in turn.view.players}
    colours = dict(before)
    steps = []
    spare = next((colour for colour in COLOURS if colour not in {*before.values(), *wishes.values()}), None)
    for seat, wish in wishes.items():
        holder = next((other for other, colour in colours.items() if colour == wish and other != seat), None)
        if holder and spare:
            steps += [(holder, spare), (seat, wish), (holder, colours[seat])]
            colours[holder] = colours[seat]
        else:
            steps.append((seat, wish))
        colours[seat] = wish
    changed = {
        seat: colours[seat] for seat in (*wishes, *colours) if seat in wishes or colours[seat] != before[seat]
    }
    on_phones = [p for p in turn.view.players if not p.dial and colours[p.seat] != p.colour]
    if on_phones:
        turn.say("people.colour_by_phone", "aside", name=turn.name(on_phones[0].seat))
        return
    turn.dialogue.on_success = (colours_in_words(turn, changed),)
    turn.act(*(actions.Profile(seat, colour=colour) for seat, colour in steps))


def _colour_called(turn: Turn, name: str) -> Colour | None:
    """Someone whose name will not come out right can simply be their colour."""
    called = catalogue(turn.language, "narration")["colour"]
    return next((colour for colour in COLOURS if name_key(called[colour]) == name_key(name)), None)
