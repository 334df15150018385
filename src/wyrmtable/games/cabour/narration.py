"""The story's commonest lines, rolls with their arithmetic, and the cues that let a map follow."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from wyrmtable.chance import Chance
from wyrmtable.engine import Sum, Term, narrates
from wyrmtable.games.cabour.rules import mechanics
from wyrmtable.games.cabour.rules.mechanics import Attack, Stat, short
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import DRAGON, Look, Play, mapless
from wyrmtable.games.cabour.voice import line

Verdict = Literal["roll", "hit", "miss"]
CueKind = Literal["turn", "move", "strike", "breath", "smash", "fall", "found", "tally"]


class Cue(Struct):
    kind: CueKind
    who: str
    squares: list[str]
    """The path, the flames, the wreckage or the target."""
    tokens: dict[str, str]
    """Where everyone on the board stands just after it."""
    hp: dict[str, int]
    """The heroes' alone."""
    tn: int


@narrates
def cue(play: Play, kind: CueKind, who: str, squares: Iterable[int] = ()) -> Cue:
    fight = play.state
    tokens = {hero.id: fight.grid.name_of(hero.square) for hero in fight.heroes if hero.on_board}
    if fight.dragon.square is not None:
        tokens[DRAGON] = fight.grid.name_of(fight.dragon.square)
    hp = {hero.id: hero.hp for hero in fight.heroes}
    return Cue(kind, who, fight.grid.names_of(squares), tokens, hp, fight.clock.tn)


def at(look: Look, square: int) -> str:
    """Says where, unless the table plays on its own board, which has no such squares."""
    return "" if mapless(look) else f" at {look.state.grid.name_of(square)}"


def is_companion(look: Look, hero: Hero) -> bool:
    """Whether people play others and the autopilot this one, whose small doings are then routine."""
    return bool(look.room.seats) and look.is_piloted(hero.id)


class Checked(NamedTuple):
    hit: bool
    face: int | None
    sums: list[Sum]


def roll_against(
    play: Play, chance: Chance, label: str, term: Term, target: int, against: str, verdict: Verdict = "roll"
) -> Checked:
    if verdict != "roll":
        hit, face = verdict == "hit", None
    else:
        hit, face = mechanics.check(chance, term.value, target)
    return Checked(hit, face, _working(play, chance, label, term, face, hit, against, target) or [])


@narrates
def _working(
    play: Play, chance: Chance, label: str, term: Term, face: int | None, hit: bool, against: str, target: int
) -> list[Sum]:
    shown = Sum(label=label, verdict="Hit" if hit else "Miss", tone="good" if hit else "bad", entered=True)
    if face is not None:
        shown.dice, shown.terms, shown.total = chance.last(1), [term], face + term.value
        shown.against, shown.entered = f"{against} {target}", chance.entered
    return [shown]


def stat_check(
    play: Play,
    chance: Chance,
    hero: Hero,
    stat: Stat,
    label: str,
    verdict: Verdict = "roll",
    target: int | None = None,
) -> Checked:
    """A hero's roll against the room's TN, unless another target is given."""
    term, chance = Term(short(stat), hero.stat(stat)), chance.named(f"{hero.name}: {label.lower()}")
    checked = roll_against(
        play, chance, label, term, play.state.clock.tn if target is None else target, "TN", verdict
    )
    for shown in checked.sums:
        shown.roller = hero.id
    return checked


def amount(chance: Chance, label: str, dice: int, total: int, roller: str = "") -> list[Sum]:
    """The last `dice` that were rolled, as damage or effort."""
    return [Sum(label=label, dice=chance.last(dice), total=total, entered=chance.entered, roller=roller)]


@narrates
def tell_hp(play: Play, hero: Hero, before: int) -> None:
    play.tell(f"{hero.name}: HP {before} → {hero.hp}.", "rule", cue=cue(play, "tally", ""), routine=True)


@narrates
def tell_tn(play: Play, why: str, before: int) -> None:
    play.tell(
        f"{why}: TN {before} → {play.state.clock.tn}.", "rule", cue=cue(play, "tally", ""), routine=True
    )


@narrates
def tell_walk(play: Play, hero: Hero, path: list[int], cautious: bool, sums: list[Sum]) -> None:
    text = f"{hero.name} {'creeps' if cautious else 'moves'} to {play.state.grid.name_of(hero.square)}."
    play.tell(text, "rule", sums=sums, cue=cue(play, "move", hero.id, path), routine=True)


@narrates
def tell_dragon_move(play: Play, corner: int) -> None:
    verb = "swoops" if play.state.airborne else "surges"
    play.tell(
        f"{play.state.dragon.title} {verb} to {play.state.grid.name_of(corner)}.",
        "rule",
        cue=cue(play, "move", DRAGON, [corner]),
        routine=True,
    )


@narrates
def tell_strike(play: Play, chance: Chance, attack: Attack, hero: Hero, sums: list[Sum], damage: int) -> None:
    """No damage is a miss."""
    for shown in sums:
        shown.tone = "bad" if damage else "good"
    text = line(play, attack if damage else "missed", hero)
    if damage:
        sums = sums + amount(chance, "Damage", 1, damage)
    play.tell(
        text,
        "roll",
        sums=sums,
        cue=cue(play, "strike", DRAGON, [hero.square]),
        effect="hurt" if damage else None,
        routine=not damage or (attack != "bite" and damage < hero.hp and is_companion(play, hero)),
    )
