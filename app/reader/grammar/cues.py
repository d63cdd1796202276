"""Words that show what sort of sentence one is, wherever in it they stand.

A cue tells where to cut a text and which phrase to read each part with. It never reads a clause, so it may
pass over words. Its patterns are a rule's, with four more marks, which bind more loosely than `|`:

^a   a$     at the start of the text, or at its end
a ... b     with any words between
a .. b      with any words between, but no comma, colon or semicolon
"""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any

from msgspec import Struct

from app.effects.span import Span
from app.reader.grammar.chart import Chart, Parse
from app.reader.grammar.journal import OPEN_JOURNAL
from app.reader.grammar.phrase import GRAMMAR, Grammar, Phrase
from app.reader.patience import spend_steps
from app.reader.text import Text

_GAP = re.compile(r" (\.\.\.?) ")
_ENDS_A_CLAUSE = frozenset(",:;")
_numbers = count(1)

Stretch = tuple[int, Parse]  # with the token that it starts at
Match = tuple[Stretch, ...]


class Found(Struct, frozen=True):
    whole: Text
    span: Span
    slots: dict[str, Any]

    @property
    def text(self) -> Text:
        return self.whole.within(self.span)

    @property
    def before(self) -> Text:
        return self.whole.cut(0, self.span.start - self.whole.start).strip(" ,")

    @property
    def after(self) -> Text:
        return self.whole.cut(self.span.end - self.whole.start).strip(" ,")

    @property
    def onwards(self) -> Text:
        return self.whole.cut(self.span.start - self.whole.start).strip(" ,")


class _Pattern:
    def __init__(self, pattern: str, grammar: Grammar) -> None:
        self.at_start, self.at_end = pattern.startswith("^"), pattern.endswith("$")
        parts = _GAP.split(pattern.removeprefix("^").removesuffix("$"))
        self.in_one_clause = [gap == ".." for gap in parts[1::2]]
        self.pieces = [f"cue {next(_numbers)}" for _ in parts[::2]]
        for name, piece in zip(self.pieces, parts[::2], strict=True):
            Phrase[bool](name, grammar=grammar).recognises(piece)

    def fitted(self, chart: Chart, taken: Match, choices: list[list[Stretch]]) -> Match | None:
        """The match that goes on from the pieces taken so far, if there is one."""
        end = taken[-1][1].end
        if len(taken) == len(self.pieces):
            return None if self.at_end and end < len(chart.tokens) else taken
        spend_steps(len(choices[len(taken)]))
        for start, parse in choices[len(taken)]:
            if start < end:
                continue
            between = (token.word for token in chart.tokens[end:start])
            if self.in_one_clause[len(taken) - 1] and not _ENDS_A_CLAUSE.isdisjoint(between):
                break
            if match := self.fitted(chart, (*taken, (start, parse)), choices):
                return match
        return None


class Cue:
    """Any one of its patterns. Words that are part of a pattern in `unless` do not count."""

    def __init__(self, *patterns: str, unless: Sequence[str] = (), grammar: Grammar = GRAMMAR) -> None:
        self._grammar = grammar
        self._patterns = [_Pattern(pattern, grammar) for pattern in patterns]
        self._unless = Cue(*unless, grammar=grammar) if unless else None

    def is_in(self, text: Text, skipping: Sequence[Span] = ()) -> bool:
        return bool(self._matches(self._grammar.chart(text), skipping))

    def first_in(self, text: Text) -> Found | None:
        found = self.all_in(text)
        return found[0] if found else None

    def all_in(self, text: Text, skipping: Sequence[Span] = ()) -> list[Found]:
        """From left to right, each as long as it can be, and none inside another."""
        chart, reached = self._grammar.chart(text), 0
        found: list[Found] = []
        if matches := self._matches(chart, skipping):
            for match in sorted(matches, key=lambda each: (each[0][0], -each[-1][1].end)):
                start, end = match[0][0], match[-1][1].end
                if start >= reached:
                    reached = end
                    slots = {name: part.value for _, parse in match for name, part in parse.parts}
                    found.append(Found(text, chart.span(start, end), slots))
        return found

    def _matches(self, chart: Chart, skipping: Sequence[Span]) -> list[Match]:
        automata, matches = self._grammar.compiled().automata, []
        for pattern in self._patterns:
            choices: list[list[Stretch]] = []
            for piece in pattern.pieces:
                phrase = automata[piece]
                if not (phrase.first & chart.words):
                    break
                if not (stretches := chart.anywhere(phrase, pattern.at_start and not choices)):
                    break
                choices.append(stretches)
            else:
                if skipping or self._unless:
                    choices = self._counting(choices, chart, skipping)
                for first in choices[0]:
                    if match := pattern.fitted(chart, (first,), choices):
                        _note(match)
                        matches.append(match)
        return matches

    def _counting(
        self, choices: list[list[Stretch]], chart: Chart, skipping: Sequence[Span]
    ) -> list[list[Stretch]]:
        excepted = self._unless._matches(chart, ()) if self._unless else ()
        barred = {at for match in excepted for start, parse in match for at in range(start, parse.end)}
        for span in skipping:
            barred.update(at for at, token in enumerate(chart.tokens) if span.start <= token.start < span.end)
        return [
            [(start, parse) for start, parse in stretches if barred.isdisjoint(range(start, parse.end))]
            for stretches in choices
        ]


def _note(match: Match) -> None:
    if journal := OPEN_JOURNAL.get():
        journal.rules.update(parse.rule for _, parse in match if parse.rule)
