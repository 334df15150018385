"""Heroes in a campaign, where each table is one encounter."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct, to_builtins

from wyrmtable.engine import Arrival, Condition, Lending, Memo, Recovery, counted, listed, signed
from wyrmtable.engine.characters.lending import recalled
from wyrmtable.engine.characters.resting import began, some, step_ends
from wyrmtable.games.cabour.actions.setup import MapSeed
from wyrmtable.games.cabour.battle_map import BattleMap, terrain_of
from wyrmtable.games.cabour.characters import HEROES
from wyrmtable.games.cabour.pack import pack_of
from wyrmtable.games.cabour.record import HeroRecord
from wyrmtable.games.cabour.rules.healing import left_after, steps_to_heal
from wyrmtable.games.cabour.rules.heroes import relic_words
from wyrmtable.games.cabour.rules.lair import POWERS
from wyrmtable.games.cabour.rules.laying import numbered_site
from wyrmtable.games.cabour.rules.mechanics import RELIC_EFFORT, STATS, short
from wyrmtable.games.cabour.rules.sites import Site
from wyrmtable.games.cabour.scenario import Scenario, enlist, lay_terrain
from wyrmtable.games.cabour.sheet import Hero, Power
from wyrmtable.games.cabour.state import Encounter, Look, Play, Relic, capitalised
from wyrmtable.games.cabour.survey import surveyed

_MAPS = 1_000_000


class _Memory(Struct):
    map: MapSeed | None = None
    """Where the latest encounter was fought."""
    slain: bool = False
    drawn: BattleMap | None = None
    """The map itself, if no seed makes it."""


class Encounters(Lending[Encounter, Hero]):
    table_noun = "encounter"

    def needless(self, values: Mapping[str, Any]) -> list[str]:
        return [f"full_{stat}" for stat in STATS if values.get(f"full_{stat}") == values.get(stat)]

    def condition(self, look: Look, character: Hero) -> Condition:
        scores = [f"{short(stat)} {signed(score)}" for stat in STATS if (score := character.stat(stat))]
        summary = " · ".join(filter(None, (character.calling, ", ".join(scores))))
        if character.is_dead:
            return Condition(summary=summary, why_unfit=f"{character.name} is dead.")
        missing, burns = max(0, character.max_hp - character.hp), len(character.lost)
        since, days = began(character.resting_since, look.room.now), look.state.rulings.healing_days
        marks = [f"{character.hp} of {character.max_hp} HP" if missing else "", some(burns, "burn")]
        return Condition(
            summary=summary,
            marks=[*filter(None, marks), *(f"Holds {_relic_name(power)}" for power in character.relics)],
            wounded=bool(missing or burns),
            healing=[
                Recovery(step_ends(since, days, step), left_after(character, step))
                for step in range(1, steps_to_heal(character) + 1)
            ],
        )

    def lay_out(
        self, play: Play, arrivals: Sequence[Arrival[Hero]], scenario: Scenario | None, memo: Memo
    ) -> None:
        lay_terrain(
            play, scenario or Scenario(), None if scenario else _next_lair(play, recalled(_Memory, memo))
        )
        super().lay_out(play, arrivals, scenario, memo)
        if scenario is not None and not arrivals:
            enlist(play, scenario.heroes)
        bearer = next((hero for hero in play.state.heroes if hero.relics), None)
        if bearer and not (scenario and scenario.relic) and pack_of(play).relic.power == "any":
            _bring_relic(play, bearer)

    def admit(self, play: Play, arrival: Arrival[Hero]) -> None:
        # Whoever has come this far is on their feet.
        arrival.character.hp = max(1, arrival.character.hp)
        super().admit(play, arrival)

    def recap(self, look: Look) -> list[str]:
        fight = look.state
        return [_verdict(fight), *_last_blow(fight), *_fates(fight), *_relic(fight)] if fight.heroes else []

    def memo(self, look: Look, earlier: Memo) -> Memo:
        fight = look.state
        memory = _Memory(fight.map_seed, fight.dragon_dead, terrain_of(fight) if fight.own_map else None)
        return earlier if fight.phase == "setup" else to_builtins(memory)


def _next_lair(play: Play, memory: _Memory) -> Site | None:
    """None for the pack's map, which is always played if it has its own."""
    if memory.map is None or pack_of(play).has_own_map:
        return None
    if memory.slain:
        play.tell("Word comes of other ruins where nothing sings. The dragon had a brood.")
        return numbered_site(play, (memory.map + 1) % _MAPS)
    play.tell(f"{capitalised(pack_of(play).dragon.called)} lives, and has dug new ways into its lair.")
    return surveyed(memory.drawn)[0] if memory.drawn else numbered_site(play, memory.map)


def _bring_relic(play: Play, hero: Hero) -> None:
    """It takes the place of the one in the ruins."""
    power = hero.relics.pop(0)
    text = hero.relic_text if power == "written" else ""
    play.state.relic = Relic(
        square=play.state.relic.square,
        power=power,
        text=text,
        effort=RELIC_EFFORT,
        located=True,
        holder=hero.id,
    )
    play.tell(f"{hero.name} brings {_relic_name(power)}, and no other calls from the ruins.")


def _relic_name(power: Power) -> str:
    return "a relic" if power == "written" else POWERS[power][0].replace("The ", "the ", 1)


def _verdict(fight: Encounter) -> str:
    party, rounds = listed(hero.name for hero in fight.heroes), counted(fight.clock.round, "round")
    it = fight.dragon.name
    match fight.outcome:
        case "victory" if fight.dragon_dead:
            return f"{party} slew {it}, in {rounds}."
        case "victory":
            return f"{party} brought {it} down in {rounds}, but its body was never found."
        case "defeat":
            return f"{fight.dragon.title} beat {party}, in {rounds}."
        case "fled":
            return f"{fight.dragon.title} drove off {party}, after {rounds}."
    if fight.phase == "setup":
        return f"{party} never entered {fight.place}."
    dragon = "still hidden" if fight.phase == "lurking" else "found, but not beaten"
    return f"{party} turned back in round {fight.clock.round}, with {it} {dragon}."


def _last_blow(fight: Encounter) -> Iterator[str]:
    if fight.outcome == "victory" and len(fight.heroes) > 1:
        for hero in fight.heroes:
            if hero.id == fight.dragon.struck_by:
                yield f"{hero.name} struck the last blow."


def _fates(fight: Encounter) -> Iterator[str]:
    if fight.ambushes:
        times = {1: "once", 2: "twice"}.get(fight.ambushes, f"{fight.ambushes} times")
        yield f"{fight.dragon.title} struck from ambush {times}."
    fallen = "woke in its hoard, alive" if fight.outcome in ("defeat", "fled") else "had to be carried home"
    for status, fate in (("dead", "died"), ("down", fallen), ("fled", "got away")):
        if names := [hero.name for hero in fight.heroes if hero.status == status]:
            yield f"{_named(fight, names, 'They all')} {fate}."
    if burnt := [hero.name for hero in fight.heroes if hero.lost and not hero.is_dead]:
        yield f"Dragonfire has left its mark on {_named(fight, burnt, 'them all')}."


def _named(fight: Encounter, names: list[str], everyone: str) -> str:
    return everyone if len(names) == len(fight.heroes) > 2 else listed(names)


def _relic(fight: Encounter) -> Iterator[str]:
    holder = next((hero for hero in fight.heroes if hero.id == fight.relic.holder), None)
    if holder is None:
        return
    name = relic_words(fight)[0].replace("The ", "the ", 1)
    if fight.relic.spent:
        yield f"The power of {name} was spent."
    elif holder.is_dead:
        yield f"{holder.name} fell with {name} unused."
    else:
        yield f"{holder.name} holds {name}, still unused."


ENCOUNTERS = Encounters(HEROES, HeroRecord)
