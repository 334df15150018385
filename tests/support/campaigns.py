"""A campaign's members at a running server."""

import uuid

from tests.support.clients import HTTP, Bearer, Guest, ok
from wyrmtable.games import find_game

SKILLS = {"fighting": 3, "awareness": 2, "tactics": 2, "stealth": 1}


def new_campaign(server, game="reign", name="Ada", **options):
    made = ok(HTTP.post(f"{server.url}/api/campaigns", json={"game": game, "name": name, **options}))
    return Member(server.url, made["campaign"], made["token"])


def play_on(guest):
    made = ok(guest.post("/campaign"))
    return Member(guest.base, made["campaign"], made["token"])


def refusal(response, status):
    assert response.status_code == status, response.text
    return response.json()["detail"]


class Member(Bearer):
    def __init__(self, base, campaign, token):
        self.base, self.campaign, self.token = base, campaign, token
        self.url = f"{base}/api/campaigns/{campaign}"

    def at(self, server):
        """The same member, through another server."""
        return Member(server.url, self.campaign, self.token)

    def holding(self, token):
        return Member(self.base, self.campaign, token)

    def seat(self, table):
        return Guest(self.base, table, self.token)

    @property
    def page(self):
        return ok(self.get())

    @property
    def id(self):
        return self.page["you"]["id"]

    def send(self, action, /, *, id=None, **args):
        return self.post("/commands", {"id": id or uuid.uuid4().hex, "action": action, "args": args})

    def act(self, action, /, **args):
        return ok(self.send(action, **args))

    def invite(self, name, role=None):
        joined = ok(self.post("/members", {"invite": self.page["campaign"]["invite"], "name": name}))
        if role:
            self.act("set_role", member=joined["member"], role=role)
        return self.holding(joined["token"])

    def send_open(self, *characters, id=None, **plan):
        return self.post("/tables", {"id": id or uuid.uuid4().hex, "characters": list(characters), **plan})

    def open(self, *characters, **plan):
        return ok(self.send_open(*characters, **plan))["table"]

    def character(self, character):
        return ok(self.get(f"/characters/{character}/page"))

    def row(self, character):
        return self.character(character)["character"]

    def card(self, table):
        return ok(self.get(f"/tables/{table}"))

    def all_of(self, path, key, **params):
        """Every page of a list."""
        rows = []
        while True:
            page = ok(self.get(path, **params, after=rows[-1]["id"] if rows else ""))
            rows += page[key]
            if not page["more"]:
                return rows

    def roster(self, **params):
        return self.all_of("/characters", "characters", **params)

    def history(self, **params):
        return self.all_of("/history", "history", **params)


def fighter(member, name, approver=None, **more):
    """A lawful new character for Reign."""
    sheet = SKILLS | {"name": name}
    options = {"veteran": True} | more.pop("options", {})
    character = member.act("submit", sheet=sheet | more.pop("sheet", {}), options=options, **more)[
        "character"
    ]
    if approver:
        approver.act("approve", character=character)
    return character


def hero(member, game="cabour"):
    return member.act("submit", ready_made=next(iter(find_game(game).characters.ready_made)))["character"]


def at_table(guest, name):
    """The id that a character has in the game."""
    return next(one["id"] for one in guest.snapshot()["cast"] if one["name"] == name)


def finish_fight(referee, winner):
    """Staff begin a fight in Reign, and give it to side 1 or 2 before a blow is struck."""
    for _ in range(20):
        seen = referee.snapshot()
        offered = {offer["action"] for offer in seen["offers"] if offer["enabled"]}
        if seen["ended"]:
            return
        if "end_fight" in offered:
            referee.act("end_fight", winner=("first", "second")[winner - 1])
        else:
            referee.act("begin_fight" if "begin_fight" in offered else "move_on")
    raise AssertionError("The fight did not end.")


def play_out(guests, rng, steps=600):
    """Takes offers, mostly the likely ones, until the game ends. Says whether it did."""
    for _ in range(steps):
        snapshots = [(guest, guest.snapshot()) for guest in guests]
        if snapshots[0][1]["ended"]:
            return True
        offers = [(guest, offer) for guest, seen in snapshots for offer in seen["offers"] if offer["enabled"]]
        likely = [pair for pair in offers if pair[1].get("likely")]
        guest, offer = rng.choice(likely if likely and rng.random() < 0.95 else offers)
        guest.send(offer["action"], **offer["defaults"])
    return False
