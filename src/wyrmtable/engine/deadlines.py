"""What happens when a deadline passes: the harmless default, for everything that is then awaited."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from wyrmtable.chance import Chance
from wyrmtable.engine import execution
from wyrmtable.engine.events import Event
from wyrmtable.engine.execution import Step
from wyrmtable.engine.game import Awaited, Game
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.projection.seat import Waiting, as_read, waiting
from wyrmtable.engine.seats import AUTOPILOT, PUBLIC, Room, Seat
from wyrmtable.engine.state import Question, S

_DEADLINE = Seat(AUTOPILOT, "The deadline", "referee")


def openly_awaited(game: Game[S], state: S, room: Room) -> list[Waiting]:
    return waiting(Look(state, PUBLIC, room), game)


def open_asks(game: Game[S], state: S, room: Room) -> set[tuple[object, ...]]:
    """What everyone can see that play waits on. Clocks and notices follow this, and so tell no secret."""
    people = {(one.seat, one.name, one.task) for one in openly_awaited(game, state, room)}
    return {*people, *(_asked(question) for question in state.questions if question.audience is None)}


def lapse(game: Game[S], state: S, room: Room, house: Chance) -> tuple[Step[S], bool]:
    """One step, however many questions it closes, and whether play was seen to move.

    Whatever a default leads to is asked afresh. A default that would kill or end anything is not taken.
    """
    whole: Step[S] = Step(state, [], [], False, 0)
    before = Look(state, _DEADLINE, room)

    def attempt(change: Callable[[Play[S]], None]) -> None:
        rolled = len(house.log)
        step = execution.amend(game, Look(whole.state, _DEADLINE, room), house, change)
        if set(game.finalities(step.state)) <= set(game.finalities(whole.state)):
            whole.state, whole.autopilot_actions = step.state, step.autopilot_actions
            # What was done in someone's name is news to them, so the story may not fold it away.
            whole.events += map(_unfolded, step.events)
            whole.dice += step.dice[rolled:]

    for question in reversed(state.questions):
        if game.may_lapse(before, question):
            attempt(partial(_close, game, _asked(question)))
    if not whole.state.questions:
        attempt(partial(_skip_turns, game, set(game.awaited(before))))

    public = Look(whole.state, PUBLIC, room)
    told = any(as_read(event, public) for event in whole.events)
    moved = told or open_asks(game, whole.state, room) != open_asks(game, state, room)
    if moved:
        whole.events.insert(0, Event("The deadline passes, and play moves on.", "table"))
    elif openly_awaited(game, state, room):
        whole.events.insert(
            0, Event("The deadline passes, but there is no harmless default. Play waits.", "table")
        )
    return whole, moved


def _unfolded(event: Event) -> Event:
    return replace(event, routine=False, public=event.public and _unfolded(event.public))


def _asked(question: Question) -> tuple[str, int]:
    return question.id, question.revision


def _close(game: Game[Any], asked: tuple[str, int], play: Play[Any]) -> None:
    if question := next((one for one in play.state.questions if _asked(one) == asked), None):
        game.close(play, question)


def _skip_turns(game: Game[Any], owed: set[Awaited], play: Play[Any]) -> None:
    """Several may be due together, but nobody loses a turn that has only just come."""
    owed = owed & set(game.awaited(play))
    while owed and game.skip_turn(play):
        left = set(game.awaited(play))
        owed = left if left < owed and not play.state.questions else set()
