"""A duel interrupts the muster, which is set aside until the duel is declined or over."""

from wyrmtable.games.reign.rules import roster
from wyrmtable.games.reign.sheet import Fighter
from wyrmtable.games.reign.state import SIDES, Fight, Reign


def begin(state: Reign, pair: tuple[Fighter, Fighter]) -> None:
    muster = state.set_aside = state.fight
    state.fight = Fight(muster.number)
    for fighter, side in zip(pair, SIDES, strict=True):
        roster.place(state, fighter, side)
    if not has_others(state, muster):
        # With nobody else mustered, the ground was set for these two.
        duel = state.fight
        duel.title, duel.terrain = muster.title, muster.terrain
        duel.lurkers = [lurker for lurker in muster.lurkers if not duel.find(lurker.id)]
        if muster.terrain in SIDES:
            # Bad footing stays with whoever had it, though the challenger always takes the first side.
            had_it = {who.id for who in muster.ladder if who.side == muster.terrain}
            hindered = [who.side for who in duel.ladder if who.id in had_it]
            if len(hindered) == 1:
                duel.terrain = hindered[0]
            else:
                duel.terrain = "both" if hindered else "none"


def has_others(state: Reign, muster: Fight) -> bool:
    """Whether the muster holds anyone but the duellists and their beasts. A prepared one always does."""
    if muster.prepared:
        return True
    mustered = (state.fighters[who.id] for who in muster.ladder if who.id in state.fighters)
    return any(not state.fight.find(fighter.keeper or fighter.id) for fighter in mustered)


def resume_muster(state: Reign, number: int) -> None:
    """Brings back the sides and the ground, without anyone who has since fallen, left or been taken."""
    muster, state.set_aside = state.set_aside, None
    assert muster is not None
    lurkers = {lurker.id: lurker for lurker in [*state.fight.lurkers, *muster.lurkers]}
    state.fight = Fight(number, title=muster.title, terrain=muster.terrain, prepared=muster.prepared)
    state.fight.lurkers = [lurker for lurker in lurkers.values() if lurker.id in state.fighters]
    remaining = [who for who in muster.ladder if who.id in state.fighters]
    for who in remaining:
        placed = roster.place(state, state.fighters[who.id], who.side)
        if who.companion == "stays":
            placed.companion = "stays"
    for fighter in state.fighters.values():
        if roster.is_out(fighter):
            roster.unplace(state, fighter.id)
