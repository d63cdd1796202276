"""Text from a file, in whichever encoding it was saved."""

from collections.abc import Callable

from app.cards.byte_order import wide_encoding
from app.cards.decks.findings import BadList

MAX_CHARACTERS = 500_000
_OLDER_ENCODINGS = ("cp1252", "cp932", "cp949", "gb18030", "big5", "mac_roman")


def lines_of(saved: str | bytes, makes_sense: Callable[[str], bool] = str.isprintable) -> list[str]:
    """Short files defeat guessing by statistics, so `makes_sense` judges lines in each older encoding."""
    if len(saved) > MAX_CHARACTERS:
        raise BadList(
            "It is longer than %(count)s characters. Give just the list.", count=format(MAX_CHARACTERS, ",")
        )
    text = saved if isinstance(saved, str) else _decode(saved, makes_sense)
    # A program that took UTF-16 for UTF-8 leaves a NUL in every character, and a broken mark.
    text = text.replace("\0", "").replace("\ufeff", "").lstrip("\ufffdÿþ").removeprefix("ï»¿")
    text = text.encode(errors="replace").decode()
    return [line.strip(" \t\x1a\xa0\u3000\u200b") for line in text.replace("\r\r\n", "\n").splitlines()]


def _decode(saved: bytes, makes_sense: Callable[[str], bool]) -> str:
    if encoding := wide_encoding(saved):
        return saved.decode(encoding, errors="replace")
    if saved.rstrip(b"\0").count(0) > len(saved) // 8:
        is_little_endian = saved[1::2].count(0) >= saved[::2].count(0)
        return saved.decode("utf-16-le" if is_little_endian else "utf-16-be", errors="replace")
    try:
        return saved.decode()
    except UnicodeDecodeError:
        guesses = [saved.decode(encoding, errors="replace") for encoding in _OLDER_ENCODINGS]
        return max(guesses, key=lambda guess: _sense_in(guess, makes_sense))


def _sense_in(text: str, makes_sense: Callable[[str], bool]) -> int:
    return sum(map(makes_sense, [line for line in text.splitlines() if not line.isascii()][:20]))
