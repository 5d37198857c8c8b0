"""The options that several commands share, and the checks on their values."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
import platformdirs

from voices.engines import ENGINES

LONGEST_WAKE_PHRASE = 100


class Pattern(click.ParamType[str]):
    def __init__(self, name: str, pattern: str, wanted: str) -> None:
        self.name = name
        self._pattern = pattern
        self._wanted = wanted

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> str:
        text = str(value).strip()
        if not re.fullmatch(self._pattern, text):
            self.fail(f"{text[:60]!r} is not {self._wanted}.", param, ctx)
        return text


class _Seconds(click.FloatRange):
    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):
            self.fail(f"{value!r} is not a number of seconds.", param, ctx)
        return seconds


CODE = Pattern("code", r"[A-Za-z]{4}", "four letters from A to Z")
ADDRESS = Pattern("address", r"[A-Za-z0-9.:-]{1,253}", "an IP address or a host name")
COUNTRY = Pattern("code", r"[A-Za-z]{2}", "a country's two letters, such as GB, FR or US")
DEVICE = Pattern("name", r".{0,200}", "a device's name of up to 200 characters")
WAKE = Pattern(
    "phrase",
    rf"(?=.*[^\W\d_]).{{1,{LONGEST_WAKE_PHRASE}}}",
    f"a phrase of words, up to {LONGEST_WAKE_PHRASE} characters long",
)
SECONDS = _Seconds(0, 5)

data_dir = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("dixit-companion"),
    callback=lambda context, option, folder: folder.expanduser(),
    help="Where games are kept.",
)
engine = click.option(
    "--engine",
    type=click.Choice(["auto", *sorted(ENGINES)], case_sensitive=False),
    default="auto",
    help="The speech recogniser.",
)
effort = click.option(
    "--effort",
    type=click.Choice(["auto", "low", "medium", "high"], case_sensitive=False),
    default="auto",
    help="How much work hearing may do; low is for a Pi 4.",
)
voice = click.option(
    "--voice",
    type=click.Choice(["auto", "piper", "system"], case_sensitive=False),
    default="auto",
    help="The narrator's voice.",
)


def device(flag: str | None, remembered: str = "") -> str | None:
    """As `SoundSetup` wants it."""
    if flag is None:
        return remembered
    if flag.lower() == "none":
        return None
    return flag


@contextmanager
def plainly(kind: type[Exception]) -> Iterator[None]:
    """An error of this kind ends the command with its message, and no traceback."""
    try:
        yield
    except kind as error:
        raise click.ClickException(str(error)) from None
