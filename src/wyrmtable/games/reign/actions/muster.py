"""Setting up a fight: its foes, its ground and its beginning."""

from collections.abc import Iterable
from typing import Annotated, Self

from wyrmtable.engine import Action, Caption, Choice, Name, about, listed, section
from wyrmtable.games.reign.characters import FIGHTERS, enlist_foe, summary
from wyrmtable.games.reign.content import COMMON_FOES, PACK, foes_of, pack_of
from wyrmtable.games.reign.narration import side_name
from wyrmtable.games.reign.packs.model import Foe
from wyrmtable.games.reign.rules import endings, initiative, prepared, roster
from wyrmtable.games.reign.sheet import Short
from wyrmtable.games.reign.state import SIDES, Look, Play, Reign, Side, Terrain

MUSTER = "muster"
"""The panel for arranging a fight."""
UNDER_WAY = "A fight is already under way."
_LOPSIDED = "Each side needs a fighter."


def side_choices(state: Reign) -> list[Choice]:
    return [Choice(side, side_name(state, side)) for side in SIDES]


def why_not_ready(state: Reign) -> str | None:
    return None if all(state.fight.standing(side) for side in SIDES) else _LOPSIDED


def takes_part(look: Look) -> bool:
    return look.is_referee or any(roster.musters(look, who.id) for who in look.state.fight.ladder)


def _foes(look: Look) -> dict[str, Foe]:
    """A pack's own are secrets, so a player has only the ready-made."""
    return foes_of(pack_of(look)) if look.is_referee else COMMON_FOES


@section(lambda look: ())
def _templates(look: Look) -> list[Choice]:
    return [Choice(name, name, summary(sheet.draft(look))) for name, sheet in _foes(look).items()]


class AddFoe(Action[Reign]):
    """Add an NPC from a template. With no Staff, any player may."""

    ID = "add_foe"
    LABEL = "Add a foe"
    ASKS = ("template", "side")
    PANEL = MUSTER

    template: Annotated[Name, about("Who?")] = "Bandit"
    side: Side = "second"

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return roster.why_over(look.state) or (None if look.is_referee else roster.why_closed(look))

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        first = next(iter(_foes(look)))
        return [cls(first, side) for side in SIDES[::-1] if not roster.why_no_extra(look, side)][:1]

    @classmethod
    def is_pressing(cls, look: Look) -> bool:
        fight = look.state.fight
        unopposed = bool(fight.standing("first")) and not (fight.standing("second") or fight.prepared)
        return fight.stage == "muster" and unopposed

    def permits(self, look: Look) -> bool:
        return look.is_referee or look.room.solo

    def guard(self, look: Look) -> str | None:
        if self.template not in _foes(look):
            return f"The templates are {listed(_foes(look))}."
        return (
            roster.why_no_extra(look, self.side) or roster.why_no_room(look.state) or FIGHTERS.why_full(look)
        )

    def reveals_secret(self, look: Look) -> bool:
        return look.is_referee and _foes(look)[self.template] != PACK.foe_named.get(self.template)

    def caption(self, look: Look) -> Caption:
        sides = zip(SIDES, side_choices(look.state), strict=True)
        open_sides = [choice for side, choice in sides if not roster.why_no_extra(look, side)]
        choices = {"template": _templates(look), "side": open_sides}
        return Caption(choices=choices, likely=self.is_pressing(look))

    def apply(self, play: Play) -> None:
        fighter = enlist_foe(play, _foes(play)[self.template])
        who = roster.place(play.state, fighter, self.side)
        play.tell(f"{fighter.name} takes the {self.side} side.", "rule")
        initiative.arrive_late(play, who, play.chance if play.is_referee else play.house)


class SetGround(Action[Reign]):
    """Name the fight, and say who is on uncertain terrain."""

    ID = "set_ground"
    LABEL = "Set the ground"
    ASKS = ("terrain", "title")
    PANEL = MUSTER

    terrain: Annotated[Terrain, about("Uncertain terrain", "−1 to Initiative and every combat roll.")]
    title: Annotated[Short, about("A name for this fight")] = ""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if look.state.fight.stage in ("initiative", "fighting") and not look.is_referee:
            return "Only Staff can change the ground during a fight."
        return roster.why_over(look.state)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(look.state.fight.terrain, look.state.fight.title)]

    def guard(self, look: Look) -> str | None:
        one_sided = self.terrain in SIDES and self.terrain != look.state.fight.terrain
        if one_sided and not (look.is_referee or roster.is_unstaffed_alone(look)):
            return "Only Staff can set it against one side."
        lifted = look.state.fight.terrain in SIDES and self.terrain != look.state.fight.terrain
        if lifted and look.room.in_campaign and not look.is_referee:
            return "Staff have set the ground against one side, and only they can change it."
        return None

    def caption(self, look: Look) -> Caption:
        choices = [Choice("none", "For nobody"), Choice("both", "For everyone")]
        if look.is_referee or roster.is_unstaffed_alone(look):
            choices += [Choice(side, f"{side_name(look.state, side)} only") for side in SIDES]
        return Caption(hint="Mud or a pitching deck, and the fight’s name.", choices={"terrain": choices})

    def apply(self, play: Play) -> None:
        state = play.state
        state.fight.terrain, state.fight.title = self.terrain, self.title.strip()
        if state.fight.stage == "initiative":
            initiative.recount(state)
        if self.terrain == "none":
            play.tell("The footing is sound.", "rule")
        else:
            whose = "everyone" if self.terrain == "both" else side_name(state, self.terrain)
            play.tell(f"The terrain is uncertain: −1 for {whose}.", "rule")


class BeginFight(Action[Reign]):
    """Call for Initiative."""

    ID = "begin_fight"
    LABEL = "Begin the fight"

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return None if look.state.fight.stage == "muster" else UNDER_WAY

    def permits(self, look: Look) -> bool:
        return takes_part(look)

    def guard(self, look: Look) -> str | None:
        return None if prepared.is_ready(look) else _LOPSIDED

    def caption(self, look: Look) -> Caption:
        return Caption(likely=look.is_referee or any(look.plays(who.id) for who in look.state.fight.ladder))

    def apply(self, play: Play) -> None:
        initiative.announce(play)


class NewFight(Action[Reign]):
    """Muster for another fight. Wounds stay. With no Staff, a pack's next fight comes on."""

    ID = "new_fight"
    LABEL = "Muster another fight"
    LONE_TABLE_ONLY = True

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if look.state.climb and look.state.climb.is_between:
            return "The ladder has rungs still to climb."
        return None if look.state.fight.stage == "over" else "The present fight is not over."

    def reveals_secret(self, look: Look) -> bool:
        return bool(look.room.pack and look.room.solo)

    def apply(self, play: Play) -> None:
        last = None if play.state.climb else play.state.fight.prepared
        endings.muster_again(play)
        play.tell(f"{play.seat.name} musters another fight.", "rule")
        fight = prepared.following(play, last.title) if last else None
        if fight and not prepared.why_not_swap(play, fight):
            prepared.swap_in(play, fight)
