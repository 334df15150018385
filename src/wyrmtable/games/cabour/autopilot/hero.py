"""The autopilot as a hero, and as the referee."""

from collections.abc import Iterator

from wyrmtable.engine import Action, cite
from wyrmtable.games.cabour.actions import calls, deeds, movement, setup
from wyrmtable.games.cabour.autopilot import scouting, suspects
from wyrmtable.games.cabour.autopilot.instinct import best_aim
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
    if turn.acted:
        return movement.EndTurn(character=me)
    if hero.underground:
        return movement.FindWay(character=me)
    if not turn.moved and fight.dragon.carrying != me:
        if hero.prone:
            return movement.Stand(character=me)
        if not mapless(play) and (move := scouting.best_move(play, hero)):
            return movement.Move(fight.grid.name_of(move[0]), move[1], character=me)
    for deed in _deeds(play, hero):
        if not deed.guard(play):
            return deed
    return movement.EndTurn(character=me)


def _exit(play: Play, question: Exit) -> movement.Emerge:
    exits = movement.Emerge.exits(play.state)
    return movement.Emerge("unknown" if "unknown" in exits else exits[0], **cite(question))


def _needs_relic(fight: Encounter) -> bool:
    match fight.relic.power:
        case "ground":
            return fight.airborne
        case "ward":
            return fight.warned
        case "mend":
            return bool(scouting.fallen_friends(fight))
    return fight.fighting


def _deeds(play: Play, hero: Hero) -> Iterator[Action[Encounter]]:
    """In order of preference, whether or not the rules allow them."""
    fight, me = play.state, hero.id
    if fight.relic.holder == me and _needs_relic(fight):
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
