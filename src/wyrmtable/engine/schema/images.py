"""Finds the pictures that a record names. Only fields declared as `Image` count, and never typed text."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from wyrmtable.engine.schema.fields import fields_of


def images_in(value: object) -> Iterator[str]:
    if isinstance(value, Struct):
        pictures, holders = _parts(type(value))
        yield from filter(None, (getattr(value, name) for name in pictures))
        for name in holders:
            yield from images_in(getattr(value, name))
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from images_in(item)


@cache
def _parts(kind: type[Struct]) -> tuple[list[str], list[str]]:
    fields = fields_of(kind)
    return [f.name for f in fields if f.kind == "image"], [f.name for f in fields if f.kind == "other"]
