"""What the Workshop's clients send and receive."""

from typing import Any, Literal

from msgspec import Struct

from wyrmtable.engine.packs.model import Finding, Opening
from wyrmtable.engine.schema.fields import Id, Line, Name
from wyrmtable.formats.packs.drafts import Shape
from wyrmtable.server.protocol.lab import Runs, Seed
from wyrmtable.tables.protocol import Seen


class NewPack(Struct, forbid_unknown_fields=True):
    game: Id
    title: Line = ""
    ready_made: bool = False


class PackMade(Struct):
    pack: str
    token: str


class PackKind(Struct):
    """What one game's packs are made of."""

    shape: Shape
    ready_made: dict[str, Any]
    rulings: dict[str, Any]
    """The game's usual ones."""


class PackDraft(Struct):
    game: str
    revision: int
    draft: dict[str, Any] | None
    """Null if the asker has this revision already."""
    play_key: str
    """A token that lets its holder play the pack solo, and read none of it."""


class NewDraft(Struct, forbid_unknown_fields=True):
    revision: int
    """Of the draft that this one was made from."""
    draft: dict[str, Any]


class DraftSaved(Struct):
    revision: int


class PackReview(Struct):
    revision: int
    findings: list[Finding]
    openings: list[Opening]


class PackCover(Struct):
    """All that a link to play shows."""

    game: str
    title: str
    summary: str
    author: str
    licence: str
    cover: str
    house_rules: str
    """As Markdown."""


class NewPackTable(Struct, forbid_unknown_fields=True):
    name: Name
    solo: bool = False
    layout: dict[str, Any] = {}
    """An opening's, to begin with another than the first."""
    rulings: dict[str, Any] = {}
    """Laid over the pack's own."""
    seen: Seen = []


class PackSimulation(Struct, forbid_unknown_fields=True):
    layout: dict[str, Any] = {}
    rulings: dict[str, Any] = {}
    runs: Runs = 500
    seed: Seed = 0


class MapSize(Struct):
    """In squares."""

    width: int
    height: int


class PackMap(MapSize):
    """A Universal VTT file as read. Its picture is in the pack by now, but the draft is unchanged."""

    fields: dict[str, Any]
    """For the editor to put in place of the draft's own, by name."""


class NewLink(Struct, forbid_unknown_fields=True):
    link: Literal["edit", "play"]


class PackLinks(Struct):
    token: str
    play_key: str


class SaveToPack(Struct, forbid_unknown_fields=True):
    """With a `pack` and its `token`, it is added to. Without them, a new one is made."""

    pack: Id = ""
    token: Line = ""
