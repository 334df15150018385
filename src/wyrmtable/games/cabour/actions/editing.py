"""The referee's changes to the board and its secrets."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import REFEREE_ONLY, Action, Caption, Choice, Id, Words, about, private
from wyrmtable.games.cabour.actions.setup import BOARD, PowerField
from wyrmtable.games.cabour.narration import cue
from wyrmtable.games.cabour.rules import board, lair
from wyrmtable.games.cabour.rules.board import LETTERS, Terrain
from wyrmtable.games.cabour.rules.geometry import MOST_SQUARES, SquareName
from wyrmtable.games.cabour.rules.heroes import relic_words
from wyrmtable.games.cabour.rules.laying import gather
from wyrmtable.games.cabour.state import DRAGON, Encounter, Look, Play, mapless, why_over

START = "start"


class _Editing(Action[Encounter], kw_only=True):
    BY = "referee"
    PANEL = BOARD

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return why_over(look)


def _tell_of_stale_hints(play: Play, quarry: str) -> None:
    if lair.outdate_hints(play.state, quarry):
        it = play.state.quarry_name(quarry)
        play.tell(f"Something shifts under Cabour. What you learned of {it} no longer holds.")


def _expose(fight: Encounter) -> None:
    """Nobody stays hidden whose cover has gone."""
    for hero in fight.heroes:
        hero.hiding = hero.hiding and board.beside_shelter(fight.grid, fight.board, hero.square)


class Paint(_Editing):
    """Change the terrain of some squares."""

    ID = "paint"
    LABEL = "Edit the terrain"
    ASKS = ("terrain", "squares")

    terrain: Terrain
    squares: Annotated[list[SquareName], Meta(max_length=MOST_SQUARES)]

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [] if mapless(look) else [cls("tree", ["A1"])]

    def guard(self, look: Look) -> str | None:
        fight, squares = look.state, set(map(look.state.grid.named, self.squares))
        secrets = {fight.relic.square, *(entrance.square for entrance in fight.entrances)}
        if self.terrain == "chasm" and squares & secrets:
            return "Move the entrance or the relic there first, or nobody could reach it."
        return None if squares else "Choose a square."

    def apply(self, play: Play) -> None:
        fight, squares = play.state, set(map(play.state.grid.named, self.squares))
        fight.board = board.painted(fight.board, squares, LETTERS[self.terrain])
        fight.wrecked = [(square, stood) for square, stood in fight.wrecked if square not in squares]
        _expose(fight)


class Place(_Editing):
    """Put something on a square: a hero by id, the `dragon`, `relic` or `start`, or an entrance by number."""

    ID = "place"
    LABEL = "Move a token or a secret"
    CONSULTS_SECRET = True
    ASKS = ("what", "square")

    what: Annotated[Id, about("What")]
    square: SquareName

    @classmethod
    def movable(cls, fight: Encounter) -> dict[str, str]:
        things = {
            hero.id: hero.name for hero in fight.heroes if hero.on_board and hero.id != fight.dragon.carrying
        }
        if fight.fighting:
            things[DRAGON] = fight.dragon.title
        if not fight.relic.located:
            things["relic"] = "The relic"
        if fight.phase == "setup":
            things[START] = "The heroes’ start"
        return things | {
            str(n): f"Entrance {n}" for n, entrance in enumerate(fight.entrances, 1) if not entrance.revealed
        }

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        things = [] if mapless(look) else list(cls.movable(look.state))
        return [cls(what, look.state.grid.name_of(look.state.start)) for what in things[:1]]

    def guard(self, look: Look) -> str | None:
        fight, square = look.state, look.state.grid.named(self.square)
        if self.what not in self.movable(fight):
            return "That cannot be moved now."
        if self.what == DRAGON:
            return None if fight.grid.fits_dragon(square) else "The dragon does not fit there."
        if self.what.isdigit() and any(
            e.square == square for n, e in enumerate(fight.entrances, 1) if str(n) != self.what
        ):
            return "There is an entrance there already."
        if self.what == START and fight.board[square] == "~":
            return "The heroes cannot start in the chasm."
        secret = self.what == "relic" or self.what.isdigit()
        return "Nobody could reach it in the chasm." if secret and fight.board[square] == "~" else None

    def caption(self, look: Look) -> Caption:
        return Caption(
            choices={"what": [Choice(what, name) for what, name in self.movable(look.state).items()]}
        )

    def apply(self, play: Play) -> None:
        fight, square = play.state, play.state.grid.named(self.square)
        text = f"{self.movable(fight)[self.what]} is now at {fight.grid.name_of(square)}."
        if self.what == "relic":
            fight.relic.square = square
            play.tell(text, "table", audience=REFEREE_ONLY)
            _tell_of_stale_hints(play, "relic")
        elif self.what == START:
            fight.start = square
            gather(fight)
            play.tell(text, "table")
        elif self.what.isdigit():
            fight.entrances[int(self.what) - 1].square = square
            play.tell(text, "table", audience=REFEREE_ONLY)
            # Whichever it is and wherever it goes, or the difference would give the dragon away.
            fight.explored = bytearray(fight.grid.size)
            _tell_of_stale_hints(play, "dragon")
        else:
            if self.what == DRAGON:
                fight.dragon.square = square
            for hero in fight.heroes:
                if hero.id == (fight.dragon.carrying if self.what == DRAGON else self.what):
                    hero.square = square
            _expose(fight)
            play.tell(text, "table", cue=cue(play, "move", self.what, [square]))


class ChooseLair(_Editing):
    """Choose which hidden entrance the dragon is in, in place of the d6."""

    ID = "choose_lair"
    LABEL = "Choose the dragon’s entrance"
    CONSULTS_SECRET = True
    ASKS = ("entrance",)

    entrance: Annotated[int, Meta(ge=1, le=6)]

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return "The dragon has been found." if look.state.fighting else why_over(look)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(look.state.lair + 1)]

    def guard(self, look: Look) -> str | None:
        return "The heroes know that entrance." if look.state.entrances[self.entrance - 1].revealed else None

    def apply(self, play: Play) -> None:
        moves, play.state.lair = play.state.lair != self.entrance - 1, self.entrance - 1
        play.tell(
            f"{play.state.dragon.title} waits in entrance {self.entrance}.", "table", audience=REFEREE_ONLY
        )
        if moves:
            _tell_of_stale_hints(play, "dragon")


class SetRelic(_Editing):
    """Choose the relic's power, or write one that you apply yourself."""

    ID = "set_relic"
    LABEL = "Choose the relic’s power"
    ASKS = ("power", "text")

    power: PowerField
    text: Annotated[
        Words, about("If you write it, what does it do?"), private(until="the relic is taken")
    ] = ""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return "The relic has been found." if look.state.relic.holder else why_over(look)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(look.state.relic.power, look.state.relic.text)]

    def guard(self, look: Look) -> str | None:
        return "Write what it does." if self.power == "written" and not self.text.strip() else None

    def apply(self, play: Play) -> None:
        play.state.relic.power, play.state.relic.text = self.power, self.text.strip()
        play.tell(f"The relic: {relic_words(play.state)[1]}", "table", audience=REFEREE_ONLY)
