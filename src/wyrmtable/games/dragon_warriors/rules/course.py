"""Where the party is in an adventure, and where it can go from there."""

from collections import Counter

from wyrmtable.games.dragon_warriors.delves import Approach
from wyrmtable.games.dragon_warriors.scenes import Scene, Way
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Delving, Expedition, Look, Outcome


def scenes_of(state: Expedition) -> list[Scene]:
    return state.adventure.scenes if state.adventure and state.phase == "adventure" else []


def scene_at(state: Expedition, at: int | None) -> Scene | None:
    scenes = scenes_of(state)
    return scenes[at] if at is not None and 0 <= at < len(scenes) else None


def scene_of(state: Expedition) -> Scene | None:
    return scene_at(state, state.progress.scene)


def is_idle(state: Expedition) -> bool:
    return state.phase == "adventure" and state.fight is None and not state.questions


def origin(state: Expedition) -> int | None:
    """The scene whose ways on apply. One that the Host sets has none of its own."""
    progress = state.progress
    return progress.resumes if progress.scene in progress.asides else progress.scene


def place_of(state: Expedition, title: str) -> int | None:
    """With no title, that of the scene which is written next."""
    progress, scenes = state.progress, scenes_of(state)
    for at in range(0 if title else progress.scene + 1, len(scenes)):
        if at not in progress.asides and title in ("", scenes[at].title):
            return at
    return None


def diversion(state: Expedition) -> int | None:
    """Where a failure leads, if the scene was failed and says so, and anyone is left to go."""
    scene = scene_at(state, origin(state)) if state.progress.failed else None
    if scene is None or not scene.on_failure or all(one.dead for one in state.party):
        return None
    return place_of(state, scene.on_failure)


def fork(state: Expedition) -> list[Way]:
    """The choices that are before the party now, open or not."""
    scene = scene_at(state, origin(state))
    if scene is None or not scene.choices or scene.ending or state.progress.stage != "done":
        return []
    return scene.choices if is_idle(state) and diversion(state) is None else []


def is_paid(state: Expedition, way: int) -> bool:
    return (origin(state), way) in state.progress.taken


def living(state: Expedition) -> list[Combatant]:
    return [one for one in state.party if not one.dead]


def why_closed(state: Expedition, at: int) -> str | None:
    """It names no item, since one that has not been found is a secret."""
    way, party = fork(state)[at], living(state)
    if delve := state.progress.delve:
        if delve.costs[at] > delve.supplies:
            return f"The party has too few supplies: it takes {delve.costs[at]}."
    elif place_of(state, way.to) is None:
        return "That way leads nowhere."
    if is_paid(state, at):
        return None
    if way.profession and not any(one.profession == way.profession and one.awake for one in party):
        return f"Only {with_article(way.profession)} could, and the party has none standing."
    if delve and way.profession and _lacks_feat(state, delve, at):
        return f"That takes the {way.profession.title()}’s feat, which is spent until the party rests."
    if way.needs and not carries(state, way.needs):
        return "That needs something which the party does not have."
    if (purse := sum(one.coin for one in party)) < way.coin:
        return f"That costs {way.coin:,} coin, and the party has {purse:,}."
    return None


def doers(state: Expedition, approach: Approach) -> list[Combatant]:
    """Those who could take a delve's approach."""
    spent = state.progress.delve.feats_used if state.progress.delve and approach.spends_feat else []
    return [
        one
        for one in state.party
        if one.awake and approach.profession in (None, one.profession) and one.id not in spent
    ]


def _lacks_feat(state: Expedition, delve: Delving, at: int) -> bool:
    written = (delve.place or delve.quest).approaches
    return at < len(written) and not doers(state, written[at])


def with_article(profession: str) -> str:
    return f"{'an' if profession[0] in 'ae' else 'a'} {profession.title()}"


def carries(state: Expedition, name: str) -> bool:
    """What has just been found counts, since it comes along."""
    piles = (state.found, *(one.items for one in living(state)))
    return any(item.name == name for pile in piles for item in pile)


def open_ways(state: Expedition) -> list[int]:
    return [at for at in range(len(fork(state))) if not why_closed(state, at)]


def onward(state: Expedition) -> int | None:
    """The scene that pressing on leads to. There is none at an ending, or at a fork with a way open."""
    if (diverted := diversion(state)) is not None:
        return diverted
    if (scene := scene_at(state, origin(state))) is None:
        return place_of(state, "")
    if scene.ending or (scene.choices and (not scene.next or not fork(state) or open_ways(state))):
        return None
    return place_of(state, scene.next)


def written_ending(state: Expedition) -> Outcome | None:
    """How the adventure ends once this scene is over, if it does. A fork with no way open is a retreat."""
    if onward(state) is not None:
        return None
    scene = scene_at(state, origin(state))
    if scene and scene.ending:
        return scene.ending
    if scene and scene.choices:
        return "fled" if fork(state) and not open_ways(state) else None
    return "victory"


def ending_due(state: Expedition) -> Outcome | None:
    if not is_idle(state) or diversion(state) is not None:
        return None
    if not any(one.awake for one in state.party):
        return "defeat"
    return state.progress.setback or (written_ending(state) if state.progress.stage == "done" else None)


def times_here(state: Expedition) -> int:
    return state.progress.visits.count(state.progress.scene)


def votes(look: Look) -> dict[str, int]:
    """Those that still count: of players who are seated, for ways that are open."""
    if not (cast := look.state.progress.votes):
        return {}
    able, players = open_ways(look.state), {seat.id for seat in look.room.seats if seat.role == "player"}
    return {seat: way for seat, way in cast.items() if seat in players and way in able}


def undecided(look: Look) -> list[str]:
    """The players who are here and have not voted. One with no adventurer holds up nobody who has one."""
    here = [seat.id for seat in look.room.seats if seat.role == "player" and not seat.away]
    playing, voted = {look.state.control.get(one.id) for one in living(look.state)}, votes(look)
    return [seat for seat in [seat for seat in here if seat in playing] or here if seat not in voted]


def favourite(look: Look) -> int | None:
    """A tie goes to the way that was asked for first."""
    return next((way for way, _ in Counter(votes(look).values()).most_common(1)), None)


def agreed(look: Look) -> int | None:
    """The way that most of the players want, or the favourite once all have spoken."""
    if (way := favourite(look)) is None:
        return None
    cast, silent = list(votes(look).values()), len(undecided(look))
    return way if not silent or 2 * cast.count(way) > len(cast) + silent else None


def ends_in_defeat(state: Expedition, way: Way) -> bool:
    scene = scene_at(state, place_of(state, way.to))
    return scene is not None and scene.ending == "defeat"


def default_way(look: Look) -> int | None:
    """The players' favourite, or else the first that spends nothing and does not lose the adventure."""
    if (wanted := favourite(look)) is not None:
        return wanted
    state, ways = look.state, fork(look.state)
    for at in open_ways(state):
        costs = (ways[at].coin or (ways[at].needs and ways[at].spends)) and not is_paid(state, at)
        costs = costs or (bool(state.progress.delve and state.progress.delve.costs[at]))
        if not costs and not ends_in_defeat(state, ways[at]):
            return at
    return None
