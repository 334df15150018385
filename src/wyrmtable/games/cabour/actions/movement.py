"""Getting about above ground: walking, leaping and leaving."""

from collections.abc import Iterable
from typing import Annotated, Self

from wyrmtable.engine import Caption, Choice, about
from wyrmtable.games.cabour.actions.turns import (
    Deed,
    HeroAction,
    RolledDeed,
    is_stranded,
    noise_price,
    odds_of,
    turn_of,
)
from wyrmtable.games.cabour.autopilot.scouting import best_move
from wyrmtable.games.cabour.narration import cue, stat_check
from wyrmtable.games.cabour.rules import flow, routes
from wyrmtable.games.cabour.rules.geometry import SquareName
from wyrmtable.games.cabour.rules.harm import drop, free_square
from wyrmtable.games.cabour.rules.heroes import (
    first_floor,
    occupied,
    open_leaps,
    open_routes,
    stand,
    step_into,
    walk,
    walk_of,
)
from wyrmtable.games.cabour.rules.mechanics import Stat, floor_odds
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, HeroTurn, Look, Play, mapless


class _Moving(HeroAction, kw_only=True):
    @classmethod
    def why_spent(cls, turn: HeroTurn) -> str | None:
        return "You have had this turn’s move." if turn.moved else None


class Move(_Moving):
    """Walk up to 4 squares, or creep 2 or up one climb, which is quiet and breaks no floor."""

    ID = "move"
    LABEL = "Move"
    ASKS = ("to", "cautious")
    CONSULTS_SECRET = True

    to: SquareName
    cautious: Annotated[bool, about("Cautiously", "Half as far, but quiet, and no floor breaks.")] = False

    @classmethod
    def why_unable(cls, look: Look, hero: Hero) -> str | None:
        if mapless(look):
            return "Move your miniature on the table’s own board."
        return "You are knocked down. Standing takes your move." if hero.prone else None

    @classmethod
    def options(cls, look: Look, hero: Hero) -> Iterable[Self]:
        if move := best_move(look, hero):
            return [cls(look.state.grid.name_of(move[0]), move[1], character=hero.id)]
        reachable = list(open_routes(look.state, hero, cautious=False))
        return [cls(look.state.grid.name_of(square), character=hero.id) for square in reachable[:1]]

    def objection(self, look: Look, hero: Hero) -> str | None:
        end = look.state.grid.named(self.to)
        if self.path(look.state, hero) and end not in occupied(look.state):
            return None
        return (
            f"You cannot {'creep' if self.cautious else 'get'} to {look.state.grid.name_of(end)} this turn."
        )

    def path(self, fight: Encounter, hero: Hero) -> tuple[int, ...]:
        route = walk_of(fight, hero, self.cautious).route_to(fight.grid.named(self.to))
        return route.path if route else ()

    def describe(self, look: Look, hero: Hero) -> Caption:
        risky = not self.cautious and first_floor(look.state, self.path(look.state, hero)) is not None
        return Caption(odds=floor_odds() if risky else None)

    def take(self, play: Play, hero: Hero) -> None:
        walk(play, turn_of(play), hero, self.path(play.state, hero), self.cautious)


class Stand(_Moving):
    """Get up after being knocked down. It takes your move."""

    ID = "stand"
    LABEL = "Stand up"

    @classmethod
    def why_unable(cls, look: Look, hero: Hero) -> str | None:
        return None if hero.prone else "You are on your feet."

    def describe(self, look: Look, hero: Hero) -> Caption:
        return Caption(price="Takes your move")

    def take(self, play: Play, hero: Hero) -> None:
        turn = turn_of(play)
        stand(play, turn, hero)
        turn.acted = turn.acted or is_stranded(play, hero)


class EndTurn(HeroAction):
    """End your turn with your move or your action unused."""

    ID = "end_turn"
    LABEL = "End turn"
    UNDERGROUND = CARRIED = True

    def describe(self, look: Look, hero: Hero) -> Caption:
        return Caption(likely=turn_of(look).acted)

    def take(self, play: Play, hero: Hero) -> None:
        turn = turn_of(play)
        if not turn.moved and not turn.acted:
            play.tell(f"{hero.name} waits.", "rule", routine=True)
        flow.end_hero_turn(play, turn)


def _leaping_stat(hero: Hero) -> Stat:
    return "strength" if hero.strength > hero.dexterity else "dexterity"


class Leap(RolledDeed):
    """Jump from one structure to another, or over the chasm, with the better of DEX and STR."""

    ID = "leap"
    LABEL = "Leap"
    ASKS = ("to",)
    NOISE = "unsure"
    CONSULTS_SECRET = True

    to: SquareName

    @classmethod
    def options(cls, look: Look, hero: Hero) -> Iterable[Self]:
        landings = [] if mapless(look) else open_leaps(look.state, hero)
        return [cls(look.state.grid.name_of(square), character=hero.id) for square in landings[:1]]

    def objection(self, look: Look, hero: Hero) -> str | None:
        if mapless(look) or look.state.grid.named(self.to) not in routes.leaps(
            look.state.grid, look.state.board, hero.square
        ):
            return "A leap goes straight over a drop of one or two squares."
        if look.state.grid.named(self.to) not in open_leaps(look.state, hero):
            return "There is no room to land there."
        return "You are knocked down." if hero.prone else None

    def describe(self, look: Look, hero: Hero) -> Caption:
        landings = [
            Choice(look.state.grid.name_of(square), look.state.grid.name_of(square))
            for square in open_leaps(look.state, hero)
        ]
        return Caption(
            price="On a miss, you fall for 2d6",
            odds=odds_of(look, hero, _leaping_stat(hero)),
            choices={"to": landings},
        )

    def do(self, play: Play, hero: Hero) -> None:
        fight, landing = play.state, play.state.grid.named(self.to)
        below = routes.leaps(fight.grid, fight.board, hero.square)[landing]
        hit, _, sums = stat_check(play, play.chance, hero, _leaping_stat(hero), "Leap", self.result)
        if hit:
            hero.square = free_square(fight, landing, hero)
            play.tell(
                f"{hero.name} leaps to {fight.grid.name_of(hero.square)}.",
                "roll",
                sums=sums,
                cue=cue(play, "move", hero.id, [hero.square]),
            )
        else:
            play.tell(f"{hero.name} leaps, and comes up short.", "roll", sums=sums)
            drop(play, hero, below, f"{hero.name} falls.")
        step_into(play, hero)


class BreakFree(RolledDeed):
    """Roll STR to tear out of the dragon's grip, and fall."""

    ID = "break_free"
    LABEL = "Break free"
    CONSULTS_SECRET = True
    CARRIED = True

    @classmethod
    def why_unable(cls, look: Look, hero: Hero) -> str | None:
        return None if look.state.dragon.carrying == hero.id else "Nothing is holding you."

    def describe(self, look: Look, hero: Hero) -> Caption:
        return Caption(
            price="You fall for 2d6",
            odds=odds_of(look, hero, "strength"),
            likely=True,
        )

    def do(self, play: Play, hero: Hero) -> None:
        hit, _, sums = stat_check(play, play.chance, hero, "strength", "Break free", self.result)
        play.tell(
            f"{hero.name} {'prises the claws apart' if hit else 'struggles in vain'}.", "roll", sums=sums
        )
        if hit:
            drop(play, hero, hero.square, f"{hero.name} falls.", lethal=True)


class Flee(Deed):
    """Leave by the edge of the board, for good."""

    ID = "flee"
    LABEL = "Flee"
    GRAVE = True

    def objection(self, look: Look, hero: Hero) -> str | None:
        if hero.prone:
            return "You are knocked down."
        return (
            None
            if mapless(look) or look.state.grid.on_edge(hero.square)
            else "Get to the edge of the board first."
        )

    def describe(self, look: Look, hero: Hero) -> Caption:
        return Caption(hint=noise_price(look, self.NOISE), price="You leave the encounter for good")

    def do(self, play: Play, hero: Hero) -> None:
        hero.status = "fled"
        play.tell(f"{hero.name} escapes from {play.state.place}.", cue=cue(play, "move", hero.id))
