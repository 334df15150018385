"""A stand-in for Discord's REST API and Gateway, on loopback, in a thread of its own.

It refuses what Discord would. Where the bot is to blame, the next `wait` and the end of
`running_stand_in` raise `BrokenRule`.
"""

import asyncio
import base64
import math
import secrets
import threading
import time
from contextlib import contextmanager

from aiohttp import web

from tests.support.discord.faults import BrokenRule
from tests.support.discord.gateway import Gateway
from tests.support.discord.people import Person
from tests.support.discord.rates import Rates
from tests.support.discord.rest import PREFIX, Rest
from tests.support.discord.spec import given_spec
from tests.support.discord.world import Guild, User
from tests.support.fence import raise_fence

DISCORD_EPOCH = 1_420_070_400


class Clock:
    """Runs as real time does, and can be put forward."""

    def __init__(self):
        self._origin, self.advanced = time.time() - time.monotonic(), 0.0

    def now(self):
        return self._origin + time.monotonic() + self.advanced

    def advance(self, seconds=0, *, minutes=0, hours=0):
        self.advanced += seconds + 60 * (minutes + 60 * hours)


class StandIn:
    def __init__(self):
        self.changed = threading.Condition()
        self.clock, self.spec, self.origin = Clock(), given_spec(), None
        self.users, self.guilds, self.channels = {}, {}, {}
        self.commands, self.interactions, self.nonces, self._files = {}, {}, {}, {}
        self.requests, self.broken, self.watchers = [], [], []
        self._last_id = 0
        self.bot = User(self, "Wyrmtable")
        self.token = self.wrong_token()
        self.rates, self.gateway, self._rest = Rates(self.clock), Gateway(self), Rest(self)
        self.latency = 0.0
        """Seconds that each request takes to arrive."""
        self.old_edits_left, self.old_edit_status = 3, 429
        """Of messages over an hour old. Discord publishes neither the number nor the status, 429 or 400."""
        self.blocked_word = None
        """What the server's automatic moderation refuses."""

    @property
    def api(self):
        return self.origin + PREFIX

    @property
    def gateway_url(self):
        return self.origin.replace("http", "ws", 1) + "/gateway"

    @property
    def environment(self):
        """What points `wyrmtable serve` here."""
        return {"WYRMTABLE_DISCORD_TOKEN": self.token, "WYRMTABLE_DISCORD_API": self.api}

    def new_id(self):
        with self.changed:
            self._last_id = max(self._last_id + 1, int((self.clock.now() - DISCORD_EPOCH) * 1000) << 22)
            return str(self._last_id)

    def guild(self, name="The Roost"):
        guild = Guild(self, name)
        self.guilds[guild.id] = guild
        return guild

    def person(self, name):
        """Someone in no server, who can only write to the bot directly."""
        return Person(self, name)

    def host_file(self, path, data):
        self._files[path] = data
        return f"{self.origin}/attachments/{path}"

    def sent(self, *names):
        """The requests to the routes of these names."""
        return [request for request in list(self.requests) if request.name in names]

    @contextmanager
    def after_each_request(self, watcher):
        """Calls `watcher` with each request, before the bot has its answer."""
        self.watchers.append(watcher)
        try:
            yield
        finally:
            self.watchers.remove(watcher)

    # Mishaps. Each takes the names of routes, or none for all, and returns what has `hits` and `end()`.

    def fail(self, *names, status=502, times=1, stored=False):
        """With `stored`, the request takes effect and only the answer is an error."""
        return self._rest.mishap(names, times, status=status, stored=stored)

    def outage(self, *names):
        return self.fail(*names, status=503, times=math.inf)

    def rate_limit(self, *names, retry_after):
        return self._rest.mishap(names, 1, status=429, retry_after=retry_after)

    def hang(self, *names, times=math.inf, stored=False):
        """No answer comes until it is ended, and then it is a 504."""
        return self._rest.mishap(names, times, status=504, stored=stored, hang=True)

    def end_mishaps(self):
        for mishap in self._rest.mishaps:
            mishap.end()
        self._rest.spared = set(self.guilds.values())
        self.latency, self.blocked_word = 0.0, None
        self.old_edits_left, self.old_edit_status = 3, 429
        self.gateway.restore()

    def wrong_token(self):
        """One that is well formed, and that Discord does not know."""
        application = base64.b64encode(self.bot.id.encode()).decode().rstrip("=")
        return f"{application}.{secrets.token_urlsafe(4)}.{secrets.token_urlsafe(28)}"

    def reset_token(self):
        self.token = self.wrong_token()
        self.gateway.close(4004)

    # Waiting, and the verdict.

    def broke(self, rule):
        with self.changed:
            self.broken.append(rule)
            self.changed.notify_all()

    def check(self):
        """Raises for the rules that have been broken since it was last called."""
        with self.changed:
            for interaction in self.interactions.values():
                if interaction.overdue and not interaction.excused:
                    interaction.excused = True
                    self.broken.append(f"No first reply came within 3 seconds to {interaction}")
        self._raise_broken()

    def _raise_broken(self):
        with self.changed:
            broken, self.broken = self.broken, []
        if broken:
            raise BrokenRule("\n".join(broken))

    def wait(self, condition, what="the condition", timeout=30):
        """Returns the condition's first true result."""
        deadline = time.monotonic() + timeout
        while True:
            self._raise_broken()
            if result := condition():
                return result
            if time.monotonic() > deadline:
                self.check()
                raise AssertionError(f"Waited in vain for {what}. Last requests: {self.requests[-4:]}")
            with self.changed:
                self.changed.wait(0.02)

    def wait_for_bot(self):
        """Until it is listening, and has registered its commands."""
        self.wait(lambda: self.gateway.connected and self.commands, "the bot to log in")

    async def _serve(self, started):
        app = web.Application(client_max_size=32 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/attachments/{path:.*}", self._download)
        self._rest.add_to(app)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.origin = f"http://127.0.0.1:{runner.addresses[0][1]}"
        loop, stopping = asyncio.get_running_loop(), asyncio.Event()
        self._stop = lambda: loop.call_soon_threadsafe(stopping.set)
        started.set()
        await stopping.wait()
        self.gateway.close(None)
        await runner.cleanup()

    async def _download(self, request):
        return web.Response(body=self._files[request.match_info["path"]])


@contextmanager
def running_stand_in():
    raise_fence()
    discord, started = StandIn(), threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(discord._serve(started)), daemon=True)
    thread.start()
    assert started.wait(30), "The stand-in did not start"
    try:
        yield discord
        discord.check()
    finally:
        discord._stop()
        thread.join(10)
