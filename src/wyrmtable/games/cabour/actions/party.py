"""Gathering the heroes, and keeping their sheets."""

from collections.abc import Iterable
from typing import Annotated, Self

from wyrmtable.engine import (
    AUTOPILOT,
    NEW,
    Action,
    Caption,
    CreateCharacter,
    EditCharacter,
    Id,
    Name,
    SetStandingOrders,
    TakeCharacter,
    about,
    played,
    section,
    with_changes,
    with_sheet,
)
from wyrmtable.games.cabour.characters import HEROES
from wyrmtable.games.cabour.forms import HeroSheet, points_spent, why_not_points
from wyrmtable.games.cabour.rules.mechanics import STAT_POINTS, STATS, short
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, Look, Play, why_begun, why_over

_USUAL_PARTY = 4


@section(lambda look: [hero.id for hero in look.state.heroes])
def _needs_hero(look: Look) -> bool:
    return look.role == "player" and not played(look)


def _arrival_sees(look: Look) -> bool:
    """A latecomer looks around at once, and sees any entrance beside them."""
    return look.state.phase != "setup"


@with_sheet(HeroSheet)
class CreateHero(CreateCharacter[Encounter, Hero], kw_only=True):
    """Make a hero with 6 points of stats."""

    ID = "create_hero"
    LABEL = "Make your own hero"
    OF = HEROES

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return why_over(look)

    @classmethod
    def is_pressing(cls, look: Look) -> bool:
        return _needs_hero(look)

    @classmethod
    def suggestion(cls, look: Look) -> HeroSheet:
        return HeroSheet(name=look.seat.name, strength=3, dexterity=1, constitution=1, wisdom=1)

    def objection(self, look: Look, character: Hero) -> str | None:
        return why_not_points(character)

    def caption(self, look: Look) -> Caption:
        hero = self.draft(look)
        points = {"Points spent": f"{points_spent(hero)} of {STAT_POINTS}"}
        return Caption(figures=points | HEROES.figures(look, hero))

    def reveals_secret(self, look: Look) -> bool:
        return _arrival_sees(look)


class TakeHero(TakeCharacter[Encounter, Hero], kw_only=True):
    """Bring in a ready-made hero."""

    ID = "take_hero"
    LABEL = "Bring in a ready-made hero"
    OF = HEROES

    name: Annotated[Name, about("Hero")]

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return why_over(look)

    @classmethod
    def is_pressing(cls, look: Look) -> bool:
        return _needs_hero(look)

    @classmethod
    def summary(cls, character: Hero) -> str:
        scores = [f"{short(stat)} +{score}" for stat in STATS if (score := character.stat(stat))]
        return f"{character.calling} · {', '.join(scores)}"

    def caption(self, look: Look) -> Caption:
        caption = super().caption(look)
        caption.likely = caption.likely and not look.state.heroes
        return caption

    def reveals_secret(self, look: Look) -> bool:
        return _arrival_sees(look)


class AddCompanion(TakeHero, kw_only=True):
    """In a campaign, take a ready-made hero along for this encounter. The autopilot plays them."""

    ID = "add_companion"
    LABEL = "Take a companion along"
    WRITES_SHEET = False

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if not look.room.in_campaign:
            return "Bring in a ready-made hero, and hand them over to the autopilot."
        return why_begun(look)

    @classmethod
    def is_pressing(cls, look: Look) -> bool:
        return 0 < len(look.state.heroes) < _USUAL_PARTY

    def permits(self, look: Look) -> bool:
        return look.is_referee or look.room.solo

    def caption(self, look: Look) -> Caption:
        return Caption(hint="The autopilot plays them, this once", choices=super().caption(look).choices)

    def apply(self, play: Play) -> None:
        hero = HEROES.enlist(play, self.draft(play))
        play.state.control[hero.id] = AUTOPILOT
        HEROES.welcome(play, hero)


@with_changes(HeroSheet)
class EditHero(EditCharacter[Encounter, Hero], kw_only=True):
    """Change what no rule depends on, such as a hero's name or calling."""

    ID = "edit_hero"
    LABEL = "Edit the sheet"
    OF = HEROES


class DismissHero(Action[Encounter]):
    """Before the encounter, send home a hero of your own, or one whom no person plays."""

    ID = "dismiss_hero"
    LABEL = "Leave a hero behind"
    PANEL = NEW

    hero: Id

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return why_begun(look)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(hero.id) for hero in look.state.heroes if not look.room.has_borrowed(hero.id)]

    def permits(self, look: Look) -> bool:
        return look.plays(self.hero) or ((look.is_referee or look.room.solo) and look.is_piloted(self.hero))

    def guard(self, look: Look) -> str | None:
        if (hero := HEROES.find(look, self.hero)) is None:
            return "There is no such hero at this table."
        if look.room.has_borrowed(hero.id):
            return f"{hero.name} belongs to the campaign, and goes home when this table closes."
        return None

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"Leave {look.state.hero(self.hero).name} behind")

    def apply(self, play: Play) -> None:
        HEROES.leave_behind(play, play.state.hero(self.hero))


class SetOrders(SetStandingOrders[Encounter, Hero], kw_only=True):
    """Have your saves rolled for you, so that nobody waits."""

    OF = HEROES

    roll_saves: bool

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return why_over(look)

    @classmethod
    def why_not_for(cls, look: Look, character: Hero) -> str | None:
        return (
            f"{character.name} has fled."
            if character.status == "fled"
            else super().why_not_for(look, character)
        )

    @classmethod
    def options(cls, look: Look, character: Hero) -> Iterable[Self]:
        return [cls(character=character.id, roll_saves=not character.auto_saves)]

    def caption(self, look: Look) -> Caption:
        name = look.state.hero(self.character).name
        return Caption(
            label=f"Roll {name}’s saves automatically" if self.roll_saves else f"Ask before {name}’s saves"
        )

    def change(self, play: Play, character: Hero) -> None:
        character.auto_saves = self.roll_saves
        self.tell(play, character)
