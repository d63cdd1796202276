"""Searching for partial and misspelt names, around the words that no whole name explains."""

from collections.abc import Iterator

from app.ask.grammar.lexicon import is_english, mended
from app.ask.mentions.likeness import explains, may_end_here
from app.ask.mentions.mention import WELL_KNOWN, Mention
from app.ask.mentions.passage import Passage, stems
from app.ask.mentions.tokens import Use
from app.cards.folding import fold, words_of
from app.cards.search import MatchKind

_MAX_SEARCHES = 60
_LONGEST_SEARCH = 6
_CANDIDATES = 6
_IN_NAMES = frozenset({"noun", "type", "attribute", "tag", "skip", "zone", "stat", "num", "state", "foreign"})
_FAMILIES = frozenset({"pot", "hero", "welcome", "lady"})
_JOINING = frozenset(
    {"of", "the", "and", "de", "del", "do", "da", "dos", "la", "el", "の", "-의", "in", "for", "to"}
)


class Searcher(Passage):
    searches = 0

    def searched(self, taken: set[int]) -> Iterator[Mention]:
        """Around each word that is still unexplained, and each pair of everyday words."""
        spans = dict.fromkeys(
            span for index in range(len(self.tokens)) for span in self._spans_at(index, taken)
        )
        for first, last in spans:
            found = [
                each
                for stem, ending in stems(self._typed(first, last))
                if (each := self._search(first, last, stem, ending))
            ]
            if found:
                yield max(found, key=lambda each: each.matches[0].score - 0.02 * bool(each.ending))

    def _is_a_short_name(self, index: int) -> bool:
        """An everyday word that is what players call a whole family of cards: "they Ash my pot"."""
        return self.tokens[index].word in _FAMILIES

    def _may_be_in_a_name(self, index: int) -> bool:
        token = self.tokens[index]
        is_capitalised = self.text[token.start].isupper() and index > 0 and token.word != "i"
        return token.use in (Use.NAME, Use.EVERYDAY) or self._meaning(index)[0] in _IN_NAMES or is_capitalised

    def _spans_at(self, index: int, taken: set[int]) -> Iterator[tuple[int, int]]:
        tokens, token = self.tokens, self.tokens[index]
        if index in taken or token.use not in (Use.NAME, Use.EVERYDAY):
            return
        is_in_a_slot = self._meaning(index - 1)[0] in ("verb", "whose", "det") or not taken.isdisjoint(
            (index - 1, index + 1)
        )
        if token.use is Use.EVERYDAY and not is_in_a_slot:
            return
        for size in range(1, _LONGEST_SEARCH + 1):
            for first in range(max(index - size + 1, 0), min(index, len(tokens) - size) + 1):
                last = first + size - 1
                inner = range(first, last + 1)
                if any(tokens[each].word in (".", "?") for each in inner) or (
                    size == 1 and token.use is Use.EVERYDAY and not self._is_a_short_name(index)
                ):
                    continue
                small = [each for each in inner if not self._may_be_in_a_name(each) and each not in taken]
                is_joined = all(
                    tokens[each].word in _JOINING or tokens[each].use is Use.STOP for each in small
                )
                if not small or (is_joined and first not in small and last not in small):
                    yield first, last

    def _search(self, first: int, last: int, stem: str, ending: str) -> Mention | None:
        self.searches += 1
        if self.searches > _MAX_SEARCHES or len(fold(stem)) < 3:
            return None
        *others, final = [each for each in self.tokens[first : last + 1] if each.use is not Use.STOP]
        words = [*others, final._replace(word=fold(stem[final.start - self.tokens[first].start :]))]
        matches = [
            match
            for match in self.cards.search(stem, _CANDIDATES)
            if explains(match, stem, words) and may_end_here(match, stem, words)
        ]
        if len(stem) < 2 and not stem.isascii():
            return None
        if not matches or (
            matches[0].how is MatchKind.TYPO and ending not in ("", "s", "'s") and len(stem) < 6
        ):
            return None
        best = matches[0]
        is_a_participle = not ending and final.word.endswith(("ed", "ing")) and best.popularity < WELL_KNOWN
        is_like_a_nickname = best.how is MatchKind.TYPO and best.matched != best.name and len(stem) < 7
        if first == last and stem.isascii() and (is_a_participle or is_like_a_nickname):
            return None
        is_a_word = first == last and is_english(self.tokens[first].word)
        if (
            is_a_word
            and fold(stem) not in words_of(best.matched)
            and not (best.popularity >= WELL_KNOWN and best.how is MatchKind.PREFIX and not ending)
        ):
            return None
        is_a_word_of_theirs = first == last and stem.islower() and self.lexicon.language in ("es", "pt")
        opens_a_known_name = best.popularity >= WELL_KNOWN and fold(best.matched).startswith(fold(stem)[:4])
        if is_a_word_of_theirs and best.matched != best.name and not (opens_a_known_name or best.score > 0.9):
            return None
        is_slip = first == last and mended(final.word, self.lexicon.language) is not None
        if is_slip and (matches[0].how in (MatchKind.TYPO, MatchKind.PARTIAL) or matches[0].popularity < 0.2):
            return None
        return Mention(first, last, self._typed(first, last), matches, ending)
