"""Playing with no DM."""

import random
from collections import Counter

import pytest
from msgspec.structs import astuple

from tests.support.games import HOST
from wyrmtable.engine import corrections
from wyrmtable.errors import Stale
from wyrmtable.games.why_dragon.content import READY_MADE

BARRIERS = [{"name": "Hide", "kind": "scale"}, {"name": "MARKER", "kind": "scale", "secret": True}]


@pytest.fixture
def alone(table):
    hunt = table(
        solo=True, players=1, scenario={"barriers": BARRIERS}, approaches=False, race=False, tales=False
    )
    return hunt, hunt.hunter()


def reach_an_opening(hunt, sigurd):
    for _ in range(20):
        if hunt.offers("p1", "go_for"):
            return
        if hunt.view("p1").situation.stakes:
            sigurd.face_fury("soul", [6, 6])
        elif hunt.offers("p1", "press_on"):
            sigurd.press_on()
        else:
            sigurd.answer_temptation(follow=False)
    pytest.fail("No opening came.")


def test_the_autopilot_opens_on_a_peril_and_keeps_its_secrets_from_the_owner(alone):
    hunt, sigurd = alone
    assert (hunt.state.scene, hunt.seen("p1").prompt) == (1, "What do you do?")
    assert sigurd.offer("face_fury").enabled
    assert b"MARKER" not in hunt.received("p1")
    assert "MARKER" not in [sheet.name for sheet in corrections.correctables(hunt.game, hunt.look("p1"))]


def test_a_seven_offers_a_choice_of_costs_and_a_loss_makes_the_next_miss_worse(alone):
    hunt, sigurd = alone
    sigurd.face_fury("body", [3, 4])
    sigurd.settle()
    assert [offer.defaults["cost"] for offer in hunt.offers("p1", "pay_cost")] == [
        "wound",
        "loss",
        "fall_back",
    ]
    sigurd.pay_cost(cost="loss")
    if hunt.offers("p1", "go_for"):
        sigurd.go_for(aim="unveil")
    sigurd.face_fury("body", [1, 1])
    sigurd.settle()
    assert sigurd.body + sigurd.wits + sigurd.soul == 1 - 2


def test_a_secret_scale_turns_the_killing_blow_and_the_last_scale_lets_it_land(alone):
    hunt, sigurd = alone
    for aim in ("take", "kill", "destroy", "kill"):
        assert hunt.state.hunting
        reach_an_opening(hunt, sigurd)
        assert sigurd.offer("go_for", aim="kill").enabled == (aim == "kill")
        sigurd.go_for(aim=aim)
        sigurd.face_fury("soul", [6, 6])
    assert hunt.state.ending == "victory"


def test_a_bellow_gets_past_a_peril_and_a_tap_meant_for_it_is_stale(alone):
    hunt, sigurd = alone
    late = sigurd.offer("face_fury").defaults
    sigurd.bellow(words="I was born here.")
    with pytest.raises(Stale):
        hunt.send("p1", "face_fury", late)


def test_fleeing_is_a_roll_and_a_person_confirms_the_end(alone):
    hunt, sigurd = alone
    reach_an_opening(hunt, sigurd)
    sigurd.go_for(aim="flee")
    sigurd.face_fury("soul", [6, 6])
    assert hunt.state.hunting
    sigurd.give_up()
    assert (hunt.state.ending, sigurd.xp) == ("fled", 0)


@pytest.mark.parametrize("seed", range(8))
def test_twenty_five_rolls_alone_repeat_no_prompt(table, seed):
    hunt, rng = table(solo=True, players=1, scenario={}, seed=seed), random.Random(seed)
    sigurd = hunt.hunter()
    for _ in range(300):
        if not (hunt.state.hunting and sigurd.in_hunt and sigurd.rolls < 25):
            break
        offer = rng.choice([offer for offer in hunt.offers("p1") if offer.enabled and offer.likely])
        hunt.send("p1", offer.action, offer.defaults, dice=None)
    else:
        pytest.fail("The hunt goes round without rolling.")
    written = [text for pile in astuple(READY_MADE.lines) for text in pile]
    written += [peril.text for place in READY_MADE.places for peril in place.perils]
    told = Counter(event.text for event in hunt.events)
    counts = [told[text.format(hunter="Sigurd", dragon=hunt.state.dragon_name, place="")] for text in written]
    assert max(counts) == 1


def test_a_piloted_hunter_answers_the_dms_call_and_waits_for_friends_on_a_miss(hunt):
    sigurd, _ = hunt.hunter(pyre=2), hunt.hunter("Vanda")
    hunt.amend(corrections.hand_over, sigurd.id, "autopilot")
    hunt.act(HOST, "call_roll", dice=[1, 2], hunter=sigurd.id, roll="body")
    assert (len(hunt.open_rolls), sigurd.xp) == (1, 0)
    hunt.wait(10)
    assert (hunt.open_rolls, sigurd.xp) == ([], 1)


def test_a_missed_attempt_to_take_a_barrier_hurts_as_its_price_says(alone):
    hunt, sigurd = alone
    reach_an_opening(hunt, sigurd)
    assert sigurd.offer("go_for", aim="take").price == "A miss always Hurts"
    sigurd.go_for(aim="take")
    sigurd.face_fury("body", [1, 1])
    sigurd.settle()
    assert sigurd.body + sigurd.wits + sigurd.soul == 1 - 1
