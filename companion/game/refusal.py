"""The ways to say no. Each code has a sentence in every language's `refusals/`."""

from collections.abc import Mapping

#: Numbers that players type or say. Their refusals name them in words, where others quote the API's field.
_TYPED_NUMBERS = ("target", "rounds", "turns", "deck", "score", "timer")


class Refusal(Exception):
    """An action that is against the rules, or stale. Nothing has changed."""

    def __init__(self, code: str, **details: str | int | tuple[str, ...]) -> None:
        super().__init__(code)
        self.code = code
        self.details = details


class Malformed(Refusal):
    """A request that could not be right in any game."""


class Forbidden(Refusal):
    """An action that this asker may not take."""


def sentence_key(code: str, details: Mapping[str, object]) -> str:
    """Where a refusal's sentence is found. A value past a limit gets one that names the limit."""
    if "high" in details and details.get("field") in _TYPED_NUMBERS:
        return f"refusals.{details['field']}_out_of_range"
    if code in ("bad_field", "bad_setting") and "high" in details:
        return "refusals.out_of_range"
    if code in ("bad_field", "bad_setting") and "limit" in details:
        return "refusals.too_long"
    if "instead" in details:
        return f"refusals.{code}_but_{details['instead']}"
    return f"refusals.{code}"
