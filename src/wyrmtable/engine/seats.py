"""The people at a table, as far as the rules need to know them."""

from typing import Final, Literal, cast

from msgspec import Struct

from wyrmtable.engine.packs.model import P, Pack

Role = Literal["referee", "player", "spectator"]
Policy = Literal["careful", "plain"]
"""How the autopilot plays characters. A plain one takes the best odds now, and never plans or spends."""
Pace = Literal["table", "live", "post"]

AUTOPILOT = "autopilot"
REFEREE: Final = "referee"
"""Stands for whoever referees, wherever a character's or a seat's id could stand."""


class Seat(Struct, frozen=True):
    id: str
    name: str
    role: Role
    away: bool = False
    owner: bool = False


AUTOPILOT_REFEREE = Seat(AUTOPILOT, "Autopilot", "referee")
AUTOPILOT_PLAYER = Seat(AUTOPILOT, "Autopilot", "player")
PUBLIC = Seat("", "", "spectator")
"""Sees what everyone can see."""


class Room(Struct, frozen=True):
    """Everything outside a game's state that its rules may read. With no referee, the autopilot is."""

    seats: tuple[Seat, ...] = ()
    now: float = 0.0
    pace: Pace = "live"
    in_campaign: bool = False
    needs_approval: bool = False
    """Whether the campaign's staff approve each sheet, so that players write none at the table."""
    lent: tuple[tuple[str, str], ...] = ()
    """Each character that a campaign has lent, and the only seat that may claim it, if there is one."""
    pack: Pack | None = None
    """The one that the table was made from, which never changes. Without one, it plays the ready-made."""
    seen: tuple[int, ...] = ()
    """Fingerprints of what its maker has met in earlier games, the latest last."""
    daily: int = 0
    """The day whose game it is, if it is one's. The first of 1970, in UTC, is day 1."""
    policy: Policy = "careful"

    @property
    def standing(self) -> tuple[object, ...]:
        """All but the time."""
        return self.seats, self.pace, self.in_campaign, self.needs_approval, self.lent

    @property
    def referee(self) -> Seat:
        for seat in self.seats:
            if seat.role == "referee":
                return seat
        return AUTOPILOT_REFEREE

    @property
    def solo(self) -> bool:
        return self.referee is AUTOPILOT_REFEREE

    def pack_or(self, usual: P) -> P:
        """The table's own pack, which is always of its game's kind, or else `usual`."""
        return cast(P, self.pack or usual)

    def has_borrowed(self, character: str) -> bool:
        return any(character == lent for lent, _ in self.lent)

    def seat(self, seat_id: str | None) -> Seat | None:
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        return None
