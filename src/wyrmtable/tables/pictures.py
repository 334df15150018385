"""Which pictures a seat is shown, and which a command names."""

from wyrmtable.engine.characters.claiming import actions_of
from wyrmtable.engine.projection.seat import cast_of
from wyrmtable.engine.schema.images import declares_images, images_in
from wyrmtable.engine.schema.reading import read
from wyrmtable.tables.commands import TABLE_ACTIONS
from wyrmtable.tables.handouts import known_to
from wyrmtable.tables.model import Person, Table
from wyrmtable.tables.protocol import Command

NO_SUCH_PICTURE = "There is no such picture here. If it is yours, send it again."


def shown_to(table: Table, person: Person, now: float) -> frozenset[str]:
    game, look = table.game, table.look(person.seat, now)
    prepared = table.pack if look.is_referee else None
    return frozenset(images_in([game.view(look), cast_of(look, game), known_to(table, person), prepared]))


def named_by(table: Table, command: Command) -> frozenset[str]:
    """For a command that has been accepted."""
    kind = TABLE_ACTIONS.get(command.action) or actions_of(table.game)[command.action]
    if not declares_images(kind):
        return frozenset()
    return frozenset(images_in(read(kind, command.args, kind.LABEL)))
