"""Samples of what a server keeps beyond lone tables: campaigns, packs, pictures and the bot's rows.

A real server makes them, with its bot at the tests' stand-in for Discord. `community.json` has the links
that open them, and what they held, so that the tests depend on no later content.
"""

import gzip
import json
import random
import tempfile
from pathlib import Path
from typing import Any

from tests.support.campaigns import new_campaign, play_out
from tests.support.clients import ok
from tests.support.discord.circles import Circle
from tests.support.discord.clicking import my_moves
from tests.support.discord.served import Served, served_bot
from tests.support.packs import new_pack
from tests.support.pictures import png, upload
from tests.support.server import Server
from wyrmtable.games import GAME_IDS, find_game
from wyrmtable.storage.database import back_up

Json = dict[str, Any]


def _pack(server: Server, game: str, folder: Path) -> Json:
    """A copy of the ready-made pack, and a table that has pinned it and shown a handout."""
    writer = new_pack(server, game, ready_made=True)
    cover = upload(writer, png("teal"))
    writer.write(title="As pinned 🐉", cover=cover, handouts=[{"title": "A map", "image": cover}])
    (folder / f"{game}.wyrmpack").write_bytes(writer.get("/file").content)
    referee = writer.table()
    player = referee.invite("Bryn")
    handout = {"title": "A letter", "text": "Come **alone**.", "image": upload(referee, png("gold"))}
    number = referee.act("show_handout", **handout, to=[player.seat])
    (folder / f"{game}.pinned.json.gz").write_bytes(gzip.compress(referee.get("/export").content))
    writer.write(title="Edited since")
    return {
        "pack": writer.pack,
        "token": writer.token,
        "play_key": writer.player().token,
        "cover": cover,
        "table": referee.table,
        "seats": [referee.token, player.token],
        "handout": [number, handout],
    }


def _campaign(server: Server, game: str, folder: Path) -> Json:
    ada = new_campaign(server, game, approval=False, title="The Long Year 🐉")
    players = [ada.invite("Bryn"), ada.invite("Fáfnir", role="staff")]
    names = find_game(game).characters.ready_made
    pairs = zip(players, names, strict=False)
    characters = [member.act("submit", ready_made=name)["character"] for member, name in pairs]
    portrait = upload(players[0], png("plum"))
    players[0].act("set_portrait", character=characters[0], image=portrait)
    players[0].act("ask_staff", text="May I found a house?")
    ada.act("close_table", table=ada.open(*characters, title="Closed"))
    table = ada.open(*characters, title="Open", pace="post")
    play_out([one.seat(table) for one in (ada, *players)], random.Random(1), steps=3)
    assert not ada.seat(table).snapshot()["ended"], f"The open table of {game} has ended."
    (folder / f"{game}.wyrmtable").write_bytes(ada.get("/export").content)
    (folder / f"{game}.character.json").write_bytes(ada.get(f"/characters/{characters[0]}").content + b"\n")
    return {
        "campaign": ada.campaign,
        "tokens": [one.token for one in (ada, *players)],
        "portrait": [characters[0], portrait],
        "sheets": {one: ok(ada.get(f"/characters/{one}"))["character"] for one in characters},
        "history": [note["text"] for note in ada.history()],
        "story": ada.seat(table).texts(),
    }


def _bot(served: Served) -> Json:
    """A tied campaign with a thread, a private reply with buttons, and a code that is not yet used."""
    circle = Circle(served).open(referee=True)
    circle.host.act("begin_fight")
    circle.say("Told before the upgrade")
    thread = circle.thread()
    panel = my_moves(circle.people["Bryn"], thread)
    return {
        "campaign": circle.ada.campaign,
        "table": circle.table,
        "token": circle.bryn.token,
        "guild": circle.guild.id,
        "channel": circle.channel.id,
        "thread": thread.id,
        "user": circle.people["Bryn"].id,
        "button": panel.buttons[0]["custom_id"],
        "code": ok(circle.ada.post("/discord/codes", {"purpose": "tie"}))["code"],
    }


def write_community(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, served_bot(str(Path(scratch, "tables.db"))) as served:
        kept = {
            "packs": {game: _pack(served.server, game, folder) for game in GAME_IDS},
            "campaigns": {game: _campaign(served.server, game, folder) for game in GAME_IDS},
            "bot": _bot(served),
        }
        served.server.stop()
        back_up(served.store.location, folder / "community.db")
    (folder / "community.json").write_text(json.dumps(kept, ensure_ascii=False) + "\n", "utf-8")
