"""Where the cards are, and how they move."""

from wyrmtable.chance import DECK, Card, Chance, card_name
from wyrmtable.games.dragon_warriors.mechanics import KINGS, PLAYING
from wyrmtable.games.dragon_warriors.state import SHARED, Campaign, Combatant, Deck, Sight, Table


def _owner(state: Campaign, drawer: Combatant | None) -> str:
    return drawer.id if state.rulings.personal_decks and drawer and not drawer.is_foe else SHARED


def deck_of(state: Campaign, drawer: Combatant | None) -> Deck:
    return state.decks.get(_owner(state, drawer)) or Deck()


def unseen(look: Sight, deck: Deck) -> list[Card]:
    """The cards that this seat must suppose are still to come."""
    left = {*deck.cards} if look.is_referee else {*deck.cards, *deck.face_down}
    return [card for card in DECK if card in left]


def prospects(look: Sight, drawer: Combatant | None) -> list[Card]:
    """The cards that could decide the next draw, each as likely as any other."""
    left = [card for card in unseen(look, deck_of(look.state, drawer)) if card not in KINGS]
    return left if left and not look.state.rulings.shuffle_each_draw else list(PLAYING)


def kings_of(state: Campaign, holder: str) -> list[Card]:
    return sorted(king for deck in state.decks.values() for king, who in deck.held.items() if who == holder)


def shuffle(deck: Deck) -> None:
    deck.cards = [card for card in DECK if card not in deck.held]
    deck.discards, deck.face_down = [], []


def give_up_king(state: Campaign, holder: str) -> Card:
    king = kings_of(state, holder)[0]
    deck = next(deck for deck in state.decks.values() if deck.held.get(king) == holder)
    del deck.held[king]
    deck.discards.append(king)
    return king


def give_up_kings(state: Campaign, holder: str) -> None:
    for _ in kings_of(state, holder):
        give_up_king(state, holder)


def turn_card(
    play: Table,
    chance: Chance,
    drawer: Combatant | None,
    *,
    keeper: tuple[str, str] | None = None,
    secret: bool = False,
) -> Card:
    """Draws until a card is no King. `keeper` is the id and name of whoever keeps the Kings, if anyone."""
    state = play.state
    owner = _owner(state, drawer)
    deck = state.decks[owner] = state.decks.get(owner) or Deck()
    if state.rulings.shuffle_each_draw:
        shuffle(deck)
    while True:
        if not deck.cards:
            shuffle(deck)
            play.tell("The deck has run out, and the discards are shuffled.", "rule")
        # Refusing a real card because it lies face down here would give it away.
        card = chance.card(deck.cards + deck.face_down if chance.entered else deck.cards)
        (deck.cards if card in deck.cards else deck.face_down).remove(card)
        if card in KINGS and keeper:
            deck.held[card] = keeper[0]
            play.tell(f"{keeper[1]} draws the {card_name(card)}, keeps it, and draws again.", "rule")
            continue
        (deck.face_down if secret else deck.discards).append(card)
        if card not in KINGS:
            return card
        if not secret:
            play.tell(f"The {card_name(card)} is discarded, and another card drawn.", "rule")
