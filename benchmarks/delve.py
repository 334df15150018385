"""A Dragon Warriors delve's real decisions, for each ready-made adventurer: python -m benchmarks.delve

A tap counts only if it had a rival that differs in kind, and is not simply worse. Fleeing, holding back,
turning back, sharing treasure and first aid are never rivals, and nor is a second foe of the same kind.
"""

import re
import sys
from collections import Counter
from statistics import median
from typing import Any

import msgspec

from wyrmtable.chance import RandomChance
from wyrmtable.engine import execution, saves
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.projection.offers import offers
from wyrmtable.engine.seats import Room, Seat
from wyrmtable.games.dragon_warriors.content import READY_MADE
from wyrmtable.games.dragon_warriors.delves import Approach
from wyrmtable.games.dragon_warriors.game import GAME
from wyrmtable.games.dragon_warriors.rules import course, stakes
from wyrmtable.games.dragon_warriors.state import Expedition

_PLAYER = Seat("seat-1", "Wanderer", "player", owner=True)
_ROOM = Room((_PLAYER,), 1_000_000.0)


def _merits(look: Look[Expedition], one: Approach) -> dict[str, float]:
    """More is better, in each."""
    delve = look.state.progress.delve
    assert delve is not None
    place = delve.place or delve.quest
    chance = float(min(stakes.chances(look, stakes.draws_for(look, one, place.foes)), default=1))
    fought = {"never": 0, "failure": 1 - chance, "always": 1}[stakes.fight_of(one, place, delve)]
    hurt = any(other.hp < other.full_hp for other in course.living(look.state))
    gains = {"heal": one.heal * hurt, "dawn": one.dawn, "restock": one.restock, "coin": one.treasure.coin}
    gains |= dict.fromkeys([*one.treasure.items, *one.treasure.spells], 1)
    gains |= {
        "clue": one.clue and delve.clues < stakes.MOST_CLUES,
        "surprise": fought == 1 and bool(one.task),
    }
    costs = {
        "price": one.coin,
        "supplies": one.supplies,
        "wound": one.wound * (1 - chance if one.task else 1),
    }
    merits = {name: gain * chance for name, gain in gains.items()} | {
        name: -cost for name, cost in costs.items()
    }
    return merits | {"peace": -fought, "spoils": fought}


def _kind_of_decision(look: Look[Expedition], action: str) -> str:
    state, delve = look.state, look.state.progress.delve
    assert delve is not None
    if action == "choose_way":
        every = stakes.options(look, delve)
        options = [every[at] for at in course.open_ways(state)]
        merits = [_merits(look, one) for one in options if isinstance(one, Approach)]
        if len(merits) < len(options):
            return "route"
        names = {name for one in merits for name in one}
        is_settled = any(all(a.get(n, 0) >= b.get(n, 0) for b in merits for n in names) for a in merits)
        return "" if is_settled else "approach"
    if action in ("redraw", "let_stand"):
        return "King"
    deeds = [one for one in offers(GAME, look, frozenset()) if one.enabled and state.fight]
    plainest = "shoot" if any(one.action == "shoot" for one in deeds) else "strike"
    rivals = {
        re.sub(r" \d+$", "", one.label) for one in deeds if one.action in (plainest, "cast", "use_feat")
    }
    return "fight" if len(rivals) > 1 or (rivals and action == "use_item") else ""


def play(name: str, seed: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    step = execution.start(GAME, _PLAYER, _ROOM, RandomChance(seed), {}, GAME.scenario())

    def tap(action: str, args: Any) -> execution.Step[Expedition]:
        house = RandomChance(f"{name}/{seed}/{counts['taps']}/{action}")
        return execution.execute(GAME, Look(step.state, _PLAYER, _ROOM), house, action, args)

    on_offer = offers(GAME, Look(step.state, _PLAYER, _ROOM), frozenset())
    step = tap(*next((one.action, one.defaults) for one in on_offer if one.label == f"Play {name}"))
    step = tap("begin", {"adventure": "planned"})
    hero = next(one.id for one in step.state.party if one.name == name)
    while not GAME.result(step.state):
        look, mind = Look(step.state, _PLAYER, _ROOM), RandomChance(counts["taps"])
        action = GAME.pilot_character(Play(saves.copy(step.state), _PLAYER, _ROOM, mind, mind), hero)
        assert action is not None
        kind = _kind_of_decision(look, action.ID)
        counts.update(["taps", *([kind, "real"] if kind else []), *(["Strike"] * (action.ID == "strike"))])
        step = tap(action.ID, msgspec.to_builtins(action))
    return counts


def main() -> None:
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 9
    for sheet in READY_MADE.values():
        games = [play(sheet.name, seed) for seed in range(runs)]
        columns = ("real", "route", "approach", "fight", "King", "taps", "Strike")
        print(
            f"{sheet.profession}:", ", ".join(f"{c} {median(one[c] for one in games):.0f}" for c in columns)
        )


if __name__ == "__main__":
    main()
