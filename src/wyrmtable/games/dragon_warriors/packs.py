"""How packs are begun, opened, and made from scenarios and tables."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from wyrmtable.engine import Finding, Opening, Packs, changed_keys
from wyrmtable.games.dragon_warriors.content import PACK, READY_MADE
from wyrmtable.games.dragon_warriors.forms import AdventurerRow
from wyrmtable.games.dragon_warriors.items import Item
from wyrmtable.games.dragon_warriors.pack import (
    MOST_ADVENTURES,
    MOST_OF_A_KIND,
    AdventurePack,
    Foe,
    PackAdventure,
    PackAdventurer,
    PackSpell,
)
from wyrmtable.games.dragon_warriors.recasting import recast
from wyrmtable.games.dragon_warriors.review.pack import findings
from wyrmtable.games.dragon_warriors.rules import library, roster, scores
from wyrmtable.games.dragon_warriors.scenario import Scenario
from wyrmtable.games.dragon_warriors.scenes import Adventure, Scene
from wyrmtable.games.dragon_warriors.sheet import Combatant, Numbers
from wyrmtable.games.dragon_warriors.state import Expedition, Look


class AdventurePacks(Packs[Expedition, AdventurePack]):
    def new(self) -> AdventurePack:
        scene = Scene(
            title="On the road", text="Wolves have been following you since noon.", foes=["Wolf"] * 2
        )
        return AdventurePack(
            adventures=[PackAdventure.of(Adventure(title="A new adventure", scenes=[scene]))]
        )

    def review(self, pack: AdventurePack) -> Iterable[Finding]:
        return findings(pack)

    def openings(self, pack: AdventurePack) -> list[Opening]:
        """A pack with no adventure of its own lends its foes and adventurers to the ready-made ones."""
        written = [
            Opening(one.title, {"adventure": one.title}, ("adventures", at) if pack.adventures else ())
            for at, one in enumerate(library.adventures(pack))
            if pack.adventures or not pack.delves
        ]
        dealt = [
            Opening(one.title, {"adventure": one.title}, ("delves", at) if pack.delves else ())
            for at, one in enumerate(library.delves(pack))
        ]
        return written + dealt

    def from_scenario(self, scenario: Scenario) -> AdventurePack:
        """A party too large to be ready-made stays in the layout."""
        written = scenario.whole_adventure(PACK)
        layout = changed_keys(scenario, but=("adventure", "scenes", "foes"))
        party = scenario.party if len(scenario.party) <= len(READY_MADE) else []
        if party:
            layout = {key: value for key, value in layout.items() if key not in ("party", "rank")}
            layout["party_size"] = len(party)
        return AdventurePack(
            layout=layout,
            adventures=[PackAdventure.of(written)] if written and written.scenes else [],
            delves=PACK.delves if written and not written.scenes else [],
            foes=list({foe.name: recast(foe, Foe) for foe in scenario.foes}.values()),
            adventurers=[recast(row, PackAdventurer) for row in party],
        )

    def from_table(self, look: Look) -> AdventurePack:
        """With whatever of the table's own pack those things name, so that the result stands alone."""
        state, pack = look.state, library.pack_of(look)
        adventures = list(_improvised_adventures(look))[-MOST_ADVENTURES:]
        scenes = [scene for one in adventures for scene in one.scenes]
        party = [one for one in state.party if not one.dead]

        named = {name for scene in scenes for name in scene.foes}
        kinds: list[Numbers] = [
            *(foe for foe in pack.foes if foe.name in named),
            *state.bestiary.values(),
            *(waiting.kind for waiting in state.offstage),
            *state.improvised.foes.values(),
            *(roster.as_written(foe) for foe in state.foes if foe.written_as),
        ]
        foes = {kind.name: recast(kind, Foe) for kind in kinds}
        for foe in state.foes:
            if foe.written_as and foe.id in state.portraits:
                foes[foe.written_as].portrait = state.portraits[foe.id]

        named = {
            name for scene in scenes for name in (*scene.treasure.items, *(w.needs for w in scene.choices))
        }
        items = {item.name: recast(item, Item) for one in party for item in one.items}
        whole = library.items(look)
        items |= {
            name: whole[name] for name in sorted({*items, *named}) if name in whole
        } | state.improvised.items

        named = {name for scene in scenes for name in scene.treasure.spells}
        named.update(name for foe in foes.values() for name in foe.knows)
        rare = [
            *library.spells_called(look, sorted(named)),
            *(spell for one in party for spell in one.spells),
        ]
        spells = {one.name: recast(one, PackSpell) for one in (*rare, *state.improvised.spells.values())}
        spells |= {one.name: recast(one, PackSpell, common=True) for one in state.spells}

        return AdventurePack(
            adventures=[PackAdventure.of(one) for one in adventures],
            foes=[foe for foe in foes.values() if foe not in PACK.foes][:MOST_OF_A_KIND],
            items=[item for item in items.values() if item not in PACK.items][:MOST_OF_A_KIND],
            spells=[spell for spell in spells.values() if spell not in PACK.spells][:MOST_OF_A_KIND],
            adventurers=[_as_ready_made(look, one) for one in party],
        )


def _improvised_adventures(look: Look) -> Iterator[Adventure]:
    """One that was prepared and then added to gets a new title, to be saved beside the original."""
    state, prepared = look.state, [*library.adventures(library.pack_of(look)), *PACK.plain_adventures]
    titles = {one.title for one in prepared}
    for one in (
        *state.improvised.adventures,
        None if state.progress.delve else state.adventure,
        state.planned,
    ):
        if one and one.scenes and one not in prepared:
            title, copy = one.title, 0
            while title in titles:
                copy += 1
                title = f"{one.title[:60]}, as played{f' ({copy})' if copy > 1 else ''}"
            titles.add(title)
            yield replace(one, title=title, key="")


def _as_ready_made(look: Look, one: Combatant) -> PackAdventurer:
    """A sheet holds less than a correction can give, so what it cannot hold is brought within its bounds."""
    row = AdventurerRow.of(look, one)
    return recast(
        row,
        PackAdventurer,
        **{name: max(1, min(20, score)) for name, score in scores.bought_by(one).items()},
        looks=min(21, one.looks),
        weapon=row.weapon if row.weapon in scores.WEAPONS else "sword",
        missile=row.missile if row.missile in scores.MISSILES else "none",
        armour=row.armour if row.armour in scores.ARMOUR else "plate",
        wounds=0,
        portrait=look.state.portraits.get(one.id, ""),
        coin=one.coin,
        carries=[item.name for item in one.items],
        knows=[spell.name for spell in one.spells],
    )


PACKS = AdventurePacks(PACK)
