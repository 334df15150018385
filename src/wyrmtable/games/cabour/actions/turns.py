"""What the actions of a hero's turn have in common."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, ClassVar

from wyrmtable.engine import TurnAction, Words, about
from wyrmtable.games.cabour.autopilot.plans import Planner
from wyrmtable.games.cabour.narration import Verdict
from wyrmtable.games.cabour.rules.heroes import make_noise, open_leaps
from wyrmtable.games.cabour.rules.mechanics import Noise, Stat, check_odds
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, HeroTurn, Look, Play, is_brisk

OwnResult = Annotated[Verdict, about("Result", roll="Roll it here", hit="A hit", miss="A miss")]


def why_not_verdict(look: Look, verdict: Verdict) -> str | None:
    allowed = verdict == "roll" or look.state.rulings.own_system
    return None if allowed else "This table rolls its own checks. The referee can change that in the rulings."


def odds_of(look: Look, hero: Hero, stat: Stat, harder: int = 0) -> dict[str, Fraction]:
    return check_odds(hero.stat(stat), look.state.clock.tn + harder)


def noise_price(look: Look, noise: Noise) -> str:
    if look.state.phase != "lurking":
        return ""
    return {
        "quiet": "Quiet",
        "unsure": "May be heard: TN +1",
        "noisy": "Noisy: TN +1",
        "loud": "Loud: TN +1d4",
    }[noise]


def turn_of(look: Look) -> HeroTurn:
    assert isinstance(look.state.turn, HeroTurn)
    return look.state.turn


def is_stranded(look: Look, hero: Hero) -> bool:
    """With brisk turns, whether standing or a move cut short has left a player no action worth a tap."""
    fight = look.state
    if not (look.room.solo and is_brisk(look) and fight.fighting) or look.is_piloted(hero.id):
        return False
    if fight.airborne or fight.relic.holder == hero.id or open_leaps(fight, hero):
        return False
    here = Planner(look, hero)
    return not (here.strike() or here.cover() or here.rescue() or here.relic() or here.tunnel())


class HeroAction(TurnAction[Encounter, Hero], kw_only=True):
    UNDERGROUND: ClassVar[bool] = False
    CARRIED: ClassVar[bool] = False
    """Whether it can be done in the tunnels, and in the dragon's grip."""

    @classmethod
    def actors(cls, look: Look) -> Iterable[Hero]:
        fight, turn = look.state, look.state.turn
        return (fight.hero(turn.hero),) if isinstance(turn, HeroTurn) and not fight.questions else ()

    def why_not_their_turn(self, look: Look) -> str:
        hero, turn = look.state.hero(self.character), look.state.turn
        if isinstance(turn, HeroTurn) and turn.hero == hero.id:
            return "Something must be settled first."
        return f"It is not {hero.name}’s turn."

    @classmethod
    def why_not_now(cls, look: Look, hero: Hero) -> str | None:
        if hero.underground and not cls.UNDERGROUND:
            return "You are in the tunnels."
        if look.state.dragon.carrying == hero.id and not cls.CARRIED:
            return f"You are in {look.state.dragon.name}’s grip."
        return cls.why_spent(turn_of(look)) or cls.why_unable(look, hero)

    @classmethod
    def why_spent(cls, turn: HeroTurn) -> str | None:
        return None

    @classmethod
    def why_unable(cls, look: Look, hero: Hero) -> str | None:
        """The action's own reason not to be offered, if it has one."""
        return None


class Deed(HeroAction, kw_only=True):
    """The turn's one action."""

    NOISE: ClassVar[Noise] = "quiet"

    words: Words = ""

    @classmethod
    def why_spent(cls, turn: HeroTurn) -> str | None:
        return "You have taken this turn’s action." if turn.acted else None

    def take(self, play: Play, hero: Hero) -> None:
        turn = turn_of(play)
        turn.acted, hero.hiding = True, False
        make_noise(turn, self.NOISE)
        play.quote(hero.name, self.words)
        self.do(play, hero)

    def do(self, play: Play, hero: Hero) -> None:
        raise NotImplementedError


class RolledDeed(Deed, kw_only=True):
    result: OwnResult = "roll"

    def guard(self, look: Look) -> str | None:
        return super().guard(look) or why_not_verdict(look, self.result)
