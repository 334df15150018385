"""What is wrong with a pack's delves."""

from collections.abc import Iterator

from wyrmtable.engine import Finding, counted, repeated_names
from wyrmtable.engine.packs.model import Path
from wyrmtable.games.dragon_warriors.delves import Delve, Place
from wyrmtable.games.dragon_warriors.review.scenes import Known, Remark, Speller
from wyrmtable.games.dragon_warriors.scenes import Treasure


def findings_in(here: Path, delve: Delve, known: Known, speller: Speller) -> Iterator[Finding]:
    yield from repeated_names((*here, "places"), (one.title for one in delve.places), "title")
    yield from repeated_names((*here, "quests"), (one.name for one in delve.quests))
    for field, places in (("quests", delve.quests), ("places", delve.places)):
        for at, place in enumerate(places):
            for path, text in _unknowns((*here, field, at), place, known, speller):
                yield Finding(path, text)
            for number, approach in enumerate(place.approaches):
                if approach.feat and not approach.profession:
                    path = (*here, field, at, "approaches", number, "feat")
                    yield Finding(path, "With no profession, nobody’s feat is spent.", "warning")
                if approach.failure and not approach.task:
                    path = (*here, field, at, "approaches", number, "failure")
                    yield Finding(path, "With no task, this cannot fail.", "warning")
    for at, quest in enumerate(delve.quests):
        if not quest.foes:
            yield Finding((*here, "quests", at, "foes"), "With no foe, it is won on arrival.", "warning")
    if (wanted := 2 * delve.depth) > len(delve.places):
        text = f"{counted(delve.depth, 'fork')} would take {wanted} places, so the delve will be shorter."
        yield Finding((*here, "depth"), text, "warning")


def _unknowns(here: Path, place: Place, known: Known, speller: Speller) -> Iterator[Remark]:
    def in_treasure(path: Path, treasure: Treasure) -> Iterator[Remark]:
        yield from speller.unknowns((*path, "items"), "item", treasure.items, known.items)
        yield from speller.unknowns((*path, "spells"), "spell", treasure.spells, known.spells)

    yield from speller.unknowns((*here, "foes"), "foe", place.foes, known.foes)
    yield from in_treasure((*here, "spoils"), place.spoils)
    for at, approach in enumerate(place.approaches):
        yield from in_treasure((*here, "approaches", at, "treasure"), approach.treasure)
        if approach.needs and approach.needs not in known.items:
            yield (*here, "approaches", at, "needs"), speller.unknown("item", approach.needs, known.items)
