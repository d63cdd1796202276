r"""The notation of a rule's pattern.

pay 500 lp         words, in lower case; \( and \) are printed brackets
card~              card, cards or card(s)
(a | b c)          one or the other
[a | b c]          one, the other or neither
(...)*  (...)+     any number of times, or at least once; <slot>* and <slot>+ too
<amount>           the phrase "amount", given to the builder as `amount`
<lp:amount>        the same, given as `lp`
<cards?> <cards!>  where there is a choice: as few words as it can take, or as many; !! outweighs one ? or !
<only=only|just>   these words, given as `only=True`
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

from app.reader.grammar.tokens import words_of


class GrammarError(Exception):
    """A rule is badly written."""


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    phrase: str
    rank_per_word: int = 0


@dataclass(frozen=True, slots=True)
class Flag:
    """Takes no word, and marks that the words before it were there."""

    name: str


@dataclass(frozen=True, slots=True)
class Series:
    parts: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Choice:
    parts: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Repeat:
    part: "Node"


Node = str | Slot | Flag | Series | Choice | Repeat
NOTHING = Series(())

_PIECE = re.compile(r"<[^<>]*>|(?<=[)>])[*+]|[()\[\]|<>]|(?:\\.|[^\s()\[\]|<>\\])+")
_SLOT = re.compile(r"<(?:(?P<name>\w+):)?(?P<phrase>[a-z][a-z ]*)(?P<lean>\?|!{0,2})>")
_FLAG = re.compile(r"<(?P<name>\w+)=(?P<words>.+)>")
_RANK_PER_WORD = {"": 0, "?": 1, "!": -1, "!!": -2}


def parse_pattern(pattern: str) -> Node:
    pieces = ["", *reversed(_PIECE.findall(pattern))]
    try:
        node = _choice(pieces, "")
        if can_be_empty(node):
            raise GrammarError("it could take no word at all")
    except GrammarError as error:
        raise GrammarError(f"In the pattern {pattern!r}: {error}") from None
    return node


def _choice(pieces: list[str], closer: str) -> Node:
    choices: list[list[Node]] = [[]]
    while (piece := pieces.pop()) != closer:
        if piece == "|":
            choices.append([])
        else:
            choices[-1].append(_repeated(_item(piece, pieces), piece, pieces))
    return Choice(tuple(Series(tuple(parts)) for parts in choices))


def _repeated(item: Node, opener: str, pieces: list[str]) -> Node:
    if opener[0] not in "(<" or pieces[-1] not in ("*", "+"):
        return item
    return Repeat(item) if pieces.pop() == "+" else Choice((Repeat(item), NOTHING))


def _item(piece: str, pieces: list[str]) -> Node:
    if piece == "(":
        return _choice(pieces, ")")
    if piece == "[":
        return Choice((_choice(pieces, "]"), NOTHING))
    if slot := _SLOT.fullmatch(piece):
        name = slot["name"] or slot["phrase"].replace(" ", "_")
        return Slot(name, slot["phrase"], _RANK_PER_WORD[slot["lean"]])
    if flag := _FLAG.fullmatch(piece):
        return Series((parse_pattern(flag["words"]), Flag(flag["name"])))
    if not piece or piece[0] in "<>)]":
        raise GrammarError(f"cannot make out {piece!r}" if piece else "a bracket is not closed")
    return _words(piece)


@cache
def _words(piece: str) -> Node:
    words = words_of(piece.removesuffix("~").replace("\\", ""))
    if not piece.endswith("~"):
        return Series(tuple(words))
    return Series((*words[:-1], Choice(tuple(words[-1] + ending for ending in ("", "s", "(s)")))))


def can_be_empty(node: Node) -> bool:
    match node:
        case Series(parts):
            return all(map(can_be_empty, parts))
        case Choice(parts):
            return any(map(can_be_empty, parts))
        case Repeat(part):
            return can_be_empty(part)
    return isinstance(node, Flag)


def times_filled(node: Node) -> tuple[Counter[str], Counter[str]]:
    """The fewest and the most times that each name is given a value. Two stands for many."""
    fewest, most = Counter[str](), Counter[str]()
    match node:
        case Slot(name) | Flag(name):
            fewest[name] = most[name] = 1
        case Repeat(part):
            fewest, most = times_filled(part)
            most += most
        case Series(parts):
            for low, high in (times_filled(part) for part in parts if not isinstance(part, str)):
                fewest, most = fewest + low, most + high
        case Choice(parts):
            fewest, most = times_filled(parts[0])
            for low, high in map(times_filled, parts[1:]):
                fewest, most = fewest & low, most | high
    return fewest, most
