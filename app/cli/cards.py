"""`judgecall cards`: importing and updating the catalog, and seeing how much of it is understood."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from app.cli.support import fail, failing_on, load_settings, open_catalog, open_database
from app.effects.effect import Part
from app.reader.coverage import Coverage
from app.settings import CURRENT_CARDS_URL, STARTER
from app.store.catalog.background import IMPORT_LOCK
from app.store.catalog.catalog import Catalog
from app.store.catalog.starter import STARTER_FILE, starter_keys, write_starter
from app.store.database import StoreUnavailable

if TYPE_CHECKING:
    from app.cards.formats.card_file import Progress
    from app.store.catalog.importing import Change, ImportReport

commands = typer.Typer(no_args_is_help=True, help="Import, update and inspect the card catalog.")

_SOURCE_HELP = "YAML Yugi's JSON, YGOPRODeck's JSON or a .cdb; plain or gzipped."
_LISTED = 40

Merge = Annotated[bool, typer.Option("--merge", help="Add the file's cards, and remove none.")]
Replace = Annotated[bool, typer.Option("--replace", help="Keep only the file's cards, however few.")]


@commands.command("import")
def import_(
    source: Annotated[str, typer.Argument(metavar="FILE_OR_URL", help=_SOURCE_HELP)],
    merge: Merge = False,
    replace: Replace = False,
) -> None:
    """Replace the catalog, or add to it. If anything fails, the old one stays."""
    report = _import(source, merge, replace)
    if report.removed:
        _print_list("Removed", report.removed, _LISTED)
    _print_summary(report)


@commands.command()
def update(
    source: Annotated[
        str | None, typer.Argument(metavar="[FILE_OR_URL]", help="By default JUDGECALL_CARDS.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="List every card, however many.")] = False,
    merge: Merge = False,
    replace: Replace = False,
) -> None:
    """Fetch the current cards, and report what is new, what changed and what could not be read."""
    configured = load_settings().cards
    report = _import(source or (CURRENT_CARDS_URL if configured == STARTER else configured), merge, replace)
    limit = None if everything else _LISTED
    unread = [change for change in (*report.new, *report.changed) if change.unread]
    _print_list("New", [change.name for change in report.new], limit)
    _print_list("Changed", [f"{change.name}: {', '.join(change.fields)}" for change in report.changed], limit)
    _print_list("Removed", report.removed, limit)
    _print_list("New or changed, and not fully read", [_unread_line(change) for change in unread], limit)
    _print_summary(report)


@commands.command()
def coverage(
    top: Annotated[int, typer.Option(min=0, help="How many unread phrases to list.")] = 25,
    part: Annotated[Part | None, typer.Option(help="List only this part's phrases.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print everything as JSON.")] = False,
    rules: Annotated[
        bool, typer.Option("--rules", help="List the rules that fire on one card or none, and ambiguities.")
    ] = False,
) -> None:
    """Report how much card text is understood, and the commonest phrases that are not."""
    if rules:
        _print_rule_usage(as_json)
        return
    from app.store.catalog.importing import coverage_today

    catalog = open_catalog()
    with _progress_bar() as progress:
        found = coverage_today(open_database(), progress) or catalog.coverage
    if as_json:
        typer.echo(msgspec.json.format(msgspec.json.encode(found).decode()))
        return
    if not catalog.has_text:
        typer.echo("This is the starter set. For every card, run `judgecall cards update` first.")
    _print_coverage(found)
    if phrases := [phrase for phrase in found.phrases if part in (None, phrase.part)][:top]:
        typer.echo("\nUnread phrases, commonest first:")
    for phrase in phrases:
        typer.echo(f"{phrase.count:6}  {phrase.part:<10}  {phrase.wording}  [{phrase.examples[0]}]")


@commands.command()
def starter(
    output: Annotated[Path, typer.Option(help="By default the file that ships.", show_default=False)] = (
        STARTER_FILE
    ),
) -> None:
    """Regenerate the starter set from the catalog, with today's reader. For maintainers."""
    catalog = open_catalog()
    if not catalog.has_text:
        fail("The starter set is made from the catalog. Run `judgecall cards update` first.")
    found = {key: catalog.find(key) for key in starter_keys()}
    if missing := [key for key, known in found.items() if known is None]:
        fail(f"The catalog lacks {len(missing)} starter cards, such as {missing[0]}. Import a full one.")
    with failing_on(OSError):
        write_starter((known.card for known in found.values() if known), catalog.data_date, output)
    typer.echo(f"Wrote {len(found)} cards to {output}.")


def _import(source: str, merge: bool, replace: bool) -> "ImportReport":
    # Imported here, because no other command should wait for an HTTP client to load.
    from app.cards.formats.card_file import BadCardFile
    from app.store.catalog.importing import Mode, import_cards

    if merge and replace:
        fail("Give --merge or --replace, not both.")
    mode = Mode.MERGE if merge else Mode.REPLACE if replace else Mode.UPDATE
    database = open_database()
    with failing_on(BadCardFile, StoreUnavailable, then="The catalog is unchanged."):
        with database.lock(IMPORT_LOCK, wait=False) as is_free:
            if not is_free:
                typer.echo("Waiting for another import to finish.", err=True)
        with database.lock(IMPORT_LOCK), _progress_bar() as progress:
            report = import_cards(database, source, progress, mode)
    with suppress(StoreUnavailable):
        # This writes the workers' local copy, so that the next start need not.
        Catalog(database, load_settings()).refresh()
    return report


@contextmanager
def _progress_bar() -> Iterator["Progress"]:
    from rich.console import Console
    from rich.progress import Progress, TaskID

    tasks: dict[str, TaskID] = {}
    console = Console(stderr=True)
    with Progress(console=console, disable=not console.is_terminal) as bar:

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                tasks[stage] = bar.add_task(stage)
                if not console.is_terminal:
                    console.print(f"{stage}...")
            bar.update(tasks[stage], completed=done, total=total)

        yield show


def _print_summary(report: "ImportReport") -> None:
    duplicates = report.records - report.cards
    merged = f" ({report.records:,} records, of which {duplicates} are duplicates)" if duplicates else ""
    typer.echo(f"Imported {report.cards:,} cards{merged}.")
    if report.coverage.cards != report.cards:
        typer.echo(f"The catalog now has {report.coverage.cards:,}.")
    if len(report.new) == report.coverage.cards < len(starter_keys()):
        typer.echo(
            "These are now the only cards, and the starter set is no longer used. "
            "For the rest, run `judgecall cards update --merge`.",
            err=True,
        )


def _print_rule_usage(as_json: bool) -> None:
    from app.reader.rule_usage import rule_usage
    from app.store.catalog.generations import stored_records

    cards = [record.card for record in stored_records(open_database())]
    if not cards:
        fail("The starter set has no card text. Run `judgecall cards update` first.")
    usage = rule_usage(cards)
    if as_json:
        typer.echo(msgspec.json.format(msgspec.json.encode(usage).decode()))
        return
    rare = [f"{each.rule}  [{each.card or 'none'}]" for each in usage.rare]
    _print_list(f"Of {usage.rules:,} rules, those that fire on one card or none", rare, None)
    _print_list("Read in two ways", [f"{each.card}: {each.words}" for each in usage.ambiguous], None)


def _print_coverage(found: Coverage) -> None:
    rows = [
        ("Activation understood", found.activation_share, found.activated_effects, "activated effects"),
        ("Resolution understood too", found.resolution_share, found.activated_effects, "activated effects"),
        ("Other effects understood", found.other_share, found.other_effects, "effects"),
        ("Every clause understood", found.card_share, found.cards, "cards"),
    ]
    for label, share, total, unit in rows:
        typer.echo(f"{label:<27}{share:7.1%} of {total:,} {unit}")


def _print_list(title: str, lines: Sequence[str], limit: int | None) -> None:
    typer.echo(f"{title}: {len(lines):,}")
    for line in lines[:limit]:
        typer.echo(f"  {line}")
    if limit is not None and len(lines) > limit:
        typer.echo(f"  and {len(lines) - limit:,} more")


def _unread_line(change: "Change") -> str:
    return f"{change.name}: " + " | ".join(" ".join(clause.split()) for clause in change.unread)
