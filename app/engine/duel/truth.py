"""Three-valued logic. None is "the situation does not show it"."""

from collections.abc import Iterable

Truth = bool | None


def all_of(truths: Iterable[Truth]) -> Truth:
    result: Truth = True
    for truth in truths:
        if truth is False:
            return False
        if truth is None:
            result = None
    return result


def any_of(truths: Iterable[Truth]) -> Truth:
    result: Truth = False
    for truth in truths:
        if truth:
            return True
        if truth is None:
            result = None
    return result


def both(first: Truth, second: Truth) -> Truth:
    return False if first is False or second is False else first and second


def opposite(truth: Truth) -> Truth:
    return None if truth is None else not truth
