"""How an amount is bound: whose ATK, which difference, and which cards are counted."""

from msgspec.structs import replace

from app.effects.history import Done
from app.effects.lasting import BATTLE_STATS
from app.effects.selection import (
    Amount,
    CardFilter,
    Mark,
    Measure,
    Past,
    Ref,
    Trait,
)
from app.effects.terms import ON_FIELD, Party, Zone
from app.reader.nouns.agreement import needing
from app.reader.nouns.binding import bind_parts, binder, settled
from app.reader.nouns.filters import MONSTERS
from app.reader.nouns.pronouns import FOR_EACH, THAT_CARD
from app.reader.nouns.referents import NoReferent
from app.reader.scope import Scope

_OF_A_MONSTER = BATTLE_STATS | {Measure.LEVEL, Measure.ORIGINAL_LEVEL, Measure.RANK, Measure.LINK_RATING}


@binder.register
def _amount(amount: Amount, scope: Scope) -> Amount:
    if amount.of == THAT_CARD and amount.measure is Measure.LEVEL and Trait.LEVEL in scope.declared:
        return replace(amount, of=CardFilter(ref=Ref.DECLARED))
    if amount.of and amount.measure in _OF_A_MONSTER:
        amount = replace(amount, of=needing(amount.of, MONSTERS))
    if amount.measure is Measure.DIFFERENCE and not amount.between:
        if not scope.compared:
            raise NoReferent
        return replace(amount, between=scope.compared)
    if amount.measure is Measure.COUNT and amount.of == FOR_EACH and not settled(FOR_EACH, scope):
        return replace(amount, measure=Measure.SAME, of=None)  # "remove all counters, and ... for each"
    amount = bind_parts(amount, scope)
    cards = amount.of
    if amount.measure is Measure.EFFECT_DAMAGE and scope.after_battle_damage:
        return replace(amount, measure=Measure.BATTLE_DAMAGE)
    if len(amount.between) == 1 and (pair := amount.between[0]).of and Mark.BATTLING in pair.of.marks:
        sides = (CardFilter(ref=Ref.ATTACKER), CardFilter(ref=Ref.ATTACK_TARGET))
        return replace(amount, between=tuple(replace(pair, of=side) for side in sides))
    if cards is None:
        return amount
    if cards.ref is Ref.PREVIOUS and amount.as_in == ON_FIELD:
        return replace(amount, of=replace(cards, zones=ON_FIELD))  # as it stood before the step that moved it
    if cards.history and _met_its_trigger(
        cards, scope
    ):  # "each time cards are banished, ... for each card banished"
        measure = Measure.COUNT if amount.measure is Measure.UNSEEN else amount.measure
        return replace(amount, measure=measure, of=replace(cards, ref=Ref.EVENT, history=(), unseen=False))
    if cards.history == (Past(Done.BANISHED),) and not cards.ref and _has_moved_nothing(scope):
        banished = replace(cards, history=(), unseen=False, zones=frozenset({Zone.BANISHED}))
        return (
            replace(amount, measure=Measure.COUNT, of=banished)
            if amount.measure is Measure.UNSEEN
            else amount
        )
    if [past.done for past in cards.history] == [Done.USED] and cards.zones == {Zone.HAND}:
        used = replace(cards.history[0], origin=CardFilter(party=cards.party, zones=cards.zones))
        cards = replace(cards, party=Party.ANY, zones=frozenset(), history=(used,))  # where they were then
    is_just_done = (
        cards.ref in (Ref.PREVIOUS, Ref.COST) and amount.measure is Measure.UNSEEN and _is_on_record(cards)
    )
    is_just_done |= cards.ref is Ref.PREVIOUS and not scope.named  # by its summoning procedure
    if cards.history and (cards.ref in (None, Ref.SPENT) or is_just_done) and not cards.zones:
        history = tuple(map(_by_this_effect, cards.history))
        return replace(amount, of=replace(cards, ref=Ref.SPENT, history=history))
    return amount


def _met_its_trigger(cards: CardFilter, scope: Scope) -> bool:
    done = cards.history[0].done
    latest = [each.cards.ref for each in scope.named if done in each.done][-1:]
    return cards.history == (Past(done),) and latest == [Ref.EVENT] and cards.ref in (None, Ref.EVENT)


def _is_on_record(cards: CardFilter) -> bool:
    """A duel's history holds what moved a card, and not that it was looked at."""
    return all(past.done not in (Done.EXCAVATED, Done.CHOSEN) for past in cards.history)


def _by_this_effect(past: Past) -> Past:
    """ "For each card destroyed" names no other time or doer."""
    is_bare = replace(past, by=Party.ANY, origin=None, destination=None) == Past(past.done)
    return replace(past, this_way=True) if is_bare else past


def _has_moved_nothing(scope: Scope) -> bool:
    return not any(Done.BANISHED in each.done for each in scope.named if each.cards.ref is not Ref.THIS)
