"""Stored rulings, judges, notes and their search index."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _links_and_limits()
    _accounts()
    _notes()
    _search()


def _required(name: str, kind: Any = sa.String, *more: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *more, nullable=False)


def _links_and_limits() -> None:
    op.create_table(
        "rulings",
        sa.Column("id", sa.String, primary_key=True),
        _required("format", sa.Integer),
        _required("created_at", MOMENT),
        _required("payload", sa.LargeBinary),
    )
    op.create_table(
        "attempts",
        sa.Column("subject", sa.String, primary_key=True),
        _required("used", sa.Integer),
        _required("ends_at", sa.BigInteger),
    )
    op.create_index("ix_attempts_ends_at", "attempts", ["ends_at"])


def _accounts() -> None:
    op.create_table(
        "judges",
        sa.Column("key", sa.String, primary_key=True),
        _required("name"),
        _required("is_admin", sa.Boolean),
        _required("disabled", sa.Boolean),
        sa.Column("password_hash", sa.String),
        _required("created_at", MOMENT),
    )
    op.create_table(
        "credentials",
        sa.Column("id", sa.String, primary_key=True),
        _required("secret_hash"),
        _required("kind"),
        sa.Column("judge_key", sa.String, sa.ForeignKey("judges.key")),
        _required("label"),
        _required("makes_admin", sa.Boolean),
        _required("created_at", MOMENT),
        sa.Column("expires_at", MOMENT),
    )
    op.create_index("ix_credentials_secret_hash", "credentials", ["secret_hash"], unique=True)
    op.create_index("ix_credentials_judge_key", "credentials", ["judge_key"])


def _content_columns() -> list[sa.Column[Any]]:
    return [
        _required("title"),
        _required("body"),
        _required("cards", sa.JSON),
        sa.Column("rule", sa.String),
        sa.Column("ruling_id", sa.String),
        _required("rules"),
        _required("standing"),
        sa.Column("source_url", sa.String),
        sa.Column("source_date", sa.Date),
        sa.Column("correction", sa.JSON),
    ]


def _notes() -> None:
    serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "notes",
        sa.Column("serial", serial, primary_key=True, autoincrement=False),
        _required("id"),
        _required("author"),
        _required("created_at", MOMENT),
        _required("editor"),
        _required("updated_at", MOMENT),
        _required("revision", sa.Integer),
        _required("deleted", sa.Boolean),
        *_content_columns(),
    )
    op.create_index("ix_notes_id", "notes", ["id"], unique=True)
    op.create_index("ix_notes_deleted", "notes", ["deleted", "serial"])
    op.create_table(
        "note_revisions",
        sa.Column("note_id", sa.String, sa.ForeignKey("notes.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        _required("action"),
        _required("author"),
        _required("at", MOMENT),
        *_content_columns(),
    )
    op.create_table(
        "note_subjects",
        sa.Column("serial", sa.BigInteger, primary_key=True),
        sa.Column("subject", sa.String, primary_key=True),
        _required("narrowness", sa.Integer),
        _required("rules"),
    )
    op.create_index("ix_note_subjects_order", "note_subjects", ["subject", "narrowness", "serial", "rules"])


def _search() -> None:
    if op.get_bind().dialect.name == "sqlite":
        op.execute(
            "CREATE VIRTUAL TABLE note_search "
            "USING fts5(terms, tokenize = 'ascii', detail = none, columnsize = 0)"
        )
        return
    op.execute("CREATE TABLE note_search (serial bigint PRIMARY KEY, terms tsvector NOT NULL)")
    op.execute("CREATE INDEX ix_note_search_terms ON note_search USING gin (terms)")
    # Kept in the row and uncompressed, the terms of recent notes are quick to scan.
    op.execute("ALTER TABLE note_search SET (toast_tuple_target = 8160)")
