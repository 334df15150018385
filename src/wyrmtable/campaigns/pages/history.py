"""The history, as far as one member may read it."""

import re
from collections.abc import Iterable

from msgspec import Struct

from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.model import Note
from wyrmtable.campaigns.protocol import HistoryEntry, HistoryPage
from wyrmtable.errors import Malformed

ENTRIES = 50

Place = tuple[int, int]
"""An entry's number and part."""


class HistoryQuery(Struct, kw_only=True):
    after: str = ""
    before: str = ""
    character: str | None = None
    member: str | None = None
    table: str | None = None
    q: str = ""

    def span(self, last: Place) -> tuple[Place, Place]:
        """The places that it lies strictly between."""
        end = (last[0], last[1] + 1)
        return _place(self.after or "0"), end if self.before in ("", "end") else min(_place(self.before), end)


def read_history(reader: Reader, notes: Iterable[Note], q: str) -> HistoryPage:
    """Takes a page from `notes`, in either direction, and returns it oldest first."""
    part, found = q.strip().casefold(), list[Note]()
    for note in notes:
        if reader.hears(note) and (not part or part in _words(note).casefold()):
            found.append(note)
            if len(found) > ENTRIES:
                break
    page = sorted(found[:ENTRIES], key=lambda note: (note.number, note.part))
    return HistoryPage([_entry(note) for note in page], len(found) > ENTRIES)


def _place(entry_id: str) -> Place:
    found = re.fullmatch(r"([0-9]{1,9})(?:\.([0-9]{1,18}))?", entry_id)
    if not found:
        raise Malformed(f"“{entry_id[:40]}” is not the id of an entry in the history.")
    return int(found[1]), int(found[2] or 0)


def _words(note: Note) -> str:
    return " ".join([note.text, note.why, *(f"{c.label} {c.before} {c.after}" for c in note.changes)])


def _entry(note: Note) -> HistoryEntry:
    return HistoryEntry(
        id=note.id,
        at=note.at,
        by_name=note.by_name,
        action=note.action,
        text=note.text,
        why=note.why,
        changes=list(note.changes),
        character=note.character,
        member=note.member,
        table=note.table,
        secret=note.secret,
    )
