"""The numbers of one card, and whether two cards share a trait."""

import re

from app.cards.model import ATTRIBUTES, EXTRA_DECK_TAGS, Tag
from app.effects.effect import KnownCard, per_card
from app.effects.selection import Measure, Relation, Trait
from app.effects.terms import ON_FIELD, Zone
from app.engine.duel import tally
from app.engine.duel.looks import as_always_treated
from app.engine.duel.numbers import ABSENT, UNKNOWN, Number, compare, exact
from app.engine.duel.tally import STATS
from app.engine.duel.truth import Truth, any_of
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed

FRAMES = EXTRA_DECK_TAGS | {Tag.RITUAL, Tag.PENDULUM}
_NUMBER = re.compile(r"(\d+):")
_ORIGINAL = {Measure.LEVEL: Measure.ORIGINAL_LEVEL, Measure.RANK: Measure.ORIGINAL_RANK}
_CURRENT = {original: current for current, original in _ORIGINAL.items()}
NUMBERED_TRAITS = {
    Trait.LEVEL: Measure.LEVEL,
    Trait.RANK: Measure.RANK,
    Trait.LINK_RATING: Measure.LINK_RATING,
    Trait.ATK: Measure.ATK,
    Trait.DEF: Measure.DEF,
}


def measure_card(measure: Measure, card: Placed, stand: Standpoint, counter: str | None = None) -> Number:
    sheet = stand.sheet
    match measure:
        case Measure.ATK | Measure.DEF:
            return exact(0) if is_undetermined(measure, card) else sheet.stat(card, measure)
        case Measure.ORIGINAL_ATK | Measure.ORIGINAL_DEF:
            return sheet.sums(card).original(Measure.ATK if measure is Measure.ORIGINAL_ATK else Measure.DEF)
        case Measure.HIGHER_STAT:
            both = [sheet.stat(card, stat) for stat in STATS]
            return Number(max(each.low for each in both), max(each.high for each in both))
        case Measure.LOWER_STAT:
            both = [sheet.stat(card, stat) for stat in STATS]
            return Number(min(each.low for each in both), min(each.high for each in both))
        case Measure.HIGHER_ORIGINAL_STAT:
            both = [sheet.sums(card).original(stat) for stat in STATS]
            return max(both, key=lambda each: each.high)
        case Measure.ATK_AND_DEF:
            atk, defense = (sheet.stat(card, stat).exactly for stat in STATS)
            return UNKNOWN if atk is None or defense is None else exact(atk + defense)
        case Measure.GRADE:
            level = _level(card, stand, or_rank=True)
            return _printed_number(Measure.LINK_RATING, card, stand) if level is ABSENT else level
        case Measure.MATERIALS:
            return _materials(card)
        case Measure.ATTACKS_DECLARED:
            return exact(card.attacks_declared)
        case Measure.COUNTERS:
            if card.counters is None:
                return UNKNOWN
            return exact(card.counters.get(counter, 0) if counter else sum(card.counters.values()))
        case Measure.LEVEL | Measure.LEVEL_OR_RANK:
            return _level(card, stand, or_rank=measure is Measure.LEVEL_OR_RANK)
    return _printed_number(measure, card, stand)


def is_undetermined(stat: Measure, card: Placed) -> bool:
    """Off the field a printed "?" is no number to search by, and adds nothing to an amount."""
    is_monster = card.known is not None and card.known.card.is_monster
    return (
        is_monster
        and card.zone not in ON_FIELD
        and tally.printed(card, stat) is None
        and not tally.lacks(card, stat)
    )


def _materials(card: Placed) -> Number:
    if card.materials is not None:
        return exact(card.materials)
    may_be_xyz = Tag.XYZ in card.known.card.tags if card.known else not card.token
    return UNKNOWN if may_be_xyz and card.zone is Zone.MONSTER else exact(0)


def _level(card: Placed, stand: Standpoint, *, or_rank: bool) -> Number:
    look = stand.sheet.look(card)
    if look.level:
        return stand.sheet.sums(card).graded(Measure.LEVEL, look.level)
    if card.known and card.known.card.rank:
        return _printed_number(Measure.RANK, card, stand) if or_rank else ABSENT
    if Tag.XYZ in card.traits.tags:
        return _printed_number(Measure.RANK, card, stand) if or_rank else ABSENT
    return ABSENT if look.complete or Tag.LINK in card.traits.tags else UNKNOWN


def _described_number(measure: Measure, card: Placed) -> Number:
    """The `level` of an unnamed Xyz or Link Monster is its Rank or Link Rating."""
    frame, traits = {Measure.RANK: Tag.XYZ, Measure.LINK_RATING: Tag.LINK}.get(measure), card.traits
    if measure is Measure.SCALE and traits.scale is not None:
        return exact(traits.scale)
    if frame in traits.tags and traits.level:
        return exact(traits.level)
    if frame and frame not in traits.tags and (traits.level or not EXTRA_DECK_TAGS.isdisjoint(traits.tags)):
        return ABSENT
    return ABSENT if card.token and measure is not Measure.ORIGINAL_LEVEL else UNKNOWN


@per_card
def number_in_name(known: KnownCard) -> int | None:
    """The digits that stand before a colon."""
    found = _NUMBER.search(known.card.name)
    return int(found[1]) if found else None


def _printed_number(measure: Measure, card: Placed, stand: Standpoint) -> Number:
    if card.known is None:
        return _described_number(measure, card)
    printed = card.known.card
    numbers = {
        Measure.RANK: printed.rank,
        Measure.NUMBER_IN_NAME: number_in_name(card.known),
        Measure.LINK_RATING: len(printed.link_arrows) or None,
        Measure.SCALE: printed.scale,
        Measure.ORIGINAL_LEVEL: printed.level,
        Measure.ORIGINAL_RANK: printed.rank,
        Measure.ORIGINAL_LEVEL_OR_RANK: printed.level or printed.rank,
    }
    if measure not in numbers:
        return UNKNOWN
    plain = _CURRENT.get(measure, measure)
    number = as_always_treated(card.known, measure, plain, _ORIGINAL.get(plain, plain)) or numbers[measure]
    return ABSENT if number is None else stand.sheet.sums(card).graded(measure, number)


def _named_trait(trait: Trait, card: Placed, stand: Standpoint) -> tuple[str | None, bool]:
    """Its name, Type, Attribute or kind; and whether it is known to have none."""
    look = stand.sheet.look(card)
    if trait is Trait.KIND:
        return (min(look.kinds) if len(look.kinds) == 1 else None), False
    if trait is Trait.FRAME:
        frames = FRAMES & (look.tags or frozenset())
        return (min(frames) if len(frames) == 1 else None), look.tags is not None and not frames
    value: str | None = getattr(look, trait)
    return (None if value in look.unsure else value), look.complete and value is None


def _overlap(trait: Trait, first: Placed, second: Placed, stand: Standpoint) -> bool:
    """A monster that is "also" of other Attributes shares each of them."""
    looks = [stand.sheet.look(card) for card in (first, second)]
    one, other = ({look.attribute, *look.also.intersection(ATTRIBUTES)} for look in looks)
    return trait is Trait.ATTRIBUTE and not one.isdisjoint(other)


def compare_trait(
    trait: Trait, first: Placed, second: Placed, stand: Standpoint, *, same: bool = True
) -> Truth:
    """A card that lacks the trait is neither like nor unlike another in it."""
    stand.state.duel.effort.spend()
    if trait in NUMBERED_TRAITS:
        left, right = (measure_card(NUMBERED_TRAITS[trait], card, stand) for card in (first, second))
        if left is ABSENT or right is ABSENT:
            return False
        return compare(left, Relation.EQUAL if same else Relation.DIFFERENT, right)
    (one, one_lacks), (other, other_lacks) = (_named_trait(trait, card, stand) for card in (first, second))
    if one is None or other is None:
        return False if one_lacks or other_lacks else None
    return (one == other or _overlap(trait, first, second, stand)) is same


def is_as_declared(card: Placed, stand: Standpoint, trait: Trait | None = None) -> Truth:
    """Whether it has the declared name, Type, Attribute, kind or number."""
    declared = stand.declared
    if declared is None:
        return None
    if trait is not Trait.NAME and declared.lower() in tuple(Tag):
        return stand.sheet.look(card).has_tag(Tag(declared.lower()))
    if declared in FRAMES:
        return stand.sheet.look(card).has_tag(Tag(declared))
    if declared.isdigit() and trait is not Trait.NAME:
        own = measure_card(NUMBERED_TRAITS.get(trait or Trait.LEVEL, Measure.LEVEL), card, stand)
        return own is not ABSENT and compare(own, Relation.EQUAL, exact(int(declared)))
    values = (
        _named_trait(each, card, stand) for each in (Trait.NAME, Trait.TYPE, Trait.ATTRIBUTE, Trait.KIND)
    )
    return any_of(value == declared if value or lacks else None for value, lacks in values)
