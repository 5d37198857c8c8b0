"""Plays clips. The stream stays open, so that a line starts at once and an unplugged speaker is noticed."""

import time
from typing import Any

from voices.formats import CLIP_RATE
from voices.messages import Health
from voices.timeouts import timeout
from voices.wire import Overlay, Play, Sounded, StopPlaying, Volume
from voices.workers import devices
from voices.workers.link import Link

_BLOCK_SECONDS = 0.03
_STALLED_SECONDS = 3
#: Silent ones after a line, which push its end through the resampler.
_TRAILING_BLOCKS = 8


def work(link: Link, wanted: str) -> None:
    last_block = 0.0
    index = trailing = 0

    def hungry(out: Any, frames: int, clock: Any, status: Any) -> None:
        nonlocal last_block, index, trailing
        last_block = time.monotonic()
        delay = clock.outputBufferDacTime - clock.currentTime
        # Some drivers keep no clock.
        at = last_block + (delay if clock.outputBufferDacTime and 0 <= delay < 2 else latency)
        narration = mixer.fill(out, at)
        if narration is not None:
            trailing = _TRAILING_BLOCKS
            link.post((index, at, narration))
        elif trailing:
            trailing -= 1
            link.post((index, at, out[:, 0] * 0))
        index += frames

    stream, name = devices.open_stream(
        link, "speaker", wanted, block_seconds=_BLOCK_SECONDS, latency=2 * _BLOCK_SECONDS, callback=hungry
    )
    # Not before there is a device: a machine with none should not pay for numpy.
    import numpy as np
    import soxr

    from voices.speaking.samples import from_clip
    from voices.workers.mixer import Mixer
    from voices.workers.playback import Tap

    rate, latency = int(stream.samplerate), float(stream.latency)
    mixer = Mixer(rate, link.post)
    tap, resampling = Tap(rate), None
    stream.start()
    last_block = time.monotonic()
    link.send(Health("speaker", "ok", name))
    while stream.active and time.monotonic() - last_block < timeout(_STALLED_SECONDS):
        match link.receive():
            case Play(number, clip, last):
                # A sentence comes in pieces, which would click if each were resampled alone.
                if number != resampling:
                    resampling, resampler = number, soxr.ResampleStream(CLIP_RATE, rate, 1)
                mixer.play(number, resampler.resample_chunk(from_clip(clip, CLIP_RATE), last), last)
            case Overlay(clip):
                mixer.overlay(from_clip(clip, rate))
            case StopPlaying(number):
                mixer.cut(number)
            case Volume(value):
                mixer.volume = value
            case Sounded() as sounded:
                link.send(sounded)
            case (int(first), float(moment), np.ndarray() as block):
                link.send(tap.played(first, moment, block))
    link.send(devices.lost("speaker", name))
