"""Finds characters and tables by what someone has typed, and suggests them meanwhile."""

from collections.abc import Iterable

from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.model import CharacterRecord, TableRecord
from wyrmtable.campaigns.pages.characters import RosterQuery, RosterReader
from wyrmtable.campaigns.protocol import CharacterRow
from wyrmtable.engine.characters.names import name_key
from wyrmtable.engine.events import listed
from wyrmtable.errors import Malformed, Unknown

Suggestions = list[tuple[str, str]]
"""Each is what is shown, and what is then sent."""


def character_named(reader: Reader, text: str) -> CharacterRecord:
    """Takes a suggestion's id, a whole name, or a part that only one name has."""
    known = {one.id: one for one in reader.campaign.characters.values() if reader.knows(one)}
    return known[_only({one.id: one.name for one in known.values()}, text, "character on the roster")]


def table_named(reader: Reader, text: str) -> str:
    if text in reader.campaign.tables:
        return text
    return _only({one.id: one.title for one in open_tables(reader)}, text, "open table")


def _only(names: dict[str, str], text: str, what: str) -> str:
    if text in names:
        return text
    key = name_key(text)
    partly = [id for id, name in names.items() if key and key in name_key(name)]
    found = [id for id in partly if name_key(names[id]) == key] or partly
    if not found:
        raise Unknown(f"No {what} is called “{text}”.")
    if len(found) > 1:
        first = [names[id] for id in found[:5]]
        some = listed([*first, "another"] if len(found) > 5 else first, "or")
        raise Malformed(f"“{text}” could be {some}. Choose from the list that appears as you type.")
    return found[0]


def open_tables(reader: Reader) -> list[TableRecord]:
    """The reader's own first."""
    tables = [one for one in reader.campaign.tables.values() if not one.closed]
    return sorted(tables, key=lambda one: (not sits_at(reader, one), -one.opened_at))


def sits_at(reader: Reader, table: TableRecord) -> bool:
    return reader.member.id in (table.referee, *table.seated)


def tables(reader: Reader, text: str) -> Suggestions:
    return [(one.title, one.id) for one in open_tables(reader) if name_key(text) in name_key(one.title)]


def characters(reader: Reader, text: str) -> Suggestions:
    rows = RosterReader(reader).search(RosterQuery(q=text)).characters
    return _suggested([*own(reader, text), *(row for row in rows if row.member != reader.member.id)])


def own(reader: Reader, text: str) -> list[CharacterRow]:
    return (
        RosterReader(reader).search(RosterQuery(q=text, member=reader.member.id, filter="living")).characters
    )


def own_characters(reader: Reader, text: str) -> Suggestions:
    return _suggested(own(reader, text))


def rivals(reader: Reader, text: str) -> Suggestions:
    rows = RosterReader(reader).search(RosterQuery(q=text, filter="ready")).characters
    return _suggested(row for row in rows if row.member not in (None, reader.member.id))


def _suggested(rows: Iterable[CharacterRow]) -> Suggestions:
    return [(f"{row.name} ({row.member_name})" if row.member_name else row.name, row.id) for row in rows]
