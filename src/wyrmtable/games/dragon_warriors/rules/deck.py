"""Where the cards are, and how they move."""

from wyrmtable.chance import DECK, Card, Chance, card_name
from wyrmtable.engine import section
from wyrmtable.errors import Malformed
from wyrmtable.games.dragon_warriors.narration import is_routine
from wyrmtable.games.dragon_warriors.rules.mechanics import KINGS, PLAYING
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import SHARED, Deck, Expedition, Look, Play


def owner_of(state: Expedition, drawer: Combatant | None) -> str:
    return drawer.id if state.rulings.personal_decks and drawer and not drawer.is_foe else SHARED


def deck_of(state: Expedition, owner: str) -> Deck:
    return state.decks.get(owner) or Deck()


def unseen(look: Look, deck: Deck) -> list[Card]:
    """The cards that this seat must suppose are still to come."""
    left = {*deck.cards, *deck.face_down} if deck.face_down and not look.is_referee else {*deck.cards}
    return [card for card in DECK if card in left]


def prospects(look: Look, drawer: Combatant | None) -> tuple[Card, ...]:
    """The cards that could decide the next draw, each as likely as any other."""
    return prospects_in(look, owner_of(look.state, drawer))


@section(lambda look, owner: look.state.decks.get(owner))
def prospects_in(look: Look, owner: str) -> tuple[Card, ...]:
    deck = deck_of(look.state, owner)
    left = [card for card in unseen(look, deck) if card not in KINGS]
    left = left or [card for card in PLAYING if card in deck.face_down]
    return tuple(left) if left and not look.state.rulings.shuffle_each_draw else PLAYING


def kings_of(state: Expedition, holder: str) -> list[Card]:
    return sorted(king for deck in state.decks.values() for king, who in deck.held.items() if who == holder)


def hands(state: Expedition) -> dict[str, list[Card]]:
    """The Kings of everyone who holds any."""
    return {who: kings_of(state, who) for deck in state.decks.values() for who in deck.held.values()}


def looks_kings(look: Look) -> list[Card]:
    """The Kings that this seat met while drawing for Looks."""
    return [king for seat in look.state.looks if look.is_seat(seat) for king in kings_of(look.state, seat)]


def shuffle(deck: Deck) -> None:
    deck.cards = [card for card in DECK if card not in deck.held]
    deck.discards, deck.face_down, deck.entered = [], [], []


def give_up_king(state: Expedition, holder: str) -> Card:
    king = kings_of(state, holder)[0]
    deck = next(deck for deck in state.decks.values() if deck.held.get(king) == holder)
    del deck.held[king]
    deck.discards.append(king)
    return king


def give_up_kings(state: Expedition, holder: str) -> None:
    for _ in kings_of(state, holder):
        give_up_king(state, holder)


def _real_card(state: Expedition, deck: Deck, chance: Chance) -> Card:
    """A real deck still holds whatever the table has dealt for itself, in the open or in secret."""
    card = chance.card(DECK)
    if card in deck.entered:
        raise Malformed(f"The {card_name(card)} is not in the deck: it has been drawn already.")
    if card in deck.held:
        holder = state.find(deck.held[card])
        hand = f"{holder.name}’s" if holder else "someone’s"
        raise Malformed(f"The {card_name(card)} is in {hand} hand. Set yours aside, and draw another card.")
    return card


def turn_card(
    play: Play,
    chance: Chance,
    drawer: Combatant | None,
    *,
    keeper: tuple[str, str] | None = None,
    secret: bool = False,
) -> Card:
    """Draws until a card is no King. `keeper` is the id and name of whoever keeps the Kings, if anyone."""
    state = play.state
    owner = owner_of(state, drawer)
    deck = state.decks[owner] = deck_of(state, owner)
    if state.rulings.shuffle_each_draw:
        shuffle(deck)
    if secret and all(card in KINGS for card in deck.cards + deck.face_down):
        # A shuffle would tell the players of the draw, so the card is borrowed from the discards.
        while (card := chance.card(DECK)) in KINGS:
            pass
        return card
    while True:
        if not deck.cards or (secret and all(card in KINGS for card in deck.cards)):
            # Players count these as still to come, so a shuffle now would name them.
            deck.cards, deck.face_down = deck.cards + deck.face_down, []
        if not deck.cards:
            shuffle(deck)
            play.tell(
                "The deck has run out, and the discards are shuffled.", "rule", routine=is_routine(play)
            )
        card = _real_card(state, deck, chance) if chance.entered else chance.card(deck.cards)
        next(pile for pile in (deck.cards, deck.face_down, deck.discards) if card in pile).remove(card)
        if chance.entered and not secret:
            deck.entered.append(card)
        if card in KINGS and keeper:
            deck.held[card] = keeper[0]
            play.tell(
                f"{keeper[1]} draws the {card_name(card)}, keeps it, and draws again.",
                "rule",
                routine=keeper[0] in state.control and is_routine(play, keeper[0]),
            )
            continue
        (deck.face_down if secret else deck.discards).append(card)
        if card not in KINGS:
            return card
        if not secret:
            play.tell(
                f"The {card_name(card)} is discarded, and another card drawn.",
                "rule",
                routine=is_routine(play),
            )
