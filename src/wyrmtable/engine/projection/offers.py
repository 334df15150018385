"""What a seat may do. Offers that belong to a panel are worked out only while someone has it open."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.engine.actions import Action, Answer
from wyrmtable.engine.characters.claiming import actions_of
from wyrmtable.engine.game import AnyGame, Game
from wyrmtable.engine.play import Look
from wyrmtable.engine.projection.sections import gathered, section
from wyrmtable.engine.schema.fields import Choice, Internal
from wyrmtable.engine.seats import Role
from wyrmtable.engine.state import S

Kind = type[Action[Any]]


class Offer(Struct, kw_only=True, omit_defaults=True):
    action: str
    label: str
    enabled: bool
    reason: str | None
    defaults: dict[str, Any]
    """When enabled, complete arguments that are accepted as they stand."""
    odds: dict[str, str] | None = None
    """Each outcome's exact chance, as a fraction."""
    hint: str = ""
    price: str = ""
    asks: tuple[str, ...] = ()
    choices: dict[str, list[Choice]] = {}
    likely: bool = False
    grave: bool = False
    ready_at: float | None = None
    figures: Internal[dict[str, str]] = {}
    """What follows from a sheet's arguments, by label."""
    suggested: Internal[dict[str, Any]] = {}
    """Values that go with the other arguments, for fields that have not been touched."""


def offers(game: Game[S], look: Look[S], panels: frozenset[str] | None = None) -> list[Offer]:
    """All of them, or else those that are pushed and those of the open `panels`.

    A panel is its name, or `name/character` for the offers about one character.
    """
    open_questions = frozenset(map(type, look.state.questions))
    found = gathered(look, _fetch, _requests(game, look.role, open_questions, panels))
    return _with_a_lead(found, game.last_resorts) if game.last_resorts and look.room.solo else found


def _with_a_lead(found: list[Offer], last_resorts: Iterable[Kind]) -> list[Offer]:
    """A lone player has nobody to ask what to do."""
    enabled = [offer for offer in found if offer.enabled]
    if any(offer.likely for offer in enabled):
        return found
    lead = next((offer for kind in last_resorts for offer in enabled if offer.action == kind.ID), None)
    return [replace(offer, likely=True) if offer is lead else offer for offer in found]


def offer_of(action: Action[S], look: Look[S]) -> Offer:
    reason = action.guard(look)
    caption = action.caption(look)
    odds = caption.odds
    return Offer(
        action=action.ID,
        label=caption.label or action.LABEL,
        enabled=not reason,
        reason=reason or None,
        defaults=msgspec.to_builtins(action),
        odds=None if odds is None else {str(outcome): str(chance) for outcome, chance in odds.items()},
        hint=caption.hint,
        price=caption.price,
        asks=action.ASKS,
        choices=caption.choices,
        likely=caption.likely,
        grave=action.GRAVE or caption.grave,
        ready_at=caption.ready_at,
        figures=caption.figures,
        suggested=caption.suggested,
    )


class _Request:
    """For one action's offers. Equal requests are one object, by which seats share the answer."""

    __slots__ = ("if_pressing", "is_kept", "is_kept_apart", "kind", "subjects")

    def __init__(self, kind: Kind, if_pressing: bool, subjects: frozenset[str]) -> None:
        self.kind = kind
        self.if_pressing = if_pressing
        """Whether its panel is closed, apart from the offers about `subjects`."""
        self.subjects = subjects
        self.is_kept = kind.inputs is not Action.inputs
        self.is_kept_apart = kind.inputs_about is not Action.inputs_about


_request = lru_cache(maxsize=4096)(_Request)


@lru_cache(maxsize=1024)
def _requests(
    game: AnyGame, role: Role, asked: frozenset[type], panels: frozenset[str] | None
) -> list[_Request]:
    """For the actions that a role may take, less moot answers and those of closed panels."""
    requests = []
    for kind in actions_of(game).values():
        is_moot = issubclass(kind, Answer) and not any(issubclass(q, kind.ANSWERS) for q in asked)
        if is_moot or not kind.open_to(role):
            continue
        if panels is None or not kind.PANEL or kind.PANEL in panels:
            requests.append(_request(kind, False, frozenset()))
            continue
        subjects = frozenset(name.partition("/")[2] for name in panels if name.startswith(f"{kind.PANEL}/"))
        if subjects or _may_press(kind):
            requests.append(_request(kind, True, subjects))
    return requests


def _may_press(kind: Kind) -> bool:
    return any("is_pressing" in vars(base) for base in kind.__mro__ if base is not Action)


def _fetch(look: Look[Any], request: _Request) -> list[Offer]:
    kind = request.kind
    if kind.why_unavailable(look) or (look.room.in_campaign and kind.why_left_to_campaign(look)):
        return []
    if request.if_pressing and (pressing := kind.is_pressing(look)) is not True:
        subjects = request.subjects | pressing if pressing else request.subjects
        return _offers_of(look, kind.candidates_about(look, subjects)) if subjects else []
    if request.is_kept:
        return _kept_offers(look, kind)
    if request.is_kept_apart:
        return [
            offer for subject in kind.subjects(look) for offer in _kept_offers_about(look, (kind, subject))
        ]
    candidates = kind.candidates(look)
    return _offers_of(look, candidates) if candidates else []


@section(lambda look, kind: kind.inputs(look))
def _kept_offers(look: Look[Any], kind: Kind) -> list[Offer]:
    return _offers_of(look, kind.candidates(look))


@section(lambda look, about: about[0].inputs_about(look, about[1]))
def _kept_offers_about(look: Look[Any], about: tuple[Kind, str]) -> list[Offer]:
    kind, subject = about
    return _offers_of(look, kind.candidates_about(look, {subject}))


def _offers_of(look: Look[Any], candidates: Iterable[Action[Any]]) -> list[Offer]:
    return [offer_of(action, look) for action in candidates if action.permits(look)]
