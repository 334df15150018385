"""Writes a pack's file: a ZIP archive of `pack.toml` and its pictures."""

import re
from collections.abc import Callable, Container
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.model import Path
from wyrmtable.engine.packs.reading import MAIN_FILE
from wyrmtable.formats.packs.documents import as_document
from wyrmtable.formats.packs.drafts import Draft
from wyrmtable.formats.toml_writing import as_toml

SUFFIX = ".wyrmpack"


def write_pack(out: IO[bytes], game: AnyGame, draft: Draft, picture: Callable[[str], bytes | None]) -> None:
    """The same pack always gives the same bytes. A picture that is lost stays as its id."""
    names: dict[str, str] = {}
    with ZipFile(out, "w") as archive:

        def file_name(path: Path, image: str) -> str:
            if image not in names and (body := picture(image)) is not None:
                names[image] = _unused(_subject(draft, path), names.values())
                archive.writestr(_part(names[image]), body, ZIP_STORED)
            return names.get(image, image)

        archive.writestr(_part(MAIN_FILE), as_toml(as_document(game, draft, file_name)), ZIP_DEFLATED)


def _part(name: str) -> ZipInfo:
    part = ZipInfo(name)
    part.external_attr = 0o644 << 16
    return part


def _subject(draft: Draft, path: Path) -> str:
    """The name of what a picture shows, in letters that every system takes."""
    record: Any = draft
    subject = str(path[0])
    for step in path[:-1]:
        record = record[step]
        if isinstance(record, dict):
            words = re.findall(r"[a-z0-9]+", str(record.get("name") or record.get("title") or "").lower())
            subject = f"{path[0]}-{'-'.join(words)[:40]}" if words else subject
    return subject


def _unused(subject: str, taken: Container[str]) -> str:
    name, number = f"pictures/{subject}.webp", 1
    while name in taken:
        number += 1
        name = f"pictures/{subject}-{number}.webp"
    return name
