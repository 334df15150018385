"""Who fights whom, in what order, and what it costs them."""

from wyrmtable.chance import Chance
from wyrmtable.engine import Term, listed
from wyrmtable.engine.dealing import deal
from wyrmtable.engine.events import Effect
from wyrmtable.games.dragon_warriors.narration import (
    is_routine,
    is_routine_draw,
    plain,
    tell_hazard,
    tell_landing,
)
from wyrmtable.games.dragon_warriors.rules import deck, library, mechanics, mourning
from wyrmtable.games.dragon_warriors.rules.mechanics import DEAD_AT, MOST_ATTACKERS, Hit
from wyrmtable.games.dragon_warriors.scenes import Range
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Draw, Expedition, Fight, Play

EXPOSED_DAMAGE = 2
_LOWEST_HP = -99
_RANGES = {"short": 0, "medium": 3, "long": 7}
_MOVING = {"still": 0, "slow": 2, "fast": 4}


def begin_fight(play: Play, *, poor_light: bool = False, distance: Range = "short") -> None:
    state = play.state
    fight = Fight(range=distance, poor_light=poor_light, closing=distance != "short", before_blows=True)
    state.fight, state.progress.setback, state.progress.aftermath = fight, None, ""
    foes = listed(foe.name for foe in state.foes if foe.active)
    if fight.closing:
        play.tell(f"The party fights {foes}, starting at {distance} range.")
    else:
        _pair_off(state, fight)
        play.tell(f"The party fights {foes}.")


def _pair_off(state: Expedition, fight: Fight) -> None:
    """Foes go for the best-armoured first. Casters hang back, as do archers with nobody on them."""
    party = sorted(
        (one.equipped for one in state.party if one.active), key=lambda one: -one.armour - one.defence
    )
    foes = [foe for foe in state.foes if foe.active]
    pairs = []
    for side, other in ((foes, party), (party, foes)):
        front = [one for one in side if one.magical_attack <= 0]
        pairs += [(one, other[at % len(other)]) for at, one in enumerate(front) if other]
    pressed = {target.id for _, target in pairs}
    fight.set_engaged([(one.id, target.id) for one, target in pairs if one.id in pressed or not one.missile])


def set_range(play: Play, fight: Fight, distance: Range) -> None:
    fight.range = distance
    if fight.closing and distance == "short":
        fight.closing, fight.not_striking = False, []
        _pair_off(play.state, fight)
        play.tell("The two sides meet.")
    elif fight.before_blows and distance != "short":
        fight.set_engaged([])


def why_out_of_reach(state: Expedition) -> str | None:
    if state.fight is None or not state.fight.closing:
        return None
    meeting = state.fight.round + (2 if state.fight.range == "long" else 1)
    return f"Out of reach at {state.fight.range} range. The sides meet in round {meeting}."


def end_fight(state: Expedition) -> None:
    state.fight = None
    for one in state.characters:
        one.ward = one.dazed = one.breathes_in_round = 0
    for one in state.party:
        one.fled = False


def new_round(play: Play, fight: Fight) -> None:
    state = play.state
    fight.round += 1
    state.progress.rounds += 1
    # The sort is stable and the party is listed first, so it wins ties.
    fight.order = [one.id for one in sorted(state.characters, key=lambda one: -one.equipped.reflexes)]
    fight.acted = []
    play.tell(f"Round {fight.round}.", "rule", routine=is_routine(play))
    if fight.closing and fight.round > 1:
        set_range(play, fight, "medium" if fight.range == "long" else "short")
        if fight.closing:
            play.tell("The sides close to medium range.")


def due(state: Expedition) -> list[Combatant]:
    """Whoever may act now. A latecomer waits for the next round."""
    if (fight := state.fight) is None:
        return []
    left = []
    for name in fight.order:
        if name not in fight.acted and (one := state.find(name)) and one.active:
            if not state.rulings.free_order:
                return [one]
            left.append(one)
    return left


def target_of(state: Expedition, one: Combatant) -> Combatant | None:
    pairs = state.fight.engaged if state.fight else []
    found = state.find(next((target for attacker, target in pairs if attacker == one.id), None))
    return found if found and found.active else None


def attackers_of(state: Expedition, one: Combatant) -> list[Combatant]:
    """Those who are on this combatant, and are not about to lose a turn."""
    found = map(state.find, state.fight.attackers.get(one.id, []) if state.fight else [])
    return [attacker for attacker in found if attacker and attacker.active and not attacker.dazed]


def strikers_at(state: Expedition, one: Combatant) -> list[Combatant]:
    """The attackers among whom DEFENCE is shared."""
    idle = state.fight.not_striking if state.fight else []
    return [attacker for attacker in attackers_of(state, one) if attacker.id not in idle]


def spend_turn(fight: Fight, one: Combatant, *, striking: bool = False) -> None:
    fight.acted.append(one.id)
    if one.id in fight.exposed:
        fight.exposed.remove(one.id)
    if striking and one.id in fight.not_striking:
        # Coming back to the fray, they queue for a share of DEFENCE behind those who never stopped.
        fight.not_striking.remove(one.id)
        engage(fight, one, None)
    elif not striking and one.id not in fight.not_striking:
        fight.not_striking.append(one.id)
    fight.before_blows = fight.before_blows and not striking


def engage(fight: Fight, one: Combatant, target: Combatant | None) -> None:
    if target is None or (one.id, target.id) not in fight.engaged:
        others = [pair for pair in fight.engaged if pair[0] != one.id]
        fight.set_engaged([*others, (one.id, target.id)] if target else others)


def shares(state: Expedition, one: Combatant, newcomer: Combatant | None = None) -> dict[str, int]:
    """The DEFENCE that each attacker faces. A chosen split holds until the attackers change."""
    names = [attacker.id for attacker in strikers_at(state, one)]
    if newcomer and newcomer.id not in names:
        names.append(newcomer.id)
    if state.rulings.full_defence or not names or state.fight is None:
        return dict.fromkeys(names, one.guard)
    first, chosen = names[:MOST_ATTACKERS], state.fight.splits.get(one.id, {})
    if set(chosen) != set(first) or sum(chosen.values()) != one.guard:
        chosen = dict(zip(first, mechanics.even_shares(one.guard, len(first)), strict=True))
    return {name: chosen.get(name, 0) for name in names}


def blow(state: Expedition, one: Combatant, target: Combatant) -> Draw:
    return Draw(
        character=one.id,
        kind="blow",
        label=f"strikes at {target.name}",
        score=Term("ATTACK", one.equipped.attack),
        modifiers=[Term("DEFENCE", shares(state, target, one)[one.id])],
        target=target.id,
    )


def shot(fight: Fight, one: Combatant, target: Combatant) -> Draw:
    terms = (
        Term(f"{fight.range} range", _RANGES[fight.range]),
        Term("small target", 2 * target.small),
        Term(f"{fight.moving} target", _MOVING[fight.moving]),
        Term("poor light", 3 * fight.poor_light),
    )
    return Draw(
        character=one.id,
        kind="shot",
        label=f"shoots at {target.name}",
        score=Term("ATTACK", one.equipped.attack),
        modifiers=[term for term in terms if term.value],
        target=target.id,
    )


def hit_of(state: Expedition, draw: Draw) -> Hit:
    one, target = state.get(draw.character).equipped, state.get(draw.target).equipped
    extra = draw.extra + (EXPOSED_DAMAGE if state.fight and draw.target in state.fight.exposed else 0)
    if draw.kind == "shot":
        arms = (1, one.missile_die, one.missile_damage + extra, 0)
    else:
        arms = (
            one.weapon_dice,
            one.weapon_die,
            one.damage * draw.force + extra,
            mechanics.strength_bonus(one.strength),
        )
    return Hit(*arms, 0 if draw.piercing else target.armour, target.shield, state.rulings.no_dice)


def damage_of(state: Expedition, draw: Draw) -> int:
    """The wound, if the hit gets through."""
    hit = hit_of(state, draw)
    return hit.damage + hit.bonus


def land_hit(play: Play, chance: Chance, draw: Draw, *, queen: bool, veiled: bool) -> None:
    target, hit = play.state.get(draw.target), hit_of(play.state, draw)
    if chance.entered:
        chance = chance.named(f"{play.state.get(draw.character).name} hits {target.name}")
    landing = mechanics.land(chance, hit, queen)
    tell_landing(play, chance, draw, hit, landing, queen=queen, veiled=veiled)
    if landing.wound:
        wound(play, target, landing.wound, routine=is_routine_draw(play, draw), told=not veiled)


def wound(play: Play, one: Combatant, amount: int, *, routine: bool = False, told: bool = False) -> None:
    """`told` is whether a line has given the amount already."""
    was_awake, was_dead = one.awake, one.dead
    one.hp = max(_LOWEST_HP, one.hp - amount)
    one.dead = one.dead or (one.is_foe and one.hp <= DEAD_AT)
    delve = play.state.progress.delve
    if delve and one.is_foe and was_awake and not one.awake:
        if delve.is_ending and one.name in delve.quest.foes[:1]:
            # The deck's falls are written for lesser foes.
            fall = "falls at last."
        elif mourning.dead_of(play.state):
            fall = "falls."
        else:
            falls = library.deck_of(play, delve.deck).falls or library.deck_of(play, "").falls
            fall = deal(play, "fall", falls)
        play.tell(f"{one.name} loses {amount} HP, and {fall}", effect="fall")
        return
    # The wound that fells a companion is never folded away.
    routine = routine and (one.is_foe or one.awake)
    # A delve has so many blows that a companion's is left at its card and its dice.
    if not (delve and routine and told):
        left = f", and is at {plain(one.hp)}" if one.revealed else ""
        effect: Effect | None = None if routine else "hit" if one.is_foe else "hurt"
        play.tell(f"{one.name} loses {amount} HP{left}.", effect=effect, routine=routine)
    if one.dead and not was_dead:
        play.tell(f"{one.name} is slain.", effect="fall")
    elif was_awake and DEAD_AT < one.hp <= 0:
        play.tell(f"{one.name} {'is struck down' if one.is_foe else 'falls unconscious'}.", effect="fall")


def heal(play: Play, one: Combatant, amount: int) -> None:
    gained = min(amount, one.full_hp - one.hp)
    if gained > 0 and not one.dead:
        wakes = one.hp <= 0 < one.hp + gained
        one.hp += gained
        told = f"regains {gained} HP" if one.revealed else "recovers"
        # The rest that follows an adventure should not crowd out its ending.
        is_over = play.state.phase == "over"
        routine = is_routine(play) if is_over else not wakes and is_routine(play, one.id)
        text = f"{one.name} {told}{', and wakes' if wakes else ''}."
        play.tell(text, effect=None if routine else "heal", routine=routine)


def hazard_draw(name: str, speed: int, target: Combatant, source: Combatant | None = None) -> Draw:
    return Draw(
        character=source.id if source else "",
        kind="blow",
        label=f"{name} comes at {target.name}.",
        score=Term("SPEED", speed),
        modifiers=[Term("EVASION", target.equipped.evasion)],
        target=target.id,
    )


def strike_hazard(play: Play, chance: Chance, draw: Draw, damage: int, *, veiled: bool = False) -> None:
    """The hazard draws, so no King can turn it, and armour is no help."""
    target = play.state.get(draw.target)
    card = deck.turn_card(play, chance.named(draw.label.removesuffix(".")), None)
    tell_hazard(play, chance, draw, card, veiled=veiled)
    if mechanics.succeeds(card, draw.need):
        wound(play, target, damage, routine=is_routine_draw(play, draw))
