"""The autopilot DM's approaches, race, trails and epilogues."""

from collections import Counter

import pytest
from msgspec import json
from msgspec.structs import replace

from tests.support.games import HOST
from wyrmtable.analysis.simulation import play_one, trial_of
from wyrmtable.chance import RandomChance
from wyrmtable.engine import execution, saves
from wyrmtable.engine.autopilot import run_autopilot
from wyrmtable.engine.play import Play
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Room
from wyrmtable.formats.scenarios import read_plan, ready_made
from wyrmtable.games import find_game
from wyrmtable.games.why_dragon.autopilot.scenes import frame_scene, next_beat
from wyrmtable.games.why_dragon.content import READY_MADE
from wyrmtable.games.why_dragon.rules.aftermath import end_hunt
from wyrmtable.games.why_dragon.rules.dragon import card_of, deal, spring_fang
from wyrmtable.games.why_dragon.state import Challenge

GAME = find_game("why-dragon")
BARRIERS = [{"name": "Hide", "kind": "scale"}, {"name": "Doom", "kind": "curse", "secret": True}]
MISS, PARTIAL, FULL = [1, 1], [3, 4], [6, 6]


@pytest.fixture
def alone(table):
    hunt = table(solo=True, players=1, scenario={"barriers": BARRIERS})
    return hunt, hunt.hunter()


def roll(hunt, sigurd, approach, dice):
    """With Body 0, against a danger to Wits."""
    challenge = hunt.state.latest(Challenge)
    challenge.approaches, challenge.danger = {"body": approach} if approach else {}, "wits"
    sigurd.face_fury("body", dice)
    if hunt.offers("p1", "settle"):
        sigurd.settle()


def test_each_stat_shows_a_different_reward_and_a_stake(alone):
    hunt, _ = alone
    offers = hunt.offers("p1", "face_fury")
    assert len({offer.figures["reward"] for offer in offers}) == 3
    assert all(offer.figures["stake"] in offer.price for offer in offers)


def test_a_wary_seven_costs_nothing_and_needs_no_tap(alone):
    hunt, sigurd = alone
    hunt.state.latest(Challenge).approaches = {"body": "wary"}
    sigurd.face_fury("body", PARTIAL)
    assert hunt.offers("p1", "go_for")
    assert (sigurd.wounds, hunt.state.threatened) == (0, False)


def test_a_bold_miss_costs_two_as_its_button_says(alone):
    hunt, sigurd = alone
    challenge = hunt.state.latest(Challenge)
    challenge.approaches, challenge.danger = {"body": "bold"}, "wits"
    assert sigurd.offer("face_fury", stat="body").figures["stake"] == "A miss costs 2 Wits"
    roll(hunt, sigurd, "bold", MISS)
    assert (sigurd.wits, sigurd.xp) == (-2, 1)


def test_a_bold_ten_wins_a_second_opening_in_the_scene(alone):
    hunt, sigurd = alone
    roll(hunt, sigurd, "bold", FULL)
    sigurd.go_for(aim="destroy")
    roll(hunt, sigurd, None, FULL)
    assert hunt.state.scene == 1
    assert sigurd.offer("go_for", aim="kill").enabled


@pytest.mark.parametrize(("dice", "pyre", "xp"), [(MISS, 1, 1), (PARTIAL, 1, 0), (FULL, 0, 0)])
def test_a_fiery_approach_always_works_and_raises_pyre_on_nine_or_less(alone, dice, pyre, xp):
    hunt, sigurd = alone
    roll(hunt, sigurd, "fiery", dice)
    assert (sigurd.pyre, sigurd.xp, sigurd.wounds) == (pyre, xp, 0)
    assert hunt.offers("p1", "go_for")


def test_prying_unveils_a_secret(alone):
    hunt, sigurd = alone
    roll(hunt, sigurd, "prying", FULL)
    assert [barrier.name for barrier in hunt.view("p1").barriers] == ["Hide", "Doom"]


def test_rallying_heals_the_worst_wound(table):
    hunt = table(solo=True, players=1, scenario={"barriers": BARRIERS})
    sigurd = hunt.hunter(wits=-2, soul=0, unhurt={"wits": 0, "soul": 1})
    roll(hunt, sigurd, "rallying", FULL)
    assert (sigurd.wits, sigurd.soul) == (-1, 0)


def test_a_rallying_seven_is_never_paid_for_with_a_wound(table):
    hunt = table(solo=True, players=1, scenario={"barriers": BARRIERS})
    sigurd = hunt.hunter(wits=-2, unhurt={"wits": 0})
    roll(hunt, sigurd, "rallying", PARTIAL)
    assert [offer.defaults["cost"] for offer in hunt.offers("p1", "pay_cost")] == ["loss", "fall_back"]
    sigurd.pay_cost(cost="loss")
    assert (sigurd.body, sigurd.wits, hunt.state.threatened) == (0, -1, True)


def test_a_rallying_seven_with_one_way_to_pay_needs_no_tap(table):
    hunt = table(solo=True, players=1, scenario={"barriers": BARRIERS})
    sigurd = hunt.hunter(wits=-2, unhurt={"wits": 0})
    hunt.state.plot.beats = ["kill"]
    roll(hunt, sigurd, "rallying", PARTIAL)
    assert (sigurd.body, sigurd.wits, hunt.state.threatened) == (0, -1, True)


@pytest.mark.parametrize("threatened", [False, True])
def test_no_peril_offers_healing_once_the_danger_has_mounted(table, threatened):
    hunt = table(solo=True, players=1, scenario={"barriers": BARRIERS})
    sigurd = hunt.hunter(wits=-2, unhurt={"wits": 0})
    # On the way to the kill there are three approaches at most, so all of them are dealt.
    hunt.state.questions, hunt.state.plot.beats = [], ["peril", "kill"]
    hunt.state.plot.threatened = threatened
    hunt.amend(lambda _, play: next_beat(play, play.state.hunter(sigurd.id)), dice=None)
    assert ("rallying" in hunt.state.latest(Challenge).approaches.values()) != threatened


def test_a_seven_cracks_a_scale_and_a_second_brings_it_down(alone):
    hunt, sigurd = alone
    roll(hunt, sigurd, "bold", FULL)
    sigurd.go_for(aim="destroy")
    roll(hunt, sigurd, None, PARTIAL)
    assert (hunt.state.barriers[0].cracked, hunt.state.barriers[0].standing, sigurd.wounds) == (True, True, 0)
    sigurd.go_for(aim="destroy")
    roll(hunt, sigurd, "wary", PARTIAL)
    assert hunt.state.barriers[0].destroyed


def test_a_dogged_miss_keeps_the_opening(alone):
    hunt, sigurd = alone
    roll(hunt, sigurd, None, FULL)
    sigurd.go_for(aim="destroy")
    roll(hunt, sigurd, "dogged", MISS)
    assert (hunt.state.scene, sigurd.wits) == (1, -2)
    assert hunt.offers("p1", "go_for")


def test_a_temptation_wins_a_keepsake_that_can_pay_for_a_seven(alone):
    hunt, sigurd = alone
    roll(hunt, sigurd, None, FULL)
    sigurd.go_for(aim="destroy")
    roll(hunt, sigurd, "wary", FULL)
    roll(hunt, sigurd, None, FULL)
    sigurd.answer_temptation(follow=True)
    roll(hunt, sigurd, None, FULL)
    assert (sigurd.xp, len(hunt.view("p1").keepsakes[sigurd.id])) == (1, 1)
    sigurd.go_for(aim="unveil")
    roll(hunt, sigurd, None, PARTIAL)
    sigurd.pay_cost(cost="keepsake")
    assert (hunt.view("p1").keepsakes, sigurd.wounds) == ({}, 0)


@pytest.mark.parametrize(("race", "ending"), [(True, "defeat"), (False, None)])
def test_the_dragon_wins_when_the_last_scene_ends(table, race, ending):
    hunt = table(solo=True, players=1, scenario={"barriers": BARRIERS}, race=race)
    sigurd = hunt.hunter()
    assert hunt.view("p1").last_scene == (3 + 2 if race else 0)
    hunt.state.scene, hunt.state.plot.beats = 5, []
    roll(hunt, sigurd, None, FULL)
    assert hunt.state.ending == ending


def test_a_hunt_begins_on_its_dragons_trail_and_the_kill_is_tried_in_the_lair(table):
    hunt = table(solo=True, players=1, scenario={"dragon": "Maerrow"})
    sigurd = hunt.hunter()
    assert hunt.state.place == "The Harbour With No Water"
    for scale in hunt.state.standing("scale"):
        scale.destroyed = True
    roll(hunt, sigurd, None, FULL)
    sigurd.go_for(aim="kill")
    assert (hunt.state.place, hunt.state.scene) == ("The Bottom of the Bay", 1)


@pytest.mark.parametrize("tales", [True, False])
def test_in_a_tale_a_dealt_dragon_has_its_own_opening_trail_and_death(table, tales):
    hunt, skarn = table(solo=True, players=1, tales=tales), READY_MADE.strangers[0]
    hunt.amend(lambda _, play: deal(play, "short", skarn), dice=None)
    sigurd = hunt.hunter()
    assert (hunt.state.place == "The Town in Felt Slippers") == tales
    hunt.state.barriers, hunt.state.plot.beats = [], ["kill"]
    roll(hunt, sigurd, None, FULL)
    roll(hunt, sigurd, None, FULL)
    assert hunt.state.ending == "victory"
    told = hunt.story("p1")
    assert (skarn.intro in told, skarn.death.format(hunter="Sigurd") in told) == (tales, tales)


def test_a_known_fang_is_named_when_it_first_strikes(table):
    hunt = table(solo=True, players=1, scenario={"barriers": [{"name": "The Ledger", "kind": "fang"}]})
    sigurd = hunt.hunter()
    hunt.state.plot.beats = ["fang"]
    roll(hunt, sigurd, None, FULL)
    assert hunt.view("p1").situation.text.startswith("The Ledger. A claw runs down the page")


def test_a_dm_is_offered_the_dragons_own_places_first(table):
    hunt = table(scenario={"dragon": "Maerrow"})
    assert hunt.offers(HOST, "go_to_place")[0].label == "The Harbour With No Water"


@pytest.mark.parametrize("goal", ["Vengeance", "find my goat"])
def test_twelve_xp_tell_a_story_that_never_repeats(table, goal):
    hunt = table(solo=True, players=1, scenario={"barriers": BARRIERS})
    sigurd = hunt.hunter(goal=goal, xp=11)
    hunt.amend(lambda _, play: end_hunt(play, "victory"))
    for _ in range(12):
        sigurd.spend_xp(choice="fulfil")
    chapters = {chapter.title: chapter.passages for chapter in hunt.view("p1").epilogue}
    assert list(chapters)[:2] == ["Doom", "What became of Sigurd"]
    assert len(set(chapters["What became of Sigurd"])) == 12
    assert hunt.state.stage == "over"
    assert chapters["What became of Sigurd"][0] in GAME.lending.recap(hunt.look("p1"))


@pytest.mark.parametrize("seed", range(6))
def test_a_long_hunt_can_be_chosen_and_unchosen_until_a_hunter_joins(table, seed):
    hunt = table(solo=True, players=1, seed=seed)
    short = hunt.state.barriers
    hunt.act("p1", "choose_length", length="long")
    added = hunt.state.barriers[len(short) :]
    assert len(added) in (2, 3)
    assert "curse" in {barrier.kind for barrier in added if barrier.secret}
    hunt.act("p1", "choose_length", length="short")
    assert hunt.state.barriers == short
    hunt.hunter()
    assert not hunt.offers("p1", "choose_length")


def test_a_fiery_six_is_never_called_a_miss(alone):
    hunt, sigurd = alone
    hunt.state.latest(Challenge).approaches = {"body": "fiery"}
    sigurd.face_fury("body", MISS)
    assert hunt.events[-1].sums[0].verdict == "Success, by fire"
    assert sigurd.offer("settle").label == "Accept the 6−"
    sigurd.settle()
    assert "Sigurd marks 1 XP for the 6−" in hunt.story("p1")
    assert "the miss" not in hunt.story("p1")


@pytest.mark.parametrize(
    ("ending", "relinquished", "part"),
    [("victory", True, "life"), ("defeat", True, "life_despite"), ("fled", False, "denied_despite")],
)
def test_an_epilogue_fits_the_outcome_and_is_new_to_its_reader(table, ending, relinquished, part):
    written, met, told = getattr(READY_MADE.goals[0], part), [], set()
    for _ in written:
        hunt = table(solo=True, players=1, scenario={"dragon": "Maerrow"})
        sigurd = hunt.hunter(relinquished=relinquished)
        hunt.room = replace(hunt.room, seen=tuple(met))
        hunt.amend(lambda _, play: end_hunt(play, ending), dice=None)
        if hunt.offers("p1", "spend_xp"):
            sigurd.spend_xp(choice="pass")
        told |= {one.passages[0] for one in hunt.state.epilogue if one.title == "What became of Sigurd"}
        met += hunt.state.met
    assert len(told) > 1
    assert told == {text.format(hunter="Sigurd", dragon="Maerrow") for text in written}


@pytest.mark.parametrize(("xp", "left"), [(5, (2, 0)), (2, (0, 1))])
def test_one_tap_clears_all_the_pyre_that_xp_can_pay_for(table, xp, left):
    hunt = table(solo=True, players=1, scenario={"barriers": BARRIERS})
    sigurd = hunt.hunter(xp=xp, pyre=3)
    hunt.amend(lambda _, play: end_hunt(play, "defeat"))
    sigurd.spend_xp(choice="clear_all")
    assert (sigurd.xp, sigurd.pyre) == left


def test_a_hunter_is_back_in_action_only_after_the_place_and_the_waking(alone):
    hunt, sigurd = alone
    hunt.state.plot.beats, hunt.state.questions = [], []
    hunt.state.hunters[0].out = True
    hunt.amend(lambda _, play: frame_scene(play), dice=None)
    texts = [event.text for event in hunt.events]
    assert texts.index("Sigurd is back in action.") == texts.index(hunt.state.place) + 3
    assert not sigurd.out


def test_reveal_springs_fangs_that_are_nobodys_while_there_are_any(table):
    hunt = table(solo=True, players=1, scenario={"dragon": "Maerrow"})
    owned = {name for dragon in READY_MADE.dragons for name in dragon.barriers}
    for _ in range(4):
        hunt.amend(lambda _, play: spring_fang(play), dice=None)
    sprung = hunt.state.barriers[-4:]
    assert [fang.name in owned for fang in sprung] == [False, False, False, True]
    assert {card_of(hunt.look("p1"), fang).danger for fang in sprung[:3]} == {"body", "wits", "soul"}


def played(seed, **room):
    house = RandomChance(seed)
    play = Play(GAME.state_type(rulings=GAME.rulings()), AUTOPILOT_REFEREE, Room(**room), house, house)
    GAME.lay_out(play, GAME.scenario(party_size=1))
    run_autopilot(GAME, play, 2000)
    names = {place.name for dragon in READY_MADE.dragons for place in dragon.places if not place.lair}
    names |= {place.name for place in READY_MADE.places}
    return play.state, [event.text for event in play.events if event.text in names]


@pytest.mark.parametrize("seed", range(4))
def test_a_second_hunt_has_another_dragon_and_other_places(seed):
    first, places = played(seed)
    second, others = played(seed, seen=tuple(first.met))
    assert first.dragon.name != second.dragon.name
    assert places
    assert not {*places} & {*others}


@pytest.mark.parametrize("day", range(20_000, 20_006))
def test_the_days_hunt_is_the_same_whatever_the_dice(day):
    (one, places), (other, others) = (played(seed, daily=day) for seed in "ab")
    assert one.dragon == other.dragon
    assert [barrier.name for barrier in one.barriers[:5]] == [barrier.name for barrier in other.barriers[:5]]
    shared = min(len(places), len(others))
    assert places[:shared] == others[:shared]
    assert one.hunters != other.hunters


def test_a_scenario_file_plays_as_it_did_before_these_rulings():
    """The lengths were recorded before there were any."""
    trial = trial_of(read_plan('game = "why-dragon"', "old.toml", find_game), 0)
    assert [GAME.result(play_one(trial, run)[0].state).length for run in range(5)] == [45, 33, 18, 18, 40]
    assert read_plan('game = "why-dragon"\n[rulings]\nrace = true', "new.toml", find_game).rulings.race


def test_a_save_from_before_these_rulings_plays_without_them():
    old = json.decode(saves.dump(execution.start(GAME, AUTOPILOT_REFEREE, Room(), RandomChance(0), {}).state))
    old["rulings"] = {"stoke_once": True}
    expected = replace(GAME.rulings(stoke_once=True), approaches=False, race=False, tales=False)
    assert saves.load(GAME, 1, json.encode(old)).rulings == expected


def test_care_wins_more_hunts_than_plain_play():
    trials = {policy: trial_of(ready_made(GAME), 0, policy) for policy in ("careful", "plain")}
    wins = Counter(
        policy
        for policy, trial in trials.items()
        for run in range(60)
        if play_one(trial, run)[0].state.ending == "victory"
    )
    assert wins["careful"] >= wins["plain"] + 9
