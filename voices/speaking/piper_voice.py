"""Speaks with Piper."""

import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from voices.models import layouts
from voices.speaking import piper_halves, samples
from voices.speaking.samples import Samples

#: The voices were recorded reading books, which is slower than table talk.
_PACE = 1.1
#: Few sentences have less than this share of that one's peak.
_FOR_ITS_LEVEL, _LEAST_PEAK = "1, 2, 3.", 0.75


class PiperVoice:
    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        import piper

        weights = layouts.piper_weights(folder)
        if weights is None:
            raise ValueError(f"{folder} holds no Piper voice")
        options = onnxruntime.SessionOptions()
        # An arena keeps the longest sentence's memory for ever, and spinning takes the recogniser's core.
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Optimising gains no time here, and would widen the narrowed weights for good.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.intra_op_num_threads = min(4, os.cpu_count() or 1)
        load = partial(onnxruntime.InferenceSession, sess_options=options, providers=["CPUExecutionProvider"])
        session, self._vocoder = piper_halves.sessions_for(weights, load)
        self._voice = piper.PiperVoice(
            session=session,
            config=piper.PiperConfig.from_dict(json.loads(Path(f"{weights}.json").read_bytes())),
        )
        # A sentence's own peak is not known as it begins.
        sample = np.concatenate(list(self._sounds(_FOR_ITS_LEVEL, 1.0, steady=True)))
        self._peak = _LEAST_PEAK * float(np.abs(sample).max())

    def speak(self, text: str, language: str, speed: float) -> bytes:
        """A clip of `text`, which has been through `text.plain`. The voice has only its own language."""
        return b"".join(self.pieces(text, language, speed))

    def pieces(self, text: str, language: str, speed: float, steady: bool = False) -> Iterator[bytes]:
        """The same clip, as it is made."""
        sounds = self._sounds(text, speed, steady=steady)
        return samples.clip_in_pieces(sounds, self._voice.config.sample_rate, self._peak)

    def _sounds(self, text: str, speed: float, *, steady: bool) -> Iterator[Samples]:
        from piper import SynthesisConfig

        voice, noise = self._voice, 0.0 if steady else None
        # Each sound lasts a whole number of frames, rounded up, so the scale must overshoot.
        length = voice.config.length_scale / (speed * _PACE) ** 1.5
        manner = SynthesisConfig(length_scale=length, noise_scale=noise, noise_w_scale=noise)
        for phonemes in filter(None, voice.phonemize(text)):
            made = np.asarray(voice.phoneme_ids_to_audio(voice.phonemes_to_ids(phonemes), manner), np.float32)
            if self._vocoder:
                yield from piper_halves.sounds_of(made, self._vocoder, voice.config.sample_rate)
            else:
                yield made
