"""Ids by which a repeated request finds what it made: a stem from its token, and then random digits.

Each attempt has an id of its own. So an import that was cut short is in no later one's way, and no id that
was deleted comes back to meet what is cached of it. Of all the attempts, only one can be finished.
"""

import hashlib
import re
import secrets
from typing import Literal

from sqlalchemy import ColumnElement, Connection, select, true
from sqlalchemy import Table as SqlTable

from wyrmtable.storage import postgres
from wyrmtable.storage.engines import Conflict
from wyrmtable.storage.schema import UNFINISHED, campaigns, packs, tables

Kind = Literal["table", "campaign", "pack"]

_STEM, _DIGITS = 12, 6
_STEMMED = re.compile(f"[0-9a-f]{{{_STEM}}}[0-9]{{{_DIGITS}}}")
_FINISHED: dict[Kind, tuple[SqlTable, ColumnElement[bool]]] = {
    "table": (tables, tables.c.setup != UNFINISHED),
    "campaign": (campaigns, campaigns.c.revision > 0),
    "pack": (packs, true()),
}


def new_id(token: str) -> str:
    stem = hashlib.sha256(f"stem {token}".encode()).hexdigest()[:_STEM]
    return f"{stem}{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"


def finished(connection: Connection, kind: Kind, attempt: str) -> list[str]:
    """The ids that have this one's stem."""
    rows, is_finished = _FINISHED[kind]
    has_stem = rows.c.id.between(attempt[:_STEM] + "0" * _DIGITS, attempt[:_STEM] + "9" * _DIGITS)
    return list(connection.scalars(select(rows.c.id).where(has_stem, is_finished)))


def must_be_first(connection: Connection, kind: Kind, attempt: str) -> None:
    """Call it in the transaction that finishes something new, after a write."""
    if not _STEMMED.fullmatch(attempt):
        return
    if connection.dialect.name != "sqlite":
        postgres.take_turn(connection, int(attempt[:_STEM], 16))
    if set(finished(connection, kind, attempt)) - {attempt}:
        raise Conflict(f"This request has just made its {kind}. Send it again to get the link.")
