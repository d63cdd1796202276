"""A worker's local copy of a generation, so that looking up a card never waits for the database.

It is one file, mapped into memory and shared by the workers on a machine: the packed cards, then a
table of contents, then where that table starts. It is only a cache, and may be deleted at any time.
"""

import hashlib
import io
import logging
import mmap
import os
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct
from sqlmodel import Session

from app.cards.name_index import NameIndex
from app.cards.record import CardRecord
from app.effects.effect import KnownCard, Reading
from app.reader.coverage import Coverage
from app.store.catalog.generations import Generation, packed_cards, unpack
from app.store.catalog.readings import read
from app.store.catalog.shelf import Shelf
from app.store.catalog.tables import GenerationRow
from app.store.database import Database

log = logging.getLogger(__name__)

_FOOTER_BYTES = 8


class _Contents(Struct):
    generation: Generation
    edges: list[int]  # Card N's record starts at edges[2N], and its reading at edges[2N + 1].
    coverage: bytes
    name_index: bytes


def snapshot_path(database: Database, cache_dir: Path) -> Path:
    if database.is_sqlite:
        return Path(f"{database.url.database}.catalog")
    return cache_dir / f"{hashlib.sha256(str(database.url).encode()).hexdigest()[:16]}.catalog"


def open_snapshot(path: Path) -> Shelf | None:
    """None if there is no usable copy."""
    try:
        with path.open("rb") as file:
            return _shelf(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, ValueError, zlib.error):
        return None


def take_snapshot(session: Session, generation: Generation, path: Path) -> Shelf | None:
    try:
        return _shelf(_write_file(session, generation, path))
    except OSError as error:
        log.warning("Cannot write %s (%s), so the catalog is kept in memory.", path, error.strerror)
        memory = io.BytesIO()
        _write(session, generation, memory)
        return _shelf(memory.getvalue())


def _write_file(session: Session, generation: Generation, path: Path) -> mmap.mmap:
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.")
    try:
        with os.fdopen(descriptor, "w+b") as file:
            _write(session, generation, file)
            file.flush()
            os.fsync(descriptor)
            mapped = mmap.mmap(descriptor, 0, access=mmap.ACCESS_READ)
        Path(draft).replace(path)
        return mapped
    finally:
        with suppress(OSError):
            Path(draft).unlink()


def _write(session: Session, generation: Generation, file: IO[bytes]) -> None:
    edges = [0]
    for card in packed_cards(session, generation):
        for part in card:
            edges.append(edges[-1] + file.write(part))
    row = session.get_one(GenerationRow, generation.id)
    file.write(msgspec.msgpack.encode(_Contents(generation, edges, row.coverage, row.name_index)))
    file.write(edges[-1].to_bytes(_FOOTER_BYTES))


def _shelf(data: bytes | mmap.mmap) -> Shelf | None:
    start = int.from_bytes(data[-_FOOTER_BYTES:])
    contents = msgspec.msgpack.decode(data[start:-_FOOTER_BYTES], type=_Contents)
    generation, edges, coverage = contents.generation, contents.edges, contents.coverage
    if not generation.has_usable_index:
        return None

    def card_at(position: int) -> KnownCard:
        record, reading, end = edges[2 * position : 2 * position + 3]
        card = unpack(data[record:reading], CardRecord).card
        return KnownCard(
            card, unpack(data[reading:end], Reading) if generation.has_usable_readings else read(card)
        )

    index = unpack(contents.name_index, NameIndex)
    return Shelf(generation.id, generation.data_date, index, card_at, lambda: unpack(coverage, Coverage))
