"""What was made up at a table, as a pack."""

from msgspec.structs import replace

from wyrmtable.engine.packs.declaration import changed_keys
from wyrmtable.engine.packs.model import Pack
from wyrmtable.errors import Forbidden
from wyrmtable.tables.model import Person, Table


def pack_of(table: Table, by: Person, now: float) -> Pack:
    if by.role != "referee" or table.setup.sealed:
        raise Forbidden("A pack holds the game’s secrets, so only its referee can save one.")
    pack: Pack = table.game.packs.from_table(table.look(by.seat, now))
    return replace(pack, title=table.setup.title, rulings=changed_keys(table.state.rulings))
