"""A prepared fight or battle, as a table shows it once it has been brought on."""

from collections.abc import Mapping
from typing import Any, Protocol, Self, TypeVar

from msgspec import Struct

from wyrmtable.engine.play import Look
from wyrmtable.engine.schema.fields import Image

T = TypeVar("T")


class Encounter(Protocol):
    text: str
    image: str
    notes: str


class Progress(Struct):
    """A campaign's memo of how far it has come through its pack."""

    played: str = ""
    """The title of the latest encounter."""


def after(encounters: Mapping[str, T], title: str) -> T | None:
    """The one that follows this title, or the first if none has it."""
    titles = list(encounters)
    later = titles[titles.index(title) + 1 :] if title in encounters else titles
    return encounters[later[0]] if later else None


class Scene(Struct, frozen=True):
    text: str
    image: Image
    notes: str
    """Empty for all but the referee."""

    @classmethod
    def of(cls, look: Look[Any], encounter: Encounter | None) -> Self | None:
        if encounter is None:
            return None
        return cls(
            encounter.text.strip(), encounter.image, encounter.notes.strip() if look.is_referee else ""
        )
