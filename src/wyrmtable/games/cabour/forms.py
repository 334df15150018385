"""A hero as a form and a file give one, where that differs from how one is kept."""

from typing import Annotated

from msgspec import Meta

from wyrmtable.engine import Sheet, about, file_of, sheet_of
from wyrmtable.games.cabour.rules.mechanics import STAT_POINTS, STATS, Stat
from wyrmtable.games.cabour.rulings import Rulings
from wyrmtable.games.cabour.sheet import FullHp, Hero, Hp
from wyrmtable.games.cabour.state import Look

Points = Annotated[int, Meta(ge=0, le=4)]


@sheet_of(Hero)
class HeroSheet(Sheet[Hero], kw_only=True):
    strength: Annotated[Points, about("STR")] = 0
    dexterity: Annotated[Points, about("DEX")] = 0
    constitution: Annotated[Points, about("CON", "Each point adds 2 HP.")] = 0
    intelligence: Annotated[Points, about("INT")] = 0
    wisdom: Annotated[Points, about("WIS")] = 0
    charisma: Annotated[Points, about("CHA")] = 0

    def full_hp(self, rulings: Rulings) -> int:
        return rulings.hero_hp + 2 * self.constitution

    def fill_in(self, look: Look, character: Hero) -> None:
        character.hp = character.max_hp = self.full_hp(look.state.rulings)


@file_of(Hero)
class HeroFile(Sheet[Hero], kw_only=True):
    hp: Hp
    max_hp: FullHp
    lost: Annotated[list[Stat], Meta(max_length=1000)]

    def fill_in(self, look: Look, character: Hero) -> None:
        # Whoever has come this far is on their feet.
        character.hp = max(1, self.hp)


def points_spent(hero: Hero | HeroSheet) -> int:
    return sum(getattr(hero, stat) for stat in STATS)


def why_not_points(hero: Hero | HeroSheet) -> str | None:
    spent = points_spent(hero)
    if spent == STAT_POINTS:
        return None
    return f"Spend exactly {STAT_POINTS} points on stats. This spends {spent}."
