"""Clauses that are an event in one opening and a state in another."""

import re

from msgspec.structs import replace

from app.effects.condition import AllOf, Condition, During, Exists, Unseen
from app.effects.happening import Happening
from app.effects.selection import Mark, Ref
from app.effects.terms import Step
from app.effects.trigger import Timing, Trigger
from app.reader.conditions import read_condition
from app.reader.nouns.filters import both
from app.reader.opening.opening import Opening
from app.reader.opening.triggers import MOVES
from app.reader.scope import Scope
from app.reader.text import Text

_BATTLE_EVENTS = frozenset(
    {Happening.BATTLES, Happening.TARGETED_FOR_ATTACK, Happening.DESTROYS_BY_BATTLE, Happening.BATTLE_DAMAGE}
)
_DAMAGE = frozenset({Happening.BATTLE_DAMAGE, Happening.WOULD_TAKE_BATTLE_DAMAGE})
_PAST = re.compile(r"\b(?:battled|attacked|destroyed|inflicted)\b")
_EQUIPPED = re.compile(r"\bis equipped (?:with|to)\b")


def settle_states(opening: Opening, text: Text, scope: Scope) -> None:
    kept = []
    for trigger in opening.triggers:
        clause = text.within(trigger.span)
        if _EQUIPPED.search(clause.words) and _has_another_moment(opening, trigger):
            opening.conditions += (read_condition(clause, scope) or Unseen(span=clause.span),)
        elif clause.words.endswith("summoned this way") and (
            opening.limits or _has_another_moment(opening, trigger)
        ):
            opening.conditions += (Unseen(span=clause.span),)
        elif trigger.subject and _sets_the_scene(trigger, opening):
            battling = replace(trigger.subject, marks=trigger.subject.marks | {Mark.BATTLING})
            opening.conditions += (Exists(battling, span=clause.span),)
        elif _is_history(trigger, clause, opening):
            opening.conditions += (_history(trigger, clause),)
        else:
            kept.append(trigger)
    opening.triggers = tuple(kept)
    _look_back(opening)
    _name_its_phase(opening)


def _has_another_moment(opening: Opening, trigger: Trigger) -> bool:
    """Only where nothing else marks the time are "is equipped with" and "Summoned this way" events."""
    timing = opening.timing
    marked = bool(timing.phases or timing.windows or opening.responses or opening.quick)
    return marked or any(each.happening is not trigger.happening for each in opening.triggers)


def _sets_the_scene(trigger: Trigger, opening: Opening) -> bool:
    """In "if your monster battles and you would take damage" the battle alone is not enough."""
    later = (each for each in opening.triggers if each.span != trigger.span)
    plain = trigger.happening is Happening.BATTLES and not trigger.other
    return plain and any(each.happening in _DAMAGE for each in later)


def _is_history(trigger: Trigger, clause: Text, opening: Opening) -> bool:
    """A battle is an event after damage calculation, but history at the end of the Battle Phase."""
    timing = opening.timing
    if trigger.happening not in _BATTLE_EVENTS or timing.windows or Step.BATTLE in timing.steps:
        return False
    return bool(timing.steps) or (bool(timing.phases) and _PAST.search(clause.words) is not None)


def _history(trigger: Trigger, clause: Text) -> Condition:
    subject = trigger.subject
    plain = trigger.happening is Happening.BATTLES and not trigger.other
    if plain and subject and Mark.ATTACKING in subject.marks:
        return Exists(replace(subject, marks=frozenset({Mark.ATTACKED})), span=clause.span)
    return Unseen(span=clause.span)


def _name_its_phase(opening: Opening) -> None:
    """ "If it is the Main Phase" and "if you control X during your End Phase" say when, as a time would."""
    for condition in opening.conditions:
        for part in condition.conditions if isinstance(condition, AllOf) else (condition,):
            if isinstance(part, During) and part.phases and not opening.timing.phases:
                time = Timing(turn=part.turn, phases=part.phases, span=condition.span)
                opening.timing = opening.timing.narrowed(time)


def _look_back(opening: Opening) -> None:
    """In "if this card is destroyed while it has material", the state is of the card before it left."""
    if not opening.conditions or not opening.triggers:
        return
    if not all(
        each.happening in MOVES and each.subject and each.subject.ref is Ref.THIS for each in opening.triggers
    ):
        return
    for condition in opening.conditions:
        if isinstance(condition, Exists) and condition.least and condition.cards.ref is Ref.THIS:
            opening.conditions = tuple(each for each in opening.conditions if each is not condition)
            opening.triggers = tuple(
                replace(each, subject=both(each.subject, condition.cards))
                for each in opening.triggers
                if each.subject
            )
