"""Battle maps from other programs."""

import base64
import json
import math
import random
from io import BytesIO

import pytest

from tests.support.pictures import claiming, png
from tests.support.vtt import points, vtt
from wyrmtable.errors import Malformed
from wyrmtable.formats.universal_vtt import MOST_POINTS, read_map_file

SIDES = range(8, 61)


def read_map(data, sides):
    return read_map_file(BytesIO(data), sides)


def drawn(data):
    imported, _ = read_map(data, SIDES)
    squares = "".join("#" if n in imported.walls else "." for n in range(imported.width * imported.height))
    return [squares[start : start + imported.width] for start in range(0, len(squares), imported.width)]


def test_walls_are_placed_from_the_origin_and_doors_and_archways_stay_open():
    room = [(3, 2), (9, 2), (9, 7), (3, 7), (3, 2)]
    partition = [[(6, 3), (6, 4)], [(6, 5), (6, 7)]]
    pillar = [points((4.2, 5.2), (4.8, 5.2), (4.5, 5.8), (4.2, 5.2))]
    file = vtt((9, 8), (2, 1), [room, *partition], [[(3, 4), (3, 5)]], objects_line_of_sight=pillar)
    assert drawn(file) == [
        ".........",
        ".#######.",
        ".#..#..#.",
        ".......#.",
        ".##.#..#.",
        ".#..#..#.",
        ".#######.",
        ".........",
    ]


def test_only_the_part_of_a_wall_that_is_on_the_map_counts():
    walls = [
        [(-9e8, 2), (9e8, 2)],
        [(-50, -3), (50, -3)],
        [(30, 0), (40, 8)],
        [(8, 5), (8, 7)],
        [(-1, 4), (0, 4)],
    ]
    assert drawn(vtt((8, 8), walls=walls)) == ["." * 8] * 2 + ["#" * 8] + ["." * 8] * 2 + [".......#"] * 2 + [
        "." * 8
    ]


def test_a_slanting_wall_is_unbroken_and_keeps_to_its_line():
    rng = random.Random(0)
    for _ in range(100):
        (x1, y1), (x2, y2) = wall = [(rng.uniform(0, 30), rng.uniform(0, 30)) for _ in range(2)]
        found = {divmod(n, 30) for n in read_map(vtt((30, 30), walls=[wall], image=""), SIDES)[0].walls}
        for y, x in found:
            apart = abs((x2 - x1) * (y + 0.5 - y1) - (y2 - y1) * (x + 0.5 - x1)) / math.dist(*wall)
            assert apart < 0.75
        for axis, ends in ((0, (y1, y2)), (1, (x1, x2))):
            assert {square[axis] for square in found} >= set(range(int(min(ends)) + 1, int(max(ends))))


def test_the_picture_is_made_our_own_and_a_part_square_overhangs_it():
    imported, picture = read_map(vtt((12.5, 10)), SIDES)
    assert (imported.width, imported.height, imported.right, imported.bottom) == (13, 10, 1.04, 1.0)
    assert (imported.image, picture.body[8:12], picture.width) == (picture.id, b"WEBP", 48)
    assert read_map(vtt(image=""), SIDES)[1] is None


def test_a_file_is_the_same_however_it_was_saved():
    clean = vtt(walls=[[(1, 1), (5, 1)]])
    file, image = json.loads(clean), base64.b64encode(png(size=(48, 36))).decode()
    bare = {key: value for key, value in file.items() if key not in ("format", "portals", "lights")}
    saved = [
        *(clean.decode().encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be")),
        json.dumps(file, indent="\t").replace("\n", "\r\n").replace("/", "\\/").encode(),
        json.dumps(bare).encode(),
        *(
            json.dumps(file | change, ensure_ascii=False).encode("cp1252")
            for change in (
                {"format": "1.0", "software": "Café"},
                {"portals": None, "objects_line_of_sight": None},
                {"resolution": {"map_size": {"x": "12", "y": 9.0}}},
                {"image": f"data:image/png;base64,{image}"},
                {"image": image[:40] + "\r\n" + image[40:].rstrip("=")},
            )
        ),
    ]
    for data in saved:
        assert read_map(data, SIDES) == read_map(clean, SIDES)


REFUSED = {
    "not a Universal VTT": [b"", png(), b"[1]", b'{"walls": []}'],
    "damaged or cut short": [vtt()[:-9], vtt(walls=[[(math.nan, 1), (2, 2)]]), b'{"a":' + b"[" * 100_000],
    "a side must be from 8 to 60": [vtt(size) for size in ((61, 10), (10, 7), (0, 0), (-9, 9), (1e9, 1e9))],
    "“resolution” is damaged": [vtt((1e300, 9)), vtt(("nan", 9)), vtt(resolution={})],
    "“line_of_sight” is damaged": [vtt(walls=[[(1e300, 0), (0, 0)]]), vtt(line_of_sight=[[[1, 2]]])],
    "more than 200,000 points": [vtt(line_of_sight=[[]] * MOST_POINTS), vtt(portals=[{}] * MOST_POINTS)],
    "squares of wall": [vtt((60, 60), walls=[[(0, 0), (60, 0.5)] * 1700])],
    "picture in this map": [vtt(picture=b"<svg/>"), vtt(picture=claiming(10_000, 10_000)), vtt(image="é")],
    "in Base64": [vtt(image=[1])],
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_names_its_cause(words):
    for data in REFUSED[words]:
        with pytest.raises(Malformed, match=words):
            read_map(data, SIDES)


def mutated(value, rng):
    if rng.random() < 0.015:
        return rng.choice([None, True, "", "inf", [], {}, [[]], -1, 0, 1e-320, 8, 60.01, 1e9, -1e9, 10**30])
    if isinstance(value, dict):
        return {key: mutated(item, rng) for key, item in value.items() if rng.random() > 0.005}
    if isinstance(value, list):
        return [mutated(item, rng) for item in value]
    return value + rng.uniform(-9, 9) if isinstance(value, int) and rng.random() < 0.3 else value


def test_a_damaged_file_is_read_within_its_bounds_or_refused():
    rng, outcomes = random.Random(0), set()
    clean = vtt(origin=(2, 1), walls=[[(3, 2), (9, 2), (9, 7), (3, 2)]], doors=[[(3, 4), (3, 5)]])
    for _ in range(1000):
        data = bytearray(json.dumps(mutated(json.loads(clean), rng)).encode())
        if rng.random() < 0.3:
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            imported, _ = read_map(bytes(data), SIDES)
        except Malformed:
            outcomes.add("refused")
            continue
        outcomes.add("read")
        assert imported.width in SIDES
        assert imported.height in SIDES
        assert all(0 <= square < imported.width * imported.height for square in imported.walls)
    assert outcomes == {"read", "refused"}
