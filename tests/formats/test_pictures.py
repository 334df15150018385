"""The reader of pictures."""

import random
import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageCms

from tests.support.pictures import claiming, saved
from wyrmtable.errors import Malformed
from wyrmtable.formats.pictures import is_own_picture, read_picture

RED, BLUE = (200, 30, 30), (30, 30, 200)


def opened(data, use="art"):
    return Image.open(BytesIO(read_picture(data, use).body)).convert("RGBA")


def is_near(pixel, colour):
    return all(abs(got - wanted) <= 8 for got, wanted in zip(pixel, colour, strict=False))


def halves(size=(64, 32)):
    picture = Image.new("RGB", size, RED)
    picture.paste(BLUE, (size[0] // 2, 0, *size))
    return picture


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_each_format_becomes_our_own_webp(kind):
    picture = read_picture(saved(halves(), kind), "art")
    assert (picture.width, picture.height) == (64, 32)
    assert is_own_picture(picture.body)
    assert picture == read_picture(saved(halves(), kind), "art")


@pytest.mark.parametrize(("use", "size"), [("portrait", (512, 10)), ("art", (1600, 32)), ("map", (4096, 82))])
def test_it_is_shrunk_for_its_use(use, size):
    assert opened(saved(halves((5000, 100))), use).size == size


def test_shrinking_in_bands_leaves_no_seam():
    slope = Image.linear_gradient("L").resize((2000, 3000)).convert("RGB")
    whole = slope.resize((341, 512), Image.Resampling.LANCZOS)
    difference = ImageChops.difference(opened(saved(slope, "JPEG"), "portrait").convert("RGB"), whole)
    assert max(most for _, most in difference.getextrema()) <= 5


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_place(kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Hushed camera"
    exif.get_ifd(0x8825)[1] = "N"
    data = saved(halves(), kind, exif=exif)
    picture, body = opened(data), read_picture(data, "art").body
    assert picture.size == (32, 64)
    assert is_near(picture.getpixel((16, 8)), RED)
    assert b"Hushed" not in body
    assert b"EXIF" not in body


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "MPO"])
def test_several_frames_give_the_first(kind):
    first, second = Image.new("RGB", (16, 16), RED), Image.new("RGB", (16, 16), BLUE)
    data = saved(first, kind, save_all=True, append_images=[second])
    assert is_near(opened(data).getpixel((8, 8)), RED)
    assert not is_own_picture(data)


def test_other_kinds_of_pixel_keep_their_colours():
    cyan = saved(Image.new("CMYK", (16, 16), (255, 0, 0, 0)), "JPEG")
    grey = saved(Image.new("I;16", (16, 16), 0x8000))
    assert is_near(opened(cyan).getpixel((8, 8)), (0, 255, 255))
    assert is_near(opened(grey).getpixel((8, 8)), (128, 128, 128))
    assert is_near(opened(saved(halves().quantize(2))).getpixel((8, 8)), RED)
    assert is_near(opened(saved(Image.new("1", (16, 16), 1))).getpixel((8, 8)), (255, 255, 255))


def test_transparency_is_kept():
    palette = halves().quantize(2)
    for data in (
        saved(palette, transparency=palette.getpixel((0, 0))),
        saved(halves(), transparency=RED),
        saved(
            Image.merge("LA", [Image.new("L", (64, 32)), halves().point(lambda v: 255 * (v > 99)).split()[2]])
        ),
    ):
        assert [opened(data).getpixel((x, 8))[3] for x in (8, 56)] == [0, 255]


def test_a_colour_profile_is_dropped_even_if_it_is_damaged():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for profile in (srgb, srgb[:100]):
        data = saved(halves(), icc_profile=profile)
        assert is_near(opened(data).getpixel((8, 8)), RED)
        assert is_own_picture(read_picture(data, "art").body)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"Dear diary", "not a PNG"),
        (b'<?xml version="1.0"?><svg onload="x()"/>', "SVG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (b"\0\0\0\x18ftypavif\0\0\0\0mif1avif", "AVIF"),
        (saved(halves(), "GIF"), "GIF"),
        (saved(halves(), "TIFF"), "TIFF"),
        (saved(halves())[:-40], "damaged"),
        (saved(halves(), "JPEG")[:-30], "damaged"),
        (saved(halves(), "WEBP")[:-10], "damaged"),
        (claiming(10_000, 10_000), "10,000 × 10,000"),
        (claiming(50_000, 50_000), "64 million"),
        (claiming(60_000_000, 1), "no side"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, words):
    with pytest.raises(Malformed, match=words):
        read_picture(data, "map")
    assert not is_own_picture(data)


def test_only_a_bare_webp_is_our_own():
    bare = saved(halves(), "WEBP")
    hidden = bare[8:] + b"NOTE" + struct.pack("<I", 2) + b"hi"
    assert is_own_picture(bare)
    assert not is_own_picture(bare + b"hi")
    assert not is_own_picture(b"RIFF" + struct.pack("<I", len(hidden)) + hidden)
    assert not is_own_picture(saved(halves(), "WEBP", xmp=b"<x/>"))
    assert not is_own_picture(saved(halves((4097, 2)), "WEBP"))


def test_a_mangled_file_is_read_or_refused():
    chance, exif = random.Random(1), Image.Exif()
    exif[0x0112] = 6
    files = [saved(halves(), kind, exif=exif) for kind in ("PNG", "JPEG", "WEBP")]
    files += [
        saved(halves().quantize(4), transparency=0),
        saved(halves(), save_all=True, append_images=[halves()]),
    ]
    outcomes = set()
    for _ in range(600):
        data = bytearray(chance.choice(files))
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            outcomes.add(is_own_picture(read_picture(with_checksums(data), "portrait").body))
        except Malformed:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def with_checksums(data):
    """Mends a PNG's, or its reader would stop at the first."""
    at = 8
    while data.startswith(b"\x89PNG") and (end := at + 8 + int.from_bytes(data[at : at + 4])) + 4 <= len(
        data
    ):
        data[end : end + 4] = zlib.crc32(data[at + 4 : end]).to_bytes(4)
        at = end + 4
    return bytes(data)
