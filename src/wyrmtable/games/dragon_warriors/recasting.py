"""A pack's records extend those that a table saves, and a save takes no field that it does not know."""

from typing import Any, TypeVar

from msgspec import Struct

T = TypeVar("T", bound=Struct)


def recast(record: Struct, kind: type[T], **changes: Any) -> T:
    """A new record of that kind, with the fields that the two have in common."""
    common = (name for name in kind.__struct_fields__ if name in record.__struct_fields__)
    return kind(**{name: getattr(record, name) for name in common} | changes)
