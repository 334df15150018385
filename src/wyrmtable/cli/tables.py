"""`wyrmtable tables` and `wyrmtable link`."""

import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wyrmtable.cli.output import AsJson, print_json, printable
from wyrmtable.cli.serve import Database, checked_public_url, default_database
from wyrmtable.errors import Malformed, Unknown, WyrmtableError

if TYPE_CHECKING:
    from wyrmtable.storage import Store


def tables(db: Database = None, as_json: AsJson = False) -> None:
    """List the campaigns, the tables and their seats, and the packs. It is safe during play."""
    from wyrmtable.storage.listing import campaign_ids, last_changes, pack_saves

    with existing(db) as store:
        latest_first = sorted(last_changes(store).items(), key=lambda item: -item[1])
        rows = [_row(store, table_id, changed_at) for table_id, changed_at in latest_first]
        campaigns = [_campaign_row(store, one) for one in campaign_ids(store)]
        packs = [_pack_row(store, pack_id, saved_at) for pack_id, saved_at in pack_saves(store).items()]
    if as_json:
        print_json({"tables": rows, "campaigns": campaigns, "packs": packs})
    elif rows or campaigns or packs:
        print(
            "\n\n".join(
                [*map(_campaign_in_words, campaigns), *map(_in_words, rows), *map(_pack_in_words, packs)]
            )
        )
    else:
        print(f"There are no tables in {store.location}")


def link(
    table: Annotated[
        str, typer.Argument(help="The id or title of a table, campaign or pack, from: wyrmtable tables")
    ],
    seat: Annotated[
        str | None, typer.Option("--seat", "--member", help="Their name or id. By default, the owner.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="End their other links.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", envvar="WYRMTABLE_PUBLIC_URL", help="The address that people open."),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, envvar="WYRMTABLE_PORT", help="The server’s, if there is no URL.")
    ] = 8000,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Make a link for a seat, a campaign’s member or a pack. It is safe during play, and others are told."""
    from wyrmtable.cli.links import add_link
    from wyrmtable.tables import keys

    base = f"http://127.0.0.1:{port}" if public_url is None else checked_public_url(public_url)
    token = keys.new_token()
    with existing(db) as store:
        made = add_link(store, _find(store, table), seat, token, replace)
    if "pack" in made:
        url, opens = f"{base}/#/edit/{made['pack']}/{token}", "draft"
    elif "campaign" in made:
        url, opens = f"{base}/#/member/{made['campaign']}/{token}", "place in the campaign"
    else:
        url, opens = f"{base}/#/seat/{made['table']}/{token}", "seat"
    if as_json:
        print_json(made | {"token": token, "link": url})
        return
    print(url)
    others = "to edit it no longer work" if "pack" in made else "no longer work" if replace else "still work"
    print(f"It opens {printable(made['name'])}’s {opens}, whose other links {others}.", file=sys.stderr)
    if public_url is None:
        print("For another device, give the server’s address with --public-url.", file=sys.stderr)


@contextmanager
def existing(db: str | None) -> Iterator["Store"]:
    """Opens a database only if it exists, so that a mistyped path does not make an empty one."""
    from wyrmtable.storage import Store
    from wyrmtable.storage.engines import engine_for, file_of

    location = default_database() if db is None else db
    path = file_of(engine_for(location))
    if path is not None and not path.is_file():
        raise Unknown(f"There is no database at {path}. Name the server’s with --db.")
    with closing(Store(location)) as store:
        yield store


def _row(store: "Store", table_id: str, changed_at: float) -> dict[str, Any]:
    row: dict[str, Any] = {"id": table_id, "changed_at": changed_at}
    try:
        table = store.load(table_id)
    except (WyrmtableError, ValueError, zlib.error) as error:
        return row | {"error": str(error)}
    seats = [{"id": p.id, "name": p.name, "role": p.role, "owner": p.owner} for p in table.setup.people]
    about: dict[str, Any] = {"title": table.setup.title, "game": table.game.id, "ended": table.ended}
    about["campaign"] = table.setup.campaign and table.setup.campaign.id
    return row | about | {"paused": table.setup.safety.paused, "seats": seats}


def _campaign_row(store: "Store", campaign_id: str) -> dict[str, Any]:
    from wyrmtable.storage import campaigns

    try:
        found = campaigns.load(store, campaign_id)
    except (WyrmtableError, ValueError) as error:
        return {"id": campaign_id, "error": str(error)}
    members = [{"id": one.id, "name": one.name, "role": one.role} for one in found.members.values()]
    return {"id": found.id, "title": found.settings.title, "game": found.game.id, "members": members}


def _pack_row(store: "Store", pack_id: str, saved_at: float) -> dict[str, Any]:
    from wyrmtable.storage import packs

    row: dict[str, Any] = {"id": pack_id, "changed_at": saved_at}
    try:
        found = packs.load(store, pack_id)
        draft = found.draft()
    except (WyrmtableError, ValueError, zlib.error) as error:
        return row | {"error": str(error)}
    return row | {"title": draft["title"], "game": found.game_id, "author": draft["author"]}


def _pack_in_words(row: dict[str, Any]) -> str:
    if "error" in row:
        return _in_words(row)
    facts = ["pack", row["game"], row["author"] and f"by {row['author']}", _last_changed(row)]
    return printable(f"{row['id']}  {row['title']} ({', '.join(filter(None, facts))})")


def _last_changed(row: dict[str, Any]) -> str:
    return time.strftime("last changed %Y-%m-%d %H:%M", time.localtime(row["changed_at"]))


def _campaign_in_words(row: dict[str, Any]) -> str:
    if "error" in row:
        return _in_words(row)
    lines = [f"{row['id']}  {row['title']} (campaign, {row['game']}, members: {len(row['members']):,})"]
    lines += [
        f"  {one['id']}  {one['name']} ({one['role']})" for one in row["members"] if one["role"] != "member"
    ]
    return "\n".join(map(printable, lines))


def _in_words(row: dict[str, Any]) -> str:
    if "error" in row:
        return f"{row['id']}  It cannot be opened. {printable(row['error'])}"
    facts = [row["game"], *(state for state in ("ended", "paused") if row[state])]
    facts.append(_last_changed(row))
    lines = [f"{row['id']}  {row['title']} ({', '.join(facts)})"]
    for seat in row["seats"]:
        role = f"{seat['role']}, owner" if seat["owner"] else seat["role"]
        lines.append(f"  {seat['id']:<10}  {seat['name']} ({role})")
    return "\n".join(map(printable, lines))


def _find(store: "Store", wanted: str) -> str:
    """A campaign comes before its first table, whose title it shares, and a table before its pack."""
    from wyrmtable.storage.listing import campaign_ids, last_changes, pack_saves

    campaigns, ids, wanted = campaign_ids(store), last_changes(store), wanted.strip().casefold()
    packs = pack_saves(store)
    if wanted in ids or wanted in campaigns or wanted in packs:
        return wanted
    rows = [*(_campaign_row(store, one) for one in campaigns), *(_row(store, one, 0) for one in ids)]
    titled = [row for row in rows if row.get("title", "").casefold() == wanted]
    kinds = "tables or campaigns" if titled and "members" in titled[0] else "tables"
    if not titled:
        rows, kinds = [_pack_row(store, one, 0) for one in packs], "packs"
        titled = [row for row in rows if row.get("title", "").casefold() == wanted]
    found = {row.get("campaign") or row["id"] for row in titled}
    if not found:
        raise Unknown(
            f"No table, campaign or pack in {store.location} has that id or title. See: wyrmtable tables"
        )
    if len(found) > 1:
        raise Malformed(f"{len(titled)} {kinds} have that title. Give an id, from: wyrmtable tables")
    return str(titled[0]["id"])
