"""What one seat may see of a game: its view, its offers, its prompt, the cast and who is awaited."""

from typing import Any

from msgspec import Struct

from wyrmtable.engine.about import referee_of
from wyrmtable.engine.events import Event, listed
from wyrmtable.engine.game import AnyGame, Game
from wyrmtable.engine.play import Look
from wyrmtable.engine.projection.offers import Offer, offers
from wyrmtable.engine.projection.sections import SectionCache, shared
from wyrmtable.engine.schema.fields import Image
from wyrmtable.engine.seats import AUTOPILOT, REFEREE
from wyrmtable.engine.state import S


class Waiting(Struct):
    seat: str
    name: str
    task: str


class CastMember(Struct):
    id: str
    name: str
    seat: str
    playable: bool
    portrait: Image = ""


class Projection(Struct):
    view: Any
    offers: list[Offer]
    prompt: str
    waiting: list[Waiting]
    cast: list[CastMember]
    ended: bool


def project(game: Game[S], look: Look[S]) -> Projection:
    """Everything, with nothing kept from before."""
    cache = SectionCache()
    cache.begin(look.state, look.room)
    return project_sharing(game, cache.look(look.seat), None)


def project_sharing(game: AnyGame, look: Look[Any], panels: frozenset[str] | None) -> Projection:
    """`look` is a `SectionCache`'s. `panels` are those that are open, or None for every offer."""
    offered = _offers(look, (game, panels))
    awaited, cast, ended = _standing(look, game)
    prompt = game.prompt(look) or _waiting_line(look, awaited)
    return Projection(game.view(look), offered, prompt, awaited, cast, ended)


@shared
def cast_of(look: Look[S], game: Game[S]) -> list[CastMember]:
    portraits = look.state.portraits
    return [
        CastMember(one.id, one.name, look.controller(one.id).id, one.playable, portraits.get(one.id, ""))
        for one in game.cast(look)
    ]


@shared
def waiting(look: Look[S], game: Game[S]) -> list[Waiting]:
    """Someone away is on no waiting list: the referee is awaited in their place."""
    found = []
    names: dict[str, str] = {}
    for awaited in game.awaited(look):
        if awaited.who == REFEREE:
            seat, name = look.room.referee, referee_of(game)
        elif person := look.room.seat(awaited.who):
            seat, name = person, person.name
        else:
            names = names or {member.id: member.name for member in cast_of(look, game)}
            seat, name = look.controller(awaited.who), names.get(awaited.who, "someone")
            seat = look.room.referee if seat.away else seat
        if not seat.away and seat.id != AUTOPILOT:
            found.append(Waiting(seat.id, name, awaited.task))
    return found


def as_read(event: Event, look: Look[Any]) -> Event | None:
    return event if look.hears(event.audience) else event.public


@shared
def _offers(look: Look[S], asked: tuple[Game[S], frozenset[str] | None]) -> list[Offer]:
    return offers(asked[0], look, asked[1])


@shared
def _standing(look: Look[S], game: Game[S]) -> tuple[list[Waiting], list[CastMember], bool]:
    return waiting(look, game), cast_of(look, game), game.result(look.state) is not None


def _waiting_line(look: Look[Any], awaited: list[Waiting]) -> str:
    for entry in awaited:
        if look.is_seat(entry.seat):
            return f"It is up to you to {entry.task}."
    if not awaited:
        return ""
    names = dict.fromkeys(entry.name for entry in awaited if entry.task == awaited[0].task)
    return f"Waiting for {listed(names)} to {awaited[0].task}."
