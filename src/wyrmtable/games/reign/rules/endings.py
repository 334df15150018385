"""Surrender, true and false, the fate of the fallen, and the end of a fight."""

from wyrmtable.chance import Chance
from wyrmtable.games.reign.narration import tell_false_surrender, title, verdict
from wyrmtable.games.reign.rules import contests, duels, health, rolls, roster
from wyrmtable.games.reign.rules.mechanics import beats
from wyrmtable.games.reign.state import (
    Combatant,
    Fate,
    Fight,
    Look,
    PastFight,
    Play,
    Reign,
    Side,
    Surrender,
    Terms,
    Veteran,
)

MOST_PAST_FIGHTS = 100
MOST_COUNTED = 999


def accept(play: Play, offer: Surrender, terms: Terms) -> None:
    state = play.state
    offer.terms = terms
    play.tell(f"{state.name(offer.to)} accepts {state.name(offer.who)}’s surrender.")
    if waits_for_staff(play):
        state.revise(offer)
    else:
        settle(play, offer, play.house)


def waits_for_staff(look: Look) -> bool:
    """True and false surrenders wait alike, so that the pause tells nothing."""
    return look.state.rulings.staff_settle_surrenders and roster.is_staffed(look)


def settle(play: Play, offer: Surrender, chance: Chance) -> None:
    """`chance` is never the victim's own: asking for a die would warn them before they had committed."""
    state = play.state
    assert offer.terms is not None
    state.drop(offer)
    # A forecast has no seats and is read by Staff, so it must not act on what was kept from them.
    if offer.feigned and (play.room.seats or offer.insiders.referee):
        _betray(play, state.fight.of(offer.who), state.fight.of(offer.to), chance)
    else:
        spare(play, offer.who, offer.to, offer.terms)


def refuse(play: Play, offer: Surrender) -> None:
    state = play.state
    state.drop(offer)
    who, refuser = state.fight.of(offer.who), state.fighters[offer.to]
    # Asking again and again must not blacken the other's name.
    if not who.refused:
        refuser.refused_surrenders = min(MOST_COUNTED, refuser.refused_surrenders + 1)
    who.refused = True
    play.tell(f"{refuser.name} refuses {state.name(who.id)}’s surrender. The fight goes on.")


def _betray(play: Play, who: Combatant, victim: Combatant, chance: Chance) -> None:
    state, fighter = play.state, play.state.fighters[who.id]
    bluff = rolls.roll(chance, state, who, "bluff", "stealth")
    doubt = rolls.roll(chance, state, victim, "notice", "awareness")
    bluff, (doubt,) = contests.untie(play, bluff, [doubt])
    fooled = beats(bluff.total, doubt.total)
    fighter.false_surrenders = min(MOST_COUNTED, fighter.false_surrenders + 1)
    who.treacherous = True
    tell_false_surrender(play, bluff, doubt, fooled)
    if not fooled:
        return
    if victim.id in who.ambushed:
        play.tell(
            f"{fighter.name} has already tried to ambush {state.name(victim.id)}, so nothing comes of it."
        )
        return
    if state.rulings.false_surrender_is_ambush:
        who.ambushed.append(victim.id)
    else:
        stealth = rolls.roll(chance, state, who, "ambush", "stealth")
        awareness = rolls.roll(chance, state, victim, "notice", "awareness")
        if not contests.ambush(play, who, stealth, [awareness]):
            return
    contests.give_free_round(play, who, [victim])


def spare(play: Play, who: str, victor: str, terms: Terms) -> None:
    state = play.state
    if terms == "capture":
        state.fight.of(who).status = "captured"
        state.fighters[who].captor = state.name(victor)
        play.tell(f"{state.name(victor)} takes {state.name(who)} captive.")
    else:
        state.fight.of(who).status = "withdrawn"
        play.tell(f"{state.name(victor)} lets {state.name(who)} withdraw.")


def may_kill(state: Reign, fate: Fate) -> bool:
    refused = state.fight.of(fate.who).refused or fate.plea == "defiant"
    return refused or fate.leave == "given" or state.rulings.always_may_kill


def kill(play: Play, fate: Fate) -> None:
    state = play.state
    state.fight.of(fate.who).status = "dead"
    state.fighters[fate.who].dead = True
    play.tell(f"{state.name(fate.to)} kills {state.name(fate.who)}.", effect="fall")


def speaker(state: Reign, among: list[Combatant], preferred: str = "") -> Combatant:
    """Who answers for a side. A beast does so only when nobody else is left."""
    return min(among, key=lambda who: (state.fighters[who.id].beast, who.id != preferred))


def decide(play: Play, winner: Side | None) -> None:
    """Stops the fighting, and puts the losers who have fallen in the victors' hands."""
    state, fight = play.state, play.state.fight
    pleading = {offer.who for offer in state.open(Surrender)}
    fight.stage, fight.winner, fight.free, fight.lurkers = "aftermath", winner, [], []
    state.questions = []
    play.tell(verdict(state), effect="victory" if winner == "first" else None)
    victors = fight.standing(winner) if winner else []
    for who in fight.ladder:
        who.defending = who.surprised = who.out_of_sight = False
        if victors and who.side != winner and who.status == "down":
            fate = Fate(who.id, speaker(state, victors, who.felled_by).id, "awaited")
            if who.refused or state.fighters[who.id].beast:
                fate.plea = "silent"
            elif who.id in pleading or not roster.is_person(play, who.id):
                fate.plea = "yielded"
            if terms := _usual_terms(play, fate):
                spare(play, fate.who, fate.to, terms)
            else:
                state.ask(fate)


def _usual_terms(look: Look, fate: Fate) -> Terms | None:
    """A solo ladder's foes leave with their rung, so only the right to kill one is worth a question."""
    state, fallen = look.state, look.state.fighters[fate.who]
    if not (look.room.solo and state.climb and fallen.extra and roster.is_expendable(look, fate.who)):
        return None
    if fallen.beast:
        return "release"
    if may_kill(state, fate):
        return None
    return "release" if state.fighters[fate.to].beast else "capture"


def record(play: Play) -> None:
    state, fight = play.state, play.state.fight
    fight.stage = "over"
    for who in fight.ladder:
        fighter = state.fighters[who.id]
        fighter.dents = 0
        fighter.modifiers = [modifier for modifier in fighter.modifiers if modifier.lasting]
    veterans = [Veteran(state.name(who.id), who.side, who.status, who.harm) for who in fight.ladder]
    past = PastFight(fight.number, title(state), play.room.now, fight.round, verdict(state), veterans)
    state.past = [*state.past[1 - MOST_PAST_FIGHTS :], past]


def muster_again(play: Play) -> None:
    """Opens the next fight: the muster that a duel interrupted, or the free and fit on their old sides."""
    state, old = play.state, play.state.fight
    roster.mend_all(play)
    state.climb = None
    if state.set_aside and duels.has_others(state, state.set_aside):
        duels.resume_muster(state, old.number + 1)
        return
    state.fight, state.set_aside = Fight(old.number + 1), None
    for who in old.ladder:
        fighter = state.fighters[who.id]
        if fighter.extra and play.room.solo and who.status != "fighting" and who.id not in state.control:
            roster.strike_off(state, who.id)
        elif health.health_at(fighter, play.room.now) and not (fighter.captor or fighter.keeper):
            roster.place(state, fighter, who.side)
