"""Health, wounds and healing. What has healed is worked out from the time, so no clock need be running."""

from copy import deepcopy

from wyrmtable.games.reign.rulings import Rulings
from wyrmtable.games.reign.sheet import ARMOUR, Fighter
from wyrmtable.units import DAY

WEEK = 7 * DAY
MOST_WOUNDS = 999


def full_health(fighter: Fighter) -> int:
    return fighter.health + ARMOUR[fighter.armour]


def weekly_rate(fighter: Fighter) -> int:
    if fighter.dead:
        return 0
    return 2 if fighter.healer else 1


def weeks_healed(fighter: Fighter, now: float) -> int:
    return max(0, int((now - fighter.mending.since) // WEEK))


def wounds_at(fighter: Fighter, now: float) -> int:
    if now - fighter.mending.since < WEEK:
        return fighter.wounds
    return max(0, fighter.wounds - weeks_healed(fighter, now) * fighter.mending.rate)


def health_at(fighter: Fighter, now: float) -> int:
    wounds = wounds_at(fighter, now)
    if fighter.dead or (fighter.felled and wounds == fighter.wounds):
        return 0
    return max(1, fighter.health + ARMOUR[fighter.armour] - wounds - fighter.dents)


def next_health(fighter: Fighter, now: float) -> float | None:
    """When Health next rises. Without armour, that can be several wounds away."""
    if not fighter.mending.rate:
        return None
    health, first = health_at(fighter, now), weeks_healed(fighter, now) + 1
    dates = (fighter.mending.since + week * WEEK for week in range(first, first + wounds_at(fighter, now)))
    return next((date for date in dates if health_at(fighter, date) > health), None)


def is_reckoned(fighter: Fighter, rulings: Rulings, now: float) -> bool:
    """Whether `reckon` would leave a wounded fighter as they are."""
    mending = fighter.mending
    rate = weekly_rate(fighter) if rulings.healing == "real" else 0
    return fighter.wounds == mending.wounds and now - mending.since < WEEK and mending.rate == rate


def reckon(fighter: Fighter, rulings: Rulings, now: float) -> int:
    """Brings the sheet up to `now`, and returns how many wounds have healed."""
    mending, healed = fighter.mending, 0
    if fighter.wounds != mending.wounds:
        # The wounds were set by hand, so weeks gone by must not be taken off them.
        fighter.felled = fighter.wounds >= full_health(fighter)
    else:
        healed = fighter.wounds - wounds_at(fighter, now)
    mending.since = mending.since + weeks_healed(fighter, now) * WEEK if mending.wounds > healed else now
    heal(fighter, healed)
    if not fighter.wounds:
        mending.since = 0.0
    mending.rate = weekly_rate(fighter) if rulings.healing == "real" else 0
    return healed


def as_of(fighter: Fighter, rulings: Rulings, now: float) -> Fighter:
    """A copy that is brought up to `now`."""
    today = deepcopy(fighter)
    reckon(today, rulings, now)
    return today


def heal(fighter: Fighter, wounds: int) -> None:
    fighter.wounds = fighter.mending.wounds = max(0, fighter.wounds - wounds)
    fighter.felled = fighter.felled and not wounds and fighter.wounds > 0


def wound(fighter: Fighter, damage: int, rulings: Rulings, now: float) -> int:
    """Returns the Health lost."""
    if not fighter.wounds:
        fighter.mending.since = now
    elif now - fighter.mending.since >= WEEK:
        reckon(fighter, rulings, now)
        return wound(fighter, damage, rulings, now)
    health = health_at(fighter, now)
    lost = min(damage, health)
    # The blow that fells someone always leaves a wound to heal.
    spare = min(ARMOUR[fighter.armour] - fighter.dents, health - 1) if rulings.armour_refreshes else 0
    soaked = max(0, min(lost, spare))
    fighter.dents += soaked
    fighter.wounds = fighter.mending.wounds = min(MOST_WOUNDS, fighter.wounds + lost - soaked)
    fighter.felled = lost == health
    return lost
