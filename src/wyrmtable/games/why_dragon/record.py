"""A Hunter between hunts, as a campaign stores one."""

from typing import Annotated, Any, get_args

from msgspec import Meta

from wyrmtable.engine import Sheet, WorkedOut, about, fields_from
from wyrmtable.engine.characters.resting import Timestamp, began
from wyrmtable.errors import Malformed
from wyrmtable.games.why_dragon.characters import HunterFile
from wyrmtable.games.why_dragon.content import READY_MADE
from wyrmtable.games.why_dragon.content.strays import STRAYS
from wyrmtable.games.why_dragon.rules.healing import recover
from wyrmtable.games.why_dragon.rules.mechanics import ASH, HIGHEST_STAT
from wyrmtable.games.why_dragon.sheet import MOST_KEPT, STATS, BarrierKind, ByTheDm, Hunter, Piece
from wyrmtable.games.why_dragon.state import Hunt, Look

_LONGEST_NAME = 80
_ALSO_KEPT = ("fate", "relinquished", "banked", "accepts", "stays_out")
_LINES = "Claimed from Dragons, one on each line."

FullScore = Annotated[int, Meta(ge=ASH, le=HIGHEST_STAT)]
Names = Annotated[str, Meta(max_length=4000)]


@fields_from(Hunter, (*HunterFile.__struct_fields__, *_ALSO_KEPT))
class HunterRecord(Sheet[Hunter], kw_only=True):
    full_body: Annotated[FullScore, about("Body when healed")]
    full_wits: Annotated[FullScore, about("Wits when healed")]
    full_soul: Annotated[FullScore, about("Soul when healed")]
    scales: Annotated[Names, about("Scales", _LINES)] = ""
    fangs: Annotated[Names, about("Fangs", _LINES)] = ""
    curses: Annotated[Names, about("Curses", _LINES)] = ""
    descriptions: dict[str, Names] = {}
    """By name, for the pieces that are not as the deck has them."""
    seeks_goal: Annotated[bool, about("May take a new Goal"), WorkedOut, ByTheDm] = False
    resting_since: Annotated[Timestamp | None, WorkedOut] = None

    @classmethod
    def worked_out(cls, look: Look, character: Hunter) -> dict[str, Any]:
        pieces = [*character.kept, *claimed_by(look.state, character)]
        since = began(character.resting_since, look.room.now)
        return {
            **{f"full_{stat}": character.full_stat(stat) for stat in STATS},
            **{
                f"{kind}s": "\n".join(piece.name for piece in pieces if piece.kind == kind)
                for kind in get_args(BarrierKind)
            },
            "descriptions": {one.name: one.text for one in pieces if one.text != _usual_text(one.name)},
            "seeks_goal": character.seeks_goal or character.fulfilled or character.relinquished,
            "resting_since": since if character.wounds and not character.is_dead else None,
        }

    def fill_in(self, look: Look, character: Hunter) -> None:
        character.kept = self._pieces()
        character.seeks_goal = self.seeks_goal or character.relinquished
        character.unhurt = {stat: getattr(self, f"full_{stat}") for stat in STATS}
        if character.fate == "alive" and not character.consumed:
            character.fate = "none"
        character.resting_since = self.resting_since
        recover(look, character)

    def _pieces(self) -> list[Piece]:
        pieces = [
            Piece(name, kind, self.descriptions.get(name, _usual_text(name)))
            for kind in get_args(BarrierKind)
            for name in filter(None, map(_one_line, getattr(self, f"{kind}s").splitlines()))
        ]
        if len(pieces) > MOST_KEPT:
            raise Malformed(f"A Hunter keeps {MOST_KEPT} pieces at most, and these are {len(pieces)}.")
        if any(len(piece.name) > _LONGEST_NAME for piece in pieces):
            raise Malformed(f"A piece’s name has {_LONGEST_NAME} letters at most. Give each its own line.")
        return pieces


def claimed_by(hunt: Hunt, hunter: Hunter) -> list[Piece]:
    """A piece that was taken is kept only once it has been paid for in the Aftermath."""
    return [Piece(_one_line(one.name), one.kind, one.text) for one in hunt.pieces(hunter) if one.claimed]


def _one_line(name: str) -> str:
    return " ".join(name.split())


def _usual_text(name: str) -> str:
    """Always the ready-made deck's, since a record outlasts any one pack."""
    card = READY_MADE.cards.get(name) or STRAYS.get(name)
    return card.text if card else ""
