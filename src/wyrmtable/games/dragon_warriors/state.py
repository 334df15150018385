"""The party and its adventure, as they are saved."""

from collections import defaultdict
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wyrmtable import engine
from wyrmtable.chance import DECK, Card
from wyrmtable.engine import GameState, Question, Term, about
from wyrmtable.engine.characters.resting import next_step
from wyrmtable.errors import Illegal
from wyrmtable.games.dragon_warriors.delves import Approach, Place, Quest
from wyrmtable.games.dragon_warriors.items import Carried, Item
from wyrmtable.games.dragon_warriors.rules.scores import PROFESSIONS, Bases, Profession
from wyrmtable.games.dragon_warriors.rulings import Rulings
from wyrmtable.games.dragon_warriors.scenes import Adventure, Range
from wyrmtable.games.dragon_warriors.sheet import Combatant, Numbers
from wyrmtable.games.dragon_warriors.spells import Spell

SHARED = "shared"
USUAL_PARTY = 4
DAYS_EACH_REST = 1
Outcome = Literal["victory", "defeat", "fled"]
Moving = Annotated[
    Literal["still", "slow", "fast"], about("Targets move", still="Hardly", slow="Slowly", fast="Fast")
]


class Deck(Struct):
    """Each card is in exactly one of the first four. `cards` has no order: one is chosen when drawn."""

    cards: list[Card] = field(default_factory=lambda: list(DECK))
    discards: list[Card] = []
    face_down: list[Card] = []
    held: Annotated[dict[Card, str], Meta(max_length=4)] = {}
    """Each King in hand, with its character, or the seat whose character is not yet finished."""
    entered: list[Card] = []
    """Turned face up from a real deck since the last shuffle."""


class Draw(Question, kw_only=True):
    """It waits first for its card and then, if that fails, for a King."""

    character: str
    kind: Literal["task", "scene", "opposed", "blow", "shot", "spell", "fatigue", "flee"]
    label: str
    score: Term
    modifiers: list[Term] = []
    target: str | None = None
    spell: Spell | None = None
    from_item: bool = False
    contest: str = ""
    card: Card | None = None
    passed: list[str] = []
    force: int = 1
    """What a blow's damage is multiplied by."""
    piercing: bool = False
    extra: int = 0
    """What is added to its damage."""

    @property
    def need(self) -> int:
        return self.score.value - sum([term.value for term in self.modifiers])


class Death(Question, kw_only=True):
    character: str


class Enchantment(Question, kw_only=True):
    """A spell of the caster's own devising has worked, and the Host says what it does."""

    character: str
    target: str | None
    spell: str
    from_item: bool = False


Asked = Draw | Death | Enchantment


class Resolve(Struct):
    """How things stood when an adventurer chose to fight on."""

    hp: int
    standing: list[str]


class Fight(Struct, dict=True):
    round: int = 0
    order: list[str] = []
    acted: list[str] = []
    engaged: list[tuple[str, str]] = []
    """Attacker and target, earliest first. It is changed only by `set_engaged`."""
    splits: dict[str, dict[str, int]] = {}
    range: Range = "short"
    moving: Moving = "still"
    poor_light: bool = False
    not_striking: list[str] = []
    """Those whose latest turn was no blow, and who therefore take no share of anyone's DEFENCE."""
    closing: bool = False
    """Whether the sides have yet to meet, so that only missiles and spells can reach."""
    before_blows: bool = False
    exposed: list[str] = []
    """Those whose latest turn was all out."""
    fighting_on: dict[str, Resolve] = {}

    @cached_property
    def attackers(self) -> dict[str, list[str]]:
        by_target = defaultdict(list)
        for attacker, target in self.engaged:
            by_target[target].append(attacker)
        return dict(by_target)

    def set_engaged(self, pairs: list[tuple[str, str]]) -> None:
        self.engaged = pairs
        vars(self).pop("attackers", None)


class Delving(Struct):
    """A delve as it was dealt, and what the party has left."""

    deck: str
    """The title of the pack's delve."""
    quest: Quest
    forks: list[list[str]]
    """The titles of the places that each fork leads to."""
    supplies: int
    step: int = 0
    """How many places have been reached."""
    clues: int = 0
    place: Place | None = None
    """The present one, until its approach has succeeded or failed."""
    approach: Approach | None = None
    camped: bool = False
    costs: list[int] = []
    """The supplies that each of the present choices takes."""
    feats_used: list[str] = []
    lamented: list[str] = []
    """The dead for whom a lament has been told."""
    buried: list[str] = []
    """Those who were dead before it began, and are not mourned again."""

    @property
    def is_ending(self) -> bool:
        return self.step > len(self.forks)


class Progress(Struct):
    """How far the present adventure has got."""

    scene: int = -1
    stage: Literal["told", "drawing", "fighting", "done"] = "done"
    results: list[bool] = []
    aftermath: str = ""
    """How the scene turned out."""
    lore: bool = False
    rounds: int = 0
    kings_spent: int = 0
    deaths: int = 0
    standing: int = 0
    setback: Outcome | None = None
    """How the last fight was lost, until the Host ends the adventure or carries on."""
    outcome: Outcome | None = None
    ending: str = ""
    rested: bool = False
    steps: int = 0
    """How many scenes have been told, counting each return."""
    failed: bool = False
    visits: list[int] = []
    cleared: list[int] = []
    looted: list[int] = []
    asides: list[int] = []
    """The scenes that the Host set at the table. All four give scenes by their places in the adventure."""
    resumes: int | None = None
    """During an aside, the scene whose ways on are still to be taken."""
    taken: list[tuple[int, int]] = []
    """The scene and the place of each choice that has been made, and so paid for."""
    votes: dict[str, int] = {}
    """The way that each seat would go, earliest first."""
    delve: Delving | None = None

    @property
    def number(self) -> int:
        """Of the present scene. A save from before scenes could branch has counted no steps."""
        return self.steps or self.scene + 1


class Offstage(Struct):
    """Foes that only the Host knows of."""

    id: str
    kind: Numbers
    count: int
    revealed: bool


class Improvised(Struct):
    """What the Host has made up, to use again and to save to a pack."""

    foes: dict[str, Numbers] = {}
    items: dict[str, Item] = {}
    spells: dict[str, Spell] = {}
    adventures: list[Adventure] = []
    """Earlier ones at this table."""


class Expedition(GameState[Rulings, Asked], kw_only=True, dict=True):
    phase: Literal["muster", "adventure", "over"] = "muster"
    party: list[Combatant] = []
    foes: list[Combatant] = []
    decks: dict[str, Deck] = field(default_factory=lambda: {SHARED: Deck()})
    looks: dict[str, Card] = {}
    """The Looks card of each seat's unfinished character."""
    owned_at_looks: dict[str, list[str]] = {}
    """The adventurers that each of those seats had when it drew. Gaining another forfeits its Kings."""
    bases: dict[Profession, Bases] = {}
    """Those that the Host has changed."""
    spells: list[Spell] = []
    bestiary: dict[str, Numbers] = {}
    """A scenario's own foes."""
    party_size: int = USUAL_PARTY
    planned: Adventure | None = None
    planned_was_won: bool = False
    """A campaign has nothing written left but what its party has won."""
    adventure: Adventure | None = None
    adventures: int = 0
    won_before: list[str] = []
    """The titles won at this table before the present adventure."""
    progress: Progress = field(default_factory=Progress)
    fight: Fight | None = None
    contests: dict[str, tuple[str, int]] = {}
    """The name and margin of whoever has finished first in an opposed draw."""
    foes_piloted: bool = False
    hardening: int = 0
    """How many ranks the party is above its adventure's, in a campaign or a delve."""
    found: list[Carried] = []
    """Treasure that nobody has taken. It is shared out when the party moves on."""
    dropped: list[Carried] = []
    """It is left behind when the party moves on."""
    outfitted: list[str] = []
    """The ready-made adventurers who have come with coin or items, which they do only once."""
    offstage: list[Offstage] = []
    improvised: Improvised = field(default_factory=Improvised)

    @property
    def next_change(self) -> float | None:
        return next_step((one.resting_since for one in self.party), DAYS_EACH_REST)

    @property
    def characters(self) -> list[Combatant]:
        return self.party + self.foes

    def has_feat(self, one: Combatant) -> bool:
        delve = self.progress.delve if self.phase == "adventure" and self.rulings.feats else None
        return delve is not None and not one.is_foe and one.id not in delve.feats_used

    def bases_of(self, profession: Profession) -> Bases:
        return self.bases.get(profession, PROFESSIONS[profession])

    def spells_of(self, one: Combatant) -> dict[str, Spell]:
        """By name. If a correction makes two names alike, the later spell is meant."""
        return {spell.name: spell for spell in (*self.spells, *one.spells)}

    @cached_property
    def _by_id(self) -> dict[str | None, Combatant]:
        return {one.id: one for one in self.characters}

    def add(self, one: Combatant) -> None:
        (self.foes if one.is_foe else self.party).append(one)
        self._by_id[one.id] = one

    def remove(self, one: Combatant) -> None:
        (self.foes if one.is_foe else self.party).remove(one)
        self._by_id.pop(one.id, None)

    def find(self, character: str | None) -> Combatant | None:
        return self._by_id.get(character)

    def get(self, character: str | None) -> Combatant:
        try:
            return self._by_id[character]
        except KeyError:
            raise Illegal("There is no such character at this table.") from None

    def enemies(self, of: Combatant) -> list[Combatant]:
        return [one for one in (self.party if of.is_foe else self.foes) if one.active]

    def friends(self, of: Combatant) -> list[Combatant]:
        return [one for one in (self.foes if of.is_foe else self.party) if not one.dead and not one.fled]


Look = engine.Look[Expedition]
Play = engine.Play[Expedition]
