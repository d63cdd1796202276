"""Names reduced to what people agree on when they type them."""

import re
import unicodedata

_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_SPELT_OUT = {
    "α": " alpha ", "β": " beta ", "γ": " gamma ", "δ": " delta ", "ω": " omega ",
    "æ": "ae", "œ": "oe", "ø": "o", "ð": "d", "×": " x ",
}  # fmt: skip
_ACCENTS = range(0x300, 0x370)
_SILENT = "'’‘`ʼー\u00ad\u200b\u200c\u200d\ufeff"
_LETTERS: dict[int, int | str | None] = {
    **_KATAKANA_TO_HIRAGANA,
    **{ord(letter): spelt for letter, spelt in _SPELT_OUT.items()},
    **dict.fromkeys([*_ACCENTS, *map(ord, _SILENT)]),
}
_WORD = re.compile(r"(?:[^\W_]|[\u3099\u309a])+")


def words_of(text: str) -> list[str]:
    """Without case, accents, width or punctuation. Hangul is left as letters, so a slip costs one edit."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_LETTERS)
    words = _WORD.findall(plain)
    # "&" is punctuation, so "and" must go too.
    return [word for word in words if word != "and"] or words


def fold(text: str) -> str:
    """The same for every way of typing one name, spaces included."""
    return "".join(words_of(text))
