"""What was made up at a table, as a pack."""

from collections.abc import Iterable

from msgspec.structs import replace

from wyrmtable.engine.characters.names import unused_name
from wyrmtable.engine.packs.declaration import changed_keys
from wyrmtable.engine.packs.model import Handout, Pack
from wyrmtable.errors import Forbidden
from wyrmtable.tables.model import Person, Table


def pack_of(table: Table, by: Person, now: float, shown: Iterable[Handout] = ()) -> Pack:
    if by.role != "referee" or table.setup.sealed:
        raise Forbidden("A pack holds the game’s secrets, so only its referee can save one.")
    pack: Pack = table.game.packs.from_table(table.look(by.seat, now))
    handouts: list[Handout] = []
    for one in shown:
        handouts.append(replace(one, title=unused_name(one.title, (other.title for other in handouts))))
    return replace(
        pack, title=table.setup.title, handouts=handouts, rulings=changed_keys(table.state.rulings)
    )
