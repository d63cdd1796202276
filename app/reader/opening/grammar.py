"""The small parser behind triggers and responses: a run of phrases, each filling in some fields."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.effects.selection import THIS_CARD, CardFilter
from app.reader.phrases.nouns import read_filter
from app.reader.scope import Scope
from app.reader.text import Text

Fields = Mapping[str, Any]
NounReader = Callable[[Text, Scope], object]

# A noun phrase can only end where one of these begins.
_NOUN_END = re.compile(
    r"(?:'s?|,|(?<=\S))(?= (?:by|from|to|as|at|when|out|outside|for|effects?|is|changes|shifts|switches|and"
    r"|or"
    r"|in|on|with|because"
    r"|while|during|that|using|except|but|face-up)\b"
    r"| \()|'s?(?= )|,|$"
)
_MOST_NOUN_ENDS = 8


def read_cards(text: Text, scope: Scope) -> CardFilter | None:
    return THIS_CARD if text.words in ("this card", "this monster") else read_filter(text, scope)


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words, then perhaps a noun phrase for the field `noun`, then perhaps closing words."""

    words: re.Pattern[str]
    fields: Fields | Callable[[re.Match[str]], Fields]
    noun: str | None = None
    closing: re.Pattern[str] | None = None
    reader: NounReader = read_cards

    def read(self, text: Text, scope: Scope) -> Iterator[tuple[Fields, Text]]:
        """Every way to read this phrase off the front of `text`, with what is left."""
        match = self.words.match(text.words)
        if match is None:
            return
        fields = self.fields(match) if callable(self.fields) else self.fields
        rest = text.cut(match.end())
        if self.noun is None:
            yield fields, rest
            return
        ends = [end.start() for end in _NOUN_END.finditer(rest.words)]
        for end in sorted({*ends[:_MOST_NOUN_ENDS], *ends[-1:]}):
            closing = self.closing.match(rest.words, end) if self.closing else None
            if self.closing and not closing:
                continue
            if end and (cards := self.reader(rest.cut(0, end).strip(), scope)) is not None:
                yield {**fields, self.noun: cards}, rest.cut(closing.end() if closing else end)


def phrase(
    words: str,
    fields: Fields | Callable[[re.Match[str]], Fields] | None = None,
    *,
    reader: NounReader = read_cards,
) -> Phrase:
    """`words` is a pattern, in which "<field>" stands for a noun phrase."""
    before, *slot = re.split(r"(?<!\?P)<(\w+)>", words)
    if not slot:
        return Phrase(re.compile(rf"(?:{words})(?!\w)"), fields or {})
    closing = re.compile(rf"(?:{slot[1]})(?!\w)") if slot[1] else None
    return Phrase(re.compile(before), fields or {}, slot[0], closing, reader)


def read_run(
    phrases: Sequence[Phrase], text: Text, scope: Scope, depth: int = 5
) -> Iterator[tuple[Fields, Text]]:
    """Every way to read some phrases in a row, the longest runs first."""
    ahead = text.cut(len(text.words) - len(text.words.lstrip(" ,")))
    if ahead and depth:
        for each in phrases:
            if each.words.match(ahead.words):
                for fields, rest in each.read(ahead, scope):
                    for more, left in read_run(phrases, rest, scope, depth - 1):
                        yield {**fields, **more}, left
    yield {}, text
