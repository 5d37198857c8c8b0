"""Gathering the status that the screens show beside the game."""

from companion.host.dialogue import Dialogue, Scene
from companion.languages.words import Phrase
from companion.live.audio import Audio
from companion.live.picture_status import picture_status
from companion.live.reclaims import Reclaims
from companion.live.snapshot import Fault, Lesson, Listening, Status
from companion.table.table import Table
from web_remote.protocol import Invitation

_DAMAGED = Fault("storage", "damaged", Phrase("narration.fault.storage"))


def status(
    scene: Scene, dialogue: Dialogue, audio: Audio, reclaims: Reclaims, invitation: Invitation, table: Table
) -> Status:
    speaking = dialogue.speaking
    # A reveal that waits behind someone's clue, or behind a line, has not yet reached its next beat.
    beat = next((line.beat for line in (speaking, *dialogue.queue) if line and line.beat), None)
    lesson = Lesson(dialogue.lesson, speaking.page if speaking else None) if dialogue.lesson else None
    damaged = table.set_aside is not None and scene.view.phase == "lobby"
    return Status(
        listening=_listening(scene, dialogue, audio),
        voiced=scene.voiced,
        beat=beat,
        line=dialogue.speech if speaking and audio.started == dialogue.speech else None,
        lesson=lesson,
        coaching=dialogue.coaching,
        confirm=dialogue.confirmation.doubt if dialogue.confirmation else None,
        reclaims=reclaims.pending(),
        idle=scene.idle,
        faults=audio.faults() + ((_DAMAGED,) if damaged else ()),
        has_speaker=audio.has_speaker,
        screen_speaker=audio.on_screen,
        microphones=audio.devices.microphones,
        speakers=audio.devices.speakers,
        level=audio.level,
        invitation=invitation,
        pictures=picture_status(table),
    )


def _listening(scene: Scene, dialogue: Dialogue, audio: Audio) -> Listening:
    if not scene.hears:
        return "muted" if audio.hears else "off"
    if dialogue.attention:
        return "command" if dialogue.attention.kind == "command" else "clue"
    by_voice = dialogue.confirmation and scene.view.settings.confirm == "voice"
    return "answer" if (dialogue.ask or by_voice) and not dialogue.speaking else "idle"
