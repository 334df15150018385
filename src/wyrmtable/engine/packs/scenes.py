"""A prepared fight or battle, as a table shows it once it has been brought on."""

from typing import Any, Protocol, Self

from msgspec import Struct

from wyrmtable.engine.play import Look
from wyrmtable.engine.schema.fields import Image


class Encounter(Protocol):
    opening: str
    image: str
    note: str


class Scene(Struct, frozen=True):
    opening: str
    image: Image
    note: str
    """Empty for all but the referee."""

    @classmethod
    def of(cls, look: Look[Any], encounter: Encounter | None) -> Self | None:
        if encounter is None:
            return None
        return cls(
            encounter.opening.strip(), encounter.image, encounter.note.strip() if look.is_referee else ""
        )
