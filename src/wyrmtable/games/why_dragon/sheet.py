"""A Hunter, declared once, and the sheet that makes one."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wyrmtable.engine import (
    EVERYONE,
    PLAYER,
    REFEREE,
    Bookkeeping,
    Changed,
    Character,
    Line,
    Name,
    Sheet,
    Shown,
    StandingOrder,
    ThisTableOnly,
    Words,
    Written,
    about,
    sheet_of,
    signed,
)
from wyrmtable.games.why_dragon.rules.mechanics import ASH, CONSUMED, HIGHEST_STAT

Stat = Literal["body", "wits", "soul"]
BarrierKind = Literal["scale", "fang", "curse"]
Fate = Literal["none", "dead", "alive"]
Accepts = Literal["ask", "partial", "any"]

STATS: tuple[Stat, ...] = ("body", "wits", "soul")
GOALS = ("Glory", "Greed", "Knowledge", "Love", "Oath", "Power", "Vengeance")
MOST_XP = 99
MOST_HUNTERS = 24
MOST_KEPT = 40

ByTheDm = Changed(by=REFEREE)
AtCreation = Written(by=PLAYER)
Public = Shown(to=EVERYONE)
Score = Annotated[int, Meta(ge=ASH, le=HIGHEST_STAT), ByTheDm, AtCreation]
StartingScore = Annotated[int, Meta(ge=-2, le=2)]
Mark = Annotated[bool, ByTheDm, ThisTableOnly]

_FATE = about("Consumed and gone", none="No", dead="Dead", alive="Alive")
_ACCEPTS = about(
    "When I roll 9 or less",
    "An accepted result cannot be Stoked. Others still get their chance to Jump in on a miss.",
    ask="Ask me",
    partial="Accept a 7–9",
    any="Accept every result",
)


class Piece(Struct, frozen=True):
    """A Barrier that was claimed in an earlier hunt of a campaign."""

    name: Name
    kind: BarrierKind
    text: Words = ""


class Hunter(Character, kw_only=True):
    hunter_class: Annotated[Line, about("Class")] = ""
    look: Line = ""
    goal: Annotated[Line, ByTheDm, AtCreation]
    why: Annotated[Line, about("Reason to fight", "Why would you fight a dragon?")] = ""
    body: Score
    wits: Score
    soul: Score
    pyre: Annotated[int, Meta(ge=0, le=CONSUMED), ByTheDm] = 0
    xp: Annotated[int, Meta(ge=0, le=MOST_XP), about("XP"), ByTheDm] = 0

    out: Annotated[Mark, about("Turned to Ash")] = False
    fled: Mark = False
    fate: Annotated[Fate, _FATE, ByTheDm, ThisTableOnly] = "none"
    bellowed: Annotated[Mark, about("Bellow used")] = False
    relinquished: Annotated[Mark, about("Goal relinquished")] = False
    banked: Annotated[Mark, about("A success in hand")] = False

    accepts: Annotated[Accepts, _ACCEPTS, StandingOrder] = "ask"
    stays_out: Annotated[bool, about("Never wait for me to Jump in or Throw Sand"), StandingOrder] = False

    separated: Annotated[bool, Bookkeeping, Public] = False
    bellow: Annotated[Words, Bookkeeping, Public] = ""
    rolls: Annotated[int, Bookkeeping, Public] = 0
    fulfilled: Annotated[bool, Bookkeeping, Public] = False
    asked_to_adapt: Annotated[bool, Bookkeeping] = False
    goal_xp_scene: Annotated[int, Bookkeeping] = -1
    pyre_at_end: Annotated[int, Bookkeeping] = 0
    """As the fight left it, before Aftermath XP cleared any."""
    waived: Annotated[bool, Bookkeeping] = False
    """Has spent Aftermath XP on something else, so others may claim the pieces that they hold."""
    done_spending: Annotated[bool, Bookkeeping] = False
    last_spotlight: Annotated[int, Bookkeeping] = 0
    """Higher for those who have had it more lately."""

    kept: Annotated[list[Piece], Bookkeeping, Public] = []
    seeks_goal: Annotated[bool, Bookkeeping, Public] = False
    """Fulfilled or gave up their Goal in an earlier hunt, and may name another."""
    unhurt: Annotated[dict[Stat, int], Bookkeeping] = {}
    """What each stat that has been harmed heals back to."""
    resting_since: Annotated[float | None, Bookkeeping] = None

    def stat(self, stat: Stat) -> int:
        score: int = getattr(self, stat)
        return score

    def full_stat(self, stat: Stat) -> int:
        return max(self.stat(stat), self.unhurt.get(stat, ASH))

    @property
    def wounds(self) -> int:
        return sum(self.full_stat(stat) - self.stat(stat) for stat in STATS)

    @property
    def named_goal(self) -> str:
        """Fits a sentence as a noun, which a written-in Goal such as "save my sister" need not be."""
        return self.goal if self.goal in GOALS else f"the Goal “{self.goal}”"

    @property
    def title(self) -> str:
        if not self.hunter_class:
            return self.name
        if self.hunter_class.casefold().startswith(("a ", "an ", "the ")):
            return f"{self.name} ({self.hunter_class})"
        return f"{self.name} the {self.hunter_class}"

    @property
    def epilogue_title(self) -> str:
        return f"What became of {self.name}"

    @property
    def consumed(self) -> bool:
        return self.pyre >= CONSUMED

    @property
    def in_hunt(self) -> bool:
        return self.fate == "none" and not self.fled

    @property
    def active(self) -> bool:
        return self.in_hunt and not self.out

    @property
    def is_dead(self) -> bool:
        return self.fate == "dead"

    @property
    def is_playable(self) -> bool:
        """Even the dead have a say in the Aftermath."""
        return True


@sheet_of(Hunter)
class HunterSheet(Sheet[Hunter], kw_only=True):
    hunter_class: Annotated[Line, about("Class")] = ""
    goal: Name
    body: StartingScore
    wits: StartingScore
    soul: StartingScore


def why_not_spread(hunter: Hunter | HunterSheet) -> str | None:
    total = hunter.body + hunter.wits + hunter.soul
    return None if total == 1 else f"Body, Wits and Soul must add up to +1, and these make {signed(total)}."
