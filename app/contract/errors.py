"""Input that is refused before it reaches the engine."""

from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process

from app.engine.situation import ImpossibleSituation

_LONGEST_ECHO = 60
_NEAR_ENOUGH = 60


class BadInput(ImpossibleSituation):
    """Names the field and the mend. Catching `ImpossibleSituation` catches the engine's refusals too."""

    def __init__(self, field: str, problem: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(field, problem)
        self.suggestions = list(suggestions)


class PlainRefusal(BadInput):
    """Worded for a player and translated, where other refusals speak of the JSON's fields."""


def echo(value: object) -> str:
    """What was sent, cut short and made printable, to repeat in a message."""
    text = "".join(letter if letter.isprintable() else "?" for letter in str(value)[: _LONGEST_ECHO + 1])
    return f'"{text[:_LONGEST_ECHO]}…"' if len(text) > _LONGEST_ECHO else f'"{text}"'


def not_among(field: str, problem: str, value: object, choices: Iterable[str]) -> BadInput:
    """A refusal that offers the nearest choice, or else all of them."""
    offered = list(choices)
    typed = str(value)[:_LONGEST_ECHO]
    near = process.extractOne(
        typed, offered, scorer=fuzz.ratio, processor=str.lower, score_cutoff=_NEAR_ENOUGH
    )
    if near:
        return BadInput(field, f'{problem} Did you mean "{near[0]}"?', [near[0]])
    return BadInput(field, f"{problem} Use one of: {', '.join(offered[:30])}." if offered else problem)
