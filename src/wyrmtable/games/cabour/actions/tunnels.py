"""Going down into the tunnels, finding the way, and coming out."""

from collections.abc import Iterable
from typing import Self

from wyrmtable.engine import Answer, Caption, cite, counted
from wyrmtable.games.cabour.actions.turns import (
    Deed,
    RolledDeed,
    odds_of,
    turn_of,
)
from wyrmtable.games.cabour.autopilot.scouting import steps_to_dragon
from wyrmtable.games.cabour.narration import cue, stat_check
from wyrmtable.games.cabour.rules import board, lair
from wyrmtable.games.cabour.rules.edges import has_edges
from wyrmtable.games.cabour.rules.geometry import SquareName
from wyrmtable.games.cabour.rules.harm import surface
from wyrmtable.games.cabour.rules.heroes import (
    dragons_body,
    step_into,
)
from wyrmtable.games.cabour.rules.mechanics import AMBUSH_TN, LURKING_TN, check_odds
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, Exit, Look, Play, mapless
from wyrmtable.games.cabour.voice import line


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
