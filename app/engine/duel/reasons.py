"""Making a reason."""

from collections.abc import Iterable

from app.effects.span import Span
from app.engine.duel.cards import UNLISTED
from app.engine.duel.records import InForce
from app.engine.ruling import Reason, Value
from app.engine.situation import Placed


def because(
    rule: str,
    why: str = "",
    card: Placed | None = None,
    span: Span | None = None,
    source: Placed | None = None,
    **values: Value,
) -> Reason:
    """The span is in the text of `source`, or else of `card`."""
    if why:
        values["why"] = why
    if card is not None and card.id[:1] != UNLISTED:
        values["card"] = card.id
    if source is not None and source.id[:1] != UNLISTED:
        values["source"] = source.id
    quoted = source or card
    return Reason(rule, values, span.quote(quoted.known.card) if span and quoted and quoted.known else None)


def because_of(force: InForce, rule: str, why: str, card: Placed | None = None, **values: Value) -> Reason:
    """A reason that names and quotes the card behind a modifier, where there is one."""
    if force.effect is None:
        return because(rule, f"{why}_by_event", card, None, None, **values)
    return because(rule, why, card, force.modifier.span or force.effect.span, force.printed_on, **values)


def caveat(name: str) -> Reason:
    return Reason(f"conflict.{name}", {})


def overruled(reason: Reason) -> Reason:
    """What a rule would have said, but for an administrator's correction."""
    return Reason(reason.rule, {**reason.values, "overruled": True}, reason.quote)


def distinct(reasons: Iterable[Reason]) -> list[Reason]:
    kept: list[Reason] = []
    for reason in reasons:
        if reason not in kept:
            kept.append(reason)
    return kept
