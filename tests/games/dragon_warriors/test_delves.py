"""Delves: the deal, approaches, supplies, clues and feats."""

from fractions import Fraction

import msgspec
import pytest
from msgspec.structs import replace

from tests.games.dragon_warriors.conftest import Delvers
from tests.support.games import HOST, Bench
from wyrmtable.engine import corrections
from wyrmtable.engine.dealing import fingerprint
from wyrmtable.formats.scenario_files import rewritten
from wyrmtable.formats.scenarios import adjusted, read_plan, ready_made
from wyrmtable.games import find_game
from wyrmtable.games.dragon_warriors.content import PACK
from wyrmtable.games.dragon_warriors.feats import FEATS

GAME = "dragon-warriors"
(ROAD,) = PACK.delves


def set_out(seed=0, **room):
    table = Bench(GAME, players=1, solo=True, scenario={}, seed=seed)
    table.room = replace(table.room, **room)
    table.act("p1", "claim")
    table.act("p1", "begin", adventure="planned")
    return table


def dealt(table):
    return table.state.progress.delve


def test_a_file_that_names_no_adventure_plays_the_barrow_and_the_ready_made_one_survives_being_written():
    usual = ready_made(find_game(GAME))
    assert usual.scenario.adventure == "delve"
    assert read_plan(f'format = 1\ngame = "{GAME}"', "It", find_game).scenario.adventure == "barrow"
    for after in (usual, adjusted(usual, {}, {"adventure": "barrow"})):
        assert read_plan(rewritten(None, usual, after), "It", find_game).scenario == after.scenario


def test_a_deal_repeats_no_place_guards_every_third_fork_and_keeps_the_deep_for_later():
    places, forks = {one.title: one for one in ROAD.places}, dealt(set_out()).forks
    assert len({title for fork in forks for title in fork}) == 20 * 3
    for step, fork in enumerate(forks):
        assert {bool(places[title].foes) for title in fork} == {step % 3 == 1}
        assert step >= 10 or not any(places[title].deep for title in fork)


def test_what_was_seen_is_dealt_last():
    quiet = [one.title for one in ROAD.places if not one.foes][:6]
    seen = tuple(map(fingerprint, [*quiet, *(one.name for one in ROAD.quests[1:])]))
    delve = dealt(set_out(seen=seen))
    assert delve.quest == ROAD.quests[0]
    assert not {title for fork in delve.forks for title in fork} & set(quiet)


def test_a_days_delve_is_the_same_whatever_the_dice_or_the_past():
    seen = tuple(fingerprint(one.title) for one in ROAD.places[:30])
    assert dealt(set_out(1, daily=9)) == dealt(set_out(2, daily=9, seen=seen)) != dealt(set_out(1, daily=10))


def test_players_are_sent_nothing_of_what_lies_beyond_the_fork():
    table = set_out()
    sent, delve = table.received("p1").decode(), dealt(table)
    later = [one for one in ROAD.places if one.title not in delve.forks[0]]
    assert not [one.title for one in later if one.title in sent or one.sign in sent]
    assert delve.quest.text not in sent


def test_everything_ready_made_has_an_emblem_and_every_profession_has_work():
    scenes = [scene for one in PACK.adventures for scene in one.scenes]
    assert all(one.emblem for one in (*PACK.foes, *PACK.items, *ROAD.places, *ROAD.quests, *scenes))
    work = [approach.profession for place in ROAD.places for approach in place.approaches]
    assert all(work.count(profession) >= 4 for profession in FEATS)
    assert all(len(place.sign) <= 80 for place in ROAD.places)


@pytest.mark.parametrize(("card", "hp", "clues", "coin"), [("2H", 11, 1, 30), ("JH", 9, 0, 0)])
def test_with_no_host_one_tap_takes_the_risk_and_leads_to_the_next_fork(card, hp, clues, coin):
    table = Delvers(solo=True).into("Cellar")
    assert Fraction(table.way("Dig").odds["success"]) == Fraction(2 * 12 + 4, 48)
    table.choose("Dig", [card])
    party = table.state.party
    assert (party[0].hp, table.delve.clues, sum(one.coin for one in party)) == (hp, clues, coin)
    assert table.way("Stand and fight").enabled and "It is near." in table.view("p1").aftermath


def test_a_way_is_closed_without_its_supplies_or_its_profession():
    table = Delvers().into("Cellar")
    assert [table.way(label).enabled for label in ("Dig", "Prop it", "Chant")] == [True, False, False]
    assert Delvers("mystic").into("Cellar").choose("Chant").delve.supplies == 3


def test_a_camp_costs_supplies_restores_the_party_and_is_made_once():
    table = Delvers("sorcerer").into("Cellar")
    table.choose("Dig").act("p1", "draw", dice=["2H"])
    for name in ("hp", "magic_points"):
        table.amend(corrections.correct, "adventurer-1", name, 1)
    hero = table.choose("Make camp").state.party[0]
    assert (hero.hp, hero.magic_points, table.delve.supplies) == (6, 4, 0)
    assert [way.label for way in table.view("p1").scene.ways] == ["Stand and fight"]


@pytest.mark.parametrize(("card", "foes"), [("7H", 0), ("8H", 2)])
def test_only_a_failed_creep_starts_the_fight(card, foes):
    table = Delvers().into("Guardroom").choose("Creep")
    table.act("p1", "draw", dice=[card])
    assert len(table.state.foes) == foes and not any(one.coin for one in table.state.party)


def test_clues_weaken_the_last_foe_and_rank_hardens_it():
    table = Delvers(rank=5).into("Cellar")
    table.choose("Dig").act("p1", "draw", dice=["2H"])
    (foe,) = table.choose("Stand and fight").state.foes
    assert (foe.hp, foe.attack, foe.defence) == (30 * 14 // 10, 10 + 2 - 1, 5 - 1)


def test_the_hosts_aside_leaves_the_choice_where_it_was():
    table = Delvers("mystic").into("Cellar")
    table.act(HOST, "set_scene", title="A pedlar")
    assert table.choose("Chant").way("Stand and fight").enabled


def fighting(profession, **options):
    """Alone with a sword (d8, 4), against one foe of 30 HP and Armour Factor 4."""
    return Delvers(profession, size=1, short_handed=False, **options).into("Guardroom").choose("Charge")


@pytest.mark.parametrize(
    ("profession", "dice", "foe", "hero"),
    [
        ("assassin", ["3S"], (30 - 4 * 4, 4), (1, 0)),
        ("barbarian", ["4S", 5], (30 - 4, 4), (1, 0)),
        ("warlock", ["2H", 5], (30 - 2 * 4, 4), (5, 0)),
        ("knight", ["JH"], (30, 4), (1, 4)),
        ("sorcerer", [], (30, 1), (1, 0)),
        ("elementalist", [], (26, 4), (1, 0)),
        ("mystic", [], (30, 4), (5, 0)),
    ],
)
def test_each_feat_does_what_it_says_once(profession, dice, foe, hero):
    table = fighting(profession)
    table.amend(corrections.correct, "adventurer-1", "hp", 1)
    table.act("p1", "use_feat", dice=dice)
    (post,), (one,) = table.state.foes, table.state.party
    assert ((post.hp, post.armour), (one.hp, one.ward)) == (foe, hero)
    table.act(HOST, "hold_back")
    assert table.offers("p1", "strike") and not table.offers("p1", "use_feat")


def test_feats_can_be_turned_off_and_a_written_adventure_has_none(party):
    assert not fighting("knight", feats=False).offers("p1", "use_feat")
    assert not party("knight").fight().offers("p1", "use_feat")


def test_only_blows_between_companions_and_foes_are_folded_away():
    table = Delvers(solo=True).into("Guardroom").choose("Charge", None)
    table.act("p1", "strike", dice=None)
    blows = [event for event in table.log("p1") if " strikes at " in event.text]
    assert {event.routine for event in blows} == {True, False}
    assert all(event.routine == ("Hero 0" not in event.text) for event in blows)


def test_a_decks_unknown_names_are_found_where_they_stand():
    place = {"title": "A", "foes": ["Gobblin"], "approaches": [{"label": "B", "needs": "Irn key"}]}
    packs = find_game(GAME).packs
    pack = msgspec.convert({"delves": [{"title": "Down", "places": [place]}]}, packs.kind)
    mistakes = [one.path[4:] for one in packs.review(pack) if one.level == "mistake"]
    assert mistakes == [("foes", 0), ("approaches", 0, "needs")]


def test_a_player_whose_adventurer_died_is_told_at_the_end_that_it_is_over():
    table = Delvers(solo=True)
    table.state.party[0].dead = True
    table.state.phase = "over"
    assert table.game.prompt(table.look("p1")) == "The adventure is over."


def test_alone_a_profession_that_the_party_has_is_no_price():
    offer = Delvers("mystic", solo=True).into("Cellar").way("Chant")
    assert not offer.price
    assert offer.hint.startswith("Open to your Mystic")
    assert Delvers("mystic").into("Cellar").way("Chant").price == "Needs a Mystic"
