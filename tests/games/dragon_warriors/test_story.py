"""Scenes that wait, endings that tell the truth, and who is awaited by post."""

import pytest

from tests.support.games import HOST, WATCHER, Bench
from wyrmtable.engine import corrections

BARROW = {"adventure": "barrow", "party_size": 1}


@pytest.fixture
def ford():
    """The first scene of the barrow is told, and not yet played."""
    table = Bench("dragon-warriors", players=1, scenario=BARROW)
    table.act("p1", "claim")
    table.act(HOST, "begin", adventure="planned")
    return table


def test_a_scene_that_is_not_yet_played_waits_behind_the_hosts_own(ford):
    for title in ("A pedlar", "His mule"):
        ford.act(HOST, "set_scene", title=title)
        assert ford.view("p1").scene.title == title
    ford.act(HOST, "next_scene")
    assert ford.view("p1").scene.title == "The broken ford"
    assert ford.offer(HOST, "play_scene").label == "Ask everyone for Strength"


def test_a_scene_that_is_played_does_not_come_again(ford):
    ford.act(HOST, "play_scene")
    ford.act("p1", "draw", dice=["QH"])
    ford.act(HOST, "set_scene", title="A pedlar")
    ford.act(HOST, "next_scene")
    assert ford.view("p1").scene.title == "Gleaners in the ash"


def test_showing_a_scene_or_a_foes_numbers_is_confirmed_and_cannot_be_undone(ford):
    ford.act(HOST, "add_foe")
    for action in ("reveal_foe", "next_scene"):
        assert ford.offer(HOST, action).grave
        ford.act(HOST, action)
        assert not ford.last.undoable


@pytest.mark.parametrize(
    ("outcome", "change", "untrue"),
    [
        ("victory", ("hp", 5), "The hill goes cold"),
        ("victory", ("dead", True), "comes home"),
        ("defeat", ("hp", 5), "wakes long after"),
        ("defeat", ("dead", True), "wakes long after"),
        ("fled", ("dead", True), "gets away"),
    ],
)
def test_an_ending_tells_of_nothing_that_did_not_happen(ford, outcome, change, untrue):
    ford.amend(corrections.correct, "adventurer-1", *change)
    ford.act(HOST, "end_adventure", outcome=outcome)
    ending = ford.view("p1").aftermath
    assert ending in ford.story("p1") and untrue not in ending


def test_the_last_screen_says_where_it_ended_and_the_dead_do_not_rest(ford):
    assert ford.view("p1").account == []
    ford.amend(corrections.correct, "adventurer-1", "dead", True)
    ford.act(HOST, "end_adventure", outcome="defeat")
    assert ford.view("p1").account == [
        "The party met defeat in “The Wyrm of Harrow Barrow”, at “The broken ford”.",
        "Dame Aldith did not come home.",
    ]
    assert "rest" not in [offer.action for offer in ford.offers(HOST)]


@pytest.mark.parametrize(("solo", "leader"), [(False, "the Host"), (True, "Player 1")])
def test_by_post_whoever_leads_is_awaited_between_draws(solo, leader):
    def awaited():
        return [(one.name, one.task) for one in table.seen(WATCHER).waiting]

    table = Bench("dragon-warriors", players=1, solo=solo, pace="post", scenario=BARROW)
    table.act("p1", "claim")
    assert awaited() == [(leader, "begin the adventure")]
    table.act("p1" if solo else HOST, "begin", adventure="planned")
    if not solo:
        table.act(HOST, "play_scene")
    table.act("p1", "draw", dice=["QH"])
    assert awaited() == [(leader, "press on")]
