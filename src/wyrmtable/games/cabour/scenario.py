"""What can be laid out before the encounter."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from wyrmtable.engine import Sheet, Words, about, dealer, freshest
from wyrmtable.engine.schema.controls import Layout, Presentation, Unset
from wyrmtable.errors import Malformed
from wyrmtable.games.cabour.actions.setup import MapSeed, PowerField
from wyrmtable.games.cabour.characters import HEROES
from wyrmtable.games.cabour.forms import HeroSheet, why_not_points
from wyrmtable.games.cabour.pack import CabourPack, pack_of
from wyrmtable.games.cabour.rules.lair import POWERS
from wyrmtable.games.cabour.rules.laying import lay_board, map_key, numbered_site
from wyrmtable.games.cabour.rules.sites import Site
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Play, holds

LARGEST_PARTY = 6
_DEALT_MAPS = 200


class Scenario(Layout):
    map: MapSeed = 0
    party_size: Annotated[int, Meta(ge=1, le=LARGEST_PARTY), about("Ready-made heroes")] = 4
    relic: PowerField | None = None
    relic_text: Annotated[Words, about("A written relic’s power")] = ""
    heroes: Annotated[list[HeroSheet], Meta(max_length=HEROES.most)] = []

    def presentation(self, pack: CabourPack) -> Presentation:
        relic = "Any, at random" if pack.relic.power == "any" else "The pack’s"
        return Presentation(
            applies={"party_size": not self.heroes, "relic_text": self.relic == "written"},
            unset={
                "map": Unset("The pack’s map" if pack.has_own_map else "The ready-made map", near=1),
                "relic": Unset(relic),
            },
            identifiers=("map",),
        )


def lay_out(play: Play, scenario: Scenario) -> None:
    lay_terrain(play, scenario)
    enlist(play, scenario.heroes or list(HEROES.ready_at(play).values())[: scenario.party_size])


def enlist(play: Play, sheets: Iterable[Sheet[Hero]]) -> None:
    for sheet in sheets:
        if reason := why_not_points(sheet.draft(play)):
            raise Malformed(f"“heroes”, {sheet.name}: {reason}")
        HEROES.bring_along(play, sheet)


def lay_terrain(play: Play, scenario: Scenario, site: Site | None = None) -> None:
    """`site` takes the place of the scenario's map."""
    if scenario.relic == "written" and not scenario.relic_text.strip():
        raise Malformed("“relic_text” must say what a written relic does.")
    fight, pack = play.state, pack_of(play)
    fresh = holds(play, fight.rulings.fresh_deal)
    deals_map = fresh and not (site or scenario.map or pack.has_own_map)
    lay_board(play, site or numbered_site(play, _dealt_map(play) if deals_map else scenario.map))
    fight.dragon.name, fight.place = pack.dragon.called, pack.place_called
    power, fight.relic.text = (
        (scenario.relic, scenario.relic_text) if scenario.relic else (pack.relic.power, pack.relic.text)
    )
    powers = [one for one in POWERS if one != "written"]
    if power != "any":
        fight.relic.power = power
    elif fresh:
        fight.relic.power = dealer(play, "relic").pick(freshest(play, powers, lambda one: POWERS[one][0]))
    else:
        fight.relic.power = play.house.pick(powers)


def _dealt_map(play: Play) -> int:
    """A first game is on the ready-made map, unless it is the day's."""
    unseen = freshest(play, range(_DEALT_MAPS + 1), map_key)
    return 0 if 0 in unseen and not play.room.daily else dealer(play, "map").pick(unseen)
