"""Reads a whole campaign as it stood at one moment, and stores a whole one in steps."""

from collections.abc import Mapping, Sequence

import msgspec
from sqlalchemy import bindparam, func, select

from wyrmtable.campaigns.model import KINDS, Campaign, Note
from wyrmtable.history.export.pictures import PackedBlob
from wyrmtable.storage import blobs, stems
from wyrmtable.storage.campaigns import note_row, record_rows
from wyrmtable.storage.engines import Conflict
from wyrmtable.storage.queries import Head, Store
from wyrmtable.storage.schema import UNFINISHED, boards, campaign_history, campaign_records, campaigns, tables
from wyrmtable.tables.model import Setup

_TABLES_AT_ONCE = 500
_MINUTE = 60

_encode = msgspec.json.Encoder().encode


class Finished(msgspec.Struct):
    """An imported table, of which everything else is stored already."""

    setup: Setup
    wake_at: float | None


def heads(store: Store, campaign: Campaign) -> list[Head]:
    """Raises `Conflict` if the campaign has moved on, since a table may then have closed or opened."""
    ids = list(campaign.tables)
    found = [head for part in _parts(ids) for head in store.heads(part)]
    with store.transaction() as connection:
        revision = connection.scalar(select(campaigns.c.revision).where(campaigns.c.id == campaign.id))
    if revision != campaign.revision:
        raise Conflict("The campaign changed while it was being exported. Try again.")
    return found


def begin_import(store: Store, campaign: Campaign, now: float, give_up_at: float) -> None:
    """Until it is finished, its revision is minus the minute at which a later import may sweep it away."""
    row = {"id": campaign.id, "game": campaign.game.id, "revision": -int(give_up_at / _MINUTE)}
    abandoned = (campaigns.c.revision < 0) & (campaigns.c.revision > -int(now / _MINUTE))
    with store.transaction() as connection:
        connection.execute(campaigns.delete().where(abandoned))
        connection.execute(campaigns.insert(), row)


def add_notes(store: Store, campaign_id: str, notes: Sequence[Note]) -> None:
    with store.transaction() as connection:
        connection.execute(campaign_history.insert(), [note_row(campaign_id, note) for note in notes])


def add_portraits(store: Store, campaign_id: str, portraits: Sequence[PackedBlob]) -> None:
    with store.transaction() as connection:
        blobs.add_imported(connection, blobs.Owner("campaign", campaign_id), portraits)


def finish_import(store: Store, campaign: Campaign, finished: Mapping[str, Finished]) -> None:
    """The campaign and all its tables appear at once."""
    everything = [(kind, key) for kind in KINDS for key in getattr(campaign, kind)]
    setups = [
        {"table_id": key, "setup": _encode(one.setup), "wake_at": one.wake_at}
        for key, one in finished.items()
    ]
    on_board = [
        {
            "table_id": key,
            "campaign_id": campaign.id,
            "closes_at": link.board.closes_at,
            "body": _encode(link.board),
        }
        for key, one in finished.items()
        if (link := one.setup.campaign) and not link.closed
    ]
    with store.transaction() as connection:
        # The write comes first, since SQLite waits for another writer only if nothing has been read.
        advance = campaigns.update().where(campaigns.c.id == campaign.id).values(revision=campaign.revision)
        advanced = connection.execute(advance).rowcount
        waiting = select(func.count()).where(tables.c.setup == UNFINISHED)
        left = sum(
            connection.scalar(waiting.where(tables.c.id.in_(part))) or 0 for part in _parts(list(finished))
        )
        if left != len(finished) or not advanced:
            raise Conflict("The import took so long that it was given up. Try again.")
        stems.must_be_first(connection, "campaign", campaign.id)
        connection.execute(campaign_records.insert(), record_rows(campaign, everything))
        set_up = tables.update().where(tables.c.id == bindparam("table_id"))
        for statement, rows in ((set_up, setups), (boards.insert(), on_board)):
            if rows:
                connection.execute(statement, rows)


def drop_import(store: Store, campaign: Campaign) -> None:
    """Does nothing to one that was finished."""
    with store.transaction() as connection, blobs.releasing(connection, blobs.Owner("campaign", campaign.id)):
        connection.execute(campaigns.delete().where(campaigns.c.id == campaign.id, campaigns.c.revision < 0))
    for table_id in campaign.tables:
        store.drop_import(table_id)


def _parts(ids: list[str]) -> list[list[str]]:
    return [ids[start : start + _TABLES_AT_ONCE] for start in range(0, len(ids), _TABLES_AT_ONCE)]
