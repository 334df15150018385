"""The dice of the encounter, and its numbers."""

from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from wyrmtable.chance import Chance, distribution
from wyrmtable.engine import in_order

Stat = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
STATS: tuple[Stat, ...] = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
Attack = Literal["bite", "claws", "tail"]
ATTACK_DICE: dict[Attack, int] = {"bite": 10, "claws": 8, "tail": 6}
Noise = Literal["quiet", "unsure", "noisy", "loud"]
NOISES: tuple[Noise, ...] = ("quiet", "unsure", "noisy", "loud")
Band = Literal["close", "near", "far"]
WeaponKind = Literal["light", "heavy", "bow", "magic"]

ENTRANCES = 6
BREATH_DICE = (4, 6)
LURKING_TN = 10
AMBUSH_TN = 20
FIGHTING_TN = 15
RELIC_EFFORT = 10
PATIENCE = 9
"""By a house ruling, the rounds for which the dragon lurks at most."""
HERO_MOVE = 4
CAUTIOUS_MOVE = 2
DRAGON_MOVE = 4
DRAGON_REACH = 3
HARDER = {"easy": -3, "normal": 0, "hard": 3}
STAT_POINTS = 6
BARE_DEFENCE = 10


class Weapon(NamedTuple):
    stat: Stat
    die: int
    reach: int


WEAPONS: dict[WeaponKind, Weapon] = {
    "light": Weapon("dexterity", 6, 1),
    "heavy": Weapon("strength", 8, 1),
    "bow": Weapon("dexterity", 6, 8),
    "magic": Weapon("intelligence", 8, 5),
}


def short(stat: Stat) -> str:
    return stat[:3].upper()


def check(chance: Chance, bonus: int, target: int) -> tuple[bool, int]:
    """Whether it hits, and the face of the d20."""
    face = chance.die(20)
    return face + bonus >= target, face


def weapon_effort(chance: Chance, die: int, face: int | None, dice: int = 1) -> int:
    return sum([chance.die(die) for _ in range(dice)]) + (chance.die(12) if face == 20 else 0)


def digging_effort(chance: Chance, device: bool) -> int:
    return chance.die(6 if device else 4)


def breath(chance: Chance, dice: int = BREATH_DICE[0]) -> tuple[int, int]:
    """Its damage, and the rounds for which the ground burns."""
    faces = chance.faces(dice, BREATH_DICE[1])
    alike = max(map(faces.count, faces))
    return sum(faces), alike if alike > 1 else 0


def halved(damage: int, by_half: bool) -> int:
    return damage // 2 if by_half else damage


def fall(chance: Chance) -> int:
    return chance.total(2, 6)


def floor_breaks(chance: Chance) -> bool:
    return chance.die(4) == 1


def band(distance: int, close: int, near: int) -> Band:
    return "close" if distance <= close else "near" if distance <= near else "far"


@cache
def check_odds(bonus: int, target: int) -> dict[str, Fraction]:
    odds = distribution(lambda chance: "hit" if check(chance, bonus, target)[0] else "miss")
    return in_order(odds, ("miss", "hit"))


@cache
def floor_odds() -> dict[str, Fraction]:
    return in_order(
        distribution(lambda chance: "breaks" if floor_breaks(chance) else "holds"), ("breaks", "holds")
    )
