"""Hunters in a campaign, where each table is one hunt."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct, to_builtins

from wyrmtable.engine import Arrival, Condition, Lending, Memo, Recovery, listed, signed
from wyrmtable.engine.characters.lending import recalled
from wyrmtable.engine.characters.resting import began, left_to_heal, some, step_ends
from wyrmtable.games.why_dragon.characters import HUNTERS
from wyrmtable.games.why_dragon.record import HunterRecord, claimed_by
from wyrmtable.games.why_dragon.rules import dragon
from wyrmtable.games.why_dragon.rules.hunters import rise
from wyrmtable.games.why_dragon.scenario import Scenario, enlist, lay_out_dragon, set_party
from wyrmtable.games.why_dragon.sheet import STATS, Hunter
from wyrmtable.games.why_dragon.state import Hunt, Look, Play

_DRAGONS_REMEMBERED = 50


class _Memory(Struct):
    dragons: list[str] = []


class Hunts(Lending[Hunt, Hunter]):
    table_noun = "hunt"

    def needless(self, values: Mapping[str, Any]) -> list[str]:
        unhurt = [f"full_{stat}" for stat in STATS if values.get(f"full_{stat}") == values.get(stat)]
        return [*unhurt, "fate"] if values.get("fate") == "none" else unhurt

    def condition(self, look: Look, character: Hunter) -> Condition:
        stats = ", ".join(f"{stat.title()} {signed(character.stat(stat))}" for stat in STATS)
        summary = " · ".join(filter(None, (character.hunter_class, character.goal, stats)))
        if character.is_dead:
            return Condition(summary=summary, why_unfit=f"{character.name} died in the fire.")
        wounds, days = character.wounds, look.state.rulings.healing_days
        since = began(character.resting_since, look.room.now)
        pyre = "Consumed" if character.consumed else f"Pyre {character.pyre}" if character.pyre else ""
        marks = [some(wounds, "wound"), pyre, some(character.xp, "XP", "XP"), _pieces_mark(character)]
        gone = f"{character.name} was consumed, and hunts no more unless staff lower their Pyre."
        return Condition(
            summary=summary,
            marks=[mark for mark in marks if mark],
            wounded=wounds > 0,
            healing=[
                Recovery(
                    step_ends(since, days, step),
                    left_to_heal(some(wounds - step, "wound")),
                )
                for step in range(1, wounds + 1)
            ],
            why_unfit=gone if character.fate == "alive" else None,
        )

    def lay_out(
        self, play: Play, arrivals: Sequence[Arrival[Hunter]], scenario: Scenario | None, memo: Memo
    ) -> None:
        """With no scenario, a pack gives its next Dragon. Or the DM chooses, knowing which were met."""
        play.state.dragons_met = recalled(_Memory, memo).dragons
        super().lay_out(play, arrivals, scenario, memo)
        if scenario is not None:
            lay_out_dragon(play, scenario)
            enlist(play, [] if arrivals else set_party(play, scenario))
        else:
            dragon.bring_next(play, "short")

    def admit(self, play: Play, arrival: Arrival[Hunter]) -> None:
        super().admit(play, arrival)
        hunter = arrival.character
        rise(play, hunter)
        if hunter.kept:
            play.tell(f"{hunter.name} carries {listed(piece.name for piece in hunter.kept)}.", "rule")
        if hunter.seeks_goal:
            play.tell(f"{hunter.name} has done with {hunter.named_goal}, and may take a new Goal.", "rule")

    def outcome(self, state: Hunt, character: Hunter, result: str) -> Literal["won", "lost", "drew"]:
        if result == "fled" or character.fled:
            return "drew"
        return "won" if result == "victory" else "lost"

    def recap(self, look: Look) -> list[str]:
        hunt = look.state
        return [_verdict(hunt), *_fates(hunt), *_spoils(hunt), *_last_words(hunt)] if hunt.hunters else []

    def memo(self, look: Look, earlier: Memo) -> Memo:
        hunt, met = look.state, recalled(_Memory, earlier).dragons
        if hunt.dragon and hunt.has_begun:
            met = [*(name for name in met if name != hunt.dragon.name), hunt.dragon.name]
        memo: Memo = to_builtins(_Memory(met[-_DRAGONS_REMEMBERED:]))
        return memo


def _pieces_mark(hunter: Hunter) -> str:
    if len(hunter.kept) == 1:
        return f"Keeps {hunter.kept[0].name}"
    return some(len(hunter.kept), "piece", "pieces of Dragons")


def _verdict(hunt: Hunt) -> str:
    dragon = hunt.dragon.name if hunt.dragon else "the Dragon"
    party = listed(hunter.name for hunter in hunt.hunters)
    match hunt.ending:
        case "victory":
            victors = listed(hunter.name for hunter in hunt.hunters if not hunter.fled)
            return f"{victors or party} defeated {dragon}."
        case "defeat":
            return f"{hunt.dragon_name} defeated {party}."
        case "fled":
            return f"The hunt ended in flight, and {dragon} lives."
    if not hunt.has_begun:
        return f"{party} never set out against {dragon}."
    fallen = sum(not barrier.standing for barrier in hunt.barriers)
    progress = f", with {fallen} of its Barriers down" if fallen else ""
    return f"{party} left the hunt for {dragon} unfinished{progress}."


def _fates(hunt: Hunt) -> Iterator[str]:
    hunters = hunt.hunters
    told = {
        "died in the fire": [one for one in hunters if one.is_dead],
        "went on to bring desolation, consumed": [one for one in hunters if one.fate == "alive"],
        "fled": [one for one in hunters if one.fled and hunt.ending != "fled"],
    }
    for fate, those in told.items():
        if those:
            yield f"{listed(one.name for one in those)} {fate}."
    goals = {
        "fulfilled": [one for one in hunters if one.fulfilled],
        "gave up": [one for one in hunters if one.relinquished and not one.seeks_goal],
    }
    for verb, those in goals.items():
        if len(those) == 1:
            yield f"{those[0].name} {verb} their Goal: {those[0].goal.rstrip('.')}."
        elif those:
            yield f"{listed(f'{one.name} ({one.goal})' for one in those)} {verb} their Goals."


def _spoils(hunt: Hunt) -> Iterator[str]:
    for hunter in hunt.hunters:
        if pieces := claimed_by(hunt, hunter):
            yield f"{hunter.name} claimed {listed(piece.name for piece in pieces)}."
    if hunt.ending == "victory":
        curses = [one.name for one in hunt.barriers if one.kind == "curse" and not one.destroyed]
        if curses:
            loosed = "a Curse" if len(curses) == 1 else f"{len(curses)} Curses"
            yield f"The Dragon’s death loosed {loosed}: {listed(curses)}."
    burning = [one for one in hunt.hunters if one.pyre and one.fate == "none"]
    if burning:
        yield f"The Pyre still burns in {listed(f'{one.name} ({one.pyre})' for one in burning)}."


def _last_words(hunt: Hunt) -> Iterator[str]:
    """How each Hunter's epilogue opens."""
    titles = {hunter.epilogue_title for hunter in hunt.hunters}
    return (chapter.passages[0] for chapter in hunt.epilogue if chapter.title in titles)


HUNTS = Hunts(HUNTERS, HunterRecord)
