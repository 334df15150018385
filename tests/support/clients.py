"""People at a running server, by HTTP and by WebSocket."""

import json
import time
import uuid
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

HTTP = httpx.Client(trust_env=False, timeout=30, headers={"Connection": "close"})


def ok(response):
    assert response.is_success, response.text
    return response.json()


def eventually(look, seconds=30):
    """Polls `look` until it returns something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


def all_routes(server):
    """Each method and path, from the server's own description."""
    paths = ok(HTTP.get(f"{server.url}/api/schema/openapi.json"))["paths"]
    return [(method.upper(), path) for path, methods in paths.items() for method in methods]


def new_table(server, name="Ada", **options):
    """As the page makes one."""
    body = {"game": "why-dragon", "name": name, "edition": 2, **options}
    made = ok(HTTP.post(f"{server.url}/api/tables", json=body))
    return Guest(server.url, made["table"], made["token"])


class Bearer:
    """Sends requests about one table, campaign or pack, with a token."""

    def get(self, path="", **params):
        return HTTP.get(self.url + path, params=params, headers=self.headers)

    def post(self, path, body=None):
        return HTTP.post(self.url + path, json=body, headers=self.headers)

    def delete(self):
        return HTTP.delete(self.url, headers=self.headers)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}


class Guest(Bearer):
    def __init__(self, base, table, token):
        self.base, self.table, self.token = base, table, token
        self.url = f"{base}/api/tables/{table}"

    def at(self, server):
        """The same seat, through another server."""
        return Guest(server.url, self.table, self.token)

    def snapshot(self):
        """Without the time, so that two can be compared."""
        return {key: value for key, value in ok(self.get()).items() if key != "now"}

    @property
    def seat(self):
        return self.snapshot()["you"]["seat"]

    def texts(self):
        return [line["text"] for line in self.snapshot()["log"]]

    def offer(self, action):
        return next(offer for offer in self.snapshot()["offers"] if offer["action"] == action)

    def send(self, action, /, *, id=None, dice=None, **args):
        return self.post("/commands", command(action, id=id, dice=dice, **args))

    def act(self, action, /, **args):
        return ok(self.send(action, **args))["seq"]

    def take(self, action, /, **args):
        return self.act(action, **self.offer(action)["defaults"] | args)

    def invite(self, name, role="player"):
        seat = ok(self.post("/seats", {"invite": ok(self.get("/invites"))[role], "name": name}))
        return Guest(self.base, self.table, seat["token"])

    @contextmanager
    def live(self, after=0):
        with connect(f"ws{self.url.removeprefix('http')}/live", proxy=None, max_queue=None) as socket:
            line = Line(socket)
            line.send({"token": self.token, "after": after})
            line.first = line.next()
            yield line


def command(action, /, *, id=None, dice=None, **args):
    return {"id": id or uuid.uuid4().hex, "action": action, "args": args, "dice": dice}


class Line:
    def __init__(self, socket):
        self.socket = socket
        self.heard = []

    def send(self, message):
        self.socket.send(json.dumps(message))

    def next(self):
        self.heard.append(json.loads(self.socket.recv(timeout=30)))
        return self.heard[-1]

    def until(self, wanted):
        while not wanted(message := self.next()):
            pass
        return message

    def drain(self):
        """Reads all that the server has sent so far."""
        self.send({"type": "ping"})
        self.until(lambda message: message["type"] == "pong")

    @property
    def updates(self):
        return [message for message in self.heard if message["type"] == "update"]

    @property
    def log(self):
        return [line for update in self.updates for line in update["log"]]


def open_miss(dm):
    """Two players, the first of whom has just missed, with the second free to react."""
    bryn, cai = dm.invite("Bryn"), dm.invite("Cai")
    dm.take("choose_dragon")
    for player in (bryn, cai):
        player.take("take_hunter")
    bryn.take("face_fury", dice=[1, 2])
    return bryn, cai
