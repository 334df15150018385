from msgspec.structs import replace

from wyrmtable.engine import Look
from wyrmtable.engine.seats import Room
from wyrmtable.games.reign.sheet import SKILLS
from wyrmtable.games.reign.state import Surrender


def disguise(state, seat, rng):
    look = Look(state, seat, Room())
    for offer in state.open(Surrender):
        if not look.hears(offer.insiders):
            offer.feigned = not offer.feigned
    state.fight.lurkers = [lurker for lurker in state.fight.lurkers if look.hears(lurker.audience)]
    if prepared := state.fight.prepared:
        prepared.held = {at: replace(group, foe="Bear", count=1) for at, group in prepared.held.items()}
    for fighter in state.fighters.values():
        if state.control.get(fighter.id) == seat.id:
            continue
        if fighter.offstage:
            fighter.name = f"Twin {rng.random()}"
        if fighter.veiled:
            fighter.modifiers = []
            for skill in SKILLS:
                setattr(fighter, skill, rng.randint(0, 7))
