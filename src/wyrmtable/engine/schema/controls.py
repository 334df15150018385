"""A scenario's keys and rulings as a person sets them: only those that apply, with their real values."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.engine.schema.fields import Choice, Field, fields_of


class Unset(Struct, frozen=True):
    """What is played while a key has its default, where that default only means "leave it be"."""

    words: str
    number: int | None = None
    """The one number that is then played, if there is one."""
    near: int | None = None
    """Where a number starts once it is set."""


class Presentation(Struct, kw_only=True):
    """Where a scenario's bare keys, or its game's rulings, would mislead. Each part is keyed by name."""

    applies: Mapping[str, bool] = {}
    unset: Mapping[str, Unset] = {}
    choices: Mapping[str, list[Choice]] = {}
    identifiers: tuple[str, ...] = ()
    """Numbers that name a thing and measure nothing."""
    ready_made: tuple[str, ...] = ("party_size",)
    """Keys that shape only a ready-made party, which a campaign's own characters replace."""


class Layout(Struct, forbid_unknown_fields=True):
    """The base of a scenario whose keys depend on one another, or have defaults that are not values."""

    def presentation(self, pack: Any) -> Presentation:
        """`pack` is the one that it would be laid out from."""
        return Presentation()


class Control(Struct, kw_only=True):
    group: Literal["layout", "rulings"]
    field: Field
    """With `unset`, its bounds leave out its default."""
    value: Any
    unset: Unset | None
    quantity: bool
    """Whether it can be swept."""


def as_on_sheets(numbers: Iterable[int]) -> Unset:
    """For a key that would give one number to several sheets."""
    found = sorted(numbers) or [1]
    low, high = found[0], found[-1]
    if low == high:
        return Unset(f"{low:,}", low, low)
    return Unset(f"Their own, {low:,} to {high:,}", near=found[len(found) // 2])


def controls_of(scenario: Struct, rulings: Struct, pack: Struct) -> list[Control]:
    shown = scenario.presentation(pack) if isinstance(scenario, Layout) else Presentation()
    groups: dict[Literal["layout", "rulings"], Struct] = {"layout": scenario, "rulings": rulings}
    controls = [
        Control(
            group=group,
            field=_presented(field, shown),
            value=msgspec.to_builtins(getattr(record, field.name)),
            unset=shown.unset.get(field.name),
            quantity=field.kind == "number" and field.name not in shown.identifiers,
        )
        for group, record in groups.items()
        for field in fields_of(type(record))
        if field.kind != "other" and shown.applies.get(field.name, True)
    ]
    # A list of free text has nothing to tick, and is set in the scenario's file.
    return [one for one in controls if one.field.kind != "choices" or one.field.choices]


def controls_around_party(scenario: Struct, rulings: Struct, pack: Struct) -> list[Control]:
    """The scenario's own, for a table whose characters come from a campaign."""
    shown = scenario.presentation(pack) if isinstance(scenario, Layout) else Presentation()
    controls = controls_of(scenario, rulings, pack)
    return [one for one in controls if one.group == "layout" and one.field.name not in shown.ready_made]


def _presented(field: Field, shown: Presentation) -> Field:
    if field.name in shown.choices:
        field = replace(field, kind="choice", choices=shown.choices[field.name])
    if field.name in shown.unset:
        # A hint that begins with the default is for those who write files.
        hint = "" if field.hint.startswith(f"{field.default} ") else field.hint
        at_bound = field.least is not None and field.least == field.default
        field = replace(field, hint=hint, least=field.default + 1 if at_bound else field.least)
    return field
