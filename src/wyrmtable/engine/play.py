"""A seat's hold on a game: `Look` to read it, `Play` to change it."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Generic, TypeVar

from wyrmtable.chance import Chance
from wyrmtable.engine.events import Audience, Event, EventKind, Sum
from wyrmtable.engine.seats import AUTOPILOT, AUTOPILOT_PLAYER, Room, Seat
from wyrmtable.engine.state import S

REACTION_SECONDS = 6.0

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
        if controller.id == self.seat.id:
            return True
        return controller.away and self.is_referee and self.seat.id != AUTOPILOT

    def hears(self, audience: Audience | None) -> bool:
        if audience is None or self.seat.id in audience.seats or (audience.referee and self.is_referee):
            return True
        return any(self.state.control.get(character) == self.seat.id for character in audience.characters)


class Glance(Look[S]):
    """A look at a state that cannot change under it, so that answers can be remembered."""

    __slots__ = ("_controllers", "_plays", "remembered")

    def __init__(self, look: Look[S]) -> None:
        super().__init__(look.state, look.seat, look.room)
        self._controllers: dict[str, Seat] = {}
        self._plays: dict[str, bool] = {}
        self.remembered: dict[object, Any] = {}

    def controller(self, character: str) -> Seat:
        if character not in self._controllers:
            self._controllers[character] = super().controller(character)
        return self._controllers[character]

    def plays(self, character: str) -> bool:
        if character not in self._plays:
            self._plays[character] = super().plays(character)
        return self._plays[character]


def per_glance(work: Callable[[Look[S]], T]) -> Callable[[Look[S]], T]:
    """For what many offers ask: it is worked out once a projection. Callers must not change the answer."""

    @wraps(work)
    def remembering(look: Look[S]) -> T:
        if type(look) is not Glance:
            return work(look)
        if work not in look.remembered:
            look.remembered[work] = work(look)
        answer: T = look.remembered[work]
        return answer

    return remembering


class Play(Look[S]):
    """`chance` is the actor's own dice, which may be real ones. `house` is the table's, and never is.

    Roll with `house` for anyone but the actor, and wherever the need for a die depends on a secret:
    asking a player to enter that die would give the secret away.
    """

    __slots__ = ("chance", "events", "house", "narrating")

    def __init__(
        self, state: S, seat: Seat, room: Room, chance: Chance, house: Chance, *, narrating: bool = True
    ) -> None:
        super().__init__(state, seat, room)
        self.chance = chance
        self.house = house
        self.narrating = narrating
        self.events: list[Event] = []

    def tell(
        self,
        text: str,
        kind: EventKind = "story",
        *,
        sums: Sequence[Sum] = (),
        cue: Any = None,
        audience: Audience | None = None,
        public: Event | str | None = None,
    ) -> None:
        if self.narrating:
            outside = Event(public, kind) if isinstance(public, str) else public
            self.events.append(Event(text, kind, "", list(sums), cue, audience, outside))

    def quote(self, speaker: str, words: str, audience: Audience | None = None) -> None:
        """Logs what someone wrote. Words are optional, so none is no event."""
        if self.narrating and words.strip():
            self.events.append(Event(words.strip(), "speech", speaker, audience=audience))

    def give(self, character: str) -> None:
        """Hands a new character to the player who made it. A referee's stay unclaimed."""
        if not self.is_referee:
            self.state.control[character] = self.seat.id

    def reaction_pause(self) -> float:
        """The `held_until` that gives other people time to react."""
        return self.room.now + REACTION_SECONDS
