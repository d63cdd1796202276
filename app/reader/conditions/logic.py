"""Conditions joined by "and", "or" and "unless"."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from app.effects.condition import Activated, AllOf, AnyOf, Condition, Exists, Happened, Not
from app.effects.span import Span
from app.reader.grammar.phrase import Phrase
from app.reader.shared_phrases import CONDITION

# Words that can be an event are one, so a fact outranks an event and a time together.
FACT_RANK = 6
WHILE = "(while | as long as)"

FACT = Phrase[Condition]("plain fact")  # one subject
FACTS = Phrase[Condition]("joined facts", passes_rank=True)
ALTERNATIVES = Phrase[Condition]("alternative facts", passes_rank=True)
SUPPOSITION = Phrase[Condition]("supposition")  # with its "if", "while", "unless" or "during"


def negated(condition: Condition) -> Condition:
    if isinstance(condition, Exists | Happened | Activated) and (condition.least, condition.most) == (
        1,
        None,
    ):
        return replace(condition, least=0, most=0)
    return condition.condition if isinstance(condition, Not) else Not(condition, span=condition.span)


def _joined(join: type[AllOf] | type[AnyOf], conditions: Iterable[Condition]) -> Condition:
    parts = [part for each in conditions for part in (each.conditions if isinstance(each, join) else (each,))]
    return parts[0] if len(parts) == 1 else join(tuple(parts))


def all_hold(*conditions: Condition) -> Condition:
    return _joined(AllOf, conditions)


def any_holds(*conditions: Condition) -> Condition:
    return _joined(AnyOf, conditions)


def each_count(condition: Condition, change: Callable[[Exists], Condition | None]) -> Condition | None:
    """With every count of cards in it changed; None if one cannot be."""
    if isinstance(condition, AllOf | AnyOf):
        parts = [each_count(part, change) for part in condition.conditions]
        return _joined(type(condition), filter(None, parts)) if all(parts) else None
    return change(condition) if isinstance(condition, Exists) else condition


def quoting(condition: Condition, span: Span | None) -> Condition:
    """Each part that must hold can be the reason for a "no", and so needs a quote."""
    if isinstance(condition, AllOf):
        parts = tuple(part if part.span else replace(part, span=span) for part in condition.conditions)
        return AllOf(parts, span=span)
    return replace(condition, span=span)


@FACTS.rule("<fact:plain fact>", yields=FACT_RANK)
@SUPPOSITION.rule(f"[only] (if | when | {WHILE}) <fact:condition>")
def quoted(fact: Condition, span: Span) -> Condition:
    return quoting(fact, span)


@FACTS.rule(
    f"<facts:joined facts> [,] ((and | but) [also | if | {WHILE}] | {WHILE} | because) <fact:plain fact?>",
    yields=FACT_RANK,
)
@FACTS.rule("<facts:joined facts> , <fact:plain fact>", yields=FACT_RANK + 1)
def and_also(facts: Condition, fact: Condition, span: Span) -> Condition:
    return quoting(all_hold(facts, fact), span)


ALTERNATIVES.passes("<joined facts>")
CONDITION.passes("<alternative facts>")


@ALTERNATIVES.rule("<first:alternative facts> [,] or [if | while] <second:joined facts?>", yields=1)
def or_else(first: Condition, second: Condition, span: Span) -> Condition:
    return quoting(any_holds(first, second), span)


@SUPPOSITION.rule("unless <condition>")
def unless(condition: Condition, span: Span) -> Condition:
    return quoting(negated(condition), span)
