"""What must hold of an imported campaign, because the code that made the original would have kept it so."""

import re
from collections.abc import Iterable
from typing import Any

from wyrmtable.campaigns.export.format import DAMAGED
from wyrmtable.campaigns.limits import MOST_OPEN_TABLES
from wyrmtable.campaigns.model import Campaign, TableRecord
from wyrmtable.engine.schema.fields import Line, Name
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Malformed
from wyrmtable.tables.deadlines import Deadline
from wyrmtable.tables.limits import LONGEST_TEXT, MOST_CHARACTERS
from wyrmtable.tables.model import Table

_ID = re.compile(r"[0-9A-Za-z]{1,32}")
_DEEPEST = 32
_LARGEST_WHOLE = 2**53
_LATEST_TIME = 1e11


def bounded(data: Any, where: str) -> Any:
    """Stored records declare no bounds of their own, since the commands that fill them do."""
    level = [data]
    for _ in range(_DEEPEST):
        below: list[Any] = []
        for item in level:
            if isinstance(item, dict):
                below += [*item, *item.values()]
            elif isinstance(item, list):
                below += item
            elif _is_too_large(item):
                raise Malformed(f"{where}: it holds a text or a number that is far too large.")
        if not (level := below):
            return data
    raise Malformed(f"{where}: it has lists within lists, too many deep.")


def are_ids(ids: Iterable[str], where: str) -> None:
    if not all(_ID.fullmatch(one) for one in ids):
        raise Malformed(f"{where}: one of its ids is not as Wyrmtable makes them.")


def records_agree(campaign: Campaign) -> None:
    members, tables = campaign.members, campaign.tables
    read(Line, campaign.settings.title, f"{DAMAGED}, in its title")
    read(Deadline, campaign.settings.deadline, f"{DAMAGED}, in its deadline")
    read(list[Name], [one.name for one in members.values()], f"{DAMAGED}, in its members’ names")
    _must(sum(one.role == "owner" for one in members.values()) == 1, "it must have one owner")
    _must(sum(not one.closed for one in tables.values()) <= MOST_OPEN_TABLES, "too many tables are open")
    for character in campaign.characters.values():
        name = character.name
        read(Line, character.group, f"{DAMAGED}, in {name}’s group")
        _must(character.standing != "dead", f"{name}’s standing is not one that a sheet can have")
        _must(character.member is None or character.member in members, f"{name}’s member is missing")
        if character.table is not None:
            at = tables.get(character.table)
            is_there = at and not at.closed and any(one.character == character.id for one in at.characters)
            _must(bool(is_there), f"{name} is at a table that does not have them")
    for record in tables.values():
        _record_agrees(campaign, record)


def table_agrees(campaign: Campaign, table: Table) -> None:
    record, link = campaign.tables[table.id], table.setup.campaign
    assert link is not None
    disagrees = f"“{record.title}” does not agree with the campaign"
    _must(table.game.id == campaign.game.id, f"“{record.title}” is a table of another game")
    _must((link.closed, link.story_only) == (record.closed, record.story_only), disagrees)
    _must(link.closed or not link.story_only, disagrees)
    roles = [(one.member, one.role) for one in table.setup.people if one.member]
    expected = [(one, "player") for one in record.seated]
    if record.referee:
        expected.append((record.referee, "referee"))
    _must(sorted(roles) == sorted(expected) and len(dict(roles)) == len(roles), disagrees)
    if not link.story_only:
        here = [loan.here for loan in link.loans]
        _must(
            len(set(here)) == len(here) and set(here) <= {one.id for one in table.state.characters}, disagrees
        )
        lent = sorted(loan.character for loan in link.loans)
        _must(lent == sorted(one.character for one in record.characters), disagrees)


def _record_agrees(campaign: Campaign, record: TableRecord) -> None:
    read(Line, record.title, f"{DAMAGED}, in a table’s title")
    disagrees = f"“{record.title}” does not agree with the campaign"
    appearing = {one.character for one in record.characters}
    _must(len(appearing) == len(record.characters) <= MOST_CHARACTERS, disagrees)
    _must(record.next is None or record.next in campaign.tables, disagrees)
    _must(set(record.seated) <= set(record.players), disagrees)
    if not record.closed:
        lent = (campaign.characters.get(one) for one in appearing)
        _must(all(one and one.table == record.id for one in lent), disagrees)
        _must(all(one in campaign.members for one in (*record.seated, record.referee) if one), disagrees)


def _is_too_large(item: object) -> bool:
    if isinstance(item, str):
        return len(item) > LONGEST_TEXT
    if isinstance(item, float):
        return abs(item) > _LATEST_TIME
    return isinstance(item, int) and abs(item) > _LARGEST_WHOLE


def _must(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Malformed(f"{DAMAGED}: {otherwise}.")
