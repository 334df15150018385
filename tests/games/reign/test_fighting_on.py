"""One tap that repeats a Combat Action, and foes with a voice of their own."""

import pytest

from tests.games.reign.conftest import ANN, BO, Arena
from wyrmtable.errors import Illegal

HIT, MISS = [20, 1], [1, 20]


def facing(count=1, escape=False, players=1, **foe):
    """Edda strikes first, on a ladder of one rung."""
    groups = [{"foe": "Ogre", "count": count}]
    fight = {"title": "Ford", "party": ["Edda"], "first_strike": "fighters", "escape": escape}
    pack = {
        "foes": [{"name": "Ogre", "health": 3, "relentless": True} | foe],
        "fighters": [{"name": "Edda", "health": 5}],
        "fights": [fight | {"groups": groups}],
        "rungs": [{"title": "Only", "deck": ["Ford"]}],
    }
    t = Arena(solo=True, players=players, pack=pack)
    t.state.control[t.id("Edda")] = ANN
    if players > 1:
        t.add("Bryn", BO)
    t.act(ANN, "begin_fight")
    return t


def test_fighting_on_stops_at_a_wound():
    t = facing()
    t.act(ANN, "fight_on", HIT + MISS + MISS + MISS + HIT + HIT)
    assert (t.turn, t.state.fight.round) == ("Edda", 4)
    assert [t.sheet(name, ANN).health for name in ("Edda", "Ogre")] == [4, 1]
    t.act(ANN, "attack", MISS + MISS)
    assert t.state.fight.round == 5


def test_fighting_on_stops_when_a_foe_falls():
    t = facing(count=2, health=1)
    t.act(ANN, "fight_on", HIT + MISS)
    assert (t.turn, len(t.state.fight.standing("second"))) == ("Edda", 1)


def test_fighting_on_stops_for_a_foe_who_yields_and_does_not_resume_if_refused():
    t = facing(relentless=False, health=2)
    t.act(ANN, "fight_on", HIT)
    t.act(ANN, "answer_surrender", [1], answer="refuse")
    # Refused, the ogre tries to run.
    t.act(ANN, "oppose", [20])
    assert (t.turn, t.state.fight.round) == ("Edda", 2)


def test_a_stalemate_is_handed_back_after_eight_repeats():
    t = facing()
    t.act(ANN, "fight_on", (MISS + MISS) * 9)
    assert (t.turn, t.state.fight.round) == ("Edda", 10)


def test_running_goes_on_until_the_third_success():
    t = facing(escape=True)
    t.act(ANN, "run_on", HIT + MISS + MISS + MISS + HIT + MISS + HIT)
    assert t.rung("Edda").status == "escaped"


def test_nobody_fights_on_while_a_friend_has_choices_to_make():
    t = facing(players=2)
    assert t.offer(ANN, "attack").likely
    assert not t.offers(ANN, "fight_on")
    with pytest.raises(Illegal, match="alone"):
        t.do("Edda", "fight_on", target="Ogre")


def test_a_foe_with_a_voice_says_each_line_once_and_in_order():
    t = facing(health=9, voice={"hit": ["Ow.", "Ow again."]})
    said = []
    for _ in range(3):
        t.act(ANN, "attack", HIT + MISS)
        said += [event.text for event in t.last.events if event.kind == "speech" and not event.routine]
    assert said == ["Ow.", "Ow again."]
