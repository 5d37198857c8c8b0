"""Reading a field's limits off its type, so that a refusal can name them."""

from typing import Any

from msgspec import inspect


def range_of(kind: type, field: str) -> dict[str, Any]:
    struct = inspect.type_info(kind)
    assert isinstance(struct, inspect.StructType)
    for declared in (one.type for one in struct.fields if one.name == field):
        options = declared.types if isinstance(declared, inspect.UnionType) else (declared,)
        for option in options:
            if isinstance(option, inspect.IntType) and option.le is not None:
                return {"low": option.ge, "high": option.le}
    return {}
