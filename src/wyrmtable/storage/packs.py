"""Packs in the Workshop: each a draft, with a revision that every save must advance."""

import zlib
from collections.abc import Callable

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.reading import upgraded
from wyrmtable.errors import Stale, Unknown
from wyrmtable.formats.packs.drafts import Draft, images_of, with_defaults
from wyrmtable.games import find_game
from wyrmtable.storage import blobs, stems
from wyrmtable.storage.queries import Store
from wyrmtable.storage.schema import packs

NO_SUCH_PACK = "There is no such pack on this server. It may have been deleted."
CHANGED_ELSEWHERE = "The pack has been changed elsewhere since this copy was read."

Furnish = Callable[[Connection, blobs.Owner], None]
"""Gives a pack pictures, in the transaction that stores its draft."""


class StoredPack(Struct, frozen=True):
    id: str
    game_id: str
    token_hash: str
    play_key: str
    revision: int
    version: int
    packed: bytes

    @property
    def game(self) -> AnyGame:
        return find_game(self.game_id)

    @property
    def owner(self) -> blobs.Owner:
        return blobs.Owner("pack", self.id)

    def draft(self) -> Draft:
        """In the present format, with any field that has been added since at its default."""
        data = upgraded(self.game.packs, self.version, msgspec.json.decode(zlib.decompress(self.packed)))
        return with_defaults(self.game.packs.kind, data)

    def named_pictures(self) -> set[str]:
        return set(images_of(self.game.packs.kind, self.draft()).values())


def load(store: Store, pack_id: str) -> StoredPack:
    with store.transaction() as connection:
        row = connection.execute(select(packs).where(packs.c.id == pack_id)).first()
    if row is None:
        raise Unknown(NO_SUCH_PACK)
    return StoredPack(row.id, row.game, row.token_hash, row.play_key, row.revision, row.version, row.draft)


def pictures_of(store: Store, pack: StoredPack) -> set[str]:
    with store.transaction() as connection:
        return blobs.held(connection, pack.owner)


def add(
    connection: Connection,
    pack_id: str,
    game: AnyGame,
    token_hash: str,
    play_key: str,
    draft: Draft,
    now: float,
) -> None:
    keys = {"id": pack_id, "game": game.id, "token_hash": token_hash, "play_key": play_key}
    connection.execute(packs.insert(), keys | _draft_columns(game, draft, 1, now))
    stems.must_be_first(connection, "pack", pack_id)


def save(store: Store, pack: StoredPack, draft: Draft, now: float, furnish: Furnish | None = None) -> int:
    """Replaces the draft that `pack` has, and gives the new revision."""
    unchanged = packs.update().where(packs.c.id == pack.id, packs.c.revision == pack.revision)
    named = set(images_of(pack.game.packs.kind, draft).values())
    with store.transaction() as connection:
        if not connection.execute(
            unchanged, _draft_columns(pack.game, draft, pack.revision + 1, now)
        ).rowcount:
            raise Stale(CHANGED_ELSEWHERE)
        if furnish:
            furnish(connection, pack.owner)
        blobs.keep_only(connection, pack.owner, named, now)
    return pack.revision + 1


def replace_keys(store: Store, pack: StoredPack, token_hash: str, play_key: str) -> None:
    with store.transaction() as connection:
        keys = {"token_hash": token_hash, "play_key": play_key}
        connection.execute(packs.update().where(packs.c.id == pack.id), keys)


def delete(store: Store, pack: StoredPack) -> None:
    with store.transaction() as connection, blobs.releasing(connection, pack.owner):
        connection.execute(packs.delete().where(packs.c.id == pack.id))


def _draft_columns(game: AnyGame, draft: Draft, revision: int, now: float) -> dict[str, object]:
    packed = zlib.compress(msgspec.json.encode(draft))
    return {"revision": revision, "version": game.packs.version, "draft": packed, "saved_at": now}
