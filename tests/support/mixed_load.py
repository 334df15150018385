"""Clients of every kind, who carry on through kills, and afterwards `check` all that they were told."""

import itertools
import json
import random
import threading
import time
import uuid
from collections import Counter
from functools import partial
from types import SimpleNamespace

from sqlalchemy import select

from tests.support import pictures
from tests.support.campaign_files import exported
from tests.support.campaigns import Member, at_table, new_campaign
from tests.support.clients import HTTP, Guest, eventually, new_table, ok
from tests.support.killing import PATIENCE
from tests.support.load import Player, check_nothing_lost_or_doubled, whole_log
from tests.support.pack_files import zipped
from tests.support.packs import Writer, new_pack
from wyrmtable.engine.packs.reading import content_hash
from wyrmtable.games import GAME_IDS, find_game
from wyrmtable.storage import campaigns, packs, schema
from wyrmtable.storage.listing import last_changes

MOVES = tuple(f"{game} action" for game in GAME_IDS)
LOANS = ("table opened", "lent sheet changed", "table closed", "table reopened")
IMPORTS = ("table import", "campaign import", "pack import")
UPLOADS = ("picture", "roster", *IMPORTS, "pack save")
BY_SOCKET = "command by socket"


class Client(threading.Thread):
    def __init__(self, name, server, traffic, rng):
        super().__init__(name=name, daemon=True)
        self.server, self.traffic, self.stopping = server, traffic, threading.Event()
        self.rng = random.Random(rng.random())

    def run(self):
        with self.traffic.watching():
            for number in itertools.count():
                if self.stopping.is_set():
                    return
                self.step(f"{self.name} {number}")

    def read(self, holder, path=""):
        return ok(self.traffic.answered(partial(holder.get, path)))

    def making(self, path, **body):
        """A request that makes something once, however often it is sent."""
        key = {"Idempotency-Key": str(uuid.uuid4())}
        return partial(HTTP.post, f"{self.server.url}/api{path}", headers=key, **body)


class Talker(Player):
    """Sends by socket, as the page does."""

    def __init__(self, name, seat, traffic):
        super().__init__(name, [seat])
        self.traffic, self._sent_before_kill = traffic, False

    def wait_for_server(self):
        self.traffic.count(self.traffic.in_flight, BY_SOCKET, bool(self._pending and self._sent_before_kill))
        self._sent_before_kill = False
        super().wait_for_server()
        self.traffic.playing.wait()

    def _script(self):
        for command in super()._script():
            self._sent_before_kill = self.traffic.playing.is_set()
            yield command

    def run(self):
        with self.traffic.watching():
            super().run()
        self.traffic.count(self.traffic.acknowledged, BY_SOCKET, len(self.acknowledged))
        self.traffic.count(self.traffic.stored_unanswered, BY_SOCKET, self.heard_before_resending)


class Soloist(Client):
    """Takes one game's offers at random, at table after table."""

    def __init__(self, game, *others):
        super().__init__(game, *others)
        self.tables, self.table = [], None

    def step(self, mark):
        table = self.table = self.table or self._begin()
        table.seen = seen = self.read(table.guest)
        assert seen["seq"] >= max(table.told, default=0), f"{table.guest.table} has lost an action."
        offers = [offer for offer in seen["offers"] if offer["enabled"]]
        if seen["ended"] or not offers or len(table.told) >= 60:
            self.table = None
            return
        offer = self.rng.choices(offers, [20 if offer.get("likely") else 1 for offer in offers])[0]
        send, cuts = partial(table.guest.send, offer["action"], id=mark, **offer["defaults"]), []
        reply = self.traffic.answered(send, f"{self.name} action", after_cut=lambda: cuts.append(time.time()))
        if reply.is_success:
            assert ok(reply)["seq"] not in table.told, f"{table.guest.table} gave one seq to two actions."
            table.told[ok(reply)["seq"]] = offer["action"]
            if cuts:
                table.cut_at[ok(reply)["seq"]] = cuts[-1]

    def _begin(self):
        asked = {"game": self.name, "name": "Ada", "edition": 2, "quickstart": True, "solo": True}
        made = ok(self.traffic.answered(self.making("/tables", json=asked)))
        guest = Guest(self.server.url, made["table"], made["token"])
        seen = self.read(guest)
        self.tables.append(SimpleNamespace(guest=guest, first=seen["seq"], seen=seen, told={}, cut_at={}))
        return self.tables[-1]

    def check(self, store):
        for table in self.tables:
            now = table.guest.snapshot()
            entries = list(store.entries(table.guest.table, 0, now["seq"]))
            assert [one.seq for one in entries] == list(range(1, now["seq"] + 1)), "A history has a gap."
            own = [one for one in entries[table.first :] if one.seat == now["you"]["seat"]]
            stored = {one.seq: one.action for one in own}
            odd = sorted(stored.items() ^ table.told.items())
            assert not odd, f"{self.name}: these actions are lost or doubled: {odd}"
            if now["seq"] == table.seen["seq"]:
                assert now["view"] == table.seen["view"], f"{self.name}: a save is not what was shown."
            early = sum(one.at < table.cut_at.pop(one.seq, 0) for one in own)
            self.traffic.count(self.traffic.stored_unanswered, f"{self.name} action", early)


class Realm:
    """A campaign of three characters, so that any two of its tables want the same one."""

    def __init__(self, server, game):
        self.staff = new_campaign(server, game, approval=False)
        names = itertools.islice(find_game(game).characters.ready_made, 3)
        self.characters = [
            self.staff.invite(f"Member {number}").act("submit", ready_made=name)["character"]
            for number, name in enumerate(names)
        ]
        self.parties, self.told, self.names = {}, Counter(), {}

    def check(self, _):
        """Once every table has been told to close."""
        cards = self.staff.all_of("/tables", "tables", closed=True)
        assert not self.staff.page["tables"], "A table is open that was closed, or that nobody opened."
        assert sorted(card["id"] for card in cards) == sorted(self.parties), "A table is lost or doubled."
        for table in self.parties:
            assert self.staff.seat(table).snapshot()["table"]["campaign"]["closed"], "A table is half closed."
        history = self.staff.history()
        noted = Counter((one["action"], one.get("table"), one.get("character")) for one in history)
        lent = {}
        for note in history:
            if note["action"] in ("open_table", "reopen_table") and "character" not in note:
                for character in self.parties[note["table"]]:
                    assert lent.setdefault(character, note["table"]) == note["table"], "One is lent twice."
            elif note["action"] == "result":
                assert lent.pop(note["character"], None) == note["table"], "One came home twice."
        assert not lent, f"These never came home: {lent}"
        for (action, table), times in self.told.items():
            assert noted[action, table, None] == times, f"A {action} is lost or doubled."
        for row in self.staff.roster():
            played = sum(row["id"] in party for party in self.parties.values())
            found = row["table"], row["tally"]["played"], row["name"]
            expected = None, played, self.names.get(row["id"], row["name"])
            assert found == expected, f"A character is {found}, and should be {expected}."


class Host(Client):
    """Opens a table, renames a character there, and closes it. Some it reopens and closes again."""

    def __init__(self, name, realms, *others):
        super().__init__(name, *others)
        self.realms = realms

    def step(self, mark):
        realm = self.rng.choice(self.realms)
        party, cuts = self.rng.sample(realm.characters, 2), []
        send = partial(realm.staff.send_open, *party, id=mark, pace="post")
        reply = self.traffic.answered(send, "table opened", after_cut=lambda: cuts.append(time.time()))
        if reply.status_code == 409 and "another table" in reply.text:
            return
        table = ok(reply)["table"]
        realm.parties[table], realm.told["open_table", table] = party, 1
        if cuts and self.read(realm.staff, f"/tables/{table}")["opened_at"] < cuts[-1]:
            self.traffic.count(self.traffic.stored_unanswered, "table opened")
        self._rename(realm, table, party[0], mark)
        ok(self._turn(realm, table, "close_table", mark))
        # It is refused if the other host has borrowed one of them since.
        if self.rng.random() < 0.4 and self._turn(realm, table, "reopen_table", mark).status_code != 409:
            ok(self._turn(realm, table, "close_table", f"{mark} again"))

    def _rename(self, realm, table, character, name):
        referee = realm.staff.seat(table)
        was, seen = self._row(realm, character)["name"], self.read(referee)
        assert was == realm.names.get(character, was), f"{realm.names[character]} came home as {was}."
        target = at_table(SimpleNamespace(snapshot=lambda: seen), was)
        send = partial(referee.send, "correct", id=name, target=target, field="name", value=name)
        seq = ok(self.traffic.answered(send, "lent sheet changed"))["seq"]
        assert seq == seen["seq"] + 1, "A change to a lent sheet is doubled."
        realm.names[character] = name

    def _turn(self, realm, table, action, mark):
        closing = action == "close_table"
        kind, found = "table closed" if closing else "table reopened", []

        def all_or_none():
            """Looked at before it is resent, which might hide a half."""
            card, seen = self.read(realm.staff, f"/tables/{table}"), self.read(realm.staff.seat(table))
            home = [self._row(realm, one)["table"] != table for one in realm.parties[table]]
            signs = [card["closed"], seen["table"]["campaign"]["closed"], *home]
            assert len(set(signs)) == 1, f"A table is half closed: {signs}"
            found.append(card["closed"] == closing)

        send = partial(realm.staff.send, action, id=f"{action} {mark}", table=table)
        reply = self.traffic.answered(send, kind, after_cut=all_or_none)
        assert reply.is_success or not any(found), f"A {action} that was stored is refused when resent."
        realm.told[action, table] += reply.is_success
        self.traffic.count(self.traffic.stored_unanswered, kind, any(found))
        return reply

    def _row(self, realm, character):
        return self.read(realm.staff, f"/characters/{character}/page")["character"]


class Uploader(Client):
    """Sends each kind of file in turn, and only while `traffic.uploading` is set."""

    def __init__(self, export, *others):
        super().__init__("Uploader", *others)
        self.dm, self.writer = new_table(self.server), new_pack(self.server)
        self.staff = new_campaign(self.server, "reign")
        self.export, self.pack = export, ok(self.writer.get())
        self.images, self.names, self.imports = [], [], {kind: [] for kind in IMPORTS}
        imports = [partial(self._import, kind) for kind in IMPORTS]
        self._turns = itertools.cycle([self._picture, self._roster, *imports, self._save])

    def step(self, mark):
        next(self._turns)(mark)

    def _send(self, send, kind, after_cut=None):
        return self.traffic.answered(send, kind, gate=self.traffic.uploading, after_cut=after_cut)

    def _picture(self, _):
        file = pictures.noise(self.rng.random(), side=48)
        self.images.append(ok(self._send(partial(pictures.send, self.dm, file), "picture"))["image"])

    def _roster(self, mark):
        """It updates by name, so one that is resent adds nobody twice."""
        names, cuts = [f"{mark} {letter}" for letter in "abc"], []
        file = "Name,Fighting\n" + "".join(f"{name},2\n" for name in names)
        send = partial(HTTP.post, f"{self.staff.url}/roster", content=file, headers=self.staff.headers)
        added = ok(self._send(send, "roster", lambda: cuts.append(mark)))["added"]
        assert len(added) == len(names) or (cuts and not added), f"Of {names}, only {added} were new."
        self.traffic.count(self.traffic.stored_unanswered, "roster", not added)
        self.names += names

    def _import(self, kind, _):
        """Sent once more after its answer, since a kill seldom falls between storing and answering."""
        thing = kind.removesuffix(" import")
        send = self.making(f"/{thing}s/import", content=self.export.files[thing])
        made = ok(self._send(send, kind))
        assert ok(self._send(send, None)) == made, f"A {kind} that was resent has another answer."
        holder = {"table": Guest, "campaign": Member, "pack": Writer}[thing]
        self.imports[kind].append(holder(self.server.url, made[thing], made["token"]))
        self.export.told[thing].append(made[thing])

    def _save(self, mark):
        """One that was stored is refused as stale when it is resent, and the writer reads the pack again."""
        body, cuts = {"revision": self.pack["revision"], "draft": self.pack["draft"] | {"title": mark}}, []
        reply = self._send(partial(self.writer.post, "/draft", body), "pack save", lambda: cuts.append(mark))
        if cuts and reply.status_code == 409:
            reply = self._send(self.writer.get, None)
            assert ok(reply)["draft"] == body["draft"], "A pack holds what nobody saved."
            self.traffic.count(self.traffic.stored_unanswered, "pack save")
            self.traffic.count(self.traffic.acknowledged, "pack save")
        assert ok(reply)["revision"] == body["revision"] + 1, "A pack's save is lost or doubled."
        self.pack |= body | {"revision": body["revision"] + 1}

    def check(self, _):
        for image in self.images:
            assert content_hash(pictures.fetch(self.dm, image).content) == image, "A picture is lost."
        on_roster = sorted(row["name"] for row in self.staff.roster())
        assert on_roster == sorted(self.names), "A roster's rows are lost or doubled."
        for guest in self.imports["table import"]:
            assert whole_log(guest)[: len(self.export.log)] == self.export.log, (
                "An import has lost its story."
            )
        for owner in self.imports["campaign import"]:
            (card,) = owner.page["tables"]
            assert owner.seat(card["id"]).get().is_success, "An imported campaign has lost its table."
        for writer in self.imports["pack import"]:
            assert pictures.fetch(writer, writer.draft["cover"]).is_success, "A pack has lost its picture."
        assert ok(self.writer.get()) == self.pack, "A pack's save is lost."


class Export:
    """The files that are imported again and again."""

    TITLE = "Much copied"

    def __init__(self, server):
        dm = new_table(server, quickstart=True, title=self.TITLE)
        for number in range(10):
            dm.act("correct", target="dragon", field="name", value=f"Dragon {number}")
        owner = new_campaign(server, title=self.TITLE)
        owner.open(title="Brought along")
        toml = f'format = 1\ngame = "reign"\ntitle = "{self.TITLE}"\ncover = "cover.png"'
        self.log = whole_log(dm)
        self.files = {
            "table": dm.get("/export").content,
            "campaign": exported(owner),
            "pack": zipped({"pack.toml": toml, "cover.png": pictures.png()}),
        }
        self.told = {"table": [dm.table], "campaign": [owner.campaign], "pack": []}

    def check(self, store):
        """The store has each copy that was acknowledged, and no other."""
        with store.transaction() as connection:
            pack_ids = connection.scalars(select(schema.packs.c.id)).all()
            finished = select(schema.campaigns.c.id).where(schema.campaigns.c.revision > 0)
            campaign_ids = connection.scalars(finished).all()
        titles = {
            "table": {one: store.load(one).setup.title for one in last_changes(store)},
            "campaign": {one: campaigns.load(store, one).settings.title for one in campaign_ids},
            "pack": {one: packs.load(store, one).draft()["title"] for one in pack_ids},
        }
        for thing, told in self.told.items():
            copies = [one for one, title in titles[thing].items() if title == self.TITLE]
            assert sorted(copies) == sorted(told), f"A {thing} import is lost or doubled."
        steps = len(json.loads(self.files["table"])["entries"])
        for copy in self.told["table"]:
            assert len(list(store.entries(copy, 0, steps))) == steps, "An import is half stored."


class Crowd:
    """One of each client, with tables, campaigns and a pack of their own."""

    def __init__(self, server, traffic, rng, export):
        usual = server, traffic, rng
        self._dm = new_table(server, quickstart=True)
        self._talkers = [Talker("DM", self._dm, traffic), Talker("Bryn", self._dm.invite("Bryn"), traffic)]
        realms = [Realm(server, game) for game in GAME_IDS]
        others = [*(Soloist(game, *usual) for game in GAME_IDS), Uploader(export, *usual)]
        self.clients = [*self._talkers, *others, *(Host(name, realms, *usual) for name in ("Hal", "Ivy"))]
        self._checked = [*realms, *others]

    def wait_for_a_correction(self):
        """The check of the sockets' table needs one, and it is the referee's second command."""
        eventually(lambda: len(self._talkers[0].acknowledged) >= 2, PATIENCE)

    def check(self, store):
        check_nothing_lost_or_doubled(self._dm, self._talkers)
        for one in self._checked:
            one.check(store)
