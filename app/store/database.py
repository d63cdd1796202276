"""The connection to SQLite or PostgreSQL: transactions, locks, migrations and outages."""

import logging
import sqlite3
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import filelock
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, inspect, make_url, text
from sqlalchemy.engine import ExceptionContext
from sqlmodel import Session

from app.resources import MIGRATIONS

log = logging.getLogger(__name__)

BUSY_SECONDS = 20
CONNECT_SECONDS = 3
# For each statement on PostgreSQL. It outlasts the wait for a lock, which has the clearer message.
ANSWER_SECONDS = BUSY_SECONDS + 5
# After a failed connection, callers are refused at once for this long, so that they do not all queue.
RETRY_SECONDS = 1.0
_READ_ONLY_TRANSACTION = "25006"
_NO_RIGHTS = ("42501", "3F000")  # no privilege; no schema that the role may use
# Before this, a commit made while another connection starts a checkpoint can be lost. See
# https://sqlite.org/wal.html#walresetbug
_WAL_RESET_FIXED_IN = (3, 51, 3)


class StoreUnavailable(Exception):
    """The database cannot be used now. The message is safe to show to anyone."""


class BadDatabaseUrl(ValueError):
    """The database URL cannot work as written."""


def head_revision() -> str:
    """Read from the file names (`0002_notes.py`), because importing Alembic would slow every start."""
    return max(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9][0-9][0-9][0-9]*.py"))


class Database:
    """One database. Every failure to reach or write it is raised as `StoreUnavailable`."""

    def __init__(self, url: str) -> None:
        self.url = _parse_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite and self.url.database in (None, "", ":memory:"):
            # Each connection to ":memory:" would see a database of its own.
            self._scratch = tempfile.TemporaryDirectory(prefix="judgecall-")
            self.url = self.url.set(database=f"{self._scratch.name}/judgecall.db")
        self.engine = _sqlite_engine(self.url) if self.is_sqlite else _postgres_engine(self.url)
        self._retry_at = 0.0
        self._migration_owed = False
        event.listen(self.engine, "do_connect", self._connect)
        event.listen(self.engine, "handle_error", _explain_failure)

    @contextmanager
    def session(self) -> Iterator[Session]:
        """A session that commits only when told to. For writing, prefer `writing`."""
        if self._migration_owed:
            self.migrate()
        try:
            with Session(self.engine, expire_on_commit=False) as session:
                yield session
        except exc.TimeoutError as error:
            raise StoreUnavailable(_BUSY) from error

    @contextmanager
    def writing(self, *, alone_in: str | None = None) -> Iterator[Session]:
        """One transaction, on disk when the block ends and undone if it raises.

        Transactions with the same `alone_in` run one at a time, as all of them do on SQLite.
        """
        with self.session() as session, self._turn_to_write():
            if self.is_sqlite:
                # SQLite waits for other writers only if the transaction asks before its first read.
                session.connection().exec_driver_sql("BEGIN IMMEDIATE")
            elif alone_in:
                session.connection().execute(text(f"SET LOCAL lock_timeout = '{BUSY_SECONDS}s'"))
                session.connection().execute(text(f"SELECT pg_advisory_xact_lock({_lock_key(alone_in)})"))
            yield session
            session.commit()

    @contextmanager
    def snapshot(self) -> Iterator[Session]:
        """A session whose reads all see one moment, without holding up writers."""
        with self.session() as session:
            if self.is_sqlite:
                session.connection().exec_driver_sql("BEGIN")
            else:
                session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
            yield session

    @contextmanager
    def lock(self, name: str, *, wait: bool = True) -> Iterator[bool]:
        """Exclude every other process on this database. Yields False if `wait` is off and it is taken.

        The lock ends with its process, so a crash leaves nothing to clean up.
        """
        patience = -1 if wait else 0
        with self._file_lock(name, patience) if self.is_sqlite else self._advisory_lock(name, wait) as held:
            yield held

    def migrate(self) -> None:
        """Bring the tables up to date. If the database is away, the next session tries again."""
        self._migration_owed = True
        if not self._is_at_head():
            with self.lock("migrate"):
                if not self._is_at_head():
                    self._upgrade()
        self._migration_owed = False

    def check(self) -> None:
        """Raises StoreUnavailable unless the tables can be read now."""
        with self.session() as session:
            session.connection().execute(text("SELECT 1 FROM notes LIMIT 1"))

    def close(self) -> None:
        self.engine.dispose()

    def _is_at_head(self) -> bool:
        with self.engine.connect() as connection:
            if not inspect(connection).has_table("alembic_version"):
                return False
            revision = connection.scalar(text("SELECT version_num FROM alembic_version")) or ""
        if revision > head_revision():
            raise StoreUnavailable("The database was written by a newer judgecall. Upgrade this one.")
        return revision == head_revision()

    def _upgrade(self) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with self._turn_to_write(), self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")  # Makes the schema changes all or nothing.
            else:
                _be_patient(connection.connection.dbapi_connection, float("inf"))
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

    def _connect(self, dialect: Any, _record: Any, args: Any, options: Any) -> Any:
        if time.monotonic() < self._retry_at:
            raise StoreUnavailable(_UNREACHABLE)
        if self._retry_at:  # During an outage only this one caller waits to see whether it is over.
            self._retry_at = time.monotonic() + CONNECT_SECONDS
        try:
            if self.is_sqlite:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                if not self.file.exists():
                    self.file.touch(mode=0o600)  # It holds password hashes.
            connection = (dialect.connect if self.is_sqlite else _connect_postgres)(*args, **options)
        except (OSError, dialect.loaded_dbapi.OperationalError) as error:
            self._retry_at = time.monotonic() + RETRY_SECONDS
            log.warning("Cannot open %s: %s", self.url.render_as_string(), error)
            raise StoreUnavailable(_describe(error)) from error
        self._retry_at = 0.0
        return connection

    @property
    def file(self) -> Path:
        """For SQLite."""
        return Path(self.url.database or "")

    @property
    def name(self) -> str:
        """For the operator. It holds no password."""
        return str(self.file) if self.is_sqlite else self.url.set(query={}).render_as_string()

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """SQLite checkpoints at the end of a commit, after its own lock is gone. This one lasts longer."""
        if not self.is_sqlite or sqlite3.sqlite_version_info >= _WAL_RESET_FIXED_IN:
            yield
            return
        with self._file_lock("write", BUSY_SECONDS) as is_ours:
            if not is_ours:
                raise StoreUnavailable(_BUSY)
            yield

    @contextmanager
    def _file_lock(self, name: str, seconds: float) -> Iterator[bool]:
        """A negative time waits for good."""
        lock = filelock.FileLock(f"{self.file}.{name}.lock")
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with suppress(filelock.Timeout):
                lock.acquire(timeout=seconds, poll_interval=0.005)
        except OSError as error:
            raise StoreUnavailable(_describe(error)) from error
        try:
            yield lock.is_locked
        finally:
            lock.release()

    @contextmanager
    def _advisory_lock(self, name: str, wait: bool) -> Iterator[bool]:
        with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            try:
                yield _take_advisory_lock(connection, _lock_key(name), wait)
            finally:
                with suppress(StoreUnavailable):  # A lost connection has lost its lock too.
                    connection.execute(text("SELECT pg_advisory_unlock_all()"))


def _lock_key(name: str) -> int:
    return zlib.crc32(f"judgecall.{name}".encode())


def _take_advisory_lock(connection: Connection, key: int, wait: bool) -> bool:
    """It asks again and again, because one long wait would look like a server that hangs."""
    while not connection.scalar(text("SELECT pg_try_advisory_lock(:key)"), {"key": key}):
        if not wait:
            return False
        time.sleep(0.05)
    return True


def _parse_url(url: str) -> URL:
    mend = "Write it as sqlite:///path/to/file.db or postgresql://user:password@host/name."
    try:
        parsed = make_url(url.strip())
    except (exc.ArgumentError, ValueError):
        raise BadDatabaseUrl(f"The database URL cannot be read. {mend}") from None
    backend = parsed.drivername.partition("+")[0].lower()
    if backend in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg")
    if backend == "sqlite":
        return parsed.set(
            drivername="sqlite", database=str(Path(parsed.database).expanduser()) if parsed.database else None
        )
    raise BadDatabaseUrl(f"judgecall stores its data in SQLite or PostgreSQL, not in {backend}. {mend}")


def _sqlite_engine(url: URL) -> Engine:
    engine = create_engine(
        url, connect_args={"timeout": BUSY_SECONDS}, pool_size=5, max_overflow=-1, hide_parameters=True
    )
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # Switching to WAL ignores the busy timeout, and several workers may open a new file at once.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA synchronous = FULL")  # An acknowledged write survives a power cut.
    connection.execute("PRAGMA secure_delete = ON")  # What an administrator erases is overwritten.
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA journal_size_limit = 16777216")


def _postgres_engine(url: URL) -> Engine:
    defaults = {"connect_timeout": CONNECT_SECONDS, "tcp_user_timeout": 10_000, "client_encoding": "utf8"}
    options = {name: value for name, value in defaults.items() if name not in url.query}
    try:
        engine = create_engine(
            url,
            # Prepared statements break behind PgBouncer, and hide a search's words from the planner.
            connect_args={**options, "prepare_threshold": None},
            pool_pre_ping=True,
            pool_timeout=BUSY_SECONDS,
            hide_parameters=True,
        )
    except ImportError:
        raise BadDatabaseUrl("PostgreSQL needs its driver: pip install 'judgecall[postgres]'.") from None
    # Between the two comes the ping, which is how a hang is first noticed, and so is given little time.
    event.listen(engine, "checkin", lambda connection, _: _be_patient(connection, CONNECT_SECONDS))
    event.listen(engine, "checkout", lambda connection, *_: _be_patient(connection, ANSWER_SECONDS))
    return engine


def _connect_postgres(*arguments: Any, **options: Any) -> Any:
    from app.store.deadlines import ImpatientConnection  # The driver is an extra.

    connection = ImpatientConnection.connect(*arguments, **options)
    connection.patience = CONNECT_SECONDS
    return connection


def _be_patient(connection: Any, seconds: float) -> None:
    if connection is not None:
        connection.patience = seconds


_UNREACHABLE = "The database cannot be reached. Try again in a moment."
_BUSY = "The database is too busy. Try again in a moment."
_NOT_ALLOWED = (
    "The database's role may not create or use its tables. "
    "Make it the owner: ALTER DATABASE name OWNER TO role."
)
_CAUSES = {
    "The database's disk is full. Free some space and try again.": ("disk is full", "no space left"),
    "The database's disk is full or failing. Free some space and try again.": ("disk i/o error",),
    _BUSY: ("is locked", "deadlock", "lock timeout"),
    "The database cannot be written. Check its permissions.": ("readonly", "read-only", "permission denied"),
    "The database file is damaged. Restore a backup.": ("malformed", "not a database"),
}


def _describe(error: BaseException) -> str:
    """The driver's own words may name hosts, users and paths, so they go to the log only."""
    detail = str(error).lower()
    return next((cause for cause, signs in _CAUSES.items() if any(s in detail for s in signs)), _UNREACHABLE)


def _explain_failure(context: ExceptionContext) -> None:
    error, wrapped = context.original_exception, context.sqlalchemy_exception
    if getattr(error, "sqlstate", None) in _NO_RIGHTS:
        raise StoreUnavailable(_NOT_ALLOWED) from error
    is_outage = (
        isinstance(wrapped, exc.OperationalError | exc.InterfaceError)
        or type(error) is sqlite3.DatabaseError
        or getattr(error, "sqlstate", None) == _READ_ONLY_TRANSACTION
    )
    if is_outage and not context.is_pre_ping:
        log.warning("Database failure: %s", error)
        raise StoreUnavailable(_describe(error)) from error
