"""The cache's tables. They can be emptied at any time, and no backup holds them."""

from sqlalchemy import BigInteger, Double
from sqlmodel import Field, SQLModel


class ReplyRow(SQLModel, table=True):
    __tablename__ = "official_replies"

    source: str = Field(primary_key=True)
    path: str = Field(primary_key=True)
    body: bytes | None  # None where the source has no such thing
    revision: int = Field(sa_type=BigInteger)
    fetched_at: float = Field(sa_type=Double)
    is_outdated: bool = False
    disputed_card: str | None = None  # its key, once its notes were seen to differ from our reading


class SourceRow(SQLModel, table=True):
    """What all workers must agree on about a source. Times are seconds since the epoch."""

    __tablename__ = "official_sources"

    source: str = Field(primary_key=True)
    followed_revision: int | None = Field(default=None, sa_type=BigInteger)
    newest_revision: int = Field(default=0, sa_type=BigInteger)
    checked_at: float = Field(default=0, sa_type=Double)
    next_turn_at: float = Field(default=0, sa_type=Double)
    paused_until: float = Field(default=0, sa_type=Double)
