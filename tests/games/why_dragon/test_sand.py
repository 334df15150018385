"""Throwing Sand at another Hunter's roll."""

import pytest

from wyrmtable.errors import Stale


@pytest.fixture
def sanded(hunt):
    sigurd, orm, vanda = hunt.hunter(body=+2), hunt.hunter("Orm", wits=+1), hunt.hunter("Vanda")
    sigurd.face_fury("body", announce=True)
    orm.throw_sand(stat="wits", dice=[4, 3])
    orm.settle()
    orm.land_sand(effect="penalty")
    return sigurd, orm, vanda


def test_the_target_of_sand_may_stop_for_xp(hunt, sanded):
    sigurd, _, _ = sanded
    assert hunt.dm_owes == ["name Orm’s cost"]
    sigurd.back_out()
    assert (sigurd.xp, hunt.open_rolls) == (1, [])


def test_sand_is_in_the_odds_and_outlasts_rerolls(hunt, sanded):
    sigurd, _, vanda = sanded
    at_zero = {"miss": "5/12", "partial": "5/12", "full": "1/6"}
    assert sigurd.offer("roll_dice").odds == at_zero
    sigurd.roll_dice(dice=[5, 4])
    assert (hunt.total, vanda.offer("jump").odds) == (9, at_zero)
    assert sigurd.offer("stoke").odds == {"miss": "1/6", "partial": "1/2", "full": "1/3"}
    vanda.jump(dice=[3, 3])
    hunt.dm("settle")
    assert (hunt.total, sigurd.xp) == (6, 1)


def test_sand_stacks_across_throwers_and_a_ten_has_no_consequence(hunt, sanded):
    sigurd, _, vanda = sanded
    vanda.throw_sand(stat="soul", dice=[6, 3])
    vanda.land_sand(effect="penalty")
    sigurd.roll_dice(dice=[6, 6])
    assert (hunt.total, hunt.dm_owes) == (10, ["name Orm’s cost"])


def test_missed_sand_gives_the_thrower_xp_and_spares_the_target(hunt):
    sigurd, orm = hunt.hunter(), hunt.hunter("Orm")
    sigurd.face_fury("body", announce=True)
    orm.throw_sand(stat="wits", dice=[1, 2])
    assert hunt.offers(sigurd.seat, "throw_sand") == []
    hunt.dm("settle")
    sigurd.back_out()
    assert (orm.xp, sigurd.xp, hunt.dm_owes) == (1, 0, ["make a move"])


def test_sand_after_the_dice_offers_no_stop_and_may_diminish(hunt):
    sigurd, orm = hunt.hunter(), hunt.hunter("Orm")
    sigurd.face_fury("body", [4, 4])
    orm.throw_sand(stat="wits", dice=[5, 5])
    orm.land_sand(effect="diminish")
    assert hunt.offers(sigurd.seat, "back_out") == []
    assert (hunt.total, hunt.open_rolls[0].sum.verdict) == (8, "Success, at a cost, diminished")


def test_a_table_may_allow_sand_only_before_the_roll(table):
    hunt = table(sand_before_only=True)
    sigurd, orm = hunt.hunter(), hunt.hunter("Orm")
    sigurd.face_fury("body")
    assert sigurd.offer("roll_dice").reason == "Orm may still Throw Sand."
    hunt.act(orm.seat, "pass")
    sigurd.roll_dice(dice=[4, 4])
    assert hunt.offers(orm.seat, "throw_sand") == []


def test_sand_reopens_a_ten_that_has_just_settled(hunt):
    sigurd, orm = hunt.hunter(), hunt.hunter("Orm")
    sigurd.face_fury("body", [5, 5])
    orm.throw_sand(stat="wits", dice=[5, 5])
    orm.land_sand(effect="penalty")
    sigurd.settle()
    assert (hunt.total, hunt.dm_owes) == (8, ["name Sigurd’s cost"])


def test_a_ten_stands_when_the_sand_misses_and_each_hunter_throws_once(hunt):
    sigurd, orm, vanda = hunt.hunter(), hunt.hunter("Orm"), hunt.hunter("Vanda")
    sigurd.face_fury("body", [5, 5])
    orm.throw_sand(stat="wits", dice=[1, 1])
    hunt.dm("settle")
    assert (hunt.open_rolls, orm.xp, hunt.offers(orm.seat, "throw_sand")) == ([], 1, [])
    assert vanda.offer("throw_sand").enabled


@pytest.mark.parametrize("action", ["dm_move", "frame_scene", "call_roll"])
def test_sand_at_a_ten_comes_too_late_once_play_has_moved_on(hunt, action):
    sigurd, orm = hunt.hunter(), hunt.hunter("Orm")
    sigurd.face_fury("body", [5, 5])
    late = orm.offer("throw_sand").defaults
    hunt.dm(action)
    with pytest.raises(Stale):
        hunt.send(orm.seat, "throw_sand", late)


def test_sand_cannot_reopen_a_success_that_a_goal_bought(hunt):
    sigurd, orm = hunt.hunter(banked=True), hunt.hunter("Orm")
    sigurd.face_fury("body", [1, 1])
    sigurd.spend_success()
    assert hunt.offers(orm.seat, "throw_sand") == []


@pytest.mark.parametrize("pace", ["live", "post"])
def test_the_autopilot_dm_leaves_other_people_time_to_sand_a_ten(table, pace):
    hunt = table(solo=True, pace=pace)
    sigurd, orm = hunt.hunter(), hunt.hunter("Orm")
    sigurd.face_fury("body", [5, 5])
    assert orm.offer("throw_sand").enabled
    assert hunt.offers(orm.seat, "jump") == hunt.offers(sigurd.seat, "stoke") == []
    hunt.wait(10)
    if pace == "post":
        sigurd.settle()
    assert hunt.open_rolls == []


def test_a_call_that_the_dm_withdraws_is_not_a_stop_for_xp(hunt, sanded):
    sigurd, _, _ = sanded
    hunt.dm("back_out")
    assert (sigurd.xp, hunt.events[-1].text) == (0, "The DM withdraws the call for Sigurd’s roll.")
