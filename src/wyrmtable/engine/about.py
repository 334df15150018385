"""A game's fixed texts, shipped inside its package."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T")

Origin = Literal["source", "parent game", "house"]


class Ruling(Struct, forbid_unknown_fields=True):
    title: str
    origin: Origin
    text: str
    """A blank line parts its paragraphs."""
    settings: list[str] = []
    """The fields of the game's rulings that change it."""
    subject: str = ""
    """The heading that it shares with the rulings next to it."""


class About(Struct, forbid_unknown_fields=True):
    title: str
    tagline: str
    players: str
    referee: str
    """The game's own word for its referee."""
    character: str
    credits: list[str]
    rulings: list[Ruling]
    referee_article: str = "the"
    """Empty for a word that takes none, such as Staff."""


def content(package: str, name: str, kind: type[T]) -> T:
    return msgspec.convert(tomllib.loads(files(package).joinpath(name).read_text("utf-8")), kind)


def package_of(game: object) -> str:
    """Takes a game, or anything else that is declared at the top of its package."""
    return type(game).__module__.rpartition(".")[0]


@cache
def about_game(game: object) -> About:
    return content(package_of(game), "docs/about.toml", About)


def referee_of(game: object) -> str:
    """Such as "the DM", or "Staff"."""
    about = about_game(game)
    return f"{about.referee_article} {about.referee}".lstrip()


@cache
def guide(game: object) -> str:
    """How to play, in Markdown."""
    return files(package_of(game)).joinpath("docs/guide.md").read_text("utf-8")
