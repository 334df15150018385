"""For each of the Lab's controls in each game, what is shown is what is simulated, saved and laid out."""

import re

import msgspec
import pytest

from wyrmtable.chance import RandomChance
from wyrmtable.engine.play import Play
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Room, Seat
from wyrmtable.formats.scenarios import adjusted, example, read_plan, ready_made
from wyrmtable.games import GAME_IDS, find_game
from wyrmtable.games.why_dragon.content import READY_MADE
from wyrmtable.server.protocol.lab import ScenarioRequest, SimulationRequest
from wyrmtable.server.workers import lab_jobs
from wyrmtable.tables import seating
from wyrmtable.tables.model import Moment
from wyrmtable.tables.protocol import NewTable

REFEREE = Seat("seat-1", "Dee", "referee")
# Choices that open other controls.
VARIANTS = {
    "cabour": [{"relic": "written", "relic_text": "It rains."}],
    "dragon-warriors": [{"adventure": "bell"}],
    "reign": [{"party_size": 6, "foe": "Bear"}],
    "war-and-dragons": [{"battle": "armies"}, {"battle": "dragon-and-army"}],
}


def starts():
    for game in GAME_IDS:
        # Dealt at random, it is the autopilot's to choose; a test of its own covers that.
        named = {"dragon": READY_MADE.dragons[0].name} if game == "why-dragon" else {}
        yield pytest.param(ScenarioRequest(game, layout=named), id=game)
        # Making a new map for every value would be slow.
        quick = {"map": 0} if game == "cabour" else {}
        yield pytest.param(
            ScenarioRequest(game, example(find_game(game)), layout=quick), id=f"{game} example"
        )
        for layout in VARIANTS.get(game, []):
            yield pytest.param(ScenarioRequest(game, layout=layout), id=f"{game} {layout}")


def changed(asked, control, value):
    group = getattr(asked, control.group) | {control.field.name: value}
    return msgspec.structs.replace(asked, **{control.group: group})


def other_values(control):
    field = control.field
    if field.kind == "flag":
        return [not control.value]
    if field.choices:
        return [choice.value for choice in field.choices if choice.value != control.value]
    if field.kind == "number":
        return [end for end in (field.least, field.most) if end != played_as(control)]
    return ["Some other words"]


def played_as(control):
    unset = control.unset and control.value == control.field.default
    return control.unset.number if unset else control.value


def trial(asked):
    return lab_jobs.trial(SimulationRequest(**msgspec.structs.asdict(asked)))


def laid_out(asked, *, at_a_table=False):
    """With the same dice either way."""
    if at_a_table:
        asked = msgspec.structs.replace(asked, layout=asked.layout | lab_jobs.controls(asked).table_layout)
    first, house = trial(asked), RandomChance(1)
    seat, room = (REFEREE, Room((REFEREE,))) if at_a_table else (AUTOPILOT_REFEREE, Room())
    play = Play(first.game.state_type(rulings=first.rulings), seat, room, house, house)
    first.game.lay_out(play, first.scenario)
    return msgspec.to_builtins(play.state)


@pytest.mark.parametrize("asked", list(starts()))
def test_each_control_shows_what_is_simulated_saved_and_laid_out(asked):
    before = laid_out(asked)
    assert laid_out(asked, at_a_table=True) == before
    for control in lab_jobs.controls(asked).controls:
        name = control.field.name
        if (shown := played_as(control)) is not None:
            assert laid_out(changed(asked, control, shown)) == before, f"{name} is not played as {shown}"
        for value in other_values(control):
            new = changed(asked, control, value)
            answer = lab_jobs.controls(new)
            assert [played_as(one) for one in answer.controls if one.field.name == name] == [value]
            if answer.problem:
                continue
            simulated = laid_out(new)
            if (control.group == "layout" and control.unset is None) or control.quantity:
                assert simulated != before, f"{name} = {value} changes nothing"
            assert laid_out(new, at_a_table=True) == simulated, f"{name} = {value} is lost at a table"
            saved = ScenarioRequest(asked.game, lab_jobs.write_file(new).text)
            assert trial(saved) == trial(new), f"{name} = {value} is not saved"


@pytest.mark.parametrize("asked", list(starts()))
def test_no_control_shows_a_null_or_explains_a_special_number(asked):
    controls = lab_jobs.controls(asked).controls
    assert len({control.field.name for control in controls}) == len(controls)
    for control in controls:
        assert control.value is not None or control.unset, control.field.name
        assert not re.search(r"\b0 (is|for|keeps|means)", control.field.hint), control.field.name


def shown(game, name, **layout):
    controls = lab_jobs.controls(ScenarioRequest(game, layout=layout)).controls
    return next((control for control in controls if control.field.name == name), None)


def test_a_number_that_is_left_to_the_sheets_shows_theirs_and_is_swept_from_one():
    health = shown("reign", "health")
    assert (health.unset.number, health.field.least) == (3, 1)
    assert shown("war-and-dragons", "first_men", battle="armies").unset.words == "Their own, 1,500 to 2,500"
    assert shown("war-and-dragons", "first_dragon_health").unset.number == 6
    assert shown("war-and-dragons", "first_dragon_health", battle="armies") is None
    assert shown("war-and-dragons", "scorpion_shots").field.least == 1
    assert not shown("cabour", "map").quantity


def table(game, seed=1, **layout):
    return seating.create(
        NewTable(game, "Dee", quickstart=True, layout=layout, edition=2), "token", Moment(0, seed)
    ).table.state


def test_a_reign_table_has_the_fighter_whose_health_and_edge_were_set_only_if_asked():
    assert all(one.npc for one in table("reign", health=9, bonus=3).fighters.values())
    as_the_lab_asks = table("reign", health=9, bonus=3, as_simulated=True)
    (fighter,) = (one for one in as_the_lab_asks.fighters.values() if not one.npc)
    assert (fighter.health, [modifier.value for modifier in fighter.modifiers]) == (9, [3])


def test_players_bring_their_own_unless_a_table_is_to_be_as_simulated():
    assert all(one.npc for one in table("reign", party_size=2, health=0).fighters.values())
    assert not table("why-dragon", party_size=2).hunters
    hunts = [table("why-dragon", seed, party_size=2, as_simulated=True) for seed in range(20)]
    assert {len(hunt.hunters) for hunt in hunts} == {2}
    assert len({tuple(barrier.name for barrier in hunt.barriers) for hunt in hunts}) > 1


def test_zero_still_keeps_the_sheets_health():
    reign = find_game("reign")
    written = read_plan("health = 0\nfoe_health = 0", "ours.toml", find_game, reign)
    assert written == adjusted(ready_made(reign), {}, {"health": "0"}, from_text=True) == ready_made(reign)


def test_a_saved_file_keeps_its_comments_and_its_spelling():
    text = '# Ours\ngame = "cabour"\nParty-Size = 2 # for now\nrelic = "ward"\n\n[Rulings]\nhero_hp = 7\n'
    asked = ScenarioRequest("cabour", text, {"dragon_hp": 9}, {"party_size": 3, "relic": None})
    expected = '# Ours\ngame = "cabour"\nParty-Size = 3 # for now\n\n[Rulings]\nhero_hp = 7\ndragon_hp = 9\n'
    assert lab_jobs.write_file(asked).text == expected
