"""The Python interface: the server's table model in memory, with a simulated clock."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from wyrmtable.analysis import dice_odds, game_odds
from wyrmtable.analysis.simulation import trial_of
from wyrmtable.analysis.workers import simulate as run_trial
from wyrmtable.chance import Chance, EnteredChance, RandomChance
from wyrmtable.chance.formula import parse
from wyrmtable.engine.execution import next_wake
from wyrmtable.engine.odds import Odds
from wyrmtable.engine.schema.reading import read
from wyrmtable.engine.seats import Policy, Role
from wyrmtable.errors import Malformed
from wyrmtable.formats.packs.playing import PackFile, plan_of_file
from wyrmtable.formats.scenarios import Plan, adjusted, plan_for
from wyrmtable.games import find_game
from wyrmtable.tables import commands, keys, model, seating
from wyrmtable.tables.draft import catch_up
from wyrmtable.tables.protocol import Command, LogPage, NewSeat, NewTable, Snapshot
from wyrmtable.tables.snapshots import read_log, snapshot


def start(
    game: str,
    name: str = "Referee",
    *,
    rulings: Mapping[str, Any] | None = None,
    quickstart: bool = False,
    solo: bool = False,
    scenario: str | None = None,
    pack: PackFile | None = None,
    opening: str | None = None,
    edition: int = 1,
    seed: int | str | None = None,
) -> "Table":
    """Starts a game. `name` is its referee, or with `solo` a player. A `seed` makes the dice repeatable."""
    options = {"rulings": dict(rulings or {}), "solo": solo, "scenario": scenario, "edition": edition}
    is_laid_out = quickstart or pack is not None
    request = read(NewTable, {"game": game, "name": name, "quickstart": is_laid_out, **options}, "The table")
    moment = model.Moment(0.0, seed)
    if pack is None and opening is None:
        return Table(seating.create(request, keys.new_token(), moment), moment)
    plan = _plan(game, scenario, pack, opening, request.rulings)
    return Table(seating.create_from(plan, request, keys.new_token(), moment), moment)


def odds(game: str, question: str, /, **options: Any) -> Odds:
    """The exact answer to one of a game's questions, or with `"dice"` for the game, to a formula."""
    if game != "dice":
        return game_odds(find_game(game), question, options)
    if options:
        raise Malformed("The odds of a formula take no options.")
    return dice_odds(question)


def roll(
    formula: str, *, dice: Sequence[int | str] | None = None, seed: int | str | None = None
) -> dict[str, Any]:
    """Rolls a formula away from any table, or works it out from real `dice`."""
    parsed = parse(formula)
    chance: Chance = RandomChance(seed) if dice is None else EnteredChance(dice, RandomChance(seed))
    rolls = parsed.rolls(chance)
    if isinstance(chance, EnteredChance):
        chance.check_all_used()
    return parsed.report(rolls)


def simulate(
    game: str,
    *,
    scenario: str | None = None,
    pack: PackFile | None = None,
    opening: str | None = None,
    rulings: Mapping[str, Any] | None = None,
    runs: int = 1000,
    seed: int | str = 0,
    workers: int = 1,
    policy: Policy = "careful",
) -> dict[str, Any]:
    """Has the autopilot play `runs` games of a pack, or of a scenario file's text, and reports on them."""
    if workers < 1:
        raise Malformed("There must be at least one worker.")
    if policy not in ("careful", "plain"):
        raise Malformed("The policy must be “careful” or “plain”.")
    plan = _plan(game, scenario, pack, opening, rulings or {})
    report: dict[str, Any] = _plain(run_trial(trial_of(plan, seed, policy), runs, workers))
    return report


class Table:
    """A game in memory. `start` makes one."""

    def __init__(self, opening: model.Change, moment: model.Moment) -> None:
        self._moment = moment
        self._entries: list[model.Entry] = []
        self._saves: list[model.Save] = []
        self._adopt(opening)
        self.owner = Seat(self, opening.table.setup.people[0].id)
        """The seat of whoever started it."""

    def join(self, name: str, *, spectator: bool = False) -> "Seat":
        name = read(NewSeat, {"invite": "", "name": name}, "The seat").name
        role: Role = "spectator" if spectator else "player"
        self._adopt(seating.join(self._table, name, role, keys.new_token(), self._moment))
        return Seat(self, self._table.setup.people[-1].id)

    def wait(self) -> bool:
        """Lets time pass until a pause for reactions ends, or the autopilot has gone on.

        Returns False if there was nothing to wait for.
        """
        if not self._unfinished:
            wake = next_wake(self._table.state, self._moment.now)
            if wake is None:
                return False
            self._moment = model.Moment(wake, self._moment.seed)
        self._adopt(catch_up(self._table, self._moment))
        return True

    def _adopt(self, change: model.Change) -> None:
        self._table = change.table
        self._entries += change.entries
        self._saves += change.saves
        if change.saves or not change.entries:
            self._unfinished = change.unfinished

    def _save_at(self, seq: int) -> model.Save:
        return self._saves[bisect_right(self._saves, seq, key=lambda save: save.seq) - 1]


class Seat:
    """One person's seat at a table. It returns plain lists and dicts, the same as the HTTP interface."""

    def __init__(self, table: Table, seat_id: str) -> None:
        self._at = table
        self.id = seat_id

    def offers(self) -> list[dict[str, Any]]:
        """This seat's game actions. An enabled offer can be passed to `act` as it stands."""
        offers: list[dict[str, Any]] = _plain(self._snapshot().offers)
        return offers

    def view(self) -> dict[str, Any]:
        """The game as this seat may see it."""
        view: dict[str, Any] = _plain(self._snapshot().view)
        return view

    def prompt(self) -> str:
        """What to do now, or who is awaited."""
        return self._snapshot().prompt

    def log(self, after: int = 0) -> list[dict[str, Any]]:
        """Every line that this seat may read whose `seq` is above `after`."""
        table = self._at._table
        page = read_log(table, table.person(self.id), self._at._entries[max(after, 0) :])
        lines: list[dict[str, Any]] = _plain(page.log)
        return lines

    def act(
        self, action: str | Mapping[str, Any], /, *, dice: Sequence[int | str] | None = None, **args: Any
    ) -> int:
        """Takes an action by its id, or an offer with `args` laid over its defaults. Returns its `seq`."""
        if not isinstance(action, str):
            action, args = action["action"], {**action["defaults"], **args}
        at = self._at
        request = {"id": str(at._table.seq), "action": action, "args": args, "dice": dice}
        command = read(Command, request, "The command")
        change = commands.perform(at._table, at._table.person(self.id), command, at._moment, at._save_at)
        at._adopt(change)
        return change.entries[0].seq

    def _snapshot(self) -> Snapshot:
        table = self._at._table
        return snapshot(table, table.person(self.id), self._at._moment.now, LogPage([], False))


def _plan(
    game: str, scenario: str | None, pack: PackFile | None, opening: str | None, rulings: Mapping[str, Any]
) -> Plan:
    if pack is None:
        if opening is not None:
            raise Malformed("An opening is chosen from a pack, and none was given.")
        return plan_for(find_game(game), scenario, rulings, {}, find_game)
    if scenario is not None:
        raise Malformed("Give a pack or a scenario, and not both.")
    return adjusted(plan_of_file(find_game(game), pack, opening), rulings, {})


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
