"""Getting about: walking, leaping, the tunnels, and leaving."""

from collections.abc import Iterable
from typing import Annotated, Self

from wyrmtable.engine import Answer, Caption, Choice, about, cite, counted
from wyrmtable.games.cabour.actions.turns import (
    Deed,
    HeroAction,
    RolledDeed,
    is_stranded,
    noise_price,
    odds_of,
    turn_of,
)
from wyrmtable.games.cabour.autopilot.scouting import best_move, steps_to_dragon
from wyrmtable.games.cabour.narration import cue, stat_check
from wyrmtable.games.cabour.rules import board, flow, lair, routes
from wyrmtable.games.cabour.rules.edges import has_edges
from wyrmtable.games.cabour.rules.geometry import SquareName
from wyrmtable.games.cabour.rules.harm import drop, free_square, surface
from wyrmtable.games.cabour.rules.heroes import (
    dragons_body,
    first_floor,
    occupied,
    open_leaps,
    open_routes,
    stand,
    step_into,
    walk,
    walk_of,
)
from wyrmtable.games.cabour.rules.mechanics import AMBUSH_TN, LURKING_TN, Stat, check_odds, floor_odds
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, Exit, HeroTurn, Look, Play, mapless
from wyrmtable.games.cabour.voice import line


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


def _entrances_at_hand(look: Look, hero: Hero) -> set[int]:
    known = {entrance.square for entrance in look.state.entrances if entrance.revealed}
    return (
        known
        if mapless(look)
        else known.intersection(board.at_hand(look.state.grid, look.state.board, hero.square))
    )


def _ways_in(look: Look, hero: Hero) -> set[int]:
    entrances = _entrances_at_hand(look, hero)
    return entrances if mapless(look) else entrances - dragons_body(look.state)


class EnterTunnel(Deed):
    """Go down a known entrance beside you."""

    ID = "enter_tunnel"
    LABEL = "Enter the tunnel"

    @classmethod
    def why_unable(cls, look: Look, hero: Hero) -> str | None:
        if _entrances_at_hand(look, hero):
            return None
        return "There is no known entrance beside you, on your level."

    def objection(self, look: Look, hero: Hero) -> str | None:
        return None if _ways_in(look, hero) else f"{look.state.dragon.title} is standing on the entrance."

    def describe(self, look: Look, hero: Hero) -> Caption:
        fight = look.state
        if fight.fighting:
            gain = f"Safe below. WIS to come up {'hidden ' if has_edges(look) else ''}at any entrance"
            return Caption(hint=gain, price=tunnel_risk(look), odds=odds_of(look, hero, "wisdom"))
        # The roll is made next round, when the TN has risen, or an ambush has reset it.
        tn = fight.clock.tn + 1 if fight.clock.tn + 1 < AMBUSH_TN else LURKING_TN
        return Caption(
            hint=f"{lair_chance(look)}. WIS next turn, if the TN is {tn}",
            price=tunnel_risk(look),
            odds=check_odds(hero.wisdom, tn),
        )

    def do(self, play: Play, hero: Hero) -> None:
        way_in = min(_ways_in(play, hero))
        hero.square, hero.underground, hero.prone = way_in, True, False
        play.tell(f"{hero.name} goes down into the dark.", cue=cue(play, "move", hero.id, [way_in]))


def lair_chance(look: Look) -> str:
    hidden = len(lair.hidden_entrances(look.state))
    return "The last unknown way is its lair" if hidden == 1 else f"1 unknown way in {hidden} is its lair"


def tunnel_risk(look: Look) -> str:
    lurking = look.state.phase == "lurking"
    return f"On a miss, {f'{look.state.dragon.name} ambushes you' if lurking else 'you are lost for a round'}"


class FindWay(RolledDeed):
    """In the tunnels, roll WIS to find a way out."""

    ID = "find_way"
    LABEL = "Find a way out"
    CONSULTS_SECRET = True
    UNDERGROUND = True

    @classmethod
    def why_unable(cls, look: Look, hero: Hero) -> str | None:
        return None if hero.underground else "You are not in the tunnels."

    def describe(self, look: Look, hero: Hero) -> Caption:
        return Caption(
            price=tunnel_risk(look),
            odds=odds_of(look, hero, "wisdom"),
            likely=True,
        )

    def do(self, play: Play, hero: Hero) -> None:
        fight, turn = play.state, turn_of(play)
        turn.moved = True
        hit, _, sums = stat_check(play, play.chance, hero, "wisdom", "Find the way", self.result)
        if hit:
            play.tell(f"{hero.name} feels fresh air.", "roll", sums=sums)
            fight.ask(Exit(hero.id))
        elif fight.phase != "lurking":
            play.tell(line(play, "lost", hero), "roll", sums=sums)
        else:
            play.tell(f"{hero.name} takes a wrong turn, and the wall is warm.", "roll", sums=sums)
            lair.ambush_below(play, hero)
            # The ambush resets the TN, so this turn's noise is not added to it.
            turn.noise = "quiet"


class Emerge(Answer[Encounter, Exit]):
    """Come out at a known entrance, or at a random `unknown` one."""

    ID = "emerge"
    LABEL = "Come out"
    ANSWERS = Exit
    CONSULTS_SECRET = True

    at: SquareName

    @classmethod
    def exits(cls, fight: Encounter) -> list[str]:
        known = sorted(entrance.square for entrance in fight.entrances if entrance.revealed)
        return [*fight.grid.names_of(known), *(["unknown"] if lair.hidden_entrances(fight) else [])]

    @classmethod
    def nearest(cls, look: Look, hero: Hero) -> str:
        """The known way out with the shortest walk to the dragon, once it is in the open."""
        fight, steps = look.state, steps_to_dragon(look, hero)
        known = sorted(entrance.square for entrance in fight.entrances if entrance.revealed)
        return fight.grid.name_of(min(known, key=steps.__getitem__, default=hero.square))

    @classmethod
    def answers(cls, look: Look, question: Exit) -> Iterable[Self]:
        exits = cls.exits(look.state)
        if mapless(look):
            exits = exits[:1] + [way_out for way_out in exits[1:] if way_out == "unknown"]
        return [cls(way_out, **cite(question)) for way_out in exits]

    def permits(self, look: Look) -> bool:
        return look.plays(self.asked(look).hero)

    def guard(self, look: Look) -> str | None:
        return None if self.at in self.exits(look.state) else "No tunnel that you know of comes out there."

    def caption(self, look: Look) -> Caption:
        fight = look.state
        if self.at == "unknown":
            hint = "" if fight.fighting else lair_chance(look)
            return Caption(label="Try an unknown way", hint=hint, likely=not fight.fighting or mapless(look))
        if mapless(look):
            return Caption(label="Come out at a known entrance", likely=True)
        caption = Caption(label=f"Come out at {self.at}")
        if fight.fighting:
            gap = fight.gap(fight.grid.named(self.at))
            caption.hint = f"{counted(gap, 'square')} from {fight.dragon.name}"
            caption.likely = self.at == self.nearest(look, fight.hero(self.asked(look).hero))
        return caption

    def apply(self, play: Play) -> None:
        fight, way_out = play.state, self.asked(play)
        fight.drop(way_out)
        hero = fight.hero(way_out.hero)
        if self.at == "unknown":
            lair.reveal(play, play.house.pick(lair.hidden_entrances(fight)), hero)
        else:
            surface(play, hero, fight.grid.named(self.at))
        hero.hiding = hero.hiding or has_edges(play)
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
