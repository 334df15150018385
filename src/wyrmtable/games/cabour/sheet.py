"""A hero, declared once."""

from typing import Annotated, Literal

from msgspec import Meta

from wyrmtable.engine import (
    EVERYONE,
    NOBODY,
    PLAYER,
    REFEREE,
    Bookkeeping,
    Changed,
    Character,
    Line,
    Shown,
    StandingOrder,
    ThisTableOnly,
    Words,
    Written,
    about,
)
from wyrmtable.games.cabour.rules.geometry import Square
from wyrmtable.games.cabour.rules.mechanics import BARE_DEFENCE, Stat, WeaponKind

LOWEST_STAT, HIGHEST_STAT = -10, 10
Status = Literal["up", "down", "dead", "fled"]
Power = Literal["ground", "ward", "bane", "mend", "written"]
Order = Literal["own", "close", "scout", "relic", "attack", "cover"]
POWER_LABELS = {
    "ground": "Pins the dragon down for a round",
    "ward": "Stops one breath",
    "bane": "Adds 2d8 to one blow",
    "mend": "Heals everyone 2d6",
    "written": "Something that you write",
}
Hp = Annotated[int, Meta(ge=0, le=200), about("HP")]
FullHp = Annotated[int, Meta(ge=1, le=200), about("Full HP")]
# A card gives the stats as one list, and armour as Defence.
Score = Annotated[
    int, Meta(ge=LOWEST_STAT, le=HIGHEST_STAT), Shown(to=NOBODY), Written(by=PLAYER), Changed(by=REFEREE)
]
Armour = Annotated[
    int,
    Meta(ge=0, le=4),
    about("Armour", "Adds to Defence. Above 2, it clanks when you hurry."),
    Shown(to=NOBODY),
]
Arms = Annotated[
    WeaponKind,
    about(
        "Fights with",
        heavy="A heavy weapon (STR, d8)",
        light="A light weapon (DEX, d6)",
        bow="A bow or sling (DEX, d6, 8 squares)",
        magic="Magic (INT, d8, 5 squares)",
    ),
]


class Hero(Character, kw_only=True):
    calling: Line = ""
    hp: Annotated[Hp, Changed(by=REFEREE)] = 1
    max_hp: Annotated[FullHp, Changed(by=REFEREE)] = 1
    strength: Annotated[Score, about("STR")] = 0
    dexterity: Annotated[Score, about("DEX")] = 0
    constitution: Annotated[Score, about("CON")] = 0
    intelligence: Annotated[Score, about("INT")] = 0
    wisdom: Annotated[Score, about("WIS")] = 0
    charisma: Annotated[Score, about("CHA")] = 0
    armour: Annotated[Armour, Written(by=PLAYER), Changed(by=REFEREE)] = 1
    weapon: Annotated[Arms, Written(by=PLAYER), Changed(by=REFEREE)] = "heavy"
    lost: Annotated[list[Stat], Shown(to=NOBODY), Changed(by=NOBODY)] = []
    """The points that fire has taken."""
    status: Annotated[Status, Changed(by=REFEREE), ThisTableOnly] = "up"
    prone: Annotated[bool, about("Knocked down"), Changed(by=REFEREE), ThisTableOnly] = False
    hiding: Annotated[bool, Changed(by=REFEREE), ThisTableOnly] = False
    readied: Annotated[bool, Bookkeeping, Shown(to=EVERYONE)] = False
    underground: Annotated[bool, Bookkeeping, Shown(to=EVERYONE)] = False
    square: Annotated[Square, Bookkeeping] = 0
    """For a hero in the tunnels, where they went in."""
    fleeing: Annotated[bool, Bookkeeping] = False
    dealt: Annotated[int, Bookkeeping] = 0
    """Damage to the dragon since the start of their latest turn."""
    auto_saves: Annotated[bool, StandingOrder] = False
    order: Annotated[Order | None, Bookkeeping, Shown(to=EVERYONE)] = None
    """What the autopilot has been told to do with them."""
    standing_in: Annotated[bool, Bookkeeping] = False
    """A companion whom a player has only while their own hero is down."""
    relics: Annotated[list[Power], Bookkeeping] = []
    """Unused ones from a campaign's earlier encounters, other than the one in play."""
    relic_text: Annotated[Words, Bookkeeping] = ""
    resting_since: Annotated[float | None, Bookkeeping] = None

    def stat(self, stat: Stat) -> int:
        score: int = getattr(self, stat)
        return score

    @property
    def is_dead(self) -> bool:
        return self.status == "dead"

    @property
    def defence(self) -> int:
        return BARE_DEFENCE + self.armour

    @property
    def on_board(self) -> bool:
        return self.status in ("up", "down") and not self.underground

    @property
    def exposed(self) -> bool:
        return self.status == "up" and not self.underground
