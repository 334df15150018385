import pytest


@pytest.fixture
def hunt(table):
    return table(pace="post")


def test_nobody_waits_for_a_hunter_who_stays_out_though_they_may_still_jump(hunt):
    sigurd, vanda = hunt.hunter(), hunt.hunter("Vanda")
    vanda.set_orders(stays_out=True)
    sigurd.face_fury("body", dice=[1, 2])
    assert sigurd.offer("settle").enabled
    assert vanda.offer("jump").enabled
    assert [waiting.seat for waiting in hunt.seen("p1").waiting] == ["p1"]


def test_an_order_to_accept_a_7_to_9_still_asks_about_a_miss(hunt):
    sigurd = hunt.hunter()
    sigurd.set_orders(accepts="partial")
    sigurd.face_fury("body", dice=[4, 4])
    assert hunt.open_rolls == []
    sigurd.face_fury("body", dice=[1, 2])
    assert len(hunt.open_rolls) == 1


def test_an_accepted_miss_settles_once_the_others_have_passed_and_spends_nothing(hunt):
    sigurd, vanda = hunt.hunter(), hunt.hunter("Vanda")
    sigurd.set_orders(accepts="any")
    sigurd.face_fury("body", dice=[1, 2])
    assert len(hunt.open_rolls) == 1
    hunt.act(vanda.seat, "pass")
    assert (hunt.open_rolls, sigurd.xp, sigurd.pyre) == ([], 1, 0)


@pytest.mark.parametrize(("body", "dice", "xp"), [(0, [1, 2, 6, 6], 0), (-1, [1, 2], 1)])
def test_an_accepted_miss_waits_for_the_autopilot_only_if_it_will_jump(hunt, body, dice, xp):
    sigurd, vanda = hunt.hunter(), hunt.hunter("Vanda", body=body)
    hunt.state.control[vanda.id] = "autopilot"
    sigurd.set_orders(accepts="any")
    sigurd.face_fury("body", dice=dice)
    assert (hunt.open_rolls, sigurd.xp) == ([], xp)
