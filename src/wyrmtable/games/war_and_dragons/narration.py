"""Rolls, orders and turning points, in words."""

from collections.abc import Mapping

from msgspec.structs import replace

from wyrmtable.chance import Chance, Die
from wyrmtable.engine import Sum, Tone, narrates, signed
from wyrmtable.engine.dealing import meet
from wyrmtable.engine.events import Effect
from wyrmtable.engine.packs.ladders import fresh_line
from wyrmtable.games.war_and_dragons.content.turning_points import TELLINGS, TurningPoint
from wyrmtable.games.war_and_dragons.rules import pools, sides
from wyrmtable.games.war_and_dragons.rules.mechanics import SUCCESSES, Grade
from wyrmtable.games.war_and_dragons.sheet import Force, Order
from wyrmtable.games.war_and_dragons.state import Battle, Play, Preparation, Step, Thrown

VERDICTS: Mapping[Grade, str] = {
    "critical_success": "Critical success",
    "success": "Success",
    "failure": "Failure",
    "critical_failure": "Critical failure",
}
_TONES: Mapping[Grade, Tone] = {
    "critical_success": "good",
    "success": "good",
    "failure": "mixed",
    "critical_failure": "bad",
}


def favor_in_words(battle: Battle) -> str:
    return {2: "doubled", 3: "tripled", 4: "quadrupled"}[battle.rulings.favor_multiplier]


def pool_in_words(battle: Battle, step: Step) -> str:
    parts = " ".join(f"{signed(t.value)} {t.label}" for t in pools.dice_for(battle, step) if t.value)
    favor = f", {favor_in_words(battle)} by a Favor" if step.favor else ""
    return f"{pools.pool(battle, step)}d6 ({parts.removeprefix('+')}{favor})"


def against(battle: Battle, step: Step) -> str:
    if step.kind in ("attack", "kill"):
        target = battle.force(step.target)
        parts = f" ({target.defence} +{target.dragon_defence} {target.beast})" if target.mounted else ""
        return f"against defence {target.full_defence}{parts}"
    if step.kind == "escape":
        return f"against the pursuit’s {battle.to_beat}"
    return "" if step.kind == "perception" else f"against DC {pools.needed(battle, step)}"


def describe(battle: Battle, step: Step) -> str:
    force, target = battle.force(step.force), battle.find(step.target)
    if target is None or step.kind == "escape":
        doing = {"escape": "tries to break away", "landing": "rolls to land"}
        return f"{force.name} {doing.get(step.kind, 'rolls to survive the fall')}."
    if step.kind == "perception":
        return f"{force.name} keeps {target.beast} in sight."
    if step.kind == "kill":
        return f"{force.title} strikes to kill {target.beast}."
    shoots = not force.rides and target.mounted and not target.landed
    return f"{force.title} {'turns its scorpions on' if shoots else 'attacks'} {target.title}."


def as_sum(battle: Battle, step: Step, thrown: Thrown | None, *, judged: bool = True) -> Sum:
    shown = Sum(label=pool_in_words(battle, step), against=against(battle, step), roller=step.force)
    if thrown:
        shown.dice, shown.total, shown.entered = thrown.dice, thrown.total, not thrown.dice
        if judged and step.kind != "perception":
            escaped = "Escapes" if thrown.grade in SUCCESSES else "Caught"
            shown.verdict = escaped if step.kind == "escape" else VERDICTS[thrown.grade]
            shown.tone = _TONES[thrown.grade]
    return shown


@narrates
def dice_shown(play: Play, chance: Chance, count: int, first_is_marked: bool) -> list[Die]:
    """The dice that have just been rolled."""
    first, *rest = chance.last(count)
    return [replace(first, marked=first_is_marked), *rest]


@narrates
def tell_roll(play: Play, step: Step, thrown: Thrown) -> None:
    battle = play.state
    shown = as_sum(battle, step, thrown)
    struck = step.kind in ("attack", "kill") and thrown.grade in SUCCESSES
    play.tell(
        describe(battle, step),
        "roll",
        sums=[shown],
        effect=_effect(battle, step) if struck else None,
        routine=step.kind == "attack" and not struck and play.is_piloted(step.force),
    )
    if shown.verdict:
        battle.force(step.force).last_roll = f"{thrown.total}: {shown.verdict}"


def _effect(battle: Battle, step: Step) -> Effect:
    force = battle.force(step.force)
    if force.rides:
        return "flame"
    return "hit" if force.side == 1 else "hurt"


def order_in_words(battle: Battle, force: Force, order: Order) -> str:
    target = battle.find(order.target)
    if target:
        words = f"{order.kind} {target.title}"
    else:
        words = "withdraw" if order.kind == "flee" and force.is_army else order.kind
    if order.landed and force.mounted:
        words += ", landed"
    return f"{words}, with a Favor" if order.favor else words


@narrates
def tell_sealed(play: Play, force: Force, order: Order) -> None:
    battle = play.state
    # The autopilot's orders are in at once, and saying so would bury the round that has just been fought.
    if not play.is_piloted(force.id):
        play.tell(
            f"{force.name} seals an order: {order_in_words(battle, force, order)}.",
            "rule",
            audience=None if battle.rulings.open_orders else sides.audience(battle, force.side),
            public=f"{force.name}’s orders are in.",
            routine=True,
        )


@narrates
def tell_revealed(play: Play, force: Force, order: Order) -> None:
    play.tell(f"Orders for {force.title}: {order_in_words(play.state, force, order)}.", "rule", routine=True)
    play.quote(force.name, order.words)
    if order.words and (play.state.climb or play.is_piloted(force.id)):
        target = play.state.find(order.target)
        meet(play, order.words.replace(target.name, "{target}") if target else order.words)


def preparation_in_words(battle: Battle, preparation: Preparation) -> str:
    target = battle.find(preparation.target)
    return f"a second front against {target.name}" if target else "a prepared defence"


def outcome_in_words(battle: Battle) -> str:
    return f"{battle.side_name(battle.holder) if battle.holder else 'Neither side'} holds the field"


def in_words(play: Play, point: TurningPoint, who: str, other: str = "") -> str:
    """A ladder has many such moments, so it tells each in the words that the player has heard least."""
    battle, line = play.state, TELLINGS[point][0]
    if battle.climb and play.narrating:
        line = fresh_line(play, TELLINGS[point], 7 * battle.round + battle.climb.rounds + len(who))
        meet(play, line)
    return line.format(who=who, other=other)


@narrates
def record(play: Play, text: str, effect: Effect | None = None) -> None:
    """Tells a turning point, and keeps it for the battle report."""
    play.tell(text, effect=effect)
    when = "After the battle" if play.state.stage == "aftermath" else f"Round {play.state.round}"
    play.state.moments.append(f"{when}: {text}")
