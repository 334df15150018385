"""What a card is worth, and what a hit does."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, product
from typing import Literal, NamedTuple

from msgspec import Struct

from wyrmtable.chance import DECK, Card, Chance, distribution, is_black, rank

KINGS = tuple(card for card in DECK if rank(card) == "K")
PLAYING = tuple(card for card in DECK if card not in KINGS)
"""Every card that can decide a draw: a King is set aside, and another card drawn."""
PIPS = {card: int(rank(card).replace("A", "1")) for card in PLAYING if rank(card) not in "JQ"}
VALUES = {card: pips + 10 * is_black(card) for card, pips in PIPS.items()}
_QUEENS = frozenset(card for card in DECK if rank(card) == "Q")
HIGHEST_CARD = 20
LEADS = range(-HIGHEST_CARD, HIGHEST_CARD + 1)
"""Beyond these, only Jacks and Queens matter to an opposed draw."""
DEAD_AT = -3
MYSTIC_STAMINA = 13
MOST_ATTACKERS = 3
_BEYOND_ANY_MARGIN = 1000


def margin(card: Card, need: int) -> int:
    """How far a card falls under `need`, which is the score less any modifiers."""
    if card in VALUES:
        return need - VALUES[card]
    return _BEYOND_ANY_MARGIN if rank(card) == "Q" else -_BEYOND_ANY_MARGIN


def succeeds(card: Card, need: int) -> bool:
    return margin(card, need) >= 0


def winners(cards: Sequence[Card], need: int) -> list[Card]:
    good = _winners(need)
    return [card for card in cards if card in good]


def winners_by_need(cards: Sequence[Card]) -> list[int]:
    """How many of the cards succeed, at a need of 0, 1 and so on up to 20."""
    counts = Counter([VALUES[card] for card in cards if card in VALUES])
    queens = len(_QUEENS.intersection(cards))
    return list(accumulate([counts[value] for value in range(1, HIGHEST_CARD + 1)], initial=queens))


def success_chance(cards: Sequence[Card], need: int) -> Fraction:
    return Fraction(len(_winners(need).intersection(cards)), len(cards))


@lru_cache(maxsize=256)
def _winners(need: int) -> frozenset[Card]:
    return frozenset(card for card in PLAYING if succeeds(card, need))


class Tally(Struct, frozen=True):
    """All that the odds of a draw depend on. The Queens are among the winners."""

    winners: int
    queens: int
    cards: int


def tally(cards: Sequence[Card], need: int) -> Tally:
    return Tally(len(_winners(need).intersection(cards)), len(_QUEENS.intersection(cards)), len(cards))


def opposed_ways(
    ours: Sequence[Card], theirs: Sequence[Card], *, one_deck: bool
) -> list[tuple[int, int, int]]:
    """The ways to win, tie and lose, when our score leads by −20, −19 and so on up to 20.

    From one deck, no card comes twice.
    """
    our_values, their_values = (
        [VALUES[card] for card in cards if card in VALUES] for cards in (ours, theirs)
    )
    our_queens, their_queens = len(_QUEENS.intersection(ours)), len(_QUEENS.intersection(theirs))
    our_jacks = len(ours) - len(our_values) - our_queens
    their_jacks = len(theirs) - len(their_values) - their_queens
    ways = len(ours) * len(theirs)
    wins = our_queens * (len(their_values) + their_jacks) + len(our_values) * their_jacks
    face_ties = our_queens * their_queens + our_jacks * their_jacks
    # Two numbered cards tie when ours is higher by just the lead, and ours wins at any greater lead.
    ties_at = dict.fromkeys(LEADS, 0)
    for (our, times), (their, others) in product(Counter(our_values).items(), Counter(their_values).items()):
        ties_at[our - their] += times * others
    if one_deck:
        ways -= len(ours)
        face_ties -= our_queens + our_jacks
        ties_at[0] -= len(our_values)
    wins_at = accumulate(ties_at.values(), initial=wins)
    return [
        (won, face_ties + tied, ways - won - face_ties - tied)
        for won, tied in zip(wins_at, ties_at.values(), strict=False)
    ]


def opposed_odds(cards: Sequence[Card], lead: int) -> dict[str, Fraction]:
    """How an opposed draw from one deck goes, given our score less theirs."""
    ways = opposed_ways(cards, cards, one_deck=True)[LEADS.index(max(-HIGHEST_CARD, min(HIGHEST_CARD, lead)))]
    return {
        result: Fraction(count, sum(ways)) for result, count in zip(("win", "tie", "lose"), ways, strict=True)
    }


def looks_of(card: Card) -> int:
    """Here it is red that adds 10."""
    if card in PIPS:
        return PIPS[card] if is_black(card) else PIPS[card] + 10
    return 21 if rank(card) == "Q" else 0


def strength_bonus(strength: int) -> int:
    return 2 if strength >= 19 else 1 if strength >= 16 else 0


def even_shares(defence: int, attackers: int) -> list[int]:
    share, left = divmod(max(0, defence), attackers)
    return [share + left] + [share] * (attackers - 1)


class Hit(Struct, frozen=True):
    """A weapon meeting a target's protection."""

    dice: int
    sides: int
    damage: int
    bonus: int
    armour: int
    shield: bool
    no_dice: bool = False


class Landing(NamedTuple):
    wound: int
    stopped_by: Literal["shield", "armour"] | None = None
    bypass: int | None = None


def land(chance: Chance, hit: Hit, queen: bool) -> Landing:
    damage = hit.damage + hit.bonus
    if hit.no_dice:
        return Landing(damage if queen else max(1, damage - hit.armour // 2))
    if hit.shield and chance.named("the shield").die(6) == 1:
        return Landing(0, "shield")
    if queen or not hit.armour:
        return Landing(damage)
    bypass = chance.named("the weapon against armour").total(hit.dice, hit.sides) + hit.bonus
    return Landing(damage, None, bypass) if bypass > hit.armour else Landing(0, "armour", bypass)


@cache
def _wounds(hit: Hit, queen: bool) -> dict[int, Fraction]:
    return distribution(lambda chance: land(chance, hit, queen).wound)


def stopped_chance(tally: Tally, hit: Hit) -> Fraction:
    """That the card hits, and a shield or armour stops the blow."""
    after_queen, after_other, rolls = _stopping_rolls(hit)
    stopped = tally.queens * after_queen + (tally.winners - tally.queens) * after_other
    return Fraction(stopped, tally.cards * rolls)


@cache
def _stopping_rolls(hit: Hit) -> tuple[int, int, int]:
    """How many rolls stop a Queen, and any other card, and out of how many. Whole numbers add faster."""
    after_queen, after_other = (_wounds(hit, queen).get(0, Fraction(0)) for queen in (True, False))
    rolls = after_queen.denominator * after_other.denominator
    return int(after_queen * rolls), int(after_other * rolls), rolls


def wound_odds(cards: Sequence[Card], need: int, hit: Hit) -> dict[int | None, Fraction]:
    """The chance of each wound, where None is a miss."""
    queens = Fraction(sum(rank(card) == "Q" for card in cards), len(cards))
    hits = success_chance(cards, need)
    odds: dict[int | None, Fraction] = {None: 1 - hits}
    for queen, weight in ((True, queens), (False, hits - queens)):
        for wound, chance in _wounds(hit, queen).items():
            odds[wound] = odds.get(wound, 0) + weight * chance
    return odds
