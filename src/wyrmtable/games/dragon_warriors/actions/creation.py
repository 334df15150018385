"""Making an adventurer, or taking a ready-made one."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Self, cast

from msgspec.structs import replace

from wyrmtable.chance import card_name
from wyrmtable.engine import AUTOPILOT, NEW, Action, Caption, CreateCharacter, Id, about, with_sheet
from wyrmtable.errors import Illegal
from wyrmtable.games.dragon_warriors.actions.sheets import GEAR_CHOICES
from wyrmtable.games.dragon_warriors.characters import ADVENTURERS, workings
from wyrmtable.games.dragon_warriors.content import usual_gear
from wyrmtable.games.dragon_warriors.forms import AdventurerSheet
from wyrmtable.games.dragon_warriors.pack import PackAdventurer
from wyrmtable.games.dragon_warriors.rules import deck, library, roster, scores
from wyrmtable.games.dragon_warriors.rules.mechanics import looks_of
from wyrmtable.games.dragon_warriors.rules.scores import Base, Bought, Profession
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Expedition, Look, Play


def _looks_caption(look: Look, price: str = "") -> Caption:
    scores_left = [looks_of(card) for card in deck.prospects(look, None)]
    bands = {"0": (0, 0), "1–10": (1, 10), "11–20": (11, 20), "21": (21, 21)}
    odds = {
        band: Fraction(sum(low <= score <= high for score in scores_left), len(scores_left))
        for band, (low, high) in bands.items()
    }
    return Caption(hint="Red adds 10. A Jack is 0 and a Queen 21. The card stands.", odds=odds, price=price)


class DrawLooks(Action[Expedition]):
    """Draw the Looks of the character that you are making. It is drawn once."""

    ID = "draw_looks"
    LABEL = "Draw for Looks"
    PANEL = NEW
    WRITES_SHEET = True

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return "Your Looks are drawn already." if any(map(look.is_seat, look.state.looks)) else None

    def caption(self, look: Look) -> Caption:
        return _looks_caption(look)

    def apply(self, play: Play) -> None:
        play.state.looks[play.seat.id] = roster.draw_looks(play, play.chance, play.seat.id, play.seat.name)
        play.state.owned_at_looks[play.seat.id] = [one.id for one in roster.own(play)]


class RedrawLooks(Action[Expedition]):
    """Spend a King on another Looks card, where the table allows it."""

    ID = "redraw_looks"
    LABEL = "Spend a King to redraw Looks"
    PANEL = NEW
    WRITES_SHEET = True

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if not look.state.rulings.redraw_looks:
            return "At this table, a King cannot redraw Looks."
        return None if deck.looks_kings(look) else "You hold no King."

    def caption(self, look: Look) -> Caption:
        return _looks_caption(look, "Costs a King")

    def apply(self, play: Play) -> None:
        king = deck.give_up_king(play.state, play.seat.id)
        play.tell(f"{play.seat.name} spends the {card_name(king)} on a redraw.", "rule")
        DrawLooks().apply(play)


@with_sheet(AdventurerSheet)
class CreateAdventurer(CreateCharacter[Expedition, Combatant], kw_only=True):
    """Finish a character whose Looks you have drawn, sharing 40 points among the other characteristics."""

    ID = "create_adventurer"
    LABEL = "Join the party"
    FOLLOWS = ("draw_looks",)
    OF = ADVENTURERS

    profession: Profession = "knight"
    strength: Bought = 10
    reflexes: Bought = 10
    intelligence: Bought = 10
    psychic_talent: Annotated[Bought, about("Psychic Talent")] = 10

    @classmethod
    def suggestion(cls, look: Look) -> AdventurerSheet:
        return AdventurerSheet(
            name=look.seat.name,
            profession="knight",
            strength=10,
            reflexes=10,
            intelligence=10,
            psychic_talent=10,
        )

    @property
    def written(self) -> AdventurerSheet:
        return cast(AdventurerSheet, super().written)

    def objection(self, look: Look, character: Combatant) -> str | None:
        if not any(map(look.is_seat, look.state.looks)):
            return "Draw for Looks first."
        return roster.why_not_sheet(self.written)

    def caption(self, look: Look) -> Caption:
        gear = usual_gear(self.profession)
        if self.written.weapon in scores.TWO_HANDED:
            gear["shield"] = False
        return Caption(choices=GEAR_CHOICES, figures=workings(look, self.written), suggested=gear)

    def apply(self, play: Play) -> None:
        state, seat, one = play.state, play.seat.id, self.draft(play)
        one.looks = looks_of(state.looks.pop(seat))
        state.owned_at_looks.pop(seat, None)
        ADVENTURERS.join(play, one)
        for cards in state.decks.values():
            cards.held = {king: one.id if who == seat else who for king, who in cards.held.items()}


class TakeAdventurer(Action[Expedition]):
    """Take a profession's ready-made adventurer. As a `companion`, the autopilot plays them."""

    ID = "take_adventurer"
    LABEL = "Take a ready-made adventurer"
    PANEL = NEW

    profession: Profession
    companion: bool = False
    name: Id = ""
    """Which one, where a pack has several of the profession."""

    @classmethod
    def is_pressing(cls, look: Look) -> bool:
        return roster.needs_character(look)

    @staticmethod
    def inputs(look: Look) -> object:
        return [(one.id, one.name, one.dead) for one in look.state.party]

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        companion = not roster.needs_character(look)
        if companion and not (look.is_referee or look.room.solo):
            return []
        sheets = library.adventurers(look)
        namesakes = Counter(sheet.profession for sheet in sheets)
        takes = (
            cls(one.profession, companion, one.name if namesakes[one.profession] > 1 else "")
            for one in sheets
        )
        return [take for take in takes if not take.guard(look)]

    def _sheet(self, look: Look) -> PackAdventurer:
        for sheet in library.adventurers(look):
            if sheet.profession == self.profession and self.name in ("", sheet.name):
                return sheet
        raise Illegal("This table has no such ready-made adventurer.")

    def permits(self, look: Look) -> bool:
        return not self.companion or look.is_referee or look.room.solo

    def guard(self, look: Look) -> str | None:
        if not self.companion and (reason := CreateAdventurer.why_left_to_campaign(look)):
            return reason
        name = self._sheet(look).name
        if any(one.name == name for one in look.state.party):
            return f"{name} is in the party already."
        return ADVENTURERS.why_full(look)

    def caption(self, look: Look) -> Caption:
        sheet = self._sheet(look)
        return Caption(
            label=f"{'Add' if self.companion else 'Play'} {sheet.name}",
            hint=f"{self.profession.title()}. {sheet.draft(look).description}",
            likely=not self.companion,
        )

    def apply(self, play: Play) -> None:
        written = play.state.planned or play.state.adventure
        one = ADVENTURERS.enlist_ready_made(play, self._sheet(play), written.rank if written else 1)
        if play.is_referee:
            roster.return_looks_kings(play, play.seat.id)
        if self.companion:
            play.state.control[one.id] = AUTOPILOT
        else:
            play.give(one.id)


class SetBases(Action[Expedition]):
    """Change the starting scores that the hack leaves unsaid, for a profession's new characters."""

    ID = "set_bases"
    LABEL = "Starting scores"
    PANEL = "bases"
    BY = "referee"
    ASKS = ("magical_attack", "magical_defence", "evasion", "stealth", "perception")

    profession: Profession
    magical_attack: Annotated[Base, about("MAGICAL ATTACK", "0 for no magic.")]
    magical_defence: Annotated[Base, about("MAGICAL DEFENCE")]
    evasion: Annotated[Base, about("EVASION")]
    stealth: Annotated[Base, about("STEALTH")]
    perception: Annotated[Base, about("PERCEPTION")]

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        if look.state.phase == "adventure":
            return
        for profession in scores.PROFESSIONS:
            bases = look.state.bases_of(profession)
            yield cls(profession, *(getattr(bases, name) for name in cls.ASKS))

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"{self.profession.title()}’s starting scores")

    def apply(self, play: Play) -> None:
        changes = {name: getattr(self, name) for name in self.ASKS}
        play.state.bases[self.profession] = replace(scores.PROFESSIONS[self.profession], **changes)
        told = ", ".join(f"{scores.SCORES[name]} {value}" for name, value in changes.items())
        play.tell(f"A new {self.profession.title()} now starts with {told}.", "rule")
