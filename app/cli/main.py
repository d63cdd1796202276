"""The `judgecall` command."""

from importlib.metadata import version
from typing import Annotated

import typer

from app.cli import ask, backup, cards, discord, judge, judges, notes, serve
from app.store.database import StoreUnavailable

cli = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
cli.command()(serve.serve)
cli.command()(ask.ask)
cli.command()(judge.judge)
cli.add_typer(cards.commands, name="cards")
cli.add_typer(notes.commands, name="notes")
cli.add_typer(judges.commands, name="judges")
cli.add_typer(discord.commands, name="discord")
cli.command()(backup.backup)
cli.command()(backup.restore)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"judgecall {version('judgecall')}")
        raise typer.Exit


@cli.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Yu-Gi-Oh! rulings, read from the cards' own text."""


def main() -> None:
    try:
        cli()
    except StoreUnavailable as error:
        raise SystemExit(f"Error: {error}") from None
