"""Playing cards, written as rank then suit: "7S", "10H", "KD"."""

from wyrmtable.errors import Malformed

Card = str

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

_LETTERS = str.maketrans({symbol: letter for letter, symbol in SUITS.items()} | {"T": "10", " ": None})


def rank(card: Card) -> str:
    return card[:-1]


def is_black(card: Card) -> bool:
    return card[-1] in "SC"


def card_name(card: Card) -> str:
    return rank(card) + SUITS[card[-1]]


def read_card(entered: object) -> Card:
    card = str(entered).upper().translate(_LETTERS)
    if card not in DECK:
        raise Malformed(f"“{entered}” is not a card. Give its rank and suit, such as 7S or QH.")
    return card
