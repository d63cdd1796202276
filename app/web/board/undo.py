"""What it takes to reverse a tap: the parts of the table's JSON that it changed, as they were."""

from itertools import takewhile
from typing import Any

from msgspec import Struct

Snapshot = dict[str, Any]


class Splice(Struct, frozen=True, array_like=True):
    start: int
    added: int
    removed: list[Any]


class Reversal(Struct, frozen=True, array_like=True):
    lists: dict[str, Splice]
    values: dict[str, Any]  # None: the field was not there


def reversal_of(before: Snapshot, after: Snapshot) -> Reversal:
    lists, values = {}, {}
    for name in sorted(before.keys() | after.keys()):
        old, new = before.get(name), after.get(name)
        if old == new:
            continue
        if isinstance(new, list):
            lists[name] = _splice(old or [], new)
        else:
            values[name] = old
    return Reversal(lists, values)


def _splice(old: list[Any], new: list[Any]) -> Splice:
    start = _alike_from_the_start(old, new)
    end = _alike_from_the_start(old[start:][::-1], new[start:][::-1])
    return Splice(start, len(new) - start - end, old[start : len(old) - end])


def _alike_from_the_start(one: list[Any], other: list[Any]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def reversed_by(reversal: Reversal, after: Snapshot) -> Snapshot:
    before = after | reversal.values
    for name, splice in reversal.lists.items():
        items = after[name] if isinstance(after.get(name), list) else []
        before[name] = [*items[: splice.start], *splice.removed, *items[splice.start + splice.added :]]
    return {name: value for name, value in before.items() if value is not None}
