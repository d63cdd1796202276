import importlib
import pkgutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlmodel import SQLModel

import app.store
from app.store.database import BadDatabaseUrl, Database, StoreUnavailable, head_revision
from tests.support.databases import empty_database_url, url_of


def test_migrations_from_empty_match_the_models(database):
    for module in pkgutil.walk_packages(app.store.__path__, "app.store."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    # The full-text index differs by database and has no model; the search tests exercise it.
    options = {"include_name": lambda name, *_: not (name or "").startswith("note_search")}
    with database.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts=options)
        assert context.get_current_revision() == head_revision()
        assert compare_metadata(context, SQLModel.metadata) == []


def test_workers_that_start_together_migrate_once(backend, tmp_path):
    with empty_database_url(backend, tmp_path) as url, ThreadPoolExecutor(4) as pool:
        workers = [Database(url) for _ in range(4)]
        list(pool.map(Database.migrate, workers))
        with workers[0].engine.connect() as connection:
            assert connection.scalars(text("SELECT * FROM alembic_version")).all() == [head_revision()]
        for worker in workers:
            worker.close()


def test_a_database_from_a_newer_version_is_left_alone(database):
    with database.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreUnavailable, match="newer judgecall"):
        database.migrate()


def test_a_lock_excludes_others_until_it_is_left(database):
    other = Database(url_of(database))
    with database.lock("job") as first, other.lock("job", wait=False) as second:
        assert (first, second) == (True, False)
    with other.lock("job", wait=False) as third:
        assert third
    other.close()


def test_a_failed_transaction_leaves_nothing(database):
    with pytest.raises(KeyError), database.writing() as session:
        session.connection().execute(text("INSERT INTO attempts VALUES ('a', 1, 1)"))
        raise KeyError
    with database.session() as session:
        assert session.connection().scalar(text("SELECT count(*) FROM attempts")) == 0


def test_a_snapshot_does_not_see_later_writes(database):
    count = text("SELECT count(*) FROM attempts")
    with database.snapshot() as reader:
        assert reader.connection().scalar(count) == 0
        with database.writing() as writer:
            writer.connection().execute(text("INSERT INTO attempts VALUES ('a', 1, 1)"))
        assert reader.connection().scalar(count) == 0


def test_sqlite_syncs_every_commit_and_keeps_its_file_private(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/new/folder/a.db")
    with database.engine.connect() as connection:
        assert [connection.scalar(text(f"PRAGMA {p}")) for p in ("journal_mode", "synchronous")] == ["wal", 2]
    assert (tmp_path / "new/folder/a.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2", "postgresql+psycopg"])
def test_every_spelling_of_postgresql_uses_psycopg(scheme):
    pytest.importorskip("psycopg")
    assert Database(f"{scheme}://user:secret@db/name").url.drivername == "postgresql+psycopg"


@pytest.mark.parametrize(
    "url", ["notes.db", "mysql://user:secret@db/name", "postgres://user:secret@db:port/x"]
)
def test_a_bad_url_says_how_to_write_one(url):
    with pytest.raises(BadDatabaseUrl, match="sqlite:///") as caught:
        Database(url)
    assert "secret" not in str(caught.value)


def test_an_unreachable_server_is_reported_without_its_address():
    pytest.importorskip("psycopg")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(StoreUnavailable, match="cannot be reached") as caught:
            Database(f"postgres://user:secret@127.0.0.1:{closed.getsockname()[1]}/x").migrate()
    assert "127.0.0.1" not in str(caught.value)


def test_a_damaged_file_is_named_as_such(tmp_path):
    (tmp_path / "a.db").write_bytes(b"not a database, though long enough to have a header" * 10)
    with pytest.raises(StoreUnavailable, match="damaged"):
        Database(f"sqlite:///{tmp_path}/a.db").migrate()


def test_a_database_that_appears_later_is_migrated_on_first_use(tmp_path, monkeypatch):
    monkeypatch.setattr("app.store.database.RETRY_SECONDS", 0)
    (tmp_path / "mount").write_text("a file where the folder should be")
    database = Database(f"sqlite:///{tmp_path}/mount/a.db")
    with pytest.raises(StoreUnavailable):
        database.migrate()
    (tmp_path / "mount").unlink()
    with database.session() as session:
        assert session.connection().scalar(text("SELECT count(*) FROM notes")) == 0
