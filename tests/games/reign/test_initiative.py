import pytest

from tests.support.games import HOST
from wyrmtable.errors import Illegal

ANN, BO = "p1", "p2"


def test_tied_fighters_roll_off_until_one_is_higher_and_both_keep_their_value(duel):
    t = duel({"awareness": 3, "armour": "heavy"}, {"awareness": 2, "armour": "light"}, start=False)
    t.add("Early", HOST)
    t.add("Late", HOST)
    t.act(HOST, "set_ground", terrain="both")
    t.act(HOST, "begin_fight")
    t.act(HOST, "roll_all_initiative", dice=[15, 13])
    t.do("Aldric", "roll_initiative", [14])
    t.do("Bryn", "roll_initiative", [13, 7, 7, 4, 15])
    assert t.ladder() == [("Early", 14), ("Bryn", 13), ("Aldric", 13), ("Late", 12)]


def test_in_a_three_way_tie_only_those_still_tied_roll_again_and_each_acts_once(arena):
    t = arena()
    for name, side in (("A", "first"), ("B", "first"), ("C", "second")):
        t.add(name, HOST, side)
    t.act(HOST, "begin_fight")
    t.act(HOST, "roll_all_initiative", dice=[10, 10, 10, 8, 3, 8, 2, 19])
    turns = []
    for _ in range(4):
        turns.append((t.turn, t.view(ANN).round))
        t.act(HOST, "defense")
    assert turns == [("C", 1), ("A", 1), ("B", 1), ("C", 2)]


@pytest.fixture
def company(duel):
    def make(**rulings):
        t = duel({"awareness": 3, "armour": "heavy", "tactics": 2}, start=False, **rulings)
        t.add("Cass", HOST, awareness=3, tactics=4, armour="light")
        t.act(HOST, "set_ground", terrain="both")
        t.act(HOST, "begin_fight")
        return t

    return make


def test_foresight_takes_no_die_and_adds_tactics_to_allies_alone(company):
    t = company()
    t.do("Cass", "use_foresight")
    assert "already leads" in t.offer(ANN, "use_foresight").reason
    t.do("Aldric", "roll_initiative", [14])
    t.do("Bryn", "roll_initiative", [10])
    assert t.ladder() == [("Aldric", 17), ("Bryn", 9), ("Cass", 5)]


def test_higher_tactics_displaces_an_earlier_volunteer_who_then_rolls(company):
    t = company()
    t.do("Aldric", "use_foresight")
    t.do("Cass", "use_foresight")
    t.do("Aldric", "roll_initiative", [14])
    assert t.rung("Aldric").initiative == 17


def test_foresight_can_be_ruled_to_add_a_die(company):
    t = company(foresight_rolls=True)
    t.do("Cass", "use_foresight", [10])
    assert t.rung("Cass").initiative == 15


def test_staff_alone_can_set_the_terrain_against_one_side(duel):
    t = duel(start=False)
    with pytest.raises(Illegal, match="Only Staff"):
        t.act(ANN, "set_ground", terrain="second")
    t.act(HOST, "set_ground", terrain="second")
    t.start("Aldric").do("Aldric", "attack", [10, 10])
    assert t.totals() == [[10, 9]]


@pytest.mark.parametrize(("agree", "stage"), [(True, "fighting"), (False, "initiative")])
def test_a_players_story_order_stands_only_if_undisputed(duel, agree, stage):
    t = duel(start=False)
    t.act(BO, "narrate_order", order=[t.id("Bryn")])
    t.act(ANN, "answer_order", agree=agree)
    assert t.view(ANN).stage == stage
    assert not agree or t.turn == "Bryn"


def test_a_latecomer_rolls_and_acts_from_the_next_round(duel):
    t = duel(start=False)
    t.add("Cass", HOST, None)
    t.act(HOST, "begin_fight")
    t.do("Aldric", "roll_initiative", [12])
    t.do("Bryn", "roll_initiative", [5])
    t.do("Cass", "join_fight", [20], side="first")
    assert (t.ladder()[0], t.turn) == (("Cass", 20), "Aldric")
    t.do("Aldric", "defense")
    t.do("Bryn", "defense")
    assert t.turn == "Cass"


def test_someone_away_takes_defense(duel):
    t = duel()
    t.set_away(ANN)
    assert (t.turn, t.rung("Aldric").badges) == ("Bryn", ["Defense +1"])
