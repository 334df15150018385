"""A character sheet as a person would write it."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from wyrmtable.engine import Line, Name, Words, about, signed
from wyrmtable.errors import Malformed

Skill = Literal["awareness", "fighting", "marksmanship", "equestrian", "stealth", "stewardship", "tactics"]
SKILLS: tuple[Skill, ...] = get_args(Skill)
Purpose = Literal["attack", "defence", "initiative", "retreat", "pursuit", "ambush"]
Scope = Literal["all", Purpose, Skill]
SCOPES: tuple[Scope, ...] = get_args(Scope)

Score = Annotated[int, Meta(ge=0, le=7)]
Count = Annotated[int, Meta(ge=0, le=999)]
Damage = Annotated[int, Meta(ge=0, le=99), about("Damage of a hit")]
Short = Annotated[str, Meta(max_length=80)]
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Quality = Annotated[
    Literal["improvised", "shoddy", "standard", "expert", "castle-forged", "valyrian"],
    about(
        "Weapon quality",
        improvised="Improvised",
        shoddy="Shoddy",
        standard="Standard",
        expert="Expert",
        valyrian="Valyrian steel",
    ),
]
Armour = Annotated[
    Literal["none", "light", "medium", "heavy"],
    about("Armour", none="None", light="Light", medium="Medium", heavy="Heavy"),
]
WeaponSkill = Annotated[Literal["either", "fighting", "marksmanship"], about("Weapon is used with")]

QUALITY = {"improvised": -1, "shoddy": -1, "standard": 0, "expert": 1, "castle-forged": 1, "valyrian": 2}
ARMOUR = {"none": 0, "light": 1, "medium": 2, "heavy": 3}
MOST_MODIFIERS = 12
STARTING_SKILLS = (2, 2, 1)
STARTING_MOST = 3

_MODIFIER = re.compile(r"(.{1,80}?)\s*([-+−–])\s*(\d{1,2})(?:\s+(?:to\s+)?([a-z]+)(?:\s+rolls)?)?", re.I)


class FighterSheet(Struct, forbid_unknown_fields=True):
    name: Name
    awareness: Score = 0
    fighting: Score = 0
    marksmanship: Score = 0
    equestrian: Score = 0
    stealth: Score = 0
    stewardship: Score = 0
    tactics: Score = 0
    health: Annotated[int, Meta(ge=0, le=99), about("Health", "Before armour. 0 is the highest Skill.")] = 0
    weapon: Short = ""
    quality: Quality = "standard"
    weapon_skill: WeaponSkill = "either"
    armour: Armour = "none"
    armour_description: Line = ""
    mount: Short = ""
    companion: Short = ""
    modifiers: Annotated[Words, about("Modifiers", "Such as “Keen eyes +1 Awareness; Lame −2 retreat”.")] = ""
    damage: Damage = 1
    wounds: Count = 0
    healer: bool = False
    false_surrenders: Count = 0
    refused_surrenders: Count = 0


class Modifier(Struct, frozen=True):
    label: Name
    value: Bonus
    scope: Scope = "all"
    lasting: bool = True

    def __str__(self) -> str:
        scope = self.scope.title() if self.scope in SKILLS else self.scope
        return f"{self.label} {signed(self.value) if self.value else '+0'} {scope}".removesuffix(" all")


def read_modifiers(text: str) -> list[Modifier]:
    modifiers = []
    for part in filter(None, (part.strip() for part in re.split(r"[;\n]", text))):
        found = _MODIFIER.fullmatch(part)
        word = ((found and found[4]) or "all").lower().replace("defense", "defence")
        scope = next((scope for scope in SCOPES if scope == word), None)
        if not found or scope is None or int(found[3]) > 20:
            raise Malformed(
                f"“{part[:80]}” is not a modifier. Write a name, a number from −20 to +20, and perhaps "
                "a Skill or a kind of roll, such as “Keen eyes +1 Awareness” or “Lame −2 retreat”."
            )
        modifiers.append(Modifier(found[1], int(found[3]) * (1 if found[2] == "+" else -1), scope))
    if len(modifiers) > MOST_MODIFIERS:
        raise Malformed(f"A sheet holds {MOST_MODIFIERS} modifiers at most.")
    return modifiers


def why_not_new(sheet: FighterSheet, free_points: int) -> str | None:
    """Why these Skills are not those of a new character, if they are not."""
    scores = sorted((getattr(sheet, skill) for skill in SKILLS), reverse=True)
    points = sum(STARTING_SKILLS) + free_points
    if scores[0] > STARTING_MOST:
        return f"A new character has no Skill above +{STARTING_MOST}."
    if sum(scores) != points:
        return f"A new character’s Skills add up to {points}, and these make {sum(scores)}."
    if any(score < least for score, least in zip(scores, STARTING_SKILLS, strict=False)):
        return "A new character has two Skills at +2 or more, and a third at +1 or more."
    return None
