"""The HTTP routes that need no table."""

from functools import cache

import msgspec
import segno
from litestar import Router, get, post
from litestar.datastructures import State
from litestar.params import FromPath, FromQuery
from markdown_it import MarkdownIt

from wyrmtable import __version__
from wyrmtable.engine.about import about_game, guide
from wyrmtable.engine.characters.claiming import actions_of
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.schema.fields import fields_of
from wyrmtable.games import GAME_IDS, find_game
from wyrmtable.server.limits.guard import guarded
from wyrmtable.tables.protocol import (
    ActionInfo,
    GameInfo,
    GameSummary,
    Guide,
    QrCode,
    QrText,
    ServerInfo,
    SheetInfo,
)


@get("/games")
async def list_games() -> list[GameInfo]:
    """Every game, with its rulings and the schemas of its actions."""
    return [_describe(find_game(game_id)) for game_id in GAME_IDS]


@get("/catalogue")
async def catalogue() -> list[GameSummary]:
    """Every game's title and credits, without its rulings and actions."""
    return [_summarise(find_game(game_id)) for game_id in GAME_IDS]


@get("/games/{game:str}")
async def one_game(game: FromPath[str], schemas: FromQuery[bool] = True) -> GameInfo:
    """One game, with its rulings and the schemas of its actions. The page has no use for the schemas."""
    return _describe(find_game(game), schemas)


@get("/games/{game:str}/guide")
async def game_guide(game: FromPath[str]) -> Guide:
    """How to play, as HTML."""
    return Guide(rendered(guide(find_game(game))))


@get("/server")
async def server_info(state: State) -> ServerInfo:
    """The version, the address that links should use if it is known, and whether a key is needed."""
    return ServerInfo(__version__, state.public_url, state.guard.key is not None, state.get("other_urls", []))


@post("/qr", status_code=200, sync_to_thread=True, opt=guarded("file"))
def qr_code(data: QrText) -> QrCode:
    """A QR code as rows of 0 and 1, with no border. Links hold secrets, so the text goes in the body."""
    return QrCode(["".join(map(str, row)) for row in segno.make_qr(data.text).matrix])


@cache
def rendered(markdown: str) -> str:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(markdown)
    for token in tokens:
        # A column's alignment comes as an inline style, which the page's security policy refuses.
        token.attrs.pop("style", None)
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html


def _summarise(game: AnyGame) -> GameSummary:
    about = about_game(game)
    return GameSummary(
        id=game.id,
        title=about.title,
        tagline=about.tagline,
        players=about.players,
        referee=about.referee,
        character=about.character,
        credits=about.credits,
    )


@cache
def _describe(game: AnyGame, schemas: bool = True) -> GameInfo:
    return GameInfo(
        **msgspec.structs.asdict(_summarise(game)),
        rulings=about_game(game).rulings,
        settings=list(fields_of(game.rulings)),
        actions=[
            ActionInfo(
                kind.ID,
                kind.LABEL,
                list(fields_of(kind)),
                msgspec.json.schema(kind) if schemas else {},
                kind.PANEL,
            )
            for kind in actions_of(game).values()
        ],
        sheet=SheetInfo(
            list(fields_of(game.characters.sheet)),
            game.characters.chosen_fields,
            game.characters.reserved_fields,
            game.characters.card.details(),
        ),
        has_sides=game.lending is not None and game.lending.has_sides,
    )


REFERENCE_ROUTES = Router(
    "/api",
    tags=["Reference"],
    route_handlers=[catalogue, list_games, one_game, game_guide, server_info, qr_code],
)
