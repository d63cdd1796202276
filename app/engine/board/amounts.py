"""Numbers that text reads off the board."""

import math
import operator
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.selection import Amount, Bound, Measure, Relation
from app.effects.terms import Zone
from app.engine.board import matching, stats, traits
from app.engine.board.standpoint import Standpoint
from app.engine.board.truth import Truth, opposite
from app.engine.seating import team_of
from app.engine.situation import Placed


class Number(Struct, frozen=True):
    """A value known to lie in a range, with the one that the listed cards alone give."""

    low: float
    high: float
    listed: int | None = None

    @property
    def exactly(self) -> int | None:
        return int(self.low) if self.low == self.high else None

    def plus(self, value: int) -> "Number":
        return Number(
            self.low + value, self.high + value, None if self.listed is None else self.listed + value
        )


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
    below: Callable[[float, float], bool]
    below = operator.lt if relation in (Relation.LESS, Relation.MORE) else operator.le
    if below(left.high, right.low):
        return True
    return None if below(left.low, right.high) else False


def within(bound: Bound, card: Placed, stand: Standpoint) -> Truth:
    own = measure_card(bound.measure, card, stand, bound.counter)
    return False if own is ABSENT else compare(own, bound.relation, value_of(bound.amount, stand))


def value_of(amount: Amount, stand: Standpoint) -> Number:
    if amount.measure is Measure.FIXED:
        return exact(amount.value // amount.divisor)
    measured = _measure(amount, stand)

    def scaled(value: float) -> float:
        if amount.most is not None and value * abs(amount.value) > amount.most * amount.divisor:
            return math.copysign(amount.most, amount.value)
        if math.isinf(value):
            return math.copysign(value, amount.value)
        return math.ceil(value * amount.value / amount.divisor) + amount.plus

    low, high = sorted((scaled(measured.low), scaled(measured.high)))
    return Number(low, high, None if measured.listed is None else int(scaled(measured.listed)))


def _measure(amount: Amount, stand: Standpoint) -> Number:
    state = stand.state
    match amount.measure:
        case Measure.LP:
            return exact(state.lp[team_of(stand.seat_of(amount.party))])
        case Measure.LP_DIFFERENCE:
            return exact(abs(state.lp["1"] - state.lp["2"]))
        case Measure.DIFFERENCE:
            sides = [value_of(side, stand).exactly for side in amount.between]
            known = [side for side in sides if side is not None]
            return exact(max(known) - min(known)) if len(known) == 2 else UNKNOWN
        case Measure.CHAIN_LENGTH:
            return exact(len(state.chain))
        case Measure.BATTLE_DAMAGE:
            damage = stand.event and stand.event.amount
            return exact(damage) if damage else UNKNOWN
    if amount.of is None or amount.measure is Measure.UNSEEN:
        return UNKNOWN
    found = matching.find(amount.of, stand)
    if amount.of.unseen and not amount.of.zones and amount.of.ref is None:
        found = replace(found, open=True)  # "used as material": they need not be on the field any more
    if amount.measure is Measure.COUNT:
        sure = len(found.sure)
        return Number(sure, math.inf if found.open else sure + len(found.maybe), sure)
    if amount.measure in _DISTINCT:
        trait = _DISTINCT[amount.measure]
        seen = [trait(traits.look_of(state, card)) for card in found.sure]
        sure = len(set(filter(None, seen)))
        return Number(sure, math.inf if found.open else sure + seen.count(None) + len(found.maybe), sure)
    parts = [measure_card(amount.measure, card, stand, amount.counter) for card in found.sure]
    if amount.any_one:
        return UNKNOWN if found.open or found.maybe else _any_of(parts)
    if amount.highest:
        parts = sorted(parts, key=lambda part: part.high)[-1:]
    high = math.inf if found.open or found.maybe else sum(part.high for part in parts)
    listed = [part.listed for part in parts if part is not ABSENT]
    guess = None if None in listed or (found.open and amount.of.ref) else sum(filter(None, listed))
    return Number(sum(part.low for part in parts), high, guess)


def _any_of(parts: list[Number]) -> Number:
    if len(set(parts)) == 1:
        return parts[0]
    return Number(min(part.low for part in parts), max(part.high for part in parts)) if parts else exact(0)


_DISTINCT: dict[Measure, Callable[["traits.Look"], str | None]] = {
    Measure.DISTINCT_NAMES: lambda look: look.name,
    Measure.DISTINCT_TYPES: lambda look: look.type,
    Measure.DISTINCT_ATTRIBUTES: lambda look: look.attribute,
}


def measure_card(measure: Measure, card: Placed, stand: Standpoint, counter: str | None = None) -> Number:
    printed = card.known and card.known.card
    match measure:
        case Measure.ATK | Measure.DEF:
            return stats.current(stand.state, card, measure)
        case Measure.ORIGINAL_ATK | Measure.ORIGINAL_DEF:
            stat = Measure.ATK if measure is Measure.ORIGINAL_ATK else Measure.DEF
            return stats.original(stand.state, card, stat)
        case Measure.HIGHER_STAT:
            both_stats = [stats.current(stand.state, card, stat) for stat in (Measure.ATK, Measure.DEF)]
            return Number(max(each.low for each in both_stats), max(each.high for each in both_stats))
        case Measure.MATERIALS:
            if card.materials is not None:
                return exact(card.materials)
            may_have = card.zone is Zone.MONSTER and (not printed or Tag.XYZ in printed.tags)
            return UNKNOWN if may_have and not card.token else exact(0)
        case Measure.ATTACKS_DECLARED:
            return exact(card.attacks_declared)
        case Measure.COUNTERS:
            if card.counters is None:
                return UNKNOWN
            return exact(card.counters.get(counter, 0) if counter else sum(card.counters.values()))
        case Measure.LEVEL | Measure.LEVEL_OR_RANK:
            look = traits.look_of(stand.state, card)
            rank = printed.rank if printed and measure is Measure.LEVEL_OR_RANK else None
            value = look.level or rank
            if not value:
                return ABSENT if look.complete else UNKNOWN
            return stats.graded(stand.state, card, Measure.LEVEL if look.level else Measure.RANK, value)
    if not printed:
        return ABSENT if card.token else UNKNOWN
    numbers = {
        Measure.RANK: printed.rank,
        Measure.LINK_RATING: len(printed.link_arrows) or None,
        Measure.SCALE: printed.scale,
    }
    if measure not in numbers:
        return UNKNOWN
    number = numbers[measure]
    return ABSENT if number is None else stats.graded(stand.state, card, measure, number)
