"""Makes a new campaign of an export's parts. Nothing in them is trusted."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from wyrmtable.campaigns.export import checks
from wyrmtable.campaigns.export.format import DAMAGED, FORMAT, VERSION, ExportedTable, Manifest
from wyrmtable.campaigns.founding import new_invite
from wyrmtable.campaigns.model import Campaign, CharacterRecord, Note, StoredSheet
from wyrmtable.campaigns.sheets import Sheets
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Malformed, Unknown
from wyrmtable.games import find_game
from wyrmtable.history.export import Import, check_version, read_export
from wyrmtable.tables import boards, keys
from wyrmtable.tables.model import Table

FOREIGN = "This file is not a campaign exported from Wyrmtable."


class CampaignImport:
    """The campaign and its tables get new ids, so that a copy can live beside its original.

    `token` is the owner's. The other members need new links.
    """

    def __init__(self, manifest: bytes, campaign_id: str, token: str, now: float) -> None:
        found = _read_manifest(manifest)
        try:
            game = find_game(found.game)
        except Unknown:
            raise Malformed(f"This export is of “{found.game}”, a game that this Wyrmtable lacks.") from None
        self.tables, self._now = found.tables, now
        self.portraits = set(filter(None, found.portraits))
        self._new_ids: dict[str, str] = {}
        records = [one.record for one in found.tables]
        self.campaign = campaign = Campaign(
            campaign_id,
            game,
            1,
            replace(found.settings, invite=new_invite(), last_entry=(0, 0)),
            members={
                one.id: replace(one, token_hashes=(keys.hashed(token),) if one.role == "owner" else ())
                for one in found.members
            },
            requests={one.id: one for one in found.requests},
            tables={
                self._moved(one.id): replace(one, id=self._moved(one.id), next=self._moved_if(one.next))
                for one in records
            },
        )
        sheets = Sheets(campaign, now)
        characters = {one.id: self._character(one, sheets) for one in found.characters}
        self.campaign = replace(campaign, characters=characters)
        checks.records_agree(self.campaign)

    def table(self, exported: ExportedTable, file: bytes, most_unpacked: int) -> Import:
        record = self.campaign.tables[self._moved(exported.record.id)]
        try:
            found = read_export(file, None, self._now, most_unpacked)
        except Malformed as error:
            raise Malformed(f"The table “{record.title}” cannot be read. {error}") from None
        table, link = found.latest.table, exported.link
        people = tuple(replace(one, member=exported.members.get(one.id, "")) for one in table.setup.people)
        link = replace(link, id=self.campaign.id, next=self._moved_if(link.next))
        table = replace(table, id=record.id, setup=replace(table.setup, people=people, campaign=link))
        checks.table_agrees(self.campaign, table)
        return replace(found, latest=replace(found.latest, table=self._woken(table)))

    def history(self, lines: Iterable[bytes]) -> Iterator[Note]:
        last = (0, 0)
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            where = f"{DAMAGED}, in line {number:,} of its history"
            note = read(Note, checks.bounded(_decoded(line, f"{where}."), where), where)
            place = (note.number, note.part)
            if not last < place or note.number >= 10**9 or note.part < 0:
                raise Malformed(f"{where}: it is out of order.")
            checks.are_ids(filter(None, (note.by, note.member, note.character)), where)
            last = place
            yield replace(note, table=self._moved_if(note.table))
        self.campaign = replace(self.campaign, settings=replace(self.campaign.settings, last_entry=last))

    def _moved(self, table_id: str) -> str:
        if table_id not in self._new_ids:
            self._new_ids[table_id] = keys.new_table_id()
        return self._new_ids[table_id]

    def _moved_if(self, table_id: str | None) -> str | None:
        return None if table_id is None else self._moved(table_id)

    def _character(self, one: CharacterRecord, sheets: Sheets) -> CharacterRecord:
        lent = one.before_table
        if one.portrait not in self.portraits:
            one = replace(one, portrait="")
        if lent:
            lent = replace(lent, table=self._moved(lent.table), sheet=_checked(lent.sheet, sheets))
        return replace(
            one, sheet=_checked(one.sheet, sheets), table=self._moved_if(one.table), before_table=lent
        )

    def _woken(self, table: Table) -> Table:
        """Play catches up at once, with no deadline running until someone moves."""
        link = table.setup.campaign
        assert link is not None
        if link.closed:
            return table
        board = boards.as_play_stands(table, replace(link.board, due_at=None), self._now)
        setup = replace(table.setup, campaign=replace(link, board=board))
        return replace(table, setup=setup, wake_at=self._now)


def _checked(sheet: StoredSheet, sheets: Sheets) -> StoredSheet:
    """What the roster knows without the rules is taken from the rules. Healing keeps its own dates."""
    if sheet.version < 1 or not isinstance(sheet.values.get("name"), str):
        raise Malformed(f"{DAMAGED}: one of its sheets has no name or no version.")
    record = sheets.record(sheet)
    draft = record.draft(sheets.look)
    values = msgspec.json.decode(msgspec.json.encode(record))
    return StoredSheet(sheets.lending.version, values, draft.is_hidden, draft.is_veiled, draft.is_dead)


def _decoded(text: bytes, otherwise: str) -> Any:
    try:
        return msgspec.json.decode(text.removeprefix(BOM_UTF8))
    except (ValueError, RecursionError):
        raise Malformed(otherwise) from None


def _read_manifest(text: bytes) -> Manifest:
    data = _decoded(text, f"{DAMAGED}: its list of members and characters is not JSON.")
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Malformed(FOREIGN)
    check_version(data.get("version"), VERSION, DAMAGED)
    found = read(Manifest, checks.bounded(data, DAMAGED), DAMAGED)
    for kind in (found.members, found.characters, found.requests, [one.record for one in found.tables]):
        ids = [one.id for one in kind]
        checks.are_ids(ids, DAMAGED)
        if len(set(ids)) < len(ids):
            raise Malformed(f"{DAMAGED}: something is in it twice.")
    return found
