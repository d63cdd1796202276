"""The one tokeniser, for card text and for the words of a pattern alike."""

import re
from enum import StrEnum

from msgspec import Struct

from app.reader.text import Text


class Kind(StrEnum):
    """No word is spelt like one of these, so words and kinds can share a set."""

    WORD = "<word>"
    NUMBER = "<number>"
    ORDINAL = "<ordinal>"
    NAME = "<name>"
    MARK = "<mark>"


class Token(Struct, frozen=True, gc=False):
    kind: Kind
    word: str  # as a pattern spells it
    raw: str  # as printed
    start: int
    end: int


# A hyphen after a letter parts words as a space does, since printings differ: "Attack-Position".
# In "A-Counter" it stays, or the name would be an article.
_TOKEN = re.compile(
    r"""(?=\S)(?:
        (?P<WORD>a-(?=counter)|[^\W\d_]+(?:'(?:t|re|ve)\b|\(s\))?|\(s\))
      | (?P<NAME>"_+")
      | (?P<ORDINAL>[0-9]+(?:st|nd|rd|th)\b)
      | (?P<NUMBER>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)
      | (?P<MARK>'s\b|(?!(?<=[a-z])-)\S))""",
    re.VERBOSE,
)
_KINDS: dict[str | None, Kind] = {kind.name: kind for kind in Kind}
_SPELLINGS = {"graveyard": "gy", "graveyards": "gys", "graveyard(s)": "gy(s)", "'": "'s", "×": "x", "•": "●"}


def tokenise(text: Text) -> list[Token]:
    """Offsets are those of the text's box."""
    tokens, offset, raw = [], text.start, text.raw
    for found in _TOKEN.finditer(text.words):
        start, end = found.span()
        word, kind = found[0], _KINDS[found.lastgroup]
        tokens.append(Token(kind, _SPELLINGS.get(word, word), raw[start:end], offset + start, offset + end))
    return tokens


def words_of(spelling: str) -> list[str]:
    return [token.word for token in tokenise(Text.of(spelling))]
