"""A campaign in memory. It changes one step at a time, together with whichever of its tables that touches."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import TypeVar

import msgspec

from wyrmtable.campaigns import commands
from wyrmtable.campaigns.access import Keyring, NoMember, Reader
from wyrmtable.campaigns.actions.portraits import SetPortrait
from wyrmtable.campaigns.draft import CampaignDraft, NotAtHand
from wyrmtable.campaigns.model import Campaign, CampaignChange, Member
from wyrmtable.campaigns.protocol import CampaignCommand, CampaignReceipt
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Unknown
from wyrmtable.server.limits.timeouts import contained_at
from wyrmtable.server.live.pictures import was_sent_by
from wyrmtable.server.live.table import LiveTable
from wyrmtable.storage import Conflict, Store, Writer, campaigns
from wyrmtable.storage.blobs import Owner
from wyrmtable.tables.limits import TableLimits
from wyrmtable.tables.model import Board, Moment, Save
from wyrmtable.tables.pictures import NO_SUCH_PICTURE

T = TypeVar("T")

_MOST_TRIES = 40
_LONGEST_WAIT_SECONDS = 0.1


class Services(msgspec.Struct):
    """What every campaign of one server shares."""

    store: Store
    writer: Writer
    open_table: Callable[[str], Awaitable[LiveTable]]
    members_changed: Callable[["LiveCampaign"], None]
    bounds: TableLimits


class LiveCampaign:
    """A token may be an `AsMember`."""

    def __init__(self, campaign: Campaign, services: Services) -> None:
        self.campaign = campaign
        self.last_used = time.monotonic()
        self._services, self._store = services, services.store
        self._keyring = Keyring()
        self._lock = asyncio.Lock()

    def holder(self, token: str) -> Member | None:
        return self._keyring.holder(self.campaign, token)

    def reader(self, token: str) -> Reader:
        if member := self.holder(token):
            return Reader(self.campaign, member, time.time())
        raise NoMember

    def adopt(self, campaign: Campaign) -> None:
        known = self.campaign
        if campaign.revision > known.revision:
            self.campaign = campaign
            if campaign.members is not known.members:
                self._services.members_changed(self)

    async def catch_up(self) -> None:
        """Takes in what another server, or the command line, has stored."""
        self.adopt(await asyncio.to_thread(campaigns.load, self._store, self.campaign.id, self.campaign))

    async def boards(self) -> dict[str, Board]:
        return await asyncio.to_thread(campaigns.boards_of, self._store, self.campaign.id)

    async def may_see(self, reader: Reader, image: str) -> bool:
        """Whether it is the portrait of someone whom the member knows of, or one that they have sent."""
        if any(one.portrait == image and reader.knows(one) for one in reader.campaign.characters.values()):
            return True
        owner = Owner("campaign", self.campaign.id)
        return await was_sent_by(self._store, owner, image, reader.member.id)

    async def command(self, token: str, command: CampaignCommand) -> CampaignReceipt:
        self._services.bounds.check_text(command.args)
        if command.action == SetPortrait.ID:
            action, reader = read(SetPortrait, command.args, SetPortrait.LABEL), self.reader(token)
            action.check(reader, reader.character(action.character))
            if action.image and not await self.may_see(reader, action.image):
                raise Unknown(NO_SUCH_PICTURE)
        return await self.change_once(token, command.id, partial(commands.perform, command=command))

    async def change_once(
        self, token: str, command_id: str, work: Callable[[CampaignDraft], CampaignReceipt]
    ) -> CampaignReceipt:
        """Idempotent by the member and the id."""

        async def attempt() -> CampaignReceipt:
            member = self.reader(token).member
            find = partial(campaigns.reply_to, self._store, self.campaign.id, member.id, command_id)
            if (reply := await asyncio.to_thread(find)) is not None:
                return msgspec.json.decode(reply, type=CampaignReceipt)
            return await self._attempt(token, work, command_id)

        return await self._persist(attempt)

    async def change(self, token: str | None, work: Callable[[CampaignDraft], T]) -> T:
        """`work` may be run several times, and must do nothing but change its draft. No `token` is nobody."""
        return await self._persist(partial(self._attempt, token, work, None))

    async def give_token(self, by: str | None, token: str, work: Callable[[CampaignDraft], object]) -> Member:
        """As `change`, for work that gives a member `token`. If one has it already, this is a repeat."""

        async def attempt() -> Member:
            if self.holder(token) is None:
                await self._attempt(by, work, None)
            return self.reader(token).member

        return await self._persist(attempt)

    async def delete(self, token: str) -> None:
        async def attempt() -> None:
            self.reader(token).must_own("delete it")
            await self._services.writer.run(partial(campaigns.delete, self._store, self.campaign))

        await self._persist(attempt)

    async def _persist(self, attempt: Callable[[], Awaitable[T]]) -> T:
        async with self._lock:
            for tries in range(1, _MOST_TRIES):
                with suppress(Conflict):
                    return await attempt()
                # Servers that keep colliding must fall out of step.
                await asyncio.sleep(random.uniform(0, min(0.002 * tries**2, _LONGEST_WAIT_SECONDS)))
                await self.catch_up()
            return await attempt()

    async def _attempt(
        self, token: str | None, work: Callable[[CampaignDraft], T], command_id: str | None
    ) -> T:
        campaign, member = self.campaign, None if token is None else self.reader(token).member
        held: dict[str, LiveTable] = {}
        saves: dict[tuple[str, int], Save] = {}

        def run() -> tuple[T, CampaignChange]:
            tables = {table_id: live.table for table_id, live in held.items()}
            draft = CampaignDraft(campaign, member, Moment(time.time()), tables, saves)
            return work(draft), draft.finish()

        async with AsyncExitStack() as holding:
            while True:
                try:
                    result, change = contained_at((live.table for live in held.values()), run)
                    break
                except NotAtHand as needed:
                    for table_id in needed.tables:
                        held[table_id] = await self._open_table(table_id, campaign)
                        await holding.enter_async_context(held[table_id].held())
                    if needed.save:
                        saves[needed.save] = await asyncio.to_thread(self._store.save_at, *needed.save)
                    # A table that is newer than the campaign would disagree with it about what is lent.
                    await self._must_be_current(campaign)
            for one in change.tables:
                self._services.bounds.check(one)
            reply = None
            if member and command_id is not None:
                reply = campaigns.Reply(member.id, command_id, msgspec.json.encode(result))
            await self._services.writer.run(partial(campaigns.commit, self._store, change, reply))
            self.adopt(change.campaign)
            for one in change.tables:
                if one.table.id in held:
                    held[one.table.id].adopt(one)
        for table_id in change.deleted_tables:
            with suppress(Unknown):
                await held[table_id].follow(None)
        return result

    async def _open_table(self, table_id: str, campaign: Campaign) -> LiveTable:
        try:
            return await self._services.open_table(table_id)
        except Unknown:
            await self._must_be_current(campaign)
            raise

    async def _must_be_current(self, campaign: Campaign) -> None:
        if self._store.shared:
            await self.catch_up()
        if self.campaign is not campaign:
            raise Conflict("The campaign changed while that was being done. Try again.")
