"""Reads a pack's file, a pack's bare TOML, or a scenario file, as a draft. Nothing in them is trusted."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec import Struct

from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs import model
from wyrmtable.engine.packs.declaration import changed_keys
from wyrmtable.engine.packs.reading import MAIN_FILE, content_hash, merged, upgraded
from wyrmtable.engine.schema.reading import nests_deeper, read, suggestion
from wyrmtable.errors import Malformed
from wyrmtable.formats.archives import Archive, ArchiveLimits, name_key
from wyrmtable.formats.packs.documents import from_document, plain_keys
from wyrmtable.formats.packs.drafts import LARGEST_DRAFT, Draft, path_in_words, read_draft
from wyrmtable.formats.packs.sources import Folder, Parts
from wyrmtable.formats.pictures import LARGEST_PICTURE, Use, is_own_picture, read_picture
from wyrmtable.formats.scenarios import Plan, game_of, read_plan
from wyrmtable.formats.texts import decoded
from wyrmtable.formats.toml_reading import clean_outside_quotes, parse_toml
from wyrmtable.games import find_game
from wyrmtable.units import MIB

LARGEST_PACK = 128 * MIB
MOST_PARTS = 2_000
LARGEST_TOML = 4 * LARGEST_DRAFT
"""For all of a pack's TOML files together."""

_DEEPEST = 16
_HEADING = ("format", "game")

Keep = Callable[[str, bytes], object]
"""Is given each picture's id and WebP as it is read, so that the reader holds only one."""


class PackLimits(Struct, frozen=True):
    archive: ArchiveLimits = ArchiveLimits(MOST_PARTS, LARGEST_PACK)
    pictures: int = LARGEST_PACK
    """In bytes, as they are stored."""


_USUAL = PackLimits()


class PackRead(Struct):
    game_id: str
    draft: Draft
    pictures: set[str]


def read_pack(
    file: IO[bytes],
    name: str,
    *,
    game: AnyGame | None = None,
    limits: PackLimits = _USUAL,
    keep: Keep | None = None,
) -> PackRead:
    """Refusals begin with `name`. With `game`, the file need not name one, but must not name another."""
    start = file.read(LARGEST_TOML + 1)
    if start.startswith((b"PK\3\4", b"PK\5\6")):
        return _from_parts(Archive(file, name, MAIN_FILE, limits.archive), name, game, limits, keep)
    if re.match(rb'\W{0,8}format"\s*:\s*"wyrmtable-', start):
        raise Malformed(f"{name} is an export or a character, and not a pack. Import it from the home page.")
    if len(start) > LARGEST_TOML:
        raise Malformed(f"{name} is neither a ZIP archive nor TOML of up to {LARGEST_TOML // MIB} MiB.")
    return _from_text(decoded(start, name), name, game)


def read_pack_at(path: Path, game: AnyGame | None = None) -> PackRead:
    """A file, or a folder that holds what an archive would."""
    name = str(path)
    try:
        if path.is_dir():
            return _from_parts(Folder(path, name, _USUAL.archive), name, game, _USUAL, None)
        with path.open("rb") as file:
            return read_pack(file, name, game=game)
    except OSError as error:
        raise Malformed(f"{error.filename or name} cannot be read: {error.strerror or error}.") from None


def draft_of_scenario(plan: Plan) -> Draft:
    draft: Draft = msgspec.to_builtins(plan.game.packs.from_scenario(plan.scenario))
    draft["title"] = plan.title or draft["title"]
    draft["rulings"] = changed_keys(plan.rulings) | draft["rulings"]
    return _as_stored(plan.game, draft, "The scenario")


def _from_parts(
    parts: Parts, name: str, game: AnyGame | None, limits: PackLimits, keep: Keep | None
) -> PackRead:
    if MAIN_FILE not in parts.names:
        raise Malformed(f"{name} has no {MAIN_FILE}, so it is not a pack.")
    room, documents = LARGEST_TOML, {}
    for part in (part for part in parts.names if part.endswith(".toml")):
        data, called = parts.read(part, LARGEST_TOML), f"{name}, in {part[:80]},"
        if (room := room - len(data)) < 0:
            raise Malformed(f"{name} holds too much TOML: the most is {LARGEST_TOML // MIB} MiB.")
        documents[part] = _parsed(decoded(data, called), called)
    for key in _HEADING:
        # Each file may begin as the main one does.
        for part, document in documents.items():
            if part != MAIN_FILE and key in document and document[key] == documents[MAIN_FILE].get(key):
                del document[key]
    return _from_document(merged(documents), name, game, _Pictures(parts, name, limits.pictures, keep))


def _from_text(text: str, name: str, wanted: AnyGame | None) -> PackRead:
    """It is a scenario if it reads as one, since a released file must play as it did."""
    document = _parsed(text, name)
    if not document:
        raise Malformed(f"{name} is empty. A pack begins with format = 1 and its game.")
    game = game_of(document.get("game"), name, find_game, wanted, "pack")
    keys = document.keys() - {*_HEADING, "title", "rulings"}
    of_pack, of_scenario = (keys & set(kind.__struct_fields__) for kind in (game.packs.kind, game.scenario))
    if of_pack <= of_scenario:
        try:
            return PackRead(game.id, draft_of_scenario(read_plan(text, name, find_game, game)), set())
        except Malformed:
            if of_scenario - of_pack:
                raise
    return _from_document(document, name, game, _Pictures(None, name, 0, None))


def _parsed(text: str, name: str) -> dict[str, Any]:
    document = parse_toml(clean_outside_quotes(text), name)
    if nests_deeper(document, _DEEPEST):
        raise Malformed(f"{name} has lists within lists, too many deep.")
    return plain_keys(document, name)


def _from_document(
    document: dict[str, Any], name: str, wanted: AnyGame | None, pictures: "_Pictures"
) -> PackRead:
    game = game_of(document.pop("game", None), name, find_game, wanted, "pack")
    version = read(int, document.pop("format", 1), f"{name}, at “format”", lenient=True)
    document = upgraded(game.packs, version, document)
    # First without its pictures, so that a slip or too many is told before minutes are spent on them.
    _as_stored(game, from_document(game, document, name, pictures.check), name)
    draft = _as_stored(game, from_document(game, document, name, pictures.take), name)
    return PackRead(game.id, draft, pictures.ids)


def _as_stored(game: AnyGame, data: dict[str, Any], name: str) -> Draft:
    """Read strictly once more, as the store will give it back."""
    draft, _ = read_draft(game.packs.kind, data, name, lenient=True)
    stored: Draft = msgspec.json.decode(msgspec.json.encode(draft))
    read_draft(game.packs.kind, stored, name)
    return stored


class _Pictures:
    """Turns the files that a pack names into our own pictures, each once."""

    def __init__(self, parts: Parts | None, name: str, room: int, keep: Keep | None) -> None:
        self._parts, self._name, self._most, self._keep = parts, name, room, keep
        self._measured: set[str] = set()
        self._sizes: dict[str, int] = {}
        self._names = set(parts.names if parts else ())
        self._taken: dict[tuple[str, Use], str] = {}
        self._own: dict[str, str] = {}
        self.ids: set[str] = set()

    def check(self, path: model.Path, given: str) -> str:
        """Counts those that will be kept as they are. What the others come to is known only once read."""
        part = self._part(path, given)
        if part and self._parts and part not in self._measured:
            self._measured.add(part)
            body = self._parts.read(part, LARGEST_PICTURE)
            if is_own_picture(body, decode=False):
                self._count(content_hash(body), body)
        return ""

    def take(self, path: model.Path, given: str) -> str:
        part, use = self._part(path, given), _use_at(path)
        if part is None or self._parts is None:
            return given
        if known := self._own.get(part) or self._taken.get((part, use)):
            return known
        body = self._parts.read(part, LARGEST_PICTURE)
        if is_own_picture(body):
            image = self._own[part] = content_hash(body)
        else:
            try:
                picture = read_picture(body, use)
            except Malformed as error:
                raise Malformed(f"{self._name}, in {given[:80]}: {error}") from None
            body, image = picture.body, self._taken.setdefault((part, use), picture.id)
        self._add(image, body)
        return image

    def _count(self, image: str, body: bytes) -> None:
        self._sizes[image] = len(body)
        if sum(self._sizes.values()) > self._most:
            raise Malformed(
                f"{self._name} has more than the {self._most // MIB:,} MiB of pictures that it may."
            )

    def _add(self, image: str, body: bytes) -> None:
        if image in self.ids:
            return
        self._count(image, body)
        self.ids.add(image)
        if self._keep:
            self._keep(image, body)

    def _part(self, path: model.Path, given: str) -> str | None:
        """None for the id of a picture that was lost, which a review then points out."""
        for part in (name_key(given), name_key(f"pictures/{given}")):
            if part in self._names:
                return part
        if re.fullmatch(r"[0-9a-f]{32}", given):
            return None
        where = f"{self._name}, at “{path_in_words(path)}”: there is no picture “{given[:80]}”."
        if self._parts is None:
            raise Malformed(f"{where} Give the whole folder, zipped, and not its TOML alone.")
        pictures = sorted(name for name in self._names if not name.endswith(".toml"))
        advice = suggestion(given[:80], pictures[:12]) if pictures else f"Put it beside {MAIN_FILE}."
        raise Malformed(f"{where} {advice}")


def _use_at(path: model.Path) -> Use:
    return "portrait" if path[-1] == "portrait" else "map" if "map" in path else "art"
