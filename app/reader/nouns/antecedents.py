"""What "it" and "that monster" come to mean as an effect goes on."""

from collections.abc import Sequence

from msgspec.structs import replace as rescoped

from app.cards.model import Tag
from app.effects.action import Action, Join
from app.effects.history import Done
from app.effects.selection import CardFilter, Ref
from app.effects.verb import Verb
from app.reader.nouns.filters import SOME_EARLIER_CARDS
from app.reader.scope import Scope

DONE_BY = {
    Verb.BANISH: (Done.BANISHED,), Verb.SEND: (Done.SENT,), Verb.DISCARD: (Done.DISCARDED,),
    Verb.TRIBUTE: (Done.TRIBUTED,), Verb.REVEAL: (Done.REVEALED,), Verb.DETACH: (Done.DETACHED,),
    Verb.ADD_TO_HAND: (Done.RETURNED,), Verb.RETURN_TO_DECK: (Done.RETURNED, Done.SHUFFLED),
}  # fmt: skip
_BRINGS_A_MONSTER = frozenset(
    {Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON, Verb.CHOOSE, Verb.REVEAL, Verb.EXCAVATE}
)
_MOVES = frozenset({
    Verb.DESTROY, Verb.BANISH, Verb.SEND, Verb.DISCARD, Verb.TRIBUTE, Verb.ADD_TO_HAND, Verb.RETURN_TO_DECK,
    Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON, Verb.SET, Verb.PLACE, Verb.ATTACH,
})  # fmt: skip


def antecedent(scope: Scope) -> CardFilter:
    """What "that monster" stands for: never the card whose text it is."""
    if scope.that is not None:
        return scope.that
    if scope.it.ref is not Ref.THIS:
        return scope.it
    if scope.targets:
        return CardFilter(ref=Ref.TARGET)
    if scope.answers_link:
        return CardFilter(ref=Ref.ACTIVATED)
    if Tag.EQUIP in scope.card.tags:
        return CardFilter(ref=Ref.EQUIPPED)
    if scope.told is not None:
        return scope.told
    return CardFilter(ref=Ref.TARGET) if Tag.CONTINUOUS in scope.card.tags else SOME_EARLIER_CARDS


def has_several_targets(scope: Scope) -> bool:
    return len(scope.targets) > 1 or any(target.most != 1 for target in scope.targets)


def some_of_them(scope: Scope) -> CardFilter:
    """ "1 of them", "the other": a part of the cards in hand that the situation does not single out."""
    return CardFilter(ref=Ref.TARGET, unseen=True) if has_several_targets(scope) else SOME_EARLIER_CARDS


def _is_this(step: Action) -> bool:
    return step.cards is not None and step.cards.cards.ref is Ref.THIS


def _redone(step: Action, scope: Scope) -> frozenset[Done]:
    if step.glimpsed or (step.cards and step.cards.cards.ref is Ref.COST):
        return scope.paid
    inner = (_redone(each, scope) for each in (*step.alternatives, *step.followed_by))
    return scope.paid.intersection(DONE_BY.get(step.verb, ())).union(*inner)


def after(steps: Sequence[Action], scope: Scope) -> Scope:
    """What "it" and "that monster" mean once these steps have been read."""
    if steps and not scope.has_acted:
        scope = rescoped(scope, has_acted=True, told=None)
    for step, last_span in zip(steps, (None, *(step.span for step in steps)), strict=False):
        if redone := scope.paid and _redone(step, scope):
            scope = rescoped(scope, redone=scope.redone | redone)
        if step.negates_this:
            continue  # the rest is done only if this was not
        if step.declares:
            scope = rescoped(scope, declared=scope.declared | step.declares)
        if step.glimpsed:
            scope = rescoped(scope, it=CardFilter(ref=Ref.PREVIOUS), that=None)
        elif step.alternatives:
            firsts = {after([choice], scope).it for choice in step.alternatives}
            scope = rescoped(scope, it=firsts.pop() if len(firsts) == 1 else CardFilter(ref=Ref.PREVIOUS))
        elif step.verb is Verb.NEGATE_ATTACK and not scope.targets and scope.it.ref is Ref.THIS:
            scope = rescoped(scope, it=CardFilter(ref=Ref.ATTACKER))
        elif step.verb is Verb.EQUIP and step.onto and step.onto.cards.ref is Ref.TARGET and _is_this(step):
            scope = rescoped(scope, it=CardFilter(ref=Ref.TARGET))
        elif step.verb is Verb.EQUIP and step.onto and _is_this(step) and not scope.card.is_monster:
            scope = rescoped(scope, it=CardFilter(ref=Ref.EQUIPPED))
        elif step.verb is Verb.DRAW:
            scope = scope if scope.targets else rescoped(scope, it=SOME_EARLIER_CARDS)
        elif step.cards is not None and step.verb not in (Verb.DETACH, Verb.REMOVE_COUNTER, Verb.SHUFFLE):
            ref = step.cards.cards.ref
            if ref is Ref.THIS and step.join is Join.AND and step.span == last_span:
                scope = rescoped(scope, it=CardFilter(ref=Ref.PREVIOUS))  # "both it and this card"
            elif ref is Ref.THIS:
                that = scope.that or (None if scope.it.ref is Ref.THIS else scope.it)
                scope = rescoped(scope, it=CardFilter(ref=Ref.THIS), that=that)
            else:
                is_a_pick = step.verb is Verb.CHOOSE and step.cards.cards.unseen  # "chooses 1 of them"
                moved = ref is None or step.verb in _MOVES or is_a_pick
                # "That monster" goes on meaning the target, unless another monster has been summoned.
                aside = ref is None and scope.it.ref is Ref.TARGET and step.verb not in _BRINGS_A_MONSTER
                it = CardFilter(ref=Ref.PREVIOUS if moved else ref)
                scope = rescoped(scope, it=it, that=scope.it if aside else None)
    return scope
