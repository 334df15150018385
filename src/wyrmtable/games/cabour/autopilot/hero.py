"""The autopilot as a hero, and as the referee."""

from collections.abc import Iterator

from wyrmtable.engine import Action, cite
from wyrmtable.games.cabour.actions import calls, deeds, movement, setup, tunnels
from wyrmtable.games.cabour.actions.manoeuvres import Manoeuvre
from wyrmtable.games.cabour.autopilot import orders, scouting, suspects
from wyrmtable.games.cabour.autopilot.instinct import best_aim
from wyrmtable.games.cabour.autopilot.plans import Planner
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import (
    Ambush,
    Clue,
    Encounter,
    Ending,
    Exit,
    HeroTurn,
    NoiseCall,
    Play,
    mapless,
)

_FEW_SUSPECTS = 6


def next_choice(play: Play, hero: Hero) -> Action[Encounter] | None:
    fight, turn, me = play.state, play.state.turn, hero.id
    if fight.questions:
        way_out = fight.latest(Exit)
        return _exit(play, way_out) if way_out and way_out.hero == me else None
    if not isinstance(turn, HeroTurn) or turn.hero != me:
        return None
    if hero.exposed and fight.dragon.carrying != me and orders.makes_plans(play, hero):
        return _planned(play, turn, hero)
    if turn.acted:
        return movement.EndTurn(character=me)
    if hero.underground:
        return tunnels.FindWay(character=me)
    if not turn.moved and fight.dragon.carrying != me:
        if hero.prone:
            return movement.Stand(character=me)
        if not mapless(play) and (move := scouting.best_move(play, hero)):
            return movement.Move(fight.grid.name_of(move[0]), move[1], character=me)
    for deed in _deeds(play, hero):
        if not deed.guard(play):
            return deed
    return movement.EndTurn(character=me)


def _planned(play: Play, turn: HeroTurn, hero: Hero) -> Action[Encounter]:
    fight, me = play.state, hero.id
    if turn.acted:
        if hero.prone and not turn.moved:
            return movement.Stand(character=me)
        plan = Planner(play, hero).out_of_fire()
        return Manoeuvre.of(play, hero, plan) if plan else movement.EndTurn(character=me)
    if _would_invoke(play, hero) and not (invoke := deeds.InvokeRelic(character=me)).guard(play):
        return invoke
    plan = orders.chosen_plan(play, hero)
    if plan and plan.square == hero.square and plan.then == "attack":
        return deeds.AttackDragon(character=me)
    stuck = plan is None or (plan.square == hero.square and plan.then in ("listen", "wait"))
    if stuck and (leap := _leap(play, hero)):
        return leap
    if (
        stuck
        and fight.fighting
        and not (turn.moved or hero.prone)
        and (move := scouting.best_move(play, hero))
    ):
        # No plan crosses a fire, and that may be the only way.
        return movement.Move(fight.grid.name_of(move[0]), move[1], character=me)
    return Manoeuvre.of(play, hero, plan) if plan else movement.EndTurn(character=me)


def _leap(play: Play, hero: Hero) -> movement.Leap | None:
    """A fall is loud, so only those who are searching, and have no other way, risk one."""
    following = hero.order in ("close", "cover") and not play.state.fighting
    landing = None if hero.prone or following else scouting.best_leap(play, hero)
    return None if landing is None else movement.Leap(play.state.grid.name_of(landing), character=hero.id)


def _would_invoke(play: Play, hero: Hero) -> bool:
    spends = play.state.relic.holder == hero.id and play.room.policy != "plain"
    return spends and scouting.needs_relic(play.state)


def _exit(play: Play, question: Exit) -> tunnels.Emerge:
    fight, hero = play.state, play.state.hero(question.hero)
    exits = tunnels.Emerge.exits(fight)
    if fight.fighting and orders.makes_plans(play, hero):
        return tunnels.Emerge(tunnels.Emerge.nearest(play, hero), **cite(question))
    return tunnels.Emerge("unknown" if "unknown" in exits else exits[0], **cite(question))


def _deeds(play: Play, hero: Hero) -> Iterator[Action[Encounter]]:
    """In order of preference, whether or not the rules allow them."""
    fight, me = play.state, hero.id
    if _would_invoke(play, hero):
        yield deeds.InvokeRelic(character=me)
    if scouting.seeks_relic(fight, hero):
        yield deeds.Search("relic", device=fight.relic.located, character=me)
    if fight.fighting:
        yield deeds.AttackDragon(character=me)
    for friend in scouting.fallen_friends(fight):
        yield deeds.HelpUp(friend.id, character=me)
    if not mapless(play) and (landing := scouting.best_leap(play, hero)) is not None:
        yield movement.Leap(fight.grid.name_of(landing), character=me)
    if fight.airborne:
        yield deeds.Ready(character=me)
    if fight.phase == "lurking":
        places = suspects.for_dragon(fight)
        if places.bit_count() > _FEW_SUSPECTS or not suspects.is_all_near(fight.grid, places, hero.square, 2):
            yield deeds.Search("dragon", character=me)


def next_call(play: Play) -> Action[Encounter] | None:
    fight = play.state
    if fight.phase == "setup":
        return setup.Begin() if fight.heroes and not play.room.seats else None
    match fight.questions[-1] if fight.questions else None:
        case Ambush() as ambush:
            direction = best_aim(fight, [fight.entrances[fight.lair].square], 1)[2]
            return calls.AimAmbush(direction=direction, **cite(ambush))
        case NoiseCall() as call:
            return calls.JudgeNoise(call.suggested, **cite(call))
        case Clue() as clue:
            return calls.GiveClue("far", **cite(clue))
        case Ending() as ending:
            # Only a person may end a whole campaign's party.
            fatal = (
                play.house.pick(range(6)) > 0 if ending.outcome == "victory" else not play.room.in_campaign
            )
            return calls.CallEnding(fatal, **cite(ending))
    return None
