"""Phase 1: the TN, the ambush, searching and the tunnels."""

import pytest

from tests.games.cabour.maps import named
from tests.support.games import HOST
from wyrmtable.engine import corrections
from wyrmtable.errors import DiceNeeded, Illegal


def test_timer_round_and_noise_all_raise_the_tn(cabour):
    fight = cabour("B2", "B4", "B6", timer=3)
    fight.finish(1, "quiet")
    assert (fight.clock.tn, fight.clock.timer) == (10, 2)
    fight.finish(2, "noisy")
    assert (fight.clock.tn, fight.clock.timer) == (11, 1)
    fight.act("p3", "check", [11])
    assert (fight.events[-1].sums[0].against, fight.events[-1].sums[0].verdict) == ("TN 11", "Hit")
    fight.finish(3, "loud", dice=[3, 5])
    assert (fight.clock.tn, fight.clock.timer, fight.clock.round) == (16, 5, 2)


@pytest.mark.parametrize(("face", "tn"), [(8, 10), (7, 11)])
def test_doubtful_noise_is_a_dex_roll_and_the_referee_has_it_suggested(cabour, face, tn):
    fight = cabour("B2", "B4")
    fight.set(1, dexterity=2)
    fight.act("p1", "move", to="F2", cautious=False)
    fight.act("p1", "end_turn")
    assert [offer.defaults["noise"] for offer in fight.offers(HOST, "judge_noise") if offer.likely] == [
        "unsure"
    ]
    fight.ref("judge_noise", [face], noise="unsure")
    assert fight.clock.tn == tn


def test_the_timer_can_count_rounds_or_be_off_while_it_lurks(cabour):
    by_rounds, off = (
        cabour("B2", "B4", timer=3, timer_counts="rounds"),
        cabour("B2", "B4", timer=1, lurking_timer=False),
    )
    for fight in (by_rounds, off):
        fight.finish(1)
        fight.finish(2)
    assert (by_rounds.clock.timer, off.clock.tn, off.view("p1").timer) == (2, 11, None)


def test_a_skipped_turn_makes_no_noise_and_leaves_the_timer(cabour):
    fight = cabour("B2", "B4", timer=3)
    fight.amend(corrections.move_on)
    assert (fight.whose_turn(), fight.clock.timer, fight.clock.tn) == ("B", 3, 10)


def test_overshooting_twenty_brings_one_ambush_and_a_clean_restart(cabour):
    lairs = set()
    for seed in range(12):
        fight = cabour("P9", "B4", tn=18, seed=seed)
        for number in (1, 2, 5):
            fight.state.entrances[number - 1].revealed = True
        fight.state.relic.effort = 6
        fight.act("p1", "search", [18], quarry="dragon")
        fight.finish(1, "loud", dice=[4])
        assert fight.clock.tn == 22
        fight.ref("aim_ambush", [1, 2, 4, 6])
        assert fight.offer("p1", "save").odds == {"miss": "19/20", "hit": "1/20"}
        fight.act("p1", "save", [20, 4])
        assert (fight.clock.tn, fight.clock.timer, fight.state.relic.effort, fight.whose_turn()) == (
            10,
            4,
            6,
            "B",
        )
        assert [hint.stale for hint in fight.view("p2").hints] == [True]
        assert "T9" not in fight.view("p2").entrances
        lairs.add(fight.state.lair + 1)
    assert lairs == {4, 6}


def test_an_ambush_that_would_reach_nobody_bursts_under_the_nearest_hero(cabour):
    fight = cabour("E9", "D10", "B2", tn=19, ambush_at_ten=True)
    fight.finish(1, "noisy")
    fight.ref("aim_ambush", [1, 2, 4, 6])
    assert len(fight.events[-1].cue.squares) == 9
    assert [len(fight.offers(seat, "save")) for seat in ("p1", "p2", "p3")] == [1, 1, 0]
    assert fight.offer("p1", "save").hint == "DEX against TN 10"


@pytest.mark.parametrize(("reveals", "phase"), [(False, "lurking"), (True, "hunting")])
def test_with_no_other_hidden_entrance_it_stays(cabour, reveals, phase):
    fight = cabour("B2", "B4", tn=19, ambush_reveals=reveals)
    for at, entrance in enumerate(fight.state.entrances):
        entrance.revealed = at != 2
    fight.finish(1, "noisy")
    fight.ref("aim_ambush", [1, 2, 4, 6, 3], victims=[])
    assert (fight.state.lair, fight.state.phase) == (2, phase)


def test_passing_beside_an_entrance_reveals_it_and_ends_the_move(cabour):
    fight = cabour("M1", "B4")
    fight.act("p1", "move", to="Q1", cautious=False)
    assert (fight.at(1), fight.view("p2").entrances, fight.state.phase) == ("O1", ["P1"], "lurking")


def test_finding_its_entrance_beats_a_twenty_from_the_same_turn(cabour):
    fight = cabour("Q9", "B4", tn=19)
    fight.act("p1", "move", [4], to="S9", cautious=False)
    fight.act("p1", "end_turn")
    assert (fight.state.phase, fight.clock.tn, fight.clock.timer, fight.state.ambushes) == (
        "hunting",
        15,
        4,
        0,
    )
    assert fight.state.gap(fight.hero(1).square) >= 1


@pytest.mark.parametrize(("square", "band"), [("R9", "close"), ("Q9", "near"), ("N9", "near"), ("M9", "far")])
def test_listening_pins_a_hint_by_distance(cabour, square, band):
    fight = cabour(square, "B4")
    fight.act("p1", "search", [10], quarry="dragon")
    assert [(hint.square, hint.band) for hint in fight.view("p2").hints] == [(square, band)]


def test_the_relic_takes_ten_effort_shared_and_only_on_the_spot(cabour):
    fight = cabour("E4", "E5", relic="E5", tn=12)
    fight.set(1, wisdom=1), fight.set(2, wisdom=1)

    def search(n, dice, **args):
        fight.act(f"p{n}", "search", dice, quarry="relic", **{"device": False, **args})
        fight.finish(n)
        fight.clock.tn = 12

    search(1, [11])
    search(2, [5])
    assert ([hint.band for hint in fight.view("p1").hints], fight.view("p1").relic) == (["close"], None)
    fight.finish(1)
    search(2, [11, 3])
    assert fight.view("p1").relic.effort == 3
    fight.finish(1)
    search(2, [11, 6], device=True)
    assert (fight.view("p1").relic.effort, fight.view("p1").relic.power) == (9, "")
    fight.hero(1).square, fight.hero(2).square = named("E5"), named("E4")
    search(1, [11, 1])
    relic = fight.view("p2").relic
    assert (relic.effort, relic.holder, bool(relic.power)) == (10, fight.hero(1).id, True)


def test_a_table_may_dig_without_a_roll_once_the_spot_is_known(cabour):
    fight = cabour("E5", relic="E5", dig_without_roll=True)
    fight.act("p1", "search", [15, 2], quarry="relic", device=False)
    fight.finish(1)
    fight.act("p1", "search", [4], quarry="relic", device=False)
    assert fight.state.relic.effort == 6


def test_asking_for_real_dice_gives_away_neither_the_relic_nor_an_entrance(cabour):
    on_the_spot = cabour("E5", relic="E5")
    on_the_spot.act("p1", "search", [3], entered=[20], quarry="relic", device=False)
    assert on_the_spot.state.relic.effort == 3
    cut_short = cabour("M1", terrain={"=": "Q1"})
    with pytest.raises(DiceNeeded):
        cut_short.act("p1", "move", entered=[], to="Q1", cautious=False)


@pytest.fixture
def tunnelling(cabour):
    def enter(**rulings):
        fight = cabour("O1", "B4", **rulings)
        fight.set(1, wisdom=2)
        fight.act("p1", "enter_tunnel")
        fight.ref("judge_noise", noise="quiet")
        assert fight.view("p2").heroes[0].square is None
        return fight

    return enter


def test_a_miss_in_the_tunnels_is_judged_by_the_phase_at_the_time(tunnelling):
    fight = tunnelling()
    fight.hunting("K8").next_round()
    fight.act("p1", "find_way", [10])
    assert (fight.hero(1).underground, fight.hero(1).hp, fight.whose_turn()) == (True, 20, "B")


def test_a_miss_while_it_lurks_is_a_breath_on_that_hero_alone(tunnelling):
    fight = tunnelling()
    fight.finish(2)
    fight.act("p1", "find_way", [1, 1, 2, 4, 6])
    assert fight.offers("p2", "save") == []
    fight.act("p1", "save", [1, 6])
    fight.finish(1, dice=[3])
    assert (fight.at(1), fight.hero(1).hp, fight.clock.tn, fight.clock.timer) == ("P1", 7, 10, 3)
    assert fight.state.lair != 2


def test_a_table_may_have_it_bite_in_the_tunnels(tunnelling):
    fight = tunnelling(tunnel_bite=True)
    fight.finish(2)
    fight.act("p1", "find_way", [1, 9])
    assert fight.hero(1).hp == 11


def test_a_hit_comes_out_at_a_known_entrance_or_reveals_an_unknown_one(tunnelling):
    fight = tunnelling()
    for at, entrance in enumerate(fight.state.entrances):
        entrance.revealed = at != 2
    fight.finish(2)
    fight.act("p1", "find_way", [9])
    assert len(fight.offers("p1", "emerge")) == 6
    with pytest.raises(Illegal, match="No tunnel that you know of"):
        fight.act("p1", "emerge", at="T9")
    fight.act("p1", "emerge", [5], at="unknown")
    assert (fight.at(1), fight.state.phase) == ("T9", "hunting")


def test_with_no_unknown_entrance_that_choice_is_gone(tunnelling):
    fight = tunnelling()
    fight.hunting("K8").next_round()
    for entrance in fight.state.entrances:
        entrance.revealed = True
    fight.act("p1", "find_way", [13])
    assert "unknown" not in [offer.defaults["at"] for offer in fight.offers("p1", "emerge")]


def test_no_secret_square_or_power_reaches_a_player(cabour):
    fight = cabour("B2", "B4", tn=19)
    fight.ref("set_relic", power="written", text="MARKER")
    fight.ref("place", what="relic", square="R12")
    fight.finish(1, "noisy")
    fight.ref("aim_ambush", [1, 2, 4, 6, 3], victims=[])
    for secret in (b"MARKER", b"R12", b"T9", b"T14", b"P14", b"T5"):
        assert secret in fight.received(HOST)
        assert secret not in fight.received("p2")


def test_on_the_tables_own_board_the_referee_answers_for_distances(cabour):
    fight = cabour("S9", miniatures=True)
    assert (fight.state.phase, fight.offers("p1", "move")) == ("lurking", [])
    fight.act("p1", "search", [10], quarry="relic", device=True)
    fight.ref("give_clue", [6], answer="here")
    fight.finish(1)
    fight.hunting("A1")
    fight.act("p1", "attack", [15, 8])
    assert (fight.state.relic.effort, fight.state.dragon.hp) == (6, 24)


def test_a_bare_hit_or_miss_is_taken_only_at_tables_that_use_their_own_system(cabour):
    with pytest.raises(Illegal, match="rolls its own checks"):
        cabour("R9").act("p1", "search", quarry="dragon", result="hit")
    fight = cabour("R9", own_system=True)
    fight.act("p1", "search", quarry="dragon", result="hit")
    assert fight.view("p1").hints[0].band == "close"
