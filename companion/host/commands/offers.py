"""The question that comes before a guessed request. It is worded from what obeying would really do."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from companion.game import actions
from companion.host.commands import spoken_names
from companion.host.state.request import Request
from companion.host.turn import Turn
from companion.languages.words import Phrase, Series, Value

_ABOUT_PLAYERS: dict[type, str] = {
    actions.SitOut: "offer.sit_out",
    actions.Leave: "offer.leave",
    actions.ComeBack: "offer.come_back",
    actions.Skip: "offer.skip",
    actions.UseDial: "offer.use_dial",
    actions.Storyteller: "offer.storyteller",
}
_PLAIN: dict[type, str] = {
    actions.Start: "offer.start",
    actions.Pause: "offer.pause",
    actions.Resume: "offer.resume",
    actions.Rematch: "offer.new_game",
    actions.NewGame: "offer.new_game",
    actions.LastRound: "offer.last_round",
    actions.LayOut: "offer.cards_down",
    actions.WereDown: "offer.cards_down",
    actions.DialsSet: "ask.dials",
    actions.DropClue: "offer.drop_clue",
    actions.Clue: "offer.mime",
    actions.Score: "offer.score",
    actions.TakeBack: "offer.take_back",
    actions.Redo: "offer.redo",
    actions.Undo: "confirm.undo",
    actions.End: "confirm.end",
    actions.Replay: "confirm.replay",
}


def words(turn: Turn, request: Request, acts: Sequence[actions.Action]) -> tuple[Phrase, ...]:
    """`turn` is the trial that gave `acts`. With none, it is the report so far that would change."""
    names = tuple(map(turn.written, request.values("name")))
    if request.key in ("only", "order"):
        people = tuple(turn.written(person.name) for person in spoken_names.at_the_table(turn, request))
        return (
            turn.phrase(f"offer.{request.key}", names=people if request.key == "only" else Series(people)),
        )
    if not acts:
        return (turn.phrase("offer.skip", names=names) if names else turn.phrase("offer.forget_report"),)
    groups = groupby(acts, key=lambda act: (type(act), _change(turn, act)))
    return tuple(phrase for _, alike in groups for phrase in _of_acts(turn, request, list(alike)))


def _of_acts(turn: Turn, request: Request, alike: list[actions.Action]) -> Iterator[Phrase]:
    act = alike[0]
    names = turn.names(seat for other in alike if (seat := getattr(other, "seat", None)))
    match act:
        case actions.AddPlayer():
            newcomers = tuple(turn.written(new.name) for new in alike if isinstance(new, actions.AddPlayer))
            yield turn.phrase("offer.add", names=newcomers)
        case actions.Start(storyteller=str(seat)):
            yield turn.phrase("offer.start_with", name=turn.name(seat))
        case actions.Adjust() if request.key == "set_score":
            yield turn.phrase("offer.set_score", names=names, number=act.score)
        case actions.Adjust():
            change = _change(turn, act)
            yield turn.phrase("offer.give" if change > 0 else "offer.take", names=names, count=abs(change))
        case actions.Profile(name=str(name)):
            yield turn.phrase("offer.rename", name=names[0], other=turn.written(name))
        case actions.Profile(aliases=(*_, alias)):
            yield turn.phrase("offer.alias", name=names[0], other=turn.written(alias))
        case actions.Profile() if turn.dialogue.on_success:
            yield from (*turn.dialogue.on_success, turn.phrase("offer.right"))
        case actions.Configure():
            yield _of_setting(turn, *next(iter(act.settings.items())))
        case _ if type(act) in _ABOUT_PLAYERS:
            yield turn.phrase(_ABOUT_PLAYERS[type(act)], names=names)
        case actions.Profile():
            # Someone gives up a colour that a newcomer wants, which is said once they are seated.
            pass
        case _:
            yield turn.phrase(_PLAIN[type(act)])


def _of_setting(turn: Turn, setting: str, value: Value) -> Phrase:
    match setting, value:
        case "rules", _:
            return turn.phrase("offer.rules", edition=turn.phrase(f"edition.{value}"))
        case "talk", _:
            return turn.phrase(f"offer.talk_{value}")
        case "volume" | "speed", int(level):
            way = "up" if level > getattr(turn.view.settings, setting) else "down"
            return turn.phrase(f"offer.{setting}_{way}")
        case "bonus_cap" | "lone_finder" | "timer", 0:
            return turn.phrase(f"offer.no_{setting}")
    return turn.phrase(f"offer.{setting}", count=value)


def _change(turn: Turn, act: actions.Action) -> int:
    if not isinstance(act, actions.Adjust):
        return 0
    player = turn.view.player(act.seat)
    assert player is not None
    return act.score - player.score
