"""The HTTP routes that take and give the portraits of a campaign's characters."""

from litestar import Response, Router, get, post
from litestar.params import FromPath

from wyrmtable.server.routes.context import AnyRequest, as_member
from wyrmtable.server.routes.pictures import (
    GIVES_PICTURE,
    TAKES_PICTURE,
    PictureMade,
    give_picture,
    take_picture,
)
from wyrmtable.storage.blobs import Owner


@post("/campaigns/{campaign:str}/images", **TAKES_PICTURE)
async def add_campaign_picture(request: AnyRequest, campaign: FromPath[str]) -> PictureMade:
    """Send a portrait's PNG, JPEG or WebP as the body. Only its sender sees it until `set_portrait`."""
    member = (await as_member(request, campaign))[1].member
    owner = Owner("campaign", campaign)
    return await take_picture(request, owner, "portrait", member.id, personal=not member.is_staff)


@get("/campaigns/{campaign:str}/images/{image:str}", **GIVES_PICTURE)
async def read_campaign_picture(
    request: AnyRequest, campaign: FromPath[str], image: FromPath[str]
) -> Response[bytes]:
    """A portrait as WebP. For a member who does not know of its character, there is no such picture."""
    live, reader = await as_member(request, campaign)
    allowed = await live.may_see(reader, image)
    return await give_picture(request, Owner("campaign", campaign), image, allowed=allowed)


CAMPAIGN_PICTURE_ROUTES = Router(
    "/api", tags=["Pictures"], route_handlers=[add_campaign_picture, read_campaign_picture]
)
