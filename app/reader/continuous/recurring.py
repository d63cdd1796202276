"""What is done outside any chain each time something happens, and the price of a substitute or a toll."""

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.effects.action import Action, Join, Modifier
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import Amount, CardFilter, Ref
from app.effects.span import Span
from app.effects.terms import Party
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.conditions.naming import scope_after
from app.reader.conditions.requirements import Requirements
from app.reader.continuous.statement import STATEMENT, Stated, Statements, Tail, framed
from app.reader.grammar.phrase import Phrase
from app.reader.nouns.binding import bind
from app.reader.scope import Scope

Steps = tuple[Action, ...]
EACH_TIME = "((each | every) time | whenever)"
_RESOLVES = (
    "([immediately] (when | after) (it | (that | the)"
    " (card [or effect] | effect | spell | trap | chain) [card | link]"
    ") resolves | immediately)"
)

REPEATED = Phrase[Steps]("repeated steps", passes_rank=True)


REPEATED.passes(f"{_RESOLVES} [,] <steps>", "<steps>")
REPEATED.passes(f"<steps> [,] {_RESOLVES}", yields=1)


@REPEATED.rule(rf"<steps> {_RESOLVES} \( max [.] <most:number> \)")
def up_to(steps: Steps, most: int) -> Steps | None:
    is_of_counters = bool(steps) and steps[-1].verb is Verb.ADD_COUNTER
    return (*steps[:-1], replace(steps[-1], at_most=Amount(most))) if is_of_counters else None


@REPEATED.rule(f"<steps> {_RESOLVES} , <join:step conjunction> <later:steps>")
def and_further(steps: Steps, join: Join, later: Steps) -> Steps | None:
    return (*steps, replace(later[0], join=join), *later[1:]) if later else None


@STATEMENT.rule(f"{EACH_TIME} <event> [[,] <frame>] , <steps:repeated steps>", yields=3)
def recurring(event: tuple[Trigger, ...], steps: Steps, frame: Tail | None = None) -> Statements | None:
    return framed((Stated(Lasting.RECURRING, triggers=event, steps=steps),), frame) if steps else None


@STATEMENT.rule(f"{EACH_TIME} 1 is destroyed , <steps:repeated steps>")
def as_each_is_destroyed(steps: Steps, span: Span) -> Statements | None:
    """One of the Tokens just summoned."""
    return recurring((Trigger(Happening.DESTROYED, CardFilter(ref=Ref.PREVIOUS), span=span),), steps)


_TOLLS = (Lasting.ATTACK_COST, Lasting.ACTIVATION_COST, Lasting.SUMMON_COST)


def with_steps_bound(modifier: Modifier, stated: Modifier, scope: Scope) -> Modifier:
    if not stated.steps:
        return modifier
    triggers = bind(stated.triggers, scope)
    if modifier.kind is Lasting.NEGATE_LINKS:
        scope = rescoped(scope, it=CardFilter(ref=Ref.ACTIVATED), that=None, answers_link=True)
    steps = bind(stated.steps, scope_after(Requirements(triggers=triggers), scope))
    modifier = replace(modifier, triggers=triggers, steps=steps)
    if modifier.kind is Lasting.RECURRING:
        return replace(modifier, deeds=tuple(Deed(step.verb) for step in steps))
    return _with_price(modifier, steps[0]) if modifier.kind in _TOLLS else modifier


def _with_price(toll: Modifier, price: Action) -> Modifier:
    """Whether a toll can be paid is asked from the side of the player who pays."""
    if price.cards is None:
        return replace(toll, amount=price.amount if price.verb is Verb.PAY_LP else None)
    paid = Deed(price.verb, replace(price.cards.cards, party=Party.YOU, other=True))
    return replace(toll, deeds=(paid,), amount=Amount(price.cards.least))
