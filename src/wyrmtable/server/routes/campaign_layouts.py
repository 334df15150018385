"""What a campaign's new table is laid out from, and the HTTP routes that show staff their choices."""

from functools import partial

from litestar import Router, post
from litestar.params import FromPath

from wyrmtable.campaigns import layouts
from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.layouts import Layout
from wyrmtable.campaigns.protocol import PackChoices, ScenarioTrial, TablePlan
from wyrmtable.engine.packs.model import Pack
from wyrmtable.engine.schema.controls import Control, controls_around_party
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Forbidden, Malformed
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.openapi import INTERNAL
from wyrmtable.server.routes.context import SEATED, AnyRequest, as_member, cache_of, workers_of
from wyrmtable.server.routes.pack_access import named_pack, plan_of
from wyrmtable.tables.model import Table


async def layout_for(request: AnyRequest, reader: Reader, plan: TablePlan) -> Layout | None:
    """None leaves it to the game."""
    if plan.scenario is None and not plan.layout and not plan.pack:
        return None
    reader.must_be_staff("lay out a scenario")
    if plan.pack and plan.scenario is not None:
        raise Malformed("Give a pack or a scenario, and not both.")
    game, rulings = reader.campaign.game.id, reader.campaign.settings.rulings
    if plan.scenario is None and (pack := await _pack(request, reader, plan)):
        job = partial(layouts.layout_of_pack, game, rulings, pack, plan.layout)
    else:
        job = partial(layouts.read_layout, game, rulings, plan.scenario, plan.layout)
    return await workers_of(request).run(job, "The scenario")


@post("/scenario", status_code=200, opt=guarded("command"), tags=[INTERNAL])
async def try_scenario(request: AnyRequest, campaign: FromPath[str], data: ScenarioTrial) -> list[Control]:
    """What can be set in a new table's `layout`, once it holds these values. Nothing is changed."""
    _, reader = await as_member(request, campaign)
    game, pack = reader.campaign.game, await _pack(request, reader, data)
    if pack is None:
        scenario = read(game.scenario, data.layout, "The scenario")
        return controls_around_party(scenario, game.rulings(), game.packs.ready_made)
    plan = layouts.plan_in_campaign(game, reader.campaign.settings.rulings, pack, data.layout)
    return controls_around_party(plan.scenario, plan.rulings, pack)


@post("/openings", status_code=200, opt=guarded("command"), tags=[INTERNAL])
async def list_openings(request: AnyRequest, campaign: FromPath[str], data: ScenarioTrial) -> PackChoices:
    """The pack that a new table would have, and what it can begin with. For staff. Nothing is changed."""
    _, reader = await as_member(request, campaign)
    reader.must_be_staff("lay out a scenario")
    earlier = await _earlier(request, reader, data)
    if earlier and earlier.pack and layouts.why_pack_is_secret(reader, earlier):
        return PackChoices(earlier.pack.title)
    pack = await _pack(request, reader, data)
    return PackChoices(pack.title, reader.campaign.game.packs.openings(pack)) if pack else PackChoices()


async def _earlier(request: AnyRequest, reader: Reader, asked: TablePlan | ScenarioTrial) -> Table | None:
    """The table whose pack would be inherited."""
    if asked.follows is None or asked.pack is not None:
        return None
    return (await cache_of(request).open(reader.campaign.table(asked.follows).id)).table


async def _pack(request: AnyRequest, reader: Reader, asked: TablePlan | ScenarioTrial) -> Pack | None:
    if asked.pack:
        reader.must_be_staff("lay out a scenario")
        found = await named_pack(request, asked.pack, asked.pack_token, reader.campaign.game)
        return (await plan_of(request, found, {}, {})).pack
    earlier = await _earlier(request, reader, asked)
    if earlier and earlier.pack and (reason := layouts.why_pack_is_secret(reader, earlier)):
        raise Forbidden(reason)
    return earlier.pack if earlier else None


CAMPAIGN_LAYOUT_ROUTES = Router(
    "/api/campaigns/{campaign:str}",
    tags=["Campaigns"],
    security=SEATED,
    route_handlers=[try_scenario, list_openings],
)
