"""The tables of judges and of their secrets."""

from datetime import datetime

from sqlmodel import Field, SQLModel


class JudgeRow(SQLModel, table=True):
    """Judges are disabled, never deleted or renamed, so a note's author always means one person."""

    __tablename__ = "judges"

    key: str = Field(primary_key=True)  # the name, folded
    name: str
    is_admin: bool = False
    disabled: bool = False
    password_hash: str | None = None
    created_at: datetime


class CredentialRow(SQLModel, table=True):
    """A session, an API token or a one-time link. Only the hash of its secret is kept."""

    __tablename__ = "credentials"

    id: str = Field(primary_key=True)
    secret_hash: str = Field(unique=True, index=True)
    kind: str
    judge_key: str | None = Field(default=None, foreign_key="judges.key", index=True)
    label: str = ""
    makes_admin: bool = False
    created_at: datetime
    expires_at: datetime | None = None
