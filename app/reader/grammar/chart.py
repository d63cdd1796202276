"""Every way to read each phrase at each point of one text, found top-down and remembered."""

from collections.abc import Container, Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct

from app.effects.span import Span
from app.reader.grammar.automaton import Automaton, Descent, State
from app.reader.grammar.rule import PRINTED, SPAN, Rule
from app.reader.grammar.tokens import tokenise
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
    def __init__(self, text: Text, vocabulary: Container[str]) -> None:
        self.text = text
        self.tokens = tokenise(text)
        # Words that no rule spells are all alike, which keeps the automata's tables finite.
        self._keys = [token.word if token.word in vocabulary else token.kind for token in self.tokens]
        self._keys.append(_END)
        self._known: dict[tuple[Automaton, int], list[Parse]] = {}
        self.steps = 0
        self.furthest = 0
        self.stuck: list[State] = []  # at the furthest token
        self.refusals: list[tuple[Rule, int, int]] = []

    def whole(self, phrase: Automaton) -> list[Parse]:
        return [parse for parse in self.parses(phrase, 0) if parse.end == len(self.tokens)]

    def anywhere(self, phrase: Automaton, only_at_start: bool = False) -> list[tuple[int, Parse]]:
        """Its parses from every token, each with that token's place: the earliest first, then the longest."""
        if only_at_start:
            fits = self._keys[0] in phrase.first or self._kind(0) in phrase.first
            return [(0, parse) for parse in reversed(self.parses(phrase, 0))] if fits else []
        places = self._places
        if phrase.first.isdisjoint(places):
            return []
        starts = sorted({at for key in phrase.first.intersection(places) for at in places[key]})
        return [(at, parse) for at in starts for parse in reversed(self.parses(phrase, at))]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for at, token in enumerate(self.tokens):
            places.setdefault(token.word, []).append(at)
            places.setdefault(token.kind, []).append(at)
        return places

    def span(self, start: int, end: int) -> Span:
        return Span(self.tokens[start].start, self.tokens[end - 1].end, self.text.box)

    def parses(self, phrase: Automaton, start: int) -> list[Parse]:
        known = self._known.get((phrase, start))
        if known is None:
            known = self._known[phrase, start] = self._find(phrase, start)
        return known

    def _find(self, phrase: Automaton, start: int) -> list[Parse]:
        found: ByEnd = {}
        if phrase.token_reader and start < len(self.tokens):
            kind, read = phrase.token_reader
            if self.tokens[start].kind is kind and (value := read(self.tokens[start])) is not None:
                found[start + 1] = [Parse(start + 1, value)]
        self._walk(phrase.start, start, start, (), 0, found)
        # Shortest first: by the time that a parse is extended, nothing can displace it.
        settled: list[Parse] = []
        while found:
            for parse in found.pop(min(found)):
                settled.append(parse)
                for name, _, per_word, state in phrase.extensions:
                    rank = parse.rank + per_word * (parse.end - start)
                    self._walk(state, start, parse.end, ((name, parse),), rank, found)
        return settled

    def _walk(self, state: State, start: int, at: int, parts: Parts, rank: int, found: ByEnd) -> None:
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise TooTangled
        while True:
            for rule in state.rules:
                if parse := self._build(rule, start, at, parts, rank + rule.rank):
                    self._enter(parse, found.setdefault(at, []), state.automaton)
            for name, flagged in state.flags:
                self._walk(flagged, start, at, (*parts, (name, _RAISED)), rank, found)
            key = self._keys[at]
            following, descents = state.moves.get(key) or state.move(key, self._kind(at))
            for descent in descents:
                self._descend(descent, start, at, parts, rank, found)
            if following is None:
                break
            state, at = following, at + 1
        if at > self.furthest:
            self.furthest, self.stuck = at, [state]
        elif at == self.furthest:
            self.stuck.append(state)

    def _kind(self, at: int) -> str:
        return self.tokens[at].kind if at < len(self.tokens) else _END

    def _descend(self, descent: Descent, start: int, at: int, parts: Parts, rank: int, found: ByEnd) -> None:
        name, phrase, per_word, state = descent
        for parse in self.parses(phrase, at):
            added = per_word * (parse.end - at) + (parse.rank if phrase.passes_rank else 0)
            self._walk(state, start, parse.end, (*parts, (name, parse)), rank + added, found)

    def _build(self, rule: Rule, start: int, end: int, parts: Parts, rank: int) -> Parse | None:
        arguments = dict(rule.given)
        for name, part in parts:
            arguments[name] = (*arguments[name], part.value) if name in rule.repeated else part.value
        if rule.wants_span:
            arguments[SPAN] = self.span(start, end)
        if rule.wants_printed:
            arguments[PRINTED] = self.text.within(self.span(start, end)).raw
        value = rule.build(**arguments)
        if value is None:
            self.refusals.append((rule, start, end))
            return None
        return Parse(end, value, rank, rule, parts)

    def _enter(self, parse: Parse, kept: list[Parse], phrase: Automaton) -> None:
        """The lowest rank displaces the others, and equal values count as one."""
        if kept:
            self.steps += len(kept)
            sort = phrase.sort
            rivals = [each for each in kept if sort(each.value) == sort(parse.value)] if sort else kept
            if rivals and parse.rank < rivals[0].rank:
                kept[:] = [each for each in kept if all(each is not rival for rival in rivals)]
            elif any(rival.rank < parse.rank or rival.value == parse.value for rival in rivals):
                return
        kept.append(parse)
