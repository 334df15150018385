"""With no referee, a player whose heroes are all down plays a companion until one of them is up again."""

from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, Play, is_brisk


def relieve(play: Play, hero: Hero) -> None:
    """As this hero's turn begins."""
    if not (play.room.solo and is_brisk(play)) or play.room.in_campaign:
        return
    _hand_back(play)
    fight = play.state
    # A player who has given a stand-in back to the autopilot would rather watch.
    declined = any(one.standing_in and play.is_piloted(one.id) for one in fight.heroes)
    if declined or not play.is_piloted(hero.id):
        return
    for seat in play.room.seats:
        states = {one.status for one in _heroes_of(fight, seat.id)}
        if "down" in states and "up" not in states and not seat.away:
            fight.control[hero.id], hero.standing_in = seat.id, True
            play.tell(f"{seat.name} goes on as {hero.name}.", "table")
            return


def _heroes_of(fight: Encounter, seat: str) -> list[Hero]:
    return [hero for hero in fight.heroes if fight.control.get(hero.id) == seat]


def _hand_back(play: Play) -> None:
    fight = play.state
    for seat in play.room.seats:
        played = _heroes_of(fight, seat.id)
        risen = [hero for hero in played if hero.status == "up" and not hero.standing_in]
        borrowed = [hero for hero in played if hero.standing_in]
        if risen and borrowed:
            for hero in borrowed:
                del fight.control[hero.id]
                hero.standing_in = False
            play.tell(f"{seat.name} plays {risen[0].name} again.", "table")
