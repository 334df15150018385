"""An adventurer or a foe, declared once."""

from copy import copy
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct

from wyrmtable.engine import (
    NOBODY,
    PLAYER,
    REFEREE,
    Bookkeeping,
    Changed,
    Character,
    Line,
    Name,
    Shown,
    StandingOrder,
    Written,
    about,
    fields_from,
)
from wyrmtable.engine.characters.declaration import policies
from wyrmtable.games.dragon_warriors.items import MOST_CARRIED, MOST_LEARNT, Carried, Coin
from wyrmtable.games.dragon_warriors.rules.scores import TWO_HANDED, Health, Profession, Score
from wyrmtable.games.dragon_warriors.spells import Spell

HIGHEST_RANK = 20
Amount = Annotated[int, Meta(ge=0, le=50)]
Rating = Annotated[int, Meta(ge=0, le=30)]
Rank = Annotated[int, Meta(ge=1, le=HIGHEST_RANK)]
Sides = Annotated[int, Meta(ge=2, le=20)]
Damage = Annotated[int, Meta(ge=1, le=30)]
ArmourFactor = Annotated[int, Meta(ge=0, le=12), about("Armour Factor")]
HealthNow = Annotated[int, Meta(ge=-99, le=200), about("HP")]
Orders = Annotated[
    Literal["ask", "redraw", "keep"],
    about("When I fail and hold a King", ask="Ask me", redraw="Redraw my failures", keep="Keep my Kings"),
]

ByHost = Changed(by=REFEREE)
InNumbers = Shown(to=NOBODY)
"""It reaches a card only through `numbers`, which a foe may hide."""
ByRules = Changed(by=NOBODY)
Bought = Annotated[Rating, InNumbers, ByHost, Written(by=PLAYER)]
Factor = Annotated[Score, InNumbers, ByHost]


class Combatant(Character, kw_only=True, forbid_unknown_fields=True):
    """An adventurer, or a foe if it has no profession."""

    profession: Annotated[Profession | None, Changed(by=NOBODY), Written(by=PLAYER)] = None
    rank: Annotated[Rank, ByHost] = 1
    strength: Bought = 10
    reflexes: Bought = 10
    intelligence: Bought = 10
    psychic_talent: Annotated[Bought, about("Psychic Talent")] = 10
    looks: Annotated[Rating, InNumbers, ByHost] = 10
    description: Line = ""
    hp: Annotated[HealthNow, InNumbers, ByHost] = 1
    full_hp: Annotated[Health, about("Full HP"), InNumbers, ByHost] = 1
    attack: Annotated[Factor, about("ATTACK")] = 0
    defence: Annotated[Factor, about("DEFENCE")] = 0
    magical_attack: Annotated[Factor, about("MAGICAL ATTACK", "0 for no magic.")] = 0
    magical_defence: Annotated[Factor, about("MAGICAL DEFENCE")] = 3
    evasion: Annotated[Factor, about("EVASION")] = 4
    stealth: Annotated[Factor, about("STEALTH")] = 13
    perception: Annotated[Factor, about("PERCEPTION")] = 5
    magic_points: Annotated[Amount, about("Magic Points"), InNumbers, ByHost] = 0
    full_magic: Annotated[Amount, about("Full Magic Points"), InNumbers, ByHost] = 0
    fatigued: Annotated[bool, about("Out of magic until dawn"), InNumbers, ByHost] = False
    weapon: Annotated[Name, InNumbers] = "sword"
    weapon_dice: Annotated[int, Meta(ge=1, le=4), about("The weapon’s number of dice"), InNumbers, ByHost] = 1
    weapon_die: Annotated[Sides, about("The weapon’s die"), InNumbers, ByHost] = 8
    damage: Annotated[Damage, about("The weapon’s damage"), InNumbers, ByHost] = 4
    missile: Annotated[Line, about("Missile weapon"), InNumbers] = ""
    missile_die: Annotated[Sides, about("The missile’s die"), InNumbers, ByHost] = 6
    missile_damage: Annotated[Damage, about("The missile’s damage"), InNumbers, ByHost] = 3
    armour: Annotated[ArmourFactor, InNumbers] = 0
    shield: Annotated[bool, InNumbers] = False
    small: Annotated[bool, about("A small target"), Shown(to=NOBODY), ByHost] = False
    breath_speed: Annotated[Rating, about("Its breath’s SPEED", "0 for none."), InNumbers, ByHost] = 0
    breath_damage: Annotated[Damage, about("Its breath’s damage"), InNumbers, ByHost] = 4
    coin: Annotated[Coin, ByHost] = 0
    items: Annotated[list[Carried], Meta(max_length=MOST_CARRIED), InNumbers, ByRules] = []
    spells: Annotated[list[Spell], Meta(max_length=MOST_LEARNT), InNumbers, ByRules] = []
    """Those that it knows beside the table's."""
    notes: Annotated[Line, about("The Host’s notes"), Shown(to=REFEREE), ByHost] = ""
    owed_rank: Annotated[bool, Shown(to=NOBODY), Changed(by=NOBODY)] = False
    dazed: Annotated[Amount, about("Turns to lose"), Bookkeeping, ByHost] = 0
    dead: Annotated[bool, Bookkeeping, ByHost] = False
    fled: Annotated[bool, Bookkeeping, ByHost] = False
    revealed: Annotated[bool, about("Players see its numbers"), Bookkeeping, ByHost] = True
    ward: Annotated[int, Bookkeeping] = 0
    breathes_in_round: Annotated[int, Bookkeeping] = 0
    orders: Annotated[Orders, StandingOrder] = "ask"
    stand_in: Annotated[bool, Bookkeeping] = False
    """A scenario's ready-made adventurer, who stays at home if nobody needs them."""
    scripted: Annotated[bool, Bookkeeping] = False
    """A scene's foe, which leaves with the scene."""
    written_as: Annotated[str, Bookkeeping] = ""
    """The name of its kind, for a foe that the Host wrote at the table."""
    emblem: Annotated[str, Bookkeeping] = ""
    resting_since: Annotated[float | None, Bookkeeping] = None

    @property
    def is_dead(self) -> bool:
        return self.dead

    @property
    def is_veiled(self) -> bool:
        return not self.revealed

    @property
    def is_playable(self) -> bool:
        return not (self.is_foe or self.dead)

    @property
    def is_foe(self) -> bool:
        return self.profession is None

    @property
    def awake(self) -> bool:
        return self.hp > 0 and not self.dead

    @property
    def active(self) -> bool:
        return self.hp > 0 and not self.dead and not self.fled

    @property
    def guard(self) -> int:
        return max(0, self.equipped.defence + self.ward)

    @property
    def hands_are_full(self) -> bool:
        wielded = [item for item in self.items if item.ready and item.kind == "weapon"]
        return wielded[-1].two_handed if wielded else self.weapon in TWO_HANDED

    @property
    def equipped(self) -> Self:
        """Its numbers with what it wields and wears, for reading only. The record keeps its own."""
        if not self.items or not (in_use := [item for item in self.items if item.ready]):
            return self
        one, hands_are_full = copy(self), self.hands_are_full
        one.items = []
        for item in in_use:
            match item.kind:
                case "weapon":
                    one.weapon, one.weapon_dice, one.weapon_die = item.name, item.dice, item.die
                    one.damage, one.shield = item.damage, one.shield and not item.two_handed
                case "missile":
                    one.missile, one.missile_die, one.missile_damage = item.name, item.die, item.damage
                case "armour":
                    one.armour = item.armour
                case "shield" if hands_are_full:
                    continue
                case "shield":
                    one.shield = True
            if item.score != "magical_attack":
                setattr(one, item.score, getattr(one, item.score) + item.bonus)
            elif one.magical_attack > 0:
                one.magical_attack = max(1, one.magical_attack + item.bonus)
        return one


FOES_ONLY = ("notes", "breath_speed", "breath_damage", "fled", "revealed")
ADVENTURERS_ONLY = ("profession", "rank", "fatigued", "owed_rank", "coin", "items")
_NOT_IN_BESTIARY = (*ADVENTURERS_ONLY, "full_hp", "full_magic", "spells")


@fields_from(
    Combatant,
    [name for name, rule in policies(Combatant).items() if rule.lasts and name not in _NOT_IN_BESTIARY],
)
class Numbers(Struct, kw_only=True, forbid_unknown_fields=True):
    """A kind of foe, as the bestiary and a scenario store it."""

    name: Name
    hp: HealthNow
    attack: Annotated[Score, about("ATTACK")]
    defence: Annotated[Score, about("DEFENCE")]
