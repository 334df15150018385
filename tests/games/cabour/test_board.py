"""Maps, and moving on them."""

import pytest

from tests.games.cabour.maps import GRID, name_of, named
from tests.support.games import HOST, Bench
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.games.cabour.rules import cone, routes

CHASM = " ".join(f"{column}{row}" for column in "EF" for row in range(1, 15))


def walkable_from(rows, start):
    """A flood fill over everything but the chasm."""
    seen, edge = {start}, [start]
    while edge:
        x, y = edge.pop()
        for near in [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]:
            if 0 <= near[0] < 20 and 0 <= near[1] < 14 and near not in seen and rows[near[1]][near[0]] != "~":
                seen.add(near)
                edge.append(near)
    return {f"{chr(65 + x)}{y + 1}" for x, y in seen}


@pytest.mark.parametrize("seed", range(25))
def test_every_map_has_the_authors_features_and_secrets_that_can_be_reached(seed):
    fight = Bench("cabour", scenario={"map": seed}, seed=seed)
    view = fight.view(HOST)
    assert set("~=hTtr") <= set("".join(view.rows))
    assert all("~" in row or "=" in row for row in view.rows)
    entrances = {entrance.square for entrance in view.secrets.entrances}
    assert len(entrances) == 6
    assert entrances | {view.secrets.relic_square} <= walkable_from(view.rows, (1, 6))
    assert any(fight.state.board[near] == "r" for near in GRID.neighbours[fight.state.relic.square])
    towers = [square for square, letter in enumerate(fight.state.board) if letter == "T"]
    assert any(
        landing in towers for tower in towers for landing in routes.leaps(GRID, fight.state.board, tower)
    )
    assert Bench("cabour", scenario={"map": seed}, seed=99).state.board == fight.state.board


def reachable(fight, cautious=False):
    return {move.square for move in fight.view("p1").reach.moves if move.cautious or not cautious}


def test_a_move_is_four_squares_with_diagonals_as_one_and_caution_halves_it(cabour):
    fight = cabour("H7")
    assert (len(reachable(fight)), len(reachable(fight, cautious=True))) == (9 * 9 - 1, 5 * 5 - 1)
    with pytest.raises(Illegal, match="cannot get to M7"):
        fight.act("p1", "move", to="M7")
    with pytest.raises(Malformed, match="A1 to T14"):
        fight.act("p1", "move", to="Z99")


def test_climbing_costs_a_square_a_level_and_nobody_walks_into_the_chasm(cabour):
    squares = reachable(cabour("B7", terrain={"~": CHASM, "T": "B5 B10", "h": "A4 A11"}))
    assert {"B5", "A4"} <= squares
    assert not {"B10", "A11", "E7", "F7"} & squares


@pytest.mark.parametrize(
    ("hp", "dex", "lethal", "left"), [(20, 10, False, 15), (7, 9, False, 1), (7, 9, True, 0)]
)
def test_a_hurried_floor_breaks_on_a_one_and_the_fall_ignores_armour(cabour, hp, dex, lethal, left):
    fight = cabour("B2", "B9", terrain={"T": "C2"}, lethal_falls=lethal)
    fight.set(1, hp=hp, armour=4)
    fight.act("p1", "move", [1], to="C2", cautious=False)
    fight.act("p1", "save", [dex, 6, 5])
    assert (fight.hero(1).hp, fight.state.board[named("C2")]) == (left, "o")


def test_a_bridge_holds_on_two_to_four_and_a_cautious_move_rolls_nothing(cabour):
    fight = cabour("D7", "D7", terrain={"~": CHASM, "=": "E7 F7"})
    fight.act("p1", "move", [2], to="G7", cautious=False)
    fight.finish(1)
    fight.act("p2", "move", to="F7", cautious=True)
    assert (fight.at(1), fight.at(2)) == ("G7", "F7")


@pytest.mark.parametrize(("face", "square"), [(7, "G7"), (6, "E7")])
def test_a_leap_takes_a_roll_and_a_miss_falls(cabour, face, square):
    fight = cabour("D7", terrain={"~": CHASM})
    fight.set(1, strength=3)
    fight.act("p1", "leap", [face], to="G7")
    assert (fight.at(1), len(fight.offers("p1", "save"))) == (square, int(square == "E7"))


def test_the_cone_is_six_long_and_about_as_wide_at_its_end():
    flames = {name_of(square) for square in cone.flames(GRID, named("B7"), 1, 0)}
    assert {"C7", "H7", "G5", "G9"} <= flames
    assert not {"A7", "B7", "C5", "I7", "G3"} & flames


def test_the_referee_edits_terrain_and_places_secrets_but_not_out_of_reach(cabour):
    fight = cabour("B2")
    fight.ref("paint", terrain="chasm", squares=["C3", "C4"])
    fight.ref("place", what="1", square="G6")
    fight.ref("choose_lair", entrance=1)
    assert fight.view("p1").rows[2][2] == "~"
    assert [e.square for e in fight.view(HOST).secrets.entrances if e.lair] == ["G6"]
    with pytest.raises(Illegal, match="Nobody could reach it"):
        fight.ref("place", what="relic", square="C3")


def test_a_hero_has_exactly_six_points_and_there_are_five_or_more_ready_made():
    fight = Bench("cabour")
    with pytest.raises(Illegal, match="This spends 7"):
        fight.act("p1", "create_hero", charisma=1)
    for choice in fight.offer("p1", "take_hero").choices["name"]:
        fight.act("p1", "take_hero", name=choice.value)
    sheets = [tuple(stat.score for stat in hero.stats) for hero in fight.view("p1").heroes]
    assert len(set(sheets)) == len(sheets) >= 5
    assert {sum(sheet) for sheet in sheets} == {6}
