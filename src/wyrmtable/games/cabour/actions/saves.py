"""A hero's save against what the dragon or the ground does to them."""

from wyrmtable.engine import Answer, Caption
from wyrmtable.games.cabour.actions.turns import (
    OwnResult,
    why_not_verdict,
)
from wyrmtable.games.cabour.rules.harm import SAVE_STATS, roll_save
from wyrmtable.games.cabour.rules.mechanics import (
    check_odds,
    halved,
    short,
)
from wyrmtable.games.cabour.state import Encounter, Look, Play, Save


class RollSave(Answer[Encounter, Save]):
    """Roll to evade the breath, to land from a fall, or to stand under the dragon's wings."""

    ID = "save"
    LABEL = "Roll to save"
    ANSWERS = Save

    result: OwnResult = "roll"

    def permits(self, look: Look) -> bool:
        return look.plays(self.asked(look).hero)

    def guard(self, look: Look) -> str | None:
        return why_not_verdict(look, self.result)

    def caption(self, look: Look) -> Caption:
        save = self.asked(look)
        hero, stat = look.state.hero(save.hero), SAVE_STATS[save.against]
        label, price = {
            "breath": (
                "evade the fire",
                f"On a miss, {halved(save.damage, save.cover)} damage and −1 to a stat",
            ),
            "fall": ("break the fall", "2d6 damage, or half on a hit"),
            "wings": ("stand firm", "On a miss, you are knocked down"),
        }[save.against]
        odds = check_odds(hero.stat(stat), save.target)
        return Caption(
            label=f"{hero.name}: {label}",
            hint=f"{short(stat)} against TN {save.target}",
            price=price,
            odds=odds,
            likely=True,
        )

    def apply(self, play: Play) -> None:
        roll_save(play, play.chance, self.asked(play), self.result)
