"""The story tells what happened, and nothing stands for longer than it is true."""

import re

import pytest

from tests.games.cabour.maps import named
from tests.support.games import HOST, Bench
from wyrmtable.errors import DiceNeeded
from wyrmtable.games.cabour.state import Fire


def told_in_order(fight, *phrases):
    return re.search(".*".join(phrases), fight.story("p1"), re.DOTALL)


def test_a_warning_that_is_not_used_lapses_after_the_next_round(cabour):
    fight = cabour("A1").hunting("K6").to_dragons_turn()
    fight.ref("foreshadow")
    fight.next_round()
    assert fight.view("p1").dragon.warned
    fight.next_round()
    assert (fight.view("p1").dragon.warned, "The glow fades" in fight.story("p1")) == (False, True)
    assert not fight.to_dragons_turn().offer(HOST, "breathe").enabled


def test_a_warning_can_be_renewed_for_the_round_after(cabour):
    fight = cabour("A1").hunting("K6")
    for _ in range(2):
        fight.to_dragons_turn().ref("foreshadow")
        fight.next_round()
    assert fight.to_dragons_turn().offer(HOST, "breathe").enabled


def test_a_hero_raised_after_their_turn_does_not_cost_it_the_breath(cabour):
    fight = cabour("A1", "A2").hunting("K6").to_dragons_turn()
    fight.ref("foreshadow")
    fight.set(1, hp=0)
    fight.next_round()
    fight.act("p2", "help_up")
    assert fight.to_dragons_turn().offer(HOST, "breathe").enabled


def test_the_timer_runs_out_before_it_is_wound_again(cabour):
    fight = cabour("A1").hunting("K6", timer=1)
    fight.act("p1", "end_turn", dice=None)
    assert told_in_order(fight, "The timer runs out", "The timer is wound", "takes an extra turn")


def test_an_entrance_is_described_before_a_hero_comes_out_of_it(cabour):
    fight = cabour("A1")
    fight.state.entrances[0].revealed = True
    fight.set(1, underground=True, square=named("T1"))
    fight.act("p1", "find_way", [19])
    fight.act("p1", "emerge", dice=None, at="unknown")
    assert told_in_order(fight, "an entrance to the lair", "A comes up")


def test_helping_up_a_hero_at_hand_is_offered_once(cabour):
    fight = cabour("C3", "C4", "D3").hunting("K6")
    fight.set(2, hp=0, status="down")
    offers = [*fight.offers("p1", "help_up"), *fight.offers("p1", "manoeuvre")]
    assert [offer.action for offer in offers if offer.label == "Help B up"] == ["help_up"]


@pytest.fixture
def hinted(cabour):
    fight = cabour("B2", "B9")
    fight.act("p1", "search", [20], quarry="dragon")
    fight.finish(1)
    fight.act("p2", "search", [20], quarry="relic", device=False)
    return fight


def stale(fight):
    return [hint.quarry for hint in fight.view("p1").hints if hint.stale]


@pytest.mark.parametrize(
    ("action", "args", "quarries"),
    [
        ("choose_lair", {"entrance": 1}, ["dragon"]),
        ("choose_lair", {"entrance": 3}, []),
        ("place", {"what": "3", "square": "K5"}, ["dragon"]),
        ("place", {"what": "1", "square": "K5"}, ["dragon"]),
        ("place", {"what": "relic", "square": "K5"}, ["relic"]),
    ],
)
def test_hints_go_stale_when_the_referee_moves_a_secret(hinted, action, args, quarries):
    hinted.ref(action, **args)
    assert (stale(hinted), "no longer holds" in hinted.story("p1")) == (quarries, bool(quarries))


def test_an_ambush_does_not_revive_a_stale_hint_to_the_relic(hinted):
    hinted.ref("place", what="relic", square="K5")
    hinted.clock.tn = 19
    hinted.finish(2, "noisy")
    hinted.ref("aim_ambush", [1, 2, 4, 6, 3], victims=[])
    assert stale(hinted) == ["dragon", "relic"]


def test_a_hint_keeps_the_distances_that_it_was_given_with(hinted):
    hinted.state.rulings.near = 19
    assert [hint.least for hint in hinted.view("p1").hints] == [7, 7]


def test_ground_that_was_explored_is_in_doubt_once_an_entrance_moves(cabour):
    fight = cabour("B2")
    fight.act("p1", "move", to="F2", cautious=False)
    assert fight.view("p1").explored[1][:8] == "11111110"
    fight.ref("place", what="1", square="B2")
    assert fight.view("p1").explored[1][:8] == "00001110"


def test_a_hero_moved_from_cover_is_no_longer_hiding(cabour):
    fight = cabour("B2", terrain={"t": "B3"})
    fight.act("p1", "hide")
    fight.ref("place", what=fight.hero(1).id, square="H8")
    assert not fight.hero(1).hiding


def test_finding_the_cup_tells_what_it_can_do_and_heals_nobody(cabour):
    fight = cabour("E5", relic="E5")
    fight.state.relic.power, fight.state.relic.effort = "mend", 9
    fight.act("p1", "search", [20, 1], quarry="relic", device=False)
    assert told_in_order(fight, "lifts the Cup of Rain", "It can heal")


@pytest.mark.parametrize(("hp", "last"), [(20, "thrown back out at P1.$"), (1, "thrown back out.*is down")])
def test_a_tunnel_ambush_burns_the_hero_then_throws_them_out_and_leaves_no_fire(cabour, hp, last):
    fight = cabour("O1")
    fight.set(1, hp=hp)
    fight.act("p1", "enter_tunnel")
    fight.finish(1)
    fight.act("p1", "find_way", [1, 2, 2, 3, 4])
    fight.act("p1", "save", [1, 6])
    assert told_in_order(fight, "wrong turn", "Fire fills the tunnel", "A: HP", last)
    assert (fight.state.fires, "will burn" in fight.story("p1")) == ([], False)


def test_a_hero_whom_the_fire_brings_down_goes_no_further(cabour):
    fight = cabour("B2", "B9", terrain={"~": "C1 C3"})
    fight.state.fires = [Fire((named("C2"),), 5)]
    fight.set(1, hp=3)
    fight.act("p1", "move", [3], to="F2", cautious=False)
    assert (fight.at(1), fight.hero(1).status) == ("C2", "down")


def test_the_floor_breaks_before_the_hero_sees_what_is_beside_it(cabour):
    fight = cabour("N1", terrain={"T": "O1"})
    fight.act("p1", "move", [1], to="O1", cautious=False)
    assert told_in_order(fight, "floor gives way", "an entrance to the lair")


def test_on_the_tables_own_board_the_story_and_the_buttons_name_no_square(cabour):
    fight = cabour("B2", miniatures=True)
    for number in (1, 2):
        fight.ref("reveal_entrance", entrance=number)
    fight.act("p1", "enter_tunnel")
    fight.finish(1)
    fight.act("p1", "find_way", [20])
    labels = [offer.label for offer in fight.offers("p1", "emerge")]
    assert labels == ["Come out at a known entrance", "Try an unknown way"]
    fight.act("p1", "emerge")
    assert not re.search(r"\b[A-T]\d", fight.story(HOST))


def test_a_leap_that_shows_an_entrance_cannot_be_undone(cabour):
    fight = cabour("L1", terrain={"~": "M1 N1"}, own_system=True)
    fight.act("p1", "leap", to="O1", result="hit")
    assert (fight.view("p1").entrances, fight.last.undoable) == (["P1"], False)


def test_each_real_die_is_asked_for_by_name(cabour):
    fight, purposes = cabour("F6").hunting("D6"), []
    for faces in ([], [15]):
        with pytest.raises(DiceNeeded) as needed:
            fight.act("p1", "attack", entered=faces)
        purposes.append(needed.value.purpose)
    assert purposes == ["A: attack", "A: damage"]


def test_by_post_someone_is_awaited_before_the_encounter_too():
    fight = Bench("cabour", players=1, pace="post")
    assert [(one.seat, one.task) for one in fight.seen(HOST).waiting] == [("p1", "choose a hero")]
    fight.act("p1", "take_hero")
    assert [(one.seat, one.task) for one in fight.seen(HOST).waiting] == [(HOST, "begin the encounter")]
