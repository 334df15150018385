"""The named odds questions, against icepool."""

from fractions import Fraction

import icepool
import pytest

from wyrmtable.games.why_dragon.odds import BurnOdds, FaceFuryOdds, StokeOdds


def graded(totals):
    die = totals.map(lambda total: "full" if total >= 10 else "partial" if total >= 7 else "miss")
    return {grade: Fraction(die.quantity(grade), die.denominator()) for grade in ("miss", "partial", "full")}


@pytest.mark.parametrize("stat", [-5, -3, 0, 1, 3])
@pytest.mark.parametrize("helpers", [0, 1, 3])
@pytest.mark.parametrize(("until", "enough"), [("partial", 7), ("full", 10)])
def test_face_fury_with_helpers(stat, helpers, until, enough):
    roll = 2 @ icepool.d6 + stat
    totals = roll.map(lambda total: roll if total < enough else total, repeat=helpers)
    assert FaceFuryOdds(stat, helpers, until).solve().outcomes == graded(totals)


@pytest.mark.parametrize("stat", [-3, -1, 0, 2])
@pytest.mark.parametrize("times", [0, 1, 2, 4])
def test_stoking_the_lower_die(stat, times):
    def stoke(a, b):
        return (a, b) if a + b + stat >= 7 else icepool.tupleize(max(a, b), icepool.d6)

    dice = icepool.Die([icepool.tupleize(icepool.d6, icepool.d6)]).map(stoke, repeat=times, star=True)
    assert StokeOdds(stat, times).solve().outcomes == graded(dice.map(lambda a, b: a + b + stat, star=True))


@pytest.mark.parametrize("pyre", range(5))
def test_burn(pyre):
    assert BurnOdds(pyre).solve().outcomes == graded(2 @ icepool.d6 + pyre)
