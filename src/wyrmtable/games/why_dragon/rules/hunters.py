"""What can befall a Hunter: harm, Pyre, Ash and XP."""

from wyrmtable.engine import section, shared, signed
from wyrmtable.games.why_dragon.rules.mechanics import ASH, CONSUMED
from wyrmtable.games.why_dragon.sheet import MOST_XP, STATS, Hunter, Stat
from wyrmtable.games.why_dragon.state import Consumed, Hunt, Look, Play


def harm(play: Play, hunter: Hunter, stat: Stat, amount: int = 1) -> None:
    before = hunter.stat(stat)
    after = max(ASH, before - amount)
    hunter.unhurt[stat] = hunter.full_stat(stat)
    setattr(hunter, stat, after)
    play.tell(f"{hunter.name}: {_change(stat, before, after)}.", "rule", effect="hurt")
    if after == ASH:
        hunter.out = True
        play.tell(f"{hunter.name} Turns to Ash, and is out until helped or the scene ends.", effect="fall")
        raise_pyre(play, hunter)


def heal_worst_wound(play: Play, hunter: Hunter) -> None:
    stat = min((one for one in STATS if hunter.stat(one) < hunter.full_stat(one)), key=hunter.stat)
    before = hunter.stat(stat)
    setattr(hunter, stat, before + 1)
    play.tell(f"{hunter.name}: {_change(stat, before, before + 1)}.", "rule", effect="heal")


def _change(stat: Stat, before: int, after: int) -> str:
    if before == after:
        return f"{stat.title()} stays {signed(after)}"
    return f"{stat.title()} {signed(before)} → {signed(after)}"


def raise_pyre(play: Play, hunter: Hunter) -> None:
    if hunter.consumed:
        return
    hunter.pyre += 1
    play.tell(f"{hunter.name}: Pyre {hunter.pyre - 1} → {hunter.pyre}.", "rule", effect="flame")
    if hunter.consumed:
        play.tell(f"{hunter.name} is consumed.", effect="flame")


def clear_pyre(play: Play, hunter: Hunter, marks: int = 1) -> None:
    hunter.pyre -= marks
    play.tell(f"{hunter.name}: Pyre {hunter.pyre + marks} → {hunter.pyre}.", "rule", effect="heal")


def why_not_clear(hunt: Hunt, hunter: Hunter) -> str | None:
    if hunter.pyre == 0:
        return "There is no Pyre to clear."
    if hunter.fate == "dead":
        return "The dead stay dead."
    if hunter.consumed and hunt.rulings.consumed_for_good:
        return "At this table, being consumed is for good."
    return None


def mark_xp(play: Play, hunter: Hunter, why: str) -> None:
    hunter.xp = min(MOST_XP, hunter.xp + 1)
    play.tell(f"{hunter.name} marks 1 XP {why}, and has {hunter.xp}.", "rule")


def mark_goal_xp(play: Play, hunter: Hunter) -> None:
    hunter.goal_xp_scene = play.state.scene
    mark_xp(play, hunter, "for following their Goal into danger")


def rise(play: Play, hunter: Hunter) -> None:
    hunter.out = False
    if play.state.rulings.rise_at_minus_two:
        for stat in STATS:
            if hunter.stat(stat) == ASH:
                setattr(hunter, stat, ASH + 1)
                play.tell(f"{hunter.name}: {_change(stat, ASH, ASH + 1)}.", "rule")


def awaits_the_fire(hunt: Hunt) -> list[Hunter]:
    """Those who are consumed, and for whom it has not yet landed."""
    asked = {question.hunter for question in hunt.open(Consumed)}
    return [h for h in hunt.hunters if h.consumed and h.fate == "none" and h.id not in asked]


def harm_price(hunter: Hunter, stat: Stat) -> str:
    before = hunter.stat(stat)
    after = max(ASH, before - 1)
    price = _change(stat, before, after)
    return f"{price}: you Turn to Ash, {pyre_price(hunter)}" if after == ASH else price


def pyre_price(hunter: Hunter) -> str:
    if hunter.consumed:
        return f"Pyre stays {CONSUMED}"
    return f"Pyre {hunter.pyre} → {hunter.pyre + 1}" + (", consumed" if hunter.pyre + 1 == CONSUMED else "")


def why_over(look: Look) -> str | None:
    return None if look.state.stage == "hunt" else "The hunt is over."


def why_not_act(hunt: Hunt, hunter: Hunter) -> str | None:
    if not hunt.hunting:
        return "The hunt is over."
    if hunter.fate != "none":
        return f"{hunter.name} has been consumed."
    if hunter.fled:
        return f"{hunter.name} has fled."
    if hunter.out:
        return f"{hunter.name} has Turned to Ash, and needs help or a new scene."
    return why_taken_by_fire(hunt, hunter)


def why_taken_by_fire(hunt: Hunt, hunter: Hunter) -> str | None:
    """A consumed Hunter plays on until it lands. After that, only the choice of a fate is left."""
    if hunter.pyre == CONSUMED and any(asked.hunter == hunter.id for asked in hunt.open(Consumed)):
        return f"The fire has already taken {hunter.name}."
    return None


def withdraw_moot_fates(play: Play) -> None:
    """A correction can lower Pyre, or settle a fate, while that fate is being asked."""
    for asked in play.state.open(Consumed):
        hunter = play.state.hunter(asked.hunter)
        if hunter.fate != "none":
            play.state.drop(asked)
        elif not hunter.consumed:
            play.state.drop(asked)
            play.tell(f"{hunter.name} is not consumed after all, and has no fate to choose.", "rule")


@shared
def in_hunt(look: Look) -> list[Hunter]:
    return [hunter for hunter in look.state.hunters if hunter.in_hunt]


@shared
def my_hunters(look: Look) -> list[Hunter]:
    """The seat's Hunters who are still in the hunt."""
    if not look.state.hunting:
        return []
    return [hunter for hunter in in_hunt(look) if look.plays(hunter.id)]


@shared
def needs_hunter(look: Look) -> bool:
    return look.state.hunting and look.role == "player" and not my_hunters(look)


def label_for(look: Look, hunter_id: str, label: str) -> str:
    """Names the Hunter for a seat that acts for several, whose buttons would otherwise read alike."""
    if look.is_referee or _hunters_played(look) > 1:
        return f"{look.state.hunter(hunter_id).name}: {label}"
    return label


@section(lambda look: (look.state.stage, [(h.id, h.fled, h.fate) for h in look.state.hunters]))
def _hunters_played(look: Look) -> int:
    """The fallen count only in the Aftermath, where they have a say again."""
    hunt = look.state
    return sum(look.plays(hunter.id) for hunter in hunt.hunters if hunter.in_hunt or not hunt.hunting)


def why_not_reach(hunter: Hunter, other: Hunter) -> str | None:
    if hunter is not other and (hunter.separated or other.separated):
        return "You are separated until the scene ends."
    return None


def least_spotlight(look: Look) -> Hunter | None:
    ready = [hunter for hunter in look.state.hunters if hunter.active and not look.is_away(hunter.id)]
    return min(ready, key=lambda hunter: hunter.rolls, default=None)


def new_scene(play: Play, place: str) -> None:
    set_scene(play, place)
    rouse_the_fallen(play)


def set_scene(play: Play, place: str) -> None:
    hunt = play.state
    hunt.scene += 1
    hunt.place = place
    hunt.resting = False
    play.tell(place or f"Scene {hunt.scene}", "scene")
    for hunter in hunt.hunters:
        hunter.separated = False


def rouse_the_fallen(play: Play) -> None:
    for hunter in play.state.hunters:
        if hunter.out and hunter.in_hunt:
            play.tell(f"{hunter.name} is back in action.", "rule")
            rise(play, hunter)
