"""Scenes that branch, and who chooses at a fork."""

import pytest

from tests.games.dragon_warriors.conftest import Mine, salt_mine
from tests.support.games import HOST, WATCHER
from wyrmtable.chance import RandomChance
from wyrmtable.engine import deadlines
from wyrmtable.errors import Forbidden, Illegal

WADE, UNLOCK, BRIBE, LIE_DOWN = 0, 1, 2, 4
CROSSING, POOL, STRONGROOM, THRONE = range(1, 5)


def purse(mine):
    return sum(one.coin for one in mine.state.party)


def go(mine, scene, **args):
    mine.act(HOST, "go_to_scene", scene=scene, **args)
    return mine


def lapse(mine):
    step, moved = deadlines.lapse(mine.game, mine.state, mine.room, RandomChance(0))
    mine.state = step.state
    return moved


def with_choices(*choices, **crossing):
    pack = salt_mine()
    pack["adventures"][0]["scenes"][CROSSING] |= {"choices": list(choices), **crossing}
    return pack


@pytest.mark.parametrize(
    ("card", "scene", "coin"), [("2H", "Hushed crossing", 45), ("JH", "Hushed brine pool", 5)]
)
def test_success_and_failure_lead_to_different_scenes_and_only_success_finds_treasure(card, scene, coin):
    mine = Mine().climb_down(card)
    mine.act(HOST, "next_scene")
    assert (mine.scene.title, mine.scene.number, purse(mine)) == (scene, 2, coin)


def test_with_a_host_the_players_vote_and_the_host_decides():
    mine = Mine().to_the_fork()
    assert not mine.offers(HOST, "next_scene")
    for player in ("p1", "p2"):
        mine.act(player, "choose_way", way=UNLOCK)
    assert mine.scene.ways[UNLOCK].votes == ["Player 1", "Player 2"]
    assert [offer.defaults["way"] for offer in mine.offers(HOST, "choose_way") if offer.likely] == [UNLOCK]
    mine.act(HOST, "choose_way", way=WADE)
    assert mine.scene.title == "Hushed brine pool"


def test_one_player_alone_goes_at_a_tap():
    mine = Mine(solo=True, players=1).to_the_fork()
    mine.act("p1", "choose_way", way=UNLOCK)
    assert mine.scene.title == "Hushed strongroom"


def test_with_no_host_a_majority_need_not_wait_for_the_rest():
    mine = Mine(solo=True, players=3).to_the_fork()
    mine.act("p1", "choose_way", way=UNLOCK)
    assert [one.seat for one in mine.seen("p1").waiting] == ["p2", "p3"]
    mine.act("p3", "choose_way", way=UNLOCK)
    assert mine.scene.title == "Hushed strongroom"


def test_a_tie_goes_to_the_first_vote():
    mine = Mine(solo=True).to_the_fork()
    mine.act("p2", "choose_way", way=BRIBE)
    mine.act("p1", "choose_way", way=WADE)
    assert (mine.scene.title, purse(mine)) == ("Hushed strongroom", 45 - 30)


def test_a_vote_does_not_wait_for_someone_who_goes_away():
    mine = Mine(solo=True).to_the_fork()
    mine.act("p1", "choose_way", way=UNLOCK)
    mine.set_away("p2")
    assert mine.scene.title == "Hushed strongroom"


def test_a_late_tap_does_not_choose_at_a_later_fork():
    mine = Mine().to_the_fork()
    late = mine.offer("p1", "choose_way").defaults
    go(mine, CROSSING)
    with pytest.raises(Illegal, match="moved on"):
        mine.send("p1", "choose_way", late)


def test_a_deadline_takes_the_favourite_way():
    mine = Mine(pace="post").to_the_fork()
    mine.act("p2", "choose_way", way=UNLOCK)
    assert lapse(mine)
    assert mine.scene.title == "Hushed strongroom"


def test_with_no_vote_a_deadline_spends_nothing_and_loses_nothing():
    harmful = [
        {"label": "Sleep", "to": "Hushed sleep"},
        {"label": "Pay", "to": "Hushed strongroom", "coin": 1},
    ]
    assert not lapse(Mine(pack=with_choices(*harmful), pace="post").to_the_fork())
    mine = Mine(pack=with_choices(*harmful, {"label": "Wade"}), pace="post").to_the_fork()
    assert lapse(mine)
    assert (mine.scene.title, purse(mine)) == ("Hushed brine pool", 45)


def test_a_way_is_closed_without_its_key_coin_or_profession_and_names_no_unfound_item():
    mine = go(Mine(), CROSSING)
    mine.act(HOST, "play_scene")
    assert [offer.reason for offer in mine.offers("p1", "choose_way")] == [
        None,
        "That needs something which the party does not have.",
        "That costs 30 coin, and the party has 5.",
        "Only a Mystic could, and the party has none standing.",
        None,
    ]
    for secret in (b"Hushed key", b"Hushed strongroom", b"Hushed brine pool", b"boot"):
        assert secret in mine.received(HOST)
        assert secret not in mine.received("p1") + mine.received(WATCHER)
    mine.act(HOST, "grant_item", item="Hushed key")
    assert mine.offer("p1", "choose_way", way=UNLOCK).price == "Costs Hushed key"


def test_a_door_that_took_the_key_stays_open():
    mine = Mine().to_the_fork()
    mine.act(HOST, "choose_way", way=UNLOCK)
    assert not any("Hushed key" in mine.carried(one.name) for one in mine.state.party)
    offer = go(mine, CROSSING).offer("p1", "choose_way", way=UNLOCK)
    assert (offer.enabled, offer.price) == (True, "")


def test_a_loop_gives_neither_its_treasure_nor_its_fight_twice():
    mine = Mine().to_the_fork()
    mine.act(HOST, "choose_way", way=WADE)
    mine.act(HOST, "play_scene")
    mine.act(HOST, "wound", characters=[foe.id for foe in mine.state.foes], amount=30)
    mine.act(HOST, "next_scene")
    mine.act(HOST, "choose_way", way=WADE)
    assert not mine.offers(HOST, "play_scene")
    go(mine, POOL, afresh=True).act(HOST, "play_scene")
    mine.act(HOST, "wound", characters=[foe.id for foe in mine.state.foes], amount=30)
    assert (purse(mine), mine.state.found) == (5 + 40 + 30, [])


def test_a_lost_fight_can_lead_on_and_the_living_come_round():
    mine = go(Mine(), POOL)
    mine.act(HOST, "play_scene")
    for one in reversed(mine.state.party):
        mine.act(HOST, "wound", characters=[one.id], amount=one.hp)
    assert [offer.action for offer in mine.offers(HOST) if offer.likely] == ["next_scene"]
    mine.act(HOST, "next_scene")
    assert (mine.scene.title, [one.hp for one in mine.state.party], purse(mine)) == (
        "Hushed sleep",
        [1, 1, 1],
        5,
    )


def test_a_parley_leaves_the_treasure_to_the_host():
    mine = go(Mine(), POOL)
    mine.act(HOST, "play_scene")
    mine.act(HOST, "end_fight")
    assert (purse(mine), mine.offer(HOST, "next_scene").hint) == (5, "Next: Hushed crossing")
    mine.act(HOST, "find_treasure")
    assert (purse(mine), mine.offers(HOST, "find_treasure")) == (35, [])


def test_a_lost_ending_ends_the_adventure_in_its_own_words():
    mine = Mine(solo=True, players=1).to_the_fork()
    mine.act("p1", "choose_way", way=LIE_DOWN)
    assert (mine.view("p1").outcome, mine.view("p1").aftermath) == ("defeat", "Hushed, the mine keeps you.")


def test_a_won_ending_stops_short_of_the_scenes_written_after_it():
    mine = go(Mine(), THRONE)
    mine.act(HOST, "play_scene")
    mine.act(HOST, "wound", characters=[mine.state.foes[0].id], amount=30)
    assert [offer.label for offer in mine.offers(HOST) if offer.likely] == ["End in victory"]


def test_a_fork_with_no_way_open_takes_its_fallback_or_turns_the_party_back():
    sing = {"label": "Sing", "to": "Hushed throne", "profession": "mystic"}
    stuck = Mine(pack=with_choices(sing), solo=True).to_the_fork()
    assert stuck.view("p1").aftermath == "There is no way on, and the party turns back."
    mine = Mine(pack=with_choices(sing, next="Hushed strongroom"), solo=True).to_the_fork()
    mine.act("p1", "next_scene")
    assert mine.scene.title == "Hushed strongroom"


def test_a_scene_of_the_hosts_own_keeps_the_fork_and_what_was_found():
    mine = Mine().to_the_fork()
    mine.act(HOST, "set_scene", title="Hushed strongroom", text="A decoy.")
    mine.act(HOST, "choose_way", way=UNLOCK)
    mine.act(HOST, "play_scene")
    mine.act(HOST, "set_scene")
    assert len(mine.state.found) == 6
    go(mine, STRONGROOM + 1, afresh=True).act(HOST, "play_scene")
    assert (mine.scene.text, mine.state.found) == ("Hushed shelves, and a place to rest.", [])
    assert mine.offer(HOST, "next_scene").hint == "Next: Hushed throne"


def test_skipping_a_scene_stops_at_its_fork():
    mine = go(Mine(), CROSSING)
    assert not mine.scene.ways
    mine.act(HOST, "next_scene")
    assert len(mine.scene.ways) == 5


def test_only_the_host_jumps_and_only_a_party_with_no_host_turns_back():
    with pytest.raises(Forbidden):
        Mine(solo=True).climb_down().send("p1", "go_to_scene", {"scene": THRONE})
    assert not Mine().to_the_fork().offers("p1", "end_adventure")
    assert Mine(solo=True).to_the_fork().offer("p1", "end_adventure").label == "Turn back"
