"""Packs: their review, what they hide, their forecasts, and campaigns that play them."""

import random
import tomllib
from collections import Counter
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from tests.games.dragon_warriors import conftest
from tests.games.dragon_warriors.conftest import Mine, salt_mine
from tests.games.dragon_warriors.test_campaign import adventurers
from tests.support.games import HOST, WATCHER, Bench
from tests.support.random_play import take_an_offer
from wyrmtable.analysis.simulation import play_one, trial_of
from wyrmtable.engine.schema.controls import controls_of
from wyrmtable.engine.schema.images import images_in
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.formats.packs.review import review
from wyrmtable.formats.scenarios import example, plan_of_pack, read_plan
from wyrmtable.games import find_game

GAME = find_game("dragon-warriors")
PICTURE, PORTRAIT = "a" * 32, "b" * 32


def as_pack(draft):
    return msgspec.convert(draft, GAME.packs.kind)


def remarks(draft):
    found = review(GAME, msgspec.to_builtins(draft), ()).findings
    return {(one.level, *one.path): one.text for one in found if one.level != "figure"}


def of_scenes(*scenes, **pack):
    titled = [{"title": "ABCDEF"[at]} | scene for at, scene in enumerate(scenes)]
    return {"adventures": [{"title": "Test", "scenes": titled}], **pack}


def played(pack, runs=1, **layout):
    trial = trial_of(plan_of_pack(GAME, pack, layout, {}), 0)
    return [play_one(trial, run)[0].state for run in range(runs)]


@pytest.mark.parametrize("pack", [GAME.packs.new(), GAME.packs.ready_made, salt_mine(), {}])
def test_a_sound_pack_has_no_mistake_and_no_warning(pack):
    assert remarks(pack) == {}


@pytest.mark.parametrize(
    ("scenes", "where", "words"),
    [
        ([{"next": "Z"}], ("mistake", 0, "next"), "no scene “Z”"),
        ([{"choices": [{"label": "On"}]}], ("mistake", 0, "choices", 0, "to"), "leads nowhere"),
        ([{"next": "B"}, {}, {"title": "B"}], ("mistake", 0, "next"), "Several scenes"),
        ([{}, {}, {"next": "B"}], ("mistake", 1), "go round for ever"),
        ([{"foes": ["Wolf", "Wolff"]}], ("mistake", 0, "foes", 1), "Wolf"),
        ([{"treasure": {"items": ["Z"]}}], ("mistake", 0, "treasure", "items", 0), "no item"),
        ([{"treasure": {"spells": ["Z"]}}], ("mistake", 0, "treasure", "spells", 0), "no spell"),
        ([{"task": "stealth"}], ("mistake", 0, "task"), "needs foes"),
        ([{"ending": "victory"}, {}], ("warning", 1), "Nothing leads here"),
        ([{"ending": "defeat"}], ("warning", 0, "ending"), "cannot be won"),
        ([{"on_failure": "A"}], ("warning", 0, "on_failure"), "cannot be failed"),
        ([{"choices": [{"label": "Pay", "coin": 1}]}, {}], ("warning", 0, "choices"), "dead end"),
        (
            [{"choices": [{"label": "In", "needs": "Iron key"}]}, {"treasure": {"items": ["Iron key"]}}],
            ("warning", 0, "choices", 0, "needs"),
            "never found",
        ),
    ],
)
def test_review_points_at_the_field(scenes, where, words):
    level, *path = where
    assert words in remarks(of_scenes(*scenes))[level, "adventures", 0, "scenes", *path]


def random_scene(rng):
    def title():
        return rng.choice(["", *"ABCD"])

    ways = [
        {
            "label": "On",
            "to": title(),
            "coin": rng.choice([0, 0, 5]),
            "needs": rng.choice(["", "Iron key"]),
            "spends": True,
        }
        for _ in range(rng.choice([0, 0, 1, 3]))
    ]
    return {
        "task": rng.choice([None, "looks"]),
        "next": title(),
        "on_failure": title(),
        "ending": rng.choice([None, None, None, "victory", "defeat"]),
        "choices": ways,
        "treasure": {"coin": 4, "items": ["Iron key"] * rng.randint(0, 1)},
    }


def test_any_graph_of_scenes_is_played_to_an_end_and_farms_nothing():
    rng, outcomes = random.Random(0), Counter()
    for _ in range(150):
        pack = as_pack(of_scenes(*(random_scene(rng) for _ in range(4))))
        (state,) = played(pack, party_size=1)
        outcomes[state.progress.outcome] += 1
        assert state.party[0].coin <= 4 * len(set(state.progress.visits))
        unreached = {one.path[3] for one in GAME.packs.review(pack) if "Nothing leads" in one.text}
        assert not unreached & set(state.progress.visits)
    assert set(outcomes) == {"victory", "defeat", "fled"}


@pytest.mark.parametrize("solo", [False, True])
def test_nothing_prepared_reaches_a_player_at_the_start(solo):
    table = Bench("dragon-warriors", pack=salt_mine(), solo=solo)
    assert b"Hushed" not in table.received("p1") + table.received(WATCHER)
    assert table.offer(table.room.seats[0].id, "begin").label == "Begin Down the Salt Mine"


def test_a_player_cannot_guess_at_a_later_adventure():
    table = Bench("dragon-warriors", pack=salt_mine(), solo=True)
    for title in ("Hushed road home", "No such thing"):
        with pytest.raises(Illegal, match=r"^There is no such adventure\.$"):
            table.send("p1", "begin", {"adventure": title})


def test_the_host_can_bring_on_the_packs_foes_items_and_spells():
    mine = Mine()
    for action, field in (("add_foe", "kind"), ("grant_item", "item"), ("grant_spell", "spell")):
        assert mine.offer(HOST, action).choices[field][0].label.startswith("Hushed")
    mine.act(HOST, "add_foe", kind="Hushed overseer")
    assert [spell.name for spell in mine.view(HOST).foes[0].spells] == ["Hushed Thirst"]
    assert b"Thirst" not in mine.received("p1")


def test_a_picture_is_shown_only_once_its_subject_is():
    pack = salt_mine()
    pack["adventures"][0]["scenes"][4]["image"], pack["foes"][1]["portrait"] = PICTURE, PORTRAIT
    mine = Mine(pack=pack)
    assert not set(images_in(mine.seen("p1")))
    mine.act(HOST, "go_to_scene", scene=4)
    assert set(images_in(mine.seen("p1"))) == {PICTURE}
    mine.act(HOST, "play_scene")
    assert set(images_in(mine.seen("p1"))) == {PICTURE, PORTRAIT}


def test_a_written_foe_can_wait_in_hiding():
    table = conftest.Party("plain")
    before = table.received("p1")
    table.act(HOST, "write_foe", name="Lurker", count=2, offstage=True)
    assert table.received("p1") == before
    table.act(HOST, "bring_foe")
    assert [foe.name for foe in table.view("p1").foes] == ["Lurker 1", "Lurker 2"]


def test_a_scene_key_plays_only_that_fight_at_the_adventures_rank():
    pack = as_pack(salt_mine())
    (state,) = played(pack, scene="Hushed brine pool")
    assert (state.progress.visits, state.counters["foe"], state.party[1].coin) == ([0], 2, 0)
    table = Bench(
        "dragon-warriors", pack=pack, scenario={"adventure": "Hushed road home", "scene": "Hushed moor"}
    )
    assert {one.rank for one in table.state.party} == {2}
    with pytest.raises(Malformed, match="Hushed throne"):
        played(pack, scene="Hushed thorne")


def test_the_autopilot_takes_the_way_that_its_key_opens_and_never_lies_down():
    for state in played(as_pack(salt_mine()), 12):
        visits = state.progress.visits
        if visits[:2] == [0, 1]:
            assert visits[2:] == [3, 4]
            assert any(spell.name == "Hushed Brine Lash" for spell in state.party[1].spells)
        else:
            assert visits[:2] == [0, 2]


def test_the_labs_choices_come_from_the_pack():
    controls = controls_of(GAME.scenario(), GAME.rulings(), as_pack(salt_mine()))
    chosen = next(one for one in controls if one.field.name == "adventure")
    assert [(one.value, one.label) for one in chosen.field.choices] == [
        (chosen.value, "The Hushed Workings"),
        ("Down the Salt Mine", "Down the Salt Mine"),
        ("Hushed road home", "Hushed road home"),
    ]


@pytest.mark.parametrize("text", [example(GAME), 'game = "dragon-warriors"\nadventure = "bell"\nrank = 2'])
def test_a_scenario_made_into_a_pack_plays_card_for_card(text):
    plan = read_plan(text, "The scenario", find_game)
    pack = replace(GAME.packs.from_scenario(plan.scenario), rulings=msgspec.to_builtins(plan.rulings))
    assert remarks(pack) == {}
    stories = [
        play_one(trial_of(one, 0), 0, narrating=True)[0].events
        for one in (plan, plan_of_pack(GAME, pack, {}, {}))
    ]
    assert stories[0] == stories[1]


def test_what_was_improvised_is_saved_unhurt_and_corrected():
    table = conftest.Party("sorcerer")
    table.act(HOST, "set_scene", title="The ford")
    table.act(HOST, "write_foe", name="Eel", count=2, hp=9)
    table.act(HOST, "write_foe", name="Pike", offstage=True)
    table.set("foe-2", evasion=9)
    table.act(HOST, "wound", characters=["foe-2", "adventurer-1"], amount=2)
    table.act(HOST, "write_item", name="Net", to="adventurer-1")
    table.act(HOST, "write_spell", name="Frost", common=True)
    table.set(armour=9)
    table.act(HOST, "end_adventure")
    table.act(HOST, "begin", adventure="bell")
    pack = GAME.packs.from_table(table.look(HOST))
    assert remarks(pack) == {}
    assert [(foe.name, foe.hp, foe.evasion) for foe in pack.foes] == [("Pike", 7, 4), ("Eel", 9, 9)]
    assert [(scene.title, scene.foes) for one in pack.adventures for scene in one.scenes] == [
        ("The ford", ["Eel"] * 2)
    ]
    assert [(spell.name, spell.common) for spell in pack.spells] == [("Frost", True)]
    assert [(one.name, one.wounds, one.carries) for one in pack.adventurers] == [("Hero 1", 0, ["Net"])]


@pytest.mark.parametrize("seed", range(3))
def test_a_pack_saved_from_any_table_stands_alone(seed):
    mine, rng = Mine(seed=seed), random.Random(seed)
    mine.act(HOST, "set_scene")
    for _ in range(40):
        take_an_offer(mine, rng)
    pack = GAME.packs.from_table(mine.look(HOST))
    assert pack.adventures[0].title == "Down the Salt Mine, as played"
    assert not [key for key in remarks(pack) if key[0] == "mistake"]


def in_the_mine(**options):
    party = adventurers()
    party.room = replace(party.room, pack=as_pack(salt_mine()))
    return party.sit_down(**options)


def test_a_party_plays_the_mine_with_no_host_and_keeps_its_treasure_where_there_is_no_such_pack():
    party = in_the_mine()
    for seat in party.lent:
        party.set(seat, hp=90, full_hp=90)
    party.act("p1", "take_adventurer", profession="knight", name="Tam", companion=True)
    for _ in range(200):
        for seat in party.lent:
            wanted = party.offers(seat, "choose_way", way=1)
            wanted += [offer for offer in party.offers(seat) if offer.likely]
            if offer := next((offer for offer in wanted if offer.enabled), None):
                party.send(seat, offer.action, offer.defaults, dice=None)
        if party.state.phase == "over":
            break
    assert party.close()[0] == "Aud, Bran and Tam won through “Down the Salt Mine”."
    kept = [(one.coin, one.items, one.spells) for one in party.state.party[:2]]
    assert sum(coin for coin, _, _ in kept) >= 200
    assert party.sit_down().state.planned.title == "Hushed road home"

    party.room = replace(party.room, pack=None)
    party.sit_down()
    assert [(one.coin, one.items, one.spells) for one in party.state.party] == kept
    aud, bran = party.view("p1").party
    assert "Armour Factor 6" in aud.numbers.gear
    assert [spell.terms for spell in bran.spells] == ["wounds for 6, ignoring armour"]
    figures = GAME.characters.figures(party.between, party.at_home("p1"))
    assert "Hushed mail (Armour Factor 6; in use)" in figures["Carries"]


def test_treasure_still_lying_there_goes_home_when_a_table_closes():
    party = in_the_mine(referee=True)
    party.act(HOST, "begin", adventure="planned")
    party.act(HOST, "find_treasure")
    party.close()
    home = sorted(item.name for seat in party.records for item in party.at_home(seat).items)
    assert home == ["Hushed cordial", "Hushed key", "Hushed pick"]


def test_the_manuals_example_is_sound():
    page = Path(__file__).parents[3].joinpath("docs/packs/dragon-warriors.md").read_text("utf-8")
    draft = tomllib.loads(page.split("```toml")[1].split("```")[0])
    del draft["format"], draft["game"]
    assert remarks(draft) == {}


def test_a_packs_notes_are_a_note_in_a_save_and_in_a_scenario_file():
    (state,) = played(as_pack(of_scenes({"notes": "It is deep."})))
    assert msgspec.to_builtins(state)["adventure"]["scenes"][0]["note"] == "It is deep."
    scenario = msgspec.convert({"scenes": [{"title": "Ford", "note": "It is cold."}]}, GAME.scenario)
    pack = msgspec.to_builtins(GAME.packs.from_scenario(scenario))
    assert pack["adventures"][0]["scenes"][0]["notes"] == "It is cold."
