"""What one page may ask of the source: so many requests, for so long, and the cache before any of them."""

import logging
import time
from datetime import UTC, date, datetime
from typing import Any, TypeVar

import msgspec

from app.official.replies import CardReply, QaReply, changed_paths
from app.store.official.cache import Cache, is_current
from app.store.official.download import Downloaded, SourceFailed, download

log = logging.getLogger(__name__)
T = TypeVar("T")

REQUESTS_A_PAGE = 12
SECONDS_A_PAGE = 5.0  # after which no request is started
SECONDS_A_REQUEST = 3.0


def card_path(konami_id: int) -> str:
    return f"/data/card/{konami_id}"


class Visit:
    """Never raises for the source's sake. `is_complete` turns false when something is missing or old."""

    def __init__(self, cache: Cache, *, contact: str | None = None, may_dial: bool = True) -> None:
        self.cache = cache
        self.is_complete = True
        self._contact = contact
        self._requests_left = REQUESTS_A_PAGE if may_dial else 0
        self._deadline = time.monotonic() + SECONDS_A_PAGE
        self._followed: set[int] = set()

    def card(self, konami_id: int) -> CardReply | None:
        return self._get(card_path(konami_id), CardReply)

    def entry(self, entry_id: int) -> QaReply | None:
        return self._get(f"/data/qa/{entry_id}", QaReply)

    def follow_revision(self) -> bool:
        """Returns whether cached replies may have been outdated by it."""
        ours = self.cache.revision_to_follow()
        if ours is None or ours in self._followed:
            return False
        self._followed.add(ours)
        if not self._wait_for_turn():
            return False
        # Without its manifest anything may have changed, and asking again might never end.
        manifest = self._download(f"/manifest/{ours}") or Downloaded(None, 0)
        tree = self._decoded(manifest.body, dict[str, Any])
        self.cache.follow(manifest.revision, None if tree is None else set(changed_paths(tree)))
        return True

    def card_fetched_on(self, konami_id: int) -> date | None:
        row = self.cache.read(card_path(konami_id))
        return datetime.fromtimestamp(row.fetched_at, UTC).date() if row else None

    def _get(self, path: str, shape: type[T]) -> T | None:
        row = self.cache.read(path)
        if not is_current(row) and self._wait_for_turn():
            row = self.cache.read(path)  # Another reader may have fetched it meanwhile.
            if not is_current(row) and (fresh := self._download(path)):
                self.cache.keep(path, fresh.body, fresh.revision)
                return self._decoded(fresh.body, shape)
        self.is_complete &= is_current(row)
        return self._decoded(row.body, shape) if row else None

    def _wait_for_turn(self) -> bool:
        time_left = self._deadline - time.monotonic()
        if self._requests_left <= 0 or time_left <= 0 or self.cache.is_paused():
            return False
        wait = self.cache.book_turn(time_left)
        if wait is None:
            return False
        self._requests_left -= 1
        time.sleep(wait)
        return not self.cache.is_paused()

    def _download(self, path: str) -> Downloaded | None:
        try:
            return download(self.cache.source + path, SECONDS_A_REQUEST, self._contact)
        except SourceFailed as failure:
            log.warning("The Q&A source gave no %s: %s", path, failure)
            self.cache.pause(failure.pause)
            self._requests_left = 0
            return None

    def _decoded(self, body: bytes | None, shape: type[T]) -> T | None:
        try:
            return None if body is None else msgspec.json.decode(body, type=shape)
        except (msgspec.DecodeError, UnicodeError) as error:
            log.warning("A reply of the Q&A source cannot be read: %s", error)
            self.is_complete = False
            return None
