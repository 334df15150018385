"""Choosing a map, and beginning."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import Action, Caption, about, counted, played
from wyrmtable.games.cabour.backdrop import Backdrop
from wyrmtable.games.cabour.battle_map import BattleMap, with_secrets
from wyrmtable.games.cabour.rules import flow
from wyrmtable.games.cabour.rules.board import painted
from wyrmtable.games.cabour.rules.geometry import MOST_SQUARES, Grid, Side, SquareName, grid_of
from wyrmtable.games.cabour.rules.laying import lay_board, numbered_site
from wyrmtable.games.cabour.rulings import Rulings
from wyrmtable.games.cabour.sheet import POWER_LABELS
from wyrmtable.games.cabour.state import Encounter, Look, Play, Power, mapless, matched_party, why_begun
from wyrmtable.games.cabour.survey import surveyed

MapSeed = Annotated[
    int, Meta(ge=0, le=999_999), about("Map", "0 is the ready-made map. Any other number makes its own.")
]
PowerField = Annotated[Power, about("The relic’s power", **POWER_LABELS)]
BOARD = "board"
"""The panel for the referee's tools."""

_AUTHORS_NUMBERS = ("dragon_move", "dragon_reach", "bite_die", "claws_die", "tail_die", "breath_dice")
_SHORT_HANDED = {
    1: "This dragon is a match for four. One hero alone almost never wins",
    2: "This dragon is a match for four. Two heroes seldom win",
    3: "This dragon is a match for four. Three heroes usually lose",
}


def _tuned_party(fight: Encounter) -> int:
    """How many heroes, or 0 if the rulings or the map may ease the fight and belie the warnings."""
    ours, usual = fight.rulings, Rulings()
    eased = (
        ours.dragon_hp < usual.dragon_hp
        or ours.dragon_attack < usual.dragon_attack
        or ours.hero_hp > usual.hero_hp
        or ours.timer_counts != usual.timer_counts
        or ours.one_extra_attack
        or any(getattr(ours, name) < getattr(usual, name) for name in _AUTHORS_NUMBERS)
    )
    return 0 if eased or fight.own_map else len(fight.heroes)


class Begin(Action[Encounter]):
    """Start the encounter. With no referee, any player who has a hero can."""

    ID = "begin"
    LABEL = "Enter Cabour"

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return why_begun(look)

    def permits(self, look: Look) -> bool:
        return look.is_referee or look.room.solo

    def guard(self, look: Look) -> str | None:
        if not look.state.heroes:
            return "There are no heroes yet."
        unled = look.room.in_campaign and all(look.is_piloted(hero.id) for hero in look.state.heroes)
        return None if look.is_referee or played(look) or unled else "Choose a hero first."

    def caption(self, look: Look) -> Caption:
        fight, matched = look.state, matched_party(look)
        return Caption(
            label=f"Enter {fight.place}",
            hint=f"{fight.dragon.title} is matched to {counted(matched, 'hero', 'heroes')}"
            if matched
            else "",
            price="" if matched else _SHORT_HANDED.get(_tuned_party(fight), ""),
            likely=not self.guard(look),
        )

    def apply(self, play: Play) -> None:
        flow.begin(play)


class NewMap(Action[Encounter]):
    """Lay out another map, and hide its secrets afresh."""

    ID = "new_map"
    LABEL = "Another map"
    ASKS = ("seed",)

    seed: MapSeed

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return why_begun(look)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [] if mapless(look) else [cls((look.state.map_seed + 1) % 1_000_000)]

    def permits(self, look: Look) -> bool:
        return look.is_referee or look.room.solo

    def apply(self, play: Play) -> None:
        lay_board(play, numbered_site(play, self.seed))
        first = "The pack’s map" if play.state.own_map else "The ready-made map"
        play.tell(f"Map {self.seed} is laid out." if self.seed else f"{first} is laid out.", "rule")


class SetMap(Action[Encounter], kw_only=True):
    """Lay out a blank map of any size, with `walls` as ruins and over a picture, and hide its secrets afresh.

    With `keep_terrain`, what is painted and hidden stays as far as it fits, to line the grid up again.
    """

    ID = "set_map"
    LABEL = "A map of your own"
    BY = "referee"
    PANEL = BOARD
    ASKS = ("width", "height", "keep_terrain")

    width: Annotated[Side, about("Columns")]
    height: Annotated[Side, about("Rows")]
    backdrop: Backdrop | None = None
    keep_terrain: Annotated[bool, about("Keep the terrain and the secrets")] = False
    walls: Annotated[list[SquareName], Meta(max_length=MOST_SQUARES)] = []

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return why_begun(look)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        fight = look.state
        same = cls(width=fight.width, height=fight.height, backdrop=fight.backdrop, keep_terrain=True)
        return [] if mapless(look) else [same]

    def guard(self, look: Look) -> str | None:
        if mapless(look):
            return "This table plays on its own board. Change that ruling to use a map here."
        if self._only_backdrop(look.state):
            return self.backdrop.why_misaligned() if self.backdrop else None
        return next((mistake.text for mistake in surveyed(self._drawn(look.state))[1]), None)

    def _only_backdrop(self, fight: Encounter) -> bool:
        return (
            self.keep_terrain and not self.walls and (self.width, self.height) == (fight.width, fight.height)
        )

    def _drawn(self, fight: Encounter) -> BattleMap:
        grid = grid_of(self.width, self.height)
        kept = with_secrets(fight) if self.keep_terrain else BattleMap()
        letters = "".join(row[: self.width].ljust(self.width, ".") for row in kept.rows[: self.height])
        return BattleMap(
            rows=grid.rows(painted(letters.ljust(grid.size, "."), map(grid.named, self.walls), "r")),
            backdrop=self.backdrop or Backdrop(),
            start=_if_on(grid, kept.start),
            entrances=[name for name in kept.entrances if _if_on(grid, name)],
            relic=_if_on(grid, kept.relic),
        )

    def apply(self, play: Play) -> None:
        fight = play.state
        if self._only_backdrop(fight):
            fight.backdrop = self.backdrop if self.backdrop and self.backdrop.image else None
            return
        site = surveyed(self._drawn(fight))[0]
        assert site is not None
        lay_board(play, site)
        play.tell(f"A map of {self.width} squares by {self.height} is laid out.", "rule")


def _if_on(grid: Grid, name: str) -> str:
    return "" if grid.find(name) is None else name
