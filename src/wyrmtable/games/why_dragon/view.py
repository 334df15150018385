"""What a seat sees of a hunt."""

from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.engine import CharacterCard, Emblem, Image, Internal, Sum, card_of, section, shared
from wyrmtable.games.why_dragon import content
from wyrmtable.games.why_dragon.content import CLASSES, LOOKS, NAMES, READY_MADE
from wyrmtable.games.why_dragon.guidance import stakes
from wyrmtable.games.why_dragon.narration import arithmetic
from wyrmtable.games.why_dragon.pack import Likeness, PackHunter
from wyrmtable.games.why_dragon.placeholders import filled
from wyrmtable.games.why_dragon.rules import dragon, rolls, spotlight, totals
from wyrmtable.games.why_dragon.rules.hunters import least_spotlight, needs_hunter
from wyrmtable.games.why_dragon.rules.mechanics import CONSUMED, SPREADS, Grade
from wyrmtable.games.why_dragon.rules.solo import last_scene
from wyrmtable.games.why_dragon.sheet import GOALS, STATS, BarrierKind, Fate, Hunter, Piece, Stat
from wyrmtable.games.why_dragon.state import (
    Bargain,
    Barrier,
    Challenge,
    Chapter,
    Ending,
    Hunt,
    Look,
    Lull,
    Move,
    Opening,
    RaisedToast,
    Roll,
    Stage,
    Temptation,
)


@card_of(Hunter)
class HunterView(CharacterCard, kw_only=True):
    hunter_class: str
    goal: str
    why: str
    body: int
    wits: int
    soul: int
    pyre: int
    xp: int
    out: bool
    fled: bool
    separated: bool
    consumed: bool
    fate: Fate
    bellowed: bool
    bellow: str
    relinquished: bool
    banked: bool
    fulfilled: bool
    rolls: int
    kept: list[Piece]
    away: bool
    mine: bool
    title: str
    seeks_goal: bool


class Cue(Struct):
    """Prepared words, for the DM to use or not."""

    when: str
    text: str


class BarrierView(Struct):
    """To anyone but the DM, a Secret Barrier has no name, kind, text or picture."""

    id: str
    secret: bool
    name: str | None = None
    kind: BarrierKind | None = None
    text: str = ""
    destroyed: bool = False
    holder: str | None = None
    claimed: bool = False
    image: Image = ""
    cues: list[Cue] = []
    """Only for the DM."""
    emblem: Emblem = ""
    cracked: bool = False


class RollView(Struct):
    question: str
    hunter: str
    move: Move
    danger: Stat
    sum: Sum
    result: Grade | None
    helpers: list[str]
    live: bool
    """False while Sand thrown at it is being resolved."""


class Situation(Struct):
    """What the autopilot DM has just put to the Hunters."""

    text: str
    hunter: str
    stakes: str = ""
    barrier: str | None = None


class Creation(Struct):
    names: tuple[str, ...]
    classes: tuple[str, ...]
    looks: tuple[str, ...]
    goals: tuple[str, ...]
    spreads: tuple[tuple[int, int, int], ...]
    ready_made: list[PackHunter]


class DmView(Struct):
    agenda: tuple[str, ...]
    least_spotlight: str | None
    opening: str
    """A way to begin, with a prepared Dragon."""


class HuntView(Struct):
    stage: Stage
    ending: Ending | None
    dragon: str
    dragon_look: str
    scene: int
    place: str
    resting: bool
    threatened: bool
    """The autopilot DM will Hurt for 2 on the next miss."""
    hunters: list[HunterView]
    barriers: list[BarrierView]
    rolls: list[RollView]
    situation: Situation | None
    creation: Creation | None
    """Only for a player who has no Hunter in the hunt."""
    dm: DmView | None
    spotlight: Internal[str | None]
    """By post, the Hunter who is asked what they do."""
    toasts: Internal[list[RaisedToast] | None]
    """None until the Toast begins, and where it began in 0.1.0, which kept it only in the story."""
    sand_throwers: Internal[list[str]]
    """The Hunters who could Throw Sand now."""
    most_pyre: Internal[int] = CONSUMED
    dragon_image: Image = ""
    likeness: Internal[Likeness | None] = None
    """The parts of the Dragon's portrait, once there is a Dragon."""
    place_emblem: Internal[Emblem] = ""
    last_scene: Internal[int] = 0
    """In a race, the scene after which the Dragon wins."""
    keepsakes: Internal[dict[str, list[str]]] = {}
    """By Hunter."""
    epilogue: Internal[list[Chapter]] = []


AGENDA = (
    "Let the Dragon be huge, and dreadful.",
    "Find out what the Hunters will give to the fire.",
    "Discover what remains afterwards.",
)


def view_of(look: Look) -> HuntView:
    return replace(
        _view_without_hunters(look),
        hunters=[_hunter(look, hunter) for hunter in look.state.hunters],
        creation=_creation(look) if needs_hunter(look) and not look.room.needs_approval else None,
    )


@shared
def _view_without_hunters(look: Look) -> HuntView:
    """The same for every player."""
    hunt, lit = look.state, spotlight.holder(look)
    quarry, place = content.quarry(look), content.place_named(look, hunt.place)
    return HuntView(
        likeness=(quarry.likeness if quarry else Likeness()) if hunt.dragon else None,
        place_emblem=place.emblem if place else "",
        last_scene=last_scene(look),
        keepsakes={
            one.id: [keepsake.name for keepsake in kept]
            for one in hunt.hunters
            if (kept := hunt.keepsakes_of(one))
        },
        epilogue=hunt.epilogue,
        stage=hunt.stage,
        ending=hunt.ending,
        dragon=hunt.dragon_name,
        dragon_look=hunt.dragon.look if hunt.dragon else "",
        dragon_image=hunt.dragon.image if hunt.dragon else "",
        scene=hunt.scene,
        place=hunt.place,
        resting=hunt.resting,
        threatened=hunt.threatened and hunt.hunting,
        hunters=[],
        barriers=_barriers(look),
        rolls=_rolls(look),
        situation=_situation(hunt),
        creation=None,
        dm=_dm(look) if look.is_referee else None,
        spotlight=lit.id if lit else None,
        toasts=hunt.toasts,
        sand_throwers=[hunter.id for hunter in rolls.sand_throwers(look)],
    )


@section(lambda look, hunter: hunter)
def _hunter(look: Look, hunter: Hunter) -> HunterView:
    return HunterView(
        **HunterView.shown(look, hunter),
        title=hunter.title,
        consumed=hunter.consumed,
        away=look.is_away(hunter.id),
        mine=look.plays(hunter.id),
    )


@section(lambda look: (look.state.barriers, look.state.dragon_name, look.state.place))
def _barriers(look: Look) -> list[BarrierView]:
    barriers = sorted(look.state.barriers, key=lambda barrier: barrier.secret)
    if look.state.rulings.hide_secret_count and not look.is_referee:
        barriers = [barrier for barrier in barriers if not barrier.secret]
    return [_barrier(look, barrier) for barrier in barriers]


def _barrier(look: Look, barrier: Barrier) -> BarrierView:
    if barrier.secret and not look.is_referee:
        return BarrierView(barrier.id, secret=True)
    card = content.card_like(content.own(look), barrier.name, barrier.kind)
    return BarrierView(
        barrier.id,
        barrier.secret,
        barrier.name,
        barrier.kind,
        barrier.text,
        barrier.destroyed,
        barrier.holder,
        barrier.claimed,
        barrier.image,
        _cues(look, barrier) if look.is_referee else [],
        card.emblem if card else "",
        barrier.cracked,
    )


def _cues(look: Look, barrier: Barrier) -> list[Cue]:
    card = content.card_like(content.own(look), barrier.name, barrier.kind)
    if card is None:
        return []
    written = {
        "It strikes": card.threat,
        **{f"With {stat.title()}": getattr(card.ways, stat) for stat in STATS},
        "Destroyed": card.destroyed,
        "Taken": card.taken,
        "Its power": card.power,
        "Its doom": card.doom if card.kind == "curse" else "",
        "Left behind": card.future,
    }
    return [
        Cue(when, filled(look.state, text, barrier=barrier.name))
        for when, text in written.items()
        if text.strip()
    ]


@shared
def _rolls(look: Look) -> list[RollView]:
    return [_roll(look.state, roll) for roll in look.state.open(Roll)]


def _roll(hunt: Hunt, roll: Roll) -> RollView:
    result = totals.result(hunt, roll) if roll.dice else None
    live = roll is rolls.live_roll(hunt)
    return RollView(
        roll.id, roll.hunter, roll.move, roll.danger, arithmetic(hunt, roll), result, roll.helpers, live
    )


def _situation(hunt: Hunt) -> Situation | None:
    for question in reversed(hunt.questions):
        if isinstance(question, Challenge):
            return Situation(question.text, question.hunter, stakes(hunt, question), question.barrier)
        if isinstance(question, Bargain):
            return Situation(question.text, question.hunter, barrier=question.barrier)
        if isinstance(question, Opening | Temptation | Lull):
            return Situation(question.text, question.hunter)
    return None


@section(lambda look: [hunter.name for hunter in look.state.hunters])
def _creation(look: Look) -> Creation:
    taken = {hunter.name for hunter in look.state.hunters}
    unused = [sheet for sheet in content.own(look).hunters or READY_MADE.hunters if sheet.name not in taken]
    return Creation(NAMES, CLASSES, LOOKS, GOALS, SPREADS, unused)


def _dm(look: Look) -> DmView:
    hunt = look.state
    quiet = least_spotlight(look) if len(hunt.hunters) > 1 else None
    return DmView(AGENDA, quiet.id if quiet else None, dragon.intro_of(look))
