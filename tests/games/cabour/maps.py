"""Maps for tests, as a pack writes them."""

import random

from wyrmtable.games.cabour.rules.geometry import grid_of

GRID = grid_of(20, 14)
named, name_of = GRID.named, GRID.name_of


def blank(width, height, **terrain):
    """Bare ground, but for squares such as `r="C3 D3"`. `chasm` and `bridge` stand for their letters."""
    letters, grid = ["."] * (width * height), grid_of(width, height)
    for letter, names in terrain.items():
        for name in names.split():
            letters[grid.named(name)] = {"chasm": "~", "bridge": "="}.get(letter, letter)
    return grid.rows("".join(letters))


def countryside(width, height):
    """As thick with towers, ruins and trees as the ready-made map, with a bridged chasm every 20 columns."""
    rng = random.Random(0)
    rows = [rng.choices(".rth", (80, 6, 5, 4), k=width) for _ in range(height)]
    for _ in range(width * height // 70):
        x, y = rng.randrange(width - 1), rng.randrange(height - 1)
        rows[y][x : x + 2] = rows[y + 1][x : x + 2] = "TT"
    for y, row in enumerate(rows):
        for x in range(9, width - 2, 20):
            row[x : x + 2] = "==" if y % 7 == 3 else "~~"
    return ["".join(row) for row in rows]


def maze(width, height, wall, thickness=1):
    """Passages one square wide, with exactly one way between any two places."""
    rng, step = random.Random(0), thickness + 1
    rows = [[wall] * width for _ in range(height)]
    rows[0][0], trail = ".", [(0, 0)]
    while trail:
        x, y = trail[-1]
        ways = [
            (across, down)
            for across, down in ((1, 0), (0, 1), (-1, 0), (0, -1))
            if 0 <= x + across * step < width
            and 0 <= y + down * step < height
            and rows[y + down * step][x + across * step] == wall
        ]
        if not ways:
            trail.pop()
            continue
        across, down = rng.choice(ways)
        for n in range(1, step + 1):
            rows[y + down * n][x + across * n] = "."
        trail.append((x + across * step, y + down * step))
    for row in rows[:3]:
        row[:3] = "..."
    return ["".join(row) for row in rows]
