"""Reads and writes campaigns. A change is stored only on top of the revision that it was made from."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, literal, or_, select, tuple_

from wyrmtable.campaigns.model import KINDS, Campaign, CampaignChange, Note, Settings
from wyrmtable.campaigns.pages.history import HistoryQuery, Place
from wyrmtable.errors import Unknown
from wyrmtable.games import find_game
from wyrmtable.storage import blobs, pictures, stems
from wyrmtable.storage.engines import Conflict
from wyrmtable.storage.queries import Store, command_key
from wyrmtable.storage.schema import boards, campaign_commands, campaigns
from wyrmtable.storage.schema import campaign_history as history
from wyrmtable.storage.schema import campaign_records as records
from wyrmtable.tables.model import Board

NO_SUCH_CAMPAIGN = "There is no such campaign on this server. It may have been deleted."

_SETTINGS = "settings"
"""The kind of the one record that every revision writes."""
_ROWS_AT_ONCE = 128

_encode = msgspec.json.Encoder().encode
_decode_note = msgspec.json.Decoder(Note).decode
_decode_board = lru_cache(maxsize=1024)(msgspec.json.Decoder(Board).decode)
_DECODERS = {kind: msgspec.json.Decoder(record) for kind, record in KINDS.items()}

# One statement, so that it sees one moment on any database.
_SINCE = (
    select(campaigns.c.game, records.c.kind, records.c.id, records.c.revision, records.c.body)
    .outerjoin_from(
        campaigns,
        records,
        (records.c.campaign_id == campaigns.c.id) & (records.c.revision > bindparam("known")),
    )
    .where(campaigns.c.id == bindparam("campaign"))
)
_BOARDS = select(boards.c.table_id, boards.c.body).where(boards.c.campaign_id == bindparam("campaign"))
_ADVANCE = campaigns.update().where(
    campaigns.c.id == bindparam("campaign"), campaigns.c.revision == bindparam("known")
)
_DROP_RECORD = records.delete().where(
    records.c.campaign_id == bindparam("campaign_id"),
    records.c.kind == bindparam("kind"),
    records.c.id == bindparam("id"),
)


class Reply(msgspec.Struct):
    """What a member's command was answered, for when it is sent again."""

    member: str
    command_id: str
    body: bytes


def load(store: Store, campaign_id: str, known: Campaign | None = None) -> Campaign:
    """Reads only what is newer than `known`, and returns `known` itself if nothing is."""
    asked = {"campaign": campaign_id, "known": known.revision if known else 0}
    with store.transaction() as connection:
        rows = connection.execute(_SINCE, asked).all() if campaign_id.isalnum() else []
    latest = next((row for row in rows if row.kind == _SETTINGS), None)
    if latest is None:
        if known and rows:
            return known
        raise Unknown(NO_SUCH_CAMPAIGN)
    settings = msgspec.json.decode(latest.body, type=Settings)
    campaign = known or Campaign(campaign_id, find_game(latest.game), 0, settings)
    changed: dict[str, Any] = {}
    for _, kind, key, _, body in rows:
        if kind == _SETTINGS:
            continue
        if kind not in changed:
            changed[kind] = dict(getattr(campaign, kind))
        if body:
            changed[kind][key] = _DECODERS[kind].decode(body)
        else:
            changed[kind].pop(key, None)
    return replace(campaign, revision=latest.revision, settings=settings, **changed)


def commit(store: Store, change: CampaignChange, reply: Reply | None = None) -> None:
    """Stores it with its tables' changes, or raises `Conflict` if the campaign or one of them has moved."""
    store.append(change.tables, partial(_write, change, reply), change.deleted_tables)


def reply_to(store: Store, campaign_id: str, member: str, command_id: str) -> bytes | None:
    query = select(campaign_commands.c.reply).where(
        campaign_commands.c.campaign_id == campaign_id,
        campaign_commands.c.command_key == command_key(member, command_id),
    )
    with store.transaction() as connection:
        return connection.execute(query).scalar()


def delete(store: Store, campaign: Campaign) -> None:
    with store.transaction() as connection:
        _advance(connection, campaign.id, campaign.revision)
        store.delete_within(connection, list(campaign.tables))
        with blobs.releasing(connection, blobs.Owner("campaign", campaign.id)):
            connection.execute(campaigns.delete().where(campaigns.c.id == campaign.id))


def boards_of(store: Store, campaign_id: str) -> dict[str, Board]:
    with store.transaction() as connection:
        rows = connection.execute(_BOARDS, {"campaign": campaign_id}).all()
    return {table_id: _decode_board(body) for table_id, body in rows}


def due_to_close(store: Store, now: float) -> list[tuple[str, str]]:
    """Campaigns and their tables."""
    query = select(boards.c.campaign_id, boards.c.table_id).where(boards.c.closes_at <= now)
    with store.transaction() as connection:
        return [(row[0], row[1]) for row in connection.execute(query.limit(_ROWS_AT_ONCE))]


def put_off_closing(store: Store, table_id: str, until: float) -> None:
    with store.transaction() as connection:
        due = (boards.c.table_id == table_id) & boards.c.closes_at.is_not(None)
        connection.execute(boards.update().where(due).values(closes_at=until))


def notes(store: Store, campaign_id: str, query: HistoryQuery, low: Place, high: Place) -> Iterator[Note]:
    """Those strictly between two places, fetched as they are needed: backwards if the query has `before`."""
    place, backwards = tuple_(history.c.number, history.c.part), bool(query.before)
    wanted = select(history.c.body).where(history.c.campaign_id == campaign_id)
    if query.character:
        wanted = wanted.where(history.c.character_id == _as_id(query.character))
    if query.table:
        wanted = wanted.where(history.c.table_id == _as_id(query.table))
    if query.member:
        wanted = wanted.where(
            or_(history.c.member_id == _as_id(query.member), history.c.by_id == _as_id(query.member))
        )
    order = [column.desc() if backwards else column for column in (history.c.number, history.c.part)]
    while True:
        between = wanted.where(place > _at(low), place < _at(high))
        with store.transaction() as connection:
            bodies = connection.scalars(between.order_by(*order).limit(_ROWS_AT_ONCE)).all()
        found = [_decode_note(body) for body in bodies]
        yield from found
        if len(found) < _ROWS_AT_ONCE:
            return
        last = (found[-1].number, found[-1].part)
        low, high = (low, last) if backwards else (last, high)


def _at(place: Place) -> Any:
    return tuple_(literal(place[0], history.c.number.type), literal(place[1], history.c.part.type))


def _as_id(given: str) -> str:
    """PostgreSQL cannot even be asked about some characters, and no id has any."""
    return given if given.isalnum() else "?"


def _advance(connection: Connection, campaign_id: str, known: int) -> None:
    """It comes first in a transaction, so that servers wait for each other here and nowhere else."""
    if not connection.execute(
        _ADVANCE, {"campaign": campaign_id, "known": known, "revision": known + 1}
    ).rowcount:
        raise Conflict("The campaign changed while that was being saved. Try again.")


def _write(change: CampaignChange, reply: Reply | None, connection: Connection) -> None:
    campaign = change.campaign
    rows = record_rows(campaign, change.touched)
    if campaign.revision == 1:
        connection.execute(campaigns.insert(), {"id": campaign.id, "game": campaign.game.id, "revision": 1})
        stems.must_be_first(connection, "campaign", campaign.id)
    else:
        _advance(connection, campaign.id, campaign.revision - 1)
        connection.execute(
            _DROP_RECORD, [{key: row[key] for key in ("campaign_id", "kind", "id")} for row in rows]
        )
    connection.execute(records.insert(), rows)
    owner, portraits = blobs.Owner("campaign", campaign.id), change.portraits
    if portraits.gained:
        blobs.share(connection, owner, portraits.gained)
        pictures.mark_used(connection, owner, portraits.gained, portraits.by)
    if portraits.lost:
        pictures.release(connection, owner, portraits.lost)
    if change.history:
        connection.execute(history.insert(), [note_row(campaign.id, note) for note in change.history])
    if reply:
        key = command_key(reply.member, reply.command_id)
        connection.execute(
            campaign_commands.insert(), {"campaign_id": campaign.id, "command_key": key, "reply": reply.body}
        )


def record_rows(campaign: Campaign, touched: Iterable[tuple[str, str]]) -> list[dict[str, Any]]:
    bodies = {(kind, key): getattr(campaign, kind).get(key) for kind, key in touched}
    bodies[_SETTINGS, ""] = campaign.settings
    same = {"campaign_id": campaign.id, "revision": campaign.revision}
    return [
        same | {"kind": kind, "id": key, "body": b"" if record is None else _encode(record)}
        for (kind, key), record in bodies.items()
    ]


def note_row(campaign_id: str, note: Note) -> dict[str, Any]:
    return {
        "campaign_id": campaign_id,
        "number": note.number,
        "part": note.part,
        "by_id": note.by or None,
        "member_id": note.member,
        "character_id": note.character,
        "table_id": note.table,
        "body": _encode(note),
    }
