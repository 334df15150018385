"""Where a pack's parts come from: an archive, a folder, or one TOML file."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Protocol

from wyrmtable.errors import Malformed
from wyrmtable.formats.archives import ArchiveLimits, is_clutter, name_key
from wyrmtable.units import MIB


class Parts(Protocol):
    @property
    def names(self) -> Collection[str]:
        """As `name_key` gives them."""

    def read(self, name: str, largest: int) -> bytes: ...


class Folder:
    """An unpacked pack. Links are not followed, since one could lead out of it."""

    def __init__(self, folder: Path, what: str, limits: ArchiveLimits) -> None:
        self._what = what
        self._files: dict[str, Path] = {}
        for inside, folders, files in os.walk(folder):
            folders[:] = [name for name in folders if not is_clutter(name)]
            for file in (Path(inside, name) for name in files if not is_clutter(name)):
                if file.is_file() and not file.is_symlink():
                    name = str(file.relative_to(folder))
                    if self._files.setdefault(name_key(name), file) is not file:
                        raise Malformed(f"{what} has two parts called “{name}”.")
            if len(self._files) > limits.parts:
                raise Malformed(f"{what} has too many parts: the most is {limits.parts:,}.")

    @property
    def names(self) -> Collection[str]:
        return self._files.keys()

    def read(self, name: str, largest: int) -> bytes:
        file = self._files[name_key(name)]
        if file.stat().st_size > largest:
            raise Malformed(f"{self._what} has “{name}”, which is larger than {largest // MIB:,} MiB.")
        return file.read_bytes()
