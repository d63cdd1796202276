"""What every command needs: settings, the database, the catalog, and a way to refuse."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import typer
from pydantic import ValidationError

from app.settings import Settings
from app.store.catalog.catalog import Catalog
from app.store.database import BadDatabaseUrl, Database, StoreUnavailable


def fail(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(1)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        fail(f"JUDGECALL_{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}.")


def configured_database() -> Database:
    """Not yet connected to."""
    try:
        return Database(load_settings().database_url)
    except BadDatabaseUrl as error:
        fail(f"JUDGECALL_DATABASE_URL: {error}")


def open_database(*, must_exist: bool = False) -> Database:
    """Migrated, unless it is away: then its first use tries again, and raises StoreUnavailable."""
    database = configured_database()
    if must_exist and database.is_sqlite and not database.file.is_file():
        fail(f"There is no database at {database.name}. Check JUDGECALL_DATABASE_URL.")
    with suppress(StoreUnavailable):
        database.migrate()
    return database


def open_catalog() -> Catalog:
    return Catalog(open_database(), load_settings())


@contextmanager
def failing_on(*errors: type[Exception], then: str = "") -> Iterator[None]:
    """Turn errors whose message is written for people into a refusal, without a traceback."""
    try:
        yield
    except errors as error:
        fail(f"{error} {then}".strip())
