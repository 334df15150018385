"""Adventurers and foes joining the table, and leaving it."""

from itertools import count

from wyrmtable.chance import Card, Chance, card_name, is_black
from wyrmtable.engine import AUTOPILOT, Sum, Term, section, shared
from wyrmtable.engine.characters.names import name_key, visible_name
from wyrmtable.games.dragon_warriors.forms import AdventurerSheet
from wyrmtable.games.dragon_warriors.pack import Foe
from wyrmtable.games.dragon_warriors.recasting import recast
from wyrmtable.games.dragon_warriors.rules import deck, library, scores
from wyrmtable.games.dragon_warriors.rules.mechanics import PIPS, looks_of
from wyrmtable.games.dragon_warriors.sheet import Combatant, Numbers
from wyrmtable.games.dragon_warriors.state import Expedition, Look, Play

MOST_FOES = 24


@shared
def own(look: Look) -> list[Combatant]:
    return [one for one in look.state.party if look.owns(one.id)]


@section(lambda look: [one.id for one in look.state.party if not one.dead])
def needs_character(look: Look) -> bool:
    return look.role == "player" and all(one.dead for one in own(look))


def why_not_gear(weapon: str, shield: bool) -> str | None:
    return f"A {weapon} takes both hands, so no shield." if shield and weapon in scores.TWO_HANDED else None


def why_not_sheet(sheet: AdventurerSheet) -> str | None:
    return why_not_points(sheet) or why_not_gear(sheet.weapon, sheet.shield)


def why_not_points(sheet: AdventurerSheet) -> str | None:
    spent = sum(scores.bought_by(sheet).values())
    if spent != scores.POINTS:
        return f"Spend exactly {scores.POINTS} points on the first four characteristics: these make {spent}."
    return None


def draw_looks(play: Play, chance: Chance, holder: str, name: str) -> Card:
    keeper = (holder, name) if play.state.rulings.keep_looks_king else None
    card = deck.turn_card(play, chance.named(f"{name}’s Looks"), None, keeper=keeper)
    looks = looks_of(card)
    shown = Sum(label="Looks", cards=[card], total=looks, entered=chance.entered)
    shown.roller = holder if play.state.find(holder) else ""
    if card in PIPS:
        shown.terms = [Term("black", 0) if is_black(card) else Term("red", 10)]
    else:
        shown.verdict = "A face to stop a crowd" if looks else "Badly scarred"
    play.tell(f"{name} draws for Looks.", "roll", sums=[shown])
    return card


def return_looks_kings(play: Play, seat: str) -> None:
    for _ in deck.kings_of(play.state, seat):
        king = deck.give_up_king(play.state, seat)
        play.tell(
            f"The {card_name(king)}, kept for an adventurer who was never finished, is discarded.", "rule"
        )


def return_forfeited_kings(play: Play) -> None:
    """Those of any seat that drew for Looks, and then left or came by an adventurer some other way."""
    state = play.state
    for holder in state.looks:
        seat = play.room.seat(holder)
        owned = {one.id for one in state.party if state.control.get(one.id) == holder}
        if seat is None or seat.role == "spectator" or owned.difference(state.owned_at_looks.get(holder, ())):
            return_looks_kings(play, holder)


def _foe_names(state: Expedition, kind: str, wanted: int) -> list[str]:
    """A band is numbered from 1, passing over any name that is in use."""
    stem, taken = visible_name(kind), {name_key(one.name) for one in state.characters}
    if wanted == 1 and name_key(stem) not in taken:
        return [stem]
    numbered = (f"{stem[:76]} {number}" for number in count(1))
    free = (name for name in numbered if name_key(name) not in taken)
    return [next(free) for _ in range(wanted)]


def add_foes(play: Play, kind: Numbers, wanted: int, *, revealed: bool) -> list[Combatant]:
    state = play.state
    added = []
    for name in _foe_names(state, kind.name, wanted)[: MOST_FOES - len(state.foes)]:
        foe = recast(kind, Combatant, id=state.new_id("foe"), revealed=revealed)
        foe.name, foe.full_hp, foe.full_magic = name, max(1, foe.hp), foe.magic_points
        if isinstance(kind, Foe):
            foe.spells = library.spells_called(play, kind.knows)
            play.portray(foe.id, kind.portrait)
        elif kind is state.improvised.foes.get(kind.name):
            foe.written_as = kind.name
        state.add(foe)
        added.append(foe)
        if state.foes_piloted:
            state.control[foe.id] = AUTOPILOT
    if added:
        who = f"{kind.name}, {len(added)} of them" if len(added) > 1 else kind.name
        play.tell(f"A new foe: {who}. {added[0].description}".strip(), effect="unveil")
    return added


def as_written(foe: Combatant) -> Numbers:
    """A foe of the Host's own, unhurt, with whatever corrections they have made to it."""
    return recast(foe, Numbers, name=foe.written_as, hp=foe.full_hp, magic_points=foe.full_magic)


def remove(state: Expedition, one: Combatant) -> None:
    if one.written_as:
        state.improvised.foes[one.written_as] = as_written(one)
    state.portraits.pop(one.id, None)
    state.remove(one)
    deck.give_up_kings(state, one.id)
    state.decks.pop(one.id, None)
    state.control.pop(one.id, None)
