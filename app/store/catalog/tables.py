"""The catalog's tables. An import fills a new generation, and then marks it current."""

from datetime import date

from sqlmodel import Field, SQLModel


class GenerationRow(SQLModel, table=True):
    __tablename__ = "catalog_generation"

    id: str = Field(primary_key=True)
    is_current: bool = False
    data_date: date
    reader_version: str
    index_version: int
    coverage: bytes
    name_index: bytes


class CardRow(SQLModel, table=True):
    __tablename__ = "catalog_card"

    generation: str = Field(primary_key=True)
    position: int = Field(primary_key=True)
    record: bytes
    reading: bytes
