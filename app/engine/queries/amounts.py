"""Working an amount out, once the cards that it counts have been found."""

import math
from collections.abc import Callable

from app.effects.selection import Amount, Measure
from app.effects.terms import ON_FIELD, Zone
from app.engine.duel.looks import Look
from app.engine.duel.numbers import ABSENT, UNKNOWN, Number, exact
from app.engine.duel.records import Occurrence
from app.engine.duel.zones import free_zones
from app.engine.queries.found import Found
from app.engine.queries.measures import measure_card
from app.engine.queries.standpoint import Standpoint
from app.engine.seating import team_of
from app.engine.situation import Team

_DISTINCT: dict[Measure, Callable[[Look], str | None]] = {
    Measure.DISTINCT_NAMES: lambda look: look.name,
    Measure.DISTINCT_TYPES: lambda look: look.type,
    Measure.DISTINCT_ATTRIBUTES: lambda look: look.attribute,
    Measure.DISTINCT_KINDS: lambda look: min(look.kinds) if len(look.kinds) == 1 else None,
}


def scaled(amount: Amount, measured: Number) -> Number:
    def scale(value: float) -> float:
        if amount.most is not None and value * abs(amount.value) > amount.most * amount.divisor:
            return math.copysign(amount.most, amount.value)
        if math.isinf(value):
            return math.copysign(value, amount.value)
        return math.ceil(value * amount.value / amount.divisor) + amount.plus

    low, high = sorted((scale(measured.low), scale(measured.high)))
    return Number(low, high, None if measured.listed is None else int(scale(measured.listed)))


def life_points(team: Team, stand: Standpoint) -> Number:
    points = stand.state.lp[team]
    in_doubt = any(team in doubt.teams for doubt in stand.state.doubts)
    return Number(0, math.inf, points) if in_doubt else exact(points)


def difference(sides: list[Number]) -> Number:
    known = [side.exactly for side in sides if side.exactly is not None]
    return exact(max(known) - min(known)) if len(known) == 2 else UNKNOWN


def excess(sides: list[Number]) -> Number:
    if len(sides) != 2:
        return UNKNOWN
    more, less = sides
    listed = None if more.listed is None or less.listed is None else max(0, more.listed - less.listed)
    return Number(max(0, more.low - less.high), max(0, more.high - less.low), listed)


def of_the_duel(amount: Amount, stand: Standpoint) -> Number | None:
    """None for a measure of cards."""
    match amount.measure:
        case Measure.LP:
            return life_points(team_of(stand.seat_of(amount.party)), stand)
        case Measure.LP_DIFFERENCE:
            return difference([life_points(team, stand) for team in stand.state.lp])
        case Measure.CHAIN_LENGTH:
            return exact(len(stand.state.chain))
        case Measure.SAME if stand.paid:
            return exact(len(stand.paid))
        case Measure.SAME if stand.event and stand.event.amount:
            return exact(stand.event.amount)
        case Measure.UNUSED_ZONES:
            free = free_zones(stand.state, stand.seat_of(amount.party), Zone.MONSTER)
            return exact(free) if stand.state.shows_all(ON_FIELD) else Number(0, free, free)
        case Measure.BATTLE_DAMAGE | Measure.EFFECT_DAMAGE | Measure.LP_GAINED | Measure.LP_PAID:
            damage = stand.event and stand.event.amount
            return exact(damage) if damage else UNKNOWN
        case Measure.UNSEEN | Measure.JUST_LOST | Measure.SAME:
            return UNKNOWN
    return None


def of_cards(amount: Amount, found: Found, stand: Standpoint) -> Number:
    if amount.measure is Measure.COUNT:
        return found.count
    if trait := _DISTINCT.get(amount.measure):
        seen = [trait(stand.sheet.look(card)) for card in found.sure]
        sure = len(set(filter(None, seen)))
        return Number(sure, math.inf if found.open else sure + seen.count(None) + len(found.maybe), sure)
    was_there = Zone.MONSTER in amount.as_in
    views = (stand.on_the_field(card) if was_there else (card, stand) for card in found.sure)
    parts = [measure_card(amount.measure, card, then, amount.counter) for card, then in views]
    if amount.any_one:
        return UNKNOWN if found.open or found.maybe else _one_of(parts)
    if amount.highest:
        parts = sorted(parts, key=lambda part: part.high)[-1:]
    high = math.inf if found.open or found.maybe else sum(part.high for part in parts)
    listed = [part.listed for part in parts if part is not ABSENT]
    is_unknown = None in listed or (found.open and amount.of is not None and amount.of.ref is not None)
    return Number(sum(part.low for part in parts), high, None if is_unknown else sum(filter(None, listed)))


def _one_of(parts: list[Number]) -> Number:
    if len(set(parts)) == 1:
        return parts[0]
    return Number(min(part.low for part in parts), max(part.high for part in parts)) if parts else exact(0)


def cards_in(event: Occurrence, stand: Standpoint) -> Number:
    """ "For each" counts every card to which it happened at that time."""
    if event.together is not None:
        return exact(event.together)
    alike = sum(it.beat == event.beat and it.happenings == event.happenings for it in stand.state.history)
    return Number(1, max(1, alike), max(1, alike))
