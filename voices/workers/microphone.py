"""Captures the microphone, and sends it on as mono 16 kHz with the time at which it was in the room."""

import time
from typing import Any

from voices.formats import HEARING_RATE
from voices.messages import Health
from voices.timeouts import timeout
from voices.wire import Audio, Meter
from voices.workers import devices
from voices.workers.link import Link

_BLOCK_SECONDS = 0.064
_STALLED_SECONDS = 3
_METER_SECONDS = 0.15


def work(link: Link, wanted: str) -> None:
    def captured(block: Any, frames: int, clock: Any, status: Any) -> None:
        due = lull.take(block, hurry=meter is not None)
        if due is None:
            return
        age = clock.currentTime - clock.inputBufferAdcTime
        # Some drivers keep no clock.
        age = age if clock.inputBufferAdcTime and 0 < age < 2 else _BLOCK_SECONDS
        link.post((time.monotonic() - age + _BLOCK_SECONDS, due))

    stream, name = devices.open_stream(
        link,
        "microphone",
        wanted,
        block_seconds=_BLOCK_SECONDS,
        latency=2 * _BLOCK_SECONDS,
        callback=captured,
    )
    # Not before there is a device: a machine with none should not pay for these.
    import numpy as np
    import soxr

    from voices.hearing.audio.channels import Channels
    from voices.workers.lull import Lull
    from voices.workers.meter import LevelMeter

    # The quicker "LQ" cuts off at 6.5 kHz, and with that much of an "s" or an "f".
    resampler = soxr.ResampleStream(stream.samplerate, HEARING_RATE, 1)
    channels, lull = Channels(stream.samplerate), Lull()
    meter: LevelMeter | None = None
    index = 0
    stream.start()
    link.send(Health("microphone", "ok", name))
    last_block = last_level = time.monotonic()
    while stream.active and time.monotonic() - last_block < timeout(_STALLED_SECONDS):
        match link.receive():
            case Meter(on):
                meter = (meter or LevelMeter()) if on else None
            case (float(end), np.ndarray() as block):
                last_block = time.monotonic()
                mono = channels.mono(block)
                samples = resampler.resample_chunk(mono)
                start = end - (resampler.delay() + len(samples)) / HEARING_RATE
                link.send(Audio(start, samples.tobytes(), index))
                index += len(samples)
                if meter:
                    meter.take(mono)
                if meter and last_block - last_level > _METER_SECONDS:
                    link.send(meter.read())
                    last_level = last_block
    link.send(devices.lost("microphone", name))
