"""A table of patterns, each with the function that builds its meaning."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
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
        return self.text.group(self.match, name)


class Phrasebook(Generic[Builder]):
    """Rules are tried in the order in which they were entered."""

    def __init__(self) -> None:
        self._rules: list[tuple[re.Pattern[str], Builder]] = []

    def add(self, pattern: str, builder: Builder) -> None:
        self._rules.append((re.compile(pattern), builder))

    def rule(self, *patterns: str) -> Callable[[Builder], Builder]:
        def enter(builder: Builder) -> Builder:
            for pattern in patterns:
                self.add(pattern, builder)
            return builder

        return enter

    def matches(self, text: Text, scope: Scope) -> Iterator[tuple[Builder, Found]]:
        words = text.words
        for pattern, builder in self._rules:
            if match := pattern.fullmatch(words):
                yield builder, Found(text, match, scope)


def cuts(text: Text, separator: re.Pattern[str]) -> Iterator[tuple[Text, str, Text]]:
    """Each way to cut a text in two at a separator outside brackets, leftmost first."""
    words = text.words
    for match in separator.finditer(words):
        start, end = match.span()
        if start and end < len(words) and words.count("(", 0, start) == words.count(")", 0, start):
            yield text.cut(0, start), match[0], text.cut(end)
