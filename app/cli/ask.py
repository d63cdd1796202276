"""`judgecall ask`: the one box, in the terminal."""

import shlex
import sys
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from app.cli.support import fail, load_settings, open_database
from app.contract.limits import MAX_QUERY_LENGTH
from app.engine.situation import RuleSet

if TYPE_CHECKING:
    from app.ask.reply import Answer

_COLOURS = {"yes": "green", "depends": "yellow", "no": "red"}


def ask(
    text: Annotated[list[str], typer.Argument(help="A card name or a question, or - for standard input.")],
    rules: Annotated[RuleSet, typer.Option(case_sensitive=False, help="Which game's rules.")] = RuleSet.TCG,
    pick: Annotated[
        list[str] | None, typer.Option(help="Take one of the choices that an answer offered.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as the API gives it.")] = False,
) -> None:
    """Answer a question such as "can i chain book of moon to honest"."""
    # Imported here, so that the other commands start without the engine.
    from app.ask.answer import answer
    from app.ask.reply import Kind, reply_json
    from app.store.catalog.catalog import Catalog
    from app.store.notes.corrections import Corrections

    question, database = _question(text), open_database()
    catalog = Catalog(database, load_settings())
    found = answer(
        question, catalog, rules=rules, picks=pick or (), corrections=Corrections(database).for_cards
    )
    if as_json:
        typer.echo(msgspec.json.format(msgspec.json.encode(reply_json(found))))
    elif found.kind is Kind.UNKNOWN:
        more = (
            ""
            if catalog.has_text
            else " Only the starter set is loaded; `judgecall cards import` adds the rest."
        )
        fail(found.headline.text + (f" See {found.link}" if found.link else more))
    else:
        _print(found, f" Card data imported on {catalog.data_date}." if catalog.data_date else "")


def _question(words: list[str]) -> str:
    typed = " ".join(words)
    if typed == "-":
        typed = sys.stdin.buffer.read(8 * MAX_QUERY_LENGTH).decode("utf-8-sig", errors="replace")
    if not typed.strip():
        fail('The question is empty. Give a card name or a question, such as "can i ash in damage step".')
    if len(typed.strip()) > MAX_QUERY_LENGTH:
        fail(f"The question is too long. Ask in at most {MAX_QUERY_LENGTH} characters.")
    return typed.strip()


def _print(found: "Answer", dated: str) -> None:
    """Everything goes in as `Text`, so a card's name is never read as markup."""
    from rich.console import Console
    from rich.text import Text

    console, headline = Console(highlight=False, soft_wrap=True), found.headline
    console.print(Text(headline.text, f"bold {_COLOURS.get(headline.verdict or '', '')}"))
    if headline.detail:
        console.print(Text(headline.detail))
    console.print(Text(f"\nUnderstood: {found.understood}"))
    reasons = [
        f"{each.text}{f' “{each.quote}”' if each.quote else ''} [{each.rule}]" for each in headline.reasons
    ]
    sections = {
        "Why": reasons,
        "Assumed": [*found.assumed, *(each.text for each in headline.assumes)],
        "Choices": [
            f"{label}: {' '.join(f'--pick {shlex.quote(one)}' for one in picks)}"
            for label, picks in found.choices
        ],
    }
    for title, lines in sections.items():
        if lines:
            console.print(Text(f"\n{title}", "bold"))
            console.print(Text("\n".join(f"  {line}" for line in dict.fromkeys(lines))))
    console.print(Text(f"\n{found.rules.upper()} rules.{dated} The Head Judge's call is final.", "dim"))
