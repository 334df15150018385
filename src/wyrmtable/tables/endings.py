"""How a solo game went, for its player's hall of past runs."""

from wyrmtable.engine.seats import PUBLIC
from wyrmtable.tables.model import Person, Table
from wyrmtable.tables.protocol import Run


def run_of(table: Table, person: Person, now: float) -> Run | None:
    if not table.solo or table.setup.campaign or person.role != "player":
        return None
    game, result = table.game, table.game.result(table.state)
    ending = game.lending.recap(table.look(PUBLIC, now)) if result and game.lending else []
    return Run(result.outcome if result else None, ending, table.setup.daily, table.state.met, not table.pack)
