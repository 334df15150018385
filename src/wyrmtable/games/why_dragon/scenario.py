"""What can be laid out before a hunt."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from wyrmtable.engine import Choice, Line, Name, Words, about
from wyrmtable.engine.schema.controls import Layout, Presentation, Unset
from wyrmtable.engine.schema.reading import suggestion
from wyrmtable.errors import Malformed
from wyrmtable.games.why_dragon.actions.barriers import GameLength
from wyrmtable.games.why_dragon.characters import HUNTERS
from wyrmtable.games.why_dragon.content import DRAGONS, READY_MADE, BarrierKind
from wyrmtable.games.why_dragon.rules import dragon
from wyrmtable.games.why_dragon.rules.dragon import MOST_BARRIERS
from wyrmtable.games.why_dragon.sheet import MOST_HUNTERS, HunterSheet, why_not_spread
from wyrmtable.games.why_dragon.state import Dragon, Play

_NAMELESS = "The Dragon"


class ScenarioHunter(HunterSheet, kw_only=True):
    goal: Name = "Glory"


class ScenarioBarrier(Struct, forbid_unknown_fields=True):
    name: Name
    kind: BarrierKind
    secret: bool = False
    text: Words = ""


class Scenario(Layout):
    dragon: Annotated[Line, about("Dragon")] = ""
    length: GameLength = "short"
    party_size: Annotated[int, Meta(ge=1, le=7), about("Ready-made Hunters")] = 3
    hunters: Annotated[list[ScenarioHunter], Meta(max_length=MOST_HUNTERS)] = []
    barriers: Annotated[list[ScenarioBarrier], Meta(max_length=MOST_BARRIERS)] = []
    as_simulated: Annotated[bool, about("Ready-made Hunters, and a Dragon at random, at a table too")] = False

    def presentation(self, pack: object) -> Presentation:
        return Presentation(
            applies={"length": not self.barriers, "party_size": not self.hunters, "as_simulated": False},
            unset={"dragon": Unset(_NAMELESS if self.barriers else "Any, at random")},
            choices={} if self.barriers else {"dragon": [Choice(name, name) for name in DRAGONS]},
        )


def lay_out(play: Play, scenario: Scenario) -> None:
    lay_out_dragon(play, scenario)
    sheets: list[HunterSheet] = [*scenario.hunters]
    if not sheets and (scenario.as_simulated or not play.room.seats):
        sheets = play.house.sample(READY_MADE.values(), scenario.party_size)
    enlist(play, sheets)


def enlist(play: Play, sheets: Iterable[HunterSheet]) -> None:
    for sheet in sheets:
        hunter = sheet.draft(play)
        if reason := why_not_spread(hunter):
            raise Malformed(f"“hunters”, {hunter.name}: {reason}")
        HUNTERS.welcome(play, HUNTERS.enlist(play, hunter))


def lay_out_dragon(play: Play, scenario: Scenario) -> None:
    if scenario.barriers:
        play.state.dragon = Dragon(scenario.dragon.strip()[:80] or _NAMELESS)
        for barrier in scenario.barriers:
            dragon.place_barrier(play, barrier.name, barrier.kind, barrier.text, barrier.secret)
    elif scenario.dragon:
        if scenario.dragon not in DRAGONS:
            raise Malformed(f"“dragon” cannot be “{scenario.dragon}”. {suggestion(scenario.dragon, DRAGONS)}")
        dragon.summon(play, scenario.dragon, scenario.length)
    elif scenario.as_simulated and play.room.seats:
        dragon.deal(play, scenario.length)
    elif not play.room.solo:
        dragon.summon(play, dragon.not_yet_met(play.state, DRAGONS)[0], scenario.length)
    elif scenario.length == "long":
        dragon.deal(play, "long")
