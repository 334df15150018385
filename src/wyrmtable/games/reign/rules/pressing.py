"""Alone on a ladder, a fighter repeats one Combat Action until there is something to decide."""

from wyrmtable.games.reign.rules import contests
from wyrmtable.games.reign.state import Combatant, Fight, Look, Play

MOST_REPEATS = 8
"""So that two who can hardly hurt each other do not fill the story in one tap."""


def is_alone(look: Look, who: Combatant) -> bool:
    """Whether theirs are the only choices in a ladder's fight, so that nobody else is hurried."""
    if not (look.state.climb and look.room.solo) or look.is_piloted(who.id):
        return False
    others = (one for one in look.state.fight.ladder if one.status == "fighting" and one is not who)
    return all(look.is_piloted(other.id) for other in others)


def standing(fight: Fight) -> list[str]:
    return sorted(who.id for who in fight.ladder if who.status == "fighting")


def repeat(play: Play, who: Combatant) -> bool:
    """Takes their turn as they took the last, if nothing has changed, and says whether it did."""
    fight, press = play.state.fight, play.state.fight.press
    if press is None or press.who != who.id:
        return False
    changed = who.harm != press.harm or who.surprised or standing(fight) != press.standing
    if changed or not press.left or not is_alone(play, who):
        fight.press = None
        return False
    press.left -= 1
    if press.target:
        contests.begin(play, "attack", who, press.skill, [fight.of(press.target)], chance=play.house)
    else:
        contests.begin(play, "retreat", who, press.skill, fight.foes(who), chance=play.house)
    return True
