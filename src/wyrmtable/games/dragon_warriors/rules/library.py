"""What a table can call on by name: its own pack's, and then the ready-made."""

from collections.abc import Sequence
from copy import copy

from msgspec.structs import replace

from wyrmtable.games.dragon_warriors.content import PACK
from wyrmtable.games.dragon_warriors.delves import Delve
from wyrmtable.games.dragon_warriors.items import Item
from wyrmtable.games.dragon_warriors.pack import AdventurePack, PackAdventurer
from wyrmtable.games.dragon_warriors.scenes import Adventure
from wyrmtable.games.dragon_warriors.sheet import Numbers
from wyrmtable.games.dragon_warriors.spells import Spell
from wyrmtable.games.dragon_warriors.state import Look

USUAL_HOOK = "The party sets out."
_RANKS_TO_A_POINT = 2
_HP_PERCENT_EACH_RANK = 10
_MOST_HP, _MOST_ATTACK = 200, 50


def pack_of(look: Look) -> AdventurePack:
    return look.room.pack_or(PACK)


def has_own_adventures(look: Look) -> bool:
    return look.room.pack is not None and bool(pack_of(look).adventures)


def adventures(pack: AdventurePack) -> list[Adventure]:
    """An adventure with no hook is taken for one that its Host makes up in play, so each is given one."""
    written = pack.plain_adventures or PACK.plain_adventures
    return [one if one.hook else replace(one, hook=USUAL_HOOK) for one in written]


def adventure_called(pack: AdventurePack, name: str) -> Adventure | None:
    """By its title or its key. In a pack that has no such key, "barrow" and "delve" mean its first."""
    own = adventures(pack)
    if name == "delve" and not delves(pack) and not any(name in (one.title, one.key) for one in own):
        return own[0]
    if (delve := _delve_called(pack, name)) and not any(name in (one.title, one.key) for one in own):
        return delve.undealt
    usual = own[:1] if name == "barrow" else [one for one in PACK.plain_adventures if one.key == name]
    titled, keyed = (one for one in own if one.title == name), (one for one in own if one.key == name)
    return next(titled, None) or next(keyed, None) or next(iter(usual), None) if name else None


def delves(pack: AdventurePack) -> list[Delve]:
    return pack.delves or ([] if pack.adventures else PACK.delves)


def _delve_called(pack: AdventurePack, name: str) -> Delve | None:
    """In a pack that has no such key, "delve" means its first."""
    known = pack.delves or PACK.delves
    usual = known[0] if name == "delve" else None
    return next((one for one in known if name in (one.title, one.key)), usual) if name else None


def delve_planned(look: Look, adventure: Adventure) -> Delve | None:
    delve = None if adventure.scenes else _delve_called(pack_of(look), adventure.title)
    return delve if delve and delve.undealt == adventure else None


def deck_of(look: Look, title: str) -> Delve:
    """The ready-made one, if no other has that title."""
    return _delve_called(pack_of(look), title) or PACK.delves[0]


def adventurers(look: Look) -> Sequence[PackAdventurer]:
    return pack_of(look).adventurers or PACK.adventurers


def bestiary(look: Look) -> dict[str, Numbers]:
    """The table's own first. A foe that is written at the table replaces no other."""
    state, own = look.state, pack_of(look).foes_by_name
    prepared: dict[str, Numbers] = {**own, **PACK.foes_by_name, **own}
    if state.hardening:
        prepared = {name: _hardened(foe, state.hardening) for name, foe in prepared.items()}
    written = {name: foe for name, foe in state.improvised.foes.items() if name not in prepared}
    return prepared | written | state.bestiary


def _hardened(foe: Numbers, ranks: int) -> Numbers:
    hp = foe.hp * (100 + _HP_PERCENT_EACH_RANK * ranks) // 100
    return replace(
        foe, hp=min(_MOST_HP, hp), attack=min(_MOST_ATTACK, foe.attack + ranks // _RANKS_TO_A_POINT)
    )


def items(look: Look) -> dict[str, Item]:
    own = pack_of(look).items_by_name
    prepared = own | PACK.items_by_name | own
    return prepared | look.state.improvised.items | prepared


def spells(look: Look) -> dict[str, Spell]:
    own = pack_of(look).spells_by_name
    prepared = own | PACK.spells_by_name | own
    return prepared | look.state.improvised.spells | prepared


def spells_called(look: Look, names: Sequence[str]) -> list[Spell]:
    known = spells(look)
    return [copy(known[name]) for name in dict.fromkeys(names) if name in known]


def common_spells(look: Look) -> list[Spell]:
    """Copies, since the Host can correct a table's."""
    pack = pack_of(look)
    usual = PACK.common_spells if pack.usual_spells else []
    return list({spell.name: copy(spell) for spell in (*usual, *pack.common_spells)}.values())
