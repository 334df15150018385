"""An adventure in a few sentences, for its last screen and for a campaign's history."""

from collections.abc import Iterator

from wyrmtable.engine import listed
from wyrmtable.games.dragon_warriors.rules import adventure
from wyrmtable.games.dragon_warriors.state import Expedition


def recap_of(state: Expedition) -> list[str]:
    if not state.party:
        return []
    verdict = _verdict(state, listed(one.name for one in state.party))
    ending = [adventure.ending_text(state)] if state.progress.outcome else []
    return [verdict, *ending, *_road(state, in_full=True), *_deaths(state), *_survivors(state)]


def account_of(state: Expedition) -> list[str]:
    """For under the ending's own words. It names no survivor, since newcomers may have joined by then."""
    if state.progress.outcome is None:
        return []
    return [_verdict(state, "The party"), *_road(state, in_full=False), *_deaths(state)]


def _verdict(state: Expedition, party: str) -> str:
    if state.adventure is None:
        return f"{party} never set out."
    title, progress, scenes = state.adventure.title, state.progress, state.adventure.scenes
    reached = f", at “{scenes[progress.scene].title}”" if 0 <= progress.scene < len(scenes) else ""
    return {
        "victory": f"{party} won through “{title}”.",
        "defeat": f"{party} met defeat in “{title}”{reached}.",
        "fled": f"{party} took flight in “{title}”{reached}.",
        None: f"{party} left “{title}” unfinished{reached}.",
    }[progress.outcome]


def _road(state: Expedition, *, in_full: bool) -> Iterator[str]:
    if state.adventure and (delve := state.progress.delve) and delve.step:
        reached = f"They reached {delve.step} of {len(delve.forks) + 1} places"
        passed = " · ".join(scene.title for scene in state.adventure.scenes[1:])
        yield f"{reached}: {passed}." if in_full else f"{reached}."
        if carried := [item.name for one in state.party if not one.dead for item in one.items if item.ready]:
            yield f"They bore {listed(dict.fromkeys(carried))}."


def _deaths(state: Expedition) -> Iterator[str]:
    if dead := [one.name for one in state.party if one.dead]:
        yield f"{listed(dead)} did not come home."


def _survivors(state: Expedition) -> Iterator[str]:
    living = [one for one in state.party if not one.dead]
    if state.progress.outcome == "victory":
        for rank in sorted({one.rank for one in living if not one.owed_rank}, reverse=True):
            names = [one.name for one in living if one.rank == rank and not one.owed_rank]
            yield f"{listed(names)} now {'holds' if len(names) == 1 else 'hold'} rank {rank}."
    if owed := [one.name for one in living if one.owed_rank]:
        yield f"A new rank is due to {listed(owed)}."
    if wounded := [one.name for one in living if one.hp < one.full_hp]:
        yield f"{listed(wounded)} came home wounded."
