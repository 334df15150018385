"""Words for whatever a writer has left blank. They suit any name, be it singular or plural."""

from zlib import crc32

from msgspec.structs import replace

from wyrmtable.games.why_dragon.pack import BarrierCard, Ways
from wyrmtable.games.why_dragon.sheet import BarrierKind, Stat

RAZED = "{dragon} passes over once, low, and {place} will never be the same."

PERIL_WAYS: dict[Stat, Ways] = {
    "body": Ways("Meet it head on", "See it coming, and be elsewhere", "Call on something greater"),
    "wits": Ways("Stop thinking, and push through", "Work out the trick of it", "Trust what you feel"),
    "soul": Ways("Grit your teeth and keep moving", "Tell yourself why it is false", "Stand, and outlast it"),
}

_WAYS: dict[BarrierKind, Ways] = {
    "scale": Ways("Batter a way through", "Find the flaw in its guard", "Unsay what holds it together"),
    "fang": Ways("Duck under it and close in", "Learn its rhythm", "Face it down, unafraid"),
    "curse": Ways("Drag it out by the root", "Find the loophole", "Set your will against it"),
}
_POWERS: dict[BarrierKind, str] = {
    "scale": "Shield yourself as the Dragon did",
    "fang": "Strike as the Dragon did",
    "curse": "Loose a little of its doom",
}
_PROSE: dict[BarrierKind, dict[str, tuple[str, ...]]] = {
    "scale": {
        "destroyed": (
            "{hunter} breaks through {barrier}, and {dragon} feels the wind where it never has before.",
            "One more effort from {hunter}, and that is the end of {barrier}. {dragon} looks smaller.",
            "{dragon} had trusted {barrier} for an age. {hunter} needs only a moment.",
        ),
        "taken": (
            "{hunter} strips {dragon} of {barrier}, and has never felt so safe.",
            "{hunter} comes away with {barrier}, still warm from {dragon}.",
            "{dragon} reaches for {barrier}, and finds {hunter} there first.",
        ),
        "future": (
            "Something small creeps into the shelter of {barrier}, and begins to grow.",
            "Three kings will go to war over {barrier}. The winner will never go outdoors again.",
            "A village is built in the lee of {barrier}. No harm gets in, and nor does any news.",
        ),
    },
    "fang": {
        "threat": (
            "{dragon} turns {barrier} on {hunter}, and there is nowhere to hide.",
            "{hunter} has heard tales of {barrier}. They left out how little warning there is.",
            "{dragon} lets {hunter} come one step nearer, and then looses {barrier}.",
        ),
        "destroyed": (
            "{hunter} puts an end to {barrier}. {dragon} tries once more, out of habit, and nothing comes.",
            "{hunter} waits for the worst of {barrier}, and strikes just then. The howl is heard at sea.",
            "Nobody else will die of {barrier}. {hunter} has seen to that.",
        ),
        "taken": (
            "{hunter} wrests {barrier} from {dragon}, and at once thinks of several uses.",
            "{hunter} seizes {barrier} and holds on until the struggling stops.",
            "{dragon} learns how {barrier} must have looked to everyone else, in the hands of {hunter}.",
        ),
        "future": (
            "A child will find {barrier} in the long grass, and will not be bullied again.",
            "They bury {barrier} at a crossroads. Travellers learn to go round.",
            "A warlord sends for {barrier}, and then for more maps.",
        ),
    },
    "curse": {
        "destroyed": (
            "{hunter} undoes {barrier}, knot by knot. Far off, people wake feeling spared.",
            "{hunter} finds where {barrier} began, and ends the matter there. The air grows lighter.",
            "Whatever comes after {dragon}, it will not be {barrier}. {hunter} has paid for that.",
        ),
        "taken": (
            "{hunter} shoulders {barrier}. The weight will come later.",
            "{dragon} gives up {barrier} to {hunter} a little too easily.",
            "{hunter} draws {barrier} out of {dragon}, and has nowhere to put such a thing but inside.",
        ),
        "future": (
            "A hundred years on, old women still will not speak of {barrier} after dark.",
            "A few pilgrims come to see what is left of {barrier}. Fewer go home.",
            "Someone patient is already studying {barrier}.",
        ),
        "doom": (
            "{dragon} is dead, and nothing holds it back any more.",
            "It begins with the last breath of {dragon}, and will not be over in your lifetime.",
            "{dragon} warned you, in its way. Now it comes true.",
        ),
    },
}


def written_out(card: BarrierCard) -> BarrierCard:
    """The card with nothing blank. Its name picks the words, so that two plain cards seldom read alike."""
    start = crc32(card.name.encode(errors="replace"))
    prose = {
        part: options[(start >> 4 * at) % len(options)]
        for at, (part, options) in enumerate(_PROSE[card.kind].items())
        if not getattr(card, part).strip()
    }
    power = card.power.strip() or _POWERS[card.kind]
    return replace(card, ways=card.ways.over(_WAYS[card.kind]), power=power, **prose)


def danger_of(card: BarrierCard) -> Stat:
    if card.danger != "usual":
        return card.danger
    return "soul" if card.kind == "curse" else "body"
