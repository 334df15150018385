"""Writes changes into a scenario file, and keeps its comments and its order."""

from collections.abc import MutableMapping
from typing import Any

import msgspec
import tomlkit
from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.formats.scenarios import FORMAT, Plan
from wyrmtable.formats.toml_reading import clean_pasted, plain_key


def rewritten(text: str | None, before: Plan, after: Plan) -> str:
    """The file's text, changed from the plan `before` to the plan `after`.

    `before` is `text` as read, or the ready-made scenario if there is no text.
    """
    unruled = after.game.rulings(**after.game.file_rulings)
    if text is None:
        before = replace(before, rulings=unruled)
    file = tomlkit.parse(
        f'format = {FORMAT}\ngame = "{after.game.id}"\n' if text is None else clean_pasted(text)
    )
    left_out = after.game.file_layout
    written = before.scenario if text is not None else replace(before.scenario, **left_out)
    _write(file, written, after.scenario, after.game.scenario(**left_out))
    if before.rulings != after.rulings:
        rulings = file.setdefault(_spelling(file, "rulings"), tomlkit.table())
        _write(rulings, before.rulings, after.rulings, unruled)
    return tomlkit.dumps(file)


def _write(
    table: MutableMapping[str, Any], before: Struct, after: Struct, unsaid: Struct | None = None
) -> None:
    old, usual = msgspec.to_builtins(before), msgspec.to_builtins(unsaid or type(after)())
    for name, value in msgspec.to_builtins(after).items():
        if value == old[name]:
            continue
        if value == usual[name]:
            del table[_spelling(table, name)]
        else:
            table[_spelling(table, name)] = _without_nulls(value)


def _spelling(table: MutableMapping[str, Any], name: str) -> str:
    return next((key for key in table if plain_key(key) == name), name)


def _without_nulls(value: Any) -> Any:
    """Drops null values: TOML has none, and a missing key means the same."""
    if isinstance(value, list | tuple):
        return [_without_nulls(item) for item in value]
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return value
