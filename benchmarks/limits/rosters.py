"""Rosters, as a campaign's staff send them."""

from functools import partial

import httpx

from benchmarks.limits.rig import MIB, Rig, trial
from tests.support.campaigns import Member, new_campaign
from tests.support.clients import HTTP
from tests.support.pack_files import unzipped, zipped
from tests.support.spreadsheets import book_of

HEADINGS = "Name,Fighting\n"
_ONE = f"{HEADINGS}Aly,1\n"


def sending(staff: Member, file: bytes | str) -> partial[httpx.Response]:
    return partial(HTTP.post, f"{staff.url}/roster", content=file, headers=staff.headers)


@trial
def roster_mib(rig: Rig) -> None:
    staff = new_campaign(rig.server)
    file = "Name,Fighting,Story\n" + "".join(f"Knight {n},1,{'Long ago. ' * 40}\n" for n in range(5000))
    rig.within("2 MiB, of 5,000 characters", sending(staff, file.ljust(2 * MIB)))
    more = HEADINGS + "".join(f"Squire {n},1\n" for n in range(5001))
    rig.past("5,001 characters", sending(new_campaign(rig.server), more), 400, "5,000")
    rig.within("the first roster, downloaded", partial(staff.get, "/roster"))
    rig.past("a byte more", sending(staff, file.ljust(2 * MIB + 1)), 413, "2 MiB")


@trial
def workbook_mib(rig: Rig) -> None:
    staff, parts = new_campaign(rig.server), unzipped(book_of({"Roster": _ONE}))

    def of(size: int) -> bytes:
        room, name = size - sum(map(len, parts.values())), "xl/worksheets/sheet1.xml"
        blanks = (b"<row/>" * (room // 6 // 20)).ljust(room)
        return zipped(parts | {name: parts[name].replace(b"</sheetData>", blanks + b"</sheetData>")})

    rig.within("64 MiB unpacked", sending(staff, of(64 * MIB)))
    rig.past("a byte more", sending(staff, of(64 * MIB + 1)), 400, "64 MiB")


@trial
def roster_shape(rig: Rig) -> None:
    staff = new_campaign(rig.server)
    for what, most, file_of in (
        ("lines", 100_000, lambda count: _ONE + "\n" * (count - 3) + "Bryn,1"),
        ("filled rows", 20_000, lambda count: _ONE + HEADINGS * (count - 2)),
        ("columns", 200, lambda count: "Name,Fighting" + ",Note" * (count - 2) + "\nAly,1"),
        ("tabs", 500, lambda count: book_of({"Roster": _ONE} | {f"Tab {n}": "a" for n in range(1, count)})),
    ):
        rig.within(f"{most:,} {what}", sending(staff, file_of(most)))
        rig.past("one more", sending(staff, file_of(most + 1)), 400, f"{most:,}")
