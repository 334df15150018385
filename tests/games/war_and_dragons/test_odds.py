"""Every answer is checked against icepool."""

from fractions import Fraction

import icepool
import pytest
from icepool import d6

from wyrmtable.games.war_and_dragons import odds


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def possible(question):
    return {outcome: chance for outcome, chance in question.solve().outcomes.items() if chance}


def graded(pool, needed):
    def grade(marked, rest):
        if marked + rest >= needed:
            return "critical_success" if marked == 6 else "success"
        return "critical_failure" if marked == 1 else "failure"

    return chances(icepool.map(grade, d6, (pool - 1) @ d6))


@pytest.mark.parametrize("pool", range(1, 13))
def test_landings_and_attacks(pool):
    assert possible(odds.LandingOdds(pool=pool)) == graded(pool, 15)
    assert possible(odds.AttackOdds(pool=pool, defence=21)) == graded(pool, 21)


@pytest.mark.parametrize("pool", [1, 4, 12])
@pytest.mark.parametrize("pursuer", [1, 4, 7, 12])
def test_fleeing(pool, pursuer):
    expected = (pool @ d6 > pursuer @ d6).if_else("escape", "caught")
    assert possible(odds.FleeOdds(pool=pool, pursuer=pursuer)) == chances(expected)


@pytest.mark.parametrize(("health", "foe_health", "foe_pool"), [(1, 1, 5), (3, 2, 4), (2, 4, 6), (2, 2, 2)])
def test_a_duel(health, foe_health, foe_pool):
    def exchange(mine, theirs, hit, hurt):
        if not mine or not theirs:
            return mine, theirs
        return (mine, 0) if theirs == hit else (mine - hurt, theirs - hit)

    end = icepool.Die([(health, foe_health)]).map(
        lambda state, hit, hurt: exchange(*state, hit, hurt),
        5 @ d6 >= 17,
        foe_pool @ d6 >= 16,
        star=False,
        repeat="inf",
    )
    duel = odds.DuelOdds(health=health, foe_health=foe_health, foe_pool=foe_pool, foe_defence=17)
    assert possible(duel) == chances(end.map(lambda state: "lose" if state[1] else "win", star=False))


def test_a_duel_in_which_nobody_can_hit_is_a_stalemate():
    assert possible(odds.DuelOdds(pool=1, foe_pool=1)) == {"stalemate": 1}


@pytest.mark.parametrize(("pool", "attack"), [(4, 5), (3, 3), (6, 7)])
def test_a_pursuit(pool, attack):
    fall = (pool @ d6 >= 15).if_else("dragon_dies", "both_die")
    once = (pool @ d6 > 4 @ d6).if_else("escape", (attack @ d6 >= 16).if_else(fall, "again"))
    assert possible(odds.PursuitOdds(pool=pool, attack=attack)) == chances(
        once.reroll(["again"], depth="inf")
    )


def test_the_odds_on_an_order_are_those_of_its_roll(war):
    battle = war("Ada Abe Zoe")
    shown = battle.offer("p1", "give_order", character=battle["Ada"].id, order="attack").odds
    assert [Fraction(shown[key]) for key in ("critical", "hit", "miss", "stray_fire")] == [
        graded(5, 14)[key] for key in ("critical_success", "success", "failure", "critical_failure")
    ]


def test_the_odds_of_fleeing_count_every_dragon_that_could_give_chase(war):
    battle = war("Ada Zed Zia")
    escape = (4 @ d6 > icepool.highest(4 @ d6, 4 @ d6)).probability(True)
    assert Fraction(battle.offer("p1", "give_order", order="flee").odds["escape"]) == escape
