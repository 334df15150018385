"""Staff bring on a pack's fights, ambushes and reserves."""

from collections.abc import Iterable
from typing import Self

from wyrmtable.engine import Caption, Id, Name, listed, signed
from wyrmtable.engine.packs.bringing import BringEncounter, BringHeldBack
from wyrmtable.games.reign.actions.muster import MUSTER, UNDER_WAY
from wyrmtable.games.reign.content import find_foe, pack_of
from wyrmtable.games.reign.packs.model import PreparedFight
from wyrmtable.games.reign.rules import endings, prepared, roster
from wyrmtable.games.reign.state import Group, Look, Play, Reign


def _in_words(groups: Iterable[Group]) -> str:
    return listed(group.foe if group.count == 1 else f"{group.foe} ×{group.count}" for group in groups)


class BringFight(BringEncounter[Reign, PreparedFight]):
    """Lay out one of the pack's fights, by its title, in place of the foes who have mustered."""

    ID = "bring_fight"
    LABEL = "Bring on a prepared fight"
    PANEL = MUSTER
    NOUN = "fight"
    UNDER_WAY = UNDER_WAY

    fight: Name

    @property
    def title(self) -> str:
        return self.fight

    @classmethod
    def stage(cls, look: Look) -> str:
        return look.state.fight.stage

    @classmethod
    def plans(cls, look: Look) -> dict[str, PreparedFight]:
        return pack_of(look).fight_named

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(title) for title in cls.plans(look)]

    def objection(self, look: Look, plan: PreparedFight) -> str | None:
        return prepared.why_not_swap(look, plan) if look.state.fight.stage == "muster" else None

    def caption(self, look: Look) -> Caption:
        fought = any(past.title == self.fight.strip() for past in look.state.past)
        return Caption(
            label=f"{self.fight} (fought)" if fought else self.fight,
            hint=_in_words(pack_of(look).fight_named[self.fight].groups),
            price="The players see how it opens",
        )

    def apply(self, play: Play) -> None:
        if play.state.fight.stage == "over":
            endings.muster_again(play)
        play.tell(f"{play.seat.name} brings on a fight: {self.fight}.", "rule")
        prepared.swap_in(play, pack_of(play).fight_named[self.fight])


class BringGroup(BringHeldBack[Reign]):
    """Spring a prepared ambush, or bring on a `group` that was held back. The first is “1”."""

    ID = "bring_group"
    LABEL = "Bring them on"

    group: Id

    @property
    def place(self) -> str:
        return self.group

    @classmethod
    def waiting(cls, look: Look) -> dict[str, Group]:
        return prepared.held(look.state.fight)

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return roster.why_over(look.state)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        fight = look.state.fight
        firsts = (next(iter(prepared.wave(fight, number))) for number in prepared.held(fight))
        return [cls(number) for number in dict.fromkeys(firsts)]

    def objection(self, look: Look) -> str | None:
        if look.state.questions:
            return "Another question must be answered first."
        return prepared.why_not_bring(look, prepared.wave(look.state.fight, self.group).values())

    def caption(self, look: Look) -> Caption:
        fight = look.state.fight
        groups = list(prepared.wave(fight, self.group).values())
        first = groups[0]
        when = "the start" if prepared.is_opening_ambush(first) else f"round {first.round}"
        hint = f"For the {first.side} side, planned for {when}."
        if first.entrance != "ambush":
            return Caption(
                label=f"Bring on {_in_words(groups)}", hint=hint, likely=prepared.is_due(fight, first)
            )
        foes = filter(None, (find_foe(pack_of(look), group.foe) for group in groups))
        stealth = listed(dict.fromkeys(signed(foe.stealth) for foe in foes))
        opens = prepared.is_opening_ambush(first) and not fight.standing(first.side)
        return Caption(
            label=f"Spring the Ambush: {_in_words(groups)}",
            hint=f"{hint} Each rolls Stealth ({stealth}) against each opponent’s Awareness.",
            likely=opens or prepared.is_due(fight, first),
        )

    def apply(self, play: Play) -> None:
        prepared.bring_on(play, self.group)
