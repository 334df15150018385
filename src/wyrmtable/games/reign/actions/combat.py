"""The four Combat Actions, and movement."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Literal, Self

from msgspec import Meta

from wyrmtable.engine import Caption, CharacterAction, Choice, Id, TurnAction, Words, about, listed, shared
from wyrmtable.games.reign.narration import say
from wyrmtable.games.reign.odds import either, opposed
from wyrmtable.games.reign.rules import climbing, contests, initiative, pressing, rolls, roster
from wyrmtable.games.reign.rules.mechanics import ESCAPE_MARKS, any_win_chance, win_chance
from wyrmtable.games.reign.sheet import Skill
from wyrmtable.games.reign.state import Combatant, Look, Lurker, Play, Reign

NOT_A_FOE = "That is not an opponent who is still fighting."
WAIT = "An open question must be answered first."
ONLY_DEFENSIVE = "Ambushed: you may only take Defense or Retreat."

Targets = Annotated[list[Id], Meta(min_length=1, max_length=roster.MOST_COMBATANTS), about("Whom?")]


def arithmetic(look: Look, who: Combatant, reason: rolls.Reason, skill: Skill) -> str:
    return rolls.in_words(rolls.terms(look.state, who, reason, skill))


def _ambush_odds(look: Look, who: Combatant, targets: list[str]) -> dict[str, Fraction] | None:
    state = look.state
    if not targets or not rolls.knows(look, *targets):
        return None
    watching = [rolls.bonus(state, state.fight.of(other), "notice", "awareness") for other in targets]
    stealth = rolls.bonus(state, who, "ambush", "stealth")
    return either("ambush", "seen", any_win_chance(stealth, tuple(watching), state.rulings.reroll_ties))


def is_fleeing(look: Look, who: Combatant) -> bool:
    return who.side == "first" and climbing.must_escape(look)


def _actor(look: Look) -> Combatant:
    who = look.state.fight.current()
    assert who is not None
    return who


@shared
def exchange(look: Look, foe: Combatant) -> tuple[dict[Skill, int], int]:
    """The bonus of each Skill that can attack this foe now, best first, and the foe's best defence."""
    state, actor = look.state, _actor(look)
    attacks = rolls.ranked(state, actor, "attack", rolls.usable(state, actor, "attack", foe.id))
    return attacks, rolls.best_bonus(state, foe, "defence", rolls.usable(state, foe, "defence", actor.id))


@shared
def _chase(look: Look) -> tuple[dict[Skill, int], tuple[int, ...]]:
    """The bonus of each Skill for a Retreat now, best first, and each foe's best pursuit."""
    state, actor = look.state, _actor(look)
    foes = state.fight.foes(actor)
    pursuits = [rolls.best_bonus(state, foe, "pursuit", rolls.pursuit_skills(state, foe)) for foe in foes]
    return rolls.ranked(state, actor, "retreat", rolls.RETREAT_SKILLS), tuple(pursuits)


class _OnTurn(TurnAction[Reign, Combatant], kw_only=True):
    words: Words = ""

    @classmethod
    def actors(cls, look: Look) -> list[Combatant]:
        who = look.state.fight.current()
        return [who] if who else []

    def why_not_their_turn(self, look: Look) -> str:
        who = look.state.fight.current()
        return f"It is {look.state.name(who.id)}’s turn." if who else "No round is being fought."

    def guard(self, look: Look) -> str | None:
        return WAIT if look.state.questions and look.state.fight.current() else super().guard(look)

    def apply(self, play: Play) -> None:
        if self.words:
            say(play, self.character, self.words)
        super().apply(play)


class Attack(_OnTurn):
    """Roll an offensive Skill against the target's defence. `words` give your intent, not the outcome."""

    ID = "attack"
    LABEL = "Attack"
    # Here and in every other roll, a total says something of a hidden Skill.
    CONSULTS_SECRET = True

    target: Id
    skill: Skill = "fighting"

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        for foe in look.state.fight.foes(actor):
            attacks, _ = exchange(look, foe)
            for skill in attacks:
                yield cls(foe.id, skill, character=actor.id)

    def objection(self, look: Look, actor: Combatant) -> str | None:
        state = look.state
        if actor.surprised:
            return ONLY_DEFENSIVE
        foe = state.fight.find(self.target)
        if foe is None or foe.side == actor.side or foe.status != "fighting":
            return NOT_A_FOE
        if self.skill not in rolls.usable(state, actor, "attack", foe.id):
            return f"{state.name(foe.id)} must first agree to an attack with {self.skill.title()}."
        return None

    def describe(self, look: Look, actor: Combatant) -> Caption:
        state, rulings = look.state, look.state.rulings
        foe = state.fight.of(self.target)
        attacks, defence = exchange(look, foe)
        attack, odds = attacks[self.skill], None
        if rolls.knows(look, foe.id):
            odds = opposed("hit", "miss", attack, (defence,), rulings.reroll_ties)
            if rulings.riposte and not foe.surprised:
                riposte = win_chance(defence, (attack,), rulings.reroll_ties)
                odds = {"hit": odds["hit"], "miss": odds["miss"] - riposte, "riposte": riposte}
        best, name = self.skill == next(iter(attacks)), state.name(foe.id)
        return Caption(
            label=f"Attack {name}" if best else f"Attack {name} with {self.skill.title()}",
            hint=arithmetic(look, actor, "attack", self.skill),
            price="Clears your Retreat successes" if rulings.attack_clears_marks and actor.marks else "",
            odds=odds,
            likely=best and not is_fleeing(look, actor) and not pressing.is_alone(look, actor),
        )

    def take(self, play: Play, actor: Combatant) -> None:
        actor.out_of_sight = False
        if play.state.rulings.attack_clears_marks:
            actor.marks = 0
        contests.begin(play, "attack", actor, self.skill, [play.state.fight.of(self.target)])


class Defense(_OnTurn):
    """Take no offensive action, for +1 to defensive rolls until your next turn."""

    ID = "defense"
    LABEL = "Defense"

    def describe(self, look: Look, actor: Combatant) -> Caption:
        if actor.surprised:
            return Caption(hint="Ambushed, you gain nothing by it until the free round ends.", likely=True)
        return Caption(hint="+1 to defend until your next turn.")

    def take(self, play: Play, actor: Combatant) -> None:
        contests.take_defense(play, actor)


class Retreat(_OnTurn):
    """Roll Tactics or Stealth against your pursuers. Three successes escape. It counts as Defense."""

    ID = "retreat"
    LABEL = "Retreat"
    CONSULTS_SECRET = True

    skill: Literal["tactics", "stealth"]

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        retreats, _ = _chase(look)
        both = [cls("tactics", character=actor.id), cls("stealth", character=actor.id)]
        return both if retreats["tactics"] >= retreats["stealth"] else both[::-1]

    def describe(self, look: Look, actor: Combatant) -> Caption:
        state, odds = look.state, None
        retreats, pursuits = _chase(look)
        hint = f"{arithmetic(look, actor, 'retreat', self.skill)}. {actor.marks} of {ESCAPE_MARKS} so far."
        if rolls.knows(look, *[foe.id for foe in state.fight.foes(actor)]):
            success = "escape" if actor.marks + 1 >= ESCAPE_MARKS else "gain"
            odds = opposed(success, "held", retreats[self.skill], pursuits, state.rulings.reroll_ties)
            if len(pursuits) > 1:
                hint += " Odds if all pursue."
        best = self.skill == next(iter(retreats))
        label = "" if best else f"Retreat with {self.skill.title()}"
        likely = best and is_fleeing(look, actor) and not pressing.is_alone(look, actor)
        return Caption(label=label, hint=hint, odds=odds, likely=likely)

    def take(self, play: Play, actor: Combatant) -> None:
        contests.begin(play, "retreat", actor, self.skill, play.state.fight.foes(actor))


class Ambush(_OnTurn):
    """From out of sight, roll Stealth against each target's Awareness, for a free round."""

    ID = "ambush"
    LABEL = "Ambush"
    CONSULTS_SECRET = True

    targets: Targets

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        foes = [foe.id for foe in look.state.fight.foes(actor)]
        yield from (cls([foe], character=actor.id) for foe in foes)
        if len(fresh := [foe for foe in foes if foe not in actor.ambushed]) > 1:
            yield cls(fresh, character=actor.id)

    def objection(self, look: Look, actor: Combatant) -> str | None:
        state = look.state
        if actor.surprised:
            return ONLY_DEFENSIVE
        if not {foe.id for foe in state.fight.foes(actor)}.issuperset(self.targets):
            return NOT_A_FOE
        if tried := [state.name(target) for target in self.targets if target in actor.ambushed]:
            return f"Already tried to ambush {listed(tried)}."
        return None if actor.out_of_sight else "Move out of sight first."

    def describe(self, look: Look, actor: Combatant) -> Caption:
        whom = look.state.name(self.targets[0]) if len(self.targets) == 1 else "them all"
        return Caption(
            label=f"Ambush {whom}",
            hint=arithmetic(look, actor, "ambush", "stealth"),
            price="One try for each opponent",
            odds=_ambush_odds(look, actor, self.targets),
        )

    def take(self, play: Play, actor: Combatant) -> None:
        targets = [play.state.fight.of(target) for target in dict.fromkeys(self.targets)]
        contests.begin(play, "ambush", actor, "stealth", targets)


class SpringAmbush(CharacterAction[Reign]):
    """Come out of hiding: join the fight, and roll Stealth against each target's Awareness."""

    ID = "spring_ambush"
    LABEL = "Spring the Ambush"
    CONSULTS_SECRET = True

    targets: Targets
    words: Words = ""

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        for lurker in roster.lurking(look).values():
            if foes := look.state.fight.foes(lurker):
                yield cls([foe.id for foe in foes], character=lurker.id)

    def lurker(self, look: Look) -> Lurker | None:
        return roster.lurking(look).get(self.character)

    def guard(self, look: Look) -> str | None:
        state, lurker = look.state, self.lurker(look)
        if lurker is None:
            return "That fighter is not lying in wait."
        if not {foe.id for foe in state.fight.foes(lurker)}.issuperset(self.targets):
            return NOT_A_FOE
        return WAIT if state.questions else roster.why_unfit(look, lurker.id) or roster.why_no_room(state)

    def caption(self, look: Look) -> Caption:
        lurker = self.lurker(look)
        assert lurker is not None
        who = Combatant(lurker.id, lurker.side)
        hint = f"{look.state.name(who.id)}: {arithmetic(look, who, 'ambush', 'stealth')}"
        fight = look.state.fight
        if fight.stage == "fighting" and not fight.narrated:
            hint += ". Initiative is rolled first."
        return Caption(hint=hint, odds=_ambush_odds(look, who, self.targets), likely=True)

    def apply(self, play: Play) -> None:
        state, lurker = play.state, self.lurker(play)
        assert lurker is not None
        who = roster.place(state, state.fighters[lurker.id], lurker.side)
        if state.fight.stage == "muster":
            initiative.announce(play)
        play.tell(f"{state.name(who.id)} springs from hiding.", effect="unveil")
        play.quote(state.name(who.id), self.words)
        initiative.arrive_late(play, who, play.chance)
        targets = [state.fight.of(target) for target in dict.fromkeys(self.targets)]
        contests.begin(play, "ambush", who, "stealth", targets, takes_turn=False)


_AIMS = {
    "cover": "into cover",
    "ground": "to hold the ground",
    "pressure": "to press the foe",
    "escape": "to open a way out",
    "hide": "out of sight",
}
_AIM_CHOICES = [Choice(aim, words.capitalize()) for aim, words in _AIMS.items()]


class Move(_OnTurn):
    """Describe a move. It is free and gives no bonus, but moving out of sight allows an Ambush."""

    ID = "move"
    LABEL = "Move"
    ASKS = ("aim", "words")

    aim: Annotated[Literal["cover", "ground", "pressure", "escape", "hide"], about("Where to?")] = "cover"

    def objection(self, look: Look, actor: Combatant) -> str | None:
        return ONLY_DEFENSIVE if actor.surprised else None

    def describe(self, look: Look, actor: Combatant) -> Caption:
        hint = "Free, with no bonus."
        if look.state.fighters[actor.id].mount:
            hint += " Mounted, you go farther."
        return Caption(hint=hint, choices={"aim": _AIM_CHOICES})

    def take(self, play: Play, actor: Combatant) -> None:
        fighter = play.state.fighters[self.character]
        actor.out_of_sight = self.aim == "hide"
        play.tell(f"{fighter.name} {'rides' if fighter.mount else 'moves'} {_AIMS[self.aim]}.")
