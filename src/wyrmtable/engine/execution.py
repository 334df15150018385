"""The pure boundary: a state and a command go in, and a new state and its events come out."""

from collections.abc import Callable, Sequence
from typing import Generic

import msgspec
from msgspec import Struct

from wyrmtable.chance import Card, Chance, Die, EnteredChance
from wyrmtable.engine.autopilot import run_autopilot
from wyrmtable.engine.characters.claiming import actions_of
from wyrmtable.engine.events import Event
from wyrmtable.engine.game import Args, Game
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.saves import copy, dump, reopen
from wyrmtable.engine.schema.reading import read, suggestion
from wyrmtable.engine.seats import Room, Seat
from wyrmtable.engine.state import AnyState, S
from wyrmtable.errors import Illegal, Malformed

AUTOPILOT_BURST = 300
"""The most that the autopilot does in one command, so that a game with no people cannot stall a server."""


class Step(Struct, Generic[S]):
    state: S
    events: list[Event]
    dice: list[Die | Card]
    undoable: bool
    autopilot_actions: int
    saved: bytes | None = None
    """`state` as JSON, where it is at hand."""
    spare: S | None = None
    """The copy that checking its bounds made, which the next action may change in place of a new one."""
    revealed: bool = False

    @property
    def unfinished(self) -> bool:
        """Whether the autopilot may have more to do, which `amend` with no change resumes."""
        return self.autopilot_actions == AUTOPILOT_BURST


def start(
    game: Game[S], seat: Seat, room: Room, house: Chance, rulings: Args, scenario: Struct | None = None
) -> Step[S]:
    state = game.state_type(rulings=read(game.rulings, rulings, "The rulings"))
    play = Play(state, seat, room, house, house)
    if scenario is not None:
        game.lay_out(play, scenario)
    game.set_up(play)
    return _finish(game, play, undoable=False)


def execute(
    game: Game[S],
    look: Look[S],
    house: Chance,
    action_id: str,
    args: Args,
    dice: Sequence[int | str] | None = None,
    spare: S | None = None,
) -> Step[S]:
    """Takes a game action. `house` must be unused. `look.state` is left as it was, whatever happens."""
    actions = actions_of(game)
    if action_id not in actions:
        raise Malformed(f"This game has no action “{action_id[:80]}”. {suggestion(action_id, actions)}")
    action = read(actions[action_id], args, actions[action_id].LABEL)
    action.check(look)
    chance = house if dice is None else EnteredChance(dice, house)
    play = Play(spare or copy(look.state), look.seat, look.room, chance, house)
    action.apply(play)
    step = _finish(game, play, undoable=not (action.CONSULTS_SECRET or action.reveals_secret(look)))
    if isinstance(chance, EnteredChance):
        chance.check_all_used()
    return step


def amend(
    game: Game[S], look: Look[S], house: Chance, change: Callable[[Play[S]], None] | None = None
) -> Step[S]:
    """Makes a change from outside the rules, then lets play catch up: with it, the room and the time."""
    play = Play(copy(look.state), look.seat, look.room, house, house)
    if change is not None:
        change(play)
    return _finish(game, play, undoable=False)


def next_wake(state: AnyState, now: float) -> float | None:
    """When a pause for reactions next ends, or time alone changes something else, so that play may go on."""
    times = [*(question.held_until for question in state.questions), state.next_change]
    return min((at for at in times if at is not None and at > now), default=None)


def _finish(game: Game[S], play: Play[S], *, undoable: bool) -> Step[S]:
    game.advance(play)
    taken = run_autopilot(game, play, AUTOPILOT_BURST)
    try:
        saved = dump(play.state)
        spare = reopen(play.state, saved)
    except msgspec.ValidationError as error:
        raise Illegal("That would take a number or a text past the most that this game can hold.") from error
    chance, house = play.chance, play.house
    dice = house.log if chance is house else chance.log + house.log
    undoable = undoable and not (taken or play.has_revealed or chance.used or house.used)
    return Step(play.state, play.events, dice, undoable, taken, saved, spare, play.has_revealed)
