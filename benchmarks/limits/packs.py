"""A pack's draft and its file."""

import json
import random
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import httpx
from msgspec import inspect
from PIL import Image

from benchmarks.limits.rig import KIB, MIB, Outcome, Rig, outcome_of, trial
from tests.support.clients import ok
from tests.support.pack_files import zipped
from tests.support.packs import Writer, new_pack
from tests.support.pictures import noise, png, saved, send
from tests.support.vtt import send_map, vtt
from wyrmtable.games import GAME_IDS, find_game

_TOML = 'format = 1\ngame = "reign"\nauthor = "Dee"\n'


def _sending(rig: Rig, file: bytes | str) -> partial[httpx.Response]:
    return partial(rig.post, "/packs/import", content=file)


def filled_to(size: int, parts: dict[str, Any]) -> bytes:
    """An archive of exactly this size, by a part that is passed over."""
    room = size - len(zipped(parts | {"padding": b""}, zipfile.ZIP_STORED))
    return zipped(parts | {"padding": bytes(room)}, zipfile.ZIP_STORED)


@trial
def pack_mib(rig: Rig) -> None:
    parts = {"pack.toml": _TOML}
    rig.within("128 MiB", _sending(rig, filled_to(128 * MIB, parts)))
    rig.past("a byte more", _sending(rig, filled_to(128 * MIB + 1, parts)), 413, "128 MiB")
    room = 128 * MIB - len(_TOML)
    rig.within("128 MiB unpacked", _sending(rig, zipped(parts | {"padding": bytes(room)})))
    rig.past("a byte more", _sending(rig, zipped(parts | {"padding": bytes(room + 1)})), 400, "128 MiB")


@trial
def pack_parts(rig: Rig) -> None:
    def of(count: int) -> bytes:
        return zipped({"pack.toml": _TOML} | {f"{number}.toml": "format = 1" for number in range(1, count)})

    rig.within("2,000 parts", _sending(rig, of(2000)))
    rig.past("one more", _sending(rig, of(2001)), 400, "2,000")


@trial
def pack_toml(rig: Rig) -> None:
    def of(size: int) -> bytes:
        return zipped({"pack.toml": _TOML, "more.toml": ("# More\n" * size)[: size - len(_TOML)]})

    rig.within("4 MiB", _sending(rig, of(4 * MIB)))
    rig.past("a byte more", _sending(rig, of(4 * MIB + 1)), 400, "4 MiB")
    rig.within("a key of 16 parts", _sending(rig, f"{_TOML}layout{'.a' * 15} = 1"))
    rig.past("17", _sending(rig, f"{_TOML}layout{'.a' * 16} = 1"), 400, "16 parts")
    rig.within("a number of 18 digits", _sending(rig, f"{_TOML}layout.a = {10**18 - 1}"))
    rig.past("19", _sending(rig, f"{_TOML}layout.a = {10**18}"), 400, "18 digits")


@trial
def pack_text(rig: Rig) -> None:
    """Thousands of small records, each with a mistake, are the most work for their size."""
    writer = new_pack(rig.server)
    place = {"name": "", "perils": [{"text": ""}] * 20}
    writer.write(dragons=[{"name": "", "places": [place] * 12}] * 28)
    draft = writer.draft
    room = MIB - len(json.dumps(draft | {"layout": {"a": ""}}, separators=(",", ":")))
    rig.within("1 MiB of unfinished perils", partial(writer.save, layout={"a": "x" * room}))
    rig.past("a byte more", partial(writer.save, layout={"a": "x" * (room + 1)}), 400, "1 MiB")
    rig.past("2 KiB more", partial(writer.save, layout={"a": "x" * (room + 2 * KIB)}), 413, "1 MiB")
    for name in ("", "cover", "review", "file"):
        rig.within(f"its {name or 'draft'}", partial(writer.get, f"/{name}".rstrip("/")))
    rig.within("a picture for it", partial(send, writer, png()))


@trial
def pack_fields(rig: Rig) -> None:
    """Text that is too long is kept as a mistake, which keeps the pack from being played."""
    writer = new_pack(rig.server)

    def play(**fields: Any) -> httpx.Response:
        return writer.write(**fields).post("/tables", {"name": "Dee"})

    handouts = [{"title": f"Letter {number}", "text": "x" * 9000} for number in range(101)]
    rig.within("100 handouts, played", partial(play, handouts=handouts[:100]))
    rig.past("one more", partial(writer.save, handouts=handouts), 400, "100")
    for field, most in (("summary", 300), ("notes", 20_000)):
        rig.past(
            f"{field} of {most + 1:,} characters",
            partial(play, **{field: "x" * (most + 1)}),
            409,
            f"{most:,}",
        )
        rig.within("one fewer", partial(play, **{field: "x" * most}))


@trial
def map_squares(rig: Rig) -> None:
    writer, walls = new_pack(rig.server, "cabour"), [[(x, 5), (x, 55)] for x in range(5, 60, 5)]
    laid = ok(rig.within("60 × 60", partial(send_map, writer, vtt((60, 60), walls=walls))))
    writer.write(**laid["fields"])
    rig.within("a solo table on it", partial(writer.post, "/tables", {"name": "Dee", "solo": True}))
    rig.past("61 × 60", partial(send_map, writer, vtt((61, 60))), 400, "60")
    rig.within("8 × 8", partial(send_map, writer, vtt((8, 8))))
    rig.past("7 × 8", partial(send_map, writer, vtt((7, 8))), 400, "from 8")


@trial
def map_walls(rig: Rig) -> None:
    writer = new_pack(rig.server, "cabour")

    def of(*wall: tuple[float, float]) -> bytes:
        return vtt((60, 60), walls=[wall])

    # The lists of walls, of doors and of this wall's points count as three.
    corners, to_and_fro = [(5, 5)] * 199_997, [(5, 5), (55, 5)] * 2000 + [(5, 5)]
    for what, most, more, status, says in (
        ("200,000 points", of(*corners), of(*corners, (5, 5)), 400, "200,000 points"),
        ("200,000 squares of wall", of(*to_and_fro), of(*to_and_fro, (6, 5)), 400, "200,000 squares"),
        ("a point 10⁹ squares away", of((5, 5), (10**9, 5)), of((5, 5), (10**9 + 1, 5)), 400, "1000000000"),
        ("a file of 50 MiB", vtt().ljust(50 * MIB), vtt().ljust(50 * MIB + 1), 413, "50 MiB"),
    ):
        rig.within(what, partial(send_map, writer, most))
        rig.past("one more", partial(send_map, writer, more), status, says)


def _bounded_lists(kind: inspect.Type) -> Iterator[tuple[str, int, Callable[[int], Any]]]:
    """Each list's path, its most items, and what makes a value of this type with so many there."""
    while isinstance(kind, inspect.Metadata):
        kind = kind.type
    if isinstance(kind, inspect.UnionType):
        for one in kind.types:
            yield from _bounded_lists(one)
    elif isinstance(kind, inspect.StructType | inspect.DataclassType):
        for field in kind.fields:
            for path, most, fill in _bounded_lists(field.type):
                name = field.encode_name
                yield (
                    f".{name}{path}",
                    most,
                    lambda count, name=name, fill=fill: _blank(kind) | {name: fill(count)},
                )
    elif isinstance(kind, inspect.CollectionType):
        if kind.max_length:
            yield "", kind.max_length, lambda count: [_blank(kind.item_type)] * count
        for path, most, fill in _bounded_lists(kind.item_type):
            yield path, most, lambda count, fill=fill: [fill(count)]


def _blank(kind: inspect.Type) -> Any:
    match kind:
        case inspect.Metadata():
            return _blank(kind.type)
        case inspect.UnionType():
            return _blank(kind.types[0])
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.IntType():
            return 1
        case inspect.StrType():
            return ""
        case inspect.CollectionType():
            return []
        case inspect.StructType() | inspect.DataclassType():
            return {field.encode_name: _blank(field.type) for field in kind.fields if field.required}
    raise TypeError(kind)


@trial
def pack_lists(rig: Rig) -> None:
    """Every list that a game's pack declares a bound for, at any depth."""
    for game in GAME_IDS:
        writer = new_pack(rig.server, game)
        lists = list(_bounded_lists(inspect.type_info(find_game(game).packs.kind)))

        def fill_each(more: int, writer: Writer = writer, lists: Any = lists) -> Outcome:
            for path, most, fill in lists:
                body = {"revision": ok(writer.get())["revision"], "draft": fill(most + more)}
                status, detail = outcome_of(writer.post("/draft", body))
                if status != (400 if more else 200) or (more and f"{most:,}" not in detail):
                    return Outcome("wrong", f"{path}: {status} {detail}")
            return Outcome(status)

        rig.within(f"{len(lists)} lists of {game}, full", partial(fill_each, 0))
        rig.past("one more in each", partial(fill_each, 1), 400, "")


@trial
def stored_pictures_mib(rig: Rig) -> None:
    def of(count: int) -> bytes:
        toml = "".join(
            f'[[handouts]]\ntitle = "{name}"\nimage = "{name}"\n' for name in list(pictures)[:count]
        )
        return zipped({"pack.toml": _TOML + toml} | pictures, zipfile.ZIP_STORED)

    # Each is a little over 3 MiB, and is kept byte for byte.
    pixels = (Image.frombytes("RGB", (1024, 1024), random.Random(n).randbytes(3 * MIB)) for n in range(34))
    pictures = {
        f"{n}.webp": saved(one, "WEBP", lossless=True, quality=0, method=0) for n, one in enumerate(pixels)
    }
    made = ok(rig.within("a pack with 99 MiB", _sending(rig, of(33))))
    rig.past("with 102 MiB", _sending(rig, of(34)), 400, "100 MiB")
    writer = Writer(rig.server.url, made["pack"], made["token"])
    rig.within("a third of a MiB more, uploaded", partial(send, writer, noise(0)))
    rig.past("a MiB more", partial(send, writer, noise(1, 1200)), 409, "100 MiB")
    rig.within("its file", partial(writer.get, "/file"))
