"""Roundabout ways of asking, put plainly before any word is looked up.

A frame only replaces the words that it spells out. What stands in its slots is passed on as it
was typed, so every frame goes with every predicate, and no unknown word is lost.
"""

import re
from functools import cache
from typing import NamedTuple

from app.ask.grammar.lexicon import Term, frame_lines, inflections
from app.ask.mentions.tokens import Token, Use

CARD = "§"  # stands for a card's name, with whatever ending it was given
BARE = "~"  # the verb after it loses its ending
_PIECE = re.compile(r"\{\w+\}|\(\?<?!|[()|?]|[^\s(){}|?]+")
_AFTER_A_CLAUSE = "right|yeah|yea|correct|lol|lmao|tho|though|or|if|when|after|once|as|because|since|now|then"
_SYMBOLS = {
    "(": "(?:",
    "(?!": "(?!",
    "(?<!": "(?<!",
    ")": ")",
    "|": "|",
    "?": "?",
    "^": r"(?:^|(?<=[,.?] )|(?<=\bso )|(?<=\bbut ))",
    "$": rf"(?=$|[,.?] |(?:{_AFTER_A_CLAUSE}) )",
    "*": r"[^ ,.?]+ ",
    "...": r"(?:(?!(?:if|when|while|but|so|can|does|is) )[^ ,.?]+ ){1,9}?",
    "#": r"\d+ ",
    "-ing": r"[^ ]+ing ",
    ",": r"[,.?] ",
    "¿": r"\? ",
    CARD: CARD + "[^ ]* ",
}


class Word(NamedTuple):
    text: str
    token: Token
    term: Term | None = None  # where it is settled already


class _Frame(NamedTuple):
    pattern: re.Pattern[str]
    replacement: list[str]


def plainly_put(words: list[Word], language: str) -> list[Word]:
    text = _joined(words)
    for frame in _frames(language):
        if match := frame.pattern.search(text):
            words = _replaced(words, match, frame.replacement)
            text = _joined(words)
    return words


def _joined(words: list[Word]) -> str:
    return "".join(f"{word.text} " for word in words)


def _replaced(words: list[Word], match: re.Match[str], replacement: list[str]) -> list[Word]:
    def indexes(slot: str | int) -> range:
        start, end = match.span(slot)
        return range(match.string.count(" ", 0, max(start, 0)), match.string.count(" ", 0, max(end, 0)))

    whole = indexes(0)
    slots = {name: indexes(name) for name in match.re.groupindex}
    kept = {index for piece in replacement for index in slots.get(_slot_of(piece), ())}
    spelled = [words[index].token for index in whole if index not in kept] or [words[whole.start].token]
    span = spelled[0].start, spelled[-1].end
    put: list[Word] = []
    for piece in replacement:
        if filled := slots.get(_slot_of(piece)):
            put += words[filled.start : filled.stop]
        elif text := piece.strip("}").partition("|")[2] if _slot_of(piece) else piece:
            put.append(_written(text, *span))
    return [*words[: whole.start], *put, *words[whole.stop :]]


def _slot_of(piece: str) -> str:
    return piece.strip("{}").partition("|")[0] if piece.startswith("{") else ""


def _written(text: str, start: int, end: int) -> Word:
    token = Token(text, start, end, Use.STOP if text in ",.?" else Use.GRAMMAR)
    sort, is_a_term, value = text.partition("=")
    return Word(text, token, Term(sort, value, "", start, end, value) if is_a_term else None)


@cache
def _frames(language: str) -> list[_Frame]:
    frames, slots = [], dict[str, str]()
    for line in frame_lines(language):
        pattern, is_a_frame, replacement = line.partition(" =>")
        if is_a_frame:
            expression = _expression(pattern, slots, language, is_captured=True)
            frames.append(_Frame(re.compile(r"(?<![^ ])" + expression), replacement.split()))
        else:
            name, _, pattern = line.partition(" = ")
            slots[name.strip("{}")] = _expression(pattern, slots, language, is_captured=False)
    return frames


def _expression(pattern: str, slots: dict[str, str], language: str, *, is_captured: bool) -> str:
    """Every word is matched with the space after it."""
    parts = []
    for piece in _PIECE.findall(pattern):
        if piece in _SYMBOLS:
            parts.append(_SYMBOLS[piece])
        elif name := _slot_of(piece):
            opening = f"(?P<{name}>" if is_captured else "(?:"
            parts.append(f"{opening}{slots[name.rstrip('23')]})")
        elif piece[-1] in "~+" and len(piece) > 1:
            forms = sorted({form for form, _ in inflections(piece[:-1], piece[-1], language)})
            parts.append(f"(?:(?:{'|'.join(forms)}) )")
        else:
            parts.append(f"(?:{re.escape(piece)} )")
    return "".join(parts)
