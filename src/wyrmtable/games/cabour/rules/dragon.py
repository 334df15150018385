"""The dragon in the open: what it does, and what wounds do to it."""

from wyrmtable.chance import Chance
from wyrmtable.engine import REFEREE_ONLY, Term, listed
from wyrmtable.games.cabour.narration import (
    Verdict,
    amount,
    cue,
    is_companion,
    roll_against,
    stat_check,
    tell_dragon_move,
    tell_strike,
)
from wyrmtable.games.cabour.rules import board, mechanics
from wyrmtable.games.cabour.rules.board import BREAKABLE
from wyrmtable.games.cabour.rules.edges import defence_of, edge_of, has_edges
from wyrmtable.games.cabour.rules.harm import drop, engulf, wound
from wyrmtable.games.cabour.rules.lair import room_for_dragon, wind_timer
from wyrmtable.games.cabour.rules.mechanics import (
    ATTACK_DICE,
    FIGHTING_TN,
    WEAPONS,
    Attack,
)
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import DRAGON, DragonTurn, Encounter, Ending, Look, Play, Save, mapless
from wyrmtable.games.cabour.voice import line

SWOOP_RANGE = 2
_BREAKABLE = frozenset(BREAKABLE)
_CONDITIONS = ("Barely alive", "Badly wounded", "Bloodied", "Scratched", "Unhurt")


def condition(fight: Encounter) -> str:
    """All that players are told of its HP."""
    dragon = fight.dragon
    return _CONDITIONS[min(4, 4 * dragon.hp // dragon.max_hp)] if dragon.hp else "Fallen"


def in_reach(look: Look, hero: Hero) -> bool:
    return hero.exposed and (mapless(look) or look.state.gap(hero.square) <= look.state.rulings.dragon_reach)


def why_not_strike(look: Look, attack: Attack, hero: Hero) -> str | None:
    if not in_reach(look, hero):
        return f"{hero.name} is out of its reach."
    held = look.state.dragon.carrying == hero.id
    return f"Its tail cannot reach {hero.name} in its own claws." if held and attack == "tail" else None


def destinations(fight: Encounter) -> list[int]:
    """It goes over or through anything, but on foot it stops short of trampling anyone."""
    dragon = fight.dragon
    assert dragon.square is not None
    corners = fight.grid.corners_within(dragon.square, 0 if fight.pinned else dragon.speed)
    if fight.airborne:
        return list(corners)
    blocked = set().union(
        *[fight.grid.corners_reaching(hero.square, 0) for hero in fight.heroes if hero.on_board]
    )
    blocked.discard(dragon.square)
    return [corner for corner in corners if corner not in blocked]


def move(play: Play, turn: DragonTurn, corner: int) -> None:
    fight, dragon = play.state, play.state.dragon
    turn.moved = True
    if corner != dragon.square:
        turn.came_from, dragon.square = dragon.square, corner
        if dragon.carrying:
            fight.hero(dragon.carrying).square = corner
        tell_dragon_move(play, corner)


def strike(
    play: Play, chance: Chance, turn: DragonTurn, attack: Attack, hero: Hero, verdict: Verdict = "roll"
) -> None:
    fight = play.state
    most = 1 if turn.extra and fight.rulings.one_extra_attack else fight.might.attacks
    left = [other for other in turn.attacks if other != attack]
    turn.attacks = left if len(ATTACK_DICE) - len(left) < most else []
    if fight.airborne:
        for waiting in fight.heroes:
            near = mapless(play) or fight.grid.distance(waiting.square, hero.square) <= SWOOP_RANGE
            if waiting.readied and waiting.exposed and near and fight.dragon.hp:
                waiting.readied = False
                attack_dragon(play, play.house, waiting)
        if not fight.dragon.hp:
            return
    bonus = Term("Dragon", fight.rulings.dragon_attack)
    chance = chance.named(f"{fight.dragon.title}’s {attack} against {hero.name}")
    hit, _, sums = roll_against(
        play, chance, attack.title(), bonus, defence_of(play, hero), "Defence", verdict
    )
    damage = chance.named("damage").die(fight.rulings.die_of(attack)) if hit else 0
    tell_strike(play, chance, attack, hero, sums, damage)
    if not hit:
        return
    wound(play, hero, damage)
    if attack == "tail":
        hero.prone = True
    elif attack == "claws" and fight.airborne and not fight.dragon.carrying:
        _seize(play, hero)


def _seize(play: Play, hero: Hero) -> None:
    dragon = play.state.dragon
    assert dragon.square is not None
    dragon.carrying, dragon.seized_in = hero.id, play.state.clock.round
    hero.square, hero.prone, hero.hiding = dragon.square, False, False
    play.tell(
        line(play, "seized", hero),
        cue=cue(play, "move", hero.id, [hero.square]),
    )


def why_not_release(fight: Encounter) -> str | None:
    if not fight.dragon.carrying:
        return "It is carrying nobody."
    return "It can let go from the next round." if fight.dragon.seized_in == fight.clock.round else None


def release(play: Play, square: int) -> None:
    fight = play.state
    hero = fight.hero(fight.dragon.carrying or "")
    drop(play, hero, square, line(play, "dropped", hero), lethal=True)


def foreshadow(play: Play) -> None:
    fight = play.state
    glow = f"{fight.dragon.title} still has its breath drawn." if fight.warned else line(play, "warning")
    fight.dragon.warned_in = fight.clock.round
    fight.dragon.unwarned = [hero.id for hero in fight.heroes if hero.status == "up"]
    play.tell(f"{glow} Fire is coming!")


def why_not_breathe(fight: Encounter, turn: DragonTurn) -> str | None:
    dragon = fight.dragon
    if len(turn.attacks) < len(ATTACK_DICE):
        return "The breath takes the place of all its attacks."
    if not fight.warned:
        return "It must give warning a round ahead."
    # By its own turn in a round, every hero who could act has done so.
    unready = turn.extra and any(hero.id in dragon.unwarned for hero in fight.heroes if hero.status == "up")
    if dragon.warned_in == fight.clock.round or unready:
        return "It must wait for a later round, when every hero has had a turn."
    return None


def breathe(
    play: Play, chance: Chance, turn: DragonTurn, squares: tuple[int, ...], victims: list[tuple[Hero, bool]]
) -> None:
    fight = play.state
    turn.attacks, turn.flames = [], squares
    fight.dragon.warned_in, fight.dragon.breathed_in = None, fight.clock.round
    engulf(play, chance, squares, victims, fight.clock.tn, line(play, "breath"))


def can_wreck_from(fight: Encounter, corner: int) -> bool:
    in_reach = fight.grid.reader_around_dragon(corner, fight.rulings.dragon_reach)
    return not _BREAKABLE.isdisjoint(in_reach(fight.board))


def smashable(fight: Encounter, turn: DragonTurn) -> list[int]:
    """What this turn has brought within its reach or its flames.

    First comes whatever holds up or hides a hero in reach, and then what is nearest.
    """
    corner, terrain, reach = fight.dragon.square, fight.board, fight.rulings.dragon_reach
    assert corner is not None
    reached = fight.grid.around_dragon(corner, reach).union(turn.flames)
    if turn.came_from is not None:
        reached |= fight.grid.around_dragon(turn.came_from, reach)
    gaps = fight.grid.distances_from_dragon(corner)
    sheltering: set[int] = set()
    for hero in fight.heroes:
        if hero.exposed and gaps[hero.square] <= reach and hero.id != fight.dragon.carrying:
            sheltering.update(fight.grid.within(hero.square, 1 if hero.hiding else 0))
    pieces = [square for square in reached if terrain[square] in BREAKABLE]
    return sorted(pieces, key=lambda square: (square not in sheltering, gaps[square], square))


def smash(play: Play, turn: DragonTurn, square: int) -> None:
    fight = play.state
    turn.smashed = True
    before, piece = fight.board, board.piece_at(fight.grid, fight.board, square)
    fight.wreck(piece, "~" if before[square] == "=" else "x")
    what = board.piece_name(before, square)
    play.tell(
        line(play, "wrecked", thing=f"the {what} at {fight.grid.name_of(square)}"),
        cue=cue(play, "smash", DRAGON, piece),
        routine=before[square] in "tr",
    )
    for hero in fight.heroes:
        if hero.on_board and hero.id != fight.dragon.carrying:
            hero.hiding = hero.hiding and (
                board.beside_shelter(fight.grid, fight.board, hero.square)
                or _is_in_a_tunnel_mouth(play, hero)
            )
            if hero.square in piece and before[hero.square] in board.FLOORS:
                drop(play, hero, hero.square, f"{hero.name} falls with it.")


def _is_in_a_tunnel_mouth(look: Look, hero: Hero) -> bool:
    return has_edges(look) and any(one.revealed and one.square == hero.square for one in look.state.entrances)


def vantages(fight: Encounter, hero: Hero) -> frozenset[int]:
    """The squares from which a hero's weapon reaches it."""
    corner, reach = fight.dragon.square, WEAPONS[hero.weapon].reach
    assert corner is not None
    if reach == 1 and fight.airborne:
        return frozenset([s for s in fight.grid.around_dragon(corner, SWOOP_RANGE) if fight.board[s] == "T"])
    squares = fight.grid.around_dragon(corner, reach)
    if reach == 1 and all(fight.board[square] != "~" for square in fight.grid.around_dragon(corner, 0)):
        return frozenset([square for square in squares if fight.board[square] != "~"])
    return squares


def why_not_attack(look: Look, hero: Hero, square: int) -> str | None:
    fight = look.state
    if not fight.fighting:
        return f"{fight.dragon.title} has not been found."
    if fight.dragon.carrying == hero.id or mapless(look) or square in vantages(fight, hero):
        return None
    reach, gap = WEAPONS[hero.weapon].reach, fight.gap(square)
    if reach == 1 and fight.airborne:
        return "It is in the air. Climb a tower beside it, or ready a blow for its swoop."
    if gap <= reach:
        return "It is above you. Climb out of the chasm first."
    return f"It is {gap} squares away, and you reach {reach}."


def attack_dragon(play: Play, chance: Chance, hero: Hero, verdict: Verdict = "roll") -> None:
    fight, weapon = play.state, WEAPONS[hero.weapon]
    assert fight.dragon.square is not None
    edge = edge_of(play, hero, hero.square)
    label = f"Attack {listed(edge.reasons)}".strip()
    hit, face, sums = stat_check(
        play, chance, hero, weapon.stat, label, verdict, fight.clock.tn + edge.harder
    )
    blow = cue(play, "strike", hero.id, [fight.dragon.square])
    if not hit:
        aside = is_companion(play, hero)
        text = line(play, "glancing", hero)
        play.tell(text, "roll", sums=sums, cue=blow, effect=None if aside else "miss", routine=aside)
        return
    damage = mechanics.weapon_effort(chance.named(f"{hero.name}: damage"), weapon.die, face, edge.dice)
    sums += amount(chance, "Damage", edge.dice + 1 if face == 20 else edge.dice, damage, hero.id)
    if fight.relic.waiting and fight.relic.power == "bane":
        fight.relic.waiting = False
        extra = chance.named("The relic’s damage").total(2, 8)
        sums += amount(chance, "The relic", 2, extra, hero.id)
        damage += extra
    play.tell(line(play, "wounded", hero), "roll", sums=sums, cue=blow, effect="hit")
    hero.dealt += damage
    fight.dragon.struck_by = hero.id
    fight.dragon.hp = max(0, fight.dragon.hp - damage)
    play.tell(f"{fight.dragon.title} has {fight.dragon.hp} HP left.", "rule", audience=REFEREE_ONLY)


def take_off(play: Play) -> None:
    fight, dragon = play.state, play.state.dragon
    fight.phase, fight.furthest, fight.clock.tn = "flying", 3, FIGHTING_TN
    dragon.hp, dragon.speed, dragon.pinned_until = dragon.max_hp, fight.rulings.dragon_move, 0
    play.tell(f"{dragon.title} flies", "scene")
    play.tell(line(play, "flight"), effect="unveil")
    wind_timer(play)
    beat_wings(play)


def beat_wings(play: Play) -> None:
    fight = play.state
    if mapless(play):
        play.tell("Call for a save against its wings from anyone beneath it.", "rule", audience=REFEREE_ONLY)
        return
    for hero in fight.heroes:
        if hero.exposed and fight.gap(hero.square) <= 1:
            fight.ask(Save(hero.id, "wings", fight.clock.tn))


def come_down(play: Play, text: str) -> None:
    """From a crash or the relic. Whoever it carries falls."""
    fight, dragon = play.state, play.state.dragon
    assert dragon.square is not None
    dragon.square = room_for_dragon(fight, dragon.square)
    play.tell(text, cue=cue(play, "fall", DRAGON, [dragon.square]), effect="fall")
    if dragon.carrying:
        hero = fight.hero(dragon.carrying)
        drop(play, hero, hero.square, f"{hero.name} falls from its grip.", lethal=True)


def crash(play: Play) -> None:
    fight = play.state
    fight.turn, fight.steps = None, []
    fight.ask(Ending("victory"))
    play.tell(f"{fight.dragon.title} falls", "scene")
    for hero in fight.heroes:
        if hero.id == fight.dragon.struck_by:
            play.tell(line(play, "last_blow", hero))
    come_down(play, line(play, "crash"))
