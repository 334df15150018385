"""What can be laid out before a hunt."""

from typing import Annotated

from msgspec import Meta, Struct

from wyrmtable.engine import Line, Name, Words, about
from wyrmtable.engine.reading import suggestion
from wyrmtable.errors import Malformed
from wyrmtable.games.why_dragon import dragon
from wyrmtable.games.why_dragon.actions.barriers import GameLength
from wyrmtable.games.why_dragon.actions.creation import StartingScore, enlist, why_not_spread
from wyrmtable.games.why_dragon.content import DRAGONS, HUNTERS, BarrierKind, ReadyHunter
from wyrmtable.games.why_dragon.dragon import MOST_BARRIERS
from wyrmtable.games.why_dragon.hunters import MOST_HUNTERS
from wyrmtable.games.why_dragon.state import Dragon, HuntPlay


class ScenarioHunter(Struct, forbid_unknown_fields=True):
    name: Name
    body: StartingScore
    wits: StartingScore
    soul: StartingScore
    goal: Name = "Glory"
    hunter_class: Line = ""
    look: Line = ""
    why: Line = ""


class ScenarioBarrier(Struct, forbid_unknown_fields=True):
    name: Name
    kind: BarrierKind
    secret: bool = False
    text: Words = ""


class Scenario(Struct, forbid_unknown_fields=True):
    dragon: Annotated[Line, about("Dragon", "A ready-made Dragon, or any name if you list Barriers.")] = ""
    length: GameLength = "short"
    party_size: Annotated[
        int, Meta(ge=1, le=7), about("Ready-made Hunters", "Simulated when none are listed.")
    ] = 3
    hunters: Annotated[list[ScenarioHunter], Meta(max_length=MOST_HUNTERS)] = []
    barriers: Annotated[list[ScenarioBarrier], Meta(max_length=MOST_BARRIERS)] = []


def lay_out(play: HuntPlay, scenario: Scenario) -> None:
    _lay_out_dragon(play, scenario)
    for h in scenario.hunters:
        if reason := why_not_spread(h.body, h.wits, h.soul):
            raise Malformed(f"“hunters”, {h.name}: {reason}")
        enlist(play, ReadyHunter(h.name, h.hunter_class, h.look, h.goal, h.why, h.body, h.wits, h.soul))
    if not scenario.hunters and not play.room.seats:
        for ready in play.house.sample(HUNTERS.values(), scenario.party_size):
            enlist(play, ready)


def _lay_out_dragon(play: HuntPlay, scenario: Scenario) -> None:
    if scenario.barriers:
        play.state.dragon = Dragon(scenario.dragon.strip()[:80] or "The Dragon")
        for barrier in scenario.barriers:
            dragon.place_barrier(play, barrier.name, barrier.kind, barrier.text, barrier.secret)
    elif scenario.dragon:
        if scenario.dragon not in DRAGONS:
            raise Malformed(f"“dragon” cannot be “{scenario.dragon}”. {suggestion(scenario.dragon, DRAGONS)}")
        dragon.summon(play, scenario.dragon, scenario.length)
    elif not play.room.solo:
        dragon.summon(play, next(iter(DRAGONS)), scenario.length)
    elif scenario.length == "long":
        dragon.deal(play, "long")
