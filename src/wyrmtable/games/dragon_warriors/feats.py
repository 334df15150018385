"""What each profession can do once between camps, in a delve."""

from typing import NamedTuple

from wyrmtable.games.dragon_warriors.rules.scores import Profession

CHALLENGE_WARD = 4
MOST_SWEPT = 4
THIRST = 4
UNDOING = 3
TEMPEST = 4
STILLNESS = 4


class Feat(NamedTuple):
    name: str
    terms: str
    told: str
    aimed: bool = True
    force: int = 0
    """What its blow's damage is multiplied by, if it is one."""
    unparried: bool = False
    piercing: bool = False


FEATS: dict[Profession | None, Feat] = {
    "knight": Feat(
        "Challenge",
        f"A blow. Every foe turns on you, and you have {CHALLENGE_WARD} more DEFENCE for the fight",
        "calls them all out, by the old forms",
        force=1,
    ),
    "barbarian": Feat(
        "Red rage",
        f"A blow at each of up to {MOST_SWEPT} foes, ignoring DEFENCE",
        "stops hearing anything",
        aimed=False,
        force=1,
        unparried=True,
    ),
    "assassin": Feat(
        "Death stroke",
        "A blow that ignores DEFENCE and armour, for four times the damage",
        "is suddenly somewhere else",
        force=4,
        piercing=True,
        unparried=True,
    ),
    "warlock": Feat(
        "Thirsting blade",
        f"You regain {THIRST} HP, and strike for twice the damage",
        "lets the blade drink",
        force=2,
    ),
    "sorcerer": Feat(
        "Word of undoing",
        f"A foe loses its shield and {UNDOING} Armour Factor, with no draw",
        "says a word backwards",
    ),
    "elementalist": Feat(
        "Tempest", f"Every foe loses {TEMPEST} HP, with no draw", "brings the weather in", aimed=False
    ),
    "mystic": Feat(
        "Stillness", f"Everyone in the party regains {STILLNESS} HP", "breathes out, once", aimed=False
    ),
}
