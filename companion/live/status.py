"""Gathering the status that the screens show beside the game."""

from companion.host import clues
from companion.host.dialogue import Dialogue, Scene
from companion.languages.words import Phrase
from companion.live.picture_status import picture_status
from companion.live.reclaims import Reclaims
from companion.live.snapshot import Fault, Lesson, Listening, Status
from companion.live.sound_control import SoundControl
from companion.table.table import Table
from web_remote.protocol import Invitation

_ATTENTION: dict[str, Listening] = {"command": "command", "more": "answer", "clue": "clue", "bare": "clue"}
_DAMAGED = Fault("storage", "damaged", Phrase("narration.fault.storage"))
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
    # A reveal that waits behind someone's clue, or behind a line, has not yet reached its next beat.
    beat = next((line.beat for line in (speaking, *dialogue.queue) if line and line.beat), None)
    page = speaking.page if speaking else None
    lesson = Lesson(dialogue.lesson, page, dialogue.lessons) if dialogue.lesson else None
    faults = sound_control.faults()
    if table.set_aside is not None and scene.view.phase == "lobby":
        faults += (_DAMAGED,)
    if table.rescued:
        faults += (_RESCUED,)
    pending = dialogue.pending
    return Status(
        listening=_listening(scene, dialogue, sound_control),
        voiced=scene.voiced,
        beat=beat,
        line=dialogue.speech if speaking and sound_control.started == dialogue.speech else None,
        lesson=lesson,
        coaching=dialogue.coaching,
        confirm=dialogue.confirmation.doubt if dialogue.confirmation else None,
        reclaims=reclaims.pending(),
        idle=scene.idle,
        faults=faults,
        has_speaker=sound_control.has_speaker,
        screen_speaker=sound_control.on_screen,
        microphones=sound_control.devices.microphones,
        speakers=sound_control.devices.speakers,
        level=sound_control.level,
        invitation=invitation,
        pictures=picture_status(table),
        question=pending.words if pending and not pending.resting else (),
        clue_readings=clues.other_readings(scene.view, dialogue),
        microphone_trouble=sound_control.trouble if scene.hears else None,
    )


def _listening(scene: Scene, dialogue: Dialogue, sound_control: SoundControl) -> Listening:
    if not scene.hears:
        return "muted" if sound_control.hears else "off"
    if dialogue.attention:
        return _ATTENTION[dialogue.attention.kind]
    pending = dialogue.pending
    if pending is None or pending.resting or dialogue.speaking:
        return "idle"
    return "idle" if dialogue.confirmation and scene.view.settings.confirm == "tap" else "answer"
