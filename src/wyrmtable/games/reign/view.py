"""What one seat sees."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.engine import (
    CharacterCard,
    Choice,
    Internal,
    Sum,
    Term,
    WorkedOut,
    card_of,
    known,
    played,
    section,
    shared,
    signed,
)
from wyrmtable.engine.packs.ladders import ClimbView, view_of_climb
from wyrmtable.engine.packs.scenes import Scene
from wyrmtable.engine.schema.fields import fields_of
from wyrmtable.games.reign.content import emblem_of, pack_of, prepared_fight
from wyrmtable.games.reign.narration import as_sum, side_name, title, verdict
from wyrmtable.games.reign.rules import health, rolls, roster, rungs
from wyrmtable.games.reign.rules.mechanics import ESCAPE_MARKS
from wyrmtable.games.reign.sheet import (
    ARMOUR,
    HIGHEST_SKILL,
    QUALITY,
    SKILLS,
    STARTING_MOST,
    Fighter,
    starting_points,
)
from wyrmtable.games.reign.state import (
    SIDES,
    Combatant,
    Contest,
    Fight,
    Look,
    Lurker,
    PastFight,
    Side,
    Stage,
    Status,
    Surrender,
)


@card_of(Fighter)
class FighterView(CharacterCard, kw_only=True):
    mine: bool
    away: bool
    npc: bool
    beast: bool
    health: Annotated[int, WorkedOut]
    full_health: int
    wounds: Annotated[int, WorkedOut]
    next_health: float | None
    healer: bool
    dead: bool
    captor: str
    skills: list[Term] | None
    """Null when they are hidden from this seat."""
    modifiers: Annotated[list[str], WorkedOut]
    weapon: str
    quality: str
    armour: str
    damage: int
    false_surrenders: int
    refused_surrenders: int
    secrets: list[str]
    emblem: str


class Rung(Struct):
    id: str
    side: Side
    status: Status
    initiative: int | None
    roll: Sum | None
    acted: bool
    marks: int
    badges: list[str]


class SideView(Struct):
    id: Side
    name: str
    uncertain: bool


class OpenRoll(Struct):
    kind: str
    roll: Sum
    waiting: list[str]


class CreationRules(Struct):
    points: int
    most: int
    veteran_health: int
    """The most Health before armour that a player may claim."""
    choices: dict[str, list[Choice]]
    """The options of a sheet's fields, each with what it is worth."""


class ReignView(Struct):
    number: int
    title: str
    stage: Stage
    round: int
    free_round: bool
    turn: str | None
    may_hide: bool
    """Whether only being in sight keeps the fighter whose turn it is from an Ambush."""
    may_recruit: Internal[bool]
    """Whether a player can make or take a fighter here now."""
    sides: list[SideView]
    ladder: list[Rung]
    open_roll: OpenRoll | None
    verdict: str
    fighters: list[FighterView]
    past: list[PastFight]
    creation: CreationRules
    escape_marks: Internal[int] = ESCAPE_MARKS
    scene: Internal[Scene | None] = None
    climb: Internal[ClimbView | None] = None
    foes_unseen: Internal[bool] = False
    """Whether the second side, if there is one, is seen only once the fight begins."""


def view_of(look: Look) -> ReignView:
    return replace(_fight(look), fighters=_fighters(look), scene=_scene(look), climb=_climb(look))


@section(lambda look: look.state.climb)
def _climb(look: Look) -> ClimbView | None:
    return view_of_climb(look.state.climb, pack_of(look).rungs, rungs.closing(look))


@section(lambda look: look.state.fight.prepared and look.state.fight.prepared.title)
def _scene(look: Look) -> Scene | None:
    return Scene.of(look, prepared_fight(look))


@shared
def _fight(look: Look) -> ReignView:
    state, fight = look.state, look.state.fight
    current, contest = fight.current(), state.latest(Contest)
    heading, sides = _sides(look)
    return ReignView(
        number=fight.number,
        title=heading,
        stage=fight.stage,
        round=fight.round,
        free_round=bool(fight.free),
        turn=current.id if current else None,
        may_hide=current is not None and _may_hide(fight, current),
        may_recruit=not (look.room.needs_approval or roster.why_closed(look)),
        sides=sides,
        ladder=[_rung(look, who) for who in fight.ladder],
        open_roll=_open_roll(look, contest) if contest else None,
        verdict=verdict(state) if fight.stage in ("aftermath", "over") else "",
        fighters=[],
        past=_past(look),
        creation=_creation(look),
        foes_unseen=bool(fight.prepared and look.room.solo and not fight.standing("second")),
    )


def _sides_inputs(look: Look) -> object:
    fight = look.state.fight
    return roster.availability(look), fight.title, fight.terrain


@section(_sides_inputs)
def _sides(look: Look) -> tuple[str, list[SideView]]:
    """The fight's heading, and the sides that it may be named for."""
    state, fight = look.state, look.state.fight
    heading = (fight.title or "The muster") if fight.stage == "muster" else title(state)
    return heading, [SideView(s, side_name(state, s), fight.terrain in ("both", s)) for s in SIDES]


@section(lambda look: look.state.past)
def _past(look: Look) -> list[PastFight]:
    return look.state.past[::-1]


@section(lambda look: ())
def _creation(look: Look) -> CreationRules:
    worth = {
        "quality": {quality: signed(bonus) for quality, bonus in QUALITY.items()},
        "armour": {armour: f"+{bonus} Health" if bonus else "" for armour, bonus in ARMOUR.items()},
    }
    choices = {
        field.name: [replace(one, hint=worth[field.name][str(one.value)]) for one in field.choices]
        for field in fields_of(Fighter)
        if field.name in worth
    }
    points = starting_points(look.state.rulings.creation_points)
    return CreationRules(points, STARTING_MOST, HIGHEST_SKILL, choices)


def _may_hide(fight: Fight, who: Combatant) -> bool:
    untried = any(foe.id not in who.ambushed for foe in fight.foes(who))
    return untried and not (who.out_of_sight or who.surprised)


def _open_roll(look: Look, contest: Contest) -> OpenRoll:
    roll = as_sum(look.state, contest.roll, shown=rolls.knows(look, contest.roll.who))
    return OpenRoll(contest.kind, roll, [look.state.name(who) for who in contest.waiting])


@section(lambda look, who: (who, look.state.fighters[who.id], look.state.open(Surrender)))
def _rung(look: Look, who: Combatant) -> Rung:
    state, fighter = look.state, look.state.fighters[who.id]
    offers = [offer for offer in state.open(Surrender) if offer.who == who.id]
    badges = {
        "Foresight": who.foresight is not None,
        "Defense +1": who.defending and not who.surprised,
        "Ambushed": who.surprised,
        "Out of sight": who.out_of_sight,
        "Offers to yield": bool(offers),
        "Feigning": any(offer.feigned and look.hears(offer.insiders) for offer in offers),
        "Surrender refused": who.refused,
        "Mounted": bool(fighter.mount),
        "Companion +1": bool(fighter.companion) and who.companion == "helps",
    }
    return Rung(
        id=who.id,
        side=who.side,
        status=who.status,
        initiative=who.initiative,
        roll=as_sum(state, who.roll, shown=rolls.knows(look, who.id)) if who.roll else None,
        acted=who.acted,
        marks=who.marks,
        badges=[badge for badge, holds in badges.items() if holds and who.status == "fighting"],
    )


@shared
def _roster_inputs(look: Look) -> object:
    state, now = look.state, look.room.now
    wounds = [health.wounds_at(fighter, now) for fighter in state.characters if fighter.wounds]
    return state.fighters, wounds, state.fight.lurkers


@section(_roster_inputs)
def _fighters(look: Look) -> list[FighterView]:
    """Players' cards differ only in which are theirs, so that is marked last, on cards that they share."""
    own = _own(look)
    return [replace(card, mine=True) if card.id in own else card for card in _cards(look)]


@section(roster.availability)
def _own(look: Look) -> set[str]:
    return {fighter.id for fighter in played(look) if look.is_seat(look.controller(fighter.id).id)}


@section(_roster_inputs)
def _cards(look: Look) -> list[FighterView]:
    return [_card(look, fighter) for fighter in known(look)]


@shared
def _lurkers(look: Look) -> dict[str, Lurker]:
    return {lurker.id: lurker for lurker in look.state.fight.lurkers}


def _card_inputs(look: Look, fighter: Fighter) -> object:
    return fighter, health.wounds_at(fighter, look.room.now), _lurkers(look).get(fighter.id)


@section(_card_inputs)
def _card(look: Look, fighter: Fighter) -> FighterView:
    now, shown = look.room.now, rolls.knows(look, fighter.id)
    lurker = _lurkers(look).get(fighter.id)
    secrets = {
        "Lying in wait": lurker is not None and look.hears(lurker.audience),
        "Unknown to players": fighter.offstage,
        "Skills hidden": fighter.veiled,
    }
    return FighterView(
        **FighterView.shown(look, fighter),
        mine=False,
        emblem=emblem_of(look, fighter),
        away=look.is_away(fighter.id),
        health=health.health_at(fighter, now),
        full_health=health.full_health(fighter),
        wounds=health.wounds_at(fighter, now),
        next_health=health.next_health(fighter, now),
        skills=[Term(skill.title(), fighter.score(skill)) for skill in SKILLS] if shown else None,
        modifiers=[str(modifier) for modifier in fighter.modifiers] if shown else [],
        secrets=[secret for secret, holds in secrets.items() if holds],
    )
