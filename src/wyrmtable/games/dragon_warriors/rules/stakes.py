"""What each way in a delve asks, risks and offers. All of it is shown to the players."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from wyrmtable.engine import Term, listed
from wyrmtable.games.dragon_warriors.delves import Approach, Delve, Place
from wyrmtable.games.dragon_warriors.feats import FEATS
from wyrmtable.games.dragon_warriors.narration import difficulty
from wyrmtable.games.dragon_warriors.recasting import recast
from wyrmtable.games.dragon_warriors.rules import course, draws, inventory, library
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Delving, Draw, Look

MOST_CLUES = 8
HUNGER = 2
Option = Place | Approach


def in_supplies(count: int) -> str:
    return f"{count} {'supply' if count == 1 else 'supplies'}"


def approaches_of(place: Place) -> list[Approach]:
    """There is always one that any party can take."""
    if any(one.is_free and not one.profession for one in place.approaches):
        return place.approaches
    return [*place.approaches, Approach(label="Stand and fight" if place.foes else "Pass by", fight="always")]


def camp_of(deck: Delve) -> Approach:
    return Approach(label="Make camp", supplies=deck.camp_cost, heal=deck.camp_heal, dawn=True, fight="never")


def is_at_the_door(delve: Delving) -> bool:
    return delve.place is None and delve.step == len(delve.forks)


def places_to_meal(look: Look, delve: Delving) -> int | None:
    """1 if it is eaten on the way to the next place. None is eaten past the last door."""
    every = library.deck_of(look, delve.deck).meal_every
    ahead = every - delve.step % every if every else None
    return ahead if ahead and delve.step + ahead <= len(delve.forks) else None


def options(look: Look, delve: Delving) -> list[Option]:
    """In the order of the present scene's choices. Between places, the last is to make camp."""
    if delve.place is not None:
        return list(approaches_of(delve.place))
    deck = library.deck_of(look, delve.deck)
    ways: list[Option]
    if is_at_the_door(delve):
        ways = list(approaches_of(delve.quest))
    else:
        places = {place.title: place for place in deck.places}
        ways = [places.get(title) or Place(title=title) for title in delve.forks[delve.step]]
    return ways if delve.camped else [*ways, camp_of(deck)]


def is_camp(look: Look, delve: Delving, at: int) -> bool:
    return delve.place is None and not delve.camped and at == len(course.fork(look.state)) - 1


def actors(look: Look, approach: Approach) -> list[Combatant]:
    """Those who draw or, with no task, who bear its cost: everyone, or the haler of its profession."""
    party = course.doers(look.state, approach)
    if (score := approach.task) is None:
        return (
            sorted(party, key=lambda one: -one.hp)[:1] if approach.profession else course.living(look.state)
        )
    party = [one for one in party if not (look.room.solo and look.is_away(one.id))] or party
    if approach.who == "best":
        party = sorted(party, key=lambda one: (-getattr(one.equipped, score), look.is_piloted(one.id)))[:1]
    return party


def own_price(look: Look, approach: Approach) -> str:
    """What one adventurer is sure to pay for their profession's approach."""
    if approach.profession is None or not (those := actors(look, approach)):
        return ""
    one, prices = those[0], []
    if approach.spends_feat:
        what = f"feat, {FEATS[one.profession].name}," if look.state.rulings.feats else "strength"
        prices.append(f"Spends {one.name}’s {what} until the party rests")
    if approach.wound and approach.task is None:
        prices.append(f"Costs {one.name} {approach.wound} HP of {one.hp}")
    return ". ".join(prices)


def draws_for(look: Look, approach: Approach, foes: Sequence[str]) -> list[Draw]:
    if (score := approach.task) is None:
        return []
    party = actors(look, approach)
    if score != "stealth":
        asked = [draws.task(one, score, approach.modifier) for one in party]
    else:
        bestiary = library.bestiary(look)
        watch = (
            [Term("PERCEPTION", max(recast(bestiary[name], Combatant, id="").perception for name in foes))]
            if foes
            else []
        )
        asked = [
            Draw(
                character=one.id,
                kind="scene",
                label="draws on STEALTH",
                score=Term("STEALTH", one.equipped.stealth),
                modifiers=[*watch, *difficulty(approach.modifier)],
            )
            for one in party
        ]
    for draw in asked:
        draw.kind = "scene"
    return asked


def chances(look: Look, asked: Sequence[Draw]) -> list[Fraction]:
    return [draws.chance_of(look, draw) or Fraction(0) for draw in asked]


def fight_of(approach: Approach, place: Place, delve: Delving) -> str:
    """When its foes fight. At the last door they always do."""
    return "never" if not place.foes else "always" if place is delve.quest else approach.fight


def prospects(look: Look, place: Place) -> list[str]:
    """What can be told of a place from the fork."""
    # The unconscious come round on the way there.
    party, delve = course.living(look.state), look.state.progress.delve
    present = {None, *(one.profession for one in party)}
    fresh = {one.profession for one in party if not (delve and one.id in delve.feats_used)}
    able = [one for one in place.approaches if one.profession in (fresh if one.spends_feat else present)]
    callings = dict.fromkeys(
        f"Work for {course.with_article(one.profession)}" for one in able if one.profession
    )
    return [*_signs(place, able), *callings]


def lures(place: Place) -> set[str]:
    """The good that any party can see in it."""
    return set(_signs(place, [one for one in place.approaches if not one.profession])) - {"Danger"}


def _signs(place: Place, able: list[Approach]) -> list[str]:
    signs = {
        "Danger": not place.foes and any(one.wound and not one.profession for one in able),
        "Treasure": bool(place.spoils) or any(one.treasure and not one.coin for one in able),
        "Trade": not place.foes and any(one.coin for one in able),
        "Rest": any(one.heal or one.dawn for one in able),
        "Supplies": any(one.restock for one in able),
        "A clue": any(one.clue for one in able),
    }
    return [sign for sign, holds in signs.items() if holds]


def band(foes: Sequence[str]) -> str:
    return listed(name if count == 1 else f"{name} ×{count}" for name, count in Counter(foes).items())


def gains(approach: Approach, delve: Delving) -> list[str]:
    found = {
        f"{approach.heal} HP each": approach.heal,
        "magic and feats back": approach.dawn,
        in_supplies(approach.restock): approach.restock,
        "a clue": approach.clue and delve.clues < MOST_CLUES,
        inventory.in_words(approach.treasure): approach.treasure,
    }
    return [gain for gain, holds in found.items() if holds]


def in_words(look: Look, delve: Delving, approach: Approach, place: Place) -> str:
    asked, fight = draws_for(look, approach, place.foes), fight_of(approach, place, delve)
    good, bad, parts = gains(approach, delve), [], []
    if len(asked) > 1:
        odds = chances(look, asked)
        least, most = f"{float(min(odds)):.0%}", f"{float(max(odds)):.0%}"
        spread = f"{least} each" if least == most else f"{least} to {most}"
        parts.append(f"All draw on {asked[0].score.label} ({spread}), and half must succeed")
    elif asked:
        parts.append(f"{look.state.get(asked[0].character).name} draws on {asked[0].score.label}")
    if fight == "always":
        parts.append(f"A fight{' for their spoils' if place.spoils else ''}")
        good = ["they lose a turn", *good] if approach.task else good
    elif place.foes:
        good = ["no fight", *good]
    if approach.wound and (approach.task or not approach.profession):
        each = " each" if approach.who == "all" or not approach.task else ""
        bad.append(f"{approach.wound} HP{each}")
    if fight == "failure" and approach.task:
        bad.append("a fight")
    if good:
        parts.append(f"{'Success' if approach.task else 'Gain'}: {', '.join(good)}")
    if bad:
        parts.append(f"{'Risk' if approach.task else 'Lose'}: {', '.join(bad)}")
    return ". ".join(parts) or "A safe way past"
