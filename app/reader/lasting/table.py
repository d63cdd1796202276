"""Tables of pattern and builder, in which a part that is not understood fails the whole rule."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, Generic, ParamSpec, TypeVar

from app.effects.selection import Amount, CardFilter
from app.reader.phrases.nouns import read_amount, read_filter
from app.reader.phrases.phrasebook import Phrasebook, reworded
from app.reader.scope import Scope
from app.reader.text import Text

Extra = ParamSpec("Extra")
Result = TypeVar("Result")


class NotUnderstoodError(Exception):
    """A rule's pattern fitted, but one of its parts could not be read."""


def need(value: Result | None) -> Result:
    if value is None:
        raise NotUnderstoodError
    return value


def joined(*parts: Text | str) -> Text:
    """A phrase put together from pieces. It is only read, never quoted."""
    texts = [Text.of(part) if isinstance(part, str) else part for part in parts if part]
    return Text(" ".join(text.raw for text in texts), " ".join(text.words for text in texts))


def without(text: Text, pattern: re.Pattern[str]) -> Text:
    """The text less every match, which likewise cannot be quoted."""
    while found := pattern.search(text.words):
        text = reworded(text, *found.span(), "")
    return text


def number(words: str) -> int:
    return int(words.replace(",", ""))


@dataclass(frozen=True, slots=True)
class Phrase:
    """A text that fitted a pattern, with its named parts."""

    text: Text
    match: re.Match[str]
    scope: Scope

    def __getitem__(self, name: str) -> Text:
        return self.text.group(self.match, name).strip() if name in self.match.re.groupindex else Text("", "")

    def words(self, name: str) -> str:
        return self[name].words

    def cards(self, name: str) -> CardFilter:
        return need(read_filter(self[name], self.scope))

    def cards_if_any(self, name: str) -> CardFilter | None:
        return self.cards(name) if self[name] else None

    def amount(self, name: str) -> Amount:
        return need(read_amount(self[name], self.scope))

    def number(self, name: str, default: int = 0) -> int:
        return number(self.words(name)) if self[name] else default


class Table(Generic[Extra, Result]):
    """A phrasebook in which the first rule that understands the whole text gives the result."""

    def __init__(self) -> None:
        self._book: Phrasebook[Callable[Concatenate[Phrase, Extra], Result]] = Phrasebook()
        self.rule = self._book.rule

    def read(self, text: Text, scope: Scope, /, *args: Extra.args, **kwargs: Extra.kwargs) -> Result | None:
        for build, found in self._book.matches(text, scope):
            try:
                return build(Phrase(text, found.match, scope), *args, **kwargs)
            except NotUnderstoodError:
                continue
        return None
