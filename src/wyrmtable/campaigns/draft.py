"""A change to a campaign in the making. Dropping a draft leaves the campaign and its tables as they were."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.model import KINDS, Campaign, CampaignChange, Member, Note, PortraitChange, Record
from wyrmtable.campaigns.protocol import FieldChange
from wyrmtable.campaigns.sheets import Sheets
from wyrmtable.errors import WyrmtableError
from wyrmtable.tables.actions.base import History
from wyrmtable.tables.draft import Draft
from wyrmtable.tables.model import Moment, Save, Table

_KIND_OF = {record: kind for kind, record in KINDS.items()}


class NotAtHand(WyrmtableError):
    """The work needs these tables, or one's save. Whoever runs it fetches them, and runs it again."""

    def __init__(self, tables: Sequence[str] = (), save: tuple[str, int] | None = None) -> None:
        self.tables, self.save = tables, save


def new_id() -> str:
    """At random, so that no gap tells of something hidden."""
    return secrets.token_hex(6)


class CampaignDraft:
    def __init__(
        self,
        campaign: Campaign,
        by: Member | None,
        moment: Moment,
        tables: Mapping[str, Table] | None = None,
        saves: Mapping[tuple[str, int], Save] | None = None,
    ) -> None:
        """`by` is None for what happens by itself."""
        self.campaign = self._before = campaign
        self.by, self.moment, self.now = by, moment, moment.now
        self._tables, self._saves = tables or {}, saves or {}
        self._drafts: dict[str, Draft] = {}
        self._causes: dict[str, tuple[Any, ...]] = {}
        self._deleted: list[str] = []
        self._touched: dict[tuple[str, str], None] = {}
        self._history: list[Note] = []

    @property
    def reader(self) -> Reader:
        assert self.by is not None
        return Reader(self.campaign, self.by, self.now)

    @cached_property
    def sheets(self) -> Sheets:
        return Sheets(self.campaign, self.now)

    def set_up(self, **changes: Any) -> None:
        self.campaign = replace(self.campaign, settings=replace(self.campaign.settings, **changes))

    def put(self, record: Record) -> None:
        self._own(record)[record.id] = record

    def remove(self, record: Record) -> None:
        del self._own(record)[record.id]

    def note(
        self,
        action: str,
        text: str,
        *,
        why: str = "",
        changes: Iterable[FieldChange] = (),
        character: str | None = None,
        member: str | None = None,
        table: str | None = None,
        secret: bool = False,
        shared_with: str | None = None,
    ) -> None:
        number, part = self.campaign.settings.last_entry
        # A secret's part is a time and not a count, which would tell its reader of other secrets.
        number, part = (number, max(part + 1, int(self.now * 1000))) if secret else (number + 1, 0)
        self.set_up(last_entry=(number, part))
        self._history.append(
            Note(
                number=number,
                part=part,
                at=self.now,
                by=self.by.id if self.by else "",
                by_name=self.by.name if self.by else "",
                action=action,
                text=text,
                why=why.strip(),
                changes=tuple(changes),
                character=character,
                member=member,
                table=table,
                shared_with=shared_with,
            )
        )

    def fetch(self, table_ids: Iterable[str]) -> None:
        """Asks for several at once, which spares running the work again for each."""
        if missing := [one for one in table_ids if one not in self._tables and one not in self._drafts]:
            raise NotAtHand(missing)

    def at(self, table_id: str) -> Draft:
        """The table's own draft. One that gains no entry is not stored."""
        if table_id not in self._drafts:
            self.fetch([table_id])
            self._drafts[table_id] = Draft(self._tables[table_id], self.moment)
        return self._drafts[table_id]

    def add_table(self, table: Table) -> Draft:
        draft = self._drafts[table.id] = Draft(table, self.moment)
        return draft

    def delete_table(self, table_id: str) -> None:
        """Its draft is still stored first, so that a move that came meanwhile is a conflict, and not lost."""
        self._deleted.append(table_id)
        self.remove(self.campaign.tables[table_id])

    def attribute(self, table_id: str, seat: str, action: str, args: dict[str, Any], command_id: str) -> None:
        """Makes the table's change that of a seat's command, which then acts only once."""
        self._causes[table_id] = (seat, action, args, command_id)

    def history_of(self, table_id: str) -> History:
        def save_at(seq: int) -> Save:
            if (table_id, seq) not in self._saves:
                raise NotAtHand(save=(table_id, seq))
            return self._saves[table_id, seq]

        return save_at

    def finish(self) -> CampaignChange:
        tables = [
            draft.finish(*self._causes.get(key, ("", "campaign"))) for key, draft in self._drafts.items()
        ]
        campaign = replace(self.campaign, revision=self._before.revision + 1)
        changed = [change for change in tables if change.entries]
        for change in changed:
            held = change.before.state.portraits.values() if change.before else ()
            change.lent_pictures = frozenset(change.table.state.portraits.values()).difference(held)
        touched = list(self._touched)
        return CampaignChange(campaign, touched, self._history, changed, self._deleted, self._portraits())

    def _portraits(self) -> PortraitChange:
        touched = [key for kind, key in self._touched if kind == "characters"]
        old, new = (
            {key: roster[key].portrait for key in touched if key in roster and roster[key].portrait}
            for roster in (self._before.characters, self.campaign.characters)
        )
        if old == new:
            return PortraitChange()
        lost = frozenset(old.values()) - {one.portrait for one in self.campaign.characters.values()}
        return PortraitChange(self.by.id if self.by else "", frozenset(new.values()), lost)

    def _own(self, record: Record) -> dict[str, Any]:
        """The records of its kind, copied the first time that one changes."""
        kind = _KIND_OF[type(record)]
        self._touched[kind, record.id] = None
        if getattr(self.campaign, kind) is getattr(self._before, kind):
            self.campaign = replace(self.campaign, **{kind: dict(getattr(self._before, kind))})
        records: dict[str, Any] = getattr(self.campaign, kind)
        return records
