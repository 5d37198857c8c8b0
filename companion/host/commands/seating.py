"""Setting up by voice: who plays, what they are called, and which rabbit is theirs."""

from typing import cast

from companion.game import actions
from companion.game.state import COLOURS, Colour, Seat
from companion.game.text import name_key
from companion.host.commands import spoken_names
from companion.host.conversation.aliases import give_alias
from companion.host.narration.arrivals import colours_in_words
from companion.host.state.dialogue import Regular
from companion.host.state.request import Request
from companion.host.turn import Turn
from companion.languages.catalogue import catalogue
from companion.languages.words import Series


def add(turn: Turn, request: Request) -> None:
    view = turn.view
    heard = spoken_names.people_in(request, turn.language, [regular.name for regular in turn.scene.regulars])
    people = [person for person in heard if not person.is_speaker]
    seated = {name_key(name): p.seat for p in view.players for name in (*p.aliases, p.name)}
    if opens_a_new_game(turn) and people:
        turn.act(actions.NewGame())
        seated = {}
    known = [seated[name_key(person.name)] for person in people if name_key(person.name) in seated]
    new = [person for person in people if name_key(person.name) not in seated]
    if not people:
        turn.say("people.name_missed", "aside")
    elif new:
        _seat(turn, new)
        if len(heard) > len(people) > 1:
            turn.dialogue.requests = (Request("and_you"), *turn.dialogue.requests)
    elif away := [player.seat for player in view.players if player.seat in known and player.away]:
        turn.act(*map(actions.ComeBack, away))
    elif len(known) == 1 and people[0].colour:
        _recolour(turn, {known[0]: people[0].colour})
    elif len(known) == 1 and view.storyteller is None and view.phase in ("cards", "ballot"):
        turn.act(actions.Storyteller(known[0]))
    else:
        turn.say("people.already", "step", names=turn.names(known))


def opens_a_new_game(turn: Turn) -> bool:
    """Whether whoever is named now has come for another evening."""
    left_up = turn.view.phase == "finished" or (turn.view.phase == "lobby" and bool(turn.scene.past.seats))
    return turn.scene.idle and left_up


def rename(turn: Turn, request: Request) -> None:
    """With no player named, it is whoever was seated last."""
    seat = next(iter(request.seats(turn.view)), turn.dialogue.newest)
    read = spoken_names.spelled if request.key == "spell" else spoken_names.tidy
    name = read(request.value("text"), turn.language)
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


def alias(turn: Turn, request: Request) -> None:
    """A colour is no second name: "call Mia green" is for a name that will not come out right."""
    name = spoken_names.tidy(request.value("text"), turn.language)
    if name is None or _colour_called(turn, name):
        rename(turn, request)
    else:
        give_alias(turn, request.seats(turn.view)[0], name)


def set_colours(turn: Turn, request: Request) -> None:
    """ "Mia is green, and Ben is blue"."""
    colours = cast(list[Colour], request.values("colour"))
    _recolour(turn, dict(zip(request.seats(turn.view), colours, strict=False)))


def who_plays(turn: Turn) -> None:
    players = turn.view.players
    if players:
        turn.add_words([colours_in_words(turn, {p.seat: p.colour for p in players})], "step")
    else:
        turn.say("people.nobody", "step")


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
