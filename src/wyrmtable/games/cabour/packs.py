"""How packs are started, checked, and made from a scenario, a table or a map's file."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from wyrmtable.engine import Finding, ImportedMap, Packs, changed_keys, listed, repeated_names
from wyrmtable.engine.packs.declaration import rulings_of
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Malformed
from wyrmtable.games.cabour import survey
from wyrmtable.games.cabour.actions.setup import SetMap
from wyrmtable.games.cabour.backdrop import Backdrop
from wyrmtable.games.cabour.battle_map import BattleMap, with_secrets
from wyrmtable.games.cabour.forms import HeroSheet, why_not_points
from wyrmtable.games.cabour.lore import BLANK, Lines, blanks_of
from wyrmtable.games.cabour.pack import READY_MADE, CabourPack, PackDragon, PackHero, PackRelic, pack_of
from wyrmtable.games.cabour.rules.board import painted
from wyrmtable.games.cabour.rules.geometry import LONGEST_SIDE, SHORTEST_SIDE, grid_of
from wyrmtable.games.cabour.rules.maps import make_map
from wyrmtable.games.cabour.rules.mechanics import BARE_DEFENCE, STATS
from wyrmtable.games.cabour.rules.sites import Site, usual_start
from wyrmtable.games.cabour.rulings import Rulings
from wyrmtable.games.cabour.scenario import LARGEST_PARTY, Scenario
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import CABOUR, Encounter, Look

_FIRST_MAP = 1


class CabourPacks(Packs[Encounter, CabourPack]):
    map_sides = range(SHORTEST_SIDE, LONGEST_SIDE + 1)
    content_rulings = (
        "dragon_hp",
        "dragon_attack",
        "dragon_move",
        "dragon_reach",
        "crush_dice",
        "bite_die",
        "claws_die",
        "tail_die",
        "breath_dice",
    )

    def new(self) -> CabourPack:
        return CabourPack(map=_drawn(make_map(_FIRST_MAP)))

    def review(self, pack: CabourPack) -> Iterator[Finding]:
        if pack.map.rows:
            site, mistakes = pack.survey
            for finding in survey.warnings(site) if site else mistakes:
                yield replace(finding, path=("map", *finding.path))
        elif pack.map != BattleMap():
            yield Finding(
                ("map", "rows"), "Give the map its terrain, or leave all of it out for the ready-made one."
            )
        if pack.relic.power == "written" and not pack.relic.text.strip():
            yield Finding(("relic", "text"), "Write what the relic does.")
        yield from _strange_blanks(pack.lines)
        yield from repeated_names(("guises",), (guise.name for guise in pack.guises))
        yield from repeated_names(("heroes",), (hero.name for hero in pack.heroes))
        rulings = rulings_of(pack, Rulings)
        for number, hero in enumerate(pack.heroes):
            yield Finding(("heroes", number), f"HP {hero.full_hp(rulings)}", "figure")
            yield Finding(("heroes", number), f"Defence {BARE_DEFENCE + asdict(hero)['armour']}", "figure")
            if reason := why_not_points(hero):
                yield Finding(("heroes", number), reason)

    def from_scenario(self, scenario: Scenario) -> CabourPack:
        fits = 0 < len(scenario.heroes) <= LARGEST_PARTY and len(
            {one.name for one in scenario.heroes}
        ) == len(scenario.heroes)
        rest = replace(scenario, party_size=len(scenario.heroes), heroes=[]) if fits else scenario
        return CabourPack(
            place=CABOUR,
            map=_drawn(make_map(scenario.map)) if scenario.map else READY_MADE.map,
            relic=PackRelic(power=scenario.relic or "any", text=scenario.relic_text),
            heroes=[PackHero(**asdict(hero)) for hero in scenario.heroes] if fits else [],
            layout=changed_keys(rest, but=("map", "relic", "relic_text")),
        )

    def from_table(self, look: Look) -> CabourPack:
        fight = look.state
        heroes = [sheet for hero in fight.heroes if (sheet := _unhurt(look, hero))]
        party = replace(Scenario(), party_size=min(len(heroes), LARGEST_PARTY)) if heroes else Scenario()
        name = fight.dragon.name if fight.dragon.is_named else ""
        own = pack_of(look) if look.room.pack else None
        return replace(
            CabourPack(lines=own.lines, guises=own.guises, powers=own.powers) if own else CabourPack(),
            place=fight.place,
            map=with_secrets(fight),
            relic=PackRelic(power=fight.relic.power, text=fight.relic.text),
            dragon=PackDragon(name=name, portrait=pack_of(look).dragon.portrait),
            heroes=heroes,
            layout=changed_keys(party),
        )

    def map_fields(self, imported: ImportedMap) -> dict[str, Any]:
        grid = grid_of(imported.width, imported.height)
        terrain = painted("." * grid.size, imported.walls, "r")
        site = Site(grid, terrain, usual_start(grid, terrain))
        return {"map": to_builtins(replace(_drawn(site), backdrop=_backdrop(imported)))}

    def map_action(self, imported: ImportedMap) -> tuple[str, dict[str, Any]]:
        walls = grid_of(imported.width, imported.height).names_of(imported.walls)
        action = SetMap(
            width=imported.width, height=imported.height, backdrop=_backdrop(imported), walls=walls
        )
        return SetMap.ID, to_builtins(action)


def _strange_blanks(lines: Lines) -> Iterator[Finding]:
    for moment, variants in asdict(lines).items():
        known = blanks_of(moment)
        for number, text in enumerate(variants):
            if strange := [blank for blank in BLANK.findall(text) if blank.lower() not in known]:
                usable = listed((f"{{{blank}}}" for blank in known), "or")
                advice = f"“{{{strange[0]}}}” will be shown as it stands. Here you can use {usable}."
                yield Finding(("lines", moment, number), advice, "warning")


def _backdrop(imported: ImportedMap) -> Backdrop:
    return Backdrop(image=imported.image, right=imported.right, bottom=imported.bottom)


def _drawn(site: Site) -> BattleMap:
    return BattleMap(rows=site.grid.rows(site.board), start=site.grid.name_of(site.start))


def _unhurt(look: Look, hero: Hero) -> PackHero | None:
    """None for a hero who has been corrected beyond what a new one may be."""
    scores = {stat: hero.stat(stat) + hero.lost.count(stat) for stat in STATS}
    values = asdict(HeroSheet.of(look, hero, whole=True)) | scores
    try:
        sheet = read(PackHero, values | {"portrait": look.state.portraits.get(hero.id, "")}, hero.name)
    except Malformed:
        return None
    return None if why_not_points(sheet) else sheet


PACKS = CabourPacks(READY_MADE)
