"""Finding the facts in a reading that `accounts` does not name."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct, structs

from app.effects.action import Action, Modifier
from app.effects.span import Span
from app.effects.verb import Verb
from app.engine.vocabulary import accounts

_NOTHING: frozenset[str] = frozenset()
_PLAIN = (bool, int, str, Span)


@cache
def _unnamed_fields(shape: type[Struct], kind: str | None) -> dict[str, Any]:
    """With their defaults. `kind` is that of a modifier, or the verb of a step."""
    tables = (accounts.APPLIED, accounts.NO_BEARING, accounts.LEFT_UNKNOWN)
    named = {"span"}.union(*(table.get(shape, _NOTHING) for table in tables))
    if shape is Action and kind != Verb.LISTED:  # that verb only stands in for other steps
        named -= {name for name, verbs in accounts.APPLIED_BY.items() if kind not in verbs}
    for table in (accounts.APPLIED_FOR, accounts.NO_BEARING_FOR) if shape is Modifier else ():
        named |= {name for name, kinds in table.items() if kind in kinds}
    return {
        field.name: field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in structs.fields(shape)
        if field.name not in named and not (shape is Modifier and kind in accounts.WHOLLY_ACCOUNTED)
    }


@cache
def _is_unnamed(shape: type[StrEnum], member: str) -> bool:
    return shape.__name__ not in accounts.OPEN_ENUMS and member not in accounts.MEMBERS.get(shape, _NOTHING)


def forget() -> None:
    """For tests, which change the accounts."""
    _unnamed_fields.cache_clear()
    _is_unnamed.cache_clear()


def gaps_in(value: object, *, in_steps: bool = True) -> Iterator[str]:
    """The name of each. Without `in_steps`, the steps and modifiers that it holds are not looked into."""
    pending = [(value, False)]
    while pending:
        each, is_unknown = pending.pop()
        if isinstance(each, Struct):
            if not in_steps and each is not value and isinstance(each, Action | Modifier):
                continue
            is_unknown = is_unknown or getattr(each, "unseen", False)
            if not is_unknown:  # whatever else an unseen test asks, it is never taken as met
                yield from _own_gaps(each)
            pending += [(it, is_unknown) for it in structs.astuple(each) if it and type(it) not in _PLAIN]
        elif isinstance(each, StrEnum):
            if _is_unnamed(type(each), each):
                yield f"{type(each).__name__}.{each.name}"
        elif isinstance(each, tuple | frozenset):
            pending += [(it, is_unknown) for it in each]


def _own_gaps(fact: Struct) -> list[str]:
    shape, kind = type(fact), fact.kind if isinstance(fact, Modifier) else None
    if shape not in accounts.APPLIED:
        return [shape.__name__]
    unnamed = _unnamed_fields(shape, fact.verb if isinstance(fact, Action) else kind).items()
    owner = kind or shape.__name__
    return [f"{owner}.{name}" for name, default in unnamed if getattr(fact, name) != default]
