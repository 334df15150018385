"""A lone player's party: its size, its orders, and who stands in for a fallen hero."""

import pytest

from tests.games.cabour.maps import named
from tests.games.cabour.solo import alone, begun
from wyrmtable.engine.seats import AUTOPILOT
from wyrmtable.errors import Forbidden, Illegal


@pytest.mark.parametrize("order", ["scout", "close", "cover"])
@pytest.mark.parametrize("seed", range(3))
def test_companions_who_are_told_to_keep_quiet_make_no_noise(order, seed):
    fight = begun(alone(seed=seed))
    fight.act("p1", "give_order", order=order)
    for _ in range(6):
        if fight.state.phase == "lurking":
            fight.act("p1", "end_turn", dice=None)
    assert not any(word in fight.story("p1") for word in ("is noisy", "is heard", "no sound", "din."))


def test_those_told_to_stay_close_do_and_one_told_to_attack_hurries_off():
    fight = begun(alone())
    me, runner, *others = (hero.id for hero in fight.state.heroes)
    fight.act("p1", "give_order", order="close")
    fight.act("p1", "give_order", order="attack", hero=runner)
    for _ in range(2):
        fight.act("p1", "end_turn", dice=None)
    state = fight.state
    apart = state.grid.distances_from(state.hero(me).square)
    assert max(apart[state.hero(other).square] for other in others) <= 2 < apart[state.hero(runner).square]


def test_nobody_orders_a_hero_whom_a_person_plays(cabour):
    fight = cabour("C5", "C7", "C9")
    fight.state.control[fight.hero(3).id] = AUTOPILOT
    with pytest.raises(Illegal, match="Only a hero whom the autopilot plays"):
        fight.act("p1", "give_order", hero=fight.hero(2).id)


def test_the_player_chooses_the_partys_size_and_keeps_their_own_hero():
    fight = alone(hero=2)
    fight.act("p1", "size_party", size=1)
    assert [hero.name for hero in fight.state.heroes] == ["Odile"]
    fight.act("p1", "size_party", size=5)
    assert len({hero.name for hero in fight.state.heroes}) == 5
    with pytest.raises((Illegal, Forbidden)):
        begun(fight).send("p1", "size_party", {"size": 2})


def test_unbidden_the_wisest_companion_goes_for_the_relic_and_nobody_else_does():
    fight = begun(alone())
    fight.act("p1", "end_turn", dice=None)
    seekers = [
        one.name for one in fight.state.heroes if f"{one.name} searches for the relic" in fight.story("p1")
    ]
    assert seekers == ["Brother Anselm"]


def fallen_leader(**rulings):
    fight = begun(alone(3, **rulings))
    fight.state.heroes[0].hp = 0
    fight.amend(dice=None)
    return fight


def mine(fight):
    return [hero.name for hero in fight.view("p1").heroes if hero.mine]


def test_a_player_whose_hero_falls_goes_on_as_a_companion_until_they_are_up():
    fight = fallen_leader()
    assert (mine(fight), fight.state.turn.hero) == (["Berthe", "Tam"], fight.state.heroes[1].id)
    assert fight.offer("p1", "give_order").enabled
    fight.act("p1", "help_up", dice=None, hero=fight.state.heroes[0].id)
    fight.act("p1", "end_turn", dice=None)
    assert (mine(fight), fight.state.turn.hero) == (["Berthe"], fight.state.heroes[0].id)


def test_a_player_who_gives_the_stand_in_back_is_not_handed_another():
    fight = fallen_leader()
    fight.state.control[fight.state.heroes[1].id] = AUTOPILOT
    fight.state.heroes[0].status = "down"
    fight.state.heroes[0].square = named("T1")
    fight.amend(dice=None)
    assert mine(fight) == ["Berthe"]


def test_without_brisk_turns_nobody_is_handed_a_companion():
    assert mine(fallen_leader(brisk_turns="never")) == ["Berthe"]
