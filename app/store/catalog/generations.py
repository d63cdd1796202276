"""Reading and writing whole generations of the catalog in SQL."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import TypeVar

import msgspec
from msgspec import Struct
from sqlalchemy import delete, insert, update
from sqlmodel import Session, col, select

from app.cards.name_index import INDEX_VERSION
from app.cards.record import CardRecord
from app.reader.version import READER_VERSION
from app.store.catalog.tables import CardRow, GenerationRow
from app.store.database import Database, StoreUnavailable

# Small transactions, so that an import never keeps a judge's note waiting.
_BATCH = 500

T = TypeVar("T")
PackedCard = tuple[bytes, bytes]  # the record and the reading


class Generation(Struct, frozen=True):
    id: str
    data_date: date
    reader_version: str
    index_version: int

    @property
    def has_usable_index(self) -> bool:
        return self.index_version == INDEX_VERSION

    @property
    def has_usable_readings(self) -> bool:
        return self.reader_version == READER_VERSION


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value), level=3)


def unpack(packed: bytes, shape: type[T]) -> T:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=shape)


def current_generation(session: Session) -> Generation | None:
    columns = [getattr(GenerationRow, name) for name in Generation.__struct_fields__]
    row = session.exec(select(*columns).where(GenerationRow.is_current)).first()
    return Generation(*row) if row else None


def packed_cards(session: Session, generation: Generation) -> Iterator[PackedCard]:
    query = select(CardRow.record, CardRow.reading).where(CardRow.generation == generation.id)
    yield from session.exec(query.order_by(col(CardRow.position)).execution_options(yield_per=_BATCH))


def stored_records(database: Database) -> Iterator[CardRecord]:
    with database.snapshot() as session:
        if generation := current_generation(session):
            yield from (unpack(record, CardRecord) for record, _ in packed_cards(session, generation))


def publish(database: Database, row: GenerationRow, cards: Sequence[PackedCard]) -> None:
    """Store a generation and make it current, or change nothing. The caller holds the import lock."""
    generation = row.id
    try:
        for start in range(0, len(cards), _BATCH):
            batch = [
                {"generation": generation, "position": position, "record": record, "reading": reading}
                for position, (record, reading) in enumerate(cards[start : start + _BATCH], start)
            ]
            with database.writing() as session:
                session.exec(insert(CardRow), params=batch)
        with database.writing() as session:
            session.add(row)
        with database.writing() as session:
            session.exec(update(GenerationRow).values(is_current=col(GenerationRow.id) == generation))
    finally:
        with suppress(StoreUnavailable):  # The next import sweeps again.
            _sweep(database)


def _sweep(database: Database) -> None:
    """Remove replaced generations, and what failed imports left behind."""
    current = select(GenerationRow.id).where(GenerationRow.is_current)
    is_stale = col(CardRow.generation).not_in(current)
    with database.writing() as session:
        session.exec(delete(GenerationRow).where(~col(GenerationRow.is_current)))
        last = session.exec(
            select(CardRow.position).where(is_stale).order_by(col(CardRow.position).desc())
        ).first()
    for end in range(_BATCH, (last or 0) + _BATCH + 1, _BATCH):
        with database.writing() as session:
            session.exec(delete(CardRow).where(is_stale, col(CardRow.position) < end))
