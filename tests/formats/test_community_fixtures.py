"""Each release's campaigns, packs, pictures and Discord rows. `scripts/community_fixtures.py` writes them."""

import gzip
import json
import random
import shutil
import sqlite3
import time
import tomllib
from contextlib import closing
from io import BytesIO
from unittest.mock import patch

import pytest
from PIL import Image

from scripts.format_fixtures import FOLDER
from scripts.releases.verdict import lost
from tests.support.campaign_files import imported, relinked, tables_of
from tests.support.campaigns import Member, new_campaign, play_out
from tests.support.clients import HTTP, Guest, new_table, ok
from tests.support.discord import running_stand_in
from tests.support.discord.served import bot_server, check_output
from tests.support.discord.world import THREAD, Channel
from tests.support.pack_files import unzipped
from tests.support.packs import Writer
from tests.support.pictures import fetch
from tests.support.server import seeded_server
from wyrmtable import __version__
from wyrmtable.storage import Store, discord_codes
from wyrmtable.storage.database import restore
from wyrmtable.storage.schema import metadata

KEPT = {file.parent: json.loads(file.read_text("utf-8")) for file in sorted(FOLDER.glob("*/community.json"))}
SAMPLES = [(release, game) for release, kept in KEPT.items() for game in kept["packs"]]

each_release = pytest.mark.parametrize("release", KEPT, ids=lambda release: release.name)
each_sample = pytest.mark.parametrize(
    ("release", "game"), SAMPLES, ids=lambda part: getattr(part, "name", part)
)

DATABASE = "community.db"


def is_picture(holder, image):
    return Image.open(BytesIO(fetch(holder, image).content)).size == (48, 32)


def moves_on(guests):
    before = guests[0].snapshot()["seq"]
    play_out(guests, random.Random(0), steps=2)
    return guests[0].snapshot()["seq"] > before


def texts_in(value):
    if isinstance(value, dict | list):
        return {
            text for one in (value.values() if isinstance(value, dict) else value) for text in texts_in(one)
        }
    return {value} if isinstance(value, str) and value and not value.startswith("pictures/") else set()


def assert_whole_pack(release, game, pack):
    """The file is read here with no code of ours."""
    written = tomllib.loads(unzipped((release / f"{game}.wyrmpack").read_bytes())["pack.toml"].decode())
    assert texts_in(written) - texts_in(pack) == {game}
    assert pack["cover"] == KEPT[release]["packs"][game]["cover"]


def assert_whole_campaign(kept, members):
    owner, (character, portrait) = members[0], kept["portrait"]
    assert [(one["name"], one["role"]) for one in (member.page["you"] for member in members)] == [
        ("Ada", "owner"),
        ("Bryn", "member"),
        ("Fáfnir", "staff"),
    ]
    assert [note["text"] for note in owner.history()][: len(kept["history"])] == kept["history"]
    sheets = {one: ok(owner.get(f"/characters/{one}"))["character"] for one in kept["sheets"]}
    assert list(lost(kept["sheets"], sheets)) == []
    assert owner.row(character)["portrait"] == portrait and is_picture(owner, portrait)
    assert "May I found a house?" in owner.get("/requests").text

    tables = tables_of(owner)
    assert [bool(owner.card(tables[title])["closed"]) for title in ("Closed", "Open")] == [True, False]
    assert owner.seat(tables["Open"]).texts()[: len(kept["story"])] == kept["story"]
    assert moves_on([member.seat(tables["Open"]) for member in members])
    owner.act("close_table", table=tables["Open"], discard=True)
    again = owner.open(*kept["sheets"], follows=tables["Closed"])
    assert owner.row(character)["table"] == again


def members_of(url, kept):
    return [Member(url, kept["campaign"], token) for token in kept["tokens"]]


def test_this_version_has_a_sample_row_in_every_lasting_table_of_the_database(tmp_path):
    with closing(sqlite3.connect(shutil.copy(FOLDER / __version__ / "community.db", tmp_path))) as database:
        empty = {name for name in metadata.tables if not database.execute(f"SELECT 1 FROM {name}").fetchone()}
    assert empty <= {"posts", "discord_lease"}


@each_sample
def test_a_campaign_opens_with_its_old_links_and_goes_on(serving, release, game):
    kept = KEPT[release]["campaigns"][game]
    assert_whole_campaign(kept, members_of(serving(release).url, kept))


@each_sample
def test_a_campaigns_export_is_imported_and_goes_on(serving, release, game):
    kept, url = KEPT[release]["campaigns"][game], serving(release).url
    owner = imported(url, (release / f"{game}.wyrmtable").read_bytes())
    assert_whole_campaign(kept, [owner, *(relinked(owner, one) for one in members_of(url, kept)[1:])])


@each_sample
def test_a_draft_opens_is_edited_and_is_played_by_its_old_link(serving, release, game):
    kept, url = KEPT[release]["packs"][game], serving(release).url
    writer = Writer(url, kept["pack"], kept["token"])
    assert writer.draft["title"] == "Edited since"
    assert_whole_pack(release, game, writer.write(title="As pinned 🐉").draft)
    assert is_picture(writer, kept["cover"])
    assert moves_on([Writer(url, kept["pack"], kept["play_key"]).table(solo=True)])


@each_sample
def test_a_packs_file_opens_with_its_picture_and_is_played(serving, release, game):
    url = serving(release).url
    made = ok(HTTP.post(f"{url}/api/packs/import", content=(release / f"{game}.wyrmpack").read_bytes()))
    writer = Writer(url, made["pack"], made["token"])
    assert_whole_pack(release, game, writer.draft)
    assert is_picture(writer, writer.draft["cover"])
    assert moves_on([writer.table(solo=True)])


@each_sample
@pytest.mark.parametrize("source", ["database", "export"])
def test_a_table_keeps_its_pinned_pack_and_its_handout(serving, release, game, source):
    kept, url = KEPT[release]["packs"][game], serving(release).url
    referee, player = (Guest(url, kept["table"], token) for token in kept["seats"])
    if source == "export":
        export = gzip.decompress((release / f"{game}.pinned.json.gz").read_bytes())
        made = ok(HTTP.post(f"{url}/api/tables/import", content=export))
        referee = Guest(url, made["table"], made["token"])
        player = Guest(url, referee.table, ok(referee.post("/seats/seat-2/token"))["token"])
    assert_whole_pack(release, game, ok(referee.get("/export"))["pack"]["pack"])
    number, handout = kept["handout"]
    assert list(lost(handout, ok(player.get(f"/handouts/{number}")))) == []
    assert is_picture(player, handout["image"])
    assert moves_on([referee, player])


@each_sample
def test_a_characters_file_joins_a_table_and_a_roster(serving, release, game):
    server, file = serving(release), json.loads((release / f"{game}.character.json").read_text("utf-8"))
    host = new_table(server, game=game, solo=True)
    host.act("import_character", file=file)
    assert file["character"]["name"] in [one["name"] for one in host.snapshot()["cast"]]
    owner = new_campaign(server, game, approval=False)
    character = owner.act("submit", file=file)["character"]
    assert list(lost(file["character"], ok(owner.get(f"/characters/{character}"))["character"])) == []


@each_release
def test_a_database_of_campaigns_moves_to_postgresql(release, postgres):
    restore(release / "community.db", database := postgres.new_database())
    with seeded_server(database) as server:
        kept, pack = KEPT[release]["campaigns"]["cabour"], KEPT[release]["packs"]["cabour"]
        assert_whole_campaign(kept, members_of(server.url, kept))
        assert is_picture(Writer(server.url, pack["pack"], pack["token"]), pack["cover"])


def as_it_was(discord, kept):
    """The person, in a stand-in whose guild, channel and thread have their old ids."""

    def with_ids(make, *ids):
        fresh, ids = discord.new_id, list(ids)
        with patch.object(discord, "new_id", lambda: ids.pop(0) if ids else fresh()):
            return make()

    guild = with_ids(discord.guild, kept["guild"])
    channel = with_ids(lambda: guild.channel("tables"), kept["channel"])
    thread = with_ids(lambda: Channel(discord, guild, "A table", THREAD, channel), kept["thread"])
    return with_ids(lambda: guild.person("Bryn"), kept["user"]).go(thread)


@pytest.mark.slow
@each_release
def test_the_bot_goes_on_in_its_old_thread_and_an_old_button_works(release, tmp_path):
    kept, path = KEPT[release]["bot"], shutil.copy(release / "community.db", tmp_path)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        # Buttons are meant to lapse with age.
        database.execute("UPDATE discord_screens SET shown_at = ?", [time.time()])
    with closing(Store(path)) as store:
        assert discord_codes.find(store, kept["code"], now=0).campaign == kept["campaign"]
    with running_stand_in() as discord:
        bryn = as_it_was(discord, kept)
        with bot_server(path, discord) as server:
            discord.wait_for_bot()
            seat = Guest(server.url, kept["table"], kept["token"])
            before = seat.snapshot()["seq"]
            bryn.send_component(kept["button"], bryn.slash("character").message)
            assert seat.snapshot()["seq"] > before
            seat.act("say", text="Told after it")
            discord.wait(lambda: "Told after it" in bryn.channel.text)
            assert "Told before" not in bryn.channel.text
            check_output(server, discord)
