"""Adventurers in a campaign, where each table is one adventure."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from wyrmtable.engine import Arrival, Condition, Lending, Memo, Recovery, Sheet
from wyrmtable.engine.characters.lending import recalled
from wyrmtable.engine.characters.resting import began, step_ends
from wyrmtable.games.dragon_warriors.characters import ADVENTURERS
from wyrmtable.games.dragon_warriors.narration import plain
from wyrmtable.games.dragon_warriors.recap import recap_of
from wyrmtable.games.dragon_warriors.record import AdventurerRecord
from wyrmtable.games.dragon_warriors.rules import inventory, library
from wyrmtable.games.dragon_warriors.rules.healing import hp_after, left_at
from wyrmtable.games.dragon_warriors.scenario import Scenario, enlist, plan
from wyrmtable.games.dragon_warriors.scenes import Adventure
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.spells import Spell
from wyrmtable.games.dragon_warriors.state import DAYS_EACH_REST, Expedition, Look, Play

_ADVENTURES_REMEMBERED = 50


class _Memory(Struct):
    played: list[str] = []
    """Titles, the latest last."""
    won: list[str] = []
    spells: list[Spell] = []
    """As the Host left them, if they have been changed."""


class Expeditions(Lending[Expedition, Combatant]):
    table_noun = "adventure"

    def needless(self, values: Mapping[str, Any]) -> list[str]:
        needs = {
            "missile": ("missile_die", "missile_damage"),
            "full_magic": ("magic_points", "full_magic"),
            "magical_attack": ("magical_attack",),
            "coin": ("coin",),
            "breath_speed": ("breath_speed", "breath_damage"),
        }
        lacked = [name for need, names in needs.items() if not values.get(need) for name in names]
        return [*lacked, "weapon_dice"] if values.get("weapon_dice") == 1 else lacked

    def condition(self, look: Look, character: Combatant) -> Condition:
        one = character
        summary = f"{(one.profession or '').title()} of rank {one.rank}"
        if one.dead:
            return Condition(summary=summary, why_unfit=f"{one.name} is dead.")
        marks = {
            f"{plain(one.hp)} of {one.full_hp} HP": one.hp < one.full_hp,
            f"{one.magic_points} of {one.full_magic} Magic Points": one.magic_points < one.full_magic,
            "Out of magic": one.fatigued,
            "A rank is due": one.owed_rank,
        }
        return Condition(
            summary=summary,
            marks=[mark for mark, holds in marks.items() if holds],
            wounded=one.hp < one.full_hp,
            healing=list(_recoveries(look, one)),
        )

    def lay_out(
        self, play: Play, arrivals: Sequence[Arrival[Combatant]], scenario: Scenario | None, memo: Memo
    ) -> None:
        state, memory = play.state, recalled(_Memory, memo)
        state.spells = memory.spells
        super().lay_out(play, arrivals, scenario, memo)
        if scenario is not None:
            plan(play, scenario)
            enlist(play, [] if arrivals else scenario.party)
        else:
            state.planned = _next_adventure(play, memory)
            state.planned_was_won = bool(state.planned.scenes) and state.planned.title in memory.won
            rank = sum(one.rank + one.owed_rank for one in state.party) // max(1, len(state.party))
            state.hardening = max(0, rank - state.planned.rank)

    def why_not_admit(self, look: Look, arrival: Arrival[Combatant]) -> str | None:
        return (
            "The adventure is over." if look.state.phase == "over" else super().why_not_admit(look, arrival)
        )

    def admit(self, play: Play, arrival: Arrival[Combatant]) -> None:
        super().admit(play, arrival)
        one = arrival.character
        if one.hp < 1:
            one.hp = 1
            play.tell(f"{one.name} comes round on the road, with 1 HP.", "rule")

    def taken_home(self, look: Look, character: Combatant) -> Sheet[Combatant]:
        """With their share of any treasure that was still lying there when the table closed."""
        share = [item for item, one in inventory.shares(look) if one.id == character.id]
        return super().taken_home(look, replace(character, items=[*character.items, *share]))

    def goes_home(self, character: Combatant) -> bool:
        return not character.is_foe

    def recap(self, look: Look) -> list[str]:
        return recap_of(look.state)

    def memo(self, look: Look, earlier: Memo) -> Memo:
        state, memory = look.state, recalled(_Memory, earlier)
        for title in state.won_before:
            memory.played, memory.won = _with_latest(memory.played, title), _with_latest(memory.won, title)
        if state.adventure:
            memory.played = _with_latest(memory.played, state.adventure.title)
            if state.progress.outcome == "victory":
                memory.won = _with_latest(memory.won, state.adventure.title)
        memory.spells = [] if state.spells == library.common_spells(look) else state.spells
        memo: Memo = to_builtins(memory)
        return memo


def _recoveries(look: Look, one: Combatant) -> Iterator[Recovery]:
    rests, hp, since = 0, one.hp, began(one.resting_since, look.room.now)
    while hp < one.full_hp:
        rests += 1
        hp = hp_after(look.state, one, rests)
        yield Recovery(step_ends(since, DAYS_EACH_REST, rests), left_at(one, hp))


def _with_latest(titles: list[str], title: str) -> list[str]:
    return [*(other for other in titles if other != title), title][-_ADVENTURES_REMEMBERED:]


def _next_adventure(look: Look, memory: _Memory) -> Adventure:
    """One never played; else, with no Host, a delve; else one never won; else the stalest."""

    def staleness(one: Adventure) -> tuple[bool, int]:
        return one.title in memory.won, memory.played.index(one.title) if one.title in memory.played else -1

    pack = library.pack_of(look)
    written, delves = min(library.adventures(pack), key=staleness), library.delves(pack)
    goes_delving = (pack.delves and not pack.adventures) or (
        look.room.solo and written.title in memory.played
    )
    return delves[0].undealt if delves and goes_delving else written


EXPEDITIONS = Expeditions(ADVENTURERS, AdventurerRecord)
