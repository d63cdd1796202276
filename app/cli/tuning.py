"""Settings of the interpreter and the allocator that suit a server's worker."""

import ctypes
import gc
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_MEGABYTE = 1 << 20
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


@contextmanager
def without_collecting() -> Iterator[None]:
    """What is loaded inside stays for good, so the collector need not walk it, then or later."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


@contextmanager
def loading_a_worker() -> Iterator[None]:
    _give_back_large_buffers()
    # While a thread works on a page or a large board, the event loop waits this long at each turn.
    sys.setswitchinterval(0.001)
    with without_collecting():
        yield
    gc.set_threshold(10_000)  # A ruling makes thousands of objects, and frees them without the collector.


def _give_back_large_buffers() -> None:
    """Left alone, glibc keeps for each thread the largest that it used: 19 MB after one sign-in."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        set_option = ctypes.CDLL(None).mallopt
        set_option(_M_ARENA_MAX, 1)
        set_option(_M_MMAP_THRESHOLD, _MEGABYTE)
        set_option(_M_TRIM_THRESHOLD, 2 * _MEGABYTE)
