"""An adventure and its scenes, as they are written."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wyrmtable.engine import Emblem, Id, Image, Line, Name, Words, about
from wyrmtable.games.dragon_warriors.items import Coin
from wyrmtable.games.dragon_warriors.rules.scores import Characteristic, Profession
from wyrmtable.games.dragon_warriors.sheet import Amount, Rank, Rating

MOST_SCENES = 100
MOST_WAYS = 6
MOST_NAMES = 12
Modifier = Annotated[int, Meta(ge=-10, le=10), about("Harder by", "Below 0 is easier.")]
Range = Annotated[
    Literal["short", "medium", "long"], about("Range", short="Short", medium="Medium", long="Long")
]
Names = Annotated[list[Name], Meta(max_length=MOST_NAMES)]
Reference = Annotated[str, Meta(max_length=80)]
"""A scene's title or an item's name, exactly as it is written, or nothing."""


class Treasure(Struct, kw_only=True, forbid_unknown_fields=True):
    coin: Coin = 0
    items: Names = []
    """The pack's or the ready-made ones, with a name repeated for each copy."""
    spells: Names = []
    """Each is found as a card, which teaches one caster."""

    def __bool__(self) -> bool:
        return bool(self.coin or self.items or self.spells)


class Way(Struct, kw_only=True, forbid_unknown_fields=True):
    """One of the choices at a fork. Once it has been taken, it stays open and costs nothing more."""

    label: Name
    """What the players read, such as "Take the left stair"."""
    to: Annotated[Reference, about("Leads to")] = ""
    """With no title, the scene that is written next."""
    needs: Annotated[Reference, about("Needs an item")] = ""
    spends: Annotated[bool, about("The item is used up")] = False
    coin: Annotated[Coin, about("Costs coin")] = 0
    profession: Annotated[Profession | None, about("Only with this profession")] = None

    @property
    def is_always_open(self) -> bool:
        return not (self.needs or self.coin or self.profession)


class Scene(Struct, kw_only=True, forbid_unknown_fields=True):
    """A task, then a hazard for those who fail it, or else a fight. Any part may be left out.

    It is failed if its fight is lost or fled or, with no foes, if fewer than half of its draws succeed.
    What follows is the first that applies of `on_failure`, `ending`, `choices`, `next`, and the scene that is
    written next. After the last scene, that is victory.
    """

    title: Name
    text: Words = ""
    image: Annotated[Image, about("Picture")] = ""
    emblem: Emblem = ""
    notes: Words = field(default="", name="note")
    """For the Host alone. Saves and scenario files keep the name that the first release gave it."""
    task: Characteristic | Literal["stealth"] | None = None
    """Stealth is drawn against the scene's foes, who lose their first turn if it succeeds."""
    who: Literal["all", "best"] = "all"
    modifier: Modifier = 0
    success: Line = ""
    failure: Line = ""
    wound: Amount = 0
    """To each who fails."""
    speed: Rating = 0
    """If given, that wound comes from a hazard of this SPEED, and can be evaded."""
    heal: Amount = 0
    """To each of the living, if at least half of the draws succeed."""
    lore: bool = False
    """Whether success shows the numbers of the foes that are hidden."""
    dawn: bool = False
    foes: Names = []
    """From the bestiary, with a name repeated for each of its kind."""
    hidden: bool = False
    """Whether its foes' numbers are kept from the players."""
    poor_light: bool = False
    range: Range = "short"
    """How far apart the sides are when its fight opens."""
    treasure: Treasure = field(default_factory=Treasure)
    """Found once, unless the scene is failed."""
    on_failure: Annotated[Reference, about("Failure leads to")] = ""
    """With no title, a failed task leads where success does, and a lost fight ends the adventure."""
    ending: Annotated[Literal["victory", "defeat"] | None, about("Ending", victory="Won", defeat="Lost")] = (
        None
    )
    choices: Annotated[list[Way], Meta(max_length=MOST_WAYS)] = []
    next: Annotated[Reference, about("Leads to")] = ""
    """Where success leads. At a fork, it is where the party goes if no choice is open to it."""


class Adventure(Struct, kw_only=True, forbid_unknown_fields=True):
    """It begins at its first scene."""

    title: Name
    key: Id = ""
    """A short name that a scenario may use for it, such as "barrow". The editor need not show it."""
    hook: Line = ""
    """Read out as it begins."""
    victory: Line = ""
    defeat: Line = ""
    """Read out as it ends, won or lost."""
    rank: Annotated[Rank, about("Written for rank")] = 1
    """Ready-made adventurers set out at this rank. In a campaign, foes harden against a party above it."""
    scenes: Annotated[list[Scene], Meta(max_length=MOST_SCENES)] = []
