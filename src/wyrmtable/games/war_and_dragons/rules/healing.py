"""Healing between a campaign's battles. It is worked out from the time, so no clock need be running."""

from wyrmtable.games.war_and_dragons.rulings import Rulings
from wyrmtable.games.war_and_dragons.sheet import Force, Home, Mending
from wyrmtable.units import DAY


def period(rulings: Rulings) -> int:
    """The seconds that one wound takes."""
    return rulings.healing_days * DAY


def reckon(force: Force, rulings: Rulings, now: float) -> None:
    """Brings a person and their dragon up to `now`. Each heals apart, and the dead do not."""
    home = force.home or Home(force.side, Mending(), Mending())
    dragon_wounds = force.dragon_wounds if force.rides else 0
    force.home = Home(
        home.side,
        _mended(force.wounds, home.mending, period(rulings), now, force.is_dead),
        _mended(dragon_wounds, home.dragon_mending, period(rulings), now, force.dragon_fate == "dead"),
    )
    force.wounds, force.dragon_wounds = force.home.mending.wounds, force.home.dragon_mending.wounds


def _mended(wounds: int, last: Mending, seconds: int, now: float, dead: bool) -> Mending:
    """Time gone by heals only the wounds that were there for it, and none that Staff have lessened."""
    if dead:
        return Mending(wounds)
    if not (wounds and seconds):
        return Mending()
    since = min(last.since or now, now)
    periods = int((now - since) // seconds)
    healed = min(periods, last.wounds) if wounds >= last.wounds else 0
    if wounds == healed:
        return Mending()
    return Mending(wounds - healed, since + periods * seconds if healed < last.wounds else now)
