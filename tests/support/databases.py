"""Fixtures that run a test on SQLite, and on PostgreSQL when JUDGECALL_TEST_POSTGRES_URL names a server."""

import os
import secrets
from contextlib import contextmanager

import pytest
from sqlalchemy import create_engine, make_url

from app.store.database import Database

POSTGRES_URL = os.environ.get("JUDGECALL_TEST_POSTGRES_URL")
BACKENDS = ["sqlite", "postgresql"] if POSTGRES_URL else ["sqlite"]


@contextmanager
def postgres_admin():
    engine = create_engine(
        make_url(POSTGRES_URL).set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT"
    )
    with engine.connect() as connection:
        yield connection
    engine.dispose()


@contextmanager
def empty_database_url(backend, folder):
    """On PostgreSQL a schema of its own, which is far quicker to make than a database."""
    name = f"test_{secrets.token_hex(6)}"
    if backend == "sqlite":
        yield f"sqlite:///{folder / name}.db"
        return
    with postgres_admin() as admin:
        admin.exec_driver_sql(f"CREATE SCHEMA {name}")
        try:
            url = make_url(POSTGRES_URL).update_query_dict({"options": f"-csearch_path={name}"})
            yield url.render_as_string(hide_password=False)
        finally:
            admin.exec_driver_sql(f"DROP SCHEMA {name} CASCADE")


@contextmanager
def migrated_database(backend, folder):
    with empty_database_url(backend, folder) as url:
        database = Database(url)
        database.migrate()
        yield database
        database.close()


def url_of(database):
    return database.url.render_as_string(hide_password=False)


@pytest.fixture(params=BACKENDS)
def backend(request):
    return request.param


@pytest.fixture
def database(backend, tmp_path):
    with migrated_database(backend, tmp_path) as database:
        yield database
