"""Fighters in a spreadsheet, as communities keep them."""

import re

from wyrmtable.engine.characters.roster import HEALTH_HEADINGS, Cells, Roster, Unclear
from wyrmtable.engine.schema.cells import key, whole_numbers
from wyrmtable.errors import Malformed
from wyrmtable.games.reign.characters import FIGHTERS
from wyrmtable.games.reign.forms import FighterRow
from wyrmtable.games.reign.sheet import ARMOUR, SKILLS, Fighter, read_modifiers
from wyrmtable.games.reign.state import Reign

_QUALITIES = re.compile(r"\b(improvised|shoddy|standard|expert|castle\W?forged|valyrian)(?:ly)?\b", re.I)
_WEIGHTS = re.compile(r"\b(light|medium|heavy)\b", re.I)
_QUALITY_BY_BONUS = {"-1": "shoddy", "0": "standard", "1": "expert", "2": "valyrian"}
_ARMOUR_WORDS = {str(bonus): weight for weight, bonus in ARMOUR.items()}
_ARMOUR_WORDS |= {f"{weight}armour": weight for weight in ARMOUR}
_ARMOUR_WORDS |= dict.fromkeys(("no", "noarmour", "unarmoured"), "none")


class FighterRoster(Roster[Reign, FighterRow]):
    characters = FIGHTERS
    row = FighterRow
    usual = ("name", *SKILLS, "armour", "weapon", "quality", "mount", "companion")
    headings = {
        "name": ("Name", "Fighter"),
        "equestrian": ("Equestrian", "Riding"),
        # Scripts read a downloaded roster by the heading that 0.1.0 gave it.
        "armour": ("Armor", "Armor type", "Armor class"),
        "weapon": ("Weapon", "Weapons"),
        "companion": ("Companion", "Animal companion"),
        "healer": ("Healer",),
        "health": ("Health before armour", "Base Health"),
        "stated_health": ("Health", "HP"),
    }
    likely_headings = HEALTH_HEADINGS | {
        "name": ("Fighter name",),
        "fighting": ("Fgt", "Melee"),
        "marksmanship": ("Archery", "Marksman", "Ranged"),
        "equestrian": ("Horsemanship",),
        "armour": ("Armor weight",),
        "weapon": ("Main weapon", "Primary weapon", "Weapon of choice", "Wpn"),
        "mount": ("Horse", "Steed"),
        "captor": ("Prisoner of", "Held by"),
        "dead": ("Deceased",),
    }
    scores = SKILLS
    spellings = {"armour": _ARMOUR_WORDS, "quality": _QUALITY_BY_BONUS}

    def tidy(self, cells: Cells) -> None:
        _read_weapon(cells)
        _read_armour(cells)
        cells.take_wounds("stated_health")
        if stated := cells.pop("stated_health", None):
            cells.setdefault("health", _health_before_armour(stated, {**cells.kept, **cells}))

    def check(self, row: FighterRow) -> None:
        try:
            read_modifiers(row.modifiers)
        except Malformed as error:
            raise Unclear("modifiers", str(error)) from None

    def is_listed(self, character: Fighter) -> bool:
        return not character.keeper


def _read_weapon(cells: Cells) -> None:
    """With no quality of its own, "Castle-forged longsword" or "+1" gives one."""
    if "quality" in cells or "weapon" in cells.unchanged or not (weapon := cells.get("weapon")):
        return
    qualities = {key(word) for word in _QUALITIES.findall(weapon)}
    bonus = re.search(r"[+−]\s?\d+|(?<!\w)-\d+", weapon)
    numbers = whole_numbers(weapon) or whole_numbers(bonus[0] if bonus and not qualities else "")
    qualities |= {_QUALITY_BY_BONUS.get(str(number), "") for number in numbers}
    if len(qualities) > 1 or "" in qualities:
        raise Unclear("weapon", f"“{weapon[:60]}” does not give one quality, from Shoddy to Valyrian steel.")
    if qualities:
        cells["quality"] = qualities.pop()
    if whole_numbers(weapon):
        del cells["weapon"]


def _read_armour(cells: dict[str, str]) -> None:
    """Takes "Heavy (his father’s plate)" for a weight and a description."""
    armour = cells.get("armour", "")
    weights = {weight.lower() for weight in _WEIGHTS.findall(armour)}
    if len(weights) == 1 and "?" not in armour:
        cells["armour"] = weight = weights.pop()
        if key(armour).rstrip("0123") not in (weight, f"{weight}armour"):
            cells.setdefault("armour_description", armour)


def _health_before_armour(stated: str, cells: dict[str, str]) -> str:
    """Some sheets count armour into Health and some do not. Where the Skills explain it, both agree."""
    armour = cells.get("armour", "none")
    word = str(min(whole_numbers(armour), default=key(armour)))
    bonus = ARMOUR.get(_ARMOUR_WORDS.get(word, word), 0)
    highest = max(1, *(min(whole_numbers(cells.get(skill, "")), default=0) for skill in SKILLS))
    numbers = whole_numbers(stated)
    if numbers & {highest, highest + bonus}:
        return "0"
    if not numbers or not 1 <= min(numbers) <= 99:
        raise Unclear("stated_health", f"“{stated[:60]}” is not a whole number from 1 to 99.")
    if bonus:
        raise Unclear(
            "stated_health",
            f"The Skills give {highest} Health, or {highest + bonus} with armour, so “{stated}” may or may "
            "not count the armour. Call the column “Health before armour”, or clear the cell.",
        )
    return stated
