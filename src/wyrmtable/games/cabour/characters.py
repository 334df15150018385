"""Cabour's own rules for heroes coming and going."""

from wyrmtable.engine import Characters, Sheet
from wyrmtable.games.cabour.forms import HeroFile, HeroSheet
from wyrmtable.games.cabour.pack import MOST_HEROES, READY_MADE
from wyrmtable.games.cabour.rules.laying import arrive
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, Look, Play
from wyrmtable.games.cabour.view import HeroView


class Heroes(Characters[Encounter, Hero]):
    noun = "hero"
    plural = "heroes"
    most = MOST_HEROES
    sheet = HeroSheet
    file = HeroFile
    card = HeroView
    ready_made = {sheet.name: sheet for sheet in READY_MADE.heroes}

    def place(self, play: Play, character: Hero) -> None:
        arrive(play.state, character)

    def welcome(self, play: Play, character: Hero) -> None:
        calling = f", {character.calling}," if character.calling else ""
        play.tell(f"{character.name}{calling} comes to {play.state.place}.")

    def bring_along(self, play: Play, sheet: Sheet[Hero]) -> None:
        hero = self.enlist(play, sheet.draft(play))
        self.welcome(play, hero)
        play.portray(hero.id, getattr(sheet, "portrait", ""))

    def leave_behind(self, play: Play, hero: Hero) -> None:
        play.state.heroes.remove(hero)
        play.state.control.pop(hero.id, None)
        play.tell(f"{hero.name} stays behind.", "rule")

    def why_not_join(self, look: Look, character: Hero) -> str | None:
        return "The encounter is over." if look.state.phase == "over" else None

    def may_replace(self, look: Look, stand_in: Hero) -> bool:
        """Later on, it would undo the stand-in's wounds."""
        return look.state.phase == "setup"

    def figures(self, look: Look, character: Hero) -> dict[str, str]:
        return {"HP": str(character.max_hp), "Defence": str(character.defence)}


HEROES = Heroes()
