"""What goes on an adventurer's printed sheet."""

from collections.abc import Iterator

from wyrmtable.engine.characters.paper import Filling, Marks, Written
from wyrmtable.games.dragon_warriors.card import NumbersView
from wyrmtable.games.dragon_warriors.view import ExpeditionView


def fillings(view: ExpeditionView) -> Iterator[Filling]:
    for one in view.party:
        written: dict[str, Written] = {
            "Kings": len(one.kings),
            "Who you are": one.description,
            **(_numbers(one.numbers, view.labels) if one.numbers else {}),
        }
        carried = [f"{item.name} ({item.terms})" if item.terms else item.name for item in one.items]
        learnt = [f"{spell.name} (level {spell.level}: {spell.terms})" for spell in one.spells]
        written["Items and spells"] = "; ".join([*carried, *learnt])
        yield Filling("Adventurer", one, written)


def _numbers(numbers: NumbersView, labels: dict[str, str]) -> dict[str, Written]:
    return {
        **{labels[name].title(): score for name, score in (numbers.characteristics | numbers.scores).items()},
        "Full": numbers.full_hp,
        "Now": numbers.hp,
        "HP lost": Marks(numbers.full_hp - numbers.hp, numbers.full_hp),
        "Arms and armour": "\n".join(item[:1].upper() + item[1:] for item in numbers.gear),
        "Magic": numbers.magic,
    }
