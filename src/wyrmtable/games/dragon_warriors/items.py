"""An item, as a pack writes it and as an adventurer carries it."""

from collections.abc import Iterable
from itertools import chain, count
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wyrmtable.engine import Emblem, Line, Name, about, signed
from wyrmtable.games.dragon_warriors.rules.scores import CHARACTERISTICS, SCORES, Weapon
from wyrmtable.games.dragon_warriors.spells import Effect, Level, Spell, Strength

MOST_COIN = 1_000_000
MOST_CARRIED = 24
MOST_LEARNT = 24
WORN = ("weapon", "missile", "armour", "shield", "charm")
USED = ("potion", "scroll", "told")
_LABELS = {str(name): label for name, label in CHARACTERISTICS.items()} | SCORES

Coin = Annotated[int, Meta(ge=0, le=MOST_COIN)]
ItemKind = Annotated[
    Literal[
        "weapon",
        "missile",
        "armour",
        "shield",
        "charm",
        "potion",
        "scroll",
        "spell",
        "key",
        "valuable",
        "told",
    ],
    about(
        "Kind",
        weapon="Weapon",
        missile="Missile weapon",
        armour="Armour",
        shield="Shield",
        charm="Charm",
        potion="Potion",
        scroll="Scroll",
        spell="Spell card",
        key="Key",
        valuable="Valuable",
        told="The Host says",
    ),
]
Improved = Annotated[
    Literal[
        "attack", "defence", "magical_attack", "magical_defence", "evasion", "stealth", "perception",
        "strength", "reflexes", "intelligence", "psychic_talent", "looks",
    ],
    about("Adds to", None, **{name: label for name, label in _LABELS.items() if name != "hp"}),
]  # fmt: skip


class Item(Struct, kw_only=True, forbid_unknown_fields=True):
    """It holds all that it does, so that it works at a table which has never seen its pack.

    Its kind says which numbers count:

    - weapon: `dice`, `die`, `damage` and `two_handed`. missile: `die` and `damage`. armour: `armour`.
    - Those, a shield and a charm are wielded or worn, and then add `bonus` to `score`.
    - potion, for anyone, and scroll, for casters: `effect`, `amount` and `charges`.
    - spell: `level`, `effect` and `amount`. It is the card that a spell is found as.
    - key and valuable: none. told: `charges`, and the Host says what it does.
    """

    name: Name
    kind: ItemKind = "valuable"
    text: Annotated[Line, about("Description")] = ""
    value: Annotated[Coin, about("Worth, in coin")] = 0
    dice: Annotated[int, Meta(ge=1, le=4), about("Number of dice")] = 1
    die: Annotated[int, Meta(ge=2, le=20)] = 8
    damage: Annotated[int, Meta(ge=1, le=30)] = 4
    two_handed: Annotated[bool, about("Takes both hands")] = False
    armour: Annotated[int, Meta(ge=0, le=12), about("Armour Factor")] = 2
    score: Improved = "attack"
    bonus: Annotated[int, Meta(ge=-10, le=10)] = 0
    effect: Effect = "heal"
    amount: Strength = 4
    charges: Annotated[int, Meta(ge=0, le=20), about("Uses", "0 for no limit.")] = 1
    level: Level = 1
    emblem: Emblem = ""

    @property
    def spell(self) -> Spell:
        """What using it does, or what it teaches."""
        effect = "told" if self.kind == "told" else self.effect
        return Spell(name=self.name, level=self.level, effect=effect, amount=self.amount, text=self.text)

    @property
    def terms(self) -> str:
        uses = f"{self.charges} use{'' if self.charges == 1 else 's'}" if self.charges else ""
        parts = {
            "weapon": [
                Weapon(self.die, self.damage, self.dice).terms,
                "both hands" if self.two_handed else "",
            ],
            "missile": [Weapon(self.die, self.damage).terms],
            "armour": [f"Armour Factor {self.armour}"],
            "shield": ["stops one hit in six"],
            "potion": [self.spell.terms, uses],
            "scroll": [self.spell.terms, "for a caster", uses],
            "spell": [f"teaches a level {self.level} spell that {self.spell.terms}"],
            "told": [self.spell.terms, uses],
        }.get(self.kind, [])
        if self.kind in WORN and self.bonus:
            parts.append(f"{signed(self.bonus)} {_LABELS[self.score]}")
        if self.value:
            parts.append(f"worth {self.value:,}")
        return "; ".join(filter(None, parts))


class Carried(Item, kw_only=True):
    ready: bool = False
    """Whether it is wielded or worn."""

    @property
    def verb(self) -> str:
        return "wear" if self.kind in ("armour", "charm") else "wield"

    def __str__(self) -> str:
        notes = "; ".join(filter(None, [self.terms, "in use" if self.ready else ""]))
        return f"{self.name} ({notes})" if notes else self.name


def keyed(items: Iterable[Carried]) -> dict[str, Carried]:
    """What actions call each: its name, or "Rope #2" for the second of that name."""
    found: dict[str, Carried] = {}
    for item in items:
        keys = chain([item.name], (f"{item.name} #{number}" for number in count(2)))
        found[next(key for key in keys if key not in found)] = item
    return found


def spell_card(spell: Spell) -> Item:
    return Item(
        name=spell.name,
        kind="spell",
        text=spell.text,
        level=spell.level,
        effect=spell.effect,
        amount=spell.amount,
    )
