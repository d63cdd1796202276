"""Reading thousands of cards on several cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress

import msgspec

from app.cards.model import Card
from app.effects.effect import Reading
from app.store.catalog.readings import read

BATCH = 200
# Each takes about 80 MB, which the import's 600 MB must cover.
PROCESSES = min(os.cpu_count() or 1, 2)


@contextmanager
def reading_all(cards: Sequence[Card]) -> Iterator[Iterator[Reading]]:
    """The readings, in order. Other processes start on them at once, so the caller can work meanwhile."""
    batches = [cards[start : start + BATCH] for start in range(0, len(cards), BATCH)]
    pool, results = None, iter(list[bytes]())
    try:
        if PROCESSES > 1 and len(batches) > PROCESSES:
            # Some containers forbid the semaphores that a pool needs.
            with suppress(OSError, NotImplementedError):
                pool = ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), _start_reader)
                results = pool.map(_read_batch, batches)
        yield _in_order(batches, results)
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _in_order(batches: list[Sequence[Card]], results: Iterator[bytes]) -> Iterator[Reading]:
    """Whatever the pool did not read is read here."""
    done = 0
    with suppress(BrokenProcessPool):
        for packed in results:
            yield from msgspec.msgpack.decode(packed, type=list[Reading])
            done += 1
    for batch in batches[done:]:
        yield from map(read, batch)


def _read_batch(cards: Sequence[Card]) -> bytes:
    """The grammar's tables only grow, so the collector is spared going through them again and again."""
    packed = msgspec.msgpack.encode([read(card) for card in cards])
    gc.collect()
    gc.freeze()
    return packed


def _start_reader() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it does."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.disable()  # until each batch ends
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
