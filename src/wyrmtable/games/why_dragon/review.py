"""What a pack's writer should be told: mistakes, warnings and figures."""

from collections.abc import Iterator

from wyrmtable.engine import Finding, counted, listed, repeated_names, signed
from wyrmtable.engine.packs.model import Path
from wyrmtable.games.why_dragon.content import card_named
from wyrmtable.games.why_dragon.pack import (
    MOST_BARRIERS,
    GoalTale,
    HuntPack,
    Lines,
    Lure,
    Peril,
    Place,
    PreparedDragon,
    Ways,
)
from wyrmtable.games.why_dragon.placeholders import PLACEHOLDER
from wyrmtable.games.why_dragon.sheet import MOST_HUNTERS, STATS, why_not_spread

_SHORT_GAME = range(3, 6)
_SHORTEST_TELLING_NAME = 4
_GROUPS = ("known", "secret", "long_game")
_PASSAGES = tuple(part for part in GoalTale.__struct_fields__ if part not in ("goal", "temptations"))
_OF_NOBODY = ("loss", "last_scene", "too_late")

Allowed = tuple[str, ...]
_NO_HUNTER: Allowed = ("dragon", "place")
_USUAL: Allowed = ("hunter", *_NO_HUNTER)
_ON_A_CARD: dict[str, Allowed] = {
    **dict.fromkeys(("text", "power"), ()),
    **dict.fromkeys(("threat", "destroyed", "taken"), (*_USUAL, "barrier")),
    **dict.fromkeys(("future", "doom", "epilogue"), (*_NO_HUNTER, "barrier")),
}


def findings(pack: HuntPack) -> Iterator[Finding]:
    for name in ("dragons", "barriers", "strangers", "places", "hunters"):
        yield from repeated_names((name,), (one.name for one in getattr(pack, name)))
    for at, dragon in enumerate(pack.dragons):
        yield from _of_dragon(pack, dragon, ("dragons", at))
    for at, stranger in enumerate(pack.strangers):
        if stranger.name in pack.dragon_by_name:
            yield Finding(("strangers", at, "name"), f"A Dragon is called “{stranger.name}” already.")
    for group in ("dragons", "strangers"):
        for at, one in enumerate(getattr(pack, group)):
            yield from _of_trail(one.places, (group, at, "places"))
    yield from _of_hunters(pack)
    for path, text, allowed in _prose(pack):
        if doubt := _doubt(text, allowed):
            yield Finding(path, doubt, "warning")


def _of_dragon(pack: HuntPack, dragon: PreparedDragon, path: Path) -> Iterator[Finding]:
    seen: set[str] = set()
    for group in _GROUPS:
        for at, name in enumerate(getattr(dragon, group)):
            if card_named(pack, name) is None:
                yield Finding((*path, group, at), f"No Barrier is called “{name}”.")
            elif name in seen:
                yield Finding((*path, group, at), f"{dragon.name} has {name} already.")
            seen.add(name)
    short, long = len(dragon.known) + len(dragon.secret), len(dragon.barriers)
    cards = [card for name in (*dragon.known, *dragon.secret) if (card := card_named(pack, name))]
    if long > MOST_BARRIERS:
        yield Finding(path, f"A Dragon has {MOST_BARRIERS} Barriers at most, and this one has {long}.")
    elif short not in _SHORT_GAME:
        advice = f"The rules suggest 3 to 5 Barriers for a short game, and this Dragon has {short}."
        yield Finding((*path, "known"), advice, "warning")
    if cards and all(card.kind != "scale" for card in cards):
        yield Finding((*path, "known"), "With no Scale, the Hunters can go straight for the kill.", "warning")
    for part in ("look", "intro"):
        told = getattr(dragon, part).casefold()
        for name in (*dragon.secret, *dragon.long_game):
            if len(name) >= _SHORTEST_TELLING_NAME and name.casefold() in told:
                yield Finding((*path, part), f"Everyone reads this, and {name} is a Secret.", "warning")
    longer = f", and {long} in a long one" if long > short else ""
    yield Finding(path, f"{counted(short, 'Barrier')} in a short game{longer}", "figure")


def _of_trail(places: list[Place], path: Path) -> Iterator[Finding]:
    yield from repeated_names(path, (place.name for place in places))
    for at in [at for at, place in enumerate(places) if place.lair][1:]:
        yield Finding((*path, at, "lair"), "Only a Dragon’s first lair is used.", "warning")


def _of_hunters(pack: HuntPack) -> Iterator[Finding]:
    for at, hunter in enumerate(pack.hunters):
        if reason := why_not_spread(hunter):
            yield Finding(("hunters", at, "soul"), reason)
        yield Finding(("hunters", at), f"Total {signed(hunter.body + hunter.wits + hunter.soul)}", "figure")
    if pack.hunters_start and len(pack.hunters) > MOST_HUNTERS:
        yield Finding(("hunters_start",), f"A table holds {MOST_HUNTERS} Hunters at most.")


def _prose(pack: HuntPack) -> Iterator[tuple[Path, str, Allowed]]:
    """Every text that is told, with the placeholders that have a meaning in it."""
    for group in ("dragons", "strangers"):
        for at, one in enumerate(getattr(pack, group)):
            yield (group, at, "look"), one.look, ()
            yield (group, at, "intro"), one.intro, ("dragon",)
            yield (group, at, "death"), one.death, _USUAL
    for at, card in enumerate(pack.barriers):
        for part, allowed in _ON_A_CARD.items():
            yield ("barriers", at, part), getattr(card, part), allowed
        yield from _ways(("barriers", at), card.ways)
    for group in ("dragons", "strangers"):
        for at, one in enumerate(getattr(pack, group)):
            yield (group, at, "too_late"), one.too_late, _NO_HUNTER
            yield from _places((group, at, "places"), one.places)
    yield from _places(("places",), pack.places)
    for at, tale in enumerate(pack.goals):
        yield from _perils(("goals", at, "temptations"), [*tale.temptations])
        for part in _PASSAGES:
            for number, text in enumerate(getattr(tale, part)):
                yield ("goals", at, part, number), text, _USUAL
    yield from _perils(("perils",), pack.perils)
    yield from _perils(("temptations",), [*pack.temptations])
    for occasion in Lines.__struct_fields__:
        for at, line in enumerate(getattr(pack.lines, occasion)):
            yield ("lines", occasion, at), line, _NO_HUNTER if occasion in _OF_NOBODY else _USUAL


def _places(path: Path, places: list[Place]) -> Iterator[tuple[Path, str, Allowed]]:
    for at, place in enumerate(places):
        yield (*path, at, "text"), place.text, _NO_HUNTER
        yield (*path, at, "razed"), place.razed, _USUAL
        yield from _perils((*path, at, "perils"), place.perils)


def _perils(path: Path, perils: list[Peril]) -> Iterator[tuple[Path, str, Allowed]]:
    for at, peril in enumerate(perils):
        yield (*path, at, "text"), peril.text, _USUAL
        yield from _ways((*path, at), peril.ways)
        if isinstance(peril, Lure):
            yield (*path, at, "prize"), peril.prize, ()
            yield (*path, at, "kept"), peril.kept, _USUAL


def _ways(path: Path, ways: Ways) -> Iterator[tuple[Path, str, Allowed]]:
    return (((*path, "ways", stat), getattr(ways, stat), ()) for stat in STATS)


def _doubt(text: str, allowed: Allowed) -> str | None:
    strange = [found[0] for found in PLACEHOLDER.finditer(text) if found[1].lower() not in allowed]
    if strange and not allowed:
        return f"This is shown as it is typed, so {strange[0]} will not be filled in."
    usable = f"Here you can use {listed(f'{{{name}}}' for name in allowed)}."
    if strange:
        return f"{strange[0]} stands for nothing here. {usable}"
    if allowed and {"{", "}"} & set(PLACEHOLDER.sub("", text)):
        return f"A brace is not part of a placeholder, so it will be shown as it is typed. {usable}"
    return None
