"""Numbers that may be known only to lie in a range."""

import math

from msgspec import Struct

from app.effects.selection import Relation
from app.engine.duel.truth import Truth, opposite


class Number(Struct, frozen=True):
    """A value known to lie in a range, with the one that the listed cards alone give."""

    low: float
    high: float
    listed: int | None = None

    @property
    def exactly(self) -> int | None:
        return int(self.low) if self.low == self.high else None

    def plus(self, value: int) -> "Number":
        listed = None if self.listed is None else self.listed + value
        return Number(self.low + value, self.high + value, listed)

    def negative(self) -> "Number":
        return Number(-self.high, -self.low, self.listed and -self.listed)


UNKNOWN = Number(0, math.inf)
ABSENT = Number(0, 0)  # the card has no such number, as an Xyz Monster has no Level


def exact(value: int) -> Number:
    return Number(value, value, value)


def compare(left: Number, relation: Relation, right: Number) -> Truth:
    if relation is Relation.DIFFERENT:
        return opposite(compare(left, Relation.EQUAL, right))
    if relation is Relation.EQUAL:
        if left.high < right.low or right.high < left.low:
            return False
        return True if left.low == left.high == right.low == right.high else None
    if relation in (Relation.MORE, Relation.AT_LEAST):
        left, right = right, left
    if relation in (Relation.LESS, Relation.MORE):
        return True if left.high < right.low else None if left.low < right.high else False
    return True if left.high <= right.low else None if left.low <= right.high else False


def at_least(number: Number, least: int) -> Truth:
    return compare(number, Relation.AT_LEAST, exact(least))


def is_between(number: Number, least: int, most: int | None) -> Truth:
    if number.high < least or (most is not None and number.low > most):
        return False
    return True if number.low >= least and (most is None or number.high <= most) else None
