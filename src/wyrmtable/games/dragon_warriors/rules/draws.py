"""A draw from its card to its consequences, with the pause for a King between them."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from wyrmtable.chance import Chance, card_name, rank
from wyrmtable.engine import AUTOPILOT, REFEREE_ONLY, Term, counted
from wyrmtable.games.dragon_warriors.items import Item
from wyrmtable.games.dragon_warriors.narration import (
    card_sum,
    difficulty,
    is_hidden_from,
    is_routine,
    is_routine_draw,
    is_veiled,
    tell_draw,
)
from wyrmtable.games.dragon_warriors.rules import combat, deck, mechanics
from wyrmtable.games.dragon_warriors.rules.scores import CHARACTERISTICS, Characteristic
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.spells import Spell
from wyrmtable.games.dragon_warriors.state import Draw, Enchantment, Look, Play

POTION_ATTACK = 15
_MOST_DAZED = 50


def task(one: Combatant, characteristic: Characteristic, modifier: int = 0) -> Draw:
    label = CHARACTERISTICS[characteristic]
    return Draw(
        character=one.id,
        kind="task",
        label=f"draws on {label}",
        score=Term(label, getattr(one.equipped, characteristic)),
        modifiers=difficulty(modifier),
    )


def sneaking(one: Combatant, watcher: Combatant, modifier: int = 0) -> Draw:
    return Draw(
        character=one.id,
        kind="task",
        label=f"creeps up on {watcher.name}",
        score=Term("STEALTH", one.equipped.stealth),
        modifiers=[Term("PERCEPTION", watcher.equipped.perception), *difficulty(modifier)],
        target=watcher.id,
    )


def casting(one: Combatant, spell: Spell, target: Combatant) -> Draw:
    return Draw(
        character=one.id,
        kind="spell",
        label=f"casts {spell.name} at {target.name}",
        score=Term("MAGICAL ATTACK", one.equipped.magical_attack),
        modifiers=[Term("MAGICAL DEFENCE", target.equipped.magical_defence)],
        target=target.id,
        spell=spell,
    )


def using(one: Combatant, item: Item, target: Combatant) -> Draw:
    """A scroll is as strong as its reader, and a potion has a strength of its own."""
    draw = casting(one, item.spell, target)
    draw.label, draw.from_item = f"uses {item.name} on {target.name}", True
    if item.kind != "scroll":
        draw.score = Term("MAGICAL ATTACK", POTION_ATTACK)
    return draw


def fatigue(one: Combatant, spell: Spell) -> Draw:
    return Draw(
        character=one.id,
        kind="fatigue",
        label="draws against fatigue",
        score=Term("stamina", mechanics.MYSTIC_STAMINA + one.rank),
        modifiers=[Term("spell level", spell.level)],
    )


def chance_of(look: Look, draw: Draw) -> Fraction | None:
    """From the cards that this seat has not seen, and nothing where a number is hidden from it."""
    if is_hidden_from(look, draw):
        return None
    return mechanics.success_chance(deck.prospects(look, look.state.find(draw.character)), draw.need)


def in_cards(look: Look, draw: Draw, *, failing: bool = False) -> str:
    """The same chance in words, for where no bar of odds is drawn."""
    if is_hidden_from(look, draw):
        return ""
    tally = mechanics.tally(deck.prospects(look, look.state.find(draw.character)), draw.need)
    cards = tally.cards - tally.winners if failing else tally.winners
    return f"{cards} of {counted(tally.cards, 'card')} ({cards / tally.cards:.0%})"


def odds_of(look: Look, draw: Draw) -> Mapping[str, Fraction] | None:
    if is_hidden_from(look, draw):
        return None
    tally = mechanics.tally(deck.prospects(look, look.state.find(draw.character)), draw.need)
    return _odds(tally, combat.hit_of(look.state, draw) if draw.kind in ("blow", "shot") else None)


@lru_cache(maxsize=1024)
def _odds(tally: mechanics.Tally, hit: mechanics.Hit | None) -> Mapping[str, Fraction]:
    hits, misses = Fraction(tally.winners, tally.cards), Fraction(tally.cards - tally.winners, tally.cards)
    if hit is None:
        return {"success": hits, "failure": misses}
    stopped = mechanics.stopped_chance(tally, hit)
    return {"wound": hits - stopped, "stopped": stopped, "miss": misses}


def spenders(look: Look, draw: Draw) -> list[Combatant]:
    """Those who could spend a King on this failed card. The autopilot never lends one."""
    state = look.state
    if draw.card is None or (state.rulings.jacks_final and rank(draw.card) == "J"):
        return []
    lending = state.rulings.lend_kings and not state.get(draw.character).is_foe

    def may_lend(one: Combatant) -> bool:
        seat = look.controller(one.id)
        return one.active and seat.id != AUTOPILOT and not seat.away

    return [
        one
        for one in state.party
        if (one.id == draw.character or (lending and may_lend(one)))
        and one.id not in draw.passed
        and one.orders != "keep"
        and deck.kings_of(state, one.id)
    ]


def call_for(play: Play, draw: Draw) -> None:
    """An adventurer is asked for a card. A foe's is turned at once."""
    if play.state.get(draw.character).is_foe:
        make(play, play.chance, draw)
    else:
        play.state.ask(draw)


def make(play: Play, chance: Chance, draw: Draw) -> None:
    """Turns the card, and settles the draw unless a King could change it."""
    state = play.state
    one, again = state.get(draw.character), draw.card is not None
    keeper = None if one.is_foe else (one.id, one.name)
    card = draw.card = deck.turn_card(play, chance.named(f"{one.name} {draw.label}"), one, keeper=keeper)
    tell_draw(play, chance, draw, card, again=again)
    draw.passed = []
    if mechanics.succeeds(card, draw.need) or not (able := spenders(play, draw)):
        settle(play, chance, draw)
        return
    draw.held_until = play.reaction_pause() if any(other is not one for other in able) else 0.0
    if draw.id:
        state.revise(draw)
    else:
        state.ask(draw)


def make_in_secret(play: Play, draw: Draw) -> None:
    one = play.state.get(draw.character)
    card = deck.turn_card(play, play.chance.named(f"In secret, {one.name} {draw.label}"), one, secret=True)
    shown = card_sum(card, draw, veiled=False, welcome=not one.is_foe, entered=play.chance.entered)
    play.tell(f"In secret, {one.name} {draw.label}.", "roll", sums=[shown], audience=REFEREE_ONLY)


def redraw(play: Play, chance: Chance, draw: Draw, spender: Combatant) -> None:
    king = deck.give_up_king(play.state, spender.id)
    play.state.progress.kings_spent += 1
    routine = is_routine(play, spender.id) and is_routine_draw(play, draw)
    play.tell(f"{spender.name} spends the {card_name(king)} on a redraw.", "rule", routine=routine)
    make(play, chance, draw)


def settle(play: Play, chance: Chance, draw: Draw) -> None:
    state = play.state
    assert draw.card is not None
    state.drop(draw)
    one, success = state.get(draw.character), mechanics.succeeds(draw.card, draw.need)
    veiled = is_veiled(state, draw)
    # Being asked for another die would tell a player, before committing, that a hidden number was beaten.
    dice = play.house if veiled and not play.is_referee else chance
    match draw.kind:
        case "blow" | "shot" if success:
            combat.land_hit(play, dice, draw, queen=rank(draw.card) == "Q", veiled=veiled)
        case "spell":
            assert draw.spell is not None
            finish_spell(
                play, dice, one, draw.spell, state.get(draw.target), works=success, from_item=draw.from_item
            )
        case "fatigue":
            one.fatigued = not success
        case "flee" if success:
            one.fled = state.fight is not None
            play.tell(f"{one.name} gets away.")
        case "opposed":
            _compare(play, draw.contest, one.name, mechanics.margin(draw.card, draw.need))
        case "scene":
            state.progress.results.append(success)
            if not success:
                _suffer_scene(play, one)


def finish_spell(
    play: Play,
    chance: Chance,
    one: Combatant,
    spell: Spell,
    target: Combatant | None,
    *,
    works: bool,
    from_item: bool = False,
) -> None:
    if works and (target is None or spell.effect == "told"):
        play.state.ask(
            Enchantment(
                character=one.id, target=target.id if target else None, spell=spell.name, from_item=from_item
            )
        )
    elif works and target:
        match spell.effect:
            case "wound":
                combat.wound(play, target, spell.amount, routine=is_routine(play, one.id, target.id))
            case "heal":
                combat.heal(play, target, spell.amount)
            case "daze":
                target.dazed = min(_MOST_DAZED, target.dazed + spell.amount)
                play.tell(f"{target.name} is held fast by {one.name}’s magic.")
            case "ward":
                target.ward = max(target.ward, spell.amount)
                play.tell(f"{target.name} has {target.ward} more DEFENCE for this fight.")
    if one.profession == "mystic" and not from_item:
        make(play, chance, fatigue(one, spell))


def _compare(play: Play, contest: str, name: str, margin: int) -> None:
    if (first := play.state.contests.pop(contest, None)) is None:
        play.state.contests[contest] = (name, margin)
    elif first[1] == margin:
        play.tell(f"{first[0]} and {name} tie, and nothing changes.")
    else:
        winner, loser = (name, first[0]) if margin > first[1] else (first[0], name)
        play.tell(f"{winner} gets the better of {loser}.")


def _suffer_scene(play: Play, one: Combatant) -> None:
    assert play.state.adventure is not None
    scene = play.state.adventure.scenes[play.state.progress.scene]
    if scene.wound and scene.speed:
        combat.strike_hazard(play, play.house, combat.hazard_draw("The trap", scene.speed, one), scene.wound)
    elif scene.wound:
        combat.wound(play, one, scene.wound)
