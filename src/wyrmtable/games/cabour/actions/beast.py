"""The dragon's turn, for a referee who runs it by hand."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import Action, Caption, Choice, Id, Words, about, counted, listed
from wyrmtable.games.cabour.actions.turns import OwnResult, why_not_verdict
from wyrmtable.games.cabour.autopilot import instinct
from wyrmtable.games.cabour.rules import board, cone, dragon, lair
from wyrmtable.games.cabour.rules.board import BREAKABLE
from wyrmtable.games.cabour.rules.edges import defence_of
from wyrmtable.games.cabour.rules.geometry import SquareName
from wyrmtable.games.cabour.rules.mechanics import Attack, check_odds
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import DRAGON, DragonTurn, Encounter, Look, Play, mapless

Direction = Annotated[int, Meta(ge=0, le=15), about("Aim", "Sixteenths of a turn, clockwise from east.")]
Victims = Annotated[list[Id] | None, about("Who is caught")]
Covered = Annotated[list[Id] | None, about("Who has full cover")]


def hero_choices(fight: Encounter) -> list[Choice]:
    return [Choice(hero.id, hero.name) for hero in fight.heroes if hero.exposed]


def why_not_victims(look: Look, victims: Iterable[str] | None) -> str | None:
    safe = [hero.name for hero in map(look.state.hero, victims or ()) if not hero.exposed]
    return f"{listed(safe)} cannot be hit now." if safe else None


def as_ruled(
    fight: Encounter, caught: list[tuple[Hero, bool]], victims: list[str] | None, covered: list[str] | None
) -> list[tuple[Hero, bool]]:
    """Those in the template, unless the referee says otherwise."""
    cover = {hero.id: has_cover for hero, has_cover in caught}
    hit = cover if victims is None else dict.fromkeys(victims, False)
    return [(fight.hero(who), cover.get(who, False) if covered is None else who in covered) for who in hit]


def _turn(look: Look) -> DragonTurn:
    assert isinstance(look.state.turn, DragonTurn)
    return look.state.turn


class DragonAction(Action[Encounter], kw_only=True):
    """Something that it does on its turn. There is one dragon, so no argument names it."""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if not isinstance(look.state.turn, DragonTurn):
            return f"It is not {look.state.dragon.name}’s turn."
        return "Something must be settled first." if look.state.questions else None

    @classmethod
    def options(cls, look: Look) -> Iterable[Self]:
        return (cls(),)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return cls.options(look) if look.plays(DRAGON) else ()

    def permits(self, look: Look) -> bool:
        return look.plays(DRAGON)


class DragonActs(DragonAction):
    """Play the rest of the dragon's turn by its order of targets."""

    ID = "dragon_acts"
    LABEL = "Let the dragon act"

    def caption(self, look: Look) -> Caption:
        return Caption(
            label=f"Let {look.state.dragon.name} act",
            hint="It moves, attacks and wrecks by its own order of targets",
            likely=True,
        )

    def apply(self, play: Play) -> None:
        _turn(play).by_instinct = True


class DragonMove(DragonAction):
    """Move the dragon, naming the top left square of its token."""

    ID = "dragon_move"
    LABEL = "Move the dragon"
    ASKS = ("to",)

    to: SquareName

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return super().why_unavailable(look) or ("It has moved this turn." if _turn(look).moved else None)

    @classmethod
    def options(cls, look: Look) -> Iterable[Self]:
        return [] if mapless(look) else [cls(look.state.grid.name_of(instinct.best_stand(look.state)[1]))]

    def guard(self, look: Look) -> str | None:
        return (
            None
            if look.state.grid.named(self.to) in dragon.destinations(look.state)
            else "It cannot get there this turn."
        )

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"Move {look.state.dragon.name}")

    def apply(self, play: Play) -> None:
        dragon.move(play, _turn(play), play.state.grid.named(self.to))


class DragonStrike(DragonAction):
    """Attack a hero within its reach with the bite, the claws or the tail."""

    ID = "dragon_strike"
    LABEL = "Strike"

    attack: Attack
    hero: Id
    result: OwnResult = "roll"

    @classmethod
    def options(cls, look: Look) -> Iterable[Self]:
        return [
            cls(attack, hero.id)
            for attack in _turn(look).attacks
            for hero in instinct.prey(look.state)
            if not dragon.why_not_strike(look, attack, hero)
        ]

    def guard(self, look: Look) -> str | None:
        if self.attack not in _turn(look).attacks:
            return "That attack is spent for this turn."
        hero = look.state.hero(self.hero)
        return dragon.why_not_strike(look, self.attack, hero) or why_not_verdict(look, self.result)

    def caption(self, look: Look) -> Caption:
        fight, hero = look.state, look.state.hero(self.hero)
        grabs = fight.airborne and not fight.dragon.carrying
        also = {"tail": ", and knocks down", "claws": ", and carries off" if grabs else ""}.get(
            self.attack, ""
        )
        return Caption(
            label=f"{self.attack.title()}: {hero.name}",
            hint=f"d{fight.rulings.die_of(self.attack)}{also}",
            odds=check_odds(fight.rulings.dragon_attack, defence_of(look, hero)),
        )

    def apply(self, play: Play) -> None:
        dragon.strike(play, play.chance, _turn(play), self.attack, play.state.hero(self.hero), self.result)


class Foreshadow(DragonAction):
    """Give warning of the breath for the next round, or hold it a round longer. It is free."""

    ID = "foreshadow"
    LABEL = "Warn of the breath"

    words: Words = ""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        fight = look.state
        warned = fight.dragon.warned_in == fight.clock.round
        return super().why_unavailable(look) or ("It has given warning already." if warned else None)

    def caption(self, look: Look) -> Caption:
        if look.state.warned:
            return Caption(label="Hold the breath", hint="Free. It can breathe next round instead")
        return Caption(hint="Free. It can breathe next round")

    def apply(self, play: Play) -> None:
        if self.words.strip():
            play.tell(self.words.strip())
        dragon.foreshadow(play)


class Breathe(DragonAction):
    """Breathe fire in place of the other attacks. `victims` and `covered` overrule the template."""

    ID = "breathe"
    LABEL = "Breathe fire"
    ASKS = ("direction", "victims", "covered")

    direction: Direction = 0
    victims: Victims = None
    covered: Covered = None

    @classmethod
    def options(cls, look: Look) -> Iterable[Self]:
        assert look.state.dragon.square is not None
        direction = instinct.best_aim(look.state, [look.state.dragon.square], 2)[2]
        return [cls(direction, [] if mapless(look) else None)]

    def guard(self, look: Look) -> str | None:
        return dragon.why_not_breathe(look.state, _turn(look)) or why_not_victims(look, self.victims)

    def caption(self, look: Look) -> Caption:
        who = hero_choices(look.state)
        return Caption(
            hint=f"{look.state.might.breath_dice}d6 and −1 to a stat, unless they evade",
            choices={"victims": who, "covered": who},
        )

    def apply(self, play: Play) -> None:
        fight, source = play.state, play.state.dragon.square
        assert source is not None
        victims = as_ruled(fight, lair.caught(fight, source, 2, self.direction), self.victims, self.covered)
        dragon.breathe(
            play,
            play.chance,
            _turn(play),
            () if mapless(play) else cone.flames(fight.grid, source, 2, self.direction),
            victims,
        )


class Release(DragonAction):
    """Drop whoever it carries, or throw them to a square within its reach."""

    ID = "release"
    LABEL = "Drop or throw"
    CONSULTS_SECRET = True
    ASKS = ("to",)

    to: SquareName

    @classmethod
    def options(cls, look: Look) -> Iterable[Self]:
        beast = look.state.dragon
        return (
            [cls(look.state.grid.name_of(beast.square))]
            if beast.carrying and beast.square is not None
            else []
        )

    def guard(self, look: Look) -> str | None:
        reach = look.state.rulings.dragon_reach
        too_far = look.state.gap(look.state.grid.named(self.to)) > reach
        return dragon.why_not_release(look.state) or (
            f"It can throw {counted(reach, 'square')} at most." if too_far else None
        )

    def caption(self, look: Look) -> Caption:
        return Caption(
            label=f"Drop or throw {look.state.hero(look.state.dragon.carrying or '').name}",
            hint="A fall of 2d6",
        )

    def apply(self, play: Play) -> None:
        dragon.release(play, play.state.grid.named(self.to))


class Smash(DragonAction):
    """Destroy a tower, bridge, ruin or tree within its reach or its flames. Anyone on it falls."""

    ID = "smash"
    LABEL = "Destroy terrain"
    ASKS = ("square",)

    square: SquareName

    @classmethod
    def options(cls, look: Look) -> Iterable[Self]:
        pieces = [] if mapless(look) else dragon.smashable(look.state, _turn(look))
        return [cls(look.state.grid.name_of(square)) for square in pieces[:1]]

    def guard(self, look: Look) -> str | None:
        fight, square = look.state, look.state.grid.named(self.square)
        if mapless(look) or fight.board[square] not in BREAKABLE:
            return "There is nothing there to destroy."
        if set(board.piece_at(fight.grid, fight.board, square)).isdisjoint(
            dragon.smashable(fight, _turn(look))
        ):
            return "That is beyond its reach and its flames."
        return None

    def apply(self, play: Play) -> None:
        dragon.smash(play, _turn(play), play.state.grid.named(self.square))


class EndDragonTurn(DragonAction):
    """End the dragon's turn. If it has destroyed nothing yet, the likeliest piece goes now."""

    ID = "end_dragon_turn"
    LABEL = "End the dragon’s turn"

    def _owed(self, look: Look) -> int | None:
        turn = _turn(look)
        if mapless(look) or turn.smashed:
            return None
        return next(iter(dragon.smashable(look.state, turn)), None)

    def caption(self, look: Look) -> Caption:
        label = f"End {look.state.dragon.name}’s turn"
        if mapless(look):
            return Caption(label=label, hint="Destroy a piece of terrain on your board")
        if (square := self._owed(look)) is None:
            return Caption(label=label)
        piece = board.piece_name(look.state.board, square)
        return Caption(label=label, hint=f"Destroys the {piece} at {look.state.grid.name_of(square)}")

    def apply(self, play: Play) -> None:
        if (square := self._owed(play)) is not None:
            dragon.smash(play, _turn(play), square)
        play.state.turn = None
