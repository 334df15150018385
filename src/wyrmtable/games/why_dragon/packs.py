"""How a pack is begun, played, and made from a scenario or a table."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from wyrmtable.engine import Finding, Opening, Packs, changed_keys
from wyrmtable.engine.characters.names import name_key
from wyrmtable.games.why_dragon import content, review
from wyrmtable.games.why_dragon.content import READY_MADE
from wyrmtable.games.why_dragon.pack import (
    MOST_BARRIERS,
    BarrierCard,
    HuntPack,
    PackHunter,
    PreparedDragon,
    Stranger,
)
from wyrmtable.games.why_dragon.scenario import NAMELESS, Scenario
from wyrmtable.games.why_dragon.sheet import STATS, Hunter
from wyrmtable.games.why_dragon.state import Barrier, Dragon, Hunt, Look

_LONGEST_NAME = 80


class HuntPacks(Packs[Hunt, HuntPack]):
    def new(self) -> HuntPack:
        cards = [
            BarrierCard(name="Iron Hide", kind="scale"),
            BarrierCard(name="Furnace Breath", kind="fang"),
            BarrierCard(name="The Long Winter", kind="curse"),
        ]
        names = [card.name for card in cards]
        dragon = PreparedDragon(name="Old Ember", known=names[:2], secret=names[2:])
        return HuntPack(dragons=[dragon], barriers=cards)

    def review(self, pack: HuntPack) -> Iterable[Finding]:
        return review.findings(pack)

    def openings(self, pack: HuntPack) -> list[Opening]:
        """The first names no Dragon, so that a campaign which has met it goes on to the next."""
        listed = "dragons" if pack.dragons else "strangers"
        openings = [
            Opening(one.name, {"dragon": one.name} if at else {}, (listed, at))
            for at, one in enumerate(getattr(pack, listed))
        ]
        return openings or [
            Opening("A Dragon dealt from the deck" if pack.barriers else "A ready-made Dragon")
        ]

    def from_scenario(self, scenario: Scenario) -> HuntPack:
        pack = HuntPack()
        if scenario.barriers:
            barriers = [Barrier(id="", **asdict(one)) for one in scenario.barriers]
            name = scenario.dragon.strip()[:_LONGEST_NAME] or NAMELESS
            pack = _with_dragon(READY_MADE, Dragon(name), barriers)
        elif ready := READY_MADE.dragon_by_name.get(scenario.dragon):
            pack = HuntPack(dragons=[ready], barriers=[READY_MADE.cards[name] for name in ready.barriers])
        taken: set[str] = set()
        return replace(
            pack,
            hunters=[
                replace(PackHunter(**asdict(one)), name=_apart(one.name, taken)) for one in scenario.hunters
            ],
            hunters_start=bool(scenario.hunters),
            layout=changed_keys(scenario, but=("barriers", "hunters", *(["dragon"] if pack.dragons else []))),
        )

    def from_table(self, look: Look) -> HuntPack:
        hunt, pack = look.state, HuntPack()
        if hunt.dragon or hunt.barriers:
            pack = _with_dragon(look.room.pack_or(READY_MADE), hunt.dragon or Dragon(), hunt.barriers)
        return replace(pack, hunters=[_as_at_the_start(look, hunter) for hunter in hunt.hunters])


def _with_dragon(source: HuntPack, dragon: Dragon, barriers: list[Barrier]) -> HuntPack:
    """A pack of one Dragon, with whatever prose `source` or the ready-made pack has for it."""
    stranger = next((one for one in source.strangers if one.name == dragon.name), Stranger(name=dragon.name))
    prepared = source.dragon_by_name.get(dragon.name) or PreparedDragon(**asdict(stranger))
    kept = replace(prepared, look=dragon.look, portrait=dragon.image, known=[], secret=[], long_game=[])
    cards: list[BarrierCard] = []
    taken: set[str] = set()
    for barrier in barriers[:MOST_BARRIERS]:
        card = content.card_like(source, barrier.name, barrier.kind) or BarrierCard(
            name="", kind=barrier.kind
        )
        cards.append(replace(card, name=_apart(barrier.name, taken), text=barrier.text, image=barrier.image))
        (kept.secret if barrier.secret or barrier.unveiled else kept.known).append(cards[-1].name)
    return HuntPack(dragons=[kept], barriers=cards)


def _apart(name: str, taken: set[str]) -> str:
    """A table may hold namesakes, but a pack refers to things by name."""
    unique, number = name, 1
    while name_key(unique) in taken:
        number += 1
        unique = f"{name[: _LONGEST_NAME - 3]} {number}"
    taken.add(name_key(unique))
    return unique


def _as_at_the_start(look: Look, hunter: Hunter) -> PackHunter:
    """Healed, and with any Level Ups and corrections taken back until the stats are a legal spread."""
    scores = {stat: max(-2, min(2, hunter.full_stat(stat))) for stat in STATS}
    while (total := sum(scores.values())) != 1:
        ranked = sorted(STATS, key=scores.__getitem__)
        if total > 1:
            # The best stat is what makes them who they are, so it is spared.
            scores[ranked[1]] -= 1
        else:
            scores[ranked[0]] += 1
    sheet = PackHunter.of(look, hunter)
    goal = hunter.goal.strip()[:_LONGEST_NAME] or "Glory"
    portrait = look.state.portraits.get(hunter.id, "")
    return replace(sheet, goal=goal, portrait=portrait, **{str(stat): scores[stat] for stat in STATS})


PACKS = HuntPacks(READY_MADE)
