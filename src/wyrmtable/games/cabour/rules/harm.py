"""What the board and the dragon do to heroes: wounds, falls, fire and the saves against them."""

from collections.abc import Collection, Iterable
from itertools import chain

from wyrmtable.chance import Chance
from wyrmtable.engine import counted, signed
from wyrmtable.games.cabour.narration import Verdict, amount, at, cue, is_companion, stat_check, tell_hp
from wyrmtable.games.cabour.rules import board, mechanics
from wyrmtable.games.cabour.rules.edges import has_edges
from wyrmtable.games.cabour.rules.mechanics import HARDER, STATS, Stat, short
from wyrmtable.games.cabour.sheet import LOWEST_STAT, Hero
from wyrmtable.games.cabour.state import DRAGON, Encounter, Fire, HeroTurn, Play, Save, is_brisk
from wyrmtable.games.cabour.voice import line

THROWN_OUT = "is thrown back out"
SAVE_STATS: dict[str, Stat] = {"breath": "dexterity", "fall": "dexterity", "wings": "strength"}


def wound(play: Play, hero: Hero, damage: int, *, lethal: bool = True) -> None:
    if hero.status != "up":
        return
    before, hero.hp = hero.hp, max(0 if lethal else min(1, hero.hp), hero.hp - damage)
    tell_hp(play, hero, before)
    if hero.hp == 0:
        go_down(play, hero)


def go_down(play: Play, hero: Hero) -> None:
    if hero.underground:
        surface(play, hero, hero.square, THROWN_OUT)
    hero.status, hero.hiding, hero.readied, hero.fleeing, hero.dealt = "down", False, False, False, 0
    if play.room.solo and is_brisk(play) and play.state.phase == "flying" and not play.state.dragon.hp:
        # The last scene has begun, and says in its own words what became of each.
        play.tell(f"{hero.name} is down.", "rule", routine=True)
    else:
        play.tell(f"{hero.name} is down.", effect="fall")


def free_square(fight: Encounter, wanted: int, newcomer: Hero | None = None) -> int:
    """The square itself, or a free one on the same level, or else the nearest free ground."""
    taken = {hero.square for hero in fight.heroes if hero.on_board and hero is not newcomer}
    grounded = fight.dragon.square is not None and not fight.airborne

    def is_free(square: int) -> bool:
        return square not in taken and not (grounded and fight.gap(square) == 0)

    if is_free(wanted):
        return wanted
    terrain = fight.board
    tower = board.piece_at(fight.grid, terrain, wanted) if terrain[wanted] == "T" else []
    level = [
        s for s in (*board.at_hand(fight.grid, terrain, wanted), *tower) if board.is_level(terrain, wanted, s)
    ]
    ground = (square for square in fight.grid.within(wanted, 4) if terrain[square] not in "~T")
    return next(filter(is_free, chain(level, ground)), wanted)


def surface(play: Play, hero: Hero, square: int, verb: str = "comes up") -> None:
    hero.square, hero.underground = free_square(play.state, square, hero), False
    play.tell(f"{hero.name} {verb}{at(play, hero.square)}.", cue=cue(play, "move", hero.id, [hero.square]))


def break_floor(fight: Encounter, square: int) -> list[Hero]:
    """Gives those who were on it."""
    fight.wreck([square], "~" if fight.board[square] == "=" else "o")
    return [h for h in fight.heroes if h.on_board and h.square == square and h.id != fight.dragon.carrying]


def drop(play: Play, hero: Hero, square: int, text: str, *, lethal: bool = False) -> None:
    """Starts a fall, which the hero's save finishes."""
    fight = play.state
    if fight.dragon.carrying == hero.id:
        fight.dragon.carrying = None
    hero.square, hero.hiding, hero.readied = free_square(fight, square, hero), False, False
    play.tell(text, cue=cue(play, "fall", hero.id, [hero.square]), effect="fall")
    if isinstance(fight.turn, HeroTurn) and fight.turn.hero == hero.id:
        fight.turn.noise = "loud"
    if hero.status == "up":
        fight.ask(Save(hero.id, "fall", fight.clock.tn, lethal=lethal or fight.rulings.lethal_falls))


def roll_fire(play: Play, turn: HeroTurn) -> int:
    """Lingering fire burns once a turn."""
    if turn.burned:
        return 0
    turn.burned = True
    return play.house.die(play.state.rulings.fire_die)


def scorch(play: Play, hero: Hero, damage: int) -> None:
    if damage:
        sums = amount(play.house, "Fire", 1, damage)
        aside = damage < hero.hp and is_companion(play, hero)
        play.tell(f"Lingering fire burns {hero.name}.", "roll", sums=sums, routine=aside)
        wound(play, hero, damage)


def engulf(
    play: Play,
    chance: Chance,
    squares: Collection[int],
    victims: Iterable[tuple[Hero, bool]],
    target: int,
    text: str,
    *,
    lingers: bool = True,
) -> None:
    """The breath. Each victim comes with whether they are in full cover."""
    fight = play.state
    if fight.relic.waiting and fight.relic.power == "ward":
        fight.relic.waiting = False
        play.tell(
            f"{fight.dragon.title} breathes, and the relic drinks the fire to the last spark.",
            effect="treasure",
        )
        return
    dice = fight.might.breath_dice
    damage, rounds = mechanics.breath(chance.named(f"{fight.dragon.title}’s fire"), dice)
    play.tell(
        text,
        "roll",
        sums=amount(chance, "Fire", dice, damage),
        cue=cue(play, "breath", DRAGON, squares),
        effect="flame",
    )
    if rounds and lingers:
        fight.fires.append(Fire(tuple(squares), fight.clock.round + rounds))
        play.tell(f"The ground will burn for {counted(rounds, 'more round')}.", "rule", routine=True)
    for hero, cover in victims:
        easier = HARDER["easy"] if cover and has_edges(play) else 0
        fight.ask(Save(hero.id, "breath", target + easier, damage, cover))


def roll_save(play: Play, chance: Chance, save: Save, verdict: Verdict = "roll") -> None:
    fight = play.state
    fight.drop(save)
    hero = fight.hero(save.hero)
    if hero.status != "up":
        return
    label = {"breath": "Evade", "fall": "Land", "wings": "Stand firm"}[save.against]
    saved, _, sums = stat_check(play, chance, hero, SAVE_STATS[save.against], label, verdict, save.target)
    if save.against == "wings":
        hero.prone = hero.prone or not saved
        play.tell(f"{hero.name} {'stands firm' if saved else 'is knocked down'}.", "roll", sums=sums)
    elif save.against == "fall":
        damage = mechanics.fall(chance.named(f"{hero.name}: damage from the fall"))
        sums += amount(chance, "Fall", 2, damage, hero.id)
        play.tell(f"{hero.name} {'rolls with it, for half' if saved else 'lands badly'}.", "roll", sums=sums)
        wound(play, hero, mechanics.halved(damage, saved), lethal=save.lethal)
    elif saved:
        play.tell(line(play, "ducked", hero), "roll", sums=sums, routine=is_companion(play, hero))
    else:
        face = chance.named(f"{hero.name}: which stat the fire takes").die(len(STATS))
        stat = STATS[face - 1]
        sums += amount(chance, f"Stat lost: {short(stat)}", 1, face, hero.id)
        play.tell(
            line(play, "burnt", hero) + (" Cover halves the harm." if save.cover else ""),
            "roll",
            sums=sums,
            effect="hurt",
        )
        before = hero.stat(stat)
        setattr(hero, stat, max(LOWEST_STAT, before - 1))
        hero.lost.append(stat)
        play.tell(
            f"{hero.name}: {short(stat)} {signed(before)} → {signed(hero.stat(stat))}.",
            "rule",
            routine=is_companion(play, hero),
        )
        wound(play, hero, mechanics.halved(save.damage, save.cover))
    if hero.underground:
        surface(play, hero, hero.square, THROWN_OUT)
