"""Dice and cards, and the sources that they come from."""

from wyrmtable.chance.cards import DECK, Card, card_name, is_black, rank, read_card
from wyrmtable.chance.exact import distribution, total_weights
from wyrmtable.chance.sources import Chance, Die, EnteredChance, RandomChance

__all__ = [
    "DECK",
    "Card",
    "Chance",
    "Die",
    "EnteredChance",
    "RandomChance",
    "card_name",
    "distribution",
    "is_black",
    "rank",
    "read_card",
    "total_weights",
]
