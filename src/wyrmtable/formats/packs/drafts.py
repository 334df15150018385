"""A draft is a pack that may be unfinished: each part is of the right kind, but may be out of bounds."""

import re
from copy import deepcopy
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from wyrmtable.engine.packs.model import Finding, Pack, Path
from wyrmtable.engine.schema.fields import Field, fields_of
from wyrmtable.engine.schema.reading import read, suggestion
from wyrmtable.errors import Malformed
from wyrmtable.units import MIB

LARGEST_DRAFT = MIB

Draft = dict[str, Any]

_OUT_OF_BOUNDS = re.compile(r"Expected `\w+` (of length )?[<>]=|Expected `str` matching regex '\\\\S'")


class Shape(Struct):
    """A record's fields, for an editor."""

    fields: list[Field]
    blank: dict[str, Any]
    """A new one, as far as it has defaults."""
    parts: dict[str, "Shape"]
    """Of the fields that hold a record, or a list of them."""
    longest: dict[str, int]
    """The most items that each of its lists takes."""


def read_draft(
    kind: type[Pack], data: object, what: str, *, lenient: bool = False
) -> tuple[Draft, list[Finding]]:
    """The draft with its defaults filled in, and what is out of bounds. Anything else wrong is refused."""
    reader = _Reader(what, lenient)
    draft: Draft = reader.filled(kind, data, ())
    if len(msgspec.json.encode(draft)) > LARGEST_DRAFT:
        raise Malformed(f"{what} holds too much text: the most is {LARGEST_DRAFT // 1024**2} MiB. Split it.")
    return draft, reader.findings


def with_defaults(kind: type[Pack], draft: Draft) -> Draft:
    """For one that `read_draft` has passed. Reading it again would look into each of its mistakes anew."""
    return _with_defaults(shape_of(kind), draft)


def _with_defaults(shape: Shape, record: dict[str, Any]) -> dict[str, Any]:
    filled = record | {name: deepcopy(blank) for name, blank in shape.blank.items() if name not in record}
    for name, part in shape.parts.items():
        held = filled[name]
        if isinstance(held, list):
            filled[name] = [item if item is None else _with_defaults(part, item) for item in held]
        elif held is not None:
            filled[name] = _with_defaults(part, held)
    return filled


def images_of(kind: type[Pack], draft: Draft) -> dict[Path, str]:
    """The pictures that a draft names, by where it names them."""
    return _images(shape_of(kind), draft)


def _images(shape: Shape, record: dict[str, Any]) -> dict[Path, str]:
    found: dict[Path, str] = {
        (field.name,): record[field.name]
        for field in shape.fields
        if field.kind == "image" and record[field.name]
    }
    for name, part in shape.parts.items():
        held = record[name]
        items = (
            {(name, at): one for at, one in enumerate(held)} if isinstance(held, list) else {(name,): held}
        )
        for place, item in items.items():
            if item:
                found |= {(*place, *path): image for path, image in _images(part, item).items()}
    return found


def path_in_words(path: Path) -> str:
    """Such as “dragons 2, name”. People count from 1."""
    return "".join(f" {step + 1}" if isinstance(step, int) else f", {step[:80]}" for step in path).lstrip(
        ", "
    )


@cache
def shape_of(kind: Any) -> Shape:
    shape = Shape(list(fields_of(kind)), {}, {}, {})
    for field in record_fields(kind).values():
        if not field.required:
            default = field.default_factory() if callable(field.default_factory) else field.default
            shape.blank[field.name] = msgspec.to_builtins(default)
        held = bare(field.type)
        if get_origin(held) is list:
            held = bare(get_args(held)[0])
            if most := _longest(field.type):
                shape.longest[field.name] = most
        if is_record(held):
            shape.parts[field.name] = shape_of(held)
    return shape


class _Reader:
    def __init__(self, what: str, lenient: bool) -> None:
        self._what, self._lenient = what, lenient
        self.findings: list[Finding] = []

    def filled(self, hint: Any, value: Any, path: Path) -> Any:
        """Looks inside only what fails as a whole, so a sound pack costs one conversion."""
        try:
            return msgspec.to_builtins(msgspec.convert(value, hint, strict=not self._lenient))
        except msgspec.ValidationError as error:
            problem = str(error)
        kind = bare(hint)
        if is_record(kind) and isinstance(value, dict):
            return self._record(kind, value, path)
        if get_origin(kind) is list and isinstance(value, list):
            if (most := _longest(hint)) and len(value) > most:
                raise self._refusal(path, f"there can be {most:,} at most, and there are {len(value):,}.")
            if problem.startswith("Expected `array` of length >=") and " - at " not in problem:
                self.findings.append(Finding(path, "This needs more."))
            return [self.filled(get_args(kind)[0], item, (*path, at)) for at, item in enumerate(value)]
        if get_origin(kind) is dict and isinstance(value, dict) and not problem.endswith("`key` in `$`"):
            return {key: self.filled(get_args(kind)[1], item, (*path, key)) for key, item in value.items()}
        return self._leaf(hint, value, path, is_kept=bool(_OUT_OF_BOUNDS.match(problem)))

    def _record(self, kind: Any, value: dict[str, Any], path: Path) -> dict[str, Any]:
        fields, blank = record_fields(kind), shape_of(kind).blank
        for name in value:
            if name not in fields:
                raise self._refusal(path, f"there is no “{name[:80]}”. {suggestion(name[:80], fields)}")
        for name in fields:
            if name not in value and name not in blank:
                raise self._refusal(path, f"“{name}” is missing.")
        return blank | {
            name: self.filled(fields[name].type, item, (*path, name)) for name, item in value.items()
        }

    def _leaf(self, hint: Any, value: Any, path: Path, *, is_kept: bool) -> Any:
        try:
            return read(hint, value, "", lenient=self._lenient)
        except Malformed as error:
            complaint = str(error).removeprefix(": ")
        if not is_kept:
            raise self._refusal(path, complaint)
        self.findings.append(Finding(path, re.sub(r"^it\b", "This", complaint)))
        return msgspec.convert(value, bare(hint), strict=False) if bare(hint) is int else value

    def _refusal(self, path: Path, complaint: str) -> Malformed:
        where = f", at “{path_in_words(path)}”" if path else ""
        return Malformed(f"{self._what}{where}: {complaint}")


@cache
def record_fields(kind: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.name: field for field in msgspec.structs.fields(kind)}


def is_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def bare(hint: Any) -> Any:
    """Without its annotations, and without None if it is optional."""
    if get_origin(hint) is Annotated:
        return bare(get_args(hint)[0])
    if get_origin(hint) in (Union, UnionType):
        members = [member for member in get_args(hint) if member is not NoneType]
        return bare(members[0]) if len(members) == 1 else hint
    return hint


def _longest(hint: Any) -> int | None:
    limits = (getattr(mark, "max_length", None) for mark in getattr(hint, "__metadata__", ()))
    return next(filter(None, limits), None)
