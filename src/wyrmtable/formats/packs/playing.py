"""Plays a pack straight from its file, for the command line and the Python interface."""

from io import BytesIO
from os import PathLike
from pathlib import Path

from wyrmtable.engine.characters.names import name_key
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.schema.reading import suggestion
from wyrmtable.errors import Malformed
from wyrmtable.formats.packs.reading import read_pack, read_pack_at
from wyrmtable.formats.packs.review import playable
from wyrmtable.formats.scenarios import Plan, adjusted

PackFile = str | PathLike[str] | bytes
"""The path of a file or a folder, or a file's bytes."""


def plan_of_file(game: AnyGame, file: PackFile, opening: str | None = None) -> Plan:
    """`opening` is one's label. Without it, the first is played."""
    if isinstance(file, bytes):
        found = read_pack(BytesIO(file), "The pack", game=game)
    elif isinstance(file, str) and "\n" in file:
        raise Malformed("A pack is given by its path, or as bytes. To give its TOML, encode the text.")
    else:
        found = read_pack_at(Path(file), game)
    plan = playable(game, found.draft, found.pictures, {}, {})
    if opening is None:
        return plan
    openings = game.packs.openings(plan.pack)
    for one in openings:
        if name_key(one.label) == name_key(opening):
            return adjusted(plan, {}, one.layout)
    advice = suggestion(opening[:80], (one.label for one in openings))
    raise Malformed(f"The pack has nothing called “{opening[:80]}” to begin with. {advice}")
