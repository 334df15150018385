"""A delve, as it is written: a deck of places to deal, and the quests that end it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wyrmtable.engine import Emblem, Id, Image, Line, Name, Words, about
from wyrmtable.games.dragon_warriors.items import Coin
from wyrmtable.games.dragon_warriors.rules.scores import Characteristic, Profession
from wyrmtable.games.dragon_warriors.scenes import (
    MOST_WAYS,
    Adventure,
    Modifier,
    Names,
    Range,
    Reference,
    Treasure,
)
from wyrmtable.games.dragon_warriors.sheet import Amount

MOST_PLACES = 120
MOST_DEPTH = 30
_MOST_APPROACHES = MOST_WAYS - 2
"""A fork keeps room for making camp, and for a way that is always open."""
Supplies = Annotated[int, Meta(ge=0, le=20)]
Lines = Annotated[list[Line], Meta(max_length=100)]


class Approach(Struct, kw_only=True, forbid_unknown_fields=True):
    """One thing that the party can do in a place. Players see its price, its odds and what it may bring."""

    label: Name
    profession: Annotated[Profession | None, about("Only with this profession")] = None
    """One of that profession makes any draw, and takes any wound."""
    feat: Annotated[bool, about("Spends their feat")] = False
    """Only with a profession."""
    needs: Annotated[Reference, about("Uses up an item")] = ""
    coin: Annotated[Coin, about("Costs coin")] = 0
    supplies: Annotated[Supplies, about("Costs supplies")] = 0
    task: Characteristic | Literal["stealth"] | None = None
    """With none, it succeeds."""
    who: Literal["all", "best"] = "best"
    modifier: Modifier = 0
    wound: Amount = 0
    """To each who fails the draw or, with no task, to everyone who acts."""
    fight: Annotated[
        Literal["never", "failure", "always"],
        about("The foes fight", never="Never", failure="If it fails", always="Either way"),
    ] = "failure"
    """Where they fight either way, a task that succeeds costs them their first turn."""
    success: Line = ""
    failure: Line = ""
    heal: Amount = 0
    dawn: Annotated[bool, about("Magic and feats return")] = False
    restock: Annotated[Supplies, about("Supplies gained")] = 0
    clue: Annotated[bool, about("Gives a clue to the last foe’s weakness")] = False
    treasure: Treasure = field(default_factory=Treasure)
    """This and the four before it come with success."""

    @property
    def spends_feat(self) -> bool:
        return self.feat and self.profession is not None

    @property
    def is_free(self) -> bool:
        return not (self.needs or self.coin or self.supplies or self.spends_feat)


class Place(Struct, kw_only=True, forbid_unknown_fields=True):
    title: Name
    emblem: Emblem = ""
    sign: Annotated[Line, about("Seen from the fork")] = ""
    """What players read before they choose it. With none, they read its title."""
    text: Words = ""
    image: Annotated[Image, about("Picture")] = ""
    notes: Words = ""
    """For the Host alone."""
    deep: Annotated[bool, about("Only in the second half")] = False
    foes: Names = []
    poor_light: bool = False
    range: Range = "short"
    won: Line = ""
    """Told when its foes are beaten."""
    spoils: Treasure = field(default_factory=Treasure)
    """Found when its foes are beaten."""
    approaches: Annotated[list[Approach], Meta(max_length=_MOST_APPROACHES)] = []


class Quest(Place, kw_only=True):
    """Why the party sets out, and the place where it ends. Its first foe is the one that clues weaken.

    Its `sign` is told at the last fork, where its approaches are the ways in. Each leads to the fight.
    """

    name: Name
    hook: Line = ""
    victory: Line = ""
    mourned: Annotated[Line, about("Victory, after a death")] = ""
    """Told in place of `victory`, with "{name}" for the dead."""
    defeat: Line = ""


class Delve(Struct, kw_only=True, forbid_unknown_fields=True):
    title: Name
    key: Id = ""
    hook: Line = ""
    """What players read before it is dealt."""
    depth: Annotated[int, Meta(ge=1, le=MOST_DEPTH), about("Places before the last")] = 8
    routes: Annotated[int, Meta(ge=2, le=4), about("Ways at each fork")] = 3
    supplies: Annotated[Supplies, about("Supplies at the start")] = 4
    camp_cost: Annotated[Supplies, about("Supplies to make camp")] = 2
    camp_heal: Annotated[Amount, about("HP that a camp restores")] = 5
    meal_every: Annotated[int, Meta(ge=0, le=MOST_DEPTH), about("Places to a meal")] = 0
    """A meal takes a supply, or else the party goes hungry. With 0, there are none."""
    quests: Annotated[list[Quest], Meta(max_length=20)] = []
    places: Annotated[list[Place], Meta(max_length=MOST_PLACES)] = []
    camps: Lines = []
    """One is told at each camp."""
    falls: Lines = []
    """One is told of each foe that falls, after "It loses 4 HP, and"."""
    laments: Lines = []
    """One is told where an adventurer has died, with "{name}" for the dead."""
    vigils: Lines = []
    """Likewise, at each camp after that."""
    absences: Lines = []
    """Likewise, on the way to every second place."""

    @property
    def undealt(self) -> Adventure:
        """What a table plans, until it sets out."""
        return Adventure(title=self.title, key=self.key, hook=self.hook or "The party sets out.")
