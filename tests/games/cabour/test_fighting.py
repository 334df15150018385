"""Phases 2 and 3."""

import pytest

from tests.games.cabour.maps import named
from tests.support.games import HOST
from wyrmtable.errors import Illegal


def ready_to_breathe(fight):
    fight.to_dragons_turn().ref("foreshadow")
    fight.state.board, terrain = "." * 280, fight.state.board
    fight.next_round()
    fight.to_dragons_turn().state.board = terrain
    return fight


def test_the_breath_is_rolled_once_evaded_by_dex_and_halved_by_cover(cabour):
    fight = ready_to_breathe(cabour("H5", "H7", "J8", terrain={"r": "I8"}).hunting("D6"))
    fight.clock.round, fight.state.dragon.warned_in = 4, 3
    fight.set(1, dexterity=2), fight.set(2, dexterity=1)
    fight.ref("breathe", [3, 3, 5, 5], direction=0)
    fight.act("p3", "save", [4, 6])
    fight.act("p1", "save", [13])
    fight.act("p2", "save", [9, 1])
    assert [fight.hero(n).hp for n in (1, 2, 3)] == [20, 4, 12]
    assert (fight.hero(2).strength, fight.hero(3).charisma, fight.hero(1).lost) == (-1, -1, [])
    assert [fire.last_round for fire in fight.state.fires] == [6]
    assert fight.offers(HOST, "dragon_strike") == []


@pytest.mark.parametrize(
    ("dice", "damage", "rounds"), [([2, 2, 2, 5], 5, [3]), ([1, 2, 4, 6], 6, []), ([1, 1, 1, 1], 2, [4])]
)
def test_matching_dice_leave_fire_and_the_referee_can_say_who_is_hit(cabour, dice, damage, rounds):
    fight = ready_to_breathe(cabour("A1").hunting("D6"))
    fight.ref("breathe", dice, victims=[fight.hero(1).id], covered=[fight.hero(1).id])
    fight.act("p1", "save", [1, 6])
    assert (20 - fight.hero(1).hp, [fire.rounds_left for fire in fight.view("p1").fires]) == (damage, rounds)


def test_fire_burns_once_a_turn_and_goes_out_after_its_rounds(cabour):
    fight = ready_to_breathe(cabour("H7").hunting("D6"))
    fight.ref("breathe", [1, 1, 2, 3], direction=0)
    fight.act("p1", "save", [20])
    fight.ref("end_dragon_turn", [4])
    fight.act("p1", "move", to="I7", cautious=False)
    assert fight.hero(1).hp == 16
    fight.to_dragons_turn().ref("end_dragon_turn", [2])
    fight.to_dragons_turn().ref("end_dragon_turn")
    assert (fight.hero(1).hp, fight.state.fires) == (14, [])


def test_an_extra_turn_cannot_breathe_until_every_hero_has_had_a_turn(cabour):
    fight = cabour("H5", "H7", "H9", "H11").hunting("D6").to_dragons_turn()
    assert fight.offer(HOST, "breathe").reason == "It must give warning a round ahead."
    fight.ref("foreshadow")
    assert fight.view("p1").dragon.warned
    fight.ref("end_dragon_turn")
    fight.clock.timer = 1
    fight.finish(1, dice=[6])
    assert (fight.whose_turn(), fight.offer(HOST, "breathe").enabled) == ("dragon", False)
    fight.ref("end_dragon_turn")
    assert fight.whose_turn() == "B"
    assert fight.to_dragons_turn().offer(HOST, "breathe").enabled


def test_bite_claws_and_tail_reach_three_and_the_tail_knocks_down(cabour):
    fight = cabour("H6", "I6").hunting("D6").to_dragons_turn()
    fight.set(1, armour=2)
    with pytest.raises(Illegal, match="out of its reach"):
        fight.ref("dragon_strike", attack="bite", hero=fight.hero(2).id)
    fight.ref("dragon_strike", [5, 10], attack="bite")
    fight.ref("dragon_strike", [4], attack="claws")
    fight.ref("dragon_strike", [20, 6], attack="tail")
    assert (fight.hero(1).hp, fight.hero(1).prone, fight.offers(HOST, "dragon_strike")) == (4, True, [])
    fight.ref("end_dragon_turn")
    fight.act("p1", "stand")
    assert (fight.offers("p1", "move"), fight.offer("p1", "check").enabled) == ([], True)


def test_a_table_may_allow_one_attack_on_an_extra_turn(cabour):
    fight = cabour("H6", "I6", one_extra_attack=True).hunting("D6", timer=1)
    fight.finish(1, dice=[6])
    fight.ref("dragon_strike", [1], attack="claws")
    assert fight.offers(HOST, "dragon_strike") == []


def test_each_turn_it_destroys_terrain_and_a_tower_drops_whoever_is_on_it(cabour):
    fight = cabour("H6", terrain={"T": "H6 I6 H7 I7", "t": "C5"}).hunting("D6").to_dragons_turn()
    fight.ref("end_dragon_turn")
    assert "T" not in fight.state.board
    fight.act("p1", "save", [1, 3, 4])
    fight.next_round()
    assert (fight.hero(1).hp, set(fight.state.board)) == (13, {".", "x"})


def targets_of_instinct(fight):
    fight.to_dragons_turn()
    fight.state.rulings.dragon_attack = -5
    before = len(fight.events)
    fight.ref("dragon_acts", [1, 1, 1])
    return [
        event.cue.squares[0] for event in fight.events[before:] if event.cue and event.cue.kind == "strike"
    ]


def test_it_goes_for_numbers_then_a_mortal_threat_then_those_who_hide(cabour):
    crowd = cabour("C7", "R6", "R8").hunting("J7")
    crowd.state.relic.holder = crowd.hero(1).id
    assert set(targets_of_instinct(crowd)) == {"R6", "R8"}
    threat = cabour("C7", "R7").hunting("J7").to_dragons_turn()
    threat.set(1, hiding=True), threat.set(2, dealt=8)
    assert set(targets_of_instinct(threat)) == {"R7"}
    hiding = cabour("C7", "Q7").hunting("J7").to_dragons_turn()
    hiding.set(1, hiding=True), hiding.set(2, dealt=7)
    assert set(targets_of_instinct(hiding)) == {"C7"}


def test_a_natural_twenty_adds_a_d12_and_players_see_only_its_condition(cabour):
    fight = cabour("F6").hunting("D6")
    fight.act("p1", "attack", [20, 3, 12])
    assert (fight.view(HOST).secrets.dragon_hp, fight.view("p1").dragon.condition) == (17, "Bloodied")
    assert b"17" not in fight.received("p1").replace(b'"17/20"', b"")


def test_at_zero_it_takes_off_at_full_hp_and_gathers_speed(cabour):
    fight = cabour("F6", "C6", "H6").hunting("D6")
    fight.state.dragon.hp, fight.clock.round = 3, 6
    fight.set(1, strength=1), fight.set(2, strength=2)
    fight.act("p1", "attack", [14, 8, 5])
    assert (fight.state.phase, fight.state.dragon.hp, fight.clock.timer, fight.clock.tn) == (
        "flying",
        32,
        5,
        15,
    )
    fight.act("p1", "save", [14])
    fight.act("p2", "save", [12])
    assert ([fight.hero(n).prone for n in (1, 2, 3)], fight.offers("p3", "save")) == (
        [False, True, False],
        [],
    )
    speeds = []
    for _ in range(6):
        fight.clock.timer = 20
        speeds.append(fight.view("p1").dragon.speed)
        fight.next_round()
    assert speeds == [4, 5, 6, 7, 8, 8]


def test_in_flight_it_is_reached_by_bow_from_a_tower_or_as_it_swoops(cabour):
    fight = cabour("F6", "G7", "L6", terrain={"T": "G7"}).flying("D6")
    fight.set(3, weapon="bow")
    assert "in the air" in fight.offer("p1", "attack").reason
    fight.act("p1", "ready")
    fight.act("p2", "attack", [15, 2])
    fight.finish(2)
    fight.act("p3", "attack", [15, 3])
    fight.to_dragons_turn().ref("dragon_strike", [15, 4, 1], attack="bite", hero=fight.hero(2).id)
    assert fight.state.dragon.hp == 32 - 2 - 3 - 4


@pytest.fixture
def carried(cabour):
    fight = cabour("F6", "F8").flying("D6").to_dragons_turn()
    fight.ref("dragon_strike", [20, 8], attack="claws", hero=fight.hero(1).id)
    assert (fight.hero(1).hp, fight.view("p2").heroes[0].carried) == (12, True)
    assert not fight.offer(HOST, "release").enabled
    fight.ref("dragon_move", to="H6")
    fight.ref("end_dragon_turn")
    return fight


def test_its_claws_carry_a_hero_off_to_throw_in_a_later_round(carried):
    assert (carried.at(1), carried.offers("p1", "move")) == ("H6", [])
    carried.to_dragons_turn().ref("release", to="L6")
    carried.act("p1", "save", [1, 6, 6])
    assert (carried.at(1), carried.hero(1).status) == ("L6", "down")


def test_a_carried_hero_can_break_free_and_fall(carried):
    carried.act("p1", "break_free", [15])
    carried.act("p1", "save", [15, 4, 5])
    assert (carried.hero(1).hp, carried.state.dragon.carrying) == (8, None)


@pytest.mark.parametrize(("fatal", "condition"), [(True, "Dead"), (False, "Fallen")])
def test_the_crash_drops_its_passenger_and_the_referee_says_if_it_is_dead(carried, fatal, condition):
    carried.state.dragon.hp = 2
    carried.act("p1", "attack", [15, 2])
    carried.act("p1", "save", [1, 1, 1])
    carried.ref("hazard", [1, 2, 3], hazard="crush", victims=[carried.hero(2).id])
    carried.ref("call_ending", fatal=fatal)
    assert (carried.hero(1).hp, carried.hero(2).hp) == (10, 14)
    assert (carried.game.result(carried.state).outcome, carried.view("p1").dragon.condition) == (
        "victory",
        condition,
    )


def test_a_fallen_hero_is_skipped_until_a_friend_beside_them_helps(cabour):
    fight = cabour("B2", "B3", "B9").hunting("K6")
    fight.set(2, hp=0), fight.set(3, hp=0)
    fight.amend()
    assert not fight.offer("p1", "help_up", hero=fight.hero(3).id).enabled
    fight.act("p1", "help_up", hero=fight.hero(2).id)
    fight.finish(1)
    fight.finish(2)
    assert (fight.hero(2).hp, fight.whose_turn()) == (1, "dragon")


def test_with_all_down_or_gone_the_referee_is_offered_the_ending(cabour):
    fight = cabour("A2", "B3").hunting("K6")
    fight.set(2, hp=0)
    fight.act("p1", "flee")
    assert fight.hero(2).status == "down"
    fight.ref("call_ending", fatal=True)
    result = fight.game.result(fight.state)
    assert (result.outcome, result.deaths) == ("fled", 1)


def test_saves_roll_themselves_by_post_or_by_standing_order(cabour):
    by_post, ordered = cabour("B2", pace="post"), cabour("B2")
    ordered.act("p1", "set_orders", roll_saves=True)
    for fight in (by_post, ordered):
        fight.ref("hazard", [1, 3, 4], hazard="fall")
        assert fight.hero(1).hp == 13


def with_relic(fight, power):
    relic = fight.state.relic
    relic.power, relic.located, relic.holder = power, True, fight.hero(1).id
    return fight


def test_the_anchor_grounds_it_until_the_end_of_the_next_round(cabour):
    fight = with_relic(cabour("F6", "F7").flying("D6"), "ground")
    fight.act("p1", "invoke_relic")
    fight.finish(1)
    assert fight.offer("p2", "attack").enabled
    fight.next_round()
    assert (fight.offer("p1", "attack").enabled, fight.offers("p1", "invoke_relic")) == (True, [])
    fight.next_round()
    fight.act("p1", "save", [15])
    fight.act("p2", "save", [14])
    assert [hero.prone for hero in fight.state.heroes] == [False, True]
    assert not fight.offer("p1", "attack").enabled


def test_the_lamp_stops_one_breath(cabour):
    fight = with_relic(cabour("H7").hunting("D6"), "ward")
    fight.act("p1", "invoke_relic")
    ready_to_breathe(fight).ref("breathe", direction=0)
    assert (fight.offers("p1", "save"), fight.view("p1").dragon.warned) == ([], False)


def test_the_tooth_adds_to_one_blow_and_the_cup_raises_the_fallen(cabour):
    tooth = with_relic(cabour("H7", "F6").hunting("D6"), "bane")
    tooth.act("p1", "invoke_relic")
    tooth.finish(1)
    tooth.act("p2", "attack", [15, 1, 7, 8])
    assert tooth.state.dragon.hp == 16
    cup = with_relic(cabour("H7", "A1").hunting("D6"), "mend")
    cup.set(1, hp=18), cup.set(2, hp=0, status="down", square=named("A1"))
    cup.act("p1", "invoke_relic", [3, 4])
    assert [(hero.hp, hero.status) for hero in cup.state.heroes] == [(20, "up"), (7, "up")]
