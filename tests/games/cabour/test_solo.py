"""The house rulings for solo play, manoeuvres, orders, and what is dealt."""

from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from tests.games.cabour.maps import named
from tests.support.games import HOST, Bench
from wyrmtable.chance import RandomChance
from wyrmtable.engine import execution, saves
from wyrmtable.engine.seats import AUTOPILOT, Room, Seat
from wyrmtable.errors import Forbidden, Illegal
from wyrmtable.formats.scenarios import read_plan
from wyrmtable.games import find_game
from wyrmtable.games.cabour.game import GAME
from wyrmtable.games.cabour.lore import Lines
from wyrmtable.games.cabour.pack import READY_MADE, CabourPack
from wyrmtable.games.cabour.packs import PACKS
from wyrmtable.games.cabour.state import Fire

SOLO_RULINGS = ("scaled_dragon", "edges", "brisk_turns", "fresh_deal", "short_lurk")
OWN_MAP = {"rows": ["..t.......r....."] * 10}


def alone(size=4, hero=0, seed=0, **more):
    fight = Bench("cabour", solo=True, players=1, scenario={"party_size": size}, seed=seed, **more)
    fight.act("p1", "claim", character=fight.state.heroes[hero].id)
    return fight


def begun(fight, seat="p1"):
    fight.act(seat, "begin", dice=None)
    return fight


def plans(fight, seat="p1"):
    return {offer.label: offer for offer in fight.offers(seat, "manoeuvre")}


def tap(fight, label, dice=()):
    fight.send("p1", "manoeuvre", plans(fight)[label].defaults, dice)


@pytest.mark.parametrize(("size", "hp"), [(1, 10), (2, 16), (3, 24), (4, 29), (5, 35), (6, 41)])
def test_with_no_referee_the_dragon_is_matched_to_the_party_and_the_story_says_so(size, hp):
    fight = begun(alone(size))
    assert (fight.state.dragon.max_hp, "By a house ruling" in fight.story("p1")) == (hp, True)


def test_a_referee_has_the_usual_dragon_unless_they_ask_and_a_lone_player_can_refuse():
    def hp(**rulings):
        return begun(Bench("cabour", scenario={"party_size": 2}, **rulings), HOST).state.dragon.max_hp

    assert (hp(), hp(scaled_dragon="always")) == (24, 16)
    assert begun(alone(2, scaled_dragon="never")).state.dragon.max_hp == 24


def test_a_released_scenario_file_has_none_of_it_unless_it_asks():
    text = (Path(__file__).parents[2] / "formats/fixtures/0.1.0/cabour.toml").read_text("utf-8")
    rulings = read_plan(text, "The file", find_game).rulings
    assert {getattr(rulings, name) for name in SOLO_RULINGS} == {"never"}
    asking = text.replace("[rulings]", '[rulings]\nscaled_dragon = "solo"')
    assert read_plan(asking, "The file", find_game).rulings.scaled_dragon == "solo"


def test_an_old_save_that_has_yet_to_begin_gets_the_usual_dragon():
    fight = alone(1)
    saved = msgspec.to_builtins(fight.state)
    saved["rulings"] = {name: value for name, value in saved["rulings"].items() if name not in SOLO_RULINGS}
    del saved["has_solo_rulings"]
    fight.state = saves.load(GAME, 1, msgspec.json.encode(saved))
    assert begun(fight).state.dragon.max_hp == 24


def test_against_one_hero_it_makes_one_attack_and_breathes_two_dice(cabour):
    fight = cabour("C5", scaled_dragon="always").hunting("E5").to_dragons_turn()
    assert fight.offer(HOST, "breathe").hint.startswith("2d6")
    fight.ref("dragon_strike", [1], attack="bite")
    assert fight.offers(HOST, "dragon_strike") == []


def archer(cabour, terrain, **rulings):
    fight = cabour("C5", terrain=terrain, **{"edges": "always", **rulings}).hunting("H5")
    fight.set(1, weapon="bow")
    return fight


def test_the_hill_is_one_tap_away_and_makes_the_shot_easy(cabour):
    fight = archer(cabour, {"h": "C7"})
    # TN 15 needs 15 or more, and an easy one 12 or more.
    assert Fraction(fight.offer("p1", "attack").odds["hit"]) == Fraction(6, 20)
    assert Fraction(plans(fight)["Take the hill and attack"].odds["hit"]) == Fraction(9, 20)
    tap(fight, "Take the hill and attack", [12, 5])
    assert (fight.at(1), fight.state.dragon.hp, fight.whose_turn()) == ("C7", 27, "dragon")


def test_without_the_ruling_height_does_nothing_for_a_bow(cabour):
    fight = archer(cabour, {"h": "C5 C7"}, edges="solo")
    fight.act("p1", "attack", [14])
    assert fight.state.dragon.hp == 32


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


def test_a_search_close_by_shows_the_relic_and_its_bearer_rolls_another_die(cabour):
    fight = cabour("C5", relic="E5", edges="always")
    fight.state.relic.power = "ward"
    fight.act("p1", "search", [20], quarry="relic", device=False)
    assert (fight.view("p1").relic.square, fight.view("p1").relic.emblem) == ("E5", "")
    fight.finish(1)
    fight.state.relic.effort = 4
    tap(fight, "Dig out the relic", [6])
    assert fight.view("p1").relic.emblem == "old-lantern"
    fight.ref("judge_noise", noise="quiet")
    fight.hunting("F5").act("p1", "attack", [15, 2, 3])
    assert fight.state.dragon.hp == 27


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


def test_a_brisk_attack_ends_the_turn_and_gets_the_hero_up(cabour):
    fight = archer(cabour, {}, brisk_turns="always")
    fight.set(1, prone=True)
    fight.act("p1", "attack", [1])
    assert (fight.whose_turn(), fight.hero(1).prone) == ("dragon", False)


def test_a_brisk_attack_from_a_fire_leaves_the_move(cabour):
    fight = archer(cabour, {}, brisk_turns="always")
    fight.state.fires = [Fire((named("C5"),), 5)]
    fight.act("p1", "attack", [1])
    assert list(plans(fight)) == ["Get out of the fire"]


def test_a_hero_in_the_midst_of_a_fire_is_led_out_through_it(cabour):
    fight = cabour("C5")
    fight.state.fires = [Fire(fight.state.grid.within(named("C5"), 1), 5)]
    fight.state.turn.burned = True
    assert named(plans(fight)["Creep on and listen"].defaults["to"]) not in fight.state.burning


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


def table(seed, **room):
    seat = Seat("p1", "Ann", "player", owner=True)
    return execution.start(GAME, seat, Room((seat,), **room), RandomChance(seed), {}, GAME.scenario()).state


def test_a_returning_player_has_another_map_relic_and_opening(cabour):
    first = alone(1)
    begun(first).state.relic.effort, first.state.relic.located = 9, True
    first.state.relic.square = first.state.heroes[0].square
    first.act("p1", "search", dice=None, quarry="relic", device=False)
    assert (first.state.map_seed, first.state.relic.holder) == (0, first.state.heroes[0].id)
    seen = tuple(first.state.met)
    for seed in range(12):
        again = table(seed, seen=seen)
        assert again.board != first.state.board
        assert again.relic.power != first.state.relic.power
    second = alone(1)
    second.room = replace(second.room, seen=seen)
    begun(second)
    openings = [
        next(line for line in one.story("p1").splitlines() if "relic" in line or "calls" in line)
        for one in (first, second)
    ]
    assert openings[0] != openings[1]


def test_the_days_game_is_the_same_whatever_the_dice_and_another_the_next_day():
    today = [table(seed, daily=20_000) for seed in range(6)]
    assert len({(one.board, one.relic.power) for one in today}) == 1
    assert len({tuple(entrance.square for entrance in one.entrances) for one in today}) > 1
    assert table(0, daily=20_001).board != today[0].board


def test_its_looks_are_dealt_once_it_is_found_and_alike_on_one_day(cabour):
    def guise(seed):
        fight = cabour("C5")
        fight.room, fight.seed = replace(fight.room, daily=20_000), seed
        assert not any(one.name.encode() in fight.received("p1") for one in READY_MADE.guises)
        fight.ref("reveal_entrance", None, entrance=3)
        assert fight.view("p1").dragon.guise.look in fight.story("p1")
        return fight.view("p1").dragon.guise.name

    assert len({guise(seed) for seed in range(4)}) == 1


def test_no_line_is_told_twice_while_another_waits(cabour):
    fight = cabour("C5").hunting("E5")
    for _ in READY_MADE.lines.missed:
        fight.to_dragons_turn().ref("dragon_strike", [1], attack="bite")
        fight.ref("end_dragon_turn")
        fight.clock.timer = 20
    misses = [event for event in fight.log("p1") if event.sums and event.sums[0].label == "Bite"]
    assert len({event.text for event in misses}) == len(READY_MADE.lines.missed)
    assert all(event.routine for event in misses)


def test_the_end_is_a_scene_that_names_the_last_blow_and_what_became_of_each(cabour):
    fight = cabour("C5", "C9").flying("H5")
    fight.set(1, weapon="bow")
    fight.state.dragon.hp = 1
    fight.act("p1", "attack", [19, 1])
    fight.ref("call_ending", fatal=True)
    log = fight.log("p1")
    assert [event.text for event in log if event.kind == "scene"][-2:] == ["The dragon falls", "The end"]
    assert (log[-3].effect, log[-2].text[0], log[-1].text[0]) == ("victory", "A", "B")
    assert "A struck the last blow." in GAME.lending.recap(fight.look(HOST))


@pytest.mark.parametrize(("place", "called"), [("", "the ruins"), ("The Quarry", "the Quarry")])
def test_a_packs_own_map_is_not_cabour_and_its_dragon_goes_by_its_name(place, called):
    fight = Bench("cabour", pack={"map": OWN_MAP, "place": place, "dragon": {"name": "Old Smoke"}})
    assert fight.offer(HOST, "begin").label == f"Enter {called}"
    begun(fight, HOST).act(HOST, "reveal_entrance", None, entrance=fight.state.lair + 1)
    for _ in fight.state.heroes:
        if fight.offers(HOST, "dragon_acts"):
            break
        fight.act(HOST, "end_turn", None)
    labels = {offer.label for offer in fight.offers(HOST)}
    assert {"Let Old Smoke act", "Move Old Smoke", "End Old Smoke’s turn"} <= labels
    assert ("Cabour" in fight.story("p1"), fight.view("p1").dragon.guise) == (False, None)


def test_a_packs_own_line_is_told_as_text_and_a_strange_blank_is_warned_of():
    pack = CabourPack(lines=Lines(intro=["{It} waits in {place} for {hero} {0} {x.y}."]))
    assert "The dragon waits in Cabour for {hero} {0} {x.y}." in begun(
        Bench("cabour", pack=pack), HOST
    ).story("p1")
    assert [(one.path, one.level) for one in PACKS.review(pack)] == [(("lines", "intro", 0), "warning")]


def test_a_tower_is_not_offered_for_an_attack_that_is_easy_already(cabour):
    def offered(hidden):
        fight = archer(cabour, {"T": "C6"})
        fight.state.turn.unseen = hidden
        return "Climb the tower and attack" in plans(fight)

    assert (offered(hidden=False), offered(hidden=True)) == (True, False)


def test_a_hero_who_falls_with_the_dragon_is_left_to_the_last_scenes_own_words():
    fight = begun(alone(2))
    state = fight.state
    state.phase, state.dragon.square, state.dragon.hp = "flying", named("H5"), 0
    hero = state.heroes[1]
    hero.hp, hero.square, state.dragon.carrying = 1, named("H5"), hero.id
    fight.amend(dice=None)
    (down,) = [event for event in fight.log("p1") if event.text == f"{hero.name} is down."]
    assert (fight.state.outcome, down.kind, down.routine) == ("victory", "rule", True)


@pytest.mark.parametrize(("daily", "varied"), [(0, True), (20_000, False)])
def test_first_games_differ_in_their_opening_and_their_dragon_unless_they_are_the_days(daily, varied):
    openings, guises = set(), set()
    for minute in range(6):
        fight = alone(1)
        fight.room = replace(fight.room, now=60.0 * minute, daily=daily)
        log = begun(fight).log("p1")
        openings.add(next(after.text for event, after in pairwise(log) if event.kind == "scene"))
        fight.state.heroes[0].square = fight.state.entrances[fight.state.lair].square
        fight.amend(dice=None)
        guises.add(fight.view("p1").dragon.guise.name)
    assert (len(openings) > 1, len(guises) > 1) == (varied, varied)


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


def test_unbidden_the_wisest_companion_goes_for_the_relic_and_nobody_else_does():
    fight = begun(alone())
    fight.act("p1", "end_turn", dice=None)
    seekers = [
        one.name for one in fight.state.heroes if f"{one.name} searches for the relic" in fight.story("p1")
    ]
    assert seekers == ["Brother Anselm"]


@pytest.mark.parametrize(("hero", "likely"), [(0, "Creep on and listen"), (3, "Hunt for the relic")])
def test_the_relic_is_offered_with_its_worth_and_is_the_wisest_heros_likely_turn(hero, likely):
    fight = alone(hero=hero)
    fight.state.heroes.insert(0, fight.state.heroes.pop(hero))
    offered = plans(begun(fight))
    assert "2d8, not d8" in offered["Hunt for the relic"].hint
    assert [label for label, offer in offered.items() if offer.likely] == [likely]


@pytest.mark.parametrize(("relic", "shown"), [("I5", True), ("J5", False)])
def test_a_search_shows_a_relic_that_is_near_and_not_one_that_is_far(cabour, relic, shown):
    fight = cabour("C5", relic=relic, edges="always")
    fight.act("p1", "search", [20], quarry="relic", device=False)
    assert (fight.view("p1").relic is not None) == shown


@pytest.mark.parametrize(
    ("ruling", "ended", "out"), [("always", 8, False), ("always", 9, True), ("solo", 9, False)]
)
def test_after_round_nine_it_comes_out_and_moves_first(cabour, ruling, ended, out):
    fight = cabour("C5", short_lurk=ruling)
    fight.clock.round = ended
    fight.finish(1, dice=None)
    assert (fight.state.phase, fight.whose_turn()) == (("hunting", "dragon") if out else ("lurking", "A"))
    assert fight.view("p1").entrances == (["T9"] if out else [])


@pytest.mark.parametrize(("ruling", "bands"), [("always", {"C5": "far", "P5": "near"}), ("solo", {})])
def test_everyone_hears_where_it_goes_after_an_ambush(cabour, ruling, bands):
    fight = cabour("C5", "P5", tn=19, short_lurk=ruling)
    for number in (0, 3, 4, 5):
        fight.state.entrances[number].revealed = True
    fight.set(1, auto_saves=True)
    fight.set(2, auto_saves=True)
    fight.finish(1, "noisy")
    # T5 is the only lair left to it.
    fight.send(HOST, "aim_ambush", fight.offer(HOST, "aim_ambush").defaults, None)
    assert {hint.square: hint.band for hint in fight.view("p1").hints if not hint.stale} == bands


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


def test_a_packs_hero_is_shown_with_hp_and_defence_by_its_own_rulings():
    pack = CabourPack(heroes=READY_MADE.heroes[:1], rulings={"hero_hp": 20})
    # Berthe has CON 2 and armour 4.
    assert [one.text for one in PACKS.review(pack) if one.level == "figure"] == ["HP 24", "Defence 14"]


def test_with_an_ambush_near_cover_is_urged_and_listening_is_not(cabour):
    fight = cabour("C5", terrain={"t": "C8"}, tn=19, edges="always")
    assert [label for label, offer in plans(fight).items() if offer.likely] == ["Take cover"]


@pytest.mark.parametrize(("dragon_at", "ends"), [("M5", True), ("D5", False)])
def test_standing_up_ends_a_solo_turn_only_with_nothing_in_reach(dragon_at, ends):
    fight = begun(alone(1))
    state, hero = fight.state, fight.state.heroes[0]
    state.board, state.phase, state.dragon.square = "." * len(state.board), "hunting", named(dragon_at)
    state.entrances, hero.square, hero.prone = [], named("C5"), True
    fight.act("p1", "stand", dice=None)
    assert (fight.state.clock.round > 1) == ends
