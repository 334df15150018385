"""The pack that an export carries."""

from collections.abc import Container
from typing import Any

import msgspec
from msgspec import Struct

from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.model import Pack
from wyrmtable.engine.packs.reading import upgraded
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Malformed
from wyrmtable.formats.packs.drafts import images_of, read_draft
from wyrmtable.formats.packs.review import in_words, review
from wyrmtable.history.export.earlier_saves import DAMAGED


class ExportedPack(Struct):
    format: int
    pack: dict[str, Any]


def exported_pack(game: AnyGame, pack: Pack) -> ExportedPack:
    return ExportedPack(game.packs.version, msgspec.to_builtins(pack))


def checked_pack(game: AnyGame, given: ExportedPack, pictures: Container[str]) -> Pack:
    """It loses any picture that is not among those carried, or pinning it would take in another table's."""
    kind: type[Pack] = game.packs.kind
    where = f"{DAMAGED}, in its pack"
    draft, _ = read_draft(kind, upgraded(game.packs, given.format, given.pack), where)
    for path, image in images_of(kind, draft).items():
        if image not in pictures:
            record: Any = draft
            for step in path[:-1]:
                record = record[step]
            record[path[-1]] = ""
    if mistakes := review(game, draft, pictures).mistakes:
        raise Malformed(f"{DAMAGED}: its pack has a mistake. {in_words(mistakes[0])}")
    return read(kind, draft, where)
