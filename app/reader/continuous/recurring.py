"""What is done outside any chain each time something happens, and the price of a substitute or a toll."""

from dataclasses import replace as rescoped

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import Amount, CardFilter, Ref
from app.effects.terms import Party
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.continuous.statement import STATEMENT, Stated, Statements, Tail, framed
from app.reader.grammar.phrase import Phrase
from app.reader.nouns.binding import bind
from app.reader.scope import Scope

Steps = tuple[Action, ...]
EACH_TIME = "((each | every) time | whenever)"
_RESOLVES = (
    "([immediately] (when | after) (it | (that | the) (card | effect | spell | trap | chain) [card | link]"
    " | that card or effect) resolves | immediately)"
)

REPEATED = Phrase[Steps]("repeated steps", passes_rank=True)


@REPEATED.rule(
    rf"[{_RESOLVES} [,]] <steps> [[,] {_RESOLVES}] [\( max [.] <most:number> \)] [{_RESOLVES}]",
)
def repeated(steps: Steps, most: int | None = None) -> Steps | None:
    last = steps[-1]
    if most is None:
        return steps
    return (*steps[:-1], replace(last, amount=replace(last.amount, most=most))) if last.amount else None


@STATEMENT.rule(f"{EACH_TIME} <event> , [<frame> ,] <steps:repeated steps>")
def recurring(event: tuple[Trigger, ...], steps: Steps, frame: Tail | None = None) -> Statements | None:
    return framed((Stated(Lasting.RECURRING, triggers=event, steps=steps),), frame)


_TOLLS = (Lasting.ATTACK_COST, Lasting.ACTIVATION_COST)


def with_steps_bound(modifier: Modifier, stated: Modifier, scope: Scope) -> Modifier:
    if not stated.steps:
        return modifier
    triggers = bind(stated.triggers, scope)
    steps = bind(stated.steps, _after_event(triggers, scope))
    modifier = replace(modifier, triggers=triggers, steps=steps)
    return _summarised(modifier, steps[0]) if modifier.kind in _SUMMARISED else modifier


def _after_event(triggers: tuple[Trigger, ...], scope: Scope) -> Scope:
    subject = next((each.subject for each in triggers if each.subject), None)
    if subject is None:
        return scope
    if subject.ref in (Ref.THIS, Ref.EQUIPPED, Ref.TARGET):
        rival = CardFilter(ref=Ref.THEIR_BATTLER) if triggers[0].other else scope.that
        return rescoped(scope, it=CardFilter(ref=subject.ref), that=rival)
    return rescoped(scope, it=CardFilter(ref=Ref.EVENT), that=None)


_SUMMARISED = (*_TOLLS, Lasting.SUBSTITUTE, Lasting.EFFECT_SUBSTITUTE, Lasting.RECURRING)


def _summarised(modifier: Modifier, first: Action) -> Modifier:
    """`deeds` and `amount` say in short what the steps do, for questions that need no more."""
    deeds = tuple(Deed(step.verb, step.cards and step.cards.cards) for step in modifier.steps)
    if modifier.kind in _TOLLS:
        if first.cards is None:
            return replace(modifier, amount=first.amount if first.verb is Verb.PAY_LP else None)
        paid = Deed(first.verb, replace(first.cards.cards, party=Party.YOU, other=True))
        return replace(modifier, deeds=(paid,), amount=Amount(first.cards.least))
    modifier = replace(modifier, deeds=deeds)
    if modifier.kind is not Lasting.RECURRING or first.conditions or first.optional:
        return modifier
    if first.verb in (Verb.DRAW, Verb.DAMAGE, Verb.GAIN_LP) and first.party in (Party.YOU, Party.OPPONENT):
        return replace(modifier, party=first.party, amount=first.amount)
    gain = next((each for each in first.modifiers if each.kind is Lasting.GAIN and not each.conditions), None)
    return replace(modifier, cards=gain.cards, stats=gain.stats, amount=gain.amount) if gain else modifier
