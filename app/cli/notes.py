"""`judgecall notes`: export and import."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from app.cli.files import STANDARD_STREAM, reading, replacing
from app.cli.support import fail, failing_on, open_catalog, open_database
from app.store.exchange.dates import DateOrder
from app.store.refusals import Refusal

SHOWN_FAULTS = 20

commands = typer.Typer(help="Move judges' notes in and out.", no_args_is_help=True)


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"


@commands.command("export")
def export_notes(
    file: Annotated[Path, typer.Argument(help="Where to write; - is standard output.")] = STANDARD_STREAM,
    as_format: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, help="By default csv for a .csv file, else jsonl."),
    ] = None,
) -> None:
    """Write the notes as JSON Lines (everything, with history) or CSV (live notes, for a spreadsheet)."""
    from app.store.exchange import jsonl, sheet
    from app.store.notes.records import all_histories

    is_csv = as_format is Format.CSV if as_format else file.suffix.lower() == ".csv"
    with failing_on(Refusal), open_database().snapshot() as session, replacing(file) as output:
        for line in (sheet.write if is_csv else jsonl.write)(all_histories(session.connection())):
            output.write(line.encode())


@commands.command("import")
def import_notes(
    file: Annotated[Path, typer.Argument(help="JSON Lines or CSV; - is standard input.")],
    author: Annotated[str, typer.Option(help="The author of notes that name none.")] = "Import",
    dates: Annotated[
        DateOrder | None, typer.Option(case_sensitive=False, help="How to read a date such as 01/02/2025.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="The file's encoding, if it is misjudged.")] = None,
) -> None:
    """Add the notes in a file, and update those whose id is known. One bad row, and nothing is imported."""
    from app.store.accounts.judges import tidy_name
    from app.store.exchange import jsonl, sheet
    from app.store.exchange.decoding import BadFile, decode
    from app.store.exchange.entries import Outcome, merge

    with failing_on(Refusal), reading(file) as source:
        try:
            text, guessed = decode(source.read(), encoding)
            if guessed:
                typer.echo(f"Reading the file as {guessed}. If that is wrong, use --encoding.", err=True)
            if jsonl.recognises(text):
                entries = jsonl.read(text, dates)
            else:
                rows, ignored = sheet.read(text, dates)
                entries = iter(rows)
                if ignored:
                    typer.echo(f"These columns are not imported: {', '.join(ignored)}.", err=True)
            outcomes = merge(open_database(), open_catalog(), entries, tidy_name(author))
        except BadFile as bad:
            more = len(bad.faults) - SHOWN_FAULTS
            lines = [*bad.faults[:SHOWN_FAULTS], *([f"... and {more} more."] if more > 0 else [])]
            fail("\n".join([f"Nothing was imported from {file}.", *lines]))
    typer.echo(f"Notes: {', '.join(f'{outcomes[outcome]} {outcome}' for outcome in Outcome)}.")
