"""The one pass that settles whatever a rule could not know from its own words."""

import re
from collections.abc import Iterator, Sequence
from functools import singledispatch
from typing import Any, TypeVar

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.condition import Exists
from app.effects.effect import Procedure
from app.effects.history import Done
from app.effects.selection import (
    THIS_CARD,
    Amount,
    CardFilter,
    Measure,
    Ref,
    Selection,
)
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import with_parts
from app.reader.nouns.agreement import FIELD_MONSTER, needing, put_on_by, taken_by
from app.reader.nouns.antecedents import (
    PREVIOUS,
    TARGET,
    after,
    after_condition,
    after_costs,
    deeds_in,
    has_several,
    naming,
    recalling,
    standing_for,
)
from app.reader.nouns.filters import MONSTERS
from app.reader.nouns.pronouns import Pointing, Unbound
from app.reader.nouns.referents import LooksBack, NoReferent, antecedent
from app.reader.scope import Antecedent, Scope
from app.reader.text import Text

T = TypeVar("T")
_ALL_OF_THEM = re.compile(r"\b(all|as many|entire|every|each|(your|their) hands?$)\b", re.IGNORECASE)


def read(phrase: Phrase[T], text: Text, scope: Scope) -> T | None:
    """The one meaning of the whole text, with its pronouns bound."""
    return phrase.read(text, lambda value: settled(value, scope))


def settled(value: T, scope: Scope) -> T | None:
    try:
        return bind(value, scope)
    except NoReferent:
        return None


def bind(value: T, scope: Scope) -> T:
    bound: T = binder(value, scope)
    return bound


@singledispatch
def binder(value: Any, scope: Scope) -> Any:
    """A type whose earlier parts change what its later ones mean registers its own."""
    return bind_parts(value, scope)


def bind_parts(value: T, scope: Scope) -> T:
    return with_parts(value, lambda part: binder(part, scope))


@binder.register(tuple)
def _in_order(values: tuple[Any, ...], scope: Scope) -> tuple[Any, ...]:
    """Each step of a resolution may speak of the cards of those before it."""
    if values and isinstance(values[0], Selection):
        return _targets(values, scope)
    if not values or not isinstance(values[0], Action):
        return bind_parts(values, scope)
    steps: list[Action] = []
    deed: Sequence[Action] = ()
    for objects in deeds_in(values):  # the objects of one verb all start from the same point
        scope = after(deed, scope)
        deed = [bind(step, scope) for step in objects]
        if steps and deed[0].cards and deed[0].cards.size == Amount(measure=Measure.SAME):
            steps[-1] = _of_any_number(steps[-1], scope)
        steps += deed
    return tuple(steps)


def _of_any_number(step: Action, scope: Scope) -> Action:
    """In "destroy cards in your hand, then destroy an equal number", the player says how many."""
    cards, words = step.cards, step.span and step.span.quote(scope.card)
    if cards is None or not cards.every or cards.cards.ref or not words or _ALL_OF_THEM.search(words):
        return step
    return replace(step, cards=replace(cards, every=False, least=1, most=None))


def _targets(targets: tuple[Selection, ...], scope: Scope) -> tuple[Selection, ...]:
    """In "1 monster you control and 1 in your GY with the same Level", the comparison is with the first."""
    first = bind(targets[0], scope)
    if scope.it.ref is Ref.THIS:
        place = first.cards
        scope = replace(scope, it=CardFilter(Ref.TARGET, place.party, place.zones, unseen=True))
    return (first, *(bind(each, scope) for each in targets[1:]))


@binder.register
def _procedure(procedure: Procedure, scope: Scope) -> Procedure:
    """Its price may be "2 of them", of the cards that its condition names."""
    for condition in bind(procedure.conditions, scope):
        scope = after_condition(condition, scope)
    bound = bind_parts(replace(procedure, modifiers=()), scope)
    paid = replace(after_costs(bound.costs, scope), it=THIS_CARD)
    return replace(bound, modifiers=bind(procedure.modifiers, paid))


@binder.register
def _action(action: Action, scope: Scope) -> Action:
    """Alternatives start from the same point, and what follows one starts after it."""
    own = _looking_back(replace(action, alternatives=(), followed_by=()), scope)
    scope = recalling(own.recalls, scope) if own.recalls else scope
    alternatives = tuple(_alternatives(action.alternatives, scope))
    followed_by = bind(action.followed_by, after([own], scope)) if action.followed_by else ()
    return replace(own, alternatives=alternatives, followed_by=followed_by)


def _looking_back(step: Action, scope: Scope) -> Action:
    """A step can recall one earlier step, if it has no need of the last."""
    try:
        return _step(step, scope)
    except LooksBack as earlier:
        verb, scope = earlier.verb, replace(scope, has_recalled=True)
    try:
        return replace(_step(step, recalling(verb, scope)), recalls=verb)
    except NoReferent:
        return _step(step, scope)


def _alternatives(choices: Sequence[Action], scope: Scope) -> Iterator[Action]:
    """ "Send 1 monster to the GY, or add that card to your hand instead"."""
    for choice in choices:
        bound = bind(choice, scope)
        yield bound
        if bound.cards and bound.cards.cards.ref is None:
            scope = naming(scope, Antecedent(bound.cards.cards, bound.cards.cards))
        elif bound.cards and bound.cards.cards.ref is Ref.THIS and bound.verb is not Verb.DETACH:
            scope = replace(scope, it=THIS_CARD, that=antecedent(scope))
        elif bound.cards and bound.cards.cards.ref in (Ref.TARGET, Ref.SPENT):
            scope = replace(scope, it=bound.cards.cards)  # "place the target in your zone, or destroy it"


def _step(step: Action, scope: Scope) -> Action:
    """Its conditions may name the cards that it goes on to speak of."""
    conditions = bind(step.conditions, scope)
    for condition in conditions:
        scope = after_condition(condition, scope)
        if isinstance(condition, Exists) and condition.cards.ref is Ref.THIS and condition.cards.positions:
            scope = replace(scope, it=THIS_CARD)  # "if this card is in Attack Position, change it"
    if step.cards and _is_among_them(step.cards.cards) and not standing_for(PREVIOUS, scope):
        raise NoReferent
    if step.verb in (Verb.DAMAGE, Verb.GAIN_LP) and scope.it == THIS_CARD and _has_beaten(scope):
        scope = replace(scope, it=scope.that or scope.it)  # "equal to its ATK"
    cards, onto = _needing(step.cards, taken_by(step)), step.onto
    if step.verb in (Verb.EQUIP, Verb.ATTACH):
        onto = _needing(onto, FIELD_MONSTER)
    if step.modifiers and cards and cards.cards == step.modifiers[0].cards:
        cards = _needing(cards, put_on_by(step.modifiers[0]))
    bare = _on_a_target(replace(step, cards=cards, onto=onto, conditions=()), scope)
    return replace(_told_apart(bare, bind_parts(bare, scope), scope), conditions=conditions)


def _on_a_target(step: Action, scope: Scope) -> Action:
    """Where there are several targets, "1 monster" with nothing more said is one of them."""
    if not (step.cards and step.cards.most == 1 and has_several(Ref.TARGET, scope)):
        return step
    if step.cards.cards not in (MONSTERS, replace(MONSTERS, party=Party.BOTH)):
        return step
    one = replace(TARGET, unseen=step.party is not Party.BOTH)
    cards = replace(step.cards, cards=one)
    modifiers = tuple(replace(each, cards=one, chosen=cards) for each in step.modifiers)
    return replace(step, cards=cards, modifiers=modifiers)


def _told_apart(said: Action, bound: Action, scope: Scope) -> Action:
    """Nothing is attached to itself: of "it" and "that monster", the second is then the target."""
    if bound.verb is not Verb.ATTACH or not (bound.cards and bound.onto and said.cards):
        return bound
    if not bound.cards.cards.ref is bound.onto.cards.ref is Ref.PREVIOUS:
        return bound
    if not scope.targets:
        raise NoReferent
    cards = said.cards.cards
    is_the_target = isinstance(cards, Unbound) and cards.pronoun.pointing is Pointing.THAT
    return replace(bound, **{"cards" if is_the_target else "onto": Selection(TARGET)})


def _is_among_them(cards: CardFilter) -> bool:
    return type(cards) is CardFilter and cards.ref is Ref.PREVIOUS and cards.unseen and not cards.history


def _has_beaten(scope: Scope) -> bool:
    return any(each.cards == scope.that and Done.DESTROYED in each.done for each in scope.named)


def _needing(selection: Selection | None, needs: CardFilter) -> Selection | None:
    return selection and replace(selection, cards=needing(selection.cards, needs))


@binder.register
def _modifier(modifier: Modifier, scope: Scope) -> Modifier:
    """In "monsters you control gain ATK equal to their Level", each has its own."""
    cards = bind(modifier.cards, scope)
    if cards is None:
        return bind_parts(modifier, scope)
    subject = CardFilter(ref=Ref.AFFECTED) if cards.ref is None else CardFilter(ref=cards.ref)
    that = scope.that or (scope.it if cards.ref is Ref.THIS and scope.it.ref is not Ref.THIS else None)
    rest = bind_parts(replace(modifier, cards=None), replace(scope, it=subject, that=that))
    return replace(rest, cards=cards)
