"""A hero's actions where they stand."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from wyrmtable.engine import Caption, Id, about, listed
from wyrmtable.games.cabour.actions.turns import (
    Deed,
    RolledDeed,
    noise_price,
    odds_of,
    turn_of,
)
from wyrmtable.games.cabour.autopilot.plans import is_fire_coming
from wyrmtable.games.cabour.autopilot.scouting import needs_relic
from wyrmtable.games.cabour.narration import is_companion, stat_check
from wyrmtable.games.cabour.rules import board, dragon, heroes
from wyrmtable.games.cabour.rules.edges import edge_of, has_edges
from wyrmtable.games.cabour.rules.mechanics import (
    AMBUSH_TN,
    HARDER,
    LURKING_TN,
    RELIC_EFFORT,
    WEAPONS,
    Noise,
    Stat,
    check_odds,
    short,
)
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, Look, Play, mapless
from wyrmtable.games.cabour.voice import line

StatField = Annotated[
    Stat,
    about(
        "Stat",
        strength="STR",
        dexterity="DEX",
        constitution="CON",
        intelligence="INT",
        wisdom="WIS",
        charisma="CHA",
    ),
]
NoiseField = Annotated[
    Noise, about("How loud?", quiet="Quiet", unsure="Hard to say", noisy="Noisy", loud="Loud")
]


def standing_at(hero: Hero, square: int) -> Hero:
    """A copy, for judging an action that would follow a move."""
    return replace(hero, square=square)


def _unfound(look: Look) -> str:
    return f"{look.state.dragon.title} has not been found."


class AttackDragon(RolledDeed):
    """Attack the dragon. A natural 20 adds a d12."""

    ID = "attack"
    LABEL = "Attack"
    CARRIED = True

    @classmethod
    def why_unable(cls, look: Look, hero: Hero) -> str | None:
        return None if look.state.fighting else _unfound(look)

    def objection(self, look: Look, hero: Hero) -> str | None:
        return dragon.why_not_attack(look, hero, hero.square)

    def describe(self, look: Look, hero: Hero) -> Caption:
        weapon, edge = WEAPONS[hero.weapon], edge_of(look, hero, hero.square)
        damage = f"{edge.dice if edge.dice > 1 else ''}d{weapon.die}"
        hint = f"{short(weapon.stat)} to hit, for {damage} {listed(edge.reasons)}".strip()
        return Caption(
            hint=hint,
            odds=odds_of(look, hero, weapon.stat, edge.harder),
            likely=not self.objection(look, hero),
        )

    def do(self, play: Play, hero: Hero) -> None:
        turn_of(play).attacked = True
        dragon.attack_dragon(play, play.chance, hero, self.result)


def relic_worth(look: Look, hero: Hero) -> str:
    """What bearing it would change for this hero."""
    die = WEAPONS[hero.weapon].die
    return f"With it, every hit deals 2d{die}, not d{die}" if has_edges(look) else ""


def _digs_surely(look: Look) -> bool:
    return look.state.rulings.dig_without_roll or has_edges(look)


class Search(RolledDeed):
    """Roll WIS to learn whether the dragon or the relic is close, near or far. On the relic's square, dig."""

    ID = "search"
    LABEL = "Search"
    CONSULTS_SECRET = True

    quarry: Literal["dragon", "relic"]
    device: bool = False

    @classmethod
    def options(cls, look: Look, hero: Hero) -> Iterable[Self]:
        if look.state.phase == "lurking":
            yield cls("dragon", character=hero.id)
        if not look.state.relic.holder:
            yield cls("relic", character=hero.id)
            yield cls("relic", device=True, character=hero.id)

    def objection(self, look: Look, hero: Hero) -> str | None:
        if self.quarry == "dragon":
            return None if look.state.phase == "lurking" else f"{look.state.dragon.title} has been found."
        return "The relic has been found." if look.state.relic.holder else None

    @property
    def _noise(self) -> Noise:
        return "quiet" if self.quarry == "dragon" else "noisy" if self.device else "unsure"

    def _digs(self, fight: Encounter, hero: Hero) -> bool:
        return self.quarry == "relic" and fight.relic.located and hero.square == fight.relic.square

    def describe(self, look: Look, hero: Hero) -> Caption:
        fight = look.state
        digs, die = self._digs(fight, hero), "d6" if self.device else "d4"
        if self.quarry == "dragon":
            label, hint = f"Listen for {fight.dragon.name}", "WIS: close, near or far? It makes no noise"
        else:
            label = ("Dig for the relic" if digs else "Search for the relic") + (
                ", with tools" if self.device else ""
            )
            worth = relic_worth(look, hero)
            if digs:
                hint = f"{die} effort, with {RELIC_EFFORT - fight.relic.effort} to go. {worth}".strip()
            else:
                hint = f"WIS: close, near or far? {worth or f'On the spot, {die} effort'}"
        on_the_spot = fight.relic.located and not fight.relic.holder and hero.square == fight.relic.square
        sure = digs and _digs_surely(look)
        return Caption(
            label=label,
            hint=hint,
            price="" if self._noise == "quiet" else noise_price(look, self._noise),
            odds=None if sure else odds_of(look, hero, "wisdom"),
            likely=not self.device and (digs or (self.quarry == "dragon" and not on_the_spot)),
        )

    def do(self, play: Play, hero: Hero) -> None:
        heroes.make_noise(turn_of(play), self._noise)
        hit = self._digs(play.state, hero) and _digs_surely(play)
        if not hit:
            hit, _, sums = stat_check(play, play.chance, hero, "wisdom", "Search", self.result)
            doing = (
                f"listens for {play.state.dragon.name}"
                if self.quarry == "dragon"
                else "searches for the relic"
            )
            miss = ", and learns nothing"
            if self._digs(play.state, hero):
                doing, miss = "works at the rubble", ", and shifts none of it"
            text = f"{hero.name} {doing}{'' if hit else miss}."
            aside = is_companion(play, hero)
            if self.quarry == "dragon" and not (hit or aside):
                text = line(play, "silence", hero)
            play.tell(text, "roll", sums=sums, routine=aside)
        if hit:
            heroes.find(play, hero, self.quarry, self.device)


class InvokeRelic(Deed):
    """Use the relic's power. It works once."""

    ID = "invoke_relic"
    LABEL = "Use the relic"
    CARRIED = True

    @classmethod
    def why_unable(cls, look: Look, hero: Hero) -> str | None:
        relic = look.state.relic
        if relic.holder != hero.id or relic.spent:
            return "You hold no relic with power left in it."
        return None

    def objection(self, look: Look, hero: Hero) -> str | None:
        too_soon = look.state.relic.power == "ground" and not look.state.fighting
        return _unfound(look) if too_soon else None

    def describe(self, look: Look, hero: Hero) -> Caption:
        name, power = heroes.relic_words(look.state)
        return Caption(
            label=f"Use {name.replace('The ', 'the ', 1)}",
            hint=power,
            price="It works once",
            likely=needs_relic(look.state),
        )

    def do(self, play: Play, hero: Hero) -> None:
        heroes.invoke_relic(play, hero)


def _is_beside(look: Look, hero: Hero, other: Hero) -> bool:
    held = look.state.dragon.carrying == other.id
    near = mapless(look) or other.square in board.at_hand(look.state.grid, look.state.board, hero.square)
    return other.on_board and near and not held


class HelpUp(Deed):
    """Bring a fallen hero beside you back with 1 HP."""

    ID = "help_up"
    LABEL = "Help up"

    hero: Id

    @classmethod
    def options(cls, look: Look, hero: Hero) -> Iterable[Self]:
        return [cls(other.id, character=hero.id) for other in look.state.heroes if other.status == "down"]

    def objection(self, look: Look, hero: Hero) -> str | None:
        fallen = look.state.hero(self.hero)
        if fallen.status != "down":
            return f"{fallen.name} is not down."
        return None if _is_beside(look, hero, fallen) else f"Get next to {fallen.name}, on their level."

    def describe(self, look: Look, hero: Hero) -> Caption:
        near = not self.objection(look, hero)
        return Caption(
            label=f"Help {look.state.hero(self.hero).name} up", hint="They get back 1 HP", likely=near
        )

    def do(self, play: Play, hero: Hero) -> None:
        fallen = play.state.hero(self.hero)
        fallen.hp, fallen.status, fallen.prone = 1, "up", False
        play.tell(f"{hero.name} hauls {fallen.name} up, with 1 HP.", effect="heal")


class TakeRelic(Deed):
    """Take the relic from a fallen hero beside you."""

    ID = "take_relic"
    LABEL = "Take the relic"

    @classmethod
    def why_unable(cls, look: Look, hero: Hero) -> str | None:
        holder = look.state.relic.holder
        fallen = holder and look.state.hero(holder).status == "down"
        return None if fallen else "No fallen hero holds the relic."

    def objection(self, look: Look, hero: Hero) -> str | None:
        holder = look.state.hero(look.state.relic.holder or "")
        return None if _is_beside(look, hero, holder) else f"Get next to {holder.name}, on their level."

    def do(self, play: Play, hero: Hero) -> None:
        play.state.relic.holder = hero.id
        play.tell(f"{hero.name} takes up the relic.")


class Hide(Deed):
    """Hide beside cover, which then counts as full cover against the breath. It ends your turn."""

    ID = "hide"
    LABEL = "Hide"

    def objection(self, look: Look, hero: Hero) -> str | None:
        sheltered = mapless(look) or board.beside_shelter(look.state.grid, look.state.board, hero.square)
        return None if sheltered else "Get beside a tower, a ruin or a tree first."

    def describe(self, look: Look, hero: Hero) -> Caption:
        fight = look.state
        price = f"{fight.dragon.title} hunts those who hide" if fight.fighting else ""
        caption = Caption(
            hint="Halves the breath, and ends your turn", price=price or noise_price(look, self.NOISE)
        )
        if not has_edges(look):
            return caption
        if fight.fighting:
            dice = 3 if fight.relic.holder == hero.id else 2
            caption.hint = f"Half fire, +3 Defence. Next turn, an easy {dice}d{WEAPONS[hero.weapon].die}"
        if is_fire_coming(fight):
            tn = (
                fight.clock.tn if fight.fighting else LURKING_TN if fight.rulings.ambush_at_ten else AMBUSH_TN
            )
            exposed, covered = (check_odds(hero.dexterity, tn + harder) for harder in (0, HARDER["easy"]))
            caption.odds = {"burn" if key == "miss" else "evade": odds for key, odds in covered.items()}
            caption.hint += f". In the open you evade {float(exposed.get('hit', 0)):.0%}"
        return caption

    def do(self, play: Play, hero: Hero) -> None:
        hero.hiding = True
        play.tell(f"{hero.name} hides.", "rule", routine=is_companion(play, hero))


class Ready(Deed):
    """Wait to strike when the flying dragon swoops on anyone within 2 squares of you. It ends your turn."""

    ID = "ready"
    LABEL = "Ready a blow"

    @classmethod
    def why_unable(cls, look: Look, hero: Hero) -> str | None:
        return None if look.state.airborne else "There is nothing to wait for."

    def describe(self, look: Look, hero: Hero) -> Caption:
        return Caption(
            hint="Strike when it swoops on anyone within 2 squares of you",
            odds=odds_of(look, hero, WEAPONS[hero.weapon].stat),
            likely=bool(dragon.why_not_attack(look, hero, hero.square)),
        )

    def do(self, play: Play, hero: Hero) -> None:
        hero.readied = True
        play.tell(f"{hero.name} waits for the swoop.", "rule", routine=is_companion(play, hero))


class Check(RolledDeed):
    """Try anything else, with a stat against the TN. The referee says what comes of it."""

    ID = "check"
    LABEL = "Try something else"
    ASKS = ("words", "stat", "difficulty", "noise")
    UNDERGROUND = CARRIED = True

    stat: StatField = "strength"
    difficulty: Annotated[
        Literal["easy", "normal", "hard"],
        about("Difficulty", easy="Easy (TN −3)", normal="Normal", hard="Hard (TN +3)"),
    ] = "normal"
    noise: NoiseField = "unsure"

    def describe(self, look: Look, hero: Hero) -> Caption:
        return Caption(odds=odds_of(look, hero, self.stat, HARDER[self.difficulty]))

    def do(self, play: Play, hero: Hero) -> None:
        heroes.make_noise(turn_of(play), self.noise)
        target = play.state.clock.tn + HARDER[self.difficulty]
        label = "Check" if self.difficulty == "normal" else f"{self.difficulty.title()} check"
        hit, _, sums = stat_check(play, play.chance, hero, self.stat, label, self.result, target)
        play.tell(f"{hero.name} {'manages it' if hit else 'fails'}.", "roll", sums=sums)
