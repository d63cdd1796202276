"""`judgecall notes`: export and import."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.files import STANDARD_STREAM, has_content, is_gzipped, reading, replacing
from app.cli.support import fail, failing_on, open_catalog, open_database
from app.store.exchange.dates import DateOrder
from app.store.refusals import Refusal

if TYPE_CHECKING:
    from app.store.exchange.entries import Result

SHOWN_FAULTS = 20
SHOWN_ADDITIONS = 50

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
    from app.store.notes.records import all_histories, has_notes

    is_csv = as_format is Format.CSV if as_format else file.suffix.lower() == ".csv"
    if is_gzipped(file):
        fail(f"{file} looks like a backup, and would be overwritten. Name another file.")
    database = open_database(must_exist=has_content(file))
    with failing_on(Refusal), database.snapshot() as session, replacing(file) as output:
        if has_content(file) and not has_notes(session.connection()):
            fail(f"{database.name} has no notes, so {file} is left as it is. Check JUDGECALL_DATABASE_URL.")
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
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the changes, and make none.")] = False,
    as_new: Annotated[
        bool, typer.Option("--as-new", help="Add a row without an id even if it is like an earlier one.")
    ] = False,
) -> None:
    """Add the notes in a file, and update those whose id is known. One bad row, and nothing is imported."""
    from app.store.accounts.judges import tidy_name
    from app.store.exchange import jsonl, sheet
    from app.store.exchange.decoding import BadFile, decode
    from app.store.exchange.entries import merge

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
            database, catalog = open_database(), open_catalog()
            results = merge(database, catalog, entries, tidy_name(author), dry_run=dry_run, as_new=as_new)
        except BadFile as bad:
            more = len(bad.faults) - SHOWN_FAULTS
            lines = [*bad.faults[:SHOWN_FAULTS], *([f"... and {more} more."] if more > 0 else [])]
            fail("\n".join([f"Nothing was imported from {file}.", *lines]))
    _print_results(results)
    if dry_run:
        typer.echo("This was a dry run: nothing was changed.")


def _print_results(results: list["Result"]) -> None:
    """Every update is listed, since it takes the place of something."""
    from app.store.exchange.entries import Outcome

    counts: Counter[Outcome] = Counter()
    for result in results:
        counts[result.outcome] += 1
        is_added = result.outcome is Outcome.ADDED
        if result.outcome is Outcome.UPDATED or (is_added and counts[Outcome.ADDED] <= SHOWN_ADDITIONS):
            fields = f" ({', '.join(result.fields)})" if result.fields else ""
            title = "".join(filter(str.isprintable, result.title))
            typer.echo(f'{result.place}: {result.outcome} {result.note_id} "{title}"{fields}')
    if counts[Outcome.ADDED] > SHOWN_ADDITIONS:
        typer.echo(f"... and {counts[Outcome.ADDED] - SHOWN_ADDITIONS} more were added.")
    typer.echo(f"Notes: {', '.join(f'{counts[outcome]} {outcome}' for outcome in Outcome)}.")
