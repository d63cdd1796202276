"""Keeps one large board from holding up everyone else's requests."""

from collections.abc import Callable
from typing import TypeVar

from fastapi.concurrency import run_in_threadpool

from app.engine.situation import Situation

T = TypeVar("T")

# Up to here a ruling takes less than the trip to a thread is worth.
_QUICK_SIZE = 150


async def in_proportion(situation: Situation, work: Callable[[], T]) -> T:
    size = len(situation.cards) * (3 + len(situation.events) + len(situation.earlier))
    return work() if size <= _QUICK_SIZE else await run_in_threadpool(work)
