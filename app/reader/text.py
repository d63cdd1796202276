"""A stretch of card text that remembers where it came from."""

import re
from functools import lru_cache
from typing import Self

from msgspec import Struct

from app.cards.model import Card
from app.effects.span import Box, Span

# A name may itself hold quoted words, at its end (Maxx "C") or at its start.
_QUOTED_NAME = re.compile(
    r'(?:(?<=become )|(?<=becomes ))"[^"\n]{1,80} "\w[^"\n]{1,60}" [^"\n]{1,160}"'  # a quoted effect
    r'|(?<![\w"])"(?:[^"\n]{0,80} "(?=\w)[^"\n]{1,60}"[^"\n]{0,30}|"[^"\n]{1,60}"[^"\n]{0,60}'
    r'|[^"\n]{1,120})"'
    r"|「[^」\n]{1,120}」"
)
_PLAIN_MARKS = str.maketrans("“”’‘", "\"\"''")
NAME_MASK = "_"


def _lowered(raw: str) -> str:
    lowered = raw.lower()
    return lowered if len(lowered) == len(raw) else "".join(letter.lower()[0] for letter in raw)


def _masked(name: re.Match[str]) -> str:
    return name[0][0] + NAME_MASK * (len(name[0]) - 2) + name[0][-1]


class Text(Struct, frozen=True, gc=False):
    """Patterns run on `words`: lower case, with quoted names masked so that they split nothing."""

    raw: str
    words: str
    start: int = 0
    box: Box = Box.ENGLISH

    @classmethod
    def of(cls, raw: str, box: Box = Box.ENGLISH) -> Self:
        return cls(raw, _QUOTED_NAME.sub(_masked, _lowered(raw.translate(_PLAIN_MARKS))), 0, box)

    @staticmethod
    def on(card: Card, box: Box) -> "Text":
        return _whole_box(box.text_of(card), box)

    def __bool__(self) -> bool:
        return bool(self.words)

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.words), self.box)

    def cut(self, start: int = 0, end: int | None = None) -> "Text":
        return Text(self.raw[start:end], self.words[start:end], self.start + start, self.box)

    def strip(self, marks: str = " ,.\n") -> "Text":
        if len(self.words.strip(marks)) == len(self.words):
            return self
        left = len(self.words) - len(self.words.lstrip(marks))
        return self.cut(left, max(left, len(self.words.rstrip(marks))))

    def group(self, match: re.Match[str], name: str | int = 0) -> "Text":
        """The part that a match on `words` captured; empty if the group took no part."""
        start, end = match.span(name)
        return self.cut(max(start, 0), max(end, 0))

    def within(self, span: Span | None) -> "Text":
        """The part that a span of the same box covers; all of it for none."""
        return self.cut(max(span.start - self.start, 0), span.end - self.start) if span else self

    def split(self, separator: re.Pattern[str]) -> list["Text"]:
        pieces, start = [], 0
        for match in separator.finditer(self.words):
            pieces.append(self.cut(start, match.start()).strip())
            start = match.end()
        return [piece for piece in (*pieces, self.cut(start).strip()) if piece]

    def names(self) -> list[str]:
        """The quoted names, as printed."""
        return [self.raw[name.start() + 1 : name.end() - 1] for name in _QUOTED_NAME.finditer(self.words)]

    def outside_brackets(self, mark: str) -> int:
        """Where `mark` first stands outside any brackets, or -1."""
        words = self.words
        at = words.find(mark)
        while at >= 0 and words.count("(", 0, at) > words.count(")", 0, at):
            at = words.find(mark, at + 1)
        return at

    def partition(self, mark: str) -> tuple["Text", "Text"]:
        """What stands before and after a mark outside brackets. With no such mark, all of it is before."""
        at = self.outside_brackets(mark)
        return (self, self.cut(len(self.words))) if at < 0 else (self.cut(0, at), self.cut(at + 1).strip(" "))

    def skipping(self, span: Span) -> "Text":
        """The same with a gap where another phrase has read the words, so that the rest keep their spans."""
        start, end = span.start - self.start, span.end - self.start
        return Text(
            self.raw, self.words[:start] + " " * (end - start) + self.words[end:], self.start, self.box
        )


_whole_box = lru_cache(maxsize=4)(Text.of)
