"""What a lone player on a ladder is led to: preparing, and fighting on."""

import pytest

from tests.support.games import Bench
from wyrmtable.errors import Illegal

ANN = "p1"
HIT, MISS = [5] * 4, [2] * 4


def mustered(*more, **battle):
    """Abe's army has 5 morale and Zoe's 4. Each rolls 4d6 against defence 14, and Abe acts first."""
    forces = [{"force": "Abe"}, {"force": "Zoe", "side": 2}, *more]
    pack = {
        "forces": [
            {"name": "Abe", "men": 2500, "favors": 0},
            {"name": "Zoe", "men": 2000, "favors": 0, "on_field": False},
            {"name": "Zak", "men": 500, "favors": 0},
        ],
        "battles": [{"title": "Lane", "forces": forces} | battle],
        "rungs": [{"title": "Only", "deck": ["Lane"]}],
    }
    t = Bench("war-and-dragons", solo=True, players=1, pack=pack)
    t.state.control[t.state.forces[0].id] = ANN
    return t


def second_round(*more, **battle):
    t = mustered(*more, **battle)
    t.act(ANN, "begin_battle")
    t.act(ANN, "give_order", MISS + MISS, order="attack")
    return t


def likely(t):
    return [offer.action for offer in t.offers(ANN) if offer.likely and offer.enabled]


def test_the_likely_tap_at_a_muster_prepares_a_defence_and_splits_the_largest_army():
    t = mustered({"force": "Zak", "side": 2})
    assert likely(t) == ["prepare_and_begin"]
    t.send(ANN, "prepare_and_begin", next(offer.defaults for offer in t.offers(ANN) if offer.likely))
    abe, zoe, zak = t.state.forces
    assert (t.state.stage, zoe.split_by, zak.split_by) == ("orders", abe.id, "")
    assert [(one.kind, one.status) for one in t.state.preparations] == [
        ("defence", "approved"),
        ("front", "used"),
    ]


def test_whoever_prepares_by_hand_is_led_to_begin_and_gets_no_second_defence():
    t = mustered()
    t.act(ANN, "request_defence")
    assert likely(t) == ["begin_battle"]
    with pytest.raises(Illegal, match="before it has prepared"):
        t.send(ANN, "prepare_and_begin", {})


def test_only_an_enemy_army_can_be_outflanked():
    t = mustered()
    with pytest.raises(Illegal, match="needs an enemy army"):
        t.send(ANN, "prepare_and_begin", {"target": t.state.forces[0].id})


def test_fighting_on_stops_when_a_force_is_in_danger():
    t = second_round()
    # Or the spectator would have the side asked about every hit.
    t.state.forces[0].on_hit = "spend"
    t.act(ANN, "fight_on", (MISS + HIT) * 3)
    assert (t.state.round, t.state.forces[0].morale_lost, t.state.forces[0].order) == (5, 3, None)


def test_fighting_on_can_carry_a_battle_to_its_end():
    t = second_round()
    t.act(ANN, "fight_on", (HIT + MISS) * 3 + HIT)
    assert (t.state.stage, t.state.holder) == ("over", 1)


@pytest.mark.parametrize(
    ("more", "battle", "rounds"),
    [
        ([], {}, 6),
        ([], {"hold_until": 4}, 2),
        ([{"force": "Zak", "side": 2, "reserve": True, "round": 5}], {}, 3),
    ],
    ids=["a stalemate", "a rearguard's time", "a reserve"],
)
def test_fighting_on_is_handed_back(more, battle, rounds):
    t = second_round(*more, **battle)
    t.act(ANN, "fight_on", (MISS + MISS) * rounds)
    assert (t.state.round, t.state.forces[0].order) == (2 + rounds, None)


def test_there_is_nothing_to_repeat_in_the_first_round():
    t = mustered()
    t.act(ANN, "begin_battle")
    with pytest.raises(Illegal, match="cannot all be made again"):
        t.send(ANN, "fight_on", {"round": 1})
