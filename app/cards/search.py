"""Finding a card from what someone typed: a name or part of one, a nickname, a typo, a number."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from heapq import nsmallest
from itertools import accumulate, islice
from typing import NamedTuple

from msgspec import Struct

from app.cards.folding import words_of
from app.cards.name_index import SMALL_WORDS, NameIndex, Origin

MAX_QUERY_LENGTH = 200
_MAX_WORDS = 12
_MOST_CORRECTED = 4
_SHORTLIST = 40
_FARFETCHED, _PLAUSIBLE, _CONVINCING = 0.25, 0.5, 0.64
_SET_NUMBER = re.compile(r"([a-z0-9]{2,4}?)(?:en|jp|ja|kr|de|fr|it|sp|pt|ae|sc|tc)?([a-z]?\d{2,3})")


class MatchKind(StrEnum):
    PASSCODE = "passcode"
    SET_NUMBER = "set_number"
    EXACT = "exact"
    NICKNAME = "nickname"
    INITIALS = "initials"
    PREFIX = "prefix"  # whole words, from the start of the name
    WORDS = "words"  # whole words, anywhere in it
    PARTIAL = "partial"  # part of a word
    TYPO = "typo"  # a misspelt word, or one that the name lacks


class Match(Struct, frozen=True):
    """A score of 0.9 or more is a whole name, nickname or number; about 0.6 is a plausible guess."""

    key: str
    passcode: int | None
    name: str
    matched: str  # the name, nickname or number that the query fitted
    how: MatchKind
    score: float
    coverage: float = 1.0  # the share of `matched` that was typed
    popularity: float = 0.0


class _Fit(NamedTuple):
    """How well a query fits one name."""

    name: int
    how: MatchKind
    score: float
    coverage: float = 1.0


_EXACT_SCORES = {Origin.ENGLISH: 0.99, Origin.NICKNAME: 0.97, Origin.TRANSLATION: 0.95, Origin.READING: 0.9}
_ORIGIN_PENALTIES = {Origin.ENGLISH: 0, Origin.NICKNAME: 0.07, Origin.TRANSLATION: 0.06, Origin.READING: 0.11}


def search(index: NameIndex, text: str, limit: int = 10) -> list[Match]:
    """Cards that `text` may mean, best first, each once."""
    words = words_of(text[:MAX_QUERY_LENGTH])
    if not words:
        return []
    query = _Query(index, words)
    best = {match.key: match for match in query.numbered_cards()}
    # A set number looks like a misspelling of a great many names.
    for fit in sorted(query.exact_fits() if best else query.fits(), key=lambda fit: -fit.score):
        if len(best) > limit or fit.score < _FARFETCHED:
            break
        match = _match(index, index.name_cards[fit.name], index.name_texts[fit.name], *fit[1:])
        best.setdefault(match.key, match)
    return sorted(best.values(), key=lambda match: -match.score)[:limit]


def _match(index: NameIndex, card: int, matched: str, how: MatchKind, score: float, coverage: float) -> Match:
    entry = index.cards[card]
    return Match(
        entry.key, entry.passcode, entry.name, matched, how, round(score, 4), coverage, entry.popularity
    )


def _slips_allowed(word: str) -> int:
    return 0 if len(word) < 4 or word.isdigit() else 1 if len(word) < 6 else 2


class _Query:
    def __init__(self, index: NameIndex, words: list[str]) -> None:
        self.index = index
        self.whole = "".join(words)
        self.words = words[:_MAX_WORDS]
        self.large_words = (
            list(dict.fromkeys(w for w in self.words if w not in SMALL_WORDS)) or self.words[:1]
        )
        # Chinese, Japanese and Korean are typed without spaces, so any part of a name is as good as a word.
        self.is_unspaced = max(self.whole) >= "\u1100"
        self.corrections: dict[str, dict[str, int]] = {}

    def numbered_cards(self) -> Iterator[Match]:
        for card in self.index.card_by_key.get(self.whole.lstrip("0")):
            yield _match(self.index, card, self.whole, MatchKind.PASSCODE, 1.0, 1.0)
        if number := _SET_NUMBER.fullmatch(self.whole):
            # The data lacks some regions' printings, and most sets are numbered alike everywhere.
            spellings = (self.whole, *(f"{number[1]}{region}{number[2]}" for region in ("en", "jp", "")))
            for card in next(filter(None, map(self.index.cards_numbered, spellings)), ()):
                yield _match(self.index, card, self.whole.upper(), MatchKind.SET_NUMBER, 0.94, 1.0)

    def exact_fits(self) -> list[_Fit]:
        return [self._exact(name) for name in self.index.by_whole_name.get(self.whole)]

    def fits(self) -> list[_Fit]:
        exact = self.exact_fits()
        initials = [
            _Fit(
                name, MatchKind.INITIALS, 0.4 + 0.03 * min(len(self.whole), 5) + 0.3 * self._popularity(name)
            )
            for name in self.index.by_initials.get(self.whole)[:_SHORTLIST]
        ]
        as_typed = self._fit_all({*self._names_starting_alike(), *self._names_with(self.large_words)})
        if not exact and (self.is_unspaced or not as_typed):
            as_typed += self._fit_all(self._names_holding_longest_word())
        if exact:
            return exact + initials + as_typed
        return initials + as_typed + self._fits_despite_slips(has_others=bool(as_typed))

    def _fits_despite_slips(self, *, has_others: bool) -> list[_Fit]:
        fits = list(self._misspelt_whole_names())
        if any(fit.score > _CONVINCING for fit in fits):
            return fits
        # A word that some name has is taken as meant, unless nothing fits that way.
        doubted = [w for w in self.large_words if not has_others or not self.index.by_word.get(w)]
        self.corrections = {
            word: self.index.by_word.similar(word, slips)
            for word in doubted[:_MOST_CORRECTED]
            if (slips := _slips_allowed(word))
        }
        if any(self.corrections.values()):
            fits += self._fit_all(self._names_with(self.large_words))
        if not has_others and all(fit.score < _PLAUSIBLE for fit in fits) and 1 < len(self.large_words) <= 6:
            for stray in self.large_words:
                others = [word for word in self.large_words if word != stray]
                fits += self._fit_all(self._names_with(others)[:10], stray)
        return fits

    def _names_starting_alike(self) -> list[int]:
        table = self.index.by_whole_name
        return nsmallest(_SHORTLIST, table.over(table.rows_starting(self.whole)))

    def _names_with(self, words: list[str]) -> list[int]:
        """Names in which each word starts a word, or is a slip for one."""
        table = self.index.by_word
        choices = [
            [table.over(table.rows_starting(word)), *map(table.get, self.corrections.get(word, ()))]
            for word in words
        ]
        rarest, *others = sorted(choices, key=lambda lists: sum(map(len, lists)))
        names = set[int]().union(*rarest)
        for lists in others:
            if len(names) <= _SHORTLIST:
                break  # Fitting a few names is quicker than narrowing them further.
            names = set[int]().union(*(names.intersection(numbers) for numbers in lists))
        whole_word = table.get(words[0])[: _SHORTLIST // 2] if not others else ()
        return list(dict.fromkeys([*nsmallest(_SHORTLIST, names), *whole_word]))

    def _names_holding_longest_word(self) -> list[int]:
        word = max(self.words, key=len)
        if not word.isascii():
            table, among = self.index.by_whole_name, range(len(self.index.by_whole_name.keys))
        elif len(word) >= 4 and not self.index.by_word.get(word):
            table, among = self.index.by_word, self.index.by_word.rows_before("\x80")
        else:
            return []
        rows = islice(table.keys.rows_holding(word, among), 10 * _SHORTLIST)
        return sorted(name for row in rows for name in table.at(row))[:_SHORTLIST]

    def _misspelt_whole_names(self) -> Iterator[_Fit]:
        length, table = len(self.whole), self.index.by_whole_name
        if length < (3 if self.is_unspaced else 4) or self.whole.isdigit():
            return
        # A wrong Korean syllable is up to three wrong letters.
        allowed = min(max(length // (3 if self.is_unspaced else 4), 1), 5)
        for spelling, slips in table.similar(self.whole, allowed).items():
            quality = 0.85 - 1.6 * slips / max(length, len(spelling))
            for name in table.get(spelling):
                yield self._scored(name, MatchKind.TYPO, quality, coverage=1.0, is_at_start=True)

    def _exact(self, name: int) -> _Fit:
        origin = Origin(self.index.name_origins[name])
        how = MatchKind.NICKNAME if origin is Origin.NICKNAME else MatchKind.EXACT
        return _Fit(name, how, _EXACT_SCORES[origin] + 0.01 * self._popularity(name))

    def _fit_all(self, names: Iterable[int], stray: str | None = None) -> list[_Fit]:
        return [fit for name in names if (fit := self._fit(name, stray))]

    def _fit(self, name: int, stray: str | None) -> _Fit | None:
        words = words_of(self.index.name_texts[name])
        whole = "".join(words)
        if whole.startswith(self.whole):
            ends_a_word = len(self.whole) in accumulate(map(len, words))
            how = MatchKind.PREFIX if ends_a_word else MatchKind.PARTIAL
            quality = 1.0 if ends_a_word else 0.9 if self.is_unspaced or len(self.words) > 1 else 0.8
            return self._scored(name, how, quality, len(self.whole) / len(whole), is_at_start=True)
        earned, covered, kinds = 0.0, 0, set()
        for typed in self.words:
            if found := self._find_word(typed, words):
                word, kind, quality = found
                if word in words:
                    words.remove(word)
                earned, covered = earned + quality * len(typed), covered + len(typed)
                kinds.add(kind)
            elif typed == stray:
                kinds.add(MatchKind.TYPO)
            elif typed in self.large_words:
                return None
        how = next((kind for kind in (MatchKind.TYPO, MatchKind.PARTIAL) if kind in kinds), MatchKind.WORDS)
        coverage = min(covered / len(whole), 1.0)
        return self._scored(name, how, earned / len(self.whole), coverage, whole[:3] == self.whole[:3])

    def _find_word(self, typed: str, words: list[str]) -> tuple[str, MatchKind, float] | None:
        """The word of a name that a typed word stands for, and how well."""
        if typed in words:
            return typed, MatchKind.WORDS, 1.0
        joined = "".join(words)
        if (start := joined.find(typed)) >= 0:
            edges = set(accumulate(map(len, words), initial=0))
            if start in edges and start + len(typed) in edges:
                return typed, MatchKind.WORDS, 1.0
            if start in edges or self.is_unspaced or any(word.startswith(typed) for word in words):
                return typed, MatchKind.PARTIAL, 0.9 if self.is_unspaced else 0.8
        for word, slips in self.corrections.get(typed, {}).items():
            if word in words or (len(word) > 4 and word in joined):
                return word, MatchKind.TYPO, 0.85 - 1.6 * slips / max(len(typed), len(word))
        return (typed, MatchKind.PARTIAL, 0.55) if start >= 0 and len(typed) > 3 else None

    def _scored(self, name: int, how: MatchKind, quality: float, coverage: float, is_at_start: bool) -> _Fit:
        penalty = _ORIGIN_PENALTIES[Origin(self.index.name_origins[name])]
        score = 0.45 * quality + 0.22 * coverage + 0.04 * is_at_start + 0.18 * self._popularity(name)
        return _Fit(name, how, score - penalty, round(coverage, 2))

    def _popularity(self, name: int) -> float:
        return self.index.cards[self.index.name_cards[name]].popularity
