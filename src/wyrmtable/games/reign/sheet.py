"""A fighter, declared once."""

import re
from copy import copy
from operator import attrgetter
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from wyrmtable.engine import (
    NOBODY,
    PLAYER,
    READERS,
    REFEREE,
    Bookkeeping,
    Changed,
    Character,
    Line,
    Name,
    Shown,
    StandingOrder,
    ThisTableOnly,
    Written,
    about,
    group,
    signed,
)
from wyrmtable.engine.characters.names import can_be_seen
from wyrmtable.errors import Malformed

Skill = Literal["awareness", "fighting", "marksmanship", "equestrian", "stealth", "stewardship", "tactics"]
SKILLS: tuple[Skill, ...] = get_args(Skill)
Purpose = Literal["attack", "defence", "initiative", "retreat", "pursuit", "ambush"]
Scope = Literal["all", Purpose, Skill]
SCOPES: tuple[Scope, ...] = get_args(Scope)

HIGHEST_SKILL = 7

Score = Annotated[int, Meta(ge=0, le=HIGHEST_SKILL), group("Skills"), Shown(to=READERS)]
Health = Annotated[int, Meta(ge=1, le=99), about("Health before armour")]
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
    about(
        "Armour",
        "It takes as much from Initiative and Retreat as it adds to Health.",
        none="None",
        light="Light",
        medium="Medium",
        heavy="Heavy",
    ),
]
WeaponSkill = Annotated[Literal["either", "fighting", "marksmanship"], about("Weapon is used with")]

QUALITY = {"improvised": -1, "shoddy": -1, "standard": 0, "expert": 1, "castle-forged": 1, "valyrian": 2}
ARMOUR = {"none": 0, "light": 1, "medium": 2, "heavy": 3}
MOST_MODIFIERS = 12
STARTING_SKILLS = (2, 2, 1)
STARTING_MOST = 3

_SCORES = attrgetter(*SKILLS)
_MODIFIER = re.compile(r"(.{1,80}?)\s*([-+−–])\s*(\d{1,2})(?:\s+(?:to\s+)?([a-z]+)(?:\s+rolls)?)?", re.I)


RollOrder = Annotated[
    Literal["usual", "ask", "auto"],
    about("My defence and Awareness rolls", usual="As the pace suits", ask="Ask me", auto="Roll for me"),
]
PursuitOrder = Annotated[
    Literal["usual", "ask", "always", "never"],
    about("When a foe retreats", usual="As the pace suits", ask="Ask me", always="Pursue", never="Let go"),
]
MercyOrder = Annotated[
    Literal["ask", "capture", "release"],
    about(
        "When offered a surrender", ask="Ask me", capture="Accept and capture", release="Accept and let go"
    ),
]
Nerve = Annotated[
    Literal["sensible", "relentless"],
    about("If the autopilot plays", sensible="Retreat or yield when beaten", relentless="Always attack"),
]


class Orders(Struct):
    rolls: Annotated[RollOrder, StandingOrder] = "usual"
    pursuit: Annotated[PursuitOrder, StandingOrder] = "usual"
    surrenders: Annotated[MercyOrder, StandingOrder] = "ask"
    nerve: Annotated[Nerve, StandingOrder] = "sensible"


class Mending(Struct):
    """Wounds as last reckoned. What has healed since follows from the time alone."""

    wounds: int = 0
    since: float = 0.0
    rate: int = 1


class Harm(Struct):
    """What has befallen a companion, while it has no sheet of its own."""

    wounds: int = 0
    mending: Mending = field(default_factory=Mending)
    felled: bool = False
    healer: bool = False
    dead: bool = False
    captor: str = ""


class Modifier(Struct, frozen=True):
    label: Name
    value: Bonus
    scope: Scope = "all"
    lasting: bool = True

    def __str__(self) -> str:
        scope = self.scope.title() if self.scope in SKILLS else self.scope
        return f"{self.label} {signed(self.value) if self.value else '+0'} {scope}".removesuffix(" all")


class Fighter(Character, kw_only=True):
    awareness: Score = 0
    fighting: Score = 0
    marksmanship: Score = 0
    equestrian: Score = 0
    stealth: Score = 0
    stewardship: Score = 0
    tactics: Score = 0
    health: Annotated[Health, Changed(by=REFEREE), Written(by=REFEREE)] = 1
    weapon: Short = ""
    quality: Quality = "standard"
    weapon_skill: Annotated[WeaponSkill, group("Arms"), Shown(to=READERS)] = "either"
    armour: Armour = "none"
    armour_description: Line = ""
    mount: Short = ""
    companion: Short = ""
    modifiers: Annotated[list[Modifier], Shown(to=READERS)] = []
    damage: Annotated[Damage, Changed(by=REFEREE), Written(by=REFEREE)] = 1
    wounds: Annotated[Count, Changed(by=REFEREE), Written(by=PLAYER)] = 0
    healer: Annotated[bool, about("In a healer’s care"), Changed(by=REFEREE), Written(by=PLAYER)] = False
    false_surrenders: Annotated[Count, Changed(by=REFEREE), Written(by=PLAYER)] = 0
    refused_surrenders: Annotated[Count, Changed(by=REFEREE), Written(by=PLAYER)] = 0
    dead: Annotated[bool, Changed(by=REFEREE), ThisTableOnly] = False
    captor: Annotated[Short, about("Held captive by"), Changed(by=REFEREE), ThisTableOnly] = ""
    npc: Annotated[bool, about("NPC"), Changed(by=NOBODY), ThisTableOnly] = False
    beast: Annotated[bool, Changed(by=NOBODY), ThisTableOnly] = False
    veiled: Annotated[bool, about("Skills are hidden"), Bookkeeping, Changed(by=REFEREE)] = False
    offstage: Annotated[bool, Bookkeeping] = False
    """Known to Staff alone, until they enter a fight."""
    extra: Annotated[bool, Bookkeeping] = False
    """A foe from a template, whom a table with no Staff clears away once beaten."""
    template: Annotated[str, Bookkeeping] = ""
    keeper: Annotated[str, Bookkeeping] = ""
    companion_harm: Annotated[Harm | None, Bookkeeping] = None
    mending: Annotated[Mending, Bookkeeping] = field(default_factory=Mending)
    dents: Annotated[int, Bookkeeping] = 0
    """Damage that armour has taken in this fight, where armour refreshes."""
    felled: Annotated[bool, Shown(to=NOBODY), Changed(by=NOBODY)] = False
    """Brought to 0 by damage, which taking off armour never does."""
    orders: Annotated[Orders, Bookkeeping] = field(default_factory=Orders)

    def score(self, skill: Skill) -> int:
        score: int = getattr(self, skill)
        return score

    @property
    def is_dead(self) -> bool:
        return self.dead

    @property
    def is_hidden(self) -> bool:
        return self.offstage

    @property
    def is_veiled(self) -> bool:
        return self.veiled

    @property
    def is_playable(self) -> bool:
        return not (self.npc or self.veiled or self.dead)


def highest_skill(fighter: Struct) -> int:
    """The Health that Skills alone give, to a fighter or to a sheet."""
    scores: tuple[int, ...] = _SCORES(fighter)
    return max(1, *scores)


def companion_of(keeper: Fighter) -> Fighter:
    """A draft of their companion, as a fighter."""
    name = keeper.companion if can_be_seen(keeper.companion) else "Companion"
    beast = Fighter(id="", name=name, awareness=2, fighting=2, stealth=2, health=2)
    beast.beast, beast.keeper, beast.npc, beast.orders = True, keeper.id, keeper.npc, copy(keeper.orders)
    if harm := keeper.companion_harm:
        beast.wounds, beast.mending, beast.felled = harm.wounds, copy(harm.mending), harm.felled
        beast.healer, beast.dead, beast.captor = harm.healer, harm.dead, harm.captor
    return beast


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


def starting_points(free_points: int) -> int:
    return sum(STARTING_SKILLS) + free_points


def why_not_new(fighter: Fighter, free_points: int) -> str | None:
    """Why these Skills are not those of a new character, if they are not."""
    scores = sorted(map(fighter.score, SKILLS), reverse=True)
    points = starting_points(free_points)
    if scores[0] > STARTING_MOST:
        return f"A new character has no Skill above +{STARTING_MOST}."
    if sum(scores) != points:
        return f"A new character’s Skills add up to {points}, and these make {sum(scores)}."
    if any(score < least for score, least in zip(scores, STARTING_SKILLS, strict=False)):
        return "A new character has two Skills at +2 or more, and a third at +1 or more."
    return None
