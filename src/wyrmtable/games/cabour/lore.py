"""What a pack says of its dragon and its relic that no rule depends on: lines, looks and emblems."""

import re
from typing import Annotated

from msgspec import Meta, Struct, field

from wyrmtable.engine import Emblem, Line, Name, about

MOST_LINES = 40
MOST_GUISES = 20
BLANK = re.compile(r"\{(\w*)\}")
Variants = Annotated[list[Line], Meta(max_length=MOST_LINES)]


class Lines(Struct, kw_only=True, forbid_unknown_fields=True):
    """One is dealt at each moment. A moment with none has the ready-made pack's."""

    intro: Annotated[Variants, about("The heroes arrive")] = []
    omen: Annotated[Variants, about("An ambush is near")] = []
    silence: Annotated[Variants, about("A hero listens in vain")] = []
    far: Annotated[Variants, about("A companion signals “far”")] = []
    near: Annotated[Variants, about("A companion signals “near”")] = []
    entrance: Annotated[Variants, about("An entrance is found")] = []
    ambush: Annotated[Variants, about("It ambushes")] = []
    retreat: Annotated[Variants, about("It changes its lair")] = []
    found: Annotated[Variants, about("It is found")] = []
    impatient: Annotated[Variants, about("It comes out unfound")] = []
    bite: Annotated[Variants, about("It bites a hero")] = []
    claws: Annotated[Variants, about("It claws a hero")] = []
    tail: Annotated[Variants, about("Its tail fells a hero")] = []
    missed: Annotated[Variants, about("It misses a hero")] = []
    wrecked: Annotated[Variants, about("It wrecks something")] = []
    warning: Annotated[Variants, about("It warns of its breath")] = []
    breath: Annotated[Variants, about("It breathes")] = []
    ducked: Annotated[Variants, about("A hero escapes its fire")] = []
    burnt: Annotated[Variants, about("Its fire burns a hero")] = []
    lost: Annotated[Variants, about("A hero is lost in the tunnels")] = []
    wounded: Annotated[Variants, about("A hero wounds it")] = []
    glancing: Annotated[Variants, about("A hero misses it")] = []
    flight: Annotated[Variants, about("It takes to the air")] = []
    seized: Annotated[Variants, about("It carries a hero off")] = []
    dropped: Annotated[Variants, about("It lets a hero fall")] = []
    last_blow: Annotated[Variants, about("A hero lands the last blow")] = []
    crash: Annotated[Variants, about("It crashes")] = []
    slain: Annotated[Variants, about("It is dead")] = []
    vanished: Annotated[Variants, about("It only seems dead")] = []
    kept: Annotated[Variants, about("It wins")] = []
    survivor: Annotated[Variants, about("A hero who won, afterwards")] = []
    carried: Annotated[Variants, about("A hero who fell in victory, afterwards")] = []


ABOUT_A_HERO = (
    "silence",
    "far",
    "near",
    "seized",
    "dropped",
    "bite",
    "claws",
    "tail",
    "missed",
    "ducked",
    "burnt",
    "lost",
    "wounded",
    "glancing",
    "last_blow",
    "survivor",
    "carried",
)
ABOUT_A_THING = ("far", "near", "entrance", "wrecked")


def blanks_of(moment: str) -> tuple[str, ...]:
    blanks = ("it", "place", "hero") if moment in ABOUT_A_HERO else ("it", "place")
    return (*blanks, "thing") if moment in ABOUT_A_THING else blanks


class Sign(Struct, kw_only=True, forbid_unknown_fields=True):
    emblem: Emblem = ""


class Guise(Struct, kw_only=True, forbid_unknown_fields=True):
    """A way for the dragon to look. Its portrait is the emblem, in the colour, against the sky."""

    name: Name
    look: Annotated[Line, about("What the heroes see")] = ""
    emblem: Emblem = ""
    colour: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$", max_length=7)] = "#f0764a"
    sky: Sign = field(default_factory=Sign)


class PowerSigns(Struct, kw_only=True, forbid_unknown_fields=True):
    """The relic's emblem, by its power."""

    ground: Sign = field(default_factory=Sign)
    ward: Sign = field(default_factory=Sign)
    bane: Sign = field(default_factory=Sign)
    mend: Sign = field(default_factory=Sign)
    written: Sign = field(default_factory=Sign)
