"""What a pack holds. Field names are a stored format.

Only names are required, with a Barrier's kind and a peril's text. `content` makes up for the rest.
"""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wyrmtable.engine import Emblem, Image, Line, Name, Pack, Words, about
from wyrmtable.games.why_dragon.sheet import BarrierKind, HunterSheet, Stat

MOST_BARRIERS = 40
"""Of one Dragon."""

Label = Annotated[str, Meta(max_length=80)]
Picture = Annotated[Image, about("Picture")]
BarrierNames = Annotated[list[Name], Meta(max_length=MOST_BARRIERS)]
Pile = Annotated[list[Line], Meta(max_length=40)]
Passages = Annotated[list[Words], Meta(max_length=20)]
Colour = Literal["usual", "red", "gold", "green", "teal", "blue", "violet", "white", "black", "brown"]

_BY_NAME = "By its name"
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
    emblem: Emblem = ""
    danger: Annotated[Literal["usual", Stat], about("Danger", _HARMS, usual="Usual", **_DANGERS)] = "usual"
    threat: Annotated[Words, about("When it strikes")] = ""
    ways: Ways = Ways()
    destroyed: Annotated[Words, about("When it is destroyed")] = ""
    taken: Annotated[Words, about("When it is taken")] = ""
    power: Annotated[Label, about("Its power, to Burn with")] = ""
    future: Annotated[Words, about("If it is left behind")] = ""
    doom: Annotated[Words, about("Its doom, if the Dragon dies")] = ""
    epilogue: Annotated[Words, about("Years after its doom")] = ""


class Peril(Struct, kw_only=True, forbid_unknown_fields=True):
    text: Annotated[str, Meta(min_length=1, max_length=4000, pattern=r"\S"), about("What happens")]
    danger: Annotated[Stat, about("Danger", _HARMS, **_DANGERS)] = "body"
    ways: Ways = Ways()


class Lure(Peril, kw_only=True):
    """A temptation: a peril that a Hunter may choose, for 1 XP."""

    goal: Annotated[Label, about("Goal", "Leave it empty to tempt anyone.")] = ""
    prize: Annotated[Label, about("The keepsake that it wins")] = ""
    kept: Annotated[Words, about("If the keepsake comes home")] = ""


class Place(Struct, kw_only=True, forbid_unknown_fields=True):
    name: Name
    emblem: Emblem = ""
    lair: Annotated[bool, about("Its lair", "Kept for when the Hunters go for the kill.")] = False
    text: Annotated[Words, about("What the Hunters find")] = ""
    razed: Annotated[Words, about("When the Dragon razes it")] = ""
    perils: Annotated[list[Peril], Meta(max_length=20)] = []


class Likeness(Struct, frozen=True, forbid_unknown_fields=True):
    """The parts of a portrait, for a Dragon with no picture. Those left `usual` follow from its name."""

    hide: Annotated[Colour, about("Hide", usual=_BY_NAME)] = "usual"
    glow: Annotated[Colour, about("Eyes and breath", usual=_BY_NAME)] = "usual"
    head: Annotated[Literal["usual", "long", "blunt", "beaked"], about("Head", usual=_BY_NAME)] = "usual"
    horns: Annotated[
        Literal["usual", "swept", "curled", "antlers", "crown", "candles", "none"],
        about("Horns", usual=_BY_NAME),
    ] = "usual"
    crest: Annotated[Literal["usual", "spines", "fin", "plumes", "none"], about("Crest", usual=_BY_NAME)] = (
        "usual"
    )
    breath: Annotated[
        Literal["usual", "flame", "mist", "sparks", "none"], about("Breath", usual=_BY_NAME)
    ] = "usual"


class Stranger(Struct, kw_only=True, forbid_unknown_fields=True):
    """A Dragon whose Barriers are dealt from the deck."""

    name: Name
    look: Words = ""
    portrait: Picture = ""
    likeness: Likeness = Likeness()
    places: Annotated[list[Place], Meta(max_length=12)] = []
    """Its own, which a hunt passes through before any other."""
    intro: Annotated[Words, about("How the hunt opens")] = ""
    death: Annotated[Words, about("How it dies")] = ""
    too_late: Annotated[Words, about("If the Hunters are too late")] = ""


class PreparedDragon(Stranger, kw_only=True):
    known: BarrierNames = []
    secret: BarrierNames = []
    long_game: BarrierNames = []
    """More Secret Barriers, for a four-hour hunt."""

    @property
    def barriers(self) -> list[str]:
        return [*self.known, *self.secret, *self.long_game]


class GoalTale(Struct, kw_only=True, forbid_unknown_fields=True):
    """What tempts a Hunter who has this Goal, and how their story ends. With no `goal`, it suits any."""

    goal: Annotated[Label, about("Goal", "Leave it empty to suit any Goal.")] = ""
    temptations: Annotated[list[Lure], Meta(max_length=20)] = []
    fulfilled: Annotated[Passages, about("It is fulfilled, and the Dragon is dead")] = []
    despite: Annotated[Passages, about("It is fulfilled, though the Dragon lives")] = []
    later: Annotated[Passages, about("It is fulfilled again")] = []
    legacy: Annotated[Passages, about("It is fulfilled for one who died")] = []
    denied: Annotated[Passages, about("It is never fulfilled")] = []
    denied_despite: Annotated[Passages, about("It is never fulfilled, and the Dragon lives")] = []
    life: Annotated[Passages, about("The life found in its place")] = []
    life_despite: Annotated[Passages, about("The life found in its place, while the Dragon lives")] = []
    legend: Annotated[Passages, about("The legend of the dead")] = []
    desolation: Annotated[Passages, about("The desolation of the consumed")] = []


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
    cracked: Annotated[Pile, about("A Scale is cracked")] = []
    pressed: Annotated[Pile, about("An approach wins an opening")] = []
    rallied: Annotated[Pile, about("An approach heals a wound")] = []
    forced: Annotated[Pile, about("An approach raises Pyre")] = []
    resisted: Annotated[Pile, about("A temptation is resisted")] = []
    last_scene: Annotated[Pile, about("The last scene begins")] = []
    too_late: Annotated[Pile, about("The Hunters are too late")] = []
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
    goals: Annotated[list[GoalTale], Meta(max_length=30)] = []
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
