"""The tables of notes. The full-text index differs by database and lives in `index.py`."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

import msgspec
from sqlalchemy import JSON, BigInteger, Index, Integer
from sqlalchemy.types import TypeEngine
from sqlmodel import Field, SQLModel

from app.store.notes.model import Content, Note, Revision

# On SQLite only a plain INTEGER key is the row id.
_SERIAL: TypeEngine[int] = BigInteger().with_variant(Integer(), "sqlite")


class ContentColumns(SQLModel):
    title: str
    body: str
    cards: list[Any] = Field(sa_type=JSON)
    rule: str | None
    ruling_id: str | None
    rules: str
    standing: str
    source_url: str | None
    source_date: date | None
    correction: dict[str, Any] | None = Field(sa_type=JSON)


class NoteRow(ContentColumns, table=True):
    """The latest revision, repeated here for reading."""

    __tablename__ = "notes"
    __table_args__ = (Index("ix_notes_deleted", "deleted", "serial"),)

    # The time of writing in microseconds, made unique: every index then lists the newest first by itself.
    serial: int = Field(sa_type=_SERIAL, primary_key=True, sa_column_kwargs={"autoincrement": False})
    id: str = Field(unique=True, index=True)
    author: str
    created_at: datetime
    editor: str
    updated_at: datetime
    revision: int
    deleted: bool


class RevisionRow(ContentColumns, table=True):
    """Only added to, until an administrator erases the whole note."""

    __tablename__ = "note_revisions"

    note_id: str = Field(primary_key=True, foreign_key="notes.id")
    number: int = Field(primary_key=True)
    action: str
    author: str
    at: datetime


class SubjectRow(SQLModel, table=True):
    """One card, rule or stored ruling that a live note is about."""

    __tablename__ = "note_subjects"
    __table_args__ = (Index("ix_note_subjects_order", "subject", "narrowness", "serial", "rules"),)

    serial: int = Field(sa_type=BigInteger, primary_key=True)
    subject: str = Field(primary_key=True)
    narrowness: int  # higher shows first
    rules: str


def columns_of(record: Note | Revision) -> dict[str, Any]:
    columns: dict[str, Any] = msgspec.to_builtins(record, builtin_types=(date, datetime))
    content: dict[str, Any] = columns.pop("content")
    return columns | content


def note_from(row: Mapping[Any, Any]) -> Note:
    return msgspec.convert({**row, "content": _content_from(row)}, Note)


def revision_from(row: Mapping[Any, Any]) -> Revision:
    return msgspec.convert({**row, "content": _content_from(row)}, Revision)


def _content_from(row: Mapping[Any, Any]) -> dict[str, Any]:
    return {name: row[name] for name in Content.__struct_fields__}


NOTES = SQLModel.metadata.tables["notes"]
REVISIONS = SQLModel.metadata.tables["note_revisions"]
SUBJECTS = SQLModel.metadata.tables["note_subjects"]
