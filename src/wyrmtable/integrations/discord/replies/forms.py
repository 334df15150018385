"""Any list of declared fields as a form: choices are selects, flags are buttons, and the rest is typed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from msgspec.structs import replace

from wyrmtable.engine.schema.fields import Choice, Field
from wyrmtable.errors import Malformed
from wyrmtable.integrations.discord.replies.screens import (
    MOST_OPTIONS,
    ROWS,
    Button,
    Input,
    Modal,
    Pick,
    Picker,
    Row,
    Step,
    Values,
    in_rows,
)
from wyrmtable.integrations.discord.story import plain

_INPUTS = 5
_SHORT = 40
_NUMBER = re.compile(r"[-+]?\d{1,3}(?:[, ]\d{3})+|[-+]?\d{1,12}", re.ASCII)


class Form(Step, kw_only=True):
    values: Values = {}
    """Those that have been touched. What was typed stays as typed, so a slip can be mended."""
    part: int = 0
    """Which selects are shown, when not all fit."""
    send: bool = False

    def given(self, values: Values) -> Self:
        return replace(self, values=self.values | values)

    @property
    def unsent(self) -> Self:
        return replace(self, send=False)


def with_choices(fields: Iterable[Field], choices: Mapping[str, list[Choice]]) -> list[Field]:
    return [replace(field, choices=choices.get(field.name, field.choices)) for field in fields]


def is_typed(field: Field) -> bool:
    """A picture can be chosen only on the page, so it has no control here."""
    return not field.choices and field.kind not in ("flag", "image")


def read_values(fields: Sequence[Field], touched: Values) -> tuple[Values, str]:
    """Those that can be read, and what is wrong with the others."""
    values, problems = {}, []
    for field in fields:
        if field.name in touched:
            try:
                values[field.name] = _read(field, touched[field.name])
            except Malformed as problem:
                problems.append(str(problem))
    return values, " ".join(problems)


def _read(field: Field, value: Any) -> Any:
    if not (is_typed(field) and isinstance(value, str)):
        return value
    text = value.strip()
    if field.kind == "number":
        return field.default if not (text or field.required) else _number(field, text)
    if field.kind in ("choices", "other"):
        parts = text.replace(",", " ").split()
        return parts if field.kind == "choices" else [_number(field, part) for part in parts]
    return text


def _number(field: Field, text: str) -> int:
    typed = text.replace("−", "-").replace("–", "-")
    if _NUMBER.fullmatch(typed):
        number = int(re.sub("[, ]", "", typed))
        if (field.least is None or field.least <= number) and (field.most is None or number <= field.most):
            return number
    raise Malformed(f"{field.label} must be {_bounds(field).lower()}, and “{text[:30]}” is not.")


def _bounds(field: Field) -> str:
    if field.least is None or field.most is None:
        return "A whole number"
    return f"A whole number from {field.least:,} to {field.most:,}"


def value_lines(fields: Sequence[Field], values: Values) -> list[str]:
    """Each group's numbers share a line, as do the other short values. What is blank or off is left out."""
    lines: dict[object, list[str]] = {}
    for field in fields:
        value, label = values.get(field.name), plain(field.label)
        text = "" if isinstance(value, bool) else _in_words(field, value)
        if value is True:
            lines.setdefault(None, []).append(f"**{label}**")
        elif len(text) > _SHORT:
            lines[field.name, "long"] = [f"{label}: {plain(text, 4000)}"]
        elif text:
            is_score = field.kind == "number" and not field.choices
            lines.setdefault(field.group if is_score else None, []).append(f"{label} **{plain(text)}**")
    return [" · ".join(parts) for parts in lines.values()]


def _in_words(field: Field, value: Any) -> str:
    if field.kind == "image":
        return "a picture" if value else ""
    if isinstance(value, list):
        return ", ".join(_in_words(field, item) for item in value)
    labels = {choice.value: choice.label for choice in field.choices}
    return "" if value is None or isinstance(value, dict) else labels.get(value, str(value)).strip()


def modal_for(title: str, fields: Sequence[Field], values: Values) -> Modal:
    return Modal(title, [_input(field, _in_words(field, values.get(field.name))) for field in fields])


def _input(field: Field, value: str) -> Input:
    if field.kind == "number":
        bounds = "" if None in (field.least, field.most) else f" ({field.least:,} to {field.most:,})"
        label = field.label + bounds
        return Input(
            name=field.name, label=label, value=value, hint=field.hint, most=16, required=field.required
        )
    return Input(
        name=field.name,
        label=field.label,
        value=value,
        hint=field.hint or ("With commas between" if field.kind in ("choices", "other") else ""),
        most=field.most or 1000,
        long=field.kind == "words",
        required=field.required and field.kind in ("line", "words"),
    )


def form_rows(
    form: Form, title: str, fields: Sequence[Field], values: Values, last: list[Button]
) -> list[Row]:
    """`values` are all that it shows, touched or not, and `last` the buttons that end it."""
    buttons = [
        Button(f"✏️ {label}", form, modal=modal_for(title, batch, values)) for label, batch in _batches(fields)
    ]
    for field in fields:
        if field.kind == "flag":
            on = bool(values.get(field.name))
            buttons.append(Button(f"{'☑' if on else '☐'} {field.label}", form.given({field.name: not on})))
    rows, pickers = in_rows(buttons), [one for field in fields for one in _pickers(form, field, values)]
    room = ROWS - 1 - len(rows)
    if len(pickers) > room:
        parts = -(-len(pickers) // room)
        part = form.part % parts
        following = pickers[(part + 1) % parts * room :][:room]
        labels = {field.name: field.label for field in fields}
        named = ", ".join(dict.fromkeys(labels[one.name] for one in following))
        last = [*last, Button(f"More choices: {named}", replace(form, part=part + 1))]
        pickers = pickers[part * room : (part + 1) * room]
    return [*rows, *pickers, last]


def _batches(fields: Sequence[Field]) -> Iterator[tuple[str, list[Field]]]:
    """The typed fields by group, in even shares that each fit a modal."""
    typed = list(filter(is_typed, fields))
    groups: dict[tuple[str, bool], list[Field]] = {}
    for field in typed:
        key = (
            (field.group, not field.group and field.kind == "number") if len(typed) > _INPUTS else ("", False)
        )
        groups.setdefault(key, []).append(field)
    for (group, _), members in groups.items():
        count = -(-len(members) // _INPUTS)
        size = -(-len(members) // count)
        for place in range(count):
            batch = members[place * size : (place + 1) * size]
            named = ", ".join(field.label for field in batch[:3]) + ("…" if len(batch) > 3 else "")
            yield (named if not group else group if count == 1 else f"{group}: {named}"), batch


def _pickers(form: Form, field: Field, values: Values) -> Iterator[Picker]:
    value, several = values.get(field.name), field.kind == "choices"
    chosen = value if isinstance(value, list) else [value]
    for start in range(0, len(field.choices), MOST_OPTIONS):
        choices = field.choices[start : start + MOST_OPTIONS]
        # A select that has a choice no longer shows its title.
        prefix = "" if several else f"{field.label}: "
        picks = [Pick(prefix + one.label, one.value, one.hint, one.value in chosen) for one in choices]
        elsewhere = {one.value for one in field.choices} - {one.value for one in choices}
        title = f"{field.label}: {choices[0].label} to {choices[-1].label}" if elsewhere else field.label
        yield Picker(
            title, form, field.name, picks, [one for one in chosen if one in elsewhere] if several else None
        )
