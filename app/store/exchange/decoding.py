"""A file's bytes to text, in the encodings that editors and spreadsheets save."""

import re
from typing import NamedTuple

from app.cards.byte_order import wide_encoding
from app.store.refusals import Refusal

_WESTERN = (
    "(?<![^\x00-\x7f]{2})"  # Western text never has three such characters in a row.
    "(?:[áàâãäåçéèêëíïîñóôõöøúùûüßæœ¿¡ºª°«»\u2018\u2019“”\u2013—…•€£©®\xa0\xd7]|(?<![a-z])[ÁÀÂÃÄÇÉÊÍÑÓÔÕÖÚÜ])"
)
_CJK_SIGNS = "\u2010-\u2312\u2460-\u2606\u3000-\u303f\uff01-\uff5e"
# What each legacy encoding's text looks like. General detectors misjudge files as short as these.
_EXPECTED = {
    "cp1252": re.compile(_WESTERN),
    "cp949": re.compile(f"[\uac00-\ud7a3\u3131-\u318e\xb7{_CJK_SIGNS}]"),
    "cp932": re.compile(f"[\u3041-\u30ff\u4e00-\u9fff{_CJK_SIGNS}]"),
    "mac_roman": re.compile(_WESTERN),
}
_SURE = 0.8


class BadFile(Refusal):
    """A file that cannot be read, with one line for each fault."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


class Decoded(NamedTuple):
    text: str
    guessed: str | None = None  # the legacy encoding assumed, which the user should be told


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile("This is a spreadsheet's own format. Save it as CSV, and import that.")
    if data.startswith(b"\x1f\x8b"):
        raise BadFile("This file is compressed. Unpack it; or, if it is a backup, use `judgecall restore`.")
    stated = encoding or _unicode_encoding(data)
    try:
        return Decoded(_tidy(data.decode(stated or "utf-8")))
    except LookupError:
        raise BadFile(f'"{encoding}" is not an encoding. Try utf-8, cp1252, cp949 or cp932.') from None
    except UnicodeDecodeError as error:
        guess = None if stated else _legacy_encoding(data)
        if guess is None:
            line = data.count(b"\n", 0, error.start) + 1
            mend = "Save the file as UTF-8, or name its encoding with --encoding."
            raise BadFile(f"line {line}: the text is not {stated or 'utf-8'}. {mend}") from None
        return Decoded(_tidy(data.decode(guess)), guess)


def _tidy(text: str) -> str:
    text = re.sub("\r+\n|\r", "\n", text.rstrip("\x1a\x00"))
    text = text.lstrip("\ufeff").replace("\n\ufeff", "\n")
    fenced = re.fullmatch(r"\s*```\w*\n(.*\n)```\s*", text, re.DOTALL)  # Pasted from a chat or a forum.
    return f"\n{fenced[1]}" if fenced else text


def _unicode_encoding(data: bytes) -> str | None:
    if marked := wide_encoding(data):
        return marked
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _legacy_encoding(data: bytes) -> str | None:
    sample = [line for line in data.splitlines() if not line.isascii()][:2000]
    if any(
        line.decode(errors="ignore").encode() == line and len(line.decode()) < len(line) - 1
        for line in sample
    ):
        return None  # Some lines are UTF-8 and some are not: any one reading would garble part of it.
    fit: dict[str, float] = {}
    for encoding, expected in _EXPECTED.items():
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        special = re.findall("[^\x00-\x7f]", text)
        # Bytes of other encodings fall on rare syllables, which the older Korean standard lacks.
        rare = sum(len(c.encode("euc_kr", "replace")) != 2 for c in special) if encoding == "cp949" else 0
        fit[encoding] = (len(expected.findall(text)) - rare) / len(special)
    best = max(fit, key=fit.__getitem__)
    return best if fit[best] >= _SURE else None
