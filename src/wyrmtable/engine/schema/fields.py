"""Typed fields, described for the forms that fill them in."""

from functools import cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec import inspect as types

Name = Annotated[str, Meta(min_length=1, max_length=80, pattern=r"\S")]
Line = Annotated[str, Meta(max_length=300)]
Words = Annotated[str, Meta(max_length=4000)]
Id = Annotated[str, Meta(max_length=80)]
Image = Annotated[str, Meta(pattern=r"^([0-9a-f]{32})?$", max_length=32, extra={"image": True})]
"""A picture's id, or nothing. A seat may fetch exactly those that it is shown in fields of this type."""
Emblem = Annotated[str, Meta(pattern=r"^[a-z0-9-]*$", max_length=60, title="Emblem")]
"""The name of an icon from the set that the page has, or nothing for the usual one."""

NOT_KEPT = "Internal: it serves Wyrmtable’s own page, and any release may change or remove it."
_T = TypeVar("_T")
Internal = Annotated[_T, Meta(description=NOT_KEPT)]
"""A field of a reply that later releases need not keep. docs/http.md lists each."""

_LONGEST_LINE = 300

FieldKind = Literal["number", "flag", "line", "words", "choice", "choices", "image", "other"]


class Choice(Struct, frozen=True):
    value: str | int
    label: str
    hint: str = ""


class Field(Struct, kw_only=True):
    name: str
    label: str
    kind: FieldKind
    hint: str = ""
    required: bool = False
    default: Any = None
    least: int | None = None
    most: int | None = None
    """The bounds of a number, or the longest that a text may be."""
    choices: list[Choice] = []
    group: str = ""
    """The part of a sheet that it belongs to, such as "Skills"."""


def group(title: str) -> Meta:
    return Meta(extra={"group": title})


def about(label: str, hint: str | None = None, **choices: str) -> Meta:
    """Words for a field, and for any of its choices whose value does not read well."""
    return Meta(title=label, description=hint, extra={"choices": choices})


class Privacy(Struct, frozen=True):
    when: str
    until: str


def private(*, when: str = "", until: str = "") -> Meta:
    """Declares that a text is kept from the table at large, which the conformance suite then holds it to.

    `when` names a flag of the same action, without which the text is public.
    `until` says when the rules reveal it, if they ever do.
    """
    return Meta(extra={"privacy": Privacy(when, until)})


def private_fields(struct: type[Struct]) -> dict[str, Privacy]:
    info = types.type_info(struct)
    assert isinstance(info, types.StructType)
    extras = {field.name: _unwrap(field.type)[2] for field in info.fields}
    return {name: extra["privacy"] for name, extra in extras.items() if "privacy" in extra}


def in_words(name: object) -> str:
    words = str(name).replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


@cache
def fields_of(struct: type[Struct]) -> tuple[Field, ...]:
    info = types.type_info(struct)
    assert isinstance(info, types.StructType)
    # A derived record's own fields come first in its class, which is no order for a form.
    order = [*getattr(struct, "FIELD_ORDER", ()), *struct.__struct_fields__]
    return tuple(_describe(field) for field in sorted(info.fields, key=lambda field: order.index(field.name)))


def value_in_words(field: Field, value: object) -> str:
    if field.kind == "image":
        return "a picture" if value else "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return str(value).replace("-", "−")
    if isinstance(value, list):
        return ", ".join(value_in_words(field, item) for item in value) or "none"
    return next((one.label for one in field.choices if one.value == value), str(value or "none"))


def change_in_words(field: Field, old: object, new: object) -> str:
    def shown(value: object) -> str:
        is_text = value and isinstance(value, str) and field.kind != "image"
        is_text = is_text and all(one.value != value for one in field.choices)
        return f"“{value}”" if is_text else value_in_words(field, value)

    return f"{field.label}{'' if field.kind == 'number' else ':'} {shown(old)} → {shown(new)}"


def _describe(field: types.Field) -> Field:
    kind, schema, extra = _unwrap(field.type)
    described = Field(
        name=field.name,
        label=schema.get("title") or in_words(field.name),
        kind="other",
        hint=schema.get("description", ""),
        required=field.required,
        group=extra.get("group", ""),
        default=None if field.default is msgspec.NODEFAULT else msgspec.to_builtins(field.default),
    )
    if isinstance(kind, types.ListType):
        kind = _unwrap(kind.item_type)[0]
        if isinstance(kind, types.StrType | types.LiteralType):
            described.kind = "choices"
    elif extra.get("image"):
        described.kind = "image"
    elif isinstance(kind, types.BoolType):
        described.kind = "flag"
    elif isinstance(kind, types.IntType):
        described.kind, described.least, described.most = "number", kind.ge, kind.le
    elif isinstance(kind, types.StrType):
        described.kind = "words" if (kind.max_length or 0) > _LONGEST_LINE else "line"
        described.most = kind.max_length
    elif isinstance(kind, types.LiteralType):
        described.kind = "choice"
    if isinstance(kind, types.LiteralType):
        labels = extra.get("choices", {})
        # msgspec sorts a Literal's values; `about` restores the rulebook's order for those it labels.
        order = [*labels, *kind.values]
        values = sorted((value for value in kind.values if value is not None), key=order.index)
        described.choices = [Choice(value, labels.get(value) or in_words(value)) for value in values]
    return described


def _unwrap(kind: types.Type) -> tuple[types.Type, dict[str, Any], dict[str, Any]]:
    schema: dict[str, Any] = {}
    extra: dict[str, Any] = {}
    while True:
        if isinstance(kind, types.Metadata):
            schema, extra = (kind.extra_json_schema or {}) | schema, (kind.extra or {}) | extra
            kind = kind.type
        elif isinstance(kind, types.UnionType) and kind.includes_none and len(kind.types) == 2:
            kind = next(member for member in kind.types if not isinstance(member, types.NoneType))
        else:
            return kind, schema, extra
