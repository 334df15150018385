"""The Dragon and its Barriers."""

from collections.abc import Iterable
from typing import Literal

from wyrmtable.chance import Chance
from wyrmtable.engine import REFEREE_ONLY
from wyrmtable.engine.dealing import dealer, freshest, meet
from wyrmtable.engine.events import Effect
from wyrmtable.games.why_dragon import content
from wyrmtable.games.why_dragon.content.plain import written_out
from wyrmtable.games.why_dragon.content.strays import STRAYS
from wyrmtable.games.why_dragon.pack import BarrierCard, HuntPack, PreparedDragon, Stranger
from wyrmtable.games.why_dragon.placeholders import filled
from wyrmtable.games.why_dragon.rules.solo import tells_tales
from wyrmtable.games.why_dragon.sheet import BarrierKind, Hunter, Piece
from wyrmtable.games.why_dragon.state import Barrier, Dragon, Hunt, Look, Play

Length = Literal["short", "long"]


def described(barrier: Barrier) -> str:
    return f"{barrier.name}, a {barrier.kind.title()}"


def place_barrier(
    play: Play, name: str, kind: BarrierKind, text: str, secret: bool, image: str = ""
) -> Barrier:
    hunt = play.state
    # Secret ids are counted apart, or the Known ones would tell how many are hidden.
    barrier = Barrier(
        id=hunt.new_id("secret" if secret else "barrier"),
        name=name,
        kind=kind,
        text=text,
        secret=secret,
        image=image,
    )
    hunt.barriers.append(barrier)
    return barrier


def tell_of(play: Play, barrier: Barrier, text: str, if_secret: str) -> None:
    if not barrier.secret:
        play.tell(text, "rule")
    else:
        public = None if play.state.rulings.hide_secret_count else if_secret
        play.tell(text, "rule", audience=REFEREE_ONLY, public=public)


def card_of(look: Look, barrier: Barrier | Piece) -> BarrierCard:
    """The pack's words for a Barrier, and plain ones wherever it has none."""
    card = content.card_like(content.own(look), barrier.name, barrier.kind)
    return written_out(card or BarrierCard(name=barrier.name, kind=barrier.kind))


def unused_cards(look: Look, kind: BarrierKind) -> tuple[list[BarrierCard], list[BarrierCard]]:
    """The pack's own, and the ready-made ones that make up for a shortage."""
    used = {barrier.name for barrier in look.state.barriers}
    own = [card for card in content.own(look).barriers if card.kind == kind]
    spare = [card for card in content.READY_MADE.barriers if card.kind == kind]
    hidden = used | {card.name for card in own}
    return [card for card in own if card.name not in used], [
        card for card in spare if card.name not in hidden
    ]


def draw(play: Play, kind: BarrierKind, secret: bool) -> Barrier:
    own, spare = unused_cards(play, kind)
    return place_card(play, play.house.pick(own or spare), secret)


def spring_fang(play: Play) -> Barrier:
    """The autopilot's surprise. It spares the Fangs of other Dragons, for their own hunts."""
    own, spare = unused_cards(play, "fang")
    others = [one for one in content.own(play).dragons if one.name != play.state.dragon_name]
    reserved = {name for one in others for name in one.barriers}
    free = [card for card in own if card.name not in reserved]
    if not free and tells_tales(play):
        taken = {*content.own(play).cards, *(barrier.name for barrier in play.state.barriers)}
        free = [card for card in STRAYS.values() if card.name not in taken]
    return place_card(play, play.house.pick(free or spare or own), secret=True)


def place_card(play: Play, card: BarrierCard, secret: bool) -> Barrier:
    return place_barrier(play, card.name, card.kind, card.text, secret, card.image)


def not_yet_met(hunt: Hunt, names: Iterable[str]) -> list[str]:
    """Or, once a campaign has met them all, the one that it met longest ago."""
    names = list(names)
    return [name for name in names if name not in hunt.dragons_met] or [
        min(names, key=hunt.dragons_met.index)
    ]


def bring_next(play: Play, length: Length) -> bool:
    """Lays out the pack's first Dragon that has not been met. False if the pack has none to give."""
    pack = content.own(play)
    if names := [one.name for one in (*pack.dragons, *pack.strangers)]:
        summon(play, not_yet_met(play.state, names)[0], length)
    elif pack.barriers:
        deal(play, length)
    return bool(names or pack.barriers)


def summonable(pack: HuntPack) -> dict[str, Stranger]:
    """The Dragons that can be asked for by name. The pack's strangers are dealt their Barriers."""
    own = {one.name: one for one in (*pack.dragons, *pack.strangers)}
    return own or {**content.READY_MADE.dragon_by_name}


def summon(play: Play, name: str, length: Length) -> None:
    pack = content.own(play)
    chosen = summonable(pack)[name]
    if not isinstance(chosen, PreparedDragon):
        deal(play, length, chosen)
        return
    later = chosen.long_game if length == "long" else []
    known, secret = (
        [card for one in names if (card := content.card_named(pack, one))]
        for names in (chosen.known, chosen.secret + later)
    )
    _lay_out(play, chosen, known, secret)


def deal(play: Play, length: Length, stranger: Stranger | None = None) -> None:
    """A short game has 3 to 5 Barriers. A long one has 1 or 2 more, and a Curse on top."""
    house = _dealer(play)
    play.state.barriers = []
    kinds: list[BarrierKind] = ["scale", "fang", "scale"]
    extras: tuple[BarrierKind, ...] = ("scale", "fang", "curse")
    kinds += house.sample(extras, 2 if play.room.solo else house.pick((0, 1, 2)))
    if length == "long":
        kinds += house.sample(extras[:2], house.pick((1, 2)))
        kinds.append("curse")
    decks = {kind: _dealt(play, kind, kinds.count(kind)) for kind in extras}
    first, *rest = [decks[kind].pop() for kind in kinds]
    rest = house.sample(rest, len(rest))
    hidden = len(kinds) // 2
    if stranger is None:
        strangers = content.strangers(play)
        fresh = not_yet_met(play.state, (one.name for one in strangers))
        stranger = house.pick([one for one in strangers if one.name in fresh])
    _lay_out(play, stranger, [first, *rest[hidden:]], rest[:hidden])


def _dealt(play: Play, kind: BarrierKind, count: int) -> list[BarrierCard]:
    own, spare = unused_cards(play, kind)
    if len(own) >= count:
        return _sample(play, own, count)
    return [*_sample(play, spare, count - len(own)), *own]


def _dealer(play: Play) -> Chance:
    return dealer(play, "dragon") if play.state.rulings.tales else play.house


def _sample(play: Play, cards: list[BarrierCard], count: int) -> list[BarrierCard]:
    if not play.state.rulings.tales:
        return play.house.sample(cards, count)
    dealt: list[BarrierCard] = []
    for _ in range(count):
        left = [card for card in cards if card not in dealt]
        dealt.append(_dealer(play).pick(freshest(play, left, lambda card: card.name)))
    return dealt


def bring_unseen(play: Play, length: Length) -> None:
    """A Dragon that neither the player nor the campaign has met, and a prepared one before a stranger."""
    everyone = {one.name: one for one in (*content.dragons(play).values(), *content.strangers(play))}
    names = freshest(play, not_yet_met(play.state, everyone))
    # Or the day's game, which knows nothing of its player, would be one of six for ever.
    if not play.room.daily:
        names = [name for name in names if name in content.dragons(play)] or names
    chosen = everyone[_dealer(play).pick(names)]
    if isinstance(chosen, PreparedDragon):
        summon(play, chosen.name, length)
    else:
        deal(play, length, chosen)


def lengthen(play: Play) -> list[Barrier]:
    """Adds the Secrets of a long hunt to a Dragon that was laid out for a short one."""
    pack, prepared = content.own(play), content.dragons(play).get(play.state.dragon_name)
    names = prepared.long_game if prepared else []
    cards = [card for name in names if (card := content.card_named(pack, name))]
    if not cards:
        kinds: tuple[BarrierKind, ...] = ("scale", "fang", "curse")
        cards = [card for kind in kinds for card in _dealt(play, kind, 1)]
    return [place_card(play, card, secret=True) for card in _dealer(play).sample(cards, len(cards))]


def _lay_out(play: Play, dragon: Stranger, known: list[BarrierCard], secret: list[BarrierCard]) -> None:
    hunt = play.state
    hunt.dragon = Dragon(dragon.name, dragon.look, dragon.portrait)
    hunt.barriers = []
    for card in known:
        place_card(play, card, secret=False)
    # Shuffled, or a face-down card's place would tell its kind.
    for card in _dealer(play).sample(secret, len(secret)):
        place_card(play, card, secret=True)
    note_what_is_known(play)
    play.tell(dragon.name, "scene")
    if dragon.look.strip():
        play.tell(dragon.look)


def note_what_is_known(play: Play) -> None:
    """So that a player's next hunt is dealt another Dragon, and other Barriers."""
    hunt = play.state
    if hunt.rulings.tales:
        meet(play, hunt.dragon_name, *(barrier.name for barrier in hunt.barriers if not barrier.secret))


def _as_written(look: Look) -> Stranger | None:
    """Without tales, only a prepared Dragon has an intro and a death of its own."""
    hunt = look.state
    return content.quarry(look) if hunt.rulings.tales else content.dragons(look).get(hunt.dragon_name)


def intro_of(look: Look) -> str:
    """The Dragon's way to begin, until the first scene."""
    written = _as_written(look) if look.state.scene == 0 else None
    return filled(look.state, written.intro.strip()) if written else ""


def death_of(look: Look, slayer: Hunter) -> str:
    written = _as_written(look)
    return filled(look.state, written.death, slayer) if written and written.death.strip() else ""


def unveil(play: Play, barrier: Barrier, effect: Effect | None = "unveil") -> None:
    if barrier.secret:
        barrier.secret, barrier.unveiled = False, True
        barrier.id = play.state.new_id("barrier")
        play.tell(f"Unveiled: {described(barrier)}. {barrier.text}".strip(), effect=effect)
        if play.state.rulings.tales:
            meet(play, barrier.name)


def destroy(play: Play, barrier: Barrier) -> None:
    unveil(play, barrier)
    barrier.destroyed, barrier.holder = True, None
    play.tell(f"Destroyed: {barrier.name}.", "rule", effect="hit")


def hand_to(play: Play, barrier: Barrier, hunter: Hunter) -> None:
    unveil(play, barrier)
    barrier.destroyed, barrier.holder = False, hunter.id
    play.tell(f"{hunter.name} takes {barrier.name}, and can Burn with it.", "rule", effect="treasure")
