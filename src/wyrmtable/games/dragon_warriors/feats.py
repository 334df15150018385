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
    told: tuple[str, ...]
    """Ways to tell it, after the name of whoever does it."""
    aimed: bool = True
    force: int = 0
    """What its blow's damage is multiplied by, if it is one."""
    unparried: bool = False
    piercing: bool = False


FEATS: dict[Profession | None, Feat] = {
    "knight": Feat(
        "Challenge",
        f"A blow. Every foe turns on you, and you have {CHALLENGE_WARD} more DEFENCE for the fight",
        (
            "calls them all out, by the old forms",
            "raps sword on shield until every head has turned",
            "asks whether they would like to come all at once",
            "steps out in front, and gives a name and a lineage",
            "throws down a gauntlet, and then the other one",
            "says something unforgivable, very courteously",
            "draws a line on the floor, and stands on their side of it",
            "salutes each of them in turn",
        ),
        force=1,
    ),
    "barbarian": Feat(
        "Red rage",
        f"A blow at each of up to {MOST_SWEPT} foes, ignoring DEFENCE",
        (
            "stops hearing anything",
            "goes quiet, and then very loud",
            "bites through a strap",
            "remembers every insult since the cradle",
            "makes some room",
            "begins to laugh, and the others stand well back",
            "loses count of the enemy, and hits them all",
            "lets go of something that is usually held",
        ),
        aimed=False,
        force=1,
        unparried=True,
    ),
    "assassin": Feat(
        "Death stroke",
        "A blow that ignores DEFENCE and armour, for four times the damage",
        (
            "is suddenly somewhere else",
            "has been looking at one spot for some time",
            "steps into a shadow, and out of another",
            "waits for the blink",
            "strolls up as if to ask the way",
            "drops a coin, and moves while it rings",
            "finds the place where the pieces join",
            "is no longer where everyone is looking",
        ),
        force=4,
        piercing=True,
        unparried=True,
    ),
    "warlock": Feat(
        "Thirsting blade",
        f"You regain {THIRST} HP, and strike for twice the damage",
        (
            "lets the blade drink",
            "whispers to the edge, and it whispers back",
            "unwinds the black rag from the hilt",
            "promises the sword its supper",
        ),
        force=2,
    ),
    "sorcerer": Feat(
        "Word of undoing",
        f"A foe loses its shield and {UNDOING} Armour Factor, with no draw",
        (
            "says a word backwards",
            "reminds the armour that it used to be something else",
            "unpicks one stitch in the air",
            "finds the name of the thing, and drops a letter",
            "clicks a tongue, and something comes loose",
        ),
    ),
    "elementalist": Feat(
        "Tempest",
        f"Every foe loses {TEMPEST} HP, with no draw",
        (
            "brings the weather in",
            "unties a knot with a gale in it",
            "whistles, and a long way up the sky answers",
            "lets out a storm that was being saved",
        ),
        aimed=False,
    ),
    "mystic": Feat(
        "Stillness",
        f"Everyone in the party regains {STILLNESS} HP",
        (
            "breathes out, once",
            "makes a small silence, and hands it round",
            "shuts both eyes, and the pain loses its place",
            "holds the moment still for everyone",
        ),
        aimed=False,
    ),
}
