"""Reading a request's JSON into something typed, or saying which field is wrong."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from companion.game import actions, fields
from companion.game.refusal import Malformed
from companion.game.rules import ACTIONS
from companion.game.state import Colour, Seat
from companion.languages.catalogue import languages

Key = Annotated[str, Meta(min_length=1, max_length=200)]
#: Whole numbers that JavaScript can hold exactly.
_Count = Annotated[int, Meta(ge=0, le=2**53)]
_T = TypeVar("_T")


class Joining(Struct, frozen=True):
    name: str
    key: Key | None = None
    colour: Colour | None = None
    say: str = ""
    odyssey: bool = False
    now: float | None = None
    person: _Count | None = None
    ordinary: bool = False


class Reclaiming(Struct, frozen=True):
    seat: Seat
    key: Key
    cancel: bool = False


class Envelope(Struct, frozen=True):
    action: str
    step: _Count | None = None
    seq: _Count | None = None
    #: The phone's clock, in seconds since 1970.
    now: float | None = None


class ButtonFields(Struct, frozen=True):
    """The fields of all the actions that are not stored."""

    yes: bool | None = None
    on: bool | None = None
    seat: Seat | None = None
    game: _Count | None = None
    person: _Count | None = None
    into: _Count | None = None
    games: tuple[_Count, ...] = ()


# Taking a seat has routes of its own.
_ACTIONS = {
    str(kind.__struct_config__.tag): kind for kind in ACTIONS if kind not in (actions.Join, actions.MoveSeat)
}


def read(request: dict[str, Any], kind: type[_T]) -> _T:
    try:
        return msgspec.convert(request, kind)
    except (msgspec.ValidationError, UnicodeError):
        pass
    try:
        details = fields.at_fault(request, kind)
    except UnicodeError:
        details = {}
    raise Malformed("bad_field" if details else "control_characters", **details)


def action(name: str, request: dict[str, Any]) -> actions.Action:
    if name not in _ACTIONS:
        raise Malformed("unknown_action")
    wanted = read(request, _ACTIONS[name])
    if isinstance(wanted, actions.Profile) and wanted.language and wanted.language not in languages():
        raise Malformed("bad_field", field="language")
    if isinstance(wanted, actions.Configure) and wanted.settings.get("language", "en") not in languages():
        raise Malformed("bad_setting", field="language")
    return wanted


def given(value: _T | None, field: str) -> _T:
    if value is None:
        raise Malformed("bad_field", field=field)
    return value
