"""A ceiling on the work of reading one card, since an imported file may hold any text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from app.cards.model import Card
from app.effects.span import Box

# Each is several times what the wordiest printed card needs.
LONGEST_TEXT = 4000
LONGEST_SENTENCE = 1000
MOST_STEPS_ON_A_CARD = 600_000
MOST_STEPS = 100_000  # of the grammar, on one clause

_SENTENCE_END = re.compile(r"\.\s|[\n。]")
_HUGE_NUMBER = re.compile(r"\d(?:,?\d){9}")
_steps_left: ContextVar[list[int] | None] = ContextVar("steps_left", default=None)


class TooTangled(Exception):
    """No printed card reads like this."""


@contextmanager
def patience_for(card: Card) -> Iterator[None]:
    for text in (box.text_of(card) for box in Box):
        is_long = len(text) > LONGEST_TEXT or max(map(len, _SENTENCE_END.split(text))) > LONGEST_SENTENCE
        if is_long or _HUGE_NUMBER.search(text):
            raise TooTangled
    token = _steps_left.set([MOST_STEPS_ON_A_CARD])
    try:
        yield
    except RecursionError:
        raise TooTangled from None
    finally:
        _steps_left.reset(token)


def spend_steps(steps: int) -> None:
    if left := _steps_left.get():
        left[0] -= steps
        if left[0] < 0:
            raise TooTangled
