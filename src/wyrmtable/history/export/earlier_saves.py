"""The earlier saves of an export: packing as many as a server takes back, and checking them one by one."""

import zlib
from collections import deque
from collections.abc import Container, Iterable, Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.engine import saves
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.state import AnyState
from wyrmtable.errors import Malformed
from wyrmtable.tables.model import Save, Undo
from wyrmtable.units import MIB

DAMAGED = "This export is damaged"
LARGEST_SAVE = 16 * MIB

_TOO_LARGE = (
    f"{DAMAGED}: one of its saves is larger than any game makes. The most is {LARGEST_SAVE // MIB} MiB."
)


class ExportedSave(Struct):
    seq: int
    version: int
    undo: Undo | None
    zlib: bytes


def pack(save: Save) -> ExportedSave:
    return ExportedSave(save.seq, save.version, save.undo, zlib.compress(save.state))


def latest_that_fit(
    history: Iterable[Save], needed: Container[int], room: int, unpacked_room: int
) -> list[ExportedSave]:
    """All of them if they fit, or else the latest, and those whose `seq` is `needed`."""
    kept: list[ExportedSave] = []
    spare: deque[tuple[ExportedSave, int, int]] = deque()
    for save in history:
        packed = pack(save)
        size = len(msgspec.json.encode(packed)) + len(",")
        room, unpacked_room = room - size, unpacked_room - len(save.state)
        if save.seq in needed:
            kept.append(packed)
        else:
            spare.append((packed, size, len(save.state)))
        while spare and min(room, unpacked_room) < 0:
            _, size, unpacked_size = spare.popleft()
            room, unpacked_room = room + size, unpacked_room + unpacked_size
    by_seq = {save.seq: save for save in [*kept, *(packed for packed, _, _ in spare)]}
    return [
        replace(save, undo=None) if save.undo and save.undo.to not in by_seq else save
        for _, save in sorted(by_seq.items())
    ]


def checked(game: AnyGame, history: Iterable[ExportedSave], most_unpacked: int) -> Iterator[ExportedSave]:
    """Validates and re-encodes each save in turn, so that nothing unchecked is stored."""
    unpacked_room = most_unpacked
    for save in history:
        given = _unpack(save.zlib)
        unpacked_room -= len(given)
        if unpacked_room < 0:
            raise Malformed(
                "This export’s history is too large to import: "
                f"the most is {most_unpacked // MIB:,} MiB, unpacked."
            )
        state = dump_within_limit(saves.load(game, save.version, given))
        yield ExportedSave(
            save.seq, game.version, save.undo, save.zlib if state == given else zlib.compress(state)
        )


def dump_within_limit(state: AnyState) -> bytes:
    dumped = saves.dump(state)
    if len(dumped) > LARGEST_SAVE:
        raise Malformed(_TOO_LARGE)
    return dumped


def _unpack(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        state = unpacker.decompress(packed, LARGEST_SAVE + 1)
    except zlib.error:
        state = b""
    if len(state) > LARGEST_SAVE:
        raise Malformed(_TOO_LARGE)
    if not unpacker.eof or unpacker.unused_data:
        raise Malformed(f"{DAMAGED}: one of its earlier saves cannot be unpacked.")
    return state
