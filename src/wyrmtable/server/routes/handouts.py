"""The HTTP routes that give a handout's text, what a table's pack has to read, and Markdown as HTML."""

import asyncio

from litestar import Router, get, post
from litestar.params import FromPath
from msgspec import Struct

from wyrmtable.engine.packs.model import Handout, Markdown, Pack
from wyrmtable.formats.markdown import as_html
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.openapi import INTERNAL
from wyrmtable.server.routes.context import SEATED, AnyRequest, seated, store_of
from wyrmtable.storage import Store
from wyrmtable.tables import handouts
from wyrmtable.tables.model import ShownHandout, Table


class Prepared(Struct):
    """Only the referee is sent the `notes` and the `handouts`."""

    title: str
    author: str
    licence: str
    house_rules: str
    notes: str
    handouts: list[Handout]


class MarkdownText(Struct, forbid_unknown_fields=True):
    text: Markdown


class Rendered(Struct):
    html: str


def read_whole(store: Store, table: Table, shown: ShownHandout) -> Handout:
    return handouts.whole(shown, store.entries(table.id, shown.seq - 1, shown.seq))


@get("/tables/{table:str}/handouts/{handout:int}", security=SEATED)
async def read_handout(request: AnyRequest, table: FromPath[str], handout: FromPath[int]) -> Handout:
    """One of the handouts that this seat's snapshot lists, with its text."""
    found, person = await seated(request, table)
    return await asyncio.to_thread(
        read_whole, store_of(request), found, handouts.find(found, person, handout)
    )


@get("/tables/{table:str}/prepared", security=SEATED, tags=[INTERNAL])
async def read_prepared(request: AnyRequest, table: FromPath[str]) -> Prepared:
    """The credit and house rules of the table's pack. The referee also gets its notes and handouts."""
    found, person = await seated(request, table)
    pack = found.pack or Pack()
    secret = pack if person.role == "referee" else Pack()
    return Prepared(pack.title, pack.author, pack.licence, pack.house_rules, secret.notes, secret.handouts)


@post("/markdown", status_code=200, sync_to_thread=True, opt=guarded("file"), tags=[INTERNAL])
def render_markdown(data: MarkdownText) -> Rendered:
    """Markdown as the page shows it: with no raw HTML, no pictures, and only web and mail links."""
    return Rendered(as_html(data.text))


HANDOUT_ROUTES = Router(
    "/api", tags=["Pictures"], route_handlers=[read_handout, read_prepared, render_markdown]
)
