"""The hazards that a referee can inflict at will."""

from wyrmtable.engine import listed
from wyrmtable.games.cabour.narration import amount
from wyrmtable.games.cabour.rules import board
from wyrmtable.games.cabour.rules.harm import break_floor, drop, wound
from wyrmtable.games.cabour.rules.heroes import floor_die, roll_floor
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Play, Save


def fall(play: Play, victims: list[Hero]) -> None:
    fight = play.state
    for hero in victims:
        below = (
            hero.square
            if hero.id == fight.dragon.carrying
            else board.foot_of(fight.grid, fight.board, hero.square)
        )
        drop(play, hero, below, f"{hero.name} falls.")


def weak_floor(play: Play, victims: list[Hero]) -> None:
    """The same d4 as a hurried move, even for a floor that is not on the map."""
    fight = play.state
    for hero in victims:
        breaks = roll_floor(play, hero)
        fate = "gives way" if breaks else "holds"
        play.tell(f"The floor {fate} under {hero.name}.", "roll", sums=floor_die(play))
        if breaks:
            fallers = break_floor(fight, hero.square) if fight.board[hero.square] in board.FLOORS else [hero]
            for faller in fallers:
                drop(play, faller, faller.square, f"{faller.name} falls.")


def fire(play: Play, victims: list[Hero]) -> None:
    damage = play.chance.named("Lingering fire").total(1, play.state.rulings.fire_die)
    _hurt(play, victims, "The fire takes hold of", 1, damage)


def wings(play: Play, victims: list[Hero]) -> None:
    for hero in victims:
        play.state.ask(Save(hero.id, "wings", play.state.clock.tn))


def crush(play: Play, victims: list[Hero]) -> None:
    dice = play.state.rulings.crush_dice
    damage = play.chance.named(f"{play.state.dragon.title}’s weight").total(dice, 8)
    _hurt(play, victims, f"{play.state.dragon.title}’s weight comes down on", dice, damage)


def _hurt(play: Play, victims: list[Hero], what: str, dice: int, damage: int) -> None:
    names = listed(hero.name for hero in victims)
    play.tell(f"{what} {names}.", "roll", sums=amount(play.chance, "Damage", dice, damage))
    for hero in victims:
        wound(play, hero, damage)


INFLICT = {"fall": fall, "floor": weak_floor, "fire": fire, "wings": wings, "crush": crush}
