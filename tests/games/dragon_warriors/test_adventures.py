import pytest

from tests.support.games import HOST, Bench
from wyrmtable.engine import corrections
from wyrmtable.errors import Malformed
from wyrmtable.games.dragon_warriors.content import FOES

GAME = "dragon-warriors"


@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.parametrize("adventure", ["barrow", "bell"])
def test_likely_offers_alone_lead_to_an_ending(solo, adventure):
    bench = Bench(GAME, players=1, solo=solo, scenario={"adventure": adventure})
    for _ in range(400):
        seats = reversed(bench.room.seats)
        likely = [
            (s.id, offer) for s in seats for offer in bench.offers(s.id) if offer.likely and offer.enabled
        ]
        if bench.game.result(bench.state):
            break
        bench.send(likely[0][0], likely[0][1].action, likely[0][1].defaults, dice=None)
    assert bench.game.result(bench.state).length > 0


@pytest.mark.parametrize("foe", FOES)
def test_the_autopilot_can_fight_every_foe(foe):
    bench = Bench(GAME, players=1, solo=True, scenario={"scenes": [{"title": "A field", "foes": [foe]}]})
    bench.act("p1", "begin", dice=None)
    assert f"at {foe}" in bench.story("p1")
    assert bench.game.result(bench.state)


def test_unclaimed_ready_made_adventurers_only_fill_the_party():
    bench = Bench(GAME, scenario={})
    bench.act("p1", "take_adventurer", profession="warlock")
    bench.act("p2", "claim", character="adventurer-4")
    bench.act(HOST, "begin")
    assert [bench.state.control[one.id] for one in bench.state.party] == [
        "autopilot",
        "autopilot",
        "p2",
        "p1",
    ]


def test_players_read_neither_the_host_s_notes_nor_the_scenes_to_come():
    scenes = [{"title": "Here", "note": "marker one"}, {"title": "marker two"}]
    bench = Bench(GAME, scenario={"scenes": scenes})
    bench.act(HOST, "begin")
    assert b"marker" not in bench.received("p1")
    assert all(marker in bench.received(HOST) for marker in (b"marker one", b"marker two"))


def test_a_scene_s_failure_wounds_and_its_success_heals_and_teaches():
    scenes = [
        {"title": "Ford", "task": "strength", "wound": 3},
        {"title": "Runes", "task": "looks", "who": "best", "heal": 2, "lore": True},
        {"title": "Lair", "task": "stealth", "foes": ["Dragon"], "hidden": True},
    ]
    bench = Bench(GAME, scenario={"party_size": 1, "dragon_hp": 40, "scenes": scenes})
    bench.act("p1", "claim")
    bench.act(HOST, "begin")
    for card in ("JH", "QH", "QS"):
        if card != "JH":
            bench.act(HOST, "next_scene")
        bench.act(HOST, "play_scene")
        bench.act("p1", "draw", dice=[card])
    bench.act("p1", "hold_back")
    view = bench.view("p1")
    assert (view.party[0].numbers.hp, view.foes[0].numbers.hp, view.fight.round) == (12 - 3 + 2, 10, 2)


def test_with_no_host_the_party_does_not_wait_for_someone_who_is_away():
    bench = Bench(GAME, solo=True, scenario={"adventure": "barrow", "party_size": 2})
    for seat in ("p1", "p2"):
        bench.act(seat, "claim")
    bench.act("p1", "begin")
    bench.set_away("p2", dice=["2D"])
    bench.act("p1", "draw", dice=["3D"])
    assert bench.offer("p1", "next_scene").enabled


def test_moving_play_on_passes_a_turn(party):
    table = party("knight").fight()
    table.amend(corrections.move_on)
    assert table.offers(HOST, "strike")


def test_a_scenario_s_unknown_foe_is_named():
    with pytest.raises(Malformed, match="Did you mean “Goblin”"):
        Bench(GAME, scenario={"scenes": [{"title": "A field", "foes": ["Gobblin"]}]})
