"""What a commander or a rider orders."""

from collections.abc import Container, Iterable
from typing import Annotated, Self

from wyrmtable.engine import (
    Action,
    Caption,
    Id,
    TurnAction,
    Words,
    listed,
    played,
    private,
    section,
)
from wyrmtable.games.war_and_dragons import narration
from wyrmtable.games.war_and_dragons.autopilot.tactics import advice
from wyrmtable.games.war_and_dragons.rules import forces, mechanics, pools, rounds, rungs, sides
from wyrmtable.games.war_and_dragons.sheet import Force, Order, OrderKind
from wyrmtable.games.war_and_dragons.state import Battle, Look, Play, Roll, Step

_NOT_NOW = "Orders for that round are not being taken now."
SealedWords = Annotated[Words, private(until="the round is resolved")]


def _seal(play: Play, force: Force, order: Order) -> None:
    force.order = order
    narration.tell_sealed(play, force, order)


@section(lambda look, force: (sides.open_field(look), rungs.rearguard(look) and look.state.round))
def _suggestion(look: Look, force: Force) -> Order:
    return advice(look, force)


def _flight(battle: Battle, force: Force, favor: bool) -> Caption:
    if not force.mounted:
        label = "Withdraw" if force.is_army else "Run for camp"
        return Caption(label=label, hint="After this round’s attacks.", price="No return", grave=True)
    chasing = forces.pursuers(battle, force)
    if battle.stage == "orders":
        # While orders are sealed, any enemy dragon may be coming.
        chasing = [enemy for enemy in battle.enemies(force) if enemy.rides and enemy.fighting]
    caption = Caption(label="Flee", hint="No roll is needed.", price="No attack, no return", grave=True)
    if chasing:
        pools = tuple(enemy.perception for enemy in chasing)
        riding = forces.favored(battle, force.riding, favor)
        escape = mechanics.escape_chance(riding, pools, battle.rulings.ties_escape)
        caption.hint = f"You roll if chased by {listed(enemy.name for enemy in chasing)}."
        caption.odds = {"escape": escape, "caught": 1 - escape}
    return caption


class GiveOrder(TurnAction[Battle, Force], kw_only=True):
    """Seal this round's order. It can be changed until the round is resolved."""

    ID = "give_order"
    LABEL = "Give an order"

    round: int
    order: OrderKind
    target: Id = ""
    landed: bool = False
    favor: bool = False
    words: SealedWords = ""

    @classmethod
    def of(cls, battle: Battle, force: Force, order: Order) -> Self:
        return cls(
            character=force.id,
            round=battle.round,
            order=order.kind,
            target=order.target,
            landed=order.landed,
            favor=order.favor,
            words=order.words,
        )

    @classmethod
    def actors(cls, look: Look) -> list[Force]:
        return look.state.forces if look.state.stage == "orders" else []

    def why_not_their_turn(self, look: Look) -> str:
        return _NOT_NOW

    @classmethod
    def why_not_now(cls, look: Look, actor: Force) -> str | None:
        return None if actor.on_the_field else f"{actor.name} is out of the battle."

    @classmethod
    def subjects(cls, look: Look) -> list[str]:
        return [force.id for force in played(look)] if look.state.stage == "orders" else []

    @staticmethod
    def inputs_about(look: Look, subject: str) -> object:
        """One force's sealed order changes nothing for the others."""
        battle = look.state
        return battle.round, sides.open_field(look), battle.force(subject).order is None

    @classmethod
    def candidates_about(cls, look: Look, subjects: Container[str]) -> Iterable[Self]:
        for force in cls.actors(look):
            if force.id in subjects and force.on_the_field:
                yield from cls.options(look, force)

    @classmethod
    def options(cls, look: Look, actor: Force) -> Iterable[Self]:
        battle = look.state
        if rounds.is_decided(battle):
            return []
        landed = actor.mounted and actor.landed
        favors = (False, True) if actor.favors else (False,)
        orders = []
        if actor.fighting:
            targets = [enemy.id for enemy in battle.enemies(actor) if enemy.on_the_field]
            orders += [Order("attack", target, landed, favor) for target in targets for favor in favors]
        if actor.is_army:
            orders += [Order("rescue", friend.id) for friend in battle.host(actor.side) if friend.fallen]
        orders += [Order("hold", landed=landed), Order("flee")]
        if actor.mounted and actor.favors:
            orders.append(Order("flee", favor=True))
        return [cls.of(battle, actor, order) for order in orders]

    def objection(self, look: Look, actor: Force) -> str | None:
        battle = look.state
        target = battle.find(self.target)
        if self.round != battle.round:
            return _NOT_NOW
        if self.landed and not actor.mounted:
            return "Only a dragon can land."
        if self.favor and not actor.favors:
            return f"{actor.name} has no Favor to spend."
        if self.favor and not (self.order == "attack" or (self.order == "flee" and actor.mounted)):
            return "That order has no roll for a Favor to help."
        if self.order == "attack":
            return forces.why_not_attack(battle, actor, target) if target else "Name an enemy to attack."
        if self.order == "rescue":
            able = actor.is_army and target and target.fallen and target.side == actor.side
            return None if able else "A rescue takes an army, and a fallen friend to find."
        return "That order takes no target." if self.target else None

    def describe(self, look: Look, actor: Force) -> Caption:
        battle = look.state
        if self.order == "flee":
            caption = _flight(battle, actor, self.favor)
        elif self.order == "hold":
            caption = Caption(label="Hold", hint="Make no attack.")
        elif self.order == "rescue":
            caption = Caption(label=f"Rescue {battle.force(self.target).name}", price="Costs your attack")
        else:
            step = Step("attack", actor.id, self.target, self.favor)
            target = battle.force(self.target)
            caption = Caption(
                label=f"Attack {target.title}",
                hint=f"{pools.pool(battle, step)}d6 against defence {target.full_defence}",
                odds=pools.odds(battle, step),
            )
        if self.favor:
            caption.price = f"1 Favor. {caption.price}".removesuffix(". ")
        if actor.order is None:
            best = _suggestion(look, actor)
            # A ladder's Favors are there to be spent. Elsewhere they may be wanted for another day.
            favor = best.favor and battle.climb is not None
            caption.likely = (best.kind, best.target, favor) == (self.order, self.target, self.favor)
            # A rearguard that has done its duty loses nothing by leaving.
            caption.grave = caption.grave and not (caption.likely and rungs.rearguard(look))
        return caption

    def take(self, play: Play, actor: Force) -> None:
        order = Order(self.order, self.target, self.landed and self.order != "flee", self.favor, self.words)
        if actor.order and (actor.order.kind, actor.order.target) == (order.kind, order.target):
            # Sealing the same order again, to land or to spend a Favor, keeps what was written with it.
            order.words = order.words or actor.order.words
        _seal(play, actor, order)


class OrderAll(Action[Battle]):
    """Give the suggested order, spending no Favor, to each of your forces that has none."""

    ID = "order_all"
    LABEL = "Give the rest their suggested orders"

    round: int
    words: SealedWords = ""

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(look.state.round)] if len(played(look)) > 1 and rounds.owed_by(look) else []

    def guard(self, look: Look) -> str | None:
        return None if self.round == look.state.round and rounds.owed_by(look) else "You owe no such orders."

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"Suggested orders for {listed(force.name for force in rounds.owed_by(look))}")

    def apply(self, play: Play) -> None:
        idle = rounds.owed_by(play)
        for force in idle:
            order = advice(play, force)
            order.favor, order.words = False, self.words if force is idle[0] else ""
            _seal(play, force, order)


class FleeNow(TurnAction[Battle, Force]):
    """Flee in the middle of a round. Dice that have been rolled still count."""

    ID = "flee_now"
    LABEL = "Flee"
    GRAVE = True

    @classmethod
    def actors(cls, look: Look) -> list[Force]:
        if look.state.stage != "resolving":
            return []
        return [force for force in look.state.forces if force.rides and force.fighting]

    def why_not_their_turn(self, look: Look) -> str:
        return "Only a rider can flee in the middle of a round."

    def objection(self, look: Look, actor: Force) -> str | None:
        battle = look.state
        own = [step.kind for step in battle.steps if step.force == actor.id]
        if actor.tried_to_flee or "flee" in own:
            return "You get one try a round."
        rolling = any(roll.step.force == actor.id for roll in battle.open(Roll))
        if rolling or any(step.kind in ("escape", "kill") for step in battle.steps):
            return "Wait until this roll is settled."
        if actor.target and "attack" not in own and forces.pursuers(battle, actor):
            return "Fleeing a dragon takes the place of an attack, and you have made yours."
        return None

    def describe(self, look: Look, actor: Force) -> Caption:
        caption = _flight(look.state, actor, favor=False)
        caption.label = f"Flee with {actor.beast}"
        return caption

    def reveals_secret(self, look: Look) -> bool:
        return rounds.may_spring_defence(look.state)

    def take(self, play: Play, actor: Force) -> None:
        battle = play.state
        steps = [step for step in battle.steps if (step.kind, step.force) != ("attack", self.character)]
        # What is already under way, such as a pursuit or a landing, is finished first.
        turn = next((at for at, step in enumerate(steps) if step.kind in ("attack", "rescue")), len(steps))
        battle.steps = [*steps[:turn], Step("flee", self.character), *steps[turn:]]
        play.tell(f"{actor.title} turns to flee.")
