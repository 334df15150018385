"""A ZIP archive from a stranger. Its parts are read by name, and never extracted."""

import re
import struct
import unicodedata
import zlib
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from msgspec import Struct

from wyrmtable.errors import Malformed
from wyrmtable.units import MIB

_DIRECTORY_ENTRY = b"PK\x01\x02"
_IS_ENCRYPTED, _IS_UTF8 = 0x41, 0x800
_DAMAGE = (
    BadZipFile,
    EOFError,
    OSError,
    OverflowError,
    NotImplementedError,
    ValueError,
    struct.error,
    zlib.error,
)


class ArchiveLimits(Struct, frozen=True):
    parts: int
    unpacked: int
    """In bytes."""


def name_key(name: str) -> str:
    """Windows and macOS ignore case, and spell accents and folders their own ways."""
    steps = unicodedata.normalize("NFC", name).casefold().replace("\\", "/").split("/")
    return "/".join(step for step in steps if step not in ("", "."))


def is_clutter(name: str) -> bool:
    """What an operating system or an editor leaves among a person's files."""
    return any(step.startswith(".") or step == "__macosx" for step in name_key(name).split("/"))


def leads_outside(name: str) -> bool:
    return bool(re.search(r"^[/\\]|^[A-Za-z]:|(^|[/\\])\.\.($|[/\\])", name))


class ZipReader:
    """Any ZIP archive. Nothing in it unpacks to more than its stated size."""

    def __init__(self, file: IO[bytes], what: str, most_parts: int, damaged: str = "") -> None:
        """`what` opens each refusal: "This pack". `damaged` replaces the one for a broken archive."""
        self._what = what
        self._damaged = damaged or f"{what} is damaged: it has been cut short, or cannot be unpacked."
        # zipfile would first make an object of each, and there is room for millions.
        file.seek(0)
        chunks = iter(partial(file.read, MIB), b"")
        if sum(chunk.count(_DIRECTORY_ENTRY) for chunk in chunks) > 4 * most_parts:
            raise _too_many_parts(what, most_parts)
        with self._unpacking():
            self._zip = ZipFile(file)

    @property
    def parts(self) -> list[ZipInfo]:
        return self._zip.infolist()

    @contextmanager
    def open(self, part: ZipInfo) -> Iterator[IO[bytes]]:
        if part.flag_bits & _IS_ENCRYPTED:
            raise Malformed(f"{self._what} has a password. Zip it again without one.")
        # zipfile unpacks the other methods with no limit at all.
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Malformed(f"{self._what} is packed in an unusual way. Zip it again as an ordinary ZIP.")
        with self._unpacking(), self._zip.open(part) as opened:
            yield opened

    def read(self, part: ZipInfo) -> bytes:
        """zipfile unpacks no more than a part's stated size, so one that lies fails its checksum."""
        with self.open(part) as opened:
            data = opened.read(part.file_size + 1)
            if len(data) != part.file_size:
                raise EOFError
        return data

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise Malformed(self._damaged) from error


class Archive:
    """The folder in an archive that holds its `main` part. Packing one again often adds such a folder."""

    def __init__(self, file: IO[bytes], what: str, main: str, limits: ArchiveLimits) -> None:
        """`what` opens each refusal: "This pack"."""
        self._what = what
        self._zip = ZipReader(file, what, limits.parts)
        parts = self._by_key()
        if len(parts) > limits.parts:
            raise _too_many_parts(what, limits.parts)
        if sum(part.file_size for part in parts.values()) > limits.unpacked:
            raise Malformed(f"{what} unpacks to more than the {limits.unpacked // MIB:,} MiB that it may.")
        mains = [key for key in parts if key.rpartition("/")[2] == main]
        if len(mains) > 1:
            raise Malformed(f"{what} has more than one {main}. Put each in an archive of its own.")
        folder = mains[0].removesuffix(main) if mains else None
        self._parts = {
            key.removeprefix(folder): part
            for key, part in parts.items()
            if folder is not None and key.startswith(folder)
        }

    @property
    def names(self) -> Collection[str]:
        """As `name_key` gives them. There are none if the main part is missing."""
        return self._parts.keys()

    def open(self, name: str) -> AbstractContextManager[IO[bytes]]:
        return self._zip.open(self._part(name))

    def read(self, name: str, largest: int) -> bytes:
        part = self._part(name)
        if part.file_size > largest:
            raise Malformed(f"{self._what} has {_quoted(name)}, which is larger than {largest // MIB:,} MiB.")
        return self._zip.read(part)

    def _part(self, name: str) -> ZipInfo:
        part = self._parts.get(name_key(name))
        if part is None:
            raise Malformed(f"{self._what} is damaged: {name} is missing from it.")
        return part

    def _by_key(self) -> dict[str, ZipInfo]:
        parts: dict[str, ZipInfo] = {}
        for part in self._zip.parts:
            name = part.filename
            if not part.flag_bits & _IS_UTF8:
                # macOS writes UTF-8 without saying so.
                with suppress(UnicodeError):
                    name = name.encode("cp437").decode()
            if leads_outside(name):
                raise Malformed(f"{self._what} has a part outside its own folder: {_quoted(name)}.")
            if name.endswith(("/", "\\")) or is_clutter(name):
                continue
            if parts.setdefault(name_key(name), part) is not part:
                raise Malformed(f"{self._what} has two parts called {_quoted(name)}.")
        return parts


def _too_many_parts(what: str, most: int) -> Malformed:
    return Malformed(f"{what} has too many parts: the most is {most:,}.")


def _quoted(name: str) -> str:
    return f"“{name[:80]}”"
