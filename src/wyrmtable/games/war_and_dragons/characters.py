"""The game's own rules for forces coming and going."""

from collections.abc import Mapping

from msgspec.structs import replace

from wyrmtable.engine import Characters, Sheet, counted, played
from wyrmtable.engine.characters.declaration import policies
from wyrmtable.engine.characters.names import name_key
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.games.war_and_dragons.content import FORCES, pack_of
from wyrmtable.games.war_and_dragons.forms import ForceFile, ForceSheet
from wyrmtable.games.war_and_dragons.narration import in_words
from wyrmtable.games.war_and_dragons.rules import forces, sides
from wyrmtable.games.war_and_dragons.sheet import MOST_FORCES, Force, why_over_caps
from wyrmtable.games.war_and_dragons.state import Battle, Look, Outset, Play
from wyrmtable.games.war_and_dragons.view import ForceView


class Forces(Characters[Battle, Force]):
    noun = "force"
    plural = "forces"
    most = MOST_FORCES
    sheet = ForceSheet
    file = ForceFile
    card = ForceView
    ready_made = FORCES

    def place(self, play: Play, character: Force) -> None:
        # A campaign's Staff may have corrected a sheet past its cap.
        if character.home is None:
            _check_caps(play, character)
        battle = play.state
        battle.forces.append(character)
        if battle.stage != "muster":
            battle.outset[character.id] = Outset(battle.round, character.favors)

    def welcome(self, play: Play, character: Force) -> None:
        men = "" if character.rides else f", {character.men:,} strong,"
        battle = play.state
        arrives = battle.stage != "muster"
        who, side = f"{character.title}{men}", battle.side_name(character.side)
        play.tell(
            in_words(play, "arrival", who, side) if arrives else f"{who} takes the field for {side}.",
            effect="unveil" if arrives else None,
            routine=battle.climb is not None and not arrives,
        )

    def remove(self, play: Play, character: Force) -> None:
        battle = play.state
        battle.forces.remove(character)
        battle.preparations = [p for p in battle.preparations if character.id not in (p.owner, p.target)]

    def why_not_join(self, look: Look, character: Force) -> str | None:
        if not sides.may_join(look, character.side):
            return "You are sworn to the other side."
        return sides.why_not_reinforce(look)

    def why_not_list(self, look: Look, character: Force) -> str | None:
        if look.state.stage not in ("muster", "orders"):
            return "New forces can join only before the battle, or between its rounds."
        return None

    def may_write_reserved(self, look: Look) -> bool:
        """With no Staff to grant Favors, the players of a lone table set their own."""
        return look.presides or (look.room.solo and not look.room.in_campaign)

    def why_not_write(self, look: Look, before: Force, after: Force) -> str | None:
        return super().why_not_write(look, before, after) or why_over_caps(look.state.rulings, after, before)

    def ready_at(self, look: Look) -> Mapping[str, Sheet[Force]]:
        """Staff have all the pack's forces, and then the ready-made."""
        if not (look.room.pack and look.is_referee):
            return super().ready_at(look)
        own = pack_of(look).force_named
        return {**own, **{name: sheet for name, sheet in FORCES.items() if name not in own}}

    def unused(self, look: Look) -> list[Sheet[Force]]:
        lost = set(map(name_key, look.state.lost))
        return [sheet for sheet in super().unused(look) if name_key(sheet.name) not in lost]

    def may_replace(self, look: Look, stand_in: Force) -> bool:
        may_take = stand_in in played(look) or not self.why_not_join(look, stand_in)
        return look.state.stage == "muster" and may_take

    def is_untouched(self, look: Look, character: Force, ready: Sheet[Force]) -> bool:
        """A ready-made force can be on either side."""
        return super().is_untouched(look, character, replace(ready, side=character.side))

    def bring(self, play: Play, file: Sheet[Force]) -> None:
        force = file.draft(play)
        _check_caps(play, force)
        if force.favors and play.room.in_campaign and not play.is_referee:
            raise Illegal(
                f"{force.name}’s file has Favors, which in a campaign only Staff can give. "
                "Set “favors” to 0, or ask them to bring it."
            )
        super().bring(play, file)
        if force.favors:
            favors = counted(force.favors, "Favor")
            play.tell(f"{force.name} brings {favors}, which Staff may correct.", "rule")

    def can_travel(self, character: Force) -> bool:
        return "dead" not in (character.status, character.dragon_fate)

    def figures(self, look: Look, character: Force) -> dict[str, str]:
        battle = look.state
        figures = {
            "Attack": f"{forces.pool_of(forces.attack_dice(battle, character))}d6",
            "Mounted defence" if character.mounted else "Defence": str(character.full_defence),
        }
        if character.rides:
            health = character.health + character.dragon_health
            return figures | {"Duel health": str(health), "Riding": f"{character.riding}d6"}
        return figures | {"Morale": str(forces.full_morale(battle, character))}


MUSTER = Forces()


def summary(force: Force) -> str:
    if not force.rides:
        return f"{force.men:,} men"
    left = f"{force.dragon_left} of " if force.dragon_left < force.dragon_health else ""
    return f"{force.dragon}, health {left}{force.dragon_health}"


def rested(force: Force) -> Force:
    """The force as it comes to another battle: healed, with its sheet and its standing orders."""
    kept = [name for name, rule in policies(Force).items() if rule.lasts or rule.is_order]
    fresh = Force(id=force.id, rides=force.rides, **{name: getattr(force, name) for name in kept})
    return replace(fresh, wounds=0, dragon_wounds=0)


def _check_caps(look: Look, force: Force) -> None:
    if reason := why_over_caps(look.state.rulings, force):
        raise Malformed(reason)
