"""Taking a side, leaving it, and lying in wait."""

from collections.abc import Iterable
from typing import Annotated, Self

from wyrmtable.engine import Caption, CharacterAction, SheetAction, about, played, section
from wyrmtable.games.reign.actions.muster import side_choices
from wyrmtable.games.reign.characters import FIGHTERS, unleash
from wyrmtable.games.reign.narration import side_name
from wyrmtable.games.reign.rules import initiative, rolls, roster
from wyrmtable.games.reign.sheet import Fighter
from wyrmtable.games.reign.state import SIDES, Combatant, CompanionRole, Look, Lurker, Play, Reign, Side

PLACING = "placing"
"""The panel for a fighter's few offers that stand beside their name, on the roster and in the muster."""
REVEALS = "The players learn of them, for good"


@section(roster.availability)
def _onlookers(look: Look) -> set[str]:
    """A player's fighters, if none of them is in the fight."""
    if look.is_referee:
        return set()
    own = {fighter.id for fighter in played(look)}
    return set() if any(who.id in own for who in look.state.fight.ladder) else own


class _Placing(SheetAction[Reign, Fighter], kw_only=True):
    OF = FIGHTERS
    PANEL = PLACING

    @classmethod
    def may_keep(cls, look: Look, character: str) -> bool:
        return roster.musters(look, character)


class JoinFight(_Placing):
    """Take a side, or change sides before the fight. A latecomer rolls Initiative and acts next round."""

    ID = "join_fight"
    LABEL = "Join the fight"

    side: Side

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return roster.why_over(look.state)

    @classmethod
    def is_pressing(cls, look: Look) -> set[str]:
        return _onlookers(look)

    @classmethod
    def why_not_for(cls, look: Look, character: Fighter) -> str | None:
        if roster.is_engaged(look.state, character.id):
            return f"{character.name} is in this fight already."
        return roster.why_unfit(look, character.id)

    @classmethod
    def options(cls, look: Look, character: Fighter) -> Iterable[Self]:
        placed = look.state.fight.find(character.id)
        return [cls(side, character=character.id) for side in SIDES if not placed or placed.side != side]

    def objection(self, look: Look, character: Fighter) -> str | None:
        as_ally = roster.why_no_extra(look, self.side) if character.extra else None
        return as_ally or roster.why_kept_out(look, character.id)

    def reveals_secret(self, look: Look) -> bool:
        fighter = look.state.fighters[self.character]
        return fighter.offstage or (fighter.veiled and look.state.fight.stage == "fighting")

    def caption(self, look: Look) -> Caption:
        state, fight = look.state, look.state.fight
        if fight.find(self.character):
            return Caption(label="Change sides")
        name = side_name(state, self.side) if fight.standing(self.side) else f"the {self.side} side"
        hint = "Acts from the next round." if fight.stage == "fighting" else ""
        if hint and not fight.narrated and rolls.knows(look, self.character):
            hint += f" Rolls Initiative: {initiative.in_words(state, Combatant(self.character, self.side))}."
        secret = state.fighters[self.character].offstage
        return Caption(
            label=f"Join {name}",
            hint=hint,
            price=REVEALS if secret else "",
            grave=secret,
            likely=self.character in _onlookers(look) and self.side == "first",
        )

    def change(self, play: Play, character: Fighter) -> None:
        if play.state.fight.find(character.id):
            roster.unplace(play.state, character.id)
        who = roster.place(play.state, character, self.side)
        play.tell(f"{character.name} takes the {self.side} side.", "rule")
        initiative.arrive_late(play, who, play.chance)


class StandAside(CharacterAction[Reign]):
    """Leave a fight, or decline a challenge, before the first round."""

    ID = "stand_aside"
    LABEL = "Stand aside"

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        fight = look.state.fight
        mustered = [who.id for who in fight.ladder] if fight.stage in ("muster", "initiative") else []
        return [cls(character=who) for who in [*mustered, *roster.lurking(look)]]

    def permits(self, look: Look) -> bool:
        return roster.musters(look, self.character)

    def guard(self, look: Look) -> str | None:
        fight = look.state.fight
        if self.character in roster.lurking(look):
            return None
        if fight.stage not in ("muster", "initiative"):
            return "The only ways out now are Retreat and surrender."
        return None if fight.find(self.character) else "That fighter is not in this fight."

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"{look.state.name(self.character)} stands aside")

    def apply(self, play: Play) -> None:
        state = play.state
        if (who := state.fight.find(self.character)) and (who.roll or who.ambushed):
            state.fight.backed_out.append(who.id)
        audience = next((one.audience for one in state.fight.lurkers if one.id == self.character), None)
        roster.unplace(state, self.character)
        if state.fight.stage == "initiative":
            initiative.recount(state)
        play.tell(f"{state.name(self.character)} stands aside.", "rule", audience=audience)


class LieInWait(_Placing):
    """Prepare an Ambush in secret, staying off the ladder until you spring it."""

    ID = "lie_in_wait"
    LABEL = "Lie in wait"
    ASKS = ("side",)

    side: Annotated[Side, about("On whose side?")]

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return roster.why_over(look.state)

    @classmethod
    def may_keep(cls, look: Look, character: str) -> bool:
        return look.plays(character)

    @classmethod
    def why_not_for(cls, look: Look, character: Fighter) -> str | None:
        if look.state.fight.find(character.id):
            return "They are in plain view. Stand aside first."
        return roster.why_unfit(look, character.id)

    @classmethod
    def options(cls, look: Look, character: Fighter) -> Iterable[Self]:
        if character.id not in roster.lurking(look):
            yield cls("second" if character.npc else "first", character=character.id)

    def objection(self, look: Look, character: Fighter) -> str | None:
        return roster.why_kept_out(look, character.id)

    def caption(self, look: Look) -> Caption:
        hint = "The other side sees nothing until you spring the Ambush."
        return Caption(hint=hint, choices={"side": side_choices(look.state)})

    def change(self, play: Play, character: Fighter) -> None:
        fight = play.state.fight
        lurker = Lurker(self.character, self.side, roster.insiders(play, self.character, self.side))
        fight.lurkers = [*(other for other in fight.lurkers if other.id != lurker.id), lurker]
        play.tell(f"{character.name} lies in wait.", "rule", audience=lurker.audience)


class SetCompanion(_Placing):
    """Before the fight, choose whether a companion `helps` with +1, `fights` on its own turn, or `stays`."""

    ID = "set_companion"
    LABEL = "Companion"
    ASKS = ("role",)

    role: Annotated[
        CompanionRole,
        about("In this fight it", helps="Gives +1", fights="Takes its own turn", stays="Stays out"),
    ]

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        # A campaign's duel opens with Initiative, so there the choice lasts until one's own roll.
        stages = ("muster", "initiative") if look.room.in_campaign else ("muster",)
        return None if look.state.fight.stage in stages else "That is chosen before the fight."

    @classmethod
    def why_not_for(cls, look: Look, character: Fighter) -> str | None:
        state = look.state
        if not (character.companion and state.fight.find(character.id)):
            return "That fighter brings no companion to this fight."
        pair = (who for who in state.fight.ladder if character.id in (who.id, state.fighters[who.id].keeper))
        return "That is chosen before Initiative is rolled." if any(who.roll for who in pair) else None

    @classmethod
    def options(cls, look: Look, character: Fighter) -> Iterable[Self]:
        return [cls(look.state.fight.of(character.id).companion, character=character.id)]

    def objection(self, look: Look, character: Fighter) -> str | None:
        state = look.state
        beast = roster.beast_of(state, self.character)
        if beast and self.role != "stays" and (reason := roster.why_unfit(look, beast.id)):
            return reason
        return roster.why_no_room(state) if self.role == "fights" else None

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"Orders for {look.state.fighters[self.character].companion}")

    def change(self, play: Play, character: Fighter) -> None:
        state, who = play.state, play.state.fight.of(self.character)
        if self.role == "fights":
            unleash(play, who)
        elif beast := roster.beast_of(state, who.id):
            roster.unplace(state, beast.id)
        who.companion = self.role
        doing = {"helps": "gives +1", "fights": "takes its own turn", "stays": "stays out of it"}[self.role]
        play.tell(f"{state.name(who.id)}’s companion {doing}.", "rule")
