"""Combining card filters."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from typing import Any

from msgspec.structs import asdict, astuple, replace

from app.cards.model import CardKind
from app.effects.history import Quality
from app.effects.selection import (
    Amount,
    Bond,
    Bound,
    CardFilter,
    Mark,
    Measure,
    Ref,
    Relation,
    Selection,
    Tie,
)
from app.effects.terms import BACK_ROW, EVERYWHERE, ON_FIELD, Party, Zone
from app.reader.lexicon.numbers import Figures
from app.reader.nouns.pronouns import Unbound

ANY_CARD = CardFilter()
MONSTERS = CardFilter(kinds=frozenset({CardKind.MONSTER}))
UNSEEN = CardFilter(unseen=True)
SOME_EARLIER_CARDS = CardFilter(ref=Ref.PREVIOUS, unseen=True)

_BLANK = asdict(ANY_CARD)
_ACCUMULATING = ("bounds", "likenesses", "none_of", "history", "ties")
_ALL_HOLD = ("marks", "all_tags", "qualities", "original")
_ANY_HOLDS = (
    "zones", "kinds", "tags", "attributes", "types",
    "names", "archetypes", "mentions", "positions", "summoned",
)  # fmt: skip


def _stated(cards: CardFilter) -> dict[str, Any]:
    held = zip(_BLANK.items(), astuple(cards), strict=False)
    return {field: value for (field, blank), value in held if value != blank}


@lru_cache(maxsize=8192)
def both(first: CardFilter, second: CardFilter) -> CardFilter:
    """The cards that fit both filters."""
    if second == ANY_CARD:
        return first
    if isinstance(second, Unbound):
        if isinstance(first, Unbound):
            return both(first, CardFilter(any_of=(second,)))
        first, second = second, first
    changes: dict[str, Any] = {}
    clashes: dict[str, Any] = {}
    for field, value in _stated(second).items():
        held = getattr(first, field)
        if held == _BLANK[field] or held == value:
            changes[field] = value
        elif field in _ACCUMULATING:
            changes[field] = held + value
        elif field in _ALL_HOLD:
            changes[field] = held | value
        elif field in ("zones", "kinds") and held & value:
            changes[field] = held & value
        elif field == "any_of":
            changes[field] = tuple(both(left, right) for left in held for right in value)
        else:
            clashes[field] = value
    merged = replace(first, **changes)
    if not clashes:
        return merged
    further = CardFilter(**clashes)
    return replace(merged, any_of=tuple(both(choice, further) for choice in merged.any_of) or (further,))


def either(choices: Sequence[CardFilter]) -> CardFilter:
    """The cards that fit any filter. What all agree on, and all their zones, stand at the top."""
    if len(choices) == 1:
        return choices[0]
    if any(isinstance(choice, Unbound) for choice in choices):
        return CardFilter(any_of=tuple(choices))  # binding folds them
    stated = [_stated(choice) for choice in choices]
    shared = {
        field: value for field, value in stated[0].items() if all(own.get(field) == value for own in stated)
    }
    rests = [{field: value for field, value in own.items() if field not in shared} for own in stated]
    if not all(rests):
        return CardFilter(**shared)
    differing = {field for rest in rests for field in rest}
    for field in differing.intersection(_ANY_HOLDS):
        if all(field in rest for rest in rests) and (len(differing) == 1 or field in ("zones", "kinds")):
            shared[field] = frozenset().union(*(rest[field] for rest in rests))
            if len(differing) == 1:
                return CardFilter(**shared)
    return both(CardFilter(**shared), CardFilter(any_of=tuple(CardFilter(**rest) for rest in rests)))


def field_zones(cards: CardFilter) -> frozenset[Zone]:
    """Where on the field such cards stand."""
    if cards.kinds == MONSTERS.kinds:
        return frozenset({Zone.MONSTER})
    return BACK_ROW if cards.kinds and CardKind.MONSTER not in cards.kinds else ON_FIELD


def as_monster_cards(cards: CardFilter) -> CardFilter:
    """Monsters that are looked for in the back row go by what is printed on them."""
    in_back_row = not cards.zones.isdisjoint(BACK_ROW) and not cards.zones >= EVERYWHERE
    return replace(cards, as_printed=True) if cards.kinds == MONSTERS.kinds and in_back_row else cards


def placed(cards: CardFilter, zones: frozenset[Zone], party: Party = Party.ANY) -> CardFilter:
    """Fill in the place that a verb implies, where the text names none."""
    if cards.ref is not None or (cards.any_of and all(choice.ref for choice in cards.any_of)):
        return cards
    if not cards.zones:
        cards = replace(cards, zones=field_zones(cards) if zones == ON_FIELD else zones)
    if cards.party is Party.ANY and all(choice.party is Party.ANY for choice in cards.any_of):
        return replace(cards, party=party)
    return cards


def each_of(group: Selection) -> CardFilter:
    """A filter cannot say how its cards compare with one another."""
    is_related = group.alike or group.unlike or group.distinct_names
    return replace(group.cards, unseen=True) if is_related else group.cards


def members(cards: CardFilter) -> tuple[CardFilter, ...]:
    """One filter for each alternative of a list: the reverse of `either`."""
    if cards.any_of:
        return tuple(both(replace(cards, any_of=()), choice) for choice in cards.any_of)
    for field in ("names", "archetypes", "attributes", "types", "tags", "kinds"):
        if len(values := getattr(cards, field)) > 1:
            return tuple(replace(cards, **{field: frozenset({value})}) for value in sorted(values))
    return (cards,)


def all_of(tests: Iterable[CardFilter]) -> CardFilter:
    return reduce(both, tests, ANY_CARD)


def joined(tests: Sequence[CardFilter], is_either: bool) -> CardFilter:
    return either(tests) if is_either else all_of(tests)


def none_of(cards: CardFilter) -> CardFilter:
    return CardFilter(none_of=(cards,))


def marked(*marks: Mark) -> CardFilter:
    return CardFilter(marks=frozenset(marks))


def having(quality: Quality) -> CardFilter:
    return CardFilter(qualities=frozenset({quality}))


def tied(bond: Bond, to: CardFilter) -> CardFilter:
    return CardFilter(ties=(Tie(bond, to),))


def bounded(measure: Measure, relation: Relation, amount: Amount, counter: str | None = None) -> CardFilter:
    return CardFilter(bounds=(Bound(measure, relation, amount, counter),))


def number_test(measure: Measure, figures: Figures) -> CardFilter:
    return either([bounded(measure, figures.relation, Amount(value)) for value in figures.values])
