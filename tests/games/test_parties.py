"""What holds in a campaign of each game whose characters make one party."""

import random

import msgspec
import pytest

from tests.support.games import HOST, WATCHER
from tests.support.parties import DAY, Party
from tests.support.random_play import disguised, enabled_offers, every_seed, pick_offer
from wyrmtable.engine import Arrival, Look, execution
from wyrmtable.engine.characters.declaration import policies
from wyrmtable.engine.seats import AUTOPILOT, PUBLIC
from wyrmtable.errors import Illegal
from wyrmtable.games.dragon_warriors.rules.inventory import shares

every_game = pytest.mark.parametrize("game_id", ["why-dragon", "cabour", "dragon-warriors"])

WOUNDS = {
    "why-dragon": {"body": -3, "full_body": 2},
    "cabour": {"hp": 3},
    "dragon-warriors": {"hp": 3},
}


def take_a_step(party, rng):
    """Nobody may be left with nothing to do, and nothing may take a character from its member."""
    options = enabled_offers(party)
    if options:
        seat, offer = pick_offer(options, rng)
        party.send(seat, offer.action, offer.defaults, dice=None)
    else:
        assert party.last.unfinished or execution.next_wake(party.state, party.room.now), "a dead end"
    if not options or rng.random() < 0.2:
        party.wait(10, dice=None)
    assert {seat: party.state.control[party.character(seat).id] for seat in party.lent} == {
        seat: seat for seat in party.lent
    }


def lasting(party, character):
    """What a record should carry unchanged, by the character's own declaration."""
    names = [name for name, rule in policies(type(character)).items() if rule.lasts]
    values = {name: getattr(character, name) for name in names} | {"dead": character.is_dead}
    if party.game.id == "cabour":
        values["lost"] = sorted(values["lost"])
    if party.game.id == "dragon-warriors":
        values |= {"notes": "", "hp": character.hp if character.dead else max(-2, character.hp)}
    return values


def close_and_compare(party):
    before = {seat: lasting(party, party.character(seat)) for seat in party.lent}
    if party.game.id == "dragon-warriors":
        unclaimed = list(shares(party.look(WATCHER)))
        for seat, values in before.items():
            values["items"] = values["items"] + [
                item for item, one in unclaimed if one.id == party.lent[seat]
            ]
    recap = party.close()
    assert recap
    assert all(line.endswith(".") and line[0].isupper() for line in recap), recap
    assert {seat: lasting(party, party.at_home(seat)) for seat in party.lent} == before
    assert {seat: party.recorded(record) for seat, record in party.records.items() if seat in party.lent} == {
        seat: party.records[seat] for seat in party.lent
    }


def replace_the_lost(party):
    for seat, sheet in zip(party.records, party.game.characters.ready_made.values(), strict=False):
        if party.condition(seat).why_unfit:
            party.records[seat] = party.recorded(sheet)


@pytest.mark.slow
@every_game
@every_seed
def test_players_alone_finish_a_game_and_take_home_what_it_left_them(game_id, seed):
    rng = random.Random(seed)
    party = Party(game_id, 2, seed=seed, approval=True, pace=("live", "post")[seed % 2]).sit_down()
    assert not any(party.look(seat.id).presides for seat in party.room.seats)
    for _ in range(3000):
        if result := party.game.result(party.state):
            break
        take_a_step(party, rng)
    assert result
    outcomes = {
        party.lending.outcome(party.state, party.character(seat), result.outcome) for seat in party.lent
    }
    assert (
        outcomes <= {"victory": {"won", "drew"}, "defeat": {"lost", "drew"}, "fled": {"drew"}}[result.outcome]
    )
    for _ in range(5):
        if enabled_offers(party):
            take_a_step(party, rng)
    assert party.game.result(party.state).outcome == result.outcome
    close_and_compare(party)


@pytest.mark.slow
@every_game
@every_seed
def test_tables_closed_at_any_point_lose_nothing_and_tell_no_secret(game_id, seed):
    rng = random.Random(seed)
    party = Party(game_id, 3, seed=seed, approval=seed % 2 == 1)
    for table in range(4):
        party.sit_down(referee=table == 1)
        for step in range(rng.randrange(60)):
            if party.game.result(party.state):
                break
            if table == 2 and step == 10:
                party.step_in()
            take_a_step(party, rng)
        twin = disguised(party, WATCHER, rng)
        twin.records = dict(party.records)
        memo = party.memo
        assert twin.close() == party.lending.recap(Look(party.state, PUBLIC, party.room))
        assert party.memo == memo
        close_and_compare(party)
        assert (twin.records, twin.memo) == (party.records, party.memo)
        party.pass_days(rng.choice([0, 1, 7]))
        replace_the_lost(party)


@pytest.mark.slow
@every_game
@every_seed
def test_players_finish_a_game_that_staff_have_stepped_into_and_out_of(game_id, seed):
    rng = random.Random(seed)
    party = Party(game_id, 2, seed=seed, approval=True).sit_down(referee=seed % 2 == 0)
    handovers = sorted(rng.sample(range(40), 3 if seed % 2 == 0 else 2))
    for step in range(3000):
        if party.game.result(party.state):
            break
        if step in handovers:
            party.step_in() if party.room.solo else party.step_out()
        else:
            take_a_step(party, rng)
    assert party.game.result(party.state)
    close_and_compare(party)


@every_game
def test_more_arrivals_than_a_table_holds_are_refused(game_id):
    party = Party(game_id, 1)
    with pytest.raises(Illegal, match="at most"):
        party.sit_down(seats=["p1"] * (party.game.characters.most + 1))


@every_game
def test_only_the_arrivals_are_at_the_table_under_their_own_names(game_id):
    for scenario in (None, {}):
        party = Party(game_id, 2).sit_down(scenario=scenario)
        assert [one.name for one in party.state.characters] == [one.name for one in party.records.values()]
        assert sorted(party.state.control.values()) == ["p1", "p2"]


@every_game
def test_with_no_arrivals_the_table_is_empty(game_id):
    party = Party(game_id, 2).sit_down(referee=True, seats=[])
    assert not party.state.characters
    assert (party.close(), party.sit_down().state.characters != []) == ([], True)


@every_game
def test_a_latecomer_joins_as_their_member_s(game_id):
    party, rng = Party(game_id, 2, approval=True).sit_down(seats=["p1"]), random.Random(0)
    for _ in range(2):
        take_a_step(party, rng)
    party.bring("p2")
    assert party.look("p2").owns(party.character("p2").id)


@every_game
def test_nobody_joins_a_game_that_has_ended(game_id):
    party = Party(game_id, 2).sit_down(seats=["p1"])
    setattr(party.state, "stage" if game_id == "why-dragon" else "phase", "over")
    assert "is over" in party.lending.why_not_admit(party.look("p2"), Arrival(party.at_home("p2"), "p2"))


@every_game
def test_a_file_makes_the_same_record_as_the_sheet_that_it_came_from(game_id):
    party = Party(game_id, 1)
    file = party.game.characters.file.of(party.between, party.at_home())
    assert party.recorded(file) == party.records["p1"]
    assert (party.condition().wounded, party.condition().marks, party.condition().healing) == (False, [], [])


@every_game
def test_healing_comes_when_the_condition_says_however_often_it_is_written_down(game_id):
    party = Party(game_id, 1, **({"rest_percent": 20} if game_id == "dragon-warriors" else {}))
    party.correct(**WOUNDS[game_id])
    promised = party.condition().healing
    assert len(promised) > 2
    assert promised[-1].text == "Fully healed"
    while party.condition().wounded:
        assert party.condition().healing == [step for step in promised if step.at > party.room.now]
        party.pass_days(0.375)
        party.correct()
    assert 0 <= party.room.now - promised[-1].at < 0.375 * DAY


@every_game
def test_a_rest_goes_on_at_a_table_that_waits_a_week_to_begin(game_id):
    party = Party(game_id, 1)
    party.correct(**WOUNDS[game_id])
    promised = party.condition().healing
    party.sit_down()
    for step in promised:
        assert execution.next_wake(party.state, party.room.now) == step.at
        party.wait(step.at - party.room.now, dice=None)
        assert party.last.events[0].text.endswith(f"has rested. {step.text}.")
    assert execution.next_wake(party.state, party.room.now) is None
    party.close()
    assert not party.condition().wounded


@every_game
def test_no_wound_heals_by_the_calendar_during_play(game_id):
    party, rng = Party(game_id, 1, approval=True), random.Random(0)
    party.correct(**WOUNDS[game_id])
    party.sit_down()
    while party.state.next_change:
        take_a_step(party, rng)
    before = party.character()
    party.wait(30 * DAY, dice=None)
    assert party.character() == before
    party.close()
    assert party.records["p1"].resting_since == party.room.now


@every_game
def test_a_damaged_memo_does_not_stop_the_next_table(game_id):
    party = Party(game_id, 1)
    party.memo = {"dragons": 3, "map": "x", "played": [None]}
    assert party.sit_down().character().name == party.records["p1"].name


@every_game
def test_staff_can_step_in_and_the_autopilot_then_waits_for_them(game_id):
    party, rng = Party(game_id, 2, approval=True).sit_down(), random.Random(1)
    for _ in range(8):
        take_a_step(party, rng)
    party.step_in()
    assert party.look(HOST).presides
    assert any(offer.enabled for offer in party.offers(HOST))
    assert AUTOPILOT not in {waiting.seat for waiting in party.seen(HOST).waiting}


@every_game
def test_a_record_stored_by_the_first_version_still_opens(game_id):
    stored = {
        "why-dragon": {
            "name": "Orm", "goal": "Oath", "body": -1, "wits": 0, "soul": 0, "full_body": 1, "full_wits": 0,
            "full_soul": 0, "pyre": 2, "fangs": "Acid", "resting_since": 1_000_000.0,
        },
        "cabour": {
            "name": "Orm", "hp": 30, "max_hp": 50, "strength": 2, "full_strength": 3, "full_dexterity": 0,
            "full_constitution": 0, "full_intelligence": 0, "full_wisdom": 0, "full_charisma": 0,
            "relics": ["ward"], "resting_since": 1_000_000.0,
        },
        "dragon-warriors": {
            "name": "Orm", "profession": "knight", "rank": 2, "hp": 5, "full_hp": 12, "owed_rank": True,
            "resting_since": 1_000_000.0,
        },
    }  # fmt: skip
    marks = {
        "why-dragon": ["2 wounds", "Pyre 2", "Keeps Acid"],
        "cabour": ["30 of 50 HP", "1 burn", "Holds the Widow’s Lamp"],
        "dragon-warriors": ["5 of 12 HP", "A rank is due"],
    }
    party = Party(game_id, 1)
    record = stored[game_id]
    for migrate in party.lending.migrations:
        record = migrate(record)
    party.records["p1"] = msgspec.convert(record, party.lending.record)
    assert party.condition().marks == marks[game_id]
