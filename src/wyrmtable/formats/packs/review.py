"""Finds what is wrong with a draft, and makes a plan of one that can be played."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.model import Finding, Opening, Pack
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.formats.packs.drafts import Draft, images_of, path_in_words, read_draft
from wyrmtable.formats.scenarios import Plan, plan_of_pack, rehearse

_MOST_MISTAKES = 200


class Review(Struct):
    findings: list[Finding]
    openings: list[Opening]
    """Empty while something is blank or out of bounds."""

    @property
    def mistakes(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.level == "mistake"]


def review(game: AnyGame, draft: Draft, pictures: Container[str]) -> Review:
    """`pictures` are those that the pack has."""
    filled, findings = read_draft(game.packs.kind, draft, "The pack")
    for path, image in images_of(game.packs.kind, filled).items():
        if image not in pictures:
            findings.append(Finding(path, "This picture is no longer here. Add it again."))
    if findings:
        return Review(findings[:_MOST_MISTAKES], [])
    pack = read(game.packs.kind, filled, "The pack")
    found = Review(list(game.packs.review(pack)), game.packs.openings(pack))
    if not found.mistakes:
        found.findings += _rehearsed(game, pack, found.openings)
    return found


def playable(
    game: AnyGame,
    draft: Draft,
    pictures: Container[str],
    layout: Mapping[str, Any],
    rulings: Mapping[str, Any],
) -> Plan:
    """Raises `Illegal`, with the first mistake, if there are any."""
    if mistakes := review(game, draft, pictures).mistakes:
        more = f" It has {len(mistakes) - 1} more." if len(mistakes) > 1 else ""
        raise Illegal(f"This pack has a mistake to mend first. {in_words(mistakes[0])}{more}")
    plan = plan_of_pack(game, read(game.packs.kind, draft, "The pack"), layout, rulings)
    rehearse(plan, "The pack")
    return plan


def in_words(finding: Finding) -> str:
    return f"At “{path_in_words(finding.path)}”: {finding.text}" if finding.path else finding.text


def _rehearsed(game: AnyGame, pack: Pack, openings: list[Opening]) -> Iterable[Finding]:
    for name, kind in (("rulings", game.rulings), ("layout", game.scenario)):
        try:
            read(kind, getattr(pack, name), name.capitalize())
        except Malformed as error:
            yield Finding((name,), str(error))
            return
    if not openings:
        yield Finding((), "There is nothing in it to play yet.")
    for opening in openings:
        if (mistake := _why_unplayable(game, pack, opening)) is None:
            continue
        if pack.layout and _why_unplayable(game, replace(pack, layout={}), opening) is None:
            yield Finding(("layout",), mistake)
            return
        yield Finding(opening.path, mistake)


def _why_unplayable(game: AnyGame, pack: Pack, opening: Opening) -> str | None:
    try:
        rehearse(plan_of_pack(game, pack, opening.layout, {}), opening.label or "The pack")
    except Malformed as error:
        return str(error)
    return None
