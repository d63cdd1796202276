"""No regular expression in the application backtracks badly on a long, repetitive text."""

import ast
import gc
import importlib
import re
import types
from pathlib import Path
from re import _parser as syntax

import pytest

from app.reader import text as card_text
from app.reader.grammar import tokens
from tests.support.fuzzing import ROUNDS, trying

APP = Path(__file__).parents[2] / "app"
# Longer than any sentence that is read, and than any question or line of a deck list.
LENGTH = 1000
# A quadratic pattern takes a few milliseconds on that; a cubic one may take seconds, and a worse one years.
HANG_SECONDS = 0.5
_SAMPLES = {"DIGIT": "1", "SPACE": " ", "WORD": "a", "NOT_DIGIT": "a", "NOT_SPACE": "a", "NOT_WORD": " "}


def patterns_in(room):
    """Those held anywhere in a module's data, and those written in a call."""
    found, values = set(), []
    for path in sorted((APP / room).rglob("*.py")):
        if path.stem != "__main__":
            module = importlib.import_module(".".join(path.relative_to(APP.parent).with_suffix("").parts))
            values += vars(module).values()
            found |= set(_written_in(path))
    return sorted(found | _held_by(values), key=lambda pattern: str(pattern.pattern))


def _held_by(values):
    found, seen, pending = set(), set(), list(values)
    while pending:
        value = pending.pop()
        is_ours = type(value).__module__.startswith("app.")
        if isinstance(value, re.Pattern):
            found.add(value)
        elif id(value) not in seen and (is_ours or isinstance(value, _HOLDERS)):
            seen.add(id(value))
            pending += gc.get_referents(value)
    return found


_HOLDERS = (dict, list, tuple, set, frozenset, types.BuiltinMethodType)


def _written_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.Call(ast.Attribute(ast.Name("re"), method), [ast.Constant(str(pattern)), *_]):
                if method != "escape":
                    yield re.compile(pattern)


def pieces_of(tree, chance):
    """A text that the pattern might match, as pieces: one for each run of letters, repeat or choice."""
    pieces = [""]
    for code, value in tree:
        match str(code):
            case "LITERAL":
                pieces[-1] += chr(value)
            case "ANY" | "NOT_LITERAL":
                pieces[-1] += "a"
            case "IN":
                pieces[-1] += _member(value, chance)
            case "BRANCH":
                pieces += [*pieces_of(chance.choice(value[1]), chance), ""]
            case "SUBPATTERN":
                pieces += [*pieces_of(value[-1], chance), ""]
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                times = max(value[0], chance.random() < 0.7)
                pieces += [*pieces_of(value[2], chance) * times, ""]
    return [piece for piece in pieces if piece]


def _member(members, chance):
    if str(members[0][0]) == "NEGATE":
        return "a"
    code, value = chance.choice(members)
    if str(code) == "CATEGORY":
        return _SAMPLES[str(value).removeprefix("CATEGORY_")]
    return chr(value[0] if str(code) == "RANGE" else value)


def near_misses(pattern, chance):
    """Texts that start as a match would, go round and round one stretch of it, and then fail."""
    tree = syntax.parse(pattern.pattern, pattern.flags)
    for _ in range(8 * min(ROUNDS, 20)):
        if pieces := pieces_of(tree, chance):
            start = chance.randrange(len(pieces))
            stretch = "".join(pieces[start : chance.randint(start + 1, len(pieces))])
            yield ("".join(pieces[:start]) + stretch * LENGTH)[:LENGTH] + "\n\0"


@pytest.mark.parametrize("room", sorted(path.parent.name for path in APP.glob("*/__init__.py")))
def test_no_pattern_backtracks_badly(room, chance):
    slow = []
    for pattern in patterns_in(room):
        try:
            for text in near_misses(pattern, chance) if isinstance(pattern.pattern, str) else ():
                with trying(text[:100], HANG_SECONDS):
                    pattern.fullmatch(text)
        except AssertionError as hang:
            slow.append(f"{pattern.pattern[:300]}: {hang}")
    assert not slow, "\n".join(slow)


def test_the_search_finds_the_patterns_and_would_catch_a_bad_one(chance):
    assert {tokens._TOKEN, card_text._QUOTED_NAME} <= set(patterns_in("reader"))
    bad = re.compile(r"if (?:\w+ ?)+ attacks")
    with pytest.raises(AssertionError, match="hung"):
        for text in near_misses(bad, chance):
            with trying(text, 0.05):
                bad.fullmatch(text)
