"""What every pack holds. Field names here and in each game's subclass are a stored format."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct

from wyrmtable.engine.schema.fields import Image, Line, Name, about

MOST_HANDOUTS = 100

Markdown = Annotated[str, Meta(max_length=20_000)]
Path = tuple[str | int, ...]
"""The way to a part of a pack: field names, and places in lists counted from 0."""


class Handout(Struct, kw_only=True, forbid_unknown_fields=True):
    title: Name
    text: Annotated[Markdown, about("Text")] = ""
    image: Annotated[Image, about("Picture")] = ""


class Pack(Struct, kw_only=True, forbid_unknown_fields=True, dict=True, weakref=True):
    """Many tables share one, so nothing may change it. A game's subclass adds its content."""

    title: Line = ""
    summary: Annotated[Line, about("Summary", "Players read this, so keep the secrets out of it.")] = ""
    author: Line = ""
    licence: Annotated[Line, about("Licence", "What others may do with it.")] = ""
    cover: Annotated[Image, about("Cover")] = ""
    house_rules: Annotated[Markdown, about("House rules", "Players can read these at the table.")] = ""
    notes: Annotated[Markdown, about("Notes", "For whoever referees, and nobody else.")] = ""
    handouts: Annotated[list[Handout], Meta(max_length=MOST_HANDOUTS)] = []
    rulings: dict[str, Any] = {}
    """Those that differ from the game's usual ones."""
    layout: Annotated[dict[str, Any], about("How a game starts")] = {}
    """Keys of the game's scenario, for whatever is played from this pack."""

    @property
    def characters(self) -> Sequence[Any]:
        """The sheets that players may take, each with a `portrait`. With none, they take the game's."""
        return ()


P = TypeVar("P", bound=Pack)


class Finding(Struct, frozen=True):
    """Something to tell a pack's writer, beside the part that it is about."""

    path: Path
    text: str
    level: Literal["mistake", "warning", "figure"] = "mistake"
    """A mistake keeps the pack from being played. A figure is a number that the rules work out."""


class Opening(Struct, frozen=True):
    """One thing in a pack that a table can begin with, such as a Dragon or a fight."""

    label: str
    layout: dict[str, Any] = {}
    """The scenario's keys that choose it."""
    path: Path = ()


class ImportedMap(Struct, frozen=True):
    """A battle map from another program's file. Its size is in squares."""

    width: int
    height: int
    walls: tuple[int, ...]
    """The squares that block sight, counted along the rows from 0."""
    image: str = ""
    right: float = 1.0
    bottom: float = 1.0
    """Where the grid ends, as fractions of the picture. Both begin at the same corner."""
