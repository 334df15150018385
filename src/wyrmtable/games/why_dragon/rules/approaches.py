"""What each way of meeting a challenge stands to win and lose, when the autopilot is DM."""

from typing import Literal

from msgspec import Struct

from wyrmtable.games.why_dragon.rules.totals import result
from wyrmtable.games.why_dragon.sheet import STATS, Hunter, Stat
from wyrmtable.games.why_dragon.state import Approach, Challenge, Hunt, Play, Plot, Roll


class Terms(Struct, frozen=True):
    reward: str
    miss: Literal["move", "hurt", "maim", "pyre"]


TERMS: dict[Approach, Terms] = {
    "wary": Terms("A 7–9 costs nothing", "move"),
    "bold": Terms("10+ wins an extra opening", "maim"),
    "prying": Terms("7+ also unveils a Secret", "hurt"),
    "rallying": Terms("7+ heals a wound", "move"),
    "fiery": Terms("It works whatever you roll", "pyre"),
    "dogged": Terms("If you miss, you may try again", "maim"),
}


def deal(play: Play, hunter: Hunter, challenge: Challenge) -> dict[Stat, Approach]:
    """Three different approaches, of those that could matter now. A stat left without one is as usual."""
    hunt = play.state
    if not hunt.rulings.approaches or challenge.aim in ("flee", "escape"):
        return {}
    deck = _deck(hunt, hunter, challenge)
    dealt = play.house.sample(deck, min(len(deck), len(STATS)))
    return dict(zip(play.house.sample(STATS, len(dealt)), dealt, strict=True))


def _deck(hunt: Hunt, hunter: Hunter, challenge: Challenge) -> list[Approach]:
    if challenge.aim == "kill":
        return ["wary", "dogged"]
    is_whole = is_whole_scale(hunt, challenge)
    deck: list[Approach] = ["dogged"] if is_whole else ["wary", "fiery"]
    plot, is_peril = hunt.plot or Plot(), challenge.aim == "survive"
    # On the way to the kill, neither another opening nor a Secret could be put to use.
    if "kill" not in plot.beats:
        # A company meets more perils than a lone Hunter, and would win an opening from nearly every scene.
        if plot.pressed_in != hunt.scene and not (is_peril and plot.in_company):
            deck.append("bold")
        if is_peril and hunt.may_hold_secrets:
            deck.append("prying")
    # Against a peril its 7–9 costs a loss, which is no price once the danger has mounted.
    if (is_whole or (is_peril and not hunt.threatened)) and hunter.wounds:
        deck.append("rallying")
    return deck


def approach_of(hunt: Hunt, roll: Roll) -> Approach | None:
    challenge = hunt.latest(Challenge)
    if challenge is None or challenge.id != roll.facing or roll.stat is None:
        return None
    return challenge.approaches.get(roll.stat)


def is_forced_through(hunt: Hunt, roll: Roll) -> bool:
    """Whether it is a 6− that works all the same, and so must not be called a miss."""
    return approach_of(hunt, roll) == "fiery" and result(hunt, roll) == "miss"


def is_whole_scale(hunt: Hunt, challenge: Challenge) -> bool:
    """Whether it takes a 10+, since a 7–9 would only crack what is at stake."""
    if not hunt.rulings.approaches or challenge.aim not in ("destroy", "take"):
        return False
    barrier = hunt.barrier(challenge.barrier)
    return barrier.kind == "scale" and not barrier.cracked


def hurt_by(hunt: Hunt, approach: Approach | None, challenge: Challenge) -> int:
    """What a miss is sure to Hurt for, or 0 if the DM may make any move."""
    miss = TERMS[approach].miss if approach else "move"
    if miss == "pyre":
        return 0
    if miss == "maim" or hunt.threatened:
        return 2
    return int(miss == "hurt" or challenge.aim in ("escape", "kill", "take"))


def stake(hunt: Hunt, approach: Approach | None, challenge: Challenge) -> str:
    if approach == "fiery":
        return "9 or less raises Pyre"
    if amount := hurt_by(hunt, approach, challenge):
        return f"A miss costs {amount} {challenge.danger.title()}"
    return "On a miss, the Dragon moves"
