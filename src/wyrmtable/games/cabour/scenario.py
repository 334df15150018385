"""What can be laid out before the encounter."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from wyrmtable.engine import Sheet, Words, about
from wyrmtable.engine.schema.controls import Layout, Presentation, Unset
from wyrmtable.errors import Malformed
from wyrmtable.games.cabour.actions.setup import MapSeed, PowerField
from wyrmtable.games.cabour.characters import HEROES
from wyrmtable.games.cabour.forms import HeroSheet, why_not_points
from wyrmtable.games.cabour.pack import CabourPack, pack_at
from wyrmtable.games.cabour.rules.lair import POWERS
from wyrmtable.games.cabour.rules.laying import lay_board, numbered_site
from wyrmtable.games.cabour.rules.sites import Site
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Play

LARGEST_PARTY = 6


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
        hero = sheet.draft(play)
        if reason := why_not_points(hero):
            raise Malformed(f"“heroes”, {sheet.name}: {reason}")
        HEROES.welcome(play, HEROES.enlist(play, hero))
        play.portray(hero.id, getattr(sheet, "portrait", ""))


def lay_terrain(play: Play, scenario: Scenario, site: Site | None = None) -> None:
    """`site` takes the place of the scenario's map."""
    if scenario.relic == "written" and not scenario.relic_text.strip():
        raise Malformed("“relic_text” must say what a written relic does.")
    fight, pack = play.state, pack_at(play)
    lay_board(play, site or numbered_site(play, scenario.map))
    fight.dragon.name = pack.dragon.called
    power, fight.relic.text = (
        (scenario.relic, scenario.relic_text) if scenario.relic else (pack.relic.power, pack.relic.text)
    )
    fight.relic.power = (
        play.house.pick([one for one in POWERS if one != "written"]) if power == "any" else power
    )
