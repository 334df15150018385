"""Pictures pass from a worker to the store by disk, so that neither process holds them all."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct
from sqlalchemy import Connection

from wyrmtable.storage import blobs


class PictureSpool(Struct, frozen=True):
    upload: Path
    """They are kept beside it, and go when it does."""

    def keep(self, image: str, body: bytes) -> None:
        self.upload.with_name(f"{image}.webp").write_bytes(body)

    def store(self, images: Iterable[str], connection: Connection, owner: blobs.Owner) -> None:
        # In order, so that two imports cannot deadlock.
        for image in sorted(images):
            blobs.add(connection, owner, image, self.upload.with_name(f"{image}.webp").read_bytes())
