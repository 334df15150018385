"""What can be laid out before an adventure."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from wyrmtable.engine import Choice, Name, about
from wyrmtable.engine.characters.names import can_be_seen
from wyrmtable.engine.schema.controls import Layout, Presentation, Unset
from wyrmtable.engine.schema.reading import suggestion
from wyrmtable.errors import Malformed
from wyrmtable.games.dragon_warriors.characters import ADVENTURERS
from wyrmtable.games.dragon_warriors.content import ADVENTURES, FOES, PACK, READY_MADE
from wyrmtable.games.dragon_warriors.forms import AdventurerRow
from wyrmtable.games.dragon_warriors.pack import AdventurePack
from wyrmtable.games.dragon_warriors.recasting import recast
from wyrmtable.games.dragon_warriors.review.scenes import Known, mistakes_in
from wyrmtable.games.dragon_warriors.rules import library, roster
from wyrmtable.games.dragon_warriors.rules.scores import Health, Score
from wyrmtable.games.dragon_warriors.scenes import MOST_SCENES, Adventure, Reference, Scene, Treasure
from wyrmtable.games.dragon_warriors.sheet import Numbers, Rank
from wyrmtable.games.dragon_warriors.state import USUAL_PARTY, Play

_DRAGON = FOES["Dragon"]
_KEYED = [*ADVENTURES.values(), PACK.delves[0].undealt]


def _all_of(pack: AdventurePack) -> list[Adventure]:
    return [*(one.undealt for one in library.delves(pack)), *library.adventures(pack)]


class Scenario(Layout):
    adventure: Annotated[Name, about("Adventure")] = "delve"
    """A key, such as "delve", "barrow" or "bell", or a title."""
    scene: Annotated[Reference, about("Only this scene")] = ""
    party_size: Annotated[int, Meta(ge=1, le=len(READY_MADE)), about("Ready-made adventurers")] = USUAL_PARTY
    rank: Annotated[Rank, about("Their rank")] = 1
    dragon_hp: Annotated[Health, about("The dragon’s HP", "Against a party of four.")] = _DRAGON.hp
    dragon_attack: Annotated[Score, about("The dragon’s ATTACK")] = _DRAGON.attack
    party: Annotated[list[AdventurerRow], Meta(max_length=ADVENTURERS.most)] = []
    foes: Annotated[list[Numbers], Meta(max_length=40)] = []
    scenes: Annotated[list[Scene], Meta(max_length=MOST_SCENES)] = []

    def whole_adventure(self, pack: AdventurePack) -> Adventure | None:
        if self.scenes:
            return Adventure(title=self.scenes[0].title, hook=library.USUAL_HOOK, scenes=self.scenes)
        return library.adventure_called(pack, self.adventure)

    def presentation(self, pack: AdventurePack) -> Presentation:
        chosen = self.whole_adventure(pack)
        scenes = chosen.scenes if chosen else []
        met = any("Dragon" in scene.foes for scene in scenes if self.scene in ("", scene.title))
        met = met or (chosen is not None and chosen == PACK.delves[0].undealt)
        own_dragon = pack.foes_by_name.get("Dragon", _DRAGON) != _DRAGON
        usual_dragon = met and not own_dragon and all(foe.name != "Dragon" for foe in self.foes)
        adventures = [
            Choice(
                self.adventure if one == chosen else one.key if one in _KEYED else one.title,
                one.title,
            )
            for one in _all_of(pack)
        ]
        fights = dict.fromkeys(scene.title for scene in scenes if scene.foes or scene.title == self.scene)
        written_for = chosen.rank if chosen else 1
        return Presentation(
            applies={
                "adventure": not self.scenes,
                # The Workshop chooses one. As a control, it would outlast a change of adventure.
                "scene": bool(self.scene),
                "party_size": not self.party,
                "rank": not self.party,
                "dragon_hp": usual_dragon,
                "dragon_attack": usual_dragon,
            },
            choices={
                "adventure": adventures,
                "scene": [Choice("", "The whole adventure"), *(Choice(title, title) for title in fights)],
            },
            unset={"rank": Unset(str(written_for), written_for, written_for)} if written_for > 1 else {},
            ready_made=("party_size", "rank"),
        )


def lay_out(play: Play, scenario: Scenario) -> None:
    planned = plan(play, scenario)
    enlist(play, scenario.party)
    if not scenario.party:
        rank = scenario.rank if scenario.rank > 1 else planned.rank
        for sheet in library.adventurers(play)[: scenario.party_size]:
            ADVENTURERS.enlist_ready_made(play, sheet, rank).stand_in = True
    play.state.party_size = scenario.party_size


def enlist(play: Play, party: list[AdventurerRow]) -> None:
    for sheet in party:
        if reason := roster.why_not_sheet(sheet):
            raise Malformed(f"“party”, {sheet.name}: {reason}")
        ADVENTURERS.enlist_row(play, sheet)


def plan(play: Play, scenario: Scenario) -> Adventure:
    """Everything but the party."""
    state, pack = play.state, library.pack_of(play)
    dragon = recast(_DRAGON, Numbers, hp=scenario.dragon_hp, attack=scenario.dragon_attack)
    changed = [] if dragon == recast(_DRAGON, Numbers) else [dragon]
    state.bestiary = {foe.name: foe for foe in (*changed, *scenario.foes)}
    if not all(map(can_be_seen, state.bestiary)):
        raise Malformed("“foes”: a name cannot be blank, and nothing in one of these can be seen.")
    if scenario.scenes:
        known = Known(library.bestiary(play), library.items(play), library.spells(play))
        for place, mistake in mistakes_in(scenario.scenes, known):
            title = scenario.scenes[int(place[0])].title
            raise Malformed(f"“scenes”, {title}: {mistake[:1].lower()}{mistake[1:]}")
    if (planned := scenario.whole_adventure(pack)) is None:
        names = [one.key or one.title for one in _all_of(pack)]
        hint = suggestion(scenario.adventure, names)
        raise Malformed(f"“adventure”: there is none called “{scenario.adventure}”. {hint}")
    state.planned = _only_scene(planned, scenario.scene) if scenario.scene else planned
    return state.planned


def _only_scene(whole: Adventure, title: str) -> Adventure:
    titles = [scene.title for scene in whole.scenes]
    if title not in titles:
        raise Malformed(f"“scene”: {whole.title} has none called “{title}”. {suggestion(title, titles)}")
    scene = whole.scenes[titles.index(title)]
    alone = replace(scene, treasure=Treasure(), on_failure="", ending=None, choices=[], next="")
    return Adventure(title=title, hook=library.USUAL_HOOK, rank=whole.rank, scenes=[alone])
