"""Prepared battles: what is hidden, how it comes on, and what a table gives back."""

import msgspec
import pytest

from tests.games.war_and_dragons.conftest import ARMY, War
from tests.support.encounters import findings, own_pack
from tests.support.fights import Fight, Home
from tests.support.games import HOST, WATCHER, Bench
from tests.support.random_play import attempt
from wyrmtable.analysis.simulation import play_one, trial_of
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.formats.scenarios import adjusted, example, plan_of_pack, read_plan, ready_made
from wyrmtable.games import find_game

GAME = find_game("war-and-dragons")
SALT = own_pack(__file__)
PACK = read(GAME.packs.kind, SALT, "The pack")


def hosts(t):
    return [[force.name for force in t.state.host(side)] for side in (1, 2)]


def named(t, name):
    return next(force for force in t.state.forces if force.name == name)


def causeway(**options):
    t = Bench(GAME.id, **{"pack": PACK} | options)
    t.act("p1", "claim", character=named(t, "Edda").id)
    return t


@pytest.mark.parametrize("pack", [PACK, GAME.packs.new(), GAME.packs.ready_made])
def test_sound_packs_have_nothing_to_mend(pack):
    assert findings(GAME, pack, "mistake") == findings(GAME, pack, "warning") == []


@pytest.mark.parametrize("solo", [False, True])
def test_players_learn_nothing_of_what_is_still_to_come(solo):
    t = Bench(GAME.id, pack=PACK, solo=solo)
    assert hosts(t) == [["Edda"], ["The Abbot"]]
    for seat in ("p1", WATCHER):
        assert b"Hushed" not in t.received(seat) + msgspec.json.encode(t.offers(seat))
    guesses = ("Hushed rider", "Hushed siege", "Nobody")
    for action, name, rest in (("take_force", "name", {"side": 1}), ("choose_battle", "battle", {})):
        (refusal,) = {attempt(t, "p1", action, {name: guess} | rest) for guess in guesses}
        assert "Hushed" not in refusal
    assert [choice.value for choice in t.offer("p1", "take_force").choices["name"]] == ["Piers"]


def test_a_battle_changes_its_forces_and_its_order():
    t = causeway()
    abbot = named(t, "The Abbot")
    assert (abbot.men, abbot.scorpions) == (1000, False)
    assert [force.place for host in t.view("p1").hosts for force in host.forces] == [2, 1]
    assert (t.view(HOST).scene.notes, t.view("p1").scene.notes) == ("Hushed: it turns at noon.", "")


def test_a_prepared_defence_negates_a_hit_and_a_prepared_front_can_be_opened():
    t = causeway()
    t.act(HOST, "begin_battle")
    t.act(HOST, "open_front")
    t.act("p1", "give_order", order="attack", target=named(t, "The Abbot").id, favor=False)
    # 4d6, less one for the second front.
    t.act(HOST, "resolve_round", [5, 5, 5], stepwise=False)
    t.act(HOST, "call_defence")
    assert (named(t, "The Abbot").morale_lost, named(t, "The Abbot").defence_used) == (0, True)


def test_a_reserve_comes_once_when_staff_bring_it_on_with_its_portrait():
    picture = "ab" * 16
    forces = [one | {"portrait": picture} if one["name"] == "Hushed rider" else one for one in SALT["forces"]]
    t = causeway(pack=SALT | {"forces": forces})
    t.act(HOST, "begin_battle")
    assert not t.offer(HOST, "bring_reserve").likely
    t.act(HOST, "resolve_round", stepwise=False)
    assert t.offer(HOST, "bring_reserve").likely
    assert picture.encode() not in t.received("p1")
    t.act(HOST, "bring_reserve")
    assert (named(t, "Hushed rider").dragon_health, t.last.undoable) == (3, False)
    assert [one.name for one in t.seen("p1").cast if one.portrait] == ["Hushed rider"]
    with pytest.raises(Illegal, match="not waiting"):
        t.send(HOST, "bring_reserve", {"reserve": "3"})


def test_staff_bring_on_any_force_or_another_battle_around_the_players():
    t = causeway()
    t.act(HOST, "take_force", name="Hushed rider", side=1)
    edda = named(t, "Edda").id
    t.act(HOST, "bring_battle", battle="Hushed siege")
    assert hosts(t) == [["Edda", "Ser Odo"], ["Hushed levy", "Hushed levy 2"]]
    assert (t.state.control, t.state.preparations, t.state.reserves) == ({edda: "p1"}, [], {})


def test_alone_the_reserve_comes_at_its_cue_and_the_next_battle_follows():
    t = causeway(solo=True, players=1)
    t.act("p1", "begin_battle", None)
    for _ in range(200):
        if t.state.stage == "over":
            break
        assert ("Hushed rider" in hosts(t)[1]) == (t.state.round >= 2)
        offer = next(one for one in t.offers("p1") if one.likely and one.enabled)
        t.send("p1", offer.action, offer.defaults, dice=None)
    assert t.state.stage == "over"
    assert "Salt for Edda!" in t.story("p1")
    t.act("p1", "new_battle", None)
    assert t.view("p1").title == "Hushed siege"


@pytest.fixture
def home():
    home = Home(GAME.id)
    home.add("Abe", **ARMY)
    home.add("Zoe", **ARMY)
    return home


def test_a_campaigns_battle_is_laid_around_its_members(home):
    fight = Fight(home, ("Abe", "ann", 1), staffed=True, pack=PACK, scenario={"battle": "The causeway"})
    assert hosts(fight) == [["Abe"], ["The Abbot"]]
    assert (fight.view("ann").title, fight.view("ann").hosts[1].name) == ("The causeway", "The Abbey")
    assert [one.target for one in fight.state.preparations] == ["", fight["Abe"].id]
    assert b"Hushed" not in fight.received("ann")
    fight.act(HOST, "bring_battle", battle="Hushed siege")
    assert hosts(fight) == [["Abe"], ["Hushed levy", "Hushed levy 2"]]


def test_a_member_takes_over_what_their_side_had_prepared(home):
    fight = Fight(home, ("Abe", "ann", 1), ("Zoe", "bo", 2), pack=PACK, scenario={"battle": "The causeway"})
    assert hosts(fight) == [["Abe"], ["Zoe"]]
    assert b"Hushed sluices" in fight.received("bo")
    assert b"Hushed" not in fight.received("ann")


def test_a_campaign_with_no_staff_goes_on_to_the_packs_next_battle(home):
    fight = Fight(home, ("Abe", "ann", 1), pack=PACK, memo={"played": "The causeway"})
    assert hosts(fight) == [["Abe"], ["Hushed levy", "Hushed levy 2"]]
    fight.do("Abe", "give_order", None, order="hold")
    assert fight.lending.memo(fight.look(WATCHER), {}) == {"played": "Hushed siege"}


def test_a_table_gives_back_its_battle_as_it_began():
    t = War("Abe Zoe", defended=["Zoe"], Abe={"favors": 1})
    t.order("Abe", "Zoe", favor=True)
    t.round(*[3] * 8)
    t.act("p2", "call_defence")
    t.act(HOST, "take_force", name="Wren", side=2)
    assert t["Abe"].favors == 0
    pack = GAME.packs.from_table(t.look(HOST))
    assert [(one.name, one.favors) for one in pack.forces] == [("Abe", 1), ("Zoe", 0), ("Wren", 1)]
    _, zoe, wren = pack.battles[0].forces
    assert [(one.kind, one.story) for one in zoe.preparations] == [("defence", "A hidden ditch")]
    assert (zoe.reserve, wren.reserve, wren.round, wren.side) == (False, True, 2, 2)
    assert findings(GAME, pack, "mistake") == []


@pytest.mark.parametrize("layout", [None, {"battle": "armies", "first_men": 900, "prepared_defence": "both"}])
def test_a_scenario_plays_the_same_as_a_pack(layout):
    plan = adjusted(ready_made(GAME), {}, layout) if layout else read_plan(example(GAME), "It", find_game)
    packed = plan_of_pack(
        GAME, GAME.packs.from_scenario(plan.scenario), {}, msgspec.to_builtins(plan.rulings)
    )
    for run in range(5):
        stories = [play_one(trial_of(one, 3), run, narrating=True)[0].events for one in (plan, packed)]
        assert stories[0] == stories[1]


ENEMY = {"force": "The Abbot", "side": 2}


@pytest.mark.parametrize(
    ("first", "level", "path", "words"),
    [
        ([{"force": "Ghost"}], "mistake", (0, "force"), "no force called “Ghost”"),
        ([{"force": "Edda", "reserve": True}], "mistake", (), "The Red Host needs a force"),
        ([{"force": "Edda", "count": 12}] * 2, "mistake", (), "this has 25"),
        (
            [{"force": "Edda", "preparations": [{"kind": "front"}]}],
            "mistake",
            (0, "preparations", 0, "target"),
            "army",
        ),
        ([{"force": "Edda", "preparations": [{}]}] * 2, "warning", (1, "preparations", 0), "do not add up"),
        ([{"force": "Hushed levy"}, {"force": "Piers", "side": 2}], "warning", (), "no scorpions"),
    ],
)
def test_a_fault_in_a_battle_is_shown_at_its_field(first, level, path, words):
    ((where, text),) = findings(GAME, SALT | {"battles": [{"title": "A", "forces": [*first, ENEMY]}]}, level)
    assert (where, words in text) == (("battles", 0, "forces", *path), True)


def test_figures_and_caps_follow_the_packs_rulings():
    pack = SALT | {"rulings": {"men_per_morale": 250}}
    figures = [text for path, text in findings(GAME, pack, "figure") if path == ("battles", 0, "forces", 1)]
    assert figures == ["Attack 4d6", "Defence 14", "Morale 4"]
    giant = {"forces": [{"name": "Giant", "strength": 12}]}
    assert [path for path, _ in findings(GAME, giant, "mistake")] == [("forces", 0, "strength")]


def test_an_unknown_battle_is_refused_with_the_nearest():
    with pytest.raises(Malformed, match="armies"):
        Bench(GAME.id, scenario={"battle": "armys"})
