"""Takes a whole campaign out of the store as a file, and puts one in."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.export import writing
from wyrmtable.campaigns.export.format import HISTORY, MANIFEST, picture_part, table_part
from wyrmtable.campaigns.pages.history import HistoryQuery
from wyrmtable.engine.schema.images import images_in
from wyrmtable.errors import Unknown
from wyrmtable.games import find_game
from wyrmtable.history.export.pictures import PackedBlob
from wyrmtable.server.live.campaign import LiveCampaign, Services
from wyrmtable.server.settings import Limits
from wyrmtable.server.workers.campaign_imports import ReadCampaign, Spooled
from wyrmtable.storage import Conflict, Store, StoreError, campaign_files, campaigns
from wyrmtable.storage.blobs import Owner
from wyrmtable.storage.queries import Head
from wyrmtable.units import MIB

_MOST_TRIES = 20
_LONGEST_IMPORT_SECONDS = 3600.0
_SHARE_FOR_SAVES = 0.5
"""Of the limits on an import. Past it, tables keep their stories but not their earlier saves."""
_SHARE_FOR_PICTURES = 0.8


class LeftOut(Struct):
    saves: int = 0
    pictures: int = 0


async def export_campaign(
    live: LiveCampaign, token: str, store: Store, out: IO[bytes], limits: Limits
) -> LeftOut:
    for _ in range(_MOST_TRIES):
        reader = live.reader(token)
        writing.must_be_allowed(reader)
        try:
            heads = await asyncio.to_thread(campaign_files.heads, store, reader.campaign)
        except Conflict:
            await live.catch_up()
        else:
            return await asyncio.to_thread(_write, reader, heads, store, out, limits)
    raise Conflict("The campaign is changing too fast to export. Try again in a moment.")


async def add_import(services: Services, read: ReadCampaign, spooled: Iterable[Spooled]) -> None:
    """Stores it in batches, between other tables' commands. The last step makes it a campaign."""
    store, run, now = services.store, services.writer.run, time.time()
    # The worker has its own copy of the game, and caches are keyed by the registry's.
    campaign = replace(read.campaign, game=find_game(read.campaign.game.id))
    give_up_at, begun = now + _LONGEST_IMPORT_SECONDS, ""
    try:
        await run(partial(campaign_files.begin_import, store, campaign, now, give_up_at))
        for item in spooled:
            if isinstance(item, list):
                await run(partial(campaign_files.add_notes, store, campaign.id, item))
                continue
            if isinstance(item, PackedBlob):
                await run(partial(campaign_files.add_portraits, store, campaign.id, [item]))
                continue
            if item.table != begun:
                await run(partial(store.begin_import, begun := item.table, campaign.game.id, give_up_at))
            await run(partial(store.add_history, item.table, item.rows))
        await run(partial(campaign_files.finish_import, store, campaign, read.tables))
    except BaseException:
        with suppress(StoreError):
            await asyncio.to_thread(campaign_files.drop_import, store, campaign)
        raise


def _write(reader: Reader, heads: list[Head], store: Store, out: IO[bytes], limits: Limits) -> LeftOut:
    records, tables, unpacked = reader.campaign.tables, [], 0
    quota = limits.stored_pictures_mib * MIB
    pictured: set[str] = set()

    def put_beside(image: str, body: bytes) -> bool:
        nonlocal unpacked
        if image not in pictured:
            if _share_used(out.tell() + len(body), unpacked + len(body), limits) > _SHARE_FOR_PICTURES:
                return False
            archive.writestr(picture_part(image), body, ZIP_STORED)
            pictured.add(image)
            unpacked += len(body)
        return True

    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        portraits = store.carrying(Owner("campaign", reader.campaign.id), quota, put_beside)
        portraits.take(images_in(reader.campaign.characters), 0)
        left_out = LeftOut(pictures=portraits.left_out)
        for head in sorted(heads, key=lambda one: (records[one.id].closed, -records[one.id].opened_at)):
            used = _share_used(out.tell(), unpacked, limits)
            largest = limits.import_mib * MIB if used < _SHARE_FOR_SAVES else 0
            try:
                table = store.table_at(head)
                entries, history = store.entries(head.id, 0, head.seq), store.saves(head.id, head.seq)
                pictures = store.carrying(Owner("table", head.id), quota, put_beside)
                room = (largest, limits.history_mib * MIB)
                file = writing.table_file(reader, table, entries, history, *room, pictures)
                # A table that was deleted meanwhile would have ended its rows early.
                store.save_at(head.id, head.seq)
            except Unknown:
                raise Conflict(
                    "A table was deleted while the campaign was being exported. Try again."
                ) from None
            archive.writestr(table_part(table.id), file.data)
            tables.append(writing.described(reader, table))
            unpacked += len(file.data)
            left_out.saves += file.saves_left_out
            left_out.pictures += file.pictures_left_out
        query = HistoryQuery()
        notes = campaigns.notes(
            store, reader.campaign.id, query, *query.span(reader.campaign.settings.last_entry)
        )
        with archive.open(HISTORY, "w") as lines:
            lines.writelines(writing.history_lines(reader, notes))
        archive.writestr(MANIFEST, writing.manifest(reader, tables, portraits.bodies))
    return left_out


def _share_used(packed: int, unpacked: int, limits: Limits) -> float:
    return max(packed / limits.campaign_mib, unpacked / limits.history_mib) / MIB
