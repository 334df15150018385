"""Decides which of a table's pictures a seat may fetch or use."""

import asyncio
import time
from functools import partial

from wyrmtable.server.limits.timeouts import contained
from wyrmtable.storage import Store, pictures
from wyrmtable.storage.blobs import Owner
from wyrmtable.tables.model import Person, Table
from wyrmtable.tables.pictures import shown_to


class PictureAccess:
    """A page asks for many at once, so what a seat is shown is worked out once for each `seq`."""

    __slots__ = ("_seq", "_shown", "_store")

    def __init__(self, store: Store) -> None:
        self._store = store
        self._seq = 0
        self._shown: dict[str, frozenset[str]] = {}

    async def may_see(self, table: Table, person: Person, image: str) -> bool:
        if table.seq != self._seq:
            self._seq, self._shown = table.seq, {}
        if person.id not in self._shown:
            self._shown[person.id] = contained(table, partial(shown_to, table, person, time.time()))
        owner = Owner("table", table.id)
        return image in self._shown[person.id] or await was_sent_by(self._store, owner, image, person.id)


async def was_sent_by(store: Store, owner: Owner, image: str, sender: str) -> bool:
    def ask() -> bool:
        with store.transaction() as connection:
            return pictures.was_sent_by(connection, owner, image, sender)

    return await asyncio.to_thread(ask)
