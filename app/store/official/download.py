"""One request to the source."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import NamedTuple

import msgspec

MOST_BYTES = 2 * 1024 * 1024
PAUSE_AFTER_FAILURE_SECONDS = 10.0
_USUAL_RETRY_SECONDS = 60.0
_LONGEST_RETRY_SECONDS = 24 * 3600.0


class SourceFailed(Exception):
    """The source gave no usable reply, and should be left alone for `pause` seconds."""

    def __init__(self, cause: str, pause: float = PAUSE_AFTER_FAILURE_SECONDS) -> None:
        super().__init__(cause)
        self.pause = pause


class Downloaded(NamedTuple):
    body: bytes | None  # JSON, or None where the source has no such thing
    revision: int  # 0 if it did not say


def download(url: str, seconds: float, contact: str | None) -> Downloaded:
    import httpx2  # A worker that never dials out does not pay for it.

    agent = f"judgecall/{version('judgecall')} ({contact or 'a Yu-Gi-Oh! rulings assistant'})"
    headers = {b"User-Agent": agent.encode(), b"Accept": b"application/json"}
    deadline, body = time.monotonic() + seconds, bytearray()
    try:
        with httpx2.stream("GET", url, headers=headers, timeout=seconds) as reply:
            revision = _number(reply.headers.get("X-Cache-Revision", "")) or 0
            if reply.status_code in (404, 410):
                return Downloaded(None, revision)
            if not reply.is_success:
                pause = _pause_asked(reply.status_code, reply.headers.get("Retry-After", ""))
                raise SourceFailed(f"it answered {reply.status_code}", pause)
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > MOST_BYTES or time.monotonic() > deadline:
                    raise SourceFailed("its reply is too large or too slow")
        msgspec.json.decode(body, type=msgspec.Raw)
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise SourceFailed(f"{type(error).__name__}: {error}") from None
    except (msgspec.DecodeError, RecursionError):
        raise SourceFailed("its reply is not JSON") from None
    return Downloaded(bytes(body), revision)


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 16 else None


def _pause_asked(status: int, retry_after: str) -> float:
    """Retry-After holds seconds or a date."""
    seconds: float | None = _number(retry_after)
    with suppress(ValueError):
        seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
    if seconds is None:
        return _USUAL_RETRY_SECONDS if status == 429 else PAUSE_AFTER_FAILURE_SECONDS
    return min(seconds, _LONGEST_RETRY_SECONDS)
