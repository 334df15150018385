"""What a large map costs in Cabour: python -m benchmarks.maps [commands] [forecasts]"""

import gc
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tests.games.cabour.maps import countryside, maze
from wyrmtable.analysis.simulation import play_one, trial_of
from wyrmtable.chance import RandomChance
from wyrmtable.engine import Play, cite
from wyrmtable.formats.scenarios import Plan, plan_of_pack
from wyrmtable.games.cabour.battle_map import BattleMap
from wyrmtable.games.cabour.game import GAME
from wyrmtable.games.cabour.pack import CabourPack
from wyrmtable.games.cabour.state import DRAGON, Save
from wyrmtable.storage import Store
from wyrmtable.tables import commands, seating
from wyrmtable.tables.model import Moment, Person, Table
from wyrmtable.tables.protocol import Command, LogPage, NewTable
from wyrmtable.tables.updates import Feed, Updates

COMMANDS, WARMING, PLAYERS, FORECAST = 4000, 500, 4, 300
PARTS = ("rules", "save", "updates")
MAPS = {
    "ready-made, 20×14": BattleMap(),
    "countryside, 60×60": BattleMap(rows=countryside(60, 60), start="U30"),
    "maze of walls, 60×60": BattleMap(rows=maze(60, 60, "r"), start="AE31"),
    "maze of ledges, 60×60": BattleMap(rows=maze(60, 60, "~", thickness=3), start="AC29"),
}


def plan_on(drawn: BattleMap) -> Plan:
    return plan_of_pack(GAME, CabourPack(map=drawn), {}, {})


def next_command(table: Table, moment: Moment) -> tuple[Person, Command]:
    """What the autopilot would do, sent by whoever may do it, so that heroes roam and fight."""
    referee, fight, house = table.setup.people[0], table.state, RandomChance(table.seq)
    look = table.look(referee.seat, moment.now)
    if fight.phase == "setup":
        return referee, Command(str(table.seq), "begin")
    saves = fight.open(Save)
    who = saves[-1].hero if saves else next(iter(GAME.awaited(look))).who
    person = next((one for one in table.setup.people if one.id == fight.control.get(who)), referee)
    play = Play(fight, person.seat, look.room, house, house)
    if saves:
        return person, Command(str(table.seq), "save", cite(saves[-1]))
    if who in [hero.id for hero in fight.heroes]:
        action = GAME.pilot_character(play, who)
    else:
        action = GAME.pilot_referee(play) or GAME.pilot_character(play, DRAGON)
    return person, Command(str(table.seq), action.ID, msgspec.to_builtins(action))


def games(plan: Plan, store: Store) -> Iterator[Counter[str]]:
    """The cost of each command, in one whole game after another."""
    for seed in range(sys.maxsize):
        moment = Moment(1e9, seed)
        changes = [seating.create_from(plan, NewTable("cabour", "Ref", quickstart=True), "Ref", moment)]
        for number in range(PLAYERS):
            changes.append(seating.join(changes[-1].table, f"Player {number}", "player", str(number), moment))
            table = changes[-1].table
            claim = Command("claim", "claim", {"character": table.state.heroes[number].id})
            changes.append(commands.perform(table, table.setup.people[-1], claim, moment, store.save_at))
        for change in changes:
            store.append([change])
        feeds = [(person, Feed(frozenset())) for person in change.table.setup.people]
        updates = Updates(change.table)
        updates.show(change.table, moment.now, frozenset())
        for person, feed in feeds:
            updates.whole(person, feed, LogPage([], False))
        while change.table.state.phase != "over":
            person, command = next_command(change.table, moment)
            began = time.process_time_ns()
            change = commands.perform(change.table, person, command, moment, store.save_at, change.spare)
            ruled = time.process_time_ns()
            store.append([change])
            saved = time.process_time_ns()
            updates.show(change.table, moment.now, frozenset())
            sent = sum(len(message or b"") for message in updates.after(change.entries, feeds))
            ended = time.process_time_ns()
            yield Counter(rules=ruled - began, save=saved - ruled, updates=ended - saved, bytes=sent)


def time_commands() -> None:
    # As the server has it.
    gc.set_threshold(150_000, 10, 10)
    spent: dict[str, Counter[str]] = {name: Counter() for name in MAPS}
    with TemporaryDirectory() as folder, closing(Store(Path(folder, "maps.db"))) as store:
        playing = {name: games(plan_on(drawn), store) for name, drawn in MAPS.items()}
        # By turns, so that a change in the processor's speed falls on all alike.
        for number in range(-WARMING, COMMANDS):
            for name, costs in playing.items():
                cost = next(costs)
                spent[name].update(cost if number >= 0 else ())
    totals = {name: sum(costs[part] for part in PARTS) for name, costs in spent.items()}
    for name, costs in spent.items():
        print(
            f"{name:22}",
            *(f"{part} {costs[part] / COMMANDS / 1e6:.2f} ms" for part in PARTS),
            f"ratio {totals[name] / next(iter(totals.values())):.2f}",
            f"{costs['bytes'] / COMMANDS / (PLAYERS + 1):5,.0f} bytes a seat",
            sep="   ",
        )


def time_forecasts() -> None:
    for name, drawn in MAPS.items():
        trial, began = trial_of(plan_on(drawn), 0), time.process_time()
        results = [GAME.result(play_one(trial, run)[0].state) for run in range(FORECAST)]
        won = sum(result.outcome == "victory" for result in results) / FORECAST
        print(f"{name:22}   {FORECAST} games in {time.process_time() - began:.1f} s   victory {won:.0%}")


if __name__ == "__main__":
    for part, measure in (("commands", time_commands), ("forecasts", time_forecasts)):
        if part in sys.argv or len(sys.argv) == 1:
            measure()
