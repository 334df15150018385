"""Packs' files, made and read in memory."""

import io
import zipfile

import msgspec

from wyrmtable.formats.packs.drafts import read_draft
from wyrmtable.formats.packs.reading import read_pack
from wyrmtable.formats.packs.writing import write_pack
from wyrmtable.games import find_game


def draft_of(game, **fields):
    return msgspec.json.decode(msgspec.json.encode(read_draft(find_game(game).packs.kind, fields, "It")[0]))


def written(game, draft, pictures=None):
    write_pack(file := io.BytesIO(), find_game(game), draft, (pictures or {}).get)
    return file.getvalue()


def opened(file, **options):
    return read_pack(io.BytesIO(file), "It", **options)


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return file.getvalue()


def unzipped(file):
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
