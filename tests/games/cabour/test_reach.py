"""What height and distance allow."""

import heapq
import random

import pytest

from tests.games.cabour.maps import GRID, named
from tests.support.games import HOST
from wyrmtable.errors import Illegal
from wyrmtable.games.cabour.rules import distances, maps, routes

TOWERS = {"T": "C5 D5 C6 D6 G5 H5 G6 H6"}
CHASM = {"~": " ".join(f"{column}{row}" for column in "EF" for row in range(1, 15))}


def test_a_tower_can_be_climbed_cautiously_from_its_foot_and_no_further(cabour):
    fight = cabour("F4", terrain=TOWERS)
    assert {"G5"} == {"G5", "H5", "G6"} & {m.square for m in fight.view("p1").reach.moves if m.cautious}
    fight.act("p1", "move", to="G5", cautious=True)
    assert fight.at(1) == "G5"


def test_a_leap_to_a_taken_square_lands_elsewhere_on_that_tower(cabour):
    fight = cabour("D5", "G5", "H5", "G6", terrain=TOWERS)
    fight.act("p1", "leap", [20], to="G5")
    assert fight.at(1) == "H6"


def test_nobody_leaps_to_a_tower_that_is_full(cabour):
    fight = cabour("D5", "G5", terrain={"T": "D5 G5"})
    assert fight.offers("p1", "leap") == []
    with pytest.raises(Illegal, match="no room to land"):
        fight.send("p1", "leap", {"character": fight.hero(1).id, "to": "G5"})


@pytest.mark.parametrize(("letter", "can"), [("T", False), ("~", False), ("h", True)])
def test_an_entrance_is_entered_only_from_its_own_level(cabour, letter, can):
    fight = cabour("O1", terrain={letter: "O1"})
    assert (fight.view("p1").entrances, bool(fight.offers("p1", "enter_tunnel"))) == (["P1"], can)


@pytest.mark.parametrize(
    ("terrain", "can"), [({"T": "B2"}, False), ({"~": "B3"}, False), ({"T": "B2 B3"}, True)]
)
def test_a_fallen_friend_is_reached_only_on_their_level(cabour, terrain, can):
    fight = cabour("B2", "B3", terrain=terrain)
    fight.set(2, hp=0)
    fight.state.relic.holder = fight.hero(2).id
    fight.amend()
    assert [fight.offer("p1", action).enabled for action in ("help_up", "take_relic")] == [can, can]


def test_from_the_chasm_a_sword_misses_the_brink_and_its_trees_hide_nobody(cabour):
    fight = cabour("F6", terrain=CHASM | {"t": "G5"}).hunting("G6")
    assert (fight.offer("p1", "attack").enabled, fight.offer("p1", "hide").enabled) == (False, False)
    fight.set(1, weapon="bow")
    assert fight.offer("p1", "attack").enabled


def test_it_destroys_only_what_it_has_had_in_reach_this_turn(cabour):
    fight = cabour("A1", terrain={"t": "A6 L6 S2"}).hunting("D6").to_dragons_turn()
    assert fight.view(HOST).secrets.breakable == ["A6"]
    fight.ref("dragon_move", to="H6")
    assert fight.view(HOST).secrets.breakable == ["L6", "A6"]
    with pytest.raises(Illegal, match="beyond its reach"):
        fight.ref("smash", square="S2")


def test_with_nothing_in_reach_it_destroys_nothing(cabour):
    fight = cabour("A1", terrain={"t": "S2"}).hunting("D6")
    fight.next_round()
    assert fight.state.board[named("S2")] == "t"


def test_its_breath_can_destroy_what_its_claws_cannot(cabour):
    fight = cabour("A1", terrain={"t": "J6"}).hunting("D6").to_dragons_turn()
    fight.ref("foreshadow")
    fight.next_round()
    fight.to_dragons_turn().ref("breathe", [1, 2, 3, 4], direction=0)
    fight.ref("smash", square="J6")
    assert fight.state.board[named("J6")] == "x"


def test_by_instinct_it_attacks_from_where_it_can_wreck_something(cabour):
    fight = cabour("J7", terrain={"t": "P7"}).hunting("K3").to_dragons_turn()
    fight.ref("dragon_acts", [1, 1, 1])
    assert fight.state.board[named("P7")] == "x"


def test_neither_its_tail_nor_the_ground_reaches_a_hero_in_its_claws(cabour):
    fight = cabour("F6").flying("D6").to_dragons_turn()
    fight.ref("dragon_strike", [20, 1], attack="claws")
    assert [offer.defaults["attack"] for offer in fight.offers(HOST, "dragon_strike")] == ["bite"]
    with pytest.raises(Illegal, match="tail cannot reach"):
        fight.ref("dragon_strike", attack="tail")
    with pytest.raises(Illegal, match="in the air"):
        fight.ref("hazard", hazard="fire")


def test_a_hero_whom_the_referee_makes_fall_leaves_the_tower(cabour):
    pushed, unlucky = cabour("C5", terrain=TOWERS), cabour("C5", terrain=TOWERS)
    pushed.ref("hazard", hazard="fall")
    unlucky.ref("hazard", [1], hazard="floor")
    assert [fight.state.board[fight.hero(1).square] for fight in (pushed, unlucky)] == [".", "o"]


def test_the_dragon_on_the_ground_is_walked_round(cabour):
    fight = cabour("D5").hunting("E5")
    (way,) = (move for move in fight.view("p1").reach.moves if move.square == "G5")
    assert way.hurried.path == ["E4", "F4", "G5"]


def test_the_dragon_blocks_a_bridge_until_it_flies(cabour):
    terrain = {"~": CHASM["~"], "=": "E5 F5"}
    with pytest.raises(Illegal, match="cannot get to G5"):
        cabour("D5", terrain=terrain).hunting("E5").act("p1", "move", to="G5")
    fight = cabour("D5", terrain=terrain).flying("E5")
    fight.act("p1", "move", [2], to="G5")
    assert fight.at(1) == "G5"


def test_a_hero_who_is_put_under_the_dragon_can_crawl_out(cabour):
    fight = cabour("A1").hunting("A1")
    fight.act("p1", "move", to="C1")
    assert fight.at(1) == "C1"


def test_nobody_enters_a_tunnel_that_the_dragon_stands_on(cabour):
    fight = cabour("A1").hunting("S9")
    fight.hero(1).square = named("T8")
    with pytest.raises(Illegal, match="standing on the entrance"):
        fight.act("p1", "enter_tunnel")
    fight.state.dragon.square = named("S10")
    fight.act("p1", "enter_tunnel")
    assert fight.hero(1).underground


def test_the_route_that_is_shown_is_the_one_that_is_walked():
    rng = random.Random(0)
    for _ in range(40):
        terrain, start = "".join(rng.choices(".....hT~=", k=280)), rng.randrange(280)
        burning, barred = (frozenset(rng.sample(range(280), count)) - {start} for count in (50, 20))
        walk = routes.Walk(GRID, terrain, start, 4, burning, barred)
        assert walk.routes() == {end: route for end in range(280) if (route := walk.route_to(end))}
        assert all(barred.isdisjoint(route.path) for route in walk.routes().values())


def cheapest(terrain, start, step_cost):
    """Dijkstra's search, from the rules: a square a step, one more a level, and no way down the cliff."""
    costs, queue = {}, [(0, start)]
    while queue:
        cost, square = heapq.heappop(queue)
        if square not in costs:
            costs[square] = cost
            for near in GRID.neighbours[square]:
                here, there = terrain[square], terrain[near]
                if (there != "~" or here == "~") and (here, there) != ("~", "="):
                    heapq.heappush(queue, (cost + step_cost(here, there), near))
    return costs


def test_fire_and_weak_floors_never_change_how_far_a_hero_can_go():
    def climb(here, there):
        heights = {"~": -2, "h": 1, "T": 2}
        return min(4, 1 + max(0, heights.get(there, 0) - heights.get(here, 0)))

    rng = random.Random(0)
    for _ in range(60):
        terrain, start = "".join(rng.choices("...hhT~=", k=280)), rng.randrange(280)
        burning = frozenset(rng.sample(range(280), 90))
        expected = {square for square, cost in cheapest(terrain, start, climb).items() if 0 < cost <= 4}
        assert set(routes.Walk(GRID, terrain, start, 4, burning).routes()) == expected


@pytest.mark.parametrize("seed", range(3))
def test_the_autopilot_counts_steps_around_the_chasm(seed):
    terrain, goal = maps.make_map(seed).board, named("T14")
    steps = distances.steps_to(GRID, terrain, distances.mask_of([goal]), GRID.squares)
    for start in range(0, 280, 9):
        assert steps.get(start) == cheapest(terrain, start, lambda *_: 1).get(goal)
