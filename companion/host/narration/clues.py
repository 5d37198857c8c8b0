"""Taking a clue, reading it back and repeating it."""

from dataclasses import replace

from companion.game import actions
from companion.game.views import View
from companion.host.conversation import speaking
from companion.host.signals import Happened
from companion.host.state.dialogue import Dialogue, HeardClue, Line
from companion.host.turn import Turn
from companion.languages import speakable
from companion.languages.words import Name
from voices.heard import Dictation, Revision


def heard(turn: Turn, heard: Dictation) -> None:
    """A sound with no words in it was sung or hummed."""
    speaking.make_way_for_clue(turn)
    turn.dialogue.heard_clue = _as_heard(turn.view, heard)
    turn.act(actions.Clue(heard.text or None))


def revise(turn: Turn, revision: Revision) -> None:
    """A closer look replaces the quick guess, unless someone has changed the clue or the round is over."""
    view = turn.view
    guess = turn.dialogue.heard_clue
    if guess is None or not guess.revising or not _stands(view, guess):
        return
    better = replace(
        _as_heard(view, revision.dictation), revised=True, revising=False, overtaken=revision.talking
    )
    if not better.text or view.paused or better.text == guess.text:
        confident = better.confident and better.text == guess.text
        turn.dialogue.heard_clue = replace(better, text=guess.text, confident=confident)
        _read_out(turn, chime=False)
    else:
        turn.dialogue.heard_clue = better
        turn.act(actions.Clue(better.text))


def announce(turn: Turn, happened: Happened) -> None:
    view, dialogue = turn.view, turn.dialogue
    heard = dialogue.heard_clue
    by_voice = happened.own and heard is not None
    if not by_voice:
        turn.effects.append("forget")
        dialogue.heard_clue = None
        # Whoever taps one of the other readings may still want a third.
        if heard and view.clue in heard.readings:
            dialogue.heard_clue = replace(heard, text=view.clue or "", revising=False)
    if view.clue is None:
        turn.add(Line((turn.phrase("clue.mimed"),), "clue", chime="heard"))
    elif heard and by_voice:
        _read_out(turn, chime=not heard.revised)
    else:
        _show(turn, aloud=True, chime=True)


def repeat(turn: Turn) -> None:
    view = turn.view
    if view.clue is not None:
        turn.add(Line((turn.phrase("clue.repeat", clue=view.clue),), "step", replay=True))
    elif view.mimed:
        turn.add(Line((turn.phrase("clue.repeat_mimed"),), "step", replay=True))
    else:
        turn.refuse("no_clue")


def other_readings(view: View, dialogue: Dialogue) -> tuple[str, ...]:
    clue = dialogue.heard_clue
    if clue is None or not _stands(view, clue):
        return ()
    return tuple(text for text in clue.readings if text != view.clue)


def _as_heard(view: View, heard: Dictation) -> HeardClue:
    texts = (" ".join(text.split()) for text in (heard.text, *heard.readings))
    readings = tuple(dict.fromkeys(text for text in texts if text))
    text = " ".join(heard.text.split())
    return HeardClue((view.game, view.round), text, heard.confident, readings, revising=heard.revising)


def _stands(view: View, clue: HeardClue) -> bool:
    in_play = view.phase not in ("clue", "finished")
    return in_play and clue.round == (view.game, view.round) and (view.clue or "") == clue.text


def _read_out(turn: Turn, *, chime: bool) -> None:
    """The players heard it themselves, so it is not read when it is doubtful or someone is talking."""
    view = turn.view
    clue = turn.dialogue.heard_clue
    assert clue is not None
    settled = clue.confident and not clue.revising
    aloud = settled and not clue.overtaken and view.settings.talk != "brief"
    if chime or (aloud and view.clue and view.phase == "cards"):
        _show(turn, aloud=aloud, chime=chime)


def _show(turn: Turn, *, aloud: bool, chime: bool) -> None:
    view = turn.view
    clue = view.clue or ""
    teller = view.player(view.storyteller)
    foreign = teller is not None and teller.language not in ("", turn.language)
    silent = foreign or not aloud or not speakable.can_be_read(clue)
    words = turn.phrase("clue.heard", clue=Name(clue, speakable.without_shouting(clue)))
    line = Line((words,), "clue", silent=silent)
    if chime:
        line = replace(line, chime="heard")
    turn.add(line)
