"""Runs the autopilot for as long as it is awaited. Tables and simulations both use this."""

from wyrmtable.engine.actions import Action
from wyrmtable.engine.game import Game
from wyrmtable.engine.play import Play
from wyrmtable.engine.seats import AUTOPILOT, AUTOPILOT_PLAYER, AUTOPILOT_REFEREE, REFEREE
from wyrmtable.engine.state import S


def run_autopilot(game: Game[S], play: Play[S], limit: int) -> int:
    """Takes up to `limit` actions, through the same checks as a person's, and returns how many."""
    seat, chance = play.seat, play.chance
    play.chance = play.house
    taken = 0
    while taken < limit and (action := _next_action(game, play)) is not None:
        action.check(play)
        action.apply(play)
        game.advance(play)
        taken += 1
    play.seat, play.chance = seat, chance
    return taken


def _next_action(game: Game[S], play: Play[S]) -> Action[S] | None:
    """Leaves `play.seat` as the seat that takes the action."""
    play.seat = AUTOPILOT_REFEREE
    for awaited in game.awaited(play):
        who = awaited.who
        if who == REFEREE or play.room.seat(who):
            continue
        controller = play.controller(who)
        if controller.id == AUTOPILOT:
            play.seat = AUTOPILOT_PLAYER if who in play.state.control else controller
            if (action := game.pilot_character(play, who)) is not None:
                return action
            play.seat = AUTOPILOT_REFEREE
    return game.pilot_referee(play) if play.room.solo else None
