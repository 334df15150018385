"""Prepared fights: what is hidden, how it comes on, and what a table gives back."""

import msgspec
import pytest

from tests.games.reign.conftest import ANN, BO, Arena
from tests.support.encounters import findings, own_pack
from tests.support.fights import Fight, Home
from tests.support.games import HOST, WATCHER
from tests.support.random_play import attempt
from wyrmtable.analysis.simulation import play_one, trial_of
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.formats.scenarios import example, plan_of_pack, read_plan
from wyrmtable.games import find_game
from wyrmtable.games.reign.rules import prepared

GAME = find_game("reign")
SALT = own_pack(__file__)
PACK = read(GAME.packs.kind, SALT, "The pack")
PICTURE = "ab" * 16


def sides(t):
    return {t.state.name(who.id): who.side for who in t.state.fight.ladder}


def axle(**options):
    t = Arena(**{"pack": PACK} | options)
    t.act(ANN, "claim")
    t.do("Edda", "set_orders", rolls="auto")
    return t


@pytest.mark.parametrize("pack", [PACK, GAME.packs.new(), GAME.packs.ready_made])
def test_sound_packs_have_nothing_to_mend(pack):
    assert findings(GAME, pack, "mistake") == findings(GAME, pack, "warning") == []


@pytest.mark.parametrize("solo", [False, True])
def test_players_learn_nothing_of_what_is_still_to_come(solo):
    t = axle(solo=solo)
    assert sides(t) == ({"Edda": "first"} if solo else {"Edda": "first", "Carter": "second"})
    assert t.view(ANN).scene.text == "A cart blocks the causeway."
    for seat in (ANN, BO, WATCHER):
        assert b"Hushed" not in t.received(seat) + msgspec.json.encode(t.offers(seat))
    for action, name in (("add_foe", "template"), ("bring_fight", "fight")):
        guesses = ("Hushed knife", "Hushed marsh", "Nobody")
        (refusal,) = {attempt(t, ANN, action, {name: guess}) for guess in guesses}
        assert "Hushed" not in refusal
    assert attempt(t, ANN, "bring_group", {"group": "2"}) == attempt(t, ANN, "bring_group", {"group": "9"})


def test_staff_read_their_note_and_are_offered_all_that_is_prepared():
    t = axle()
    assert t.view(HOST).scene.notes == "Hushed: the axle was sawn."
    labels = [offer.label for offer in t.offers(HOST, "bring_group")]
    assert labels == ["Spring the Ambush: Hushed knife ×2", "Bring on Hushed mastiff"]
    assert len(t.offers(HOST, "bring_fight")) == 3
    t.act(HOST, "add_foe", template="Hushed reeve")
    assert t.health("Hushed reeve") == (6, 6)


def test_each_ambusher_rolls_stealth_against_awareness_and_all_strike_before_their_victim():
    t = axle()
    t.act(HOST, "bring_group", [10, 11, 15, 2], group="2")
    # Stealth 3 against Awareness 2, less 1 for the ground.
    assert t.totals()[:2] == [[13, 12], [18, 3]]
    assert [t.state.name(who) for who in t.state.fight.free] == ["Wet Hushed knife", "Hushed knife", "Edda"]
    assert t.sheet("Hushed knife", ANN).skills is None
    assert not t.last.undoable
    with pytest.raises(Illegal, match="not waiting"):
        t.send(HOST, "bring_group", {"group": "2"})


def test_an_ambush_that_only_ties_gives_no_free_round():
    t = axle()
    t.act(HOST, "bring_group", [10, 12, 1, 20], group="2")
    assert t.state.fight.free == []


def test_the_leader_uses_foresight_for_the_ambushers():
    t = axle()
    t.act(HOST, "bring_group", [1, 20, 1, 20], group="2")
    t.do("Hushed knife", "roll_initiative", [10])
    # Awareness 1 and Tactics 3 with no die, and 10 with the leader's Tactics.
    assert dict(t.ladder()).items() >= {"Carter": 4, "Hushed knife": 13}.items()


def test_a_reserve_waits_for_staff_and_then_acts_from_the_next_round():
    t = axle().start("Edda")
    for name in ("Edda", "Carter", "Edda"):
        t.do(name, "defense")
    assert "Hushed mastiff" not in sides(t)
    assert t.offer(HOST, "bring_group", group="3").likely
    t.act(HOST, "bring_group", group="3")
    t.do("Carter", "defense")
    assert (t.state.fight.round, t.turn, t.sheet("Hushed mastiff").beast) == (3, "Edda", True)


def test_another_fight_replaces_the_foes_and_keeps_the_players():
    t = axle()
    t.act(HOST, "bring_fight", fight="Hushed reckoning")
    assert sides(t) == {"Edda": "first", "Hushed reeve": "second", "Guard": "first"}
    assert not t.offers(HOST, "bring_group")
    assert [side.uncertain for side in t.view(ANN).sides] == [False, False]
    t.act(ANN, "begin_fight")
    assert t.turn == "Hushed reeve"


def test_players_take_the_packs_fighters_and_then_the_ready_made():
    t = axle()
    assert [one.value for one in t.offer(BO, "take_fighter").choices["name"]] == ["Piers"]
    t.act(BO, "take_fighter")
    t.act(ANN, "take_fighter", name="Cass")
    assert sides(t).keys() == {"Edda", "Carter", "Piers", "Cass"}


def test_a_duel_leaves_the_ambush_in_place():
    t = axle()
    t.do("Edda", "challenge", target="Carter")
    assert not t.offers(HOST, "bring_group")
    t.do("Carter", "stand_aside")
    assert len(t.offers(HOST, "bring_group")) == 2


def test_alone_the_autopilot_springs_an_ambush_without_asking_for_its_dice():
    t = Arena(pack=PACK, solo=True, scenario={"fight": "Hushed marsh"})
    assert not t.offer(ANN, "take_fighter").reason
    t.act(ANN, "take_fighter", name="Piers")
    t.act(ANN, "begin_fight", [9], entered=[])
    assert t.view(ANN).open_roll.roll.total == 12


def test_alone_a_hidden_skill_is_not_told_by_the_offer_to_place_its_owner():
    t = axle(solo=True)
    t.amend(lambda _, play: prepared.bring_on(play, "1"), seat=ANN)
    t.state.fighters[t.id("Carter")].veiled = True
    t.act(ANN, "add_foe")
    t.act(ANN, "stand_aside", character=t.id("Carter"))
    t.act(ANN, "begin_fight", None)
    t.act(ANN, "roll_initiative", None)
    assert t.offer(ANN, "join_fight", character=t.id("Carter")).hint == "Acts from the next round."


def test_alone_the_next_fight_follows():
    t = axle(solo=True)
    t.act(ANN, "begin_fight", None)
    for _ in range(200):
        if t.state.fight.stage == "over":
            break
        offer = next(
            one for one in t.offers(ANN) if one.likely and one.enabled and one.action != "take_fighter"
        )
        t.send(ANN, offer.action, offer.defaults, dice=None)
    assert t.state.fight.stage == "over"
    assert "For the salt!" in t.story(ANN)
    t.act(ANN, "new_fight")
    assert t.view(ANN).title == "Hushed reckoning"
    assert "Carter" not in sides(t)


def test_a_forecast_brings_on_everyone_at_their_cue():
    trial = trial_of(plan_of_pack(GAME, PACK, {"health": 20, "relentless": True}, {}), 1)
    state = play_one(trial, 0)[0].state
    came = [(state.fighters[who.id].template, who.lurked, who.came) for who in state.fight.ladder]
    knife = ("Hushed knife", True, 0)
    assert sorted(came) == [("", False, 0), ("Carter", False, 0), knife, knife, ("Hushed mastiff", False, 2)]


def test_a_portrait_is_shown_only_once_its_foe_is():
    foes = [foe | {"portrait": PICTURE} if foe["name"] == "Hushed mastiff" else foe for foe in SALT["foes"]]
    t = axle(pack=SALT | {"foes": foes})
    assert PICTURE.encode() not in t.received(ANN)
    t.act(HOST, "bring_group", group="3")
    assert [one.name for one in t.seen(ANN).cast if one.portrait == PICTURE] == ["Hushed mastiff"]


@pytest.fixture
def home():
    home = Home("reign")
    home.add("Aldric", fighting=3, awareness=2)
    return home


def test_a_campaigns_ambush_is_laid_around_its_members(home):
    fight = Fight(home, ("Aldric", "ann", 1), staffed=True, pack=PACK, scenario={"fight": "The broken axle"})
    assert sides(fight) == {"Aldric": "first", "Carter": "second"}
    assert b"Hushed" not in fight.received("ann")
    fight.act(HOST, "bring_group", [20, 1, 1, 20], group="2")
    assert fight.state.fight.of(fight["Aldric"].id).surprised
    assert [one.name for one in fight.state.characters if fight.lending.goes_home(one)] == ["Aldric"]


def test_a_campaign_with_no_staff_goes_on_to_the_packs_next_fight(home):
    fight = Fight(home, ("Aldric", "ann", 1), pack=PACK, memo={"played": "Hushed reckoning"})
    assert sides(fight) == {"Aldric": "first", "Hushed knife": "second"}
    fight.do("Aldric", "roll_initiative", None)
    assert fight.lending.memo(fight.look(WATCHER), {}) == {"played": "Hushed marsh"}
    assert sides(Fight(home, ("Aldric", "ann", 1), pack=PACK, staffed=True)) == {"Aldric": "first"}


def test_a_table_gives_back_its_fight_as_it_began():
    t = Arena()
    t.add("Aldric", ANN, fighting=2)
    t.act(HOST, "create_fighter", sheet={"name": "Shade", "stealth": 4}, npc=True, offstage=True)
    t.do("Shade", "lie_in_wait")
    for _ in range(2):
        t.act(HOST, "add_foe")
    t.act(HOST, "set_ground", terrain="both", title="The Ford")
    t.start("Bandit")
    t.act(HOST, "set_ground", terrain="none", title="The Ford")
    t.act(HOST, "add_foe", template="Bear")
    t.act(HOST, "set_health", character=t.id("Bandit"), health=1)
    pack = GAME.packs.from_table(t.look(HOST))
    (fight,) = pack.fights
    assert (fight.title, fight.terrain, fight.first_strike, fight.party) == (
        "The Ford",
        "both",
        "foes",
        ["Aldric"],
    )
    groups = [(one.foe, one.count, one.entrance) for one in fight.groups]
    assert groups == [("Bandit", 2, "open"), ("Bear", 1, "reserve"), ("Shade", 1, "ambush")]
    assert [(foe.name, foe.wounds) for foe in pack.foes] == [("Bandit", 0), ("Bear", 0), ("Shade", 0)]
    assert findings(GAME, pack, "mistake") == []


def test_a_prepared_fight_comes_back_whole_from_the_middle_of_its_ambush():
    t = axle()
    t.do("Edda", "set_orders", rolls="ask")
    t.act(HOST, "bring_group", [10], group="2")
    (fight,) = GAME.packs.from_table(t.look(HOST)).fights
    assert sum(group.count for group in fight.groups if group.entrance == "ambush") == 2
    assert (fight.notes, fight.groups[0]) == (PACK.fights[0].notes, PACK.fights[0].groups[0])


def test_a_scenario_file_plays_the_same_as_a_pack():
    plan = read_plan(example(GAME), "The example", find_game)
    pack = GAME.packs.from_scenario(plan.scenario)
    packed = plan_of_pack(GAME, pack, {}, msgspec.to_builtins(plan.rulings))
    for run in range(5):
        results = [GAME.result(play_one(trial_of(one, 3), run)[0].state) for one in (plan, packed)]
        del results[1].figures["A fighter is felled or taken"]
    assert results[0] == results[1]


@pytest.mark.parametrize(
    ("fight", "level", "path", "words"),
    [
        ({"groups": [{"foe": "Ghost"}]}, "mistake", ("groups", 0, "foe"), "no foe called “Ghost”"),
        ({"groups": [{"foe": "Carter", "entrance": "reserve"}]}, "mistake", ("groups",), "needs a foe"),
        ({"groups": [{"foe": "Carter", "count": 12}] * 2}, "mistake", ("groups",), "This has 25"),
        ({"party": ["Nobody"]}, "mistake", ("party", 0), "no fighter called"),
        ({"groups": [{"foe": "Carter", "foresight": True}]}, "warning", ("groups", 0, "foresight"), "allies"),
    ],
)
def test_a_fault_in_a_fight_is_shown_at_its_field(fight, level, path, words):
    ((where, text),) = findings(
        GAME, SALT | {"fights": [{"title": "A", "groups": [{"foe": "Guard"}]} | fight]}, level
    )
    assert (where, words in text) == (("fights", 0, *path), True)


def test_a_sheets_figures_and_mistakes_follow_the_rules():
    figures = [text for path, text in findings(GAME, PACK, "figure") if path == ("foes", 3)]
    assert figures == ["Health 6", "Attack +5", "Defence +5", "Initiative −2", "Ambush 0"]
    foes = [{"name": "A", "modifiers": "sly"}, {"name": "B", "wounds": 1}, {"name": "b"}]
    paths = {path for path, _ in findings(GAME, {"foes": foes}, "mistake")}
    assert paths == {("foes", 0, "modifiers"), ("foes", 1, "wounds"), ("foes", 2, "name")}


def test_an_unknown_fight_is_refused_with_the_nearest():
    with pytest.raises(Malformed, match="The toll"):
        Arena(scenario={"fight": "The tol"})
