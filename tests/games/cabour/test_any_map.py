"""The rules on boards of other sizes, and the referee's own map."""

import json
import random

import pytest

from tests.games.cabour.maps import blank, countryside, maze
from tests.support.games import HOST, Bench
from wyrmtable.analysis.simulation import play_one, trial_of
from wyrmtable.engine import saves
from wyrmtable.errors import Forbidden, Illegal, Malformed
from wyrmtable.formats.scenarios import plan_of_pack
from wyrmtable.games.cabour.battle_map import BattleMap
from wyrmtable.games.cabour.game import GAME
from wyrmtable.games.cabour.pack import CabourPack
from wyrmtable.games.cabour.rules import cone, distances, routes
from wyrmtable.games.cabour.rules.geometry import grid_of

PICTURE = "a" * 32
SIZES = [(8, 8), (60, 8), (8, 60), (27, 13), (60, 60)]


def on_map(rows, **map_fields):
    return Bench("cabour", pack={"map": {"rows": rows, **map_fields}})


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_distances_and_areas_are_as_counted_on_paper(width, height):
    grid, rng = grid_of(width, height), random.Random(0)
    places = [(x, y) for y in range(height) for x in range(width)]
    for square in (0, width - 1, len(places) - 1, *rng.sample(range(len(places)), 3)):
        left, top = places[square]
        apart = [max(abs(x - left), abs(y - top)) for x, y in places]
        gaps = [max(left - x, x - left - 1, top - y, y - top - 1, 0) for x, y in places]
        assert (list(grid.distances_from(square)), list(grid.distances_from_dragon(square))) == (apart, gaps)
        assert (
            set(grid.within(square, 3)) == grid.area(square, 3) == {n for n, d in enumerate(apart) if d <= 3}
        )
        assert grid.around_dragon(square, 2) == {n for n, gap in enumerate(gaps) if gap <= 2}
        for direction in cone.DIRECTIONS:
            assert all(apart[n] <= 6 for n in cone.flames(grid, square, 1, direction))


@pytest.mark.parametrize(("width", "height"), SIZES[:4])
def test_the_land_in_reach_is_what_single_steps_and_leaps_lead_to(width, height):
    grid, rng = grid_of(width, height), random.Random(width)
    for _ in range(10):
        terrain = "." + "".join(rng.choices("~.hT=", (12, 2, 1, 1, 1), k=grid.size - 1))
        steps, queue = {0: 0}, [0]
        for square in queue:
            for near in (*grid.neighbours[square], *routes.leaps(grid, terrain, square)):
                if terrain[near] != "~" and near not in steps:
                    steps[near] = steps[square] + 1
                    queue.append(near)
        assert distances.steps_from(grid, terrain, 0) == steps


def test_columns_run_on_past_z_and_the_far_edge_is_an_edge():
    fight = on_map(blank(60, 40), start="BG39")
    fight.act(HOST, "begin", dice=None)
    assert {"BH40", "BC35"} <= {move.square for move in fight.view(HOST).reach.moves}
    with pytest.raises(Malformed, match="A1 to BH40"):
        fight.act(HOST, "move", to="BI40")
    fight.act(HOST, "move", to="BH36", cautious=False)
    fight.act(HOST, "flee")
    assert fight.state.heroes[0].status == "fled"


def scattered(seed):
    rng = random.Random(seed)
    width, weights = rng.randint(8, 60), [rng.random() ** 3 for _ in range(9)]
    return ["".join(rng.choices(".~=hTotrx", weights, k=width)) for _ in range(rng.randint(8, 60))]


MAPS = {
    "tiny": blank(8, 8),
    "a corridor": blank(60, 8),
    "open": blank(60, 60),
    "countryside": countryside(60, 60),
    "ruined maze": maze(59, 59, "r"),
    "towering maze": maze(59, 59, "T"),
    "maze of ledges": maze(57, 57, "~", thickness=3),
    "one tower": ["T" * 60] * 60,
    "one bridge": ["=" * 30] * 30,
} | {f"scattered {seed}": scattered(seed) for seed in range(8)}


@pytest.mark.parametrize("name", MAPS)
def test_the_autopilot_finishes_on_any_map_that_passes_review(name):
    pack = CabourPack(map=BattleMap(rows=MAPS[name]))
    assert [found for found in GAME.packs.review(pack) if found.level == "mistake"] == []
    for run, size in enumerate((1, 4, 6)):
        play, _ = play_one(trial_of(plan_of_pack(GAME, pack, {"party_size": size}, {}), 0), run)
        assert GAME.result(saves.copy(play.state))


@pytest.mark.parametrize("seed", range(5))
def test_secrets_left_to_chance_are_within_a_walk_and_out_of_sight(seed):
    fight = Bench(
        "cabour", seed=seed, pack={"map": {"rows": blank(60, 60), "start": "A1", "entrances": ["C9"]}}
    )
    places = [divmod(entrance.square, 60) for entrance in fight.state.entrances]
    assert (places[0], len(set(places))) == ((8, 2), 6)
    assert all(6 < max(place) <= 20 for place in places)


def test_a_crowd_does_not_start_across_the_chasm():
    rows = ["..~~...."] * 2 + ["~.~~...."] + [".~~~...."] * 3 + ["........"] * 2
    fight = Bench("cabour", pack={"map": {"rows": rows, "start": "A1"}}, scenario={"party_size": 6})
    assert {hero.square for hero in fight.view(HOST).heroes} == {"A1", "B1", "A2", "B2", "B3", "A4"}


def test_the_referee_lays_out_a_blank_map_and_lines_its_picture_up_again():
    fight = Bench("cabour", scenario={})
    with pytest.raises(Forbidden):
        fight.act("p1", "set_map", width=30, height=9)
    fight.send(HOST, "set_map", {"width": 30, "height": 9, "backdrop": {"image": PICTURE}})
    fight.act(HOST, "paint", terrain="tree", squares=["C1", "AD9"])
    fight.act(HOST, "place", what="start", square="F2")
    fight.act(HOST, "place", what="relic", square="D8")
    secrets = fight.view(HOST).secrets
    fight.act(HOST, "set_map", backdrop={"image": PICTURE, "left": 0.25})
    assert (fight.view(HOST).secrets, fight.view("p1").backdrop.left) == (secrets, 0.25)
    fight.act(HOST, "set_map", width=12, height=10)
    view = fight.view(HOST)
    assert (view.rows, view.secrets.relic_square, view.heroes[0].square) == (
        blank(12, 10, t="C1"),
        "D8",
        "F2",
    )
    with pytest.raises(Illegal, match="right edge"):
        fight.act(HOST, "set_map", backdrop={"image": PICTURE, "left": 1.0})
    fight.act(HOST, "new_map", seed=0)
    assert (len(fight.view("p1").rows), fight.view("p1").backdrop, fight.view("p1").start) == (14, None, "B7")


@pytest.mark.parametrize("change", [{"width": 21}, {"start": 280}, {"board": "?" * 280}, {"explored": ""}])
def test_a_save_that_does_not_fit_its_board_is_refused(change):
    saved = json.loads(saves.dump(Bench("cabour").state)) | change
    with pytest.raises(Malformed, match="damaged"):
        saves.load(GAME, 1, json.dumps(saved).encode())


def test_a_large_maps_picture_is_cropped_to_the_tokens_and_keeps_its_names():
    fight = on_map(blank(60, 60, t="BE57 A1"), start="BG58")
    fight.act(HOST, "begin", dice=None)
    picture = GAME.summary(fight.view("p1")).picture
    shown = {
        (picture.columns[mark.column] + picture.rows[mark.row], mark.shape, mark.label)
        for mark in picture.marks
    }
    assert (len(picture.columns), len(picture.rows)) == (26, 20)
    assert {("BE57", "triangle", ""), ("BG58", "disc", "1")} <= shown
