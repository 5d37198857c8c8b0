"""Gathering the status that the screens show beside the game."""

import zlib

from companion.host.narration import clues, lesson
from companion.host.state.dialogue import Dialogue, Scene
from companion.languages.words import Phrase
from companion.live.picture_status import picture_status
from companion.live.reclaims import Reclaims
from companion.live.snapshot import Fault, Lesson, Listening, Status
from companion.live.sound_control import SoundControl
from companion.live.storage_news import damage_report
from companion.table.table import Table
from web_remote.protocol import Invitation

_ATTENTION: dict[str, Listening] = {"command": "command", "more": "answer", "clue": "clue", "bare": "clue"}
_RESCUED = Fault("storage", "rescued", Phrase("narration.fault.rescued"))


def status(
    scene: Scene,
    dialogue: Dialogue,
    sound_control: SoundControl,
    reclaims: Reclaims,
    invitation: Invitation,
    table: Table,
) -> Status:
    speaking = dialogue.speaking
    lines = [line for line in (speaking, *dialogue.queue) if line]
    # A reveal that waits behind someone's clue, or behind a line, has not yet reached its next beat.
    beat = next((line.beat for line in lines if line.beat), None)
    line = None
    if speaking and sound_control.started == dialogue.speech:
        line = dialogue.speech
    confirm = dialogue.confirmation.kind if dialogue.confirmation else None
    trouble = sound_control.trouble if scene.hears else None
    return Status(
        listening=_listening(scene, dialogue, sound_control),
        voiced=scene.voiced,
        beat=beat,
        line=line,
        lesson=_lesson(dialogue),
        coaching=dialogue.coaching,
        confirm=confirm,
        reclaims=reclaims.pending(),
        idle=scene.idle,
        faults=sound_control.faults() + _storage_faults(table),
        has_speaker=sound_control.has_speaker,
        screen_speaker=sound_control.on_screen,
        microphones=sound_control.devices.microphones,
        speakers=sound_control.devices.speakers,
        level=sound_control.level,
        invitation=invitation,
        pictures=picture_status(table),
        question=_question(dialogue),
        clue_readings=clues.other_readings(scene.view, dialogue),
        microphone_trouble=trouble,
        finale=next((line.moment for line in lines if line.moment is not None), None),
        primer=lesson.lines(scene) if dialogue.coaching and not dialogue.lesson else (),
        seating=zlib.crc32(" ".join(sorted(table.tokens.by_hash)).encode()),
        unfinished=table.unfinished,
        regulars=table.revision,
    )


def _lesson(dialogue: Dialogue) -> Lesson | None:
    if not dialogue.lesson:
        return None
    page = dialogue.speaking.page if dialogue.speaking else None
    return Lesson(dialogue.lesson, page, dialogue.lessons)


def _question(dialogue: Dialogue) -> tuple[Phrase, ...]:
    if dialogue.pending is None or dialogue.pending.resting:
        return ()
    return dialogue.pending.words


def _storage_faults(table: Table) -> tuple[Fault, ...]:
    faults = []
    if table.salvaged and (table.game.phase == "lobby" or table.game.step == table.salvaged_step):
        faults.append(Fault("storage", "damaged", damage_report(table.salvaged)))
    if table.rescued:
        faults.append(_RESCUED)
    return tuple(faults)


def _listening(scene: Scene, dialogue: Dialogue, sound_control: SoundControl) -> Listening:
    if not sound_control.hears:
        return "off"
    if not scene.hears:
        return "muted"
    if dialogue.attention:
        return _ATTENTION[dialogue.attention.kind]
    pending = dialogue.pending
    if pending is None or pending.resting or dialogue.speaking:
        return "idle"
    if dialogue.confirmation and scene.view.settings.confirm == "tap":
        return "idle"
    return "answer"
