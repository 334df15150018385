"""A seat's hold on a game: `Look` to read it, `Play` to change it."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from wyrmtable.chance import Chance
from wyrmtable.engine.events import Audience, Effect, Event, EventKind, Sum
from wyrmtable.engine.seats import AUTOPILOT, AUTOPILOT_PLAYER, Role, Room, Seat
from wyrmtable.engine.state import S

REACTION_SECONDS = 6.0

P = ParamSpec("P")
T = TypeVar("T")


class Look(Generic[S]):
    """Guards, offers and views get this. It has no dice, so validation cannot roll any."""

    __slots__ = ("room", "seat", "state")

    def __init__(self, state: S, seat: Seat, room: Room) -> None:
        self.state = state
        self.seat = seat
        self.room = room

    @property
    def is_referee(self) -> bool:
        return self.seat.role == "referee"

    @property
    def role(self) -> Role:
        return self.seat.role

    @property
    def presides(self) -> bool:
        """Whether the seat makes the referee's calls, which fall to the owner if the autopilot referees."""
        if self.is_referee:
            return True
        return self.room.solo and any(seat.owner and self.is_seat(seat.id) for seat in self.room.seats)

    def is_seat(self, seat_id: str | None) -> bool:
        """Views and offers ask this and `role`, not `seat`, so that seats which answer alike share them."""
        return seat_id == self.seat.id

    def owns(self, character: str) -> bool:
        """Whether the character was handed to this seat, rather than falling to it as referee."""
        return self.is_seat(self.state.control.get(character))

    def controller(self, character: str) -> Seat:
        holder = self.state.control.get(character)
        if holder == AUTOPILOT:
            return AUTOPILOT_PLAYER
        return self.room.seat(holder) or self.room.referee

    def is_piloted(self, character: str) -> bool:
        return self.controller(character).id == AUTOPILOT

    def is_away(self, character: str) -> bool:
        return self.controller(character).away

    def plays(self, character: str) -> bool:
        """Whether this seat acts for the character. A referee also stands in for whoever is away."""
        controller = self.controller(character)
        if self.is_seat(controller.id):
            return True
        return controller.away and self.is_referee and not self.is_seat(AUTOPILOT)

    def hears(self, audience: Audience | None) -> bool:
        if audience is None or (audience.referee and self.is_referee):
            return True
        return any(map(self.is_seat, audience.seats)) or any(map(self.owns, audience.characters))


class Play(Look[S]):
    """`chance` is the actor's own dice, which may be real ones. `house` is the table's, and never is.

    Roll with `house` for anyone but the actor, and wherever the need for a die depends on a secret:
    asking a player to enter that die would give the secret away.
    """

    __slots__ = ("chance", "events", "has_revealed", "house", "narrating")

    def __init__(
        self, state: S, seat: Seat, room: Room, chance: Chance, house: Chance, *, narrating: bool = True
    ) -> None:
        super().__init__(state, seat, room)
        self.chance = chance
        self.house = house
        self.narrating = narrating
        self.events: list[Event] = []
        self.has_revealed = False

    def tell(
        self,
        text: str,
        kind: EventKind = "story",
        *,
        sums: Sequence[Sum] = (),
        cue: Any = None,
        audience: Audience | None = None,
        public: Event | str | None = None,
        effect: Effect | None = None,
        routine: bool = False,
    ) -> None:
        if self.narrating:
            outside = Event(public, kind, routine=routine) if isinstance(public, str) else public
            self.events.append(
                Event(text, kind, "", list(sums), cue, audience, outside, effect=effect, routine=routine)
            )

    def quote(self, speaker: str, words: str, audience: Audience | None = None) -> None:
        """Logs what someone wrote. Words are optional, so none is no event."""
        if self.narrating and words.strip():
            self.events.append(Event(words.strip(), "speech", speaker, audience=audience))

    def reveal(self) -> None:
        """Bars undo, where play shows a secret by itself and so no action can declare it."""
        self.has_revealed = True

    def give(self, character: str) -> None:
        """Hands a new character to the player who made it. A referee's stay unclaimed."""
        if not self.is_referee:
            self.state.control[character] = self.seat.id

    def portray(self, character: str, image: str) -> None:
        """Gives someone in the cast the portrait that a pack has for them, if it has one."""
        if image:
            self.state.portraits[character] = image

    def reaction_pause(self) -> float:
        """The `held_until` that gives other people time to react."""
        return self.room.now + REACTION_SECONDS


def narrates(tell: Callable[Concatenate[Play[S], P], T]) -> Callable[Concatenate[Play[S], P], T | None]:
    """Marks a function that only finds words. A simulation reads none, and skips it."""

    @wraps(tell)
    def if_read(play: Play[S], /, *args: P.args, **kwargs: P.kwargs) -> T | None:
        return tell(play, *args, **kwargs) if play.narrating else None

    return if_read
