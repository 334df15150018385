"""Packs of prepared fights and battles, on the engine alone."""

import tomllib
from pathlib import Path

import msgspec

from wyrmtable.formats.packs.review import review


def own_pack(test_file):
    """The draft in the `pack.toml` beside a test."""
    written = tomllib.loads(Path(test_file).with_name("pack.toml").read_text("utf-8"))
    return {key: value for key, value in written.items() if key not in ("format", "game")}


def findings(game, pack, level):
    found = review(game, msgspec.to_builtins(pack), []).findings
    return [(one.path, one.text) for one in found if one.level == level]
