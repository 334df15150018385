"""Draws and wounds, told with all the arithmetic that each reader may see."""

from collections.abc import Sequence

from msgspec import Struct

from wyrmtable.chance import Card, Chance, is_black, rank
from wyrmtable.engine import REFEREE_ONLY, Event, Sum, Term, narrates
from wyrmtable.engine.events import Effect
from wyrmtable.games.dragon_warriors.rules.mechanics import VALUES, Hit, Landing, succeeds
from wyrmtable.games.dragon_warriors.state import Draw, Expedition, Look, Play

_VERDICTS = {
    "blow": ("Hit", "Miss"),
    "shot": ("Hit", "Miss"),
    "spell": ("It takes hold", "Resisted"),
    "fatigue": ("Still fresh", "Spent until dawn"),
    "flee": ("Away", "Cut off"),
}


class Cue(Struct):
    """Whose card it is, so that a screen can keep a player's own in view."""

    who: str


def plain(number: int) -> str:
    return str(number).replace("-", "−")


def is_routine(play: Play, *those: str | None) -> bool:
    """Whether it passes between companions and foes, at a table where only players are watching."""
    if not (play.narrating and play.room.solo and any(seat.role == "player" for seat in play.room.seats)):
        return False
    return all(play.is_piloted(one) for one in those if one)


def is_routine_draw(play: Play, draw: Draw) -> bool:
    return draw.kind != "scene" and is_routine(play, draw.character, draw.target)


def difficulty(modifier: int) -> list[Term]:
    return [Term("harder" if modifier > 0 else "easier", modifier)] if modifier else []


def is_veiled(state: Expedition, draw: Draw) -> bool:
    """Whether the arithmetic would give away a foe's numbers."""
    for one in (state.find(draw.character), state.find(draw.target)):
        if one and not one.revealed and one.is_foe:
            return True
    return False


def is_hidden_from(look: Look, draw: Draw) -> bool:
    return is_veiled(look.state, draw) and not look.is_referee


def card_sum(card: Card, draw: Draw, *, veiled: bool, welcome: bool = True, entered: bool = False) -> Sum:
    """`welcome` is whether success is good news for the party."""
    success = succeeds(card, draw.need)
    if_success, if_failure = _VERDICTS.get(draw.kind, ("Success", "Failure"))
    shown = Sum(
        cards=[card],
        verdict=if_success if success else if_failure,
        tone="good" if success == welcome else "bad",
        entered=entered,
        roller=draw.character,
    )
    if card not in VALUES:
        shown.label = "A Queen always succeeds" if rank(card) == "Q" else "A Jack always fails"
        return shown
    shown.terms, shown.total = [Term("black", 10) if is_black(card) else Term("red", 0)], VALUES[card]
    if veiled:
        shown.against = "a hidden number"
    else:
        shown.terms += draw.modifiers
        shown.total += draw.score.value - draw.need
        shown.against = f"{draw.score.label} {plain(draw.score.value)} or less"
    return shown


def _tell_roll(play: Play, text: str, draw: Draw, sums: Sequence[Sum], veiled: Sequence[Sum] | None) -> None:
    """`veiled` is what players read instead, if they may not read `sums`."""
    cue, routine = Cue(draw.character), is_routine_draw(play, draw)
    effect: Effect | None = "miss" if not routine and sums and sums[0].verdict == "Miss" else None
    if veiled is None:
        play.tell(text, "roll", sums=sums, cue=cue, effect=effect, routine=routine)
    else:
        public = Event(text, "roll", sums=list(veiled), cue=cue, effect=effect, routine=routine)
        play.tell(text, "roll", sums=sums, cue=cue, audience=REFEREE_ONLY, public=public, effect=effect)


@narrates
def tell_draw(play: Play, chance: Chance, draw: Draw, card: Card, *, again: bool) -> None:
    one = play.state.get(draw.character)
    text = f"{one.name} {draw.label}{', once more' if again else ''}."
    _tell_card(play, chance, text, draw, card, veiled=is_veiled(play.state, draw), welcome=not one.is_foe)


@narrates
def tell_hazard(play: Play, chance: Chance, draw: Draw, card: Card, *, veiled: bool) -> None:
    target = play.state.get(draw.target)
    _tell_card(
        play, chance, draw.label, draw, card, veiled=veiled or not target.revealed, welcome=target.is_foe
    )


def _tell_card(
    play: Play, chance: Chance, text: str, draw: Draw, card: Card, *, veiled: bool, welcome: bool
) -> None:
    full = card_sum(card, draw, veiled=False, welcome=welcome, entered=chance.entered)
    bare = [card_sum(card, draw, veiled=True, welcome=welcome, entered=chance.entered)] if veiled else None
    _tell_roll(play, text, draw, [full], bare)


@narrates
def tell_landing(
    play: Play, chance: Chance, draw: Draw, hit: Hit, landing: Landing, *, queen: bool, veiled: bool
) -> None:
    target = play.state.get(draw.target)
    bypass_dice = 0 if landing.bypass is None else hit.dice
    shield_dice = int(hit.shield and not hit.no_dice)
    dice = chance.last(shield_dice + bypass_dice)
    bonus = [Term("Strength", hit.bonus)] if hit.bonus else []
    sums = [Sum(label="Shield", dice=dice[:1], against="a 1 to stop it")] if shield_dice else []
    if bypass_dice:
        above = f"Armour Factor {hit.armour} to beat"
        sums.append(
            Sum(label="Bypass", dice=dice[shield_dice:], terms=bonus, total=landing.bypass, against=above)
        )
    for shown in sums:
        shown.roller, shown.entered = target.id if shown.label == "Shield" else draw.character, chance.entered
    if landing.wound:
        soaked = landing.wound - hit.damage - hit.bonus
        terms = [Term("weapon", hit.damage), *bonus]
        if soaked:
            terms.append(Term("armour", soaked))
        sums.append(Sum(label="Wound", terms=terms, total=landing.wound))
    if landing.stopped_by:
        text = f"{target.name}’s {landing.stopped_by} stops it."
    elif hit.armour and not veiled:
        text = "It finds a gap in the armour." if queen else "It bites through the armour."
    else:
        text = "It could not be better aimed." if queen else "It strikes home."
    bare = [
        Sum(label=one.label, dice=one.dice, entered=one.entered, roller=one.roller)
        for one in sums
        if one.dice
    ]
    _tell_roll(play, text, draw, sums, bare if veiled else None)
