"""The roster from a spreadsheet, and as one.

`plan` does all the reading and the rules' work, from a copy of the campaign, and so can run in a worker.
`apply` then only checks that what it went by still holds.
"""

import re
from collections import defaultdict
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.campaigns import roster
from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.limits import MOST_CHARACTERS
from wyrmtable.campaigns.model import CharacterRecord, Member, Note
from wyrmtable.campaigns.protocol import FieldChange
from wyrmtable.campaigns.sheets import Sheets
from wyrmtable.engine.characters.names import name_key, visible_name
from wyrmtable.engine.play import Look
from wyrmtable.engine.schema.fields import Internal
from wyrmtable.engine.seats import PUBLIC
from wyrmtable.errors import Illegal, Malformed, Stale
from wyrmtable.formats import spreadsheets
from wyrmtable.formats.spreadsheets import Choices, Destination
from wyrmtable.formats.spreadsheets.choices import Source
from wyrmtable.formats.spreadsheets.columns import GROUP, MEMBER, columns_of
from wyrmtable.formats.spreadsheets.entries import Entry
from wyrmtable.formats.spreadsheets.values import some
from wyrmtable.tables.actions.transfer import roster_of
from wyrmtable.tables.model import Moment

ACTION = "import_roster"

_MOST_DETAILED = 500
_HANDLE = re.compile(r"^(?:@|/?u/)|#\d{4}$")


class Upload(Struct, frozen=True):
    file: bytes
    choices: Choices
    largest: int
    most_unpacked: int
    is_preview: bool = False
    explain: bool = False


class RosterUpdate(Struct, kw_only=True):
    """What a spreadsheet changes, or would. Each name is in one of the first three lists."""

    added: list[str] = []
    changed: list[str] = []
    unchanged: list[str] = []
    at_table: list[str] = []
    """Those of the unchanged who are left alone, whatever their rows say."""
    columns: Internal[list[str]] = []
    rows: Internal[list[list[str]]] = []
    """The first 500 of the added."""
    changes: Internal[list[list[FieldChange]]] = []
    """Those of the first 500 of the changed."""
    notes: list[str]
    source: Internal[Source]
    problem: str = ""
    """With `explain`, why the file cannot be taken as it stands."""


class Plan(Struct):
    update: RosterUpdate
    steps: list[tuple[CharacterRecord | None, CharacterRecord]] = []
    """Each character before and after."""
    history: list[Note] = []


class Outdated(Stale):
    def __init__(self) -> None:
        super().__init__("The roster changed while this was being read. Try again.")


def must_import(reader: Reader) -> None:
    reader.must_be_staff("bring in a spreadsheet")
    roster_of(reader.campaign.game)


def plan(reader: Reader, upload: Upload) -> Plan:
    return _Planner(reader, upload).plan()


def apply(draft: CampaignDraft, planned: Plan) -> None:
    """Raises `Outdated` if a character that the plan touches has changed since, or a name has been taken."""
    must_import(draft.reader)
    campaign = draft.campaign
    taken = {one.sheet.key for one in campaign.characters.values()}
    for before, after in planned.steps:
        is_current = campaign.characters.get(before.id) == before if before else after.sheet.key not in taken
        if not is_current or (after.member and after.member not in campaign.members):
            raise Outdated
    roster.must_have_room(campaign, len(planned.update.added))
    for _, after in planned.steps:
        draft.put(after)
    for note in planned.history:
        about: dict[str, Any] = {"character": note.character, "member": note.member}
        about |= {"secret": note.secret, "shared_with": note.shared_with}
        draft.note(note.action, note.text, changes=note.changes, **about)
    kept = _remembered(draft.reader).learning(planned.update.source.choices)
    draft.set_up(roster_choices=msgspec.to_builtins(kept))


def as_csv(reader: Reader) -> bytes:
    """The approved characters whose sheets the reader may see. The dead are there if a column can say so."""
    kind, sheets = roster_of(reader.campaign.game), Sheets(reader.campaign, reader.now)
    public: Look[Any] = Look(sheets.look.state, PUBLIC, sheets.look.room)
    rows, groups, players = [], [], []
    for one in sorted(reader.campaign.characters.values(), key=lambda one: one.sheet.key):
        is_insider = reader.is_staff_for(one) or reader.owns(one)
        is_listed = one.standing == "approved" and (not one.sheet.dead or "dead" in columns_of(kind))
        if is_listed and reader.knows(one) and (is_insider or not one.sheet.veiled):
            rows.append(kind.row.of(sheets.look if is_insider else public, sheets.character(one.sheet)))
            groups.append(one.group)
            players.append(reader.campaign.name_of(one.member))
    return spreadsheets.as_csv(kind, rows, extras={GROUP: groups, MEMBER: players})


def _remembered(reader: Reader) -> Choices:
    try:
        return msgspec.convert(reader.campaign.settings.roster_choices, Choices)
    except msgspec.ValidationError:
        # An imported campaign's may be anything, and they are only a convenience.
        return Choices()


class _Planner:
    def __init__(self, reader: Reader, upload: Upload) -> None:
        self._reader, self._upload, self._kind = reader, upload, roster_of(reader.campaign.game)
        self._draft = CampaignDraft(reader.campaign, reader.member, Moment(reader.now))
        self._sheets = self._draft.sheets
        self._chance = self._draft.moment.house(reader.campaign.revision)
        self._named: dict[str, list[CharacterRecord]] = defaultdict(list)
        for one in reader.campaign.characters.values():
            self._named[one.sheet.key].append(one)
        self._today: dict[str, tuple[Any, Any]] = {}
        self._doubts: dict[str, dict[str, None]] = defaultdict(dict)
        """The names that each note is about."""

    def plan(self) -> Plan:
        upload, destination = self._upload, Destination(MOST_CHARACTERS, self._row_of, self._is_locked)
        reading = spreadsheets.read_roster(
            self._kind,
            upload.file,
            upload.largest,
            upload.most_unpacked,
            choices=upload.choices,
            remembered=_remembered(self._reader),
            campaign=destination,
            explain=upload.explain,
        )
        empty = RosterUpdate(notes=reading.notes, source=reading.source, problem=reading.problem)
        if reading.problem:
            return Plan(empty)
        try:
            return self._worked_out(reading, replace(empty, added=[], changed=[], unchanged=[], changes=[]))
        except (Malformed, Illegal) as error:
            if not upload.explain:
                raise
            return Plan(replace(empty, problem=str(error)))

    def _is_locked(self, name: str) -> bool:
        """Such a row is not even read, lest the answer tell of a sheet that a table keeps secret."""
        found = self._named.get(name_key(name), [])
        return len(found) > 1 or any(one.table or self._reader.why_kept_from(one) for one in found)

    def _row_of(self, name: str) -> Any:
        if not (found := self._named.get(key := name_key(name))):
            return None
        if key not in self._today:
            character = self._sheets.character(found[0].sheet)
            self._today[key] = character, self._kind.row.of(self._sheets.look, character, whole=True)
        return self._today[key][1]

    def _worked_out(self, reading: spreadsheets.Reading, update: RosterUpdate) -> Plan:
        steps: list[tuple[CharacterRecord | None, CharacterRecord]] = []
        newcomers = []
        for key, entry in self._last_of_each(reading.entries).items():
            before = self._named[key][0] if key in self._named else None
            try:
                after, changes = self._revised(before, entry) if before else (self._added(entry), [])
            except (Malformed, Illegal) as error:
                raise Malformed(f"{entry.place}: {error}") from None
            if before is None:
                update.added.append(after.name)
                newcomers.append((entry.row, after))
            elif after == before:
                update.unchanged.append(before.name)
                continue
            else:
                update.changed.append(before.name)
                update.changes.append(changes)
            steps.append((before, after))
        roster.must_have_room(self._reader.campaign, len(newcomers))
        self._pass_over(reading.locked, update)
        self._detail(newcomers[:_MOST_DETAILED], update)
        del update.changes[_MOST_DETAILED:]
        update.notes = [
            doubt.format(some(list(names))) for doubt, names in self._doubts.items()
        ] + update.notes
        return Plan(update) if self._upload.is_preview else Plan(update, steps, self._draft.finish().history)

    def _last_of_each(self, entries: list[Entry]) -> dict[str, Entry]:
        """A form that is sent again adds a row, and the later one is meant."""
        latest: dict[str, Entry] = {}
        for entry in entries:
            if (key := name_key(entry.row.name)) in latest:
                self._doubt("Listed more than once, so only the last row is taken: {}.", entry.row.name)
            latest[key] = entry
        return latest

    def _pass_over(self, names: list[str], update: RosterUpdate) -> None:
        for first, *others in (self._named[key] for key in dict.fromkeys(map(name_key, names))):
            update.unchanged.append(first.name)
            if others:
                self._doubt("Left alone, since a hidden character has the same name: {}.", first.name)
            elif self._reader.why_kept_from(first):
                self._doubt("Hidden, and so left to other staff while you play at a table: {}.", first.name)
            else:
                update.at_table.append(first.name)
                self._doubt("At a table, and so left alone until it closes: {}.", first.name)

    def _detail(self, newcomers: list[tuple[Any, CharacterRecord]], update: RosterUpdate) -> None:
        (name, *columns), rows = spreadsheets.shown(self._kind, [row for row, _ in newcomers])
        update.columns = [name, "Group", "Player", *columns]
        update.rows = [
            [one.name, one.group, self._reader.campaign.name_of(one.member), *cells[1:]]
            for cells, (_, one) in zip(rows, newcomers, strict=True)
        ]

    def _added(self, entry: Entry) -> CharacterRecord:
        row = replace(entry.row, name=visible_name(entry.row.name))
        character = self._kind.recruit(self._sheets.look, self._chance, row)
        self._check(character, None)
        sheet = self._sheets.stored(character)
        member = self._player(entry, None, sheet.hidden)
        added = roster.add(
            self._draft,
            sheet,
            member=member,
            free=not member and character.is_playable and not (sheet.hidden or sheet.veiled),
            group=" ".join((entry.group or "").split()),
        )
        whose = f", for {self._reader.campaign.name_of(member)}" if member else ""
        text = f"{self._reader.member.name} adds {sheet.name} from a spreadsheet{whose}."
        roster.note(self._draft, added, ACTION, text)
        return added

    def _revised(self, before: CharacterRecord, entry: Entry) -> tuple[CharacterRecord, list[FieldChange]]:
        character, was = self._today[before.sheet.key]
        # The name only finds the character, so its spelling on the roster stands.
        row, sheet, changes = replace(entry.row, name=was.name), before.sheet, []
        if row != was:
            revised = self._kind.written_over(self._sheets.look, character, row, entry.given)
            self._check(revised, character)
            written, today = self._sheets.stored(revised), self._sheets.stored(character)
            if written != today:
                sheet, changes = written, self._sheets.changes(today, written, "staff")
        after, also = self._placed(before, entry, sheet.hidden)
        if sheet is before.sheet and not also:
            return before, []
        if self._upload.is_preview:
            # The history is much of the work, and a preview shows none of it.
            return replace(after, sheet=sheet), [*also, *changes]
        after = replace(after, free=after.free and not (sheet.hidden or sheet.veiled))
        text = f"{self._reader.member.name} updates {before.name} from a spreadsheet."
        if sheet is before.sheet:
            self._draft.put(after)
            roster.note(self._draft, after, ACTION, text, changes=also)
        else:
            after = roster.rewrite(self._draft, after, sheet, ACTION, text, also=tuple(also))
        return after, [*also, *changes]

    def _placed(
        self, one: CharacterRecord, entry: Entry, hidden: bool
    ) -> tuple[CharacterRecord, list[FieldChange]]:
        """With its group, its player and its approval."""
        campaign, changes = self._reader.campaign, []
        if entry.group is not None and (group := " ".join(entry.group.split())) != one.group:
            changes.append(FieldChange("Group", one.group or "none", group or "none"))
            one = replace(one, group=group)
        if (member := self._player(entry, one.member, hidden)) != one.member:
            holder = campaign.name_of(one.member) or ("free to claim" if one.free else "staff’s")
            changes.append(FieldChange("Played by", holder, campaign.name_of(member)))
            one = replace(one, member=member, free=False, revision=None)
        if one.standing in ("submitted", "returned"):
            changes.append(FieldChange("Status", one.standing, "approved"))
            one = replace(one, standing="approved", why_returned="")
        return one, changes

    def _player(self, entry: Entry, present: str | None, hidden: bool) -> str | None:
        """A cell that names no one member leaves the character with whoever has it."""
        if not entry.member:
            return present
        key = name_key(entry.member)
        found = self._members.get(key) or self._members.get(_HANDLE.sub("", key), [])
        if any(member.id == present for member in found):
            return present
        if hidden:
            self._doubt("Hidden, and so given to no player: {}.", entry.row.name)
        elif len(found) == 1:
            return found[0].id
        elif found:
            self._doubt("Several members have this name, so none is given a character: {}.", entry.member)
        else:
            self._doubt(
                "Not members yet: {}. Bring the file again once they join, or they can claim.", entry.member
            )
        return present

    @cached_property
    def _members(self) -> dict[str, list[Member]]:
        named = defaultdict(list)
        for member in self._reader.campaign.members.values():
            named[member.key].append(member)
        return named

    def _check(self, character: Any, before: Any) -> None:
        if reason := self._kind.why_not_keep(self._sheets.look, character, before):
            raise Illegal(reason)

    def _doubt(self, note: str, name: str) -> None:
        self._doubts[note][name] = None
