"""What the buttons of each private reply in Discord stand for. Every call blocks."""

import zlib

from msgspec import Struct
from sqlalchemy import select

from wyrmtable.storage.packing import compressed
from wyrmtable.storage.queries import Store
from wyrmtable.storage.schema import discord_screens as screens
from wyrmtable.units import DAY

DAYS_KEPT = 14


class StoredScreen(Struct, frozen=True):
    id: str
    campaign: str
    user: str
    body: bytes


def save(store: Store, screen: StoredScreen, now: float) -> None:
    values = {"shown_at": now, "body": compressed(screen.body)}
    with store.transaction() as connection:
        if not connection.execute(screens.update().where(screens.c.id == screen.id).values(values)).rowcount:
            connection.execute(screens.delete().where(screens.c.shown_at < now - DAYS_KEPT * DAY))
            connection.execute(
                screens.insert().values(
                    id=screen.id, campaign_id=screen.campaign, user_id=screen.user, **values
                )
            )


def load(store: Store, screen_id: str) -> StoredScreen | None:
    with store.transaction() as connection:
        row = connection.execute(select(screens).where(screens.c.id == screen_id)).first()
    return StoredScreen(row.id, row.campaign_id, row.user_id, zlib.decompress(row.body)) if row else None
