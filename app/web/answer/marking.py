"""A card's text, cut into runs by what the reader took each part for."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from app.cards.model import Card
from app.effects.effect import Effect, Option, Unread
from app.effects.span import Box, Span
from app.wording.language import N_, _


class Role(StrEnum):
    CONDITION = "condition"
    COST = "cost"
    TARGET = "target"
    EFFECT = "effect"
    LIMIT = "limit"
    UNREAD = "unread"


_LABELS = {
    Role.CONDITION: N_("Condition"),
    Role.COST: N_("Cost"),
    Role.TARGET: N_("Target"),
    Role.EFFECT: N_("Effect"),
    Role.LIMIT: N_("Limit"),
    Role.UNREAD: N_("Not read"),
}


class Run(NamedTuple):
    text: str
    role: Role | None

    @property
    def label(self) -> str:
        return _(_LABELS[self.role]) if self.role else ""


Marks = Iterable[tuple[Role, Span | None]]


def marked_effect(effect: Effect, card: Card) -> list[Run]:
    span = effect.span
    has_full_stop = span.box.text_of(card)[span.end : span.end + 1] == "."
    return _runs(card, Span(span.start, span.end + has_full_stop, span.box), _marks_of(effect))


def marked_box(card: Card, box: Box, unread: Iterable[Unread]) -> list[Run]:
    """A whole text, with only its unread clauses marked."""
    whole = Span(0, len(box.text_of(card)), box)
    return _runs(card, whole, ((Role.UNREAD, clause.span) for clause in unread))


def _marks_of(effect: Effect) -> Iterator[tuple[Role, Span | None]]:
    """Where two marks overlap, the later one shows."""
    yield from ((Role.EFFECT, modifier.span) for modifier in effect.modifiers)
    yield from _marks_of_part(effect)
    for option in effect.options:
        yield from _marks_of_part(option)
    yield from ((Role.LIMIT, limit.span) for limit in effect.limits)
    yield from ((Role.LIMIT, oath.span) for oath in effect.oaths)
    yield from ((Role.UNREAD, clause.span) for clause in effect.unread)


def _marks_of_part(part: Effect | Option) -> Iterator[tuple[Role, Span | None]]:
    yield from ((Role.EFFECT, action.span) for action in part.actions)
    yield Role.CONDITION, part.timing.span if part.timing else None
    yield from ((Role.CONDITION, trigger.span) for trigger in part.triggers)
    yield from ((Role.CONDITION, response.span) for response in part.responses)
    yield from ((Role.CONDITION, condition.span) for condition in part.conditions)
    yield from ((Role.COST, cost.span) for cost in part.costs)
    yield from ((Role.TARGET, target.span) for target in part.targets)


def _runs(card: Card, whole: Span, marks: Marks) -> list[Run]:
    text = whole.quote(card) or ""
    roles: list[Role | None] = [None] * len(text)
    for role, span in marks:
        if span and span.box is whole.box:
            for index in range(max(span.start, whole.start), min(span.end, whole.start + len(text))):
                roles[index - whole.start] = role
    grouped = groupby(zip(text, roles, strict=True), key=lambda letter: letter[1])
    return _joined([Run("".join(letter for letter, _role in letters), role) for role, letters in grouped])


def _joined(runs: list[Run]) -> list[Run]:
    """Two clauses of one role and the "then" between them are one run. What is unread stays exact."""
    joined: list[Run] = []
    for run in runs:
        bridged = len(joined) > 1 and joined[-1].role is None and joined[-2].role is run.role
        if bridged and run.role is not Role.UNREAD and "\n" not in joined[-1].text:
            joined[-2:] = [Run(joined[-2].text + joined[-1].text + run.text, run.role)]
        else:
            joined.append(run)
    return joined
