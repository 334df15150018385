"""The pack that a table was made from, which is kept as it was then."""

import zlib
from collections.abc import Callable
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.model import Pack
from wyrmtable.engine.packs.reading import dump_pack, load_pack
from wyrmtable.engine.schema.images import images_in
from wyrmtable.errors import Malformed
from wyrmtable.storage import blobs
from wyrmtable.tables.model import Table


def pin(connection: Connection, table: Table) -> None:
    """For a new table, whose row is stored already."""
    if table.pack is not None:
        owner = blobs.Owner("table", table.id)
        blobs.add(connection, owner, table.setup.pack, as_stored(table.game, table.pack))
        blobs.share(connection, owner, set(images_in(table.pack)))


def as_stored(game: AnyGame, pack: Pack) -> bytes:
    return zlib.compress(dump_pack(game.packs, pack))


class PinnedPacks:
    """Tables in memory that were made from one pack share one copy of it."""

    def __init__(self) -> None:
        self._loaded: WeakValueDictionary[tuple[str, str], Pack] = WeakValueDictionary()

    def get(self, game: AnyGame, pack_hash: str, fetch: Callable[[], bytes | None]) -> Pack:
        pack = self._loaded.get((game.id, pack_hash))
        if pack is None:
            if (body := fetch()) is None:
                raise Malformed("This table’s pack is missing from the database. Restore a backup.")
            pack = self._loaded[game.id, pack_hash] = load_pack(game.packs, zlib.decompress(body))
        return pack
