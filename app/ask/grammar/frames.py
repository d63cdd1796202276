"""Roundabout ways of asking and telling, put plainly before any word is looked up.

A frame only replaces the words that it spells out. What stands in its slots is passed on as it
was typed, so every frame goes with every predicate, and no unknown word is lost.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from app.ask.grammar.lexicon import Term, frame_lines, inflections
from app.ask.mentions.tokens import Token, Use

CARD = "§"  # stands for a card's name, with whatever ending it was given
BARE = "~"  # the verb after it loses its ending
_PIECE = re.compile(r"\{\w+\}|\(\?<?!|[()|?]|[^\s(){}|?]+")
_SLOT = re.compile(r"\{(\w+)\}")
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


Needs = tuple[frozenset[str], ...]  # one word of each must be in the text


@dataclass(eq=False)
class _Frame:
    """Few are ever tried, and a pattern is slow to compile, so each waits until its words are typed."""

    pattern: str
    replacement: list[str]
    slots: Mapping[str, str]
    language: str
    needs: Needs

    @cached_property
    def expression(self) -> re.Pattern[str]:
        return re.compile(
            r"(?<![^ ])" + _expression(self.pattern, self.slots, self.language, is_captured=True)
        )


def plainly_put(words: list[Word], language: str) -> list[Word]:
    frames, text, present = _frames(language), _joined(words), _present(words)
    waiting = _worth_trying(present, language, after=-1)
    while waiting:
        frame = frames[number := waiting.pop()]
        if any(map(present.isdisjoint, frame.needs)):
            continue
        if matches := list(frame.expression.finditer(text)):
            for match in reversed(matches):
                words = _replaced(words, match, frame.replacement)
            text, present = _joined(words), _present(words)
            waiting = _worth_trying(present, language, after=number)
    return words


def _present(words: list[Word]) -> set[str]:
    present = {word.text for word in words}
    return present | {CARD} if any(text.startswith(CARD) for text in present) else present


def _worth_trying(present: set[str], language: str, *, after: int) -> list[int]:
    """The numbers of the frames, last first."""
    by_word = _frames_by_word(language)
    found = {number for word in (*present, "") for number in by_word.get(word, ()) if number > after}
    return sorted(found, reverse=True)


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
        if piece.endswith("}-s"):
            put += [_without_its_s(words[index]) for index in slots[_slot_of(piece)]]
        elif filled := slots.get(_slot_of(piece)):
            put += words[filled.start : filled.stop]
        elif text := piece.strip("}").partition("|")[2] if _slot_of(piece) else piece:
            put.append(_written(text, *span))
    return [*words[: whole.start], *put, *words[whole.stop :]]


def _without_its_s(word: Word) -> Word:
    return word._replace(text=re.sub("(?<=ss|ch|sh)es$|s$", "", word.text))


def _slot_of(piece: str) -> str:
    return piece.removesuffix("-s").strip("{}").partition("|")[0] if piece.startswith("{") else ""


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
            needs = _needs(_PIECE.findall(pattern)[::-1], slots, language)
            frames.append(_Frame(pattern, replacement.split(), slots, language, needs))
        else:
            name, _, pattern = line.partition(" = ")
            slots = slots | {name.strip("{}"): _written_out(pattern, slots)}
    return frames


def _written_out(pattern: str, slots: Mapping[str, str]) -> str:
    return _SLOT.sub(lambda slot: f"({slots[slot[1].rstrip('23')]})", pattern)


@cache
def _frames_by_word(language: str) -> dict[str, list[int]]:
    """Each under the words of its most telling need, or under "" if it has none."""
    by_word: dict[str, list[int]] = {}
    for number, frame in enumerate(_frames(language)):
        for word in frame.needs[0] if frame.needs else ("",):
            by_word.setdefault(word, []).append(number)
    return by_word


def _needs(pieces: list[str], slots: Mapping[str, str], language: str) -> Needs:
    """Takes the pieces, last first, up to a closing bracket. The most telling need comes first."""
    ways: list[list[frozenset[str]]] = [[]]
    while pieces and (piece := pieces.pop()) != ")":
        if piece == "|":
            ways.append([])
            continue
        if piece.startswith("("):
            needs = _needs(pieces, slots, language)
        elif name := _slot_of(piece):
            needs = _needs_of_slot(slots[name.rstrip("23")], language)
        else:
            is_a_word = piece == CARD or piece not in _SYMBOLS
            needs = (_shared(frozenset(_spellings(piece, language))),) if is_a_word else ()
        if pieces[-1:] != ["?"] and not piece.startswith("(?"):
            ways[-1] += needs
    ranked = [sorted(way, key=_commonness) for way in ways]
    if len(ranked) == 1 or not all(ranked):
        return tuple(ranked[0]) if all(ranked) else ()
    either = (frozenset[str]().union(*(way[min(at, len(way) - 1)] for way in ranked)) for at in range(2))
    return tuple(dict.fromkeys(map(_shared, either)))


@cache
def _needs_of_slot(pattern: str, language: str) -> Needs:
    return _needs(_PIECE.findall(pattern)[::-1], {}, language)


@cache
def _shared(words: frozenset[str]) -> frozenset[str]:
    return words


def _commonness(words: frozenset[str]) -> float:
    """Short words are the common ones."""
    return sum(3.0 ** -min(len(word), 6) for word in words)


def _spellings(piece: str, language: str) -> list[str]:
    if piece[-1] in "~+" and len(piece) > 1:
        return sorted({form for form, _ in inflections(piece[:-1], piece[-1], language)})
    return [piece]


def _expression(pattern: str, slots: Mapping[str, str], language: str, *, is_captured: bool) -> str:
    """Every word is matched with the space after it."""
    parts = []
    for piece in _PIECE.findall(pattern):
        if piece in _SYMBOLS:
            parts.append(_SYMBOLS[piece])
        elif name := _slot_of(piece):
            opening = f"(?P<{name}>" if is_captured else "(?:"
            parts.append(
                f"{opening}{_expression(slots[name.rstrip('23')], {}, language, is_captured=False)})"
            )
        else:
            parts.append(f"(?:(?:{'|'.join(map(re.escape, _spellings(piece, language)))}) )")
    return "".join(parts)
