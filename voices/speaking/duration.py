"""How long a text takes to say, judged from its spelling and erring on the long side."""

import re

_SECONDS_EACH = {
    r"[A-Za-zÀ-ɏ]": 0.075,
    r"\d": 0.3,
    r"[,;:.!?]": 0.25,
    # A character beyond the Latin scripts is a syllable at least, and may be spelled out.
    r"[^\x00-\u024f]": 0.3,
}


def seconds(text: str) -> float:
    return sum(each * len(re.findall(pattern, text)) for pattern, each in _SECONDS_EACH.items())
