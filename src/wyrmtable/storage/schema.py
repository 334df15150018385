"""The database as the latest migration leaves it. Users' text is only ever inside the binary columns."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Text,
    UniqueConstraint,
    false,
)
from sqlalchemy import Table as SqlTable

UNFINISHED = b""
"""The `setup` of a table whose import is under way, or was cut short. Nothing opens or lists it."""

metadata = MetaData()

tables = SqlTable(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("game", String(80), nullable=False),
    Column("setup", LargeBinary, nullable=False),
    Column("wake_at", Double),
    Column("post_after", Double, nullable=False, server_default="0"),
    Column("post_failures", Integer, nullable=False, server_default="0"),
    Index("tables_by_wake", "wake_at"),
)

entries = SqlTable(
    "entries",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("command_key", LargeBinary),
    Column("body", LargeBinary, nullable=False),
    UniqueConstraint("table_id", "command_key", name="one_entry_per_command"),
)

saves = SqlTable(
    "saves",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("version", Integer, nullable=False),
    Column("undo_seat", String(80)),
    Column("undo_to", Integer),
    Column("state", LargeBinary, nullable=False),
)

posts = SqlTable(
    "posts",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("part", Integer, primary_key=True, autoincrement=False),
    Column("body", LargeBinary, nullable=False),
)


def _of_campaign(*, primary_key: bool = True) -> Column[str]:
    owner = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign_id", String(32), owner, primary_key=primary_key, nullable=False)


campaigns = SqlTable(
    "campaigns",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("game", String(80), nullable=False),
    Column("revision", Integer, nullable=False),
)

campaign_records = SqlTable(
    "campaign_records",
    metadata,
    _of_campaign(),
    Column("kind", String(32), primary_key=True),
    Column("id", String(32), primary_key=True),
    Column("revision", Integer, nullable=False),
    # Empty once it is removed, so that other servers learn of that too.
    Column("body", LargeBinary, nullable=False),
    Index("records_by_revision", "campaign_id", "revision"),
)

campaign_history = SqlTable(
    "campaign_history",
    metadata,
    _of_campaign(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("part", BigInteger, primary_key=True, autoincrement=False),
    Column("by_id", String(32)),
    Column("member_id", String(32)),
    Column("character_id", String(32)),
    Column("table_id", String(32)),
    Column("body", LargeBinary, nullable=False),
    Index("history_by_character", "campaign_id", "character_id", "number"),
    Index("history_by_table", "campaign_id", "table_id", "number"),
)

campaign_commands = SqlTable(
    "campaign_commands",
    metadata,
    _of_campaign(),
    Column("command_key", LargeBinary, primary_key=True),
    Column("reply", LargeBinary, nullable=False),
)

boards = SqlTable(
    "boards",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    _of_campaign(primary_key=False),
    Column("closes_at", Double),
    Column("body", LargeBinary, nullable=False),
    Index("boards_by_campaign", "campaign_id"),
    Index("boards_by_closing", "closes_at"),
)

packs = SqlTable(
    "packs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("game", String(80), nullable=False),
    Column("token_hash", String(64), nullable=False),
    Column("play_key", String(64), nullable=False),
    Column("revision", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("draft", LargeBinary, nullable=False),
    Column("saved_at", Double, nullable=False),
)

blobs = SqlTable(
    "blobs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("size", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

blob_uses = SqlTable(
    "blob_uses",
    metadata,
    # The one of the three ids below that is set, with its kind, since a key cannot hold a null.
    Column("owner", String(48), primary_key=True),
    Column("blob_id", String(32), ForeignKey("blobs.id"), primary_key=True),
    Column("sender", String(80), primary_key=True),
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE")),
    Column("pack_id", String(32), ForeignKey("packs.id", ondelete="CASCADE")),
    Column("campaign_id", String(32), ForeignKey("campaigns.id", ondelete="CASCADE")),
    Column("idle_since", Double),
    *(
        Index(f"blob_uses_by_{column}", column)
        for column in ("blob_id", "table_id", "pack_id", "campaign_id", "idle_since")
    ),
)

# What the Discord bot keeps is in no export. Its token is not kept at all.

discord_ties = SqlTable(
    "discord_ties",
    metadata,
    _of_campaign(),
    Column("guild_id", String(20), nullable=False),
    Column("channel_id", String(20), nullable=False),
    Column("whole_server", Boolean, nullable=False),
    Column("staff_role", String(20), nullable=False),
    Column("tied_by", String(20), nullable=False),
    Column("tied_at", Double, nullable=False),
    Index("discord_ties_by_place", "guild_id", "channel_id", unique=True),
)

discord_users = SqlTable(
    "discord_users",
    metadata,
    _of_campaign(),
    Column("user_id", String(20), primary_key=True),
    Column("member_id", String(80), nullable=False),
    Column("staff_by_role", Boolean, nullable=False, server_default=false()),
    Index("discord_users_by_member", "campaign_id", "member_id", unique=True),
)

discord_codes = SqlTable(
    "discord_codes",
    metadata,
    Column("code_hash", String(64), primary_key=True),
    Column("campaign_id", String(32), ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False),
    Column("member_id", String(80), nullable=False),
    Column("purpose", String(20), nullable=False),
    Column("expires_at", Double, nullable=False),
    Index("discord_codes_by_age", "expires_at"),
)

discord_screens = SqlTable(
    "discord_screens",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("campaign_id", String(32), ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False),
    Column("user_id", String(20), nullable=False),
    Column("shown_at", Double, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("discord_screens_by_campaign", "campaign_id"),
    Index("discord_screens_by_age", "shown_at"),
)

discord_threads = SqlTable(
    "discord_threads",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column(
        "campaign_id", String(32), ForeignKey("discord_ties.campaign_id", ondelete="CASCADE"), nullable=False
    ),
    Column("channel_id", String(20), nullable=False),
    Column("thread_id", String(20)),
    Column("seq", Integer, nullable=False),
    Column("closed", Boolean, nullable=False),
    Column("trouble", Text, nullable=False),
    Column("progress", LargeBinary, nullable=False),
    Index("discord_threads_by_thread", "thread_id"),
    Index("discord_threads_by_campaign", "campaign_id"),
)

discord_lease = SqlTable(
    "discord_lease",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("mark", String(32), nullable=False),
)
