"""Deadlines, on a clock that the test turns."""

import itertools
import re

import pytest
from msgspec.structs import replace

from tests.support.random_play import random_bench, take_an_offer
from wyrmtable.chance import RandomChance
from wyrmtable.engine import REFEREE_ONLY, saves
from wyrmtable.engine.deadlines import lapse
from wyrmtable.engine.play import Look
from wyrmtable.games import GAME_IDS
from wyrmtable.games.why_dragon.state import Consumed, Crossroads, Telling
from wyrmtable.tables import commands, seating
from wyrmtable.tables.draft import after_clock_change, catch_up
from wyrmtable.tables.model import Moment
from wyrmtable.tables.protocol import Command, NewTable
from wyrmtable.tables.snapshots import read_log, snapshot

HOUR = 3600
DM, BRYN, CAI = range(3)
PASSED = "The deadline passes, and play moves on."


class Slow:
    """A table by post, with an hour to answer."""

    def __init__(self, game="why-dragon", **options):
        self.now, self.entries, self.ids = 0, [], itertools.count()
        self.keep(seating.create(NewTable(game, "Ada", quickstart=True, **options), "token", self.moment))
        self.table = replace(self.table, id="twin")
        for name in ("Bryn", "Cai"):
            self.keep(seating.join(self.table, name, "player", name, self.moment))
        self.act(DM, "set_table", pace="post", deadline=HOUR)

    @property
    def moment(self):
        return Moment(self.now, seed=1)

    def keep(self, change):
        self.table = change.table
        self.entries += change.entries

    def seen(self, seat):
        person = self.table.setup.people[seat]
        return snapshot(self.table, person, self.now, read_log(self.table, person, self.entries))

    def act(self, seat, action, dice=None, **args):
        offered = next((o.defaults for o in self.seen(seat).offers if o.action == action and o.enabled), {})
        command = Command(str(next(self.ids)), action, offered | args, dice)
        self.keep(commands.perform(self.table, self.table.setup.people[seat], command, self.moment, None))

    def wait(self, seconds):
        """Wakes it only when it asks to be woken, as a server does."""
        end = self.now + seconds
        while self.table.wake_at is not None and self.table.wake_at <= end:
            self.now = self.table.wake_at
            self.keep(catch_up(self.table, self.moment))
        self.now = end

    @property
    def texts(self):
        return [line.text for line in self.seen(BRYN).log]

    @property
    def tasks(self):
        return [waiting.task for waiting in self.seen(BRYN).waiting]


def hunt(miss=True):
    slow = Slow()
    for seat in (BRYN, CAI):
        slow.act(seat, "take_hunter")
    if miss:
        slow.act(BRYN, "face_fury", [1, 2])
    return slow


def test_a_miss_stands_when_the_hour_is_up_with_nothing_spent_and_the_dm_gets_an_hour_of_their_own():
    slow = hunt()
    before = saves.copy(slow.table.state).hunters
    slow.wait(HOUR - 1)
    slow.act(CAI, "say", text="Thinking about it.")
    slow.act(CAI, "note", text="Talk does not stop the clock.")
    assert PASSED not in slow.texts
    slow.wait(1)
    assert slow.table.state.hunters == [replace(before[0], xp=1), before[1]]
    assert (slow.tasks, slow.seen(DM).due_at) == (["make a move"], 2 * HOUR)


def test_a_new_result_gives_everyone_the_whole_time_again():
    slow = hunt()
    slow.wait(HOUR - 1)
    slow.act(CAI, "jump", [1, 1])
    assert slow.seen(BRYN).due_at == 2 * HOUR - 1


def test_carrying_on_gives_back_what_was_left_of_the_deadline():
    slow = hunt()
    slow.wait(HOUR - 600)
    slow.act(CAI, "pause")
    slow.wait(5 * HOUR)
    slow.act(CAI, "say", text="Back soon.")
    slow.act(BRYN, "pause")
    slow.wait(HOUR)
    slow.act(CAI, "resume")
    assert slow.seen(BRYN).due_at == slow.now + 600
    slow.wait(599)
    assert PASSED not in slow.texts
    slow.wait(1)
    assert PASSED in slow.texts


def test_a_deadline_that_is_set_during_a_pause_starts_whole_when_play_carries_on():
    slow = hunt()
    slow.wait(HOUR - 600)
    slow.act(CAI, "pause")
    slow.act(DM, "set_table", deadline=2 * HOUR)
    slow.wait(HOUR)
    slow.act(CAI, "resume")
    assert slow.seen(BRYN).due_at == slow.now + 2 * HOUR


def live_miss():
    """Cai has six seconds to jump in."""
    slow = hunt(miss=False)
    slow.wait(600)
    slow.act(DM, "set_table", pace="live")
    slow.act(BRYN, "face_fury", [1, 2])
    return slow


def may_settle(slow):
    return next(offer.enabled for offer in slow.seen(BRYN).offers if offer.action == "settle")


@pytest.mark.parametrize("corrected", [False, True])
def test_carrying_on_gives_back_what_was_left_of_a_pause_for_reactions(corrected):
    slow = live_miss()
    slow.wait(2)
    slow.act(CAI, "pause")
    slow.wait(300)
    if corrected:
        slow.act(DM, "correct", target="hunter-2", field="xp", value=2)
    slow.wait(300)
    slow.act(CAI, "resume")
    assert corrected or slow.seen(BRYN).due_at == slow.now + HOUR - 2
    slow.wait(3.9)
    assert not may_settle(slow)
    slow.wait(0.2)
    assert may_settle(slow)


@pytest.mark.parametrize(("known", "left"), [(True, 4), (False, 6)])
def test_a_clock_that_is_set_back_makes_no_pause_or_deadline_longer(known, left):
    slow = live_miss()
    slow.wait(2)
    slow.now -= 500
    table, moment = slow.table, slow.moment
    slow.keep(after_clock_change(table, 500, moment) if known else catch_up(table, moment))
    assert slow.table.wake_at == slow.now + left
    assert slow.seen(BRYN).due_at == slow.now + HOUR - (6 - left)
    slow.wait(left)
    assert may_settle(slow)


def test_one_deadline_closes_everything_that_is_awaited():
    slow = hunt()
    slow.table.state.ask(Telling(slow.table.state.hunters[1].id, "fire"))
    slow.wait(HOUR)
    assert (slow.tasks, slow.texts.count(PASSED)) == (["make a move"], 1)


@pytest.mark.parametrize("miss", [True, False])
def test_a_secret_question_is_closed_too_and_a_player_cannot_tell_that_there_was_one(miss, monkeypatch):
    plain, secret = hunt(miss), hunt(miss)
    game, awaited = secret.table.game, secret.table.game.awaited

    def discreetly(look):
        known = [question for question in look.state.questions if look.hears(question.audience)]
        return awaited(Look(replace(look.state, questions=known), look.seat, look.room))

    monkeypatch.setattr(game, "awaited", discreetly)
    for _ in range(2):
        secret.table.state.ask(Telling(None, "fire", audience=REFEREE_ONLY))
    for _ in range(3):
        for slow in (plain, secret):
            slow.wait(HOUR)
        assert secret.seen(BRYN) == plain.seen(BRYN)
        assert secret.table.state.open(Telling) == []


@pytest.mark.parametrize(
    ("pyre", "grave"), [(4, lambda hunter: Consumed(hunter.id)), (0, lambda _: Crossroads())]
)
def test_a_deadline_takes_no_hunter_out_of_the_story_and_gives_up_no_hunt(pyre, grave):
    slow = Slow(solo=True)
    slow.act(BRYN, "take_hunter")
    state = slow.table.state
    state.questions, state.hunters[0].pyre = [], pyre
    state.ask(grave(state.hunters[0]))
    slow.wait(100 * HOUR)
    assert slow.table.state == state
    assert slow.texts[-1] == "The deadline passes, but there is no harmless default. Play waits."
    assert slow.table.wake_at is None


def test_a_deadline_passes_one_turn_and_an_abandoned_game_stops_playing_itself():
    slow = Slow("cabour")
    slow.act(DM, "begin")
    slow.wait(HOUR)
    assert sum("lets the turn go by" in text for text in slow.texts) == 1
    slow.wait(100 * HOUR)
    assert slow.texts.count(PASSED) == 10
    assert slow.table.wake_at is None
    slow.act(DM, "move_on")
    assert slow.table.wake_at == slow.now + HOUR


def test_what_a_deadline_did_in_someones_name_is_not_folded_away():
    slow = Slow("reign")
    for seat, side in ((BRYN, "first"), (CAI, "second")):
        slow.act(seat, "take_fighter")
        slow.act(seat, "join_fight", side=side)
    slow.act(DM, "begin_fight")
    slow.wait(3 * HOUR)
    lapsed = slow.seen(BRYN).log[slow.texts.index(PASSED) :]
    assert any("takes Defense" in line.text for line in lapsed)
    assert [line.text for line in lapsed if line.routine] == []


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game_id", GAME_IDS)
def test_in_every_game_a_deadline_moves_play_on_and_never_kills_or_ends_it(game_id, seed):
    def dead(state):
        """From the save, not from what the game says of itself. Foes may fall to a blow already struck."""
        heroes = saves.dump(getattr(state, "party", state))
        return len(re.findall(rb'"(?:status|fate)":"dead"|"dead":true', heroes))

    bench, rng = random_bench(game_id, seed)
    moves = 0
    for number in range(120):
        if bench.game.result(bench.state) and not moves:
            # Somebody conceded before any deadline could pass.
            bench = random_bench(game_id, seed)[0]
        if bench.game.result(bench.state) or not take_an_offer(bench, rng):
            break
        if number % 2 and not bench.game.result(bench.state):
            step, moved = lapse(bench.game, bench.state, bench.room, RandomChance(number))
            assert bench.game.result(step.state) is None
            assert dead(step.state) <= dead(bench.state)
            moves += moved
    assert moves
