import pytest
from msgspec.structs import replace

from tests.games.reign.conftest import ANN, Arena
from wyrmtable.analysis.simulation import play_one, trial_of
from wyrmtable.chance import RandomChance
from wyrmtable.engine import execution
from wyrmtable.engine.dealing import fingerprint
from wyrmtable.engine.seats import Room
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.formats.scenarios import for_solo, read_plan, ready_made
from wyrmtable.games import find_game
from wyrmtable.games.reign.content import PACK
from wyrmtable.games.reign.game import GAME
from wyrmtable.games.reign.rules import climbing


def pack(**second):
    """Two rungs, on each of which Edda strikes first at a rat with 1 Health."""
    fight = {"first_strike": "fighters", "groups": [{"foe": "Rat"}]}
    return {
        "foes": [{"name": "Rat", "beast": True}],
        "fighters": [{"name": "Edda", "health": 5, "wounds": 3}],
        "fights": [
            fight | {"title": "Cellar", "party": ["Edda"], "closing": "The cellar is quiet."},
            fight | {"title": "Hushed loft", "closing": "The loft is still."} | second,
        ],
        "rungs": [{"title": "Below", "deck": ["Cellar"]}, {"title": "Above", "deck": ["Hushed loft"]}],
    }


def begun(**second):
    t = Arena(solo=True, players=1, pack=pack(**second))
    t.state.control[t.id("Edda")] = ANN
    t.act(ANN, "begin_fight")
    return t


def win(t, dice=(20, 1)):
    t.act(ANN, "attack", dice)
    return t


def after_first_rung(**second):
    return win(begun(**second))


def test_a_rung_won_is_not_yet_a_result_and_the_next_fight_is_a_secret():
    t = after_first_rung()
    assert GAME.result(t.state) is None
    assert b"Hushed" not in t.received(ANN)
    assert (t.view(ANN).climb.at, [rung.title for rung in t.view(ANN).climb.rungs]) == (1, ["Below", "Above"])
    assert not t.offers(ANN, "new_fight")


@pytest.mark.parametrize(("respite", "health"), [("rest", 4), ("drill", 2), ("hire", 2)])
def test_wounds_are_carried_on_and_only_rest_mends_them(respite, health):
    t = after_first_rung()
    t.act(ANN, "take_respite", respite=respite)
    assert t.sheet("Edda", ANN).health == health
    assert ("Hired sword" in [name for name, _ in t.ladder()]) == (respite == "hire")


def test_drill_adds_three_and_the_last_rung_ends_the_run():
    t = after_first_rung()
    t.act(ANN, "take_respite", respite="drill")
    win(t, [10, 12])
    assert GAME.result(t.state).outcome == "victory"
    assert "The loft is still." in t.story(ANN)
    recap = GAME.lending.recap(t.look(ANN))
    assert recap[0].startswith("Edda climbed to the top")
    assert recap[-1] == "Hushed loft: won in 1 round, without a scratch."


def test_drill_is_for_once():
    t = after_first_rung()
    t.state.climb.respites = ["drill"]
    with pytest.raises(Illegal, match="only once"):
        t.act(ANN, "take_respite", respite="drill")


@pytest.mark.parametrize(("escape", "outcome"), [(True, "victory"), (False, "draw")])
def test_to_flee_the_last_rung_clears_it_only_if_that_was_the_aim(escape, outcome):
    t = after_first_rung(escape=escape)
    t.act(ANN, "take_respite", respite="rest")
    assert {offer.action for offer in t.offers(ANN) if offer.likely} == {"run_on" if escape else "fight_on"}
    t.state.fight.of(t.id("Edda")).marks = 2
    t.act(ANN, "retreat", [20, 1])
    assert GAME.result(t.state).outcome == outcome


def test_to_be_felled_ends_the_run():
    t = begun()
    for _ in range(2):
        t.act(ANN, "defense", [20, 1])
    t.act(ANN, "plead", None, yields=True)
    assert GAME.result(t.state).outcome == "defeat"
    assert t.view(ANN).climb.ending[0] == "Edda fell on rung 1 of 2, at “Cellar”."


def test_a_rung_can_have_the_party_lie_in_wait():
    t = after_first_rung(lie_in_wait=True)
    t.act(ANN, "take_respite", respite="rest")
    t.act(ANN, "spring_ambush", [20, 1])
    assert t.view(ANN).free_round


def test_alone_an_ambush_looks_like_any_other_fight_until_it_begins():
    seen = []
    for entrance in ("open", "ambush"):
        fight = {"title": "Road", "party": ["Bryn"], "groups": [{"foe": "Bandit", "entrance": entrance}]}
        t = Arena(solo=True, pack={"fights": [fight]})
        assert t.offer(ANN, "begin_fight").enabled
        seen.append(t.received(ANN))
    assert seen[0] == seen[1]


def dealt(seed, **room):
    """The title of each rung's fight, as the autopilot climbs."""
    step = execution.start(
        GAME, Arena().room.referee, Room(**room), RandomChance(seed), {}, GAME.scenario(ladder=True)
    )
    return [leg.title for leg in step.state.climb.legs]


def test_the_unseen_fight_is_dealt_first():
    *seen, unseen = PACK.rungs[0].deck
    assert {dealt(seed, seen=tuple(map(fingerprint, seen)))[0] for seed in range(4)} == {unseen}


def test_a_days_ladder_is_the_same_whatever_the_dice():
    runs = [dealt(seed, daily=20_000) for seed in range(6)]
    longest = max(runs, key=len)
    assert len(longest) > 2
    assert all(run == longest[: len(run)] for run in runs)


def test_a_scenario_file_that_leaves_the_key_out_is_one_fight():
    plan = read_plan('game = "reign"', "old.toml", find_game)
    state = play_one(trial_of(plan, 1), 0)[0].state
    assert (state.climb, len(state.past)) == (None, 1)


def test_the_plain_player_only_ever_rests():
    trial = trial_of(for_solo(ready_made(GAME)), 1, "plain")
    chosen = {one for run in range(5) for one in play_one(trial, run)[0].state.climb.respites}
    assert chosen == {"rest"}


def test_a_ladder_needs_rungs_and_a_rung_needs_fights():
    with pytest.raises(Malformed, match="needs a pack with rungs"):
        Arena(pack=pack() | {"rungs": []}, scenario={"ladder": True, "fight": ""})
    broken = replace(PACK, rungs=[replace(PACK.rungs[0], deck=["Nowhere"])])
    mistakes = [one.path for one in GAME.packs.review(broken) if one.level == "mistake"]
    assert mistakes == [("rungs", 0, "deck", 0)]


def test_a_hopeless_prepared_fight_counts_the_fighter_as_felled_or_taken():
    fight = {"title": "Lair", "party": ["Torrhen"], "groups": [{"foe": "Dragon", "count": 3}]}
    trial = replace(trial_of(ready_made(GAME), 1), pack=Arena(pack={"fights": [fight]}).pack)
    state = play_one(replace(trial, scenario=GAME.scenario(fight="Lair")), 0)[0].state
    assert GAME.result(state).figures["A fighter is felled or taken"] == 1


def test_the_ready_made_pack_has_the_sword_for_hire():
    assert climbing.HIRELING in PACK.foe_named


@pytest.mark.parametrize(("beast", "status"), [(True, "withdrawn"), (False, "captured")])
def test_a_fallen_foe_is_spared_without_a_tap(beast, status):
    t = begun()
    rat = t.id("Rat")
    t.state.fighters[rat].beast = beast
    win(t)
    assert t.state.fight.of(rat).status == status
    assert t.offers(ANN, "take_respite")


def test_the_victor_still_decides_the_fate_of_one_whose_surrender_was_refused():
    t = begun()
    rat = t.id("Rat")
    t.state.fighters[rat].beast = False
    t.state.fight.of(rat).refused = True
    win(t).act(ANN, "decide_fate", fate="kill")
    assert t.state.fighters[rat].dead


def test_a_rungs_closing_is_shown_from_when_it_is_cleared_until_the_next_begins():
    t = begun()
    assert t.view(ANN).climb.closing == ""
    assert win(t).view(ANN).climb.closing == "The cellar is quiet."
    t.act(ANN, "take_respite", respite="rest")
    assert t.view(ANN).climb.closing == ""


@pytest.mark.parametrize(("dice", "folded"), [([1, 20], True), ([20, 1], False)])
def test_a_foes_words_are_folded_away_with_its_miss(dice, folded):
    t = begun()
    t.state.fighters[t.id("Rat")].beast = False
    t.state.fighters[t.id("Edda")].wounds = 0
    t.state.fighters[t.id("Rat")].health = 5
    for _ in range(2):
        t.act(ANN, "defense", dice)
    assert [line.routine for line in t.log(ANN) if line.speaker == "Rat"] == [folded]


def test_before_the_last_rung_the_player_is_led_to_hire_the_sword():
    t = after_first_rung()
    assert [offer.defaults["respite"] for offer in t.offers(ANN, "take_respite") if offer.likely] == ["hire"]
