"""What a campaign is made of. The field names of the stored records are part of the database's format."""

from functools import cache, cached_property
from typing import Any

from msgspec import Struct

from wyrmtable.campaigns.protocol import FieldChange, MemberRole, RequestStatus, Status, Tally
from wyrmtable.engine.characters.lending import Lending, Memo, Outcome
from wyrmtable.engine.characters.names import name_key
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.schema.fields import Image
from wyrmtable.engine.seats import Pace
from wyrmtable.errors import Unknown
from wyrmtable.tables.model import Change


class Settings(Struct, frozen=True, kw_only=True):
    title: str
    invite: str
    approval: bool
    rulings: dict[str, Any]
    pace: Pace = "live"
    deadline: int = 0
    memo: Memo = {}
    roster_choices: dict[str, Any] = {}
    """How the last spreadsheet was read."""
    last_entry: tuple[int, int] = (0, 0)
    """The number and the part of the history's latest entry."""


class Member(Struct, frozen=True, kw_only=True, dict=True):
    id: str
    name: str
    role: MemberRole = "member"
    joined_at: float
    token_hashes: tuple[str, ...] = ()

    @property
    def is_staff(self) -> bool:
        return self.role != "member"

    @cached_property
    def key(self) -> str:
        return name_key(self.name)


class StoredSheet(Struct, frozen=True, dict=True):
    """A game's `Lending.record`, with what the roster must know of it without the rules."""

    version: int
    values: dict[str, Any]
    hidden: bool = False
    veiled: bool = False
    dead: bool = False

    @property
    def name(self) -> str:
        name: str = self.values["name"]
        return name

    @cached_property
    def key(self) -> str:
        return name_key(self.name)

    @cached_property
    def worked_out(self) -> dict[str, Any]:
        """Room to keep what the rules have said of it."""
        return {}


class Revision(Struct, frozen=True):
    """A member's change to an approved sheet. It is applied when approved, so no wound is lost meanwhile."""

    changes: dict[str, Any]
    returned: bool = False


class BeforeTable(Struct, frozen=True):
    """A character as it was lent, for as long as that table can be reopened."""

    table: str
    sheet: StoredSheet
    tally: Tally
    last_played_at: float | None


class CharacterRecord(Struct, frozen=True, kw_only=True):
    id: str
    sheet: StoredSheet
    standing: Status = "approved"
    """Never "dead", which the sheet says."""
    member: str | None = None
    free: bool = False
    group: str = ""
    table: str | None = None
    revision: Revision | None = None
    why_returned: str = ""
    submitted_at: float
    tally: Tally = Tally()
    last_played_at: float | None = None
    before_table: BeforeTable | None = None
    portrait: Image = ""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def status(self) -> Status:
        return "dead" if self.sheet.dead else self.standing

    @property
    def awaits_approval(self) -> bool:
        return self.standing == "submitted" or (self.revision is not None and not self.revision.returned)


class Appearance(Struct, frozen=True):
    character: str
    name: str
    side: int = 1
    hidden: bool = False
    outcome: Outcome | None = None


class TableRecord(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    opened_at: float
    characters: tuple[Appearance, ...] = ()
    referee: str | None = None
    seated: tuple[str, ...] = ()
    """The members who have a player's seat."""
    players: tuple[str, ...] = ()
    """Those who ever had. None of them is staff here."""
    referees: tuple[str, ...] = ()
    """Those who ever refereed. None of them may play here."""
    challenged: str | None = None
    """The member whom another challenged, if that is how it began."""
    agreed_to_close: tuple[str, ...] = ()
    closed_at: float | None = None
    ended: bool = False
    """Once it has closed: whether its game had ended."""
    recap: tuple[str, ...] = ()
    next: str | None = None
    story_only: bool = False
    """Whether it came by an export that could not hold its game, since the exporter had played there."""

    @property
    def closed(self) -> bool:
        return self.closed_at is not None


class Request(Struct, frozen=True, kw_only=True):
    id: str
    member: str
    character: str | None
    text: str
    at: float
    status: RequestStatus = "open"
    reply: str = ""


Record = Member | CharacterRecord | TableRecord | Request


class Note(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An entry of the history. A secret one has the last public one's number, so no gap gives it away."""

    number: int
    part: int = 0
    at: float
    by: str = ""
    by_name: str = ""
    action: str
    text: str
    why: str = ""
    changes: tuple[FieldChange, ...] = ()
    character: str | None = None
    member: str | None = None
    table: str | None = None
    shared_with: str | None = None
    """A member who may read a secret entry, beside staff."""

    @property
    def secret(self) -> bool:
        return self.part > 0

    @property
    def id(self) -> str:
        return f"{self.number}.{self.part}" if self.part else str(self.number)


class Campaign(Struct, frozen=True):
    """A campaign at one moment. Nothing in it is ever changed in place, so any thread may read it."""

    id: str
    game: AnyGame
    revision: int
    settings: Settings
    members: dict[str, Member] = {}
    characters: dict[str, CharacterRecord] = {}
    tables: dict[str, TableRecord] = {}
    requests: dict[str, Request] = {}

    @property
    def lending(self) -> Lending[Any, Any]:
        return lending_of(self.game)

    def member(self, member_id: str) -> Member:
        if member_id not in self.members:
            raise Unknown("There is no such member of this campaign.")
        return self.members[member_id]

    def table(self, table_id: str) -> TableRecord:
        if table_id not in self.tables:
            raise Unknown("This campaign has no such table. It may have been deleted.")
        return self.tables[table_id]

    def name_of(self, member_id: str | None) -> str:
        member = self.members.get(member_id or "")
        return member.name if member else ""


KINDS: dict[str, type[Record]] = {
    "members": Member,
    "characters": CharacterRecord,
    "tables": TableRecord,
    "requests": Request,
}
"""By the campaign's field that holds them."""


class PortraitChange(Struct, frozen=True):
    by: str = ""
    gained: frozenset[str] = frozenset()
    lost: frozenset[str] = frozenset()
    """Those that no character has any longer."""


class CampaignChange(Struct):
    """What to store, in one transaction, before `campaign` may replace the revision before it."""

    campaign: Campaign
    touched: list[tuple[str, str]]
    """The kind and the id of each record that was added, changed or removed."""
    history: list[Note]
    tables: list[Change] = []
    deleted_tables: list[str] = []
    portraits: PortraitChange = PortraitChange()


@cache
def lending_of(game: AnyGame) -> Lending[Any, Any]:
    return game.lending or Lending(game.characters)
