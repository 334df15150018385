"""Reads an exported campaign in a worker, a table at a time. What is to be stored passes by disk."""

import os
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice

import msgspec
from msgspec import Struct

from wyrmtable.campaigns import closing
from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.export.format import DAMAGED, HISTORY, MANIFEST, picture_part, table_part
from wyrmtable.campaigns.export.reading import FOREIGN, CampaignImport
from wyrmtable.campaigns.model import Campaign, Note
from wyrmtable.campaigns.pages.characters import RosterReader
from wyrmtable.campaigns.pages.home import campaign_page
from wyrmtable.errors import Malformed, WyrmtableError
from wyrmtable.formats.archives import Archive, ArchiveLimits
from wyrmtable.formats.pictures import LARGEST_PICTURE
from wyrmtable.history.export import PackedEntry
from wyrmtable.history.export.earlier_saves import pack
from wyrmtable.history.export.pictures import PackedBlob
from wyrmtable.history.export.reading import check_quota
from wyrmtable.server.settings import Limits
from wyrmtable.server.workers.hatch import File
from wyrmtable.server.workers.imports import Batch, batches, check_picture, dry_run
from wyrmtable.server.workers.spools import spooling
from wyrmtable.storage.campaign_files import Finished
from wyrmtable.storage.pinned_packs import as_stored
from wyrmtable.tables.model import Moment, Table
from wyrmtable.units import MIB

_ONE_TABLE = "This is the export of one table, not of a campaign. Import it as a table."
_WHAT = "This campaign’s export"
_MOST_PARTS = 200_000
_NOTES_AT_ONCE = 500
_LONGEST_LINE = MIB
_MOST_GROWTH = 20
"""An archive packs entries together. The store packs each alone, in about five times the room."""


class TableRows(Struct):
    table: str
    rows: Batch


Spooled = TableRows | list[Note] | PackedBlob
"""A blob by itself is a portrait on the roster."""


class ReadCampaign(Struct):
    campaign: Campaign
    tables: dict[str, Finished]


def read_campaign(
    campaign_id: str, token: str, now: float, limits: Limits, file: File, spool: File
) -> ReadCampaign:
    """Writes what is `Spooled` to `spool`, and returns the rest."""
    room = _MOST_GROWTH * os.fstat(file.fileno()).st_size + 16 * MIB
    largest, write = limits.import_mib * MIB, spooling(spool)
    with _opened(file, limits) as archive:
        found = CampaignImport(archive.read(MANIFEST, largest), campaign_id, token, now)
        finished, brought = {}, _Blobs(archive, limits)

        def keep(item: Spooled) -> None:
            write(item)
            if spool.tell() > room:
                raise Malformed(f"{DAMAGED}: it unpacks to far more than any campaign of its size.")

        for portrait in brought.pictures(found.portraits):
            keep(portrait)
        for exported in found.tables:
            read = found.table(
                exported, archive.read(table_part(exported.record.id), largest), limits.history_mib * MIB
            )
            table, (entry,), (save,) = read.latest.table, read.latest.entries, read.latest.saves
            limits.bounds.check(msgspec.structs.replace(read.latest, entries=[]))
            dry_run(table, now)
            _try_closing(found.campaign, table, now)
            last = PackedEntry(entry.seq, entry.saved, zlib.compress(msgspec.json.encode(entry)))
            history: Batch = [*read.earlier_entries, last, *read.earlier_saves, pack(save)]
            for rows in batches(chain(history, brought.pack(table), brought.pictures(read.pictures))):
                keep(TableRows(table.id, rows))
            finished[table.id] = Finished(table.setup, table.wake_at)
        with archive.open(HISTORY) as lines:
            notes = found.history(iter(partial(lines.readline, _LONGEST_LINE), b""))
            while some := list(islice(notes, _NOTES_AT_ONCE)):
                keep(some)
    _try_pages(found.campaign, finished, now)
    return ReadCampaign(found.campaign, finished)


class _Blobs:
    """Checks each picture and pinned pack once, however many tables have it."""

    def __init__(self, archive: Archive, limits: Limits) -> None:
        self._archive, self._quota = archive, limits.stored_pictures_mib * MIB
        self._sizes: dict[str, int] = {}
        self._packs: set[str] = set()

    def pictures(self, images: Collection[str]) -> Iterator[PackedBlob]:
        """Of one table, or of the roster. All are measured before any is decoded, which is slow."""
        new, total = {image for image in images if image not in self._sizes}, 0
        for image in images:
            if image in new:
                self._sizes[image] = len(self._read(image))
            total += self._sizes[image]
            check_quota(total, self._quota)
        for image in images:
            body = b""
            if image in new:
                check_picture(image, body := self._read(image), DAMAGED)
            yield PackedBlob(image, body)

    def _read(self, image: str) -> bytes:
        return self._archive.read(picture_part(image[:32]), LARGEST_PICTURE)

    def pack(self, table: Table) -> Iterator[PackedBlob]:
        if table.pack:
            is_new = table.setup.pack not in self._packs
            self._packs.add(table.setup.pack)
            yield PackedBlob(table.setup.pack, as_stored(table.game, table.pack) if is_new else b"")


@contextmanager
def _opened(file: File, limits: Limits) -> Iterator[Archive]:
    begins = file.read(200)
    if not begins.startswith(b"PK"):
        raise Malformed(_ONE_TABLE if b"wyrmtable-table" in begins else FOREIGN)
    try:
        file.seek(0)
        archive = Archive(file, _WHAT, MANIFEST, ArchiveLimits(_MOST_PARTS, limits.history_mib * MIB))
        if MANIFEST not in archive.names:
            raise Malformed(FOREIGN)
        yield archive
    except (WyrmtableError, MemoryError):
        raise
    except Exception as error:
        raise Malformed(f"{DAMAGED}: what is in it does not hold together.") from error


def _try_closing(campaign: Campaign, table: Table, now: float) -> None:
    if not table.closed:
        closing.close(
            CampaignDraft(campaign, None, Moment(now), {table.id: table}), campaign.tables[table.id]
        )


def _try_pages(campaign: Campaign, tables: dict[str, Finished], now: float) -> None:
    """Values may each be valid and still make no sense together."""
    boards = {
        key: link.board for key, one in tables.items() if (link := one.setup.campaign) and not link.closed
    }
    owner = next(one for one in campaign.members.values() if one.role == "owner")
    reader = Reader(campaign, owner, now)
    try:
        campaign_page(reader, boards)
        roster = RosterReader(reader)
        for character in campaign.characters:
            roster.page(character)
    except MemoryError:
        raise
    except Exception as error:
        raise Malformed(f"{DAMAGED}: what is in it does not hold together.") from error
