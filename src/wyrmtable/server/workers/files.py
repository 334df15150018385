"""The jobs that read an untrusted file in a worker. Each gives back something small and checked."""

import time
from functools import partial

import msgspec

from wyrmtable.chance import RandomChance
from wyrmtable.engine import saves
from wyrmtable.engine.events import listed
from wyrmtable.engine.play import Play
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.formats import spreadsheets
from wyrmtable.games import find_game
from wyrmtable.server.protocol.rosters import RosterPreview
from wyrmtable.server.settings import Limits
from wyrmtable.server.workers.pool import Workers
from wyrmtable.tables import keys
from wyrmtable.tables.actions import transfer
from wyrmtable.tables.model import Person, Table
from wyrmtable.tables.protocol import Command
from wyrmtable.units import KIB, MIB

_COMMAND_BYTES = 6 * KIB
"""Room for the rest of the one command that a roster must fit in."""


async def check_files(workers: Workers, table: Table, token: str, command: Command) -> None:
    """Validates a character file in a worker process, before the table reads it from the command."""
    if command.action != transfer.ImportCharacter.ID or table.setup.campaign:
        return
    if keys.holder(table, token).role != "spectator":
        await check_character(workers, table.game.id, command.args.get("file"))


async def check_character(workers: Workers, game_id: str, file: object) -> None:
    if isinstance(file, str | dict):
        await workers.run(partial(_check_character, game_id, file), "This character’s file")


def _check_character(game_id: str, file: object) -> None:
    transfer.read_character(find_game(game_id), file)


def read_roster(
    table: Table, by: Person, file: bytes, limits: Limits, choices: spreadsheets.Choices, explain: bool
) -> RosterPreview:
    roster, look = transfer.roster_of(table.game), table.look(by.seat, time.time())
    reading = spreadsheets.read_roster(
        roster, file, limits.roster_mib * MIB, limits.workbook_mib * MIB, choices=choices, explain=explain
    )
    characters = reading.characters
    try:
        if len(msgspec.json.encode(characters)) > limits.request_kib * KIB - _COMMAND_BYTES:
            raise Malformed("These sheets hold too much text to add at once. Add half of the rows at a time.")
        # Tried on a copy, so that a table with no room says so now.
        chance = RandomChance()
        roster.enlist(Play(saves.copy(table.state), look.seat, look.room, chance, chance), characters)
    except (Malformed, Illegal) as error:
        if not explain:
            raise
        characters, reading.problem = [], reading.problem or str(error)
    present = {one.name for one in table.game.cast(look)}
    if again := [row.name for row in characters if row.name in present]:
        reading.notes.insert(0, f"Already at this table, and would be added again: {listed(again)}.")
    columns, rows = spreadsheets.shown(roster, characters)
    return RosterPreview(
        msgspec.to_builtins(characters), columns, rows, reading.notes, reading.source, reading.problem
    )
