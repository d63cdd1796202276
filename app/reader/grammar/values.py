"""Working on typed values of any shape."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from app.effects.span import Span

T = TypeVar("T")
S = TypeVar("S", bound=Struct)

Details = tuple[tuple[str, Any], ...]


def details(**fields: Any) -> Details:
    """Some fields of a value that another rule builds: the meaning of "by battle", or of "at random"."""
    return tuple(fields.items())


def detailed(value: S, *further: Details) -> S | None:
    """None if a field would be stated twice in two ways, since one of them would be lost."""
    for name, stated in (pair for each in further for pair in each):
        held = getattr(value, name)
        if held and held != stated and held != _default(value, name):
            return None
        value = replace(value, **{name: stated})
    return value


def _default(value: Struct, name: str) -> object:
    return dict(zip(value.__struct_fields__[::-1], value.__struct_defaults__[::-1], strict=False)).get(name)


def with_parts(value: T, change: Callable[[Any], Any]) -> T:
    """A struct or tuple with `change` applied to each struct or tuple directly inside it."""
    if isinstance(value, tuple):
        return tuple(change(part) if isinstance(part, Struct | tuple) else part for part in value)  # type: ignore[return-value]
    if not isinstance(value, Struct):
        return value
    changes = {}
    for name, part in zip(value.__struct_fields__, astuple(value), strict=True):
        if part and isinstance(part, _COMPOUND) and (changed := change(part)) is not part:
            changes[name] = changed
    return replace(value, **changes) if changes else value


_COMPOUND = (Struct, tuple)


def without_spans(value: object) -> object:
    return None if isinstance(value, Span) else with_parts(value, without_spans)


def spans_in(value: object) -> list[tuple[int, int]]:
    if isinstance(value, Span):
        return [(value.start, value.end)]
    parts = astuple(value) if isinstance(value, Struct) else value if isinstance(value, tuple) else ()
    return [span for part in parts for span in spans_in(part)]
