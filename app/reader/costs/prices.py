"""Steps as costs: all are paid at once, and none may be left out."""

from msgspec.structs import replace

from app.effects.action import Action, Cost, Join
from app.effects.condition import Condition
from app.effects.span import Span
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.grammar.phrase import Phrase
from app.reader.resolution.clauses import done_by
from app.reader.resolution.settling import settled_steps
from app.reader.resolution.step import Step, Steps, one_of
from app.reader.shared_phrases import COSTS, COSTS_BY

PRICE = Phrase[Steps]("price steps")
PRICE.passes("[either] <doing>")


@PRICE.rule("<player> [can | must] <doing>", yields=1)
def paid_by(player: Party, doing: Steps) -> Steps:
    return done_by(doing, player)


@PRICE.rule("<steps:price steps> (<reminder:reminder text> | <aside:step aside>)", yields=1)
def with_aside(steps: Steps, reminder: bool = False, aside: Steps = ()) -> Steps:
    return steps + aside


@PRICE.rule("<first:price steps> ([,] (and [then] | then | also) [,] | ,) <second:doing!>", yields=2)
def and_also(first: Steps, second: Steps) -> Steps:
    return first + second


@PRICE.rule("<first:price steps> , but <second:single step>", yields=2)
def but_also(first: Steps, second: Steps) -> Steps | None:
    """ "..., but skip your next Battle Phase"."""
    return first + second if second[0].verb is Verb.APPLY else None


@PRICE.rule("<first:price steps> , or [,] <more:step series>", yields=2)
def or_more_effects(first: Steps, more: Steps, span: Span) -> Steps | None:
    """ "Activate 1 of these effects, or if ..., you can activate both"."""
    if {first[-1].verb, *(step.verb for step in more)} != {Verb.LISTED}:
        return None
    return (*first[:-1], one_of([first[-1:], more], span))


@PRICE.rule("<first:price steps> (, <others:doing>)* [,] or [by] <others:doing>", yields=1)
def or_else(first: Steps, others: tuple[Steps, ...], span: Span) -> Steps:
    return (one_of([first, *others], span),)


@PRICE.rule(
    r"<steps:price steps> \( or [,] if <condition> , you can activate this (card | effect) without"
    r" (paying [lp] | revealing | discarding | tributing | detaching) [(a | 1) (card | material)] \)"
)
def waived(steps: Steps, condition: Condition, span: Span) -> Steps:
    return (one_of([steps, (Step(Verb.OTHER, conditions=(condition,), span=span),)], span),)


@COSTS.rule("<steps:price steps>")
def costs(steps: Steps) -> tuple[Cost, ...] | None:
    actions = settled_steps(steps)
    return actions and tuple(map(_as_cost, actions))


COSTS_BY.passes("<costs>")


def _as_cost(action: Action) -> Cost:
    return replace(action, join=Join.FIRST)
