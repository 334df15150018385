"""Forces in a spreadsheet."""

from wyrmtable.engine.characters.roster import HEALTH_HEADINGS, Cells, Roster, Unclear
from wyrmtable.engine.schema.cells import key
from wyrmtable.games.war_and_dragons.characters import MUSTER
from wyrmtable.games.war_and_dragons.content import PACK
from wyrmtable.games.war_and_dragons.forms import ForceSheet
from wyrmtable.games.war_and_dragons.scenario import Scenario
from wyrmtable.games.war_and_dragons.sheet import ATTRIBUTES, SKILLS, Force, why_over_caps
from wyrmtable.games.war_and_dragons.state import Battle, Look

_DRAGON = ("dragon", "dragon_dice", "dragon_defence", "dragon_health")


class ForceRoster(Roster[Battle, ForceSheet]):
    characters = MUSTER
    row = ForceSheet
    usual = ("name", "side", *ATTRIBUTES, *SKILLS, "defence", "favors", "men", *_DRAGON)
    headings = {
        "name": ("Name", "Commander", "Commander or rider"),
        "side": ("Side", "Team"),
        "strength": ("Strength", "STR"),
        "agility": ("Agility", "AGI"),
        "presence": ("Presence", "PRE"),
        "wisdom": ("Wisdom", "WIS"),
        "health": ("Health", "HP"),
        "favors": ("Favors", "Favor", "Favours", "Favour"),
        "men": ("Men", "Troops", "Soldiers", "Army size"),
        "dragon": ("Dragon", "Dragon name"),
        "dragon_health": ("Dragon’s health", "Dragon HP"),
    }
    likely_headings = HEALTH_HEADINGS | {
        "name": ("Rider", "Commander name", "Rider name"),
        "defence": ("DEF",),
        "men": ("Army", "Troop count", "Men army"),
        "dragon": ("Dragon called", "Dragon named"),
        "dragon_dice": ("Dragon attack", "Dragon ATT"),
        "dragon_defence": ("Dragon DEF",),
    }
    spellings = {
        "side": {
            f"{prefix}{word}": str(side)
            for side, words in ((1, ("1", "a", "one", "first")), (2, ("2", "b", "two", "second")))
            for word in words
            for prefix in ("", "side", "team")
        }
    }
    scores = (*ATTRIBUTES, *SKILLS)
    other_scores = "other_skills"
    shared = ("side",)

    def examples(self) -> list[ForceSheet]:
        return Scenario().sheets(PACK)

    def tidy(self, cells: Cells) -> None:
        if lost := cells.take_health("health"):
            cells.remarks.append(f"The {lost} health that is lost is left out: a roster gives a force whole.")
        if key(cells.get("dragon", "")) in ("no", "false", "0"):
            del cells["dragon"]
        # A sheet that lists riders among armies often has a 0 where a number does not apply.
        unused = "men" if "dragon" in cells or cells.kept.get("dragon") else "dragon_health"
        if cells.get(unused) == "0":
            del cells[unused]

    def check(self, row: ForceSheet) -> None:
        if key(row.dragon) in ("yes", "true"):
            raise Unclear("dragon", f"“{row.dragon}” is no name. Write the dragon’s, or nothing for an army.")

    def why_not_keep(self, look: Look, character: Force, before: Force | None) -> str | None:
        return why_over_caps(look.state.rulings, character, before)
