"""Keeps one large board from holding up everyone else's requests."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from anyio import CapacityLimiter, to_thread
from starlette.requests import Request

from app.contract.parse import parse_situation
from app.engine.effort import MOST_STEPS, TooIntricate
from app.engine.situation import Situation
from app.web.dependencies import catalog_of

T = TypeVar("T")

# Up to these, the work takes a few milliseconds, and is not worth a trip to a thread.
QUICK_BYTES = 16 * 1024
_QUICK_CARDS = 100
_QUICK_STEPS = 5000
# Large boards have threads of their own, so that a queue of them leaves the pages theirs.
_LARGE_BOARDS = CapacityLimiter(2)
# Pages share one interpreter, so more at once would only take more memory and slow one another.
PAGE_THREADS = 8


def limit_page_threads() -> None:
    """Call on the event loop."""
    to_thread.current_default_thread_limiter().total_tokens = PAGE_THREADS


async def situation_in(request: Request) -> Situation:
    body, cards = await request.body(), catalog_of(request)
    if len(body) <= QUICK_BYTES:
        return parse_situation(body, cards)
    return await to_thread.run_sync(parse_situation, body, cards, limiter=_LARGE_BOARDS)


async def in_proportion(situation: Situation, work: Callable[[int], T]) -> T:
    """`work` is given the steps that it may take. If a few are not enough, it starts again on a thread."""
    if len(situation.cards) <= _QUICK_CARDS:
        with suppress(TooIntricate):
            return work(_QUICK_STEPS)
    return await to_thread.run_sync(work, MOST_STEPS, limiter=_LARGE_BOARDS)
