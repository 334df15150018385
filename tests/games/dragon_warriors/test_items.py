"""Coin, items and spell cards."""

from fractions import Fraction

import msgspec
import pytest

from tests.games.dragon_warriors.conftest import Mine, Party
from tests.support.games import HOST, WATCHER
from wyrmtable.engine import corrections
from wyrmtable.engine.characters.paper import filled_sheets
from wyrmtable.errors import Forbidden, Illegal

FIRST, SECOND = "adventurer-1", "adventurer-2"


def holding(*kinds, **item):
    table = Party(*kinds)
    table.act(HOST, "write_item", **{"name": "Thing", "to": FIRST} | item)
    return table


def chance(table, action, outcome):
    return Fraction(table.offer("p1", action).odds[outcome])


def test_found_coin_is_shared_at_once_and_items_wait_to_be_taken():
    mine = Mine().climb_down()
    assert [one.coin for one in mine.state.party] == [5 + 13, 14, 13]
    assert [item.name for item in mine.view(WATCHER).found] == ["Hushed key", "Hushed pick", "Hushed cordial"]
    mine.act("p2", "take_item", character=SECOND, item="Hushed cordial")
    with pytest.raises(Illegal, match="no longer there"):
        mine.send("p1", "take_item", {"character": FIRST, "item": "Hushed cordial"})


def test_what_is_left_goes_to_whoever_gains_most_and_what_was_dropped_is_lost():
    mine = Mine()
    mine.act(HOST, "go_to_scene", scene=3)
    mine.act(HOST, "play_scene")
    mine.act("p1", "drop_item", item="Coil of rope")
    mine.act(HOST, "next_scene")
    assert [spell.name for spell in mine["Wenna"].spells] == ["Hushed Brine Lash"]
    assert {"Hushed buckler", "Hushed mail"} <= set(mine.carried("Osric"))
    assert sum(len(one.items) for one in mine.state.party) == 5
    assert "Left behind: Coil of rope." in mine.story("p1")


def test_a_weapon_and_its_bonus_are_in_the_odds_and_the_wound():
    """ATTACK 13 + 2 against DEFENCE 5 needs 10: 20 cards, and four Queens. A d12 beats 3 nine times."""
    table = holding("plain", kind="weapon", die=12, damage=7, bonus=2).fight(armour=3)
    assert chance(table, "strike", "wound") == Fraction(4, 48) + Fraction(20, 48) * Fraction(9, 12)
    table.act("p1", "strike", dice=["10H", 4])
    assert table.foe.hp == 30 - 7


def test_armour_and_a_shield_are_in_the_foes_odds():
    """ATTACK 11 against DEFENCE 7 + 1 needs 3: four Queens and six cards. A d6 beats 5 once."""
    table = holding("plain", kind="armour", armour=5, score="defence", bonus=1)
    table.act(HOST, "grant_item", item="Limewood shield", to=FIRST)
    wound = Fraction(table.fight(reflexes=20).offer(HOST, "strike").odds["wound"])
    assert wound == Fraction(5, 6) * (Fraction(4, 48) + Fraction(6, 48) * Fraction(1, 6))


def test_a_charm_counts_in_a_draw_only_while_it_is_worn():
    table = holding("plain", kind="charm", score="reflexes", bonus=3)
    assert table.draw("5S") == "Success"
    table.act("p1", "ready_item", ready=False)
    assert (table.draw("5C"), table.hero.reflexes) == ("Failure", 12)


def test_a_missile_weapon_lets_anyone_shoot():
    table = holding("plain", kind="missile", damage=6)
    table.act(HOST, "write_foe", hp=30, reflexes=1, revealed=True)
    table.act(HOST, "begin_fight", range="long")
    table.act("p1", "shoot", dice=["2H"])
    assert table.foe.hp == 24


def test_a_weapon_for_both_hands_leaves_none_for_a_shield():
    table = holding("plain", kind="weapon", damage=9, two_handed=True)
    table.act(HOST, "grant_item", item="Limewood shield", to=FIRST)
    assert (
        table.offer("p1", "ready_item", item="Limewood shield").reason == "Hero 1’s weapon takes both hands."
    )


def test_a_charm_gives_no_magic_to_a_knight():
    table = holding("plain", kind="charm", score="magical_attack", bonus=5)
    table.act("p1", "ready_item")
    assert "magical_attack" not in table.view("p1").party[0].numbers.scores


def test_a_potion_wakes_a_friend_takes_the_turn_and_runs_out():
    table = holding("knight", "plain", kind="potion", amount=5, charges=2)
    table.set(SECOND, hp=-1)
    table.fight().act("p1", "use_item", target=SECOND)
    assert (table.state.party[1].hp, table.hero.items[0].charges, table.state.fight.acted) == (4, 1, [FIRST])
    table.act(HOST, "end_fight")
    table.act("p1", "use_item", target=SECOND)
    assert (table.state.party[1].hp, table.hero.items) == (9, [])


def test_a_scroll_needs_a_caster_and_costs_no_magic():
    scroll = {"kind": "scroll", "effect": "wound", "amount": 9}
    assert (
        holding("plain", **scroll).fight().offer("p1", "use_item").reason
        == "Only a caster can read a scroll."
    )
    table = holding("mystic", **scroll).fight()
    assert chance(table, "use_item", "success") == Fraction(2 * (14 - 3) + 4, 48)
    table.act("p1", "use_item", dice=["AS"])
    assert (table.foe.hp, table.hero.fatigued, table.hero.items) == (21, False, [])


def test_the_host_says_what_an_odd_item_does():
    table = holding("plain", kind="told", charges=0)
    table.act("p1", "use_item")
    table.act(HOST, "apply_spell", words="It bites.", hp=-2)
    assert (table.hero.hp, len(table.hero.items)) == (9, 1)


def test_a_spell_card_teaches_the_one_caster_who_is_handed_it():
    table = Party("plain", "sorcerer", "sorcerer")
    table.act(HOST, "write_spell", name="Frost", amount=7, to=FIRST)
    assert table.offer("p1", "learn_spell").reason == "Hero 1 has no magic."
    table.act("p1", "give_item", to=SECOND)
    table.act("p2", "learn_spell")
    table.fight().act("p1", "hold_back")
    table.act("p2", "cast", spell="Frost", dice=["2H"])
    assert (table.foe.hp, table.state.party[1].items) == (23, [])
    assert table.offers("p3", "cast") and not table.offers("p3", "cast", spell="Frost")


def test_the_host_can_teach_every_caster_and_take_things_away():
    table = holding("sorcerer")
    table.act(HOST, "write_spell", name="Frost", common=True)
    table.act(HOST, "remove_item", character=FIRST)
    table.act(HOST, "grant_coin", amount=9)
    table.act(HOST, "grant_coin", amount=-4)
    with pytest.raises(Illegal, match="only 5 coin"):
        table.act(HOST, "grant_coin", amount=-6)
    assert (table.view("p1").spells[-1].name, table.hero.items) == ("Frost", [])


def test_a_player_hands_over_their_own_things_and_a_companions_but_not_a_friends():
    mine = Mine().climb_down()
    mine.act("p2", "give_coin", character="adventurer-3", to=SECOND, amount=13)
    assert (mine["Wenna"].coin, mine["Tam"].coin) == (27, 0)
    with pytest.raises(Forbidden):
        mine.send("p2", "give_item", {"character": FIRST, "item": "Coil of rope", "to": SECOND})


def test_two_items_of_one_name_are_told_apart():
    table = holding("plain", value=1)
    table.act(HOST, "write_item", name="Thing", value=2, to=FIRST)
    assert not table.offers("p1", "sell_item")
    table.act(HOST, "end_adventure")
    table.act("p1", "sell_item", item="Thing #2")
    assert (table.hero.coin, [item.value for item in table.hero.items]) == (2, [1])


def test_a_full_pack_is_refused_more():
    table = Party("plain")
    for _ in range(24):
        table.act(HOST, "grant_item", to=FIRST)
    table.act(HOST, "grant_item")
    assert table.offer("p1", "take_item").reason == "Hero 1 can carry no more than 24 items."


def test_the_victors_bring_home_what_the_dead_carried():
    table = holding("plain", "plain")
    table.set(coin=7, dead=True)
    table.act(HOST, "end_adventure", outcome="victory")
    assert [(one.coin, len(one.items)) for one in table.state.party] == [(0, 0), (7, 1)]


def test_a_companion_leaves_their_things_and_does_not_come_back_with_more():
    mine = Mine(solo=True).climb_down()
    mine.amend(corrections.hand_over, FIRST, "autopilot")
    mine.act("p2", "dismiss_adventurer", target=FIRST)
    mine.act("p1", "take_adventurer", profession="knight", name="Osric")
    assert (mine["Osric"].coin, mine.carried("Osric"), mine.state.found[-1].name) == (0, [], "Coil of rope")
    assert sum(one.coin for one in mine.state.party) == 45


def test_the_autopilot_learns_a_card_and_drinks_only_when_badly_hurt():
    table = holding("sorcerer", "plain", kind="potion", amount=2)
    table.set(magic_points=0)
    table.amend(corrections.hand_over, FIRST, "autopilot")
    table.act(HOST, "write_spell", name="Frost", to=FIRST)
    table.act(HOST, "wound", characters=[FIRST], amount=2)
    assert (table.hero.hp, [spell.name for spell in table.hero.spells]) == (4, ["Frost"])
    table.act(HOST, "wound", characters=[FIRST], amount=1)
    assert (table.hero.hp, table.hero.items) == (5, [])


def test_belongings_are_in_the_characters_file_and_on_paper():
    table = holding("sorcerer", kind="weapon", damage=9, text="Notched.")
    table.act(HOST, "write_spell", name="Frost", to=FIRST)
    table.act("p1", "learn_spell")
    table.set(coin=12)
    kind, look = table.game.characters.file, table.look("p1")
    back = msgspec.json.decode(msgspec.json.encode(kind.of(look, table.hero)), type=kind).draft(look)
    assert (back.coin, back.items, back.spells) == (12, table.hero.items, table.hero.spells)
    blanks = {one.label: one.text for part in filled_sheets(table.game, look)[0].parts for one in part.blanks}
    assert blanks["Coin"] == "12"
    assert blanks["Items and spells"] == "Thing (d8, 9); Frost (level 1: wounds for 1, ignoring armour)"
