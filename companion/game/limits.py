"""Reading a field's limits off its type, so that a refusal can name them."""

import re
from typing import Any

import msgspec
from msgspec import inspect


def passed(kind: type, field: str, error: msgspec.ValidationError) -> dict[str, Any]:
    """`limit` for a value that is too long, `low` and `high` for a number, or else nothing."""
    too_long = re.match(r"Expected `\w+` of length <= (\d+)", str(error))
    if too_long:
        return {"limit": int(too_long[1])}
    return range_of(kind, field)


def range_of(kind: type, field: str) -> dict[str, Any]:
    struct = inspect.type_info(kind)
    assert isinstance(struct, inspect.StructType)
    for declared in (one.type for one in struct.fields if one.name == field):
        options = declared.types if isinstance(declared, inspect.UnionType) else (declared,)
        for option in options:
            if isinstance(option, inspect.IntType) and option.le is not None:
                return {"low": option.ge, "high": option.le}
    return {}
