"""The table's settings. `about.toml` gives each one's reason and origin."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wyrmtable.engine import about
from wyrmtable.games.cabour.rules.mechanics import (
    ATTACK_DICE,
    BREATH_DICE,
    DRAGON_MOVE,
    DRAGON_REACH,
    PATIENCE,
    Attack,
)

Die = Annotated[int, Meta(ge=2, le=20)]
When = Literal["solo", "always", "never"]
"""`solo` is with no referee, outside a campaign."""
_WHEN = {"solo": "In solo play", "always": "Always", "never": "Never"}
AS_RELEASED = dict.fromkeys(("scaled_dragon", "edges", "brisk_turns", "fresh_deal", "short_lurk"), "never")
"""What saves from before these rulings get, and scenario files that leave them out."""


class Rulings(Struct, forbid_unknown_fields=True):
    own_system: Annotated[bool, about("Hits and misses may come from your own system")] = False
    miniatures: Annotated[bool, about("Play on your own board", "Needs a person as referee.")] = False
    hero_hp: Annotated[int, Meta(ge=1, le=99), about("A new hero’s HP")] = 50
    dragon_hp: Annotated[int, Meta(ge=1, le=200), about("The dragon’s HP")] = 24
    dragon_attack: Annotated[int, Meta(ge=-5, le=20), about("The dragon’s attack bonus")] = 2
    crush_dice: Annotated[int, Meta(ge=1, le=10), about("The dragon’s crush, in d8s")] = 3
    dragon_move: Annotated[int, Meta(ge=1, le=10), about("The dragon’s MV", "The author’s is 4.")] = (
        DRAGON_MOVE
    )
    dragon_reach: Annotated[int, Meta(ge=1, le=6), about("The dragon’s reach", "The author’s is 3.")] = (
        DRAGON_REACH
    )
    bite_die: Annotated[Die, about("The bite’s die", "The author’s is a d10.")] = ATTACK_DICE["bite"]
    claws_die: Annotated[Die, about("The claws’ die", "The author’s is a d8.")] = ATTACK_DICE["claws"]
    tail_die: Annotated[Die, about("The tail’s die", "The author’s is a d6.")] = ATTACK_DICE["tail"]
    breath_dice: Annotated[int, Meta(ge=1, le=8), about("The breath, in d6s", "The author’s is 4.")] = (
        BREATH_DICE[0]
    )
    timer_counts: Annotated[
        Literal["turns", "rounds"], about("The timer counts", turns="Heroes’ turns", rounds="Rounds")
    ] = "turns"
    lurking_timer: Annotated[bool, about("The timer runs while the dragon lurks")] = True
    referee_judges_noise: Annotated[bool, about("The referee confirms each turn’s noise")] = True
    ambush_reveals: Annotated[bool, about("An ambush reveals its entrance")] = False
    ambush_at_ten: Annotated[bool, about("An ambush is evaded at TN 10")] = False
    close: Annotated[int, Meta(ge=1, le=10), about("Close is up to")] = 2
    near: Annotated[int, Meta(ge=1, le=19), about("Near is up to")] = 6
    dig_without_roll: Annotated[bool, about("No roll to dig once the spot is known")] = False
    tunnel_bite: Annotated[bool, about("In the tunnels it bites instead of breathing")] = False
    fire_die: Annotated[int, Meta(ge=2, le=20), about("Lingering fire’s die")] = 6
    one_extra_attack: Annotated[bool, about("Only one attack on an extra turn")] = False
    lethal_falls: Annotated[bool, about("Any fall can bring a hero down")] = False
    healing_days: Annotated[
        int, Meta(ge=1, le=365), about("In a campaign, days for each step of healing")
    ] = 2
    scaled_dragon: Annotated[When, about("The dragon is matched to the party’s size", **_WHEN)] = "solo"
    edges: Annotated[When, about("Height, hiding and the relic give an edge", **_WHEN)] = "solo"
    brisk_turns: Annotated[When, about("An attack ends the turn", **_WHEN)] = "solo"
    fresh_deal: Annotated[When, about("Deal a map and a relic that are new to you", **_WHEN)] = "solo"
    short_lurk: Annotated[
        When, about(f"It is heard changing lairs, and comes out after round {PATIENCE}", **_WHEN)
    ] = "solo"

    def die_of(self, attack: Attack) -> int:
        return self.bite_die if attack == "bite" else self.claws_die if attack == "claws" else self.tail_die
