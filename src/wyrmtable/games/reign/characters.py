"""Reign's own rules for fighters coming and going."""

from collections.abc import Mapping

from msgspec.structs import replace

from wyrmtable.engine import Characters, Sheet, listed
from wyrmtable.errors import Illegal
from wyrmtable.games.reign.content import READY_MADE, sayings
from wyrmtable.games.reign.forms import FighterFile, FighterSheet
from wyrmtable.games.reign.packs.model import Foe
from wyrmtable.games.reign.rules import health, roster
from wyrmtable.games.reign.sheet import (
    HIGHEST_SKILL,
    SKILLS,
    Fighter,
    companion_of,
    highest_skill,
    why_not_new,
)
from wyrmtable.games.reign.state import Combatant, Look, Play, Reign
from wyrmtable.games.reign.view import FighterView

_LONGEST_NAME = 80


class Fighters(Characters[Reign, Fighter]):
    noun = "fighter"
    plural = "fighters"
    most = 200
    sheet = FighterSheet
    file = FighterFile
    card = FighterView
    ready_made = READY_MADE

    def place(self, play: Play, character: Fighter) -> None:
        play.state.fighters[character.id] = character

    def welcome(self, play: Play, character: Fighter) -> None:
        state = play.state
        note = "" if character.npc else _cautions(play, character)
        play.tell(f"{character.name} joins the roster.{note}", "rule", audience=character.who_knows)
        ready = not (character.npc or character.felled)
        if ready and state.fight.stage == "muster" and not roster.why_no_room(state):
            roster.place(state, character, "first")

    def remove(self, play: Play, character: Fighter) -> None:
        roster.strike_off(play.state, character.id)

    def renamed(self, play: Play, character: Fighter, old: str) -> None:
        for captive in play.state.characters:
            if captive.captor == old and not character.offstage:
                captive.captor = character.name

    def why_not_join(self, look: Look, character: Fighter) -> str | None:
        if (character.veiled or character.offstage) and not look.is_referee:
            return "Only Staff can hide a fighter."
        return None if look.is_referee else roster.why_closed(look)

    def why_not_write(self, look: Look, before: Fighter, after: Fighter) -> str | None:
        """A veteran's sheet may claim any Health that a Skill could give."""
        if after.health > HIGHEST_SKILL and after.health != before.health and not look.presides:
            return f"Only Staff can give a fighter more than {HIGHEST_SKILL} Health before armour."
        before, after = (replace(one, health=highest_skill(one)) for one in (before, after))
        return super().why_not_write(look, before, after)

    def bring(self, play: Play, file: Sheet[Fighter]) -> None:
        """Anyone can type in a file, so a player's is held to the limits of a veteran's sheet."""
        if reason := self.why_not_write(play, Fighter(id="", name=file.name), file.draft(play)):
            raise Illegal(f"{reason} Ask them to bring this file, and to hand the fighter over.")
        super().bring(play, file)

    def ready_at(self, look: Look) -> Mapping[str, Sheet[Fighter]]:
        """Once a pack's own are all at the table, the ready-made follow them."""
        own = super().ready_at(look)
        if look.room.pack and all(name in roster.by_name(look) for name in own):
            return {**READY_MADE, **own}
        return own

    def may_replace(self, look: Look, stand_in: Fighter) -> bool:
        return not roster.is_engaged(look.state, stand_in.id)

    def can_travel(self, character: Fighter) -> bool:
        return super().can_travel(character) and not character.keeper

    def figures(self, look: Look, character: Fighter) -> dict[str, str]:
        # Beside its wounds, plain "Health" would be read as what is left.
        label = "Full Health" if health.wounds_at(character, look.room.now) else "Health"
        return {label: str(health.full_health(character)), "Health before armour": str(character.health)}


FIGHTERS = Fighters()


def summary(fighter: Fighter) -> str:
    skills = sorted(SKILLS, key=fighter.score, reverse=True)[:2]
    best = ", ".join(f"{skill.title()} +{fighter.score(skill)}" for skill in skills)
    armour = "" if fighter.armour == "none" else f"{fighter.armour} armour"
    return " · ".join(
        filter(None, ("" if fighter.veiled else best, fighter.weapon, armour, fighter.companion))
    )


def enlist_foe(play: Play, template: Foe) -> Fighter:
    foe = template.draft(play)
    foe.template = template.name
    # A number in a name would read as part of the roll: "Bandit 2 attacks with 7".
    taken = {fighter.name for fighter in play.state.characters if not fighter.offstage}
    if foe.name in taken:
        names = (f"{epithet} {foe.name}" for epithet in sayings(play, "epithets"))
        foe.name = next(
            (name for name in names if name not in taken and len(name) <= _LONGEST_NAME), foe.name
        )
    FIGHTERS.enlist(play, foe)
    play.portray(foe.id, template.portrait)
    return foe


def enlist_companion(play: Play, keeper: Fighter) -> Fighter:
    beast = FIGHTERS.enlist(play, companion_of(keeper))
    keeper.companion_harm = None
    if keeper.id in play.state.control:
        play.state.control[beast.id] = play.state.control[keeper.id]
    return beast


def unleash(play: Play, keeper: Combatant) -> None:
    """Gives a companion its own turn. It stays on the roster, so its wounds last too."""
    state, owner = play.state, play.state.fighters[keeper.id]
    beast = roster.beast_of(state, keeper.id) or enlist_companion(play, owner)
    state.control.pop(beast.id, None)
    if keeper.id in state.control:
        state.control[beast.id] = state.control[keeper.id]
    if not state.fight.find(beast.id):
        roster.place(state, beast, keeper.side)


def _cautions(look: Look, fighter: Fighter) -> str:
    """What the table should know of a sheet, without barring it."""
    notes = {
        "a veteran’s Skills": why_not_new(fighter, look.state.rulings.creation_points),
        f"{fighter.health} Health before armour": fighter.health != highest_skill(fighter),
        "Valyrian steel, which is never freely traded": fighter.quality == "valyrian",
        f"hits that deal {fighter.damage}": fighter.damage != 1,
    }
    found = [note for note, holds in notes.items() if holds]
    return f" The sheet has {listed(found)}." if found else ""
