from collections import Counter
from fractions import Fraction

import pytest
from icepool import Die, d

from wyrmtable.analysis import dice_odds


def chances(die):
    return {str(total): Fraction(ways, die.denominator()) for total, ways in die.items()}


@pytest.mark.parametrize(
    ("formula", "oracle"),
    [
        ("2d6+1", lambda: 2 @ d(6) + 1),
        ("d%-d4", lambda: d(100) - d(4)),
        ("-(d4+1)*d6-2", lambda: -(d(4) + 1) * d(6) - 2),
        ("100d6", lambda: 100 @ d(6)),
        ("3d1kh2", lambda: Die([2])),
        ("4d6kh3", lambda: d(6).highest(4, 3)),
        ("2d20kl1", lambda: d(20).lowest(2, 1)),
        ("5d8dh2", lambda: d(8).lowest(5, 3)),
        ("6d4dl2", lambda: d(4).highest(6, 4)),
        ("30d10kh12", lambda: d(10).highest(30, 12)),
    ],
)
def test_the_odds_of_a_formula_equal_icepools(formula, oracle):
    odds = dice_odds(formula)
    assert odds.exact
    assert list(odds.outcomes.items()) == list(chances(oracle()).items())


@pytest.mark.parametrize(
    ("formula", "oracle"),
    [
        ("d6!", lambda: d(6).explode(depth=40)),
        ("3d4!-d2!", lambda: 3 @ d(4).explode(depth=40) - d(2).explode(depth=80)),
    ],
)
def test_exploding_dice_are_cut_off_within_their_stated_error(formula, oracle):
    odds = dice_odds(formula)
    assert not odds.exact
    assert "cut off" in odds.note
    assert 0 < odds.error == 1 - sum(odds.outcomes.values()) < 1e-11
    for total, chance in chances(oracle()).items():
        assert abs(odds.outcomes.get(total, 0) - chance) <= odds.error


def exploded_pools(count, sides):
    """Rolls die by die, one more for each top face, until what is unfinished is negligible."""
    finished, rolling = Counter(), Counter({((), count): 1.0})
    for _ in range(35):
        before, rolling = rolling, Counter()
        for (pool, left), chance in before.items():
            for face in range(1, sides + 1):
                grown = tuple(sorted((*pool, face)))
                if still := left - (face < sides):
                    rolling[grown, still] += chance / sides
                else:
                    finished[grown] += chance / sides
    return finished


@pytest.mark.parametrize(
    ("selection", "kept", "exact"),
    [
        ("kh2", slice(-2, None), True),
        ("kl2", slice(2), True),
        ("dh2", slice(-2), False),
        ("dl2", slice(2, None), False),
    ],
)
def test_keeping_and_dropping_choose_among_the_exploded_dice_too(selection, kept, exact):
    expected = Counter()
    for pool, chance in exploded_pools(3, 4).items():
        expected[str(sum(pool[kept]))] += chance
    odds = dice_odds(f"3d4!{selection}")
    assert odds.exact == exact
    for total in {*expected, *odds.outcomes}:
        assert float(odds.outcomes.get(total, 0)) == pytest.approx(expected[total], abs=1e-11)


def test_past_the_budget_the_answer_is_a_labelled_repeatable_estimate(monkeypatch):
    monkeypatch.setattr("wyrmtable.analysis.totals.STEP_BUDGET", 10)
    monkeypatch.setattr("wyrmtable.analysis.odds._MOST_SAMPLES", 20_000)
    odds = dice_odds("4d6kh3")
    assert not odds.exact
    assert "estimate from 20,000 rolls" in odds.note
    assert odds == dice_odds("4d6kh3")
    for total, chance in chances(d(6).highest(4, 3)).items():
        assert abs(odds.outcomes[total] - chance) <= odds.error <= 0.02


def test_the_largest_formula_is_estimated_rather_than_counted():
    odds = dice_odds("1000d1000000")
    assert not odds.exact
    average = sum(int(total) * chance for total, chance in odds.outcomes.items())
    assert float(average) == pytest.approx(1000 * 500_000.5, rel=0.002)
