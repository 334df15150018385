"""A pack from its TOML files, and as the versioned bytes that a table pins."""

import hashlib
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import msgspec

from wyrmtable.engine.packs.declaration import Packs
from wyrmtable.engine.packs.model import P
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Malformed

MAIN_FILE = "pack.toml"


def merged(documents: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """A pack's parsed files as one, by name. Lists are joined, the main file's first."""
    whole: dict[str, Any] = {}
    for name in sorted(documents, key=lambda name: (name != MAIN_FILE, name)):
        for key, value in documents[name].items():
            if key not in whole:
                whole[key] = value
            elif isinstance(value, list) and isinstance(whole[key], list):
                whole[key] = [*whole[key], *value]
            else:
                raise Malformed(f"{name}: “{key[:80]}” is given in another of the pack’s files too.")
    return whole


def shipped_pack(package: str, kind: type[P]) -> P:
    """The ready-made pack, which is the TOML files in a package's folder."""
    found = [file for file in files(package).iterdir() if file.name.endswith(".toml")]
    data = merged({file.name: tomllib.loads(file.read_text("utf-8")) for file in found})
    del data["format"], data["game"]
    return read(kind, data, package)


def upgraded(packs: Packs[Any, Any], version: int, data: dict[str, Any]) -> dict[str, Any]:
    if version < 1:
        raise Malformed(f"A pack’s format cannot be {version}. Write format = {packs.version}.")
    if version > packs.version:
        raise Malformed(
            f"This pack is in format {version}, and this Wyrmtable reads up to {packs.version}. "
            "Upgrade Wyrmtable to open it."
        )
    for migrate in packs.migrations[version - 1 :]:
        data = migrate(data)
    return data


class _Stored(msgspec.Struct):
    format: int
    pack: dict[str, Any]


def dump_pack(packs: Packs[Any, P], pack: P) -> bytes:
    return msgspec.json.encode({"format": packs.version, "pack": pack})


def load_pack(packs: Packs[Any, P], stored: bytes) -> P:
    found = msgspec.json.decode(stored, type=_Stored)
    return read(packs.kind, upgraded(packs, found.format, found.pack), "The pack is damaged")


def content_hash(body: bytes) -> str:
    """The id of a pinned pack, or of a picture."""
    return hashlib.sha256(body).hexdigest()[:32]
