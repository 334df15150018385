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
from wyrmtable.games.cabour.rules.lair import POWERS, lay_board
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Play


class Scenario(Layout):
    map: MapSeed = 0
    party_size: Annotated[int, Meta(ge=1, le=6), about("Ready-made heroes")] = 4
    relic: PowerField | None = None
    relic_text: Annotated[Words, about("A written relic’s power")] = ""
    heroes: Annotated[list[HeroSheet], Meta(max_length=HEROES.most)] = []

    def presentation(self, pack: object) -> Presentation:
        return Presentation(
            applies={"party_size": not self.heroes, "relic_text": self.relic == "written"},
            unset={"map": Unset("The ready-made map", near=1), "relic": Unset("Any, at random")},
            identifiers=("map",),
        )


def lay_out(play: Play, scenario: Scenario) -> None:
    lay_terrain(play, scenario)
    enlist(play, scenario.heroes or list(HEROES.ready_made.values())[: scenario.party_size])


def enlist(play: Play, sheets: Iterable[Sheet[Hero]]) -> None:
    for sheet in sheets:
        hero = sheet.draft(play)
        if reason := why_not_points(hero):
            raise Malformed(f"“heroes”, {sheet.name}: {reason}")
        HEROES.welcome(play, HEROES.enlist(play, hero))


def lay_terrain(play: Play, scenario: Scenario) -> None:
    if scenario.relic == "written" and not scenario.relic_text.strip():
        raise Malformed("“relic_text” must say what a written relic does.")
    lay_board(play, scenario.map)
    relic = play.state.relic
    relic.power = scenario.relic or play.house.pick([power for power in POWERS if power != "written"])
    relic.text = scenario.relic_text
