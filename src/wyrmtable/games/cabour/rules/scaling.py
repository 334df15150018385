"""The house ruling that matches the dragon to the size of the party."""

from typing import NamedTuple

from wyrmtable.games.cabour.rules.mechanics import ATTACK_DICE
from wyrmtable.games.cabour.rulings import Rulings


class Might(NamedTuple):
    hp: int
    attacks: int
    """In one turn."""
    breath_dice: int


_SHARES = {1: (42, 1, 50), 2: (67, 2, 75), 3: (100, 3, 75), 4: (120, 3, 100), 5: (145, 3, 100)}
"""By heroes: per cent of its HP, its attacks, and per cent of its breath. Tuned by simulation."""
_HP_FOR_EACH_MORE = 25
_MOST_HP = 200


def might(rulings: Rulings, heroes: int) -> Might:
    """With no heroes to be matched to, it is as the rulings have it."""
    if not heroes:
        return Might(rulings.dragon_hp, len(ATTACK_DICE), rulings.breath_dice)
    tuned = min(heroes, max(_SHARES))
    hp, attacks, breath = _SHARES[tuned]
    hp += _HP_FOR_EACH_MORE * (heroes - tuned)
    return Might(min(_MOST_HP, _share(rulings.dragon_hp, hp)), attacks, _share(rulings.breath_dice, breath))


def _share(whole: int, per_cent: int) -> int:
    return max(1, (whole * per_cent + 50) // 100)
