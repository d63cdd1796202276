"""The lines of a list that was pasted or uploaded."""

from app.cards.decks.findings import BadList
from app.cards.encoding import encoding_of

MAX_CHARACTERS = 1_000_000
_OLDER_ENCODINGS = ("cp1252", "cp932", "cp949", "gb18030", "big5", "mac-roman")


def text_of(saved: str | bytes) -> str:
    try:
        text = saved if isinstance(saved, str) else saved.decode(encoding_of(saved, _OLDER_ENCODINGS))
    except UnicodeError:
        raise BadList("This file is not text. Choose the list's own file, or paste the list.") from None
    if len(text) > MAX_CHARACTERS:
        raise BadList(
            "It is longer than %(count)s characters. Give just the list.", count=format(MAX_CHARACTERS, ",")
        )
    return text


def lines_of(saved: str | bytes) -> list[str]:
    # A program that took UTF-16 for UTF-8 leaves a NUL in every character, and a broken mark.
    text = text_of(saved).replace("\0", "").replace("\ufeff", "").lstrip("\ufffdÿþ").removeprefix("ï»¿")
    text = text.encode(errors="replace").decode()
    return [line.strip(" \t\x1a\xa0\u3000\u200b") for line in text.replace("\r\r\n", "\n").splitlines()]
