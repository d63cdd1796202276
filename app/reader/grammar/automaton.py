"""All the rules of a phrase as one automaton, whose states are made as texts reach them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from typing import Any, NamedTuple

from app.reader.grammar.patterns import Choice, Flag, GrammarError, Node, Repeat, Series, Slot
from app.reader.grammar.rule import Rule
from app.reader.grammar.tokens import Kind, Token
from app.reader.grammar.vocabulary import MAY_END, Vocabulary, Words

TokenReader = tuple[Kind, Callable[[Token], object]]


@dataclass(slots=True, eq=False)
class Position:
    """One word, slot or flag of one pattern (Glushkov's construction)."""

    label: str | Slot | Flag
    following: list["Position"] = field(default_factory=list)
    ends: Rule | None = None


class Ends(NamedTuple):
    first: list[Position]
    last: list[Position]
    can_be_empty: bool


def _link(node: Node, made: list[Position]) -> Ends:
    match node:
        case Series(parts):
            whole = Ends([], [], True)
            for part in parts:
                whole = _in_series(whole, _link(part, made))
            return whole
        case Choice(parts):
            choices = [_link(part, made) for part in parts]
            first = [position for choice in choices for position in choice.first]
            last = [position for choice in choices for position in choice.last]
            return Ends(first, last, any(choice.can_be_empty for choice in choices))
        case Repeat(part):
            once = _link(part, made)
            _in_series(once, once)
            return once
    made.append(Position(node))
    return Ends(made[-1:], made[-1:], False)


def _in_series(left: Ends, right: Ends) -> Ends:
    for position in left.last:
        position.following += right.first
    first = left.first + right.first if left.can_be_empty else left.first
    last = left.last + right.last if right.can_be_empty else right.last
    return Ends(first, last, left.can_be_empty and right.can_be_empty)


class Descent(NamedTuple):
    """Read `phrase` for the slot `name`, and go on in `state`."""

    name: str
    phrase: "Automaton"
    rank_per_word: int
    state: "State"


class Move(NamedTuple):
    """What a state can do at one token: take it as a word, or as the start of a slot.

    Each slot comes with the words that may stand after that token, since most attempts fail just there.
    """

    state: "State | None"
    descents: tuple[tuple[Words, Descent], ...]


Way = tuple["State | None", tuple[Descent, ...]]


class State:
    """Every position that the words so far could have reached."""

    def __init__(self, automaton: "Automaton", ahead: Iterable[Position], rules: Iterable[Rule]) -> None:
        self.automaton = automaton
        self.rules = tuple(dict.fromkeys(rules))
        self.ahead: defaultdict[str | Slot | Flag, list[Position]] = defaultdict(list)
        for position in dict.fromkeys(ahead):
            self.ahead[position.label].append(position)
        self.flags = tuple((flag.name, self.after(flag)) for flag in self.ahead if isinstance(flag, Flag))
        self.moves: dict[str, Move] = {}
        self.ways: dict[tuple[str, str], Way] = {}

    def after(self, label: str | Slot | Flag) -> "State":
        return self.automaton.state_at(tuple(self.ahead[label]))

    @cached_property
    def descents(self) -> tuple[Descent, ...]:
        phrases = self.automaton.phrases
        return tuple(
            Descent(slot.name, phrases[slot.phrase], slot.rank_per_word, self.after(slot))
            for slot in self.ahead
            if isinstance(slot, Slot)
        )

    @cached_property
    def inner_descents(self) -> tuple[Descent, ...]:
        """All but those by which a phrase starts with itself, which extend a finished parse instead."""
        itself = self.automaton if self is self.automaton.start else None
        return tuple(descent for descent in self.descents if descent.phrase is not itself)

    @cached_property
    def next_words(self) -> Words:
        vocabulary = self.automaton.vocabulary
        return _union(
            MAY_END if self.rules else 0,
            *(vocabulary[label] for label in self.ahead if isinstance(label, str)),
            *(descent.phrase.first for descent in self.inner_descents),
            *(flagged.next_words for _, flagged in self.flags),
        )

    def move(self, key: str, word: Words) -> Move:
        if key not in self.moves:
            descents = tuple(
                (_second_words(descent, key, word), descent)
                for descent in self.inner_descents
                if descent.phrase.first & word
            )
            self.moves[key] = Move(self.after(key) if key in self.ahead else None, descents)
        return self.moves[key]

    def way(self, pair: tuple[str, str], word: Words, second: Words) -> Way:
        """What is left of a move once the next token is known too."""
        following, descents = self.move(pair[0], word)
        goes_on = following if following and following.next_words & second else None
        self.ways[pair] = goes_on, tuple(descent for words, descent in descents if words & second)
        return self.ways[pair]

    def second_words(self, key: str, word: Words) -> Words:
        """Those that may follow this token."""
        following, descents = self.move(key, word)
        return _union(
            following.next_words if following else 0,
            *(words for words, _ in descents),
            *(flagged.second_words(key, word) for _, flagged in self.flags),
        )


def _union(*sets: Words) -> Words:
    return reduce(or_, sets, 0)


def _second_words(descent: Descent, key: str, word: Words) -> Words:
    within = descent.phrase.second_words(key, word)
    return within & ~MAY_END | descent.state.next_words if within & MAY_END else within


class Automaton:
    vocabulary: Vocabulary  # of all the phrases, once they are connected

    def __init__(
        self,
        name: str,
        rules: Iterable[Rule],
        token_reader: TokenReader | None,
        passes_rank: bool,
        sort: Callable[[Any], object] | None,
        phrases: Mapping[str, "Automaton"],
    ) -> None:
        self.name = name
        self.token_reader = token_reader
        self.passes_rank = passes_rank
        self.sort = sort
        self.phrases = phrases
        self.first: Words = 0  # the words and kinds of token that it can start with
        self.extensions: tuple[Descent, ...] = ()  # of the rules that start with this very phrase
        self._second_words: dict[str, Words] = {}
        self._states: dict[tuple[Position, ...], State] = {}
        made: list[Position] = []
        opening = []
        for rule in rules:
            ends = _link(rule.node, made)
            opening += ends.first
            for position in ends.last:
                position.ends = rule
        self.labels = {position.label for position in made}
        self.start = State(self, opening, ())

    def state_at(self, reached: tuple[Position, ...]) -> State:
        if reached not in self._states:
            ahead = (position for each in reached for position in each.following)
            self._states[reached] = State(self, ahead, (each.ends for each in reached if each.ends))
        return self._states[reached]

    def second_words(self, key: str, word: Words) -> Words:
        """Those that may follow this token, where the phrase starts with it."""
        if key not in self._second_words:
            words = self.start.second_words(key, word) | (MAY_END if self.own_kind & word else 0)
            if words & MAY_END:
                words |= _union(*(extension.state.next_words for extension in self.extensions))
            self._second_words[key] = words
        return self._second_words[key]

    @property
    def own_kind(self) -> Words:
        """The kind of token that it reads with no rule."""
        return self.vocabulary[self.token_reader[0]] if self.token_reader else 0


def connect(phrases: Mapping[str, Automaton]) -> Vocabulary:
    """Check that every slot names a phrase, and work out what each phrase can start with."""
    labels = (label for phrase in phrases.values() for label in phrase.labels)
    vocabulary = Vocabulary(label for label in labels if isinstance(label, str))
    for phrase in phrases.values():
        phrase.vocabulary = vocabulary
        for slot in phrase.labels:
            if isinstance(slot, Slot) and slot.phrase not in phrases:
                raise GrammarError(f"A rule of <{phrase.name}> uses <{slot.phrase}>, which is no phrase.")
    done: set[Automaton] = set()
    for phrase in phrases.values():
        _find_first(phrase, (), done)
    return vocabulary


def _find_first(phrase: Automaton, path: tuple[Automaton, ...], done: set[Automaton]) -> None:
    if phrase in done:
        return
    if phrase in path:
        circle = ", ".join(f"<{each.name}>" for each in path[path.index(phrase) :])
        raise GrammarError(f"These phrases start with one another: {circle}. Only itself may start a phrase.")
    for descent in phrase.start.inner_descents:
        _find_first(descent.phrase, (*path, phrase), done)
    phrase.first = phrase.start.next_words | phrase.own_kind
    phrase.extensions = tuple(descent for descent in phrase.start.descents if descent.phrase is phrase)
    if any(extension.state.rules for extension in phrase.extensions):
        raise GrammarError(f"A rule reads <{phrase.name}> as itself and no more.")
    done.add(phrase)
