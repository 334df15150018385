"""The part of the view that only the referee is sent."""

from msgspec import Struct

from wyrmtable.engine import section
from wyrmtable.games.cabour.autopilot.instinct import prey, priority
from wyrmtable.games.cabour.rules import cone, dragon, heroes, lair
from wyrmtable.games.cabour.rules.cone import DIRECTIONS
from wyrmtable.games.cabour.rules.scaling import might
from wyrmtable.games.cabour.state import (
    Ambush,
    DragonTurn,
    Encounter,
    Look,
    mapless,
    matched_party,
)


class Aim(Struct):
    direction: int
    squares: list[str]
    victims: list[str]
    covered: list[str]


class Target(Struct):
    hero: str
    why: str


class EntranceSecret(Struct):
    number: int
    square: str
    revealed: bool
    lair: bool


class Secrets(Struct):
    entrances: list[EntranceSecret]
    relic_square: str
    relic_name: str
    relic_power: str
    dragon_hp: int
    dragon_max_hp: int
    targets: list[Target]
    dragon_moves: list[str]
    throws: list[str]
    breakable: list[str]
    aims: list[Aim]
    """Each way that the breath could go now, from `aim_from`."""
    aim_from: str | None
    reminders: list[str]


def secrets_of(look: Look) -> Secrets:
    fight, turn = look.state, look.state.turn
    its_turn = turn if isinstance(turn, DragonTurn) and not fight.questions else None
    source, aims = _aims(look, its_turn)
    name, power = heroes.relic_words(fight)
    full = might(fight.rulings, matched_party(look)).hp
    return Secrets(
        entrances=_entrances(look),
        relic_square=fight.grid.name_of(fight.relic.square),
        relic_name=name,
        relic_power=power,
        dragon_hp=full if fight.phase == "setup" else fight.dragon.hp,
        dragon_max_hp=full if fight.phase == "setup" else fight.dragon.max_hp,
        targets=[Target(hero.id, priority(fight, hero)[1]) for hero in prey(fight)] if fight.fighting else [],
        dragon_moves=fight.grid.names_of(dragon.destinations(fight))
        if its_turn and not its_turn.moved
        else [],
        throws=fight.grid.names_of(_throws(fight)) if its_turn else [],
        breakable=fight.grid.names_of(dragon.smashable(fight, its_turn)) if its_turn else [],
        aims=aims,
        aim_from=None if source is None else fight.grid.name_of(source),
        reminders=_reminders(look, its_turn) if its_turn else [],
    )


@section(lambda look: (look.state.entrances, look.state.lair, look.state.dragon.square, look.state.width))
def _entrances(look: Look) -> list[EntranceSecret]:
    fight = look.state
    occupied = fight.lair if fight.dragon.square is None else None
    return [
        EntranceSecret(at + 1, fight.grid.name_of(entrance.square), entrance.revealed, at == occupied)
        for at, entrance in enumerate(fight.entrances)
    ]


def _throws(fight: Encounter) -> list[int]:
    corner = fight.dragon.square
    if corner is None or not fight.dragon.carrying:
        return []
    return sorted(fight.grid.around_dragon(corner, fight.rulings.dragon_reach))


def _aims(look: Look, turn: DragonTurn | None) -> tuple[int | None, list[Aim]]:
    fight, source = look.state, look.state.dragon.square
    if mapless(look):
        return None, []
    if fight.latest(Ambush):
        source, areas = fight.entrances[fight.lair].square, [lair.ambush_area(fight, d) for d in DIRECTIONS]
    elif turn and source is not None and not dragon.why_not_breathe(fight, turn):
        areas = [
            (cone.flames(fight.grid, source, 2, d), lair.caught(fight, source, 2, d)) for d in DIRECTIONS
        ]
    else:
        return None, []
    return source, [
        Aim(
            direction,
            fight.grid.names_of(squares),
            [h.id for h, _ in caught],
            [h.id for h, cover in caught if cover],
        )
        for direction, (squares, caught) in enumerate(areas)
    ]


def _reminders(look: Look, turn: DragonTurn) -> list[str]:
    fight = look.state
    can_wreck = mapless(look) or bool(dragon.smashable(fight, turn))
    due = {
        "It must destroy a piece of terrain this turn.": can_wreck and not turn.smashed,
        "Its breath is ready. Use it this round, or hold it.": not dragon.why_not_breathe(fight, turn),
        "It can drop or throw the hero that it carries.": not dragon.why_not_release(fight),
    }
    return [reminder for reminder, is_due in due.items() if is_due]
