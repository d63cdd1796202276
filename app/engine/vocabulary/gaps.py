"""Finding the facts in a reading that `accounts` does not name."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, get_args

from msgspec import NODEFAULT, Struct, structs

from app.effects.action import Action, Modifier
from app.effects.span import Span
from app.effects.verb import Verb
from app.engine.vocabulary import accounts

_NOTHING: frozenset[str] = frozenset()
_fields_of = cache(structs.fields)


class _Checklist(NamedTuple):
    """What to look at in one shape of fact. Every card that is loaded goes through these."""

    unnamed: dict[str, Any]
    read_unnamed: Callable[[object], object]
    defaults: object
    read_inner: Callable[[object], tuple[object, ...]]  # the fields in which a further gap could lie


def _unnamed_fields(shape: type[Struct], kind: str | None) -> dict[str, Any]:
    """With their defaults. `kind` is that of a modifier, or the verb of a step."""
    tables = (accounts.APPLIED, accounts.NO_BEARING, accounts.LEFT_UNKNOWN)
    named = {"span"}.union(*(table.get(shape, _NOTHING) for table in tables))
    if shape is Action and kind != Verb.LISTED:  # that verb only stands in for other steps
        named -= {name for name, verbs in accounts.APPLIED_BY.items() if kind not in verbs}
        named |= {name for name, verbs in accounts.NO_BEARING_BY.items() if kind in verbs}
    for table in (accounts.APPLIED_FOR, accounts.NO_BEARING_FOR) if shape is Modifier else ():
        named |= {name for name, kinds in table.items() if kind in kinds}
    return {
        field.name: field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in _fields_of(shape)
        if field.name not in named and not (shape is Modifier and kind in accounts.WHOLLY_ACCOUNTED)
    }


def _is_unnamed(member: StrEnum) -> bool:
    shape = type(member)
    return shape.__name__ not in accounts.OPEN_ENUMS and member not in accounts.MEMBERS.get(shape, _NOTHING)


@cache
def _may_hold_a_gap(annotation: Any) -> bool:
    if not isinstance(annotation, type):
        return any(map(_may_hold_a_gap, get_args(annotation)))
    if issubclass(annotation, StrEnum):
        return any(map(_is_unnamed, annotation))
    return annotation not in (bool, int, str, Span, type(None))


def _reader_of(names: list[str]) -> Callable[[object], tuple[object, ...]]:
    if len(names) > 1:
        return attrgetter(*names)
    return lambda fact: tuple(getattr(fact, name) for name in names)


@cache
def _checklist(shape: type[Struct], kind: str | None) -> _Checklist:
    unnamed = _unnamed_fields(shape, kind)
    inner = [field.name for field in _fields_of(shape) if _may_hold_a_gap(field.type)]
    return _Checklist(unnamed, _reader_of(list(unnamed)), tuple(unnamed.values()), _reader_of(inner))


def forget() -> None:
    """For tests, which change the accounts."""
    _checklist.cache_clear()
    _may_hold_a_gap.cache_clear()


def gaps_in(value: object, *, in_steps: bool = True) -> Iterator[str]:
    """The name of each. Without `in_steps`, the steps and modifiers that it holds are not looked into."""
    pending: list[Any] = [value]
    under_unseen: list[Any] = []  # whatever else an unseen test asks, it is never taken as met
    for todo in (pending, under_unseen):
        for each in todo:
            shape: type = type(each)
            if shape is tuple or shape is frozenset:
                todo += each
            elif isinstance(each, Struct) and shape is not Span:
                kind = each.kind if type(each) is Modifier else each.verb if type(each) is Action else None
                if kind and not in_steps and each is not value:
                    continue
                is_outline = getattr(each, "glimpsed", False)  # it too only stands in for other steps
                checklist = _checklist(shape, Verb.LISTED if is_outline else kind)
                inner = filter(None, checklist.read_inner(each))
                if todo is under_unseen or getattr(each, "unseen", False):
                    under_unseen += inner
                    continue
                pending += inner
                if shape not in accounts.APPLIED:
                    yield shape.__name__
                elif checklist.unnamed and checklist.read_unnamed(each) != checklist.defaults:
                    yield from _unnamed_in(each, checklist)
            elif isinstance(each, StrEnum) and _is_unnamed(each):
                yield f"{shape.__name__}.{each.name}"


def _unnamed_in(fact: Struct, checklist: _Checklist) -> Iterator[str]:
    owner = fact.kind if isinstance(fact, Modifier) else type(fact).__name__
    return (
        f"{owner}.{name}" for name, default in checklist.unnamed.items() if getattr(fact, name) != default
    )
