"""Greetings, the way to join, and trouble with the devices."""

from companion.host.conversation import asking
from companion.host.signals import News
from companion.host.state.dialogue import Line
from companion.host.turn import Turn
from companion.languages import phrases
from companion.languages.words import Name, Phrase, render


def tell(turn: Turn, news: News) -> None:
    match news.kind:
        case "opened":
            _greet(turn)
        case "address" if turn.scene.appliance:
            how_to_join(turn)
        case "wifi" | "notice" | "pictures":
            turn.add(Line(news.words))
        case "reclaim":
            turn.say("people.reclaim", "reclaim", name=turn.name(news.seat))
        case "no_power":
            turn.say("end.no_power")
        case "microphone" | "behind":
            turn.say(f"fault.{news.kind}", "step")


def how_to_join(turn: Turn) -> None:
    scene = turn.scene
    if scene.wifi_advice:
        turn.add(Line(scene.wifi_advice))
    if not scene.address:
        if not scene.wifi_advice:
            turn.say("lobby.no_network")
        return
    host, _, port = scene.address.rpartition(":")
    dotted = f" {render(Phrase('narration.lobby.dot'), turn.language)} ".join(host.split("."))
    said = render(Phrase("narration.lobby.port", {"host": dotted, "port": port}), turn.language)
    turn.say("lobby.join", address=Name(scene.address, said), code=Name(scene.code, ", ".join(scene.code)))


def _greet(turn: Turn) -> None:
    view, scene = turn.view, turn.scene
    turn.dialogue.prompted = None
    asking.again(turn)
    # The voice may be ready only once the table has begun to play.
    turn.dialogue.opened_at = turn.dialogue.opened_at or (view.game, view.step)
    if view.phase == "lobby":
        turn.say("lobby.open", "step")
    elif view.phase != "finished" and turn.dialogue.opened_at == (view.game, view.step):
        turn.say("lobby.resumed", "step", number=view.round)
    gone_home = scene.idle and view.phase == "finished"
    if gone_home:
        turn.say("lobby.idle_ended", "step")
    elif scene.idle:
        turn.say("lobby.idle", "step")
    if scene.appliance and (scene.address or scene.wifi_advice):
        how_to_join(turn)
    if scene.hears and (gone_home or not view.players):
        example = phrases.examples(turn.language)["introduce"]
        turn.say("lobby.by_voice", "step", wake=scene.wake, words=example)
