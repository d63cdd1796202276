"""A typed question, cut into words and punctuation, and the language that it is in."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from app.ask.grammar.lexicon import SPACED, Lexicon, framed_words, is_everyday, lexicon_of

MAX_TOKENS = 160


class Use(Enum):
    GRAMMAR = auto()  # in the lexicon
    EVERYDAY = auto()
    NAME = auto()  # no word that we know, so perhaps a card's
    STOP = auto()


class Token(NamedTuple):
    word: str  # in lower case, without accents or apostrophes
    start: int
    end: int
    use: Use


_HANGUL = "가-힣"
_JAPANESE = "々ぁ-ゖァ-ヺー一-鿿"
_RUN = re.compile(
    rf"(?P<korean>[{_HANGUL}]+(?: [{_HANGUL}]+)*)"
    rf"|(?P<japanese>[{_JAPANESE}]+(?:[12](?=[枚体タ回度])[{_JAPANESE}]+)*)"
    r"|(?P<figure>\d{1,2}[,.]\d{3}\b|\d+(?:\.\d)?k\b|\d+(?=(?:lp|atk|def|mats?|dmg)\b)|(?<![\d,.])\d['’]?s\b)"
    r"|(?P<unit>\b(?:lvl?|level|rank|link|turn|atk|def|lp)(?=\d+s?\b))"
    rf"|(?P<word>[^\W_{_HANGUL}{_JAPANESE}]+(?:['’`][a-zA-Z]{{1,3}}\b)?)"
    r"|(?P<stop>[?？]+|[.!;。！…]+|[,、:()¿]|\s[-–—]+\s|-+>|=>|—)|(?P<sign>[/&+])",
    re.IGNORECASE,
)
_STOPS = {"?": "?", "？": "?", ".": ".", "!": ".", ";": ".", "。": ".", "！": ".", "…": ".", "¿": ","}
_SIGNS = {"/": "or", "&": "and", "+": "and"}
_LONGEST_ENTRY = 14  # in characters, where words are not spaced


def plain(typed: str) -> str:
    letters = unicodedata.normalize("NFKD", typed.casefold())
    return "".join(letter for letter in letters if letter.isalnum())


def language_of(text: str) -> str:
    if re.search(f"[{_HANGUL}]", text):
        return "ko"
    if re.search(f"[{_JAPANESE}]", text):
        return "ja"
    words = [plain(word) for word in re.findall(r"[^\W\d_]+(?:['’]\w+)?", text)]
    english = lexicon_of("en").own_words
    if all(word in english or is_everyday(word) for word in words):
        return "en"

    def fit(language: str) -> float:
        own = lexicon_of(language).own_words
        is_marked = {"es": "[¿ñ]", "pt": "[ãõç]"}.get(language)
        return sum(word in own for word in words) + 0.5 * bool(is_marked and re.search(is_marked, text))

    return max(SPACED, key=fit)


def tokens_of(text: str, lexicon: Lexicon) -> list[Token]:
    found: list[Token] = []
    for run in _RUN.finditer(text):
        typed, start, end = run[0], run.start(), run.end()
        if run["korean"]:
            found += _korean(typed, start, lexicon)
        elif run["japanese"]:
            found += _japanese(typed, start, lexicon)
        elif run["stop"]:
            found.append(Token(_STOPS.get(typed[0], ","), start, end, Use.STOP))
        elif run["sign"]:
            is_short_for_with = (
                typed == "/" and found and found[-1].word == "w" and text[end : end + 2] != "o "
            )
            found += [] if is_short_for_with else [Token(_SIGNS[typed], start, end, Use.GRAMMAR)]
        else:
            word = _figure(typed) if run["figure"] else _unstretched(plain(typed), lexicon)
            found.append(Token(word, start, end, _use_of(word, lexicon)))
    return found


def _unstretched(word: str, lexicon: Lexicon) -> str:
    """As in "sooo" and "plsss"."""
    short = re.sub(r"([a-z])\1{2,}", r"\1", word)
    return short if short in lexicon.phrases else word


def _figure(typed: str) -> str:
    return str(round(float(typed[:-1]) * 1000)) if typed[-1] in "kK" else plain(typed).removesuffix("s")


def _use_of(word: str, lexicon: Lexicon) -> Use:
    if word in lexicon.phrases or (word.isdecimal() and len(word) < 6):
        return Use.GRAMMAR
    is_known = word in lexicon.words or word in framed_words() or is_everyday(word)
    return Use.EVERYDAY if is_known else Use.NAME


def _longest(run: str, at: int, lexicon: Lexicon, prefix: str = "") -> str | None:
    ends = range(min(len(run), at + _LONGEST_ENTRY), at, -1)
    return next((run[at:end] for end in ends if prefix + run[at:end] in lexicon.phrases), None)


def _japanese(run: str, start: int, lexicon: Lexicon) -> Iterator[Token]:
    """There are no spaces, so what lies between the words that we know is taken for a name."""
    at = done = 0
    while at < len(run):
        if (known := _longest(run, at, lexicon)) is None:
            at += 1
            continue
        if at > done:
            yield Token(run[done:at], start + done, start + at, Use.NAME)
        yield Token(known, start + at, start + at + len(known), Use.GRAMMAR)
        at = done = at + len(known)
    if done < len(run):
        yield Token(run[done:], start + done, start + len(run), Use.NAME)


def _korean(run: str, start: int, lexicon: Lexicon) -> Iterator[Token]:
    """A word is a stem and its endings. One whose stem is not known is a name, perhaps with a particle."""
    at = 0
    while at < len(run):
        pieces = _korean_word(run, at, lexicon)
        if pieces is None:
            word = run[at:].split(" ")[0]
            tails = (_endings(run, at + cut, lexicon) for cut in range(max(len(word) - 2, 1), len(word)))
            particle = next((tail for tail in tails if tail and _is_particle(tail, lexicon)), [])
            stem = run[at : particle[0][1]] if particle else word
            yield Token(stem, start + at, start + at + len(stem), Use.NAME)
            pieces, at = particle, at + len(stem)
        for entry, begins in pieces:
            at = begins + len(entry.removeprefix("-"))
            yield Token(entry, start + begins, start + at, Use.GRAMMAR)
        at += 1


_Pieces = list[tuple[str, int]]  # entries of the lexicon, and where each begins


def _is_particle(pieces: _Pieces, lexicon: Lexicon) -> bool:
    return len(pieces) == 1 and lexicon.phrases[pieces[0][0]][0][0] in ("post", "det")


def _korean_word(run: str, at: int, lexicon: Lexicon) -> _Pieces | None:
    for end in range(min(len(run), at + _LONGEST_ENTRY), at, -1):
        if run[at:end] in lexicon.phrases and (rest := _endings(run, end, lexicon)) is not None:
            return [(run[at:end], at), *rest]
    return _endings(run, at, lexicon) if at == 0 and len(run.split(" ")[0]) < 3 else None


def _endings(run: str, at: int, lexicon: Lexicon) -> _Pieces | None:
    if at == len(run) or run[at] == " ":
        return []
    for end in range(min(len(run), at + _LONGEST_ENTRY), at, -1):
        for entry in ("-" + run[at:end], *([run[at:end]] if end - at > 1 else [])):
            if entry in lexicon.phrases and (rest := _endings(run, end, lexicon)) is not None:
                return [(entry, at), *rest]
    return None
