"""`judgecall judge`: the ruling on a situation, in the terminal."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from app.cli.support import fail, failing_on, load_settings, open_database
from app.contract.limits import MAX_BODY_BYTES
from app.engine.situation import ImpossibleSituation


def judge(
    file: Annotated[str, typer.Argument(help="A situation as JSON, or - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the ruling as the API gives it.")] = False,
) -> None:
    """Judge a situation: what can be activated, how the chain resolves, how the battle ends."""
    # Imported here, so that the other commands start without the engine.
    from app.cli.ruling_text import print_ruling
    from app.contract.parse import parse_situation
    from app.contract.reply import worded
    from app.engine.judge import judge as rule_on
    from app.store.catalog.catalog import Catalog
    from app.store.notes.corrections import Corrections

    text, database = _read(file), open_database()
    catalog = Catalog(database, load_settings())
    with failing_on(ImpossibleSituation):
        situation = parse_situation(text, catalog)
        ruling = worded(rule_on(Corrections(database).apply(situation)), situation)
    if as_json:
        typer.echo(msgspec.json.format(msgspec.json.encode(ruling)))
    else:
        print_ruling(situation, ruling, catalog.data_date)


def _read(file: str) -> bytes:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            text = source.read(MAX_BODY_BYTES + 1)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}. Give a JSON file, or - for standard input.")
    if len(text) > MAX_BODY_BYTES:
        fail(f"{file} is over {MAX_BODY_BYTES // 1024} kB, which is too large for a situation.")
    return text
