"""A pack's writer at a running server."""

from sqlalchemy import func, select

from tests.support.clients import HTTP, Bearer, Guest, ok
from wyrmtable.storage.engines import engine_for
from wyrmtable.storage.schema import blobs


def blob_count(database):
    """How many pictures and pinned packs the database holds."""
    engine = engine_for(database)
    with engine.connect() as connection:
        count = connection.scalar(select(func.count()).select_from(blobs))
    engine.dispose()
    return count


def new_pack(server, game="why-dragon", **options):
    made = ok(HTTP.post(f"{server.url}/api/packs", json={"game": game, "title": "A pack", **options}))
    return Writer(server.url, made["pack"], made["token"])


class Writer(Bearer):
    def __init__(self, base, pack, token):
        self.base, self.pack, self.token = base, pack, token
        self.url = f"{base}/api/packs/{pack}"

    @property
    def draft(self):
        return ok(self.get())["draft"]

    def save(self, **fields):
        found = ok(self.get())
        return self.post("/draft", {"revision": found["revision"], "draft": found["draft"] | fields})

    def write(self, **fields):
        ok(self.save(**fields))
        return self

    def findings(self, level="mistake"):
        found = ok(self.get("/review"))["findings"]
        return {tuple(one["path"]): one["text"] for one in found if one["level"] == level}

    def table(self, name="Dee", **options):
        made = ok(self.post("/tables", {"name": name, **options}))
        return Guest(self.base, made["table"], made["token"])

    def player(self):
        """Whoever has the link to play."""
        return Writer(self.base, self.pack, ok(self.get())["play_key"])


def named(writer):
    """As a request's body names a pack."""
    return {"pack": writer.pack, "pack_token": writer.token}
