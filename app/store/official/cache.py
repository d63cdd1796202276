"""One source's replies, its revision and the pace of our requests, in SQL so that all workers share them."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlmodel import Session, col, select, update

from app.store.database import Database
from app.store.limits import Limit, TooManyAttempts, spend
from app.store.official.tables import ReplyRow, SourceRow

SECONDS_BETWEEN_REQUESTS = 0.25
# So that a robot which walks our pages does not walk the source through us.
REQUESTS_AN_HOUR = Limit("official requests", 1200, 3600)
# A source tells its revision only in a reply, so one that is wholly cached must be asked now and then.
CHECK_AFTER_SECONDS = 3600
KEEP_SECONDS = 30 * 24 * 3600


def is_current(row: ReplyRow | None) -> bool:
    return row is not None and not row.is_outdated and time.time() < row.fetched_at + KEEP_SECONDS


class Cache:
    def __init__(self, database: Database, source: str) -> None:
        self._database = database
        self.source = source

    def read(self, path: str) -> ReplyRow | None:
        with self._database.session() as session:
            return session.get(ReplyRow, (self.source, path))

    def keep(self, path: str, body: bytes | None, revision: int) -> None:
        now = time.time()
        with self._changing() as (session, state):
            state.followed_revision = state.followed_revision or revision or None
            state.newest_revision = max(state.newest_revision, revision)
            state.checked_at = now
            session.merge(
                ReplyRow(source=self.source, path=path, body=body, revision=revision, fetched_at=now)
            )

    def revision_to_follow(self) -> int | None:
        """Ours, if the source has passed it or has not been heard from for a while."""
        with self._database.session() as session:
            state = session.get(SourceRow, self.source)
        if state is None or state.followed_revision is None:
            return None
        is_due = time.time() > state.checked_at + CHECK_AFTER_SECONDS
        return state.followed_revision if is_due or state.newest_revision > state.followed_revision else None

    def follow(self, revision: int, changed: Collection[str] | None) -> None:
        """Move up to a revision, or with 0 to the newest seen. What has `changed` is None if unknown."""
        with self._changing() as (session, state):
            revision = revision or state.newest_revision
            state.checked_at = time.time()
            if revision > (state.followed_revision or 0):
                self._outdate(session, revision, changed)
                state.followed_revision = revision
                state.newest_revision = max(state.newest_revision, revision)

    def book_turn(self, longest_wait: float) -> float | None:
        """The seconds to wait before one request may go. None if it may not, or not soon enough."""
        with self._changing() as (session, state):
            now = time.time()
            wait = max(state.next_turn_at - now, 0)
            if wait > longest_wait or now < state.paused_until:
                return None
            try:
                spend(session, REQUESTS_AN_HOUR, self.source)
            except TooManyAttempts as spent:
                state.paused_until = now + spent.retry_after
                return None
            state.next_turn_at = now + wait + SECONDS_BETWEEN_REQUESTS
            return wait

    def pause(self, seconds: float) -> None:
        with self._changing() as (_session, state):
            state.paused_until = max(state.paused_until, time.time() + seconds)

    def is_paused(self) -> bool:
        with self._database.session() as session:
            state = session.get(SourceRow, self.source)
        return state is not None and time.time() < state.paused_until

    def mark_disputed(self, path: str, card_key: str) -> None:
        row = self.read(path)
        if row and row.disputed_card != card_key:
            with self._changing() as (session, _state):
                session.get_one(ReplyRow, (self.source, path)).disputed_card = card_key

    def disputed(self) -> list[ReplyRow]:
        marked = select(ReplyRow).where(ReplyRow.source == self.source, col(ReplyRow.disputed_card) != "")
        with self._database.session() as session:
            return list(session.exec(marked.order_by(ReplyRow.path)))

    def _outdate(self, session: Session, revision: int, paths: Collection[str] | None) -> None:
        """Outdated replies are kept, for when the source is down."""
        older = (col(ReplyRow.source) == self.source, col(ReplyRow.revision) < revision)
        outdating = update(ReplyRow).where(*older).values(is_outdated=True)
        if paths is None:
            session.connection().execute(outdating)
            return
        held = [path for path in session.exec(select(ReplyRow.path).where(*older)) if path in paths]
        for path in held:
            session.connection().execute(outdating.where(col(ReplyRow.path) == path))

    @contextmanager
    def _changing(self) -> Iterator[tuple[Session, SourceRow]]:
        with self._database.writing(alone_in="official") as session:
            state = session.get(SourceRow, self.source) or SourceRow(source=self.source)
            session.add(state)
            yield session, state
