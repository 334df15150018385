"""An adventure's course: setting out, its scenes, its end, and the rest afterwards."""

from collections import Counter

from msgspec.structs import replace

from wyrmtable.engine import AUTOPILOT, REFEREE_ONLY, listed
from wyrmtable.games.dragon_warriors.narration import is_routine
from wyrmtable.games.dragon_warriors.pack import MOST_ADVENTURES
from wyrmtable.games.dragon_warriors.rules import (
    combat,
    course,
    deck,
    draws,
    inventory,
    library,
    mourning,
    ranks,
    roster,
)
from wyrmtable.games.dragon_warriors.rules.course import ending_due
from wyrmtable.games.dragon_warriors.scenes import MOST_NAMES, Adventure, Scene, Way
from wyrmtable.games.dragon_warriors.sheet import HIGHEST_RANK, Combatant
from wyrmtable.games.dragon_warriors.state import USUAL_PARTY, Expedition, Look, Outcome, Play, Progress

_MOST_HP = 200
_ENDINGS = {
    "victory": "The party comes home victorious.",
    "defeat": "The party has fallen. Whoever still breathes wakes long after, robbed and far from home.",
    "fled": "The party gets away with its life, and little else.",
}


def awaits_its_host(look: Look) -> bool:
    """A Host's own adventure, which they have left. Running out of scenes is then no victory."""
    state = look.state
    unwritten = state.adventure is not None and not state.adventure.hook
    return look.room.in_campaign and look.room.solo and unwritten and ending_due(state) == "victory"


def may_turn_back(look: Look) -> bool:
    state = look.state
    is_free = course.is_idle(state) and (course.times_here(state) > 1 or bool(course.fork(state)))
    return look.room.solo and (is_free or awaits_its_host(look))


def begin(play: Play, adventure: Adventure) -> None:
    state = play.state
    unclaimed = [one for one in state.party if one.stand_in and one.id not in state.control]
    wanted = max(0, state.party_size - sum(not one.dead for one in state.party if one not in unclaimed))
    for place, one in enumerate(unclaimed):
        if place < wanted or play.room.has_borrowed(one.id):
            state.control[one.id] = AUTOPILOT
        else:
            roster.remove(state, one)
            if one.name in state.outfitted and (one.coin or one.items):
                state.outfitted.remove(one.name)
            play.tell(f"{one.name} stays at home.", "rule")
    if state.adventure and state.progress.asides and not state.progress.delve:
        state.improvised.adventures = [*state.improvised.adventures, state.adventure][-MOST_ADVENTURES:]
    ranks.give_ranks_owed(play)
    for one in state.party:
        one.stand_in = one.owed_rank = False
    for cards in state.decks.values():
        deck.shuffle(cards)
    if (
        state.adventure
        and state.progress.outcome == "victory"
        and state.adventure.title not in state.won_before
    ):
        state.won_before.append(state.adventure.title)
    state.phase, state.adventure, state.planned, state.progress = "adventure", adventure, None, Progress()
    state.adventures += 1
    play.tell(adventure.title, "scene")
    if adventure.hook:
        play.tell(adventure.hook)
    play.tell("The deck is shuffled.", "rule")
    if adventure.scenes:
        enter(play, 0)


def enter(play: Play, at: int, *, afresh: bool = False) -> None:
    """A scene that has been passed stays passed, unless it is played `afresh`."""
    progress = play.state.progress
    if afresh:
        progress.cleared = [other for other in progress.cleared if other != at]
    inventory.pack_up(play)
    progress.failed, progress.resumes = False, None
    _open(play, at)
    if at in progress.cleared:
        progress.stage, progress.aftermath = (
            "done",
            "You have been here before, and nothing stands in your way.",
        )
        play.tell(progress.aftermath)


def _open(play: Play, at: int) -> None:
    state, progress = play.state, play.state.progress
    for foe in [foe for foe in state.foes if foe.scripted or not foe.active]:
        roster.remove(state, foe)
    progress.steps, progress.scene = progress.number + 1, at
    progress.visits.append(at)
    progress.stage, progress.results, progress.setback, progress.aftermath = "told", [], None, ""
    progress.votes = {}
    scene = course.scenes_of(state)[at]
    play.tell(scene.title, "scene")
    if scene.text:
        play.tell(scene.text)
    if scene.notes:
        play.tell(scene.notes, "rule", audience=REFEREE_ONLY)


def press_on(play: Play) -> None:
    state = play.state
    at = course.onward(state)
    assert at is not None
    is_captured = course.diversion(state) is not None and not any(one.awake for one in state.party)
    if is_captured:
        for one in course.living(state):
            one.hp = 1
        play.tell("Those who live come round, with 1 HP.", "rule")
    enter(play, at)


def take_way(play: Play, choice: int) -> None:
    state = play.state
    way, here = course.fork(state)[choice], course.origin(state)
    there = course.place_of(state, way.to)
    assert here is not None and there is not None
    play.tell(f"The party chooses: {way.label}")
    if not course.is_paid(state, choice):
        state.progress.taken.append((here, choice))
        pay_for(play, way)
    enter(play, there)


def pay_for(play: Play, way: Way) -> None:
    if way.coin:
        inventory.pay(play.state, way.coin)
        play.tell(f"The party pays {way.coin:,} coin.", "rule")
    if way.needs and way.spends:
        inventory.use_up(play.state, way.needs)
        play.tell(f"The party gives up {way.needs}.", "rule")


def set_aside(play: Play, scene: Scene) -> None:
    """Tells a scene of the Host's own, after which the adventure goes on as it would have."""
    state, progress = play.state, play.state.progress
    assert state.adventure is not None
    if progress.stage == "told":
        progress.steps, progress.resumes = progress.number - 1, None
        progress.scene -= 1
    else:
        progress.resumes = course.origin(state)
    at, scenes = progress.scene + 1, state.adventure.scenes
    state.adventure = replace(state.adventure, scenes=[*scenes[:at], scene, *scenes[at:]])

    def moved(place: int) -> int:
        return place + 1 if place >= at else place

    progress.visits = list(map(moved, progress.visits))
    progress.cleared, progress.looted = list(map(moved, progress.cleared)), list(map(moved, progress.looted))
    progress.taken = [(moved(place), choice) for place, choice in progress.taken]
    progress.asides = [*map(moved, progress.asides), at]
    _open(play, at)
    progress.stage = "done"


def note_foes(state: Expedition, kind: str, count: int) -> None:
    """Foes that come on during an aside are written into it, for when it is saved to a pack."""
    at = state.progress.scene
    if state.adventure and at in state.progress.asides:
        scenes = list(state.adventure.scenes)
        scenes[at] = replace(scenes[at], foes=[*scenes[at].foes, *[kind] * count][:MOST_NAMES])
        state.adventure = replace(state.adventure, scenes=scenes)


def bring_on(play: Play, scene: Scene) -> list[Combatant]:
    state = play.state
    living = sum(not one.dead for one in state.party)
    foes, bestiary = [], library.bestiary(play)
    for name, count in Counter(scene.foes).items():
        kind = bestiary[name]
        # Scenes are written for four: a band grows or shrinks with the party, and a lone foe's HP does.
        if count == 1:
            kind = replace(kind, hp=max(1, min(_MOST_HP, kind.hp * living // USUAL_PARTY)))
        else:
            count = max(1, (count * living + USUAL_PARTY // 2) // USUAL_PARTY)
        foes += roster.add_foes(play, kind, count, revealed=state.progress.lore or not scene.hidden)
    for foe in foes:
        foe.scripted = True
    return foes


def spring(play: Play, scene: Scene, modifier: int) -> None:
    """Brings on the scene's foes, and asks for its draws."""
    state, foes = play.state, bring_on(play, scene)
    state.progress.stage = "drawing"
    drawers = [one for one in state.party if one.awake and not (play.room.solo and play.is_away(one.id))]
    if (score := scene.task) is None or (score == "stealth" and not foes):
        return
    if scene.who == "best":
        drawers = sorted(drawers, key=lambda one: -getattr(one.equipped, score))[:1]
    for one in reversed(drawers):
        if score == "stealth":
            draw = draws.sneaking(one, max(foes, key=lambda foe: foe.perception), modifier)
        else:
            draw = draws.task(one, score, modifier)
        draw.kind = "scene"
        state.ask(draw)


def conclude_draws(play: Play, scene: Scene) -> None:
    state, progress = play.state, play.state.progress
    passed = 2 * sum(progress.results) >= max(1, len(progress.results)) or scene.task is None
    progress.stage = "done"
    if not scene.foes and (line := scene.success if passed else scene.failure):
        progress.aftermath = line
        play.tell(line)
    if passed:
        progress.lore |= scene.lore
        for one in state.party:
            combat.heal(play, one, scene.heal)
    if scene.dawn:
        dawn(play)
    foes = [foe for foe in state.foes if foe.active]
    if scene.foes and foes and any(one.awake for one in state.party):
        progress.stage = "fighting"
        if scene.task == "stealth":
            play.tell("They never hear you coming." if passed else "A careless step, and they turn.")
            for foe in foes:
                foe.dazed = int(passed)
        combat.begin_fight(play, poor_light=scene.poor_light, distance=scene.range)
    else:
        settle_scene(play, passed=passed and not (scene.foes and foes))


def settle_scene(play: Play, *, passed: bool) -> None:
    progress = play.state.progress
    progress.failed = not passed
    if passed:
        progress.cleared.append(progress.scene)
        inventory.find_treasure(play)


def dawn(play: Play) -> None:
    for one in play.state.characters:
        one.magic_points, one.fatigued = one.full_magic, False
    if delve := play.state.progress.delve:
        delve.feats_used = []
    resting = delve and play.state.phase == "adventure"
    routine = play.state.phase == "over" and is_routine(play)
    play.tell("Magic and feats return." if resting else "Dawn comes, and magic with it.", routine=routine)


def finish(play: Play, outcome: Outcome) -> None:
    state, progress = play.state, play.state.progress
    assert state.adventure is not None
    progress.ending = _ending(state, state.adventure, outcome)
    combat.end_fight(state)
    for one in state.party:
        if one.dead and outcome == "victory":
            inventory.bequeath(play, one)
    inventory.pack_up(play)
    for foe in list(state.foes):
        roster.remove(state, foe)
    ranks.give_ranks_owed(play)
    for one in state.party:
        deck.give_up_kings(state, one.id)
        earned = one.owed_rank or outcome == "victory"
        one.owed_rank = earned and not one.dead and one.rank < HIGHEST_RANK
    for seat in state.looks:
        roster.return_looks_kings(play, seat)
    state.phase, progress.outcome, state.contests = "over", outcome, {}
    progress.standing = sum(one.awake for one in state.party)
    # The dead are owed no rest, and see no dawn.
    progress.rested = all(one.dead for one in state.party)
    play.tell("The adventure ends", "scene")
    play.tell(ending_text(state), effect="victory" if outcome == "victory" else "defeat")
    if fallen := [one.name for one in state.party if one.dead]:
        play.tell(f"Remember {listed(fallen)}.")


def _ending(state: Expedition, adventure: Adventure, outcome: Outcome) -> str:
    """Only what happened: the written victory takes the last scene, and the dead do not come home."""
    living = [one for one in state.party if not one.dead]
    written = course.written_ending(state)
    if outcome == written == "victory" and adventure.victory and living:
        return mourning.victory(state) or adventure.victory
    if outcome == "defeat" and adventure.defeat and living:
        return adventure.defeat
    if (
        outcome == written
        and outcome != "victory"
        and not state.progress.setback
        and any(one.awake for one in living)
    ):
        return (
            "The adventure is lost."
            if outcome == "defeat"
            else "There is no way on, and the party turns back."
        )
    if not living:
        return "It is won, and nobody lives to tell of it." if outcome == "victory" else "Nobody comes home."
    if outcome == "defeat" and any(one.awake for one in living):
        return "The party is beaten, and turns for home with nothing."
    if outcome == "fled" and not all(one.awake for one in state.party):
        return "Those who can still run get away, with little but their lives."
    return _ENDINGS[outcome]


def ending_text(state: Expedition) -> str:
    if state.adventure is None or (outcome := state.progress.outcome) is None:
        return ""
    return state.progress.ending or (outcome == "victory" and state.adventure.victory) or _ENDINGS[outcome]


def rest(play: Play) -> None:
    state = play.state
    state.progress.rested = state.phase == "over"
    play.tell("The party rests.", routine=state.phase == "over" and is_routine(play))
    for one in state.party:
        combat.heal(play, one, regained_by_rest(state, one))
    dawn(play)


def regained_by_rest(state: Expedition, one: Combatant) -> int:
    percent = state.rulings.rest_percent
    return one.full_hp - one.hp if percent == 100 else -(-one.full_hp * percent // 100)
