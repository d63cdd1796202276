"""`judgecall discord`: setting up the slash commands."""

from importlib.metadata import version
from typing import Annotated

import typer

from app.cli.support import fail, load_settings

commands = typer.Typer(help="Set up the Discord commands.", no_args_is_help=True)

_API = "https://discord.com/api/v10"
_MENDS = {
    401: "Check JUDGECALL_DISCORD_TOKEN: it is the token on the application's Bot page.",
    403: "Check that JUDGECALL_DISCORD_TOKEN and JUDGECALL_DISCORD_APPLICATION_ID are of one application.",
    404: "Check JUDGECALL_DISCORD_APPLICATION_ID.",
    429: "Try again later.",
}


@commands.command()
def register(api: Annotated[str, typer.Option(help="The address of Discord's API.")] = _API) -> None:
    """Install /ruling and /card, for servers and for single users, in place of the application's commands."""
    import httpx2

    from app.web.discord.commands import commands as slash_commands

    settings = load_settings()
    application, token = settings.discord_application_id or "", settings.discord_token
    if not application.isdecimal():
        fail("Set JUDGECALL_DISCORD_APPLICATION_ID to the number on the application's General page.")
    if token is None or not (secret := token.get_secret_value().strip()).isascii() or len(secret.split()) > 1:
        fail(
            "Set JUDGECALL_DISCORD_TOKEN to the token on the application's Bot page, with nothing before it."
        )
    agent = f"DiscordBot ({settings.base_url or 'judgecall'}, {version('judgecall')})"
    try:
        reply = httpx2.put(
            f"{api.rstrip('/')}/applications/{application}/commands",
            json=slash_commands(),
            headers={b"Authorization": f"Bot {secret}".encode(), b"User-Agent": agent.encode()},
            timeout=30,
        )
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        fail(f"Cannot reach Discord ({error}). Check the network.")
    if not reply.is_success:
        fail(f"Discord answered {reply.status_code}. {_MENDS.get(reply.status_code, reply.text[:500])}")
    typer.echo("Installed /ruling and /card. Add them to a server or to your own account here:")
    typer.echo(f"https://discord.com/oauth2/authorize?client_id={application}")
