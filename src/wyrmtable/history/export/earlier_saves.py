"""The earlier saves of an export: packing as many as a server takes back, and checking them one by one."""

import zlib
from collections import deque
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress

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

_MOST_GROWTH = 1032
"""Deflate can pack nothing tighter."""
_PIECE = MIB // 4
TOO_LARGE = (
    f"{DAMAGED}: one of its saves is larger than any game makes. The most is {LARGEST_SAVE // MIB} MiB."
)


class ExportedSave(Struct):
    seq: int
    version: int
    undo: Undo | None
    zlib: bytes
    size: int = 0
    """Unpacked, as its file claims. It serves only to refuse sooner. Release 0.1.0 wrote none."""


def pack(save: Save) -> ExportedSave:
    return ExportedSave(save.seq, save.version, save.undo, zlib.compress(save.state), len(save.state))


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


def check_size(history: Sequence[ExportedSave], most_unpacked: int) -> None:
    """Before any is parsed: first by what they claim, and then by unpacking them and keeping nothing."""
    too_large = Malformed(
        f"This export’s history is too large to import: the most is {most_unpacked // MIB:,} MiB, unpacked."
    )
    if sum(save.size for save in history) > most_unpacked:
        raise too_large
    if _MOST_GROWTH * sum(len(save.zlib) for save in history) <= most_unpacked:
        return
    room = most_unpacked
    for save in history:
        room -= sum(map(len, _pieces(save.zlib)))
        if room < 0:
            raise too_large


def checked(game: AnyGame, history: Iterable[ExportedSave]) -> Iterator[ExportedSave]:
    """Validates and re-encodes each save in turn, so that nothing unchecked is stored."""
    for save in history:
        given = b"".join(_pieces(save.zlib))
        state = dump_within_limit(saves.load(game, save.version, given))
        yield ExportedSave(
            save.seq, game.version, save.undo, save.zlib if state == given else zlib.compress(state)
        )


def dump_within_limit(state: AnyState) -> bytes:
    dumped = saves.dump(state)
    if len(dumped) > LARGEST_SAVE:
        raise Malformed(TOO_LARGE)
    return dumped


def _pieces(packed: bytes) -> Iterator[bytes]:
    unpacker, room = zlib.decompressobj(), LARGEST_SAVE
    with suppress(zlib.error):
        while not unpacker.eof and (piece := unpacker.decompress(packed, _PIECE)):
            packed, room = unpacker.unconsumed_tail, room - len(piece)
            if room < 0:
                raise Malformed(TOO_LARGE)
            yield piece
    if not unpacker.eof or unpacker.unused_data:
        raise Malformed(f"{DAMAGED}: one of its earlier saves cannot be unpacked.")
