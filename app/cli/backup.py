"""`judgecall backup` and `judgecall restore`."""

from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from app.cli.files import reading, replacing
from app.cli.support import fail, failing_on, open_database
from app.store.refusals import Refusal


def backup(file: Annotated[Path, typer.Argument(help="Where to write; - is standard output.")]) -> None:
    """Save the notes, accounts and links. The server can keep running."""
    from app.store.exchange.backup import write_backup

    with failing_on(Refusal):
        database = open_database()
        with replacing(file) as output:
            counts = write_backup(database, output)
    typer.echo(f"Saved {_summary(counts)}.", err=True)


def restore(
    file: Annotated[Path, typer.Argument(help="A backup; - is standard input.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace what the database holds, after saving a backup of it.")
    ] = False,
) -> None:
    """Put a backup's notes, accounts and links into this database, SQLite or PostgreSQL."""
    from app.store.exchange.backup import NotEmpty, check_backup, holds_data, restore_backup, write_backup

    with failing_on(Refusal), reading(file) as source:
        check_backup(source)
        source.seek(0)
        database = open_database()
        if replace and holds_data(database):
            kept = file.with_name(f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.jsonl.gz")
            with replacing(kept) as output:
                write_backup(database, output)
            typer.echo(f"What the database held is saved in {kept}.", err=True)
        try:
            counts = restore_backup(database, source, replace=replace)
        except NotEmpty as refusal:
            fail(f"{refusal} Add --replace to replace them; they are saved to a file first.")
    typer.echo(f"Restored {_summary(counts)}.")


def _summary(counts: Counter[str]) -> str:
    return ", ".join(
        f"{counts[kind]} {kind}{'s' * (counts[kind] != 1)}" for kind in ("note", "judge", "link")
    )
