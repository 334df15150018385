"""What one seat sees."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from wyrmtable.chance import Card
from wyrmtable.engine import Image, Internal, Sum, section, shared
from wyrmtable.games.dragon_warriors.card import CombatantView, card_for
from wyrmtable.games.dragon_warriors.content import usual_gear
from wyrmtable.games.dragon_warriors.forecast import Forecast, forecast_of
from wyrmtable.games.dragon_warriors.narration import card_sum, is_hidden_from
from wyrmtable.games.dragon_warriors.recap import account_of
from wyrmtable.games.dragon_warriors.rules import (
    adventure,
    course,
    deck,
    inventory,
    mechanics,
    roster,
    scores,
)
from wyrmtable.games.dragon_warriors.state import SHARED, Deck, Draw, Fight, Look, Outcome
from wyrmtable.games.dragon_warriors.views.belongings import ItemView, SpellView, item_views, spell_views
from wyrmtable.games.dragon_warriors.views.fork import DelveView, WayView, delve_view, way_view

_LABELS = {str(name): label for name, label in scores.CHARACTERISTICS.items()} | scores.SCORES
_BANDS = list(scores.BANDS)
_MODIFIERS = {str(name): list(bands) for name, bands in scores.MODIFIERS.items()}


class DeckView(Struct):
    owner: str
    unseen: list[Card]
    discards: list[Card]
    held: list[Card]
    face_down: list[Card]


class DrawView(Struct):
    question: str
    character: str
    text: str
    need: int | None
    winners: list[Card] | None
    failed: Sum | None


class SceneView(Struct):
    title: str
    text: str
    note: str
    number: int
    has_task: bool
    image: Image
    emblem: str
    ways: list[WayView]
    """The choices at its fork, once the scene has been played."""
    treasure: str
    """For the Host alone: what is still to be found here."""


class FightView(Struct):
    round: int
    order: list[str]
    conditions: list[str]
    """Whatever makes a shot harder for everyone."""


class ProfessionView(Struct):
    id: str
    bases: dict[str, int]
    minimums: dict[str, int]
    gear: dict[str, str | bool]


class CreationView(Struct, kw_only=True):
    """The tables of character generation, and this seat's card for Looks."""

    points: int
    bands: list[str]
    modifiers: dict[str, list[dict[str, int]]]
    professions: list[ProfessionView]
    looks_card: Card | None
    looks: int | None
    kings: list[Card]


class ExpeditionView(Struct, kw_only=True):
    phase: Literal["muster", "adventure", "over"]
    title: str
    outcome: Outcome | None
    aftermath: str
    scene: SceneView | None
    delve: Internal[DelveView | None]
    party: list[CombatantView]
    foes: list[CombatantView]
    deck: DeckView
    draws: list[DrawView]
    fight: FightView | None
    forecast: Forecast | None
    creation: CreationView | None
    labels: dict[str, str]
    found: list[ItemView]
    """Treasure that nobody has taken yet. It is shared out when the party moves on."""
    dropped: list[ItemView]
    """It can be taken too, and is left behind when the party moves on."""
    spells: list[SpellView]
    """Those that every caster knows."""
    ending_image: Internal[Image]
    """Once the adventure is over, the picture of its last scene."""
    account: Internal[list[str]]
    """Once it is over, how far the party got and who was lost."""


def view_of(look: Look) -> ExpeditionView:
    common = _common(look)
    return replace(
        common,
        party=[card_for(look, one) for one in look.state.party],
        deck=_own_deck(look) if look.state.rulings.personal_decks else common.deck,
        creation=_creation(look),
    )


@shared
def _common(look: Look) -> ExpeditionView:
    """What all players see alike."""
    state = look.state
    lying = item_views([*state.found, *state.dropped])
    return ExpeditionView(
        phase=state.phase,
        title=state.adventure.title if state.adventure else "",
        outcome=state.progress.outcome,
        aftermath=adventure.ending_text(state) or state.progress.aftermath,
        scene=_scene(look),
        delve=delve_view(look),
        party=[],
        foes=[card_for(look, one) for one in state.foes],
        deck=_deck(look, SHARED),
        draws=[_draw(look, draw) for draw in reversed(state.open(Draw))],
        fight=_fight(state.fight) if state.fight else None,
        forecast=forecast_of(look) if look.is_referee else None,
        creation=None,
        labels=_LABELS,
        found=lying[: len(state.found)],
        dropped=lying[len(state.found) :],
        spells=_spells(look),
        ending_image=_ending_image(look),
        account=account_of(state),
    )


def _scene(look: Look) -> SceneView | None:
    state = look.state
    if (scene := course.scene_of(state)) is None:
        return None
    note, has_task = (scene.notes, scene.task is not None) if look.is_referee else ("", False)
    treasure = inventory.unfound(state) if look.is_referee else None
    return SceneView(
        title=scene.title,
        text=scene.text,
        note=note,
        number=state.progress.number,
        has_task=has_task,
        image=scene.image,
        emblem=scene.emblem,
        ways=[way_view(look, at) for at in range(len(course.fork(state)))],
        treasure=inventory.in_words(treasure) if treasure else "",
    )


def _ending_image(look: Look) -> str:
    state, at = look.state, look.state.progress.scene
    scenes = state.adventure.scenes if state.adventure and state.phase == "over" else []
    return scenes[at].image if 0 <= at < len(scenes) else ""


@section(lambda look: look.state.spells)
def _spells(look: Look) -> list[SpellView]:
    return spell_views(look.state.spells)


def _fight(fight: Fight) -> FightView:
    conditions = {
        f"{fight.range.title()} range{', and closing' if fight.closing else ''}": fight.range != "short",
        f"{fight.moving.title()} targets": fight.moving != "still",
        "Poor light": fight.poor_light,
    }
    return FightView(fight.round, list(fight.order), [name for name, holds in conditions.items() if holds])


def _own_deck(look: Look) -> DeckView:
    owner = next((one for one in roster.own(look) if not one.dead), None)
    return replace(_deck(look, owner.id), owner=owner.name) if owner else _deck(look, SHARED)


@section(lambda look, owner: look.state.decks.get(owner))
def _deck(look: Look, owner: str) -> DeckView:
    cards = deck.deck_of(look.state, owner)
    if look.state.rulings.shuffle_each_draw:
        cards = Deck(held=cards.held)
        deck.shuffle(cards)
    face_down = cards.face_down if cards.face_down and look.is_referee else []
    return DeckView("", deck.unseen(look, cards), cards.discards, sorted(cards.held), face_down)


@shared
def _draw(look: Look, draw: Draw) -> DrawView:
    one = look.state.get(draw.character)
    veiled = is_hidden_from(look, draw)
    return DrawView(
        question=draw.id,
        character=one.id,
        text=f"{one.name} {draw.label}.",
        need=None if veiled else draw.need,
        winners=None if veiled else mechanics.winners(deck.prospects(look, one), draw.need),
        failed=card_sum(draw.card, draw, veiled=veiled) if draw.card else None,
    )


@section(lambda look: (look.state.bases, look.state.looks, look.state.looks and deck.hands(look.state)))
def _creation(look: Look) -> CreationView | None:
    if look.role == "spectator":
        return None
    card = next((card for seat, card in look.state.looks.items() if look.is_seat(seat)), None)
    return CreationView(
        points=scores.POINTS,
        bands=_BANDS,
        modifiers=_MODIFIERS,
        professions=_professions(look),
        looks_card=card,
        looks=mechanics.looks_of(card) if card else None,
        kings=deck.looks_kings(look),
    )


@section(lambda look: look.state.bases)
def _professions(look: Look) -> list[ProfessionView]:
    return [
        ProfessionView(
            id=name,
            bases=asdict(look.state.bases_of(name)),
            minimums={str(score): least for score, least in scores.MINIMUMS.get(name, {}).items()},
            gear=usual_gear(name),
        )
        for name in scores.PROFESSIONS
    ]
