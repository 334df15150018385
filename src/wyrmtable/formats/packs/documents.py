"""A draft as the data of a TOML file, and back. Both ways follow the pack's types.

So a field's name may be spelled loosely, while a key that is someone's own word is left as it is.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec

from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.model import Pack, Path
from wyrmtable.errors import Malformed
from wyrmtable.formats.packs.drafts import Draft, bare, is_record, record_fields, shape_of
from wyrmtable.formats.toml_reading import plain_key

Rename = Callable[[Path, str], str]
"""Turns a picture's id into its file's name, or the name into the id."""

_ALWAYS_WRITTEN = ("title", "summary", "author", "licence")
"""They invite an answer, and tell a small pack from a scenario."""


def as_document(game: AnyGame, draft: Draft, file_name: Rename) -> dict[str, Any]:
    """Without what is at its default, except in `rulings` and `layout`, which hold only what was chosen."""
    kind: type[Pack] = game.packs.kind
    blank, document = shape_of(kind).blank, {"format": game.packs.version, "game": game.id}
    for name, hint in _hints(game).items():
        if name in _ALWAYS_WRITTEN or draft[name] != blank[name]:
            is_chosen = name in ("rulings", "layout")
            document[name] = _written(hint, draft[name], (name,), file_name, whole=is_chosen)
    return document


def from_document(game: AnyGame, document: Mapping[str, Any], name: str, image_id: Rename) -> dict[str, Any]:
    """What is still wrong with it is for `read_draft` to say."""
    reader = _Reader(name, image_id)
    return reader.record(_hints(game), document, ())


def plain_keys(table: Mapping[str, Any], name: str, known: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """With `known`, any other key keeps its spelling, for the complaint about it."""
    tidy: dict[str, Any] = {}
    for given, value in table.items():
        key = plain_key(given) if known is None or plain_key(given) in known else given
        if key in tidy:
            raise Malformed(f"{name}: “{given[:80]}” is given twice.")
        tidy[key] = value
    return tidy


def _hints(game: AnyGame) -> dict[str, Any]:
    return _field_hints(game.packs.kind) | {"rulings": game.rulings, "layout": game.scenario}


def _field_hints(kind: Any) -> dict[str, Any]:
    return {name: field.type for name, field in record_fields(kind).items()} if is_record(kind) else {}


def _written(hint: Any, value: Any, path: Path, file_name: Rename, *, whole: bool = False) -> Any:
    kind = bare(hint)
    if value is None:
        return False
    if isinstance(value, list | tuple):
        return [_written(_item(kind), one, (*path, at), file_name) for at, one in enumerate(value)]
    if isinstance(value, dict):
        hints = _field_hints(kind)
        blank = shape_of(kind).blank if hints else {}
        return {
            str(key): _written(hints.get(key, _item(kind)), one, (*path, key), file_name)
            for key, one in value.items()
            if whole or key not in blank or blank[key] != one
            if one is not None or _is_optional(hints.get(key, _item(kind)))
        }
    return file_name(path, value) if value and isinstance(value, str) and _is_image(hint) else value


class _Reader:
    def __init__(self, name: str, image_id: Rename) -> None:
        self._name, self._image_id = name, image_id

    def record(self, hints: Mapping[str, Any], table: Mapping[str, Any], path: Path) -> dict[str, Any]:
        return {
            key: self._value(hints.get(key, Any), value, (*path, key))
            for key, value in plain_keys(table, self._name, hints).items()
        }

    def _value(self, hint: Any, value: Any, path: Path) -> Any:
        kind = bare(hint)
        if isinstance(value, list):
            return [self._value(_item(kind), one, (*path, at)) for at, one in enumerate(value)]
        if isinstance(value, dict):
            if is_record(kind):
                return self.record(_field_hints(kind), value, path)
            return {key: self._value(_item(kind), one, (*path, key)) for key, one in value.items()}
        if value is False and kind is not bool and _is_optional(hint):
            return None
        if isinstance(value, str) and value and _is_image(hint):
            return self._image_id(path, value)
        if kind in (int, float, bool) and type(value) is not kind:
            # Such as "3" for 3.
            with suppress(msgspec.ValidationError):
                return msgspec.convert(value, kind, strict=False)
        return value


def _item(kind: Any) -> Any:
    """The type of what a list or a dictionary holds."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is dict:
        return parts[1]
    return parts[0] if origin is list or parts[1:] == (...,) else Any


def _members(hint: Any) -> tuple[Any, ...]:
    inner = get_args(hint)[0] if get_origin(hint) is Annotated else hint
    return get_args(inner) if get_origin(inner) in (Union, UnionType) else ()


def _is_optional(hint: Any) -> bool:
    return NoneType in _members(hint)


def _is_image(hint: Any) -> bool:
    marks = (mark for one in (hint, *_members(hint)) for mark in getattr(one, "__metadata__", ()))
    return any((getattr(mark, "extra", None) or {}).get("image") for mark in marks)
