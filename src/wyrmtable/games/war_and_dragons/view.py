"""What one seat sees of the battle."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.engine import CharacterCard, Internal, Sum, WorkedOut, card_of, section, shared
from wyrmtable.engine.packs.ladders import ClimbView, view_of_climb
from wyrmtable.engine.packs.scenes import Scene
from wyrmtable.games.war_and_dragons import guidance, narration, report
from wyrmtable.games.war_and_dragons.content import emblem_of, own_battles, pack_of
from wyrmtable.games.war_and_dragons.rules import forces, rounds, sides
from wyrmtable.games.war_and_dragons.sheet import (
    ATTRIBUTES,
    SIDES,
    SKILLS,
    Force,
    OrderKind,
    Status,
)
from wyrmtable.games.war_and_dragons.state import (
    Asked,
    Battle,
    Look,
    PreparationStatus,
    Response,
    Roll,
    Stage,
)

_SCORES = {score: score.title() for score in (*ATTRIBUTES, *SKILLS)}


class Track(Struct):
    label: str
    left: int
    full: int


class OrderView(Struct):
    kind: OrderKind
    target: str
    text: str
    landed: bool
    favor: bool


@card_of(Force)
class ForceView(CharacterCard, kw_only=True):
    side: int
    emblem: str
    dragon: Annotated[str, WorkedOut]
    men: Annotated[int, WorkedOut]
    commander: str
    """The name of whoever plays it."""
    mine: bool
    status: Status
    marks: list[str]
    """What has befallen it, which even a small screen must show."""
    traits: list[str]
    tracks: list[Track]
    attack: int
    defence: Annotated[int, WorkedOut]
    health: int
    ruthless: bool | None
    scores: dict[str, int]
    other_skills: str
    favors: int
    place: int
    """In the order of the round, from 1, or 0 when it is out of the battle."""
    target: Annotated[str, WorkedOut]
    """Whom it attacked under the latest orders to be revealed."""
    last_roll: str
    awaited: bool
    ordered: bool
    order: Annotated[OrderView | None, WorkedOut]


class PreparationView(Struct):
    id: str
    text: str
    story: str
    status: PreparationStatus


class HostView(Struct):
    side: int
    name: str
    forces: list[ForceView]
    preparations: list[PreparationView]
    defence_spent: bool


class QuestionView(Struct):
    id: str
    text: str
    stakes: str
    sum: Sum | None
    about_hits: bool


class SheetRules(Struct):
    attribute_cap: int
    skill_cap: int
    defence_per_die: int
    men_per_morale: int
    favor_multiplier: int


class BattleView(Struct):
    title: str
    stage: Stage
    round: int
    hosts: list[HostView]
    questions: list[QuestionView]
    outcome: str
    report: list[str]
    sheet_rules: SheetRules
    may_reinforce: Internal[bool]
    """Whether this seat can bring another force now."""
    scene: Internal[Scene | None] = None
    climb: Internal[ClimbView | None] = None


def view_of(look: Look) -> BattleView:
    hosts = [_host(look, side) for side in SIDES]
    return replace(
        _battle(look), hosts=hosts, may_reinforce=_may_reinforce(look), scene=_scene(look), climb=_climb(look)
    )


@section(lambda look: look.state.climb)
def _climb(look: Look) -> ClimbView | None:
    return view_of_climb(look.state.climb, pack_of(look).rungs)


@section(lambda look: (look.state.prepared, look.state.climb is None))
def _scene(look: Look) -> Scene | None:
    return Scene.of(look, own_battles(look).get(look.state.prepared))


@section(lambda look: (look.state.stage, _titles(look), sides.why_closed(look)))
def _may_reinforce(look: Look) -> bool:
    may_write = look.is_referee or (look.role == "player" and not look.room.needs_approval)
    return may_write and not sides.why_not_reinforce(look)


@shared
def _battle(look: Look) -> BattleView:
    battle = look.state
    return BattleView(
        title=battle.names.title,
        stage=battle.stage,
        round=battle.round,
        hosts=[],
        questions=[_question(look, question) for question in reversed(battle.questions)],
        outcome=narration.outcome_in_words(battle) if battle.stage in ("aftermath", "over") else "",
        report=report.report(battle) if battle.stage == "over" else [],
        sheet_rules=_sheet_rules(look),
        may_reinforce=False,
    )


@section(lambda look: ())
def _sheet_rules(look: Look) -> SheetRules:
    return SheetRules(*(getattr(look.state.rulings, name) for name in SheetRules.__struct_fields__))


@shared
def _titles(look: Look) -> object:
    """All that a card reads of other forces, to name a target or to find who is on its side."""
    return [(f.id, f.side, f.name, f.dragon, f.rides, f.status) for f in look.state.forces]


@shared
def _force_inputs(look: Look) -> dict[str, object]:
    awaited, titles = _awaited(look), _titles(look)
    return {force.id: (force, force.id in awaited, titles) for force in look.state.forces}


def _host_inputs(look: Look, side: int) -> object:
    battle, inputs = look.state, _force_inputs(look)
    return battle.names, battle.preparations, [inputs[force.id] for force in battle.host(side)]


@shared
def _awaited(look: Look) -> set[str]:
    return {entry.who for entry in guidance.awaited_openly(look)}


@section(_host_inputs)
def _host(look: Look, side: int) -> HostView:
    battle = look.state
    host = battle.host(side)
    return HostView(
        side,
        battle.side_name(side),
        [_force(look, force) for force in host],
        [
            PreparationView(
                p.id, f"{owner.name}: {narration.preparation_in_words(battle, p)}", p.story, p.status
            )
            for p in battle.preparations
            if (owner := battle.force(p.owner)).side == side and sides.knows(look, side)
        ],
        bool(host) and not sides.might_defend(battle, side),
    )


@section(lambda look, force: _force_inputs(look)[force.id])
def _force(look: Look, force: Force) -> ForceView:
    return ForceView(
        **ForceView.shown(look, force),
        **_open_facts(look, force),
        mine=look.plays(force.id),
        awaited=force.id in _awaited(look),
        ordered=force.order is not None,
        order=_order(look, force),
    )


@section(lambda look, force: (replace(force, order=None), _titles(look)))
def _open_facts(look: Look, force: Force) -> dict[str, Any]:
    """The part of a card that everyone shares, and that no sealed order changes."""
    battle = look.state
    seat = look.controller(force.id)
    might = (
        Track("Dragon", force.dragon_left, force.dragon_health)
        if force.rides
        else Track("Morale", forces.morale(battle, force), forces.full_morale(battle, force))
    )
    return {
        "dragon": force.beast if force.rides else "",
        "emblem": emblem_of(look, force),
        "men": 0 if force.rides else force.men,
        "commander": "Staff" if seat.role == "referee" and not look.room.solo else seat.name,
        "marks": _marks(battle, force),
        "traits": _traits(look, force),
        "tracks": [might, Track("Rider" if force.rides else "Leader", force.health_left, force.health)],
        "attack": forces.pool_of(forces.attack_dice(battle, force)),
        "defence": force.full_defence,
        "scores": {label: getattr(force, score) for score, label in _SCORES.items()},
        "place": rounds.places(look).get(force.id, 0),
        "target": force.target if force.fighting else "",
    }


def _order(look: Look, force: Force) -> OrderView | None:
    battle, order = look.state, force.order
    if order is None or not (battle.rulings.open_orders or sides.knows(look, force.side)):
        return None
    text = narration.order_in_words(battle, force, order)
    return OrderView(order.kind, order.target, text, order.landed, order.favor)


def _marks(battle: Battle, force: Force) -> list[str]:
    if not force.fighting:
        lost = [f"Dragon {force.dragon_fate}"] if force.rides and force.dragon_fate != "unbeaten" else []
        return [report.STATUS_WORDS[force.status], *lost]
    marks = {
        "Landed": force.landed,
        "Last Stand": force.last_stand,
        "Two fronts": bool(force.split_by),
        "Dragon spent": forces.is_spent(battle, force),
    }
    return [mark for mark, holds in marks.items() if holds]


def _traits(look: Look, force: Force) -> list[str]:
    if not force.is_army:
        return ["Flying"] if force.fighting and not force.landed else []
    limit, foe = look.state.rulings.scorpion_shots, look.state.find(force.engaged)
    traits = {
        f"Scorpions: {max(0, limit - force.shots)}" if limit else "Scorpions": force.scorpions,
        "Led from a tent": not force.on_field,
        f"Engaging {foe.name if foe else ''}": foe is not None,
    }
    return [trait for trait, holds in traits.items() if holds]


def _question(look: Look, question: Asked) -> QuestionView:
    battle = look.state
    dice = (
        narration.as_sum(battle, question.step, question.thrown, judged=False)
        if isinstance(question, Roll)
        else None
    )
    return QuestionView(
        question.id, *guidance.situation(battle, question), dice, isinstance(question, Response)
    )
