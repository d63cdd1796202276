"""The card catalog."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "catalog_generation",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("is_current", sa.Boolean, nullable=False),
        sa.Column("data_date", sa.Date, nullable=False),
        sa.Column("reader_version", sa.String, nullable=False),
        sa.Column("index_version", sa.Integer, nullable=False),
        sa.Column("coverage", sa.LargeBinary, nullable=False),
        sa.Column("name_index", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "catalog_card",
        sa.Column("generation", sa.String, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("record", sa.LargeBinary, nullable=False),
        sa.Column("reading", sa.LargeBinary, nullable=False),
    )
