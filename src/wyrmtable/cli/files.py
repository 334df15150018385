"""Files named on the command line."""

from pathlib import Path

from wyrmtable.errors import Malformed


def read_file(path: Path, largest: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise Malformed(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > largest:
        raise Malformed(f"{path} is too large: the most is {largest:,} bytes.")
    return data
