"""Speaks with Piper."""

import json
import os
from functools import partial
from pathlib import Path

import numpy as np

from voices.models import layouts
from voices.speaking import piper_halves, samples

#: The voices were recorded reading books, which is slower than table talk.
_PACE = 1.1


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
        self._voice = piper.PiperVoice(
            session=piper_halves.session_for(weights, load),
            config=piper.PiperConfig.from_dict(json.loads(Path(f"{weights}.json").read_bytes())),
        )

    def speak(self, text: str, language: str, speed: float) -> bytes:
        """A clip of `text`, which has been through `text.plain`. The voice has only its own language."""
        from piper import SynthesisConfig

        config = self._voice.config
        # Each sound lasts a whole number of frames, rounded up, so the scale must overshoot.
        length = config.length_scale / (speed * _PACE) ** 1.5
        chunks = self._voice.synthesize(text, SynthesisConfig(length_scale=length))
        sound = np.concatenate([np.zeros(1, np.float32), *(chunk.audio_float_array for chunk in chunks)])
        return samples.to_clip(sound, config.sample_rate)
