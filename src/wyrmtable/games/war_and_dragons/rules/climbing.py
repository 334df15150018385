"""A ladder of battles: dealing each rung, the respite between two, and how the war ends."""

from typing import Literal

from wyrmtable.engine import counted, listed
from wyrmtable.engine.dealing import deal
from wyrmtable.engine.packs.ladders import Climb, ClimbOutcome, LegResult, deal_rung, end_climb
from wyrmtable.games.war_and_dragons.content import own_battles, pack_of, sayings
from wyrmtable.games.war_and_dragons.packs.model import PreparedBattle
from wyrmtable.games.war_and_dragons.rules import forces, prepared, sides
from wyrmtable.games.war_and_dragons.sheet import Force
from wyrmtable.games.war_and_dragons.state import Battle, Play

Respite = Literal["tend", "levy", "court"]

MOST_FAVORS = 9
COURTED = 1
BADLY_HURT = 3
"""The wounds that a respite must mend, to be worth more than Favors."""


def host(battle: Battle) -> list[Force]:
    """The forces whose ladder it is, but for those that are lost to it."""
    party = battle.climb.party if battle.climb else []
    return [force for force in battle.forces if force.id in party and not force.is_lost]


def deal_battle(play: Play, climb: Climb) -> PreparedBattle:
    pack = pack_of(play)
    play.state.climb = climb
    return deal_rung(play, climb, pack.rungs, pack.battle_named)


def enrol(play: Play) -> None:
    """As a battle begins. The host is whoever began the first, and a lone player commands all of it."""
    battle, climb = play.state, play.state.climb
    if climb is None:
        return
    first = len(climb.legs) == 1
    joining = (f.id for f in battle.host(1) if first or sides.has_player(play, f))
    climb.party = list(dict.fromkeys([*climb.party, *joining]))
    hand_over(play)


def hand_over(play: Play) -> None:
    battle, players = play.state, [seat.id for seat in play.room.seats if seat.role == "player"]
    if play.room.solo and len(players) == 1 and battle.sworn.get(players[0], 1) == 1:
        for force in host(battle):
            battle.control.setdefault(force.id, players[0])


def carried(battle: Battle, force: Force, respite: Respite) -> tuple[int, int, int]:
    """The wounds, dragon's wounds and lost morale that a force takes to its next battle."""
    if respite == ("tend" if force.rides else "levy"):
        return 0, 0, 0
    harm = (
        (force.wounds, force.health),
        (force.dragon_wounds, force.dragon_health),
        (force.morale_lost, forces.full_morale(battle, force)),
    )
    wounds, dragon_wounds, morale_lost = (min(full - 1, -(-min(lost, full) // 2)) for lost, full in harm)
    return wounds, dragon_wounds, morale_lost


def spared(battle: Battle, respite: Respite) -> int:
    """How much less harm the host carries on than it otherwise would."""
    return sum(sum(carried(battle, f, "court")) - sum(carried(battle, f, respite)) for f in host(battle))


def advised(battle: Battle, enough: int = BADLY_HURT) -> Respite:
    """The respite that mends most, if it mends `enough`."""
    best: Respite = "tend" if spared(battle, "tend") >= spared(battle, "levy") else "levy"
    return best if spared(battle, best) >= enough else "court"


def go_on(play: Play, respite: Respite) -> None:
    battle, climb = play.state, play.state.climb
    assert climb is not None
    climb.respites.append(respite)
    harm = {force.id: carried(battle, force, respite) for force in host(battle)}
    play.tell(_fresh(play, respite), effect="treasure" if respite == "court" else "heal")
    # An enemy that falls on one rung may be dealt again on another.
    battle.forces = [f for f in battle.forces if f.id in climb.party or sides.has_player(play, f)]
    prepared.gather_again(battle)
    for force in battle.forces:
        force.wounds, force.dragon_wounds, force.morale_lost = harm.get(force.id, (0, 0, 0))
        if respite == "court" and force.id in harm:
            force.favors = min(MOST_FAVORS, force.favors + COURTED)
    prepared.swap_in(play, deal_battle(play, climb))
    hand_over(play)


def settle(play: Play) -> None:
    """Notes how the rung went, once its battle is over, and ends the war if it is the last."""
    battle, climb = play.state, play.state.climb
    if climb is None or battle.stage != "over" or climb.legs[-1].result:
        return
    leg, plan = climb.legs[-1], own_battles(play).get(battle.prepared)
    if plan is None or plan.title != leg.title:
        # Another battle was brought on in the rung's place.
        battle.climb = None
        return
    leg.result, leg.rounds = _result(battle, plan), battle.round
    leg.account = _account(battle, leg.result)
    if leg.result != "lost" and plan.closing.strip():
        play.tell(plan.closing.strip())
    if leg.result == "lost" or len(climb.legs) >= len(pack_of(play).rungs):
        _end(play, climb, won=leg.result != "lost")


def _result(battle: Battle, plan: PreparedBattle) -> LegResult:
    if battle.holder == 1 and host(battle):
        return "won"
    withdrew = any(force.status == "left" for force in host(battle))
    return "escaped" if withdrew and 0 < plan.hold_until <= battle.round else "lost"


def _account(battle: Battle, result: LegResult) -> str:
    party = [force for force in battle.forces if battle.climb and force.id in battle.climb.party]
    wounds = sum(force.wounds + force.dragon_wounds + force.morale_lost for force in party)
    how = {"won": "won in", "escaped": "withdrew after", "lost": "lost in"}[result]
    state = f"with {counted(wounds, 'wound')} to show for it" if wounds else "unscathed"
    lost = [force.name for force in party if force.is_lost]
    mourned = f" It cost the host {listed(lost)}." if lost else ""
    return f"{how} {counted(battle.round, 'round')}, {state}.{mourned}"


def _end(play: Play, climb: Climb, *, won: bool) -> None:
    name, last, rungs = play.state.side_name(1), climb.legs[-1].title, len(pack_of(play).rungs)
    if won:
        verdict = f"{name} won the war, and ended it at “{last}”."
    else:
        verdict = f"{name} lost the war on rung {len(climb.legs)} of {rungs}, at “{last}”."
    outcome: ClimbOutcome = "victory" if won else "defeat"
    end_climb(play, climb, outcome, verdict, _fresh(play, outcome))


def _fresh(play: Play, kind: str) -> str:
    return deal(play, kind, sayings(play, kind))
