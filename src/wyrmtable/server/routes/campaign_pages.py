"""The HTTP routes that read a campaign. In a list, `after` is the id of the last row that you have."""

import asyncio
from typing import Any

from litestar import Response, Router, get, post
from litestar.params import FromPath, FromQuery

from wyrmtable.campaigns.pages import home
from wyrmtable.campaigns.pages.characters import RosterQuery, RosterReader
from wyrmtable.campaigns.pages.history import HistoryQuery, read_history
from wyrmtable.campaigns.pages.tables import BoardReader, TableQuery
from wyrmtable.campaigns.protocol import (
    CampaignPage,
    CharacterList,
    CharacterPage,
    HistoryPage,
    MemberInfo,
    MemberList,
    RequestList,
    RequestStatus,
    RosterFilter,
    RosterOrder,
    SheetStart,
    SheetTrial,
    SubmissionList,
    TableCard,
    TableList,
)
from wyrmtable.campaigns.writing import Desk
from wyrmtable.engine.projection.offers import Offer
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.openapi import INTERNAL
from wyrmtable.server.routes.context import SEATED, AnyRequest, as_member, store_of
from wyrmtable.server.routes.downloads import attachment
from wyrmtable.storage import campaigns
from wyrmtable.tables.model import Moment


@get("/")
async def view_campaign(request: AnyRequest, campaign: FromPath[str]) -> CampaignPage:
    """The campaign as this member sees it, with the first page of each list."""
    live, reader = await as_member(request, campaign)
    return home.campaign_page(reader, await live.boards())


@get("/members")
async def list_members(
    request: AnyRequest, campaign: FromPath[str], q: FromQuery[str] = "", after: FromQuery[str] = ""
) -> MemberList:
    """Staff first, and then by name. `q` is any part of a name."""
    return home.member_list((await as_member(request, campaign))[1], q, after)


@get("/members/{member:str}")
async def view_member(request: AnyRequest, campaign: FromPath[str], member: FromPath[str]) -> MemberInfo:
    """One member."""
    _, reader = await as_member(request, campaign)
    return home.member_info(reader.campaign.member(member))


@get("/characters")
async def list_characters(
    request: AnyRequest,
    campaign: FromPath[str],
    q: FromQuery[str] = "",
    after: FromQuery[str] = "",
    filter: FromQuery[RosterFilter | None] = None,
    order: FromQuery[RosterOrder] = "name",
    group: FromQuery[str | None] = None,
    member: FromQuery[str | None] = None,
) -> CharacterList:
    """The roster. `q` is any part of a name."""
    _, reader = await as_member(request, campaign)
    return RosterReader(reader).search(
        RosterQuery(q=q, after=after, filter=filter, order=order, group=group, member=member)
    )


@get("/characters/{character:str}", media_type="application/json")
async def campaign_character_file(
    request: AnyRequest, campaign: FromPath[str], character: FromPath[str]
) -> Response[Any]:
    """The character's file, as it is today. One who is at a table is as they were lent."""
    _, reader = await as_member(request, campaign)
    file = RosterReader(reader).file(character)
    return Response(file, headers=attachment(f"wyrmtable-{reader.campaign.game.id}-{character}.json"))


@get("/characters/{character:str}/page", tags=[INTERNAL])
async def view_character(
    request: AnyRequest, campaign: FromPath[str], character: FromPath[str]
) -> CharacterPage:
    """The character's sheet, its healing, and what this member may do about it."""
    return RosterReader((await as_member(request, campaign))[1]).page(character)


@get("/submissions")
async def list_submissions(
    request: AnyRequest, campaign: FromPath[str], after: FromQuery[str] = ""
) -> SubmissionList:
    """What awaits approval, oldest first. For staff."""
    return RosterReader((await as_member(request, campaign))[1]).queue(after)


@get("/requests")
async def list_requests(
    request: AnyRequest,
    campaign: FromPath[str],
    status: FromQuery[RequestStatus | None] = None,
    after: FromQuery[str] = "",
) -> RequestList:
    """What has been asked of staff. A member gets only their own."""
    return home.request_list((await as_member(request, campaign))[1], status, after)


@get("/tables")
async def list_tables(
    request: AnyRequest,
    campaign: FromPath[str],
    closed: FromQuery[bool | None] = None,
    q: FromQuery[str] = "",
    character: FromQuery[str | None] = None,
    member: FromQuery[str | None] = None,
    after: FromQuery[str] = "",
) -> TableList:
    """Open tables, the longest wait first, and then closed ones. `q` is any part of a title or a name."""
    live, reader = await as_member(request, campaign)
    query = TableQuery(closed=closed, q=q, character=character, member=member, after=after)
    return BoardReader(reader, await live.boards()).search(query)


@get("/tables/{table:str}")
async def view_card(request: AnyRequest, campaign: FromPath[str], table: FromPath[str]) -> TableCard:
    """Who is awaited at one table, and what this member may do about it."""
    live, reader = await as_member(request, campaign)
    return BoardReader(reader, await live.boards()).card(reader.campaign.table(table))


@get("/sheet", tags=[INTERNAL])
async def start_sheet(request: AnyRequest, campaign: FromPath[str]) -> SheetStart:
    """What a form for a new character starts from."""
    _, reader = await as_member(request, campaign)
    return Desk(reader.campaign, Moment(reader.now), as_staff=False).start(reader)


@post("/sheet", status_code=200, opt=guarded("command"), tags=[INTERNAL])
async def try_sheet(request: AnyRequest, campaign: FromPath[str], data: SheetTrial) -> Offer:
    """What a sheet would come to, or the `reason` that it would be refused. Nothing is changed."""
    return RosterReader((await as_member(request, campaign))[1]).trial(data)


@get("/history")
async def list_history(
    request: AnyRequest,
    campaign: FromPath[str],
    after: FromQuery[str] = "",
    before: FromQuery[str] = "",
    character: FromQuery[str | None] = None,
    member: FromQuery[str | None] = None,
    table: FromQuery[str | None] = None,
    q: FromQuery[str] = "",
) -> HistoryPage:
    """A page, oldest first: the first entries `after` an id, or the last `before` one, or before `end`."""
    _, reader = await as_member(request, campaign)
    query = HistoryQuery(after=after, before=before, character=character, member=member, table=table, q=q)
    low, high = query.span(reader.campaign.settings.last_entry)
    notes = campaigns.notes(store_of(request), campaign, query, low, high)
    return await asyncio.to_thread(read_history, reader, notes, q)


CAMPAIGN_PAGE_ROUTES = Router(
    "/api/campaigns/{campaign:str}",
    tags=["Campaigns"],
    security=SEATED,
    route_handlers=[
        view_campaign,
        list_members,
        view_member,
        list_characters,
        campaign_character_file,
        view_character,
        list_submissions,
        list_requests,
        list_tables,
        view_card,
        start_sheet,
        try_sheet,
        list_history,
    ],
)
