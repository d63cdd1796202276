"""A phrase is a named kind of wording with a typed meaning, and a grammar finds phrases by name."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any, Generic, ParamSpec, Protocol, TypeVar, cast, overload

from app.reader.grammar.automaton import Automaton, TokenReader, connect
from app.reader.grammar.chart import Chart, Parse, TracingChart
from app.reader.grammar.explanation import explanation
from app.reader.grammar.journal import OPEN_JOURNAL, Ambiguity
from app.reader.grammar.patterns import GrammarError, parse_pattern, times_filled
from app.reader.grammar.rule import Rule, rules_for
from app.reader.grammar.tokens import Kind, Token
from app.reader.grammar.values import spans_in, without_spans
from app.reader.patience import spend_steps
from app.reader.text import Text

T = TypeVar("T")
P = ParamSpec("P")
U = TypeVar("U")


class Entering(Protocol[T]):
    """A builder that never refuses is still known not to, for the builders that call it."""

    @overload
    def __call__(self, build: Callable[P, T]) -> Callable[P, T]: ...

    @overload
    def __call__(self, build: Callable[P, T | None]) -> Callable[P, T | None]: ...


class Compiled:
    def __init__(self, phrases: Mapping[str, "Phrase[Any]"]) -> None:
        self.automata: dict[str, Automaton] = {}
        for name, each in phrases.items():
            self.automata[name] = Automaton(
                name, each.rules, each.token_reader, each.passes_rank, each.sort, self.automata
            )
        self.vocabulary = connect(self.automata)


class Grammar:
    """Every module of `package` is imported before the first reading, so that no rule is missed."""

    def __init__(self, package: str | None = None) -> None:
        self.phrases: dict[str, Phrase[Any]] = {}
        self._package = package
        self._compiled: Compiled | None = None
        # Several phrases are often tried on one clause, and share what they find in it.
        self.chart = lru_cache(maxsize=64)(self.new_chart)

    def changed(self) -> None:
        self._compiled = None
        self.chart.cache_clear()

    def compiled(self) -> Compiled:
        if self._compiled is None:
            self._import_rules()
            self._compiled = Compiled(self.phrases)
        return self._compiled

    def new_chart(self, text: Text) -> Chart:
        return Chart(text, self.compiled().vocabulary)

    def rules(self) -> list[Rule]:
        self._import_rules()
        return [rule for phrase in self.phrases.values() for rule in phrase.rules]

    @contextmanager
    def shuffled(self, seed: int) -> Iterator[None]:
        """For showing that no reading depends on the order of the rules."""
        self._import_rules()
        in_order = {phrase: phrase.rules for phrase in self.phrases.values()}
        chance = Random(seed)
        for phrase, rules in in_order.items():
            phrase.rules = chance.sample(rules, len(rules))
        self.changed()
        try:
            yield
        finally:
            for phrase, rules in in_order.items():
                phrase.rules = rules
            self.changed()

    def _import_rules(self) -> None:
        if self._package:
            path = importlib.import_module(self._package).__path__
            for module in pkgutil.walk_packages(path, f"{self._package}."):
                importlib.import_module(module.name)


GRAMMAR = Grammar("app.reader")


class Phrase(Generic[T]):
    """Of its readings of the same words it keeps those of lowest rank, and equal values count as one.

    A rule's rank is its `yields`, and then the length of any slot marked ? or !. It stays within the
    phrase, unless `passes_rank` adds it to the rank of the rules that use the phrase. Values of
    different `sort` do not compete there, for when the words to come may suit only one of them.
    """

    def __init__(
        self,
        name: str,
        *,
        passes_rank: bool = False,
        sort: Callable[[T], object] | None = None,
        grammar: Grammar = GRAMMAR,
    ) -> None:
        if name in grammar.phrases:
            raise GrammarError(f"There are two phrases named <{name}>.")
        self.name = name
        self.passes_rank = passes_rank
        self.sort = sort
        self.rules: list[Rule] = []
        self.token_reader: TokenReader | None = None
        self._grammar = grammar
        grammar.phrases[name] = self
        grammar.changed()

    def rule(self, *patterns: str, yields: int = 0, **constants: object) -> Entering[T]:
        """The builder gets the slots by name, any `constants`, and `span` if it asks. None refuses."""

        def enter(build: Callable[..., Any]) -> Callable[..., Any]:
            self._add(rules_for(self.name, patterns, build, yields, constants))
            return build

        return enter

    def means(self, pattern: str, value: T, *, yields: int = 0) -> None:
        self.rule(pattern, yields=yields, value=value)(_itself)

    def words(self, meanings: Mapping[str, T]) -> "Phrase[T]":
        for pattern, value in meanings.items():
            self.means(pattern, value)
        return self

    def passes(self, *patterns: str, yields: int = 0) -> None:
        """Each pattern has one slot, and means what that slot does."""
        for pattern in patterns:
            fewest, most = times_filled(parse_pattern(pattern))
            if fewest != most or most.total() != 1:
                raise GrammarError(f"{pattern!r} must fill one slot, once.")
            (rule,) = rules_for(self.name, ["<value>"], _itself, yields, {})
            self._add([replace(rule, pattern=pattern, node=parse_pattern(pattern), passes=True)])

    def recognises(self, pattern: str) -> None:
        """For a cue, which has no meaning to build: its slots stay in the parse."""
        (rule,) = rules_for(self.name, ["<value>"], _itself, 0, {})
        self._add([replace(rule, pattern=pattern, node=parse_pattern(pattern), build=_is_there)])

    def token(self, kind: Kind, read: Callable[[Token], T | None]) -> None:
        """For the lexicon's open classes, such as numbers, which no list of words could hold."""
        self.token_reader = (kind, read)
        self._grammar.changed()

    def _add(self, rules: Sequence[Rule]) -> None:
        self.rules += rules
        self._grammar.changed()

    def read(self, text: Text, settle: Callable[[T], T | None] | None = None) -> T | None:
        """The one meaning of the whole text. `settle` finishes each candidate, or refuses it."""
        return self.choose(self.parses(text), text, settle)

    def parses(self, text: Text) -> list[Parse]:
        chart = self._grammar.chart(text)
        before = chart.steps
        parses = chart.whole(self._grammar.compiled().automata[self.name])
        spend_steps(chart.steps - before)
        return parses

    def read_as(self, text: Text, finish: Callable[[T], U | None]) -> U | None:
        """As `read`, where the finished value is of another type."""
        return cast("U | None", self.read(text, cast("Callable[[T], T | None]", finish)))

    def openings(self, text: Text) -> list[tuple[T, Text]]:
        """Each way in which the text opens with this phrase, longest first, with the words after it."""
        chart = self._grammar.chart(text)
        parses = chart.parses(self._grammar.compiled().automata[self.name], 0)
        ends = (chart.tokens[parse.end - 1].end - text.start for parse in parses)
        return [(parse.value, text.cut(end).strip(" \n")) for parse, end in zip(parses, ends, strict=True)][
            ::-1
        ]

    def choose(self, parses: Sequence[Parse], text: Text, settle: Callable[[T], T | None] | None) -> T | None:
        settled = [(settle(parse.value) if settle else parse.value, parse) for parse in parses]
        meanings = [(value, parse) for value, parse in settled if value is not None]
        if len(meanings) > 1:
            meanings = _distinct(meanings)
        journal = OPEN_JOURNAL.get()
        if journal and len(meanings) == 1:
            journal.rules.update(meanings[0][1].rules())
        elif journal and meanings:
            journal.ambiguities.append(_ambiguity(self.name, text, meanings))
        return meanings[0][0] if len(meanings) == 1 else None

    def explain(self, text: Text) -> str:
        compiled = self._grammar.compiled()
        return explanation(TracingChart(text, compiled.vocabulary), compiled.automata[self.name])


def _itself(value: T) -> T:
    return value


def _is_there(**_: object) -> bool:
    return True


def _distinct(meanings: list[tuple[T, Parse]]) -> list[tuple[T, Parse]]:
    """Values that differ only in what they quote mean the same. The earliest quotes are kept."""
    kept: list[tuple[T, Parse]] = []
    for value, parse in sorted(meanings, key=lambda meaning: spans_in(meaning[0])):
        if all(without_spans(value) != without_spans(other) for other, _ in kept):
            kept.append((value, parse))
    return kept


def _ambiguity(phrase: str, text: Text, meanings: Sequence[tuple[object, Parse]]) -> Ambiguity:
    used = [set(parse.rules()) for _, parse in meanings]
    disputed = set.union(*used) - set.intersection(*used)
    return Ambiguity(
        phrase, text.raw, tuple(sorted(disputed, key=str)), tuple(value for value, _ in meanings)
    )
