"""What a table is made of. The field names of the stored records are part of the database's format."""

from bisect import bisect_left
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from wyrmtable.chance import Card, Chance, Die, RandomChance
from wyrmtable.engine.events import Event
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.model import Pack
from wyrmtable.engine.play import Look
from wyrmtable.engine.schema.fields import Id, Image, Line, Name
from wyrmtable.engine.seats import Pace, Role, Room, Seat
from wyrmtable.engine.state import AnyState
from wyrmtable.errors import Unknown

MOST_BOUNDARIES = 50
MOST_FLAGS = 50
WATCHER = "watcher"
"""The seat of a campaign's member who looks on without having one."""


class Invites(Struct):
    player: str
    spectator: str


class Safety(Struct, frozen=True):
    paused: bool = False
    flag: Line | None = None
    """The latest of `flags` that has words. It is empty if none has, and null if no flag is up."""
    lines: Annotated[tuple[Line, ...], Meta(max_length=MOST_BOUNDARIES)] = ()
    veils: Annotated[tuple[Line, ...], Meta(max_length=MOST_BOUNDARIES)] = ()
    flags: Annotated[tuple[Line, ...], Meta(max_length=MOST_FLAGS)] = ()
    """What people have asked to steer away from, oldest first. One is empty if they did not say."""

    def __post_init__(self) -> None:
        # Release 0.1.0 stored only `flag`.
        if self.flag is not None and not self.flags:
            force_setattr(self, "flags", (self.flag,))


class Person(Struct, frozen=True):
    """A seat, with what the rules have no need to know."""

    id: str
    name: str
    role: Role
    owner: bool = False
    away: bool = False
    note: str = ""
    token_hash: str = ""
    discord_user: str = ""
    added_token_hashes: tuple[str, ...] = ()
    """Of the links that the operator has made beside the first."""
    member: str = ""
    """At a campaign's table, whose seat it is. The member's tokens open it, and it has none of its own."""

    @property
    def token_hashes(self) -> tuple[str, ...]:
        return (self.token_hash, *self.added_token_hashes)

    @property
    def seat(self) -> Seat:
        return Seat(self.id, self.name, self.role, self.away, self.owner)

    @property
    def administers(self) -> bool:
        return self.owner or self.role == "referee"


class Clock(Struct, frozen=True):
    due_at: float | None = None
    lapses: int = 0
    """How many deadlines have passed since a person last made a move."""
    left: float | None = None
    """During a pause, the seconds that were left until `due_at`."""


class Webhook(Struct, frozen=True):
    address: str = ""
    trouble: str = ""


class DiscordMessage(Struct, frozen=True):
    """A message for Discord, and the users whom it may ping."""

    text: str
    users: tuple[str, ...] = ()


class Loan(Struct, frozen=True):
    """A campaign's character at a table."""

    character: str
    """Its id in the campaign."""
    here: str
    """Its id in the game."""
    seat: str = ""
    """Its member's."""


class Wait(Struct, frozen=True):
    name: str
    task: str
    member: str


class Board(Struct, frozen=True):
    """What a campaign's pages say of an open table, kept so that they need load none."""

    title: str = ""
    ended: bool = False
    paused: bool = False
    waiting: tuple[Wait, ...] = ()
    """As far as everyone may know."""
    since: float = 0.0
    """When everyone last saw play move."""
    due_at: float | None = None
    closes_at: float | None = None
    asked: dict[str, list[str]] = {}
    """By member, and for that member alone."""
    moved: tuple[str, ...] = ()
    """The members whom everyone has seen make a move."""


class CampaignLink(Struct, frozen=True, dict=True):
    id: str
    loans: tuple[Loan, ...]
    approval: bool
    closed: bool = False
    next: str | None = None
    board: Board = Board()
    recap: tuple[str, ...] = ()
    """Of the table that this one follows."""
    story_only: bool = False
    """Whether its game is an empty one, around a story that was imported without it."""

    @cached_property
    def lent(self) -> tuple[tuple[str, str], ...]:
        return tuple((loan.here, loan.seat) for loan in self.loans)


class ShownHandout(Struct, frozen=True):
    id: int
    """The `seq` at which it was first shown. A count would tell of those that were shown in secret."""
    seq: Annotated[int, Meta(ge=1, le=2**31 - 1)]
    """Of an entry that holds its text."""
    title: Name
    image: Image
    text_hash: Id
    to: Annotated[tuple[Id, ...], Meta(max_length=1000)] | None
    """The seats that have it, or null for everyone."""


class Setup(Struct, frozen=True, dict=True):
    """All that lies outside the game, and so outside a rewind."""

    title: str
    invites: Invites
    people: tuple[Person, ...]
    seats_made: int
    pace: Pace = "live"
    players_enter_dice: bool = True
    voided: tuple[tuple[int, int], ...] = ()
    deadline: int = 0
    clock: Clock = Clock()
    safety: Safety = Safety()
    webhook: Webhook = Webhook()
    imported: bool = False
    """Whether the game came from a file, and so may be one that the rules never made."""
    paused_at: float | None = None
    """During a pause, the time at which the pauses for reactions stand still."""
    campaign: CampaignLink | None = None
    pack: str = ""
    """The hash of the pack that the table was made from, if it was."""
    sealed: bool = False
    """Whether it came from a link to play a pack, whose secrets then leave it in no file."""
    handouts: tuple[ShownHandout, ...] = ()
    seen: tuple[int, ...] = ()
    daily: int = 0

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(person.seat for person in self.people)

    @cached_property
    def by_token_hash(self) -> dict[str, Person]:
        return {known: person for person in self.people for known in person.token_hashes if known}

    def room(self, now: float, pack: Pack | None = None) -> Room:
        if link := self.campaign:
            return Room(self.seats, now, self.pace, True, link.approval, link.lent, pack)
        return Room(self.seats, now, self.pace, pack=pack, seen=self.seen, daily=self.daily)


class Undo(Struct, frozen=True):
    """Who may take back the latest action, and the save that came before it."""

    seat: str
    to: int


class Save(Struct, frozen=True):
    """The game as it stood just after entry `seq`, as JSON."""

    seq: int
    version: int
    state: bytes
    undo: Undo | None = None


class Entry(Struct, omit_defaults=True):
    """One step of a table's history. Its `args` and `dice` may be secret, and leave only in an export."""

    seq: int
    at: float
    seat: str = ""
    action: str = ""
    args: dict[str, Any] = {}
    dice: list[Die | Card] = []
    events: list[Event] = []
    saved: bool = False
    voidable: bool = False


class Table(Struct, frozen=True):
    """A table at one moment. Nothing in it is ever changed in place, so any thread may read it."""

    id: str
    game: AnyGame
    setup: Setup
    seq: int
    state: AnyState
    save_seq: int
    undo: Undo | None = None
    wake_at: float | None = None
    """When play must next catch up with the clock, whether or not anyone is there."""
    flags_sent: tuple[int, ...] = ()
    """Fingerprints of the commands that raised the flags. They are in memory only, as flags are anonymous."""
    pack: Pack | None = None
    """The one that `setup.pack` names."""

    @property
    def solo(self) -> bool:
        return not any(person.role == "referee" for person in self.setup.people)

    @property
    def ended(self) -> bool:
        link = self.setup.campaign
        return link.board.ended if link and link.story_only else self.game.result(self.state) is not None

    @property
    def closed(self) -> bool:
        """Whether its campaign has taken the characters back."""
        return self.setup.campaign is not None and self.setup.campaign.closed

    def person(self, seat_id: str) -> Person:
        for person in self.setup.people:
            if person.id == seat_id:
                return person
        raise Unknown("There is no such seat at this table.")

    def room(self, now: float) -> Room:
        return self.setup.room(now, self.pack)

    def look(self, seat: Seat, now: float) -> Look[Any]:
        return Look(self.state, seat, self.room(now))

    def is_voided(self, seq: int) -> bool:
        # The stretches are in order, and never overlap.
        after = bisect_left(self.setup.voided, (seq,))
        return after > 0 and seq <= self.setup.voided[after - 1][1]


class Spare:
    """A copy of a table's state that nothing else holds. It saves one command the making of its own."""

    __slots__ = ("_copy", "_of")

    def __init__(self, state: AnyState, copy: AnyState | None) -> None:
        self._of, self._copy = state, copy

    def take(self, state: AnyState) -> AnyState | None:
        copy, self._copy = self._copy, None
        return copy if state is self._of else None


class Change(Struct):
    """What to store, in one transaction, before `table` may replace `before`."""

    before: Table | None
    table: Table
    entries: list[Entry]
    saves: list[Save]
    command_id: str | None = None
    """The sender's id for the command that made the first entry."""
    unfinished: bool = False
    """Whether the autopilot has more to do."""
    posts: list[DiscordMessage] = []
    spare: Spare | None = None
    pictures: frozenset[str] = frozenset()
    """Those that the command used, which are kept from now on."""
    lent_pictures: frozenset[str] = frozenset()
    """Those that its campaign gives it."""


class Moment(Struct, frozen=True):
    """The time and the dice, which a table is always handed."""

    now: float
    seed: int | str | None = None

    def house(self, seq: int) -> Chance:
        return RandomChance(None if self.seed is None else f"{self.seed}/{seq}")
