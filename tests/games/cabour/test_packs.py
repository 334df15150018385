"""Packs: their review, playing them, and making them from scenarios and tables."""

import random
import re
import tomllib
from pathlib import Path

import pytest
from msgspec import convert
from msgspec.structs import replace

from tests.games.cabour.maps import blank
from tests.support.games import HOST, Bench
from wyrmtable.analysis.simulation import play_one, trial_of
from wyrmtable.errors import Malformed
from wyrmtable.formats.scenarios import Plan, example, plan_of_pack, read_plan, rehearse
from wyrmtable.games import find_game
from wyrmtable.games.cabour.game import GAME
from wyrmtable.games.cabour.pack import READY_MADE, CabourPack
from wyrmtable.games.cabour.rulings import AS_RELEASED

QUARRY = tomllib.loads(Path(__file__).with_name("pack.toml").read_text("utf-8"))
del QUARRY["format"], QUARRY["game"]
FIELD = blank(12, 8, r="H3")
SPLIT = [".....t.~~~....."] * 8
PORTRAIT = "b" * 32


def findings(pack, level):
    return {one.path: one.text for one in GAME.packs.review(convert(pack, CabourPack)) if one.level == level}


def test_the_packs_that_are_given_have_nothing_to_mend():
    for pack in (GAME.packs.new(), GAME.packs.ready_made, CabourPack(), convert(QUARRY, CabourPack)):
        assert [one for one in GAME.packs.review(pack) if one.level != "figure"] == []


@pytest.mark.parametrize(
    ("drawn", "path", "words"),
    [
        ({"rows": FIELD[:7]}, ("rows",), "12 by 7"),
        ({"rows": [], "start": "B2"}, ("rows",), "its terrain"),
        ({"rows": ["...", *FIELD]}, ("rows", 0), "Row 1 has 3 squares"),
        ({"rows": [*FIELD, "#" * 12]}, ("rows", 8), "“#”"),
        ({"start": "M1"}, ("start",), "A1 to L8"),
        ({"entrances": ["K2", ""]}, ("entrances", 1), "off the map"),
        ({"entrances": ["K2", " k2"]}, ("entrances", 1), "another entrance at K2"),
        ({"backdrop": {"image": PORTRAIT, "top": 1}}, ("backdrop",), "bottom edge"),
        ({"rows": SPLIT, "relic": "H1"}, ("relic",), "in the chasm"),
        ({"rows": SPLIT, "relic": "N1"}, ("relic",), "cannot reach the relic"),
        ({"rows": SPLIT, "entrances": [f"N{n}" for n in range(1, 7)]}, ("entrances",), "none of the"),
        ({"rows": ["..~~~..."] * 2 + ["~~~~~..."] * 6, "start": "A1"}, ("start",), "no room to start"),
        ({"rows": ["...~~~~~"] * 3 + ["~" * 8] * 5}, ("entrances",), "too little land"),
        ({"rows": ["~" * 8] * 8}, ("start",), "no room to start"),
    ],
)
def test_a_mistake_in_the_map_is_found_at_its_field(drawn, path, words):
    ((found, text),) = findings({"map": {"rows": FIELD} | drawn}, "mistake").items()
    assert (found, words in text) == (("map", *path), True)


@pytest.mark.parametrize(
    ("drawn", "path", "words"),
    [
        ({"entrances": ["K2"]}, ("entrances",), "5 more will be hidden at random"),
        ({"entrances": ["C4"]}, ("entrances", 0), "see it at once"),
        ({"rows": blank(40, 8), "entrances": ["AF4"]}, ("entrances", 0), "30 steps"),
        ({"rows": SPLIT, "entrances": ["N1"]}, ("entrances", 0), "only by the tunnels"),
        ({"rows": SPLIT, "entrances": ["N1"], "relic": "N5"}, ("relic",), "only by the tunnels"),
        ({"rows": SPLIT}, ("rows", 0), "40 squares of land, from K1"),
        ({"relic": "K7"}, ("relic",), "beside a ruin"),
        ({"rows": blank(8, 8)}, ("rows",), "nothing to hide behind"),
        ({"rows": FIELD + ["T" * 12] * 4}, ("rows", 8), "48 squares"),
    ],
)
def test_what_would_only_spoil_play_is_a_warning(drawn, path, words):
    pack = {"map": {"rows": FIELD} | drawn}
    assert findings(pack, "mistake") == {}
    assert words in findings(pack, "warning")["map", *path]


def test_heroes_and_the_relic_are_reviewed_too():
    heroes = [{"name": "Wren", "strength": 4, "wisdom": 2}, {"name": "wren", "strength": 4}]
    found = findings({"relic": {"power": "written"}, "heroes": heroes}, "mistake")
    assert set(found) == {("relic", "text"), ("heroes", 1, "name"), ("heroes", 1)}


def test_any_map_within_bounds_is_laid_out_unless_review_finds_a_mistake():
    rng, playable = random.Random(0), 0
    for _ in range(200):
        letters = rng.choice([".~", ".~~~", ".~=hTotrx", "T~", "~~~~~~."])
        rows = ["".join(rng.choices(letters, k=9)) for _ in range(rng.randint(7, 12))]
        start, relic, *entrances = (rng.choice("ABCDEFGHIJ") + rng.choice("12345678") for _ in range(8))
        drawn = {"start": start, "relic": relic, "entrances": entrances[: rng.randint(0, 6)]}
        pack = {"map": {"rows": rows} | {key: value for key, value in drawn.items() if rng.random() < 0.4}}
        plan = plan_of_pack(GAME, convert(pack, CabourPack), {}, {})
        if findings(pack, "mistake"):
            with pytest.raises(Malformed):
                rehearse(plan, "The pack")
        else:
            rehearse(plan, "The pack")
            playable += 1
    assert playable > 30


def test_a_pack_is_laid_out_as_written_and_players_see_none_of_its_secrets():
    fight = Bench("cabour", pack=QUARRY | {"dragon": {"name": "Old Smoke", "portrait": PORTRAIT}})
    fight.act(HOST, "begin", dice=None)
    view = fight.view(HOST)
    assert [entrance.square for entrance in view.secrets.entrances] == QUARRY["map"]["entrances"]
    assert (view.rows, view.secrets.relic_square) == (QUARRY["map"]["rows"], "H8")
    assert [hero.name for hero in view.heroes] == ["Garin", "Ysolde", "Wren", "Old Perrin"]
    assert not re.search(f'Hushed|{PORTRAIT}|"(I2|L8|V10|H8)"', fight.received("p1").decode())
    fight.act(HOST, "reveal_entrance", dice=None, entrance=fight.state.lair + 1)
    assert PORTRAIT.encode() in fight.received("p1")


def test_the_story_calls_the_dragon_by_its_name_whatever_is_in_it():
    pack = convert({"dragon": {"name": " The {it}  Worm"}}, CabourPack)
    trial = trial_of(plan_of_pack(GAME, pack, {}, {}), 0)
    plays = [play_one(trial, run, narrating=True)[0] for run in range(12)]
    story = "\n".join(
        [line for play in plays for line in (*(e.text for e in play.events), *GAME.lending.recap(play))]
    )
    assert not re.findall(".*the dragon.*", story, re.IGNORECASE)
    assert "The {it} Worm lurks" in story
    assert "catches the {it} Worm under the jaw." in story


def test_its_numbers_are_the_rulings(cabour):
    fight = cabour("H6", "I6", dragon_move=2, dragon_reach=4, bite_die=20, breath_dice=2).hunting("C6")
    fight.to_dragons_turn()
    assert (fight.view("p1").dragon.speed, len(fight.view(HOST).secrets.dragon_moves)) == (2, 25)
    assert {offer.defaults["hero"] for offer in fight.offers(HOST, "dragon_strike")} == {fight.hero(1).id}
    fight.ref("dragon_strike", [20, 17], attack="bite")
    fight.ref("foreshadow")
    fight.next_round()
    fight.to_dragons_turn().ref("breathe", [5, 6], direction=0)
    assert (fight.hero(1).hp, fight.state.questions[0].damage) == (3, 11)


def test_a_scenario_plays_the_same_as_a_pack():
    for plan in (
        read_plan(example(GAME), "Example", find_game),
        Plan(GAME, "", GAME.rulings(**dict.fromkeys(AS_RELEASED, "always")), GAME.scenario()),
    ):
        as_pack = replace(
            plan_of_pack(GAME, GAME.packs.from_scenario(plan.scenario), {}, {}), rulings=plan.rulings
        )
        ours, theirs = (play_one(trial_of(one, 0), 0, narrating=True)[0].events for one in (as_pack, plan))
        assert ours == theirs


def test_a_packs_forecast_has_the_dragon_that_its_referee_will():
    plan = plan_of_pack(GAME, CabourPack(), {"party_size": 2}, {})
    assert play_one(trial_of(plan, 0), 0)[0].state.dragon.max_hp == 24


def test_a_table_is_saved_as_it_was_before_the_harm():
    pack = convert(QUARRY, CabourPack)
    play, _ = play_one(trial_of(plan_of_pack(GAME, pack, {}, {}), 0), 0)
    assert play.state.board != "".join(pack.map.rows)
    assert any(hero.lost for hero in play.state.heroes)
    saved = GAME.packs.from_table(play)
    assert (saved.map, saved.relic, saved.heroes) == (pack.map, pack.relic, pack.heroes)
    assert saved.dragon.name == "the Grey Worm"


def test_what_the_referee_paints_over_wreckage_is_kept(cabour):
    fight = cabour("A1", terrain={"t": "G6 G7"}).hunting("D6").to_dragons_turn()
    fight.ref("smash", square="G6")
    fight.ref("smash", square="G7")
    fight.ref("paint", terrain="hill", squares=["G7"])
    assert GAME.packs.from_table(fight.look(HOST)).map.rows == blank(20, 14, t="G6", h="G7")


def test_a_packs_hero_is_shown_with_hp_and_defence_by_its_own_rulings():
    pack = CabourPack(heroes=READY_MADE.heroes[:1], rulings={"hero_hp": 20})
    # Berthe has CON 2 and armour 4.
    assert [one.text for one in GAME.packs.review(pack) if one.level == "figure"] == ["HP 24", "Defence 14"]
