"""A Dragon Warriors delve's real decisions, for each ready-made adventurer: python -m benchmarks.delve [RUNS]

Each option is scored on what its button shows. A tap counts only if no option is at least as good as every
other in all respects. Fleeing, holding back, turning back, sharing treasure and first aid between fights are
never rivals, and nor is a camp for a party that it would hardly help. A turn of a fight does not count if it
repeats the last turn's deed, on the same foe.
"""

import sys
from collections import Counter
from fractions import Fraction
from statistics import median
from typing import Any

import msgspec

from wyrmtable.chance import RandomChance
from wyrmtable.engine import Action, execution, saves
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.projection.offers import Offer, offers
from wyrmtable.engine.seats import Room, Seat
from wyrmtable.games.dragon_warriors.content import FOES, READY_MADE
from wyrmtable.games.dragon_warriors.delves import Approach, Place
from wyrmtable.games.dragon_warriors.feats import FEATS
from wyrmtable.games.dragon_warriors.game import GAME
from wyrmtable.games.dragon_warriors.items import keyed
from wyrmtable.games.dragon_warriors.rules import combat, course, pressing, stakes
from wyrmtable.games.dragon_warriors.state import Delving, Expedition

_PLAYER = Seat("seat-1", "Wanderer", "player", owner=True)
_ROOM = Room((_PLAYER,), 1_000_000.0)
_MOST_TAPS = 1000
_DEEDS = ("strike", "shoot", "all_out", "cast", "use_feat", "use_item")
Merits = dict[str, float]
"""More is better, in each."""


def is_open(options: list[Merits]) -> bool:
    """Whether every option gives up something that another has."""
    names = {name for one in options for name in one}
    return bool(options) and not any(
        all(a.get(name, 0) >= b.get(name, 0) for b in options for name in names) for a in options
    )


def _wants(look: Look[Expedition], delve: Delving) -> tuple[int, bool]:
    """The HP that the party has lost, and whether it has spent any magic or feat."""
    party = course.living(look.state)
    spent = any(one.magic_points < one.full_magic or one.fatigued for one in party)
    return sum(one.full_hp - one.hp for one in party), spent or bool(delve.feats_used)


def _of_place(look: Look[Expedition], delve: Delving, place: Place) -> Merits:
    merits: Merits = dict.fromkeys(stakes.prospects(look, place), 1)
    useless = {"Rest": not any(_wants(look, delve)), "A clue": delve.clues >= stakes.MOST_CLUES}
    merits |= {sign: 0 for sign, holds in useless.items() if holds}
    return merits | {"Danger": -merits.get("Danger", 0), "foes": -sum(FOES[name].hp for name in place.foes)}


def _of_approach(look: Look[Expedition], delve: Delving, one: Approach) -> Merits:
    place, (lost, spent) = delve.place or delve.quest, _wants(look, delve)
    each = stakes.chances(look, stakes.draws_for(look, one, place.foes))
    chance = float(median(each)) if each else 1
    fought = {"never": 0, "failure": 1 - chance, "always": 1}[stakes.fight_of(one, place, delve)]
    gains = {"heal": min(one.heal, lost), "dawn": one.dawn and spent, "coin": one.treasure.coin}
    gains |= dict.fromkeys([*one.treasure.items, *one.treasure.spells], 1)
    gains |= {"clue": one.clue and delve.clues < stakes.MOST_CLUES, "supplies": one.restock}
    gains |= {"surprise": fought == 1 and bool(one.task)}
    merits = Counter[str]()
    merits.update({name: gain * chance for name, gain in gains.items()})
    merits.update(dict.fromkeys([*place.spoils.items, *place.spoils.spells], fought))
    merits.update({"coin": fought * place.spoils.coin, "peace": -fought})
    if not stakes.is_at_the_door(delve):
        # Past the last door, there is nothing left to buy.
        merits.subtract({"coin": one.coin, "supplies": one.supplies})
    wounds = one.wound * (sum(1 - float(odds) for odds in each) if each else len(stakes.actors(look, one)))
    return {**merits, "wounds": -wounds, "feat": -one.spends_feat}


def _of_deed(look: Look[Expedition], offer: Offer) -> Merits:
    """Harm to one foe is as good as harm to another, so a choice of targets is no decision by itself."""
    state, args = look.state, offer.defaults
    one, target = state.get(args["character"]), state.find(args.get("target"))
    odds = {name: float(Fraction(chance)) for name, chance in (offer.odds or {}).items()}
    chance = odds.get("wound", odds.get("success", 1))
    if offer.action == "use_feat" and one.profession not in ("assassin", "warlock"):
        return {"feat": -1, FEATS[one.profession].name: 1}
    assert target is not None and state.fight is not None
    if offer.action in ("cast", "use_item"):
        spell = (
            state.spells_of(one)[args["spell"]] if "spell" in args else keyed(one.items)[args["item"]].spell
        )
        amount = min(spell.amount, target.hp) if spell.effect == "wound" else spell.amount
        return {args.get("item", "magic"): -spell.level, spell.effect: chance * amount}
    draw = {
        "shoot": combat.shot(state.fight, one, target),
        "all_out": pressing.attack(state, one, target, pressing.ALL_OUT_DAMAGE),
    }.get(offer.action) or combat.blow(state, one, target)
    draw.force = FEATS[one.profession].force if offer.action == "use_feat" else 1
    harm = chance * min(combat.damage_of(state, draw), target.hp)
    return {"wound": harm, "exposed": -(offer.action == "all_out"), "feat": -(offer.action == "use_feat")}


def _kind_of_decision(look: Look[Expedition], action: Action[Expedition]) -> str:
    state, delve = look.state, look.state.progress.delve
    assert delve is not None
    if action.ID in ("redraw", "let_stand"):
        return "King"
    if state.fight:
        deeds = [one for one in offers(GAME, look, frozenset()) if one.enabled and one.action in _DEEDS]
        return "fight" if action.ID in _DEEDS and is_open([_of_deed(look, one) for one in deeds]) else ""
    if action.ID != "choose_way":
        return ""
    every, merits = stakes.options(look, delve), []
    for at in course.open_ways(state):
        if isinstance(option := every[at], Place):
            merits.append(_of_place(look, delve, option))
        elif not stakes.is_camp(look, delve, at) or _wants(look, delve)[0] >= 2 * option.heal:
            merits.append(_of_approach(look, delve, option))
    return ("approach" if delve.place else "route") if is_open(merits) else ""


def play(name: str, seed: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    step = execution.start(GAME, _PLAYER, _ROOM, RandomChance(seed), {}, GAME.scenario())

    def tap(action: str, args: Any) -> execution.Step[Expedition]:
        house = RandomChance(f"{name}/{seed}/{counts['taps']}/{action}")
        return execution.execute(GAME, Look(step.state, _PLAYER, _ROOM), house, action, args)

    on_offer = offers(GAME, Look(step.state, _PLAYER, _ROOM), frozenset())
    step = tap(*next((one.action, one.defaults) for one in on_offer if one.label == f"Play {name}"))
    step = tap("begin", {"adventure": "planned"})
    hero, last_deed = next(one.id for one in step.state.party if one.name == name), None
    while not GAME.result(step.state) and counts["taps"] < _MOST_TAPS:
        look, mind = Look(step.state, _PLAYER, _ROOM), RandomChance(counts["taps"])
        action = GAME.pilot_character(Play(saves.copy(step.state), _PLAYER, _ROOM, mind, mind), hero)
        if action is None:
            # The adventurer has died, and a newcomer's decisions are not theirs.
            break
        is_repeat = action.ID in _DEEDS and action == last_deed
        last_deed = action if action.ID in _DEEDS else last_deed
        kind = "" if is_repeat else _kind_of_decision(look, action)
        counts.update(["taps", *([kind, "real"] if kind else []), *["repeats"] * is_repeat])
        step = tap(action.ID, msgspec.to_builtins(action))
    return counts


def main() -> None:
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 15
    for sheet in READY_MADE.values():
        games = [play(sheet.name, seed) for seed in range(runs)]
        columns = ("real", "route", "approach", "fight", "King", "taps", "repeats")
        print(
            f"{sheet.profession}:", ", ".join(f"{c} {median(one[c] for one in games):.0f}" for c in columns)
        )


if __name__ == "__main__":
    main()
