"""The cache of Konami's notes and Q&A."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "official_replies",
        sa.Column("source", sa.String, primary_key=True),
        sa.Column("path", sa.String, primary_key=True),
        sa.Column("body", sa.LargeBinary),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("fetched_at", sa.Double, nullable=False),
        sa.Column("is_outdated", sa.Boolean, nullable=False),
        sa.Column("disputed_card", sa.String),
    )
    op.create_table(
        "official_sources",
        sa.Column("source", sa.String, primary_key=True),
        sa.Column("followed_revision", sa.BigInteger),
        sa.Column("newest_revision", sa.BigInteger, nullable=False),
        sa.Column("checked_at", sa.Double, nullable=False),
        sa.Column("next_turn_at", sa.Double, nullable=False),
        sa.Column("paused_until", sa.Double, nullable=False),
    )
