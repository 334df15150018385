"""Turns, rounds, the timer and the TN: everything that happens by itself."""

from wyrmtable.chance import Chance
from wyrmtable.engine import counted, meet
from wyrmtable.games.cabour.autopilot.instinct import act_on_instinct
from wyrmtable.games.cabour.autopilot.plans import Planner
from wyrmtable.games.cabour.narration import amount, cue, stat_check, tell_tn
from wyrmtable.games.cabour.rules import dragon, lair
from wyrmtable.games.cabour.rules.edges import has_edges
from wyrmtable.games.cabour.rules.harm import drop, go_down, roll_fire, roll_save, scorch
from wyrmtable.games.cabour.rules.heroes import stand
from wyrmtable.games.cabour.rules.laying import map_key
from wyrmtable.games.cabour.rules.mechanics import AMBUSH_TN, ATTACK_DICE, LURKING_TN, Attack, Noise
from wyrmtable.games.cabour.rules.relief import relieve
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import (
    CABOUR,
    DRAGON,
    HIGHEST_TN,
    Ambush,
    DragonTurn,
    Encounter,
    Ending,
    HeroTurn,
    NoiseCall,
    Outcome,
    Play,
    Save,
    Step,
    holds,
    is_brisk,
    last_lurking_round,
    mapless,
    matched_party,
)
from wyrmtable.games.cabour.voice import line

_OMINOUS_TN = 15


def begin(play: Play) -> None:
    fight = play.state
    fight.phase, fight.clock.round, fight.clock.tn = "lurking", 1, LURKING_TN
    if is_brisk(play):
        for hero in fight.heroes:
            hero.auto_saves = True
    fight.dragon.matched_to = matched_party(play)
    fight.dragon.hp = fight.dragon.max_hp = fight.might.hp
    play.tell(f"{fight.dragon.title} lurks", "scene")
    play.tell(line(play, "intro"))
    if not fight.own_map:
        meet(play, map_key(fight.map_seed))
    if fight.dragon.matched_to:
        party = counted(fight.dragon.matched_to, "hero", "heroes")
        play.tell(f"By a house ruling, {fight.dragon.name} is matched to {party}.", "rule")
    if has_edges(play):
        play.tell(
            "Whoever digs up the relic deals an extra die with every hit, and can use its power once.", "rule"
        )
    lair.wind_timer(play)
    fight.steps = ["next"]


def advance(play: Play) -> None:
    fight = play.state
    if fight.phase in ("setup", "over"):
        return
    _take_stock(play)
    while True:
        if fight.questions:
            save = next((save for save in fight.open(Save) if _rolls_itself(play, save)), None)
            if save is None:
                return
            roll_save(play, play.house, save)
            _take_stock(play)
        elif not fight.anyone_up:
            fled = any(hero.status == "fled" for hero in fight.heroes)
            fight.ask(Ending("fled" if fled else "defeat"))
        elif isinstance(turn := fight.turn, HeroTurn):
            hero = fight.hero(turn.hero)
            if hero.status != "up" or (turn.acted and (turn.moved or _cannot_move(play, hero))):
                end_hero_turn(play, turn)
            elif _is_spent(play, turn, hero):
                if hero.prone:
                    stand(play, turn, hero)
                end_hero_turn(play, turn)
            elif _is_skipped(play, hero):
                skip_turn(play)
            else:
                return
        elif isinstance(turn, DragonTurn):
            if not turn.by_instinct:
                return
            act_on_instinct(play, turn)
            if fight.questions or fight.dragon.hp == 0:
                _take_stock(play)
        else:
            _take_step(play, fight.steps.pop(0) if fight.steps else "next")


def _take_stock(play: Play) -> None:
    """Draws the consequences of where everyone stands and what HP they have, however that came about."""
    fight = play.state
    for hero in fight.heroes:
        if hero.status == "up" and hero.hp == 0:
            go_down(play, hero)
        elif hero.status == "down" and hero.hp > 0:
            hero.status = "up"
        if fight.dragon.carrying == hero.id and not (hero.on_board and fight.airborne):
            drop(play, hero, hero.square, f"The claws spring open, and {hero.name} falls.", lethal=True)
    lair.look_around(play)
    ending = fight.latest(Ending)
    if ending and (fight.dragon.hp if ending.outcome == "victory" else fight.anyone_up):
        fight.drop(ending)
    elif fight.dragon.hp == 0 and fight.phase == "hunting":
        dragon.take_off(play)
    elif fight.dragon.hp == 0 and fight.phase == "flying" and not ending:
        dragon.crash(play)
    if fight.questions and fight.phase != "lurking":
        fight.questions = [
            question for question in fight.questions if not isinstance(question, Ambush | NoiseCall)
        ]


def _rolls_itself(play: Play, save: Save) -> bool:
    hero = play.state.hero(save.hero)
    hands_off = play.room.pace == "post" or play.is_away(hero.id) or play.is_piloted(hero.id)
    return hands_off or hero.auto_saves or hero.status != "up"


def _cannot_move(play: Play, hero: Hero) -> bool:
    return (
        hero.underground
        or hero.hiding
        or hero.readied
        or play.state.dragon.carrying == hero.id
        or (mapless(play) and not hero.prone)
    )


def _is_spent(play: Play, turn: HeroTurn, hero: Hero) -> bool:
    """With brisk turns, the move is kept after an attack only to get out of a fire."""
    brisk = turn.attacked and holds(play, play.state.rulings.brisk_turns)
    return brisk and not Planner(play, hero).out_of_fire()


def _is_skipped(play: Play, hero: Hero) -> bool:
    """A referee in person stands in for the absent. The autopilot goes on only if someone else plays."""
    if not play.room.solo or not play.is_away(hero.id):
        return False
    others = (other for other in play.state.heroes if other.status == "up")
    return any(not play.is_away(other.id) and not play.is_piloted(other.id) for other in others)


def skip_turn(play: Play) -> bool:
    """A skipped turn makes no noise, and does not count against the timer."""
    fight, turn = play.state, play.state.turn
    if isinstance(turn, HeroTurn) and (turn.moved or turn.acted):
        end_hero_turn(play, turn)
    elif isinstance(turn, HeroTurn):
        play.tell(f"{fight.hero(turn.hero).name} lets the turn go by.", "rule")
        _leave_turn(fight, turn)
    else:
        fight.turn = None
    return turn is not None


def _leave_turn(fight: Encounter, turn: HeroTurn) -> None:
    fight.turn = None
    fight.dragon.unwarned = [hero for hero in fight.dragon.unwarned if hero != turn.hero]


def end_hero_turn(play: Play, turn: HeroTurn) -> None:
    fight, hero = play.state, play.state.hero(turn.hero)
    _leave_turn(fight, turn)
    fight.steps += ["tick", "alarm"]
    if fight.fighting:
        backing_off = fight.gap(hero.square) > fight.gap(turn.began_at) or fight.grid.on_edge(hero.square)
        hero.fleeing = backing_off and not hero.dealt and not mapless(play)
    elif fight.rulings.referee_judges_noise and not play.room.solo:
        fight.ask(NoiseCall(hero.id, turn.noise))
    else:
        hear(play, play.house, hero, turn.noise)


def hear(play: Play, chance: Chance, hero: Hero, noise: Noise) -> None:
    if noise == "unsure":
        quiet, _, sums = stat_check(play, chance, hero, "dexterity", "Keep quiet")
        play.tell(
            f"{hero.name} {'makes no sound' if quiet else 'is heard'}.", "roll", sums=sums, routine=quiet
        )
        if not quiet:
            _raise_tn(play, 1, "Noise")
    elif noise == "noisy":
        _raise_tn(play, 1, f"{hero.name} is noisy")
    elif noise == "loud":
        rise = chance.named(f"{hero.name}’s din").die(4)
        play.tell(
            f"{hero.name} makes a terrible din.", "roll", sums=amount(chance, "Noise", 1, rise, hero.id)
        )
        _raise_tn(play, rise, "Noise")


def _raise_tn(play: Play, rise: int, why: str) -> None:
    clock = play.state.clock
    before, clock.tn = clock.tn, min(HIGHEST_TN, clock.tn + rise)
    tell_tn(play, why, before)


def _take_step(play: Play, step: Step) -> None:
    fight = play.state
    match step:
        case "tick":
            if fight.rulings.timer_counts == "turns" and not fight.clock.fresh:
                _tick(play)
        case "alarm":
            if fight.phase == "lurking" and fight.clock.tn >= AMBUSH_TN:
                fight.ask(Ambush())
        case "retreat":
            lair.retreat(play)
        case "next":
            _next_turn(play)
        case "dragon" | "extra":
            if fight.fighting:
                fight.turn = DragonTurn(step == "extra", _attacks(fight, step == "extra"))
                text = (
                    f"{fight.dragon.title} takes an extra turn."
                    if step == "extra"
                    else f"{fight.dragon.title}’s turn."
                )
                play.tell(text, "rule", cue=cue(play, "turn", DRAGON), routine=True)
        case "round":
            _end_round(play)
        case "patience":
            if fight.phase == "lurking":
                lair.come_out(play)


def _attacks(fight: Encounter, extra: bool) -> list[Attack]:
    """A dragon that cannot make all three takes them in rotation."""
    attacks = list(ATTACK_DICE)
    first = (fight.clock.round + extra) % len(attacks) if fight.might.attacks < len(attacks) else 0
    return attacks[first:] + attacks[:first]


def _tick(play: Play) -> None:
    fight, clock = play.state, play.state.clock
    if fight.phase == "lurking" and not fight.rulings.lurking_timer:
        return
    if clock.timer > 1:
        clock.timer -= 1
        return
    if fight.fighting:
        play.tell("The timer runs out.", "rule", routine=True)
        fight.steps.insert(0, "extra")
    else:
        _raise_tn(play, 1, "The timer runs out")
    lair.wind_timer(play)


def _next_turn(play: Play) -> None:
    fight = play.state
    while fight.next_hero < len(fight.heroes):
        hero = fight.heroes[fight.next_hero]
        fight.next_hero += 1
        if hero.status == "up":
            relieve(play, hero)
            turn = fight.turn = HeroTurn(hero.id, hero.square, unseen=hero.hiding)
            fight.clock.fresh, hero.dealt, hero.readied = False, 0, False
            if (
                hero.exposed
                and hero.square in fight.burning
                and fight.dragon.carrying != hero.id
                and not mapless(play)
            ):
                scorch(play, hero, roll_fire(play, turn))
            return
    fight.steps += ["dragon", "round"]


def _end_round(play: Play) -> None:
    fight, clock = play.state, play.state.clock
    if fight.phase == "lurking":
        _raise_tn(play, 1, f"Round {clock.round} ends")
        if _OMINOUS_TN <= clock.tn < AMBUSH_TN:
            play.tell(line(play, "omen"))
    elif fight.airborne:
        fight.dragon.speed = max(
            fight.dragon.speed, min(2 * fight.rulings.dragon_move, fight.dragon.speed + 1)
        )
    fight.fires = [fire for fire in fight.fires if fire.last_round > clock.round]
    if fight.dragon.warned_in not in (None, clock.round):
        fight.dragon.warned_in = None
        play.tell(f"The glow fades from {fight.dragon.name}’s throat.", routine=True)
    was_airborne = fight.airborne
    clock.round += 1
    fight.next_hero = 0
    fight.steps.append("alarm")
    if fight.phase == "lurking" and (last := last_lurking_round(play)) and clock.round > last:
        fight.steps.append("patience")
    if fight.rulings.timer_counts == "rounds":
        _tick(play)
    play.tell(f"Round {clock.round}.", "rule", routine=True)
    if fight.airborne and not was_airborne:
        play.tell(f"The relic lets go, and {fight.dragon.name} leaps back into the air.")
        dragon.beat_wings(play)


def end_encounter(play: Play, outcome: Outcome, fatal: bool) -> None:
    """`fatal` is the referee's word on whoever lost: the dragon, or the heroes left lying."""
    fight = play.state
    fight.questions, fight.steps, fight.turn = [], [], None
    fight.phase, fight.outcome, fight.dragon_dead = "over", outcome, outcome == "victory" and fatal
    play.tell("The end", "scene")
    if outcome == "victory":
        _tell_victory(play)
        return
    fallen = [hero for hero in fight.heroes if hero.status == "down"]
    if fatal:
        for hero in fallen:
            hero.status = "dead"
    fate = " Those who fell do not rise." if fatal else " Those who fell wake in its hoard, alive."
    play.tell(line(play, "kept"))
    if has_edges(play) and not fight.relic.holder:
        play.tell("With the relic, one of you would have hit twice as hard.")
    play.tell(f"{fight.dragon.title} keeps {fight.place}.{fate if fallen else ''}", effect="defeat")


def _tell_victory(play: Play) -> None:
    fight = play.state
    famous = not fight.dragon.is_named and fight.place == CABOUR
    slain = "The Dragon of Cabour" if famous else fight.dragon.title
    fate = f"{slain} is dead. {line(play, 'slain')}" if fight.dragon_dead else line(play, "vanished")
    play.tell(fate, effect="victory")
    # A campaign's heroes have their own lives ahead of them.
    for hero in () if play.room.in_campaign else fight.heroes:
        if hero.status in ("up", "down"):
            play.tell(line(play, "survivor" if hero.status == "up" else "carried", hero))
