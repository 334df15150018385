"""Pictures pass from a worker to the store by disk, so that neither process holds them all."""

from pathlib import Path

from msgspec import Struct

from wyrmtable.storage import Store, blobs


class PictureSpool(Struct, frozen=True):
    upload: Path
    """They are kept beside it, and go when it does."""

    def keep(self, image: str, body: bytes) -> None:
        self.upload.with_name(f"{image}.webp").write_bytes(body)

    def store(self, store: Store, owner: blobs.Owner, image: str, now: float) -> None:
        """As idle, so that it is swept away if the import never finishes."""
        body = self.upload.with_name(f"{image}.webp").read_bytes()
        with store.transaction() as connection:
            blobs.add(connection, owner, image, body, idle_since=now)
