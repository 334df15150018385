"""Turns an untrusted picture into our own WebP: upright, shrunk, in sRGB and without metadata.

Decoding takes seconds and hundreds of megabytes, so call these in a capped worker.
"""

from io import BytesIO
from typing import IO, Literal

from msgspec import Struct

from wyrmtable.engine.packs.reading import content_hash
from wyrmtable.errors import Malformed
from wyrmtable.units import MIB

Use = Literal["portrait", "art", "map"]

LONGEST_SIDE: dict[Use, int] = {"portrait": 512, "art": 1600, "map": 4096}
LARGEST_PICTURE = 50 * MIB


class Picture(Struct, frozen=True):
    id: str
    body: bytes
    width: int
    height: int


def read_picture(data: bytes, use: Use) -> Picture:
    """An animation gives its first frame."""
    if len(data) > LARGEST_PICTURE:
        raise Malformed(f"This picture is too large: the most is {LARGEST_PICTURE // 2**20} MiB.")
    return _read(BytesIO(data), data[:1024], use)


def read_picture_file(file: IO[bytes], use: Use) -> Picture:
    """As `read_picture`, without holding the file in memory. The caller has bounded its size."""
    start = file.read(1024)
    file.seek(0)
    return _read(file, start, use)


def is_own_picture(data: bytes, *, decode: bool = True) -> bool:
    """Whether it is a whole, still WebP of our size with no metadata, and so can be kept byte for byte.

    Without `decode` it goes by the headers, which is quick, and takes a damaged one for whole.
    """
    from wyrmtable.formats.picture_decoding import is_plain_webp

    return len(data) <= LARGEST_PICTURE and is_plain_webp(data, LONGEST_SIDE["map"], decode=decode)


def _read(source: IO[bytes], start: bytes, use: Use) -> Picture:
    # Imported here, since the server's own process decodes nothing and need not hold Pillow.
    from wyrmtable.formats.picture_decoding import as_webp

    body, width, height = as_webp(source, start, LONGEST_SIDE[use])
    return Picture(content_hash(body), body, width, height)
