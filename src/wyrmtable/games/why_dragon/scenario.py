"""What can be laid out before a hunt."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from wyrmtable.engine import Choice, Line, Name, Words, about
from wyrmtable.engine.schema.controls import Layout, Presentation, Unset
from wyrmtable.engine.schema.reading import suggestion
from wyrmtable.errors import Malformed
from wyrmtable.games.why_dragon import content
from wyrmtable.games.why_dragon.actions.barriers import GameLength
from wyrmtable.games.why_dragon.characters import HUNTERS
from wyrmtable.games.why_dragon.content import READY_MADE
from wyrmtable.games.why_dragon.pack import MOST_BARRIERS, HuntPack
from wyrmtable.games.why_dragon.rules import dragon
from wyrmtable.games.why_dragon.sheet import MOST_HUNTERS, BarrierKind, HunterSheet, why_not_spread
from wyrmtable.games.why_dragon.state import Dragon, Look, Play

NAMELESS = "The Dragon"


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

    def presentation(self, pack: HuntPack) -> Presentation:
        own = HuntPack() if pack is READY_MADE else pack
        names = dragon.summonable(own)
        usual = "The first not yet met" if own.dragons or own.strangers else "Any, at random"
        is_party_set = bool(self.hunters or (own.hunters_start and own.hunters))
        return Presentation(
            applies={"length": not self.barriers, "party_size": not is_party_set, "as_simulated": False},
            unset={"dragon": Unset(NAMELESS if self.barriers else usual)},
            choices={} if self.barriers else {"dragon": [Choice(name, name) for name in names]},
        )


def lay_out(play: Play, scenario: Scenario) -> None:
    lay_out_dragon(play, scenario)
    sheets = set_party(play, scenario)
    if not sheets and (scenario.as_simulated or not play.room.seats):
        own = content.own(play).hunters
        sheets += play.house.sample(own, min(len(own), scenario.party_size))
        names = {sheet.name for sheet in own}
        spare = [sheet for sheet in READY_MADE.hunters if sheet.name not in names]
        sheets += play.house.sample(spare, scenario.party_size - len(sheets))
    enlist(play, sheets)


def set_party(look: Look, scenario: Scenario) -> list[HunterSheet]:
    """Those who begin at the table, whoever sits down."""
    pack = content.own(look)
    return [*scenario.hunters] or [*(pack.hunters[:MOST_HUNTERS] if pack.hunters_start else [])]


def enlist(play: Play, sheets: Iterable[HunterSheet]) -> None:
    for sheet in sheets:
        hunter = sheet.draft(play)
        if reason := why_not_spread(hunter):
            raise Malformed(f"“hunters”, {hunter.name}: {reason}")
        hunter = HUNTERS.enlist(play, hunter)
        play.portray(hunter.id, getattr(sheet, "portrait", ""))
        HUNTERS.welcome(play, hunter)


def lay_out_dragon(play: Play, scenario: Scenario) -> None:
    names = dragon.summonable(content.own(play))
    if scenario.barriers:
        play.state.dragon = Dragon(scenario.dragon.strip()[:80] or NAMELESS)
        for barrier in scenario.barriers:
            dragon.place_barrier(play, barrier.name, barrier.kind, barrier.text, barrier.secret)
        dragon.note_what_is_known(play)
    elif scenario.dragon:
        if scenario.dragon not in names:
            # A pack's Dragons are secrets, and whoever has its link to play can read a refusal.
            advice = (
                "The pack has none of that name." if play.room.pack else suggestion(scenario.dragon, names)
            )
            raise Malformed(f"“dragon” cannot be “{scenario.dragon}”. {advice}")
        dragon.summon(play, scenario.dragon, scenario.length)
    elif dragon.bring_next(play, scenario.length):
        return
    elif scenario.length == "long" and play.state.rulings.tales and (scenario.as_simulated or play.room.solo):
        dragon.bring_unseen(play, "long")
    elif scenario.as_simulated and play.room.seats:
        dragon.deal(play, scenario.length)
    elif not play.room.solo:
        dragon.summon(play, dragon.not_yet_met(play.state, names)[0], scenario.length)
    elif scenario.length == "long":
        dragon.deal(play, "long")
