"""A delve's course. Each place becomes a scene when it is reached, and its choices are a fork."""

from typing import Any

from msgspec.structs import replace

from wyrmtable.engine.dealing import deal, dealer, fingerprint, freshest, meet
from wyrmtable.games.dragon_warriors.content import FOES
from wyrmtable.games.dragon_warriors.delves import Approach, Delve, Place, Quest
from wyrmtable.games.dragon_warriors.items import MOST_COIN
from wyrmtable.games.dragon_warriors.recasting import recast
from wyrmtable.games.dragon_warriors.rules import adventure, combat, course, library, mourning, stakes
from wyrmtable.games.dragon_warriors.scenes import MOST_NAMES, Adventure, Scene, Treasure, Way
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Delving, Expedition, Look, Play

GUARDED_EVERY = 3
_HAND = 4
"""How many places are tried as a neighbour. From the whole deck, the same few would always match best."""
_LONGEST_LABEL = 80
_MOST_HP, _MOST_SCORE = 200, 50
_SPARED = {3: (1, 1), 2: (2, 1), 1: (8, 3)}
"""The ATTACK, and the damage and armour, that foes lose against a party of each size."""


def begin(play: Play, chosen: Adventure) -> None:
    """Sets out on any adventure, dealing it first if it is a delve."""
    state = play.state
    if (deck := library.delve_planned(play, chosen)) is None:
        state.hardening = 0 if state.progress.delve else state.hardening
        adventure.begin(play, chosen)
        return
    quests = deck.quests or library.deck_of(play, "").quests
    quest = dealer(play, "quest").pick(quests if play.room.daily else freshest(play, quests, _name_of))
    meet(play, quest.name)
    hook = quest.hook or chosen.hook
    adventure.begin(play, Adventure(title=quest.name, hook=hook, victory=quest.victory, defeat=quest.defeat))
    party = course.living(state)
    state.hardening = max(0, sum(one.rank for one in party) // max(1, len(party)) - 1)
    state.progress.delve = delve = Delving(deck.title, quest, _forks(play, deck), deck.supplies, camped=True)
    delve.buried = [one.id for one in state.party if one.dead]
    _append(state, Scene(title=quest.name, text=hook, emblem=quest.emblem))
    state.progress.scene, state.progress.visits = 0, [0]
    _offer_ways(play, delve)


def warning(look: Look) -> str:
    """For an adventurer who would set out alone, and is unlikely to come back."""
    state, party = look.state, course.living(look.state)
    sure = [one for one in party if not one.stand_in or one.id in state.control]
    going = [*sure, *(one for one in party if one not in sure)][: max(len(sure), state.party_size)]
    if len(going) != 1 or (state.rulings.short_handed and going[0].profession in ("knight", "barbarian")):
        return ""
    return f"Alone, {going[0].name} will probably not come back"


def _name_of(quest: Quest) -> str:
    return quest.name


def _forks(play: Play, deck: Delve) -> list[list[str]]:
    """All are dealt at once, the unseen first, so that no choice or card changes what lies ahead."""
    chance, left = dealer(play, "places"), list(deck.places)
    shuffled = [left.pop(chance.pick(range(len(left)))) for _ in deck.places]
    seen = {} if play.room.daily else {mark: at for at, mark in enumerate((*play.room.seen, *play.state.met))}
    left = sorted(shuffled, key=lambda place: seen.get(fingerprint(place.title), -1))
    width = max(2, min(deck.routes, len(left) // deck.depth))
    depth = min(deck.depth, -(-len(left) // width))
    forks, lures = [], {place.title: stakes.lures(place) for place in left}
    for step in range(depth):
        guarded, deep = step % GUARDED_EVERY == 1, 2 * step >= depth
        fork: list[Place] = []
        while left and len(fork) < width:
            unfit = [
                (
                    place.deep and not deep,
                    bool(place.foes) != guarded,
                    guarded and place.deep != deep,
                    fingerprint(place.title) in seen,
                )
                for place in left
            ]
            least = min(unfit)
            hand = [place for place, how in zip(left, unfit, strict=True) if how == least][:_HAND]
            place = min(hand, key=lambda one: sum(_mismatch(lures[one.title], lures[o.title]) for o in fork))
            fork.append(place)
            left.remove(place)
        forks.append([place.title for place in fork])
    forks = [fork for fork in forks if fork]
    # The deck's stalest cards came last, and should not be known by their place at a fork.
    return [sorted(fork) for fork in forks]


def _mismatch(one: set[str], other: set[str]) -> int:
    """Neighbours should offer as much as each other, but not the same, or the richest is always taken."""
    return 1 if one == other else abs(len(one) - len(other))


def _append(state: Expedition, scene: Scene) -> int:
    assert state.adventure is not None
    state.adventure = replace(state.adventure, scenes=[*state.adventure.scenes, scene])
    return len(state.adventure.scenes) - 1


def _rewrite(state: Expedition, **changes: Any) -> Scene:
    assert state.adventure is not None
    scenes, at = list(state.adventure.scenes), state.progress.scene
    scenes[at] = replace(scenes[at], **changes)
    state.adventure = replace(state.adventure, scenes=scenes)
    return scenes[at]


def _offer_ways(play: Play, delve: Delving) -> None:
    ways, delve.costs = [], []
    for one in stakes.options(play, delve):
        if isinstance(one, Place):
            ways.append(Way(label=one.sign[:_LONGEST_LABEL] or one.title))
        else:
            ways.append(
                Way(label=one.label, needs=one.needs, spends=True, coin=one.coin, profession=one.profession)
            )
        delve.costs.append(0 if isinstance(one, Place) else one.supplies)
    _rewrite(play.state, choices=ways)
    play.state.progress.stage = "done"


def take_way(play: Play, choice: int) -> None:
    """At any fork, in a delve or not."""
    state, progress = play.state, play.state.progress
    if (delve := progress.delve) is None:
        adventure.take_way(play, choice)
        return
    way, options = course.fork(state)[choice], stakes.options(play, delve)
    # A later release may have changed the ready-made deck under a saved game.
    option, camps = options[min(choice, len(options) - 1)], stakes.is_camp(play, delve, choice)
    here = course.origin(state)
    assert here is not None
    progress.scene, progress.resumes, progress.votes = here, None, {}
    play.tell(f"The party chooses: {way.label}", "rule")
    if isinstance(option, Place):
        _arrive(play, delve, option)
        _offer_ways(play, delve)
        return
    adventure.pay_for(play, way)
    if option.supplies:
        delve.supplies = max(0, delve.supplies - option.supplies)
        play.tell(f"That takes {stakes.in_supplies(option.supplies)}, and leaves {delve.supplies}.", "rule")
    if camps:
        _camp(play, delve, option)
        return
    if delve.place is None:
        _arrive(play, delve, recast(delve.quest, Place))
    else:
        progress.steps = progress.number + 1
    _attempt(play, delve, option)


def _arrive(play: Play, delve: Delving, place: Place) -> None:
    state = play.state
    _rewrite(state, choices=[])
    for one in course.living(state):
        if not one.awake:
            one.hp = 1
            play.tell(f"{one.name} comes round, with 1 HP.", "rule")
    if missed := mourning.absence(play, delve):
        play.tell(missed)
    if stakes.places_to_meal(play, delve) == 1:
        _eat(play, delve)
    delve.place, delve.step, delve.camped = place, delve.step + 1, False
    meet(play, place.title)
    scene = Scene(
        title=place.title, emblem=place.emblem, text=place.text, image=place.image, notes=place.notes
    )
    adventure.enter(play, _append(state, scene))


def _eat(play: Play, delve: Delving) -> None:
    if delve.supplies:
        delve.supplies -= 1
        play.tell(f"A meal on the way takes 1 supply, and leaves {delve.supplies}.", "rule")
        return
    for one in course.living(play.state):
        one.hp = max(1, one.hp - stakes.HUNGER)
    lost = f"Hunger takes {stakes.HUNGER} HP from everyone, but not their last"
    play.tell(f"There is nothing to eat. {lost}.", "rule", effect="hurt")


def _camp(play: Play, delve: Delving, camp: Approach) -> None:
    progress, lines = play.state.progress, library.deck_of(play, delve.deck).camps
    progress.steps, delve.camped = progress.number + 1, True
    lines = lines or library.deck_of(play, "").camps
    progress.aftermath = mourning.vigil(play, delve) or deal(play, "camp", lines)
    play.tell(progress.aftermath, effect="heal")
    _reward(play, delve, camp)
    _offer_ways(play, delve)


def _attempt(play: Play, delve: Delving, approach: Approach) -> None:
    state, place = play.state, delve.place
    assert place is not None
    delve.approach, state.progress.stage, state.progress.results = approach, "drawing", []
    _rewrite(state, choices=[], wound=approach.wound)
    for draw in reversed(stakes.draws_for(play, approach, place.foes)):
        state.ask(draw)
    actors = stakes.actors(play, approach)
    if approach.spends_feat:
        for one in actors:
            delve.feats_used.append(one.id)
            play.tell(f"{one.name} has no feat left until the party rests.", "rule")
    if approach.wound and approach.task is None:
        for one in actors:
            combat.wound(play, one, approach.wound)


def conclude(play: Play, delve: Delving) -> None:
    """Once the approach's draws are made."""
    state, progress, place, approach = play.state, play.state.progress, delve.place, delve.approach
    assert place is not None and approach is not None
    passed = approach.task is None or 2 * sum(progress.results) >= max(1, len(progress.results))
    when = stakes.fight_of(approach, delve.quest if delve.is_ending else place, delve)
    fights = when == "always" or (when == "failure" and not passed)
    progress.stage, progress.aftermath = "done", approach.success if passed else approach.failure
    if not fights:
        progress.aftermath = mourning.lament(play, delve) or progress.aftermath
    if progress.aftermath:
        play.tell(progress.aftermath)
    if passed:
        _reward(play, delve, approach)
    treasure = _together(approach.treasure if passed else Treasure(), place.spoils if fights else Treasure())
    scene = _rewrite(state, treasure=treasure, success=place.won, foes=place.foes if fights else [])
    delve.place = delve.approach = None
    if delve.is_ending:
        _rewrite(state, ending="victory")
    else:
        _offer_ways(play, delve)
    if fights and any(one.awake for one in state.party):
        foes = adventure.bring_on(play, scene)
        if foes and delve.is_ending:
            _ready_the_last_foe(play, delve, foes[0])
        _spare_a_small_party(play, foes)
        for foe in foes:
            foe.dazed = int(passed and approach.task is not None)
        progress.stage = "fighting"
        combat.begin_fight(play, poor_light=place.poor_light, distance=place.range)
    else:
        adventure.settle_scene(play, passed=not fights)
        tell_what_is_ahead(play)


def tell_what_is_ahead(play: Play) -> None:
    progress = play.state.progress
    if (delve := progress.delve) and stakes.is_at_the_door(delve) and delve.quest.sign:
        progress.aftermath = f"{progress.aftermath} {delve.quest.sign}".strip()
        play.tell(delve.quest.sign, effect="unveil")


def _together(one: Treasure, other: Treasure) -> Treasure:
    return Treasure(
        coin=min(MOST_COIN, one.coin + other.coin),
        items=[*one.items, *other.items][:MOST_NAMES],
        spells=[*one.spells, *other.spells][:MOST_NAMES],
    )


def _reward(play: Play, delve: Delving, approach: Approach) -> None:
    healed = [one for one in course.living(play.state) if one.hp < one.full_hp]
    for one in healed:
        combat.heal(play, one, approach.heal)
    if approach.dawn:
        adventure.dawn(play)
    if approach.restock:
        delve.supplies += approach.restock
        play.tell(f"The party now has {stakes.in_supplies(delve.supplies)}.", "rule", effect="treasure")
    if approach.clue and delve.clues < stakes.MOST_CLUES:
        delve.clues += 1
        lost = f"its ATTACK and DEFENCE are down by {delve.clues}{' in all' if delve.clues > 1 else ''}"
        play.tell(f"A clue to the last foe: {lost}.", "rule", effect="unveil")


def _spare_a_small_party(play: Play, foes: list[Combatant]) -> None:
    """Fewer foes are not enough, since a small party has nobody to share the blows or wake the fallen."""
    if not play.state.rulings.short_handed or (spared := _SPARED.get(len(play.state.party))) is None:
        return
    aim, harm = spared
    for foe in foes:
        foe.attack, foe.magical_attack = _less(foe.attack, aim), _less(foe.magical_attack, aim)
        foe.breath_speed = _less(foe.breath_speed, aim)
        foe.damage, foe.missile_damage = _less(foe.damage, harm), _less(foe.missile_damage, harm)
        foe.breath_damage = _less(foe.breath_damage, harm)
        foe.armour = max(0, foe.armour - harm)
    play.tell(f"Against so few, the foes have {aim} less ATTACK, and {harm} less damage and armour.", "rule")


def _less(number: int, by: int) -> int:
    """It never takes a power away."""
    return min(number, max(1, number - by))


def _ready_the_last_foe(play: Play, delve: Delving, foe: Combatant) -> None:
    """A scenario that changes the dragon changes this foe by as much."""
    usual = FOES["Dragon"]
    dragon = play.state.bestiary.get("Dragon", usual)
    foe.hp = foe.full_hp = max(1, min(_MOST_HP, foe.hp * dragon.hp // usual.hp))
    foe.attack = max(0, min(_MOST_SCORE, foe.attack + dragon.attack - usual.attack) - delve.clues)
    foe.defence = max(0, foe.defence - delve.clues)
    if delve.clues:
        play.tell(f"Your clues take {delve.clues} from {foe.name}’s ATTACK and DEFENCE.", "rule")
