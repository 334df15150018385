"""Pictures and pinned packs. Each is stored once, by its hash, and goes when the last of its owners does."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, Insert, exists, false, func, select
from sqlalchemy import Table as SqlTable
from sqlalchemy.dialects import postgresql, sqlite

from wyrmtable.history.export.pictures import PackedBlob
from wyrmtable.storage.schema import blob_uses, blobs
from wyrmtable.units import DAY

IDLE_SECONDS = DAY
"""How long a picture that nothing names is kept, so that a form can be finished or an edit undone."""

_uses = blob_uses.c


class Owner(Struct, frozen=True):
    kind: Literal["table", "pack", "campaign"]
    id: str

    @property
    def key(self) -> str:
        return f"{self.kind} {self.id}"


def begin_writing(connection: Connection) -> None:
    """Call it before reading. SQLite waits for another writer only in a transaction that has read nothing."""
    if connection.dialect.name == "sqlite":
        connection.execute(blob_uses.delete().where(false()))


def add(
    connection: Connection,
    owner: Owner,
    blob_id: str,
    body: bytes,
    *,
    sender: str = "",
    idle_since: float | None = None,
) -> None:
    connection.execute(_unless_there(connection, blobs), {"id": blob_id, "size": len(body), "body": body})
    use = _use(owner, blob_id, sender) | {"idle_since": idle_since}
    connection.execute(_unless_there(connection, blob_uses), use)


def share(connection: Connection, owner: Owner, blob_ids: Collection[str]) -> None:
    """Gives it those that are stored already. The caller has checked that it may have them."""
    if not blob_ids:
        return
    begin_writing(connection)
    if stored := connection.scalars(select(blobs.c.id).where(blobs.c.id.in_(blob_ids))).all():
        connection.execute(_unless_there(connection, blob_uses), [_use(owner, one, "") for one in stored])


def add_imported(connection: Connection, owner: Owner, brought: Collection[PackedBlob]) -> None:
    for one in brought:
        if one.body:
            add(connection, owner, one.id, one.body)
    share(connection, owner, [one.id for one in brought if not one.body])


def read(connection: Connection, owner: Owner, blob_id: str) -> bytes | None:
    is_held = exists().where(_uses.owner == owner.key, _uses.blob_id == blob_id)
    body: bytes | None = connection.scalar(select(blobs.c.body).where(blobs.c.id == blob_id, is_held))
    return body


def held(connection: Connection, owner: Owner) -> set[str]:
    return set(connection.scalars(select(_uses.blob_id).where(_uses.owner == owner.key)))


def bytes_in_use(connection: Connection, owner: Owner) -> int:
    ids = select(_uses.blob_id).where(_uses.owner == owner.key, _uses.idle_since.is_(None))
    return connection.scalar(select(func.sum(blobs.c.size)).where(blobs.c.id.in_(ids))) or 0


def keep_only(connection: Connection, owner: Owner, named: Collection[str], now: float) -> None:
    """Its others fall idle."""
    mine = blob_uses.update().where(_uses.owner == owner.key)
    is_named, is_idle = _uses.blob_id.in_(named), _uses.idle_since.is_not(None)
    connection.execute(mine.where(is_named, is_idle).values(idle_since=None))
    connection.execute(mine.where(~is_named, ~is_idle).values(idle_since=now))


@contextmanager
def releasing(connection: Connection, owner: Owner) -> Iterator[None]:
    """Wrap the deletion of an owner in this, and whatever it alone held goes with it."""
    begin_writing(connection)
    before = held(connection, owner)
    yield
    if before:
        connection.execute(blobs.delete().where(blobs.c.id.in_(before), _IS_UNUSED))


def sweep(connection: Connection, now: float) -> None:
    """Drops idle pictures, and whatever two deletions at once have left behind."""
    connection.execute(blob_uses.delete().where(_uses.idle_since < now - IDLE_SECONDS))
    connection.execute(blobs.delete().where(_IS_UNUSED))


_IS_UNUSED = ~exists().where(_uses.blob_id == blobs.c.id)


def _use(owner: Owner, blob_id: str, sender: str) -> dict[str, object]:
    return {"owner": owner.key, "blob_id": blob_id, "sender": sender, f"{owner.kind}_id": owner.id}


def _unless_there(connection: Connection, kind: SqlTable) -> Insert:
    if connection.dialect.name == "sqlite":
        return sqlite.insert(kind).on_conflict_do_nothing()
    return postgresql.insert(kind).on_conflict_do_nothing()
