"""A damaged pack is refused in a sentence, or opens as a draft that can be reviewed and written again."""

import copy
import random
from pathlib import Path

import pytest

from tests.fuzz.mangling import EFFORT, mangled_bytes, mangled_text, tamper
from tests.support.pack_files import opened, unzipped, written, zipped
from tests.support.pictures import png
from wyrmtable.errors import Malformed
from wyrmtable.formats.packs.reading import read_pack_at
from wyrmtable.formats.packs.review import review
from wyrmtable.formats.toml_writing import as_toml
from wyrmtable.games import GAME_IDS, find_game
from wyrmtable.server.limits.watchdog import time_limit

HANG_SECONDS = 20


def sample(game):
    return read_pack_at(Path(__file__).parents[1] / "games" / game.replace("-", "_") / "pack.toml").draft


def opens(file):
    with time_limit(HANG_SECONDS):
        try:
            found = opened(file)
        except Malformed:
            return False
        review(find_game(found.game_id), found.draft, found.pictures)
        assert opened(written(found.game_id, found.draft)).draft == found.draft
        return True


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value if item is not None] if isinstance(value, list) else value


@pytest.mark.parametrize("game", GAME_IDS)
def test_damaged_text(game):
    rng, text = random.Random(game), unzipped(written(game, sample(game)))["pack.toml"].decode()
    assert {opens(mangled_text(rng, text).encode()) for _ in range(60 * EFFORT)} == {True, False}


@pytest.mark.parametrize("game", GAME_IDS)
def test_values_that_were_changed(game):
    rng, draft, outcomes = random.Random(game), sample(game), set()
    for _ in range(60 * EFFORT):
        changed = copy.deepcopy(draft)
        for _ in range(rng.choice([1, 3])):
            tamper(rng, changed)
        outcomes.add(opens(as_toml({"game": game} | without_nulls(changed)).encode()))
    assert outcomes == {True, False}


def test_damaged_archives():
    rng, file = random.Random(1), zipped({"pack.toml": 'game = "reign"\ncover = "é.png"', "é.png": png()})
    assert {opens(mangled_bytes(rng, file)) for _ in range(600 * EFFORT)} == {True, False}
