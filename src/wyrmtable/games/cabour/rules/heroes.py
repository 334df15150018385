"""What heroes do on the board: walk, search and use the relic."""

from collections.abc import Mapping
from typing import Literal

from wyrmtable.chance import Chance
from wyrmtable.engine import Sum, meet
from wyrmtable.games.cabour.narration import amount, cue, is_companion, tell_hp, tell_walk
from wyrmtable.games.cabour.rules import board, lair, mechanics, routes
from wyrmtable.games.cabour.rules.board import FLOORS
from wyrmtable.games.cabour.rules.dragon import come_down
from wyrmtable.games.cabour.rules.edges import has_edges
from wyrmtable.games.cabour.rules.harm import break_floor, drop, free_square, roll_fire, scorch
from wyrmtable.games.cabour.rules.mechanics import (
    CAUTIOUS_MOVE,
    HERO_MOVE,
    NOISES,
    RELIC_EFFORT,
    Band,
    Noise,
)
from wyrmtable.games.cabour.rules.routes import Route, Walk
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Clue, Encounter, HeroTurn, Hint, Play, Power, capitalised, mapless
from wyrmtable.games.cabour.voice import line


def make_noise(turn: HeroTurn, noise: Noise) -> None:
    """A turn is as loud as the loudest thing in it."""
    if NOISES.index(noise) > NOISES.index(turn.noise):
        turn.noise = noise


def walk_of(fight: Encounter, hero: Hero, cautious: bool) -> Walk:
    """Reads no secret: a hidden entrance stops a move only once it is made."""
    body = dragons_body(fight)
    # Whoever the referee has put under it can crawl out.
    barred = frozenset() if hero.square in body else body
    return Walk(
        fight.grid, fight.board, hero.square, CAUTIOUS_MOVE if cautious else HERO_MOVE, fight.burning, barred
    )


def dragons_body(fight: Encounter) -> frozenset[int]:
    """The squares that it fills while it is on the ground."""
    corner = fight.dragon.square
    return frozenset() if corner is None or fight.airborne else fight.grid.around_dragon(corner, 0)


def occupied(fight: Encounter) -> frozenset[int]:
    carried = fight.dragon.carrying
    return dragons_body(fight).union(
        [hero.square for hero in fight.heroes if hero.on_board and hero.id != carried]
    )


def with_room(fight: Encounter, ways: Mapping[int, Route]) -> dict[int, Route]:
    """Those that end where nobody stands."""
    free = {**ways}
    for square in occupied(fight):
        free.pop(square, None)
    return free


def open_routes(fight: Encounter, hero: Hero, cautious: bool) -> dict[int, Route]:
    return with_room(fight, walk_of(fight, hero, cautious).routes())


def open_leaps(fight: Encounter, hero: Hero) -> list[int]:
    """A taken square will do if there is room beside it, at the same height."""
    landings = routes.leaps(fight.grid, fight.board, hero.square)
    return [s for s in landings if board.is_level(fight.board, s, free_square(fight, s, hero))]


def first_floor(fight: Encounter, path: tuple[int, ...]) -> int | None:
    return next((square for square in path if fight.board[square] in FLOORS), None)


def hurry_noise(hero: Hero) -> Noise:
    return "noisy" if hero.armour > 2 else "unsure"


def walk(play: Play, turn: HeroTurn, hero: Hero, path: tuple[int, ...], cautious: bool) -> None:
    fight, burning = play.state, play.state.burning
    turn.moved, hero.hiding = True, False
    make_noise(turn, "quiet" if cautious else hurry_noise(hero))
    floor = None if cautious else first_floor(fight, path)
    # Rolled for the whole plan, or being asked for a real d4 would tell that no entrance cuts it short.
    breaks = floor is not None and roll_floor(play, hero)
    sums = [] if floor is None else floor_die(play)
    walked: list[int] = []
    burn = 0
    for square in path:
        walked.append(square)
        if square in burning:
            burn += roll_fire(play, turn)
        if lair.survey(fight, square) or (breaks and square == floor) or burn >= hero.hp:
            break
    end = walked[-1]
    falls = breaks and end == floor
    hero.square = end if falls else free_square(fight, end, hero)
    tell_walk(play, hero, walked, cautious, sums if floor in walked else [])
    scorch(play, hero, burn)
    if falls:
        for faller in break_floor(fight, end):
            drop(play, faller, end, f"The floor gives way under {faller.name}.")
    for entrance in lair.survey(fight, end):
        lair.reveal(play, entrance)


def stand(play: Play, turn: HeroTurn, hero: Hero) -> None:
    turn.moved, hero.prone = True, False
    play.tell(f"{hero.name} gets up.", "rule", routine=True)


def step_into(play: Play, hero: Hero) -> None:
    """For a hero who has leapt or climbed out to a square on their own turn."""
    fight = play.state
    if isinstance(fight.turn, HeroTurn) and hero.square in fight.burning and not mapless(play):
        scorch(play, hero, roll_fire(play, fight.turn))


def find(play: Play, hero: Hero, quarry: Literal["dragon", "relic"], device: bool) -> None:
    """What a successful search turns up."""
    fight = play.state
    if mapless(play):
        fight.ask(Clue(hero.id, quarry, device))
    elif quarry == "relic" and hero.square == fight.relic.square:
        # Until the spot is known, being asked for this die would give it away.
        dig(play, play.chance if fight.relic.located else play.house, hero, device)
    else:
        goal = fight.relic.square if quarry == "relic" else fight.entrances[fight.lair].square
        band = mechanics.band(fight.grid.distance(hero.square, goal), fight.rulings.close, fight.rulings.near)
        hint(play, hero, quarry, band)
        if quarry == "relic" and band != "far" and has_edges(play) and not fight.relic.located:
            fight.relic.located = True
            play.tell(
                f"{hero.name} can tell just where the relic lies: {fight.grid.name_of(goal)}.",
                effect="unveil",
            )


def hint(play: Play, hero: Hero, quarry: Literal["dragon", "relic"], band: Band) -> None:
    fight = play.state
    fight.hints = [old for old in fight.hints if (old.quarry, old.square) != (quarry, hero.square)]
    fight.hints.append(Hint(quarry, hero.square, band, scale=(fight.rulings.close, fight.rulings.near)))
    name, aside = fight.quarry_name(quarry), is_companion(play, hero)
    if not aside:
        text = f"{capitalised(name)} is {band}."
    elif band == "close":
        text = f"{hero.name} signals: {name} is close."
    else:
        text = line(play, band, hero, name)
    play.tell(
        text,
        cue=cue(play, "found", hero.id, [hero.square]),
        routine=band == "far" and aside,
    )


def dig(play: Play, chance: Chance, hero: Hero, device: bool) -> None:
    relic = play.state.relic
    effort, known = mechanics.digging_effort(chance.named(f"{hero.name}: digging"), device), relic.located
    relic.located, relic.effort = True, min(RELIC_EFFORT, relic.effort + effort)
    text = (
        f"{'' if known else 'It is right here! '}{hero.name} digs: {relic.effort} of {RELIC_EFFORT} effort."
    )
    play.tell(text, "roll", sums=amount(chance, "Effort", 1, effort, hero.id))
    if relic.effort >= RELIC_EFFORT:
        relic.holder = hero.id
        play.state.hints = [old for old in play.state.hints if old.quarry != "relic"]
        name, power = relic_words(play.state)
        promise = f"Its power, once used: {power}" if relic.power == "written" else power
        play.tell(
            f"{hero.name} lifts {name.replace('The ', 'the ', 1)} from the earth. {promise}",
            effect="treasure",
        )
        meet(play, name)


def relic_words(fight: Encounter) -> tuple[str, str]:
    name, power = lair.POWERS[fight.relic.power]
    return name, power.format(it=fight.dragon.name) or fight.relic.text


_INVOKED: dict[Power, str] = {
    "ground": "{It} is pinned until the end of the next round.",
    "ward": "It will swallow {it}’s next breath.",
    "bane": "The next blow to land on {it} will do 2d8 more.",
    "mend": "",
}


def invoke_relic(play: Play, hero: Hero) -> None:
    fight, relic = play.state, play.state.relic
    relic.spent = True
    ours = _INVOKED.get(relic.power)
    effect = relic.text if ours is None else ours.format(it=fight.dragon.name, It=fight.dragon.title)
    play.tell(f"{hero.name} raises the relic. {effect}".strip())
    if relic.power == "ground":
        flying = fight.airborne
        fight.dragon.pinned_until = fight.clock.round + 1
        if flying:
            come_down(play, f"{fight.dragon.title} is dragged out of the sky.")
    elif relic.power == "mend":
        healed = play.chance.named("The relic’s healing").total(2, 6)
        play.tell(
            "A soft rain falls.",
            "roll",
            sums=amount(play.chance, "Healing", 2, healed, hero.id),
            effect="heal",
        )
        for friend in fight.heroes:
            if friend.on_board:
                friend.prone = friend.prone and friend.status == "up"
                before, friend.hp, friend.status = friend.hp, min(friend.max_hp, friend.hp + healed), "up"
                if friend.hp != before:
                    tell_hp(play, friend, before)
    else:
        relic.waiting = relic.power != "written"


def roll_floor(play: Play, hero: Hero) -> bool:
    return mechanics.floor_breaks(play.chance.named(f"The floor under {hero.name}"))


def floor_die(play: Play) -> list[Sum]:
    return [
        Sum(label="Floor", dice=[die], total=die.face, entered=die.entered) for die in play.chance.last(1)
    ]
