"""Starting a roll: Face Fury, Burn, and the DM's call."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from wyrmtable.engine import (
    Action,
    Caption,
    Id,
    Words,
    about,
    shared,
    signed,
)
from wyrmtable.errors import Stale
from wyrmtable.games.why_dragon.actions.base import HunterMove, party
from wyrmtable.games.why_dragon.narration import MOVE_NAMES
from wyrmtable.games.why_dragon.rules import approaches, rolls
from wyrmtable.games.why_dragon.rules.dragon import card_of
from wyrmtable.games.why_dragon.rules.hunters import (
    in_hunt,
    pyre_price,
    why_not_act,
    why_not_reach,
    why_over,
)
from wyrmtable.games.why_dragon.rules.mechanics import roll_odds
from wyrmtable.games.why_dragon.sheet import STATS, Hunter, Piece, Stat
from wyrmtable.games.why_dragon.state import Barrier, Challenge, Consumed, Cost, Hunt, Look, Move, Play, Roll

USES: dict[Stat, str] = {
    "body": "Endure it, or be quick or deft",
    "wits": "Use craft, a plan or your senses",
    "soul": "Call on the arcane, or withstand it",
}
Danger = Annotated[
    Stat,
    about(
        "The danger",
        body="Fire and force (Body)",
        wits="Lies and madness (Wits)",
        soul="Hex and heartbreak (Soul)",
    ),
]
Announce = Annotated[bool, about("Announce it first", "Others can Throw Sand before you roll.")]
_NO_PIECE = "You can only Burn with a piece that you have taken, unless the DM calls for it."


_NEXT_ROLL = "next roll"
"""The panel that holds the offers of a roll while another is open, when none of them can be taken."""


def _why_nobody_rolls(look: Look) -> str | None:
    roll = look.state.latest(Roll)
    return f"{look.state.hunter(roll.hunter).name}’s roll is still open." if roll else None


@shared
def _before_a_roll(look: Look) -> object:
    """What the offer of a roll depends on. At a solo table, the autopilot's questions decide who may."""
    scores = [(h.body, h.wits, h.soul, h.pyre) for h in look.state.hunters]
    return party(look), scores, _why_nobody_rolls(look), look.state.questions if look.room.solo else None


def _why_not_roll(look: Look, hunter: Hunter) -> str | None:
    hunt = look.state
    if reason := why_not_act(hunt, hunter) or _why_nobody_rolls(look):
        return reason
    if not look.room.solo:
        return None
    challenge = hunt.latest(Challenge)
    if challenge is None or hunt.latest(Cost) or hunt.latest(Consumed):
        return "There is a choice to make first."
    if challenge.aim == "flee" and challenge.hunter != hunter.id:
        return f"This is {hunt.hunter(challenge.hunter).name}’s flight."
    return why_not_reach(hunter, hunt.hunter(challenge.hunter))


def _facing(hunt: Hunt) -> str:
    challenge = hunt.latest(Challenge)
    return challenge.id if challenge else ""


class _OwnRoll(HunterMove, kw_only=True):
    PANEL = _NEXT_ROLL

    words: Words = ""
    announce: Announce = False
    facing: Id = ""
    """The autopilot's challenge that this answers, so that a late tap is not spent on the next."""

    @classmethod
    def is_pressing(cls, look: Look) -> bool:
        return not look.state.latest(Roll)

    def objection(self, look: Look, actor: Hunter) -> str | None:
        if self.facing and self.facing != _facing(look.state):
            raise Stale("That moment has passed. Look again, and choose afresh.")
        return _why_not_roll(look, actor)

    def begin(self, play: Play, hunter: Hunter, move: Move, stat: Stat | None) -> None:
        play.quote(hunter.name, self.words)
        roll = rolls.declare(play, hunter, move, stat)
        if self.announce or (play.state.rulings.sand_before_only and rolls.onlookers(play, roll)):
            roll.held_until = play.reaction_pause()
            play.tell(f"{hunter.name} is about to {MOVE_NAMES[move]}.", "rule")
        else:
            rolls.throw_dice(play, roll)


class FaceFury(_OwnRoll):
    """Act in spite of danger: roll 2d6 and add a stat."""

    ID = "face_fury"
    LABEL = "Face Fury"

    stat: Stat

    @staticmethod
    def inputs(look: Look) -> object:
        return _before_a_roll(look), look.state.latest(Challenge), look.state.threatened

    @classmethod
    def options(cls, look: Look, actor: Hunter) -> Iterable[Self]:
        facing = _facing(look.state)
        return [cls(stat, character=actor.id, facing=facing) for stat in STATS]

    def describe(self, look: Look, actor: Hunter) -> Caption:
        score = actor.stat(self.stat)
        challenge = look.state.latest(Challenge)
        terms: dict[str, str] = {}
        if challenge and challenge.approaches:
            approach = challenge.approaches.get(self.stat)
            terms = {"reward": approaches.TERMS[approach].reward} if approach else {}
            terms["stake"] = approaches.stake(look.state, approach, challenge)
        return Caption(
            label=f"{self.stat.title()} {signed(score)}",
            price=". ".join(terms.values()),
            figures=terms,
            hint=getattr(challenge.ways, self.stat) if challenge else USES[self.stat],
            odds=roll_odds(score),
            likely=not look.is_referee,
        )

    def take(self, play: Play, actor: Hunter) -> None:
        if (challenge := play.state.latest(Challenge)) and not self.words.strip():
            play.tell(f"{actor.name}’s way: {getattr(challenge.ways, self.stat)}", "rule", routine=True)
        self.begin(play, actor, "face_fury", self.stat)


class Burn(_OwnRoll):
    """Wield a piece taken from the Dragon: roll 2d6 and add Pyre."""

    ID = "burn"
    LABEL = "Burn"

    barrier: Id

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        hunt = look.state
        taken = any(barrier.holder for barrier in hunt.barriers) or any(one.kept for one in hunt.hunters)
        return why_over(look) if taken else _NO_PIECE

    @classmethod
    def options(cls, look: Look, actor: Hunter) -> Iterable[Self]:
        hunt = look.state
        return [cls(piece, character=actor.id, facing=_facing(hunt)) for piece in hunt.powers(actor)]

    def objection(self, look: Look, actor: Hunter) -> str | None:
        held = self.barrier in look.state.powers(actor)
        return super().objection(look, actor) if held else _NO_PIECE

    def describe(self, look: Look, actor: Hunter) -> Caption:
        name = look.state.powers(actor)[self.barrier]
        pieces: list[Barrier | Piece] = [*look.state.pieces(actor), *actor.kept]
        piece = next(one for one in pieces if one.name == name)
        return Caption(
            label=f"Burn with {name}",
            hint=card_of(look, piece).power,
            price=f"Roll with Pyre. On 9 or less, {pyre_price(actor)}",
            odds=roll_odds(actor.pyre),
        )

    def take(self, play: Play, actor: Hunter) -> None:
        play.tell(f"{actor.name} wields {play.state.powers(actor)[self.barrier]}.")
        self.begin(play, actor, "burn", None)


class CallRoll(Action[Hunt]):
    """Call on a Hunter to Face Fury with a stat, or to Burn."""

    ID = "call_roll"
    LABEL = "Call for a roll"
    PANEL = _NEXT_ROLL
    BY = "referee"

    hunter: Id
    roll: Literal[Stat, "burn"]
    danger: Danger | None = None
    words: Words = ""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return why_over(look)

    @classmethod
    def is_pressing(cls, look: Look) -> bool:
        return not look.state.latest(Roll)

    @staticmethod
    def inputs(look: Look) -> object:
        return _before_a_roll(look)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        calls: tuple[Literal[Stat, "burn"], ...] = (*STATS, "burn")
        return [cls(hunter.id, call) for hunter in in_hunt(look) for call in calls]

    def guard(self, look: Look) -> str | None:
        return _why_not_roll(look, look.state.hunter(self.hunter))

    def caption(self, look: Look) -> Caption:
        hunter = look.state.hunter(self.hunter)
        score = hunter.pyre if self.roll == "burn" else hunter.stat(self.roll)
        return Caption(
            label=f"Call {hunter.name}: {self.roll.title()} {signed(score)}", odds=roll_odds(score)
        )

    def apply(self, play: Play) -> None:
        hunter = play.state.hunter(self.hunter)
        play.quote("DM", self.words)
        if self.roll == "burn":
            roll = rolls.declare(play, hunter, "burn", None, self.danger)
            play.tell(f"The DM calls on {hunter.name} to Burn.", "rule")
        else:
            roll = rolls.declare(play, hunter, "face_fury", self.roll, self.danger)
            play.tell(f"The DM calls on {hunter.name} to Face Fury with {self.roll.title()}.", "rule")
        roll.held_until = play.reaction_pause() if play.state.rulings.sand_before_only else 0.0
