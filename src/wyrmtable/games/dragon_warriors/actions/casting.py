"""Casting a spell, known or improvised."""

from collections.abc import Iterable
from typing import Annotated, Self

from wyrmtable.engine import Caption, Choice, Id, Name, about, counted
from wyrmtable.errors import Illegal
from wyrmtable.games.dragon_warriors.actions.deed import Deed
from wyrmtable.games.dragon_warriors.autopilot import tactics
from wyrmtable.games.dragon_warriors.autopilot.tactics import Plan
from wyrmtable.games.dragon_warriors.narration import is_routine
from wyrmtable.games.dragon_warriors.rules import combat, draws
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.spells import HIGHEST_LEVEL, Level, Spell
from wyrmtable.games.dragon_warriors.state import Expedition, Look, Play


def _cast(play: Play, actor: Combatant, spell: Spell, target: Combatant | None) -> None:
    if play.state.fight:
        combat.engage(play.state.fight, actor, None)
    if actor.profession != "mystic":
        actor.magic_points -= spell.level
    if target and target.is_foe != actor.is_foe:
        draws.make(play, play.chance, draws.casting(actor, spell, target))
    else:
        play.tell(
            f"{actor.name} casts {spell.name}{f' on {target.name}' if target else ''}.",
            routine=is_routine(play, actor.id),
        )
        draws.finish_spell(play, play.chance, actor, spell, target, works=True)


def _price(look: Look, actor: Combatant, spell: Spell) -> str:
    if actor.profession != "mystic":
        return f"{counted(spell.level, 'Magic Point')} of {actor.magic_points}"
    return f"Then no magic until dawn on {draws.in_cards(look, draws.fatigue(actor, spell), failing=True)}"


def targets_of(state: Expedition, actor: Combatant, spell: Spell) -> list[Combatant]:
    if spell.effect == "heal":
        return [friend for friend in state.friends(actor) if friend.hp < friend.full_hp]
    if state.fight is None:
        return []
    return (
        [friend for friend in state.friends(actor) if friend.awake] if spell.helps else state.enemies(actor)
    )


class Cast(Deed, kw_only=True):
    """Cast one of the table's spells, or one that was learnt. An enemy resists it with MAGICAL DEFENCE."""

    ID = "cast"
    LABEL = "Cast"
    IN_PEACE = True

    spell: Name
    target: Id

    def _spell(self, state: Expedition) -> Spell:
        known = state.spells_of(state.get(self.character))
        if self.spell not in known:
            raise Illegal("This table has no spell of that name for them to cast.")
        return known[self.spell]

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        if actor.magical_attack <= 0:
            return
        for spell in look.state.spells_of(actor).values():
            for target in targets_of(look.state, actor, spell):
                yield cls(character=actor.id, spell=spell.name, target=target.id)

    def objection(self, look: Look, actor: Combatant) -> str | None:
        spell, target = self._spell(look.state), look.state.find(self.target)
        if target not in targets_of(look.state, actor, spell):
            return f"{spell.name} would do nothing to that target now."
        return tactics.why_not_cast(actor, spell.level)

    @property
    def plan(self) -> Plan:
        return Plan("cast", self.target, self.spell)

    def describe(self, look: Look, actor: Combatant) -> Caption:
        target, spell = look.state.get(self.target), self._spell(look.state)
        return Caption(
            label=f"{spell.name} {'on' if spell.helps else 'at'} {target.name}",
            hint=f"Level {spell.level}: {spell.terms}",
            price=_price(look, actor, spell),
            odds=None if spell.helps else draws.odds_of(look, draws.casting(actor, spell, target)),
            likely=self.is_likely(look),
        )

    def do(self, play: Play, actor: Combatant) -> None:
        _cast(play, actor, self._spell(play.state), play.state.get(self.target))


class Improvise(Deed, kw_only=True):
    """Name a spell's effect and level. If it works, the Host says what it does."""

    ID = "improvise"
    LABEL = "A spell of your own"
    ASKS = ("effect", "level", "target")
    IN_PEACE = True

    effect: Annotated[Name, about("The spell")] = "a charm of light"
    level: Level = 1
    target: Annotated[Id, about("Target", "An enemy resists.")] = ""

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        return [cls(character=actor.id)] if actor.magical_attack > 0 and not look.room.solo else []

    def objection(self, look: Look, actor: Combatant) -> str | None:
        if look.room.solo:
            return "A spell of your own needs a person as Host."
        if self.target:
            look.state.get(self.target)
        return tactics.why_not_cast(actor, self.level)

    def describe(self, look: Look, actor: Combatant) -> Caption:
        spells = [
            Spell(name=self.effect, level=level, effect="told") for level in range(1, HIGHEST_LEVEL + 1)
        ]
        choices = {"target": [Choice("", "Nobody")]}
        for other in look.state.characters:
            resists = other.is_foe != actor.is_foe
            cards = draws.in_cards(look, draws.casting(actor, spells[0], other)) if resists else ""
            choices["target"].append(Choice(other.id, other.name, f"Works on {cards}" if cards else ""))
        if actor.profession != "mystic":
            return Caption(price="Its level in Magic Points", choices=choices)
        choices["level"] = [
            Choice(
                spell.level,
                str(spell.level),
                draws.in_cards(look, draws.fatigue(actor, spell), failing=True),
            )
            for spell in spells
        ]
        return Caption(
            price="Then a draw against fatigue: each level shows what would tire you", choices=choices
        )

    def do(self, play: Play, actor: Combatant) -> None:
        _cast(
            play,
            actor,
            Spell(name=self.effect, level=self.level, effect="told"),
            play.state.find(self.target),
        )
