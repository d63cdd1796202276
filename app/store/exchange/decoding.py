"""A file's bytes to text, in the encodings that editors and spreadsheets save."""

import re
from typing import NamedTuple

from app.cards.encoding import encoding_of
from app.store.refusals import Refusal

# Each further candidate makes short files in these likelier to be misjudged.
_OLDER_ENCODINGS = ("cp1252", "cp949", "cp932")


class BadFile(Refusal):
    """A file that cannot be read, with one line for each fault."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


class Decoded(NamedTuple):
    text: str
    guessed: str | None = None  # the older encoding assumed, which the user should be told


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile("This is a spreadsheet's own format. Save it as CSV, and import that.")
    if data.startswith(b"\x1f\x8b"):
        raise BadFile("This file is compressed. Unpack it; or, if it is a backup, use `judgecall restore`.")
    chosen = encoding or encoding_of(data, _OLDER_ENCODINGS)
    try:
        text = data.decode(chosen)
    except LookupError:
        raise BadFile(f'"{encoding}" is not an encoding. Try utf-8, cp1252, cp949 or cp932.') from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        mend = "Save the file as UTF-8, or name its encoding with --encoding."
        raise BadFile(f"line {line}: the text is not {chosen}. {mend}") from None
    is_guess = not encoding and chosen in _OLDER_ENCODINGS and not text.isascii()
    return Decoded(_tidy(text), chosen if is_guess else None)


def _tidy(text: str) -> str:
    text = re.sub("\r+\n|\r", "\n", text.rstrip("\x1a\x00"))
    text = text.lstrip("\ufeff").replace("\n\ufeff", "\n")
    fenced = re.fullmatch(r"\s*```\w*\n(.*\n)```\s*", text, re.DOTALL)  # Pasted from a chat or a forum.
    return f"\n{fenced[1]}" if fenced else text
