from fractions import Fraction
from functools import cache

import icepool
import pytest

from wyrmtable.games.dragon_warriors import odds

JACK, QUEEN = 1000, -1000
CARDS = dict.fromkeys(range(1, 21), 2) | {JACK: 4, QUEEN: 4}
CARD = icepool.Die(CARDS)


def chances(die):
    return {str(outcome): Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def possible(question):
    return {outcome: chance for outcome, chance in question.solve().outcomes.items() if chance}


@pytest.mark.parametrize("score", range(21))
def test_a_score_succeeds_twice_itself_plus_four_times_in_48(score):
    assert odds.Task(score=score).solve().outcomes["success"] == Fraction(2 * score + 4, 48)


@pytest.mark.parametrize("held", range(5))
@pytest.mark.parametrize(("score", "modifier"), [(0, 3), (7, 0), (12, 2), (18, -5)])
def test_spending_kings_matches_icepool(score, modifier, held):
    winners = sum(count for value, count in CARDS.items() if value + modifier <= score)

    @cache
    def draw(losers, kings, hand):
        lose = draw(losers - 1, kings, hand - 1) if hand and losers else "failure"
        keep = draw(losers, kings - 1, hand + 1) if kings else "failure"
        return icepool.Die(["success", lose, keep], times=[winners, losers, kings])

    question = odds.Task(score=score, modifier=modifier, held=held, spend_kings=True)
    assert possible(question) == chances(draw(48 - winners, 4 - held, held))


def test_looks_matches_icepool():
    assert possible(odds.Looks()) == chances(CARD.map({JACK: 0, QUEEN: 21}))


@pytest.mark.parametrize("armour", [0, 3, 5, 9])
@pytest.mark.parametrize("shield", [False, True])
@pytest.mark.parametrize(("weapon", "die"), [("sword", icepool.d8), ("spear", 2 @ icepool.d4)])
def test_a_blow_matches_icepool(armour, shield, weapon, die):
    def wound(card, parry, bypass):
        through = card == QUEEN or (card + 5 <= 14 and bypass + 1 > armour)
        return 5 if through and not (shield and parry == 1) else 0

    question = odds.Blow(attack=14, defence=5, weapon=weapon, strength=16, armour=armour, shield=shield)
    assert possible(question) == chances(icepool.map(wound, CARD, icepool.d6, die))


@pytest.mark.parametrize(("ours", "theirs"), [(10, 10), (15, 8), (3, 20)])
def test_an_opposed_draw_from_one_deck_matches_icepool(ours, theirs):
    def compare(first, second):
        a, b = (-c if abs(c) == JACK else score - c for c, score in ((first, ours), (second, theirs)))
        return "win" if a > b else "lose" if a < b else "tie"

    def after(first):
        return icepool.Die(CARDS | {first: CARDS[first] - 1}).map(lambda second: compare(first, second))

    assert possible(odds.Opposed(score=ours, foe_score=theirs)) == chances(CARD.map(after))


def test_a_contest_is_one_draw_against_the_difference():
    assert odds.Contest(score=15, against=5).solve().outcomes["success"] == Fraction(1, 2)
