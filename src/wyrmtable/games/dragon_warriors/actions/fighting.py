"""What a combatant does with a turn."""

from collections.abc import Container, Iterable
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from wyrmtable.engine import (
    Caption,
    CharacterAction,
    Choice,
    Id,
    Name,
    TurnAction,
    Words,
    about,
    counted,
    shared,
)
from wyrmtable.errors import Illegal
from wyrmtable.games.dragon_warriors.actions.common import (
    UNSETTLED,
)
from wyrmtable.games.dragon_warriors.autopilot import tactics
from wyrmtable.games.dragon_warriors.autopilot.tactics import Plan
from wyrmtable.games.dragon_warriors.narration import is_routine
from wyrmtable.games.dragon_warriors.rules import combat, draws
from wyrmtable.games.dragon_warriors.rules.mechanics import MOST_ATTACKERS
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.spells import HIGHEST_LEVEL, Level, Spell
from wyrmtable.games.dragon_warriors.state import Draw, Expedition, Fight, Look, Play

BREATH_EVERY = 3
_LIKELY = "likely"
"""A subject that is no character, so that only likely deeds are pushed."""


def _fight(look: Look) -> Fight:
    assert look.state.fight is not None
    return look.state.fight


@shared
def _able(look: Look) -> list[Combatant]:
    """Whoever is due in a fight, or else anyone who could cast a spell or use an item."""
    if look.state.fight:
        return combat.due(look.state)
    return [one for one in look.state.characters if one.active]


@shared
def _mine(look: Look) -> list[Combatant]:
    return [
        one
        for one in _able(look)
        if (look.state.fight or one.magical_attack > 0 or one.items) and look.plays(one.id)
    ]


@shared
def _plan_for(look: Look, one: Combatant) -> Plan | None:
    return tactics.plan_at(look, one)


class Deed(TurnAction[Expedition, Combatant], kw_only=True):
    """Takes the character's turn, if there is a fight.

    A seat with several characters due is pushed only their likely deeds, since each has one for every enemy.
    """

    PANEL = "turn"
    IN_PEACE: ClassVar[bool] = False
    STRIKES: ClassVar[bool] = False

    words: Words = ""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if look.state.questions:
            return UNSETTLED
        if look.state.fight or (cls.IN_PEACE and look.state.phase == "adventure"):
            return None
        return "There is no fight."

    @classmethod
    def actors(cls, look: Look) -> Iterable[Combatant]:
        return _able(look)

    def why_not_their_turn(self, look: Look) -> str:
        name = look.state.get(self.character).name
        return f"It is not {name}’s turn." if look.state.fight else f"{name} is down."

    @classmethod
    def is_pressing(cls, look: Look) -> bool | set[str]:
        several_due = look.state.rulings.free_order and look.state.fight and len(_mine(look)) > 1
        return {_LIKELY} if several_due else True

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        mine = _mine(look)
        return [deed for one in mine for deed in cls.options(look, one)] if mine else ()

    @classmethod
    def candidates_about(cls, look: Look, subjects: Container[str]) -> Iterable[Self]:
        return [deed for deed in cls.candidates(look) if deed.character in subjects or deed.is_likely(look)]

    @property
    def plan(self) -> Plan | None:
        """The tactic that this deed carries out, if any does."""
        return None

    def is_likely(self, look: Look) -> bool:
        plan = self.plan
        return plan is not None and plan == _plan_for(look, look.state.get(self.character))

    def reveals_secret(self, look: Look) -> bool:
        """How a deed against an enemy turns out tells something of either's hidden numbers."""
        actor, target = look.state.get(self.character), look.state.find(getattr(self, "target", ""))
        return (
            target is not None and target.is_foe != actor.is_foe and not (actor.revealed and target.revealed)
        )

    def take(self, play: Play, actor: Combatant) -> None:
        if play.state.fight:
            combat.spend_turn(play.state.fight, actor, striking=self.STRIKES)
        play.quote(actor.name, self.words)
        self.do(play, actor)

    def do(self, play: Play, actor: Combatant) -> None:
        raise NotImplementedError


def _why_not_enemy(state: Expedition, one: Combatant, target: str) -> str | None:
    other = state.find(target)
    is_enemy = other is not None and other.active and other.is_foe != one.is_foe
    return None if is_enemy else "Choose an enemy who is still standing."


class Strike(Deed, kw_only=True):
    """Strike an enemy: the card plus their DEFENCE must not pass your ATTACK."""

    ID = "strike"
    LABEL = "Strike"
    STRIKES = True

    target: Id

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        return [cls(character=actor.id, target=enemy.id) for enemy in look.state.enemies(actor)]

    def objection(self, look: Look, actor: Combatant) -> str | None:
        return _why_not_enemy(look.state, actor, self.target) or combat.why_out_of_reach(look.state)

    @property
    def plan(self) -> Plan:
        return Plan("strike", self.target)

    def describe(self, look: Look, actor: Combatant) -> Caption:
        target = look.state.get(self.target)
        draw = combat.blow(look.state, actor, target)
        return Caption(
            label=f"Strike {target.name}",
            hint=f"With the {actor.equipped.weapon}, for {combat.damage_of(look.state, draw)} HP",
            odds=draws.odds_of(look, draw),
            likely=self.is_likely(look),
        )

    def do(self, play: Play, actor: Combatant) -> None:
        target = play.state.get(self.target)
        combat.engage(_fight(play), actor, target)
        draws.make(play, play.chance, combat.blow(play.state, actor, target))


class Shoot(Deed, kw_only=True):
    """Shoot an enemy, ignoring DEFENCE. Nobody may be engaged with you."""

    ID = "shoot"
    LABEL = "Shoot"

    target: Id

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        return [
            cls(character=actor.id, target=enemy.id)
            for enemy in look.state.enemies(actor)
            if actor.equipped.missile
        ]

    def objection(self, look: Look, actor: Combatant) -> str | None:
        if not actor.equipped.missile:
            return f"{actor.name} has nothing to shoot with."
        if pressing := combat.attackers_of(look.state, actor):
            return f"{pressing[0].name} is too close for a shot."
        return _why_not_enemy(look.state, actor, self.target)

    @property
    def plan(self) -> Plan:
        return Plan("shoot", self.target)

    def describe(self, look: Look, actor: Combatant) -> Caption:
        target = look.state.get(self.target)
        draw = combat.shot(_fight(look), actor, target)
        return Caption(
            label=f"Shoot {target.name}",
            hint=f"With the {actor.equipped.missile}, for {combat.damage_of(look.state, draw)} HP",
            odds=draws.odds_of(look, draw),
            likely=self.is_likely(look),
        )

    def do(self, play: Play, actor: Combatant) -> None:
        combat.engage(_fight(play), actor, None)
        draws.make(play, play.chance, combat.shot(_fight(play), actor, play.state.get(self.target)))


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


class Breathe(Deed):
    """Breathe on every enemy: SPEED against each one's EVASION, every third round."""

    ID = "breathe"
    LABEL = "Breathe fire"

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        return [cls(character=actor.id)] if actor.breath_speed else []

    def objection(self, look: Look, actor: Combatant) -> str | None:
        if not actor.breath_speed:
            return f"{actor.name} has no such breath."
        if actor.breathes_in_round > _fight(look).round:
            return f"Its fire returns in round {actor.breathes_in_round}."
        return combat.why_out_of_reach(look.state)

    @property
    def plan(self) -> Plan:
        return Plan("breathe")

    def reveals_secret(self, look: Look) -> bool:
        return not look.state.get(self.character).revealed

    def describe(self, look: Look, actor: Combatant) -> Caption:
        risks = [
            f" {enemy.name} on {cards}."
            for enemy in look.state.enemies(actor)
            if (cards := draws.in_cards(look, combat.hazard_draw("", actor.breath_speed, enemy, actor)))
        ]
        hint = f"{actor.breath_damage} HP to each that it catches.{''.join(risks)}"
        return Caption(hint=hint, likely=self.is_likely(look))

    def do(self, play: Play, actor: Combatant) -> None:
        actor.breathes_in_round = _fight(play).round + BREATH_EVERY
        play.tell(f"{actor.name} breathes fire!", effect="flame")
        for enemy in play.state.enemies(actor):
            draw = combat.hazard_draw("The fire", actor.breath_speed, enemy, actor)
            combat.strike_hazard(play, play.chance, draw, actor.breath_damage, veiled=not actor.revealed)


class Flee(Deed):
    """Leave the fight with a Reflexes draw."""

    ID = "flee"
    LABEL = "Flee"

    def _draw(self, look: Look) -> Draw:
        draw = draws.task(look.state.get(self.character), "reflexes")
        draw.kind, draw.label = "flee", "tries to flee"
        return draw

    def describe(self, look: Look, actor: Combatant) -> Caption:
        return Caption(odds=draws.odds_of(look, self._draw(look)))

    def do(self, play: Play, actor: Combatant) -> None:
        draws.make(play, play.chance, self._draw(play))


class HoldBack(Deed):
    """Pass the turn, or spend it on something that the Host will judge."""

    ID = "hold_back"
    LABEL = "Hold back"

    @property
    def plan(self) -> Plan:
        return Plan("close in")

    def describe(self, look: Look, actor: Combatant) -> Caption:
        if _fight(look).closing:
            return Caption(label="Close in", likely=self.is_likely(look))
        return Caption()

    def do(self, play: Play, actor: Combatant) -> None:
        deed = "closes in" if _fight(play).closing else "holds back"
        play.tell(f"{actor.name} {deed}.", "rule", routine=is_routine(play, actor.id))


@shared
def _splits(look: Look) -> dict[str, list[int]]:
    """The present shares of everyone who faces several attackers."""
    state = look.state
    if state.fight is None or state.rulings.full_defence:
        return {}
    beset = [state.find(who) for who, attackers in state.fight.attackers.items() if len(attackers) > 1]
    shares = {one.id: list(combat.shares(state, one).values()) for one in beset if one and one.active}
    return {who: split[:MOST_ATTACKERS] for who, split in shares.items() if len(split) > 1}


class SplitDefence(CharacterAction[Expedition]):
    """Share your DEFENCE among your first three attackers, in their order. It takes no turn."""

    ID = "split_defence"
    LABEL = "Split DEFENCE"

    shares: Annotated[list[Annotated[int, Meta(ge=0, le=99)]], Meta(max_length=MOST_ATTACKERS)]

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(shares, character=who) for who, shares in _splits(look).items() if look.plays(who)]

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return None if _splits(look) else "There is nothing to split."

    def guard(self, look: Look) -> str | None:
        one = look.state.get(self.character)
        attackers = combat.strikers_at(look.state, one)[:MOST_ATTACKERS]
        if len(attackers) < 2:
            return "There is nothing to split."
        if len(self.shares) != len(attackers):
            return f"Give a share to each of the {len(attackers)} attackers."
        total = sum(self.shares)
        return None if total == one.guard else f"Share out exactly {one.guard} DEFENCE: these make {total}."

    def apply(self, play: Play) -> None:
        one = play.state.get(self.character)
        split = list(zip(combat.strikers_at(play.state, one), self.shares, strict=False))
        _fight(play).splits[one.id] = {attacker.id: share for attacker, share in split}
        told = ", ".join(f"{share} against {attacker.name}" for attacker, share in split)
        play.tell(f"{one.name} splits DEFENCE{f': {told}' if one.revealed else ' anew'}.", "rule")
