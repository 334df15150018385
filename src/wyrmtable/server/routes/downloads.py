"""Replies that a browser saves as a file."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from litestar.response import Stream

from wyrmtable.units import MIB

# Safari unpacks a download that says it is a ZIP.
FILE_TYPE = "application/octet-stream"
UNCOMPRESSED = {"skip_compression": True}


def attachment(filename: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{filename}"'}


def left_out(saves: int, pictures: int) -> dict[str, str]:
    """The headers that count what did not fit in an export."""
    return {"Wyrmtable-Saves-Left-Out": str(saves), "Wyrmtable-Pictures-Left-Out": str(pictures)}


@contextmanager
def file_to_stream() -> Iterator[IO[bytes]]:
    """A temporary file, which is closed if writing it fails, and otherwise left for `streamed` to close."""
    with ExitStack() as on_failure:
        yield on_failure.enter_context(TemporaryFile())
        on_failure.pop_all()


def streamed(file: IO[bytes], headers: dict[str, str], media_type: str = FILE_TYPE) -> Stream:
    return Stream(_chunks(file), media_type=media_type, headers=headers)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, MIB // 4), b"")
