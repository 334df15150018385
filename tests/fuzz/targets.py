"""For every operation, a request that it accepts: real ids, the right token, and a sound body."""

import uuid
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tests.support import pictures
from tests.support.campaign_files import exported
from tests.support.campaigns import new_campaign
from tests.support.clients import HTTP, new_table, ok
from tests.support.packs import named, new_pack
from tests.support.vtt import vtt
from wyrmtable.games import find_game

SPENDS = {
    "DELETE /api/tables/{table}",
    "DELETE /api/campaigns/{campaign}",
    "DELETE /api/packs/{pack}",
    "POST /api/tables/{table}/campaign",
    "POST /api/tables/{table}/invites",
    "POST /api/tables/{table}/discord",
    "POST /api/tables/{table}/map",
    "POST /api/packs/{pack}/links",
    "POST /api/packs/{pack}/draft",
    "POST /api/campaigns/{campaign}/tables",
}
"""Each of these may leave its object unfit for the next request, so it gets a spare one."""


@dataclass
class Target:
    token: str = ""
    path: dict[str, Any] = field(default_factory=dict)
    body: Any = None
    filters: dict[str, str] = field(default_factory=dict)
    """Real values for a query's parameters."""


def suits(game, label):
    if label.endswith("/map"):
        return bool(find_game(game).packs.map_sides)
    return "/roster" not in label or find_game(game).roster is not None


class World:
    """A table, a campaign and a pack of one game, each made when it is first wanted."""

    def __init__(self, server, game, webhook):
        self.server, self.game, self.webhook = server, game, webhook
        self._ready_made = list(find_game(game).characters.ready_made)

    def target(self, label):
        method, path = label.split()
        if label in SPENDS:
            self = World(self.server, self.game, self.webhook)
        ids = {
            name: getattr(self, f"_{name}")(path)
            for name in (part[1:-1] for part in path.split("/") if part.startswith("{"))
        }
        family = next(iter(ids), "game")
        token = "" if family == "game" else self._holder(path).token
        if method == "GET" and family == "campaign":
            filters = {"member": self.member, "character": self.party[0], "table": self.borrower}
            return Target(token, ids, filters=filters)
        return Target(token, ids, self._body(path) if method == "POST" else None)

    def _holder(self, path):
        return getattr(self, {"tables": "dm", "campaigns": "staff", "packs": "writer"}[path.split("/")[2]])

    @cached_property
    def dm(self):
        return new_table(self.server, game=self.game, quickstart=True)

    @cached_property
    def staff(self):
        return new_campaign(self.server, self.game, approval=False)

    @cached_property
    def writer(self):
        return new_pack(self.server, self.game, ready_made=True)

    @cached_property
    def player(self):
        return self.dm.invite("Bryn").seat

    @cached_property
    def member(self):
        return self.staff.invite("Bryn").id

    @cached_property
    def party(self):
        return [
            self.staff.act("submit", ready_made=name, keep="staff")["character"]
            for name in self._ready_made[:2]
        ]

    @cached_property
    def borrower(self):
        return self.staff.open(*self.party)

    @cached_property
    def traveller(self):
        if not ok(self.dm.get("/characters"))["characters"]:
            player = self.dm.invite("Cai")
            offer = next(one for one in player.snapshot()["offers"] if one["action"].startswith("take_"))
            player.act(offer["action"], **offer["defaults"])
        return ok(self.dm.get("/characters"))["characters"][0]["id"]

    @cached_property
    def handout(self):
        return self.dm.act("show_handout", title="A letter", text="Come **alone**.")

    @cached_property
    def images(self):
        return {holder.url: pictures.upload(holder) for holder in (self.dm, self.staff, self.writer)}

    # The value of each path parameter.

    def _game(self, _):
        return self.game

    def _table(self, path):
        return self.borrower if "{campaign}" in path else self.dm.table

    def _seat(self, _):
        return self.player

    def _handout(self, _):
        return self.handout

    def _campaign(self, _):
        return self.staff.campaign

    def _member(self, _):
        return self.member

    def _character(self, path):
        return self.party[0] if "{campaign}" in path else self.traveller

    def _pack(self, _):
        return self.writer.pack

    def _image(self, path):
        return self.images[self._holder(path).url]

    def _reference(self, path):
        return HTTP.get(f"{self.server.url}/api/{path}")

    def _sheet(self):
        return self.staff.character(self.party[0])["sheet"]

    def _body(self, path):
        game, fresh = {"game": self.game}, {"id": uuid.uuid4().hex}
        match path.split("/")[2:]:
            case ["tables"] | ["campaigns"]:
                return game | {"name": "Ada"}
            case ["packs"] | ["lab", "controls" | "files" | "stories"]:
                return game
            case ["tables", "import"]:
                return ok(self.dm.get("/export"))
            case ["campaigns", "import"]:
                return exported(self.staff)
            case ["packs", "import"]:
                return self.writer.get("/file").content
            case ["qr" | "markdown"]:
                return {"text": "Here be *dragons*"}
            case ["lab", "odds"]:
                return {"game": "dice", "question": "2d6"}
            case ["lab", "scenarios"]:
                return ok(self._reference(f"lab/games/{self.game}"))["example"].encode()
            case ["lab", "simulations"]:
                return game | {"runs": 1}
            case [_, _, "forecast" | "simulations"]:
                return {"runs": 1}
            case [_, _, "images"]:
                return pictures.png()
            case [_, _, "map"]:
                return vtt()
            case [_, _, "roster", *_]:
                return self._reference(f"games/{self.game}/roster-template").content
            case ["tables", _, "preview"]:
                return {"invite": ok(self.dm.get("/invites"))["player"]}
            case ["tables", _, "seats"]:
                return {"invite": ok(self.dm.get("/invites"))["spectator"], "name": fresh["id"][:8]}
            case ["tables", _, "offer"]:
                offer = next(
                    one for one in ok(self.staff.get("/sheet"))["offers"] if "take" not in one["action"]
                )
                return {"action": offer["action"], "args": offer["defaults"]}
            case ["tables", _, "commands"]:
                return fresh | {"action": "roll", "args": {"formula": "2d6"}}
            case ["tables", _, "discord"]:
                return {"url": self.webhook}
            case ["tables", _, "pack"]:
                return {}
            case ["campaigns", _, "preview"]:
                return {"invite": self.staff.page["campaign"]["invite"]}
            case ["campaigns", _, "members"]:
                return {"invite": self.staff.page["campaign"]["invite"], "name": fresh["id"][:8]}
            case ["campaigns", _, "commands"]:
                return fresh | {
                    "action": "submit",
                    "args": {"ready_made": self._ready_made[-1], "keep": "free"},
                }
            case ["campaigns", _, "tables"]:
                return fresh | {"characters": self.party}
            case ["campaigns", _, "sheet"]:
                return {"sheet": self._sheet(), "keep": "staff"}
            case ["campaigns", _, "scenario" | "openings"]:
                return named(self.writer)
            case ["campaigns", _, "discord", "codes"]:
                return {"purpose": "link"}
            case ["packs", _, "draft"]:
                return {"revision": ok(self.writer.get())["revision"], "draft": self.writer.draft}
            case ["packs", _, "links"]:
                return {"link": "play"}
            case ["packs", _, "tables"]:
                return {"name": "Dee"}
        return None
