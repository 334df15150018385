"""Coin, items and spell cards: finding them, sharing them out, and wearing them."""

from collections import Counter
from collections.abc import Iterator

from wyrmtable.engine import listed
from wyrmtable.games.dragon_warriors.items import (
    MOST_CARRIED,
    MOST_COIN,
    MOST_LEARNT,
    WORN,
    Carried,
    spell_card,
)
from wyrmtable.games.dragon_warriors.recasting import recast
from wyrmtable.games.dragon_warriors.rules import course, library
from wyrmtable.games.dragon_warriors.scenes import Treasure
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Expedition, Look, Play

MOST_CHARMS = 3
MOST_ON_THE_GROUND = 60


def why_no_room(one: Combatant) -> str | None:
    return (
        f"{one.name} can carry no more than {MOST_CARRIED} items." if len(one.items) >= MOST_CARRIED else None
    )


def why_ground_is_full(state: Expedition) -> str | None:
    full = len(state.found) + len(state.dropped) >= MOST_ON_THE_GROUND
    return f"{MOST_ON_THE_GROUND} items are lying about already." if full else None


def why_not_ready(one: Combatant, item: Carried) -> str | None:
    if item.kind not in WORN:
        return f"{item.name} is nothing to wield or wear."
    if item.kind == "shield" and one.hands_are_full:
        return f"{one.name}’s weapon takes both hands."
    charms = sum(other.ready and other.kind == "charm" for other in one.items)
    return (
        f"Nobody can wear more than {MOST_CHARMS} charms."
        if item.kind == "charm" and charms >= MOST_CHARMS
        else None
    )


def why_not_learn(state: Expedition, one: Combatant, card: Carried) -> str | None:
    if card.kind != "spell":
        return f"{card.name} is no spell card."
    if one.magical_attack <= 0:
        return f"{one.name} has no magic."
    if card.name in state.spells_of(one):
        return f"{one.name} knows {card.name} already."
    return f"Nobody can learn more than {MOST_LEARNT} spells." if len(one.spells) >= MOST_LEARNT else None


def make_ready(one: Combatant, item: Carried) -> None:
    for other in one.items:
        if other.kind == item.kind != "charm":
            other.ready = False
    item.ready = True


def take_from(pile: list[Carried], item: Carried) -> Carried:
    """That very one, and not its like."""
    pile[:] = [other for other in pile if other is not item]
    item.ready = False
    return item


def learn(play: Play, one: Combatant, card: Carried) -> None:
    one.spells.append(take_from(one.items, card).spell)
    play.tell(f"{one.name} learns {card.name}.")


def benefit(state: Expedition, one: Combatant, item: Carried) -> float:
    """Roughly how much good it would do them. A caster keeps out of the fray, and gains less by arms."""
    now, caster = one.equipped, one.magical_attack > 0
    bonus = 0 if item.score == "magical_attack" and not caster else item.bonus
    worn = sum(other.bonus for other in one.items if other.ready and other.kind == item.kind)
    if item.kind in WORN and why_not_ready(one, item):
        return 0
    match item.kind:
        case "weapon":
            gain = _force(item.dice, item.die, item.damage) - _force(
                now.weapon_dice, now.weapon_die, now.damage
            )
            if item.two_handed and now.shield:
                gain -= 3
        case "missile":
            held = _force(1, now.missile_die, now.missile_damage) if now.missile else 0
            gain = _force(1, item.die, item.damage) - held
        case "armour":
            gain = 2 * (item.armour - now.armour)
        case "shield":
            gain = 0 if now.shield else 2
        case "charm":
            return bonus
        case "scroll":
            return max(0, one.magical_attack)
        case "spell":
            has_one = any(other.kind == "spell" and other.name == item.name for other in one.items)
            return 0 if has_one or why_not_learn(state, one, item) else one.magical_attack + one.full_magic
        case _:
            return 0
    return (gain + bonus - worn) / (4 if caster else 1)


def _force(dice: int, sides: int, damage: int) -> float:
    return 2 * damage + dice * (sides + 1) / 2


def receive(play: Play, one: Combatant, item: Carried) -> None:
    """Better gear is put on at once, between fights. The autopilot learns whatever spell it can."""
    is_welcome = play.state.fight is None and one.awake and benefit(play.state, one, item) > 0
    one.items.append(item)
    if is_welcome and item.kind in WORN:
        make_ready(one, item)
        play.tell(f"{one.name} {item.verb}s {item.name}.", "rule")
    elif is_welcome and item.kind == "spell" and play.is_piloted(one.id):
        learn(play, one, item)


def heirs(look: Look) -> list[Combatant]:
    """Who shares in treasure. A campaign's companions stay behind, so they take none."""
    party = course.living(look.state)
    if not look.room.in_campaign:
        return party
    return [one for one in party if look.room.has_borrowed(one.id) or not look.is_piloted(one.id)] or party


def add_coin(one: Combatant, amount: int) -> None:
    one.coin = max(0, min(MOST_COIN, one.coin + amount))


def share_coin(look: Look, amount: int) -> None:
    """Equally, with any odd coins to the poorest."""
    party = sorted(heirs(look), key=lambda one: one.coin)
    for place, one in enumerate(party):
        add_coin(one, amount // len(party) + (1 if place < amount % len(party) else 0))


def pay(state: Expedition, amount: int) -> None:
    """As equally as their purses allow."""
    party = sorted(course.living(state), key=lambda one: one.coin)
    for place, one in enumerate(party):
        share = min(one.coin, amount // (len(party) - place))
        one.coin, amount = one.coin - share, amount - share


def use_up(state: Expedition, name: str) -> None:
    piles = (state.found, *(one.items for one in course.living(state)))
    take_from(*next((pile, item) for pile in piles for item in pile if item.name == name))


def in_words(treasure: Treasure) -> str:
    items = [name if copies == 1 else f"{name} ×{copies}" for name, copies in Counter(treasure.items).items()]
    coin = [f"{treasure.coin:,} coin"] if treasure.coin else []
    return listed([*coin, *items, *(f"the spell {name}" for name in treasure.spells)])


def unfound(state: Expedition) -> Treasure | None:
    """The present scene's."""
    scene = course.scene_of(state)
    return (
        scene.treasure
        if scene and scene.treasure and state.progress.scene not in state.progress.looted
        else None
    )


def find_treasure(play: Play) -> None:
    state = play.state
    if (treasure := unfound(state)) is None:
        return
    state.progress.looted.append(state.progress.scene)
    items, spells = library.items(play), library.spells(play)
    cards = [items[name] for name in treasure.items if name in items]
    cards += [spell_card(spells[name]) for name in treasure.spells if name in spells]
    state.found += [recast(card, Carried) for card in cards]
    share_coin(play, treasure.coin)
    play.tell(f"The party finds {in_words(treasure)}.", effect="treasure")


def shares(look: Look) -> Iterator[tuple[Carried, Combatant]]:
    """Each thing found, and who gains most by it: then a player's adventurer, and then the least laden."""
    party = {one.id: recast(one, Combatant, items=list(one.items)) for one in heirs(look)}
    for item in look.state.found:
        if able := [one for one in party.values() if not why_no_room(one)]:
            best = max(
                able,
                key=lambda one: (
                    max(0, benefit(look.state, one, item)),
                    not look.is_piloted(one.id),
                    -len(one.items),
                ),
            )
            best.items.append(
                recast(item, Carried, ready=item.kind in WORN and benefit(look.state, best, item) > 0)
            )
            yield item, look.state.get(best.id)


def share_out(play: Play) -> None:
    if not play.state.found:
        return
    for item, one in list(shares(play)):
        play.tell(f"{one.name} takes {item.name}.", "rule")
        receive(play, one, take_from(play.state.found, item))
        # The next scene may open with a fight, so a card that nobody else could use is not left unread.
        if item in one.items and [
            other for other in heirs(play) if not why_not_learn(play.state, other, item)
        ] == [one]:
            learn(play, one, item)


def pack_up(play: Play) -> None:
    state = play.state
    share_out(play)
    if left := [*state.found, *state.dropped]:
        play.tell(f"Left behind: {listed(item.name for item in left)}.", "rule")
        state.found, state.dropped = [], []


def bequeath(play: Play, one: Combatant) -> None:
    """What one who is dead or gone carried passes to the others, if there are any."""
    if (one.coin or one.items) and course.living(play.state):
        play.tell(f"The others gather up what {one.name} carried.", "rule")
        share_coin(play, one.coin)
        play.state.found += [recast(item, Carried, ready=False) for item in one.items]
        one.coin, one.items = 0, []
