"""Words to terms: what each word or phrase stands for, in each of the five languages."""

import re
import sys
import unicodedata
from collections import ChainMap
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from app.ask.grammar.tongues.inflecting import conjugated
from app.ask.story import Hint
from app.cards.packed import Table
from app.effects.effect import KnownCard

SPACED = ("en", "es", "pt")
HEAD_FINAL = ("ja", "ko")
PAST, ING, THIRD, PLURAL = "past", "ing", "s", "plural"
BOUNDED = "bounded"  # the form of a figure that was given as "less than" or "more than"
_GROUP = re.compile(r"\(([^()]*)\)")
_MARKED = re.compile(r"(\S+?)([~^+])")
_ENDING = re.compile("(?:ing|ed|es|s|ly|er|est)$")
_LONGEST_PHRASE = 8
_SHORTEST_MENDED = 5


@dataclass
class Term:
    sort: str
    value: str = ""
    form: str = ""
    start: int = 0
    end: int = 0
    word: str = ""
    card: KnownCard | None = None
    hint: Hint | None = None  # of an effect that was described at length

    def is_(self, sort: str, *values: str) -> bool:
        return self.sort == sort and (not values or self.value in values)

    def like(self, sort: str, value: str = "", form: str = "") -> "Term":
        """Another term for the same words."""
        return Term(sort, value, form, self.start, self.end, self.word)


Meaning = tuple[tuple[str, str, str], ...]  # sort, value and form of each term


class Sense(NamedTuple):
    """Of a word in another language."""

    english: str
    marks: str  # which of its forms the word is


@dataclass
class Lexicon:
    """That of another language falls back on the English one, since players mix English in."""

    language: str
    english: "Lexicon | None" = None
    phrases: MutableMapping[str, Meaning] = field(default_factory=dict)
    beginnings: set[str] = field(default_factory=set)  # of its own phrases, word by word
    own_words: set[str] = field(default_factory=set)
    senses: dict[str, tuple[Sense, ...]] = field(default_factory=dict)  # the likeliest first

    def add(self, phrase: str, meaning: Meaning) -> None:
        self.phrases.setdefault(phrase, meaning)
        words = phrase.split()
        self.own_words.update(words)
        self.beginnings.update(" ".join(words[:count]) for count in range(1, len(words)))

    def has_word(self, word: str) -> bool:
        return word in self.own_words or (self.english is not None and word in self.english.own_words)

    def phrase_length(self, words: list[str], at: int) -> int:
        longest, phrase = 0, ""
        for length, word in enumerate(words[at : at + _LONGEST_PHRASE], start=1):
            phrase = f"{phrase} {word}" if phrase else word
            longest = length if word and phrase in self.phrases else longest
            goes_on = phrase in self.beginnings or (self.english and phrase in self.english.beginnings)
            if not word or not goes_on:
                break
        return longest


def lines_of(name: str) -> list[str]:
    text = files("app.ask.grammar").joinpath(f"words/{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def frame_lines(language: str) -> list[str]:
    names = (f"{language}-frames", f"{language}-statements")
    present = (name for name in names if files("app.ask.grammar").joinpath(f"words/{name}.txt").is_file())
    return [line for name in present for line in lines_of(name)]


@cache
def lexicon_of(language: str) -> Lexicon:
    if language != "en":
        return _glossed_lexicon(language)
    lexicon = Lexicon(language)
    entries = [entry for line in lines_of(language) for entry in _entries(line)]
    # What is written out beats what an ending happens to spell.
    for phrase, meaning, _ in sorted(entries, key=lambda entry: entry[2]):
        lexicon.add(phrase, meaning)
    return lexicon


def _glossed_lexicon(language: str) -> Lexicon:
    english = lexicon_of("en")
    lexicon = Lexicon(language, english)
    senses, shared = lexicon.senses, dict[Sense, tuple[Sense, ...]]()
    for are_inflected in (False, True):
        for line in lines_of(language):
            for phrase, sense in _senses(line, language, are_inflected):
                senses[phrase] = senses.get(phrase, ()) + shared.setdefault(sense, (sense,))
    for phrase, meant in list(senses.items()):
        if language in SPACED and not phrase.isascii():
            phrase = _without_accents(phrase)
            senses[phrase] = senses.get(phrase, ()) + meant
        lexicon.add(phrase, meaning_of(senses[phrase][0].english))
    lexicon.phrases = ChainMap(lexicon.phrases, english.phrases)
    return lexicon


def _without_accents(phrase: str) -> str:
    return unicodedata.normalize("NFKD", phrase).encode("ascii", "ignore").decode()


@cache
def meaning_of(english: str) -> Meaning:
    """Of English words, among which `sort=value` is a term as it stands."""
    lexicon, words = lexicon_of("en"), re.sub("[~+]", "", english).split()
    meaning: Meaning = ()
    while words:
        length = lexicon.phrase_length(words, 0)
        sort, is_a_term, value = words[0].partition("=")
        plain = "stop" if sort in ",.?" else "num" if sort.isdecimal() else "unknown"
        unlisted = (sort, value, "") if is_a_term else (plain, sort, "")
        meaning += lexicon.phrases[" ".join(words[:length])] if length else (unlisted,)
        del words[: length or 1]
    return meaning


def _entries(line: str) -> Iterator[tuple[str, Meaning, bool]]:
    head, _, phrases = line.partition(": ")
    terms = tuple(each.partition("=")[::2] for each in head.split())
    for pattern in phrases.split(", "):
        for written in _alternatives(pattern):
            for phrase, form in _forms(written, "en"):
                is_made = bool(form) and "^" not in written
                yield " ".join(phrase.split()), _meaning(terms, form), is_made


def _senses(line: str, language: str, are_inflected: bool) -> Iterator[tuple[str, Sense]]:
    english, _, phrases = line.partition(": ")
    for pattern in phrases.split(", "):
        for marked in _alternatives(pattern):
            written, _, marks = marked.partition("@")
            for phrase, form in _forms(written, language) if ("~" in written) is are_inflected else ():
                sense = Sense(english, sys.intern(" ".join([*form.split(), *filter(None, marks.split("."))])))
                yield from ((each, sense) for each in _spacings(phrase.split(), language))


def _spacings(words: list[str], language: str) -> list[str]:
    """Koreans leave out any space within a phrase."""
    spellings = words[:1]
    for word in words[1:]:
        spaces = (" ", "") if language == "ko" and word.isalpha() else (" ",)
        spellings = [each + space + word for each in spellings for space in spaces]
    return spellings


@cache  # so that the thousands of phrases with one meaning share it
def _meaning(terms: tuple[tuple[str, str], ...], form: str) -> Meaning:
    return tuple((sort, value.replace("_", " ") if sort == "type" else value, form) for sort, value in terms)


def _alternatives(pattern: str) -> Iterator[str]:
    if (group := _GROUP.search(pattern)) is None:
        yield pattern
        return
    for choice in group[1].split("|"):
        yield from _alternatives(pattern[: group.start()] + choice + pattern[group.end() :])


def _forms(written: str, language: str) -> Iterator[tuple[str, str]]:
    if (marked := _MARKED.search(written)) is None:
        yield written, ""
        return
    for word, form in inflections(marked[1], marked[2], language):
        for rest, _ in _forms(written[marked.end() :], language):
            yield written[: marked.start()] + word + rest, form


def inflections(word: str, mark: str, language: str) -> Iterator[tuple[str, str]]:
    if mark == "^":
        yield word, PAST
    elif mark == "+":
        ending = "es" if language != "en" and word[-1] in "dlnr" else "s"
        yield from ((word, ""), (word + ending, PLURAL))
    elif language != "en":
        yield from conjugated(word, language)
    else:
        stem = word.removesuffix("e")
        after_y = word[:-1] + "i" if re.search("[^aeiou]y$", word) else stem
        yield word, ""
        yield (after_y + "es" if re.search("(?:[sxo]|[cs]h|[^aeiou]y)$", word) else word + "s"), THIRD
        for each in {stem, word + word[-1]} if re.search("[aeiou][bdglmnpt]$", word) else {stem}:
            yield (after_y if each == stem else each) + "ed", PAST
            yield each + "ing", ING


@cache
def _everyday() -> frozenset[str]:
    return frozenset(word for line in lines_of("everyday") for word in line.split())


@cache
def framed_words() -> frozenset[str]:
    """Those that a frame knows. They are neither slips nor names, but say something even outside it."""
    return frozenset(re.findall(r"(?<![{=\w])[a-z]{3,}\b(?!=)", " ".join(frame_lines("en"))))


def is_everyday(word: str) -> bool:
    return not _everyday().isdisjoint(_stems(word))


def _stems(word: str) -> tuple[str, ...]:
    stem = _ENDING.sub("", word)
    stems = (word, word.removesuffix("s"), stem, stem + "e", stem[:-1] + "y" if stem.endswith("i") else stem)
    return (*stems, stem[:-1]) if len(stem) > 3 and stem[-1] == stem[-2] else stems


@cache
def _dictionary() -> Table:
    return Table.of({word: () for line in lines_of("dictionary") for word in line.split()})


def is_english(word: str) -> bool:
    """A rarer word than the everyday ones. It is no slip, though it may well be short for a card."""
    return any(map(_dictionary().has_key, _stems(word)))


@cache
def _mendable(language: str) -> list[str]:
    """A slip is only ever mended to a word that counts, so that no unknown word turns into a courtesy."""
    lexicon = lexicon_of(language)
    counting = (
        phrase for phrase, meaning in lexicon.phrases.items() if meaning[0][0] not in ("skip", "foreign")
    )
    return sorted({word for phrase in counting for word in phrase.split() if len(word) > 2})


def mended(word: str, language: str) -> str | None:
    """The word of the lexicon that this is one slip away from. A short one may only have letters swapped."""
    if len(word) < 3 or not word.isalpha() or not word.isascii():
        return None
    slips = 2 if len(word) > 8 else 1
    near = process.extract(word, _mendable(language), scorer=OSA.distance, score_cutoff=slips, limit=8)
    words = [each for each, _, _ in near]
    swapped = [each for each in words if sorted(each) == sorted(word)]
    is_long = len(word) >= _SHORTEST_MENDED
    longer = [each for each in words if len(each) > len(word) > 3]
    alike = [each for each in (*longer, *(words if is_long else ())) if each[0] == word[0]]
    is_a_word = language == "en" and is_english(word)
    return next(iter(swapped + ([] if is_a_word else alike)), None)
