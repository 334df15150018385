"""A game's state as versioned bytes, and back."""

from functools import cache
from typing import Any

import msgspec

from wyrmtable.engine.game import Game
from wyrmtable.engine.schema.reading import read
from wyrmtable.engine.state import AnyState, S
from wyrmtable.errors import Malformed

_encode = msgspec.json.Encoder().encode


@cache
def _decoder(state_type: type[Any]) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(state_type)


def dump(state: AnyState) -> bytes:
    return _encode(state)


def load(game: Game[S], version: int, saved: bytes) -> S:
    if not 1 <= version <= game.version:
        raise Malformed(
            f"This game was saved in format {version}, and this Wyrmtable reads up to {game.version}. "
            "Upgrade Wyrmtable to open it."
        )
    data = msgspec.json.decode(saved)
    if isinstance(data, dict):
        for migrate in game.migrations[version - 1 :]:
            data = migrate(data)
        if isinstance(data.get("rulings"), dict):
            data["rulings"] = {**game.file_rulings, **data["rulings"]}
    return read(game.state_type, data, "The saved game is damaged")


def copy(state: S) -> S:
    return reopen(state, _encode(state))


def reopen(state: S, saved: bytes) -> S:
    """Checks every declared bound of a state's own JSON, so an unreadable one is never kept."""
    reopened: S = _decoder(type(state)).decode(saved)
    return reopened


def restore(current: S, earlier: S) -> S:
    """The earlier state, for a rewind. People keep their characters, and no id is ever used twice."""
    restored = copy(earlier)
    restored.counters = dict(current.counters)
    restored.control = dict(current.control)
    restored.portraits = dict(current.portraits)
    return restored
