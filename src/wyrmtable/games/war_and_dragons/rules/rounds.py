"""A round: orders are revealed together, and carried out step by step until somebody has a choice."""

from itertools import chain, zip_longest

from wyrmtable.engine import played, shared
from wyrmtable.games.war_and_dragons import narration
from wyrmtable.games.war_and_dragons.rules import forces, harm, rolls, sides
from wyrmtable.games.war_and_dragons.sheet import Force, Order
from wyrmtable.games.war_and_dragons.state import (
    Battle,
    Chase,
    Fate,
    FriendlyFire,
    Look,
    Mercy,
    Play,
    Roll,
    Step,
)


@shared
def owing(look: Look) -> list[Force]:
    """The forces whose orders are awaited."""
    if look.state.stage != "orders" or is_decided(look.state):
        return []
    return [
        force
        for force in look.state.forces
        if force.order is None and force.on_the_field and not sides.is_abandoned(look, force)
    ]


@shared
def owed_by(look: Look) -> list[Force]:
    """Those of them that the seat commands."""
    waiting = [force.id for force in owing(look)]
    return [force for force in played(look) if force.id in waiting]


def is_decided(battle: Battle) -> bool:
    return len(sides.standing(battle)) < 2


def turn_order(battle: Battle) -> list[Force]:
    """The sides alternate, starting with that of the force which Staff put first."""
    active = [force for force in battle.forces if force.on_the_field]
    first = [force for force in active if force.side == active[0].side]
    second = [force for force in active if force.side != active[0].side]
    return [force for force in chain.from_iterable(zip_longest(first, second)) if force]


@shared
def places(look: Look) -> dict[str, int]:
    """Each force's place in the order of the round, from 1."""
    return {force.id: place for place, force in enumerate(turn_order(look.state), 1)}


def reveal(play: Play, *, stepwise: bool = False) -> None:
    battle = play.state
    battle.stage, battle.stepwise = "resolving", stepwise
    play.tell(f"Round {battle.round}", "scene")
    orders = [(force, force.order or Order("hold", landed=force.landed)) for force in turn_order(battle)]
    for force in battle.forces:
        force.last_target, force.target, force.order, force.tried_to_flee = force.target, "", None, False
        force.last_roll = ""
    early, middle, late = [], [], []
    for force, order in orders:
        force.landed = order.landed
        narration.tell_revealed(play, force, order)
        if order.kind == "flee" and force.mounted:
            early.append(Step("flee", force.id, favor=order.favor))
        elif order.kind == "flee":
            late.append(Step("leave", force.id))
        elif order.kind != "hold":
            middle.append(Step(order.kind, force.id, order.target, order.favor))
            force.target = order.target if order.kind == "attack" else ""
    battle.steps = early + middle + late


def go_on(play: Play) -> None:
    battle = play.state
    while not battle.questions:
        if _between_attacks(battle) and (dragon := _dragon_without_a_duel(battle)):
            harm.leave(play, dragon, "has no strength left to face an army, and turns for home")
        elif battle.steps:
            _perform(play, battle.steps.pop(0))
        elif battle.hits:
            harm.ask_responses(play)
        elif battle.stage in ("orders", "resolving") and (spent := _exhausted_force(battle)):
            if spent.status == "beaten":
                harm.leave(play, spent)
            else:
                harm.defeat(play, spent)
        else:
            if battle.stage == "resolving":
                battle.stage, battle.round, battle.stepwise = "orders", battle.round + 1, False
            elif battle.stage == "aftermath":
                battle.stage = "over"
            break
    _loosen(play)


def _between_attacks(battle: Battle) -> bool:
    """Whether no flight, pursuit or landing is under way, and no dragon is waiting to be wounded."""
    if battle.stage not in ("orders", "resolving") or (battle.steps and battle.steps[0].kind != "attack"):
        return False
    return not any(battle.force(hit.target).mounted for hit in battle.hits)


def _dragon_without_a_duel(battle: Battle) -> Force | None:
    """A spent dragon that has only armies left to fight. With no enemy left at all, it holds the field."""
    for force in battle.forces:
        if forces.is_spent(battle, force):
            foes = [enemy for enemy in battle.enemies(force) if enemy.fighting]
            if foes and not any(foe.rides for foe in foes):
                return force
    return None


def may_spring_defence(battle: Battle) -> bool:
    """Whether, for all that an onlooker knows, going on with the round could spend a defence by order."""
    steps = [*battle.steps, *(roll.step for roll in battle.open(Roll))]
    return bool(battle.hits or battle.open(FriendlyFire)) or any(step.kind == "attack" for step in steps)


def _exhausted_force(battle: Battle) -> Force | None:
    """One that a correction or a new ruling has left with nothing to fight on."""
    for force in battle.forces:
        if force.status == "beaten" or (
            force.on_the_field and not forces.endurance(battle, force, duel=True)
        ):
            return force
    return None


def _loosen(play: Play) -> None:
    """Engagements and second fronts end when either party is out of the fight."""
    battle = play.state
    for force in battle.forces:
        if force.engaged and not (force.fighting and battle.force(force.engaged).fighting):
            force.engaged = ""
        if force.split_by and not (force.fighting and battle.force(force.split_by).fighting):
            force.split_by = ""


def _perform(play: Play, step: Step) -> None:
    battle = play.state
    if step.kind == "respond":
        harm.ask_responses(play)
        return
    if step.kind == "wounds":
        harm.land_all(play)
        return
    force = battle.force(step.force)
    present = force.on_the_field or force.status == "beaten"
    match step.kind:
        case "attack" if force.fighting:
            _attack(play, step, force, battle.force(step.target))
        case "flee" if force.fighting:
            battle.to_beat, force.tried_to_flee = 0, True
            chases = [Step("chase", enemy.id, force.id) for enemy in forces.pursuers(battle, force)]
            battle.next(*chases, Step("escape", force.id, favor=step.favor))
        case "chase":
            battle.ask(Chase(force.id, step.target))
        case "escape" if not battle.to_beat:
            battle.next(Step("leave", force.id))
        case "leave" if present and any(hit.target == force.id for hit in battle.hits):
            # Leaving does not cancel dice that have already been rolled.
            battle.next(Step("respond"), step)
        case "leave" if present:
            harm.leave(play, force)
        case "rescue" if force.fighting and (fallen := battle.force(step.target)).fallen:
            fallen.status = "rescued"
            narration.record(play, f"{force.title} carries {fallen.name} to safety.")
        case "rescue" if force.fighting:
            play.tell(f"{force.title} finds {battle.force(step.target).name} already gone.", "rule")
        case "mercy" if force.fighting:
            battle.ask(Mercy(force.id, step.target))
        case "mercy":
            battle.next(Step("leave", step.target))
        case "perception" | "escape" | "kill" | "landing" | "fall":
            rolls.call_for(play, step)


def _attack(play: Play, step: Step, force: Force, target: Force) -> None:
    _loosen(play)
    if forces.why_not_attack(play.state, force, target):
        why = "cannot reach" if target.on_the_field else "no longer faces"
        unmissed = (play.is_piloted(force.id) or play.state.climb is not None) and not target.on_the_field
        play.tell(f"{force.title} {why} {target.name}, and the attack lapses.", "rule", routine=unmissed)
        return
    if force.is_army and target.is_army:
        force.engaged = target.id
    elif force.is_army and target.mounted and not target.landed:
        force.shots = min(force.shots + 1, 1000)
    rolls.call_for(play, step)


def pursue(play: Play, victor: Force, beaten: Force) -> None:
    battle = play.state
    if not beaten.tried_to_flee:
        narration.record(play, f"{victor.name} pursues {beaten.name}, meaning to kill.")
    if beaten.tried_to_flee and battle.rulings.one_flee_try:
        battle.next(Step("kill", victor.id, beaten.id))
    else:
        battle.to_beat, beaten.tried_to_flee = 0, True
        battle.next(Step("perception", victor.id, beaten.id), Step("escape", beaten.id, victor.id))


def spare(play: Play, victor: Force, beaten: Force) -> None:
    harm.leave(play, beaten, f"is spared by {victor.name}, and turns for home")


def captor_of_the_field(look: Look) -> Force | None:
    """Who speaks for the side that holds it."""
    host = look.state.host(look.state.holder)
    victors = [force for force in host if force.fighting] or host
    return max(victors, key=lambda force: sides.has_player(look, force), default=None)


def end_the_day(play: Play, holder: int) -> None:
    """Whoever lies or stands stranded on the field is now in the hands of the side that holds it."""
    battle = play.state
    battle.stage, battle.holder, battle.round = "aftermath", holder, battle.round - 1
    play.tell(narration.outcome_in_words(battle), "scene")
    captor = captor_of_the_field(play)
    for force in battle.forces:
        force.order, force.target, force.engaged, force.last_roll = None, "", "", ""
        friends = force.side == holder or (not holder and force.side in sides.standing(battle))
        if force.status == "down":
            battle.ask(Fate("", force.id))
        elif force.status in ("unconscious", "afoot") and friends:
            force.status = "rescued"
            narration.record(play, f"{force.name} is brought in by friends.")
        elif force.status in ("unconscious", "afoot"):
            battle.ask(Fate(captor.id if captor else "", force.id))
