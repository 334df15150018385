"""Scorpions, flight, duels, landings and what follows them."""

import pytest

from tests.support.games import HOST
from wyrmtable.engine import corrections
from wyrmtable.errors import Illegal

BOLT, BLOW, WIDE = (4, 5, 4, 3), (4, 4, 3, 3, 2), (2, 3, 3, 3, 4)
CRITICAL, SUCCESS, FAILURE, CRITICAL_FAILURE = (6, 4, 3, 2), (5, 5, 3, 2), (6, 3, 3, 2), (1, 4, 4, 5)
FRAIL = {"dragon_health": 1, "health": 1}


def beaten(war, *, landed=False, **options):
    battle = war(Zed=FRAIL, **options)
    battle.order("Zed", "hold", landed=landed)
    battle.round(*BLOW, Ada="Zed")
    battle.round(*BLOW, Ada="Zed")
    return battle


def run_down(war, **options):
    battle = beaten(war, **options)
    battle.act("p1", "answer_mercy", pursue=True, dice=(4, 4, 4, 4))
    battle.act("p2", "roll_dice", dice=(3, 3, 3, 3, *BLOW))
    return battle


@pytest.mark.parametrize(("ruling", "left"), [(False, 5), (True, 4)])
def test_scorpions_are_an_ordinary_attack_that_wounds_only_the_dragon(war, ruling, left):
    battle = war(criticals_on_dragons=ruling)
    battle.round(6, 4, 3, 3, Zoe="Ada")
    assert battle.tracks("Ada") == (left, 3)


def test_a_beaten_rider_is_advised_to_spend_a_favor_on_the_escape_and_on_the_fall(war):
    def advice(battle):
        return [offer.price for offer in battle.offers("p2", "roll_dice") if offer.likely]

    escaping, falling = beaten(war), run_down(war)
    escaping.act("p1", "answer_mercy", pursue=True, dice=(4, 4, 4, 4))
    for battle in (escaping, falling):
        battle["Zed"].favors = 1
        assert advice(battle) == ["1 Favor"]
        battle["Zed"].favors = 0
        assert advice(battle) == [""]


def test_without_scorpions_an_army_reaches_only_a_landed_dragon(war):
    battle = war(Zoe={"scorpions": False})
    with pytest.raises(Illegal, match="Only scorpions"):
        battle.order("Zoe", "Ada")
    battle.order("Ada", "hold", landed=True)
    battle.round()
    battle.round(*BOLT, Zoe="Ada")
    battle.order("Ada", "hold", landed=False)
    battle.round(Zoe="Ada")
    assert battle.tracks("Ada") == (5, 3)


def test_scorpion_shots_can_be_limited(war):
    battle = war(scorpion_shots=1)
    battle.round(*BOLT, Zoe="Ada")
    with pytest.raises(Illegal, match="no bolts"):
        battle.order("Zoe", "Ada")


def test_leaving_armies_needs_no_roll_and_there_is_no_return(war):
    battle = war()
    battle.round(Ada="flee", Zoe="Ada")
    assert battle["Ada"].status == "left"
    with pytest.raises(Illegal, match="out of the battle"):
        battle.order("Ada", "Zoe")


def test_a_rider_may_flee_in_the_middle_of_a_round(war):
    battle = war("Abe Ada Zoe", stop_for_rolls=True)
    battle.round(Abe="Zoe", Ada="Zoe", Zoe="Ada")
    battle.do("Ada", "flee_now")
    battle.act("p1", "roll_dice", dice=(2, 2, 2, 2))
    assert (battle["Ada"].status, battle.state.round) == ("left", 2)


def test_a_tie_does_not_escape_and_the_pursuer_still_attacks(war):
    battle = war()
    battle.round(Ada="flee", Zed="Ada")
    battle.act("p2", "answer_chase", chase=True, dice=(5, 4, 3, 2, 6, 4, 3, 1, *BLOW))
    assert (battle["Ada"].status, battle.tracks("Ada")) == ("fighting", (5, 3))
    battle.round(Ada="flee", Zed="Ada")
    battle.act("p2", "answer_chase", chase=True, dice=(5, 4, 3, 2, 6, 4, 3, 2))
    assert battle["Ada"].status == "left"


def test_a_tie_escapes_under_that_ruling(war):
    battle = war(ties_escape=True)
    battle.round(Ada="flee", Zed="Ada")
    battle.act("p2", "answer_chase", chase=True, dice=(5, 4, 3, 2, 6, 4, 3, 1))
    assert battle["Ada"].status == "left"


def test_last_rounds_attacker_may_chase_or_let_go(war):
    battle = war()
    battle.round(*WIDE, Zed="Ada")
    battle.round(Ada="flee")
    battle.act("p2", "answer_chase", chase=False)
    assert battle["Ada"].status == "left"


def test_every_pursuer_must_be_beaten(war):
    battle = war("Ada Zed Zia")
    battle.round(Ada="flee", Zed="Ada", Zia="Ada")
    battle.act("p2", "answer_chase", chase=True, dice=(5, 5, 5, 5))
    battle.act("p2", "answer_chase", chase=True, dice=(1, 1, 1, 1, 4, 4, 4, 4, *WIDE, *WIDE))
    assert battle["Ada"].status == "fighting"


@pytest.mark.parametrize(
    ("dice", "health", "status", "asked"),
    [
        (CRITICAL, 5, "afoot", ["Range"]),
        (SUCCESS, 4, "afoot", []),
        (FAILURE, 3, "afoot", []),
        (CRITICAL_FAILURE, 1, "afoot", []),
    ],
)
def test_a_rider_shot_down_takes_0_1_2_or_4_wounds(war, dice, health, status, asked):
    battle = war(Ada={"dragon_health": 1, "health": 5})
    battle.round(*BOLT, Zoe="Ada")
    battle.act("p1", "roll_dice", dice=dice)
    assert (battle.tracks("Ada"), battle["Ada"].status, battle.asked()) == ((0, health), status, asked)


def test_a_critical_landing_may_be_out_of_range(war):
    battle = war(Ada={"dragon_health": 1})
    battle.round(*BOLT, Zoe="Ada")
    battle.act("p1", "roll_dice", dice=CRITICAL)
    battle.act("p1", "answer_range", out_of_range=True)
    assert battle["Ada"].status == "left"


def test_the_long_fall_leaves_a_rider_down_and_their_fate_to_staff(war):
    battle = war(Ada={"dragon_health": 1})
    battle.round(*BOLT, Zoe="Ada")
    battle.act("p1", "roll_dice", dice=CRITICAL_FAILURE)
    assert battle["Ada"].status == "down"
    battle.act(HOST, "end_battle", holder=2)
    assert not battle.offers("p2", "decide_fate")
    battle.act(HOST, "decide_fate", fate="dead")
    assert battle.game.result(battle.state).deaths == 1


def test_a_landed_rider_dismounts_with_no_roll_and_is_within_range(war):
    battle = war(Ada={"dragon_health": 1})
    battle.order("Ada", "hold", landed=True)
    battle.round(*BOLT, Zoe="Ada")
    assert (battle["Ada"].status, battle.tracks("Ada"), battle.asked()) == ("afoot", (0, 3), [])
    battle.round(3, 3, 2, 2, Zoe="Ada", Ada="flee")
    battle.act("p1", "accept_hits")
    assert (battle["Ada"].status, battle.tracks("Ada")) == ("left", (0, 2))


def test_health_can_be_combined_against_armies_too(war):
    battle = war(Ada={"dragon_health": 1}, always_combine=True)
    battle.round(*BOLT, Zoe="Ada")
    battle.round(*BOLT, Zoe="Ada")
    assert (battle["Ada"].status, battle.tracks("Ada")) == ("fighting", (0, 2))


def test_a_duel_ends_on_the_ninth_wound_and_the_spared_go_home_without_a_landing(war):
    battle = war()
    for _ in range(8):
        battle.round(*BLOW, Ada="Zed")
    assert (battle["Zed"].status, battle.tracks("Zed")) == ("fighting", (0, 1))
    battle.round(*BLOW, Ada="Zed", Zed="Ada")
    battle.act("p1", "answer_mercy", pursue=False)
    assert (battle["Zed"].status, battle.tracks("Zed"), battle.asked()) == ("left", (0, 1), [])


def test_a_pursuit_repeats_until_a_hit_kills_the_dragon(war):
    battle = beaten(war)
    battle.act("p1", "answer_mercy", pursue=True, dice=(4, 4, 4, 4))
    battle.act("p2", "roll_dice", dice=(3, 3, 3, 3, *WIDE))
    assert battle["Zed"].dragon_fate == "defeated"
    battle.act("p1", "answer_mercy", pursue=True, dice=(4, 3, 3, 3))
    battle.act("p2", "roll_dice", dice=(3, 3, 3, 2, *BLOW))
    assert battle["Zed"].dragon_fate == "dead"


def test_a_beaten_rider_who_wins_the_roll_gets_away(war):
    battle = beaten(war)
    battle.act("p1", "answer_mercy", pursue=True, dice=(3, 3, 3, 3))
    battle.act("p2", "roll_dice", dice=(4, 3, 3, 3))
    assert (battle["Zed"].status, battle["Zed"].dragon_fate) == ("left", "defeated")


def test_a_ruling_allows_only_one_roll_to_flee(war):
    battle = beaten(war, one_flee_try=True)
    battle.act("p1", "answer_mercy", pursue=True, dice=(4, 4, 4, 4))
    battle.act("p2", "roll_dice", dice=(3, 3, 3, 3, *WIDE))
    battle.act("p1", "answer_mercy", pursue=True, dice=BLOW)
    assert battle["Zed"].dragon_fate == "dead"


@pytest.mark.parametrize(
    ("dice", "status"),
    [(CRITICAL, "unconscious"), (SUCCESS, "unconscious"), (FAILURE, "dead"), (CRITICAL_FAILURE, "dead")],
)
def test_the_rider_of_a_killed_dragon_lies_unconscious_and_unwounded_or_dies(war, dice, status):
    battle = run_down(war)
    battle.act("p2", "roll_dice", dice=dice)
    assert (battle["Zed"].status, battle.tracks("Zed")) == (status, (0, 0 if status == "dead" else 1))


def test_an_army_spends_its_round_to_rescue_the_rider_of_a_dragon_killed_on_the_ground(war):
    battle = run_down(war, landed=True)
    assert battle["Zed"].status == "unconscious"
    battle.order("Zoe", "rescue", target=battle["Zed"].id)
    battle.round()
    assert battle["Zed"].status == "rescued"


def test_an_unconscious_rider_is_at_the_mercy_of_whoever_holds_the_field(war):
    lost, won = run_down(war, landed=True), run_down(war, landed=True)
    lost.act(HOST, "end_battle", holder=1)
    lost.act("p1", "decide_fate", fate="captured")
    won.act(HOST, "end_battle", holder=2)
    assert (lost["Zed"].status, won["Zed"].status, won.state.stage) == ("captured", "rescued", "over")
    assert "Zed: captured, health 1/1. Zinc: dead" in lost.view("p2").report[0]


def test_moving_on_never_kills(war):
    spared, falling = beaten(war), run_down(war)
    spared.amend(corrections.move_on)
    falling.amend(corrections.move_on)
    assert (spared["Zed"].status, falling["Zed"].status) == ("left", "down")


def test_riders_who_both_flee_both_leave_with_no_chase(war):
    battle = war()
    battle.round(*[2] * 10, Ada="Zed", Zed="Ada")
    battle.round(Ada="flee", Zed="flee")
    assert (battle.asked(), battle["Ada"].status, battle["Zed"].status) == ([], "left", "left")


def spend_ash(battle):
    """Ada's dragon is down to its last health, and loses it in a duel."""
    battle.amend(corrections.correct, battle["Ada"].id, "dragon_wounds", 5)
    battle.round(*[4] * 5, Zed="Ada")
    assert battle.tracks("Ada") == (0, 3)


def test_a_dragon_with_no_health_fights_on_only_in_its_duel(war):
    battle = war()
    spend_ash(battle)
    assert battle.offer("p1", "give_order", character=battle["Ada"].id, target=battle["Zed"].id).enabled
    assert not battle.offer("p1", "give_order", character=battle["Ada"].id, target=battle["Zoe"].id).enabled


def test_a_dragon_with_no_health_is_out_once_its_rival_has_fled(war):
    battle = war()
    spend_ash(battle)
    battle.round(Zed="flee", Zoe="Ada")
    assert (battle["Ada"].status, battle["Ada"].dragon_fate) == ("left", "defeated")


def test_a_dragon_with_no_health_holds_a_field_that_every_enemy_has_left(war):
    battle = war("Ada Zed")
    spend_ash(battle)
    battle.round(Zed="flee")
    battle.act(HOST, "end_battle")
    assert battle.state.holder == 1
    assert "Ash: spent, health 0/6" in battle.view(HOST).report[0]
