"""Decodes, shrinks and encodes a picture with Pillow."""

import math
import warnings
from contextlib import closing, suppress
from io import BytesIO
from typing import IO

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from wyrmtable.errors import Malformed

MOST_PIXELS = 64_000_000
MOST_WEBP_PIXELS = 24_000_000
"""Pillow holds four copies of a WebP as it decodes one, and a worker has room for no more."""
MOST_ACROSS = 32_000

_FORMATS = ("PNG", "JPEG", "WEBP")
"""JPEG's reader also opens what Pillow calls MPO."""
_PLAIN_CHUNKS = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH"}
_BAND_PIXELS = 2_000_000
_LANCZOS_REACH = 3
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError)
_DAMAGED = "This picture is damaged or cut short. Save it again as PNG, JPEG or WebP."
_SAVE_AS = "Save it as PNG, JPEG or WebP."


def is_plain_webp(data: bytes, longest: int, *, decode: bool) -> bool:
    if not _has_only_pixels(data):
        return False
    try:
        with closing(_open(BytesIO(data), data[:1024])) as picture:
            if max(picture.size) > longest:
                return False
            if decode:
                picture.load()
    except (Malformed, *_DAMAGE):
        return False
    return True


def as_webp(source: IO[bytes], start: bytes, longest: int) -> tuple[bytes, int, int]:
    """Its bytes, width and height. `start` is the file's first bytes, which say what it is."""
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = _upright(source, start, longest)
    except _DAMAGE:
        raise Malformed(_DAMAGED) from None
    picture.info.clear()
    written = BytesIO()
    picture.save(written, "WEBP", quality=85, method=3)
    return (written.getvalue(), *picture.size)


def _open(source: IO[bytes], start: bytes) -> Image.Image:
    """Reads only the header, and refuses by the size that it claims."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(source, formats=_FORMATS)
    except Image.DecompressionBombError:
        raise Malformed(
            f"This picture has more than {MOST_PIXELS // 10**6} million pixels. Save a smaller copy."
        ) from None
    except UnidentifiedImageError:
        raise Malformed(_why_unread(start)) from None
    width, height = picture.size
    if width * height > MOST_PIXELS:
        trouble = f"the most is {MOST_PIXELS // 10**6} million. Save a smaller copy."
    elif max(width, height) > MOST_ACROSS:
        trouble = f"no side may pass {MOST_ACROSS:,}. Save a smaller copy."
    elif picture.format == "WEBP" and width * height > MOST_WEBP_PIXELS:
        trouble = f"the most for WebP is {MOST_WEBP_PIXELS // 10**6} million. Save it smaller, or as JPEG."
    else:
        return picture
    picture.close()
    raise Malformed(f"This picture is {width:,} × {height:,} pixels, and {trouble}")


def _why_unread(start: bytes) -> str:
    if not start:
        return "This file is empty. Choose a PNG, JPEG or WebP picture."
    if start.startswith((b"\x89PNG", b"\xff\xd8")) or start[8:12] == b"WEBP":
        return _DAMAGED
    if start[4:8] == b"ftyp" and b"avi" in start[8:32]:
        return f"AVIF pictures cannot be used. {_SAVE_AS}"
    if start[4:8] == b"ftyp" and start[8:11] in (b"hei", b"hev", b"mif", b"msf"):
        return "HEIC photos cannot be used. Export it as JPEG, or choose it from an iPhone’s photo library."
    if b"<svg" in start.lower() or start.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<?xml"):
        return "SVG drawings cannot be used, since they can hold scripts. Export it as PNG."
    others = {
        b"GIF8": "GIF",
        b"BM": "BMP",
        b"II*\0": "TIFF",
        b"MM\0*": "TIFF",
        b"%PDF": "PDF",
        b"8BPS": "PSD",
    }
    for signature, name in others.items():
        if start.startswith(signature):
            return f"{name} files cannot be used. {_SAVE_AS}"
    return "This file is not a PNG, JPEG or WebP picture."


def _upright(source: IO[bytes], start: bytes, longest: int) -> Image.Image:
    with closing(_open(source, start)) as original:
        scale = min(1, longest / max(original.size))
        size = max(1, round(original.width * scale)), max(1, round(original.height * scale))
        # A progressive JPEG's decoder holds all its data too, so a huge one is decoded at half its size.
        is_heavy = original.info.get("progressive") and original.width * original.height > MOST_PIXELS // 2
        original.draft(None, (size[0] // 2 or 1, size[1] // 2 or 1) if is_heavy else size)
        original.load()
        orientation = None
        # Damaged metadata is no reason to refuse the pixels.
        with suppress(*_DAMAGE, TypeError):
            orientation = original.getexif().get(ExifTags.Base.Orientation)
        profile, picture = original.info.get("icc_profile"), _shrunk(original, size)
    del original
    picture = _in_srgb(picture, profile)
    if isinstance(orientation, int):
        picture.getexif()[ExifTags.Base.Orientation] = orientation
        ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _shrunk(original: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Works a band at a time, since converting or resizing the whole would copy it."""
    mode = "RGBA" if original.has_transparency_data else "CMYK" if original.mode == "CMYK" else "RGB"
    shrunk, step = Image.new(mode, size), original.height / size[1]
    rows = max(1, int(_BAND_PIXELS / original.width / step))
    for top in range(0, size[1], rows):
        bottom = min(top + rows, size[1])
        first = max(0, math.floor((top - _LANCZOS_REACH) * step))
        last = min(original.height, math.ceil((bottom + _LANCZOS_REACH) * step))
        band = original.crop((0, first, original.width, last))
        if band.mode.startswith("I"):
            # Converting 16 bits would clip them to white.
            band = band.point(lambda value: value / 257).convert("L")
        box = (0, top * step - first, band.width, min(band.height, bottom * step - first))
        shrunk.paste(
            band.convert(mode).resize((size[0], bottom - top), Image.Resampling.LANCZOS, box), (0, top)
        )
    return shrunk


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGB" if picture.mode == "CMYK" else picture.mode
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode) or picture
    return picture if picture.mode == mode else picture.convert(mode)


def _has_only_pixels(data: bytes) -> bool:
    """Walks the RIFF chunks, since Pillow passes over those that it does not know."""
    if data[:4] != b"RIFF" or data[8:12] != b"WEBP" or int.from_bytes(data[4:8], "little") != len(data) - 8:
        return False
    at, unseen = 12, set(_PLAIN_CHUNKS)
    while data[at : at + 4] in unseen:
        unseen.remove(data[at : at + 4])
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    return at == len(data)
