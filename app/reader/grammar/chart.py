"""Every way to read each phrase at each point of one text, found top-down and remembered."""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import Any

from msgspec import Struct

from app.effects.span import Span
from app.reader.grammar.automaton import Automaton, State
from app.reader.grammar.rule import PRINTED, SPAN, Rule
from app.reader.grammar.tokens import tokenise
from app.reader.grammar.vocabulary import MAY_END, Vocabulary
from app.reader.patience import MOST_STEPS, TooTangled
from app.reader.text import Text

_END = "<end>"


class Parse(Struct, gc=False):
    """One meaning of the tokens up to `end`, and how it was made."""

    end: int
    value: Any
    rank: int = 0
    rule: Rule | None = None
    parts: tuple[tuple[str, "Parse"], ...] = ()

    def rules(self) -> Iterator[Rule]:
        if self.rule:
            yield self.rule
        for _, part in self.parts:
            yield from part.rules()


Parts = tuple[tuple[str, Parse], ...]
ByEnd = dict[int, list[Parse]]
_RAISED = Parse(0, True)


class Chart:
    def __init__(self, text: Text, vocabulary: Vocabulary) -> None:
        self.text = text
        self.tokens = tokenise(text)
        self._keys = [*vocabulary.keys_of(self.tokens), _END]
        self._words = [*vocabulary.fitting(self.tokens), MAY_END, MAY_END]
        self._pairs = [*pairwise([*self._keys, _END])]
        self.words = reduce(or_, self._words)
        self._known: list[dict[Automaton, list[Parse]]] = [{} for _ in self._keys]
        self.steps = 0
        self.refusals: list[tuple[Rule, int, int]] = []

    def whole(self, phrase: Automaton) -> list[Parse]:
        return [parse for parse in self.parses(phrase, 0) if parse.end == len(self.tokens)]

    def anywhere(self, phrase: Automaton, only_at_start: bool = False) -> list[tuple[int, Parse]]:
        """Its parses from every token, each with that token's place: the earliest first, then the longest."""
        words, first = self._words, phrase.first
        return [
            (at, parse)
            for at, word in enumerate(words[:1] if only_at_start else words)
            if first & word and phrase.second_words(self._keys[at], word) & words[at + 1]
            for parse in reversed(self.parses(phrase, at))
        ]

    def span(self, start: int, end: int) -> Span:
        return Span(self.tokens[start].start, self.tokens[end - 1].end, self.text.box)

    def parses(self, phrase: Automaton, start: int) -> list[Parse]:
        known = self._known[start].get(phrase)
        return self._find(phrase, start) if known is None else known

    def _find(self, phrase: Automaton, start: int) -> list[Parse]:
        found: ByEnd = {}
        if phrase.token_reader and start < len(self.tokens):
            kind, read = phrase.token_reader
            if self.tokens[start].kind is kind and (value := read(self.tokens[start])) is not None:
                found[start + 1] = [Parse(start + 1, value)]
        self._walk(phrase.start, start, start, (), 0, found)
        # Shortest first: by the time that a parse is extended, nothing can displace it.
        settled = self._known[start][phrase] = []
        if not phrase.extensions:
            for end in sorted(found):
                settled += found[end]
            return settled
        while found:
            for parse in found.pop(min(found)):
                settled.append(parse)
                for name, _, per_word, state in phrase.extensions:
                    if state.next_words & self._words[parse.end]:
                        rank = parse.rank + per_word * (parse.end - start)
                        self._walk(state, start, parse.end, ((name, parse),), rank, found)
        return settled

    def _walk(self, state: State, start: int, at: int, parts: Parts, rank: int, found: ByEnd) -> None:
        """Most of an import's time is spent here, so it makes no call that it can do without."""
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise TooTangled
        words = self._words
        while True:
            for rule in state.rules:
                value = parts[0][1].value if rule.passes else self._build(rule, start, at, parts)
                if value is None:
                    self.refusals.append((rule, start, at))
                elif at in found:
                    self._enter(Parse(at, value, rank + rule.rank, rule, parts), found[at], state.automaton)
                else:
                    found[at] = [Parse(at, value, rank + rule.rank, rule, parts)]
            if not state.ahead:
                return
            for name, flagged in state.flags:
                self._walk(flagged, start, at, (*parts, (name, _RAISED)), rank, found)
            if state.next_words & words[at] <= MAY_END:
                return
            pair = self._pairs[at]
            following, descents = state.ways.get(pair) or state.way(pair, words[at], words[at + 1])
            for name, phrase, per_word, after in descents:
                parses = self._known[at].get(phrase)
                for parse in self._find(phrase, at) if parses is None else parses:
                    if after.next_words & words[parse.end]:
                        added = per_word * (parse.end - at) + (parse.rank if phrase.passes_rank else 0)
                        self._walk(after, start, parse.end, (*parts, (name, parse)), rank + added, found)
            if following is None:
                return
            state, at = following, at + 1

    def _build(self, rule: Rule, start: int, end: int, parts: Parts) -> Any:
        arguments = rule.given.copy()
        for name, part in parts:
            arguments[name] = (*arguments[name], part.value) if name in rule.repeated else part.value
        if rule.wants_span:
            arguments[SPAN] = self.span(start, end)
        if rule.wants_printed:
            arguments[PRINTED] = self.text.within(self.span(start, end)).raw
        return rule.build(**arguments)

    def _enter(self, parse: Parse, kept: list[Parse], phrase: Automaton) -> None:
        """The lowest rank displaces the others, and equal values count as one."""
        self.steps += len(kept)
        sort = phrase.sort
        rivals = [each for each in kept if sort(each.value) == sort(parse.value)] if sort else kept
        if rivals and parse.rank < rivals[0].rank:
            kept[:] = [each for each in kept if all(each is not rival for rival in rivals)]
        elif any(rival.rank < parse.rank or rival.value == parse.value for rival in rivals):
            return
        kept.append(parse)


class TracingChart(Chart):
    """Also follows the attempts that the next word rules out, to note how far any of them gets."""

    def __init__(self, text: Text, vocabulary: Vocabulary) -> None:
        super().__init__(text, vocabulary)
        self._traced: set[tuple[State, int]] = set()
        self.furthest = 0
        self.stuck: list[State] = []  # at the furthest token

    def _walk(self, state: State, start: int, at: int, parts: Parts, rank: int, found: ByEnd) -> None:
        super()._walk(state, start, at, parts, rank, found)
        self._trace(state, at)

    def _trace(self, state: State, at: int) -> None:
        if (state, at) in self._traced:
            return
        self._traced.add((state, at))
        if at > self.furthest:
            self.furthest, self.stuck = at, []
        if at == self.furthest:
            self.stuck.append(state)
        if at == len(self.tokens):
            return
        following, descents = state.move(self._keys[at], self._words[at])
        for _, descent in descents:
            for parse in self.parses(descent.phrase, at):
                self._trace(descent.state, parse.end)
        if following:
            self._trace(following, at + 1)
