"""A ladder of fights: dealing each rung, the respite between two, and how the run ends."""

from typing import Literal

from wyrmtable.engine import Audience, counted, listed
from wyrmtable.engine.dealing import deal
from wyrmtable.engine.packs.ladders import Climb, ClimbOutcome, LegResult, deal_rung, end_climb
from wyrmtable.games.reign.characters import enlist_foe
from wyrmtable.games.reign.content import find_foe, pack_of, prepared_fight, sayings
from wyrmtable.games.reign.packs.model import PreparedFight
from wyrmtable.games.reign.rules import endings, health, initiative, prepared, roster
from wyrmtable.games.reign.rules.rungs import closing, is_cleared
from wyrmtable.games.reign.sheet import MOST_MODIFIERS, Fighter, Modifier
from wyrmtable.games.reign.state import Combatant, Edge, Look, Lurker, Play, Reign

Respite = Literal["rest", "drill", "hire"]

REST_HEALS = 2
DRILL = Modifier("drilled", 3, lasting=False)
HIRELING = "Hired sword"


def party(state: Reign) -> list[Combatant]:
    """The fighters whose ladder it is, without their allies and beasts."""
    own = (who for who in state.fight.ladder if who.side == "first")
    return [who for who in own if not (state.fighters[who.id].npc or state.fighters[who.id].keeper)]


def survivors(state: Reign) -> list[Fighter]:
    return [fighter for who in party(state) if not (fighter := state.fighters[who.id]).dead]


def must_escape(look: Look) -> bool:
    fight = prepared_fight(look) if look.state.climb else None
    return fight is not None and fight.escape


def deal_fight(play: Play, climb: Climb) -> PreparedFight:
    pack = pack_of(play)
    play.state.climb = climb
    return deal_rung(play, climb, pack.rungs, pack.fight_named)


def go_on(play: Play, respite: Respite) -> None:
    state, climb = play.state, play.state.climb
    assert climb is not None
    edges = state.fight.prepared.edges if state.fight.prepared else (Edge(), Edge())
    climb.respites.append(respite)
    climbers = survivors(state)
    week = _fresh(play, respite)
    if respite == "rest" and not any(fighter.wounds for fighter in climbers):
        play.tell("With no wound to mend, you give the week to sleep and to the road.")
    else:
        play.tell(week, effect="heal" if respite == "rest" else None)
    for fighter in climbers:
        _refresh(play, fighter, respite, edges[0])
    endings.muster_again(play)
    fight = deal_fight(play, climb)
    prepared.swap_in(play, fight, edges)
    if fight.lie_in_wait and state.fight.standing("second"):
        _lie_in_wait(play, climbers)
    template = find_foe(pack_of(play), HIRELING)
    if respite == "hire" and template and not prepared.why_no_room(play, 1):
        roster.place(state, enlist_foe(play, template), "first")
    if play.room.solo and not state.fight.lurkers and prepared.is_ready(play):
        initiative.announce(play)


def _refresh(play: Play, fighter: Fighter, respite: Respite, edge: Edge) -> None:
    fighter.captor = ""
    prepared.give_edge(fighter, Edge(edge.bonus))
    if respite == "rest" and fighter.wounds:
        health.heal(fighter, REST_HEALS)
        left = health.health_at(fighter, play.room.now)
        play.tell(f"{fighter.name} is mended to {left} of {health.full_health(fighter)} Health.", "rule")
    elif respite == "drill" and len(fighter.modifiers) < MOST_MODIFIERS:
        fighter.modifiers.append(DRILL)


def _lie_in_wait(play: Play, climbers: list[Fighter]) -> None:
    fight = play.state.fight
    for fighter in climbers:
        if fight.find(fighter.id):
            roster.unplace(play.state, fighter.id)
            fight.lurkers.append(Lurker(fighter.id, "first", Audience(characters=(fighter.id,))))


def settle(play: Play) -> None:
    """Notes how the rung went, once its fight is over, and ends the run if it is the last."""
    state, climb = play.state, play.state.climb
    if climb is None or climb.legs[-1].result:
        return
    leg, fight = climb.legs[-1], prepared_fight(play)
    if fight is None or fight.title != leg.title:
        state.climb = None
        play.tell("Another fight has taken the rung’s place, so the ladder is left.", "rule")
        return
    if state.fight.stage != "over":
        return
    leg.result, leg.rounds = _result(state), state.fight.round
    leg.account = _account(state, leg.result)
    if words := closing(play):
        play.tell(words)
    if leg.result == "lost":
        _end(play, climb, "defeat")
    elif len(climb.legs) >= len(pack_of(play).rungs):
        _end(play, climb, "victory" if is_cleared(leg, fight) else "draw")


def _result(state: Reign) -> LegResult:
    if state.fight.winner == "first" and survivors(state):
        return "won"
    return "escaped" if any(who.status == "escaped" for who in party(state)) else "lost"


def _account(state: Reign, result: LegResult) -> str:
    lost = sum(who.harm for who in party(state))
    cost = f"at a cost of {lost} Health" if lost else "without a scratch"
    how = {"won": "won in", "escaped": "got away in", "lost": "beaten in"}[result]
    length = f"{how} {counted(state.fight.round, 'round')}"
    return f"{length}." if result == "lost" else f"{length}, {cost}."


def _end(play: Play, climb: Climb, outcome: ClimbOutcome) -> None:
    state, rungs = play.state, len(pack_of(play).rungs)
    names = listed(state.name(who.id) for who in party(state)) or "The party"
    last = climb.legs[-1].title
    verdict = {
        "victory": f"{names} climbed to the top of the ladder, and ended it at “{last}”.",
        "draw": f"{names} reached the last rung, and fled from “{last}”.",
        "defeat": f"{names} fell on rung {len(climb.legs)} of {rungs}, at “{last}”.",
    }[outcome]
    epilogue = _fresh(play, "fled" if outcome == "draw" else outcome)
    end_climb(play, climb, outcome, verdict, epilogue, *_reputation(state, climb))


def _reputation(state: Reign, climb: Climb) -> list[str]:
    fights = state.past[-len(climb.legs) :]
    ends = [one.status for fight in fights for one in fight.fighters if one.side == "second"]
    words = {"captured": "taken captive", "withdrawn": "let go", "dead": "put to the sword"}
    counts = {fate: ends.count(status) for status, fate in words.items() if status in ends}
    # In the page's old-style figures, "1 was taken captive" reads as "I was".
    fates = [f"one was {fate}" if count == 1 else f"{count} were {fate}" for fate, count in counts.items()]
    return [f"Of those who stood in the way, {listed(fates)}."] if fates else []


def _fresh(play: Play, kind: str) -> str:
    return deal(play, kind, sayings(play, kind))
