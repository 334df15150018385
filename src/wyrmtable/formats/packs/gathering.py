"""Adds what was improvised at a table to a draft."""

from typing import Any

from wyrmtable.engine.characters.names import name_key
from wyrmtable.formats.packs.drafts import Draft


def gathered(draft: Draft, improvised: Draft, fields: tuple[str, ...]) -> Draft:
    """Nothing in the draft is lost. In a list, an item replaces no namesake: it is left out instead.

    A field that is no list, such as a map, is left as it is.
    """
    joined = dict(draft)
    for name in fields:
        if isinstance(draft[name], list):
            present = [_identity(item) for item in draft[name]]
            joined[name] = [*draft[name], *(one for one in improvised[name] if _identity(one) not in present)]
    return joined


def _identity(item: Any) -> object:
    called = (item.get("name") or item.get("title")) if isinstance(item, dict) else None
    return name_key(called) if called else item
