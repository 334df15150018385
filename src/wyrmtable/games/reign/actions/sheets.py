"""Making fighters and keeping their sheets."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import Annotated, Self

from wyrmtable.engine import (
    Caption,
    Choice,
    CreateCharacter,
    EditCharacter,
    Id,
    Name,
    RetireCharacter,
    SetStandingOrders,
    Sheet,
    SheetAction,
    TakeCharacter,
    about,
    orders_of,
    played,
    section,
)
from wyrmtable.games.reign.characters import FIGHTERS, summary
from wyrmtable.games.reign.forms import FighterSheet
from wyrmtable.games.reign.rules import health, roster
from wyrmtable.games.reign.sheet import (
    MOST_MODIFIERS,
    SCOPES,
    SKILLS,
    STARTING_MOST,
    STARTING_SKILLS,
    Bonus,
    Fighter,
    Modifier,
    Orders,
    Scope,
    highest_skill,
    starting_points,
    why_not_new,
)
from wyrmtable.games.reign.state import Contest, Look, Play, Reign

_SUGGESTED_SKILLS = ("fighting", "awareness", "stealth", "tactics", "equestrian", "marksmanship")


def _joining(look: Look) -> object:
    return roster.availability(look), roster.why_closed(look)


@section(_joining)
def needs_fighter(look: Look) -> bool:
    fight = look.state.fight
    if look.is_referee:
        alone = not any(seat.role == "player" for seat in look.room.seats)
        return alone and fight.stage == "muster" and not fight.standing("first")
    if look.role != "player" or roster.why_closed(look):
        return False
    own = played(look)
    if any(fight.find(fighter.id) for fighter in own):
        return False
    return all(fighter.beast or roster.why_unfit(look, fighter.id) for fighter in own)


class TakeFighter(TakeCharacter[Reign, Fighter], kw_only=True):
    """Take a ready-made fighter."""

    ID = "take_fighter"
    LABEL = "Take a ready-made fighter"
    OF = FIGHTERS

    name: Annotated[Name, about("Fighter")]

    @staticmethod
    def inputs(look: Look) -> object:
        return _joining(look)

    @classmethod
    def is_pressing(cls, look: Look) -> bool:
        return needs_fighter(look)

    @classmethod
    def summary(cls, character: Fighter) -> str:
        return summary(character)

    @classmethod
    def available(cls, look: Look) -> list[Sheet[Fighter]]:
        return FIGHTERS.unused(look) or list(FIGHTERS.ready_at(look).values())

    def why_taken(self, look: Look) -> None:
        """A roster outgrows the ready-made fighters, so any can be taken again."""


class CreateFighter(CreateCharacter[Reign, Fighter]):
    """Make a fighter from a sheet. A `veteran` is free of the limits on new characters."""

    ID = "create_fighter"
    LABEL = "Make a fighter"
    OF = FIGHTERS
    OPTIONS = MappingProxyType(
        {"veteran": ("health", "wounds", "healer", "false_surrenders", "refused_surrenders")}
    )

    sheet: FighterSheet
    veteran: Annotated[bool, about("A veteran")] = False
    npc: bool = False
    hide_skills: bool = False
    offstage: bool = False

    @staticmethod
    def inputs(look: Look) -> object:
        return _joining(look)

    @classmethod
    def suggestion(cls, look: Look) -> FighterSheet:
        """The starting Skills, with the free points spent on them first."""
        sheet = FighterSheet(name="Newcomer")
        free = look.state.rulings.creation_points
        starting = dict(zip(_SUGGESTED_SKILLS, STARTING_SKILLS, strict=False))
        for skill in _SUGGESTED_SKILLS:
            start = starting.get(skill, 0)
            spent = min(free, STARTING_MOST - start)
            setattr(sheet, skill, start + spent)
            free -= spent
        return sheet

    def draft(self, look: Look) -> Fighter:
        fighter = self.sheet.draft(look)
        fighter.veiled, fighter.offstage = self.hide_skills, self.offstage
        fighter.npc = self.npc or self.hide_skills or self.offstage
        return fighter

    def objection(self, look: Look, character: Fighter) -> str | None:
        if character.npc and not look.is_referee:
            return "Only Staff can make an NPC."
        if self.veteran or self.npc:
            return None
        if character.health != highest_skill(character) and not look.presides:
            return "A new character’s Health is their highest Skill. Only Staff can change that."
        return why_not_new(character, look.state.rulings.creation_points)

    def caption(self, look: Look) -> Caption:
        caption = super().caption(look)
        if not (self.veteran or self.npc):
            spent = sum(map(self.draft(look).score, SKILLS))
            left = starting_points(look.state.rulings.creation_points) - spent
            caption.figures["Points to spend" if left >= 0 else "Points too many"] = str(abs(left))
        return caption


class EditFighter(EditCharacter[Reign, Fighter]):
    """Rewrite a sheet between fights. Wounds, care and the counts of surrenders stay as they are."""

    ID = "edit_fighter"
    LABEL = "Edit the sheet"
    OF = FIGHTERS

    sheet: FighterSheet

    def objection(self, look: Look, character: Fighter) -> str | None:
        if roster.is_engaged(look.state, character.id):
            return "A sheet cannot change in the middle of a fight."
        return super().objection(look, character)

    def change(self, play: Play, character: Fighter) -> None:
        health.reckon(character, play.state.rulings, play.room.now)
        if self.edited(play, character) != character:
            character.extra = False
        super().change(play, character)


class SetCare(SheetAction[Reign, Fighter]):
    """Put a fighter in the care of a Maester or Healer, or end it. Weeks already gone are not doubled."""

    ID = "set_care"
    LABEL = "See a healer"
    OF = FIGHTERS
    WRITES_SHEET = True

    healer: bool

    @classmethod
    def options(cls, look: Look, character: Fighter) -> Iterable[Self]:
        if not character.dead and (character.healer or health.wounds_at(character, look.room.now)):
            yield cls(not character.healer, character=character.id)

    def caption(self, look: Look) -> Caption:
        return Caption(hint="2 Health a week, not 1.") if self.healer else Caption(label="Leave the healer")

    def change(self, play: Play, character: Fighter) -> None:
        character.healer = self.healer
        text = f"{character.name} is {'now' if self.healer else 'no longer'} in a healer’s care."
        play.tell(text, "rule", audience=character.who_knows)


class _Modifying(SheetAction[Reign, Fighter], kw_only=True):
    OF = FIGHTERS

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        barred = look.room.in_campaign and not look.is_referee
        return "In a campaign, only Staff can change a modifier at the table." if barred else None

    def guard(self, look: Look) -> str | None:
        fight, who = look.state.fight, look.state.fight.find(self.character)
        # Initiative is counted again whenever the ground or a side's leader changes.
        die_is_down = who and (look.state.latest(Contest) or (fight.stage == "initiative" and who.roll))
        if die_is_down and not look.is_referee:
            return "Once a die is down, only Staff can change a modifier."
        return super().guard(look)


class AddModifier(_Modifying):
    """Add a named modifier, for cover, a mount's charge, an advantage or anything else."""

    ID = "add_modifier"
    LABEL = "Add a modifier"
    ASKS = ("label", "value", "scope", "lasting")

    label: Annotated[Name, about("What for?")] = "Cover"
    value: Annotated[Bonus, about("Modifier")] = 1
    scope: Annotated[Scope, about("On which rolls?")] = "defence"
    lasting: Annotated[bool, about("Keep it after this fight")] = False

    @classmethod
    def options(cls, look: Look, character: Fighter) -> Iterable[Self]:
        return [] if character.dead else [cls(character=character.id)]

    def objection(self, look: Look, character: Fighter) -> str | None:
        full = len(character.modifiers) >= MOST_MODIFIERS
        return f"A sheet holds {MOST_MODIFIERS} modifiers at most." if full else None

    def caption(self, look: Look) -> Caption:
        return Caption(choices={"scope": [Choice(scope, scope.title()) for scope in SCOPES]})

    def change(self, play: Play, character: Fighter) -> None:
        # On the sheet, a semicolon or a new line parts one modifier from the next.
        label = " ".join(self.label.replace(";", ",").split()) or "Modifier"
        character.modifiers.append(Modifier(label, self.value, self.scope, self.lasting))
        text = f"{play.seat.name} gives {character.name} a modifier: {character.modifiers[-1]}."
        play.tell(text, "rule", audience=character.who_reads)


class RemoveModifier(_Modifying):
    """Remove the modifiers with this name."""

    ID = "remove_modifier"
    LABEL = "Remove a modifier"

    label: Id

    @classmethod
    def options(cls, look: Look, character: Fighter) -> Iterable[Self]:
        labels = dict.fromkeys(modifier.label for modifier in character.modifiers)
        return [cls(label, character=character.id) for label in labels]

    def objection(self, look: Look, character: Fighter) -> str | None:
        found = any(modifier.label == self.label for modifier in character.modifiers)
        return None if found else "There is no such modifier on the sheet."

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"Remove {self.label}")

    def change(self, play: Play, character: Fighter) -> None:
        character.modifiers = [modifier for modifier in character.modifiers if modifier.label != self.label]
        text = f"{play.seat.name} removes {self.label} from {character.name}."
        play.tell(text, "rule", audience=character.who_reads)


@orders_of(Orders)
class SetOrders(SetStandingOrders[Reign, Fighter]):
    """Leave standing orders, so that nobody has to wait for you."""

    OF = FIGHTERS
    # An order to accept can spring a false surrender that is waiting.
    CONSULTS_SECRET = True

    @classmethod
    def record(cls, character: Fighter) -> Orders:
        return character.orders


class Retire(RetireCharacter[Reign, Fighter]):
    """Take a fighter off the roster for good."""

    ID = "retire"
    LABEL = "Retire from the roster"
    OF = FIGHTERS

    @classmethod
    def why_not_for(cls, look: Look, character: Fighter) -> str | None:
        engaged = roster.is_engaged(look.state, character.id)
        return "Nobody retires in the middle of a fight." if engaged else None
