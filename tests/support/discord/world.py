"""Servers, channels, roles and messages, and the payloads that describe them."""

import enum
import re
from datetime import UTC, datetime

from tests.support.discord import markup
from tests.support.discord.limits import BUTTON, LOADING, PRIVATE, SELECTS, embed_texts

TEXT, DIRECT, THREAD, FORUM = 0, 1, 11, 15
PIN_NOTICE = 6
REQUIRE_TAG = 1 << 4


class Permission(enum.IntFlag):
    ADMINISTRATOR = 1 << 3
    MANAGE_GUILD = 1 << 5
    VIEW = 1 << 10
    SEND = 1 << 11
    EMBED = 1 << 14
    ATTACH = 1 << 15
    HISTORY = 1 << 16
    USE_COMMANDS = 1 << 31
    MANAGE_THREADS = 1 << 34
    CREATE_THREADS = 1 << 35
    SEND_IN_THREADS = 1 << 38
    PIN = 1 << 51


NEEDED = Permission(2252109051448320)
"""What the link that adds the bot asks for."""
EVERYTHING = ~Permission(0)


def timestamp(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat()


class Role:
    def __init__(self, guild, name, permissions):
        self.id, self.name, self.permissions = guild.discord.new_id(), name, Permission(permissions)

    def payload(self):
        return {
            "id": self.id,
            "name": self.name,
            "permissions": str(int(self.permissions)),
            "position": 1,
            "color": 0,
            "colors": {"primary_color": 0, "secondary_color": None, "tertiary_color": None},
            "hoist": False,
            "managed": False,
            "mentionable": True,
            "icon": None,
            "unicode_emoji": None,
            "flags": 0,
        }


class User:
    def __init__(self, discord, name):
        self.discord, self.id, self.name = discord, discord.new_id(), name
        discord.users[self.id] = self

    def __repr__(self):
        return f"@{self.name}"

    def payload(self):
        return {
            "id": self.id,
            "username": re.sub(r"[^a-z0-9]", "", self.name.lower()) or "someone",
            "global_name": self.name,
            "avatar": None,
            "discriminator": "0",
            "public_flags": 0,
            "flags": 0,
            "primary_guild": None,
            "bot": self is self.discord.bot,
        }


class Guild:
    """A Discord server. The bot has joined it by its link, and it has a channel called `general`."""

    def __init__(self, discord, name):
        self.discord, self.id, self.name = discord, discord.new_id(), name
        basics = Permission.VIEW | Permission.SEND | Permission.SEND_IN_THREADS | Permission.HISTORY
        self.everyone = Role(self, "@everyone", basics | Permission.USE_COMMANDS)
        self.everyone.id = self.id
        self.roles = {self.id: self.everyone}
        self.members = {discord.bot: [self.role("Wyrmtable", NEEDED)]}
        self.general = self.channel("general")

    def role(self, name, permissions=0):
        role = Role(self, name, permissions)
        self.roles[role.id] = role
        return role

    def channel(self, name):
        return Channel(self.discord, self, name, TEXT)

    def forum(self, name, tags=(), require_tag=False):
        forum = Channel(self.discord, self, name, FORUM)
        forum.tags = {self.discord.new_id(): tag for tag in tags}
        forum.flags = REQUIRE_TAG if require_tag else 0
        return forum

    def person(self, name, *roles, admin=False):
        """Someone new, who is looking at `general`."""
        return self.add(self.discord.person(name), *roles, admin=admin)

    def add(self, person, *roles, admin=False):
        self.members[person] = [*roles, self.role("Admin", Permission.ADMINISTRATOR)] if admin else [*roles]
        return person.go(self.general)

    def member_payload(self, user):
        return {
            "user": user.payload(),
            "roles": [role.id for role in self.members[user]],
            "joined_at": timestamp(0),
            "flags": 0,
            "pending": False,
            "mute": False,
            "deaf": False,
        } | dict.fromkeys(["nick", "avatar", "banner", "premium_since", "communication_disabled_until"])


class Channel:
    """A text channel, a forum, a thread or a direct conversation."""

    def __init__(self, discord, guild, name, kind, parent=None):
        self.discord, self.guild, self.id = discord, guild, discord.new_id()
        self.name, self.kind, self.parent = name, kind, parent
        self.history = []
        """Every message that was ever here, private and deleted ones too."""
        self.tags, self.applied_tags, self.flags = {}, [], 0
        self.locked = self.deleted = self._archived = False
        self.owner, self.idle_minutes = discord.bot, 1440
        self.created_at = self.active_at = discord.clock.now()
        self._denied = {}
        discord.channels[self.id] = self

    def __repr__(self):
        return f"#{self.name}"

    @property
    def messages(self):
        """What everyone here sees, oldest first, without Discord's own notices."""
        return [message for message in self.history if message.public and not message.kind]

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def pins(self):
        return [message for message in self.messages if message.pinned]

    @property
    def pinged(self):
        """Each ping that was ever made here, in order."""
        return [who for message in self.history for who in message.pinged]

    @property
    def threads(self):
        return [c for c in list(self.discord.channels.values()) if c.parent is self and not c.deleted]

    @property
    def archived(self):
        idle = self.discord.clock.now() - self.active_at > self.idle_minutes * 60
        return self.kind == THREAD and (self._archived or idle)

    def archive(self):
        self._archived = True

    def revive(self):
        self._archived, self.active_at = False, self.discord.clock.now()

    def lock(self):
        self.locked = self._archived = True

    def unlock(self):
        self.locked = False

    def delete(self):
        for channel in (self, *self.threads):
            channel.deleted = True

    def deny(self, permissions):
        """Takes permissions from the bot, here and in the threads."""
        bot = self.discord.bot
        self._denied[bot] = self._denied.get(bot, Permission(0)) | permissions

    def allow(self, permissions):
        self._denied[self.discord.bot] &= ~permissions

    def permissions(self, user):
        if self.parent:
            return self.parent.permissions(user)
        if self.guild is None:
            return NEEDED | Permission.USE_COMMANDS
        if user not in self.guild.members:
            return Permission(0)
        roles, held = [self.guild.everyone, *self.guild.members[user]], Permission(0)
        for role in roles:
            held |= role.permissions
        if Permission.ADMINISTRATOR in held:
            return EVERYTHING
        for who in (*roles, user):
            held &= ~self._denied.get(who, Permission(0))
        return held if Permission.VIEW in held else Permission(0)

    def payload(self):
        if self.guild is None:
            return {"id": self.id, "type": DIRECT, "flags": 0, "recipients": []}
        common = {
            "id": self.id,
            "type": self.kind,
            "guild_id": self.guild.id,
            "name": self.name,
            "flags": self.flags,
            "parent_id": self.parent and self.parent.id,
            "last_message_id": self.history[-1].id if self.history else None,
        }
        if self.kind == THREAD:
            return common | self._thread_payload()
        overwrites = [
            {"id": who.id, "type": int(isinstance(who, User)), "allow": "0", "deny": str(int(denied))}
            for who, denied in self._denied.items()
        ]
        tags = [
            {"id": id, "name": name, "moderated": False, "emoji_id": None, "emoji_name": None}
            for id, name in self.tags.items()
        ]
        listed = {"position": 0, "topic": None, "permission_overwrites": overwrites}
        return common | listed | ({"available_tags": tags} if self.kind == FORUM else {})

    def _thread_payload(self):
        return {
            "owner_id": self.owner.id,
            "message_count": len(self.messages),
            "total_message_sent": len(self.history),
            "member_count": 1,
            "applied_tags": self.applied_tags,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": self.idle_minutes,
                "archive_timestamp": timestamp(self.active_at),
                "create_timestamp": timestamp(self.created_at),
            },
        }


class Message:
    def __init__(self, channel, author, *, flags=0, interaction=None, kind=0):
        discord = channel.discord
        self.id, self.channel, self.author = discord.new_id(), channel, author
        self.flags, self.interaction, self.kind = flags, interaction, kind
        self.content, self.embeds, self.rows, self.files = "", [], [], {}
        self.file_ids = {}
        self.pinged = []
        """The people and roles that it notified, and "everyone"."""
        self.versions = []
        """Its `text` when it was sent, and after each edit."""
        self.pinned = self.deleted = False
        self.sent_at, self.edited_at = discord.clock.now(), None

    def __repr__(self):
        return f"<{'Private message' if self.private else 'Message'} {self.text!r} {self.labels}>"

    @property
    def private(self):
        return bool(self.flags & PRIVATE)

    @property
    def public(self):
        return not (self.private or self.deleted)

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def source(self):
        """Its content and the texts of its embeds, as they were sent."""
        texts = [self.content, *(text for embed in self.embeds for _, text, _ in embed_texts(embed))]
        return "\n".join(filter(None, texts))

    @property
    def text(self):
        """`source` as a reader sees it: with no formatting, and with names for mentions."""
        discord = self.channel.discord
        named = (*discord.users.values(), *discord.channels.values()) if "<" in self.source else ()
        return markup.shown(self.source, {each.id: each.name for each in named})

    @property
    def components(self):
        return [part for row in self.rows for part in row["components"]]

    @property
    def buttons(self):
        return [part for part in self.components if part["type"] == BUTTON]

    @property
    def selects(self):
        return [part for part in self.components if part["type"] in SELECTS]

    @property
    def options(self):
        return [option for select in self.selects for option in select.get("options", [])]

    @property
    def labels(self):
        """Of its buttons, and then of its selects' options."""
        return [each.get("label", "") for each in (*self.buttons, *self.options)]

    def delete(self):
        self.deleted = True

    def payload(self):
        files = {name: self._file_payload(name) for name in self.files}
        numbers = iter(range(1, 100))
        rows = [
            row | {"id": next(numbers), "components": [_echoed(c, next(numbers)) for c in row["components"]]}
            for row in self.rows
        ]
        payload = {
            "id": self.id,
            "type": self.kind,
            "channel_id": self.channel.id,
            "author": self.author.payload(),
            "content": self.content,
            "embeds": [_echoed_embed(embed, files) for embed in self.embeds],
            "components": rows,
            "attachments": list(files.values()),
            "mentions": [who.payload() for who in self.pinged if isinstance(who, User)],
            "mention_roles": [who.id for who in self.pinged if isinstance(who, Role)],
            "mention_everyone": "everyone" in self.pinged,
            "timestamp": timestamp(self.sent_at),
            "edited_timestamp": self.edited_at and timestamp(self.edited_at),
            "flags": self.flags,
            "pinned": self.pinned,
            "tts": False,
        }
        if self.interaction:
            bot = self.author.id
            payload |= {"webhook_id": bot, "application_id": bot}
            payload["interaction_metadata"] = self.interaction.metadata()
        return payload

    def _file_payload(self, name):
        url = f"{self.channel.discord.origin}/attachments/{self.id}/{name}"
        size = len(self.files[name])
        return {"id": self.file_ids[name], "filename": name, "size": size, "url": url, "proxy_url": url}


def _echoed(component, number):
    defaults = {"min_values": 1, "max_values": 1} if component["type"] in SELECTS else {}
    return defaults | component | {"id": number}


def _echoed_embed(embed, files):
    echoed = embed | {"type": "rich"}
    if "fields" in embed:
        echoed["fields"] = [{"inline": False} | field for field in embed["fields"]]
    for place in ("image", "thumbnail"):
        if embed.get(place):
            echoed[place] = {"url": files[embed[place]["url"].removeprefix("attachment://")]["url"]}
    return echoed
