"""Choosing a way in a delve, from only what the players are shown. Worth is counted in HP."""

from wyrmtable.games.dragon_warriors.delves import Approach, Place
from wyrmtable.games.dragon_warriors.rules import course, library, stakes
from wyrmtable.games.dragon_warriors.scenes import Treasure
from wyrmtable.games.dragon_warriors.state import Delving, Play

_CLUE = 7.0
_ITEM = 6.0
_COIN = 0.06
_FEAT = 4.0
_SPOILS = 7.0
_HP_LOST_FOR_EACH_OF_A_FOES = 0.3
_SURPRISE = 0.35
"""The share of a fight's cost that is saved when the foes lose a turn."""


def choose(play: Play, delve: Delving, ways: list[int]) -> int:
    options = stakes.options(play, delve)
    worth = _at_a_glance if play.room.policy == "plain" else _with_care
    worths = {at: worth(play, delve, options[at], stakes.is_camp(play, delve, at)) for at in ways}
    best = max(worths.values())
    return play.house.pick([at for at in ways if worths[at] == best])


def _odds(play: Play, approach: Approach, place: Place) -> tuple[float, float]:
    """The chance of success, taking each draw to be independent, and how many are likely to fail."""
    if approach.task is None:
        return 1, len(stakes.actors(play, approach))
    each = [float(chance) for chance in stakes.chances(play, stakes.draws_for(play, approach, place.foes))]
    spread = [1.0]
    for chance in each:
        spread = [a * (1 - chance) + b * chance for a, b in zip([*spread, 0], [0, *spread], strict=True)]
    return sum(spread[max(1, (len(each) + 1) // 2) :]), len(each) - sum(each)


def _health(play: Play) -> float:
    party = course.living(play.state)
    return sum(one.hp for one in party) / sum(one.full_hp for one in party)


def _at_a_glance(play: Play, delve: Delving, option: stakes.Option, camps: bool) -> float:
    if camps:
        return 2 if _health(play) < 1 / 2 else -2
    if isinstance(option, Place):
        return -("Danger" in stakes.prospects(play, option)) - _threat(play, option) / 100
    if not option.is_free:
        return -1
    place = delve.place or delve.quest
    chance, fight = _odds(play, option, place)[0], stakes.fight_of(option, place, delve)
    if fight == "always":
        return chance / 2 if option.task else 0.0
    return chance if place.foes or stakes.gains(option, delve) else 0.5


def _threat(play: Play, place: Place) -> float:
    bestiary = library.bestiary(play) if place.foes else {}
    return _HP_LOST_FOR_EACH_OF_A_FOES * sum(bestiary[name].hp for name in place.foes)


def _treasure(treasure: Treasure) -> float:
    return _ITEM * (len(treasure.items) + len(treasure.spells)) + _COIN * treasure.coin


def _rest(play: Play, delve: Delving, heal: int, dawn: bool) -> float:
    party = course.living(play.state)
    spent = sum(one.full_magic - one.magic_points + 4 * one.fatigued for one in party) + 2 * len(
        delve.feats_used
    )
    return sum(min(heal, one.full_hp - one.hp) for one in party) + dawn * spent


def _supplies(play: Play, delve: Delving, count: int) -> float:
    """What spending so many gives up. One camp is kept for the last door, after which none is of use."""
    if stakes.is_at_the_door(delve):
        return count / 10
    meal = stakes.places_to_meal(play, delve) is not None
    last_camp = delve.supplies - count - meal < library.deck_of(play, delve.deck).camp_cost
    return count * (14 if last_camp else 7)


def _with_care(play: Play, delve: Delving, option: stakes.Option, camps: bool) -> float:
    if isinstance(option, Place):
        worths = {
            "Danger": -1.0,
            "Treasure": 4.0,
            "Trade": min(3, _COIN * sum(one.coin for one in play.state.party)),
            "Rest": _rest(play, delve, 3, dawn=False) / 2,
            "Supplies": 4.0,
            "A clue": 5.0 if delve.clues < stakes.MOST_CLUES else 0.0,
        }
        return sum(worths.get(sign, 2) for sign in stakes.prospects(play, option)) - _threat(play, option)
    frailty = 1 / max(0.3, _health(play))
    price = _supplies(play, delve, option.supplies) + _COIN * option.coin + (1 if option.needs else 0)
    price += _FEAT * option.spends_feat
    if camps:
        worth = _rest(play, delve, option.heal, option.dawn) * frailty - price
        return 100 if worth > 0 else -100
    place = delve.place or delve.quest
    (chance, failures), fight = _odds(play, option, place), stakes.fight_of(option, place, delve)
    gain = _rest(play, delve, option.heal, option.dawn) + _treasure(option.treasure) + 6 * option.restock
    if option.clue and delve.clues < stakes.MOST_CLUES:
        gain += _CLUE
    cost = _threat(play, place) * frailty
    if fight == "always" and option.task is not None:
        gain += _SURPRISE * cost
    fought = {"always": 1, "failure": 1 - chance, "never": 0}[fight]
    outcome = fought * (_treasure(place.spoils) + (_SPOILS if place.spoils else 0) - cost)
    return chance * gain + outcome - option.wound * failures * frailty - price
