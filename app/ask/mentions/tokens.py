"""A typed question, cut into words and punctuation, and the language that it is in."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from app.ask.grammar.lexicon import SPACED, Lexicon, framed_words, is_everyday, lexicon_of
from app.ask.mentions.unspaced import Piece, japanese_words, korean_words, nicknames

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
    accented: str = ""  # the word with its accents, if it was typed with any


_HANGUL = "가-힣"
_JAPANESE = "々ぁ-ゖァ-ヺー一-鿿"
_RUN = re.compile(
    r"(?P<emoticon>[ㅋㅎㅠㅜㄷ]+)"
    rf"|(?P<korean>[{_HANGUL}]+(?: [{_HANGUL}]+)*)"
    rf"|(?P<japanese>[{_JAPANESE}]+)"
    r"|(?P<figure>\d{1,2}[,.]\d{3}\b|\d+(?:\.\d)?k\b|\d+(?=(?:lp|atk|def|mats?|dmg|pv)(?![a-z]))|(?<![\d,.])\d['’]?s\b)"
    r"|(?P<unit>(?<![a-z])(?:lvl?|level|rank|link|turn|atk|def|lp)(?=\d+s?(?![a-z])))"
    rf"|(?P<word>[^\W_{_HANGUL}{_JAPANESE}]+(?:['’`][a-zA-Z]{{1,3}}\b)?)"
    r"|(?P<stop>[?？]+|[.!;。．！…]+|[,、，:：()（）¿]|\s[-–—]+\s|-+>|=>|—)|(?P<sign>[/&+])",
    re.IGNORECASE,
)
_STOPS = {
    "?": "?",
    "？": "?",
    ".": ".",
    "!": ".",
    ";": ".",
    "。": ".",
    "．": ".",
    "！": ".",
    "…": ".",
    "¿": ",",
}
_SIGNS = {"/": "or", "&": "and", "+": "and"}
_TELLING = 1.4  # English is mixed into the other languages more than they are into English
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(ord("！"), ord("ｚ") + 1)}
_WITH_A_PRONOUN = re.compile(r"(\w+(?:[aei]r|ndo))(se|me|le)?(l[aoe]s?|se|me)")
_AS_A_VERB = re.compile(r"(\w{3,}?)(e?a[rn]?|e?ad[oa]|e?ar[oa][nm]|e?o|ee|ei|ou|e?ando)")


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
        is_marked = {"es": "[¿ñ]", "pt": r"[ãõçêôà]|\bé\b"}.get(language)
        known = sum(1 if word in english or len(word) < 3 else _TELLING for word in words if word in own)
        return known + 0.5 * bool(is_marked and re.search(is_marked, text))

    return max(SPACED, key=fit)


def tokens_of(text: str, lexicon: Lexicon) -> list[Token]:
    found: list[Token] = []
    for run in _RUN.finditer(text.translate(_HALF_WIDTH)):
        typed, start, end = run[0], run.start(), run.end()
        if run["emoticon"]:
            continue
        if run["korean"]:
            found += _unspaced(
                korean_words(typed, lexicon, is_attached=bool(text[start - 1 : start].strip())),
                start,
                lexicon,
            )
        elif run["japanese"]:
            found += _unspaced(japanese_words(typed, lexicon), start, lexicon)
        elif run["stop"]:
            found.append(Token(_STOPS.get(typed[0], ","), start, end, Use.STOP))
        elif run["sign"]:
            is_short_for_with = (
                typed == "/" and found and found[-1].word == "w" and text[end : end + 2] != "o "
            )
            found += [] if is_short_for_with else [Token(_SIGNS[typed], start, end, Use.GRAMMAR)]
        else:
            word = _figure(typed) if run["figure"] else _unstretched(plain(typed), lexicon)
            token = Token(
                word, start, end, _use_of(word, lexicon), "" if typed.isascii() else typed.casefold()
            )
            found += _with_endings_apart(token, lexicon) if lexicon.language in ("es", "pt") else [token]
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
    is_known = lexicon.has_word(word) or word in framed_words() or is_everyday(word)
    return Use.EVERYDAY if is_known else Use.NAME


def _unspaced(pieces: Iterator[Piece], start: int, lexicon: Lexicon) -> Iterator[Token]:
    for entry, begins in pieces:
        end = start + begins + len(entry.removeprefix("-"))
        is_known = entry in lexicon.phrases or (lexicon.language == "ja" and entry in lexicon.own_words)
        yield Token(entry, start + begins, end, Use.GRAMMAR if is_known else Use.NAME)


def _with_endings_apart(token: Token, lexicon: Lexicon) -> list[Token]:
    """The pronoun of "activarla", and the ending that makes a verb of a card: "ashear", "nibirou"."""
    if token.use is not Use.NAME or token.word in nicknames():
        return [token]
    if (parts := _WITH_A_PRONOUN.fullmatch(token.word)) is not None:
        verb = _with_endings_apart(_part(token, parts, 1, parts[1], lexicon), lexicon)
        if verb[-1].use is Use.GRAMMAR:
            return [*verb, *(_part(token, parts, at, f"-{parts[at]}", lexicon) for at in (2, 3) if parts[at])]
    parts = _AS_A_VERB.fullmatch(token.word)
    if parts and any(parts[1] + vowel in nicknames() for vowel in ("", *"aeiou")):
        ending = _part(token, parts, 2, f"-{parts[2]}", lexicon)
        accented = f"-{token.accented[parts.start(2) :]}" if token.accented else ""
        return [_part(token, parts, 1, parts[1], lexicon), ending._replace(accented=accented)]
    return [token]


def _part(whole: Token, parts: re.Match[str], index: int, word: str, lexicon: Lexicon) -> Token:
    start, end = parts.span(index)
    return Token(word, whole.start + start, whole.start + end, _use_of(word, lexicon))
