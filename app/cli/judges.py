"""`judgecall judges`: the operator's way into accounts."""

from typing import Annotated

import typer

from app.cli.support import failing_on, load_settings, open_database
from app.settings import Settings
from app.store.database import Database, StoreUnavailable
from app.store.refusals import Refusal

commands = typer.Typer(help="Make judges, API tokens and sign-in links.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The judge's name.")]
Admin = Annotated[bool, typer.Option("--admin", help="Also make this judge an administrator.")]


@commands.command()
def token(name: Name, admin: Admin = False) -> None:
    """Make that judge if new, and print an API token as the last line."""
    from app.store.accounts.credentials import new_token
    from app.store.accounts.judges import ensure_judge

    with failing_on(Refusal):
        database = open_database()
        judge = ensure_judge(database, name, admin=admin)
        secret = new_token(database, judge, "judgecall judges token")
    typer.echo(f"A new API token for {judge.name}. It is not shown again.", err=True)
    typer.echo(secret)


@commands.command()
def link(name: Name, admin: Admin = False) -> None:
    """Make that judge if new, and print a one-time link at which they choose a password."""
    from app.store.accounts.invitations import JOIN_PATH, password_link
    from app.store.accounts.judges import ensure_judge

    with failing_on(Refusal):
        database = open_database()
        judge = ensure_judge(database, name, admin=admin)
        secret = password_link(database, judge.name, admin=None)
    typer.echo(f"{judge.name} can choose a password here, once, within 7 days:", err=True)
    typer.echo(f"{load_settings().base_url or 'http://127.0.0.1:8000'}{JOIN_PATH}{secret}")


def announce_setup(settings: Settings, address: str) -> None:
    """While no administrator can sign in, print the link that makes one."""
    from app.store.accounts.invitations import JOIN_PATH, setup_link

    database = Database(settings.database_url)
    try:
        database.migrate()
        if secret := setup_link(database):
            typer.echo(
                f"No administrator yet. This one-time set-up link makes one: {address}{JOIN_PATH}{secret}"
            )
    except StoreUnavailable as outage:
        typer.echo(f"{outage} Rulings work meanwhile; notes and links do not.", err=True)
    finally:
        database.close()
