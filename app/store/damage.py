"""An SQLite file that can no longer be read whole."""

import io
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
from sqlalchemy.exc import SQLAlchemyError

from app.store.database import BUSY_SECONDS, Database, StoreUnavailable
from app.store.exchange.backup import write_backup

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_damaged(database: Database) -> bool:
    if not database.is_sqlite or not database.file.is_file():
        return False
    try:
        with closing(sqlite3.connect(database.file, timeout=BUSY_SECONDS)) as connection:
            verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF in _DAMAGE
    except UnicodeDecodeError:
        return True
    return verdict != ("ok",) or _has_unreadable_rows(database)


def set_aside(database: Database, stamp: str) -> Path:
    """Renames the file with its log, which may hold the last changes."""
    database.close()
    kept = Path(f"{database.file}.damaged-{stamp}")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database.file}{suffix}")).exists():
            part.rename(f"{kept}{suffix}")
    return kept


def _has_unreadable_rows(database: Database) -> bool:
    """SQLite checks how its pages fit together, and not what is written on them."""
    try:
        database.migrate()
        write_backup(database, io.BytesIO())
    except StoreUnavailable as outage:
        return "decode" in str(outage.__cause__)
    except (ValueError, TypeError, LookupError, zlib.error, msgspec.MsgspecError, SQLAlchemyError):
        return True
    finally:
        database.close()
    return False
