"""The pictures that an export carries."""

import re
from collections.abc import Callable, Iterable, Iterator, Set

from msgspec import Struct

from wyrmtable.engine import saves
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.schema.images import images_in
from wyrmtable.tables.model import Save

_LIKE_AN_ID = re.compile(rb'"([0-9a-f]{32})"')
_KEY_BYTES = 38


class PackedBlob(Struct):
    """A picture or a pinned pack, as the store keeps it."""

    id: str
    body: bytes
    """Empty if the same import has stored it already."""


class CarriedPictures:
    """Only those that are named in a field for a picture are taken, so an unused upload never leaves."""

    def __init__(
        self,
        held: Set[str] = frozenset(),
        fetch: Callable[[str], bytes | None] = lambda _: None,
        quota: int = 0,
        put_beside: Callable[[str, bytes], bool] | None = None,
    ) -> None:
        """`put_beside` keeps one outside the JSON, and says whether there was room."""
        self._unseen, self._fetch, self._quota, self._put_beside = set(held), fetch, quota, put_beside
        self.bodies: dict[str, bytes] = {}
        """Empty for one that was put beside the JSON."""
        self.earlier: list[str] = []
        self.left_out = 0

    def take(self, images: Iterable[str], room: int) -> int:
        """Gives the room that is left in the JSON."""
        for image in images:
            if image not in self._unseen:
                continue
            self._unseen.remove(image)
            body = self._fetch(image)
            # A table also holds its pinned pack, whose hash a crafted file could give as a portrait.
            if body is None or not body.startswith(b"RIFF"):
                continue
            size = _KEY_BYTES + (0 if self._put_beside else 4 * (len(body) // 3 + 1))
            if len(body) > self._quota or not (
                self._put_beside(image, body) if self._put_beside else size <= room
            ):
                self.left_out += 1
                continue
            self.bodies[image] = b"" if self._put_beside else body
            room, self._quota = room - size, self._quota - len(body)
        return room

    def noting(self, game: AnyGame, history: Iterable[Save]) -> Iterator[Save]:
        """Fills `earlier` as the saves go by. Only one that may name a new picture is opened."""
        wanted = {image.encode() for image in self._unseen}
        for save in history:
            if wanted and not wanted.isdisjoint(_LIKE_AN_ID.findall(save.state)):
                named = list(images_in(saves.load(game, save.version, save.state)))
                wanted.difference_update(image.encode() for image in named)
                self.earlier += named
            yield save
