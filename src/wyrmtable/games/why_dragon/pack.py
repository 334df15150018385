"""What a pack holds. Field names are a stored format.

Only names are required, with a Barrier's kind and a peril's text. `content` makes up for the rest.
"""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wyrmtable.engine import Image, Line, Name, Pack, Words, about
from wyrmtable.games.why_dragon.sheet import BarrierKind, HunterSheet, Stat

MOST_BARRIERS = 40
"""Of one Dragon."""

Label = Annotated[str, Meta(max_length=80)]
Picture = Annotated[Image, about("Picture")]
BarrierNames = Annotated[list[Name], Meta(max_length=MOST_BARRIERS)]
Pile = Annotated[list[Line], Meta(max_length=40)]

_DANGERS = {"body": "Body", "wits": "Wits", "soul": "Soul"}
_HARMS = "The stat that a miss harms."


class Ways(Struct, frozen=True, forbid_unknown_fields=True):
    """A way to act with each stat, short enough for a button."""

    body: Label = ""
    wits: Label = ""
    soul: Label = ""

    def over(self, usual: "Ways") -> "Ways":
        return Ways(
            self.body.strip() or usual.body, self.wits.strip() or usual.wits, self.soul.strip() or usual.soul
        )


class BarrierCard(Struct, kw_only=True, forbid_unknown_fields=True):
    name: Name
    kind: Annotated[BarrierKind, about("Kind", scale="Scale", fang="Fang", curse="Curse")]
    text: Annotated[Words, about("Description")] = ""
    image: Picture = ""
    danger: Annotated[Literal["usual", Stat], about("Danger", _HARMS, usual="Usual", **_DANGERS)] = "usual"
    threat: Annotated[Words, about("When it strikes")] = ""
    ways: Ways = Ways()
    destroyed: Annotated[Words, about("When it is destroyed")] = ""
    taken: Annotated[Words, about("When it is taken")] = ""
    power: Annotated[Label, about("Its power, to Burn with")] = ""
    future: Annotated[Words, about("If it is left behind")] = ""
    doom: Annotated[Words, about("Its doom, if the Dragon dies")] = ""


class Stranger(Struct, kw_only=True, forbid_unknown_fields=True):
    """A Dragon whose Barriers are dealt from the deck."""

    name: Name
    look: Words = ""
    image: Picture = ""


class PreparedDragon(Stranger, kw_only=True):
    opening: Annotated[Words, about("How the hunt opens")] = ""
    death: Annotated[Words, about("How it dies")] = ""
    known: BarrierNames = []
    secret: BarrierNames = []
    long_game: BarrierNames = []
    """More Secret Barriers, for a four-hour hunt."""

    @property
    def barriers(self) -> list[str]:
        return [*self.known, *self.secret, *self.long_game]


class Peril(Struct, kw_only=True, forbid_unknown_fields=True):
    text: Annotated[str, Meta(min_length=1, max_length=4000, pattern=r"\S"), about("What happens")]
    danger: Annotated[Stat, about("Danger", _HARMS, **_DANGERS)] = "body"
    ways: Ways = Ways()


class Lure(Peril, kw_only=True):
    """A temptation: a peril that a Hunter may choose, for 1 XP."""

    goal: Annotated[Label, about("Goal", "Leave it empty to tempt anyone.")] = ""


class Place(Struct, kw_only=True, forbid_unknown_fields=True):
    name: Name
    text: Annotated[Words, about("What the Hunters find")] = ""
    razed: Annotated[Words, about("When the Dragon razes it")] = ""
    perils: Annotated[list[Peril], Meta(max_length=20)] = []


class PackHunter(HunterSheet, kw_only=True):
    portrait: Image = ""


class Lines(Struct, kw_only=True, forbid_unknown_fields=True):
    """What the autopilot says, by occasion."""

    clean: Annotated[Pile, about("A peril is escaped on 10+")] = []
    scraped: Annotated[Pile, about("A peril is escaped on 7–9")] = []
    opening: Annotated[Pile, about("The Dragon leaves an opening")] = []
    search: Annotated[Pile, about("A Hunter looks for a Secret")] = []
    unveil: Annotated[Pile, about("A Secret is found")] = []
    kill: Annotated[Pile, about("The killing blow is near")] = []
    turned: Annotated[Pile, about("A Secret Scale turns the blow")] = []
    fang_again: Annotated[Pile, about("A Fang strikes again")] = []
    hurt_body: Annotated[Pile, about("Hurt, in Body")] = []
    hurt_wits: Annotated[Pile, about("Hurt, in Wits")] = []
    hurt_soul: Annotated[Pile, about("Hurt, in Soul")] = []
    loss: Annotated[Pile, about("A loss that a 7–9 may cost")] = []
    fall_back: Annotated[Pile, about("A Hunter falls back")] = []
    capture: Annotated[Pile, about("Capture")] = []
    freed: Annotated[Pile, about("A Hunter breaks free")] = []
    separate: Annotated[Pile, about("Separate")] = []
    reveal: Annotated[Pile, about("Reveal")] = []
    bargain: Annotated[Pile, about("Bargain")] = []
    bargain_refused: Annotated[Pile, about("A bargain is refused")] = []
    soar: Annotated[Pile, about("Soar")] = []
    threaten: Annotated[Pile, about("Threaten")] = []
    rest: Annotated[Pile, about("A moment of rest")] = []
    rise: Annotated[Pile, about("A Hunter rises from Ash")] = []
    obeys: Annotated[Pile, about("A Burn obeys")] = []
    catches_fire: Annotated[Pile, about("Something else catches fire")] = []
    relinquish: Annotated[Pile, about("A Hunter gives up their Goal")] = []
    consumed: Annotated[Pile, about("A Hunter is consumed")] = []
    death: Annotated[Pile, about("The Dragon dies")] = []
    defeat: Annotated[Pile, about("The Hunters are defeated")] = []
    fled: Annotated[Pile, about("The Hunters flee")] = []
    praise: Annotated[Pile, about("Praise for a Hunter")] = []
    fulfil: Annotated[Pile, about("A Goal is fulfilled")] = []
    life: Annotated[Pile, about("The life found in a Goal’s place")] = []
    shadow: Annotated[Pile, about("A shadow over the future")] = []
    legend: Annotated[Pile, about("The legend of the dead")] = []
    desolation: Annotated[Pile, about("The desolation of the consumed")] = []

    def pile(self, occasion: str) -> list[str]:
        return [line for line in getattr(self, occasion) if line.strip()]


class HuntPack(Pack, kw_only=True):
    dragons: Annotated[list[PreparedDragon], Meta(max_length=40)] = []
    barriers: Annotated[list[BarrierCard], Meta(max_length=300)] = []
    strangers: Annotated[list[Stranger], Meta(max_length=40)] = []
    places: Annotated[list[Place], Meta(max_length=60)] = []
    perils: Annotated[list[Peril], Meta(max_length=40)] = []
    """Those that suit any place."""
    temptations: Annotated[list[Lure], Meta(max_length=100)] = []
    lines: Lines = field(default_factory=Lines)
    hunters: Annotated[list[PackHunter], Meta(max_length=60)] = []
    hunters_start: Annotated[
        bool, about("They all begin at the table", "Otherwise each player takes one, or makes their own.")
    ] = False

    @property
    def characters(self) -> list[PackHunter]:
        return self.hunters

    @cached_property
    def cards(self) -> dict[str, BarrierCard]:
        return {card.name: card for card in self.barriers}

    @cached_property
    def dragon_by_name(self) -> dict[str, PreparedDragon]:
        return {dragon.name: dragon for dragon in self.dragons}
