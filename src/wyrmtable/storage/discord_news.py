"""The history of the campaigns that are tied to Discord, as the bot follows it. Every call blocks."""

import msgspec
from sqlalchemy import func, select

from wyrmtable.campaigns.model import Note
from wyrmtable.storage.discord_ties import Tie, as_tie
from wyrmtable.storage.queries import Store
from wyrmtable.storage.schema import campaign_history as history
from wyrmtable.storage.schema import discord_ties as ties

_ENTRIES_AT_ONCE = 500


def latest_entries(store: Store) -> list[tuple[Tie, int]]:
    """Each tie, with the number of its campaign's last entry."""
    last = select(func.max(history.c.number)).where(history.c.campaign_id == ties.c.campaign_id)
    with store.transaction() as connection:
        rows = connection.execute(select(ties, last.scalar_subquery().label("latest")))
        return [(as_tie(row), row.latest or 0) for row in rows]


def public_entries(store: Store, campaign_id: str, after: int) -> list[Note]:
    """The next of them, oldest first."""
    query = select(history.c.body).where(
        history.c.campaign_id == campaign_id, history.c.number > after, history.c.part == 0
    )
    with store.transaction() as connection:
        bodies = connection.scalars(query.order_by(history.c.number).limit(_ENTRIES_AT_ONCE)).all()
    return [msgspec.json.decode(body, type=Note) for body in bodies]
