"""Saying which field of a request is wrong, and which limit it is past. A value is never quoted."""

from collections.abc import Mapping, Sized
from typing import Any

import msgspec
from msgspec import inspect, structs

from companion.game import limits


def at_fault(values: Mapping[str, Any], kind: type[Any]) -> dict[str, Any]:
    """The details of a refusal: `field`, with `limit` if it is too long, or `low` and `high` for a number."""
    for field in structs.fields(kind):
        if field.name not in values:
            if field.required:
                return {"field": field.name}
            continue
        try:
            msgspec.convert(values[field.name], field.type)
        except msgspec.ValidationError:
            length = _length_passed(values[field.name], inspect.type_info(field.type))
            return {"field": field.name} | (length or limits.range_of(kind, field.name))
    return {}


def _length_passed(value: object, declared: inspect.Type) -> dict[str, Any]:
    for option in declared.types if isinstance(declared, inspect.UnionType) else (declared,):
        longest = getattr(option, "max_length", None)
        if longest and isinstance(value, Sized) and len(value) > longest:
            return {"limit": longest}
    return {}
