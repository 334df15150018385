"""How far each table's Discord thread has got, and the lease on the bot. Every call blocks."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, func, or_, select, union

from wyrmtable.errors import Malformed, Unknown
from wyrmtable.storage.discord_ties import Tie, as_tie
from wyrmtable.storage.engines import Conflict
from wyrmtable.storage.queries import NO_SUCH_TABLE, Store
from wyrmtable.storage.schema import boards, campaign_records, entries
from wyrmtable.storage.schema import discord_lease as lease
from wyrmtable.storage.schema import discord_threads as threads
from wyrmtable.storage.schema import discord_ties as ties

VERSION = 1


class PostLine(Struct, frozen=True, omit_defaults=True):
    text: str
    ping: str = ""
    """The Discord user whom it notifies."""
    calls: str = ""
    """The seat that it asks to move."""


class Post(Struct, omit_defaults=True):
    """A message that is waiting to be sent. A status has no lines, since it is written as it is sent."""

    nonce: str
    lines: list[PostLine] = []
    status: bool = False


class Progress(Struct):
    version: int = VERSION
    since: float = 0.0
    """When the campaign was tied. What happened earlier is not posted."""
    from_archive: bool = False
    """Whether it is left alone unless it is reopened: it had closed by then, or its thread was put away."""
    opening: str = ""
    """The name of a thread that has been asked for."""
    told: int = 0
    """The last entry that has been put in the outbox."""
    outbox: list[Post] = []
    last_message: str = ""
    called: list[str] = []
    """The seats that have been told that they are awaited, and have not moved since."""
    unpinged: str = ""
    """One of those that was told with no ping, as it had only just moved."""
    lapses: int = 0
    status: str = ""
    digest: str = ""
    """Of what the status now shows."""
    pinned: bool = False
    old_status: str = ""
    """One that has been replaced, and is yet to be deleted."""


class Thread(Struct):
    table_id: str
    campaign_id: str
    channel: str
    id: str
    """Discord's, which is empty until the thread is made."""
    seq: int
    """The table's, when the thread was last wholly up to date."""
    closed: bool
    trouble: str
    progress: Progress

    def move_to(self, channel: str) -> None:
        """The story will go on in a new thread there."""
        old = self.progress
        self.channel, self.id, self.seq = channel, "", 0
        self.progress = Progress(
            since=old.since, from_archive=old.from_archive, told=old.told, outbox=old.outbox
        )


_LAST_SEQ = select(func.max(entries.c.seq)).where(entries.c.table_id == threads.c.table_id).scalar_subquery()
_MOVED = (threads.c.channel_id != ties.c.channel_id) & ~threads.c.closed
_BEHIND = or_(threads.c.seq.is_(None), threads.c.seq < _LAST_SEQ, _MOVED)


def _due_among(listed: Any, table_id: Any, *only: Any) -> Any:
    joined = ties.join(listed, listed.c.campaign_id == ties.c.campaign_id)
    if listed is not threads:
        joined = joined.outerjoin(threads, threads.c.table_id == table_id)
    wanted = or_(_BEHIND, threads.c.trouble != "")
    return select(table_id, ties.c.campaign_id, _BEHIND).select_from(joined).where(wanted, *only)


# A table has a board while it is open. One that has just closed is found by its thread.
_DUE_OF_OPEN = union(
    _due_among(boards, boards.c.table_id), _due_among(threads, threads.c.table_id, ~threads.c.closed)
)
_DUE_OF_ALL = _due_among(
    campaign_records,
    campaign_records.c.id,
    campaign_records.c.kind == "tables",
    campaign_records.c.body != b"",
)
_SAVE = threads.update().where(threads.c.table_id == bindparam("table"))


class Due(Struct, frozen=True):
    table_id: str
    campaign_id: str
    behind: bool
    """If not, it is up to date and has a trouble."""


def due_tables(store: Store, *, closed_too: bool) -> list[Due]:
    with store.transaction() as connection:
        rows = connection.execute(_DUE_OF_ALL if closed_too else _DUE_OF_OPEN)
        return [Due(table_id, campaign_id, bool(behind)) for table_id, campaign_id, behind in rows]


def _progress_of(stored: bytes) -> Progress:
    data = msgspec.json.decode(stored)
    if data["version"] > VERSION:
        raise Malformed(
            f"Its thread is stored in format {data['version']}, and this Wyrmtable reads up to {VERSION}. "
            "Upgrade Wyrmtable."
        )
    return msgspec.convert(data, Progress)


def load(store: Store, table_id: str, campaign_id: str) -> tuple[Tie, Thread]:
    """Makes the thread's record if there is none yet."""
    with store.transaction() as connection:
        found = connection.execute(select(ties).where(ties.c.campaign_id == campaign_id)).first()
        row = connection.execute(select(threads).where(threads.c.table_id == table_id)).first()
    if found is None:
        raise Unknown(NO_SUCH_TABLE)
    tie = as_tie(found)
    if row is not None:
        progress = _progress_of(row.progress)
        facts = row.channel_id, row.thread_id or "", row.seq, row.closed, row.trouble
        return tie, Thread(table_id, tie.campaign, *facts, progress)
    progress = Progress(since=tie.tied_at, from_archive=_closed_before(store, table_id, tie.tied_at))
    thread = Thread(table_id, tie.campaign, tie.channel, "", 0, False, "", progress)
    try:
        with store.transaction() as connection:
            connection.execute(
                threads.insert(), _columns(thread) | {"table_id": table_id, "campaign_id": tie.campaign}
            )
    except Conflict:
        raise Unknown(NO_SUCH_TABLE) from None
    return tie, thread


def _closed_before(store: Store, table_id: str, moment: float) -> bool:
    table = store.load(table_id)
    return table.closed and next(store.entries(table_id, table.seq - 1, table.seq)).at < moment


def save(store: Store, changed: Sequence[Thread]) -> None:
    with store.transaction() as connection:
        connection.execute(_SAVE, [_columns(thread) | {"table": thread.table_id} for thread in changed])


def _columns(thread: Thread) -> dict[str, object]:
    return {
        "channel_id": thread.channel,
        "thread_id": thread.id or None,
        "seq": thread.seq,
        "closed": thread.closed,
        "trouble": thread.trouble,
        "progress": msgspec.json.encode(thread.progress),
    }


def thread_of(store: Store, table_id: str) -> str | None:
    with store.transaction() as connection:
        found: str | None = connection.scalar(
            select(threads.c.thread_id).where(threads.c.table_id == table_id)
        )
    return found


def table_in(store: Store, thread_id: str) -> str | None:
    with store.transaction() as connection:
        found: str | None = connection.scalar(
            select(threads.c.table_id).where(threads.c.thread_id == thread_id)
        )
    return found


def unclaimed(store: Store, thread_ids: Sequence[str]) -> list[str]:
    return [thread_id for thread_id in thread_ids if table_in(store, thread_id) is None]


def troubles_of(store: Store, campaign_id: str) -> list[str]:
    """What its staff should mend, in sentences."""
    query = select(threads.c.trouble).where(threads.c.campaign_id == campaign_id, threads.c.trouble != "")
    with store.transaction() as connection:
        return sorted(connection.scalars(query.distinct()))


def lease_mark(store: Store) -> str:
    """Empty if nobody holds it."""
    with store.transaction() as connection:
        mark: str | None = connection.scalar(select(lease.c.mark))
    return mark or ""


def replace_lease_mark(store: Store, old: str, new: str) -> bool:
    """False if another server was first."""
    try:
        with store.transaction() as connection:
            if not old:
                connection.execute(lease.insert().values(id=1, mark=new))
                return True
            change = lease.update().values(mark=new) if new else lease.delete()
            return bool(connection.execute(change.where(lease.c.mark == old)).rowcount)
    except Conflict:
        return False
