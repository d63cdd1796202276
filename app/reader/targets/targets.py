""" "Target 1 monster on the field", and the wider choice that some effects give on a condition."""

from msgspec.structs import replace

from app.cards.model import Card
from app.effects.condition import Condition, Exists
from app.effects.selection import Amount, CardFilter, Selection
from app.effects.span import Box, Span
from app.effects.terms import BACK_ROW, ON_FIELD, Party
from app.reader.lexicon.places import Place
from app.reader.nouns.amounts import times
from app.reader.nouns.counts import counted_by
from app.reader.nouns.filters import either, field_zones, placed
from app.reader.nouns.placing import in_places
from app.reader.resolution.clauses import as_theirs
from app.reader.resolution.settling import where_spent
from app.reader.resolution.step import forms
from app.reader.shared_phrases import TARGETS

Targets = tuple[Selection, ...]
_TARGET = f"({forms('target')} | selecting)"
_MAY_BE_SET = ("If the target is Set", "If the selected card is Set")
_OR_IF = "<targets> [,] or [,] if <condition> , [you can] target"


def as_targets(selections: Targets, span: Span) -> Targets:
    return tuple(
        replace(one, cards=where_spent(one.cards) or placed(one.cards, ON_FIELD), span=span)
        for one in selections
    )


@TARGETS.rule(f"{_TARGET} <selections>")
def target(selections: Targets, span: Span) -> Targets:
    return as_targets(selections, span)


class Widening(CardFilter, frozen=True):
    """Carries a condition that is more than one card being there, until the effect takes it."""

    condition: Condition | None = None


def _needed(condition: Condition) -> CardFilter:
    """The card that must be there for the wider choice."""
    is_one_card = isinstance(condition, Exists) and (condition.least, condition.most) == (1, None)
    return (
        condition.cards
        if isinstance(condition, Exists) and is_one_card
        else Widening(unseen=True, condition=condition)
    )


@TARGETS.rule(
    f"{_OR_IF} <count> [such] [card~ | monster~] [instead]",
    "<targets> [,] or [[you can] target] <count> [cards] [instead] [,] if <condition>",
    r"<targets> \( or <count> [instead] [,] if <condition> \)",
    yields=-1,
)
def more_if(targets: Targets, count: Selection, condition: Condition) -> Targets | None:
    plain = targets[-1]
    return (
        *targets[:-1],
        replace(plain, most=count.most, plain_most=plain.most, wider_with=_needed(condition)),
    )


@TARGETS.rule(f"{_OR_IF} (<other:selection> | 1 <places>) [instead]")
def other_if(
    targets: Targets, condition: Condition, other: Selection | None = None, places: tuple[Place, ...] = ()
) -> Targets | None:
    plain = targets[0]
    first = plain.cards
    if len(targets) > 1 or (other and (other.least, other.most) != (plain.least, plain.most)):
        return None
    if other is None:
        there = in_places(places, field_zones(first))
        second = replace(first, zones=there.zones, party=there.party)
    else:  # off the field, the place of the first holds for the other too
        place = (ON_FIELD, Party.ANY) if first.zones <= ON_FIELD else (first.zones, first.party)
        second = placed(other.cards, *place)
    return (replace(plain, cards=either([first, second]), plain=first, wider_with=_needed(condition)),)


@TARGETS.rule("<player> [can] <targets>", yields=1)
def chosen_by(player: Party, targets: Targets) -> Targets:
    return (
        targets
        if player is Party.YOU
        else tuple(replace(as_theirs(one, player), chooser=player) for one in targets)
    )


@TARGETS.rule("if <condition> , <targets>", yields=2)
def only_if(condition: Condition, targets: Targets) -> Targets:
    """Without them it is activated all the same."""
    return tuple(replace(one, least=0, plain_most=0, wider_with=_needed(condition)) for one in targets)


def or_any_set_card(target: Selection, card: Card) -> Selection:
    """ "If the target is Set, reveal it": which kind a Set card is cannot be known beforehand."""
    cards = target.cards
    may_be_set = any(words in Box.ENGLISH.text_of(card) for words in _MAY_BE_SET)
    if len(cards.kinds) != 1 or cards.zones != BACK_ROW or not may_be_set:
        return target
    return replace(
        target, cards=either([cards, CardFilter(party=cards.party, zones=BACK_ROW, face_up=False)])
    )


@TARGETS.rule("<targets> [,] <for each>", yields=1)
def one_for_each(targets: Targets, for_each: Amount) -> Targets | None:
    one = targets[0]
    if len(targets) > 1 or one.most is None:
        return None
    return (counted_by(one, times(for_each, one.most), one.least == one.most and not one.as_possible),)


@TARGETS.rule("<targets> , but not more than <amount>")
def no_more_than(targets: Targets, amount: Amount) -> Targets | None:
    one = targets[0]
    if len(targets) > 1 or one.every:
        return None
    return (counted_by(one, replace(amount, most=one.most), exactly=False),)
