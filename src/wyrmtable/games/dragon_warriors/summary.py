"""The adventure at a glance: the party and its foes, in the order of a fight's turns."""

from wyrmtable.engine import Gauge, Standing, Summary, counted
from wyrmtable.games.dragon_warriors.card import CombatantView
from wyrmtable.games.dragon_warriors.rules.scores import CHARACTERISTICS, SCORES
from wyrmtable.games.dragon_warriors.view import ExpeditionView

_LABELS = CHARACTERISTICS | SCORES
_ENDINGS = {"victory": "Victory", "defeat": "Defeat", "fled": "Flight"}


def summary_of(view: ExpeditionView) -> Summary:
    places = {id: place for place, id in enumerate(view.fight.order if view.fight else [])}
    sided = [*((one, 1) for one in view.party), *((one, 2) for one in view.foes)]
    sided.sort(key=lambda pair: places.get(pair[0].id, len(places)))
    return Summary(
        _heading(view),
        view.fight.conditions if view.fight else _between_fights(view),
        [_standing(one, side if view.foes else 0) for one, side in sided],
        ["The party", "Foes"] if view.foes else [],
        details=[(one.name, text) for one, _ in sided if (text := _in_detail(one))],
    )


def _between_fights(view: ExpeditionView) -> list[str]:
    lines = {
        "Found": [item.name for item in view.found],
        "Ways on": [way.label for way in view.scene.ways] if view.scene else [],
    }
    if delve := view.delve:
        left = [
            f"{delve.step} of {delve.depth + 1} places",
            f"supplies {delve.supplies}",
            f"clues {delve.clues}",
        ]
        lines = {"The delve": left, **lines}
    return [f"{title}: {' · '.join(names)}" for title, names in lines.items() if names]


def _in_detail(one: CombatantView) -> str:
    parts = []
    if numbers := one.numbers:
        scores = numbers.characteristics | numbers.scores
        parts += [", ".join(f"{_LABELS[name]} {score}" for name, score in scores.items()), numbers.magic]
        parts.append(", ".join(numbers.gear))
    parts += [
        f"{one.coin:,} coin" if one.coin else "",
        ", ".join([item.name for item in one.items] + [spell.name for spell in one.spells]),
    ]
    kings = counted(len(one.kings), "King") if one.kings else ""
    return " · ".join(filter(None, [*parts, kings, one.notes]))


def _heading(view: ExpeditionView) -> str:
    if view.phase == "muster":
        return "The party gathers"
    if view.phase == "over":
        return _ENDINGS.get(view.outcome or "", "The adventure is over")
    parts = [view.scene.title if view.scene else view.title, view.fight and f"Round {view.fight.round}"]
    return " · ".join(part for part in parts if part)


def _standing(one: CombatantView, side: int) -> Standing:
    out = one.condition not in ("unhurt", "wounded")
    gauges = [Gauge("HP", one.numbers.hp, one.numbers.full_hp)] if one.numbers else []
    notes = [one.condition.capitalize()] if out or not gauges else []
    marks = [] if out else [mark for mark in one.marks if mark != "Numbers hidden"]
    return Standing(one.name, gauges, [*notes, *marks], up=one.due, out=out, side=side)
