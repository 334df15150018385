"""What a campaign's page sends and receives about the Discord bot."""

from typing import Literal

from msgspec import Struct


class DiscordState(Struct):
    bot: bool
    """Whether this server runs one."""
    tied: bool
    channel_url: str
    """Opens the campaign's channel in Discord."""
    whole_server: bool
    staff_role: bool
    """Whether a Discord role makes its holders staff."""
    linked: bool
    """Whether the member that was asked about has a Discord account here."""
    add_url: str
    """Adds the bot to a Discord server. It is for staff, as `troubles` are."""
    troubles: list[str]


class NewDiscordCode(Struct, forbid_unknown_fields=True):
    purpose: Literal["tie", "link"]
    """The slash command that will take it. `tie` is for staff."""


class DiscordCode(Struct):
    code: str
    minutes: int
    """For how long it works."""
