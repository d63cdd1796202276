"""Questions that name no card and that the rule book answers as they stand."""

from functools import cache
from typing import NamedTuple

from app.ask.grammar.lexicon import Term, lines_of
from app.ask.story import Basic

_NEUTRAL = frozenset({"aux", "can", "prep", "stop", "legal", "true", "there", "want", "its", "poss", "must"})
_NEUTRAL_WORDS = frozenset({"a", "the", "still", "inverted", "tcg", "ocg", "player", "whether", "now", "or"})
_BY_THEIR_SORT = frozenset({"replay", "turn", "not", "say"})
_NUMBERS = {"ordinal": {"1": "first"}, "num": {"2": "two", "1": "a"}, "link": {"1": "first"}}


class _Entry(NamedTuple):
    basic: Basic
    needed: list[set[str]]
    allowed: set[str]


@cache
def _entries() -> list[_Entry]:
    entries = []
    for line in lines_of("basics"):
        rule, answer, needed, optional = (each.strip() for each in line.split("|"))
        groups = [set(each.split("/")) for each in needed.split()]
        basic = Basic(rule, {"yes": True, "no": False}.get(answer))
        entries.append(_Entry(basic, groups, set(optional.split()).union(*groups)))
    return entries


def _word_for(term: Term) -> str:
    if term.sort in _NUMBERS:
        return _NUMBERS[term.sort].get(term.value, "number")
    if term.sort in ("unknown", "chatter", "card"):
        return "?"
    return term.sort if term.sort in _BY_THEIR_SORT else "some" if term.is_("noun", "card") else term.value


def basic_in(terms: list[Term]) -> tuple[Basic, bool] | None:
    """The rule, and whether the question is put in reverse."""
    said = {_word_for(term) for term in terms if term.sort not in _NEUTRAL} - _NEUTRAL_WORDS
    extras = {term.sort for term in terms} | {term.value for term in terms if term.sort == "prep"}
    is_reversed = sum(term.is_("legal", "no") or term.is_("true", "no") for term in terms) % 2 == 1
    for entry in _entries():
        if said <= entry.allowed and all(group & (said | extras & {"can", "with"}) for group in entry.needed):
            return entry.basic, is_reversed
    return None
