"""Keeping a headline short enough to read aloud."""

import re
from collections.abc import Collection

from app.wording.language import current_language

MOST_WORDS = 30
_LETTERS_IN_A_JAPANESE_WORD = 3
# Where a statement can stop and still be true. What follows can stand as a sentence of its own.
_BREAK = re.compile(
    r"; (?=[^A-Z])|。|(?<=[가-힣])\. |, (?=(?:so|but|though|así que|pero|aunque|então|por isso|mas|embora) )"
)


def is_short(text: str) -> bool:
    if current_language() == "ja":
        return len(text) <= MOST_WORDS * _LETTERS_IN_A_JAPANESE_WORD
    return len(text.split()) <= MOST_WORDS


def split_to_fit(opening: str, statement: str, names: Collection[str]) -> tuple[str, str]:
    """As many of the statement's clauses as fit behind `opening`, and the rest."""
    if is_short(opening + statement):
        return statement, ""
    breaks = list(_BREAK.finditer(_with_names_blanked(statement, names)))
    fitting = [stop for stop in breaks if is_short(opening + statement[: stop.start()])] or breaks[:1]
    if not fitting:
        return statement, ""
    return statement[: fitting[-1].start()], statement[fitting[-1].end() :]


def _with_names_blanked(statement: str, names: Collection[str]) -> str:
    for name in sorted(names, key=len, reverse=True):
        statement = statement.replace(name, "X" * len(name))
    return statement
