"""What clients send and receive. The client's types are generated from these."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from wyrmtable.engine.about import Ruling
from wyrmtable.engine.events import Effect, EventKind, Sum
from wyrmtable.engine.projection.offers import Offer
from wyrmtable.engine.projection.seat import CastMember, Waiting
from wyrmtable.engine.schema.fields import Field, Id, Image, Internal, Line, Name, Words
from wyrmtable.engine.seats import Pace, Role
from wyrmtable.tables.model import Safety

MOST_PANELS = 64
MOST_SEEN = 2000

Seen = Annotated[list[Annotated[int, Meta(ge=0, lt=2**32)]], Meta(max_length=MOST_SEEN)]


class ActionInfo(Struct):
    id: str
    label: str
    fields: list[Field]
    schema: dict[str, Any]
    panel: str
    """The panel whose opening fetches its offers, or empty if they are always pushed."""


class SheetInfo(Struct):
    fields: list[Field]
    """What a form for a new character asks for."""
    fixed: list[str]
    """Those of them that an edit leaves as they are."""
    reserved: list[str]
    """Those that only whoever runs the table may change."""
    details: list[Field]
    """The fields of a card that are listed by their labels."""


class GameSummary(Struct):
    id: str
    title: str
    tagline: str
    players: str
    referee: str
    character: str
    credits: list[str]


class GameInfo(GameSummary):
    rulings: list[Ruling]
    settings: list[Field]
    actions: list[ActionInfo]
    sheet: Internal[SheetInfo]
    has_sides: Internal[bool] = False
    """Whether players fight one another, rather than make one party."""


class Guide(Struct):
    html: str


class NewTable(Struct, forbid_unknown_fields=True):
    game: Id
    name: Name
    title: Line = ""
    rulings: dict[str, Any] = {}
    quickstart: bool = False
    solo: bool = False
    scenario: str | None = None
    """The text of a scenario file to lay out, in place of the ready-made one."""
    layout: dict[str, Any] = {}
    """Laid over the scenario's own keys, as `rulings` are over its rulings."""
    seen: Seen = []
    """The `seen` of this player's earlier runs, the latest last. What they have not seen is dealt first."""
    daily: bool = False
    """Asks for the day's game, which is dealt alike for everyone, whatever they have `seen`."""
    edition: Annotated[int, Meta(ge=1, le=2)] = 1
    """Which ready-made play a table with no `scenario` gets: 1 is release 0.1.0's, and 2 is the page's."""


class TableMade(Struct):
    table: str
    token: str
    invite: str


class NewSeat(Struct, forbid_unknown_fields=True):
    invite: Line
    name: Name


class SeatMade(Struct):
    seat: str
    token: str


class Invitation(Struct, forbid_unknown_fields=True):
    invite: Line


class Preview(Struct, omit_defaults=True):
    game: str
    title: str
    role: Role
    members_only: bool = False
    """The table has become a campaign's, so this invitation seats nobody new."""


class ServerInfo(Struct):
    version: str
    public_url: str | None
    keyed: bool
    """Whether making a table and using the Lab take the operator's key."""
    other_urls: list[str] = []
    """The machine's other addresses on local networks, in case `public_url` is the wrong one."""


class QrText(Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(min_length=1, max_length=500)]


class QrCode(Struct):
    rows: list[str]


class Command(Struct, forbid_unknown_fields=True):
    id: Annotated[str, Meta(min_length=1, max_length=100)]
    action: Id
    args: dict[str, Any] = {}
    dice: list[int | str] | None = None
    words: Words = ""
    """Narration for the story, told just before a game action's own lines."""


class Intent(Struct, forbid_unknown_fields=True):
    """An action as a form has it so far."""

    action: Id
    args: dict[str, Any] = {}


class Receipt(Struct):
    seq: int


class Needs(Struct, omit_defaults=True):
    """The dice still to be entered, or a card when `sides` is null."""

    count: int
    sides: int | None
    purpose: str = ""
    """What they are for. It is left out for a free roll that has no comment."""
    fate: bool = False
    """Whether they are Fate dice, which are entered as -1, 0 and 1."""


class Problem(Struct):
    type: str
    title: str
    status: int
    detail: str
    needs: Needs | None = None


class LogEntry(Struct):
    seq: int
    index: int
    """Its place among those events of this `seq` that the seat can read."""
    at: float
    kind: EventKind
    text: str
    speaker: str
    sums: list[Sum]
    cue: Any
    private: bool
    voided: bool
    rewindable: bool
    """Whether `rewind` accepts this `seq`, restoring the game as it stood just after it."""
    voidable: bool
    """Whether it is part of the game, which a rewind voids, rather than chat or a notice."""
    whispered_by: str = ""
    """The seat that whispered it, when another seat whispered it to this one."""
    handout: int = 0
    """The handout that it shows, if it shows one."""
    effect: Internal[Effect | None] = None
    routine: Internal[bool] = False


class LogPage(Struct):
    log: list[LogEntry]
    more: bool


class You(Struct):
    seat: str
    name: str
    role: Role
    owner: bool
    away: bool
    note: str
    can_undo: bool
    discord_user: str
    discord_trouble: str
    """Why posts are not reaching Discord. Only those who run the table are told."""


class SeatInfo(Struct):
    id: str
    name: str
    role: Role
    owner: bool
    away: bool
    online: bool


class NewWebhook(Struct, forbid_unknown_fields=True):
    url: Annotated[str, Meta(max_length=1000)] | None


class Run(Struct):
    """A solo game, as its player keeps it."""

    outcome: str | None
    ending: list[str]
    """A few sentences, the verdict first, once it has an outcome."""
    day: int
    """The day whose game it is, counting the first of 1970 in UTC as 1, or else 0."""
    seen: list[int]
    """Fingerprints of the content that it has shown."""
    ready_made: Internal[bool]
    """Whether it was made from no pack."""


class Summary(Struct):
    game: str
    title: str
    paused: bool
    asked: list[Waiting]
    """What is awaited of this seat."""
    due_at: float | None
    begun: bool
    """Whether anything has happened in the game since the table was made."""
    ended: bool
    waiting: list[Waiting]
    """Everyone who is awaited, as far as this seat may know."""
    campaign: str | None = None
    """The table's campaign, if this seat is a member's."""
    run: Run | None = None


class CampaignOfTable(Struct):
    id: str
    closed: bool
    """Whether its characters have gone home. It can then be read, and takes no command but `rewind`."""
    closes_at: float | None
    next: str | None
    """The table that follows it."""
    recap: tuple[str, ...] = ()
    """What happened at the table that it follows."""
    story_only: bool = False
    """Whether it was imported without its game, so that the view is an empty one."""


class TableInfo(Struct):
    id: str
    game: str
    title: str
    solo: bool
    pace: Pace
    players_enter_dice: bool
    rulings: dict[str, Any]
    deadline: int
    """The seconds that people have to answer, or 0 for no limit."""
    discord: bool
    safety: Safety
    campaign: CampaignOfTable | None = None
    from_pack: bool = False
    sealed: bool = False
    """Whether it came from a link to play a pack, and so cannot be exported."""


class HandoutCard(Struct):
    """A handout without its text, which is fetched when it is opened."""

    id: int
    title: str
    image: Image
    to: tuple[str, ...] | None
    """The seats that have it, as far as this one may know, or null for everyone."""


class Shown(Struct):
    """All that a seat is shown of a table, apart from its log."""

    table: TableInfo
    you: You
    seats: list[SeatInfo]
    cast: list[CastMember]
    ended: bool
    prompt: str
    waiting: list[Waiting]
    due_at: float | None
    """When the harmless default will be taken for those who are awaited."""
    view: Any
    offers: list[Offer]
    voided: list[tuple[int, int]]
    """Rewound stretches: game events with `low < seq <= high` no longer stand."""
    handouts: list[HandoutCard]


class Snapshot(Shown):
    seq: int
    now: float
    log: list[LogEntry]
    earlier: bool
    """Whether the log has entries before these that the seat has not been sent."""


Panels = Annotated[list[Id], Meta(max_length=MOST_PANELS)]


class Hello(Struct):
    token: Line
    after: int = 0
    changes: bool = False
    """Asks for `Changes` after the first `Update`, and for the offers of open panels only."""
    panels: Panels = []


class OpenPanels(Struct, tag="panels", forbid_unknown_fields=True):
    """Replaces the socket's open panels. It is answered by `Changes`."""

    panels: Panels


class Changes(Struct, tag="changes", omit_defaults=True):
    seq: int
    now: float
    patch: Any = None
    """Turns the last `Shown` into the present one."""
    log: list[LogEntry] = []
    panels: list[str] | None = None
    """In answer to `OpenPanels`, those whose offers are now included."""


class Update(Snapshot, tag="update"):
    """Its `log` holds only what this socket has not had."""


class Ack(Struct, tag="ack"):
    id: str
    seq: int


class Refusal(Struct, tag="refusal"):
    id: str | None
    problem: Problem
