"""`judgecall backup` and `judgecall restore`."""

from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from app.cli.files import has_content, reading, replacing
from app.cli.support import configured_database, fail, failing_on, open_database
from app.store.database import Database
from app.store.refusals import Refusal


def backup(file: Annotated[Path, typer.Argument(help="Where to write; - is standard output.")]) -> None:
    """Save the notes, accounts and links. The server can keep running."""
    from app.store.exchange.backup import holds_data, write_backup

    with failing_on(Refusal):
        database = open_database(must_exist=True)
        with replacing(file) as output:
            if has_content(file) and not holds_data(database):
                fail(f"{database.name} is empty, so {file} is left as it is. Check JUDGECALL_DATABASE_URL.")
            counts = write_backup(database, output)
    typer.echo(f"Saved {_summary(counts)}.", err=True)


def restore(
    file: Annotated[Path, typer.Argument(help="A backup; - is standard input.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace what the database holds, after saving a backup of it.")
    ] = False,
) -> None:
    """Put a backup's notes, accounts and links into this database, SQLite or PostgreSQL."""
    from app.store.exchange.backup import NotEmpty, check_backup, restore_backup

    with failing_on(Refusal), reading(file) as source:
        check_backup(source)
        source.seek(0)
        _clear_damage(configured_database(), replace)
        database = open_database()
        if replace:
            _keep_present_data(database, file)
        try:
            counts = restore_backup(database, source, replace=replace)
        except NotEmpty as refusal:
            fail(f"{refusal} Add --replace to replace them; they are saved to a file first.")
    typer.echo(f"Restored {_summary(counts)}.")


def _clear_damage(database: Database, replace: bool) -> None:
    """A damaged database cannot be backed up or emptied, so it makes way for a new one."""
    from app.store.damage import is_damaged, set_aside

    if not is_damaged(database):
        return
    if not replace:
        fail(f"{database.name} is damaged. Add --replace to set it aside and restore into a new file.")
    with failing_on(OSError, then="Stop the server, and try again."):
        kept = set_aside(database, _now())
    typer.echo(f"The database is damaged, and is kept as {kept}. Restart the server afterwards.", err=True)


def _keep_present_data(database: Database, beside: Path) -> None:
    from app.store.exchange.backup import holds_data, write_backup

    if holds_data(database):
        kept = beside.with_name(f"before-restore-{_now()}.jsonl.gz")
        with replacing(kept) as output:
            write_backup(database, output)
        typer.echo(f"What the database held is saved in {kept}.", err=True)


def _now() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"


def _summary(counts: Counter[str]) -> str:
    return ", ".join(
        f"{counts[kind]} {kind}{'s' * (counts[kind] != 1)}" for kind in ("note", "judge", "link")
    )
