"""Which clues may be quoted later. A misheard one would be put into its teller's mouth."""

from dataclasses import replace

from companion.game.reveal import Reveal
from companion.host.signals import Happened
from companion.host.state.told import Told
from companion.host.turn import Turn
from companion.languages import speakable
from companion.languages.words import Name

#: In letters. A longer clue would hold the story up.
_LONGEST = 60


def note(turn: Turn, happened: Happened) -> None:
    dialogue, view = turn.dialogue, turn.view
    if dialogue.told.game != view.game:
        dialogue.told = Told(view.game)
    sure = set(dialogue.told.sure_clues)
    if view.clue and not happened.own and any(event.kind == "clue" for event in happened.events):
        sure.add(view.clue)
    heard = dialogue.heard_clue
    if heard and heard.confident and not heard.revising:
        sure.add(heard.text)
    dialogue.told = replace(dialogue.told, sure_clues=frozenset(sure))


def of(turn: Turn, round: Reveal) -> Name | None:
    clue = round.clue
    teller = turn.view.player(round.storyteller)
    foreign = teller is not None and teller.language not in ("", turn.language)
    if clue not in turn.dialogue.told.sure_clues or clue is None or foreign:
        return None
    if len(clue) > _LONGEST or not speakable.can_be_read(clue):
        return None
    # It stands inside a sentence, which its own full stop would break in two.
    clue = clue.rstrip(". ")
    return Name(clue, speakable.without_shouting(clue).rstrip("!? "))
