"""What a campaign's new table is laid out from: a scenario or a pack, under the campaign's rulings."""

from typing import Any

import msgspec
from msgspec import Struct

from wyrmtable.campaigns.access import Reader
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.model import Pack
from wyrmtable.formats.scenarios import Plan, plan_for, plan_of_pack, rehearse
from wyrmtable.games import find_game
from wyrmtable.tables.model import Table


class Layout(Struct):
    """A scenario as read."""

    title: str
    rulings: dict[str, Any]
    scenario: Struct
    pack: Pack | None = None


def read_layout(game_id: str, rulings: dict[str, Any], text: str | None, layout: dict[str, Any]) -> Layout:
    """The campaign's rulings win over a file's."""
    plan = plan_for(find_game(game_id), text, rulings, layout, find_game)
    return Layout(plan.title, msgspec.to_builtins(plan.rulings), plan.scenario)


def layout_of_pack(game_id: str, rulings: dict[str, Any], pack: Pack, layout: dict[str, Any]) -> Layout:
    plan = plan_in_campaign(find_game(game_id), rulings, pack, layout)
    rehearse(plan, "The pack")
    return Layout(plan.title, msgspec.to_builtins(plan.rulings), plan.scenario, pack)


def plan_in_campaign(game: AnyGame, rulings: dict[str, Any], pack: Pack, layout: dict[str, Any]) -> Plan:
    """The campaign's rulings win, but where they are the usual, those that are the pack's content stand."""
    usual = msgspec.to_builtins(game.rulings())
    winning = {
        name: value
        for name, value in (usual | rulings).items()
        if name not in game.packs.content_rulings or value != usual[name]
    }
    return plan_of_pack(game, pack, layout, winning)


def why_pack_is_secret(reader: Reader, earlier: Table) -> str | None:
    """Why the reader may not choose from the pack that the next table inherits."""
    if earlier.setup.sealed:
        return "This pack came by a link to play, so it goes on by itself, and nothing can be chosen from it."
    if not reader.is_staff_at(earlier.id):
        return "Only staff who did not play at the last table can choose from its pack."
    return None
