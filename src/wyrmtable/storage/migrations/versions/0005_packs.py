"""Packs, and the pictures and pinned packs that tables, packs and campaigns share."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "packs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("game", sa.String(80), nullable=False),
        sa.Column("token_hash", sa.String(64), nullable=False),
        sa.Column("play_key", sa.String(64), nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("draft", sa.LargeBinary, nullable=False),
        sa.Column("saved_at", sa.Double, nullable=False),
    )
    op.create_table(
        "blobs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "blob_uses",
        sa.Column("owner", sa.String(48), primary_key=True),
        sa.Column("blob_id", sa.String(32), sa.ForeignKey("blobs.id"), primary_key=True),
        sa.Column("sender", sa.String(80), primary_key=True),
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id", ondelete="CASCADE")),
        sa.Column("pack_id", sa.String(32), sa.ForeignKey("packs.id", ondelete="CASCADE")),
        sa.Column("campaign_id", sa.String(32), sa.ForeignKey("campaigns.id", ondelete="CASCADE")),
        sa.Column("idle_since", sa.Double),
    )
    for column in ("blob_id", "table_id", "pack_id", "campaign_id", "idle_since"):
        op.create_index(f"blob_uses_by_{column}", "blob_uses", [column])
