"""Turning each fact that the engine does not apply into a doubt about the clause that holds it.

Every card passes through here before any rule sees it. A step or a modifier with such a fact only may
apply, so just what it changes is uncertain. Anywhere else, the clause counts as unread.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from app.effects.action import Action, Modifier
from app.effects.condition import Unseen
from app.effects.effect import Effect, KnownCard, Option, Part, Reading, Topic, Unread, per_card
from app.effects.span import Span
from app.effects.trigger import Timing
from app.effects.verb import Verb
from app.engine.vocabulary import accounts
from app.engine.vocabulary.gaps import gaps_in

T = TypeVar("T")
Holder = TypeVar("Holder", Effect, Option)

_ANYTHING = frozenset(Topic)
_ACTIVATION_PARTS = {
    "timing": Part.TIMING,
    "quick_if": Part.TIMING,
    "triggers": Part.TRIGGER,
    "responses": Part.TRIGGER,
    "conditions": Part.CONDITION,
    "limits": Part.CONDITION,
    "costs": Part.COST,
    "targets": Part.TARGET,
}


class Unapplied(Unseen, frozen=True):
    """The condition that is put on a step or a modifier which says more than the engine applies."""


def is_unapplied(fact: Action | Modifier) -> bool:
    return bool(fact.conditions) and isinstance(fact.conditions[-1], Unapplied)


def _has_gap(value: object, *, in_steps: bool = False) -> bool:
    return any(gaps_in(value, in_steps=in_steps))


def _with_steps_doubted(value: T) -> T:
    if isinstance(value, tuple):
        doubted: Any = tuple(map(_with_steps_doubted, value))
    elif isinstance(value, Struct) and _has_gap(value, in_steps=True):
        doubted = replace(value, **{name: _with_steps_doubted(it) for name, it in asdict(value).items()})
        if isinstance(value, Action | Modifier) and _has_gap(value):
            doubted = replace(doubted, conditions=(*value.conditions, Unapplied(span=value.span)))
    else:
        return value
    result: T = doubted
    return result


def _may_be_impossible(action: Action) -> bool:
    """Anything can be declared."""
    return action.verb is not Verb.DECLARE and _has_gap(action)


def _unread_on_activation(holder: Effect | Option, whole: Span) -> Iterator[Unread]:
    for name, part in _ACTIVATION_PARTS.items():
        held = getattr(holder, name, None)
        for fact in held if isinstance(held, tuple) else (held,):
            if _has_gap(fact):
                yield Unread(part=part, span=getattr(fact, "span", None) or whole)
    for action in holder.actions:  # it may be what makes the step possible, or impossible
        if _may_be_impossible(action) and not (action.optional or action.conditions or action.delayed):
            yield Unread(part=Part.CONDITION, span=action.span or whole)


def _wholly_unread(effect: Effect, span: Span) -> tuple[Unread, ...]:
    parts = (Part.CONDITION, Part.RESOLUTION) if effect.activates else (Part.CONTINUOUS,)
    return tuple(Unread(part=part, span=span, topics=_ANYTHING) for part in parts)


def _is_unknown_in_itself(effect: Effect) -> bool:
    """Apart from the clauses that are doubted one by one."""
    clauses = dict.fromkeys(_ACTIVATION_PARTS.keys() if effect.activates else (), ())
    options = tuple(replace(it, **{key: () for key in clauses if key != "quick_if"}) for it in effect.options)
    return _has_gap(replace(effect, **clauses, options=options))


def _without_demands(holder: Holder) -> Holder:
    """A demand that is only partly applied must not be the ground for a refusal."""
    return replace(
        holder,
        timing=Timing() if _has_gap(holder.timing) else holder.timing,
        conditions=tuple(each for each in holder.conditions if not _has_gap(each)),
        limits=tuple(each for each in holder.limits if not _has_gap(each)),
        targets=tuple(replace(each, least=0) if _has_gap(each) else each for each in holder.targets),
    )


def _screened_effect(effect: Effect, of_the_card: Span | None) -> Effect:
    holders: tuple[Effect | Option, ...] = (effect, *effect.options)
    unread = [it for each in holders for it in _unread_on_activation(each, effect.span)]
    if of_the_card or _is_unknown_in_itself(effect):
        unread += _wholly_unread(effect, of_the_card or effect.span)
    lenient = replace(_without_demands(effect), options=tuple(map(_without_demands, effect.options)))
    return replace(
        _with_steps_doubted(lenient if effect.activates else effect), unread=(*effect.unread, *unread)
    )


def _doubt_on_the_whole_card(reading: Reading, whole: Span) -> Span | None:
    if _has_gap(replace(reading, effects=(), procedures=(), permissions=())):
        return whole
    return next((it.span or whole for it in reading.permissions if it.kind not in accounts.PERMISSIONS), None)


def screened(known: KnownCard) -> KnownCard:
    """Nearly always the very same card."""
    return _with_doubts(known) or known


@per_card
def _with_doubts(known: KnownCard) -> KnownCard | None:
    reading = known.reading
    is_permitted = all(each.kind in accounts.PERMISSIONS for each in reading.permissions)
    if is_permitted and not _has_gap(reading, in_steps=True):
        return None
    whole = Span(0, len(known.card.texts.get("en", "")))
    of_the_card = _doubt_on_the_whole_card(reading, whole)
    unknown = [each for each in reading.procedures if _has_gap(each) or _has_gap_in_any(each.costs)]
    spans = [*filter(None, [of_the_card]), *(each.span or whole for each in unknown)]
    reading = replace(
        reading,
        effects=tuple(_screened_effect(effect, of_the_card) for effect in reading.effects),
        procedures=_with_steps_doubted(tuple(each for each in reading.procedures if each not in unknown)),
        permissions=_with_steps_doubted(reading.permissions),
        unread=(*reading.unread, *(Unread(part=Part.PROCEDURE, span=span) for span in spans)),
    )
    return KnownCard(card=known.card, reading=reading)


def _has_gap_in_any(costs: tuple[Action, ...]) -> bool:
    return any(map(_has_gap, costs))
