"""Takes out of Whisper's text what nobody said: captions for sounds, and loops."""

import re

from voices.hearing.grammar.phonetics import ends_of_words, words

# The model was trained on subtitles, and names a sound as they do: "[Music]", "(coughs)", "*hums*".
_CAPTION = re.compile(r"\[[^\]]*\]?|\([^)]*\)?|\*[^*]*\*?|[♪♫\ufffd]|>>")


def spoken(text: str) -> str:
    """The text without its captions."""
    return " ".join(_CAPTION.sub(" ", text).split())


def blanked(text: str) -> str:
    """The same, with every word in its place. A caption is a break in the speech."""
    return _CAPTION.sub(lambda caption: ",".ljust(len(caption[0])), text)


def rounds(text: str) -> list[str]:
    """The text cut before each time that its last words come round again; one piece where they do not."""
    said = [word.lower() for word in words(text)]
    for first in range(len(said)):
        for size in range(1, len(said) - first):
            again = said[first + size :]
            # A loop may be stopped in mid-round, but "to be or not to be" is no loop.
            if len(again) >= size and " ".join(said[first:]).startswith(" ".join(again)):
                cuts = ends_of_words(text)[first + size - 1 : -1 : size]
                return [text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    return [text]
