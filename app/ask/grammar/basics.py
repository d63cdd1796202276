"""Questions that name no card and that the rule book answers as they stand."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from app.ask.grammar.lexicon import Term, lines_of
from app.ask.story import Basic

_SILENT = frozenset({"aux", "stop", "legal", "true", "there", "want", "its", "poss", "say", "me", "bare"})
_ONLY_IF_NEEDED = frozenset({"can", "prep"})
_BY_THEIR_SORT = frozenset({"replay", "turn", "not", "must", "can"})
_NUMBERS = {"ordinal": {"1": "first", "2": "second", "3": "third", "4": "fourth"}, "link": {"1": "first"}}
_OF_A_REMARK = frozenset(
    {
        "chatter",
        "foreign",
        "who",
        "whose",
        "player",
        "aux",
        "det",
        "prep",
        "join",
        "num",
        "it",
        "state",
        "when",
    }
)


class _Entry(NamedTuple):
    basic: Basic
    needed: list[list[set[str]]]  # each a row of choices, to be said in that order
    allowed: tuple[str, ...]  # as sets, these would take megabytes


@cache
def _entries() -> list[_Entry]:
    entries, groups = [], dict[str, list[str]]()

    def spelled(words: str, between: str | None) -> set[str]:
        return {each for word in words.split(between) for each in groups.get(word, [word])}

    for line in lines_of("basics"):
        if line.startswith("@"):
            name, *words = line.split()
            groups[name] = words
            continue
        rule, answer, needed, optional = (each.strip() for each in line.split("|"))
        rows = [[spelled(each, "/") for each in row.split("<")] for row in needed.split()]
        allowed = spelled(f"@anywhere {optional}", None).union(*(choice for row in rows for choice in row))
        allowed -= {each[1:] for each in optional.split() if each.startswith("-")}
        entries.append(_Entry(Basic(rule, {"yes": True, "no": False}.get(answer)), rows, tuple(allowed)))
    return entries


def _word_for(term: Term) -> str:
    if term.sort in _NUMBERS:
        return _NUMBERS[term.sort].get(term.value, "?")
    if term.sort == "num":
        return f"#{term.value}"
    if term.sort == "card":
        return "?"
    if term.is_("quality", "copies") and term.word.endswith(("limited", "banned")):
        return term.word.replace(" ", "_")
    if term.is_("position", "attack"):
        return "upright"
    if term.sort == "legal":
        return "target" if term.value == "target" else "can"
    return term.sort if term.sort in _BY_THEIR_SORT else "some" if term.is_("noun", "card") else term.value


def _is_said(row: list[set[str]], words: list[str]) -> bool:
    rest = iter(words)
    return all(any(word in choice for word in rest) for choice in row)


def _denials(terms: list[Term]) -> Iterator[tuple[Term, bool]]:
    """Each word that may turn the question round, and whether it does: "can't I?" asks "can I?"."""
    for index, term in enumerate(terms):
        if term.is_("legal", "no", "dead") or term.is_("true", "no") or term.is_("flag", "reversed"):
            yield term, True
        elif term.sort == "not" and index and terms[index - 1].sort in ("can", "aux"):
            if any(each.is_("join", "if", "when", "which") for each in terms[max(index - 3, 0) : index]):
                continue
            if _is_asked_later(terms[index:]):
                continue
            is_asking = index == 1 or terms[index - 2].sort == "stop"
            if (
                is_asking
                or terms[index - 1].sort == "can"
                or not any(each.sort == "join" and each.value != "that" for each in terms[:index])
            ):
                yield term, not is_asking


def _is_asked_later(terms: list[Term]) -> bool:
    """In "he can't draw, does he lose?", the denial is one of the facts."""
    starts = (at for at in range(1, len(terms)) if terms[at - 1].sort == "stop")
    questions = (terms[at:] for at in starts if terms[at].sort in ("aux", "can"))
    return any(term.sort == "verb" for question in questions for term in question)


def _is_a_remark(terms: list[Term]) -> bool:
    is_a_condition = any(term.is_("join", "if", "when", "while") for term in terms)
    is_chatty = any(term.sort in ("chatter", "foreign") for term in terms)
    return is_chatty and not is_a_condition and all(term.sort in _OF_A_REMARK for term in terms)


def basic_in(terms: list[Term]) -> tuple[Basic, bool] | None:
    """The rule, and whether the question is put in reverse."""
    if any(term.card for term in terms):
        return None
    parts = [list(part) for _, part in groupby(terms, key=lambda term: term.sort == "stop")]
    terms = [term for part in parts if not _is_a_remark(part) for term in part]
    denials = list(_denials(terms))
    telling = [
        term for term in terms if term.sort not in _SILENT and all(term is not each for each, _ in denials)
    ]
    words = [_word_for(term) for term in telling] + [
        _word_for(term) for term in terms if term.sort == "legal"
    ]
    said = {
        _word_for(term) for term in telling if term.sort not in _ONLY_IF_NEEDED or term.value == "without"
    }
    for entry in _entries():
        if all(_is_said(row, words) for row in entry.needed) and said.issubset(entry.allowed):
            return entry.basic, sum(turns for _, turns in denials) % 2 == 1
    return None
