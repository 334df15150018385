"""Deals the pack's lines and the dragon's looks, those that the player has not met first."""

import re
from collections.abc import Sequence

from wyrmtable.engine import freshest, meet
from wyrmtable.engine.dealing import fingerprint
from wyrmtable.games.cabour.lore import BLANK, Guise
from wyrmtable.games.cabour.pack import READY_MADE, pack_of
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Look, Play, capitalised, holds


def _dealt(play: Play, options: Sequence[str], salt: object) -> str:
    """Takes nothing from the dice, so words change no roll and bar no undo. `salt` must be public."""
    fresh, room = freshest(play, options), play.room
    if room.solo and room.seats and not room.daily and holds(play, play.state.rulings.fresh_deal):
        # Every first game is on one map, and only the time tells them apart.
        salt = salt, int(room.now)
    chosen = fresh[fingerprint(f"{play.room.daily}/{play.state.unwrecked}/{salt}") % len(fresh)]
    meet(play, chosen)
    return chosen


def line(play: Play, moment: str, hero: Hero | None = None, thing: str = "") -> str:
    """`moment` is a field of `Lines`."""
    if not play.narrating:
        return ""
    fight, pack = play.state, pack_of(play)
    options = [one for one in getattr(pack.lines, moment) if one.strip()] or getattr(READY_MADE.lines, moment)
    words = {"it": fight.dragon.name, "place": fight.place, "hero": hero.name if hero else "", "thing": thing}

    def filled(blank: re.Match[str]) -> str:
        word = words.get(blank[1].lower()) or blank[0]
        return capitalised(word) if blank[1][:1].isupper() else word

    salt = moment, fight.clock.round, fight.clock.tn, fight.clock.timer
    return BLANK.sub(filled, _dealt(play, options, salt))


def guises_at(look: Look) -> dict[str, Guise]:
    """A dragon with a name or a picture of its own is not given another's looks."""
    pack = pack_of(look)
    borrowed = [] if pack.dragon.name.strip() or pack.dragon.portrait else READY_MADE.guises
    return {guise.name: guise for guise in pack.guises or borrowed}


def unveil(play: Play) -> str:
    """Deals the dragon its looks, and gives the words for them."""
    guises = guises_at(play)
    if not guises:
        return ""
    play.state.dragon.guise = _dealt(play, list(guises), "guise")
    return guises[play.state.dragon.guise].look
