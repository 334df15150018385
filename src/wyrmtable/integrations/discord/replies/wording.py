"""Odds, prices and refusals as a private reply gives them."""

from collections.abc import Mapping
from fractions import Fraction

from wyrmtable.campaigns.access import Reader
from wyrmtable.engine.events import counted, listed
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.projection.offers import Offer
from wyrmtable.engine.schema.fields import in_words
from wyrmtable.integrations.discord.replies.percentages import percent
from wyrmtable.integrations.discord.story import plain


def chances(game: AnyGame, offer: Offer) -> list[str]:
    found = []
    for outcome, chance in (offer.odds or {}).items():
        label = game.odds_labels.get(outcome) or in_words(outcome)
        if share := Fraction(chance):
            # Or "7–9 42%" would read as one number.
            found.append(f"{label}{'' if label[-1].isalpha() else ':'} {percent(share)}")
    return found


def terms(game: AnyGame, offer: Offer) -> str:
    """What a move may bring and what it costs, as plain text."""
    return " · ".join(filter(None, [*chances(game, offer), offer.price]))


def with_odds(game: AnyGame, label: str, offer: Offer) -> str:
    """For a button, where the label gives way to the odds."""
    tail = "".join(f" · {chance}" for chance in chances(game, offer))[:58]
    room = 78 - len(tail)
    return (label if len(label) <= room else f"{label[: room - 1]}…") + tail


def heading(title: str) -> str:
    return f"### {plain(title, 150)}"


def small(text: str) -> list[str]:
    return [f"-# {plain(text, 600)}"] if text.strip() else []


def quoted(text: str) -> str:
    return f"> {plain(text, 4000)}"


def warning(reason: object) -> str:
    return f"⚠️ {plain(str(reason), 900)}"


def done(text: str) -> str:
    return f"✅ {plain(text, 600)}"


def queued(reader: Reader) -> list[str]:
    """For staff, who are never pinged: that someone has asked for something is private."""
    if not reader.member.is_staff:
        return []
    campaign = reader.campaign
    waiting = {
        "sheet": sum(one.awaits_approval for one in campaign.characters.values()),
        "request": sum(
            one.status == "open" and reader.reads_request(one) for one in campaign.requests.values()
        ),
    }
    counts = [counted(count, noun) for noun, count in waiting.items() if count]
    return [f"📜 /queue has {listed(counts)} for you."] if counts else []


def figures(named: Mapping[str, str]) -> list[str]:
    return small(" · ".join(f"{label}: {figure}" for label, figure in named.items()))
