"""Reads untrusted data into typed records, and says in a plain sentence what is wrong with it."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeVar

import msgspec
from msgspec import inspect as types

from wyrmtable.engine.events import listed
from wyrmtable.engine.schema.fields import Field
from wyrmtable.errors import Malformed

T = TypeVar("T")

_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_KINDS = {
    "int": "a whole number",
    "float": "a decimal number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of named values",
    "null": "nothing",
}


def read(kind: type[T], data: object, what: str, *, lenient: bool = False) -> T:
    """`what` opens the complaint. `lenient` lets "3" stand for 3, in a file that a person wrote."""
    try:
        return msgspec.convert(data, kind, strict=not lenient)
    except msgspec.ValidationError as error:
        raise Malformed(f"{what}: {_complaint(kind, str(error))}") from None


def nests_deeper(data: object, deepest: int) -> bool:
    level = [data]
    for _ in range(deepest):
        level = [
            item
            for holder in level
            for item in (holder.values() if type(holder) is dict else holder if type(holder) is list else ())
            if type(item) is dict or type(item) is list
        ]
        if not level:
            return False
    return True


def typed_value(field: Field, given: object) -> object:
    """What text typed on a command line stands for. Anything unclear is left for `read` to refuse."""
    if not isinstance(given, str):
        return given
    if field.kind == "flag":
        return _FLAGS.get(given.strip().lower(), given)
    if field.kind == "number" and (found := re.fullmatch(r"\s*(?:\+|([-−–—]))?\s*(\d{1,18})\s*", given)):
        return -int(found[2]) if found[1] else int(found[2])
    return next((c.value for c in field.choices if str(c.value).lower() == given.strip().lower()), given)


def suggestion(given: str, known: Iterable[str]) -> str:
    options = list(known)
    if close := get_close_matches(given.lower(), options, n=1):
        return f"Did you mean “{close[0]}”?"
    return f"Choose from {listed(options, 'or')}." if options else "It takes none."


def _complaint(kind: type, message: str) -> str:
    problem, _, place = message.rpartition(" - at `$")
    if not problem:
        problem, place = place, ""
    path = place.rstrip("`").lstrip(".")
    subject = f"“{path}”" if path else "it"
    prefix = f"{path}." if path else ""
    expected = _type_at(kind, path)
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        known = [field.encode_name for field in getattr(expected, "fields", ())]
        return f"there is no “{prefix}{found[1][:80]}”. {suggestion(found[1], known)}"
    if found := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"“{prefix}{found[1]}” is missing."
    if found := re.fullmatch(r"Invalid (?:enum )?value '?(.*?)'?", problem, re.DOTALL):
        known = [str(value) for value in getattr(expected, "values", ())]
        return (
            f"{subject} cannot be “{found[1][:80]}”. {suggestion(found[1], known) if known else ''}".strip()
        )
    if re.fullmatch(r"Expected `str` (of length >= 1|matching regex '\\\\S')", problem):
        return f"{subject} cannot be blank."
    if found := re.fullmatch(r"Expected `(\w+)` (of length )?([<>])= (\S+)", problem):
        unit = "" if not found[2] else " characters long" if found[1] == "str" else " items long"
        bound = f"{int(found[4]):,}" if found[4].isdigit() else found[4]
        return f"{subject} must be at {'most' if found[3] == '<' else 'least'} {bound}{unit}."
    if found := re.fullmatch(r"Expected `(.+)`, got `(\w+)`", problem):
        wanted = listed((_KINDS.get(name, name) for name in found[1].split(" | ")), "or")
        return f"{subject} must be {wanted}, not {_KINDS.get(found[2], found[2])}."
    return f"{subject} is not valid. {problem.replace('`', '').rstrip('.')}."


def _type_at(kind: type, path: str) -> types.Type | None:
    found: types.Type | None = _bare(types.type_info(kind))
    for step in re.findall(r"\[[^]]*]|[^.[]+", path):
        if step.startswith("["):
            found = getattr(found, "item_type", None) or getattr(found, "value_type", None)
        else:
            found = next((f.type for f in getattr(found, "fields", ()) if f.encode_name == step), None)
        found = _bare(found)
    return found


def _bare(kind: types.Type | None) -> types.Type | None:
    if isinstance(kind, types.Metadata):
        return _bare(kind.type)
    if isinstance(kind, types.UnionType):
        return _bare(next(member for member in kind.types if not isinstance(member, types.NoneType)))
    return kind
