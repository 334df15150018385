"""What the routes of rosters and characters answer with."""

from typing import Any

from msgspec import Struct

from wyrmtable.engine.schema.fields import Internal
from wyrmtable.formats.spreadsheets.choices import Source


class Traveller(Struct):
    id: str
    name: str


class Travellers(Struct):
    characters: list[Traveller]
    roster_columns: list[str]
    """Empty in a game that keeps no roster."""


class RosterPreview(Struct):
    characters: list[dict[str, Any]]
    """What `import_roster` takes."""
    columns: list[str]
    rows: list[list[str]]
    notes: list[str]
    source: Internal[Source]
    problem: str = ""
    """With `explain`, why the file cannot be taken as it stands."""
