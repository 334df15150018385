"""The history of the campaigns that are tied to Discord, as the bot follows it. Every call blocks."""

import msgspec
from sqlalchemy import or_, select

from wyrmtable.campaigns.model import Note
from wyrmtable.storage.discord_ties import Tie, as_tie
from wyrmtable.storage.queries import Store
from wyrmtable.storage.schema import campaign_history as history
from wyrmtable.storage.schema import discord_ties as ties

_ENTRIES_AT_ONCE = 500

Place = tuple[int, int]
"""An entry's number and part."""


def latest_entries(store: Store) -> list[tuple[Tie, Place]]:
    """Each tie, with the place of its campaign's last entry."""
    number, part = (
        select(column)
        .where(history.c.campaign_id == ties.c.campaign_id)
        .order_by(history.c.number.desc(), history.c.part.desc())
        .limit(1)
        .scalar_subquery()
        for column in (history.c.number, history.c.part)
    )
    with store.transaction() as connection:
        rows = connection.execute(select(ties, number.label("last_number"), part.label("last_part")))
        return [(as_tie(row), (row.last_number or 0, row.last_part or 0)) for row in rows]


def entries(store: Store, campaign_id: str, after: Place) -> list[Note]:
    """The next of them, oldest first. Secret ones are among them."""
    number, part = after
    query = select(history.c.body).where(
        history.c.campaign_id == campaign_id,
        history.c.number >= number,
        or_(history.c.number > number, history.c.part > part),
    )
    with store.transaction() as connection:
        bodies = connection.scalars(
            query.order_by(history.c.number, history.c.part).limit(_ENTRIES_AT_ONCE)
        ).all()
    return [msgspec.json.decode(body, type=Note) for body in bodies]
