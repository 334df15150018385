"""The named odds questions, against icepool."""

from fractions import Fraction

import icepool
import pytest
from icepool import d, d6, d20

from wyrmtable.games.cabour import odds


def chances(die):
    return {str(outcome): Fraction(ways, die.denominator()) for outcome, ways in die.items()}


def test_lingering_fire():
    rounds = d6.pool(4).largest_count().map({1: 0})
    assert odds.LingeringFire().solve().outcomes == chances(rounds)


def test_breath_damage():
    assert odds.BreathDamage().solve().outcomes == chances(4 @ d6)
    assert odds.BreathDamage(cover=True).solve().outcomes == chances((4 @ d6) // 2)


@pytest.mark.parametrize("stat", [-2, 0, 4])
@pytest.mark.parametrize("tn", [10, 15, 18])
def test_checks_attacks_and_falls(stat, tn):
    hit = d20 + stat >= tn
    assert odds.CheckOdds(stat, tn).solve().outcomes == chances(hit.if_else("hit", "miss"))
    assert odds.FallDamage(stat, tn).solve().outcomes == chances(hit.if_else((2 @ d6) // 2, 2 @ d6))
    damage = d20.map(lambda face: 0 if face + stat < tn else d(8) + d(12) if face == 20 else d(8))
    assert odds.AttackDamage(stat, 8, tn).solve().outcomes == chances(damage)


@pytest.mark.parametrize("defence", [10, 14])
def test_the_dragons_three_attacks(defence):
    blows = [(d20 + 7 >= defence).if_else(icepool.d(sides), 0) for sides in (10, 8, 6)]
    assert odds.DragonTurnDamage(defence, 7).solve().outcomes == chances(blows[0] + blows[1] + blows[2])
