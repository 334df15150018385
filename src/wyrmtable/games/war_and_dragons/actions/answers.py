"""Making a roll that the round has stopped for, and answering its hits."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from wyrmtable.engine import AUTOPILOT, Caption, Id, Words, cite, counted
from wyrmtable.games.war_and_dragons.actions.interruptions import RoundAnswer
from wyrmtable.games.war_and_dragons.rules import harm, pools, rolls, sides
from wyrmtable.games.war_and_dragons.state import Hit, Look, Play, Preparation, Response, Roll


class RollDice(RoundAnswer[Roll], kw_only=True):
    """Make the roll that the round has stopped for. With real dice, enter the marked one first."""

    ID = "roll_dice"
    LABEL = "Roll"
    ANSWERS = Roll

    favor: bool = False
    words: Words = ""

    @classmethod
    def answers(cls, look: Look, question: Roll) -> Iterable[Self]:
        if not question.thrown:
            favors = look.state.force(question.step.force).favors > 0
            yield cls(favor=question.step.favor and favors, **cite(question))
            if favors and not question.step.favor:
                yield cls(favor=True, **cite(question))

    def permits(self, look: Look) -> bool:
        step = self.asked(look).step
        return look.plays(step.force) or (look.is_referee and (step.favor or not self.favor))

    def guard(self, look: Look) -> str | None:
        roll = self.asked(look)
        if roll.thrown:
            return "The dice are already down."
        if self.favor and not look.state.force(roll.step.force).favors:
            return "There is no Favor to spend."
        return None

    def caption(self, look: Look) -> Caption:
        declared = self.asked(look).step
        step, own = replace(declared, favor=self.favor), look.plays(declared.force)
        force = look.state.force(step.force)
        whose = "" if own else f" for {force.name}"
        # A beaten force rolls for its life, which is what a Favor is kept for.
        advised = force.favors > 0 and (declared.favor or force.status == "beaten")
        return Caption(
            label=f"Roll {pools.pool(look.state, step)}d6{whose}",
            price="1 Favor" if self.favor else "",
            odds=pools.odds(look.state, step),
            likely=own and self.favor == advised,
        )

    def apply(self, play: Play) -> None:
        roll = self.asked(play)
        play.state.drop(roll)
        play.quote(play.state.force(roll.step.force).name, self.words)
        rolls.throw(play, replace(roll.step, favor=self.favor), play.chance)


def _speaks_for(look: Look, side: int) -> bool:
    return any(look.plays(force.id) for force in sides.spokesmen(look, side))


def callable_defence(look: Look, side: int) -> Preparation | None:
    """Its owner calls a defence. Where the owner has no player at hand, the side's other players may."""
    speaking = [force.id for force in sides.spokesmen(look, side)]
    for defence in sides.ready_defences(look.state, side):
        if look.plays(defence.owner) or (defence.owner not in speaking and _speaks_for(look, side)):
            return defence
    return None


def _hit_to_negate(look: Look, side: int) -> Hit | None:
    """The one that a ladder's host is advised to spend its defence on."""
    advised = look.state.climb and callable_defence(look, side)
    return harm.worth_negating(look.state, side) if advised else None


class CallDefence(RoundAnswer[Response], kw_only=True):
    """Spend a prepared defence to negate one successful attack, with all its wounds."""

    ID = "call_defence"
    LABEL = "Call the prepared defence"
    ANSWERS = Response
    CONSULTS_SECRET = True

    hit: Id

    @classmethod
    def answers(cls, look: Look, question: Response) -> Iterable[Self]:
        return [cls(hit=hit.id, **cite(question)) for hit in sides.negatable_hits(look.state, question.side)]

    def permits(self, look: Look) -> bool:
        return callable_defence(look, self.asked(look).side) is not None

    def guard(self, look: Look) -> str | None:
        hits = sides.negatable_hits(look.state, self.asked(look).side)
        return None if any(hit.id == self.hit for hit in hits) else "That hit cannot be negated."

    def caption(self, look: Look) -> Caption:
        battle = look.state
        hit = next(hit for hit in battle.hits if hit.id == self.hit)
        return Caption(
            label=f"Negate {battle.force(hit.attacker).name}’s attack",
            hint=f"Spares {battle.force(hit.target).title} {counted(hit.wounds, 'wound')}.",
            price="Spends the prepared defence",
            likely=hit is _hit_to_negate(look, self.asked(look).side),
        )

    def apply(self, play: Play) -> None:
        battle, question = play.state, self.asked(play)
        defence = callable_defence(play, question.side)
        assert defence is not None
        harm.negate(play, defence, next(hit for hit in battle.hits if hit.id == self.hit))
        battle.revise(question)


class AcceptHits(RoundAnswer[Response]):
    """Take the wounds. A side is asked whether or not it has a defence, so the pause tells nothing."""

    ID = "accept_hits"
    LABEL = "Accept the wounds"
    ANSWERS = Response

    def permits(self, look: Look) -> bool:
        return _speaks_for(look, self.asked(look).side)

    def guard(self, look: Look) -> str | None:
        side = self.asked(look).side
        owners = [look.state.force(defence.owner) for defence in sides.ready_defences(look.state, side)]
        deciding = [f for f in owners if f.on_hit == "ask" and f in sides.spokesmen(look, side)]
        if deciding and not any(look.plays(owner.id) for owner in deciding):
            return f"{deciding[0].name} holds the prepared defence, and must answer."
        return None

    def caption(self, look: Look) -> Caption:
        return Caption(likely=_hit_to_negate(look, self.asked(look).side) is None)

    def apply(self, play: Play) -> None:
        question = self.asked(play)
        play.state.drop(question)
        if play.seat.id != AUTOPILOT:
            play.tell(f"{play.state.side_name(question.side)} accepts the wounds.", "rule")
