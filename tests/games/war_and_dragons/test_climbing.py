import pytest

from tests.support.games import Bench
from wyrmtable.analysis.simulation import play_one, trial_of
from wyrmtable.chance import RandomChance
from wyrmtable.engine import execution
from wyrmtable.engine.dealing import fingerprint
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Room
from wyrmtable.errors import Malformed
from wyrmtable.formats.scenarios import for_solo, read_plan, ready_made
from wyrmtable.games import find_game
from wyrmtable.games.war_and_dragons.content import PACK
from wyrmtable.games.war_and_dragons.game import GAME

ANN = "p1"
HOST_OF_TWO = [{"force": "Ada"}, {"force": "Abe"}]


def pack(**second):
    """Two rungs. One hit routs the mob, and the wall can neither hit nor be hit."""
    ours = {"defence": 60}
    return {
        "forces": [
            ours | {"name": "Ada", "dragon": "Ash"},
            ours | {"name": "Abe"},
            {"name": "Mob", "men": 500, "defence": 1, "on_field": False},
            {"name": "Hushed wall", "defence": 60},
        ],
        "battles": [
            {"title": "Lane", "forces": [*HOST_OF_TWO, {"force": "Mob", "side": 2}]},
            {"title": "Hushed gate", "forces": [*HOST_OF_TWO, {"force": "Hushed wall", "side": 2}]} | second,
        ],
        "rungs": [{"title": "Below", "deck": ["Lane"]}, {"title": "Above", "deck": ["Hushed gate"]}],
    }


def after_first_rung(**second):
    """Ash has taken 5 wounds, and Abe has lost 3 morale."""
    t = Bench(GAME.id, solo=True, players=1, pack=pack(**second))
    ada, abe, _ = t.state.forces
    ada.dragon_wounds, abe.morale_lost = 5, 3
    t.state.control[ada.id] = ANN
    t.act(ANN, "begin_battle")
    t.act(ANN, "order_all", None)
    return t


def order_both(t, order):
    for force in t.state.host(1):
        t.send(ANN, "give_order", {"character": force.id, "round": t.state.round, "order": order}, None)


def test_a_lone_player_commands_the_whole_host_and_a_rung_is_not_yet_a_result():
    t = after_first_rung()
    assert list(t.state.control.values()) == [ANN, ANN]
    assert (t.state.holder, GAME.result(t.state)) == (1, None)
    assert b"Hushed" not in t.received(ANN)
    assert not t.offers(ANN, "new_battle")


@pytest.mark.parametrize(
    ("respite", "left"), [("tend", (0, 2, 0)), ("levy", (3, 0, 0)), ("court", (3, 2, 1))]
)
def test_half_of_all_harm_is_carried_on_but_for_what_the_respite_mends(respite, left):
    t = after_first_rung()
    t.act(ANN, "take_respite", respite=respite)
    ada, abe = t.state.host(1)
    assert (ada.dragon_wounds, abe.morale_lost, ada.favors) == left
    assert [force.name for force in t.state.host(2)] == ["Hushed wall"]


def test_a_rider_whose_dragon_is_dead_does_not_come_back():
    t = after_first_rung()
    t.state.forces[0].dragon_fate = "dead"
    t.act(ANN, "take_respite", respite="court")
    assert [force.name for force in t.state.host(1)] == ["Abe"]


@pytest.mark.parametrize(("hold_until", "outcome"), [(2, "victory"), (3, "defeat"), (0, "defeat")])
def test_a_rearguard_passes_only_if_it_has_held_its_time(hold_until, outcome):
    t = after_first_rung(hold_until=hold_until)
    t.act(ANN, "take_respite", respite="court")
    t.act(ANN, "begin_battle")
    order_both(t, "hold")
    order_both(t, "flee")
    assert GAME.result(t.state).outcome == outcome
    verdict, *_, last = GAME.lending.recap(t.look(ANN))
    assert ("won the war" in verdict) == (outcome == "victory")
    assert last.startswith("Hushed gate: ")


def dealt(seed, **room):
    step = execution.start(
        GAME, AUTOPILOT_REFEREE, Room(**room), RandomChance(seed), {}, GAME.scenario(ladder=True)
    )
    return [leg.title for leg in step.state.climb.legs]


def test_the_unseen_battle_is_dealt_first():
    *seen, unseen = PACK.rungs[0].deck
    assert {dealt(seed, seen=tuple(map(fingerprint, seen)))[0] for seed in range(4)} == {unseen}


def test_a_days_ladder_is_the_same_whatever_the_dice():
    runs = [dealt(seed, daily=20_000) for seed in range(4)]
    longest = max(runs, key=len)
    assert len(longest) > 2
    assert all(run == longest[: len(run)] for run in runs)


def test_a_scenario_file_that_leaves_the_key_out_is_one_battle():
    plan = read_plan('game = "war-and-dragons"', "old.toml", find_game)
    state = play_one(trial_of(plan, 1), 0)[0].state
    assert (state.climb, state.names.title) == (None, "The Field of Two Fires")


def test_the_plain_player_spends_no_favor_and_prepares_nothing():
    trial = trial_of(for_solo(ready_made(GAME)), 1, "plain")
    play, _ = play_one(trial, 0, narrating=True)
    told = [event.text for event in play.events]
    ours = [text for text in told if text.startswith(("Orders for Ysolde", "Orders for Lady Maren"))]
    assert ours
    assert not any("Favor" in text for text in ours)
    assert not any("asks Staff" in text for text in told)


def test_an_unknown_battle_is_malformed():
    with pytest.raises(Malformed, match="dragons, dragon-and-army or armies"):
        Bench(GAME.id, solo=True).send(ANN, "choose_battle", {"battle": "navies"})
