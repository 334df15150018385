"""Heroes, the board and its secrets."""

from collections.abc import Iterable
from typing import Annotated, Self

import msgspec
from msgspec import Meta

from wyrmtable.engine import REFEREE_ONLY, Action, Caption, Choice, Id, Line, Name, Words, about
from wyrmtable.games.cabour import board, flow, lair, maps
from wyrmtable.games.cabour.board import LETTERS, SquareName, Terrain, name_of, named
from wyrmtable.games.cabour.harm import free_square
from wyrmtable.games.cabour.heroes import MOST_HEROES, READY_MADE, HeroSheet, Points, enlist, why_not_points
from wyrmtable.games.cabour.mechanics import STATS, short
from wyrmtable.games.cabour.state import DRAGON, Armour, Encounter, Fight, Power, Sight, WeaponField, mapless
from wyrmtable.games.cabour.telling import cue

MapSeed = Annotated[
    int, Meta(ge=0, le=999_999), about("Map", "0 is the ready-made map. Any other number makes its own.")
]
PowerField = Annotated[
    Power,
    about(
        "The relic’s power",
        ground="Pins the dragon down for a round",
        ward="Stops one breath",
        bane="Adds 2d8 to one blow",
        mend="Heals everyone 2d6",
        written="Something that you write",
    ),
]


def why_not_join(fight: Encounter) -> str | None:
    if fight.phase == "over":
        return "The encounter is over."
    return f"A table holds {MOST_HEROES} heroes at most." if len(fight.heroes) >= MOST_HEROES else None


def _why_not_in_setup(fight: Encounter) -> str | None:
    return None if fight.phase == "setup" else "The encounter has begun."


def _has_hero(look: Sight) -> bool:
    return any(look.plays(hero.id) for hero in look.state.heroes)


def _sketch(sheet: HeroSheet) -> str:
    scores = [f"{short(stat)} +{score}" for stat in STATS if (score := getattr(sheet, stat))]
    return f"{sheet.calling} · {', '.join(scores)}"


class CreateHero(Action[Encounter]):
    """Make a hero with 6 points of stats."""

    ID = "create_hero"
    LABEL = "Make your own hero"
    ASKS = HeroSheet.__struct_fields__

    name: Name
    calling: Line = ""
    strength: Annotated[Points, about("STR")] = 0
    dexterity: Annotated[Points, about("DEX")] = 0
    constitution: Annotated[Points, about("CON", "Each point adds 2 HP.")] = 0
    intelligence: Annotated[Points, about("INT")] = 0
    wisdom: Annotated[Points, about("WIS")] = 0
    charisma: Annotated[Points, about("CHA")] = 0
    armour: Armour = 1
    weapon: WeaponField = "heavy"

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        if look.state.phase != "over":
            yield cls(look.seat.name, strength=3, dexterity=1, constitution=1, wisdom=1)

    @property
    def _sheet(self) -> HeroSheet:
        return HeroSheet(**msgspec.structs.asdict(self))

    def guard(self, look: Sight) -> str | None:
        return why_not_join(look.state) or why_not_points(self._sheet)

    def apply(self, play: Fight) -> None:
        play.give(enlist(play, self._sheet).id)


class TakeHero(Action[Encounter]):
    """Bring in a ready-made hero."""

    ID = "take_hero"
    LABEL = "Bring in a ready-made hero"
    ASKS = ("name",)

    name: Annotated[Name, about("Hero")]

    @classmethod
    def unused(cls, fight: Encounter) -> list[HeroSheet]:
        return [
            sheet for name, sheet in READY_MADE.items() if all(hero.name != name for hero in fight.heroes)
        ]

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        return [cls(sheet.name) for sheet in cls.unused(look.state)[:1] if look.state.phase != "over"]

    def guard(self, look: Sight) -> str | None:
        free = any(sheet.name == self.name for sheet in self.unused(look.state))
        return why_not_join(look.state) if free else "No ready-made hero of that name is free."

    def caption(self, look: Sight) -> Caption:
        choices = [Choice(sheet.name, sheet.name, _sketch(sheet)) for sheet in self.unused(look.state)]
        return Caption(choices={"name": choices}, likely=not look.state.heroes and not look.is_referee)

    def apply(self, play: Fight) -> None:
        play.give(enlist(play, READY_MADE[self.name]).id)


class DismissHero(Action[Encounter]):
    """Before the encounter, send home a hero of your own, or one whom no person plays."""

    ID = "dismiss_hero"
    LABEL = "Leave a hero behind"

    hero: Id

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        return [cls(hero.id) for hero in look.state.heroes if look.state.phase == "setup"]

    def permits(self, look: Sight) -> bool:
        return look.plays(self.hero) or ((look.is_referee or look.room.solo) and look.is_piloted(self.hero))

    def guard(self, look: Sight) -> str | None:
        look.state.hero(self.hero)
        return _why_not_in_setup(look.state)

    def caption(self, look: Sight) -> Caption:
        return Caption(label=f"Leave {look.state.hero(self.hero).name} behind")

    def apply(self, play: Fight) -> None:
        hero = play.state.hero(self.hero)
        play.state.heroes.remove(hero)
        play.state.control.pop(hero.id, None)
        play.tell(f"{hero.name} stays behind.", "rule")


class Begin(Action[Encounter]):
    """Start the encounter. With no referee, any player who has a hero can."""

    ID = "begin"
    LABEL = "Enter Cabour"

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        return [cls()] if look.state.phase == "setup" else []

    def permits(self, look: Sight) -> bool:
        return look.is_referee or look.room.solo

    def guard(self, look: Sight) -> str | None:
        if not look.state.heroes:
            return "There are no heroes yet."
        return _why_not_in_setup(look.state) or (
            None if look.is_referee or _has_hero(look) else "Choose a hero first."
        )

    def caption(self, look: Sight) -> Caption:
        return Caption(likely=not self.guard(look))

    def apply(self, play: Fight) -> None:
        flow.begin(play)


class NewMap(Action[Encounter]):
    """Lay out another map, and hide its secrets afresh."""

    ID = "new_map"
    LABEL = "Another map"
    ASKS = ("seed",)

    seed: MapSeed

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        return (
            [cls((look.state.map_seed + 1) % 1_000_000)]
            if look.state.phase == "setup" and not mapless(look)
            else []
        )

    def permits(self, look: Sight) -> bool:
        return look.is_referee or look.room.solo

    def guard(self, look: Sight) -> str | None:
        return _why_not_in_setup(look.state)

    def apply(self, play: Fight) -> None:
        lair.lay_board(play, self.seed)
        for hero in play.state.heroes:
            hero.square = free_square(play.state, maps.CAMP, hero)
        play.tell(f"Map {self.seed} is laid out." if self.seed else "The ready-made map is laid out.", "rule")


class _Editing(Action[Encounter], kw_only=True):
    BY = "referee"

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        return [] if look.state.phase == "over" else cls.options(look)

    @classmethod
    def options(cls, look: Sight) -> Iterable[Self]:
        raise NotImplementedError


class Paint(_Editing):
    """Change the terrain of some squares."""

    ID = "paint"
    LABEL = "Edit the terrain"
    ASKS = ("terrain", "squares")

    terrain: Terrain
    squares: Annotated[list[SquareName], Meta(max_length=len(board.SQUARES))]

    @classmethod
    def options(cls, look: Sight) -> Iterable[Self]:
        return [] if mapless(look) else [cls("tree", ["A1"])]

    def guard(self, look: Sight) -> str | None:
        fight, squares = look.state, set(map(named, self.squares))
        secrets = {fight.relic.square, *(entrance.square for entrance in fight.entrances)}
        if self.terrain == "chasm" and squares & secrets:
            return "Move the entrance or the relic there first, or nobody could reach it."
        return None if squares else "Choose a square."

    def apply(self, play: Fight) -> None:
        play.state.board = board.painted(play.state.board, map(named, self.squares), LETTERS[self.terrain])


class Place(_Editing):
    """Put something on a square: a hero by id, the `dragon`, the `relic`, or a hidden entrance by number."""

    ID = "place"
    LABEL = "Move a token or a secret"
    ASKS = ("what", "square")

    what: Annotated[Id, about("What")]
    square: SquareName

    @classmethod
    def movable(cls, fight: Encounter) -> dict[str, str]:
        things = {
            hero.id: hero.name for hero in fight.heroes if hero.on_board and hero.id != fight.dragon.carrying
        }
        things |= {DRAGON: "The dragon"} if fight.fighting else {}
        things |= {} if fight.relic.located else {"relic": "The relic"}
        return things | {
            str(n): f"Entrance {n}" for n, entrance in enumerate(fight.entrances, 1) if not entrance.revealed
        }

    @classmethod
    def options(cls, look: Sight) -> Iterable[Self]:
        things = [] if mapless(look) else list(cls.movable(look.state))
        return [cls(what, name_of(maps.CAMP)) for what in things[:1]]

    def guard(self, look: Sight) -> str | None:
        fight, square = look.state, named(self.square)
        if self.what not in self.movable(fight):
            return "That cannot be moved now."
        if self.what == DRAGON:
            return None if board.fits_dragon(square) else "The dragon does not fit there."
        if self.what.isdigit() and any(
            e.square == square for n, e in enumerate(fight.entrances, 1) if str(n) != self.what
        ):
            return "There is an entrance there already."
        secret = self.what == "relic" or self.what.isdigit()
        return "Nobody could reach it in the chasm." if secret and fight.board[square] == "~" else None

    def caption(self, look: Sight) -> Caption:
        return Caption(
            choices={"what": [Choice(what, name) for what, name in self.movable(look.state).items()]}
        )

    def apply(self, play: Fight) -> None:
        fight, square = play.state, named(self.square)
        text = f"{self.movable(fight)[self.what]} is now at {name_of(square)}."
        if self.what == "relic":
            fight.relic.square = square
        elif self.what.isdigit():
            fight.entrances[int(self.what) - 1].square = square
        else:
            if self.what == DRAGON:
                fight.dragon.square = square
            for hero in fight.heroes:
                if hero.id == (fight.dragon.carrying if self.what == DRAGON else self.what):
                    hero.square = square
            play.tell(text, "table", cue=cue(play, "move", self.what, [square]))
            return
        play.tell(text, "table", audience=REFEREE_ONLY)


class ChooseLair(_Editing):
    """Choose which hidden entrance the dragon is in, in place of the d6."""

    ID = "choose_lair"
    LABEL = "Choose the dragon’s entrance"
    ASKS = ("entrance",)

    entrance: Annotated[int, Meta(ge=1, le=6)]

    @classmethod
    def options(cls, look: Sight) -> Iterable[Self]:
        return [] if look.state.fighting else [cls(look.state.lair + 1)]

    def guard(self, look: Sight) -> str | None:
        if look.state.phase not in ("setup", "lurking"):
            return "The dragon has been found."
        return "The heroes know that entrance." if look.state.entrances[self.entrance - 1].revealed else None

    def apply(self, play: Fight) -> None:
        play.state.lair = self.entrance - 1
        play.tell(f"The dragon waits in entrance {self.entrance}.", "table", audience=REFEREE_ONLY)


class SetRelic(_Editing):
    """Choose the relic's power, or write one that you apply yourself."""

    ID = "set_relic"
    LABEL = "Choose the relic’s power"
    ASKS = ("power", "text")

    power: PowerField
    text: Annotated[Words, about("If you write it, what does it do?")] = ""

    @classmethod
    def options(cls, look: Sight) -> Iterable[Self]:
        relic = look.state.relic
        return [] if relic.holder else [cls(relic.power, relic.text)]

    def guard(self, look: Sight) -> str | None:
        if look.state.relic.holder:
            return "The relic has been found."
        return "Write what it does." if self.power == "written" and not self.text.strip() else None

    def apply(self, play: Fight) -> None:
        play.state.relic.power, play.state.relic.text = self.power, self.text.strip()
        play.tell(
            f"The relic: {lair.POWERS[self.power][1] or self.text.strip()}", "table", audience=REFEREE_ONLY
        )
