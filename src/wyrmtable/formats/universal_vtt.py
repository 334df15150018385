"""Reads a battle map in Universal VTT, as Dungeondraft and others export it.

Its walls are lines, and a game's terrain is squares. A wall takes each square that it crosses, and one that
runs along a grid line takes those to its right or below it. Read a file in a capped worker.
"""

import base64
import json
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import IO, Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from wyrmtable.engine.packs.model import ImportedMap
from wyrmtable.errors import Malformed
from wyrmtable.formats.pictures import Picture, read_picture
from wyrmtable.units import MIB

LARGEST_FILE = 50 * MIB
MOST_POINTS = 200_000
"""Of walls and doors together. Each line of points counts as one more."""
MOST_WALL_LENGTH = 200_000
"""In squares, of what lies on the map."""
FURTHEST_POINT = 10**9

_SLACK = 0.02
"""A wall this little short of a grid line was meant to be on it."""
_LARGEST_RESOLUTION = 10_000
_NOT_A_MAP = "This is not a Universal VTT map. Export one as .dd2vtt, .df2vtt or .uvtt."
_NULL = Raw(b"null")

T = TypeVar("T")
Coordinate = Annotated[float, Meta(ge=-FURTHEST_POINT, le=FURTHEST_POINT)]


class _Point(Struct, frozen=True, gc=False):
    x: Coordinate
    y: Coordinate


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    position: _Point | None = None
    bounds: list[_Point] | None = None


class _File(Struct):
    """Parts are left unread until they have been measured. `format` varies, and tells nothing."""

    resolution: Raw = _NULL
    line_of_sight: Raw = _NULL
    objects_line_of_sight: Raw = _NULL
    portals: Raw = _NULL
    image: str | None = None


def read_map_file(file: IO[bytes], sides: range) -> tuple[ImportedMap, Picture | None]:
    """`sides` are the widths and heights that the game takes."""
    # The file's bytes are let go before its picture is decoded.
    imported, embedded = _parsed(file.read(), sides)
    if not embedded:
        return imported, None
    try:
        picture = read_picture(embedded, "map")
    except Malformed as error:
        raise Malformed(f"The picture in this map cannot be used. {error}") from None
    return replace(imported, image=picture.id), picture


def _parsed(data: bytes, sides: range) -> tuple[ImportedMap, bytes]:
    file = _opened(data)
    resolution = _part(_Resolution, file.resolution, "resolution")
    size = resolution.map_size
    width, height = math.ceil(size.x - _SLACK), math.ceil(size.y - _SLACK)
    if width not in sides or height not in sides:
        raise Malformed(
            f"This map is {width:,} × {height:,} squares, and a side must be from {sides[0]} to {sides[-1]}. "
            "Export it again at such a size."
        )
    walls = _walls(file, _Canvas(width, height, resolution.map_origin or _Point(0, 0)))
    imported = ImportedMap(width, height, tuple(sorted(walls)), right=width / size.x, bottom=height / size.y)
    try:
        # Some programs write a data URL.
        return imported, base64.b64decode((file.image or "").rpartition(",")[2] + "==")
    except ValueError:
        raise Malformed("The picture in this map is damaged. Export the map again.") from None


def _opened(data: bytes) -> _File:
    if len(data) > LARGEST_FILE:
        raise Malformed(f"This map is too large: the most is {LARGEST_FILE // 2**20} MiB.")
    try:
        encoding = json.detect_encoding(data)
        data = data if encoding == "utf-8" else data.decode(encoding).encode()
        if not data[:1024].lstrip().startswith(b"{"):
            raise Malformed(_NOT_A_MAP)
        file = msgspec.json.decode(data, type=_File)
    except msgspec.ValidationError:
        raise Malformed("This map’s “image” must be a picture in Base64. Export the map again.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(f"This map is damaged or cut short ({error}). Export it again.") from None
    if file.resolution == _NULL or len(file.resolution) > _LARGEST_RESOLUTION:
        raise Malformed(_NOT_A_MAP)
    drawn = map(bytes, (file.line_of_sight, file.objects_line_of_sight, file.portals))
    if sum(part.count(b"{") + part.count(b"[") for part in drawn) > MOST_POINTS:
        raise Malformed(f"This map’s walls have more than {MOST_POINTS:,} points. Export a simpler one.")
    return file


def _part(kind: type[T], raw: Raw, name: str) -> T:
    try:
        return msgspec.json.decode(raw, type=kind, strict=False)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(f"This map’s “{name}” is damaged ({error}). Export it again.") from None


class _Canvas:
    def __init__(self, width: int, height: int, origin: _Point) -> None:
        self._width, self._height, self._origin = width, height, origin
        self._length_left = float(MOST_WALL_LENGTH)

    def under_line(self, points: list[_Point]) -> Iterator[int]:
        """Its corners are filled and its ends are not, so that a gap between two walls stays open."""
        for one, other in pairwise(points):
            yield from self._under_segment(one, other)
        is_loop = len(points) > 2 and points[0] == points[-1]
        for corner in points[1:] if is_loop else points[1:-1]:
            yield from self._under_segment(corner, corner)

    def _under_segment(self, one: _Point, other: _Point) -> Iterator[int]:
        x, y = one.x - self._origin.x, one.y - self._origin.y
        across, down = other.x - one.x, other.y - one.y
        # Only the part that is on the map is walked, as fractions of the whole.
        first, last = 0.0, 1.0
        for start, change, side in ((x, across, self._width), (y, down, self._height)):
            if abs(change) > _SLACK:
                enters, leaves = sorted((-start / change, (side - start) / change))
                first, last = max(first, enters), min(last, leaves)
            elif not -_SLACK <= start <= side + _SLACK:
                return
        if first >= last:
            return
        length = (last - first) * max(abs(across), abs(down))
        self._length_left -= length
        if self._length_left < 0:
            raise Malformed(
                f"This map has more than {MOST_WALL_LENGTH:,} squares of wall. Export a simpler one."
            )
        samples = max(1, math.ceil(2 * length))
        for sample in range(samples):
            along = first + (last - first) * (sample + 0.5) / samples
            column = min(self._width - 1, int(x + across * along + _SLACK))
            yield min(self._height - 1, int(y + down * along + _SLACK)) * self._width + column


def _walls(file: _File, canvas: _Canvas) -> set[int]:
    lines: Any = list[list[_Point]] | None
    portals: Any = list[_Portal] | None
    walls: set[int] = set()
    for name in ("line_of_sight", "objects_line_of_sight"):
        for line in _part(lines, getattr(file, name), name) or ():
            walls.update(canvas.under_line(line))
    for portal in _part(portals, file.portals, "portals") or ():
        at_one_point = [portal.position, portal.position] if portal.position else []
        walls.difference_update(canvas.under_line(portal.bounds or at_one_point))
    return walls
