"""Face Fury, Burn, and everything that can be done to an open roll."""

import pytest

from tests.support.games import HOST
from wyrmtable.engine import corrections, saves
from wyrmtable.errors import DiceNeeded, Forbidden, Illegal, Malformed, Stale


@pytest.mark.parametrize(
    ("dice", "xp", "owed"),
    [([2, 3], 1, ["make a move"]), ([3, 3], 0, ["name Sigurd’s cost"]), ([4, 4], 0, ["name Sigurd’s cost"])],
)
def test_face_fury_misses_on_six_and_costs_from_seven_to_nine(hunt, dice, xp, owed):
    sigurd = hunt.hunter(body=+1)
    sigurd.face_fury("body", dice)
    assert sigurd.xp == 0
    sigurd.settle()
    assert (sigurd.xp, hunt.dm_owes) == (xp, owed)


def test_a_ten_waits_for_nobody(hunt):
    sigurd, _ = hunt.hunter(body=+1), hunt.hunter("Vanda")
    sigurd.face_fury("body", [4, 5])
    assert (hunt.open_rolls, hunt.dm_owes, sigurd.xp) == ([], [], 0)


def test_a_miss_that_nobody_could_change_settles_at_once(hunt):
    sigurd = hunt.hunter(relinquished=True)
    sigurd.face_fury("body", [1, 2])
    assert (hunt.open_rolls, sigurd.xp) == ([], 1)


def test_a_miss_lifted_by_stoking_gives_no_xp(hunt):
    sigurd = hunt.hunter(body=+1)
    sigurd.face_fury("body", [2, 3])
    sigurd.stoke(die=0, dice=[5])
    sigurd.settle()
    assert (hunt.total, sigurd.pyre, sigurd.xp) == (9, 1, 0)


def test_stoking_repeats_until_pyre_is_full(hunt):
    sigurd = hunt.hunter(pyre=2)
    sigurd.face_fury("body", [1, 2])
    sigurd.stoke(die=1, dice=[3])
    assert sigurd.offer("stoke").price == "Pyre 3 → 4, consumed"
    sigurd.stoke(die=0, dice=[2])
    assert (hunt.total, sigurd.consumed) == (5, True)
    with pytest.raises(Illegal, match="Pyre is full"):
        sigurd.stoke()


def test_a_table_may_stoke_both_dice_and_only_once(table):
    hunt = table(stoke_rerolls="both", stoke_once=True)
    sigurd = hunt.hunter()
    sigurd.face_fury("body", [1, 5])
    sigurd.stoke(dice=[2, 2])
    assert (hunt.total, sigurd.offer("stoke").enabled) == (4, False)


def test_nobody_stokes_anothers_roll(hunt):
    sigurd, vanda = hunt.hunter(), hunt.hunter("Vanda")
    sigurd.face_fury("body", [1, 2])
    with pytest.raises(Forbidden):
        hunt.send(vanda.seat, "stoke", sigurd.offer("stoke").defaults)


def test_two_helpers_each_pay_and_the_last_roll_stands_even_if_worse(hunt):
    sigurd, vanda, orm = hunt.hunter(), hunt.hunter("Vanda"), hunt.hunter("Orm")
    hunt.dm("call_roll", hunter=sigurd.id, roll="wits", danger="body")
    sigurd.roll_dice(dice=[1, 4])
    orms_tap = orm.offer("jump").defaults
    vanda.jump(dice=[3, 3])
    with pytest.raises(Stale):
        hunt.send(orm.seat, "jump", orms_tap)
    assert orm.body == 0
    orm.jump(dice=[1, 2])
    sigurd.settle()
    assert (hunt.total, vanda.body, orm.body, vanda.wits) == (3, -1, -1, 0)
    assert (sigurd.xp, vanda.xp, orm.xp) == (1, 0, 0)
    hurt = hunt.offer(HOST, "hurt").defaults
    assert (hurt["hunters"], hurt["stat"]) == ([sigurd.id, vanda.id, orm.id], "body")


def test_a_helper_jumps_once_a_roll(hunt):
    sigurd, vanda = hunt.hunter(), hunt.hunter("Vanda")
    sigurd.face_fury("body", [1, 2])
    vanda.jump(dice=[1, 3])
    with pytest.raises(Illegal, match="already Jumped"):
        vanda.jump()


def test_a_table_may_keep_the_better_roll_of_a_jump(table):
    hunt = table(jump_keeps_best=True)
    sigurd, vanda = hunt.hunter(), hunt.hunter("Vanda")
    sigurd.face_fury("body", [4, 4])
    assert vanda.offer("jump").odds == {"miss": "0", "partial": "5/6", "full": "1/6"}
    vanda.jump(dice=[1, 1])
    assert (hunt.total, vanda.body) == (8, -1)


def test_the_dm_can_name_the_danger_of_a_roll_that_a_player_began(hunt):
    sigurd, vanda = hunt.hunter(), hunt.hunter("Vanda")
    sigurd.face_fury("body", [1, 2])
    hunt.dm("name_danger", danger="wits")
    vanda.jump(dice=[5, 5])
    assert (vanda.body, vanda.wits) == (0, -1)


def test_a_jump_can_cascade_to_consumed_and_one_rewind_restores_it_all(hunt):
    orm, vanda = hunt.hunter("Orm"), hunt.hunter("Vanda", soul=-2, pyre=3)
    orm.face_fury("soul", [2, 2])
    before = saves.copy(hunt.state)
    assert vanda.offer("jump").price == "Soul −2 → −3: you Turn to Ash, Pyre 3 → 4, consumed"
    vanda.jump(dice=[6, 3])
    assert (hunt.total, vanda.soul, vanda.out, vanda.consumed) == (10, -3, True, True)
    hunt.state = saves.restore(hunt.state, before)
    assert (vanda.soul, vanda.pyre, vanda.out) == (-2, 3, False)
    assert [die.face for die in hunt.open_rolls[0].sum.dice] == [2, 2]


def test_the_roller_waits_a_few_seconds_for_friends_on_a_miss(hunt):
    sigurd, _ = hunt.hunter(), hunt.hunter("Vanda")
    sigurd.face_fury("body", [1, 2])
    settle = sigurd.offer("settle")
    assert (settle.reason, settle.ready_at > hunt.room.now) == ("Vanda may still Jump in.", True)
    hunt.wait(10)
    sigurd.settle()
    assert sigurd.xp == 1


def test_by_post_the_wait_lasts_until_they_pass(table):
    hunt = table(pace="post")
    sigurd, vanda = hunt.hunter(), hunt.hunter("Vanda")
    sigurd.face_fury("body", [1, 2])
    hunt.wait(86_400)
    assert not sigurd.offer("settle").enabled
    assert hunt.offer(HOST, "settle").enabled
    hunt.act(vanda.seat, "pass")
    assert sigurd.offer("settle").enabled


def test_nobody_waits_for_a_friend_who_is_away(hunt):
    sigurd, vanda = hunt.hunter(), hunt.hunter("Vanda")
    hunt.set_away(vanda.seat)
    sigurd.face_fury("body", [1, 2])
    assert sigurd.offer("settle").enabled


@pytest.mark.parametrize(("dice", "pyre", "xp"), [([4, 5], 1, 0), ([3, 3], 2, 0), ([2, 3], 2, 1)])
def test_burn_adds_pyre_and_raises_it_below_ten(hunt, dice, pyre, xp):
    sigurd = hunt.hunter(pyre=1, relinquished=True, soul=2)
    hunt.barrier("fang", "Ember Tongue", holder=sigurd)
    sigurd.burn(dice=dice)
    assert (sigurd.pyre, sigurd.xp) == (pyre, xp)
    assert ("What else catches fire?" in hunt.seen(sigurd.seat).prompt) == (sum(dice) == 6)
    assert sigurd.offer("burn").enabled


@pytest.mark.parametrize(("live", "total", "pyre"), [(False, 9, 4), (True, 10, 3)])
def test_burn_counts_pyre_as_it_stood_unless_the_table_says_otherwise(table, live, total, pyre):
    hunt = table(live_pyre=live)
    sigurd = hunt.hunter(pyre=2)
    hunt.barrier("fang", "Ember Tongue", holder=sigurd)
    sigurd.burn(dice=[1, 2])
    assert sigurd.offer("stoke").odds["full"] == ("1/3" if live else "1/6")
    sigurd.stoke(die=0, dice=[5])
    if not live:
        sigurd.settle()
    assert (hunt.total, sigurd.pyre, sigurd.xp) == (total, pyre, 0)


def test_burning_takes_a_piece_or_the_dms_call(hunt):
    sigurd = hunt.hunter()
    fang = hunt.barrier("fang", "Ember Tongue")
    with pytest.raises(Illegal, match="piece that you have taken"):
        sigurd.burn(character=sigurd.id, barrier=fang)
    hunt.dm("call_roll", hunter=sigurd.id, roll="burn")
    sigurd.roll_dice(dice=[5, 5])
    assert hunt.total == 10


def test_a_banked_success_makes_a_ten_once_and_ends_stoking(hunt):
    sigurd = hunt.hunter(pyre=3)
    hunt.barrier("fang", "Ember Tongue", holder=sigurd)
    sigurd.relinquish()
    hunt.dm("frame_scene")
    hunt.dm("frame_scene")
    sigurd.burn(dice=[1, 1])
    assert sigurd.offer("stoke").reason == "You have no Goal left to chase."
    sigurd.spend_success()
    assert (sigurd.pyre, sigurd.xp, sigurd.banked, hunt.dm_owes) == (3, 0, 0, [])
    assert hunt.offers(sigurd.seat, "claim_goal_xp") == []


def test_a_table_may_make_relinquishing_a_seven_and_allow_a_new_goal(table):
    hunt = table(relinquish_result="partial", new_goal=True)
    sigurd = hunt.hunter()
    sigurd.face_fury("body", [1, 1])
    sigurd.relinquish()
    sigurd.spend_success()
    sigurd.take_goal(goal="Love")
    assert (hunt.dm_owes, sigurd.goal, sigurd.relinquished) == (["name Sigurd’s cost"], "Love", False)


def test_real_dice_are_range_checked_counted_and_marked(hunt):
    sigurd = hunt.hunter()
    with pytest.raises(DiceNeeded, match="1d6"):
        sigurd.face_fury("body", entered=[3])
    with pytest.raises(Malformed, match="cannot have rolled 7"):
        sigurd.face_fury("body", entered=[3, 7])
    with pytest.raises(Malformed, match="Left over: 1"):
        sigurd.face_fury("body", entered=[3, 4, 1])
    sigurd.face_fury("body", entered=[3, 4])
    assert (hunt.total, hunt.open_rolls[0].sum.entered) == (7, True)


def test_the_dm_can_close_a_roll_as_it_stands(hunt):
    sigurd, _ = hunt.hunter(), hunt.hunter("Vanda")
    sigurd.face_fury("body", [1, 2])
    hunt.amend(corrections.move_on)
    assert (sigurd.xp, sigurd.pyre, hunt.open_rolls) == (1, 0, [])


def test_the_story_tells_a_jump_before_its_price_and_shows_a_bought_success_as_one(hunt):
    sigurd, vanda = hunt.hunter(), hunt.hunter("Vanda")
    sigurd.face_fury("body", [1, 1])
    vanda.jump(dice=[1, 2])
    assert [event.text for event in hunt.events[-3:]] == [
        "Vanda Jumps Into Flames for Sigurd.",
        "Vanda: Body 0 → −1.",
        "Vanda rerolls Sigurd’s dice.",
    ]
    sigurd.relinquish()
    sigurd.spend_success()
    assert hunt.events[-1].sums[0].verdict == "Full success"


def test_the_dm_is_asked_how_a_diminished_ten_falls_short(hunt):
    sigurd, orm = hunt.hunter(), hunt.hunter("Orm")
    sigurd.face_fury("body", [6, 6])
    orm.throw_sand(stat="wits", dice=[5, 5])
    orm.land_sand(effect="diminish")
    assert hunt.dm_owes == ["say how Sigurd falls short"]


def test_a_separated_hunter_faces_a_peril_alone(table):
    hunt = table(solo=True)
    sigurd, orm = hunt.hunter(separated=True), hunt.hunter("Orm")
    assert sigurd.offer("face_fury").enabled
    for action in ("face_fury", "bellow"):
        assert orm.offer(action).reason == "You are separated until the scene ends."


def test_each_real_die_that_is_asked_for_is_named(hunt):
    sigurd, orm = hunt.hunter(), hunt.hunter("Orm")

    def purpose(seat, action):
        with pytest.raises(DiceNeeded) as needed:
            hunt.act(seat, action, entered=[])
        return needed.value.purpose

    assert purpose(sigurd.seat, "face_fury") == "Sigurd’s Face Fury"
    sigurd.face_fury("body", [1, 2])
    assert purpose(sigurd.seat, "stoke") == "Sigurd Stokes the Fire, and rerolls the 1"
    assert purpose(orm.seat, "jump") == "Orm’s Jump Into Flames"
    assert purpose(orm.seat, "throw_sand") == "Orm’s Throw Sand"
