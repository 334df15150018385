"""A move and a deed in one tap: which are offered, at what odds, and what they do."""

from fractions import Fraction

import pytest

from tests.games.cabour.maps import named
from tests.games.cabour.solo import alone, archer, begun, plans, tap
from tests.support.games import HOST
from wyrmtable.errors import Illegal
from wyrmtable.games.cabour.game import GAME
from wyrmtable.games.cabour.state import Fire


def test_the_hill_is_one_tap_away_and_makes_the_shot_easy(cabour):
    fight = archer(cabour, {"h": "C7"})
    # TN 15 needs 15 or more, and an easy one 12 or more.
    assert Fraction(fight.offer("p1", "attack").odds["hit"]) == Fraction(6, 20)
    assert Fraction(plans(fight)["Take the hill and attack"].odds["hit"]) == Fraction(9, 20)
    tap(fight, "Take the hill and attack", [12, 5])
    assert (fight.at(1), fight.state.dragon.hp, fight.whose_turn()) == ("C7", 27, "dragon")


def test_cover_is_offered_once_fire_is_coming_and_eases_the_evasion_and_the_next_shot(cabour):
    fight = archer(cabour, {"t": "C8"})
    assert "Take cover" not in plans(fight)
    fight.state.dragon.warned_in = 0
    tap(fight, "Take cover")
    fight.state.dragon.square = named("E7")
    # +7 against Defence 10 and 3 more needs a 6.
    assert Fraction(fight.offer(HOST, "dragon_strike").odds["hit"]) == Fraction(15, 20)
    fight.ref("breathe", [1, 2, 3, 4], victims=[fight.hero(1).id], covered=[fight.hero(1).id])
    assert "TN 12" in fight.offer("p1", "save").hint
    fight.act("p1", "save", [12])
    fight.state.turn.smashed = True
    fight.ref("end_dragon_turn")
    fight.act("p1", "attack", [12, 3, 4])
    assert (fight.hero(1).hp, fight.state.dragon.hp) == (20, 25)


def test_a_known_tunnel_is_offered_to_the_badly_hurt(cabour):
    fight = cabour("Q5").hunting("K5")
    fight.state.entrances[1].revealed = True
    assert "Dive down the tunnel" not in plans(fight)
    fight.set(1, hp=6)
    tap(fight, "Dive down the tunnel")
    assert fight.hero(1).underground


def test_a_manoeuvre_that_wakes_the_dragon_leaves_the_action_and_asks_for_no_die(cabour):
    fight = cabour("Q9")
    args = {"character": fight.hero(1).id, "to": "S9", "cautious": True, "then": "listen"}
    fight.send("p1", "manoeuvre", args, [6], entered=[])
    assert (fight.state.phase, fight.state.turn.acted) == ("hunting", False)


@pytest.mark.parametrize(("to", "then", "why"), [("M5", "wait", "cannot get"), ("C6", "hide", "Get beside")])
def test_a_manoeuvre_is_refused_whole_if_either_half_would_be(cabour, to, then, why):
    fight = cabour("C5")
    with pytest.raises(Illegal, match=why):
        fight.send("p1", "manoeuvre", {"character": fight.hero(1).id, "to": to, "then": then})


def test_a_hero_in_the_midst_of_a_fire_is_led_out_through_it(cabour):
    fight = cabour("C5")
    fight.state.fires = [Fire(fight.state.grid.within(named("C5"), 1), 5)]
    fight.state.turn.burned = True
    assert named(plans(fight)["Creep on and listen"].defaults["to"]) not in fight.state.burning


def test_a_tower_is_not_offered_for_an_attack_that_is_easy_already(cabour):
    def offered(hidden):
        fight = archer(cabour, {"T": "C6"})
        fight.state.turn.unseen = hidden
        return "Climb the tower and attack" in plans(fight)

    assert (offered(hidden=False), offered(hidden=True)) == (True, False)


@pytest.mark.parametrize(("has_bow", "ends"), [(False, True), (True, False)])
def test_a_move_cut_short_by_a_tunnel_ends_a_solo_turn_unless_an_attack_is_left(has_bow, ends):
    fight = begun(alone(1))
    state = fight.state
    hero = state.heroes[0]
    state.board, state.phase, state.dragon.square = "." * len(state.board), "hunting", named("I5")
    hero.square, state.entrances[0].square = named("C5"), named("E4")
    hero.weapon = "bow" if has_bow else hero.weapon
    fight.send("p1", "manoeuvre", {"character": hero.id, "to": "G5", "then": "wait"}, None)
    assert fight.state.entrances[0].revealed
    assert (fight.state.clock.round > 1 or not fight.offers("p1", "end_turn")) == ends


@pytest.mark.parametrize(("hero", "likely"), [(0, "Creep on and listen"), (3, "Hunt for the relic")])
def test_the_relic_is_offered_with_its_worth_and_is_the_wisest_heros_likely_turn(hero, likely):
    fight = alone(hero=hero)
    fight.state.heroes.insert(0, fight.state.heroes.pop(hero))
    offered = plans(begun(fight))
    assert "2d8, not d8" in offered["Hunt for the relic"].hint
    assert [label for label, offer in offered.items() if offer.likely] == [likely]


def test_cover_is_offered_with_the_odds_of_evading_there_and_in_the_open(cabour):
    fight = archer(cabour, {"t": "C8"})
    fight.state.dragon.warned_in = 0
    cover = plans(fight)["Take cover"]
    assert (Fraction(cover.odds["evade"]), "you evade 30%" in cover.hint) == (Fraction(9, 20), True)


def test_a_tunnels_odds_are_those_of_next_rounds_roll(cabour):
    fight = cabour("R5", tn=12)
    fight.state.entrances[1].revealed = True
    tunnel = plans(fight)["Try the tunnels"]
    assert (Fraction(tunnel.odds["hit"]), "1 unknown way in 5" in tunnel.hint) == (Fraction(8, 20), True)


def test_a_tunnel_that_saves_a_long_walk_is_offered_and_the_autopilot_takes_it_to_the_dragon(cabour):
    fight = cabour("C5", edges="always").hunting("R9")
    fight.state.entrances[0].square, fight.state.entrances[0].revealed = named("E5"), True
    assert "Dive down the tunnel" in plans(fight)
    assert GAME.pilot_character(fight.look("p1"), fight.hero(1).id).then == "tunnel"
    tap(fight, "Dive down the tunnel")
    fight.next_round()
    fight.act("p1", "find_way", [15])
    assert [offer.label for offer in fight.offers("p1", "emerge") if offer.likely] == ["Come out at T9"]
    assert GAME.pilot_character(fight.look("p1"), fight.hero(1).id).at == "T9"


def test_with_an_ambush_near_cover_is_urged_and_listening_is_not(cabour):
    fight = cabour("C5", terrain={"t": "C8"}, tn=19, edges="always")
    assert [label for label, offer in plans(fight).items() if offer.likely] == ["Take cover"]
