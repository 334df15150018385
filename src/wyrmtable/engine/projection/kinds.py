"""The plain kinds of section. Any field of a view that holds one is drawn with no code of the game's own."""

from msgspec import Struct

from wyrmtable.engine.characters.records import CharacterCard


class _Plain(Struct, tag=str.lower, tag_field="kind"):
    title: str


class Text(_Plain):
    text: str


class Items(_Plain):
    items: list[str]


class Gauge(Struct):
    label: str
    value: int
    most: int


class Tracks(_Plain):
    tracks: list[Gauge]


class Cards(_Plain):
    """Characters, each with the details of its sheet."""

    cards: list[CharacterCard]
