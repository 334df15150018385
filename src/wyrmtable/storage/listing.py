"""Which tables, campaigns and packs a database holds, and when each table last changed."""

import zlib

import msgspec
from sqlalchemy import func, select

from wyrmtable.storage.queries import Store
from wyrmtable.storage.schema import UNFINISHED, campaigns, entries, packs, tables


class _Stamp(msgspec.Struct):
    at: float


def last_changes(store: Store, *, timed_only: bool = False) -> dict[str, float]:
    """The time of each table's latest entry. `timed_only` keeps to those that wait on the clock."""
    latest = entries.alias()
    last_seq = select(func.max(latest.c.seq)).where(latest.c.table_id == tables.c.id).correlate(tables)
    query = select(tables.c.id, entries.c.body).join_from(
        tables, entries, (entries.c.table_id == tables.c.id) & (entries.c.seq == last_seq.scalar_subquery())
    )
    query = query.where(tables.c.setup != UNFINISHED)
    if timed_only:
        query = query.where(tables.c.wake_at.is_not(None))
    with store.transaction() as connection:
        return {row.id: _time_of(row.body) for row in connection.execute(query)}


def campaign_ids(store: Store) -> list[str]:
    """Without those whose import is unfinished."""
    with store.transaction() as connection:
        return list(connection.scalars(select(campaigns.c.id).where(campaigns.c.revision > 0)))


def pack_saves(store: Store) -> dict[str, float]:
    """When each pack was last saved, the latest first."""
    query = select(packs.c.id, packs.c.saved_at).order_by(packs.c.saved_at.desc())
    with store.transaction() as connection:
        return {row.id: row.saved_at for row in connection.execute(query)}


def _time_of(body: bytes) -> float:
    """One damaged entry must not hide every other table."""
    try:
        return msgspec.json.decode(zlib.decompress(body), type=_Stamp).at
    except (zlib.error, msgspec.DecodeError):
        return 0.0
