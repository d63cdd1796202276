"""A table of patterns, each with the function that builds its meaning."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from app.reader.scope import Scope
from app.reader.text import Text

Builder = TypeVar("Builder")


@dataclass(slots=True)
class Found:
    """A pattern's match on a whole phrase. Indexing gives a group's words, or ""."""

    text: Text
    match: re.Match[str]
    scope: Scope

    def __getitem__(self, name: str) -> str:
        return (self.match[name] or "") if name in self.match.re.groupindex else ""

    def part(self, name: str) -> Text:
        return self.text.group(self.match, name) if name in self.match.re.groupindex else self.text.cut(0, 0)


class Phrasebook(Generic[Builder]):
    """Rules are tried in the order in which they were entered."""

    def __init__(self) -> None:
        self._rules: list[tuple[re.Pattern[str], Builder]] = []
        self._matching = lru_cache(maxsize=1024)(self._match_all)

    def add(self, pattern: str, builder: Builder) -> None:
        self._rules.append((re.compile(pattern), builder))

    def rule(self, *patterns: str) -> Callable[[Builder], Builder]:
        def enter(builder: Builder) -> Builder:
            for pattern in patterns:
                self.add(pattern, builder)
            return builder

        return enter

    def matches(self, text: Text, scope: Scope) -> Iterator[tuple[Builder, Found]]:
        for builder, match in self._matching(text.words):
            yield builder, Found(text, match, scope)

    def _match_all(self, words: str) -> list[tuple[Builder, re.Match[str]]]:
        return [(builder, match) for pattern, builder in self._rules if (match := pattern.fullmatch(words))]


def cuts(text: Text, separator: re.Pattern[str]) -> Iterator[tuple[Text, str, Text]]:
    """Each way to cut a text in two at a separator outside brackets, leftmost first."""
    words = text.words
    for match in separator.finditer(words):
        start, end = match.span()
        if start and end < len(words) and words.count("(", 0, start) == words.count(")", 0, start):
            yield text.cut(0, start), match[0], text.cut(end)


def joined(*pieces: Text) -> Text:
    """Pieces run together with spaces. Offsets inside the result are only approximate."""
    kept = [piece.strip(" ") for piece in pieces if piece] or [pieces[0]]
    raw, words = " ".join(piece.raw for piece in kept), " ".join(piece.words for piece in kept)
    return Text(raw, words, min(piece.start for piece in kept), kept[0].box)


def reworded(text: Text, start: int, end: int, words: str) -> Text:
    """The text with one stretch replaced, to bring a rare wording to a usual one."""
    raw = text.raw[:start] + words + text.raw[end:]
    return Text(raw, text.words[:start] + words + text.words[end:], text.start, text.box)


def take_out(pattern: re.Pattern[str], text: Text) -> tuple[re.Match[str] | None, Text]:
    """Find an adverbial such as "in Defense Position", wherever it stands, and close the gap."""
    match = pattern.search(text.words)
    return match, reworded(text, *match.span(), "").strip(" ,") if match else text
