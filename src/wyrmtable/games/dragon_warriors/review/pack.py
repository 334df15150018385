"""A whole pack's mistakes and warnings, and the numbers that its editor shows."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wyrmtable.engine import Finding, repeated_names
from wyrmtable.engine.characters.names import can_be_seen
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Room
from wyrmtable.games.dragon_warriors.items import Item
from wyrmtable.games.dragon_warriors.pack import AdventurePack, Foe, PackAdventurer, PackSpell
from wyrmtable.games.dragon_warriors.recasting import recast
from wyrmtable.games.dragon_warriors.review.delves import findings_in
from wyrmtable.games.dragon_warriors.review.scenes import Known, Speller, mistakes_in, warnings_in
from wyrmtable.games.dragon_warriors.rules import library, roster
from wyrmtable.games.dragon_warriors.rulings import Rulings
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Expedition, Look

_MOST_OF_A_LEVEL = 200
_RESERVED_TITLES = ("own", "planned")
"""`begin` takes an adventure's title, and gives these a meaning of its own."""


def findings(pack: AdventurePack) -> Iterator[Finding]:
    told: Counter[str] = Counter()
    for finding in _all_findings(pack):
        told[finding.level] += 1
        if finding.level == "figure" or told[finding.level] <= _MOST_OF_A_LEVEL:
            yield finding


def _all_findings(pack: AdventurePack) -> Iterator[Finding]:
    look = Look(Expedition(rulings=Rulings()), AUTOPILOT_REFEREE, Room(pack=pack))
    known, speller = Known(library.bestiary(look), library.items(look), library.spells(look)), Speller()
    yield from _names(pack)
    yield from _adventures(pack, known, speller)
    taken = {*_RESERVED_TITLES, *(name for one in library.adventures(pack) for name in (one.title, one.key))}
    for at, delve in enumerate(pack.delves):
        if delve.title in taken:
            yield Finding(("delves", at, "title"), f"“{delve.title}” is taken. Give this another title.")
        taken.add(delve.title)
        yield from findings_in(("delves", at), delve, known, speller)
    for at, foe in enumerate(pack.foes):
        yield from _foe(at, foe, known, speller)
    for at, sheet in enumerate(pack.adventurers):
        yield from _adventurer(look, at, sheet, known, speller)
    for at, spell in enumerate(pack.spells):
        yield Finding(("spells", at), spell.terms, "figure")
    for at, item in enumerate(pack.items):
        if item.terms:
            yield Finding(("items", at), item.terms, "figure")
        if item.kind == "charm" and not item.bonus:
            yield Finding(("items", at, "bonus"), "A charm with no bonus does nothing.", "warning")


def _names(pack: AdventurePack) -> Iterator[Finding]:
    lists: dict[str, Sequence[Foe | PackSpell | Item | PackAdventurer]] = {
        "foes": pack.foes,
        "spells": pack.spells,
        "items": pack.items,
        "adventurers": pack.adventurers,
    }
    for field, records in lists.items():
        yield from repeated_names((field,), (one.name for one in records))
        for at, one in enumerate(records):
            if not can_be_seen(one.name):
                yield Finding((field, at, "name"), "Nothing in this name can be seen.")
    yield from repeated_names(("adventures",), (one.title for one in pack.adventures), "title")


def _adventures(pack: AdventurePack, known: Known, speller: Speller) -> Iterator[Finding]:
    brought = {name for sheet in pack.adventurers for name in sheet.carries}
    for at, one in enumerate(pack.adventures):
        here = ("adventures", at, "scenes")
        if one.title in _RESERVED_TITLES:
            yield Finding(("adventures", at, "title"), f"An adventure cannot be called “{one.title}”.")
        if not one.scenes:
            yield Finding(here, "With no scenes, it is won as soon as it begins.", "warning")
        for path, text in mistakes_in(one.scenes, known, speller):
            yield Finding((*here, *path), text)
        unknown = {way.needs for scene in one.scenes for way in scene.choices if way.needs not in known.items}
        for path, text in warnings_in(one.scenes, brought | unknown):
            yield Finding((*here, *path), text, "warning")
        brought.update(name for scene in one.scenes for name in scene.treasure.items)


def _foe(at: int, foe: Foe, known: Known, speller: Speller) -> Iterator[Finding]:
    if foe.hp < 1:
        yield Finding(("foes", at, "hp"), "A foe needs at least 1 HP.")
    for path, text in speller.unknowns(("foes", at, "knows"), "spell", foe.knows, known.spells):
        yield Finding(path, text)
    one = recast(foe, Combatant, id="")
    if foe.knows and (one.magical_attack <= 0 or not one.magic_points):
        yield Finding(
            ("foes", at, "knows"), "It needs a MAGICAL ATTACK and Magic Points to cast these.", "warning"
        )


def _adventurer(
    look: Look, at: int, sheet: PackAdventurer, known: Known, speller: Speller
) -> Iterator[Finding]:
    here, totals = ("adventurers", at), sheet.totals(look)
    for path, text in (
        *speller.unknowns((*here, "carries"), "item", sheet.carries, known.items),
        *speller.unknowns((*here, "knows"), "spell", sheet.knows, known.spells),
    ):
        yield Finding(path, text)
    if reason := roster.why_not_points(sheet):
        yield Finding((*here, "strength"), reason, "warning")
    if reason := roster.why_not_gear(sheet.weapon, sheet.shield):
        yield Finding((*here, "shield"), reason, "warning")
    if sheet.knows and totals["magical_attack"] <= 0:
        yield Finding((*here, "knows"), f"{sheet.name} has no magic to cast these with.", "warning")
    for score, total in totals.items():
        yield Finding((*here, "health_points" if score == "hp" else score), str(total), "figure")
