"""Adds pictures to a table, a pack or a campaign, within a quota."""

from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import Connection, exists, select

from wyrmtable.errors import Illegal
from wyrmtable.storage import blobs
from wyrmtable.storage.schema import blob_uses
from wyrmtable.storage.schema import blobs as stored

_FRESH_SECONDS = 60
"""A picture that has only just come is about to be used, so it gives way to no other."""

_uses = blob_uses.c


class Quota(Struct, frozen=True):
    most: int
    """In bytes."""
    personal: bool = False
    """Counts only the sender's own pictures, so that a refusal tells nothing of anyone else's."""


def add_picture(
    connection: Connection,
    owner: blobs.Owner,
    image: str,
    body: bytes,
    quota: Quota,
    *,
    sender: str = "",
    now: float | None = None,
) -> None:
    """With `now` it is idle until it is used, and older idle ones give way to it. Without, it is in use."""
    blobs.begin_writing(connection)
    senders = {sender} if quota.personal else {sender, ""}
    counted = (_uses.owner == owner.key, _uses.sender.in_(senders))
    query = select(_uses.blob_id, _uses.idle_since, stored.c.size).join(stored).where(*counted)
    rows = connection.execute(query.order_by(_uses.idle_since)).all()
    sizes = {row.blob_id: row.size for row in rows} | {image: len(body)}
    kept = {image}
    kept.update(
        row.blob_id
        for row in rows
        if row.idle_since is None or (now is not None and row.idle_since > now - _FRESH_SECONDS)
    )
    over, dropped = sum(sizes.values()) - quota.most, []
    for row in rows:
        if over > 0 and row.blob_id not in kept:
            over -= sizes.pop(row.blob_id, 0)
            dropped.append(row.blob_id)
    if over > 0:
        whose = "Your pictures here" if quota.personal else f"This {owner.kind}’s pictures"
        raise Illegal(
            f"There is no room for that picture. {whose} may take up to {quota.most / 2**20:,.0f} MiB in all."
        )
    if dropped:
        with blobs.releasing(connection, owner):
            connection.execute(blob_uses.delete().where(*counted, _uses.blob_id.in_(dropped)))
    blobs.add(connection, owner, image, body, sender=sender, idle_since=now)
    sent_before = (_uses.owner == owner.key, _uses.sender == sender, _uses.blob_id == image)
    connection.execute(
        blob_uses.update().where(*sent_before, _uses.idle_since.is_not(None)).values(idle_since=now)
    )


def share_pictures(
    source: blobs.Owner, images: Collection[str], quota: Quota, connection: Connection, owner: blobs.Owner
) -> None:
    """Only those that `source` holds, since an imported table can name any."""
    blobs.begin_writing(connection)
    shared = blobs.held(connection, source).intersection(images)
    blobs.share(connection, owner, shared)
    mark_used(connection, owner, shared, "")
    if shared and blobs.bytes_in_use(connection, owner) > quota.most:
        raise Illegal(
            f"There is no room for this {source.kind}’s pictures. "
            f"A {owner.kind}’s may take up to {quota.most / 2**20:,.0f} MiB in all."
        )


def was_sent_by(connection: Connection, owner: blobs.Owner, image: str, sender: str) -> bool:
    sent = exists().where(_uses.owner == owner.key, _uses.blob_id == image, _uses.sender == sender)
    return bool(connection.scalar(select(sent)))


def mark_used(connection: Connection, owner: blobs.Owner, images: Collection[str], sender: str) -> None:
    """Keeps the sender's copies. Another's copy of the same picture stays idle, and so learns nothing."""
    sent = (_uses.owner == owner.key, _uses.sender == sender, _uses.blob_id.in_(images))
    connection.execute(blob_uses.update().where(*sent).values(idle_since=None))


def release(connection: Connection, owner: blobs.Owner, images: Collection[str]) -> None:
    """For those that it no longer names. A copy that someone has sent and not yet used stays."""
    used = (_uses.owner == owner.key, _uses.blob_id.in_(images), _uses.idle_since.is_(None))
    with blobs.releasing(connection, owner):
        connection.execute(blob_uses.delete().where(*used))
