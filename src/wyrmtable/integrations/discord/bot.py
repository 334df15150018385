"""The bot's life inside a server. Whatever becomes of it, the server runs on."""

import asyncio
import logging
from contextlib import suppress

import hikari
from litestar.datastructures import State

from wyrmtable.integrations.discord import interactions
from wyrmtable.integrations.discord.gateway import Gateway, Refused, WrongToken, first_to_end
from wyrmtable.integrations.discord.lease import Lease, LeaseLost
from wyrmtable.integrations.discord.pacing import backoff, separate_new_buckets
from wyrmtable.integrations.discord.rest import PacedRest, open_rest
from wyrmtable.integrations.discord.threads import Threads
from wyrmtable.integrations.discord.troubles import PERMISSIONS
from wyrmtable.integrations.discord.verdicts import Verdicts
from wyrmtable.server.settings import DiscordAccess

_STANDBY_SECONDS = 1.0
_RESTART_SECONDS = 30.0

_logger = logging.getLogger(__name__)
# It logs the addresses of requests, which hold interactions' tokens, and at one level the bot's own.
logging.getLogger("hikari").setLevel(logging.CRITICAL + 1)
separate_new_buckets()


class Bot:
    def __init__(self, server: State, access: DiscordAccess) -> None:
        self.server = server
        self.trouble = ""
        """What keeps the bot as a whole from working, in words for the operator and for staff."""
        self.threads = Threads(server.cache)
        self.verdicts = Verdicts(server.cache)
        self._access = access
        self._lease = Lease(server.cache.store)
        self._user: asyncio.Future[hikari.ShardReadyEvent] = asyncio.get_running_loop().create_future()
        self._interactions = interactions.Interactions(self)
        self._task = asyncio.create_task(self._run())

    @property
    def link(self) -> str:
        """What adds the bot to a Discord server. It is empty if the token is not shaped like one."""
        with suppress(ValueError):
            application = hikari.applications.get_token_id(self._access.token)
            if self._user.done():
                application = self._user.result().application_id
            asked = f"scope=bot+applications.commands&permissions={sum(PERMISSIONS)}"
            return f"https://discord.com/oauth2/authorize?client_id={application}&{asked}"
        return ""

    async def close(self) -> None:
        await self.threads.finish_rounds()
        self._task.cancel()
        await asyncio.wait([self._task], timeout=3)

    async def _run(self) -> None:
        try:
            while True:
                await self._wait_for_lease()
                try:
                    await first_to_end(self._lease.keep(), self._serve())
                except LeaseLost:
                    continue
                except Refused as refusal:
                    self._report(f"The Discord bot is off: {refusal} Play on the page goes on.")
                    return
                except Exception:
                    _logger.exception("The Discord bot failed, and will start again")
                    await self._lease.release()
                    await asyncio.sleep(_RESTART_SECONDS)
        finally:
            await self._lease.release()

    async def _wait_for_lease(self) -> None:
        if not await self._lease.take():
            print("Another server runs the Discord bot. This one takes over if that stops.", flush=True)
            while not await self._lease.take():
                await asyncio.sleep(_STANDBY_SECONDS)

    async def _serve(self) -> None:
        self._user = asyncio.get_running_loop().create_future()
        gateway = Gateway(self._access, self._logged_in, self._answer, self._report)
        await first_to_end(gateway.run(), self._speak())

    async def _speak(self) -> None:
        """Once it has begun, this needs no Gateway, so the story goes on while that is down."""
        ready = await asyncio.shield(self._user)
        async with open_rest(self._access, ready.my_user.id, self._lease) as api:
            try:
                await first_to_end(
                    self._register(api, ready.application_id), self.threads.run(api), self.verdicts.run(api)
                )
            except hikari.UnauthorizedError:
                raise WrongToken from None

    async def _register(self, api: PacedRest, application: hikari.Snowflake) -> None:
        failures = 0
        while True:
            try:
                async with api.turn() as rest:
                    await rest.set_application_commands(application, interactions.commands())
                break
            except hikari.UnauthorizedError:
                raise
            except (hikari.HikariError, OSError):
                failures += 1
                self._report("Discord has not yet taken the bot’s commands. The bot keeps trying.")
                await asyncio.sleep(backoff(failures, 300))
        self.trouble = ""
        print(f"The Discord bot is online. To add it to a server, open {self.link}", flush=True)
        await asyncio.Future()

    def _logged_in(self, event: hikari.ShardReadyEvent) -> None:
        self.trouble = ""
        if not self._user.done():
            self._user.set_result(event)

    async def _answer(self, event: hikari.InteractionCreateEvent) -> None:
        try:
            await self._interactions.answer(event.interaction)
        except hikari.HikariError as error:
            # Its own words would quote the interaction's token.
            _logger.warning("Discord did not take a reply (%s)", getattr(error, "code", type(error).__name__))
        except Exception:
            _logger.exception("The Discord bot failed to answer someone")

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            _logger.error("%s", trouble)
