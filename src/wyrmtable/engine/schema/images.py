"""Finds the pictures that a record names. Only fields declared as `Image` count, and never typed text."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct
from msgspec import inspect as types


def images_in(value: object) -> Iterator[str]:
    if isinstance(value, Struct):
        pictures, holders = _parts(type(value))
        for name in pictures:
            yield from _ids(getattr(value, name))
        for name in holders:
            yield from images_in(getattr(value, name))
    else:
        for item in _items(value):
            yield from images_in(item)


@cache
def declares_images(kind: type[Struct]) -> bool:
    """Whether it, or any record that it is declared to hold, has a field for a picture."""
    waiting, seen = [types.type_info(kind)], set()
    while waiting:
        for leaf in _leaves(waiting.pop()):
            if isinstance(leaf, types.Metadata):
                return True
            if isinstance(leaf, types.StructType) and leaf.cls not in seen:
                seen.add(leaf.cls)
                waiting += [field.type for field in leaf.fields]
    return False


def _items(value: object) -> Iterator[object]:
    if isinstance(value, list | tuple | dict):
        yield from value.values() if isinstance(value, dict) else value


def _ids(value: object) -> Iterator[str]:
    if value and isinstance(value, str):
        yield value
    for item in _items(value):
        yield from _ids(item)


@cache
def _parts(kind: type[Struct]) -> tuple[list[str], list[str]]:
    """The fields that are pictures or collections of them, and those that may hold other records."""
    info = types.type_info(kind)
    assert isinstance(info, types.StructType)
    leaves = {field.name: set(map(type, _leaves(field.type))) for field in info.fields}
    holders = {types.StructType, types.AnyType, types.TupleType, types.CustomType}
    return (
        [name for name, found in leaves.items() if types.Metadata in found],
        [name for name, found in leaves.items() if found & holders],
    )


def _leaves(kind: types.Type) -> Iterator[types.Type]:
    """What is inside its unions and collections. Only a picture keeps its `Metadata`."""
    if isinstance(kind, types.Metadata) and not (kind.extra or {}).get("image"):
        yield from _leaves(kind.type)
    elif isinstance(kind, types.UnionType):
        for member in kind.types:
            yield from _leaves(member)
    elif isinstance(kind, types.CollectionType):
        yield from _leaves(kind.item_type)
    elif isinstance(kind, types.DictType):
        yield from _leaves(kind.value_type)
    else:
        yield kind
