"""Whether a search's match really accounts for the words that were typed."""

import re

from rapidfuzz import fuzz

from app.ask.mentions.mention import CERTAIN, WELL_KNOWN, WHOLE_KINDS
from app.ask.mentions.tokens import Token, Use
from app.cards.folding import fold, words_of
from app.cards.search import Match, MatchKind

_PLAUSIBLE = 0.45
_PLAYED = 0.2
_ALIKE, _VERY_ALIKE = 72, 82
_NEARLY_ALL = 0.85
_LONG_ENOUGH = 5
_FILLERS = frozenset({"the", "of", "a", "de", "del", "do", "da", "la", "el", "の", "-의"})


def explains(match: Match, typed: str, words: list[Token]) -> bool:
    """Every typed word is in the name; only words that we do not know may be misspelt."""
    if match.how in (MatchKind.PASSCODE, MatchKind.SET_NUMBER):
        return match.score >= CERTAIN and len(fold(typed)) > 5
    if match.how is MatchKind.INITIALS:
        return len(words) == 1
    name = fold(match.matched)
    if fold(typed) == name:
        return True
    name_words = words_of(match.matched)
    untyped = [each for each in name_words if all(each != fold(token.word) for token in words)]
    for token in words:
        word = fold(token.word)
        if token.word in _FILLERS or token.word == "and":
            continue
        if token.use is not Use.NAME and word.isascii():
            if not any(word.removesuffix("s") == other.removesuffix("s") for other in name_words):
                return False
        elif word not in name and not (untyped and _is_a_slip_for(word, name, untyped)):
            return False
    return True


def _is_a_slip_for(word: str, name: str, name_words: list[str]) -> bool:
    if any(fuzz.ratio(word, other) >= _ALIKE for other in name_words):
        return True
    # Words may have been run together, as they always are in Japanese.
    return fuzz.partial_ratio(word, name.ljust(len(word))) >= (_VERY_ALIKE if word.isascii() else _ALIKE)


def may_end_here(match: Match, typed: str, words: list[Token]) -> bool:
    if match.score < _PLAUSIBLE or "and" in (words[0].word, words[-1].word):
        return False
    if match.how in WHOLE_KINDS:
        return True
    if re.search(r"[,;?!]", typed) and not re.search(r"[,;?!]", match.matched):
        return False
    is_guess = match.how in (MatchKind.TYPO, MatchKind.PARTIAL, MatchKind.INITIALS)
    if is_guess and typed.isascii() and not _is_near_enough(match, typed, words):
        return False
    if all(token.use is not Use.NAME for token in words) and (is_guess or match.popularity < _PLAYED):
        return False
    name = fold(match.matched)
    edges = ((words[0], name.startswith), (words[-1], name.endswith))
    return all(
        token.word not in _FILLERS or (match.coverage >= _NEARLY_ALL and is_at_edge(fold(token.word)))
        for token, is_at_edge in edges
    )


def _is_near_enough(match: Match, typed: str, words: list[Token]) -> bool:
    """A word that we do not know is no card just for being a little like part of a name."""
    if match.how is MatchKind.INITIALS:
        return match.popularity >= WELL_KNOWN
    if match.how is MatchKind.PARTIAL:
        return match.popularity >= WELL_KNOWN and (len(words) > 1 or len(typed) >= _LONG_ENOUGH)
    if match.coverage >= _NEARLY_ALL:
        return (
            fuzz.ratio(fold(typed), fold(match.matched)) >= (_VERY_ALIKE - 4)
            and len(typed) >= _LONG_ENOUGH - 1
        )
    return match.popularity >= _PLAYED and len(typed) > _LONG_ENOUGH
