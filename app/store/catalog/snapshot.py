"""A worker's local copy of a generation, so that looking up a card never waits for the database.

It is one file, shared by the workers on a machine: the packed cards, the name index, a table of
contents, and where that table starts. It is only a cache, and may be deleted at any time. Each
part ends with its checksum, which is checked whenever the part is read.
"""

import hashlib
import io
import logging
import os
import secrets
import tempfile
import threading
import weakref
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct
from sqlmodel import Session

from app.cards.model import Card
from app.cards.name_index import NameIndex
from app.effects.effect import KnownCard, Reading
from app.reader.coverage import Coverage
from app.store.catalog.generations import Generation, packed_cards, unpack
from app.store.catalog.readings import read
from app.store.catalog.shelf import Shelf
from app.store.catalog.tables import GenerationRow
from app.store.database import Database

log = logging.getLogger(__name__)

_FOOTER_BYTES = 8
_CHECKSUM_BYTES = 4
_PIECE_BYTES = 1 << 16


class DamagedCopy(ValueError):
    """A part of the copy is not as it was written."""


class _Record(Struct):
    """A card's record, less what only search needs."""

    card: Card


class _KonamiId(Struct):
    konami_id: int | None = None


class _KonamiIdRecord(Struct):
    card: _KonamiId


class _Contents(Struct):
    generation: Generation
    edges: list[int]  # Card N starts at edges[2N], and its reading at edges[2N + 1].
    coverage: bytes


def snapshot_path(database: Database, cache_dir: Path) -> Path:
    if database.is_sqlite:
        return Path(f"{database.url.database}.catalog")
    return cache_dir / f"{hashlib.sha256(str(database.url).encode()).hexdigest()[:16]}.catalog"


def open_snapshot(path: Path, generation: Generation | None = None) -> Shelf | None:
    """None if there is no usable copy, or it is not of the generation asked for."""
    shelves = (_open(copy, generation) for copy in (*_spares_of(path), path))
    return next(filter(None, shelves), None)


def _spares_of(path: Path) -> list[Path]:
    try:
        return [copy for copy in path.parent.iterdir() if copy.name.startswith(f"{path.name}-spare-")]
    except OSError:
        return []


def _open(path: Path, generation: Generation | None) -> Shelf | None:
    with suppress(OSError, ValueError), ExitStack() as unless_usable:
        snapshot = _Snapshot(unless_usable.enter_context(path.open("rb", buffering=0)))
        if snapshot.generation.has_usable_index and generation in (None, snapshot.generation):
            shelf = snapshot.shelf()
            unless_usable.pop_all()
            return shelf
    return None


def take_snapshot(session: Session, generation: Generation, path: Path) -> Shelf:
    try:
        if shelf := _open(_write_file(session, generation, path), generation):
            return shelf
    except OSError as error:
        log.warning("Cannot write %s (%s), so the catalog is kept in memory.", path, error.strerror)
    memory = io.BytesIO()
    _write(session, generation, memory)
    return _Snapshot(memory).shelf()


def _write_file(session: Session, generation: Generation, path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            _write(session, generation, file)
            file.flush()
            os.fsync(descriptor)
        return _put_in_place(Path(draft), path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _put_in_place(draft: Path, path: Path) -> Path:
    """Windows neither replaces nor deletes a file that a worker has open, so the copy may get a new name."""
    for spare in _spares_of(path):
        with suppress(OSError):
            spare.unlink()
    try:
        return draft.replace(path)
    except PermissionError:
        return draft.replace(path.with_name(f"{path.name}-spare-{secrets.token_hex(4)}"))


def _write(session: Session, generation: Generation, file: IO[bytes]) -> None:
    edges = [0]
    for record, reading in packed_cards(session, generation):
        # Kept unzipped, since most rulings load a card or two.
        usable = zlib.decompress(reading) if generation.has_usable_readings else b""
        for part in (zlib.decompress(record), usable):
            edges.append(_write_part(file, [part]))
    row = session.get_one(GenerationRow, generation.id)
    contents_start = _write_part(file, _in_pieces(row.name_index))
    _write_part(file, [msgspec.msgpack.encode(_Contents(generation, edges, row.coverage))])
    file.write(contents_start.to_bytes(_FOOTER_BYTES))


def _in_pieces(packed: bytes) -> Iterator[bytes]:
    """Memory that a worker has once taken, it seldom gives back."""
    unpacker = zlib.decompressobj()
    for start in range(0, len(packed), _PIECE_BYTES):
        yield unpacker.decompress(packed[start : start + _PIECE_BYTES])


def _write_part(file: IO[bytes], pieces: Iterable[bytes]) -> int:
    """Returns where it ends. The checksum starts from the part's place, so a moved part fails it too."""
    checksum = file.tell()
    for piece in pieces:
        file.write(piece)
        checksum = zlib.crc32(piece, checksum)
    file.write(checksum.to_bytes(_CHECKSUM_BYTES))
    return file.tell()


class _Snapshot:
    """Keeps its file open, so it outlasts the file being replaced or deleted."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._reading = threading.Lock()
        weakref.finalize(self, file.close)
        footer = file.seek(-_FOOTER_BYTES, os.SEEK_END)
        self._index_end = min(int.from_bytes(file.read()), footer)
        self._contents = msgspec.msgpack.decode(self._read(self._index_end, footer), type=_Contents)
        self.generation = self._contents.generation

    def shelf(self) -> Shelf:
        index = msgspec.msgpack.decode(self._read(self._contents.edges[-1], self._index_end), type=NameIndex)
        generation = self.generation
        return Shelf(
            generation.id, generation.data_date, index, self._card_at, self._coverage, self._konami_id_at
        )

    def _konami_id_at(self, position: int) -> int | None:
        start, end = self._contents.edges[2 * position : 2 * position + 2]
        return msgspec.msgpack.decode(self._read(start, end), type=_KonamiIdRecord).card.konami_id

    def _card_at(self, position: int) -> KnownCard:
        start, middle, end = self._contents.edges[2 * position : 2 * position + 3]
        card = msgspec.msgpack.decode(self._read(start, middle), type=_Record).card
        if not self.generation.has_usable_readings or not (reading := self._read(middle, end)):
            return KnownCard(card, read(card))
        return KnownCard(card, msgspec.msgpack.decode(reading, type=Reading))

    def _coverage(self) -> Coverage:
        return unpack(self._contents.coverage, Coverage)

    def _read(self, start: int, end: int) -> memoryview:
        try:
            with self._reading:
                self._file.seek(start)
                stored = memoryview(self._file.read(end - start))
        except OSError as error:
            raise DamagedCopy from error
        part, checksum = stored[:-_CHECKSUM_BYTES], stored[-_CHECKSUM_BYTES:]
        if len(stored) != end - start or zlib.crc32(part, start) != int.from_bytes(checksum):
            raise DamagedCopy
        return part
