"""The table's settings. `about.toml` gives each one's reason and origin."""

from typing import Annotated

from msgspec import Meta, Struct

from wyrmtable.engine import about


class Rulings(Struct, forbid_unknown_fields=True):
    keep_looks_king: Annotated[bool, about("A King drawn for Looks is kept")] = True
    lend_kings: Annotated[bool, about("Kings may be spent on a friend’s draw")] = False
    jacks_final: Annotated[bool, about("A Jack cannot be redrawn")] = False
    redraw_looks: Annotated[bool, about("A King may redraw Looks")] = False
    shuffle_each_draw: Annotated[bool, about("Shuffle after every draw")] = False
    personal_decks: Annotated[bool, about("Each adventurer has a deck")] = False
    free_order: Annotated[bool, about("Act in any order within a round")] = False
    full_defence: Annotated[bool, about("Full DEFENCE against every attacker")] = False
    no_dice: Annotated[bool, about("No dice", "Every hit wounds, less half the Armour Factor.")] = False
    feats: Annotated[bool, about("In a delve, each profession has a feat")] = True
    all_out: Annotated[bool, about("In a delve, adventurers may go all out")] = True
    short_handed: Annotated[bool, about("A delve is gentler to fewer than four")] = True
    rest_percent: Annotated[int, Meta(ge=1, le=100), about("A rest restores, in % of full HP")] = 100
