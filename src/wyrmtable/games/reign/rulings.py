"""The table's settings. `about.toml` gives each one's reason and origin."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wyrmtable.engine import about


class Rulings(Struct, forbid_unknown_fields=True):
    reroll_ties: Annotated[bool, about("Reroll tied opposed rolls")] = False
    marksmanship_defends: Annotated[bool, about("Marksmanship may defend without agreement")] = False
    creation_points: Annotated[int, Meta(ge=0, le=12), about("Free points for a new character")] = 4
    riposte: Annotated[bool, about("A defender who rolls higher deals damage")] = False
    foresight_rolls: Annotated[bool, about("Foresight adds a d20")] = False
    weapon_attack_only: Annotated[bool, about("Weapon quality counts only for attacks")] = False
    retreat_roll_bonus: Annotated[bool, about("Defense’s +1 counts for the Retreat roll")] = False
    attack_clears_marks: Annotated[bool, about("Attacking clears Retreat successes")] = False
    ambushed_keep_gear: Annotated[bool, about("The ambushed lose only Defense’s +1")] = False
    false_surrender_is_ambush: Annotated[bool, about("A false surrender that works is the Ambush")] = False
    false_surrender_penalty: Annotated[
        int, Meta(ge=0, le=10), about("Penalty for each earlier false surrender")
    ] = 2
    staff_settle_surrenders: Annotated[
        bool,
        about("Every accepted surrender waits for Staff", "So that they can roll real dice for a false one."),
    ] = False
    always_may_kill: Annotated[bool, about("The victor may always kill")] = False
    armour_refreshes: Annotated[bool, about("Armour’s Health returns after each fight")] = False
    healing: Annotated[
        Literal["real", "story"], about("Wounds heal by", real="Real weeks", story="Story weeks")
    ] = "real"
    companion_does_both: Annotated[bool, about("A companion that fights also gives its +1")] = False
