"""What a delve's choices cost: a profession's price, meals, going all out, fighting on, and the dead."""

import pytest

from tests.games.dragon_warriors.conftest import GUARDROOM, Delvers
from tests.support.games import HOST, Bench
from wyrmtable.engine import corrections
from wyrmtable.errors import Illegal
from wyrmtable.games.dragon_warriors.content import PACK

(ROAD,) = PACK.delves
SHRINE = [
    {"label": "Vow", "profession": "knight", "feat": True, "clue": True},
    {"label": "Bleed", "profession": "knight", "wound": 3, "clue": True},
]


def shrines(**deck):
    """Two forks, of places that are all alike."""
    return {"depth": 2, "places": [{"title": title, "approaches": SHRINE} for title in "ABCD"]} | deck


def walk_on(table):
    return table.choose(table.view("p1").scene.ways[0].label)


def put(table, who, **values):
    for name, value in values.items():
        table.amend(corrections.correct, who, name, value)


def charge(**options):
    return Delvers(**options).into("Guardroom").choose("Charge", None)


def test_no_ready_made_profession_has_its_way_for_nothing():
    own = [one for place in ROAD.places for one in place.approaches if one.profession]
    assert own and all(one.feat or one.wound or one.task for one in own)


def test_an_approach_that_spends_a_feat_is_closed_until_a_camp():
    table = walk_on(Delvers(size=1, deck=shrines()))
    assert "Spends Hero 0’s feat, Challenge," in table.way("Vow").price
    table.choose("Vow")
    assert "feat, which is spent" in walk_on(table).way("Vow").reason
    rested = walk_on(Delvers(size=1, deck=shrines())).choose("Vow").choose("Make camp")
    assert walk_on(rested).way("Vow").enabled


def test_a_professions_wound_falls_on_the_halest_of_them_alone():
    table = walk_on(Delvers(size=2, deck=shrines()))
    put(table, "adventurer-1", hp=9)
    assert "Costs Hero 1 3 HP of 11" in table.way("Bleed").price
    assert [one.hp for one in table.choose("Bleed").state.party] == [9, 8]


def test_a_meal_takes_a_supply_and_hunger_takes_all_but_the_last_hp():
    table = Delvers(size=2, deck=shrines(meal_every=1, supplies=1))
    put(table, "adventurer-1", hp=2)
    assert table.delve.meal.startswith("A meal before the next place")
    assert (walk_on(table).delve.supplies, [one.hp for one in table.state.party]) == (0, [2, 11])
    walk_on(table.choose("Pass by"))
    assert ([one.hp for one in table.state.party], table.delve.meal) == ([1, 9], "")


def test_all_out_wounds_for_three_more_and_is_wounded_for_two_more_until_the_next_turn():
    table = charge(size=1, short_handed=False, post={"damage": 3})
    (hero,), (post,) = table.state.party, table.state.foes
    table.act("p1", "all_out", dice=["QH"])
    table.act(HOST, "strike", dice=["QD", *[6] * hero.shield])
    assert (table.state.foes[0].hp, table.state.party[0].hp) == (post.hp - 4 - 3, 11 - 3 - 2)
    table.act("p1", "hold_back")
    table.act(HOST, "strike", dice=["QS", *[6] * hero.shield])
    assert table.state.party[0].hp == 6 - 3


def test_all_out_draws_the_foe_and_is_only_for_a_delve_with_the_ruling(party):
    table = charge(feats=False)
    other = table.state.foes[1].id
    assert (other, "adventurer-1") not in table.state.fight.engaged
    table.send("p1", "all_out", {"character": "adventurer-1", "target": other}, None)
    assert (other, "adventurer-1") in table.state.fight.engaged
    assert not charge(all_out=False).offers("p1", "all_out")
    assert not party("knight").fight().offers("p1", "all_out")


def test_one_tap_finishes_a_decided_fight_and_no_other():
    table = charge(solo=True, size=1, post={"hp": 4, "damage": 1})
    table.act("p1", "fight_on", dice=None)
    assert table.state.fight is None and table.state.party[0].coin == 9
    assert table.state.progress.kings_spent == 0
    with pytest.raises(Illegal, match="not decided"):
        charge(solo=True).send("p1", "fight_on", {"character": "adventurer-1"})
    assert not charge(post={"hp": 9}).offers("p1", "fight_on")


def test_fighting_on_stops_at_half_hp():
    post = {"hp": 5, "attack": 50, "defence": 50, "damage": 1, "weapon_die": 20}
    table = charge(solo=True, size=1, post=post)
    put(table, "adventurer-1", damage=1, hp=6)
    table.act("p1", "fight_on", dice=None)
    assert table.state.party[0].hp == 5 and table.offers("p1", "strike")
    assert "Hero 0 is badly hurt" in table.story("p1")


@pytest.mark.parametrize(
    ("size", "ruling", "numbers"),
    [(4, True, (10, 4)), (3, True, (9, 3)), (2, True, (8, 3)), (1, True, (2, 1)), (1, False, (10, 4))],
)
def test_foes_are_gentler_to_a_small_party(size, ruling, numbers):
    foe = charge(size=size, short_handed=ruling, post={"damage": 4}).state.foes[0]
    assert (foe.attack, foe.damage, foe.magical_attack) == (*numbers, 0)


@pytest.mark.parametrize(
    ("size", "name", "warned"), [(1, "Ysolde", True), (1, "Hrolf", False), (2, "Ysolde", False)]
)
def test_a_frail_adventurer_is_warned_before_delving_alone(size, name, warned):
    table = Bench("dragon-warriors", players=1, solo=True, scenario={"party_size": size})
    choice = next(offer for offer in table.offers("p1") if offer.label == f"Play {name}")
    table.send("p1", choice.action, choice.defaults)
    assert (f"Alone, {name}" in table.offer("p1", "begin", adventure="planned").price) == warned


@pytest.mark.parametrize(("dies", "ending"), [(True, "For Hero 1."), (False, "Hurrah.")])
def test_the_road_and_the_victory_remember_the_dead(dies, ending):
    quest = {"name": "Errand", "title": "Lair", "victory": "Hurrah.", "mourned": "For {name}."}
    table = Delvers(deck=shrines(quests=[quest], absences=["No {name}."]))
    table.state.party[1].dead = dies
    for _ in range(5):
        if table.state.phase == "adventure":
            walk_on(table)
    if table.state.phase == "adventure":
        table.act(HOST, "end_adventure", outcome="victory")
    story = table.story("p1")
    assert ending in story and ("Hurrah." in story) != dies
    # Of three arrivals, the first and the third.
    assert story.count("No Hero 1.") == (2 if dies else 0)
    table.state.planned = table.room.pack.delves[0].undealt
    table.act(HOST, "begin", adventure="planned")
    assert walk_on(table).story("p1").count("No Hero 1.") == story.count("No Hero 1.")


def test_a_death_silences_the_jokes_of_its_fight_and_of_the_next_camp():
    lines = {"falls": ["goes pop."], "camps": ["Ha."], "laments": ["Alas, {name}."], "vigils": ["To {name}."]}
    table = charge(deck=lines | {"places": [GUARDROOM | {"won": "What fun."}]})
    table.act(HOST, "wound", characters=["adventurer-2"], amount=20)
    table.act(HOST, "judge_death", dies=True)
    table.act(HOST, "wound", characters=[foe.id for foe in table.state.foes], amount=30)
    story = table.choose("Make camp").story("p1")
    assert "Alas, Hero 1." in story and "To Hero 1." in story
    assert not [joke for joke in ("goes pop", "Ha.", "What fun") if joke in story]
