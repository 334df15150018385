"""The hunt at a glance: the Barriers that are left, and each Hunter's Pyre."""

from collections.abc import Iterator

from wyrmtable.engine import Gauge, Standing, Summary, counted, signed
from wyrmtable.games.why_dragon.view import HunterView, HuntView

_ENDINGS = {"victory": "{} has fallen", "defeat": "{} prevails", "fled": "The Hunters have fled from {}"}


def summary_of(view: HuntView) -> Summary:
    dragon = [_dragon(view)] if view.dragon else []
    standings = [*dragon, *(_hunter(view, hunter) for hunter in view.hunters)]
    return Summary(_heading(view), [], standings, details=list(_details(view)))


def _details(view: HuntView) -> Iterator[tuple[str, str]]:
    for barrier in view.barriers:
        if barrier.name and barrier.kind and not barrier.destroyed:
            kind = f"Secret {barrier.kind.title()}" if barrier.secret else barrier.kind.title()
            yield barrier.name, f"A {kind}. {barrier.text}"
    for one in view.hunters:
        stats = f"Body {signed(one.body)}, Wits {signed(one.wits)}, Soul {signed(one.soul)}"
        yield one.name, " · ".join(filter(None, [one.hunter_class, one.goal, stats]))


def _heading(view: HuntView) -> str:
    if view.ending:
        return _ENDINGS[view.ending].format(view.dragon or "The Dragon")
    if not view.scene:
        return "The Hunters gather"
    scene = f"Scene {view.scene} of {view.last_scene}" if view.last_scene else f"Scene {view.scene}"
    return f"{scene}: {view.place}" if view.place else scene


def _dragon(view: HuntView) -> Standing:
    if view.ending == "victory":
        return Standing(view.dragon, out=True)
    standing = [barrier for barrier in view.barriers if not barrier.destroyed]
    notes = [barrier.name for barrier in standing if barrier.name]
    if secret := len(standing) - len(notes):
        notes.append(counted(secret, "Secret Barrier"))
    return Standing(view.dragon, [Gauge("Barriers", len(standing), len(view.barriers))], notes)


def _hunter(view: HuntView, hunter: HunterView) -> Standing:
    states = {
        "Dead": hunter.fate == "dead",
        "Consumed": hunter.consumed,
        "Out": hunter.out,
        "Fled": hunter.fled,
        "Separated": hunter.separated,
        f"{hunter.xp} XP": hunter.xp > 0,
    }
    return Standing(
        hunter.name,
        [Gauge("Pyre", hunter.pyre, view.most_pyre)],
        [state for state, holds in states.items() if holds],
        up=hunter.id == view.spotlight or any(roll.hunter == hunter.id for roll in view.rolls),
        out=hunter.out or hunter.fled or hunter.fate == "dead",
    )
