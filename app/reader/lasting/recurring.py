"""What is done outside any chain each time something happens."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from app.cards.model import Card
from app.effects.action import Action, Modifier
from app.effects.effect import Effect
from app.effects.lasting import Duration, Lasting
from app.effects.response import Deed
from app.effects.selection import Ref
from app.effects.terms import Party
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.nouns import binding
from app.reader.scope import Scope
from app.reader.shared_phrases import EVENT
from app.reader.text import Text

_TO_A_PLAYER = (Verb.DRAW, Verb.DAMAGE, Verb.GAIN_LP)
# An event that speaks of "it" would need the rest of the effect to be understood.
_EACH_TIME = re.compile(
    r"\beach time (?P<event>(?:(?!\b(?:it|that|those)\b)[^,.]){1,160}(?:, except [^,.]{1,60})?), [^.]*"
)


def _repeats(action: Action, triggers: tuple[Trigger, ...]) -> list[Modifier]:
    deed = Modifier(Lasting.RECURRING, deeds=(Deed(action.verb),), triggers=triggers)
    if action.conditions or action.optional:
        return []
    if action.verb in _TO_A_PLAYER and action.party in (Party.YOU, Party.OPPONENT):
        return [replace(deed, party=action.party, amount=action.amount)]
    return [
        replace(deed, cards=gain.cards, stats=gain.stats, amount=gain.amount)
        for gain in action.modifiers
        if gain.kind is Lasting.GAIN and not gain.conditions
        if gain.cards and gain.cards.ref in (None, Ref.THIS, Ref.EQUIPPED)
    ]


def each_time(event: Text, actions: tuple[Action, ...], scope: Scope) -> Iterator[Modifier]:
    """One modifier for each of the opening steps that leave no choice."""
    triggers = binding.read(EVENT, event.strip(), scope)
    for action in actions if triggers else ():
        if not (repeats := _repeats(action, triggers or ())):
            return
        yield from repeats


def with_recurring_part(effect: Effect, card: Card) -> Effect:
    """ "This turn, each time ..., draw 1 card" keeps its draw, which is what the effect includes."""
    if not any(action.delayed for action in effect.actions):
        return effect
    text = Text.on(card, effect.span.box).within(effect.span)
    started = []
    for found in _EACH_TIME.finditer(text.words):
        clause = text.group(found).span
        later = (it for it in effect.actions if it.delayed and it.span)
        actions = tuple(it for it in later if it.span and clause.start < it.span.end <= clause.end)
        repeats = each_time(text.group(found, "event"), actions, Scope(card))
        if modifiers := tuple(replace(it, duration=Duration.TURN, span=clause) for it in repeats):
            started.append(Action(Verb.APPLY, modifiers=modifiers, span=clause))
    return replace(effect, actions=(*effect.actions, *started))
