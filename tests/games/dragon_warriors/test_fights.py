import pytest

from tests.support.games import HOST
from wyrmtable.errors import Illegal


@pytest.mark.parametrize(("card", "hp"), [("9D", 25), ("10D", 30), ("AC", 30), ("JH", 30)])
def test_a_blow_hits_when_card_and_defence_do_not_pass_attack(party, card, hp):
    table = party("knight").fight()
    table.act("p1", "strike", dice=[card])
    assert table.foe.hp == hp


def test_attack_no_better_than_defence_hits_only_on_a_queen(party):
    assert party("sorcerer").fight(defence=9).offer("p1", "strike").odds["wound"] == "1/12"


@pytest.mark.parametrize(
    ("strength", "shield", "dice", "wound"),
    [
        (12, False, ["2D", 4], 0),
        (12, False, ["2D", 5], 4),
        (15, False, ["2D", 4], 0),
        (17, False, ["2D", 4], 5),
        (19, False, ["2D", 3], 6),
        (12, False, ["QD"], 4),
        (12, True, ["QD", 1], 0),
        (12, True, ["2D", 2, 5], 4),
    ],
)
def test_a_sword_must_pass_the_shield_and_beat_chain(party, strength, shield, dice, wound):
    table = party("plain").fight(armour=4)
    table.set(strength=strength)
    table.set("foe-1", shield=shield)
    table.act("p1", "strike", dice=dice)
    assert 30 - table.foe.hp == wound


@pytest.mark.parametrize(("armour", "wound"), [(5, 2), (12, 1)])
def test_with_no_dice_armour_takes_half_its_factor_off(party, armour, wound):
    table = party("plain", no_dice=True).fight(armour=armour)
    table.act("p1", "strike", dice=["2D"])
    assert 30 - table.foe.hp == wound


def test_the_wound_waits_for_the_answer_about_a_king(party):
    table = party("plain").fight()
    table.act("p1", "strike", dice=["KH", "9C"])
    assert (table.foe.hp, table.offers(HOST, "strike")) == (30, [])
    table.act("p1", "redraw", dice=["2D"])
    assert table.foe.hp == 26


def test_the_quickest_acts_first_and_adventurers_win_ties(party):
    assert party("sorcerer", "knight").fight(reflexes=13).state.fight.order == [
        "adventurer-2",
        "foe-1",
        "adventurer-1",
    ]


@pytest.mark.parametrize("free", [False, True])
def test_only_free_order_lets_the_slow_go_first(party, free):
    assert bool(party("sorcerer", "knight", free_order=free).fight().offers("p1", "strike")) == free


def test_defence_is_split_among_three_and_a_fourth_faces_none(party):
    def shares(table):
        return [attacker.share for attacker in table.view("p1").party[0].attackers]

    table = party("knight").fight(count=4)
    assert shares(table) == [4, 2, 2, 0]
    with pytest.raises(Illegal, match="exactly 8"):
        table.act("p1", "split_defence", shares=[8, 8, 8])
    table.act("p1", "split_defence", shares=[0, 8, 0])
    table.act("p1", "hold_back")
    table.act(HOST, "strike", dice=["AS", 6])
    table.act(HOST, "strike", dice=["4D"])
    assert (shares(table), table.hero.hp) == ([0, 8, 0, 0], 10)
    assert shares(party("knight", full_defence=True).fight(count=4)) == [8] * 4


def test_a_foe_s_king_is_discarded(party):
    table = party("plain").fight(reflexes=20)
    table.act(HOST, "strike", dice=["KH", "JD"])
    assert (table.deck.held, table.deck.discards) == ({}, ["KH", "JD"])


@pytest.mark.parametrize(("card", "hp"), [("2D", 27), ("3D", 30)])
def test_a_missile_ignores_defence_and_strength_but_not_range_speed_or_light(party, card, hp):
    table = party("plain", "knight")
    table.set(defence=20)
    table.act("p2", "equip", missile="sling")
    table.fight(defence=20)
    table.set("foe-1", small=True)
    table.act(HOST, "set_shooting", range="medium", moving="fast", poor_light=True)
    table.act("p2", "shoot", dice=[card])
    assert table.foe.hp == hp


def test_nobody_shoots_with_an_enemy_on_them(party):
    table = party("knight")
    table.act("p1", "equip", missile="bow")
    assert "too close" in table.fight().offer("p1", "shoot").reason


@pytest.mark.parametrize(("card", "hp"), [("5S", 20), ("6S", 30)])
def test_a_sorcerer_pays_a_spell_s_level_whether_or_not_it_is_resisted(party, card, hp):
    table = party("sorcerer").fight()
    table.act("p1", "cast", spell="Skyfire", dice=[card])
    table.act(HOST, "hold_back")
    assert (table.foe.hp, table.hero.magic_points) == (hp, 1)
    assert not table.offer("p1", "cast", spell="Skyfire").enabled


@pytest.mark.parametrize(("card", "spent"), [("3S", False), ("4S", True)])
def test_a_mystic_risks_fatigue_until_dawn(party, card, spent):
    table = party("mystic")
    table.set(hp=1)
    table.act("p1", "cast", spell="Knit Flesh", dice=[card])
    assert (table.hero.hp, table.offer("p1", "cast").enabled) == (4, not spent)
    table.send(HOST, "dawn", {})
    assert table.offer("p1", "cast").enabled


def test_leaden_limbs_costs_turns_and_a_ward_ends_with_the_fight(party):
    table = party("sorcerer").fight()
    table.act("p1", "cast", spell="Leaden Limbs", dice=["2D"])
    table.act("p1", "cast", spell="Thorn Mantle")
    assert (table.state.fight.round, table.view("p1").party[0].attackers[0].share) == (3, 6)
    table.act(HOST, "end_fight")
    assert table.hero.guard == 3


def test_the_host_applies_a_spell_that_the_caster_invents(party):
    table = party("sorcerer").fight()
    table.act("p1", "improvise", effect="a rain of frogs", level=2, target="foe-1", dice=["2D"])
    table.act(HOST, "apply_spell", hp=-2)
    assert (table.foe.hp, table.hero.magic_points) == (28, 2)


@pytest.mark.parametrize(("card", "hp"), [("7D", 10), ("8D", 13)])
def test_a_hazard_strikes_on_speed_less_evasion(party, card, hp):
    table = party("knight")
    table.act(HOST, "hazard", speed=12, damage=3, dice=[card])
    assert table.hero.hp == hp


@pytest.mark.parametrize(("card", "verdict"), [("8D", "Success"), ("9D", "Failure")])
def test_sneaking_is_stealth_less_perception(party, card, verdict):
    table = party("knight")
    table.act(HOST, "write_foe")
    table.act(HOST, "ask_sneak")
    table.act("p1", "draw", dice=[card])
    assert table.verdict == verdict


@pytest.mark.parametrize(("card", "escapes"), [("3S", True), ("4S", False)])
def test_fleeing_is_a_reflexes_task(party, card, escapes):
    table = party("knight").fight()
    table.act("p1", "flee", dice=[card])
    assert (table.state.fight is None) == escapes


def test_a_hidden_foe_shows_no_odds_arithmetic_or_notes_until_revealed(party):
    table = party("knight").fight(revealed=False, defence=7, armour=3, notes="the marker")
    assert table.offer("p1", "strike").odds is None
    table.act("p1", "strike", entered=["2D"], dice=[8])
    table.act(HOST, "hold_back")
    assert all(secret not in table.story("p1") for secret in ("25", "the marker"))
    assert all(secret not in table.received("p1") for secret in (b'"label":"DEFENCE"', b"Armour Factor 3"))
    table.act(HOST, "reveal_foe")
    assert table.offer("p1", "strike").odds["miss"] == "30/47"
    assert b"the marker" not in table.received("p1")
