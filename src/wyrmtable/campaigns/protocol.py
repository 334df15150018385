"""What a campaign's clients send and receive. The client's types are generated from these."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from wyrmtable.engine.characters.lending import Outcome, Recovery
from wyrmtable.engine.packs.model import Opening
from wyrmtable.engine.projection.offers import Offer
from wyrmtable.engine.schema.fields import Choice, Field, Id, Image, Internal, Line, Name
from wyrmtable.engine.seats import Pace
from wyrmtable.tables.deadlines import Deadline
from wyrmtable.tables.limits import MOST_CHARACTERS

MemberRole = Literal["owner", "staff", "member"]
Status = Literal["submitted", "returned", "approved", "retired", "dead"]
RosterFilter = Literal["living", "wounded", "captive", "free", "staff", "idle", "ready", "playing", "gone"]
"""`idle` has been at no table for 30 days, `ready` could come to one now, and `gone` is retired or dead."""
RosterOrder = Literal["name", "group", "member", "played", "wins"]
Keeper = Literal["mine", "staff", "free"]
RequestStatus = Literal["open", "granted", "refused"]
CommandId = Annotated[str, Meta(min_length=1, max_length=100)]


class NewCampaign(Struct, forbid_unknown_fields=True):
    game: Id
    name: Name
    title: Line = ""
    rulings: dict[str, Any] = {}
    approval: bool = True


class CampaignMade(Struct):
    campaign: str
    token: str
    invite: str


class NewMember(Struct, forbid_unknown_fields=True):
    invite: Line
    name: Name


class MemberMade(Struct):
    member: str
    token: str


class CampaignInvitation(Struct, forbid_unknown_fields=True):
    invite: Line
    name: Line = ""
    """To ask whether a member has it."""


class CampaignPreview(Struct):
    game: str
    title: str
    namesake: str = ""
    """The member who has the `name` that was asked about."""


class CampaignCommand(Struct, forbid_unknown_fields=True):
    id: CommandId
    action: Id
    args: dict[str, Any] = {}


class CampaignReceipt(Struct, omit_defaults=True):
    """Names what a command made or dealt with."""

    character: str = ""
    table: str = ""
    request: str = ""


class TablePlan(Struct, kw_only=True, forbid_unknown_fields=True):
    characters: Annotated[list[Id], Meta(max_length=MOST_CHARACTERS)] = []
    title: Line = ""
    sides: dict[Id, Literal[1, 2]] = {}
    """By character. Without it, the first character's member is on side 1, and everyone else on side 2."""
    follows: Id | None = None
    """An earlier table, whose seats, settings and fit characters it keeps. It is closed if it has ended."""
    referee: bool = True
    """Whether staff who send it, and have no character there, referee. Otherwise the autopilot does."""
    pace: Pace | None = None
    deadline: Deadline | None = None
    scenario: str | None = None
    layout: dict[str, Any] = {}
    """As for a lone table. Either is for staff."""
    pack: Id | None = None
    pack_token: Line = ""
    """For staff: a pack and its writer's token, which is not kept. `layout` chooses its opening.

    A table that `follows` another keeps that one's pack, unless `pack` is given, or is "" for none.
    """


class NewCampaignTable(TablePlan, kw_only=True):
    id: CommandId


class TableOpened(Struct):
    table: str


class CampaignInfo(Struct):
    id: str
    game: str
    title: str
    approval: bool
    pace: Pace
    deadline: int
    rulings: dict[str, Any]
    invite: str
    """Empty for all but staff."""
    has_sides: Internal[bool]
    has_roster: Internal[bool]
    """Whether it takes a spreadsheet."""
    table_noun: Internal[str]
    groups: list[str]


class MemberInfo(Struct):
    id: str
    name: str
    role: MemberRole


class MemberList(Struct):
    members: list[MemberInfo]
    more: bool


class Tally(Struct, frozen=True):
    won: int = 0
    lost: int = 0
    drew: int = 0
    played: int = 0


class CharacterRow(Struct):
    id: str
    name: str
    member: str | None
    status: Status
    table: str | None
    member_name: Internal[str]
    free: bool
    """Whether it can be claimed. One that is neither free nor a member's is staff's."""
    group: str
    summary: Internal[str]
    marks: Internal[list[str]]
    why_unfit: str | None
    """Why it cannot come to a table now."""
    hidden: bool
    """Whether only staff know of it."""
    veiled: Internal[bool]
    revised: bool
    """Whether a change to its sheet awaits approval."""
    why_returned: str
    """Why it, or its latest change, was returned."""
    tally: Tally
    last_played_at: float | None
    portrait: Image


class CharacterList(Struct):
    characters: list[CharacterRow]
    more: bool


class FieldChange(Struct, frozen=True):
    label: str
    before: str
    after: str


class Awaiting(Struct):
    name: str
    task: str
    member: str
    member_name: Internal[str]


class AtTable(Struct):
    character: str
    name: str
    side: int
    outcome: Outcome | None
    """Once the table has closed with its results."""


TablePower = Literal["close_table", "decline", "agree_to_close", "reopen_table", "delete_table"]
SeatPower = Literal["referee_table", "leave_table", "bring", "sit", "follow", "set_up_next"]


class TableCard(Struct):
    id: str
    title: str
    closed: bool
    ended: bool
    paused: bool
    opened_at: float
    closed_at: float | None
    closes_at: float | None
    """When an ended game will close by itself."""
    referee: str | None
    """A member, or null for the autopilot."""
    referee_name: Internal[str]
    characters: list[AtTable]
    more_characters: int
    """How many a large table has beyond those."""
    waiting: list[Awaiting]
    waiting_since: float | None
    due_at: float | None
    asked: Internal[list[str]]
    """What is awaited of the reader, each completing "It is up to you to …"."""
    role: Literal["referee", "player", "spectator"]
    """The reader's."""
    challenged: Internal[bool]
    """Whether it was opened as a challenge to the reader."""
    agreed_to_close: Internal[list[str]]
    """The names of the players who would close it unfinished."""
    recap: list[str]
    next: str | None
    """The table that follows it."""
    story_only: bool
    """Whether it was imported without its game."""
    may: Internal[list[TablePower | SeatPower]]
    """The commands that the reader can send about it.

    `follow` is opening the next table with the same characters, and `set_up_next` with others too.
    """


class TableList(Struct):
    tables: list[TableCard]
    more: bool


class RequestInfo(Struct):
    id: str
    member: str
    member_name: Internal[str]
    character: str | None
    character_name: Internal[str]
    text: str
    at: float
    status: RequestStatus
    reply: str


class RequestList(Struct):
    requests: list[RequestInfo]
    more: bool


class Counts(Struct):
    """Of what the reader may know."""

    members: int
    characters: int
    open_tables: int
    submissions: int
    requests: int


class CampaignPage(Struct):
    """Each list is the first page of its own route's, and `counts` says how long the whole is."""

    campaign: CampaignInfo
    you: MemberInfo
    members: Internal[list[MemberInfo]]
    tables: Internal[list[TableCard]]
    """Open ones: those that await the reader, then the reader's others, then the longest wait first."""
    characters: Internal[list[CharacterRow]]
    """The reader's own."""
    requests: Internal[list[RequestInfo]]
    """The reader's latest."""
    latest: Internal[TableCard | None]
    """The last of the reader's tables to have closed, for its recap."""
    counts: Counts
    now: float


class Submission(Struct):
    character: CharacterRow
    at: float
    changes: list[FieldChange]
    """Empty for a new character."""


class SubmissionList(Struct):
    submissions: list[Submission]
    more: bool


CharacterPower = Literal[
    "submit", "approve", "return", "withdraw", "edit_character", "retire", "restore", "delete_character",
    "assign", "claim", "release", "challenge", "set_portrait",
]  # fmt: skip


class CharacterPage(Struct):
    character: CharacterRow
    fields: list[Field]
    """Those that the reader may see, in the sheet's order."""
    values: dict[str, Any]
    needless: list[str]
    """The fields that tell a reader nothing, such as the dragon's dice of someone who has no dragon."""
    editable: list[str]
    """The fields that the reader's `edit_character` takes."""
    sheet: dict[str, Any] | None
    """For its member and for staff, as `submit` takes it."""
    figures: dict[str, str]
    healing: list[Recovery]
    changes: list[FieldChange]
    """Those that await approval."""
    may: list[CharacterPower]


class SheetStart(Struct):
    """What a form for a new character starts from: an empty table's view, and its offers that make one."""

    offers: list[Offer]
    view: Any
    ready_made: list[Choice]


class SheetTrial(Struct, forbid_unknown_fields=True):
    sheet: dict[str, Any]
    options: dict[str, Any] = {}
    """The other arguments of the game's action that makes a character."""
    character: Id | None = None
    """The one whose sheet this would replace."""
    keep: Keeper = "mine"
    """As for `submit`. Staff's own characters are held to a player's limits."""


class ScenarioTrial(Struct, forbid_unknown_fields=True):
    layout: dict[str, Any] = {}
    follows: Id | None = None
    pack: Id | None = None
    pack_token: Line = ""
    """As for a new table."""


class PackChoices(Struct):
    """What a new table could be laid out from. It is empty if the table would have no pack."""

    title: str | None = None
    openings: list[Opening] = []
    """Empty if they are kept from the reader."""


class HistoryEntry(Struct, omit_defaults=True):
    id: str
    at: float
    by_name: str
    """A member's name as it was then, or empty for what happened by itself."""
    action: str
    text: str
    why: str = ""
    changes: list[FieldChange] = []
    character: str | None = None
    member: str | None = None
    table: str | None = None
    secret: bool = False


class HistoryPage(Struct):
    history: list[HistoryEntry]
    more: bool


DiceSource = Literal["table", "entered", "rewound"]
"""Rolled by the table, typed in from real dice, or either of those and then taken back."""


class DiceOfAKind(Struct):
    source: DiceSource
    sides: int
    count: int
    mean: float
    expected: float
    usual: tuple[float, float] | None
    """Where the mean of so many fair dice falls about 19 times in 20. Null for too few to say."""
    faces: list[int]
    """How often each came up, from 1. Empty for a die of over 20 sides."""


class MemberDice(Struct):
    dice: list[DiceOfAKind]
