"""Text to search terms. Done here, not by the database, so that both databases find the same notes.

The terms are stored: a change to them needs a migration that indexes every note again.
"""

import hashlib
import re
import unicodedata
from functools import lru_cache

SHORTEST_PREFIX = 3
LONGEST_TERM = 12

# Scripts written without spaces, or with particles joined on.
_HANGUL = "\u1100-\u11ff\uac00-\ud7a3"
_KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc"
_HAN = "\u3005-\u3007\u3400-\u9fff\U00020000-\U0003134f"
_UNSPACED = _HANGUL + _KANA + _HAN
_RUNS = re.compile(f"([{_UNSPACED}]+)|([^\\W_{_UNSPACED}]+)")
# Not kana's voicing marks, which change the word.
_ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d]")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
    | {chr(katakana): chr(katakana - 0x60) for katakana in range(0x30A1, 0x30F7)}
)


def fold(text: str) -> str:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def stored_terms(text: str) -> set[str]:
    """Each word's beginnings, so "negat" finds "negated"; each CJK character, and each pair of them."""
    terms: set[str] = set()
    for unspaced, word in _RUNS.findall(fold(text)):
        terms.update(_beginnings(word) if word else (*unspaced, *_pairs(unspaced)))
    return terms


def query_terms(text: str) -> list[str]:
    """The terms that a note must all have."""
    terms: list[str] = []
    for unspaced, word in _RUNS.findall(fold(text)):
        terms += [word[:LONGEST_TERM]] if word else _pairs(unspaced) or [unspaced]
    return list(dict.fromkeys(terms))


@lru_cache(maxsize=4096)
def marker(fact: str) -> str:
    """A term that no text yields, for finding notes by card or rule in the same index."""
    return "§" + hashlib.sha256(fact.encode(errors="replace")).hexdigest()[:14]


def _beginnings(word: str) -> list[str]:
    word = word[:LONGEST_TERM]
    if word.isdigit():
        return [word]
    return [word, *(word[:end] for end in range(SHORTEST_PREFIX, len(word)))]


def _pairs(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(len(run) - 1)]
