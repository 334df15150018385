"""A look into a zipped workbook before calamine reads it, for what that cannot tell or cannot bear."""

import io
import re
from zipfile import ZipFile

from msgspec import Struct

from wyrmtable.errors import Malformed
from wyrmtable.formats.archives import ZipReader
from wyrmtable.units import MIB

DAMAGED = "This file is damaged or cut short, or is no spreadsheet. Save it again as XLSX, ODS or CSV."

_MOST_PARTS = 65_535
"""All that an ordinary ZIP can hold."""
_PICTURES = re.compile(r"(?i)\.(png|jpe?g|gif|emf|wmf|tiff?|bmp|webp)$")
_VALUELESS = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"'
    rb'(?:[^<>]{0,80} t="e"|(?![^<>]{0,80}t="str")[^<>]{0,80}><f[^<]*+(?:</f>)?(?:<v ?/>|<v></v>)?</c>)'
)
_FILLED = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]{0,80}(?<!/)>')
_FAR = re.compile(
    rb'<c r="((?:[A-Z]{3}|[H-Z][A-Z])\d{1,7}|[A-Z]{1,2}(?:[4-9]\d{4}|\d{6,7}))"'
    # Not a possessive group, in which early releases of Python 3.11 lose their place after a lookahead.
    rb"[^<>]{0,80}(?<!/)>[^<]*+(?:<(?!/?c[ >])[^<]*+){0,10000}</c>"
)
"""A filled cell from column HA or row 40,000 on."""
_WIDEST_SPAN = 8_500_000
"""In cells, at 32 bytes each. The cells that are not far span less."""


class Unseen(Struct, kw_only=True):
    valueless: set[str] = set()
    """Cells of some tab, such as "B2", with an error or an unsaved formula. calamine gives them as blank."""
    may_hide_errors: bool = False
    """Whether any blank may be an error: only XLSX shows where they are, and ODS whether there are any."""
    strays: list[str] = []
    """Cells that were taken out, since the rectangle that they span would not fit in memory."""


def screened(data: bytes, most_unpacked: int) -> tuple[bytes, Unseen]:
    """Refuses an archive that is too large."""
    archive = ZipReader(io.BytesIO(data), "The workbook", _MOST_PARTS, DAMAGED)
    parts = [part for part in archive.parts if not _PICTURES.search(part.filename)]
    if sum(part.file_size for part in parts) > most_unpacked:
        raise Malformed(
            f"The workbook is too large once unpacked: the most is {most_unpacked // MIB:,} MiB. "
            "Save the roster’s tab by itself."
        )
    named = {part.filename: part for part in parts}
    if "content.xml" in named:
        return data, Unseen(may_hide_errors=b'value-type="error"' in archive.read(named["content.xml"]))
    if "xl/workbook.bin" in named:
        return data, Unseen(may_hide_errors=True)
    unseen, trimmed = Unseen(), {}
    for part in (part for part in parts if "worksheets/" in part.filename):
        xml = archive.read(part)
        unseen.valueless.update(map(bytes.decode, _VALUELESS.findall(xml)))
        if (far := _FAR.findall(xml)) and _span(xml) > _WIDEST_SPAN:
            unseen.strays += map(bytes.decode, far)
            trimmed[part.filename] = _FAR.sub(b"", xml)
    if not trimmed:
        return data, unseen
    with ZipFile(file := io.BytesIO(), "w") as copy:
        for part in parts:
            copy.writestr(part.filename, trimmed.get(part.filename) or archive.read(part))
    return file.getvalue(), unseen


def _span(xml: bytes) -> int:
    columns, rows = set(), 0
    for found in _FILLED.finditer(xml):
        columns.add(found[1])
        rows = max(rows, int(found[2]))
    numbers = (sum((letter - 64) * 26**at for at, letter in enumerate(reversed(one))) for one in columns)
    return rows * max(numbers)
