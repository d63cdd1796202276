"""Roundabout ways of asking and telling, put plainly before any word is looked up.

A frame only replaces the words that it spells out. What stands in its slots is passed on as it
was typed, so every frame goes with every predicate, and no unknown word is lost.
"""

import re
from functools import cache
from itertools import pairwise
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
    "*": r"(?:[^ ,.?]+ )",
    "...": r"(?:(?!(?:if|when|while|but|so|can|does|is) )[^ ,.?]+ ){1,9}?",
    "#": r"\d+ ",
    "-ing": r"[^ ]+ing ",
    ",": r"(?:[,.?] )",
    "¿": r"\? ",
    CARD: CARD + "(?!able)[^ ]* ",
}


class Word(NamedTuple):
    text: str
    token: Token
    term: Term | None = None  # where it is settled already


class _Frame(NamedTuple):
    expression: str
    needs: list[frozenset[str]]  # one word of each must be in the text
    replacement: list[str]


def plainly_put(words: list[Word], language: str) -> list[Word]:
    text, present = _joined(words), {word.text for word in words}
    for frame in _frames(language):
        if any(map(present.isdisjoint, frame.needs)):
            continue
        if matches := list(_compiled(frame.expression).finditer(text)):
            for match in reversed(matches):
                words = _replaced(words, match, frame.replacement)
            text, present = _joined(words), {word.text for word in words}
    return words


@cache
def _compiled(expression: str) -> re.Pattern[str]:
    return re.compile(r"(?<![^ ])" + expression)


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
            frames.append(_Frame(expression, _needed(pattern, language), replacement.split()))
        else:
            name, _, pattern = line.partition(" = ")
            slots[name.strip("{}")] = _expression(pattern, slots, language, is_captured=False)
    return frames


def _needed(pattern: str, language: str) -> list[frozenset[str]]:
    """The words that the pattern cannot do without. Of a choice, that is each way's last word."""
    pieces, needs, at = [*_PIECE.findall(pattern), ""], [], 0
    while pieces[at] not in ("", "|"):
        start, depth = at, 0
        while depth := depth + pieces[at].startswith("(") - (pieces[at] == ")"):
            at += 1
        part, at = pieces[start : at + 1], at + 1
        ends = [one for one, then in pairwise([*part, ")"]) if then in ("|", ")") and one != ")"]
        is_plain = not {"(?!", "(?<!"} & set(part) and all(re.fullmatch(r"\w+[~+]?", each) for each in ends)
        if is_plain and pieces[at] != "?":
            needs.append(frozenset(form for each in ends for form in _spellings(each, language)))
        at += pieces[at] == "?"
    return needs if not pieces[at] else []


def _spellings(piece: str, language: str) -> list[str]:
    if piece[-1] in "~+" and len(piece) > 1:
        return sorted({form for form, _ in inflections(piece[:-1], piece[-1], language)})
    return [piece]


def _expression(pattern: str, slots: dict[str, str], language: str, *, is_captured: bool) -> str:
    """Every word is matched with the space after it."""
    parts = []
    for piece in _PIECE.findall(pattern):
        if piece in _SYMBOLS:
            parts.append(_SYMBOLS[piece])
        elif name := _slot_of(piece):
            opening = f"(?P<{name}>" if is_captured else "(?:"
            parts.append(f"{opening}{slots[name.rstrip('23')]})")
        else:
            parts.append(f"(?:(?:{'|'.join(map(re.escape, _spellings(piece, language)))}) )")
    return "".join(parts)
