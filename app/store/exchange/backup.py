"""Backups of accounts, links and notes: gzipped JSON Lines that either database can restore."""

import gzip
import hashlib
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import IO, Any

import msgspec
from sqlalchemy import Connection, delete, insert, select
from sqlmodel import SQLModel

from app.store.accounts.credentials import Kind
from app.store.accounts.tables import CredentialRow, JudgeRow
from app.store.database import Database
from app.store.exchange.decoding import BadFile
from app.store.exchange.jsonl import history_from
from app.store.notes import index, records
from app.store.notes.tables import NOTES
from app.store.refusals import Refusal
from app.store.rulings import RulingRow, StoredRuling

FORMAT = 1
_JUDGES, _CREDENTIALS, _RULINGS = (
    SQLModel.metadata.tables[name] for name in ("judges", "credentials", "rulings")
)


class NotEmpty(Refusal):
    """A restore would replace accounts, links or notes."""


def write_backup(database: Database, file: IO[bytes]) -> Counter[str]:
    """One moment's state, taken while the server keeps writing. The same data gives the same bytes."""
    counts: Counter[str] = Counter()
    checksum = hashlib.sha256()
    with database.snapshot() as session, gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        packed.write(_line("judgecall_backup", FORMAT))
        for kind, record in _records(session.connection()):
            line = _line(kind, record)
            packed.write(line)
            checksum.update(line)
            counts[kind] += 1
        packed.write(_line("sha256", checksum.hexdigest()))
    return counts


def restore_backup(database: Database, file: IO[bytes], *, replace: bool = False) -> Counter[str]:
    """All or nothing. Leaves the card catalog alone."""
    counts: Counter[str] = Counter()
    with database.writing(alone_in="notes") as session:
        connection = session.connection()
        if not database.is_sqlite:
            connection.exec_driver_sql("LOCK judges, credentials, rulings IN EXCLUSIVE MODE")
        if not replace and _holds_data(connection):
            raise NotEmpty("This database already has accounts, links or notes.")
        records.clear(connection)
        for table in (_CREDENTIALS, _JUDGES, _RULINGS):
            connection.execute(delete(table))
        for kind, found in groupby(_read(file), key=lambda pair: pair[0]):
            for batch in records.batches(record for _kind, record in found):
                _insert(connection, kind, batch)
                counts[kind] += len(batch)
        index.settle(connection)
    return counts


def check_backup(file: IO[bytes]) -> None:
    """Raises `BadFile` unless the whole file is as it was written."""
    for _record in _read(file):
        pass


def holds_data(database: Database) -> bool:
    with database.session() as session:
        return _holds_data(session.connection())


def _holds_data(connection: Connection) -> bool:
    return any(connection.execute(select(table).limit(1)).first() for table in (_JUDGES, _RULINGS, NOTES))


def _line(kind: str, record: object) -> bytes:
    return json.dumps({kind: msgspec.to_builtins(record)}, separators=(",", ":")).encode() + b"\n"


def _records(connection: Connection) -> Iterator[tuple[str, object]]:
    # Sorted here, because the two databases order text differently.
    for row in sorted(connection.execute(select(_JUDGES)).mappings(), key=lambda row: row["key"]):
        yield "judge", {str(name): value for name, value in row.items()}
    credentials = select(_CREDENTIALS).where(_CREDENTIALS.c.kind != Kind.SETUP.value)
    for row in sorted(connection.execute(credentials).mappings(), key=lambda row: row["id"]):
        yield "credential", {str(name): value for name, value in row.items()}
    for ids in records.batches(sorted(connection.scalars(select(_RULINGS.c.id)))):
        rows = connection.execute(select(_RULINGS).where(_RULINGS.c.id.in_(ids))).mappings()
        for row in sorted(rows, key=lambda row: row["id"]):
            yield "link", RulingRow(**row).stored()
    for history in records.all_histories(connection):
        yield "note", history


def _read(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    lines = iter(gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file)
    checksum = hashlib.sha256()
    try:
        _check_header(next(lines, b""))
        for line in lines:
            ((kind, record),) = json.loads(line).items()
            if kind == "sha256" and record == checksum.hexdigest():
                return
            if kind != "sha256":
                checksum.update(line.rstrip(b"\r\n") + b"\n")
                yield kind, record
    except (ValueError, AttributeError, EOFError, zlib.error, gzip.BadGzipFile):
        pass
    raise BadFile("This backup is cut short or damaged. Use another copy of it.")


def _check_header(line: bytes) -> None:
    if not line.startswith(b'{"judgecall_backup"'):
        raise BadFile("This is not a judgecall backup. For exported notes, use `judgecall notes import`.")
    if json.loads(line)["judgecall_backup"] != FORMAT:
        raise BadFile("This backup was written by a newer judgecall. Upgrade this one.")


def _insert(connection: Connection, kind: str, batch: list[Any]) -> None:
    try:
        match kind:
            case "judge":
                connection.execute(insert(_JUDGES), [JudgeRow.model_validate(r).model_dump() for r in batch])
            case "credential":
                rows = [CredentialRow.model_validate(r).model_dump() for r in batch]
                connection.execute(insert(_CREDENTIALS), rows)
            case "link":
                rows = [RulingRow.of(msgspec.convert(r, StoredRuling)).model_dump() for r in batch]
                connection.execute(insert(_RULINGS), rows)
            case "note":
                records.add(connection, [history_from(record) for record in batch])
            case _:
                raise ValueError("unknown record")
    except (ValueError, msgspec.ValidationError) as error:
        raise BadFile(f"This backup has a {kind} that cannot be read: {error}") from error
