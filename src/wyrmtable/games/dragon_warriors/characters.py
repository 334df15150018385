"""The hack's own rules for adventurers coming and going."""

from msgspec.structs import replace

from wyrmtable.engine import Characters, signed
from wyrmtable.games.dragon_warriors.card import CombatantView
from wyrmtable.games.dragon_warriors.content import READY_MADE
from wyrmtable.games.dragon_warriors.forms import AdventurerFile, AdventurerRow, AdventurerSheet
from wyrmtable.games.dragon_warriors.items import WORN, Carried
from wyrmtable.games.dragon_warriors.pack import PackAdventurer
from wyrmtable.games.dragon_warriors.recasting import recast
from wyrmtable.games.dragon_warriors.rules import inventory, library, roster, scores
from wyrmtable.games.dragon_warriors.rules.mechanics import looks_of
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Expedition, Look, Play


class Adventurers(Characters[Expedition, Combatant]):
    noun = "adventurer"
    plural = "adventurers"
    most = 16
    sheet = AdventurerSheet
    file = AdventurerFile
    card = CombatantView
    ready_made = {row.name: row for row in READY_MADE.values()}

    def members(self, look: Look) -> list[Combatant]:
        return look.state.party

    def find(self, look: Look, character: str) -> Combatant | None:
        """Foes too, since the Host can change their gear."""
        return look.state.find(character)

    def place(self, play: Play, character: Combatant) -> None:
        play.state.add(character)

    def welcome(self, play: Play, character: Combatant) -> None:
        assert character.profession is not None
        name, rank = character.name, f", of rank {character.rank}," if character.rank > 1 else ""
        play.tell(f"{name} the {character.profession.title()}{rank} joins the party.")
        if lacking := scores.shortfall(character.profession, scores.bought_by(character)):
            play.tell(f"The parent game would ask {name} for {lacking}. This table does not insist.", "rule")

    def remove(self, play: Play, character: Combatant) -> None:
        roster.remove(play.state, character)

    def may_replace(self, look: Look, stand_in: Combatant) -> bool:
        """Not one who is in the thick of something, or has earned a rank or treasure here."""
        is_asked = any(question.character == stand_in.id for question in look.state.questions)
        has_earned = stand_in.rank > 1 or stand_in.coin or stand_in.items or stand_in.spells
        return not (look.state.fight or is_asked) and (stand_in.stand_in or not has_earned)

    def figures(self, look: Look, character: Combatant) -> dict[str, str]:
        figures = {
            "Carries": ", ".join(map(str, character.items)),
            "Has learnt": ", ".join(map(str, character.spells)),
        }
        return {label: text for label, text in figures.items() if text}

    def enlist_ready_made(self, play: Play, sheet: PackAdventurer, rank: int) -> Combatant:
        """At that rank, unless they are written with a higher one."""
        one, items = self.enlist_row(play, replace(sheet, rank=max(rank, sheet.rank))), library.items(play)
        one.spells = library.spells_called(play, sheet.knows)
        carries = [name for name in sheet.carries if name in items]
        if sheet.name in play.state.outfitted:
            one.coin, carries = 0, []
        elif sheet.coin or carries:
            play.state.outfitted.append(sheet.name)
        for item in (recast(items[name], Carried) for name in carries):
            one.items.append(item)
            if item.kind in WORN and not inventory.why_not_ready(one, item):
                inventory.make_ready(one, item)
        play.portray(one.id, sheet.portrait)
        return one

    def enlist_row(self, play: Play, row: AdventurerRow) -> Combatant:
        """Adds and welcomes an adventurer whom nobody plays yet."""
        one = self.enlist(play, row.draft(play))
        if row.looks is None:
            one.looks = looks_of(roster.draw_looks(play, play.house, one.id, one.name))
        self.welcome(play, one)
        return one


ADVENTURERS = Adventurers()


def workings(look: Look, sheet: AdventurerSheet) -> dict[str, str]:
    """The sums of character generation, for the form to show as it is filled in."""
    bought, bases = scores.bought_by(sheet), look.state.bases_of(sheet.profession)
    totals = sheet.totals(look)
    if not bases.magical_attack:
        del totals["magical_attack"]
    figures = {"Points left": str(scores.POINTS - sum(bought.values()))}
    parts = {score: [f"{sheet.profession.title()} {getattr(bases, score)}"] for score in totals}
    for name, value in bought.items():
        label, effects = scores.CHARACTERISTICS[name], []
        for score, change in scores.effects(name, value).items():
            if score in totals:
                effects.append(f"{signed(change)} {scores.SCORES[score]}")
                parts[score].append(f"{signed(change)} {label}")
        figures[label] = ", ".join(effects) or "No effect on other scores"
    for score, total in totals.items():
        figures[scores.SCORES[score]] = str(total)
        figures[f"{scores.SCORES[score]} from"] = ", ".join(parts[score])
    if lacking := scores.shortfall(sheet.profession, bought):
        figures["The parent game asks for"] = lacking
    return figures
