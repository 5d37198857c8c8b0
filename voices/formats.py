"""The two forms that sound takes here. Anything else is converted at the device."""

#: Whatever is to be played is mono 16-bit at this rate, and is called a clip.
CLIP_RATE = 22050
#: Whatever is heard is mono 32-bit float at this rate.
HEARING_RATE = 16000


def clip_seconds(clip: bytes) -> float:
    return len(clip) / 2 / CLIP_RATE


def silent_clip(seconds: float) -> bytes:
    return bytes(2 * round(seconds * CLIP_RATE))


def gain(volume: float) -> float:
    """Squared, so that equal steps of the setting sound about equal."""
    return volume**2
