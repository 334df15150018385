"""The HTTP routes that make and change campaigns. Each handler's docstring describes it in OpenAPI."""

import time
from functools import partial

from litestar import Router, delete, post
from litestar.params import FromPath

from wyrmtable.campaigns import founding, opening
from wyrmtable.campaigns.actions.submissions import Submit
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.model import Member
from wyrmtable.campaigns.protocol import (
    CampaignCommand,
    CampaignInvitation,
    CampaignMade,
    CampaignPreview,
    CampaignReceipt,
    MemberMade,
    NewCampaign,
    NewCampaignTable,
    NewMember,
    TableOpened,
)
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.live.campaign import LiveCampaign
from wyrmtable.server.routes.campaign_layouts import layout_for
from wyrmtable.server.routes.context import (
    SEATED,
    AnyRequest,
    as_member,
    campaigns_of,
    token_of,
    workers_of,
)
from wyrmtable.server.routes.repeats import Making, new_token, once
from wyrmtable.server.workers.files import check_character
from wyrmtable.tables.model import Moment


def made(live: LiveCampaign, token: str) -> CampaignMade:
    return CampaignMade(live.campaign.id, token, live.campaign.settings.invite)


async def campaign_once(request: AnyRequest, add: Making[object]) -> CampaignMade:
    async def make(campaign_id: str, token: str) -> CampaignMade:
        await add(campaign_id, token)
        return await recall(campaign_id, token)

    async def recall(campaign_id: str, token: str) -> CampaignMade:
        live = await campaigns_of(request).open(campaign_id)
        live.reader(token).must_own("ask for it again")
        return made(live, token)

    return await once(request, "campaign", make, recall)


@post("/campaigns", opt=guarded("keyed", "new table", "idempotent"))
async def create_campaign(request: AnyRequest, data: NewCampaign) -> CampaignMade:
    """Start a campaign. Its maker is its owner."""

    async def add(campaign_id: str, token: str) -> None:
        await campaigns_of(request).add(founding.create(data, token, Moment(time.time()), campaign_id))

    return await campaign_once(request, add)


@post("/tables/{table:str}/campaign", security=SEATED, opt=guarded("command"))
async def play_on(request: AnyRequest, table: FromPath[str]) -> CampaignMade:
    """Make a campaign of a table, for its owner. The seats' tokens go on working, as members'."""
    token = token_of(request)
    return made(await campaigns_of(request).from_table(table, token), token)


@post("/campaigns/{campaign:str}/preview", status_code=200)
async def preview_campaign(
    request: AnyRequest, campaign: FromPath[str], data: CampaignInvitation
) -> CampaignPreview:
    """What an invitation leads to."""
    found = (await campaigns_of(request).open(campaign)).campaign
    founding.check_invite(found, data.invite)
    return CampaignPreview(found.game.id, found.settings.title, founding.namesake(found, data.name))


@post("/campaigns/{campaign:str}/members", opt=guarded("command", "idempotent"))
async def join_campaign(request: AnyRequest, campaign: FromPath[str], data: NewMember) -> MemberMade:
    """Become a member. The token opens the campaign and each of its tables."""
    live, token = await campaigns_of(request).open(campaign), new_token(request)

    def join(draft: CampaignDraft) -> Member:
        founding.check_invite(draft.campaign, data.invite)
        return founding.join(draft, data.name, token)

    return MemberMade((await live.give_token(None, token, join)).id, token)


@post(
    "/campaigns/{campaign:str}/members/{member:str}/token",
    security=SEATED,
    opt=guarded("command", "idempotent"),
)
async def replace_link(request: AnyRequest, campaign: FromPath[str], member: FromPath[str]) -> MemberMade:
    """Replace your own token, or as the owner anyone's."""
    live, token = await campaigns_of(request).open(campaign), new_token(request)
    await live.give_token(
        token_of(request), token, partial(founding.replace_link, member_id=member, token=token)
    )
    return MemberMade(member, token)


@post("/campaigns/{campaign:str}/commands", status_code=200, security=SEATED, opt=guarded("command"))
async def command_campaign(
    request: AnyRequest, campaign: FromPath[str], data: CampaignCommand
) -> CampaignReceipt:
    """Act. The reply comes once the command is on disk. It is idempotent: an `id` acts only once."""
    live, _ = await as_member(request, campaign)
    if data.action == Submit.ID:
        await check_character(workers_of(request), live.campaign.game.id, data.args.get("file"))
    return await live.command(token_of(request), data)


@post("/campaigns/{campaign:str}/tables", security=SEATED, opt=guarded("command", "new table"))
async def open_table(request: AnyRequest, campaign: FromPath[str], data: NewCampaignTable) -> TableOpened:
    """Open a table that borrows these characters. It is idempotent: an `id` opens only one."""
    live, reader = await as_member(request, campaign)
    work = partial(opening.open_table, plan=data, layout=await layout_for(request, reader, data))
    return TableOpened((await live.change_once(token_of(request), f"table {data.id}", work)).table)


@delete("/campaigns/{campaign:str}", security=SEATED)
async def delete_campaign(request: AnyRequest, campaign: FromPath[str]) -> None:
    """Delete the campaign and all its tables, for everyone and for good. For its owner."""
    await (await campaigns_of(request).open(campaign)).delete(token_of(request))


CAMPAIGN_ROUTES = Router(
    "/api",
    tags=["Campaigns"],
    route_handlers=[
        create_campaign,
        play_on,
        preview_campaign,
        join_campaign,
        replace_link,
        command_campaign,
        open_table,
        delete_campaign,
    ],
)
