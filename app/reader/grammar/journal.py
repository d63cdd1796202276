"""A record of which rules made the accepted readings, and of words that were read in two ways."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from app.reader.grammar.rule import Rule


@dataclass(frozen=True, slots=True)
class Ambiguity:
    phrase: str
    words: str
    rules: tuple[Rule, ...]  # those that some of the readings used, but not all
    values: tuple[object, ...]


@dataclass(slots=True)
class Journal:
    rules: set[Rule] = field(default_factory=set)
    ambiguities: list[Ambiguity] = field(default_factory=list)


OPEN_JOURNAL: ContextVar[Journal | None] = ContextVar("open_journal", default=None)


@contextmanager
def journal() -> Iterator[Journal]:
    kept = Journal()
    token = OPEN_JOURNAL.set(kept)
    try:
        yield kept
    finally:
        OPEN_JOURNAL.reset(token)
