"""Says a few phrases to a model, and prints how it did. The arguments are LANGUAGE, MODEL and VOICE."""

import sys
import time
from pathlib import Path
from statistics import median

import msgspec
import numpy as np

from voices.heard import Said
from voices.hearing import engines, recordings
from voices.hearing.audio.tape import RATE
from voices.messages import Choice, Question
from voices.models import layouts
from voices.models.choice import Pick
from voices.models.effort import Check
from voices.speaking.piper_voice import PiperVoice
from voices.speaking.samples import from_clip
from voices.speaking.system_voice import SystemVoice

_PHRASES = {
    "en": (
        "The moon is out tonight",
        "Pass the water please",
        "Tomorrow morning at seven",
        "A small red house",
    ),
    "fr": ("Bonjour tout le monde", "Merci beaucoup madame", "Demain matin à sept heures", "La maison rouge"),
    "de": (
        "Guten Morgen zusammen",
        "Vielen Dank für alles",
        "Morgen früh um sieben",
        "Ein kleines rotes Haus",
    ),
    "es": ("Buenos días a todos", "Muchas gracias señora", "Mañana por la tarde", "Una casa muy pequeña"),
}


def check(language: str, model: Path, piper: Path | None) -> Check:
    voice = PiperVoice(piper) if piper else SystemVoice()
    recogniser = engines.load(Pick(layouts.kind_of(model) or "", model, threads=1))
    phrases = _PHRASES[language]
    question = Question(0, language, answers=tuple(Choice(phrase, (phrase,)) for phrase in phrases))
    right = 0
    times = []
    for phrase in phrases:
        samples = np.pad(from_clip(voice.speak(phrase, language, 1.0), RATE) * np.float32(0.5), RATE // 4)
        start = time.process_time()
        reports = recordings.play(recogniser, question, [samples])
        times.append(time.process_time() - start)
        right += any(
            isinstance(said, Said) and bool(said.only and said.only.key == phrase) for said in reports
        )
    return Check(right, len(phrases), median(times))


if __name__ == "__main__":
    spoken, folder, voice_folder = sys.argv[1:]
    result = check(spoken, Path(folder), Path(voice_folder) if voice_folder else None)
    print(msgspec.json.encode(result).decode())
